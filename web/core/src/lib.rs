//! The WebAssembly module of the JavaScript package. It only converts: `web/src` gives it types.

mod wording;

use slidespace::bindings::{BrowserFailure, BrowserSession, GivenBoard};
use slidespace::commands::Request;
use slidespace::context::Event;
use slidespace::error::Hint;
use slidespace::{Context, Error};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use wasm_bindgen::prelude::*;
use web_time::Instant;

/// The least time between two reports of progress. A job that is over sooner makes none.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

#[wasm_bindgen]
extern "C" {
    /// The `Hearer` of web/src/engine.ts.
    pub type Hearer;

    /// Says whether the job is to go on.
    #[wasm_bindgen(method)]
    fn progress(this: &Hearer, activity: &str, share: Option<f64>) -> bool;

    #[wasm_bindgen(method)]
    fn warn(this: &Hearer, message: &str) -> bool;

    #[wasm_bindgen(method)]
    fn fail(this: &Hearer, is_limit: bool, message: &str, command: Option<String>);
}

/// Runs jobs, and keeps their databases.
#[wasm_bindgen]
#[derive(Default)]
pub struct Core(BrowserSession);

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Core {
        Core::default()
    }

    /// Gives the job's lines of JSON, or tells `hearer` why there are none. `settings` has names and
    /// texts in turn. Messages name settings as a page's menus do if `has_menus`, and else as options.
    pub fn run(
        &mut self,
        job: &str,
        board: Option<String>,
        settings: Vec<String>,
        has_menus: bool,
        hearer: Hearer,
    ) -> Option<String> {
        let word_hint = if has_menus { wording::as_menu } else { wording::as_option };
        let pairs = settings.chunks_exact(2).map(|pair| (pair[0].clone(), pair[1].clone()));
        let boards = board.map(|text| vec![GivenBoard::Text(text)]);
        let request = Request::new(pairs.collect(), boards, word_hint);
        let hearer = Arc::new(hearer);
        let result = self.0.run(job, &request, &context(hearer.clone(), word_hint));
        let fail = |BrowserFailure { error, command }| {
            hearer.fail(
                matches!(error, Error::Limit { .. }),
                &wording::without_absent(error.worded(word_hint)),
                command,
            );
        };
        result.map_err(fail).ok()
    }
}

fn context(hearer: Arc<Hearer>, word_hint: fn(&Hint) -> String) -> Context {
    let cancel = Arc::new(AtomicBool::new(false));
    let last_report = Mutex::new(Instant::now());
    let is_due = move || {
        let mut last = last_report.lock().expect("there is one thread");
        let is_due = last.elapsed() >= PROGRESS_INTERVAL;
        if is_due {
            *last = Instant::now();
        }
        is_due
    };
    Context::new().cancel_flag(cancel.clone()).listener(move |event| {
        let goes_on = match event {
            Event::Warning(warning) => {
                hearer.warn(&wording::without_absent(warning.worded(word_hint)))
            }
            _ if !is_due() => true,
            Event::Progress { activity, share, .. } => hearer.progress(activity, Some(share)),
            Event::Proving { bound, .. } => {
                hearer.progress(&format!("proving: the distance is at least {bound}"), None)
            }
            Event::Shortening { cost, bound, .. } => {
                hearer.progress(&format!("shortening: the distance is {bound} to {cost}"), None)
            }
            _ => true,
        };
        cancel.fetch_or(!goes_on, Relaxed);
    })
}
