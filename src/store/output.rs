//! A file that appears whole or not at all.

use super::destination::{Destination, require_replaceable};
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
    Stream(Box<dyn Write + Send>),
}

impl OutputFile {
    /// Opens a file that will take about `bytes`.
    pub fn create(path: &Path, bytes: u64) -> Result<OutputFile> {
        let failed = Error::in_file(path);
        match Destination::of(path).map_err(failed)? {
            Destination::File(real) => {
                require_replaceable(&real).map_err(failed)?;
                let file = AtomicWriteFile::open(&real).map_err(failed)?;
                require_disk(&real, bytes)?;
                Ok(OutputFile::new(path, Target::Replacement(file)))
            }
            Destination::Descriptor | Destination::Device => {
                let stream = File::options().append(true).open(path).map_err(failed)?;
                Ok(OutputFile::stream(path, stream))
            }
        }
    }

    /// Writes to a stream that is open already. `path` names it in errors.
    pub fn stream(path: &Path, stream: impl Write + Send + 'static) -> OutputFile {
        OutputFile::new(path, Target::Stream(Box::new(stream)))
    }

    fn new(path: &Path, target: Target) -> OutputFile {
        OutputFile { path: path.to_owned(), target: BufWriter::with_capacity(1 << 16, target) }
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
            Target::Stream(mut stream) => stream.flush().map_err(failed),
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
