//! Boards and moves as people write them. docs/input.md gives the grammar.

mod blocks;
mod board;
mod columns;
mod entry;
mod json;
mod labels;
mod lexer;
mod lines;
mod moves;
mod reader;
mod sketch;

pub(crate) use board::parse_board;
pub(crate) use columns::{Columns, Record};
pub use entry::Entry;
pub(crate) use lines::Lines;
pub use moves::Notation;
pub(crate) use moves::{NOTATION_NAMES, Written, claims_unsolvable};
pub use reader::BoardReader;

use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;

/// Turns full-width and other compatibility characters into their ordinary forms, and drops
/// invisible ones.
pub(crate) fn normalized(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let visible =
        text.nfkc().filter(|it| !matches!(it, '\u{200b}'..='\u{200f}' | '\u{fe0f}' | '\u{feff}'));
    visible.map(|it| if matches!(it, '−' | '–') { '-' } else { it }).collect::<String>().into()
}
