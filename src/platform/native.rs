//! The platform where there is an operating system.

use super::cgroup;
use memmap2::MmapMut;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use sysinfo::System;

pub(super) use super::descendants::Descendants;
pub(super) use atomic_write_file::AtomicWriteFile as Replacement;
pub(super) use std::time::Instant;

/// The memory that this process could still take, if the system says.
pub(crate) fn free_memory() -> Option<u64> {
    let available = System::new().ok().map(|mut system| {
        system.refresh_memory();
        system.available_memory()
    });
    available.filter(|&bytes| bytes > 0).into_iter().chain(cgroup::memory_left()).min()
}

/// Zeroed bytes, aligned for words. Pages that are never touched cost nothing.
pub(crate) struct ZeroedMemory(MmapMut);

impl ZeroedMemory {
    /// `None` if the system refuses, where a `Vec` would abort the process.
    pub fn new(bytes: usize) -> Option<ZeroedMemory> {
        let memory = MmapMut::map_anon(bytes).ok()?;
        // Tables are read at random, so huge pages help. Ordinary ones still work.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Some(ZeroedMemory(memory))
    }

    /// Whether the system would grant this much. A limit such as `ulimit -v` shows only so.
    pub fn is_granted(bytes: usize) -> bool {
        MmapMut::map_anon(bytes).is_ok()
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    #[inline]
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

/// What `SLIDESPACE_CACHE` names, or else a folder in the user's cache.
pub(crate) fn user_cache_folder() -> Option<PathBuf> {
    match std::env::var_os("SLIDESPACE_CACHE") {
        Some(chosen) if !chosen.is_empty() => Some(chosen.into()),
        _ => Some(dirs::cache_dir()?.join("slidespace")),
    }
}

/// The same items, each made on another thread while the one before it is in use.
pub(crate) fn read_ahead<T: Send + 'static>(
    mut items: impl Iterator<Item = T> + Send + 'static,
) -> impl Iterator<Item = T> {
    let (sender, receiver) = std::sync::mpsc::sync_channel(1);
    std::thread::spawn(move || items.try_for_each(|item| sender.send(item)));
    receiver.into_iter()
}

pub(super) fn free_disk(folder: &Path) -> io::Result<u64> {
    fs4::available_space(folder)
}

pub(super) fn read_exact_at(file: &File, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
    positioned_io::ReadAt::read_exact_at(file, offset, bytes)
}

/// A new folder that only this user can read. The caller removes it.
pub(super) fn temporary_folder() -> io::Result<PathBuf> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    Ok(builder.prefix("slidespace-").tempdir()?.keep())
}

/// Gives `take` each file of a zip archive, with a path that stays inside any folder.
pub(super) fn unzip(
    archive: &Path,
    take: &mut dyn FnMut(&Path, &mut dyn io::Read) -> io::Result<()>,
) -> io::Result<()> {
    let mut archive = zip::ZipArchive::new(File::open(archive)?)?;
    for place in 0..archive.len() {
        let mut file = archive.by_index(place)?;
        if let Some(name) = file.enclosed_name().filter(|_| file.is_file()) {
            take(&name, &mut file)?;
        }
    }
    Ok(())
}
