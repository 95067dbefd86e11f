//! Named values in a fixed order, which is all that JSON, CSV and Markdown rows are made from.

use crate::error::printable;
use crate::notation::normalized;
use crate::puzzle::{Board, Shape};
use serde::{Serialize, Serializer};
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    #[default]
    Text,
    Json,
    Csv,
    Markdown,
}

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub(crate) enum Value {
    /// Left out of JSON, and an empty cell in a table.
    Absent,
    Null,
    Bool(bool),
    Count(u128),
    Signed(i64),
    Real(f64),
    Text(String),
    List(Vec<Value>),
    Record(Record),
}

#[derive(Clone, Default)]
pub(crate) struct Record(pub Vec<(Cow<'static, str>, Value)>);

macro_rules! record {
    ($($name:literal => $value:expr),* $(,)?) => {
        $crate::report::Record(vec![$(($name.into(), $crate::report::Value::from($value))),*])
    };
}
pub(crate) use record;

macro_rules! values_from {
    ($($kind:ty => |$it:ident| $value:expr),* $(,)?) => {
        $(impl From<$kind> for Value {
            fn from($it: $kind) -> Value { $value }
        })*
    };
}
values_from! {
    bool => |it| Value::Bool(it),
    u32 => |it| Value::Count(it.into()),
    u64 => |it| Value::Count(it.into()),
    u128 => |it| Value::Count(it),
    usize => |it| Value::Count(it as u128),
    f64 => |it| Value::Real(it),
    String => |it| Value::Text(it),
    &str => |it| Value::Text(it.into()),
    Record => |it| Value::Record(it),
    Shape => |it| Value::Text(it.to_string()),
    &Board => |it| {
        let mut text = String::with_capacity(3 * it.tiles().len());
        it.write_into(&mut text);
        Value::Text(text)
    },
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::Null, Into::into)
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Value {
        Value::List(values.into_iter().map(Into::into).collect())
    }
}

impl Value {
    pub fn or_absent(value: Option<impl Into<Value>>) -> Value {
        value.map_or(Value::Absent, Into::into)
    }

    /// A whole number without its `.0`.
    pub fn number(number: f64) -> Value {
        if number.fract() == 0.0 && number.abs() < 9e15 {
            Value::Signed(number as i64)
        } else {
            Value::Real(number)
        }
    }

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
        let present = self.0.iter().filter(|it| !matches!(it.1, Value::Absent));
        serializer.collect_map(present.map(|(name, value)| (name, value)))
    }
}

impl Record {
    pub fn and(mut self, other: Record) -> Record {
        self.0.extend(other.0);
        self
    }

    /// Every name that any of the records has, in the order met.
    pub fn names_among<'a>(records: impl Iterator<Item = &'a Record>) -> Vec<Cow<'static, str>> {
        let mut seen = rustc_hash::FxHashSet::default();
        let names = records.flat_map(|record| &record.0).map(|(name, _)| name);
        names.filter(|&name| seen.insert(name)).cloned().collect()
    }

    /// Gives it exactly these names, and says which of its own it loses.
    pub fn arrange(&mut self, names: &[Cow<'static, str>]) -> Vec<Cow<'static, str>> {
        if self.0.iter().map(|(name, _)| name).eq(names) {
            return Vec::new();
        }
        let mut own: std::collections::BTreeMap<_, _> = self.0.drain(..).collect();
        self.0.extend(
            names.iter().map(|name| (name.clone(), own.remove(name).unwrap_or(Value::Absent))),
        );
        own.into_keys().collect()
    }

    /// Spreads inner records into columns such as `gap_mean`.
    pub fn flattened(self) -> Record {
        let spread = |(name, value): (Cow<'static, str>, Value)| match value {
            Value::Record(inner) => {
                inner.0.into_iter().map(|(own, it)| (format!("{name}_{own}").into(), it)).collect()
            }
            value => vec![(name, value)],
        };
        Record(self.0.into_iter().flat_map(spread).collect())
    }
}

impl Format {
    /// What stands above rows like `model`.
    pub fn header(self, model: &Record) -> Vec<u8> {
        let names =
            Record(model.0.iter().map(|it| ("".into(), Value::Text(it.0.to_string()))).collect());
        match self {
            Format::Csv => self.rows([names]),
            Format::Markdown => {
                [self.rows([names]), format!("|{}\n", "---|".repeat(model.0.len())).into()].concat()
            }
            Format::Text | Format::Json => Vec::new(),
        }
    }

    pub fn rows(self, records: impl IntoIterator<Item = Record>) -> Vec<u8> {
        const SAFE: &str = "writing to memory cannot fail";
        let mut bytes = Vec::new();
        match self {
            Format::Text | Format::Json => records.into_iter().for_each(|record| {
                serde_json::to_writer(&mut bytes, &record).expect(SAFE);
                bytes.push(b'\n');
            }),
            Format::Csv => {
                let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(&mut bytes);
                for record in records {
                    record
                        .0
                        .iter()
                        .try_for_each(|it| writer.write_field(&*spreadsheet_text(it.1.plain())))
                        .expect(SAFE);
                    writer.write_record(None::<&str>).expect(SAFE);
                }
            }
            Format::Markdown => records.into_iter().for_each(|record| {
                let cells: Vec<_> = record
                    .0
                    .iter()
                    .map(|it| markdown_text(&spreadsheet_text(it.1.plain())))
                    .collect();
                bytes.extend(format!("| {} |\n", cells.join(" | ")).bytes());
            }),
        }
        bytes
    }

    pub fn table(self, records: Vec<Record>) -> Vec<u8> {
        [records.first().map(|it| self.header(it)).unwrap_or_default(), self.rows(records)].concat()
    }
}

/// An apostrophe keeps a spreadsheet from running text as a formula. One that splits at
/// semicolons, tabs or line ends starts a cell after each of those too.
fn spreadsheet_text(text: Cow<str>) -> Cow<str> {
    const CELL_ENDS: [char; 4] = [';', '\t', '\n', '\r'];
    let is_formula = |cell: &str| {
        let plain = normalized(cell);
        let opening = plain.trim_start_matches(|it: char| it.is_whitespace() || it == '"');
        opening.starts_with(['=', '+', '-', '@']) && !cell.trim().parse().is_ok_and(f64::is_finite)
    };
    let opens_formula = is_formula(&text) || text.starts_with(['\t', '\r']);
    if !opens_formula && !text.contains(CELL_ENDS) {
        return text;
    }
    let mut safe = String::new();
    for (place, cell) in text.split_inclusive(CELL_ENDS).enumerate() {
        let is_guarded =
            if place == 0 { opens_formula } else { is_formula(cell.trim_end_matches(CELL_ENDS)) };
        safe.extend([if is_guarded { "'" } else { "" }, cell]);
    }
    safe.into()
}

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
