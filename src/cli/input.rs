//! The boards that a command is about, from its arguments or a file.

use super::console::warn;
use super::outputs::require_not_standard_output;
use super::puzzle::{Puzzle, without_stray_word};
use crate::error::{Error, Result, bad_input, excerpt};
use crate::notation::{BoardReader, Entry, Fields, Pairing, ReaderOptions, parse_board};
use crate::puzzle::{Board, Shape};
use clap::Args;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

#[derive(Args, Clone, Copy)]
pub(super) struct Pairs {
    /// The boards of --file alternate: a start, then its goal
    #[arg(long, requires = "file", conflicts_with_all = ["goal", "goal_file"])]
    pairs: bool,
}

impl Pairs {
    pub fn pairing(self, puzzle: &Puzzle) -> Pairing {
        match (self.pairs, puzzle.names_goal()) {
            (true, _) => Pairing::On,
            (false, true) => Pairing::Off,
            (false, false) => Pairing::Suggested,
        }
    }

    /// For a table of answers, whose boards are hardly pairs.
    pub fn pairing_if_asked(self) -> Pairing {
        if self.pairs { Pairing::On } else { Pairing::Off }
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
    pairs: Pairs,
    #[command(flatten)]
    pub puzzle: Puzzle,
}

impl Start {
    pub fn board_and_goal(&self) -> Result<[Board; 2]> {
        let source = match &self.file {
            Some(path) => Source::from_file(path, &self.puzzle, self.pairs.pairing(&self.puzzle))?,
            None => Source::from_words(&self.words, &self.puzzle)?,
        };
        match <[Task; 1]>::try_from(source.take(2).collect::<Result<Vec<_>>>()?) {
            Ok([only]) => only.boards,
            Err(_) => Err(bad_input!(
                "this command takes one board, and there are more: give a goal with --goal, or as \
                 a file's second board with --pairs"
            )),
        }
    }
}

/// A file or, for `-`, standard input, with its name for messages.
pub(super) fn open_input(path: &Path) -> Result<(Box<dyn Read + Send>, &Path)> {
    if path == "-" {
        return Ok((Box::new(io::stdin()), Path::new("standard input")));
    }
    require_not_standard_output(path)?;
    Ok((Box::new(File::open(path).map_err(Error::in_file(path))?), path))
}

/// A board with its goal, or why there is none.
pub(super) struct Task {
    /// Its line in a file, or its place among the arguments.
    pub line: u64,
    pub boards: Result<[Board; 2]>,
    pub fields: Option<Fields>,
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
        let entries = match one_board_of(words, hint) {
            Some(board) => vec![Entry::new(1, board)],
            None => words.iter().flat_map(|word| entries_in(word, hint)).collect(),
        };
        let origin = if entries.len() > 1 { Origin::Arguments } else { Origin::Argument };
        let entries: Vec<_> =
            (1..).zip(entries).map(|(line, entry)| Entry { line, ..entry }).collect();
        Ok(Source::new(Entries::Words(entries.into_iter()), puzzle, origin))
    }

    pub fn from_file(path: &Path, puzzle: &Puzzle, pairing: Pairing) -> Result<Self> {
        Source::open(path, puzzle, pairing, false)
    }

    /// Takes each line of the file as one board, and never reads ahead.
    pub fn from_lines(path: &Path, puzzle: &Puzzle, pairing: Pairing) -> Result<Self> {
        Source::open(path, puzzle, pairing, true)
    }

    fn open(path: &Path, puzzle: &Puzzle, pairing: Pairing, is_line_by_line: bool) -> Result<Self> {
        if path == "-" && puzzle.goal_file.as_deref() == Some(path) {
            return Err(bad_input!("standard input cannot hold both the boards and --goal-file"));
        }
        let options = ReaderOptions {
            hint: puzzle.hint()?,
            encoding: puzzle.encoding,
            pairing,
            is_line_by_line,
        };
        let (stream, path) = open_input(path)?;
        let entries = Entries::File(Box::new(BoardReader::with_options(stream, path, options)));
        Ok(Source::new(entries, puzzle, Origin::File(path.display().to_string())))
    }

    fn new(entries: Entries, puzzle: &Puzzle, origin: Origin) -> Source {
        Source { entries, puzzle: puzzle.clone(), origin, goal: None, count: 0 }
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

/// The board of several words, if they are its tiles or its rows.
fn one_board_of(words: &[String], hint: Option<Shape>) -> Option<Result<Board>> {
    if words.len() < 2 {
        return None;
    }
    let are_rows = words.iter().all(|word| word.trim().contains(' '));
    let [likelier, other] = if are_rows { ["\n", " "] } else { [" ", "\n"] }
        .map(|separator| without_stray_word(&words.join(separator), hint));
    let is_tile = |word: &String| word.chars().filter(|it| it.is_alphanumeric()).count() <= 3;
    match (likelier, other) {
        (Ok(board), _) | (_, Ok(board)) => Some(board),
        (Err(error), _) => words.iter().all(is_tile).then_some(Err(error)),
    }
}

/// One argument may hold all that a file can.
fn entries_in(word: &str, hint: Option<Shape>) -> Vec<Entry> {
    let is_like_file = word.trim().contains('\n') || word.contains('{');
    let alone = match without_stray_word(word, hint) {
        Ok(board) if !is_like_file => return vec![Entry::new(1, board)],
        Err(_) if Path::new(word).is_file() => {
            Err(bad_input!("{} is a file: read it with --file", excerpt(word)))
        }
        _ => parse_board(word, hint),
    };
    let mut reader = BoardReader::new(word.as_bytes(), hint);
    let entries: Vec<_> = reader
        .by_ref()
        .map(|entry| entry.unwrap_or_else(|error| Entry::new(1, Err(error))))
        .collect();
    if !entries.iter().any(|entry| entry.board.is_ok() || entry.fields.is_some()) {
        return vec![Entry::new(1, alone)];
    }
    reader.take_notes().iter().for_each(|note| warn(note));
    entries
}

/// An `Err` ends the batch: the file failed, or holds no board at all.
impl Iterator for Source {
    type Item = Result<Task>;

    fn next(&mut self) -> Option<Result<Task>> {
        let entry = match &mut self.entries {
            Entries::Words(entries) => entries.next().map(Ok),
            Entries::File(reader) => {
                let entry = reader.next_or_refuse().transpose();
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
