//! Finds where one board ends and the next begins, in a file of lines and grids.

use super::board::parse_board;
use super::labels::split_number;
use super::sketch::Sketch;
use crate::error::{Result, bad_input};
use crate::puzzle::{Board, Shape};

/// What the next lines hold, and how many of the sketches that takes.
pub(super) enum Piece {
    Board(Result<Board>, usize),
    Title,
    /// The `0` or `-1` with which online judges end their input.
    End,
    /// A number of boards.
    Count(u64),
    /// A size, such as `2 3`, for the flat lists that follow.
    Size(Shape),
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
        && !first.has_long_run()
        && !second.has_long_run()
        && (!first.tiles.is_empty() || !first.is_long)
        && (are_alike || !(is_board(first) || is_board(second)))
}

/// Whether the first two lines are boards after numbers that count up. One such line alone could
/// be a board with a tile too many.
pub(super) fn opens_numbered_list(window: &[Sketch], hint: Option<Shape>) -> bool {
    let number = |place: usize| {
        let line = &window.get(place)?.text;
        let (number, rest) = split_number(line)?;
        (parse_board(rest, hint).is_ok() && parse_board(line, hint).is_err()).then_some(number)
    };
    number(0).zip(number(1)).is_some_and(|(first, second)| second.checked_sub(first) == Some(1))
}

/// The first piece of a window that is not empty. Counts can only be `at_top`, and titles there
/// or above boards.
pub(super) fn first_piece(
    window: &[Sketch],
    hint: Option<Shape>,
    at_top: bool,
    follows_gap: bool,
) -> Piece {
    let (first, rest) = (&window[0], &window[1..]);
    let heads_grid = || rest.first().is_some_and(|it| !it.is_prose()) && opens_grid(rest, hint);
    let width = rest.first().map_or(0, |it| it.tiles.len());
    // A word where a tile should be does not make a row a title.
    let is_row = first.tokens > 1
        && first.tokens + 1 == width
        && first.text.split_whitespace().count() == width;
    let is_title =
        (first.is_prose() && !is_row) || (first.is_lettering() && width > 1 && heads_grid());
    if is_title && parse_board(&first.text, hint).is_err() {
        let heads_list = || {
            follows_gap
                && first.tiles.is_empty()
                && rest.first().is_some_and(|it| !it.starts_block && it.is_long)
        };
        if at_top || heads_grid() || heads_list() {
            return Piece::Title;
        }
        return Piece::Board(read(&window[..1], hint), 1);
    }
    if !at_top && rest.is_empty() && ["0", "0 0", "-1"].contains(&first.text.trim()) {
        return Piece::End;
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
    let end = next_board(&window[..block], hint).unwrap_or(block);
    Piece::Board(if end == block { whole } else { read(&window[..end], hint) }, end)
}

/// Where to go on after a bad grid, so that it costs only its own rows.
fn next_board(block: &[Sketch], hint: Option<Shape>) -> Option<usize> {
    let rows = grid_rows(block, hint);
    let starts_grid =
        |&at: &usize| grid(&block[at..], hint).is_some_and(|it| it.0.tiles().len() > 4);
    let is_line = |&at: &usize| {
        let is_board = parse_board(&block[at].text, hint).is_ok_and(|it| it.tiles().len() > 4);
        is_board && (block[at].has_long_run() || block[at].tiles.len() > rows + 1)
    };
    // A grid with one slip has all its rows, and only then is a row that was lost or added likely.
    let aligned = reach(block, rows).filter(|&end| {
        rows > 1 && reach(block, 2 * rows).is_some() && !continues(&block[..end], &block[end])
    });
    let found = (1..block.len()).find(|at| is_line(at) || starts_grid(at));
    aligned
        .filter(starts_grid)
        .filter(|&end| found.is_none_or(|at| at >= end || !is_line(&at)))
        .or(found)
        .or(aligned)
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
    let is_list = parse_board(&rest[0].text, hint).is_ok() && !opens_grid(rest, hint);
    let is_its_grid =
        rest[0].tiles.len() == shape.columns() && !is_list && !(is_whole && block < rest.len());
    if board.is_ok() || (is_its_grid && (count.is_some() || first.tokens == 1)) {
        let end = if board.is_ok() { end } else { end.min(block) };
        return Some(Piece::Board(board, 1 + end));
    }
    count.map(Piece::Count)
}

/// Refuses an oblong grid that a line beside it would make square, were its `#` a blank.
pub(super) fn unless_cut(board: Board, beside: [Option<&str>; 2]) -> Result<Board> {
    let width = board.shape().columns();
    let is_row = |line: &&str| {
        let tiles = line.replace('#', "0");
        let count = [tiles.split_whitespace().count(), tiles.trim().len()];
        line.contains('#')
            && count.contains(&width)
            && tiles.chars().all(|it| it.is_ascii_digit() || it == ' ')
    };
    match beside.into_iter().flatten().find(is_row) {
        Some(line) if board.shape().rows() + 1 == width => {
            Err(bad_input!("'{}' is a comment: if it is a row, write its blank as 0", line.trim()))
        }
        _ => Ok(board),
    }
}
