//! The page of a graded class.

use super::programs::{ProgramRows, shared_reading, verdict_counts};
use super::score::Score;
use super::{count_remark, remarks};
use crate::jobs::grade::{Graded, Grades, Verdict};
use crate::jobs::identify::Fault;
use crate::report::Style;
use crate::report::formats::{Grid, Page};
use crate::report::words::{plural, quoted, supply_flags};
use crate::text::grouped;
use maud::{Markup, html};
use std::collections::BTreeMap;

/// How many of a student's failing rows are shown.
const SHOWN_ROWS: usize = 10;
const ANCHOR: &str = "student-";

/// `None` if no row has a sound board.
pub(super) fn page(grades: &Grades, style: &Style) -> Option<String> {
    let problem = &grades.rows.iter().find_map(|row| row.instance.as_ref())?.problem;
    let programs = ProgramRows::all(grades);
    let mut score = Score::default();
    grades.rows.iter().for_each(|row| score.add(row));
    let mut findings = Vec::from_iter(shared_reading(&programs));
    findings.extend(verdict_counts(&programs));
    findings.extend(score.summary(false));
    findings.extend(common_faults(&programs));
    let bad_rows = grades.rows.iter().filter(|row| row.program.is_none()).count();
    let mut notices = Vec::new();
    if bad_rows > 0 {
        notices.push(format!(
            "{} had no valid board, and counted for no student.",
            plural(bad_rows as u64, "row")
        ));
    }
    if grades
        .rows
        .iter()
        .filter_map(|row| row.instance.as_ref())
        .any(|instance| instance.problem != *problem)
    {
        notices.push(
            "The rows have different goals or costs, of which this page shows the first.".into(),
        );
    }
    let body = html! {
        h2 { "Verdicts" }
        (overview(&programs).html())
        h2 { "Diagnoses" }
        @for (number, program) in (1..).zip(&programs) { (section(number, program, style)) }
    };
    let method = html! { p {
        "Each answer was replayed and compared with the exact distance, and any optimal solution is accepted; "
        (style.notation.meaning())
        ". "
        @if grades.rows.iter().flat_map(|row| &row.instance).all(|instance| instance.problem.is_classic()) {
            "Node counts were compared with "
            @if let Some(search) = grades.job.asked_search() { code { (search) } ", and where they differ with " }
            "the conventions that real programs follow, and with what each search can give under any rule for ties. Where a correct search fits as well as a mistaken one, the program is taken to be correct."
        } @else if let Some(search) = grades.job.asked_search() {
            "Node counts were compared with " code { (search) } "."
        }
    } };
    let lead = match programs.first().and_then(|program| program.diagnosis.student.as_ref()) {
        Some(_) => format!(
            "{} from {}",
            plural(grades.rows.len() as u64, "row"),
            plural(programs.len() as u64, "student")
        ),
        None => format!("One program, on {}", plural(grades.rows.len() as u64, "board")),
    };
    let puzzle = &problem.described(style.notation);
    let mut command = flags_text(grades.origin.flags.iter().cloned().chain(grades.job.flags()));
    command += &supply_flags(
        grades.job.asked_search().into_iter().flat_map(|search| search.heuristic.parts()),
    );
    let title = format!("Grades on the {} puzzle", problem.shape());
    Some(
        Page {
            title,
            lead,
            puzzle,
            notices,
            findings,
            body,
            method,
            command: puzzle.command("grade", &command).map(|command| style.completed(command)),
        }
        .render(),
    )
}

/// Each flag with any value, after a space.
pub(super) fn flags_text(flags: impl Iterator<Item = (&'static str, Option<String>)>) -> String {
    let value_text = |value: Option<String>| {
        value.map(|value| format!(" {}", quoted(&value))).unwrap_or_default()
    };
    flags
        .map(|(flag, value)| format!(" --{}{}", flag.replace('_', "-"), value_text(value)))
        .collect()
}

fn common_faults(programs: &[ProgramRows]) -> Vec<String> {
    let mut counts = BTreeMap::<Fault, u64>::new();
    for &fault in programs.iter().flat_map(|program| &program.diagnosis.faults) {
        *counts.entry(fault).or_default() += 1;
    }
    let sentence = |(fault, count): (Fault, u64)| {
        format!("{fault}, in {}: {}.", plural(count, "program"), fault.explanation())
    };
    counts.into_iter().map(sentence).collect()
}

fn overview(programs: &[ProgramRows]) -> Grid {
    let mut grid = Grid::new(2, ["student", "verdict", "optimal", "counts that match"]);
    grid.anchor = Some(ANCHOR);
    let out_of = |part: u64, whole: u64| {
        if whole == 0 { "–".into() } else { format!("{} of {}", grouped(part), grouped(whole)) }
    };
    for program in programs {
        let (matched, counted) = program.matched_counts();
        let cells = [
            program.diagnosis.standing.to_string(),
            out_of(program.score.optimal, program.score.total()),
            out_of(matched, counted),
        ];
        grid.row(program.label(), cells);
    }
    grid
}

fn section(number: usize, program: &ProgramRows, style: &Style) -> Markup {
    let complaints: Vec<_> = program.rows.iter().filter_map(|row| complaint(row, style)).collect();
    html! { section.diagnosis id={ (ANCHOR) (number) } {
        h3 { (program.label()) " " span class={ "standing " (program.diagnosis.standing) } { (program.diagnosis.standing) } }
        p { (program.sentences(style).join(" ")) }
        @if !complaints.is_empty() { details {
            summary { (plural(complaints.len() as u64, "row")) " to look at" }
            ul {
                @for complaint in complaints.iter().take(SHOWN_ROWS) { li { (complaint) } }
                @if complaints.len() > SHOWN_ROWS { li { "and " (grouped((complaints.len() - SHOWN_ROWS) as u64)) " more" } }
            }
        } }
    } }
}

fn complaint(row: &Graded, style: &Style) -> Option<String> {
    let Some(instance) = &row.instance else {
        return row.result.as_ref().err().map(|error| style.error_text(error));
    };
    let of_answer = match &row.result {
        Ok(grade) if matches!(grade.verdict, Verdict::Optimal | Verdict::CountsOnly) => None,
        Ok(grade) => Some(format!("{}, {}", grade.verdict, remarks(grade, instance))),
        Err(error) => Some(style.error_text(error)),
    };
    let parts: Vec<_> = of_answer.into_iter().chain(count_remark(row)).collect();
    (!parts.is_empty())
        .then(|| format!("Line {}, {}: {}", row.line, instance.board, parts.join("; ")))
}
