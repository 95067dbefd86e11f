//! `grade`: a solver's answers, from a table or by asking it.

mod class;
mod diagnosis;
mod doubts;
mod grader;
mod marks;
mod notation_errors;
mod outcome;
mod program;
mod students;
mod submission;
mod verdict;

pub(crate) use diagnosis::{
    CountCheck, CountsFinding, Departure, OtherReading, Overestimate, Unjudged,
};
pub use diagnosis::{Diagnosis, Standing};
pub(crate) use marks::{Credit, Mark, SEARCH_FAULT_SHARE};
pub(crate) use outcome::{failure_in, labelled};
pub(crate) use program::{Assignment, Failure, GradedProgram, Handin, StopReason, Template};
pub(crate) use students::STUDENT_COLUMNS;
pub(crate) use verdict::impossibility;
pub use verdict::{Grade, Verdict};

use super::Gathered;
use super::identify::Counts;
use crate::context::{Context, Meter};
use crate::error::{Place, Result, bad_input};
use crate::input::{Boards, Instance, Provenance, Task};
use crate::notation::{Fields, Notation};
use crate::search::Search;
use crate::solver::TimeLimit;
use crate::tiles::Board;
use grader::Grader;
use program::RunNote;
use submission::Submission;

/// Judges a solver's answers against the true distances. Any optimal path is accepted. Node counts are
/// checked too, and each program gets a [`Diagnosis`].
///
/// ```
/// use slidespace::{Boards, Context, GradeJob, Problem};
/// use slidespace::jobs::grade::Verdict;
///
/// let boards = Boards::from_list(vec!["123/405".parse()?], &Problem::new(&"123/450".parse()?));
/// let mut grades = GradeJob::new().ask_in(boards, |_board| Ok("LRR".into()), &Context::new())?;
/// assert_eq!(grades.rows.remove(0).result?.verdict, Verdict::Suboptimal);
/// # Ok::<(), slidespace::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GradeJob {
    notation: Notation,
    time_limit: TimeLimit,
    search: Option<Search>,
    student_column: Option<String>,
    /// Whether answers are only read and replayed, for a caller who knows the distances. A solver may then say that it
    /// has failed, as [`failure_in`] reads it.
    only_replays: bool,
}

/// A row for each answer.
#[derive(Debug)]
#[non_exhaustive]
pub struct Grades {
    /// In the order of the boards.
    pub rows: Vec<Graded>,
    /// One for each student, in the order of their first rows. Without a column that names them, all
    /// rows are one program's.
    pub diagnoses: Vec<Diagnosis>,
    pub(crate) job: GradeJob,
    pub(crate) origin: AnswerOrigin,
}

/// Where the answers came from, for the command that a page shows.
#[derive(Clone, Debug, Default)]
pub(crate) struct AnswerOrigin {
    /// The tool's flags, each with its value if it has one.
    pub flags: Vec<(&'static str, Option<String>)>,
}

impl AnswerOrigin {
    fn of(boards: &Boards) -> AnswerOrigin {
        let path = match &boards.provenance {
            Provenance::File(path) => path.display().to_string(),
            Provenance::OneBoard | Provenance::List => "answers.csv".into(),
        };
        AnswerOrigin { flags: vec![("file", Some(path))] }
    }
}

/// One row of [`Grades`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Graded {
    /// The board's line in a file, or its number in a list, from 1.
    pub line: u64,
    /// The board and its goal, unless the row has no sound one.
    pub instance: Option<Instance>,
    /// The judgement, or why there is none.
    pub result: Result<Grade>,
    /// What the solver said, if it was asked.
    pub answer: Option<String>,
    /// Whether the job asked a solver, and so has a column for its answers.
    pub(crate) is_from_solver: bool,
    /// The row as it was read, with the user's own columns.
    pub(crate) fields: Option<Fields>,
    pub(crate) counts: Counts,
    /// Whether it has counts that could not be read.
    pub(crate) has_bad_counts: bool,
    pub(crate) check: Option<CountCheck>,
    /// The place of its program's diagnosis, once there is one.
    pub(crate) program: Option<usize>,
    /// If a program was run for this board alone.
    pub(crate) run: Option<Box<RunNote>>,
}

impl Graded {
    /// A row whose board is bad, or has not been graded.
    pub(crate) fn new(line: u64, fields: Option<Fields>, result: Result<Grade>) -> Graded {
        Graded {
            line,
            instance: None,
            result,
            answer: None,
            is_from_solver: false,
            fields,
            counts: Counts::default(),
            has_bad_counts: false,
            check: None,
            program: None,
            run: None,
        }
    }

    /// What its student handed in, if it is from a folder of submissions.
    pub(crate) fn handin(&self) -> Option<&Handin> {
        self.run.as_ref()?.handin.as_deref()
    }

    /// The end of its program's output, if the answer in that is unclear.
    pub(crate) fn unclear_output(&self) -> Option<&str> {
        self.run.as_ref()?.unclear_output.as_deref()
    }

    /// Whether it would have had counts, if its table or program gave any.
    pub(crate) fn rules_out_counts(&self) -> bool {
        match &self.fields {
            Some(fields) if !self.is_from_solver => !Counts::have_column_in(fields),
            _ => self.answer.is_some() && self.instance.as_ref().is_some_and(Instance::is_solvable),
        }
    }

    /// Whether the job's search can give its node counts, or without one, the search that was found for its program.
    /// `None` if it has no counts.
    pub fn counts_match(&self) -> Option<bool> {
        self.check.as_ref().map(|check| check.is_match)
    }
}

/// Takes the rows as they are graded.
pub(crate) trait GradeSink {
    fn add(&mut self, row: Graded) -> Result<()>;

    /// Says that the next row may take a while, so that any which are held back can be shown.
    fn flush(&mut self) -> Result<()>;
}

impl GradeSink for Gathered<Graded> {
    fn add(&mut self, row: Graded) -> Result<()> {
        self.push(row)
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}

impl Default for GradeJob {
    fn default() -> GradeJob {
        GradeJob::new()
    }
}

impl GradeJob {
    /// For moves that name the blank's motion, with 30 seconds to prove each distance.
    pub fn new() -> GradeJob {
        GradeJob {
            notation: Notation::default(),
            time_limit: TimeLimit::DEFAULT,
            search: None,
            student_column: None,
            only_replays: false,
        }
    }

    /// What the answers' moves name.
    pub fn notation(self, notation: Notation) -> GradeJob {
        GradeJob { notation, ..self }
    }

    /// How long to seek each board's distance, where there is no table, and each program's convention.
    pub fn time_limit(self, time_limit: impl Into<TimeLimit>) -> GradeJob {
        GradeJob { time_limit: time_limit.into(), ..self }
    }

    /// The search that the programs were meant to be, which their node counts are checked against. A program is free in
    /// the order, prune rule, goal test, ties and heuristic, unless the search sets them.
    pub fn search(self, search: &Search) -> GradeJob {
        GradeJob { search: Some(search.clone()), ..self }
    }

    /// The table's column that names the student, if that is not `student`.
    pub fn student_column(self, name: &str) -> GradeJob {
        GradeJob { student_column: Some(name.into()), ..self }
    }

    fn activity(&self) -> &'static str {
        if self.only_replays { "asking" } else { "grading" }
    }

    pub(crate) fn only_replaying(self) -> GradeJob {
        GradeJob { only_replays: true, ..self }
    }

    /// Grades a table with the columns `board`, and `moves` or `length`, or under other costs `cost`. It may have `expanded`,
    /// `generated`, `queued` and `student` too. A bad row, or one whose distance is not proved in time,
    /// costs only itself.
    ///
    /// # Errors
    ///
    /// [`Input`](crate::Error::Input) if the table lacks those columns or has no board.
    /// [`File`](crate::Error::File) or [`Damaged`](crate::Error::Damaged) if it or a database fails,
    /// [`Limit`](crate::Error::Limit) if the rows outgrow the memory budget, and
    /// [`Cancelled`](crate::Error::Cancelled).
    pub fn run_in(&self, table: Boards, context: &Context) -> Result<Grades> {
        let mut gathered = Gathered::new(context);
        let origin = AnswerOrigin::of(&table);
        self.stream_table(table, &mut gathered, context)?;
        self.diagnose(gathered.rows, origin, context)
    }

    /// Asks `solver` about each board. It answers with the moves, their cost, or `unsolvable`, and may add
    /// counts as a program does, such as `RDRD expanded=4`.
    ///
    /// # Errors
    ///
    /// Whatever `solver` fails with, and those of [`GradeJob::run_in`].
    pub fn ask_in(
        &self,
        mut boards: Boards,
        mut solver: impl FnMut(&Board) -> Result<String>,
        context: &Context,
    ) -> Result<Grades> {
        let mut gathered = Gathered::new(context);
        self.stream_calling(&mut boards, &mut solver, &mut gathered, context)?;
        self.diagnose(gathered.rows, AnswerOrigin::of(&boards), context)
    }

    pub(crate) fn stream_calling(
        &self,
        boards: &mut Boards,
        solver: &mut dyn FnMut(&Board) -> Result<String>,
        sink: &mut dyn GradeSink,
        context: &Context,
    ) -> Result<()> {
        let mut grader = Grader::new(self, sink, context);
        let meter = boards
            .known()
            .map(|(known, _)| Meter::new(known.count(), context.stage(self.activity())));
        let mut answered = 0;
        while let Some(Task { line, instance, fields }) = boards.next_task()? {
            let row = match instance {
                Ok(instance) => {
                    let text = solver(&instance.board)?;
                    answered += 1;
                    let opening = format!("the answer for {}: ", instance.board);
                    let mut row = grader.grade_line(text, instance)?;
                    row.result = row
                        .result
                        .map_err(|fault| fault.opened_with(&opening, Place::board(answered)));
                    row
                }
                Err(fault) => Graded::new(line, None, Err(fault)),
            };
            grader.sink.add(Graded { line, fields, is_from_solver: true, ..row })?;
            meter.as_ref().map_or_else(|| context.check_cancel(), |meter| meter.add(1))?;
        }
        Ok(())
    }

    pub(crate) fn stream_table(
        &self,
        mut table: Boards,
        sink: &mut dyn GradeSink,
        context: &Context,
    ) -> Result<()> {
        table.expect_table();
        let mut grader = Grader::new(self, sink, context);
        let mut has_answers = false;
        while let Some(Task { line, instance, fields }) = table.next_task()? {
            let field = |name| fields.as_ref().map_or(Ok(None), |fields| fields.get(name));
            let moves = field("moves")?;
            let length = field("length")?;
            let is_priced =
                instance.as_ref().is_ok_and(|instance| !instance.problem.cost().is_unit());
            let cost = if is_priced { field("cost")? } else { None };
            has_answers |= moves.or(length).or(cost).is_some();
            let has_counts = fields.as_ref().is_some_and(Counts::have_column_in);
            let locate = |fault| table.provenance.locate(line, fault);
            let mut row = match instance {
                Ok(_) if !has_answers && !has_counts => {
                    let name = &table.provenance;
                    return Err(bad_input!(
                        "{name} needs a header with the columns board, and moves or {}",
                        if is_priced { "cost" } else { "length" }
                    ));
                }
                Ok(instance) => {
                    let submission = if has_answers {
                        Submission::parse(moves, length, cost, &instance)
                    } else {
                        Ok(Submission::CountsOnly)
                    };
                    let result = grader.grade(submission, &instance)?.map_err(locate);
                    Graded { instance: Some(instance), ..Graded::new(line, fields, result) }
                }
                Err(fault) => Graded::new(line, fields, Err(fault)),
            };
            self.student_in(&row)?;
            match row.fields.as_ref().filter(|_| has_counts).map(Counts::of_nodes_in) {
                Some(Ok(counts)) => row.counts = counts,
                Some(Err(fault)) => {
                    row.has_bad_counts = true;
                    if !self.only_replays {
                        context.warn(&locate(fault.then(", so its counts are not checked")))
                    }
                }
                None => {}
            }
            grader.sink.add(row)?;
        }
        Ok(())
    }
}
