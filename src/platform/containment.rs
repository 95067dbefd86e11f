//! Holds a user's program to a limit on memory, and ends all that it has started.
//!
//! Memory is watched, and not limited by the system: a limit on the address space keeps Java from starting, and control
//! groups need rights that a user may not have.

use super::cleanup::Cleanup;
use super::target::Descendants;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

/// A program takes some tens of megabytes in this time at most.
const WATCH_INTERVAL: Duration = Duration::from_millis(20);
/// Where a look at the processes is slow, the watcher rests this many times as long.
const REST_FACTOR: u32 = 10;
/// What Java takes beside its heap, apart from a quarter of the limit.
const JAVA_OVERHEAD: u64 = 64 << 20;
const LEAST_JAVA_HEAP: u64 = 16 << 20;
const JAVA_OPTIONS: &str = "JAVA_TOOL_OPTIONS";

/// Dropping it kills the processes.
pub(super) struct Containment {
    descendants: Arc<Descendants>,
    is_over_limit: Arc<AtomicBool>,
    /// The watcher ends when this is dropped.
    _watching: Sender<()>,
    _cleanup: Cleanup,
}

impl Containment {
    /// For a `command` that is about to be started. `u64::MAX` is no limit.
    pub fn new(command: &mut Command, max_memory: u64) -> Containment {
        let descendants = Arc::new(Descendants::new());
        command.env(&descendants.marker, "1");
        let is_over_limit = Arc::new(AtomicBool::new(false));
        let (watching, ended) = channel();
        if max_memory < u64::MAX {
            // Java collects its garbage only as its heap fills, and by default that is a quarter of the machine.
            let heap = (max_memory / 4 * 3).saturating_sub(JAVA_OVERHEAD).max(LEAST_JAVA_HEAP);
            let own = std::env::var(JAVA_OPTIONS).unwrap_or_default();
            command.env(JAVA_OPTIONS, format!("-Xmx{}m {own}", heap >> 20));

            let (descendants, is_over_limit) = (descendants.clone(), is_over_limit.clone());
            super::in_background(move || {
                let mut rest = WATCH_INTERVAL;
                while ended.recv_timeout(rest) == Err(RecvTimeoutError::Timeout) {
                    let began = Instant::now();
                    if descendants.memory() > max_memory {
                        is_over_limit.store(true, SeqCst);
                        return descendants.kill();
                    }
                    rest =
                        (REST_FACTOR * began.elapsed()).clamp(WATCH_INTERVAL, 10 * WATCH_INTERVAL);
                }
            });
        }
        let to_kill = descendants.clone();
        let cleanup = Cleanup::new(move || to_kill.kill());
        Containment { descendants, is_over_limit, _watching: watching, _cleanup: cleanup }
    }

    /// Tells it the process that the command has become.
    pub fn follow(&self, process: u32) {
        self.descendants.root.get_or_init(|| process);
    }

    /// Whether the processes were killed for their memory.
    pub fn is_over_limit(&self) -> bool {
        self.is_over_limit.load(SeqCst)
    }
}

/// Whether a line of standard error only says that Java has been given its limit.
pub(crate) fn is_java_notice(line: &str) -> bool {
    line.strip_prefix("Picked up ").is_some_and(|rest| rest.starts_with(JAVA_OPTIONS))
}
