//! Any number of boards from a stream, in constant memory.

use super::blocks::{Piece, Sketch, first_piece, is_empty, opens_grid, window};
use super::entry::{Entry, with_goal};
use super::lexer::is_rule;
use super::{Columns, Lines, Record, json, parse_board};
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
        let flat = self.declared.filter(|&it| Board::parse_as(&first.text, it).is_ok());
        let mut used = 1;
        match first_piece(&window, self.hint.or(flat), at_top) {
            Piece::Title => {
                self.titles += 1;
                let (number, title) = (first.number, excerpt(first.text.trim()));
                self.notes.push(format!("line {number}: skipped the title '{title}'"));
            }
            Piece::Count(count) => self.count = Some((first.number, count)),
            Piece::Size(shape) => self.declared = Some(shape),
            // The brackets that close a list of boards.
            Piece::Board(Err(_), length) if window[..length].iter().all(Sketch::is_brackets) => {
                used = length
            }
            Piece::Board(board, length) => {
                used = length;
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

/// An `Err` means that the stream itself failed, and ends it.
impl Iterator for BoardReader<'_> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Result<Entry>> {
        let entry = self.next_entry().transpose();
        self.entries += u64::from(entry.is_some());
        let found = self.entries;
        if let Some((line, count)) = self.count.take_if(|it| entry.is_none() && it.1 != found) {
            self.notes
                .push(format!("line {line}: took {count} for a count, but the file has {found}"));
        }
        entry
    }
}
