//! An answer's moves as they were written, before it is known whether they are legal.

use super::{Notation, normalized};
use crate::error::{Result, bad_input, excerpt};
use crate::puzzle::{Board, Move, Shape};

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
/// An arrow to the right may be a move, or may only separate two.
const RIGHT_ARROWS: &str = "→➡⇒▶";
const OTHER_ARROWS: [(&str, char); 3] = [("↓⬇⇓▼", 'd'), ("←⬅⇐◀", 'l'), ("↑⬆⇑▲", 'u')];
const PUNCTUATION: &str = ",;:.-_>/|=()[]{}'\"、。【】“”‘’";
const FILLERS: [&str; 11] =
    ["moves", "move", "direction", "action", "steps", "step", "slide", "tile", "向", "移", "动"];

/// Every way to read an answer, the likeliest first. `2U` can be two moves, or tile 2 going up.
#[derive(Debug)]
pub(crate) struct Written(Vec<Steps>);

#[derive(Debug)]
enum Steps {
    Directions(Vec<Move>),
    Tiles(Vec<usize>),
    /// Each tile, with the way that the blank goes.
    Slides(Vec<(usize, Move)>),
    /// The board after each move.
    Boards(Vec<Board>),
}

pub(crate) struct Played {
    /// The blank's moves, up to the first illegal one.
    pub moves: Vec<Move>,
    pub is_legal: bool,
    pub reaches_goal: bool,
}

pub(crate) fn claims_unsolvable(text: &str) -> bool {
    let text = text.trim().trim_matches(['.', '!', '"', '\'']).to_lowercase();
    let phrases = ["unsolv", "not solvable", "impossible", "no solution", "无解"];
    phrases.iter().any(|phrase| text.contains(phrase))
        || ["none", "null", "false", "failure", "inf", "-1"].contains(&&*text)
}

impl Written {
    pub fn parse(text: &str, board: &Board) -> Result<Written> {
        let text = normalized(text).to_lowercase();
        if let Some(mut boards) = path_of_boards(&text, board.shape())? {
            if boards[0] == *board {
                boards.remove(0);
            }
            return Ok(Written(vec![Steps::Boards(boards)]));
        }
        let mut readings = Vec::new();
        for arrow in right_arrow_meanings(&text) {
            let spelled = spelled(&text, arrow)?;
            let words: Vec<&str> = spelled.split_whitespace().collect();
            if words.is_empty() || spelled.contains(char::is_alphabetic) {
                readings.push(directions(&words).map(Steps::Directions));
                readings.extend(slides(&words).into_iter().flatten().map(Ok));
            } else {
                readings.push(tiles(&words, board.shape()).map(Steps::Tiles));
            }
        }
        if readings.iter().all(Result::is_err) {
            readings.truncate(1);
            return readings.into_iter().collect::<Result<_>>().map(Written);
        }
        Ok(Written(readings.into_iter().flatten().collect()))
    }

    /// Plays the first reading that reaches `goal`, or else is legal, or else gets farthest.
    pub fn play(&self, board: &Board, goal: Option<&Board>, notation: Notation) -> Played {
        let attempts = self.0.iter().rev().map(|steps| steps.play(board, goal, notation));
        let merit = |played: &Played| {
            (played.reaches_goal, if played.is_legal { usize::MAX } else { played.moves.len() })
        };
        attempts.max_by_key(merit).expect("an answer has a reading")
    }
}

impl Steps {
    fn len(&self) -> usize {
        match self {
            Steps::Directions(directions) => directions.len(),
            Steps::Tiles(tiles) => tiles.len(),
            Steps::Slides(slides) => slides.len(),
            Steps::Boards(boards) => boards.len(),
        }
    }

    /// The blank's move that step `place` names on `board`, if any.
    fn direction(&self, place: usize, board: &Board, notation: Notation) -> Option<Move> {
        let sliding = |tile: usize| {
            let mut steps = board.shape().steps(board.blank());
            steps
                .find(|&(_, to)| usize::from(board.tiles()[to]) == tile)
                .map(|(direction, _)| direction)
        };
        match self {
            Steps::Directions(directions) if notation == Notation::Tile => {
                Some(directions[place].opposite())
            }
            Steps::Directions(directions) => Some(directions[place]),
            Steps::Tiles(tiles) => sliding(tiles[place]),
            Steps::Slides(slides) => sliding(slides[place].0).filter(|&it| it == slides[place].1),
            Steps::Boards(boards) => {
                let leads_there =
                    |&direction: &Move| board.after(direction).as_ref() == Some(&boards[place]);
                Move::ALL.into_iter().find(leads_there)
            }
        }
    }

    fn play(&self, start: &Board, goal: Option<&Board>, notation: Notation) -> Played {
        let mut board = start.clone();
        let step = |place| {
            let direction = self.direction(place, &board, notation)?;
            board.slide(direction).map(|_| direction)
        };
        let moves: Vec<Move> = (0..self.len()).map_while(step).collect();
        let is_legal = moves.len() == self.len();
        Played { moves, is_legal, reaches_goal: is_legal && goal == Some(&board) }
    }
}

/// What an arrow to the right may stand for in `text`: the letter `r`, a space, or either.
fn right_arrow_meanings(text: &str) -> Vec<char> {
    let is_right = |symbol: char| RIGHT_ARROWS.contains(symbol);
    let is_other = |symbol: char| OTHER_ARROWS.iter().any(|(arrows, _)| arrows.contains(symbol));
    if text.is_ascii() || !text.contains(is_right) || text.contains(is_other) {
        return vec!['r'];
    }
    let moves_in = |part: &str| {
        let spelled = spelled(part, ' ').unwrap_or_default();
        let words = spelled.split_whitespace().filter(|word| word.contains(char::is_alphabetic));
        directions(&words.collect::<Vec<_>>()).map_or(0, |moves| moves.len())
    };
    let counts: Vec<usize> = text.split(is_right).map(moves_in).collect();
    let inner = &counts[1..counts.len() - 1];
    let is_list_of_tiles =
        !text.contains(char::is_alphabetic) && text.trim_start().starts_with(|it| !is_right(it));
    match counts.iter().max() {
        Some(0) if is_list_of_tiles => vec!['r', ' '],
        Some(0) => vec!['r'],
        // One stands between every two moves.
        Some(1) if !inner.contains(&0) && inner.len() > 1 => vec![' '],
        _ => vec![' ', 'r'],
    }
}

/// The text with letters for arrows, and spaces for punctuation.
fn spelled(text: &str, right_arrow: char) -> Result<String> {
    let spell = |symbol: char| match OTHER_ARROWS.iter().find(|(arrows, _)| arrows.contains(symbol))
    {
        Some(&(_, letter)) => Ok(letter),
        None if RIGHT_ARROWS.contains(symbol) => Ok(right_arrow),
        None if symbol.is_alphanumeric() => Ok(symbol),
        None if symbol.is_whitespace() || PUNCTUATION.contains(symbol) => Ok(' '),
        None => Err(not_a_move(&symbol.to_string())),
    };
    text.chars().map(spell).collect()
}

/// Up to 10 cells each digit is a tile, so `8745` is four.
fn tiles(words: &[&str], shape: Shape) -> Result<Vec<usize>> {
    let mut tiles = Vec::new();
    for word in words {
        if !word.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(not_a_move(word));
        }
        match word.trim_start_matches('0') {
            "" => tiles.push(0),
            digits if shape.cells() <= 10 => {
                tiles.extend(digits.bytes().map(|it| usize::from(it - b'0')))
            }
            number => tiles.push(number.parse().unwrap_or(usize::MAX)),
        }
        require_moves(tiles.len())?;
    }
    Ok(tiles)
}

/// A number by itself must be the count of the moves, or the place of the one that follows.
fn directions(words: &[&str]) -> Result<Vec<Move>> {
    let mut moves = Vec::new();
    let mut numbers = Vec::new();
    let mut are_places = true;
    for word in words {
        match word.parse::<usize>() {
            Ok(number) => {
                are_places &= number == moves.len() + 1;
                numbers.push(number);
            }
            Err(_) => add_directions(word, &mut moves)?,
        }
    }
    if numbers.is_empty()
        || numbers == [moves.len()]
        || (are_places && numbers.len() == moves.len())
    {
        return Ok(moves);
    }
    Err(bad_input!("'{}' is not a move, nor the count of the moves", numbers[0]))
}

/// Reads a word such as `lurd`, `upleft`, `r2u` or `2r3u`.
fn add_directions(word: &str, moves: &mut Vec<Move>) -> Result<()> {
    let counts_lead = word.starts_with(|character: char| character.is_ascii_digit());
    let mut rest = word;
    while !rest.is_empty() {
        if take_filler(&mut rest) {
            continue;
        }
        let leading = if counts_lead { take_number(&mut rest) } else { None };
        let direction = take_direction(&mut rest).ok_or_else(|| not_a_move(word))?;
        let count = if counts_lead { leading } else { take_number(&mut rest) }.unwrap_or(1);
        require_moves(moves.len().saturating_add(count))?;
        moves.extend(std::iter::repeat_n(direction, count));
    }
    Ok(())
}

/// Reads `7D 4D` or `Move 7 Down, Move 4 Down`, as the way of the tile and as that of the blank.
fn slides(words: &[&str]) -> Option<[Steps; 2]> {
    let mut slides = Vec::new();
    let mut tile = None;
    for mut rest in words.iter().copied() {
        while !rest.is_empty() {
            match tile.take() {
                waiting if take_filler(&mut rest) => tile = waiting,
                None => tile = Some(take_number(&mut rest)?),
                Some(tile) => slides.push((tile, take_direction(&mut rest)?)),
            }
        }
    }
    let of_tiles = slides.iter().map(|&(tile, direction): &(_, Move)| (tile, direction.opposite()));
    (tile.is_none() && !slides.is_empty())
        .then(|| [Steps::Slides(of_tiles.collect()), Steps::Slides(slides.clone())])
}

fn take_filler(rest: &mut &str) -> bool {
    FILLERS.iter().find_map(|filler| rest.strip_prefix(filler)).map(|after| *rest = after).is_some()
}

fn take_number(rest: &mut &str) -> Option<usize> {
    let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    *rest = after;
    (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX))
}

fn take_direction(rest: &mut &str) -> Option<Move> {
    let &(spelling, direction) =
        SPELLINGS.iter().find(|(spelling, _)| rest.starts_with(spelling))?;
    *rest = &rest[spelling.len()..];
    Some(direction)
}

/// The boards of an answer that lists them. It opens with a whole board, blank included, which no
/// list of tiles to slide does.
fn path_of_boards(text: &str, shape: Shape) -> Result<Option<Vec<Board>>> {
    let cells = shape.cells();
    let tile = |word: &str, radix| match word {
        "_" | "*" | "x" | "none" | "null" => Some(0),
        "b" if cells <= 10 => Some(0),
        _ => u8::from_str_radix(word, radix).ok(),
    };
    let mut boards = Vec::new();
    let mut tiles = Vec::new();
    let words = text.split(|symbol: char| !symbol.is_alphanumeric() && !"_*".contains(symbol));
    for word in words.filter(|word| !word.is_empty()) {
        let is_run =
            word.is_ascii() && (cells <= 10 || word.len() == cells) && tile(word, 10) != Some(0);
        let own: Option<Vec<u8>> = match is_run {
            true => (0..word.len()).map(|at| tile(&word[at..=at], 16)).collect(),
            false => tile(word, 10).map(|tile| vec![tile]),
        };
        let place = format!("board {} of the path", boards.len() + 1);
        let added =
            own.ok_or_else(|| bad_input!("'{}' is not a tile", excerpt(word))).and_then(|own| {
                for tile in own {
                    tiles.push(tile);
                    if tiles.len() == cells {
                        boards.push(Board::new(shape, &std::mem::take(&mut tiles))?);
                    }
                }
                Ok(())
            });
        match added {
            Err(_) if boards.is_empty() => return Ok(None),
            added => added.map_err(|cause| cause.at(&place))?,
        }
    }
    if !boards.is_empty() && !tiles.is_empty() {
        return Err(bad_input!("the path's last board has {} of {cells} tiles", tiles.len()));
    }
    Ok(Some(boards).filter(|boards| !boards.is_empty()))
}

fn not_a_move(text: &str) -> crate::Error {
    bad_input!("'{}' is not a move", excerpt(text))
}

fn require_moves(count: usize) -> Result<()> {
    if count > MAX_MOVES {
        return Err(bad_input!("the answer is past the limit of ten million moves"));
    }
    Ok(())
}
