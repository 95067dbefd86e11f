//! Named values, from a table's row or a JSON object, and which of them are the board and goal.

use super::{Entry, Input};
use crate::error::{Result, bad_input};
use crate::notation::board::{Parsed, is_goal_name, is_start_name};
use crate::notation::{SolvingMoves, normalized, parse_board, read_board, written_goal};
use crate::text::excerpt;
use crate::tiles::{Board, Goal, Shape};
use std::ops::Range;
use std::sync::Arc;

/// The names of a table's columns or an object's members, and which hold the board and the goal.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Columns {
    pub names: Vec<String>,
    /// The board's columns: one, or one for each cell.
    board: Range<usize>,
    /// The goal's columns: none, one, or one for each cell.
    goal: Range<usize>,
}

/// One row or object.
#[derive(Clone, Debug)]
pub(crate) struct Fields {
    pub columns: Arc<Columns>,
    /// One for each column, or fewer if the row could not be split.
    pub values: Vec<String>,
}

impl Fields {
    /// The value in the column of this name, if there is one.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) if two columns have the name.
    pub fn get(&self, name: &str) -> Result<Option<&str>> {
        let place = self.columns.find_only(name)?;
        Ok(place.and_then(|place| self.values.get(place)).map(String::as_str))
    }

    /// The name of a column of the user's own, such as `target`, that holds what could be a goal.
    fn unnamed_goal(&self, shape: Shape) -> Option<&str> {
        let could_be_goal = |text: &str| {
            let is_long = text.bytes().filter(u8::is_ascii_digit).count() + 1 >= shape.cells();
            Board::named_goal(text, shape).is_some()
                || is_long && parse_board(text, Some(shape)).is_ok_and(|goal| goal.shape() == shape)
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

/// A column's name that ends in a number, such as `pos0`.
struct NumberedName<'a> {
    stem: &'a str,
    number: usize,
}

impl<'a> NumberedName<'a> {
    fn parse(name: &'a str) -> Option<Self> {
        let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
        Some(NumberedName { stem, number: name[stem.len()..].parse().ok()? })
    }

    fn follows(&self, previous: &NumberedName) -> bool {
        self.stem == previous.stem && self.number.checked_sub(previous.number) == Some(1)
    }
}

/// The runs of columns such as `pos0` to `pos8` that have one column for each cell of a board.
fn cell_runs(names: &[String], hint: Option<Shape>) -> Vec<Range<usize>> {
    let numbered: Vec<_> = names.iter().map(|name| NumberedName::parse(name)).collect();
    let counts_up = |left: &Option<NumberedName>, right: &Option<NumberedName>| {
        left.as_ref().zip(right.as_ref()).is_some_and(|(left, right)| right.follows(left))
    };
    let mut runs = Vec::new();
    let mut start = 0;
    for run in numbered.chunk_by(counts_up) {
        let is_named = run[0].as_ref().is_some_and(|NumberedName { stem, number }| {
            *number <= 1
                && stem.starts_with(char::is_alphabetic)
                && !stem.contains([',', ';', '\t'])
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
    /// With the board in the column at this place.
    pub(crate) fn around(names: Vec<String>, place: usize) -> Columns {
        let goal = names.iter().position(|name| plain_name(name) == "goal");
        Columns { board: place..place + 1, goal: goal.map_or(0..0, |goal| goal..goal + 1), names }
    }

    /// `None` if no column is the board. The names `start` and `initial` count only for an
    /// object, or beside a goal or an answer, since they could be words of a title.
    pub(crate) fn new(names: Vec<String>, hint: Option<Shape>, is_object: bool) -> Option<Columns> {
        let plain: Vec<String> = names.iter().map(|name| plain_name(name)).collect();
        let find = |is_wanted: fn(&str) -> bool| plain.iter().position(|name| is_wanted(name));
        let column = |place: Option<usize>| place.map_or(0..0, |place| place..place + 1);
        let goal = find(|name| name == "goal");
        if let Some(board) = find(|name| name == "board") {
            return Some(Columns { names, board: board..board + 1, goal: column(goal) });
        }
        let goal = column(goal.or_else(|| find(is_goal_name)));
        let has_answer = find(|name| ["moves", "length"].contains(&name)).is_some();
        let start_counts = is_object || has_answer || !goal.is_empty();
        let start = if start_counts { find(is_start_name) } else { None };
        if let Some(start) = start {
            return Some(Columns { names, board: start..start + 1, goal });
        }
        match &cell_runs(&plain, hint)[..] {
            [board] => Some(Columns { names, board: board.clone(), goal }),
            // A second run is the goal if it is named like `goal0` or `target0`.
            [board, second] if plain[second.start].starts_with(['g', 't']) => {
                Some(Columns { names, board: board.clone(), goal: second.clone() })
            }
            _ => None,
        }
    }

    /// The place of the column with this name, in any letter case, and with a space or `-` for each `_`.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) if two columns have the name.
    pub fn find_only(&self, name: &str) -> Result<Option<usize>> {
        let plain =
            |byte: u8| if matches!(byte, b' ' | b'-') { b'_' } else { byte.to_ascii_lowercase() };
        let has_name = |place: &usize| {
            normalized(&self.names[*place]).trim().bytes().map(plain).eq(name.bytes().map(plain))
        };
        let mut places = (0..self.names.len()).filter(has_name);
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

    /// The board's columns of a row, joined by commas. Empty if the row is too short.
    pub(super) fn board_text(&self, values: &[String]) -> String {
        values.get(self.board.clone()).unwrap_or_default().join(",")
    }

    /// The values of a row that has this many fields `filled`, which are not as many as the columns. Those
    /// that are too many are taken to be of its board or, if that is sound, of its moves.
    pub(super) fn realigned(
        &self,
        mut values: Vec<String>,
        filled: usize,
        hint: Option<Shape>,
    ) -> Vec<String> {
        let Some(surplus) = filled.checked_sub(self.names.len()) else {
            values.truncate(self.board.start);
            return values;
        };
        values.truncate(filled);
        let wide = match read_cell(&self.board_text(&values), hint) {
            Ok(_) => self.find_only("moves").ok().flatten().unwrap_or(self.names.len() - 1),
            Err(_) => self.board.start,
        };
        let joined = values[wide..=wide + surplus].join(",");
        values.splice(wide..=wide + surplus, [joined]);
        values
    }

    pub(super) fn board_is_first(&self) -> bool {
        self.board.start == 0
    }
}

/// The board in a table's cell or an object's member.
pub(super) struct CellBoard {
    parsed: Parsed,
    /// Whether it needed the leading zero that spreadsheets drop.
    lacked_zero: bool,
}

/// Reads a cell's board. Digits that make no board are tried again with a leading zero.
pub(super) fn read_cell(text: &str, hint: Option<Shape>) -> Result<CellBoard> {
    let error = match read_board(text, hint) {
        Ok(parsed) => return Ok(CellBoard { parsed, lacked_zero: false }),
        Err(error) => error,
    };
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if is_number && let Ok(parsed) = read_board(&format!("0{text}"), hint) {
        return Ok(CellBoard { parsed, lacked_zero: true });
    }
    Err(error)
}

impl Input<'_> {
    /// Adds the entry of one row or object. Its board and goal can give each other their shape.
    pub(super) fn add_record(&mut self, line: u64, fields: Fields) {
        let Fields { columns, values } = &fields;
        let board = columns.board_text(values);
        let goal = values[columns.goal.clone()].join(",");
        let board = board.trim();
        let goal = goal.trim();
        let has_goal = goal.contains(|character| character != ',');
        let hint = if self.hint.is_none() && has_goal {
            written_goal(goal, |text| parse_board(text, None))
                .ok()
                .map(|goal| goal.example().shape())
        } else {
            self.hint
        };
        let mut entry = Entry::new(line, self.cell_board(line, board, hint));
        if entry.board.is_err()
            && let Some(mut moves) = SolvingMoves::new(board)
        {
            moves.goal = has_goal.then(|| goal.into());
            entry.solution = Some(moves.into());
        }
        if has_goal {
            entry.add_goal(|board| match Goal::named(goal, board.shape()) {
                Some(named) => Ok(named),
                None => written_goal(goal, |text| self.cell_board(line, text, Some(board.shape()))),
            });
        }
        if columns.goal.is_empty()
            && let Ok(board) = &entry.board
            && let Some(name) = fields.unnamed_goal(board.shape())
        {
            let name = excerpt(name);
            self.note(line, format!("ignored the board under '{name}': a goal's name is 'goal'"));
        }
        self.ready.push_back(Entry { fields: Some(fields), ..entry });
    }

    /// Reads a cell's board, and notes what was mended or ignored.
    fn cell_board(&mut self, line: u64, text: &str, hint: Option<Shape>) -> Result<Board> {
        let CellBoard { parsed, lacked_zero } = read_cell(text, hint)?;
        if lacked_zero {
            self.note(line, format!("put back the leading zero of 0{text}"));
        }
        self.accept(line, Ok(parsed))
    }
}
