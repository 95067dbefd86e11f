//! One budget for the memory of all jobs that run at once.

use super::{byte_size, cgroup};
use crate::error::{Error, Result};
use memmap2::MmapMut;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{LazyLock, OnceLock};
use sysinfo::System;

/// Asking the system takes about a millisecond, so jobs that together stay below this do not ask.
const ALWAYS_FITS: u64 = 16 << 20;

static LIMIT: OnceLock<u64> = OnceLock::new();
static RESERVED: AtomicU64 = AtomicU64::new(0);

static FREE: LazyLock<u64> = LazyLock::new(|| {
    let available = System::new().ok().map(|mut system| {
        system.refresh_memory();
        system.available_memory()
    });
    let known = available.filter(|&bytes| bytes > 0).into_iter().chain(cgroup::memory_left());
    known.min().unwrap_or(u64::MAX)
});

/// Caps the memory that the jobs of this process may take together. Only the first call counts.
pub(crate) fn limit_memory(bytes: u64) {
    LIMIT.get_or_init(|| bytes);
}

fn budget() -> u64 {
    LIMIT.get().copied().unwrap_or_else(|| *FREE)
}

/// Whether `bytes` are at most the budget over `parts`.
pub(crate) fn fits_budget(bytes: u64, parts: u64) -> bool {
    let bytes = bytes.saturating_mul(parts);
    (bytes <= ALWAYS_FITS && LIMIT.get().is_none()) || bytes <= budget()
}

/// The bytes of the budget that no job has reserved.
pub(crate) fn memory_left() -> u64 {
    budget().saturating_sub(RESERVED.load(Relaxed))
}

/// Refuses `job` unless `bytes` of memory are to be had now.
pub(crate) fn require_memory(job: &str, bytes: u64) -> Result<()> {
    Reservation::new(job, bytes).map(drop)
}

/// A part of the budget, which is given back on drop.
#[derive(Default)]
pub(crate) struct Reservation(u64);

impl Reservation {
    pub fn new(job: &str, bytes: u64) -> Result<Reservation> {
        let mut reservation = Reservation::default();
        reservation.grow(job, bytes)?;
        Ok(reservation)
    }

    /// Makes it at least `bytes`, or says why `job` cannot have those.
    pub fn grow(&mut self, job: &str, bytes: u64) -> Result<()> {
        if bytes <= self.0 {
            return Ok(());
        }
        self.take_from_budget(job, bytes)?;
        // A limit such as `ulimit -v` shows only when the system is asked, and a `Vec` that it
        // refuses aborts the process. Memory that is never touched costs nothing.
        if bytes > ALWAYS_FITS / 4 {
            map_zeroed(job, bytes)?;
        }
        Ok(())
    }

    fn take_from_budget(&mut self, job: &str, bytes: u64) -> Result<()> {
        let with_more = |reserved: u64| {
            Some(reserved.saturating_add(bytes - self.0)).filter(|&total| fits_budget(total, 1))
        };
        let Err(reserved) = RESERVED.fetch_update(Relaxed, Relaxed, with_more) else {
            self.0 = bytes;
            return Ok(());
        };
        let source = if LIMIT.get().is_some() { "allowed by --max-memory" } else { "free" };
        let others = match reserved - self.0 {
            0 => String::new(),
            others => format!(", of which {} is in use", byte_size(others)),
        };
        let (needed, budget) = (byte_size(bytes), byte_size(budget()));
        Err(Error::limit(format!(
            "{job} needs {needed} of memory, and {budget} is {source}{others}"
        )))
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        if self.0 > 0 {
            RESERVED.fetch_sub(self.0, Relaxed);
        }
    }
}

/// Bytes that count against the budget for as long as they live.
pub(crate) struct Buffer {
    bytes: MmapMut,
    _reservation: Reservation,
}

/// Zeroed memory, on huge pages where there are any. Unlike a `Vec`, it can be refused.
pub(crate) fn zeroed(bytes: u64) -> Result<Buffer> {
    const JOB: &str = "a table";
    let mut reservation = Reservation::default();
    reservation.take_from_budget(JOB, bytes)?;
    let bytes = map_zeroed(JOB, bytes)?;
    #[cfg(target_os = "linux")]
    let _ = bytes.advise(memmap2::Advice::HugePage);
    Ok(Buffer { bytes, _reservation: reservation })
}

fn map_zeroed(job: &str, bytes: u64) -> Result<MmapMut> {
    let memory = usize::try_from(bytes).ok().and_then(|bytes| MmapMut::map_anon(bytes).ok());
    memory.ok_or_else(|| {
        let needed = byte_size(bytes);
        Error::limit(format!(
            "{job} needs {needed} of memory, which the system refuses (see ulimit -v)"
        ))
    })
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes
    }
}
