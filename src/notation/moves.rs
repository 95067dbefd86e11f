//! Moves in and out, in the three notations.

use super::normalized;
use crate::error::{Error, Result, bad_input, excerpt, unknown_name};
use crate::puzzle::{Board, Move};
use std::fmt;
use std::str::FromStr;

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
const ARROWS: [(&str, char); 4] = [("↓⬇⇓▼", 'd'), ("←⬅⇐◀", 'l'), ("→➡⇒▶", 'r'), ("↑⬆⇑▲", 'u')];
const PUNCTUATION: &str = ",;:.-_>/|=()[]{}'\"、。【】“”‘’";
const FILLERS: [&str; 7] = ["moves", "move", "direction", "action", "向", "移", "动"];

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

pub(crate) const NOTATION_NAMES: [&str; 3] = ["blank", "tile", "number"];

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(NOTATION_NAMES[*self as usize])
    }
}

/// Reads `blank`, `tile` or `number`.
impl FromStr for Notation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Notation> {
        let mut all = [Notation::Blank, Notation::Tile, Notation::Number].into_iter();
        all.find(|it| it.to_string().eq_ignore_ascii_case(text))
            .ok_or_else(|| unknown_name("notation", text, &NOTATION_NAMES))
    }
}

/// Moves as they were written, before it is known whether they are legal.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Written {
    Directions(Vec<Move>),
    Tiles(Vec<usize>),
}

pub(crate) fn claims_unsolvable(text: &str) -> bool {
    let text = text.trim().trim_matches(['.', '!', '"', '\'']).to_lowercase();
    let phrases = ["unsolv", "not solvable", "impossible", "no solution", "无解"];
    phrases.iter().any(|it| text.contains(it))
        || ["none", "null", "false", "failure", "inf", "-1"].contains(&&*text)
}

impl Written {
    pub fn parse(text: &str, board: &Board) -> Result<Written> {
        let text = normalized(text).to_lowercase();
        // Between words or numbers, an arrow to the right only parts them.
        let has_words = text.chars().any(char::is_alphanumeric);
        let spell = |symbol: char| match ARROWS.iter().find(|it| it.0.contains(symbol)) {
            Some((_, 'r')) if has_words => Ok(' '),
            Some(&(_, letter)) => Ok(letter),
            None if symbol.is_alphanumeric() => Ok(symbol),
            None if symbol.is_whitespace() || PUNCTUATION.contains(symbol) => Ok(' '),
            None => Err(bad_input!("'{}' is not a move", excerpt(&symbol.to_string()))),
        };
        let text: String = text.chars().map(spell).collect::<Result<_>>()?;
        let words = text.split_whitespace();
        if text.chars().any(char::is_alphabetic) || words.clone().next().is_none() {
            return directions(words).map(Written::Directions);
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

/// A number by itself must be the count of the moves, or the place of the one that follows.
fn directions<'a>(words: impl Iterator<Item = &'a str>) -> Result<Vec<Move>> {
    let (mut moves, mut numbers) = (Vec::new(), Vec::new());
    for word in words {
        match word.parse::<usize>() {
            Ok(number) => numbers.push((number, moves.len() + 1)),
            Err(_) => add_directions(word, &mut moves)?,
        }
    }
    let is_count = matches!(numbers[..], [(count, _)] if count == moves.len());
    let are_places = numbers.len() == moves.len() && numbers.iter().all(|it| it.0 == it.1);
    match numbers.first() {
        Some((number, _)) if !is_count && !are_places => {
            Err(bad_input!("'{number}' is not a move, nor the count of the moves"))
        }
        _ => Ok(moves),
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
