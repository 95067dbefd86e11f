//! A temporary folder, and ways to fill it with a user's files.

use super::cleanup::Cleanup;
use super::target::{temporary_folder, unzip};
use crate::error::{Error, Result};
use crate::text::{byte_size, grouped};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// What may be copied into one folder.
const MAX_BYTES: u64 = 500_000_000;
const MAX_FILES: u64 = 50_000;

/// It is removed with all that it holds when it is dropped, or when the tool gets a signal.
pub(crate) struct Scratch {
    pub path: PathBuf,
    copied_bytes: u64,
    copied_files: u64,
    _cleanup: Cleanup,
}

impl Scratch {
    pub fn new() -> Result<Scratch> {
        let path = temporary_folder().map_err(Error::in_file(&std::env::temp_dir()))?;
        let doomed = path.clone();
        let cleanup = Cleanup::new(move || drop(fs::remove_dir_all(&doomed)));
        Ok(Scratch { path, copied_bytes: 0, copied_files: 0, _cleanup: cleanup })
    }

    /// Copies a file or a folder to the path `to`. Within a folder, links to folders and special files are left out.
    pub fn copy(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        if from.is_file() {
            self.count(from.metadata()?.len())?;
            return fs::copy(from, to).map(drop);
        }
        self.count(0)?;
        fs::create_dir_all(to)?;
        for entry in from.read_dir()? {
            let entry = entry?;
            if entry.file_type()?.is_dir() || entry.path().is_file() {
                self.copy(&entry.path(), &to.join(entry.file_name()))?;
            }
        }
        Ok(())
    }

    /// Unpacks a zip file into the folder `to`.
    pub fn unzip(&mut self, archive: &Path, to: &Path) -> io::Result<()> {
        unzip(archive, &mut |name, contents| {
            let path = to.join(name);
            fs::create_dir_all(path.parent().unwrap_or(to))?;
            // The size that an archive states may be untrue.
            let mut contents = contents.take(MAX_BYTES - self.copied_bytes + 1);
            self.count(io::copy(&mut contents, &mut File::create(path)?)?)
        })
    }

    /// Gives a folder that shows the same files as `folder`, by any relative path. Files can be made and removed in it, and
    /// in its part `writable`, without a change to the original. The folders on the way there are new, and all else is a link.
    #[cfg(unix)]
    pub fn mirror(&mut self, folder: &Path, writable: &Path) -> io::Result<PathBuf> {
        let place_of =
            |real: &Path| self.path.join("root").join(real.strip_prefix("/").unwrap_or(real));
        let deepest = folder.join(writable);
        fs::create_dir_all(place_of(&deepest))?;
        for real in deepest.ancestors() {
            // A folder above may be closed to us, and `writable` may be yet to be made.
            for entry in real.read_dir().into_iter().flatten().flatten() {
                if !deepest.starts_with(entry.path()) {
                    std::os::unix::fs::symlink(entry.path(), place_of(&entry.path()))?;
                }
            }
        }
        Ok(place_of(folder))
    }

    /// Where links need special rights, the folder is copied.
    #[cfg(not(unix))]
    pub fn mirror(&mut self, folder: &Path, _writable: &Path) -> io::Result<PathBuf> {
        let copy = self.path.join("root");
        self.copy(folder, &copy).map(|()| copy)
    }

    /// The size of all its files.
    pub fn bytes(&self) -> u64 {
        let mut folders = vec![self.path.clone()];
        let mut bytes = 0;
        while let Some(folder) = folders.pop() {
            for entry in folder.read_dir().into_iter().flatten().flatten() {
                match entry.file_type() {
                    Ok(kind) if kind.is_dir() => folders.push(entry.path()),
                    Ok(kind) if kind.is_file() => {
                        bytes += entry.metadata().map_or(0, |file| file.len())
                    }
                    _ => {}
                }
            }
        }
        bytes
    }

    fn count(&mut self, bytes: u64) -> io::Result<()> {
        self.copied_bytes += bytes;
        self.copied_files += 1;
        if self.copied_bytes > MAX_BYTES || self.copied_files > MAX_FILES {
            return Err(io::Error::other(format!(
                "it is over the limit of {} or {} files",
                byte_size(MAX_BYTES),
                grouped(MAX_FILES)
            )));
        }
        Ok(())
    }
}
