//! Named values, from a table's row or a JSON object, and which of them are the board and goal.

use super::input::Input;
use super::labels::{is_goal_name, is_start_name};
use super::{Entry, Parsed, normalized, parse_board, read_board};
use crate::error::{Result, bad_input, excerpt};
use crate::puzzle::{Board, Shape};
use std::ops::Range;
use std::sync::Arc;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Columns {
    pub names: Vec<String>,
    /// One column, or one for each cell.
    board: Range<usize>,
    /// Likewise, or none.
    goal: Range<usize>,
}

/// One row or object.
#[derive(Debug)]
pub(crate) struct Fields {
    pub columns: Arc<Columns>,
    /// One for each column, or none if the row could not be split.
    pub values: Vec<String>,
}

impl Fields {
    /// The value in the one column of this name.
    pub fn get(&self, name: &str) -> Result<Option<&str>> {
        let place = self.columns.find_only(name)?;
        Ok(place.and_then(|place| self.values.get(place)).map(String::as_str))
    }

    /// The name of a column of the user's own, such as `target`, that holds what could be a goal.
    fn unnamed_goal(&self, shape: Shape) -> Option<&str> {
        let could_be_goal = |text: &str| {
            let is_long = text.bytes().filter(u8::is_ascii_digit).count() + 1 >= shape.cells();
            Board::named_goal(text, shape).is_some()
                || is_long && parse_board(text, Some(shape)).is_ok_and(|it| it.shape() == shape)
        };
        let mut columns = self.columns.names.iter().zip(&self.values).enumerate();
        let (_, (name, _)) = columns.find(|(place, (name, value))| {
            self.columns.is_users_own(*place)
                && !name.eq_ignore_ascii_case("moves")
                && could_be_goal(value)
        })?;
        Some(name)
    }
}

fn plain_name(name: &str) -> String {
    normalized(name).trim().to_lowercase()
}

/// The runs of columns such as `pos0` to `pos8` that have one column for each cell of a board.
fn cell_runs(names: &[String], hint: Option<Shape>) -> Vec<Range<usize>> {
    let numbered = |name: &String| {
        let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
        Some((stem.to_owned(), name[stem.len()..].parse::<usize>().ok()?))
    };
    let numbered: Vec<_> = names.iter().map(numbered).collect();
    let mut runs = Vec::new();
    let mut start = 0;
    for run in numbered.chunk_by(|left, right| {
        let pair = left.as_ref().zip(right.as_ref());
        pair.is_some_and(|(left, right)| {
            left.0 == right.0 && right.1.checked_sub(left.1) == Some(1)
        })
    }) {
        let is_named = run[0].as_ref().is_some_and(|(stem, first)| {
            *first <= 1 && stem.starts_with(char::is_alphabetic) && !stem.contains([',', ';', '\t'])
        });
        // Four such columns are more likely those of a 4x4 grid.
        let is_square = run.len() >= 9 && run.len().isqrt().pow(2) == run.len();
        if is_named && hint.map_or(is_square, |shape| shape.cells() == run.len()) {
            runs.push(start..start + run.len());
        }
        start += run.len();
    }
    runs
}

impl Columns {
    /// `None` if no column is the board. The names `start` and `initial` count only for an
    /// object, or beside a goal or an answer, since they could be words of a title.
    pub(super) fn new(names: Vec<String>, hint: Option<Shape>, is_object: bool) -> Option<Columns> {
        let plain: Vec<String> = names.iter().map(|name| plain_name(name)).collect();
        let find = |is_wanted: fn(&str) -> bool| plain.iter().position(|name| is_wanted(name));
        let column = |place: Option<usize>| place.map_or(0..0, |place| place..place + 1);
        let goal = find(|name| name == "goal");
        if let Some(board) = find(|name| name == "board") {
            return Some(Columns { names, board: board..board + 1, goal: column(goal) });
        }
        let goal = column(goal.or_else(|| find(is_goal_name)));
        let has_answer = find(|name| ["moves", "length"].contains(&name)).is_some();
        let start = find(is_start_name).filter(|_| is_object || has_answer || !goal.is_empty());
        let (board, goal) = match (start, &cell_runs(&plain, hint)[..]) {
            (Some(start), _) => (start..start + 1, goal),
            (None, [board]) => (board.clone(), goal),
            (None, [board, second]) if plain[second.start].starts_with(['g', 't']) => {
                (board.clone(), second.clone())
            }
            (None, _) => return None,
        };
        Some(Columns { names, board, goal })
    }

    /// The place of the column with this name, in any letter case. Two of them are refused.
    pub fn find_only(&self, name: &str) -> Result<Option<usize>> {
        let is_it =
            |place: &usize| normalized(&self.names[*place]).trim().eq_ignore_ascii_case(name);
        let mut places = (0..self.names.len()).filter(is_it);
        match (places.next(), places.next()) {
            (_, Some(_)) => Err(bad_input!("there are two columns named {name}")),
            (place, None) => Ok(place),
        }
    }

    /// Refuses names that leave the board or the goal in doubt.
    pub(super) fn require_clear(&self) -> Result<()> {
        self.find_only("board").and(self.find_only("goal")).map(drop)
    }

    /// Whether the column is neither the board's nor the goal's.
    pub fn is_users_own(&self, place: usize) -> bool {
        !self.board.contains(&place) && !self.goal.contains(&place)
    }

    /// What a row, which may be short, has for its board.
    pub(super) fn board_text(&self, values: &[String]) -> String {
        values.get(self.board.clone()).unwrap_or_default().join(",")
    }

    pub(super) fn board_is_first(&self) -> bool {
        self.board.start == 0
    }
}

/// Reads a cell's board, and says whether it needed the leading zero that spreadsheets drop.
pub(super) fn read_cell(text: &str, hint: Option<Shape>) -> Result<(Parsed, bool)> {
    read_board(text, hint).map(|parsed| (parsed, false)).or_else(|error| {
        let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let mended = is_number.then(|| read_board(&format!("0{text}"), hint).ok()).flatten();
        mended.map(|parsed| (parsed, true)).ok_or(error)
    })
}

impl Input<'_> {
    /// Adds the entry of one row or object. Its board and goal can give each other their shape.
    pub(super) fn add_record(&mut self, line: u64, fields: Fields) {
        let Fields { columns, values } = &fields;
        let board = columns.board_text(values);
        let goal = values[columns.goal.clone()].join(",");
        let (board, goal) = (board.trim(), goal.trim());
        let has_goal = goal.contains(|character| character != ',');
        let shape_of = |text| Some(parse_board(text, None).ok()?.shape());
        let hint = self.hint.or_else(|| has_goal.then(|| shape_of(goal))?);
        let mut entry = Entry::new(line, self.cell_board(line, board, hint));
        if has_goal {
            entry.add_goal(|board| match Board::named_goal(goal, board.shape()) {
                Some(named) => Ok(named),
                None => self.cell_board(line, goal, Some(board.shape())),
            });
        }
        if let Some(board) = entry.board.as_ref().ok().filter(|_| columns.goal.is_empty())
            && let Some(name) = fields.unnamed_goal(board.shape())
        {
            let name = excerpt(name);
            self.note(
                line,
                format!("passed over the board under '{name}': a goal's name is 'goal'"),
            );
        }
        self.ready.push_back(Entry { fields: Some(fields), ..entry });
    }

    fn cell_board(&mut self, line: u64, text: &str, hint: Option<Shape>) -> Result<Board> {
        let (parsed, is_mended) = read_cell(text, hint)?;
        if is_mended {
            self.note(line, format!("put back the leading zero of 0{text}"));
        }
        self.accept(line, Ok(parsed))
    }
}
