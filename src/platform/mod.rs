//! The only code that knows the operating system: memory, time, files, threads and processes.
//!
//! `native` and `browser` give the same few things, and the target chooses between them. In a
//! browser there are no files, so every file operation fails with an error there.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod cgroup;
mod cleanup;
mod containment;
#[cfg(not(target_family = "wasm"))]
mod descendants;
mod destination;
mod files;
mod identity;
#[cfg(not(target_family = "wasm"))]
mod native;
mod output;
mod process_group;
mod scratch;
#[cfg(feature = "cli")]
mod signals;

#[cfg(target_family = "wasm")]
use browser as target;
#[cfg(not(target_family = "wasm"))]
use native as target;

pub(crate) use containment::is_java_notice;
pub(crate) use destination::Destination;
pub(crate) use files::{
    InputFile, extension, file_size, files_in, is_file, is_within, make_folder, open_stream,
};
pub(crate) use identity::Identity;
pub(crate) use output::OutputFile;
pub(crate) use process_group::{ProcessGroup, ShellCommand};
pub(crate) use scratch::Scratch;
#[cfg(feature = "cli")]
pub(crate) use signals::Signals;
pub(crate) use target::{ZeroedMemory, free_memory, read_ahead, user_cache_folder};

use std::time::Duration;

/// A clock that gives the time since this call, and never goes back.
pub(crate) fn stopwatch() -> impl Fn() -> Duration + Send + Sync {
    let started = target::Instant::now();
    move || started.elapsed()
}

/// Runs `task` on a thread that nobody waits for.
pub(crate) fn in_background<T: Send + 'static>(task: impl FnOnce() -> T + Send + 'static) {
    std::thread::spawn(task);
}

/// Whether there are files and programs. Code behind a test of this is left out of a browser's build.
pub(crate) const HAS_FILES: bool = cfg!(not(target_family = "wasm"));
