//! Ctrl-C and the request to terminate. They end the tool as usual, but it first removes its unfinished
//! files, which have names on systems without unnamed ones, and does each [cleanup](super::cleanup). Signals belong to the
//! whole process, so this is the one state outside a context, and only the tool sets it up.

use super::cleanup::Action;
use super::output::SharedFile;
use crate::parallel::locked;
use signal_hook::consts::SIGINT;
use std::ffi::c_int;
use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, Once, OnceLock, Weak};

static SIGNALS: OnceLock<Signals> = OnceLock::new();
static LISTENING: Once = Once::new();

#[derive(Default)]
pub(crate) struct Signals {
    is_deferred: AtomicBool,
    /// Ctrl-C sets it, while that is deferred.
    pub interrupted: Arc<AtomicBool>,
    files: Mutex<Vec<Weak<SharedFile>>>,
    cleanups: Mutex<Vec<Weak<Action>>>,
}

impl Signals {
    /// From the first call on, output files are removed at a signal.
    pub fn of_process() -> &'static Signals {
        SIGNALS.get_or_init(Signals::default)
    }

    /// While it is deferred, Ctrl-C only sets [`Signals::interrupted`].
    pub fn defer(&'static self, is_deferred: bool) {
        self.is_deferred.store(is_deferred, SeqCst);
        if is_deferred {
            self.listen();
        }
    }

    /// If Ctrl-C was deferred, ends the tool by it, so that a shell's loop stops too.
    pub fn pass_on(&self) {
        if self.interrupted.load(SeqCst) {
            self.end_by(SIGINT);
        }
    }

    /// It takes a thread, so it waits until a signal would need care. If it fails, signals only keep their
    /// usual effect.
    fn listen(&'static self) {
        let handle = |signal| match signal {
            SIGINT if self.is_deferred.load(SeqCst) => self.interrupted.store(true, SeqCst),
            _ => self.end_by(signal),
        };
        LISTENING.call_once(|| drop(on_signals(handle)));
    }

    fn end_by(&self, signal: c_int) {
        // The locks are held to the end, so that no other thread opens a file or fails to write one.
        let files = locked(&self.files);
        let open: Vec<_> = files.iter().filter_map(Weak::upgrade).collect();
        let mut held: Vec<_> = open.iter().map(|file| locked(file)).collect();
        held.iter_mut().for_each(|file| **file = None);
        // A program is killed before its folder is removed.
        let cleanups = locked(&self.cleanups);
        cleanups.iter().rev().filter_map(Weak::upgrade).for_each(|action| action());
        end_process(signal);
    }
}

/// Has a signal to the tool do the action, for as long as that is kept.
pub(super) fn track_cleanup(action: &Arc<Action>) {
    let Some(signals) = SIGNALS.get() else { return };
    signals.listen();
    let mut cleanups = locked(&signals.cleanups);
    cleanups.retain(|action| action.strong_count() > 0);
    cleanups.push(Arc::downgrade(action));
}

/// Never returns once a signal is ending the tool, so that a program which the signal has killed is not judged.
pub(super) fn wait_if_ending() {
    drop(SIGNALS.get().map(|signals| locked(&signals.cleanups)));
}

/// Opens a file that a signal to the tool will remove.
pub(super) fn tracking(
    open: impl FnOnce() -> io::Result<Arc<SharedFile>>,
) -> io::Result<Arc<SharedFile>> {
    let Some(signals) = SIGNALS.get() else { return open() };
    signals.listen();
    let mut files = locked(&signals.files);
    let file = open()?;
    files.retain(|file| file.strong_count() > 0);
    files.push(Arc::downgrade(&file));
    Ok(file)
}

#[cfg(unix)]
fn on_signals(handle: impl Fn(c_int) + Send + 'static) -> io::Result<()> {
    // The signals are caught only once there is a thread to act on them.
    let mut signals = signal_hook::iterator::Signals::new([0; 0])?;
    let catcher = signals.handle();
    std::thread::Builder::new().spawn(move || signals.forever().for_each(handle))?;
    catcher.add_signal(SIGINT).and(catcher.add_signal(signal_hook::consts::SIGTERM))
}

#[cfg(unix)]
fn end_process(signal: c_int) {
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}

#[cfg(windows)]
fn on_signals(handle: impl Fn(c_int) + Send + 'static) -> io::Result<()> {
    ctrlc::set_handler(move || handle(SIGINT)).map_err(io::Error::other)
}

#[cfg(windows)]
fn end_process(_signal: c_int) {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
}
