//! Standard output, standard error, the progress bar and the exit code.

use crate::error::{Error, Result, is_printable, printable};
use crate::report::words::short;
use crate::solver::Event;
use clap::builder::styling::{AnsiColor, Style};
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use signal_hook::consts::SIGABRT;
use signal_hook::flag::register_conditional_shutdown;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

/// A long batch's remarks are cut here. Its rows still name every fault.
const MAX_REMARKS: usize = 50;
/// A job that is over by then never shows a bar.
const BAR_DELAY: Duration = Duration::from_millis(300);
const BAR_STEPS: u64 = 1_000_000;

#[derive(Clone, Copy)]
pub(super) enum Status {
    No = 1,
    BadInput,
    Limit,
    File,
}

static STATUS: AtomicU8 = AtomicU8::new(0);
static REMARKS: AtomicUsize = AtomicUsize::new(0);
static IS_OUTPUT_CLOSED: AtomicBool = AtomicBool::new(false);
static IS_FILE_OWED: AtomicBool = AtomicBool::new(false);
static IS_OUTPUT_TAKEN: AtomicBool = AtomicBool::new(false);
static IS_WATCHED: LazyLock<bool> = LazyLock::new(|| io::stderr().is_terminal());
/// The job at hand, when it began, and its bar once that is shown.
static JOB: Mutex<Option<(&str, Instant, Option<ProgressBar>)>> = Mutex::new(None);

/// The exit code is the highest met.
pub(super) fn raise(status: Status) {
    STATUS.fetch_max(status as u8, Relaxed);
}

pub(super) fn raise_for(error: &Error) {
    raise(match error {
        Error::Input { .. } => Status::BadInput,
        Error::Limit { .. } => Status::Limit,
        Error::File { .. } | Error::Damaged { .. } => Status::File,
    });
}

pub(super) fn finish(result: Result<()>) -> ExitCode {
    clear_bar();
    if let Some(unshown) = REMARKS.load(Relaxed).checked_sub(MAX_REMARKS).filter(|&it| it > 0) {
        note(&format!("{unshown} more messages were left out"));
    }
    match result {
        Err(Error::File { cause, .. })
            if cause.kind() == ErrorKind::BrokenPipe && ends_at_closed_output() => {}
        Err(error) => {
            raise_for(&error);
            say(AnsiColor::Red.on_default(), "error", &error.to_string());
        }
        Ok(()) => {}
    }
    STATUS.load(Relaxed).into()
}

/// Jobs reserve their large lists ahead, but the system may still refuse a small one. Rust then
/// says so and aborts, which this turns into the exit code of a limit.
pub(super) fn exit_at_refused_memory() {
    let always = Arc::new(AtomicBool::new(true));
    let _ = register_conditional_shutdown(SIGABRT, Status::Limit as i32, always);
}

/// Shows help, or what is wrong with the arguments.
pub(super) fn refuse_arguments(error: &clap::Error) -> ExitCode {
    if std::env::args_os().all(|argument| is_printable(argument.as_encoded_bytes())) {
        error.exit();
    }
    // The message quotes arguments, and its own colours cannot be told from their escapes.
    let _ = write!(io::stderr(), "{}", printable(&error.render().to_string()));
    u8::try_from(error.exit_code()).unwrap_or(Status::BadInput as u8).into()
}

/// Says that the command is to write a file, and so must go on if standard output is closed.
pub(super) fn owe_file() {
    IS_FILE_OWED.store(true, Relaxed);
}

/// For when an output has standard output to itself.
pub(super) fn send_results_to_standard_error() {
    IS_OUTPUT_TAKEN.store(true, Relaxed);
}

fn ends_at_closed_output() -> bool {
    IS_OUTPUT_CLOSED.load(Relaxed) && !IS_FILE_OWED.load(Relaxed)
}

/// Standard output, whose reader is free to leave: that ends the command quietly, once it owes
/// no file.
pub(super) struct StandardOutput;

impl Write for StandardOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut out = io::stdout().lock();
        match out.write_all(bytes).and_then(|()| out.flush()) {
            Err(cause) if cause.kind() == ErrorKind::BrokenPipe => {
                IS_OUTPUT_CLOSED.store(true, Relaxed);
                if ends_at_closed_output() { Err(cause) } else { Ok(bytes.len()) }
            }
            written => written.map(|()| bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Prints results, in which no character can control a terminal.
pub(super) fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    clear_bar();
    let mut bytes = bytes.as_ref();
    let escaped;
    if !is_printable(bytes) {
        escaped = printable(&String::from_utf8_lossy(bytes));
        bytes = escaped.as_bytes();
    }
    if IS_OUTPUT_TAKEN.load(Relaxed) {
        // With standard error gone, there is nobody to tell.
        let _ = io::stderr().write_all(bytes);
        return Ok(());
    }
    StandardOutput.write_all(bytes).map_err(Error::in_file("standard output".as_ref()))
}

fn say(style: Style, label: &str, text: &str) {
    clear_bar();
    let style = style.bold();
    let text = printable(text).replace('\n', "\\n");
    // With standard error gone, there is nobody to tell.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {text}");
}

pub(super) fn note(text: &str) {
    say(Style::new(), "note", text);
}

pub(super) fn warn(text: &str) {
    if REMARKS.fetch_add(1, Relaxed) < MAX_REMARKS {
        say(AnsiColor::Yellow.on_default(), "warning", text);
    }
}

/// A fault in one row of a batch, which does not stop the others.
pub(super) fn complain(error: &Error) {
    raise_for(error);
    if REMARKS.fetch_add(1, Relaxed) < MAX_REMARKS {
        say(AnsiColor::Red.on_default(), "error", &error.to_string());
    }
}

fn clear_bar() {
    if let Some((_, _, Some(bar))) = JOB.lock().ok().and_then(|mut it| it.take()) {
        bar.finish_and_clear();
    }
}

/// `update` is also told how long the job has taken.
fn update_bar(job: &'static str, template: &str, update: impl FnOnce(&ProgressBar, Duration)) {
    let Some(mut slot) = IS_WATCHED.then(|| JOB.try_lock().ok()).flatten() else { return };
    if let Some((_, _, Some(bar))) = slot.take_if(|it| it.0 != job) {
        bar.finish_and_clear();
    }
    let (_, began, bar) = slot.get_or_insert_with(|| (job, Instant::now(), None));
    if began.elapsed() >= BAR_DELAY {
        let bar = bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template(template).expect("the template is sound");
            ProgressBar::new(BAR_STEPS).with_style(style.progress_chars("=> ")).with_prefix(job)
        });
        update(bar, began.elapsed());
    }
}

/// A callback that shows a bar with an ETA, on a terminal only.
pub(super) fn progress(job: &'static str) -> impl Fn(f64) + Sync {
    move |share| {
        update_bar(job, "{prefix} [{wide_bar}] {percent}% {msg:15}", |bar, elapsed| {
            bar.set_position((share * BAR_STEPS as f64) as u64);
            if let Ok(left) =
                Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - share) / share)
            {
                bar.set_message(format!("ETA {}", HumanDuration(left)));
            }
        });
    }
}

pub(super) fn listen(event: Event) {
    match event {
        Event::Building(share) => progress("building a database")(share),
        Event::Searching { bound, rate } => {
            update_bar("searching", "{prefix}: {wide_msg}", |bar, _| {
                bar.set_message(format!(
                    "at least {bound} moves, {} nodes a second",
                    short((rate / 1e5).round() * 1e5)
                ));
            })
        }
        Event::Warning(text) => warn(&text),
    }
}
