//! The platform in WebAssembly: one thread, one heap, JavaScript's clock, and no files.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

pub(super) use web_time::Instant;

/// A page is not told. The heap refuses what it cannot give.
pub(crate) fn free_memory() -> Option<u64> {
    None
}

/// Zeroed bytes, aligned for words.
pub(crate) struct ZeroedMemory {
    words: Vec<u64>,
    length: usize,
}

impl ZeroedMemory {
    /// `None` if the heap cannot grow that far.
    pub fn new(bytes: usize) -> Option<ZeroedMemory> {
        let words = bytemuck::allocation::try_zeroed_vec(bytes.div_ceil(8)).ok()?;
        Some(ZeroedMemory { words, length: bytes })
    }

    pub fn is_granted(bytes: usize) -> bool {
        Vec::<u8>::new().try_reserve_exact(bytes).is_ok()
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.length]
    }

    #[inline]
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.words)[..self.length]
    }
}

pub(crate) fn user_cache_folder() -> Option<PathBuf> {
    None
}

/// With one thread, each item is made when it is asked for.
pub(crate) fn read_ahead<T>(items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    items
}

fn no_files<T>() -> io::Result<T> {
    Err(io::Error::new(ErrorKind::Unsupported, "there are no files in a browser"))
}

pub(super) fn free_disk(_folder: &Path) -> io::Result<u64> {
    no_files()
}

pub(super) fn read_exact_at(_file: &File, _offset: u64, _bytes: &mut [u8]) -> io::Result<()> {
    no_files()
}

pub(super) fn temporary_folder() -> io::Result<PathBuf> {
    no_files()
}

pub(super) fn unzip(
    _archive: &Path,
    _take: &mut dyn FnMut(&Path, &mut dyn io::Read) -> io::Result<()>,
) -> io::Result<()> {
    no_files()
}

/// There are no processes.
#[derive(Default)]
pub(super) struct Descendants {
    pub marker: String,
    pub root: std::sync::OnceLock<u32>,
}

impl Descendants {
    pub fn new() -> Descendants {
        Descendants::default()
    }

    pub fn memory(&self) -> u64 {
        0
    }

    pub fn kill(&self) {}
}

/// A file that replaces another. None can be opened, so the type has no values.
pub(super) enum Replacement {}

impl Replacement {
    pub fn open(_path: &Path) -> io::Result<Replacement> {
        no_files()
    }

    pub fn commit(self) -> io::Result<()> {
        match self {}
    }
}

impl Write for Replacement {
    fn write(&mut self, _bytes: &[u8]) -> io::Result<usize> {
        match *self {}
    }

    fn flush(&mut self) -> io::Result<()> {
        match *self {}
    }
}
