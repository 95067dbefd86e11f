//! Boards and moves as people write them. docs/input.md gives the grammar.

mod blocks;
mod board;
mod columns;
mod entry;
mod json;
mod lexer;
mod lines;
mod moves;
mod reader;

pub(crate) use board::parse_board;
pub(crate) use columns::{Columns, Record};
pub use entry::Entry;
pub(crate) use lines::Lines;
pub use moves::Notation;
pub(crate) use moves::{Written, claims_unsolvable};
pub use reader::BoardReader;

use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;

/// Turns full-width and other compatibility characters into their ordinary forms.
pub(crate) fn normalized(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfkc().collect::<String>().into() }
}
