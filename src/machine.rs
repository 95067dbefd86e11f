//! What memory and disk the machine has to spare, asked before a job takes any.

use crate::error::{Error, Result};
use memmap2::MmapMut;
use std::path::Path;
use std::sync::{LazyLock, OnceLock};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

static MEMORY_LIMIT: OnceLock<u64> = OnceLock::new();

/// Asking the system takes about a millisecond, so jobs below this do not ask.
const ALWAYS_FITS: u64 = 16 << 20;

static FREE_MEMORY: LazyLock<u64> = LazyLock::new(|| {
    let Ok(mut system) = System::new() else { return u64::MAX };
    system.refresh_memory();
    let container = sysinfo::get_current_pid().ok().and_then(|pid| {
        let this = ProcessesToUpdate::Some(&[pid]);
        system.refresh_processes_specifics(this, false, ProcessRefreshKind::nothing());
        system.process(pid)?.cgroup_limits()
    });
    // A container's page cache gives way to the job, so only resident memory counts as taken.
    let container = container.map_or(u64::MAX, |it| it.total_memory.saturating_sub(it.rss));
    match system.available_memory() {
        0 => container,
        available => available.min(container),
    }
});

/// Caps the memory that any job of this process may take. Only the first call counts.
pub(crate) fn limit_memory(bytes: u64) {
    MEMORY_LIMIT.get_or_init(|| bytes);
}

/// The bytes that a job may take.
pub(crate) fn memory_budget() -> u64 {
    MEMORY_LIMIT.get().copied().unwrap_or_else(|| *FREE_MEMORY)
}

pub(crate) fn surely_fits(bytes: u64) -> bool {
    bytes <= ALWAYS_FITS && MEMORY_LIMIT.get().is_none()
}

/// Refuses `job` unless `bytes` of memory are to be had.
pub(crate) fn require_memory(job: &str, bytes: u64) -> Result<()> {
    if surely_fits(bytes) || bytes <= memory_budget() {
        return Ok(());
    }
    let (needed, budget) = (byte_size(bytes), byte_size(memory_budget()));
    let source = if MEMORY_LIMIT.get().is_some() { "allowed by --max-memory" } else { "free" };
    Err(Error::limit(format!("{job} needs {needed} of memory, and {budget} is {source}")))
}

/// Refuses to write `bytes` at `path` unless its disk has room.
pub(crate) fn require_disk(path: &Path, bytes: u64) -> Result<()> {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let free = fs4::available_space(folder).map_err(Error::in_file(path))?;
    if bytes <= free {
        return Ok(());
    }
    let (path, needed, free) = (path.display(), byte_size(bytes), byte_size(free));
    Err(Error::limit(format!("{path} needs {needed} of disk, and {free} is free")))
}

/// Zeroed memory, on huge pages where there are any. Unlike a `Vec`, it can be refused.
pub(crate) fn zeroed(bytes: u64) -> Result<MmapMut> {
    let memory = usize::try_from(bytes).ok().and_then(|bytes| MmapMut::map_anon(bytes).ok());
    let memory = memory.ok_or_else(|| refused(bytes))?;
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}

fn refused(bytes: u64) -> Error {
    Error::limit(format!("the system refused {} of memory", byte_size(bytes)))
}

/// `31933440` as `31.9 MB`.
pub(crate) fn byte_size(bytes: u64) -> String {
    let units = [(1e12, "TB"), (1e9, "GB"), (1e6, "MB"), (1e3, "kB")];
    match units.into_iter().find(|&(size, _)| bytes as f64 >= size) {
        Some((size, unit)) => format!("{:.1} {unit}", bytes as f64 / size),
        None => format!("{bytes} bytes"),
    }
}
