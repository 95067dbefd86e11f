//! Graded answers, and their summary.

use super::words::{heading, plural};
use super::{Format, Record, Report, Style, Value, into_text, record};
use crate::analysis::{Grade, Verdict};
use crate::error::Error;
use crate::input::Instance;
use crate::jobs::{Graded, Grades};
use crate::notation::Fields;
use crate::puzzle::Board;
use crate::text::{excerpt, grouped};
use rustc_hash::FxHashSet;
use std::borrow::Cow;

impl Report for Grades {
    fn render(&self, format: Format, style: &Style) -> String {
        let mut writer = GradeWriter::new(format, style);
        // With every row at hand, a table has a column for all that any has.
        let rows = writer.write(&self.rows, |_| {});
        into_text(rows) + &writer.closing()
    }
}

/// Writes graded rows as they come, and sums them up.
pub(crate) struct GradeWriter {
    format: Format,
    style: Style,
    /// The names of the fields that every row has, which a user's own column must not take.
    own_names: Vec<Cow<'static, str>>,
    /// The goal that text output last named.
    goal: Option<Board>,
    /// The user's own columns, once a table's header has named them.
    columns: Option<Vec<Cow<'static, str>>>,
    score: Score,
}

impl GradeWriter {
    pub fn new(format: Format, style: &Style) -> GradeWriter {
        let empty = Graded {
            line: 0,
            instance: None,
            result: Err(Error::input("")),
            answer: None,
            is_from_solver: false,
            fields: None,
        };
        GradeWriter {
            format,
            style: *style,
            own_names: Record::names_among([&judgement(&empty, style)].into_iter()),
            goal: None,
            columns: None,
            score: Score::default(),
        }
    }

    /// The output for the next rows. `warn` hears of each value that a table has no column for.
    pub fn write(&mut self, rows: &[Graded], warn: impl FnMut(String)) -> Vec<u8> {
        for row in rows {
            self.score.add(row);
        }
        match self.format {
            _ if rows.is_empty() => Vec::new(),
            Format::Text => self.text(rows).into_bytes(),
            Format::Json => self
                .format
                .rows(rows.iter().map(|row| judgement(row, &self.style).and(self.carried(row)))),
            Format::Csv | Format::Markdown | Format::Latex => self.table(rows, warn),
        }
    }

    /// Sentences on all rows so far.
    pub fn summary(&self) -> Vec<String> {
        self.score.summary()
    }

    /// What follows the last row. Only text has room for the summary.
    pub fn closing(&self) -> String {
        if self.columns.is_some() {
            return self.format.footer().into();
        }
        let summary = self.summary();
        if self.format != Format::Text || summary.is_empty() {
            return String::new();
        }
        format!("\n{}\n", summary.join("\n"))
    }

    /// The solver's answer, and the user's own columns. A name that is taken gets a prefix.
    fn carried(&self, row: &Graded) -> Record {
        let mut carried = Record::default();
        if row.is_from_solver {
            carried = record! { "program_answer" => Value::or_absent(row.answer.clone()) };
        }
        let Some(Fields { columns, values }) = &row.fields else { return carried };
        let mut taken = FxHashSet::default();
        for (place, name) in columns.names.iter().enumerate() {
            if !columns.is_users_own(place) {
                continue;
            }
            let mut name = match name.trim() {
                "" => format!("column_{}", place + 1),
                name => name.to_owned(),
            };
            if taken.contains(&name) || self.own_names.iter().any(|own| *own == name) {
                name = format!("your_{name}");
            }
            while !taken.insert(name.clone()) {
                name = format!("{name}_{}", place + 1);
            }
            carried.0.push((name.into(), Value::or_absent(values.get(place).cloned())));
        }
        carried
    }

    /// JSON objects may each have other members, but a table has those of its first rows.
    fn table(&mut self, rows: &[Graded], mut warn: impl FnMut(String)) -> Vec<u8> {
        let carried: Vec<_> = rows.iter().map(|row| self.carried(row)).collect();
        let is_first = self.columns.is_none();
        let columns = self.columns.get_or_insert_with(|| Record::names_among(carried.iter()));
        let mut records = Vec::new();
        for (row, mut carried) in rows.iter().zip(carried) {
            for name in carried.arrange(columns) {
                let line = row.line;
                warn(format!(
                    "line {line}: the table has no column for '{name}', which --format json keeps"
                ));
            }
            records.push(judgement(row, &self.style).and(carried));
        }
        if is_first { self.format.first_rows(records) } else { self.format.rows(records) }
    }

    fn text(&mut self, rows: &[Graded]) -> String {
        let mut text = String::new();
        for row in rows {
            if let Some(goal) = row.instance.as_ref().map(Instance::goal)
                && self.goal.as_ref() != Some(goal)
            {
                self.goal = Some(goal.clone());
                text += &format!("{}\n", heading(goal, self.style.notation));
            }
            text += &format!("{:>5}  ", row.line);
            match (&row.result, &row.instance) {
                (Ok(grade), Some(instance)) => {
                    text += &format!(
                        "{}  {:10}  {}",
                        instance.board,
                        grade.verdict,
                        remarks(grade, instance)
                    );
                }
                (Ok(_), None) => {}
                (Err(error), _) => text += &format!("error: {}", self.style.error_text(error)),
            }
            for (name, value) in self.carried(row).0 {
                if let Value::Text(value) = value
                    && !value.is_empty()
                {
                    text += &format!("  {}={}", excerpt(&name), excerpt(&value));
                }
            }
            text.push('\n');
        }
        text
    }
}

/// The fields that every row has.
fn judgement(row: &Graded, style: &Style) -> Record {
    let grade = row.result.as_ref().ok();
    let instance = row.instance.as_ref();
    record! {
        "board" => Value::or_absent(instance.map(|instance| &instance.board)),
        "goal" => Value::or_absent(instance.map(Instance::goal)),
        "verdict" => Value::or_absent(grade.map(|grade| grade.verdict.to_string())),
        "distance" => Value::or_absent(grade.map(|grade| grade.distance)),
        "gap" => Value::or_absent(grade.map(|grade| grade.gap)),
        "first_wasted_move" => Value::or_absent(grade.map(|grade| grade.first_wasted_move)),
        "first_illegal_move" => Value::or_absent(grade.map(|grade| grade.first_illegal_move)),
        "reason" => Value::or_absent(grade.and_then(|grade| grade.reason.as_deref())),
        "line" => row.line,
        "error" => Value::or_absent(row.result.as_ref().err().map(|error| style.error_text(error))),
    }
}

fn remarks(grade: &Grade, instance: &Instance) -> String {
    let mut remarks = Vec::new();
    if !instance.is_solvable() {
        remarks.push("unsolvable".into());
    }
    remarks.extend(grade.distance.map(|distance| format!("distance {distance}")));
    if let Some(gap @ 1..) = grade.gap {
        remarks.push(format!("gap {}", grouped(gap)));
    }
    if let Some(wasted) = grade.first_wasted_move
        && Some(wasted) != grade.first_illegal_move
    {
        remarks.push(format!("move {wasted} is the first wasted"));
    }
    remarks.extend(grade.reason.clone());
    remarks.join(", ")
}

#[derive(Default)]
struct Score {
    optimal: u64,
    suboptimal: u64,
    illegal: u64,
    wrong: u64,
    not_graded: u64,
    nearest_failure: Option<Failure>,
}

struct Failure {
    /// `u32::MAX` if it has none.
    distance: u32,
    sentence: String,
}

impl Score {
    fn add(&mut self, row: &Graded) {
        let (Ok(grade), Some(instance)) = (&row.result, &row.instance) else {
            self.not_graded += 1;
            return;
        };
        *match grade.verdict {
            Verdict::Optimal => &mut self.optimal,
            Verdict::Suboptimal => &mut self.suboptimal,
            Verdict::Illegal => &mut self.illegal,
            Verdict::Wrong | Verdict::CountsOnly => &mut self.wrong,
        } += 1;
        let distance = grade.distance.unwrap_or(u32::MAX);
        let is_nearest =
            self.nearest_failure.as_ref().is_none_or(|other| distance < other.distance);
        if grade.verdict != Verdict::Optimal && is_nearest {
            let sentence = format!(
                "The failing board nearest the goal is {} (line {}): {}, {}.",
                instance.board,
                row.line,
                grade.verdict,
                remarks(grade, instance)
            );
            self.nearest_failure = Some(Failure { distance, sentence });
        }
    }

    fn summary(&self) -> Vec<String> {
        let total = self.optimal + self.suboptimal + self.illegal + self.wrong + self.not_graded;
        if total == 0 {
            return Vec::new();
        }
        let mut counts = format!(
            "{} optimal, {} suboptimal, {} illegal, {} wrong",
            grouped(self.optimal),
            grouped(self.suboptimal),
            grouped(self.illegal),
            grouped(self.wrong)
        );
        if self.not_graded > 0 {
            counts += &format!(", {} not graded", grouped(self.not_graded));
        }
        let mut sentences = vec![format!("{}: {counts}.", plural(total, "answer"))];
        sentences.extend(self.nearest_failure.as_ref().map(|failure| failure.sentence.clone()));
        sentences
    }
}
