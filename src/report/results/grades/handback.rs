//! What goes back to a course: the marks as CSV or for Gradescope, and a page for each student.

use super::feedback::{self, Feedback, board_of, result_in_words, what_happened};
use super::programs::ProgramRows;
use crate::jobs::grade::{Credit, Grades, Mark, SEARCH_FAULT_SHARE, Standing};
use crate::jobs::identify::Fault;
use crate::report::formats::fields::{Number, fields};
use crate::report::{Format, into_text};
use crate::text::printable;
use rustc_hash::FxHashSet;
use serde_json::json;

/// A file system allows 255 bytes, and a character has up to four.
const MAX_NAME_CHARACTERS: usize = 60;

pub(crate) struct Handback<'a> {
    students: Vec<(ProgramRows<'a>, Mark)>,
}

impl<'a> Handback<'a> {
    /// With marks `out_of` so many points.
    pub fn new(grades: &'a Grades, out_of: f64) -> Self {
        let marked = |program: ProgramRows<'a>| {
            let mark =
                Mark::new(program.diagnosis, &program.rows, grades.job.asked_search(), out_of);
            (program, mark)
        };
        Handback { students: ProgramRows::all(grades).into_iter().map(marked).collect() }
    }

    pub fn csv(&self) -> String {
        into_text(Format::Csv.table(
            self.students.iter().map(|(program, mark)| MarkFields::new(program, mark).0).collect(),
        ))
    }

    /// Gradescope's results.json is about one submission. For a class, this is an object that has one for each student.
    pub fn gradescope(&self) -> String {
        let results = |(program, mark): &(ProgramRows, Mark)| gradescope_results(program, mark);
        let json = match &self.students[..] {
            [only] => results(only),
            all => all.iter().map(|student| (student.0.label(), results(student))).collect(),
        };
        printable(&format!("{json:#}\n"))
    }

    /// Each page, with a name for its file that is safe on any system, and that differs from the others in more than case.
    pub fn pages(&self) -> impl Iterator<Item = (String, String)> {
        let mut taken = FxHashSet::default();
        self.students.iter().map(move |(program, mark)| {
            let safe = |sign: char| {
                if sign.is_alphanumeric() || " -_.()".contains(sign) { sign } else { '_' }
            };
            let name: String = program
                .diagnosis
                .student
                .iter()
                .flat_map(|name| name.chars())
                .map(safe)
                .take(MAX_NAME_CHARACTERS)
                .collect();
            let stem = Some(name.trim_matches([' ', '.', '-']))
                .filter(|stem| !stem.is_empty())
                .unwrap_or("feedback");
            let mut names = std::iter::once(format!("{stem}.html"))
                .chain((2..).map(|copy| format!("{stem} ({copy}).html")));
            let file = names
                .find(|name| taken.insert(name.to_lowercase()))
                .expect("the numbers do not end");
            (file, feedback::page(program, mark))
        })
    }
}

fields! {
    /// One student's mark.
    MarkFields(program: &ProgramRows, mark: &Mark) {
        student: String = program.label(),
        id: Option<&str> = program.rows.first().and_then(|row| row.handin()?.id.as_deref()),
        mark: Number = mark.points,
        out_of: Number = mark.out_of,
        boards_right: usize = mark.right,
        boards: usize = mark.boards,
        student_verdict: Standing = program.diagnosis.standing,
        faults: Vec<Fault> = program.diagnosis.faults.clone(),
        needs_review: bool = mark.needs_review,
    }
}

/// A test for each board, and one for the search. The score at the top overrides their sum, which rounding may move.
fn gradescope_results(program: &ProgramRows, mark: &Mark) -> serde_json::Value {
    let rounded = |points: f64| (points * 1e4).round() / 1e4;
    let status = |is_right| if is_right { "passed" } else { "failed" };
    let each = mark.out_of / mark.boards.max(1) as f64;
    let test = |board: String, is_right: bool, output: String| {
        let score = if is_right { rounded(each) } else { 0.0 };
        json!({"name": format!("Board {board}"), "score": score, "max_score": rounded(each), "status": status(is_right), "output": output})
    };
    let counted =
        program.rows.iter().zip(&mark.credits).filter(|&(_, &credit)| credit != Credit::LeftOut);
    let mut tests: Vec<_> = counted
        .map(|(row, &credit)| {
            let output = what_happened(row).filter(|_| credit == Credit::Wrong);
            test(
                board_of(row),
                credit == Credit::Right,
                output
                    .unwrap_or_else(|| format!("The answer is {}.", result_in_words(row, credit))),
            )
        })
        .collect();
    let missing = &program.diagnosis.unjudged.missing_boards;
    tests.extend(
        missing.iter().map(|board| test(board.to_string(), false, "There is no answer.".into())),
    );
    if mark.has_search_fault {
        let score = -rounded(SEARCH_FAULT_SHARE * each * mark.right as f64);
        tests.push(json!({"name": "The search", "score": score, "max_score": 0, "status": status(false), "output": feedback::rule()}));
    }
    json!({
        "score": mark.points,
        "output": Feedback::new(program).text(),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": tests,
    })
}
