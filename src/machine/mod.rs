//! What memory and disk the machine has to spare, asked before a job takes any.

mod cgroup;
mod memory;

pub(crate) use memory::{
    Buffer, Reservation, fits_budget, limit_memory, memory_left, require_memory, zeroed,
};

use crate::error::{Error, Result};
use std::path::Path;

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

/// `31933440` as `31.9 MB`.
pub(crate) fn byte_size(bytes: u64) -> String {
    let units = [(1e12, "TB"), (1e9, "GB"), (1e6, "MB"), (1e3, "kB")];
    match units.into_iter().find(|&(size, _)| bytes as f64 >= size) {
        Some((size, unit)) => format!("{:.1} {unit}", bytes as f64 / size),
        None => format!("{bytes} bytes"),
    }
}
