//! Ctrl-C during a long search, which then gives its best solution so far. At any other time it ends the tool as
//! usual. A second signal is no different, since `timeout` and other wrappers send two at once.

use super::console::listen;
use crate::context::{Context, Event};
use signal_hook::consts::SIGINT;
use signal_hook::{flag, low_level};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

pub(super) struct Interrupt {
    /// Whether the signal has its usual effect.
    is_fatal: Arc<AtomicBool>,
    was_caught: Arc<AtomicBool>,
}

impl Interrupt {
    /// With the context whose jobs it cancels.
    pub fn watch(context: &Context) -> (Interrupt, Context) {
        let is_fatal = Arc::new(AtomicBool::new(true));
        let was_caught = Arc::new(AtomicBool::new(false));
        // The handlers run in this order. If they cannot be set, Ctrl-C only keeps its usual effect.
        let _ = flag::register_conditional_default(SIGINT, is_fatal.clone())
            .and_then(|_| flag::register(SIGINT, was_caught.clone()));
        let interrupt = Interrupt { is_fatal: is_fatal.clone(), was_caught: was_caught.clone() };
        let context = context.clone().cancel_flag(was_caught).listener(move |event| {
            if matches!(event, Event::Proving { .. } | Event::Shortening { .. }) {
                is_fatal.store(false, SeqCst);
            }
            listen(event);
        });
        (interrupt, context)
    }

    /// Says that the search is over, so that the tool may be waiting for its input or output.
    pub fn rest(&self) {
        self.is_fatal.store(true, SeqCst);
    }

    /// If the signal came, ends the tool by it, so that a shell's loop stops too.
    pub fn pass_on(&self) {
        if self.was_caught.load(SeqCst) {
            let _ = low_level::emulate_default_handler(SIGINT);
        }
    }
}
