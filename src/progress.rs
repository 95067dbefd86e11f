//! How long jobs report to their caller, since the library never prints.

use std::sync::atomic::{AtomicU64, Ordering};

/// Hears how much of a job is done, from 0 to 1. Any thread may call it.
pub type Progress<'a> = &'a (dyn Fn(f64) + Sync);

pub(crate) const SILENT: Progress<'static> = &|_| {};

/// Turns units of work, finished on any thread, into a share of the whole.
pub(crate) struct Meter<'a> {
    done: AtomicU64,
    total: u64,
    progress: Progress<'a>,
}

impl<'a> Meter<'a> {
    pub fn new(total: u64, progress: Progress<'a>) -> Self {
        Meter { done: AtomicU64::new(0), total: total.max(1), progress }
    }

    pub fn add(&self, units: u64) {
        let done = self.done.fetch_add(units, Ordering::Relaxed) + units;
        (self.progress)((done as f64 / self.total as f64).min(1.0));
    }
}
