//! The puzzle and the boards that a command is about.

use super::console::warn;
use crate::error::{Error, Result, bad_input, excerpt, unknown_name};
use crate::notation::{BoardReader, Columns, Entry, parse_board};
use crate::puzzle::{Board, GOAL_NAMES, Shape};
use clap::Args;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

#[derive(Args, Clone)]
pub(super) struct Puzzle {
    /// Rows x columns [default: that of the board or goal, else 3x3]
    #[arg(long, value_name = "RxC")]
    pub size: Option<Shape>,
    /// Any board, or ordered, blank-first or spiral [default: ordered]
    #[arg(long, allow_hyphen_values = true)]
    pub goal: Option<String>,
}

impl Puzzle {
    /// The shape that flat lists of tiles take.
    pub fn hint(&self) -> Result<Option<Shape>> {
        let Some(text) =
            self.goal.as_deref().filter(|it| Board::named_goal(it, Shape::EIGHT_PUZZLE).is_none())
        else {
            return Ok(self.size);
        };
        match one_board(text, self.size) {
            Ok(goal) => self.goal_for(goal.shape()).map(|it| Some(it.shape())),
            // A flat goal can still take its shape from a board.
            Err(_)
                if self.size.is_none() && (2..=128).any(|columns| is_list_for(text, columns)) =>
            {
                Ok(None)
            }
            Err(error) => Err(goal_error(text, error)),
        }
    }

    pub fn goal_for(&self, shape: Shape) -> Result<Board> {
        if let Some(size) = self.size.filter(|&it| it != shape) {
            return Err(bad_input!("a {shape} board does not fit --size {size}"));
        }
        let text = self.goal.as_deref().unwrap_or(GOAL_NAMES[0]);
        let read = || {
            one_board(text, Some(shape))
                .or_else(|error| one_board(text, None).map_err(|_| goal_error(text, error)))
        };
        Board::named_goal(text, shape).map_or_else(read, Ok)
    }

    /// The goal of a command that is given no board.
    pub fn goal(&self) -> Result<Board> {
        match (self.hint()?, &self.goal) {
            (None, Some(text)) if Board::named_goal(text, Shape::EIGHT_PUZZLE).is_none() => {
                one_board(text, None).map_err(|it| goal_error(text, it))
            }
            (shape, _) => self.goal_for(shape.unwrap_or(Shape::EIGHT_PUZZLE)),
        }
    }
}

/// The one board of `search` and `identify`.
#[derive(Args)]
pub(super) struct Start {
    /// The start, written in almost any way
    #[arg(value_name = "BOARD", required_unless_present = "file", allow_negative_numbers = true)]
    words: Vec<String>,
    /// Read the start from a file; - is standard input
    #[arg(long, value_name = "F", conflicts_with = "words")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    puzzle: Puzzle,
}

impl Start {
    pub fn board_and_goal(&self) -> Result<[Board; 2]> {
        let source = match &self.file {
            Some(path) => Source::from_file(path, &self.puzzle, false)?,
            None => Source::from_words(&self.words, &self.puzzle)?,
        };
        match <[Task; 1]>::try_from(source.take(2).collect::<Result<Vec<_>>>()?) {
            Ok([only]) => only.boards,
            Err(_) => Err(bad_input!("this command takes one board, and there are more")),
        }
    }
}

fn is_list_for(text: &str, columns: usize) -> bool {
    (2..=columns)
        .filter_map(|rows| Shape::new(rows, columns).ok())
        .any(|shape| parse_board(text, Some(shape)).is_ok())
}

fn goal_error(text: &str, cause: Error) -> Error {
    match text.contains(|it: char| it.is_numeric()) {
        true => bad_input!("--goal {}: {cause}", excerpt(text)),
        false => unknown_name("goal", text, &GOAL_NAMES),
    }
}

/// Text of several lines may have what a file has, such as a size line.
fn one_board(text: &str, hint: Option<Shape>) -> Result<Board> {
    parse_board(text, hint).or_else(|error| {
        let mut entries = BoardReader::new(text.as_bytes(), hint);
        let only = entries.next().filter(|_| text.contains('\n') && entries.next().is_none());
        only.map_or(Err(error), |it| it?.board)
    })
}

/// A board with its goal, or why there is none.
pub(super) struct Task {
    /// Its line in a file, or its place among the arguments.
    pub line: u64,
    pub boards: Result<[Board; 2]>,
    pub fields: Vec<String>,
}

/// Where boards come from, for messages.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Origin {
    Argument,
    Arguments,
    File(String),
}

impl Origin {
    /// Adds the file and line to an error in one board.
    pub fn locate(&self, line: u64, error: Error) -> Error {
        let place = match self {
            Origin::Argument => return error,
            Origin::Arguments => format!("board {line}"),
            Origin::File(name) => format!("{name}, line {line}"),
        };
        error.at(&place)
    }

    pub fn name(&self) -> &str {
        if let Origin::File(name) = self { name } else { "the arguments" }
    }
}

enum Entries {
    Words(std::vec::IntoIter<Entry>),
    File(Box<BoardReader<'static>>),
}

/// Boards from arguments or from a file.
pub(super) struct Source {
    entries: Entries,
    puzzle: Puzzle,
    pub origin: Origin,
    /// The last goal worked out from the flags.
    goal: Option<Board>,
    count: u64,
}

impl Source {
    /// Words that together read as one board are one, and else each is its own.
    pub fn from_words(words: &[String], puzzle: &Puzzle) -> Result<Self> {
        let hint = puzzle.hint()?;
        let whole = parse_board(&words.join(" "), hint);
        let is_tile = |word: &String| word.chars().filter(|it| it.is_alphanumeric()).count() <= 3;
        let rows = || parse_board(&words.join("\n"), hint);
        let entries =
            if words.len() > 1 && (whole.is_ok() || rows().is_ok() || words.iter().all(is_tile)) {
                let is_grid = words.iter().all(|it| it.trim().contains(' '));
                vec![if is_grid {
                    rows().or(whole)
                } else {
                    whole.or_else(|error| rows().map_err(|_| error))
                }]
            } else {
                words.iter().flat_map(|word| boards_in(word, hint)).collect()
            };
        let origin = if entries.len() > 1 { Origin::Arguments } else { Origin::Argument };
        let entries: Vec<_> =
            (1..).zip(entries).map(|(place, board)| Entry::new(place, board)).collect();
        Ok(Source {
            entries: Entries::Words(entries.into_iter()),
            puzzle: puzzle.clone(),
            origin,
            goal: None,
            count: 0,
        })
    }

    pub fn from_file(path: &Path, puzzle: &Puzzle, is_line_by_line: bool) -> Result<Self> {
        let hint = puzzle.hint()?;
        let (stream, path): (Box<dyn Read + Send>, _) = match path.to_str() {
            Some("-") => (Box::new(io::stdin()), Path::new("standard input")),
            _ => (Box::new(File::open(path).map_err(Error::in_file(path))?), path),
        };
        let reader = BoardReader::named(stream, path, hint);
        let entries =
            Entries::File(Box::new(if is_line_by_line { reader.line_by_line() } else { reader }));
        Ok(Source {
            entries,
            puzzle: puzzle.clone(),
            origin: Origin::File(path.display().to_string()),
            goal: None,
            count: 0,
        })
    }

    pub fn columns(&self) -> Option<&Columns> {
        if let Entries::File(reader) = &self.entries { reader.columns() } else { None }
    }

    fn pair(&mut self, board: Board, own_goal: Option<Board>) -> Result<[Board; 2]> {
        let goal = match (own_goal, &self.goal) {
            (Some(goal), _) => goal,
            (None, Some(goal)) if goal.shape() == board.shape() => goal.clone(),
            _ => self.goal.insert(self.puzzle.goal_for(board.shape())?).clone(),
        };
        board.require_shape_of(&goal).map(|()| [board, goal])
    }
}

/// Keeps a file to the goal of its first board.
pub(super) fn require_same_goal(first: &Board, goal: &Board) -> Result<()> {
    match (first.shape(), goal.shape()) {
        _ if first == goal => Ok(()),
        (first, own) if first != own => {
            Err(bad_input!("this board is {own} and the first is {first}: --size chooses"))
        }
        _ => Err(bad_input!("its goal, {goal}, is not that of the first board")),
    }
}

fn boards_in(word: &str, hint: Option<Shape>) -> Vec<Result<Board>> {
    let error = match parse_board(word, hint) {
        Ok(board) => return vec![Ok(board)],
        Err(_) if Path::new(word).is_file() => {
            return vec![Err(bad_input!("{} is a file: read it with --file", excerpt(word)))];
        }
        Err(error) => error,
    };
    let boards: Vec<_> = BoardReader::new(word.as_bytes(), hint).map(|it| it?.board).collect();
    if boards.iter().any(Result::is_ok) { boards } else { vec![Err(error)] }
}

/// An `Err` ends the batch: the file failed, or holds no board at all.
impl Iterator for Source {
    type Item = Result<Task>;

    fn next(&mut self) -> Option<Result<Task>> {
        let entry = match &mut self.entries {
            Entries::Words(entries) => entries.next().map(Ok),
            Entries::File(reader) => {
                let entry = reader.next();
                reader
                    .take_notes()
                    .iter()
                    .for_each(|it| warn(&format!("{}, {it}", self.origin.name())));
                entry
            }
        };
        self.count += 1;
        let Entry { line, board, goal, fields } = match entry {
            None if self.count == 1 => {
                return Some(Err(bad_input!("there is no board in {}", self.origin.name())));
            }
            None => return None,
            Some(Err(error)) => return Some(Err(error)),
            Some(Ok(entry)) => entry,
        };
        let boards = board
            .and_then(|board| self.pair(board, goal))
            .map_err(|it| self.origin.locate(line, it));
        Some(Ok(Task { line, boards, fields }))
    }
}
