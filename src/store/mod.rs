//! Files that the product writes: one checksummed container, saved atomically.

mod blocks;
mod destination;
mod file;
mod header;
mod output;

pub(crate) use blocks::Blocks;
pub(crate) use destination::Destination;
pub(crate) use header::{Contents, Header};
pub(crate) use output::OutputFile;
