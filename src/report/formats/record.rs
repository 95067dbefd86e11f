//! Named values in a fixed order, which is all that JSON, CSV, Markdown and LaTeX rows are made from.

use super::fields::FieldValue;
use super::{Grid, latex};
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
        /// Tables for a paper, each a `tabular` that needs no package.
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

    /// A row for each field, for a record that would be too wide for a page.
    pub(crate) fn upright(&self) -> Grid {
        let mut grid = Grid::new(2, ["field", "value"]);
        for (name, value) in &self.0 {
            grid.row(name, [value.plain().into()]);
        }
        grid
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
    /// The header of a table whose rows have the fields of `model`. JSON lines have none.
    pub(crate) fn header(self, model: &Record) -> Vec<u8> {
        let cells = model.0.iter().map(|(name, _)| ("".into(), Value::Text(name.to_string())));
        let names = Record(cells.collect());
        match self {
            Format::Csv => self.rows([names]),
            Format::Markdown => {
                [self.rows([names]), format!("|{}\n", "---|".repeat(model.0.len())).into()].concat()
            }
            Format::Latex => {
                let is_number = |value: &Value| {
                    matches!(value, Value::Count(_) | Value::Signed(_) | Value::Real(_))
                };
                let alignments =
                    model.0.iter().map(|(_, value)| if is_number(value) { 'r' } else { 'l' });
                let names = model.0.iter().map(|(name, _)| &**name);
                latex::table_start(&alignments.collect::<String>(), names).into()
            }
            Format::Text | Format::Json => Vec::new(),
        }
    }

    /// What follows the last row of a table that has a header.
    pub(crate) fn footer(self) -> &'static str {
        match self {
            Format::Latex => latex::TABLE_END,
            Format::Text | Format::Json | Format::Csv | Format::Markdown => "",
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
            Format::Latex => {
                for Record(fields) in records {
                    bytes.extend(latex::row(fields.iter().map(|(_, value)| value.plain())).bytes());
                }
            }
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
        let footer = if records.is_empty() { "" } else { self.footer() };
        [self.first_rows(records), footer.into()].concat()
    }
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
