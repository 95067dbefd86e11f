//! The first block of every file. docs/file-format.md gives its bytes.

use crate::puzzle::{Board, Shape};
use bincode::config::{self, Config};
use bincode::{Decode, Encode};

pub(super) const BLOCK: usize = 4096;
const MAGIC: &[u8; 8] = b"SLIDESPC";
const VERSION: u32 = 1;
const FIELDS_AT: usize = 12;
const CHECKSUM_AT: usize = BLOCK - 4;

/// What follows the header. The variants' order is part of the format.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) enum Contents {
    Distances,
    Pattern { tiles: Vec<u8> },
    Shard,
}

impl Contents {
    pub fn name(&self) -> &'static str {
        match self {
            Contents::Distances => "a distance database",
            Contents::Pattern { .. } => "a pattern database",
            Contents::Shard => "a shard",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub goal: Board,
    pub contents: Contents,
}

#[derive(Encode, Decode)]
struct Fields {
    payload_bytes: u64,
    rows: u8,
    columns: u8,
    goal: Vec<u8>,
    contents: Contents,
}

/// A payload block's checksum as it is stored, continued from the header's.
pub(super) fn block_checksum(seed: u32, block: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new_with_initial(seed);
    hasher.update(block);
    hasher.finalize().to_le_bytes()
}

fn encoding() -> impl Config {
    config::standard().with_little_endian().with_fixed_int_encoding().with_limit::<BLOCK>()
}

impl Header {
    /// The block, and its checksum.
    pub(super) fn encode(&self, payload_bytes: u64) -> ([u8; BLOCK], u32) {
        let fields = Fields {
            payload_bytes,
            rows: self.goal.shape().rows() as u8,
            columns: self.goal.shape().columns() as u8,
            goal: self.goal.tiles().to_vec(),
            contents: self.contents.clone(),
        };
        let mut block = [0; BLOCK];
        block[..MAGIC.len()].copy_from_slice(MAGIC);
        block[MAGIC.len()..FIELDS_AT].copy_from_slice(&VERSION.to_le_bytes());
        bincode::encode_into_slice(fields, &mut block[FIELDS_AT..CHECKSUM_AT], encoding())
            .expect("two lists of at most 256 tiles fit a block");
        let checksum = crc32fast::hash(&block[..CHECKSUM_AT]);
        block[CHECKSUM_AT..].copy_from_slice(&checksum.to_le_bytes());
        (block, checksum)
    }

    /// Reads the start of an untrusted file: the header, the payload's length and the checksum.
    pub(super) fn decode(bytes: &[u8]) -> Result<(Header, u64, u32), String> {
        if bytes.is_empty() {
            return Err("the file is empty".into());
        }
        if !bytes.starts_with(MAGIC) && !MAGIC.starts_with(bytes) {
            return Err("this is not a slidespace file".into());
        }
        let number = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
        if let Some(version) = number(MAGIC.len()).filter(|&it| it > VERSION) {
            return Err(format!(
                "its format version {version} is newer than this slidespace, which reads up to \
                 version {VERSION}: upgrade slidespace"
            ));
        }
        let checksum = number(CHECKSUM_AT).ok_or("the file is cut short, within its header")?;
        if crc32fast::hash(&bytes[..CHECKSUM_AT]) != checksum {
            return Err("the header is damaged: its checksum does not match".into());
        }
        if number(MAGIC.len()) != Some(VERSION) {
            return Err("the header is damaged: there is no format version 0".into());
        }
        let damaged = |cause: &dyn std::fmt::Display| format!("the header is damaged: {cause}");
        let (fields, _): (Fields, _) =
            bincode::decode_from_slice(&bytes[FIELDS_AT..CHECKSUM_AT], encoding())
                .map_err(|it| damaged(&it))?;
        let goal = Shape::new(fields.rows.into(), fields.columns.into())
            .and_then(|shape| Board::new(shape, &fields.goal))
            .map_err(|it| damaged(&it))?;
        Ok((Header { goal, contents: fields.contents }, fields.payload_bytes, checksum))
    }
}
