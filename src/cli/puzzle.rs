//! The flags that name the puzzle: its size and its goal.

use super::console::warn;
use super::input::open_input;
use crate::error::{Error, Result, bad_input, excerpt, unknown_name};
use crate::notation::{BoardReader, Lines, after_goal_label, is_oblong_list, read_board};
use crate::puzzle::{Board, GOAL_NAMES, Shape};
use clap::Args;
use encoding_rs::Encoding;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

const MAX_GOAL_FILE_BYTES: usize = 1 << 20;

#[derive(Args, Clone)]
pub(super) struct Puzzle {
    /// Rows x columns [default: that of the board or goal, else 3x3]
    #[arg(long, value_name = "RxC")]
    pub size: Option<Shape>,
    /// Any board, or ordered, blank-first or spiral [default: ordered]
    #[arg(long, allow_hyphen_values = true)]
    pub goal: Option<String>,
    /// Read the goal from a file
    #[arg(long, value_name = "F", conflicts_with = "goal")]
    pub goal_file: Option<PathBuf>,
    /// The encoding of the files that are read, such as windows-1252 or gbk
    #[arg(long, value_name = "LABEL", default_value = "utf-8", value_parser = parse_encoding)]
    pub encoding: &'static Encoding,
    /// What `goal_file` holds, so that it is read only once.
    #[arg(skip)]
    filed_goal: OnceLock<String>,
}

fn parse_encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("give a WHATWG label, such as utf-8, utf-16le, windows-1252, gbk or shift_jis")
}

impl Puzzle {
    pub fn names_goal(&self) -> bool {
        self.goal.is_some() || self.goal_file.is_some()
    }

    /// The goal's name or board.
    fn goal_text(&self) -> Result<&str> {
        let Some(path) = &self.goal_file else {
            return Ok(self.goal.as_deref().unwrap_or(GOAL_NAMES[0]));
        };
        if let Some(text) = self.filed_goal.get() {
            return Ok(text);
        }
        let text = self.read_goal_file(path)?;
        Ok(self.filed_goal.get_or_init(|| text))
    }

    fn read_goal_file(&self, path: &Path) -> Result<String> {
        let (stream, path) = open_input(path)?;
        let name = path.display();
        let mut lines = Lines::new(stream, path, self.encoding);
        let mut text = String::new();
        while let Some(line) = lines.take() {
            let is_first = text.trim().is_empty();
            text.extend([
                after_goal_label(&line.text).filter(|_| is_first).unwrap_or(&line.text),
                "\n",
            ]);
            if text.len() > MAX_GOAL_FILE_BYTES {
                return Err(bad_input!("{name} is past the limit of 1 MiB for a goal's file"));
            }
        }
        lines.take_failure().map_or(Ok(()), Err)?;
        if is_name(&text) || (self.size.is_none() && is_oblong_list(&text)) {
            return Ok(text.trim().into());
        }
        let mut reader = BoardReader::new(text.as_bytes(), self.size);
        let entries = reader.by_ref().take(2).collect::<Result<Vec<_>>>();
        reader.take_notes().iter().for_each(|note| warn(&format!("{name}, {note}")));
        let mut entries = entries.map_err(|cause| cause.at(&name.to_string()))?.into_iter();
        let first = entries.next().ok_or_else(|| bad_input!("there is no goal in {name}"))?;
        let board =
            first.board.map_err(|cause| cause.at(&format!("{name}, line {}", first.line)))?;
        match entries.next() {
            Some(more) => {
                Err(bad_input!("{name}, line {}: there is more here than one goal", more.line))
            }
            None => Ok(first.goal.unwrap_or(board).to_string()),
        }
    }

    /// The shape that flat lists of tiles take.
    pub fn hint(&self) -> Result<Option<Shape>> {
        let text = self.goal_text()?;
        // A flat goal can still take its shape from a board.
        if is_name(text) || (self.size.is_none() && is_oblong_list(text)) {
            return Ok(self.size);
        }
        let goal = one_board(text, self.size).map_err(|cause| self.goal_error(text, cause))?;
        self.goal_for(goal.shape()).map(|goal| Some(goal.shape()))
    }

    pub fn goal_for(&self, shape: Shape) -> Result<Board> {
        if let Some(size) = self.size.filter(|&size| size != shape) {
            return Err(bad_input!("a {shape} board does not fit --size {size}"));
        }
        let text = self.goal_text()?;
        let read = || {
            one_board(text, Some(shape))
                .or_else(|cause| one_board(text, None).map_err(|_| self.goal_error(text, cause)))
        };
        Board::named_goal(text, shape).map_or_else(read, Ok)
    }

    /// The goal of a command that is given no board.
    pub fn goal(&self) -> Result<Board> {
        match (self.hint()?, self.goal_text()?) {
            (None, text) if !is_name(text) => {
                one_board(text, None).map_err(|cause| self.goal_error(text, cause))
            }
            (shape, _) => self.goal_for(shape.unwrap_or(Shape::EIGHT_PUZZLE)),
        }
    }

    fn goal_error(&self, text: &str, cause: Error) -> Error {
        match &self.goal_file {
            Some(path) => cause.at(&path.display().to_string()),
            None if text.contains(char::is_numeric) => {
                bad_input!("--goal {}: {cause}", excerpt(text))
            }
            None => unknown_name("goal", text, &GOAL_NAMES),
        }
    }
}

fn is_name(text: &str) -> bool {
    Board::named_goal(text, Shape::EIGHT_PUZZLE).is_some()
}

/// The board of an argument. What follows it there was surely meant to have some effect.
pub(super) fn without_stray_word(text: &str, hint: Option<Shape>) -> Result<Result<Board>> {
    let parsed = read_board(text, hint)?;
    Ok(match parsed.stray_word {
        Some(word) => Err(bad_input!(
            "'{word}' stands after the board: a flag opens with two dashes and no space, as in --goal spiral"
        )),
        None => Ok(parsed.board),
    })
}

/// Text of several lines may have what a file has, such as a size line.
fn one_board(text: &str, hint: Option<Shape>) -> Result<Board> {
    without_stray_word(text, hint).unwrap_or_else(|error| {
        let mut entries = BoardReader::new(text.as_bytes(), hint);
        let only = entries.next().filter(|_| text.contains('\n') && entries.next().is_none());
        only.map_or(Err(error), |entry| entry?.board)
    })
}
