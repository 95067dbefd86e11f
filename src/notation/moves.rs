//! Moves in and out, in the three notations.

use super::normalized;
use crate::error::{Result, bad_input, excerpt};
use crate::puzzle::{Board, Move};

const MAX_MOVES: usize = 10_000_000;

/// Longer spellings come first, so that `down` is not read as `d`.
const SPELLINGS: [(&str, Move); 12] = [
    ("down", Move::Down),
    ("left", Move::Left),
    ("right", Move::Right),
    ("up", Move::Up),
    ("d", Move::Down),
    ("l", Move::Left),
    ("r", Move::Right),
    ("u", Move::Up),
    ("下", Move::Down),
    ("左", Move::Left),
    ("右", Move::Right),
    ("上", Move::Up),
];
const ARROWS: [(char, &str); 4] = [('↓', "d"), ('←', "l"), ('→', "r"), ('↑', "u")];
const FILLERS: [&str; 7] = ["moves", "move", "direction", "action", "向", "移", "动"];

/// What a written move names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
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
        match self {
            Notation::Blank => moves.iter().map(|it| it.letter()).collect(),
            Notation::Tile => moves.iter().map(|it| it.opposite().letter()).collect(),
            Notation::Number => {
                let mut board = board.clone();
                let tiles = moves.iter().map_while(|&it| board.slide(it));
                tiles.map(|it| it.to_string()).collect::<Vec<_>>().join(" ")
            }
        }
    }

    /// Reads moves made from `board`, such as `LURD`, `Up, Left`, `R2U` or tile numbers.
    /// Fails if one is illegal.
    pub fn read(self, board: &Board, text: &str) -> Result<Vec<Move>> {
        match Written::parse(text, board)?.play(board, self) {
            (moves, true) => Ok(moves),
            (moves, false) => Err(bad_input!("move {} is illegal", moves.len() + 1)),
        }
    }

    pub(crate) fn meaning(self) -> &'static str {
        ["letters move the blank", "letters move the tile", "numbers name the tile that slides"]
            [self as usize]
    }
}

/// Moves as they were written, before it is known whether they are legal.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Written {
    Directions(Vec<Move>),
    Tiles(Vec<usize>),
}

pub(crate) fn claims_unsolvable(text: &str) -> bool {
    let claims = [
        "unsolvable",
        "unsolveable",
        "impossible",
        "no solution",
        "not solvable",
        "none",
        "-1",
        "无解",
    ];
    let text = text.trim().trim_matches(['.', '!', '"', '\'']);
    claims.iter().any(|it| it.eq_ignore_ascii_case(text))
}

impl Written {
    pub fn parse(text: &str, board: &Board) -> Result<Written> {
        let mut text = normalized(text).to_lowercase();
        // Between words or numbers, arrows only part them.
        if !text.chars().any(char::is_alphanumeric) {
            text = ARROWS.iter().fold(text, |text, &(arrow, letter)| text.replace(arrow, letter));
        }
        let words = text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
        if text.chars().any(char::is_alphabetic) || words.clone().next().is_none() {
            let mut moves = Vec::new();
            words.clone().try_for_each(|word| add_directions(word, &mut moves))?;
            return Ok(Written::Directions(moves));
        }
        let mut tiles = Vec::new();
        for word in words {
            if !word.bytes().all(|it| it.is_ascii_digit()) {
                return Err(bad_input!("'{}' is not a move", excerpt(word)));
            } else if board.tiles().len() <= 10 {
                let digits = word.trim_start_matches('0').bytes().map(|it| usize::from(it - b'0'));
                tiles.extend(digits.chain(word.bytes().all(|it| it == b'0').then_some(0)));
            } else {
                tiles.push(word.parse().unwrap_or(usize::MAX));
            }
            require_moves(tiles.len())?;
        }
        Ok(Written::Tiles(tiles))
    }

    /// The blank's moves up to the first illegal one, and whether that is all of them.
    pub fn play(&self, board: &Board, notation: Notation) -> (Vec<Move>, bool) {
        let mut board = board.clone();
        let (moves, written): (Vec<Move>, _) = match self {
            Written::Directions(written) => {
                let turned = written
                    .iter()
                    .map(|it| if notation == Notation::Tile { it.opposite() } else { *it });
                (turned.take_while(|&it| board.slide(it).is_some()).collect(), written.len())
            }
            Written::Tiles(tiles) => {
                let slide = |&tile: &usize| {
                    let mut steps = board.shape().steps(board.blank());
                    let (direction, _) =
                        steps.find(|&(_, to)| usize::from(board.tiles()[to]) == tile)?;
                    board.slide(direction).map(|_| direction)
                };
                (tiles.iter().map_while(slide).collect(), tiles.len())
            }
        };
        let is_whole = moves.len() == written;
        (moves, is_whole)
    }
}

/// Reads a word such as `lurd`, `upleft`, `r2u` or `2r3u`.
fn add_directions(word: &str, moves: &mut Vec<Move>) -> Result<()> {
    let wrong = || bad_input!("'{}' is not a move", excerpt(word));
    let counts_lead = word.starts_with(|it: char| it.is_ascii_digit());
    let take_count = |rest: &mut &str| {
        let digits;
        (digits, *rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) }
    };
    let mut rest = word;
    while !rest.is_empty() {
        if let Some(after) = FILLERS.iter().find_map(|it| rest.strip_prefix(it)) {
            rest = after;
            continue;
        }
        let before = if counts_lead { take_count(&mut rest) } else { 1 };
        let spelt = SPELLINGS.iter().find_map(|&(name, it)| Some((rest.strip_prefix(name)?, it)));
        let direction;
        (rest, direction) = spelt.ok_or_else(wrong)?;
        let count = if counts_lead { before } else { take_count(&mut rest) };
        require_moves(moves.len().saturating_add(count))?;
        moves.extend(std::iter::repeat_n(direction, count));
    }
    Ok(())
}

fn require_moves(count: usize) -> Result<()> {
    if count > MAX_MOVES {
        return Err(bad_input!("the answer is past the limit of ten million moves"));
    }
    Ok(())
}
