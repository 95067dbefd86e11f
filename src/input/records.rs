//! A table of names and numbers as people save it, row by row. Tables of classic boards have a reader of their own, which can
//! tell a board from anything else.

use super::InputText;
use crate::error::{Error, Place, Result, Setting, bad_input};
use crate::notation::{Heading, Lines, folded, normalized};
use crate::text::excerpt;
use smallvec::SmallVec;
use std::borrow::Cow;
use std::path::PathBuf;

/// In the order in which they are tried. A space stands for any run of white space.
const SEPARATORS: [char; 5] = ['\t', ';', ',', '|', ' '];
/// A header may have this many lines of titles above it.
const MAX_TITLE_LINES: usize = 50;

/// The names that a column may have, the usual one first.
pub(crate) type Column = &'static [&'static str];
type Cells<'a> = SmallVec<[Cow<'a, str>; 4]>;

pub(crate) struct Records {
    lines: Lines<'static>,
    pub path: PathBuf,
    /// As it is written. It is empty if there is none.
    pub header: Vec<String>,
    /// `None` if each line is one cell.
    pub separator: Option<char>,
}

impl Records {
    /// Passes over all up to a header that has the `required` columns, if there is one.
    pub fn new(text: InputText, required: &[Column]) -> Records {
        let mut lines = Lines::new(text.stream, &text.name, text.encoding);
        let header_in = |line: &str| {
            SEPARATORS.into_iter().find_map(|separator| {
                let names: Vec<String> =
                    split(line, separator).ok()?.into_iter().map(Cow::into_owned).collect();
                let is_title = separator == ' ' && names.len() > required.len() + 1;
                let has_all = required.iter().all(|column| place_among(&names, column).is_some());
                (has_all && !is_title).then_some((names, separator))
            })
        };
        let found = (0..MAX_TITLE_LINES)
            .find_map(|skipped| Some((skipped, header_in(&lines.peek(skipped)?.text)?)));
        let Some((skipped, (header, separator))) = found else {
            return Records { lines, path: text.name, header: Vec::new(), separator: None };
        };
        (0..=skipped).for_each(|_| drop(lines.take()));
        // A table of one column may still quote its cells, and has its commas within them.
        let separator = Some(if header.len() > 1 { separator } else { '\t' });
        Records { lines, path: text.name, header, separator }
    }

    /// For a table without a header: takes the separator from its first row.
    pub fn guess_separator(&mut self) {
        let first = (0..MAX_TITLE_LINES).find_map(|skipped| {
            let text = self.lines.peek(skipped)?.text.trim();
            (!text.is_empty() && !text.starts_with('#')).then(|| text.to_owned())
        });
        let splits = |&separator: &char| {
            split(first.as_deref().unwrap_or_default(), separator)
                .is_ok_and(|cells| cells.len() > 1)
        };
        self.separator = Some(SEPARATORS.into_iter().find(splits).unwrap_or(','));
    }

    /// The heading of our own text output, if that is what the lines still to be read begin with.
    pub fn heading(&mut self) -> Option<Heading> {
        (0..MAX_TITLE_LINES).find_map(|skipped| {
            self.lines.peek(skipped).and_then(|line| Heading::of(line.number, &line.text))
        })
    }

    pub fn place_of(&self, column: Column) -> Option<usize> {
        place_among(&self.header, column)
    }

    /// Gives `take` the number and the cells of each line that has any, or why it has none that can be read.
    pub fn for_each(
        &mut self,
        mut take: impl FnMut(u64, Result<&[Cow<str>]>) -> Result<()>,
    ) -> Result<()> {
        while let Some(line) = self.lines.take() {
            let text = line.text.trim();
            let has_one_cell = self.separator.is_none_or(|separator| !text.contains(separator));
            if text.starts_with("# ")
                || text.starts_with("```")
                || (text.starts_with('#') && has_one_cell && self.header.len() != 1)
            {
                continue;
            }
            let cells = line.checked_text().and_then(|text| self.cells(text));
            let is_rule = |cell: &Cow<str>| {
                cell.is_empty()
                    || (cell.len() > 2 && cell.bytes().all(|byte| b"-:".contains(&byte)))
            };
            match cells {
                Ok(cells) if cells.iter().all(is_rule) || cells[..] == self.header[..] => {}
                Ok(cells) => take(line.number, Ok(&cells))?,
                Err(fault) => take(line.number, Err(fault))?,
            }
        }
        self.lines.take_failure().map_or(Ok(()), Err)
    }

    fn cells<'a>(&self, line: &'a str) -> Result<Cells<'a>> {
        if line.contains('\u{fffd}') {
            return Err(bad_input!(
                "the text is not in the encoding that was expected: name it with "
            )
            .naming(Setting::Encoding));
        }
        let Some(separator) = self.separator else {
            return Ok(Cells::from_iter([line.trim().into()]));
        };
        let cells = split(line, separator)?;
        let has_more = !self.header.is_empty()
            && cells.iter().skip(self.header.len()).any(|cell| !cell.is_empty());
        if has_more {
            return Err(bad_input!(
                "the row has {} cells, and the header has {}",
                cells.len(),
                self.header.len()
            ));
        }
        Ok(cells)
    }

    /// Gives the fault of a line its place.
    pub fn locator(&self) -> impl Fn(u64, Error) -> Error + use<> {
        let path = self.path.clone();
        move |line, fault| fault.at(Place::line_of(&path, line))
    }
}

/// An earlier name of the column wins over a later one.
fn place_among(names: &[String], column: Column) -> Option<usize> {
    column.iter().find_map(|wanted| {
        names.iter().position(|name| folded(name).replace([' ', '-'], "_") == *wanted)
    })
}

/// The cells of a line, trimmed and without their quotes.
fn split(line: &str, separator: char) -> Result<Cells<'_>> {
    let is_end = |sign: char| sign == separator || (separator == ' ' && sign.is_whitespace());
    let is_padding = |sign: char| sign.is_whitespace() && (separator == ' ' || sign != separator);
    let mut cells = Cells::new();
    let mut rest = line.trim_end_matches(is_padding);
    loop {
        rest = rest.trim_start_matches(is_padding);
        let mut quoted = None;
        if let Some(inside) = rest.strip_prefix('"') {
            // Two quotes together stand for one.
            let mut end = 0;
            while let Some(at) =
                inside[end..].find('"').filter(|at| inside[end + at..].starts_with("\"\""))
            {
                end += at + 2;
            }
            end += inside[end..].find('"').ok_or_else(|| bad_input!("a quote is not closed"))?;
            quoted = Some(inside[..end].replace("\"\"", "\""));
            rest = &inside[end + 1..];
        }
        let (cell, after) =
            rest.split_once(is_end).map_or((rest, None), |(cell, after)| (cell, Some(after)));
        cells.push(unguarded(
            quoted.map_or(cell.trim().into(), |quoted| (quoted + cell).trim().to_owned().into()),
        ));
        let Some(after) = after else { return Ok(cells) };
        rest = after;
    }
}

/// Without the apostrophes by which our own CSV keeps a spreadsheet from running text as a formula.
fn unguarded(cell: Cow<str>) -> Cow<str> {
    if !cell.contains('\'') {
        return cell;
    }
    let part = |part: &'_ str| match part.strip_prefix('\'') {
        Some(rest)
            if normalized(rest)
                .trim_start_matches([' ', '"'])
                .starts_with(['=', '+', '-', '@']) =>
        {
            rest.to_owned()
        }
        _ => part.to_owned(),
    };
    cell.split(';').map(part).collect::<Vec<_>>().join(";").into()
}

/// A finite number, whose comma is a decimal one unless it could as well part the thousands.
pub(crate) fn parse_decimal(text: &str) -> Result<f64> {
    let plain = normalized(text);
    let number = plain.parse().or_else(|_| plain.trim().replacen(',', ".", 1).parse());
    let is_ambiguous = plain.split_once(',').is_some_and(|(whole, rest)| {
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3
    });
    match number {
        Ok(_) if is_ambiguous => {
            Err(bad_input!("'{text}' may have thousands or decimals: write it without a comma"))
        }
        Ok(number) if f64::is_finite(number) => Ok(number),
        _ => Err(bad_input!("'{}' is not a number", excerpt(text))),
    }
}
