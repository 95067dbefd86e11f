//! Grades one answer after another.

use super::outcome::without_outcome;
use super::submission::{Reply, Submission};
use super::verdict::{grade, replay};
use super::{Grade, GradeJob, GradeSink, Graded};
use crate::context::Context;
use crate::error::{Error, Result, bad_input};
use crate::input::Instance;
use crate::jobs::identify::Counts;
use crate::limits::MAX_ON_DEMAND_CELLS;
use crate::solver::Solver;
use crate::text::excerpt;

/// A line of these is drawn between boards, and is no empty list of moves.
const RULE_SIGNS: &str = "-=_.|> \t";

pub(super) struct Grader<'a> {
    pub job: &'a GradeJob,
    pub solver: Solver,
    pub sink: &'a mut dyn GradeSink,
}

impl<'a> Grader<'a> {
    pub fn new(job: &'a GradeJob, sink: &'a mut dyn GradeSink, context: &Context) -> Self {
        let solver = Solver::in_context(context.clone()).limited_to(job.time_limit);
        Grader { job, solver, sink }
    }

    /// The outer error stops the job, and the inner one costs only its row.
    pub fn grade(
        &mut self,
        submission: Result<Submission>,
        instance: &Instance,
    ) -> Result<Result<Grade>> {
        let notation = self.job.notation;
        if self.job.only_replays {
            return Ok(submission.map(|submission| replay(&submission, instance, notation).0));
        }
        // Rows that are done must not wait for a search.
        if instance.board.shape().cells() > MAX_ON_DEMAND_CELLS {
            self.sink.flush()?;
        }
        match submission
            .and_then(|submission| grade(&submission, instance, notation, &mut self.solver))
        {
            result @ (Ok(_) | Err(Error::Input { .. } | Error::Limit { .. })) => Ok(result),
            Err(failure) => Err(failure),
        }
    }

    /// Reads a line that a solver gave.
    pub fn read(&self, text: &str, instance: &Instance) -> Result<Reply> {
        if text.trim().len() > 2 && text.chars().all(|sign| RULE_SIGNS.contains(sign)) {
            return Err(bad_input!("'{}' is no answer", excerpt(text)));
        }
        let plain = self.job.only_replays.then(|| without_outcome(text));
        Reply::parse(plain.as_deref().unwrap_or(text), instance, self.job.notation)
    }

    /// The row for a line that a solver gave, but for its place in the input.
    pub fn grade_line(&mut self, text: String, instance: Instance) -> Result<Graded> {
        let reply = self.read(&text, &instance);
        let counts = reply.as_ref().map_or(Counts::default(), |reply| reply.counts);
        let result = self.grade(reply.map(|reply| reply.submission), &instance)?;
        Ok(Graded {
            instance: Some(instance),
            answer: Some(text),
            counts,
            ..Graded::new(0, None, result)
        })
    }
}
