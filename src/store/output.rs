//! A file that appears whole or not at all.

use crate::error::{Error, Result};
use crate::machine::require_disk;
use atomic_write_file::AtomicWriteFile;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// Opened before a long job, so that a bad path fails at once. Until [`OutputFile::commit`],
/// whatever stood at the path is untouched.
pub(crate) struct OutputFile {
    path: PathBuf,
    target: BufWriter<Target>,
}

enum Target {
    Replacement(AtomicWriteFile),
    /// A device or pipe, which a rename would destroy.
    Stream(File),
}

impl OutputFile {
    /// Opens a file that will take about `bytes`.
    pub fn create(path: &Path, bytes: u64) -> Result<OutputFile> {
        let failed = Error::in_file(path);
        let target = if path.metadata().is_ok_and(|it| !it.is_file()) {
            Target::Stream(File::create(path).map_err(failed)?)
        } else {
            // Through a symbolic link, it is the file behind it that is meant.
            let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
            let file = AtomicWriteFile::open(&real).map_err(failed)?;
            require_disk(&real, bytes)?;
            Target::Replacement(file)
        };
        Ok(OutputFile { path: path.to_owned(), target: BufWriter::with_capacity(1 << 16, target) })
    }

    pub fn put(&mut self, bytes: &[u8]) -> Result<()> {
        self.target.write_all(bytes).map_err(Error::in_file(&self.path))
    }

    pub fn commit_with(mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.put(bytes.as_ref())?;
        self.commit()
    }

    pub fn commit(self) -> Result<()> {
        let failed = Error::in_file(&self.path);
        match self.target.into_inner().map_err(|it| failed(it.into_error()))? {
            Target::Replacement(file) => file.commit().map_err(failed),
            Target::Stream(_) => Ok(()),
        }
    }
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Target::Replacement(file) => file.write(bytes),
            Target::Stream(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
