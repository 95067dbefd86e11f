//! A payload that stays in its file, and is read a block at a time.
//!
//! The file is read and not mapped: another program may cut or overwrite it, which would kill a
//! process that maps it, or change bytes that were checked already.

use super::header::{BLOCK, block_checksum};
use crate::error::{Error, Result};
use crate::machine::{Buffer, Reservation, fits_budget, require_memory, zeroed};
use positioned_io::ReadAt;
use rayon::prelude::*;
use std::fs::File;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

/// How many blocks are read at once when all are wanted, and indexed together when few are.
const GROUP_BLOCKS: usize = 256;
const GROUP_BYTES: usize = BLOCK * GROUP_BLOCKS;

/// Once queries have read one part in this many, they get the whole, which is quicker to look up.
const PARTS_OF_WHOLE: usize = 8;

type Group = [OnceLock<Box<[u8]>>; GROUP_BLOCKS];

pub(super) struct PayloadFile {
    file: File,
    path: PathBuf,
    payload_bytes: usize,
    /// The header's checksum, which starts every block's, so that files cannot be spliced.
    seed: u32,
    /// The blocks that queries have read. Indexing them by group keeps opening a file quick.
    groups: Box<[OnceLock<Box<Group>>]>,
    kept: Mutex<Kept>,
    whole: OnceLock<Buffer>,
}

#[derive(Default)]
struct Kept {
    bytes: u64,
    reservation: Reservation,
}

impl PayloadFile {
    pub fn new(file: File, path: PathBuf, payload_bytes: usize, seed: u32) -> PayloadFile {
        let groups = (0..payload_bytes.div_ceil(GROUP_BYTES)).map(|_| OnceLock::new()).collect();
        PayloadFile {
            file,
            path,
            payload_bytes,
            seed,
            groups,
            kept: Mutex::default(),
            whole: OnceLock::new(),
        }
    }

    #[inline]
    pub fn byte(&self, place: usize) -> Result<u8> {
        if let Some(whole) = self.whole.get() {
            return Ok(whole[place]);
        }
        let block = place / BLOCK;
        let group = self.groups[block / GROUP_BLOCKS].get();
        match group.and_then(|group| group[block % GROUP_BLOCKS].get()) {
            Some(bytes) => Ok(bytes[place % BLOCK]),
            None => self.unkept_byte(place),
        }
    }

    /// Reads the byte's block, and keeps that while all that are kept take at most half the budget.
    #[cold]
    fn unkept_byte(&self, place: usize) -> Result<u8> {
        let block = place / BLOCK;
        let mut bytes = vec![0; BLOCK.min(self.payload_bytes - block * BLOCK)];
        self.read_checked(block, &mut bytes)?;
        let byte = bytes[place % BLOCK];
        let mut kept = self.kept.lock().expect("no thread panics with the lock");
        let needed = (kept.bytes + BLOCK as u64).next_multiple_of(GROUP_BYTES as u64);
        if fits_budget(needed, 2) && kept.reservation.grow("a database", needed).is_ok() {
            kept.bytes += BLOCK as u64;
            let new_group = || Box::new([const { OnceLock::new() }; GROUP_BLOCKS]);
            let group = self.groups[block / GROUP_BLOCKS].get_or_init(new_group);
            group[block % GROUP_BLOCKS].get_or_init(|| bytes.into());
            if kept.bytes
                == (self.payload_bytes / PARTS_OF_WHOLE).next_multiple_of(GROUP_BYTES) as u64
            {
                self.keep_whole_if_sound();
            }
        }
        Ok(byte)
    }

    /// Damage in a block that no query needs must not fail one, so a fault is dropped. This reads
    /// on one thread, because the others may be waiting for the caller's lock.
    fn keep_whole_if_sound(&self) {
        let bytes = self.payload_bytes as u64;
        let Some(Ok(mut whole)) = fits_budget(bytes, 3).then(|| zeroed(bytes)) else { return };
        let mut groups = whole.chunks_mut(GROUP_BYTES).enumerate();
        if groups.all(|(group, bytes)| self.read_checked(group * GROUP_BLOCKS, bytes).is_ok()) {
            self.whole.get_or_init(|| whole);
        }
    }

    pub fn is_read_whole(&self) -> bool {
        self.whole.get().is_some()
    }

    /// The whole payload, checked.
    pub fn whole(&self) -> Result<&[u8]> {
        if let Some(whole) = self.whole.get() {
            return Ok(whole);
        }
        require_memory(&format!("reading {}", self.path.display()), self.payload_bytes as u64)?;
        let mut whole = zeroed(self.payload_bytes as u64)?;
        let groups = whole.par_chunks_mut(GROUP_BYTES).enumerate();
        let fault = |(group, bytes)| self.read_checked(group * GROUP_BLOCKS, bytes).err();
        match groups.with_min_len(4).find_map_first(fault) {
            Some(error) => Err(error),
            None => Ok(self.whole.get_or_init(|| whole)),
        }
    }

    /// Fills `bytes` with up to a group of blocks, from the `first` on.
    fn read_checked(&self, first: usize, bytes: &mut [u8]) -> Result<()> {
        let mut checksums = [[0; 4]; GROUP_BLOCKS];
        let checksums = &mut checksums[..bytes.len().div_ceil(BLOCK)];
        self.read_at(BLOCK + first * BLOCK, bytes)?;
        self.read_at(BLOCK + self.payload_bytes + 4 * first, checksums.as_flattened_mut())?;
        let mut blocks = bytes.chunks(BLOCK).zip(checksums);
        match blocks.position(|(block, stored)| block_checksum(self.seed, block) != *stored) {
            None => Ok(()),
            Some(place) => {
                let reason = format!("block {} is damaged: its checksum is wrong", first + place);
                Err(Error::damaged(&self.path, reason))
            }
        }
    }

    fn read_at(&self, offset: usize, bytes: &mut [u8]) -> Result<()> {
        self.file.read_exact_at(offset as u64, bytes).map_err(|cause| match cause.kind() {
            ErrorKind::UnexpectedEof => {
                Error::damaged(&self.path, "the file was cut short while in use")
            }
            _ => Error::in_file(&self.path)(cause),
        })
    }
}
