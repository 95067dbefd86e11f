//! Any number of boards from a stream, in constant memory.

use super::blocks::{Piece, first_piece, opens_grid, opens_numbered_list, unless_cut};
use super::entry::{Entry, with_goal};
use super::labels::{after_goal_label, split_number};
use super::lexer::is_rule;
use super::sketch::{Sketch, is_empty, window};
use super::{Columns, Lines, Record, json, normalized, parse_board};
use crate::error::{Error, Result, excerpt};
use crate::puzzle::{Board, Shape};
use std::collections::VecDeque;
use std::io::Read;
use std::path::Path;

/// A file that opens with more prose than this is no file of boards.
const MAX_TITLE_LINES: u64 = 100;

/// Reads boards from lines, grids, CSV or JSON lines, as docs/input.md describes.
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
    lines: Lines<'a>,
    hint: Option<Shape>,
    /// The size that a line of the file gave, for flat lists.
    declared: Option<Shape>,
    columns: Option<Columns>,
    ready: VecDeque<Entry>,
    notes: Vec<String>,
    /// Whether the last board took one line, with no empty line since.
    is_listing: bool,
    is_line_by_line: bool,
    /// Whether each line opens with its board's number, as in Korf's list.
    is_numbered: bool,
    /// The empty line or comment just before the next line.
    gap: Option<String>,
    /// A goal that was given above the boards, and so holds for all that follow.
    leading_goal: Option<String>,
    /// The line that gave a number of boards, and that number.
    count: Option<(u64, u64)>,
    entries: u64,
    titles: u64,
}

impl<'a> BoardReader<'a> {
    /// Flat lists of tiles take `shape`, or else are square.
    pub fn new(source: impl Read + Send + 'a, shape: Option<Shape>) -> Self {
        BoardReader::named(source, Path::new("the input"), shape)
    }

    pub(crate) fn named(source: impl Read + Send + 'a, path: &Path, hint: Option<Shape>) -> Self {
        BoardReader {
            lines: Lines::new(source, path),
            hint,
            declared: None,
            columns: None,
            ready: VecDeque::new(),
            notes: Vec::new(),
            is_listing: false,
            is_line_by_line: false,
            is_numbered: false,
            gap: None,
            leading_goal: None,
            count: None,
            entries: 0,
            titles: 0,
        }
    }

    /// Takes each line as one board, and never reads ahead.
    pub(crate) fn line_by_line(self) -> Self {
        BoardReader { is_line_by_line: true, ..self }
    }

    /// What was skipped or mended since the last call, for the user to see.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    /// The header, once an entry has been read from a table.
    pub(crate) fn columns(&self) -> Option<&Columns> {
        self.columns.as_ref()
    }

    /// The next entry, with any goal that a label gives it.
    fn next_with_goal(&mut self) -> Result<Option<Entry>> {
        let Some(entry) = self.next_entry()? else { return Ok(None) };
        self.entries += 1;
        let can_trail = !self.is_line_by_line && self.columns.is_none() && self.ready.is_empty();
        let goal = match &self.leading_goal {
            None if can_trail => self.labelled_goal()?,
            goal => goal.clone(),
        };
        Ok(Some(match (&entry.board, goal.filter(|_| entry.goal.is_none())) {
            (Ok(board), Some(goal)) => with_goal(
                entry.line,
                &board.to_string(),
                &goal,
                Some(board.shape()),
                &mut parse_board,
            ),
            _ => entry,
        }))
    }

    /// The goal's text, if one comes next under a label such as `Goal:`.
    fn labelled_goal(&mut self) -> Result<Option<String>> {
        let mut skipped = 0;
        while skipped < 3 && self.lines.peek(skipped)?.is_some_and(|it| it.text.trim().is_empty()) {
            skipped += 1;
        }
        let Some(rest) =
            self.lines.peek(skipped)?.and_then(|it| after_goal_label(&it.text)).map(str::to_owned)
        else {
            return Ok(None);
        };
        self.lines.skip(skipped)?;
        self.lines.keep_tail(rest.len());
        // What does not end on this line is read as any board is.
        let is_open = rest.matches(['[', '(', '{']).count() > rest.matches([']', ')', '}']).count();
        let is_short = (1..=4).contains(&rest.bytes().filter(u8::is_ascii_digit).count());
        if rest.trim().is_empty() || is_open || is_short {
            let (leading, entries) =
                (self.leading_goal.take(), std::mem::replace(&mut self.entries, 1));
            let board = self.next_entry()?.and_then(|it| it.board.ok());
            (self.leading_goal, self.entries) = (leading, entries);
            return Ok(Some(board.map_or("unreadable".into(), |it| it.to_string())));
        }
        self.lines.skip(1).map(|()| Some(rest))
    }

    fn next_entry(&mut self) -> Result<Option<Entry>> {
        while self.ready.is_empty() {
            if let Some(columns) = &mut self.columns {
                let record = columns.next_record(&mut self.lines)?;
                return record.map(|it| self.table_entry(it)).transpose();
            }
            let hint = self.hint.or(self.declared);
            let Some(line) = self.lines.peek(0)? else { return Ok(None) };
            let (number, text) = (line.number, line.text.as_str());
            if let Err(error) = line.checked_text() {
                self.ready.push_back(Entry::new(number, Err(error)));
                self.lines.skip(1)?;
            } else if is_empty(text) || is_rule(text) {
                self.is_listing = false;
                self.gap = self.lines.take()?.map(|it| it.text);
            } else if !self.is_line_by_line
                && (self.entries == 0 || self.leading_goal.is_some())
                && after_goal_label(text).is_some()
            {
                self.leading_goal = self.labelled_goal()?;
            } else if self.is_numbered {
                let text = normalized(text);
                let board = parse_board(split_number(&text).map_or(&text, |it| it.1), hint);
                self.ready.push_back(Entry::new(number, board));
                self.lines.skip(1)?;
            } else if self.is_listing
                && !text.starts_with('{')
                && let Ok(board) = parse_board(text, hint)
            {
                self.lines.skip(1)?;
                return Ok(Some(Entry::new(number, Ok(board))));
            } else if let Some(entries) = json::entries(number, text, self.hint) {
                self.ready = entries.into();
                self.lines.skip(1)?;
            } else if self.is_line_by_line {
                self.ready.push_back(Entry::new(number, parse_board(text, hint)));
                self.lines.skip(1)?;
            } else if let Some((entries, count)) = json::indented(&mut self.lines, self.hint)? {
                self.ready = entries.into();
                self.lines.skip(count)?;
            } else {
                self.read_piece()?;
            }
        }
        Ok(self.ready.pop_front())
    }

    fn read_piece(&mut self) -> Result<()> {
        let window = window(&mut self.lines)?;
        let (first, at_top) = (&window[0], self.entries == 0 && self.titles < MAX_TITLE_LINES);
        if at_top && self.starts_table(&window)? {
            return self.lines.skip(1);
        }
        if at_top && opens_numbered_list(&window, self.hint.or(self.declared)) {
            self.is_numbered = true;
            return Ok(());
        }
        let flat = self.declared.filter(|&it| Board::parse_as(&first.text, it).is_ok());
        let mut used = 1;
        let gap = self.gap.take();
        match first_piece(&window, self.hint.or(flat), at_top, gap.is_some()) {
            Piece::Title => {
                self.titles += 1;
                let (number, title) = (first.number, excerpt(first.text.trim()));
                self.notes.push(format!("line {number}: skipped the title '{title}'"));
            }
            Piece::End => {}
            Piece::Count(count)
                if self.count.is_none()
                    && self.lines.peek((count / 2).min(2000) as usize)?.is_some() =>
            {
                self.count = Some((first.number, count))
            }
            Piece::Count(_) => {
                self.ready.push_back(Entry::new(first.number, parse_board(&first.text, self.hint)))
            }
            Piece::Size(shape) => self.declared = Some(shape),
            // The brackets that close a list of boards.
            Piece::Board(Err(_), length) if window[..length].iter().all(Sketch::is_brackets) => {
                used = length
            }
            Piece::Board(board, length) => {
                used = length;
                let next = self.lines.peek(window[used - 1].end)?.map(|it| it.text.as_str());
                let board = board.and_then(|it| {
                    if self.hint.is_none() {
                        unless_cut(it, [gap.as_deref(), next])
                    } else {
                        Ok(it)
                    }
                });
                self.is_listing = length == 1 && board.is_ok();
                self.ready.push_back(Entry::new(first.number, board));
            }
        }
        self.lines.skip(window[used - 1].end)
    }

    fn starts_table(&mut self, window: &[Sketch]) -> Result<bool> {
        let columns = self.lines.peek(0)?.and_then(|line| Columns::from_header(&line.text));
        // A lone `Board` above a grid is its title.
        self.columns =
            columns.filter(|it| it.names.len() > 1 || !opens_grid(&window[1..], self.hint));
        Ok(self.columns.is_some())
    }

    fn table_entry(&mut self, Record { line, fields }: Record) -> Result<Entry> {
        let columns = self.columns.as_ref().expect("records come from a table");
        let places = [columns.find_only("board")?, columns.find_only("goal")?];
        let fields = match fields {
            Ok(fields) => fields,
            Err(error) => return Ok(Entry::new(line, Err(error))),
        };
        let [board, goal] = places.map(|it| it.map_or("", |place| fields[place].trim()));
        let mut read = |text: &str, hint| {
            parse_board(text, hint).or_else(|error| {
                let is_number = !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
                let mended =
                    is_number.then(|| parse_board(&format!("0{text}"), hint).ok()).flatten();
                let board = mended.ok_or(error)?;
                self.notes.push(format!("line {line}: put back the leading zero of 0{text}"));
                Ok(board)
            })
        };
        Ok(Entry { fields: fields.clone(), ..with_goal(line, board, goal, self.hint, &mut read) })
    }
}

impl std::fmt::Debug for BoardReader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("BoardReader").field("entries", &self.entries).finish_non_exhaustive()
    }
}

/// An `Err` means that the stream itself failed, and ends it.
impl Iterator for BoardReader<'_> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Result<Entry>> {
        let entry = self.next_with_goal().transpose();
        let found = self.entries;
        if let Some((line, count)) = self.count.take_if(|it| entry.is_none() && it.1 != found) {
            self.notes
                .push(format!("line {line}: took {count} for a count, but the file has {found}"));
        }
        entry
    }
}
