//! Boards and moves as people write them. docs/input.md gives the grammar.
//!
//! `board` reads one board from its text, and `file` finds the boards of a file. The reader
//! tries the forms that say what they are first (`foreign`, `positions`, `table`, `json`, `solutions`), and
//! leaves to `text` only lines and grids, which `lookahead` gathers and `stack` splits.

mod board;
mod file;
mod moves;
mod spreadsheet;

pub(crate) use board::{
    after_goal_label, has_wildcards, is_oblong_goal, multiset_goal, parse_board, read_board,
    read_multiset, written_goal,
};
pub use file::{BoardReader, Entry};
pub(crate) use file::{Columns, Fields, Heading, Lines, Pairing, ReaderOptions};
pub use moves::Notation;
pub(crate) use moves::solutions::SolvingMoves;
pub(crate) use moves::{Played, Written, claims_unsolvable};
pub(crate) use spreadsheet::{csv_cell, spreadsheet_text};

use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;

/// The text [`normalized`], in lower case, and with one space between its words.
pub(crate) fn folded(text: &str) -> String {
    normalized(text).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Turns full-width and other compatibility characters into their ordinary forms, and drops
/// invisible ones.
pub(crate) fn normalized(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let is_visible =
        |character: &char| !matches!(character, '\u{200b}'..='\u{200f}' | '\u{fe0f}' | '\u{feff}');
    let plain_dash = |character| if matches!(character, '−' | '–') { '-' } else { character };
    text.nfkc().filter(is_visible).map(plain_dash).collect::<String>().into()
}
