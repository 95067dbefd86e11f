//! An answer's moves as they were written, before it is known whether they are legal.

use super::Notation;
use crate::error::{Error, Place, Result, bad_input};
use crate::notation::normalized;
use crate::text::excerpt;
use crate::tiles::{Board, Goal, Move, Shape, letters};

const MAX_MOVES: usize = 10_000_000;

/// Longer spellings come first, so that `down` is not read as `d`.
const SPELLINGS: [MoveSpelling; 12] = [
    MoveSpelling { text: "down", direction: Move::Down },
    MoveSpelling { text: "left", direction: Move::Left },
    MoveSpelling { text: "right", direction: Move::Right },
    MoveSpelling { text: "up", direction: Move::Up },
    MoveSpelling { text: "d", direction: Move::Down },
    MoveSpelling { text: "l", direction: Move::Left },
    MoveSpelling { text: "r", direction: Move::Right },
    MoveSpelling { text: "u", direction: Move::Up },
    MoveSpelling { text: "下", direction: Move::Down },
    MoveSpelling { text: "左", direction: Move::Left },
    MoveSpelling { text: "右", direction: Move::Right },
    MoveSpelling { text: "上", direction: Move::Up },
];
/// An arrow to the right may be a move, or may only separate two.
const RIGHT_ARROWS: &str = "→➡⇒▶";
const OTHER_ARROWS: [ArrowGroup; 3] = [
    ArrowGroup { symbols: "↓⬇⇓▼", letter: 'd' },
    ArrowGroup { symbols: "←⬅⇐◀", letter: 'l' },
    ArrowGroup { symbols: "↑⬆⇑▲", letter: 'u' },
];
const PUNCTUATION: &str = ",;:.-_>/|=()[]{}'\"、。【】“”‘’";
/// Words that may stand among the moves and mean nothing.
const FILLERS: [&str; 11] =
    ["moves", "move", "direction", "action", "steps", "step", "slide", "tile", "向", "移", "动"];

/// One way to write a direction, in lower case.
struct MoveSpelling {
    text: &'static str,
    direction: Move,
}

/// The arrows that point one way, and the letter for that way.
struct ArrowGroup {
    symbols: &'static str,
    letter: char,
}

/// Every way to read an answer, the likeliest first. `2U` can be two moves, or tile 2 going up.
#[derive(Debug)]
pub(crate) struct Written {
    readings: Vec<Steps>,
}

/// One reading of an answer.
#[derive(Debug)]
enum Steps {
    /// The way that the blank goes, or under [`Notation::Tile`] the way that the tile does.
    Directions(Vec<Move>),
    /// The tiles that slide.
    Tiles(Vec<usize>),
    Slides(Vec<TileSlide>),
    /// The board after each move.
    Boards(Vec<Board>),
}

/// A move that names both its tile and a direction.
#[derive(Clone, Copy, Debug)]
struct TileSlide {
    tile: usize,
    /// The way that the blank goes.
    direction: Move,
}

/// What came of playing an answer's moves.
pub(crate) struct Played {
    /// The blank's moves, up to the first illegal one.
    pub moves: Vec<Move>,
    pub is_legal: bool,
    pub reaches_goal: bool,
}

/// Whether an answer says that there is no solution.
pub(crate) fn claims_unsolvable(text: &str) -> bool {
    let text = text.trim().trim_matches(['.', '!', '"', '\'']).to_lowercase();
    let phrases = ["unsolv", "not solvable", "impossible", "no solution", "无解"];
    phrases.iter().any(|phrase| text.contains(phrase))
        || ["none", "null", "false", "failure", "inf", "-1"].contains(&&*text)
}

impl Written {
    /// Reads an answer for `board` in every way that its text allows.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] if there is no such way, or if the answer has more
    /// than `MAX_MOVES` moves.
    pub fn parse(text: &str, board: &Board) -> Result<Written> {
        let text = normalized(text).to_lowercase();
        if let Some(mut boards) = path_of_boards(&text, board.shape())? {
            if boards[0] == *board {
                boards.remove(0);
            }
            return Ok(Written { readings: vec![Steps::Boards(boards)] });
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
            // Collecting stops at the first error, which is that of the likeliest reading.
            return Ok(Written { readings: readings.into_iter().collect::<Result<_>>()? });
        }
        Ok(Written { readings: readings.into_iter().flatten().collect() })
    }

    /// The answer that slides these tiles.
    pub fn of_tiles(tiles: Vec<usize>) -> Written {
        Written { readings: vec![Steps::Tiles(tiles)] }
    }

    /// The steps of its likeliest reading.
    pub fn len(&self) -> usize {
        self.readings[0].len()
    }

    /// Its moves in the notation, or if one of them is illegal, its steps as they stand.
    pub fn text(&self, board: &Board, goal: &Goal, notation: Notation) -> String {
        let played = self.play(board, Some(goal), notation);
        let words: Vec<_> = match &self.readings[0] {
            _ if played.is_legal => return notation.write(board, &played.moves),
            Steps::Directions(directions) => return letters(directions),
            Steps::Tiles(tiles) => tiles.iter().map(usize::to_string).collect(),
            Steps::Slides(slides) => slides.iter().map(|slide| slide.tile.to_string()).collect(),
            Steps::Boards(boards) => boards.iter().map(Board::to_string).collect(),
        };
        words.join(", ")
    }

    /// The same steps from the last to the first. A path of boards then begins with `board`.
    pub fn reversed(&self, board: &Board) -> Written {
        fn backwards<T: Clone>(steps: &[T]) -> Vec<T> {
            steps.iter().rev().cloned().collect()
        }
        let reverse = |steps: &Steps| match steps {
            Steps::Directions(directions) => Steps::Directions(backwards(directions)),
            Steps::Tiles(tiles) => Steps::Tiles(backwards(tiles)),
            Steps::Slides(slides) => Steps::Slides(backwards(slides)),
            Steps::Boards(boards) => Steps::Boards(backwards(
                boards.strip_suffix(std::slice::from_ref(board)).unwrap_or(boards),
            )),
        };
        Written { readings: self.readings.iter().map(reverse).collect() }
    }

    /// Plays the first reading that reaches `goal`, or else is legal, or else gets farthest.
    pub fn play(&self, board: &Board, goal: Option<&Goal>, notation: Notation) -> Played {
        // Reversed, since `max_by_key` returns the last of equals.
        let attempts = self.readings.iter().rev().map(|steps| steps.play(board, goal, notation));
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
            Steps::Slides(slides) => {
                let TileSlide { tile, direction } = slides[place];
                sliding(tile).filter(|&actual| actual == direction)
            }
            Steps::Boards(boards) => {
                let leads_there =
                    |&direction: &Move| board.after(direction).as_ref() == Some(&boards[place]);
                Move::ALL.into_iter().find(leads_there)
            }
        }
    }

    fn play(&self, start: &Board, goal: Option<&Goal>, notation: Notation) -> Played {
        let mut board = start.clone();
        let step = |place| {
            let direction = self.direction(place, &board, notation)?;
            board.slide(direction).map(|_| direction)
        };
        let moves: Vec<Move> = (0..self.len()).map_while(step).collect();
        let is_legal = moves.len() == self.len();
        Played {
            moves,
            is_legal,
            reaches_goal: is_legal && goal.is_some_and(|goal| goal.is_met(board.tiles())),
        }
    }
}

/// What an arrow to the right may stand for in `text`: the letter `r`, a space, or either.
fn right_arrow_meanings(text: &str) -> Vec<char> {
    let is_right = |symbol: char| RIGHT_ARROWS.contains(symbol);
    let is_other = |symbol: char| OTHER_ARROWS.iter().any(|arrows| arrows.symbols.contains(symbol));
    if text.is_ascii() || !text.contains(is_right) || text.contains(is_other) {
        return vec!['r'];
    }
    let moves_in = |part: &str| {
        let spelled = spelled(part, ' ').unwrap_or_default();
        let words = spelled.split_whitespace().filter(|word| word.contains(char::is_alphabetic));
        directions(&words.collect::<Vec<_>>()).map_or(0, |moves| moves.len())
    };
    // How many moves are spelled out in each stretch between the arrows.
    let counts: Vec<usize> = text.split(is_right).map(moves_in).collect();
    let inner = &counts[1..counts.len() - 1];
    let is_list_of_tiles = !text.contains(char::is_alphabetic)
        && text.trim_start().starts_with(|symbol| !is_right(symbol));
    match counts.iter().max() {
        Some(0) if is_list_of_tiles => vec!['r', ' '],
        Some(0) => vec!['r'],
        // An arrow stands between every two moves, so it only separates them.
        Some(1) if !inner.contains(&0) && inner.len() > 1 => vec![' '],
        _ => vec![' ', 'r'],
    }
}

/// The text with letters for arrows, and spaces for punctuation.
fn spelled(text: &str, right_arrow: char) -> Result<String> {
    let spell =
        |symbol: char| match OTHER_ARROWS.iter().find(|arrows| arrows.symbols.contains(symbol)) {
            Some(arrows) => Ok(arrows.letter),
            None if RIGHT_ARROWS.contains(symbol) => Ok(right_arrow),
            None if symbol.is_alphanumeric() => Ok(symbol),
            None if symbol.is_whitespace() || PUNCTUATION.contains(symbol) => Ok(' '),
            None => Err(not_a_move(&symbol.to_string())),
        };
    text.chars().map(spell).collect()
}

/// Reads the numbers of the tiles that slide. On a board of up to 10 cells each digit is a tile, so
/// `8745` is four moves.
fn tiles(words: &[&str], shape: Shape) -> Result<Vec<usize>> {
    let mut tiles = Vec::new();
    for word in words {
        if !word.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(not_a_move(word));
        }
        match word.trim_start_matches('0') {
            "" => tiles.push(0),
            digits if shape.cells() <= 10 => {
                tiles.extend(digits.bytes().map(|digit| usize::from(digit - b'0')))
            }
            number => tiles.push(number.parse().unwrap_or(usize::MAX)),
        }
        require_moves(tiles.len())?;
    }
    Ok(tiles)
}

/// Reads words as directions. A number by itself must be the count of the moves, or the place of
/// the one that follows.
pub(super) fn directions(words: &[&str]) -> Result<Vec<Move>> {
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
        let trailing = if counts_lead { None } else { take_number(&mut rest) };
        let count = leading.or(trailing).unwrap_or(1);
        require_moves(moves.len().saturating_add(count))?;
        moves.extend(std::iter::repeat_n(direction, count));
    }
    Ok(())
}

/// Reads `7D 4D` or `Move 7 Down, Move 4 Down`. Gives two readings, the likelier first: that the
/// directions are the tile's, and that they are the blank's.
fn slides(words: &[&str]) -> Option<[Steps; 2]> {
    let mut slides = Vec::new();
    // A tile that has been read, and whose direction comes next.
    let mut pending_tile = None;
    for mut rest in words.iter().copied() {
        while !rest.is_empty() {
            if take_filler(&mut rest) {
                continue;
            }
            match pending_tile.take() {
                None => pending_tile = Some(take_number(&mut rest)?),
                Some(tile) => {
                    slides.push(TileSlide { tile, direction: take_direction(&mut rest)? })
                }
            }
        }
    }
    if pending_tile.is_some() || slides.is_empty() {
        return None;
    }
    let reversed =
        |&slide: &TileSlide| TileSlide { direction: slide.direction.opposite(), ..slide };
    let of_tiles = slides.iter().map(reversed).collect();
    Some([Steps::Slides(of_tiles), Steps::Slides(slides)])
}

/// Removes a filler word from the start of `rest`, and returns whether there was one.
fn take_filler(rest: &mut &str) -> bool {
    let Some(after) = FILLERS.iter().find_map(|filler| rest.strip_prefix(filler)) else {
        return false;
    };
    *rest = after;
    true
}

/// Removes the number that opens `rest`. One that is too large is read as `usize::MAX`.
fn take_number(rest: &mut &str) -> Option<usize> {
    let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    *rest = after;
    if digits.is_empty() {
        return None;
    }
    Some(digits.parse().unwrap_or(usize::MAX))
}

/// Removes the direction that opens `rest`.
fn take_direction(rest: &mut &str) -> Option<Move> {
    let spelling = SPELLINGS.iter().find(|spelling| rest.starts_with(spelling.text))?;
    *rest = &rest[spelling.text.len()..];
    Some(spelling.direction)
}

/// The boards of an answer that lists them. It opens with a whole board, blank included, which no
/// list of tiles to slide does.
fn path_of_boards(text: &str, shape: Shape) -> Result<Option<Vec<Board>>> {
    let cells = shape.cells();
    let mut boards = Vec::new();
    let mut tiles = Vec::new();
    let words = text.split(|symbol: char| !symbol.is_alphanumeric() && !"_*".contains(symbol));
    for word in words.filter(|word| !word.is_empty()) {
        let place = format!("board {} of the path", boards.len() + 1);
        let added = path_tiles(word, cells).and_then(|word_tiles| {
            for tile in word_tiles {
                tiles.push(tile);
                if tiles.len() == cells {
                    boards.push(Board::new(shape, &std::mem::take(&mut tiles))?);
                }
            }
            Ok(())
        });
        if let Err(cause) = added {
            // A fault before the first whole board means that the answer is in another form.
            return if boards.is_empty() {
                Ok(None)
            } else {
                Err(cause.opened_with(&format!("{place}: "), Place::default()))
            };
        }
    }
    if !boards.is_empty() && !tiles.is_empty() {
        return Err(bad_input!("the path's last board has {} of {cells} tiles", tiles.len()));
    }
    Ok(if boards.is_empty() { None } else { Some(boards) })
}

/// The tiles in one word of a path of boards: a single tile, or a run of one-character tiles.
fn path_tiles(word: &str, cells: usize) -> Result<Vec<u8>> {
    let tile = |word: &str, radix| match word {
        "_" | "*" | "x" | "none" | "null" => Some(0),
        "b" if cells <= 10 => Some(0),
        _ => u8::from_str_radix(word, radix).ok(),
    };
    let is_run =
        word.is_ascii() && (cells <= 10 || word.len() == cells) && tile(word, 10) != Some(0);
    let tiles = if is_run {
        (0..word.len()).map(|at| tile(&word[at..=at], 16)).collect()
    } else {
        tile(word, 10).map(|tile| vec![tile])
    };
    tiles.ok_or_else(|| bad_input!("'{}' is not a tile", excerpt(word)))
}

fn not_a_move(text: &str) -> Error {
    bad_input!("'{}' is not a move", excerpt(text))
}

fn require_moves(count: usize) -> Result<()> {
    if count > MAX_MOVES {
        return Err(bad_input!("the answer is over the limit of ten million moves"));
    }
    Ok(())
}
