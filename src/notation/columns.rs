//! Tables with a header: CSV with any usual separator, and Markdown.

use super::lexer::is_rule;
use super::lines::Lines;
use super::normalized;
use crate::error::{Result, bad_input};
use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// A quote that is not closed within this many lines is taken as a stray one.
const MAX_RECORD_LINES: usize = 600;

pub(crate) struct Columns {
    pub names: Vec<String>,
    /// `None` for a single column, whose lines are not split.
    splitter: Option<Box<Reader>>,
    /// Whether the separator is the full-width comma of Chinese keyboards.
    is_wide: bool,
    is_markdown: bool,
}

pub(crate) struct Record {
    pub line: u64,
    /// One for each column.
    pub fields: Result<Vec<String>>,
}

impl Columns {
    /// The table that `line` heads, if one of its columns is `board`.
    pub(super) fn from_header(line: &str) -> Option<Columns> {
        let is_wide = line.contains('，');
        let is_markdown = line.trim_start().starts_with('|');
        let separators = [b',', b';', b'\t', b'|'].map(Some).into_iter().chain([None]);
        let mut readings = separators.map(|separator| {
            let splitter = separator.map(|it| Box::new(ReaderBuilder::new().delimiter(it).build()));
            let mut columns = Columns { names: Vec::new(), splitter, is_wide, is_markdown };
            columns.names = columns.split(line);
            columns
        });
        readings
            .find(|it| it.find("board").is_some() && (it.names.len() > 1 || it.splitter.is_none()))
    }

    /// The place of the column with this name, in any letter case.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|it| normalized(it).trim().eq_ignore_ascii_case(name))
    }

    /// Refuses a header that has `name` twice.
    pub fn find_only(&self, name: &str) -> Result<Option<usize>> {
        if self.names.iter().filter(|it| it.trim().eq_ignore_ascii_case(name)).count() > 1 {
            return Err(bad_input!("the header has two columns named {name}"));
        }
        Ok(self.find(name))
    }

    fn split(&mut self, line: &str) -> Vec<String> {
        let line = if self.is_wide { &line.replace('，', ",") } else { line };
        let line = if self.is_markdown { trim_once(line.trim(), '|') } else { line };
        let Some(splitter) = &mut self.splitter else {
            return vec![trim_once(line.trim(), '"').to_owned()];
        };
        splitter.reset();
        let (mut input, mut output) = (line.as_bytes(), vec![0; line.len() + 1]);
        let (mut fields, mut length) = (Vec::new(), 0);
        loop {
            let (result, read, written) = splitter.read_field(input, &mut output[length..]);
            (input, length) = (&input[read..], length + written);
            match result {
                ReadFieldResult::Field { .. } => {
                    let field = String::from_utf8_lossy(&output[..std::mem::take(&mut length)]);
                    fields.push(if self.is_markdown { field.trim().into() } else { field.into() });
                }
                ReadFieldResult::End => return fields,
                _ => {}
            }
        }
    }

    /// The next row that holds anything.
    pub(super) fn next_record(&mut self, lines: &mut Lines) -> Result<Option<Record>> {
        while let Some(mut line) = lines.take()? {
            if let Err(error) = line.checked_text() {
                return Ok(Some(Record { line: line.number, fields: Err(error) }));
            }
            if is_rule(&line.text) {
                continue;
            }
            for _ in 0..continuation(&line.text, lines)? {
                line.text.extend(lines.take()?.into_iter().flat_map(|it| ["\n".into(), it.text]));
            }
            let mut fields = self.split(&line.text);
            let used = fields.iter().rposition(|it| !it.trim().is_empty()).map_or(0, |it| it + 1);
            let board = self.find("board").and_then(|it| fields.get(it));
            let is_comment = line.text.trim_start().starts_with('#')
                && !board.is_some_and(|it| it.trim().starts_with(|it: char| it.is_ascii_digit()));
            if used == 0 || is_comment || fields == self.names {
                continue;
            }
            let expected = self.names.len();
            fields.resize(expected, String::new());
            let fields = if used <= expected {
                Ok(fields)
            } else {
                Err(bad_input!(
                    "the row has {used} fields and the header {expected}: put quotes around a \
                     field that holds the separator"
                ))
            };
            return Ok(Some(Record { line: line.number, fields }));
        }
        Ok(None)
    }
}

/// How many more lines belong to a record, because a quoted field runs on into them.
fn continuation(first: &str, lines: &mut Lines) -> Result<usize> {
    let is_odd = |text: &str| text.bytes().filter(|&it| it == b'"').count() % 2 == 1;
    let opens_field = |at: usize| at == 0 || first[..at].ends_with([',', ';', '\t', '"']);
    if !is_odd(first) || !first.rfind('"').is_some_and(opens_field) {
        return Ok(0);
    }
    for skipped in 0..MAX_RECORD_LINES {
        match lines.peek(skipped)? {
            Some(line) if is_odd(&line.text) => return Ok(skipped + 1),
            Some(_) => {}
            None => break,
        }
    }
    Ok(0)
}

fn trim_once(text: &str, end: char) -> &str {
    let text = text.strip_prefix(end).unwrap_or(text);
    text.strip_suffix(end).unwrap_or(text)
}
