//! One type for each of the tool's commands. Each has builder methods for its settings, and a
//! `run_in` that takes a [`Context`](crate::Context) and gives one typed result.

mod audit;
mod build;
mod compare;
mod export;
mod grade;
mod identify;
mod merge;
#[cfg(feature = "cli")]
pub(crate) mod own_values;
#[cfg(feature = "cli")]
mod respondent;
mod resume;
mod sample;
mod search;
mod solve;
mod stats;
#[cfg(test)]
mod tests;
mod verify;

pub use audit::AuditJob;
pub use build::{BuildJob, Built, BuiltFile};
pub use compare::{Compare, LeftOut};
pub use export::{Array, ExportJob, Exported};
pub use grade::{GradeJob, Graded, Grades};
pub use identify::{Identified, IdentifyJob};
pub use merge::MergeJob;
pub use resume::ResumeJob;
pub use sample::Sample;
pub use search::{SearchJob, SearchRun, Searched};
pub use solve::{Answer, Answers, SolveJob, Solved};
pub use stats::StatsJob;
pub use verify::{FileKind, Verified, VerifyJob};
#[cfg(feature = "cli")]
pub(crate) use {
    audit::AuditSample, grade::AnswerOrigin, grade::Examinee, grade::GradeSink, grade::Stoppage,
    respondent::Questions, respondent::Respondent,
};

use crate::context::{Context, Reservation};
use crate::error::Result;

/// The rows of a result that is gathered whole, which count against the budget while it grows.
pub(crate) struct Gathered<T> {
    pub rows: Vec<T>,
    memory: Reservation,
}

impl<T> Gathered<T> {
    pub fn new(context: &Context) -> Self {
        Gathered { rows: Vec::new(), memory: context.budget.empty_reservation() }
    }

    pub fn push(&mut self, row: T) -> Result<()> {
        if self.rows.len() == self.rows.capacity() {
            // The list doubles, and a row holds about as much again outside it.
            self.memory.grow("holding every row", 4 * size_of_val(&self.rows[..]) as u64)?;
        }
        self.rows.push(row);
        Ok(())
    }
}
