//! Any number of boards from a stream, in bounded memory.

mod columns;
mod entry;
mod foreign;
mod heading;
mod input;
mod json;
mod lines;
mod positions;
mod table;
mod text;

pub(crate) use columns::{Columns, Fields};
pub use entry::Entry;
pub(crate) use heading::Heading;
pub(crate) use input::{Input, MAX_TITLE_LINES};
pub(crate) use lines::Lines;
pub(crate) use text::is_empty;

use super::board::{is_rule, is_spreadsheet_error, parse_goal};
use super::moves::solutions;
use super::{
    after_goal_label, has_wildcards, is_oblong_goal, parse_board, read_board, written_goal,
};
use crate::error::{Error, Place, Result, Setting, bad_input};
use crate::limits::MAX_BOARD_CELLS;
use crate::tiles::{Board, Goal, Shape};
use encoding_rs::{Encoding, UTF_8};
use foreign::refuse_foreign;
use json::JsonReader;
use std::collections::VecDeque;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use table::TableReader;
use text::{LeadingNumber, TextReader, TextRow};

/// Whether boards alternate between a start and its goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pairing {
    /// They are read singly.
    Off,
    /// They are read singly, with a note where the file looks as if they did.
    Suggested,
    /// Every second board is the goal of the one before it.
    On,
}

#[derive(Clone, Copy)]
pub(crate) struct ReaderOptions {
    /// The shape that flat lists of tiles take.
    pub hint: Option<Shape>,
    pub encoding: &'static Encoding,
    pub pairing: Pairing,
    /// Takes each line as one board, and never reads ahead.
    pub is_line_by_line: bool,
}

/// How the rest of the input is to be read.
enum Form {
    /// Nothing has been read yet.
    Unknown,
    /// Each line is one board.
    LineByLine,
    Table(TableReader),
    /// Any mix of lines, grids, JSON and lists of positions.
    Free,
    Ended,
}

/// What stands under a label such as `Goal:`.
struct LabelledGoal {
    line: u64,
    /// A goal's name or a board, kept as text since it takes its shape from the start. The error
    /// says why it is neither.
    text: Result<String>,
    is_used: bool,
}

/// Reads boards from lines, grids, CSV or JSON, as docs/input.md describes.
///
/// A bad board is an [`Entry`] like any other, so that the rest go on.
///
/// ```
/// let text = "name,board\nfirst,283164705\nsecond,28316470\n";
/// let mut reader = slidespace::BoardReader::new(text.as_bytes(), None);
/// assert!(reader.next().unwrap()?.board.is_ok());
/// assert!(reader.next().unwrap()?.board.is_err());
/// # Ok::<(), slidespace::Error>(())
/// ```
pub struct BoardReader<'a> {
    input: Input<'a>,
    form: Form,
    json: JsonReader,
    text: TextReader,
    pairing: Pairing,
    /// A goal that was given above the boards, and so holds for all that follow.
    leading_goal: Option<LabelledGoal>,
    /// How many boards, good or bad, have been read.
    boards: u64,
    /// Whether any of them came with a goal.
    has_goals: bool,
    /// The last that stands above the entries so far.
    heading: Option<Arc<Heading>>,
}

impl<'a> BoardReader<'a> {
    /// Flat lists of tiles take `shape`, or else are square.
    pub fn new(source: impl Read + Send + 'a, shape: Option<Shape>) -> Self {
        let options = ReaderOptions {
            hint: shape,
            encoding: UTF_8,
            pairing: Pairing::Off,
            is_line_by_line: false,
        };
        BoardReader::with_options(source, Path::new("the input"), options)
    }

    /// `path` names the source in errors.
    pub(crate) fn with_options(
        source: impl Read + Send + 'a,
        path: &Path,
        options: ReaderOptions,
    ) -> Self {
        let ReaderOptions { hint, encoding, pairing, is_line_by_line } = options;
        let lines = Lines::new(source, path, encoding);
        BoardReader {
            input: Input {
                lines,
                hint,
                encoding,
                ready: VecDeque::new(),
                notes: Vec::new(),
                headings: VecDeque::new(),
            },
            form: if is_line_by_line { Form::LineByLine } else { Form::Unknown },
            json: JsonReader::default(),
            text: TextReader::default(),
            pairing,
            leading_goal: None,
            boards: 0,
            has_goals: false,
            heading: None,
        }
    }

    /// What was skipped or mended since the last call, for the user to see.
    pub fn take_notes(&mut self) -> Vec<String> {
        self.take_warnings().iter().map(Error::to_string).collect()
    }

    /// The same, as data.
    pub(crate) fn take_warnings(&mut self) -> Vec<Error> {
        std::mem::take(&mut self.input.notes)
    }

    pub(crate) fn stop_suggesting_pairs(&mut self) {
        if self.pairing == Pairing::Suggested {
            self.pairing = Pairing::Off;
        }
    }

    /// The next entry, or `None` at the end. An error ends the reading.
    ///
    /// # Errors
    ///
    /// [`Error::File`] if the stream fails, and [`Error::Input`] if the input is refused as a
    /// whole.
    pub(crate) fn next_or_refuse(&mut self) -> Result<Option<Entry>> {
        if matches!(self.form, Form::Ended) {
            return Ok(None);
        }
        let entry = self.next_paired();
        match entry {
            Ok(Some(_)) => return entry,
            Ok(None) => self.note_totals(),
            Err(_) => {}
        }
        self.form = Form::Ended;
        entry
    }

    /// The next entry. Under [`Pairing::On`], the board after it is read too, as its goal.
    fn next_paired(&mut self) -> Result<Option<Entry>> {
        let Some(mut start) = self.next_labelled()? else { return Ok(None) };
        if self.pairing != Pairing::On {
            return Ok(Some(start));
        }
        let second = self.next_labelled()?;
        // Moves lead to the puzzle's goal, so they cannot be half of a pair.
        start.solution = None;
        if start.has_goal() {
            let error =
                bad_input!("this board has a goal already: leave out ").naming(Setting::Pairs);
            return Err(error.at(Place::line(start.line)));
        }
        start.add_goal(|_| match second {
            Some(Entry { line, board, .. }) => {
                board.map(Goal::Exact).map_err(|cause| cause.at(Place::line(line)))
            }
            None => Err(bad_input!("there is none, since ")
                .naming(Setting::Pairs)
                .then(" takes an even number of boards")),
        });
        Ok(Some(start))
    }

    /// The next entry, with any goal that a label gives it.
    fn next_labelled(&mut self) -> Result<Option<Entry>> {
        let Some(mut entry) = self.next_entry(false)? else { return Ok(None) };
        self.boards += 1;
        while let Some(heading) =
            self.input.headings.pop_front_if(|heading| heading.line < entry.line)
        {
            self.heading = Some(Arc::new(heading));
        }
        entry.heading.clone_from(&self.heading);
        let mut trailing = None;
        if self.leading_goal.is_none()
            && self.input.ready.is_empty()
            && matches!(self.form, Form::Free)
        {
            trailing = self.read_goal(entry.board.as_ref().ok().map(Board::shape))?;
        }
        if let Some(goal) = trailing.as_mut().or(self.leading_goal.as_mut()) {
            goal.is_used = true;
            entry.add_goal(|board| {
                parse_goal(goal.text.as_ref().map_err(Error::restated)?, board.shape())
            });
            entry.solution =
                entry.solution.zip(goal.text.as_ref().ok()).map(|(mut moves, goal)| {
                    moves.goal.get_or_insert_with(|| goal.clone());
                    moves
                });
        }
        self.has_goals |= entry.has_goal();
        Ok(Some(entry))
    }

    /// Reads a goal, if its label comes next. A flat list takes the `shape` of its start.
    fn read_goal(&mut self, shape: Option<Shape>) -> Result<Option<LabelledGoal>> {
        let Some(skipped) = self.next_filled_line() else { return Ok(None) };
        let label = self.input.lines.peek(skipped).expect("it was peeked at");
        let line = label.number;
        let is_member = label.text.trim_start().starts_with('"');
        let Some(rest) = after_goal_label(&label.text).map(str::to_owned) else { return Ok(None) };
        if is_member && self.leading_goal.is_none() && self.boards > 1 {
            return Err(bad_input!(
                "line {line}: the goal comes too late for the boards above it: put it first"
            ));
        }
        self.input.skip(skipped);
        self.input.lines.keep_tail(rest.len());
        self.text.end_paragraph();
        let text = match self.next_filled_line() {
            None => Err(bad_input!("there is none after the label on line {line}")),
            Some(skipped) => {
                self.input.skip(skipped);
                self.goal_text(shape)?
            }
        };
        Ok(Some(LabelledGoal { line, text, is_used: false }))
    }

    /// Reads the goal that starts on the next line. The inner result is a [`LabelledGoal::text`],
    /// and the outer error ends the reading.
    fn goal_text(&mut self, shape: Option<Shape>) -> Result<Result<String>> {
        if let Some(text) = self.partial_goal_text(shape) {
            return Ok(Ok(text));
        }
        let line = self.input.lines.peek(0).expect("it was peeked at");
        let text = line.text.trim().trim_end_matches(',').to_owned();
        let mut row_after = |skipped| TextRow::at(&mut self.input.lines, skipped, false);
        let mut opens_grid = || {
            let top = row_after(0)?;
            Some(top.is_above(&row_after(top.end)?, None))
        };
        // A flat oblong above the boards cannot be read before their shape is known.
        let must_wait = shape.is_none() && is_oblong_goal(&text) && opens_grid() != Some(true);
        if must_wait || Goal::named(&text, Shape::EIGHT_PUZZLE).is_some() {
            self.input.skip(1);
            return Ok(Ok(text));
        }
        let hint = self.input.hint;
        self.input.hint = hint.or(shape);
        let entry = self.next_entry(true);
        self.input.hint = hint;
        Ok(match entry? {
            Some(Entry { board: Ok(board), .. }) => Ok(board.to_string()),
            Some(Entry { line, board: Err(cause), .. }) => Err(cause.at(Place::line(line))),
            None => Err(bad_input!("there is none after its label")),
        })
    }

    /// Consumes a goal that has a `?`, if the next paragraph or else the next line is one.
    fn partial_goal_text(&mut self, shape: Option<Shape>) -> Option<String> {
        let mut rows = Vec::new();
        while let Some(line) = self.input.lines.peek(rows.len())
            && !is_empty(&line.text)
            && (rows.is_empty() || !line.text.contains(char::is_alphabetic))
            && rows.len() < MAX_BOARD_CELLS
        {
            rows.push(line.text.clone());
        }
        let hint = self.input.hint.or(shape);
        let is_goal = |text: &str| {
            has_wildcards(text) && written_goal(text, |text| parse_board(text, hint)).is_ok()
        };
        let count = [rows.len(), rows.len().min(1)]
            .into_iter()
            .find(|&count| is_goal(&rows[..count].join("\n")))?;
        self.input.skip(count);
        Some(rows[..count].join("\n"))
    }

    /// How many empty lines come before the next one that is not.
    fn next_filled_line(&mut self) -> Option<usize> {
        for skipped in 0..MAX_TITLE_LINES {
            if !is_empty(&self.input.lines.peek(skipped)?.text) {
                return Some(skipped);
            }
        }
        None
    }

    /// The next entry as its form gives it, before labels and pairing. `is_goal` says that a goal's
    /// label has just been read.
    fn next_entry(&mut self, is_goal: bool) -> Result<Option<Entry>> {
        while self.input.ready.is_empty() {
            let Some(line) = self.input.lines.peek(0) else {
                return self.input.lines.take_failure().map_or(Ok(None), Err);
            };
            let number = line.number;
            let is_error_cell = is_spreadsheet_error(&line.text);
            let length_check = line.checked_text().map(drop);
            if Heading::of(number, &line.text).is_some() {
                self.input.skip(1);
                self.text.end_paragraph();
                self.stop_suggesting_pairs();
                continue;
            }
            match (&mut self.form, length_check) {
                (Form::Ended, _) => return Ok(None),
                (Form::Unknown, _) => {
                    refuse_foreign(&mut self.input.lines)?;
                    self.form = match TableReader::open(&mut self.input)? {
                        Some(table) => Form::Table(table),
                        None if solutions::open_list(&mut self.input) => Form::LineByLine,
                        None => Form::Free,
                    };
                }
                (_, Err(error)) => {
                    self.input.skip(1);
                    self.input.add(number, Err(error));
                }
                (Form::Table(table), _) => table.read(&mut self.input),
                (Form::LineByLine | Form::Free, _) if is_error_cell => {
                    let text = self.input.lines.take().expect("it was peeked at").text;
                    self.input.add(number, read_board(&text, None));
                }
                (Form::LineByLine, _) => self.read_line()?,
                (Form::Free, _) => self.read_free(is_goal)?,
            }
        }
        Ok(self.input.ready.pop_front())
    }

    /// Consumes the next line, and reads it without looking at any other.
    fn read_line(&mut self) -> Result<()> {
        let line = self.input.lines.peek(0).expect("it was peeked at");
        let number = line.number;
        let text = line.text.clone();
        if is_empty(&text) || is_rule(&text) {
            self.input.skip(1);
        } else if let Some(entry) = Entry::of_solution(number, &text) {
            self.input.skip(1);
            self.input.ready.push_back(entry);
        } else if !self.json.read(&mut self.input, false)? {
            self.input.skip(1);
            self.input.add(number, read_board(&text, self.input.hint));
        }
        Ok(())
    }

    /// Reads what starts on the next line, with the first reader that accepts it.
    fn read_free(&mut self, is_goal: bool) -> Result<()> {
        if !is_goal && self.text.read_listed(&mut self.input) {
            return Ok(());
        }
        if !is_goal && let Some(goal) = self.read_goal(None)? {
            self.note_unused_goal();
            self.leading_goal = Some(goal);
            // The file proper, which may be a table, is still to begin.
            if self.boards == 0 && self.input.ready.is_empty() {
                self.form = Form::Unknown;
                self.text.has_begun = false;
            }
        } else if positions::read(&mut self.input) || self.json.read(&mut self.input, true)? {
            self.text.end_list();
        } else {
            self.text.read(&mut self.input, is_goal);
        }
        Ok(())
    }

    fn note_unused_goal(&mut self) {
        if let Some(goal) = self.leading_goal.take_if(|goal| !goal.is_used) {
            self.input.note(goal.line, "ignored a goal that has no board");
        }
    }

    /// At the end of the input, adds a note if the number of boards suggests pairs, or disagrees
    /// with a count at the top.
    fn note_totals(&mut self) {
        self.note_unused_goal();
        let found = self.boards;
        let could_pair = self.pairing == Pairing::Suggested && !self.has_goals;
        let with_advice = |note: Error| {
            note.then(": if they alternate between a start and its goal, give ")
                .naming(Setting::Pairs)
        };
        let leading = self.text.leading_number.take();
        let counts_pairs = leading.as_ref().is_some_and(|leading| 2 * leading.number == found);
        match leading {
            Some(LeadingNumber { line, number, .. }) if counts_pairs && could_pair => {
                let half = bad_input!("{number} is half of the file's {found} boards");
                return self.input.note_with_hints(line, with_advice(half));
            }
            Some(_) if counts_pairs && self.pairing == Pairing::On => {}
            Some(LeadingNumber { line, number, is_size: false }) if number != found => {
                self.input
                    .note(line, format!("took {number} for a count, but the file has {found}"));
            }
            _ => {}
        }
        if found == 2 && could_pair {
            self.input.notes.push(with_advice(bad_input!("read as two boards")));
        }
    }
}

impl std::fmt::Debug for BoardReader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("BoardReader").field("entries", &self.boards).finish_non_exhaustive()
    }
}

/// Input that is refused as a whole, such as another format, ends with one bad entry.
///
/// # Errors
///
/// An item is [`Error::File`] if the stream itself failed, and is then the last.
impl Iterator for BoardReader<'_> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Result<Entry>> {
        match self.next_or_refuse() {
            Err(refusal @ Error::Input { .. }) => {
                let line = self.input.lines.peek(0).map_or(1, |line| line.number);
                Some(Ok(Entry::new(line, Err(refusal))))
            }
            entry => entry.map(|entry| entry.map(Entry::refusing_loose_goal)).transpose(),
        }
    }
}
