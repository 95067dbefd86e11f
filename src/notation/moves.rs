//! Moves in and out, in the three notations.

use super::Written;
use crate::error::{Error, Result, bad_input, unknown_name};
use crate::puzzle::{Board, Move};
use std::fmt;
use std::str::FromStr;

/// What a written move names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// Letters say where the blank goes.
    #[default]
    Blank,
    /// Letters say where the tile goes.
    Tile,
    /// Numbers say which tile slides.
    Number,
}

impl Notation {
    /// Writes `moves` made from `board`. Under [`Notation::Number`] an illegal move ends the text.
    ///
    /// ```
    /// use slidespace::{Move, Notation};
    ///
    /// let board = "283164705".parse()?;
    /// assert_eq!(Notation::Tile.write(&board, &[Move::Up, Move::Left]), "DR");
    /// assert_eq!(Notation::Number.write(&board, &[Move::Up, Move::Left]), "6 1");
    /// # Ok::<(), slidespace::Error>(())
    /// ```
    pub fn write(self, board: &Board, moves: &[Move]) -> String {
        let mut text = String::new();
        self.write_into(board, moves, &mut text);
        text
    }

    pub(crate) fn write_into(self, board: &Board, moves: &[Move], text: &mut String) {
        match self {
            Notation::Blank => text.extend(moves.iter().map(|direction| direction.letter())),
            Notation::Tile => {
                text.extend(moves.iter().map(|direction| direction.opposite().letter()))
            }
            Notation::Number => {
                let mut board = board.clone();
                let tiles = moves.iter().map_while(|&direction| board.slide(direction));
                *text += &tiles.map(|tile| tile.to_string()).collect::<Vec<_>>().join(" ");
            }
        }
    }

    /// Reads moves made from `board`, such as `LURD`, `Up, Left`, `R2U` or tile numbers.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] if the text cannot be read as moves, if it has more than ten million, or
    /// if one of them is illegal.
    pub fn read(self, board: &Board, text: &str) -> Result<Vec<Move>> {
        let played = Written::parse(text, board)?.play(board, None, self);
        if !played.is_legal {
            return Err(bad_input!("move {} is illegal", played.moves.len() + 1));
        }
        Ok(played.moves)
    }

    /// A phrase that tells the reader of a report how to read its moves.
    pub(crate) fn meaning(self) -> &'static str {
        ["letters move the blank", "letters move the tile", "numbers name the tile that slides"]
            [self as usize]
    }
}

/// The name of each [`Notation`], in the order of its variants.
pub(crate) const NOTATION_NAMES: [&str; 3] = ["blank", "tile", "number"];

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(NOTATION_NAMES[*self as usize])
    }
}

/// Reads `blank`, `tile` or `number`.
///
/// # Errors
///
/// [`Error::Input`] for any other text.
impl FromStr for Notation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Notation> {
        let mut all = [Notation::Blank, Notation::Tile, Notation::Number].into_iter();
        all.find(|notation| notation.to_string().eq_ignore_ascii_case(text))
            .ok_or_else(|| unknown_name("notation", text, &NOTATION_NAMES))
    }
}
