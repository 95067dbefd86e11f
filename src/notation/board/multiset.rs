//! A board whose tiles may repeat. Nothing can be guessed from which tiles are there, so it has a plain grammar.

use super::lexer::is_blank_word;
use super::{label_length, uncommented};
use crate::error::{Result, Setting, bad_input};
use crate::limits::MAX_BOARD_CELLS;
use crate::notation::normalized;
use crate::text::excerpt;
use crate::tiles::{Shape, Tiles};

const BLANK_SIGNS: &str = "_*.-xXbB□";

/// Rows of numbers, with 0 or a mark for a blank. Rows or a board without separators have one character a tile. A flat list
/// takes the shape `hint`, or else is square.
pub(crate) fn read_multiset(text: &str, hint: Option<Shape>) -> Result<(Shape, Tiles)> {
    let text = normalized(text);
    let lines = text.lines().map(uncommented).map(|line| &line[label_length(line)..]);
    let words_of = |row: &'_ str| -> Vec<String> {
        let is_separator = |sign: char| sign.is_whitespace() || ",[({}'\"".contains(sign);
        row.split(is_separator)
            .filter(|word| !word.is_empty())
            .take(MAX_BOARD_CELLS + 1)
            .map(String::from)
            .collect()
    };
    let rows = lines.flat_map(|line| line.split(['/', ';', '|', ']', ')'])).map(words_of);
    let mut rows: Vec<_> = rows.filter(|row| !row.is_empty()).take(MAX_BOARD_CELLS + 1).collect();
    if rows.iter().all(|row| row.len() == 1) {
        let characters =
            |word: &str| word.chars().take(MAX_BOARD_CELLS + 1).map(String::from).collect();
        rows = rows.iter().map(|row| characters(&row[0])).collect();
    }
    let tile = |word: &String| match word.parse() {
        Ok(tile) => Ok(tile),
        Err(_)
            if is_blank_word(word)
                || (word.chars().count() == 1 && BLANK_SIGNS.contains(word.as_str())) =>
        {
            Ok(0)
        }
        Err(_) => Err(bad_input!("'{}' is not a tile", excerpt(word))),
    };
    let tiles: Tiles = rows.iter().flatten().map(tile).collect::<Result<_>>()?;
    let Some(first) = rows.first() else {
        return Err(bad_input!("there is no board in '{}'", excerpt(text.trim())));
    };
    if let Some(row) = rows.iter().position(|row| row.len() != first.len()) {
        return Err(bad_input!(
            "row {} has {} tiles, and the first has {}",
            row + 1,
            rows[row].len(),
            first.len()
        ));
    }
    let (count, side) = (tiles.len(), tiles.len().isqrt());
    let shape = match hint {
        _ if rows.len() > 1 && first.len() > 1 => Shape::new(rows.len(), first.len())?,
        Some(shape) if shape.cells() == count => shape,
        Some(shape) => {
            return Err(bad_input!(
                "the board has {count} tiles, but {shape} takes {}",
                shape.cells()
            ));
        }
        None if side * side == count => Shape::new(side, side)?,
        None => {
            return Err(bad_input!("a list of {count} tiles makes no square: give its rows, or ")
                .naming(Setting::Size));
        }
    };
    Ok((shape, tiles))
}

/// The board, if it has a blank and repeats that or a tile.
pub(crate) fn multiset_goal(text: &str, hint: Option<Shape>) -> Option<(Shape, Tiles)> {
    read_multiset(text, hint).ok().filter(|(_, tiles)| {
        tiles.contains(&0) && (1..tiles.len()).any(|cell| tiles[..cell].contains(&tiles[cell]))
    })
}
