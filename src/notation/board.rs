//! One board from its text: tiles are read as numbers, or else as characters, and a reading
//! counts only if it gives each tile exactly once.

use super::lexer::{Token, Tokens, is_blank_word, is_mark};
use super::{normalized, plain};
use crate::error::{Error, Result, bad_input, excerpt};
use crate::puzzle::{Board, MAX_CELLS, Shape, Tiles, tile_fault};
use smallvec::SmallVec;
use std::str::FromStr;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Face {
    Number(u32),
    /// Punctuation: the blank, unless the board has another.
    Mark,
    /// `b` or `e`: the blank, or this number among hexadecimal tiles.
    Letter(u32),
}

#[derive(Clone, Copy)]
struct Cell {
    face: Face,
    row: u32,
    field: u16,
    is_closed: bool,
    /// The first and last character columns.
    span: (u32, u32),
}

/// The cells of a board, before its shape is settled.
pub(super) struct Reading(SmallVec<[Cell; 16]>);

pub(crate) struct Parsed {
    pub board: Board,
    /// A word after the board, which may have been meant to say something about it.
    pub stray_word: Option<String>,
}

/// Reads one board. A flat list takes the shape `hint`, or else is square.
pub(crate) fn read_board(text: &str, hint: Option<Shape>) -> Result<Parsed> {
    match plain::numbers(text, hint) {
        Some(board) => Ok(Parsed { board, stray_word: None }),
        None => read_tokens(text, hint),
    }
}

/// [`read_board`], where a stray word does not matter.
pub(crate) fn parse_board(text: &str, hint: Option<Shape>) -> Result<Board> {
    read_board(text, hint).map(|parsed| parsed.board)
}

/// Whether `text` is a flat list that makes a board, once it is given an oblong shape.
pub(crate) fn is_oblong_list(text: &str) -> bool {
    let shapes = (2..MAX_CELLS.isqrt()).flat_map(|rows| {
        (rows + 1..=MAX_CELLS / rows).filter_map(move |columns| Shape::new(rows, columns).ok())
    });
    parse_board(text, None).is_err()
        && shapes.into_iter().any(|shape| parse_board(text, Some(shape)).is_ok())
}

pub(super) fn read_tokens(text: &str, hint: Option<Shape>) -> Result<Parsed> {
    let text = normalized(text);
    let text = plain::from_letters(&text).map_or(text, Into::into);
    let tokens = Tokens::new(&text)?;
    let is_letter = |it: &Token| it.text.chars().all(char::is_alphabetic);
    if tokens.all.is_empty() || tokens.all.iter().all(is_letter) {
        return Err(bad_input!("there is no board in '{}'", excerpt(text.trim())));
    }
    let board = Reading::new(&tokens).and_then(|it| it.board(hint)).map_err(|error| {
        let is_board = |it: &Token| it.text.len() > 8 && parse_board(it.text, None).is_ok();
        match tokens.word {
            _ if tokens.all.len() > 1 && tokens.all.iter().any(is_board) => bad_input!(
                "there is more here than one board: a table needs a header with a column named board, \
                 and a goal goes in a column named goal or in --goal"
            ),
            Some(word) => bad_input!("{error} ('{}' was passed over)", excerpt(word)),
            None => error,
        }
    })?;
    Ok(Parsed { board, stray_word: tokens.stray_word.map(excerpt) })
}

/// Reads any of the forms in docs/input.md. A flat list of tiles must make a square. Words beside
/// the board are passed over; [`BoardReader`](crate::BoardReader) notes those after it.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Board> {
        parse_board(text, None)
    }
}

impl Board {
    /// As [`str::parse`], but a flat list of tiles takes this shape.
    pub fn parse_as(text: &str, shape: Shape) -> Result<Board> {
        let board = parse_board(text, Some(shape))?;
        if board.shape() != shape {
            return Err(bad_input!("the board is {}, not {shape}", board.shape()));
        }
        Ok(board)
    }

    /// A goal's name, or a board whose flat list takes this shape.
    pub(super) fn parse_goal(text: &str, shape: Shape) -> Result<Board> {
        Board::named_goal(text, shape).map_or_else(|| parse_board(text, Some(shape)), Ok)
    }
}

fn character_face(character: char) -> Option<Face> {
    match character.to_ascii_lowercase() {
        'x' | 'g' | 'o' | '空' | '□' => Some(Face::Number(0)),
        letter @ ('b' | 'e') => letter.to_digit(16).map(Face::Letter),
        mark if is_mark(mark) => Some(Face::Mark),
        digit => digit.to_digit(16).map(Face::Number),
    }
}

fn token_face(text: &str) -> Option<Face> {
    let first = text.chars().next()?;
    if let Ok(number) = text.parse() {
        Some(Face::Number(number))
    } else if is_blank_word(text) {
        Some(Face::Number(0))
    } else if text.chars().all(|it| it == first) && !first.is_ascii_digit() {
        character_face(first)
    } else {
        let number: f64 = text.parse().ok().filter(|_| text.contains(['.', '-']))?;
        let is_whole = number.fract() == 0.0 && (-1.0..1e9).contains(&number);
        is_whole.then_some(Face::Number(number.max(0.0) as u32))
    }
}

impl Reading {
    /// Whichever way to read the tokens comes nearer to giving each tile once.
    pub(super) fn new(tokens: &Tokens) -> Result<Reading> {
        let numbers = Reading::numbers(tokens);
        let has_runs = tokens.all.iter().any(|it| it.text.len() > 1);
        let characters = (has_runs && are_even_runs(tokens)).then(|| Reading::characters(tokens));
        match (numbers, characters) {
            (Ok(numbers), Some(Ok(characters))) if characters.is_likelier_than(&numbers) => {
                Ok(characters)
            }
            (Err(_), Some(characters)) => characters,
            (numbers, _) => numbers,
        }
    }

    fn numbers(tokens: &Tokens) -> Result<Reading> {
        let cell = |token: &Token| {
            let face = token_face(token.text).ok_or_else(|| not_a_tile(token.text))?;
            let last = token.column + token.text.chars().count() as u32 - 1;
            Ok(Cell::new(tokens, token, face, (token.column, last)))
        };
        Ok(Reading(tokens.all.iter().map(cell).collect::<Result<_>>()?).settled())
    }

    fn characters(tokens: &Tokens) -> Result<Reading> {
        let mut cells = SmallVec::new();
        for token in &tokens.all {
            for (column, character) in (token.column..).zip(token.text.chars()) {
                let face = character_face(character);
                let face = face.ok_or_else(|| not_a_tile(character.encode_utf8(&mut [0; 4])))?;
                cells.push(Cell::new(tokens, token, face, (column, column)));
                require_cells(cells.len())?;
            }
        }
        Ok(Reading(cells).settled())
    }

    /// Decides what marks and letters mean, so that only numbers are left.
    fn settled(mut self) -> Reading {
        let count = |cells: &[Cell], face| cells.iter().filter(|it| it.face == face).count();
        for number in [0xb, 0xe] {
            let is_tile =
                self.0.len() > number as usize && count(&self.0, Face::Number(number)) == 0;
            for cell in self.0.iter_mut().filter(|cell| cell.face == Face::Letter(number)) {
                cell.face = Face::Number(if is_tile { number } else { 0 });
            }
        }
        if count(&self.0, Face::Mark) > 1 || count(&self.0, Face::Number(0)) > 0 {
            self.0.retain(|it| it.face != Face::Mark);
        }
        self
    }

    pub(super) fn values(&self) -> impl ExactSizeIterator<Item = u32> + Clone {
        self.0.iter().map(|it| if let Face::Number(number) = it.face { number } else { 0 })
    }

    /// The different tiles in range, less all the others.
    fn fit(&self) -> isize {
        let mut seen = [false; MAX_CELLS + 1];
        // A line may be one row of a 4x4 board, so those tiles are always in range.
        let seen = &mut seen[..=self.0.len().clamp(16, MAX_CELLS)];
        let is_new =
            |value| seen.get_mut(value as usize).is_some_and(|it| !std::mem::replace(it, true));
        let good = self.values().map(is_new).filter(|&it| it).count();
        2 * good as isize - self.0.len() as isize
    }

    /// Several numbers that could all be tiles stay numbers, unless their digits make a board.
    fn is_likelier_than(&self, numbers: &Reading) -> bool {
        let are_tiles = numbers.rows().all(|it| it.len() > 1)
            && numbers.values().all(|it| it <= MAX_CELLS as u32);
        self.fit() > numbers.fit() && (!are_tiles || self.board(None).is_ok())
    }

    fn rows(&self) -> impl Iterator<Item = &[Cell]> + Clone {
        self.0.chunk_by(|a, b| a.row == b.row)
    }

    fn board(&self, hint: Option<Shape>) -> Result<Board> {
        require_cells(self.0.len())?;
        let mut values: SmallVec<[u32; 16]> = self.values().collect();
        let lacks_blank = !values.contains(&0);
        let is_flat = self.rows().count() <= 1 || self.rows().all(|row| row.len() == 1);
        let shape = if is_flat {
            let fits = |count| flat_shape(count, hint);
            if lacks_blank && fits(values.len()).is_none() && fits(values.len() + 1).is_some() {
                self.flat_gap().into_iter().for_each(|place| values.insert(place, 0));
            }
            fits(values.len()).ok_or_else(|| wrong_count(&values, hint))?
        } else {
            let width = self.usual_width();
            if let Some(place) = self.grid_gap(width).filter(|_| lacks_blank) {
                values.insert(place, 0);
            } else if let Some((row, cells)) = (1..).zip(self.rows()).find(|it| it.1.len() != width)
            {
                let (count, fault) =
                    (cells.len(), if cells.len() < width { "short" } else { "long" });
                return Err(bad_input!(
                    "row {row} is too {fault}: it has {count} of {width} tiles"
                ));
            }
            Shape::new(self.rows().count(), width)?
        };
        let highest = if values.contains(&0) { 0 } else { values.len() as u32 };
        let tiles = values.iter().map(|&it| if it == highest { 0 } else { it });
        match tile_fault(tiles.clone()) {
            Some(fault) => Err(Error::input(fault)),
            None => Ok(Board::trusted(shape, &tiles.map(|it| it as u8).collect::<Tiles>())),
        }
    }

    /// The length that most rows have. Of two rows the longer counts, and else the first.
    fn usual_width(&self) -> usize {
        let lengths = || self.rows().map(<[Cell]>::len);
        let votes = |length| lengths().filter(|&it| it == length).count();
        let first = lengths().next().filter(|_| lengths().count() > 2);
        lengths().max_by_key(|&it| (votes(it), Some(it) == first, it)).unwrap_or(0)
    }

    /// The one place in a list where separators enclose nothing.
    fn flat_gap(&self) -> Option<usize> {
        let (first, last) = self.0.first().zip(self.0.last()).filter(|it| it.0.row == it.1.row)?;
        let skips =
            |place: &usize| self.0[*place].field.checked_sub(self.0[place - 1].field) == Some(2);
        let mut gaps: Vec<usize> = (1..self.0.len()).filter(skips).collect();
        if gaps.is_empty()
            && usize::from(last.field - first.field.min(last.field)) + 1 == self.0.len()
        {
            gaps.extend((first.field == 1).then_some(0));
            gaps.extend(last.is_closed.then_some(self.0.len()));
        }
        (gaps.len() == 1).then(|| gaps[0])
    }

    /// The place that the one short row leaves open, if separators or alignment show it.
    fn grid_gap(&self, width: usize) -> Option<usize> {
        let mut odd = self.rows().enumerate().filter(|(_, row)| row.len() != width);
        let (row, short) =
            odd.next().filter(|it| it.1.len() + 1 == width && odd.next().is_none())?;
        let full = || self.rows().filter(|it| it.len() == width);
        let model = full().next()?;
        let is_separated = model.windows(2).all(|it| it[0].field < it[1].field);
        let stands_in = |cell: &Cell, column: usize| match is_separated {
            true => cell.field == model[column].field,
            false => full()
                .any(|it| cell.span.0 <= it[column].span.1 && it[column].span.0 <= cell.span.1),
        };
        let fits = |&gap: &usize| {
            let columns = (0..width).filter(|&it| it != gap);
            short.iter().zip(columns).all(|(cell, column)| stands_in(cell, column))
        };
        let mut gaps = (0..width).filter(fits);
        let gap = gaps.next().filter(|_| gaps.next().is_none())?;
        (gap + 1 < width || short[gap - 1].is_closed).then_some(row * width + gap)
    }
}

impl Cell {
    fn new(tokens: &Tokens, token: &Token, face: Face, span: (u32, u32)) -> Cell {
        Cell {
            face,
            row: tokens.row(token),
            field: tokens.field(token),
            is_closed: token.is_closed,
            span,
        }
    }
}

/// Whether the tokens could be runs of one-character tiles: a row each, or all equally long.
fn are_even_runs(tokens: &Tokens) -> bool {
    let runs = || tokens.all.iter().filter(|it| !it.text.chars().all(is_mark));
    let first = runs().next().map(|it| it.text.chars().count());
    let rows = tokens.all.chunk_by(|a, b| tokens.row(a) == tokens.row(b));
    // One row may have a gap in it.
    runs().all(|it| Some(it.text.chars().count()) == first)
        || (rows.clone().count() > 1 && tokens.all.len() <= rows.count() + 1)
}

fn flat_shape(count: usize, hint: Option<Shape>) -> Option<Shape> {
    hint.or_else(|| Shape::new(count.isqrt(), count.isqrt()).ok()).filter(|it| it.cells() == count)
}

fn wrong_count(values: &[u32], hint: Option<Shape>) -> Error {
    let count = values.len();
    let tiles = if count == 1 { "1 tile".into() } else { format!("{count} tiles") };
    let square =
        hint.or_else(|| flat_shape(count + 1, None)).or_else(|| flat_shape(count.max(1) - 1, None));
    let doubled = (1..count).find(|&it| values[..it].contains(&values[it])).map(|it| values[it]);
    let cells = square.map_or(0, Shape::cells) as u32;
    let name = |tile| if tile == 0 { "the blank".into() } else { format!("tile {tile}") };
    let fault = match (doubled, (0..cells).find(|it| !values.contains(it))) {
        (Some(tile), _) => format!(" ({} appears twice)", name(tile)),
        (None, Some(tile)) => format!(" ({} is missing)", name(tile)),
        (None, None) => String::new(),
    };
    let mut rows =
        (2..count.div_ceil(2) + 1).filter(|&it| count.is_multiple_of(it) && count / it > 1);
    let shapes: Vec<_> = rows.by_ref().map(|rows| format!("{rows}x{}", count / rows)).collect();
    match hint {
        Some(shape) => {
            bad_input!("the board has {tiles}{fault}, but {shape} takes {}", shape.cells())
        }
        None if shapes.is_empty() || doubled.is_some() => {
            bad_input!("a list of {tiles} makes no square{fault}: check it, or give --size")
        }
        None => bad_input!(
            "a list of {tiles} makes no square{fault}: if it is {}, give --size",
            shapes.join(" or ")
        ),
    }
}

fn not_a_tile(text: &str) -> Error {
    bad_input!("'{}' is not a tile", excerpt(text))
}

fn require_cells(count: usize) -> Result<()> {
    if count > MAX_CELLS {
        return Err(bad_input!("the board is past the limit of {MAX_CELLS} cells"));
    }
    Ok(())
}
