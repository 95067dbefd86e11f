//! Named values in a fixed order, which is all that JSON, CSV, Markdown and LaTeX rows are made from.

use super::Grid;
use super::fields::FieldValue;
use crate::keywords::keywords;
use crate::notation::spreadsheet_text;
use crate::text::printable;
use serde::{Serialize, Serializer};
use std::borrow::Cow;
use std::collections::BTreeMap;

keywords! {
    /// A way to write results.
    #[derive(Default)]
    #[non_exhaustive]
    pub Format, "format":
        /// For people, on a terminal.
        #[default]
        Text = "text",
        /// One object, or one a line where a result has rows.
        Json = "json",
        /// A header and rows.
        Csv = "csv",
        /// For people, in a document.
        Markdown = "markdown",
        /// Tables for a paper, which fit its page and need no package.
        Latex = "latex",
}

/// The value of one field of a [`Record`].
#[derive(Clone, Serialize)]
#[serde(untagged)]
pub(crate) enum Value {
    /// Left out of JSON, and an empty cell in a table.
    Absent,
    /// `null` in JSON, and an empty cell in a table.
    Null,
    Bool(bool),
    Count(u128),
    Signed(i64),
    Real(f64),
    Text(String),
    List(Vec<Value>),
    Record(Record),
}

/// One JSON object or one row of a table: each field's name and value, in the order of output.
#[derive(Clone, Default)]
pub(crate) struct Record(pub Vec<(Cow<'static, str>, Value)>);

impl Value {
    /// The text of the value in a table's cell, before any escaping.
    fn plain(&self) -> Cow<'_, str> {
        match self {
            Value::Absent | Value::Null => "".into(),
            Value::Text(text) => text.into(),
            Value::List(values) => {
                values.iter().map(Value::plain).collect::<Vec<_>>().join("; ").into()
            }
            other => serde_json::to_string(other).expect("plain data can be written").into(),
        }
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let present = self.0.iter().filter(|(_, value)| !matches!(value, Value::Absent));
        serializer.collect_map(present.map(|(name, value)| (name, value)))
    }
}

impl Record {
    /// Appends the fields of `other`.
    pub fn and(mut self, other: Record) -> Record {
        self.0.extend(other.0);
        self
    }

    /// Appends one field, which `T` writes.
    pub fn with<T: FieldValue>(mut self, name: &'static str, value: T::Source) -> Record {
        T::add_to(&mut self, name, value);
        self
    }

    /// Every name that any of the records has, in the order met.
    pub fn names_among<'a>(records: impl Iterator<Item = &'a Record>) -> Vec<Cow<'static, str>> {
        let mut seen = rustc_hash::FxHashSet::default();
        let names = records.flat_map(|record| &record.0).map(|(name, _)| name);
        names.filter(|&name| seen.insert(name)).cloned().collect()
    }

    /// Gives the record exactly these fields, in this order; those that it lacked are absent.
    /// Returns the names of the fields that were dropped.
    pub fn arrange(&mut self, names: &[Cow<'static, str>]) -> Vec<Cow<'static, str>> {
        if self.0.iter().map(|(name, _)| name).eq(names) {
            return Vec::new();
        }
        let mut own: BTreeMap<_, _> = self.0.drain(..).collect();
        self.0.extend(
            names.iter().map(|name| (name.clone(), own.remove(name).unwrap_or(Value::Absent))),
        );
        own.into_keys().collect()
    }

    /// Spreads inner records into columns such as `gap_mean`.
    pub fn flattened(self) -> Record {
        let spread = |(name, value): (Cow<'static, str>, Value)| match value {
            Value::Record(Record(fields)) => fields
                .into_iter()
                .map(|(inner_name, value)| (format!("{name}_{inner_name}").into(), value))
                .collect(),
            value => vec![(name, value)],
        };
        Record(self.0.into_iter().flat_map(spread).collect())
    }
}

impl Format {
    /// The header of a table whose rows have the fields of `model`. JSON lines have none, and LaTeX is written only as a whole [table](Format::table).
    pub(crate) fn header(self, model: &Record) -> Vec<u8> {
        let cells = model.0.iter().map(|(name, _)| ("".into(), Value::Text(name.to_string())));
        let names = Record(cells.collect());
        match self {
            Format::Csv => self.rows([names]),
            Format::Markdown => {
                [self.rows([names]), format!("|{}\n", "---|".repeat(model.0.len())).into()].concat()
            }
            Format::Text | Format::Json | Format::Latex => Vec::new(),
        }
    }

    /// A line for each record, without a header. [`Format::Text`] gives JSON lines too.
    pub(crate) fn rows(self, records: impl IntoIterator<Item = Record>) -> Vec<u8> {
        const SAFE: &str = "writing to memory cannot fail";
        let mut bytes = Vec::new();
        match self {
            Format::Text | Format::Json => {
                for record in records {
                    serde_json::to_writer(&mut bytes, &record).expect(SAFE);
                    bytes.push(b'\n');
                }
            }
            Format::Csv => {
                let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(&mut bytes);
                for Record(fields) in records {
                    for (_, value) in &fields {
                        writer.write_field(&*spreadsheet_text(value.plain())).expect(SAFE);
                    }
                    // A record with no fields ends the row that `write_field` began.
                    writer.write_record(None::<&str>).expect(SAFE);
                }
            }
            Format::Latex => unreachable!("its widths depend on all rows"),
            Format::Markdown => {
                for Record(fields) in records {
                    let cells: Vec<_> = fields
                        .iter()
                        .map(|(_, value)| markdown_text(&spreadsheet_text(value.plain())))
                        .collect();
                    bytes.extend(format!("| {} |\n", cells.join(" | ")).bytes());
                }
            }
        }
        bytes
    }

    /// The first rows of a table, under a header made from the first of them.
    pub(crate) fn first_rows(self, records: Vec<Record>) -> Vec<u8> {
        let header = records.first().map(|first| self.header(first)).unwrap_or_default();
        [header, self.rows(records)].concat()
    }

    /// A whole table.
    pub(crate) fn table(self, records: Vec<Record>) -> Vec<u8> {
        if self == Format::Latex { latex_table(&records).into() } else { self.first_rows(records) }
    }
}

/// Empty columns are left out. If room is short, those that have one value stand in a table of their own.
fn latex_table(records: &[Record]) -> String {
    let names = Record::names_among(records.iter());
    let cell = |record: &Record, name: &str| {
        record.0.iter().find(|(own, _)| own == name).map(|(_, value)| value.plain().into_owned())
    };
    let column = |name: &Cow<str>| {
        (
            name.to_string(),
            records.iter().map(|record| cell(record, name).unwrap_or_default()).collect::<Vec<_>>(),
        )
    };
    let mut columns: Vec<_> = names
        .iter()
        .map(column)
        .filter(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()))
        .collect();
    let grid = |columns: &[(String, Vec<String>)]| {
        let mut grid = Grid::new(columns.len(), columns.iter().map(|(name, _)| name));
        grid.rows.extend(
            (0..records.len())
                .map(|row| columns.iter().map(|(_, cells)| cells[row].clone()).collect()),
        );
        grid
    };
    let mut shared = Grid::new(2, ["field", "value"]);
    // A list of boards keeps its goal and cost beside each, so that it can be read back.
    if columns.len() > 3 && !grid(&columns).fits_page() {
        for (name, mut cells) in
            columns.extract_if(.., |(_, cells)| cells.iter().all(|cell| *cell == cells[0]))
        {
            shared.row(name, [cells.swap_remove(0)]);
        }
    }
    let tables =
        [(shared.rows.len() > 1).then_some(shared), (!columns.is_empty()).then(|| grid(&columns))];
    tables.iter().flatten().map(Grid::latex).collect()
}

/// Escapes `text` so that Markdown shows it as it is, on one line.
pub(super) fn markdown_text(text: &str) -> String {
    let mut safe = String::new();
    for (place, character) in text.char_indices() {
        let is_inside_word = text[..place].ends_with(char::is_alphanumeric);
        match character {
            '_' if is_inside_word => safe.push('_'),
            '<' => safe.push_str("&lt;"),
            '&' => safe.push_str("&amp;"),
            '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '~' | '$' => safe.extend(['\\', character]),
            '\n' | '\r' | '\t' => safe.push(' '),
            _ => safe.push(character),
        }
    }
    printable(&safe)
}
