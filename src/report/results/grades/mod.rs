//! Graded answers, and their summary.

mod feedback;
mod handback;
mod of_space;
mod page;
pub(crate) mod programs;
mod score;

pub(crate) use handback::Handback;

use crate::error::Error;
use crate::input::Instance;
use crate::jobs::grade::{CountCheck, Grade, Graded, Grades, Verdict};
use crate::jobs::identify::{Counter, Fault};
use crate::jobs::printout::shortened;
use crate::notation::Fields;
use crate::report::formats::fields::{OnRequest, Optional, fields};
use crate::report::formats::record::Value;
use crate::report::words::heading;
use crate::report::{FieldValue, Format, Record, Report, Style, into_text};
use crate::text::{excerpt, grouped};
use crate::tiles::{Board, Cost, Goal, Problem};
use programs::{DiagnosisFields, ProgramRows};
use rustc_hash::FxHashSet;
use score::Score;
use std::borrow::Cow;

impl Report for Grades {
    fn render(&self, format: Format, style: &Style) -> String {
        if style.by_student {
            return programs::render(self, format, style);
        }
        let mut writer = GradeWriter::new(format, style);
        // With every row at hand, a table has a column for all that any has.
        let rows = writer.write_diagnosed(self, |_| {});
        into_text(rows) + &writer.closing()
    }

    fn page(&self, style: &Style) -> Option<String> {
        page::page(self, style)
    }
}

/// Writes graded rows as they come, and sums them up.
pub(crate) struct GradeWriter {
    format: Format,
    style: Style,
    /// The names of the fields that every row has, which a user's own column must not take.
    own_names: Vec<Cow<'static, str>>,
    /// The problem that text output last named.
    problem: Option<Problem>,
    /// The user's own columns, once a table's header has named them.
    columns: Option<Vec<Cow<'static, str>>>,
    score: Score,
    /// For each program that has been diagnosed, the fields that its rows end with.
    program_fields: Vec<Record>,
    /// What text says of those programs.
    diagnoses: String,
    /// For LaTeX, which is written at the end.
    held: Vec<Record>,
}

impl GradeWriter {
    pub fn new(format: Format, style: &Style) -> GradeWriter {
        let empty = Graded::new(0, None, Err(Error::input("")));
        GradeWriter {
            format,
            style: *style,
            own_names: Record::names_among([&GradeFields::new(&empty, style).0].into_iter()),
            problem: None,
            columns: None,
            score: Score::default(),
            program_fields: Vec::new(),
            diagnoses: String::new(),
            held: Vec::new(),
        }
    }

    /// As [`GradeWriter::write`], for the last rows. Plain answers are shown without a diagnosis.
    pub fn write_diagnosed(&mut self, grades: &Grades, warn: impl FnMut(String)) -> Vec<u8> {
        if grades.rows.iter().any(|row| grades.job.calls_for_diagnosis(row)) {
            let programs = ProgramRows::all(grades);
            self.program_fields = programs
                .iter()
                .map(|program| DiagnosisFields::new(program, &self.style).0)
                .collect();
            self.diagnoses = programs::text(&programs, &self.style);
        }
        self.write(&grades.rows, warn)
    }

    /// The output for the next rows. `warn` hears of each value that a table has no column for.
    pub fn write(&mut self, rows: &[Graded], warn: impl FnMut(String)) -> Vec<u8> {
        for row in rows {
            self.score.add(row);
        }
        match self.format {
            _ if rows.is_empty() => Vec::new(),
            Format::Text => self.text(rows).into_bytes(),
            Format::Json => self.format.rows(
                rows.iter().map(|row| GradeFields::new(row, &self.style).0.and(self.further(row))),
            ),
            Format::Csv | Format::Markdown => self.table(rows, warn),
            Format::Latex => {
                let records: Vec<_> = rows
                    .iter()
                    .map(|row| GradeFields::new(row, &self.style).0.and(self.further(row)))
                    .collect();
                self.held.extend(records);
                Vec::new()
            }
        }
    }

    /// Lines on all rows so far.
    pub fn summary(&self) -> Vec<String> {
        let mut lines = self.score.summary(self.diagnoses.is_empty());
        if !lines.is_empty() && !self.diagnoses.is_empty() {
            lines.push(String::new());
        }
        lines.extend(self.diagnoses.lines().map(String::from));
        lines
    }

    /// What follows the last row. Only text has room for the summary.
    pub fn closing(&self) -> String {
        if self.format == Format::Latex {
            return into_text(self.format.table(self.held.clone()));
        }
        let summary = self.summary();
        if self.format != Format::Text || summary.is_empty() {
            return String::new();
        }
        format!("\n{}\n", summary.join("\n"))
    }

    /// Any cost, the carried fields, and then the diagnosis, whose names yield to the user's.
    fn further(&self, row: &Graded) -> Record {
        let mut record = cost_fields(row).and(self.carried(row));
        let Some(first) = self.program_fields.first() else { return record };
        let absent =
            || Record(first.0.iter().map(|(name, _)| (name.clone(), Value::Absent)).collect());
        let program =
            row.program.map_or_else(absent, |program| self.program_fields[program].clone());
        for (mut name, value) in CountCheckFields::new(row).0.and(program).0 {
            while record.0.iter().any(|(taken, _)| *taken == name) {
                name = format!("graded_{name}").into();
            }
            record.0.push((name, value));
        }
        record
    }

    /// The solver's answer, and the user's own columns. A name that is taken gets a prefix.
    fn carried(&self, row: &Graded) -> Record {
        let mut carried = Record::default();
        if let Some(handin) = row.handin() {
            carried = carried.with::<&str>("student", &handin.student);
        }
        if row.is_from_solver {
            carried = carried.with::<Optional<String>>("program_answer", row.answer.clone());
        }
        if let Some(run) = &row.run {
            carried = carried.with::<Optional<String>>("read_from", run.read_from.clone());
        }
        let Some(fields) = &row.fields else { return carried };
        let users = users_columns(fields, &cost_fields(row).and(carried.clone()), &self.own_names);
        carried.and(users)
    }

    /// JSON objects may each have other members, but a table has those of its first rows.
    fn table(&mut self, rows: &[Graded], mut warn: impl FnMut(String)) -> Vec<u8> {
        let carried: Vec<_> = rows.iter().map(|row| self.further(row)).collect();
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
            records.push(GradeFields::new(row, &self.style).0.and(carried));
        }
        if is_first { self.format.first_rows(records) } else { self.format.rows(records) }
    }

    fn text(&mut self, rows: &[Graded]) -> String {
        let mut text = String::new();
        for row in rows {
            if let Some(Instance { problem, .. }) = &row.instance
                && self.problem.as_ref() != Some(problem)
            {
                self.problem = Some(problem.clone());
                text += &format!("{}\n", heading(problem, self.style.notation));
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
                    text.extend(count_remark(row).map(|remark| format!(", {remark}")));
                }
                (Ok(_), None) => {}
                (Err(error), _) => text += &format!("error: {}", self.style.error_text(error)),
            }
            for (name, value) in self.carried(row).0 {
                if let Value::Text(value) = value
                    && !value.is_empty()
                {
                    // Of a program that was run for this board, all that was read is shown.
                    let value = if row.run.is_some() { shortened(&value) } else { excerpt(&value) };
                    text += &format!("  {}={value}", excerpt(&name));
                }
            }
            text.push('\n');
        }
        text
    }
}

fields! {
    /// The verdict on one answer.
    pub(crate) GradeFields(row: &Graded, style: &Style) with { let grade = row.result.as_ref().ok(); } {
        /// The start, unless the row is bad.
        board: Optional<&Board> = row.instance.as_ref().map(|instance| &instance.board),
        /// The goal.
        goal: Optional<&Goal> = row.instance.as_ref().map(Instance::goal),
        /// Such as optimal, suboptimal, illegal or wrong.
        verdict: Optional<Verdict> = grade.map(|grade| grade.verdict),
        /// The least cost.
        distance: Optional<Option<u32>> = grade.map(|grade| grade.distance),
        /// What the answer costs beyond that.
        gap: Optional<Option<u64>> = grade.map(|grade| grade.gap),
        /// The first move that is not a best one, from 1.
        first_wasted_move: Optional<Option<usize>> = grade.map(|grade| grade.first_wasted_move),
        /// The first move that cannot be made, from 1.
        first_illegal_move: Optional<Option<usize>> = grade.map(|grade| grade.first_illegal_move),
        /// What is wrong with the answer.
        reason: Optional<&str> = grade.and_then(|grade| grade.reason.as_deref()),
        /// Its line in a table, or its number in a list, from 1.
        line: u64 = row.line,
        /// Why it could not be judged.
        error: Optional<String> = row.result.as_ref().err().map(|error| style.error_text(error)),
    }

    /// What a diagnosis adds to the verdict on one answer.
    pub(crate) CountCheckFields(row: &Graded) with {
        let reported = |counter| row.is_from_solver.then_some(row.counts[counter]);
        let expected = |counter| row.check.as_ref().and_then(|check| check.expected[counter]);
    } {
        /// The kind of mistake in the answer.
        fault: Optional<Fault> = row.result.as_ref().ok().and_then(|grade| grade.fault),
        program_expanded: OnRequest<Optional<u128>> = reported(Counter::Expanded),
        program_generated: OnRequest<Optional<u128>> = reported(Counter::Generated),
        program_queued: OnRequest<Optional<u128>> = reported(Counter::Queued),
        /// Whether its node counts are as they should be.
        counts_match: Optional<bool> = row.counts_match(),
        expected_expanded: Optional<u128> = expected(Counter::Expanded),
        expected_generated: Optional<u128> = expected(Counter::Generated),
        expected_queued: Optional<u128> = expected(Counter::Queued),
    }
}

/// The user's own columns. One whose name is among those `shown` or the `own_names` gets a prefix, unless it says the same.
fn users_columns(
    Fields { columns, values }: &Fields,
    shown: &Record,
    own_names: &[Cow<str>],
) -> Record {
    let mut taken: FxHashSet<_> = shown.0.iter().map(|(name, _)| name.to_string()).collect();
    let mut carried = Record::default();
    for (place, name) in columns.names.iter().enumerate() {
        let is_shown_already = ["cost_model", "puzzle"].contains(&&**name) && taken.contains(name);
        if !columns.is_users_own(place) || is_shown_already {
            continue;
        }
        let mut name = match name.trim() {
            "" => format!("column_{}", place + 1),
            name => name.to_owned(),
        };
        if taken.contains(&name) || own_names.iter().any(|own| *own == name) {
            name = format!("your_{name}");
        }
        while !taken.insert(name.clone()) {
            name = format!("{name}_{}", place + 1);
        }
        carried.0.push((name.into(), Optional::<String>::value(values.get(place).cloned())));
    }
    carried
}

/// Under unit costs there are none, and a column of either name is the user's own.
fn cost_fields(row: &Graded) -> Record {
    let Some(Instance { problem, .. }) =
        row.instance.as_ref().filter(|instance| !instance.problem.cost().is_unit())
    else {
        return Record::default();
    };
    Record::default()
        .with::<Optional<Option<u64>>>("cost", row.result.as_ref().ok().map(|grade| grade.cost))
        .with::<&Cost>("cost_model", problem.cost())
}

/// What is amiss with a row's counts.
fn count_remark(row: &Graded) -> Option<String> {
    let check = row.check.as_ref().filter(|check| !check.is_match)?;
    let difference = |counter: Counter| {
        let right = right_count(row, check, counter)?;
        Some(format!(
            "{} {} where {right} is expected",
            counter.name(),
            grouped(row.counts[counter]?)
        ))
    };
    Some(
        Counter::OF_NODES
            .into_iter()
            .find_map(difference)
            .unwrap_or_else(|| "counts unexplained".into()),
    )
}

/// What a row's count should be, as a number or a range, if it is not that.
fn right_count(row: &Graded, check: &CountCheck, counter: Counter) -> Option<String> {
    let exact = || check.expected[counter].map(|expected| expected..=expected);
    let range = check
        .possible
        .as_ref()
        .and_then(|ranges| ranges[counter as usize].clone())
        .or_else(exact)?;
    let [least, most] = [*range.start(), *range.end()].map(grouped);
    (!range.contains(&row.counts[counter]?))
        .then(|| if least == most { least } else { format!("{least} to {most}") })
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
        remarks
            .push(format!("{} {wasted} is the first wasted", instance.problem.cost().slide_name()));
    }
    // A compiler's message is left to the diagnosis, which has it once.
    remarks.extend(grade.reason.iter().flat_map(|reason| reason.lines().next()).map(String::from));
    remarks.join(", ")
}
