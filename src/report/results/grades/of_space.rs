//! Graded answers on a puzzle other than the classic board.

use super::page::flags_text;
use super::users_columns;
use crate::domain::Description;
use crate::jobs::grade::{Standing, Verdict};
use crate::jobs::identify::{Counter, Fault};
use crate::jobs::of_space::{Judgement, SpaceGrade, SpaceGrades};
use crate::report::formats::fields::{Number, OnRequest, Optional, fields};
use crate::report::formats::{Grid, Page};
use crate::report::words::{plural, quoted, supply_flags};
use crate::report::{Format, Record, Report, Style, into_text};
use crate::text::{excerpt, grouped};
use maud::html;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// How many failing rows a page shows.
const SHOWN_ROWS: usize = 200;

/// The rows of one program.
struct Student<'a> {
    name: Option<&'a str>,
    rows: Vec<&'a SpaceGrade>,
}

impl Student<'_> {
    fn count(&self, verdict: Verdict) -> u64 {
        self.rows.iter().flat_map(|row| &row.result).filter(|own| own.verdict == verdict).count()
            as u64
    }

    fn verdict(&self) -> Standing {
        let has = |is_such: fn(&SpaceGrade) -> bool| self.rows.iter().any(|row| is_such(row));
        if has(|row| row.result.as_ref().is_ok_and(|own| own.verdict != Verdict::Optimal)) {
            Standing::Faulty
        } else if has(|row| row.counts_match() == Some(false)) {
            Standing::Unexplained
        } else if has(|row| row.result.is_err()) {
            Standing::Incomplete
        } else {
            Standing::Correct
        }
    }

    fn faults(&self) -> Vec<Fault> {
        self.rows
            .iter()
            .flat_map(|row| &row.result)
            .filter_map(|own| own.fault)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }
}

impl SpaceGrades {
    /// In the order of their first rows.
    fn students(&self) -> Vec<Student<'_>> {
        let (mut students, mut places) = (Vec::new(), FxHashMap::default());
        for row in self.rows.iter().filter(|row| row.board.is_some() || row.student.is_some()) {
            let name = row.student.as_deref();
            let place = *places.entry(name.map(str::to_lowercase)).or_insert_with(|| {
                students.push(Student { name, rows: Vec::new() });
                students.len() - 1
            });
            students[place].rows.push(row);
        }
        students
    }

    pub(crate) fn summary(&self) -> String {
        let all = Student { name: None, rows: self.rows.iter().collect() };
        let verdicts = [Verdict::Optimal, Verdict::Suboptimal, Verdict::Illegal, Verdict::Wrong];
        let mut counts =
            Vec::from(verdicts.map(|verdict| format!("{} {verdict}", grouped(all.count(verdict)))));
        let others = [
            (self.rows.iter().filter(|row| row.result.is_err()).count(), "not graded"),
            (
                self.rows.iter().filter(|row| row.counts_match() == Some(false)).count(),
                "with other node counts",
            ),
        ];
        counts.extend(
            others
                .iter()
                .filter(|(count, _)| *count > 0)
                .map(|&(count, words)| format!("{} {words}", grouped(count as u64))),
        );
        format!("{}: {}.", plural(self.rows.len() as u64, "answer"), counts.join(", "))
    }

    fn overview(&self) -> Grid {
        let mut grid = Grid::new(3, ["student", "verdict", "faults", "optimal", "answers"]);
        for student in self.students() {
            let faults: Vec<_> = student.faults().iter().map(Fault::to_string).collect();
            let [optimal, answers] =
                [student.count(Verdict::Optimal), student.rows.len() as u64].map(grouped);
            grid.row(
                student.name.map_or("the program".into(), excerpt),
                [student.verdict().to_string(), faults.join(", "), optimal, answers],
            );
        }
        grid
    }

    fn sentence(&self, row: &SpaceGrade, style: &Style) -> String {
        let judgement = match &row.result {
            Ok(judgement) => judgement,
            Err(error) => return format!("error: {}", style.error_text(error)),
        };
        let unit = self.puzzle.cost_unit;
        let mut remarks = vec![judgement.verdict.to_string()];
        remarks.extend((!judgement.is_solvable).then(|| "unsolvable".into()));
        remarks.extend(
            judgement.distance.map(|distance| format!("distance {}", unit.shown(distance))),
        );
        remarks.extend(
            gap(judgement).filter(|&gap| gap > 0).map(|gap| format!("gap {}", unit.shown(gap))),
        );
        let wasted = judgement
            .first_wasted_move
            .filter(|&wasted| Some(wasted) != judgement.first_illegal_move);
        remarks.extend(wasted.map(|wasted| format!("move {wasted} is the first wasted")));
        remarks.extend(judgement.reason.clone());
        remarks.extend(Counter::OF_NODES.into_iter().find_map(|counter| {
            let (own, expected) = row.counts[counter]
                .zip(row.expected?[counter])
                .filter(|(own, expected)| own != expected)?;
            Some(format!(
                "{} {} where {} is expected",
                counter.name(),
                grouped(own),
                grouped(expected)
            ))
        }));
        let student = row.student.as_deref().map(|name| format!("  student={}", excerpt(name)));
        format!(
            "{}  {}{}",
            row.board.as_deref().unwrap_or_default(),
            remarks.join(", "),
            student.unwrap_or_default()
        )
    }

    fn record(&self, row: &SpaceGrade, style: &Style) -> Record {
        let own = SpaceGradeFields::new(row, &self.puzzle, style).0;
        let carried = row.fields.as_ref().map(|fields| users_columns(fields, &own, &[]));
        own.and(carried.unwrap_or_default())
    }
}

fn gap(judgement: &Judgement) -> Option<u64> {
    judgement.cost?.checked_sub(judgement.distance?)
}

impl Report for SpaceGrades {
    fn render(&self, format: Format, style: &Style) -> String {
        let mut records: Vec<_> = match format {
            Format::Text if style.by_student => {
                return format!(
                    "{}\n{}\n{}\n",
                    self.puzzle.heading(),
                    self.overview().text(),
                    self.summary()
                );
            }
            Format::Text => {
                let lines: String = self
                    .rows
                    .iter()
                    .map(|row| format!("{:>5}  {}\n", row.line, self.sentence(row, style)))
                    .collect();
                return format!("{}\n{lines}\n{}\n", self.puzzle.heading(), self.summary());
            }
            _ if style.by_student => {
                self.students().iter().map(|student| SpaceStudentFields::new(student).0).collect()
            }
            _ => self.rows.iter().map(|row| self.record(row, style)).collect(),
        };
        if format != Format::Json {
            let columns = Record::names_among(records.iter());
            records.iter_mut().for_each(|record| drop(record.arrange(&columns)));
        }
        into_text(format.table(records))
    }

    fn page(&self, style: &Style) -> Option<String> {
        let failing: Vec<_> = self.rows.iter().filter(|row| !row.is_right()).collect();
        let body = html! {
            h2 { "Verdicts" }
            (self.overview().html())
            @if !failing.is_empty() {
                h2 { "Rows to look at" }
                ul {
                    @for row in failing.iter().take(SHOWN_ROWS) { li { "Line " (row.line) ": " (self.sentence(row, style)) } }
                    @if failing.len() > SHOWN_ROWS { li { "and " (grouped((failing.len() - SHOWN_ROWS) as u64)) " more" } }
                }
            }
        };
        let method = html! { p {
            "Each answer was replayed and compared with the exact distance, and any optimal solution is accepted. "
            @if let Some(search) = &self.search { "Node counts were compared with " code { (search) } "." }
        } };
        let search = self.search.as_ref().map(|search| {
            format!(" -s {}{}", quoted(&search.to_string()), supply_flags(search.heuristic.parts()))
        });
        let flags = self
            .origin
            .as_ref()
            .map(|origin| flags_text(origin.flags.iter().cloned()) + &search.unwrap_or_default());
        let page = Page {
            title: format!("Grades on the {}", self.puzzle.name),
            lead: plural(self.rows.len() as u64, "row"),
            puzzle: &self.puzzle,
            notices: Vec::new(),
            findings: vec![self.summary()],
            body,
            method,
            command: flags
                .and_then(|flags| self.puzzle.command("grade", &flags))
                .map(|command| style.completed(command)),
        };
        Some(page.render())
    }
}

fields! {
    /// The fields that a classic board's grade has, and the puzzle.
    SpaceGradeFields(row: &SpaceGrade, puzzle: &Description, style: &Style) with {
        let own = row.result.as_ref().ok();
        let real = |cost: Option<u64>| cost.map(|cost| puzzle.cost_unit.real_of(cost));
        let expected = |counter| row.expected.map(|expected| expected[counter]);
    } {
        board: Optional<&str> = row.board.as_deref(),
        goal: &str = &puzzle.goal,
        verdict: Optional<Verdict> = own.map(|own| own.verdict),
        distance: Optional<Option<Number>> = own.map(|own| real(own.distance)),
        gap: Optional<Option<Number>> = own.map(|own| real(gap(own))),
        first_wasted_move: Optional<Option<usize>> = own.map(|own| own.first_wasted_move),
        first_illegal_move: Optional<Option<usize>> = own.map(|own| own.first_illegal_move),
        reason: Optional<&str> = own.and_then(|own| own.reason.as_deref()),
        line: u64 = row.line,
        error: Optional<String> = row.result.as_ref().err().map(|error| style.error_text(error)),
        cost: Optional<Option<Number>> = own.map(|own| real(own.cost)),
        cost_model: &str = &puzzle.cost_model,
        puzzle: Optional<&str> = puzzle.puzzle.as_deref(),
        student: OnRequest<&str> = row.student.as_deref().filter(|_| !row.fields.iter().any(|fields| matches!(fields.get("student"), Ok(Some(_))))),
        program_answer: OnRequest<&str> = row.answer.as_deref(),
        fault: Optional<Fault> = own.and_then(|own| own.fault),
        counts_match: OnRequest<bool> = row.counts_match(),
        expected_expanded: OnRequest<Optional<u128>> = expected(Counter::Expanded),
        expected_generated: OnRequest<Optional<u128>> = expected(Counter::Generated),
        expected_queued: OnRequest<Optional<u128>> = expected(Counter::Queued),
    }

    /// Some of the fields that a student of the classic board has.
    SpaceStudentFields(student: &Student) {
        student: Option<&str> = student.name,
        student_verdict: Standing = student.verdict(),
        answers: usize = student.rows.len(),
        optimal: u64 = student.count(Verdict::Optimal),
        faults: Vec<Fault> = student.faults(),
    }
}
