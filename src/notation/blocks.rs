//! Finds where one board ends and the next begins, in a file of lines and grids.

use super::board::{Reading, parse_board, token_value};
use super::lexer::{Tokens, is_rule};
use super::lines::Lines;
use super::normalized;
use crate::error::Result;
use crate::puzzle::{Board, MAX_CELLS, Shape};

/// The most lines that one board can take: a tile or a bracket on each.
pub(super) const MAX_BOARD_LINES: usize = 3 * MAX_CELLS;
/// Enough tiles to see past a size line, the largest board, and into the next.
const WINDOW_TILES: usize = 2 * MAX_CELLS;
/// The same for boards of one-character tiles, which are all that is left after many slips.
const SHORT_WINDOW_TILES: usize = 2 * 16;
const FEW_SLIPS: usize = 8;

/// A line that is not empty, as seen by itself.
pub(super) struct Sketch {
    pub number: u64,
    pub text: String,
    /// How many lines the look-ahead holds up to and including this one.
    pub end: usize,
    /// Whether an empty line or a comment comes before it.
    pub starts_block: bool,
    tiles: Vec<u32>,
    has_words: bool,
    tokens: usize,
    /// Whether it has something that could be a whole board, sound or not.
    is_long: bool,
}

/// What the next lines hold, and how many of the sketches that takes.
pub(super) enum Piece {
    Board(Result<Board>, usize),
    Title,
    /// A number of boards.
    Count(u64),
    /// A size, such as `2 3`, for the flat lists that follow.
    Size(Shape),
}

pub(super) fn is_empty(line: &str) -> bool {
    let content = line.split_once('#').map_or(line, |(before, _)| before);
    content.chars().all(|it| it.is_whitespace() || matches!(it, ',' | ';' | '"' | '\u{1a}'))
}

impl Sketch {
    /// `strays` counts the tokens that rule out one board of numbers, given those `seen` before.
    fn new(number: u64, line: &str, seen: &mut [bool], strays: &mut usize) -> Sketch {
        let text = normalized(line).into_owned();
        let tokens = Tokens::new(&text);
        let reading = tokens.as_ref().ok().and_then(|it| Reading::new(it).ok());
        let tiles = reading.map(|it| it.values().collect()).unwrap_or_default();
        let (has_words, count, is_long) = tokens.map_or((false, usize::MAX, true), |it| {
            for value in it.all.iter().map(token_value).filter(|&it| it != Some(0)) {
                let slot = value.and_then(|it| seen.get_mut(it as usize));
                *strays += usize::from(slot.is_none_or(|it| std::mem::replace(it, true)));
            }
            let is_long = it.all.len() > 3 || it.all.iter().any(|it| it.text.chars().count() > 7);
            (it.has_words, it.all.len(), is_long)
        });
        Sketch {
            number,
            text,
            end: 0,
            starts_block: false,
            tiles,
            has_words,
            tokens: count,
            is_long,
        }
    }

    /// Whether it has anything but brackets and names.
    fn has_tiles(&self) -> bool {
        self.tokens > 0
    }

    pub fn is_brackets(&self) -> bool {
        self.text.chars().all(|it| it.is_whitespace() || "[](){},;".contains(it))
    }

    fn is_prose(&self) -> bool {
        let opens_list = self.text.contains(['[', '{']) || self.text.trim_end().ends_with('(');
        let opens_board = (opens_list && self.tokens != 1) || self.is_labelled_row();
        self.has_words && !self.is_long && !opens_board
    }

    fn is_labelled_row(&self) -> bool {
        self.text.contains([':', '=']) && self.tokens > 1
    }

    /// `3`, `3 3` or `3x3`.
    fn as_size(&self) -> Option<Shape> {
        let text = self.text.split('#').next()?.trim().trim_matches([',', ';', '"']);
        text.replacen([' ', '\t', ';'], "x", usize::from(!text.contains(['x', 'X', ',', '×'])))
            .parse()
            .ok()
    }

    fn as_count(&self) -> Option<u64> {
        let text = self.text.split('#').next()?.trim().trim_matches([',', ';', '"']);
        let count = text.parse().ok().filter(|_| text.len() < 8 && !text.starts_with('0'))?;
        // Digits that are each there once are a board in want of --size.
        let mut digits: Vec<u8> = text.bytes().collect();
        digits.sort_unstable();
        (digits.len() < 6 || digits.windows(2).any(|it| it[0] + 1 != it[1])).then_some(count)
    }
}

/// The next lines that are not empty, as far as one board could reach.
pub(super) fn window(lines: &mut Lines) -> Result<Vec<Sketch>> {
    let (mut sketches, mut tiles, mut starts_block) = (Vec::<Sketch>::new(), 0, true);
    let (mut seen, mut strays) = ([false; MAX_CELLS + 1], 0);
    for skipped in 0..MAX_BOARD_LINES {
        let Some(line) = lines.peek(skipped)? else { break };
        if is_empty(&line.text) {
            starts_block = true;
        } else if !is_rule(&line.text) {
            let sketch = Sketch::new(line.number, &line.text, &mut seen, &mut strays);
            tiles += sketch.tiles.len().max(sketch.tokens.min(WINDOW_TILES));
            let starts_block = std::mem::take(&mut starts_block);
            sketches.push(Sketch { end: skipped + 1, starts_block, ..sketch });
            if tiles > WINDOW_TILES
                || (strays > FEW_SLIPS && tiles > SHORT_WINDOW_TILES && sketches.len() > 2)
            {
                break;
            }
        }
    }
    Ok(sketches)
}

fn read(sketches: &[Sketch], hint: Option<Shape>) -> Result<Board> {
    let lines: Vec<&str> = sketches.iter().map(|it| it.text.as_str()).collect();
    parse_board(&lines.join("\n"), hint)
}

fn block_length(window: &[Sketch]) -> usize {
    1 + window[1..].iter().take_while(|it| !it.starts_block).count()
}

/// How many sketches it takes to have `rows` lines with tiles.
fn reach(window: &[Sketch], rows: usize) -> Option<usize> {
    let mut with_tiles = window.iter().enumerate().filter(|(_, it)| it.has_tiles());
    with_tiles.nth(rows.checked_sub(1)?).map(|(place, _)| place + 1)
}

/// Whether `next` has mostly new tiles, as a further row of the same grid would.
fn continues(rows: &[Sketch], next: &Sketch) -> bool {
    let is_known = |tile: &&u32| rows.iter().any(|it| it.tiles.contains(tile));
    let (known, width) = (next.tiles.iter().filter(is_known).count(), rows[0].tiles.len());
    !next.tiles.is_empty() && !next.is_prose() && 2 * known <= next.tiles.len().min(width)
}

/// Whether the window opens with the top rows of a grid, and not with a board a line.
pub(super) fn opens_grid(window: &[Sketch], hint: Option<Shape>) -> bool {
    let mut rows = window.iter().filter(|it| it.has_tiles());
    let (Some(first), Some(second)) = (rows.next(), rows.next()) else { return false };
    let is_board = |it: &Sketch| parse_board(&it.text, hint).is_ok();
    let are_alike = first.tiles.len().abs_diff(second.tiles.len()) <= 1;
    let is_unreadable = |it: &Sketch| it.tiles.is_empty() && !it.is_long;
    let follows = continues(std::slice::from_ref(first), second) || is_unreadable(second);
    follows
        && (!first.tiles.is_empty() || !first.is_long)
        && (are_alike || !(is_board(first) || is_board(second)))
}

/// The first piece of a window that is not empty. Titles and counts can only be `at_top`.
pub(super) fn first_piece(window: &[Sketch], hint: Option<Shape>, at_top: bool) -> Piece {
    let (first, rest) = (&window[0], &window[1..]);
    let heads_grid = || rest.first().is_some_and(|it| !it.is_prose()) && opens_grid(rest, hint);
    if first.is_prose() && parse_board(&first.text, hint).is_err() {
        if at_top || heads_grid() {
            return Piece::Title;
        }
        return Piece::Board(read(&window[..1], hint), 1);
    }
    let block = block_length(window);
    let whole = read(&window[..block], hint);
    let is_square = whole.as_ref().is_ok_and(|it| it.shape().rows() == it.shape().columns());
    if !is_square
        && let Some((board, end)) = grid(window, hint)
        && (whole.is_err() || end > block)
    {
        return Piece::Board(Ok(board), end);
    }
    if whole.is_ok() {
        return Piece::Board(whole, block);
    }
    if !rest.is_empty()
        && let Some(piece) = sized(window, hint, at_top)
    {
        return piece;
    }
    if !opens_grid(&window[..block], hint) {
        let line = reach(&window[..block], 1).unwrap_or(block);
        return Piece::Board(read(&window[line - 1..line], hint), line);
    }
    // A bad grid among others with no empty line between them costs only its own rows.
    let rows = grid_rows(window, hint);
    match reach(&window[..block], rows)
        .filter(|_| rows > 1 && reach(&window[..block], 2 * rows).is_some())
    {
        Some(end) if !continues(&window[..end], &window[end]) => {
            Piece::Board(read(&window[..end], hint), end)
        }
        _ => Piece::Board(whole, block),
    }
}

fn grid_rows(window: &[Sketch], hint: Option<Shape>) -> usize {
    let widths = window.iter().filter(|it| it.has_tiles()).map(|it| it.tiles.len());
    match (widths.take(2).max().unwrap_or(0), hint) {
        (1, Some(shape)) => shape.cells(),
        (_, Some(shape)) => shape.rows(),
        (width, None) => width,
    }
}

/// A square grid, or one of the hinted shape, whatever empty lines it has or lacks.
fn grid(window: &[Sketch], hint: Option<Shape>) -> Option<(Board, usize)> {
    let rows = grid_rows(window, hint);
    let end = reach(window, rows).filter(|_| rows > 1)?;
    let goes_on = window.get(end).is_some_and(|next| {
        !next.starts_block && next.tiles.len() > 1 && continues(&window[..end], next)
    });
    let board = read(&window[..end], hint).ok().filter(|_| !goes_on)?;
    Some((board, end))
}

/// A leading size with its board, or else a count of the boards.
fn sized(window: &[Sketch], hint: Option<Shape>, at_top: bool) -> Option<Piece> {
    let (first, rest) = (&window[0], &window[1..]);
    // A run of digits above another as long is a row of a grid.
    let is_row = rest[0].tokens == 1 && rest[0].tiles.len() == first.tiles.len();
    let count =
        first.as_count().filter(|_| at_top && !is_row && parse_board(&first.text, hint).is_err());
    let Some(shape) = first.as_size() else { return count.map(Piece::Count) };
    if parse_board(&rest[0].text, Some(shape)).is_ok_and(|it| it.shape() == shape) {
        return Some(Piece::Size(shape));
    }
    let block = block_length(rest);
    let end = reach(rest, shape.rows()).unwrap_or(block);
    let is_whole = read(&rest[..block], hint).is_ok();
    let end = if is_whole && block > end { block } else { end };
    let board = Board::parse_as(
        &rest[..end].iter().map(|it| it.text.clone() + "\n").collect::<String>(),
        shape,
    );
    let is_its_grid = rest[0].tiles.len() == shape.columns() && !(is_whole && block < rest.len());
    if board.is_ok() || (is_its_grid && (count.is_some() || first.tokens == 1)) {
        let end = if board.is_ok() { end } else { end.min(block) };
        return Some(Piece::Board(board, 1 + end));
    }
    count.map(Piece::Count)
}
