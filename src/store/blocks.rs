//! A payload in blocks, each checked against its checksum when it is first read.

use super::file::PayloadFile;
use super::header::{BLOCK, Header, block_checksum};
use super::output::OutputFile;
use crate::error::{Error, Result, grouped};
use crate::machine::Buffer;
use rayon::prelude::*;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub(crate) struct Blocks {
    source: Source,
    payload_bytes: usize,
    pub path: PathBuf,
}

enum Source {
    Built(Buffer),
    Embedded(&'static [u8]),
    File(PayloadFile),
}

impl Blocks {
    /// A payload that was just computed, and so needs no checks.
    pub fn built(payload: Buffer) -> Blocks {
        let path = PathBuf::from("the table in memory");
        Blocks { payload_bytes: payload.len(), source: Source::Built(payload), path }
    }

    /// The payload of a file that is part of the library. A test checks those byte for byte.
    pub fn embedded(file: &'static [u8], payload_bytes: usize) -> Blocks {
        let source = Source::Embedded(&file[BLOCK..][..payload_bytes]);
        Blocks { source, payload_bytes, path: PathBuf::from("the embedded database") }
    }

    pub fn open(path: &Path) -> Result<(Header, Blocks)> {
        let failed = Error::in_file(path);
        let metadata = path.metadata().map_err(failed)?;
        if !metadata.is_file() {
            return Err(failed(io::Error::other("this is not a regular file")));
        }
        let file = File::open(path).map_err(failed)?;
        let mut start = Vec::with_capacity(BLOCK);
        (&file).take(BLOCK as u64).read_to_end(&mut start).map_err(failed)?;
        let length = file.metadata().map_err(failed)?.len();
        let (header, payload_bytes, seed) =
            Header::decode(&start).map_err(|reason| Error::damaged(path, reason))?;
        let expected = Blocks::file_bytes(payload_bytes);
        if length != expected {
            let fault = if length < expected { "cut short" } else { "too long" };
            let (length, expected) = (grouped(length), grouped(expected));
            let reason = format!("the file is {fault}: it has {length} bytes, not {expected}");
            return Err(Error::damaged(path, reason));
        }
        let payload_bytes = payload_bytes as usize;
        let source = Source::File(PayloadFile::new(file, path.to_owned(), payload_bytes, seed));
        Ok((header, Blocks { source, payload_bytes, path: path.to_owned() }))
    }

    /// The size of the file that holds a payload.
    pub fn file_bytes(payload_bytes: u64) -> u64 {
        payload_bytes.saturating_add(BLOCK as u64 + 4 * payload_bytes.div_ceil(BLOCK as u64))
    }

    pub fn save(header: &Header, payload: &[u8], mut file: OutputFile) -> Result<()> {
        let (first, seed) = header.encode(payload.len() as u64);
        let checksums: Vec<[u8; 4]> =
            payload.par_chunks(BLOCK).map(|block| block_checksum(seed, block)).collect();
        let parts = [&first, payload, checksums.as_flattened()];
        parts.iter().try_for_each(|part| file.put(part))?;
        file.commit()
    }

    /// Refuses a payload whose size is not the one that its header's shape implies.
    pub fn require_payload(&self, bytes: u64) -> Result<()> {
        if self.payload_bytes as u64 == bytes {
            return Ok(());
        }
        Err(self.damaged("the header is damaged: its length does not fit its shape"))
    }

    pub fn damaged(&self, reason: impl Into<String>) -> Error {
        Error::damaged(&self.path, reason)
    }

    pub fn false_segment(&self, segment: usize) -> Error {
        self.damaged(format!("the checksums hold, but segment {segment} has a wrong distance"))
    }

    pub fn false_data(&self) -> Error {
        self.damaged("the checksums hold, but the distances do not lead to the goal")
    }

    #[inline]
    pub fn bit(&self, position: u64) -> Result<bool> {
        let place = (position / 8) as usize;
        let byte = match &self.source {
            Source::Built(payload) => payload[place],
            Source::Embedded(payload) => payload[place],
            Source::File(file) => file.byte(place)?,
        };
        Ok(byte >> (position % 8) & 1 == 1)
    }

    /// The memory that [`Blocks::payload`] would take.
    pub fn unread_bytes(&self) -> u64 {
        match &self.source {
            Source::File(file) if !file.is_read_whole() => self.payload_bytes as u64,
            _ => 0,
        }
    }

    /// The whole payload, checked and in memory.
    pub fn payload(&self) -> Result<&[u8]> {
        match &self.source {
            Source::Built(payload) => Ok(payload),
            Source::Embedded(payload) => Ok(payload),
            Source::File(file) => file.whole(),
        }
    }
}
