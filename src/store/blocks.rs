//! A payload in blocks, each checked against its checksum when it is first read.

use super::header::{BLOCK, Header};
use super::output::OutputFile;
use crate::error::{Error, Result, grouped};
use bitvec::vec::BitVec;
use memmap2::{Mmap, MmapMut};
use rayon::prelude::*;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;

pub(crate) struct Blocks {
    source: Source,
    payload_bytes: usize,
    pub path: PathBuf,
    /// The header's checksum, which starts every block's, so that files cannot be spliced.
    seed: u32,
    checked: BitVec<AtomicUsize>,
}

enum Source {
    Built(MmapMut),
    Embedded(&'static [u8]),
    Mapped(Mmap),
}

impl Blocks {
    /// A payload that was just computed, and so needs no checks.
    pub fn built(payload: MmapMut) -> Blocks {
        let (payload_bytes, path) = (payload.len(), PathBuf::from("the table in memory"));
        Blocks {
            source: Source::Built(payload),
            payload_bytes,
            path,
            seed: 0,
            checked: BitVec::new(),
        }
    }

    pub fn embedded(file: &'static [u8]) -> Result<(Header, Blocks)> {
        let path = Path::new("the embedded database");
        Blocks::from_file(path, file, file.len() as u64, || Ok(Source::Embedded(file)))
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
        Blocks::from_file(path, &start, file.metadata().map_err(failed)?.len(), || {
            // SAFETY: a mapping is sound while nobody changes the file in place, and this crate
            // only ever replaces files by renaming. docs/performance.md has what mapping gains.
            #[allow(unsafe_code)]
            unsafe { Mmap::map(&file) }.map(Source::Mapped).map_err(failed)
        })
    }

    fn from_file(
        path: &Path,
        start: &[u8],
        length: u64,
        source: impl FnOnce() -> Result<Source>,
    ) -> Result<(Header, Blocks)> {
        let (header, payload_bytes, seed) =
            Header::decode(start).map_err(|reason| Error::damaged(path, reason))?;
        let expected = Blocks::file_bytes(payload_bytes);
        if length != expected {
            let fault = if length < expected { "cut short" } else { "too long" };
            let (length, expected) = (grouped(length), grouped(expected));
            let reason = format!("the file is {fault}: it has {length} bytes, not {expected}");
            return Err(Error::damaged(path, reason));
        }
        let (source, payload_bytes) = (source()?, payload_bytes as usize);
        let checked = BitVec::repeat(false, payload_bytes.div_ceil(BLOCK));
        Ok((header, Blocks { source, payload_bytes, path: path.to_owned(), seed, checked }))
    }

    /// The size of the file that holds a payload.
    pub fn file_bytes(payload_bytes: u64) -> u64 {
        payload_bytes.saturating_add(BLOCK as u64 + 4 * payload_bytes.div_ceil(BLOCK as u64))
    }

    pub fn save(header: &Header, payload: &[u8], mut file: OutputFile) -> Result<()> {
        let (first, seed) = header.encode(payload.len() as u64);
        let checksums: Vec<[u8; 4]> =
            payload.par_chunks(BLOCK).map(|block| checksum(seed, block).to_le_bytes()).collect();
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

    /// The payload, then the checksums if there are any.
    #[inline]
    fn body(&self) -> &[u8] {
        match &self.source {
            Source::Built(payload) => payload,
            Source::Embedded(file) => &file[BLOCK..],
            Source::Mapped(file) => &file[BLOCK..],
        }
    }

    #[inline]
    pub fn bit(&self, position: u64) -> Result<bool> {
        let byte = (position / 8) as usize;
        if self.checked.get(byte / BLOCK).is_some_and(|checked| !*checked) {
            self.check(byte / BLOCK)?;
        }
        Ok(self.body()[byte] >> (position % 8) & 1 == 1)
    }

    /// The whole payload, checked.
    pub fn payload(&self) -> Result<&[u8]> {
        if self.checked.all() {
            return Ok(&self.body()[..self.payload_bytes]);
        }
        let blocks = (0..self.checked.len()).into_par_iter().with_min_len(1024);
        let unchecked = blocks.filter(|&block| !self.checked[block]);
        match unchecked.find_map_first(|block| self.check(block).err()) {
            Some(error) => Err(error),
            None => Ok(&self.body()[..self.payload_bytes]),
        }
    }

    #[cold]
    fn check(&self, block: usize) -> Result<()> {
        let (payload, checksums) = self.body().split_at(self.payload_bytes);
        let bytes = &payload[block * BLOCK..payload.len().min((block + 1) * BLOCK)];
        if checksum(self.seed, bytes).to_le_bytes() != checksums[4 * block..][..4] {
            return Err(self.damaged(format!("block {block} is damaged: its checksum is wrong")));
        }
        self.checked.set_aliased(block, true);
        Ok(())
    }
}

fn checksum(seed: u32, block: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(seed);
    hasher.update(block);
    hasher.finalize()
}
