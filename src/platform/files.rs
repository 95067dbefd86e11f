//! Reading files, and looking at folders. Each error names its path.

use super::target;
use crate::error::{Error, Result};
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

/// A regular file that any thread may read at any offset.
pub(crate) struct InputFile {
    file: File,
    pub path: PathBuf,
}

impl InputFile {
    pub fn open(path: &Path) -> Result<InputFile> {
        let failed = Error::in_file(path);
        // Opening a pipe would wait for its writer.
        if !path.metadata().map_err(failed)?.is_file() {
            return Err(failed(io::Error::other("this is not a regular file")));
        }
        Ok(InputFile { file: File::open(path).map_err(failed)?, path: path.to_owned() })
    }

    pub fn length(&self) -> Result<u64> {
        Ok(self.file.metadata().map_err(Error::in_file(&self.path))?.len())
    }

    /// The first `count` bytes, or all if there are fewer. It must be the first read.
    pub fn read_start(&mut self, count: usize) -> Result<Vec<u8>> {
        let mut start = Vec::with_capacity(count);
        let read = (&self.file).take(count as u64).read_to_end(&mut start);
        read.map_err(Error::in_file(&self.path))?;
        Ok(start)
    }

    /// Fills `bytes` from a part that the file had when it was opened.
    pub fn read_at(&self, offset: u64, bytes: &mut [u8]) -> Result<()> {
        target::read_exact_at(&self.file, offset, bytes).map_err(|cause| match cause.kind() {
            ErrorKind::UnexpectedEof => {
                Error::damaged(&self.path, "the file was cut short while in use")
            }
            _ => Error::in_file(&self.path)(cause),
        })
    }
}

/// A file, a pipe or a device, to be read once from its start.
pub(crate) fn open_stream(path: &Path) -> Result<File> {
    File::open(path).map_err(Error::in_file(path))
}

pub(crate) fn is_file(path: &Path) -> bool {
    path.is_file()
}

/// Whether `path`, which need not be there yet, is the folder or is somewhere in it.
pub(crate) fn is_within(path: &Path, folder: &Path) -> bool {
    let real = std::path::absolute(path)
        .ok()
        .and_then(|path| path.ancestors().find_map(|there| there.canonicalize().ok()));
    real.zip(folder.canonicalize().ok()).is_some_and(|(real, folder)| real.starts_with(folder))
}

pub(crate) fn file_size(path: &Path) -> Result<u64> {
    Ok(path.metadata().map_err(Error::in_file(path))?.len())
}

/// Makes the folder and any above it. One that is there already is left as it is.
pub(crate) fn make_folder(path: &Path) -> Result<()> {
    std::fs::create_dir_all(path).map_err(Error::in_file(path))
}

/// The paths of all that a folder holds, in no particular order.
pub(crate) fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths =
        folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    paths.map_err(Error::in_file(folder))
}

/// The path's ending in lower case, or for `-` that of the format which standard output gets.
pub(crate) fn extension(path: &Path, of_standard_output: &str) -> String {
    if path == "-" {
        return of_standard_output.into();
    }
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
