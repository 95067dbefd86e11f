use super::parse_board;
use crate::error::{Result, bad_input};
use crate::puzzle::{Board, Shape};

/// One board of a file, or why it is none.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// The board.
    pub board: Result<Board>,
    /// Its own goal, from a `goal` column.
    pub goal: Option<Board>,
    /// The whole row, if the file is a table.
    pub(crate) fields: Vec<String>,
}

impl Entry {
    pub(crate) fn new(line: u64, board: Result<Board>) -> Entry {
        Entry { line, board, goal: None, fields: Vec::new() }
    }
}

/// A board and its own goal, either of which can give the other its shape.
pub(super) fn with_goal(
    line: u64,
    board: &str,
    goal: &str,
    hint: Option<Shape>,
    read: &mut dyn FnMut(&str, Option<Shape>) -> Result<Board>,
) -> Entry {
    let shape_of = |text| parse_board(text, None).ok().map(|it| it.shape());
    let hint =
        hint.or_else(|| (!goal.is_empty()).then(|| shape_of(goal).or_else(|| shape_of(board)))?);
    let board = read(board, hint);
    let Some(shape) = board.as_ref().ok().map(Board::shape).filter(|_| !goal.is_empty()) else {
        return Entry::new(line, board);
    };
    match Board::named_goal(goal, shape).map_or_else(|| read(goal, Some(shape)), Ok) {
        Ok(goal) => Entry { goal: Some(goal), ..Entry::new(line, board) },
        Err(error) => Entry::new(line, Err(bad_input!("the goal: {error}"))),
    }
}
