//! One board from its text: tiles are read as numbers, or else as characters, and a reading
//! counts only if it gives each tile exactly once.

mod goal;
mod labels;
mod lexer;
mod multiset;
mod plain;

pub(crate) use goal::{has_wildcards, is_oblong_goal, parse_goal, written_goal};
pub(crate) use labels::{
    after_goal_label, is_goal_name, is_numbered_row, is_spreadsheet_error, is_start_name,
    label_length, mentions_goal, split_number, uncommented,
};
pub(crate) use lexer::{Tokens, is_rule};
pub(crate) use multiset::{multiset_goal, read_multiset};

use super::normalized;
use crate::error::{Error, Result, Setting, bad_input};
use crate::limits::MAX_BOARD_CELLS;
use crate::numbers::{narrow, whole_part};
use crate::text::excerpt;
use crate::tiles::{Board, REPEATS_ADVICE, Shape, Tiles, tile_fault};
use labels::split_width_and_height;
use lexer::{Token, is_blank_word, is_mark};
use smallvec::SmallVec;
use std::str::FromStr;

/// What is written in a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Face {
    Number(u32),
    /// Punctuation: the blank, unless the board has another.
    Mark,
    /// `b` or `e`: the blank, or this number among hexadecimal tiles.
    Letter(u32),
}

/// One tile as it was written, with the layout that can show where a blank was left out.
#[derive(Clone, Copy)]
struct Cell {
    face: Face,
    row: u32,
    /// How many separators stand before it in its row.
    field: u16,
    /// Whether a separator comes next.
    is_closed: bool,
    span: ColumnSpan,
}

/// The first and last character columns that a cell takes in its line.
#[derive(Clone, Copy)]
struct ColumnSpan {
    first: u32,
    last: u32,
}

impl ColumnSpan {
    fn overlaps(self, other: ColumnSpan) -> bool {
        self.first <= other.last && other.first <= self.last
    }
}

/// The cells of a board, before its shape is settled.
pub(super) struct Reading {
    cells: SmallVec<[Cell; 16]>,
}

/// A board that was read from text.
pub(crate) struct Parsed {
    pub board: Board,
    /// A word after the board, which may have been meant to say something about it.
    pub stray_word: Option<String>,
}

/// Reads one board. A flat list takes the shape `hint`, or else is square.
///
/// # Errors
///
/// [`Error::Input`] if the text is not one board that has each tile exactly once.
pub(crate) fn read_board(text: &str, hint: Option<Shape>) -> Result<Parsed> {
    match plain::numbers(text, hint) {
        Some(board) => Ok(Parsed { board, stray_word: None }),
        None => match split_width_and_height(text) {
            Some((shape, tiles)) => read_tokens(tiles, Some(shape)),
            None => read_tokens(text, hint),
        },
    }
}

/// [`read_board`], where a stray word does not matter.
///
/// # Errors
///
/// [`Error::Input`] if the text is not one board that has each tile exactly once.
pub(crate) fn parse_board(text: &str, hint: Option<Shape>) -> Result<Board> {
    read_board(text, hint).map(|parsed| parsed.board)
}

/// Whether `text` is a flat list that makes a board, once it is given an oblong shape.
pub(crate) fn is_oblong_list(text: &str) -> bool {
    let mut shapes = (2..MAX_BOARD_CELLS.isqrt()).flat_map(|rows| {
        (rows + 1..=MAX_BOARD_CELLS / rows)
            .filter_map(move |columns| Shape::new(rows, columns).ok())
    });
    parse_board(text, None).is_err() && shapes.any(|shape| parse_board(text, Some(shape)).is_ok())
}

/// [`read_board`] by way of the lexer, without the fast path for plain numbers.
pub(super) fn read_tokens(text: &str, hint: Option<Shape>) -> Result<Parsed> {
    let text = normalized(text);
    let text = plain::from_letters(&text).map_or(text, Into::into);
    let tokens = Tokens::new(&text)?;
    let is_alphabetic = |token: &Token| token.text.chars().all(char::is_alphabetic);
    if tokens.all.is_empty() || tokens.all.iter().all(is_alphabetic) {
        return Err(bad_input!("there is no board in '{}'", excerpt(text.trim())));
    }
    let board = Reading::new(&tokens)
        .and_then(|reading| reading.board(hint))
        .map_err(|error| with_likely_cause(error, &tokens))?;
    Ok(Parsed { board, stray_word: tokens.stray_word.map(excerpt) })
}

/// Improves the error for `tokens` that make no board, if one of them is a whole board or a word
/// was dropped.
fn with_likely_cause(error: Error, tokens: &Tokens) -> Error {
    let is_board = |token: &Token| token.text.len() > 8 && parse_board(token.text, None).is_ok();
    if tokens.all.len() > 1 && tokens.all.iter().any(is_board) {
        return bad_input!(
            "there is more here than one board: a table needs a header with a column named board, \
             and a goal goes in a column named goal or in "
        )
        .naming(Setting::Goal);
    }
    let marks =
        tokens.all.iter().filter(|token| token.text.len() == 1 && token.text.starts_with(is_mark));
    if marks.count() > 1 {
        return error
            .then(&format!(" (a board has one blank, and several are marked){REPEATS_ADVICE}"))
            .naming(Setting::Goal);
    }
    match tokens.word {
        Some(word) => error.then(&format!(" ('{}' was ignored)", excerpt(word))),
        None => error,
    }
}

/// Reads any of the forms in docs/input.md. A flat list of tiles must make a square. Words beside
/// the board are ignored; [`BoardReader`](crate::BoardReader) notes those after it.
///
/// # Errors
///
/// [`Error::Input`] if the text is not one board that has each tile exactly once.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Board> {
        parse_board(text, None)
    }
}

impl Board {
    /// As [`str::parse`], but a flat list of tiles takes this shape.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] if the text is not one board that has each tile exactly once, or if it is
    /// a grid of another shape.
    pub fn parse_as(text: &str, shape: Shape) -> Result<Board> {
        let board = parse_board(text, Some(shape))?;
        if board.shape() != shape {
            return Err(bad_input!("the board is {}, not {shape}", board.shape()));
        }
        Ok(board)
    }
}

/// Reads one character as a tile. Digits are hexadecimal.
fn character_face(character: char) -> Option<Face> {
    match character.to_ascii_lowercase() {
        'x' | 'g' | 'o' | '空' | '□' => Some(Face::Number(0)),
        letter @ ('b' | 'e') => letter.to_digit(16).map(Face::Letter),
        mark if is_mark(mark) => Some(Face::Mark),
        digit => digit.to_digit(16).map(Face::Number),
    }
}

/// Reads a whole token as one tile. Decimals such as `2.0` count, and `-1` is the blank.
fn token_face(text: &str) -> Option<Face> {
    let first = text.chars().next()?;
    if let Ok(number) = text.parse() {
        Some(Face::Number(number))
    } else if is_blank_word(text) {
        Some(Face::Number(0))
    } else if text.chars().all(|character| character == first) && !first.is_ascii_digit() {
        character_face(first)
    } else if text.contains(['.', '-']) {
        let number: f64 = text.parse().ok()?;
        let is_whole = number.fract() == 0.0 && (-1.0..1e9).contains(&number);
        is_whole.then(|| Face::Number(whole_part(number.max(0.0))))
    } else {
        None
    }
}

impl Reading {
    /// Reads the tokens as numbers or as characters, whichever comes nearer to giving each tile
    /// once.
    pub(crate) fn new(tokens: &Tokens) -> Result<Reading> {
        let numbers = Reading::numbers(tokens);
        let has_runs = tokens.all.iter().any(|token| token.text.len() > 1);
        if !has_runs || !are_even_runs(tokens) {
            return numbers;
        }
        match (numbers, Reading::characters(tokens)) {
            (Ok(numbers), Ok(characters)) if characters.is_likelier_than(&numbers) => {
                Ok(characters)
            }
            (Err(_), characters) => characters,
            (numbers, _) => numbers,
        }
    }

    /// Takes each token as one tile.
    fn numbers(tokens: &Tokens) -> Result<Reading> {
        let cell = |token: &Token| {
            let face = token_face(token.text).ok_or_else(|| not_a_tile(token.text))?;
            let last = token.column + narrow::<u32>(token.text.chars().count()) - 1;
            Ok(Cell::new(tokens, token, face, ColumnSpan { first: token.column, last }))
        };
        let cells = tokens.all.iter().map(cell).collect::<Result<_>>()?;
        Ok(Reading { cells }.settled())
    }

    /// Takes each character as one tile.
    fn characters(tokens: &Tokens) -> Result<Reading> {
        let mut cells = SmallVec::new();
        for token in &tokens.all {
            for (column, character) in (token.column..).zip(token.text.chars()) {
                let face = character_face(character);
                let face = face.ok_or_else(|| not_a_tile(character.encode_utf8(&mut [0; 4])))?;
                let span = ColumnSpan { first: column, last: column };
                cells.push(Cell::new(tokens, token, face, span));
                require_cells(cells.len())?;
            }
        }
        Ok(Reading { cells }.settled())
    }

    /// Decides whether `b` and `e` are tiles or the blank, and drops all marks unless a single
    /// one can be the blank.
    fn settled(mut self) -> Reading {
        let count = |cells: &[Cell], face| cells.iter().filter(|cell| cell.face == face).count();
        for number in [0xb, 0xe] {
            let is_tile =
                self.cells.len() > number as usize && count(&self.cells, Face::Number(number)) == 0;
            for cell in self.cells.iter_mut().filter(|cell| cell.face == Face::Letter(number)) {
                cell.face = Face::Number(if is_tile { number } else { 0 });
            }
        }
        if count(&self.cells, Face::Mark) > 1 || count(&self.cells, Face::Number(0)) > 0 {
            self.cells.retain(|cell| cell.face != Face::Mark);
        }
        self
    }

    /// The number in each cell, with 0 for the blank.
    pub(super) fn values(&self) -> impl ExactSizeIterator<Item = u32> + Clone {
        self.cells.iter().map(|cell| if let Face::Number(number) = cell.face { number } else { 0 })
    }

    /// A score: one point for each distinct tile in range, minus one for every other cell.
    fn fit(&self) -> isize {
        let mut seen = [false; MAX_BOARD_CELLS + 1];
        // A line may be one row of a 4x4 board, so those tiles are always in range.
        let seen = &mut seen[..=self.cells.len().clamp(16, MAX_BOARD_CELLS)];
        let mut good = 0usize;
        for value in self.values() {
            if let Some(is_seen) = seen.get_mut(value as usize) {
                good += usize::from(!*is_seen);
                *is_seen = true;
            }
        }
        2 * good as isize - self.cells.len() as isize
    }

    /// Whether this reading by characters beats the reading by `numbers`. Several numbers that
    /// could all be tiles stay numbers, unless their digits make a board.
    fn is_likelier_than(&self, numbers: &Reading) -> bool {
        let are_tiles = numbers.rows().all(|row| row.len() > 1)
            && numbers.values().all(|value| value <= narrow::<u32>(MAX_BOARD_CELLS));
        self.fit() > numbers.fit() && (!are_tiles || self.board(None).is_ok())
    }

    fn rows(&self) -> impl Iterator<Item = &[Cell]> + Clone {
        self.cells.chunk_by(|left, right| left.row == right.row)
    }

    /// Settles the shape, and checks that each tile is there once. A blank that was left out is
    /// put back if the layout shows where it belongs.
    fn board(&self, hint: Option<Shape>) -> Result<Board> {
        require_cells(self.cells.len())?;
        let mut values: SmallVec<[u32; 16]> = self.values().collect();
        let lacks_blank = !values.contains(&0);
        let is_flat = self.rows().count() <= 1 || self.rows().all(|row| row.len() == 1);
        let shape = if is_flat {
            let shape_of = |count| flat_shape(count, hint);
            if lacks_blank
                && shape_of(values.len()).is_none()
                && shape_of(values.len() + 1).is_some()
                && let Some(place) = self.flat_gap()
            {
                values.insert(place, 0);
            }
            shape_of(values.len()).ok_or_else(|| wrong_count(&values, hint))?
        } else {
            let width = self.usual_width();
            if lacks_blank && let Some(place) = self.grid_gap(width) {
                values.insert(place, 0);
            } else {
                self.require_width(width)?;
            }
            Shape::new(self.rows().count(), width)?
        };
        // Without a 0, the tiles count from 1 and the highest stands for the blank.
        let blank = if values.contains(&0) { 0 } else { narrow::<u32>(values.len()) };
        let tiles = values.iter().map(|&value| if value == blank { 0 } else { value });
        match tile_fault(tiles.clone()) {
            Some(fault) => Err(fault),
            None => {
                Ok(Board::trusted(shape, &tiles.map(|tile| narrow::<u8>(tile)).collect::<Tiles>()))
            }
        }
    }

    /// Fails at the first row that does not have `width` cells.
    fn require_width(&self, width: usize) -> Result<()> {
        for (row, cells) in (1..).zip(self.rows()) {
            let count = cells.len();
            if count != width {
                let fault = if count < width { "short" } else { "long" };
                return Err(bad_input!(
                    "row {row} is too {fault}: it has {count} of {width} tiles"
                ));
            }
        }
        Ok(())
    }

    /// The length that most rows have. In a tie the first row's length wins if there are more
    /// than two rows, and otherwise the longer.
    fn usual_width(&self) -> usize {
        let lengths = || self.rows().map(<[Cell]>::len);
        let votes = |length| lengths().filter(|&other| other == length).count();
        let preferred = if lengths().count() > 2 { lengths().next() } else { None };
        lengths()
            .max_by_key(|&length| (votes(length), Some(length) == preferred, length))
            .unwrap_or(0)
    }

    /// The place of the empty field in a list on one row, as in `1,2,,3`, if there is exactly one.
    fn flat_gap(&self) -> Option<usize> {
        let cells = &self.cells;
        let first = cells.first()?;
        let last = cells.last()?;
        if first.row != last.row {
            return None;
        }
        let skips_field =
            |&place: &usize| cells[place].field.checked_sub(cells[place - 1].field) == Some(2);
        let mut gaps: Vec<usize> = (1..cells.len()).filter(skips_field).collect();
        let fields_spanned = usize::from(last.field - first.field.min(last.field)) + 1;
        if gaps.is_empty() && fields_spanned == cells.len() {
            if first.field == 1 {
                gaps.push(0);
            }
            if last.is_closed {
                gaps.push(cells.len());
            }
        }
        if let [gap] = gaps[..] { Some(gap) } else { None }
    }

    /// The place that the one short row leaves open, if separators or alignment show it.
    fn grid_gap(&self, width: usize) -> Option<usize> {
        let mut odd_rows = self.rows().enumerate().filter(|(_, row)| row.len() != width);
        let (row, short) = odd_rows.next()?;
        if short.len() + 1 != width || odd_rows.next().is_some() {
            return None;
        }
        let full_rows = || self.rows().filter(|row| row.len() == width);
        let model = full_rows().next()?;
        let is_separated = model.windows(2).all(|pair| pair[0].field < pair[1].field);
        let stands_in = |cell: &Cell, column: usize| {
            if is_separated {
                cell.field == model[column].field
            } else {
                full_rows().any(|full| cell.span.overlaps(full[column].span))
            }
        };
        let fits = |&gap: &usize| {
            let columns = (0..width).filter(|&column| column != gap);
            short.iter().zip(columns).all(|(cell, column)| stands_in(cell, column))
        };
        let mut gaps = (0..width).filter(fits);
        let gap = gaps.next()?;
        if gaps.next().is_some() {
            return None;
        }
        // A row that just stops early may have lost a tile, so a gap at its end needs a separator.
        (gap + 1 < width || short[gap - 1].is_closed).then_some(row * width + gap)
    }
}

impl Cell {
    fn new(tokens: &Tokens, token: &Token, face: Face, span: ColumnSpan) -> Cell {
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
    let runs = || tokens.all.iter().filter(|token| !token.text.chars().all(is_mark));
    let first = runs().next().map(|run| run.text.chars().count());
    let rows = tokens.all.chunk_by(|left, right| tokens.row(left) == tokens.row(right));
    // One row may have a gap in it.
    runs().all(|run| Some(run.text.chars().count()) == first)
        || (rows.clone().count() > 1 && tokens.all.len() <= rows.count() + 1)
}

/// The shape of a flat list of `count` tiles: `hint` or else a square, if it has that many cells.
fn flat_shape(count: usize, hint: Option<Shape>) -> Option<Shape> {
    hint.or_else(|| Shape::new(count.isqrt(), count.isqrt()).ok())
        .filter(|shape| shape.cells() == count)
}

/// The error for a flat list whose length fits no shape, with the likely slip.
fn wrong_count(values: &[u32], hint: Option<Shape>) -> Error {
    let count = values.len();
    let tiles = if count == 1 { "1 tile".into() } else { format!("{count} tiles") };
    let nearest_shape =
        hint.or_else(|| flat_shape(count + 1, None)).or_else(|| flat_shape(count.max(1) - 1, None));
    let doubled = (1..count)
        .find(|&place| values[..place].contains(&values[place]))
        .map(|place| values[place]);
    let cells = narrow::<u32>(nearest_shape.map_or(0, Shape::cells));
    let name = |tile| if tile == 0 { "the blank".into() } else { format!("tile {tile}") };
    let fault = match (doubled, (0..cells).find(|tile| !values.contains(tile))) {
        (Some(tile), _) => format!(" ({} appears twice)", name(tile)),
        (None, Some(tile)) => format!(" ({} is missing)", name(tile)),
        (None, None) => String::new(),
    };
    let row_counts =
        (2..count.div_ceil(2) + 1).filter(|&rows| count.is_multiple_of(rows) && count / rows > 1);
    let shapes: Vec<_> = row_counts.map(|rows| format!("{rows}x{}", count / rows)).collect();
    match hint {
        Some(shape) => {
            bad_input!("the board has {tiles}{fault}, but {shape} takes {}", shape.cells())
        }
        None if shapes.is_empty() || doubled.is_some() => {
            bad_input!("a list of {tiles} makes no square{fault}: check it, or give ")
                .naming(Setting::Size)
        }
        None => bad_input!(
            "a list of {tiles} makes no square{fault}: if it is {}, give ",
            shapes.join(" or ")
        )
        .naming(Setting::Size),
    }
}

fn not_a_tile(text: &str) -> Error {
    bad_input!("'{}' is not a tile", excerpt(text))
}

fn require_cells(count: usize) -> Result<()> {
    if count > MAX_BOARD_CELLS {
        return Err(bad_input!("the board is over the limit of {MAX_BOARD_CELLS} cells"));
    }
    Ok(())
}
