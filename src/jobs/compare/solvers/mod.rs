//! A user's own solver in a comparison: a program, a function, or a file of its results.

mod answer;
mod bad_answers;
mod results;

pub(crate) use bad_answers::{BadAnswers, WrongAnswer};
pub(crate) use results::ResultsFile;

use super::{Setup, Start};
use crate::context::Context;
use crate::error::{Result, bad_input};
use crate::heuristic::user::Supplier;
use crate::input::Boards;
use crate::jobs::grade::{Assignment, GradeJob, GradeSink, Graded, GradedProgram};
use crate::notation::Notation;
use crate::platform::HAS_FILES;
use crate::search::{Outcome, Row};
use crate::tiles::Board;
use answer::Answer;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::Arc;

/// Answers a board as a program that is graded does.
pub type SolverFunction = dyn Fn(&Board) -> Result<String> + Send + Sync;

/// Where a solver's answers come from.
#[derive(Clone)]
pub(crate) enum Answers {
    Program(Arc<dyn Fn() -> Box<dyn GradedProgram> + Send + Sync>),
    /// A program that is run once for each start.
    EachStart(Arc<Assignment>),
    Function(Arc<SolverFunction>),
    File(Arc<ResultsFile>),
}

/// What a result keeps of a solver. Its names are part of the shard format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SolverInfo {
    pub name: String,
    /// A function has none.
    pub supply: Option<Supplier>,
    /// Of a file's answers.
    pub checksum: Option<u32>,
    /// What its moves name, as `--notation` takes it.
    pub notation: String,
}

impl SolverInfo {
    /// What tells it from other solvers. A file is known by its answers, wherever it lies.
    pub fn identity(&self) -> String {
        let source = match (self.checksum, &self.supply) {
            (Some(checksum), _) => format!("results with the checksum {checksum:08x}"),
            (None, Some(Supplier::Command(text) | Supplier::File(text))) => text.clone(),
            (None, None) => "a function".into(),
        };
        format!("{} ({source})", self.name)
    }
}

impl Answers {
    /// The row of each start. `bad` is told of those that are wrong or missing.
    pub(super) fn rows(
        &self,
        starts: &[Start],
        notation: Notation,
        setup: &Setup,
        bad: &mut BadAnswers,
        context: &Context,
    ) -> Result<Vec<Row>> {
        let job = GradeJob::new().notation(notation).only_replaying();
        let boards = || {
            Boards::from_list(
                starts.iter().map(|start| start.board.clone()).collect(),
                &setup.problem,
            )
        };
        let mut judged = JudgedRows { starts, setup, bad, rows: Vec::with_capacity(starts.len()) };
        match self {
            Answers::Program(start) => {
                job.stream_asking(boards(), &mut *start(), &mut judged, context)?
            }
            Answers::EachStart(assignment) if HAS_FILES => {
                job.stream_running(boards(), assignment, &mut judged, context)?
            }
            Answers::EachStart(_) => return Err(bad_input!("there are no programs in a browser")),
            Answers::Function(function) => {
                let mut times = Vec::new();
                let mut timed = |board: &Board| {
                    let began = context.now();
                    function(board).inspect(|_| times.push(context.since(began)))
                };
                job.stream_calling(&mut boards(), &mut timed, &mut judged, context)?;
                for (row, time) in judged.rows.iter_mut().zip(times) {
                    if setup.is_timed
                        && row.nanoseconds == 0
                        && !matches!(row.outcome, Outcome::Wrong | Outcome::Missing)
                    {
                        *row = row.timed(time);
                    }
                }
            }
            Answers::File(file) => {
                for (place, start) in starts.iter().enumerate() {
                    context.check_cancel_at(place)?;
                    judged.push(file.answer(&start.board));
                }
            }
        }
        Ok(judged.rows)
    }
}

impl fmt::Debug for Answers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad("Answers")
    }
}

/// Takes the answers in the order of the starts.
struct JudgedRows<'a> {
    starts: &'a [Start],
    setup: &'a Setup,
    bad: &'a mut BadAnswers,
    rows: Vec<Row>,
}

impl JudgedRows<'_> {
    fn push(&mut self, answer: &Answer) {
        let start = &self.starts[self.rows.len()];
        let row = answer.judged(start, &self.setup.problem).unwrap_or_else(|reason| {
            self.bad.add_wrong(start, reason);
            Row::without_figures(Outcome::Wrong)
        });
        if row.outcome == Outcome::Missing {
            self.bad.add_missing(start);
        }
        self.rows.push(if self.setup.is_timed { row } else { Row { nanoseconds: 0, ..row } });
    }
}

impl GradeSink for JudgedRows<'_> {
    fn add(&mut self, row: Graded) -> Result<()> {
        let board = &self.starts[self.rows.len()].board;
        let locate = |fault| bad_input!("the answer for {board}: ").quoting(&fault);
        self.push(&Answer::of(&row).map_err(locate)?);
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}
