//! A program's rows, as its diagnosis sees them.

use crate::error::{Error, Result};
use crate::input::Instance;
use crate::jobs::grade::Grade;
use crate::jobs::identify::{Counter, Counts, Fault, MAX_COUNT, Observation, Reported};
use crate::search::Search;

/// This many rows are enough to find a convention, which is then checked on all.
const EVIDENCE_ROWS: usize = 24;
/// Smaller counts say little, and are used only for want of others.
const TELLING_COUNT: u128 = 30;

/// One board of a program's work.
pub(crate) struct Work<'a> {
    pub line: u64,
    pub instance: &'a Instance,
    pub result: &'a Result<Grade>,
    pub counts: Counts,
    /// Whether the program printed something, in which no answer could be made out.
    pub is_unclear: bool,
    pub has_vague_count: bool,
}

impl<'a> Work<'a> {
    pub fn fault(&self) -> Option<Fault> {
        match self.result {
            Ok(grade) => grade.fault,
            // That its distance was not proved is no fault of the program's.
            Err(Error::Limit { .. }) => None,
            Err(_) if self.is_unclear => None,
            Err(_) => Some(Fault::Unreadable),
        }
    }

    /// Whether its solution is one that `search` may give, or `None` if that turns on an unproved distance.
    pub fn is_within_bound(&self, search: &Search) -> Option<bool> {
        let grade = self.result.as_ref().ok()?;
        let (cost, distance) = grade.cost.zip(grade.distance_range.as_ref())?;
        if search.cost_at_limit(&self.instance.problem).is_some_and(|most| cost > most) {
            return Some(false);
        }
        let Some(bound) = search.intended_bound() else { return Some(true) };
        let is_within = bound.allows(cost, *distance.start());
        (is_within == bound.allows(cost, *distance.end())).then_some(is_within)
    }

    pub fn cost(&self) -> Option<u64> {
        self.result.as_ref().ok()?.proved_cost()
    }

    /// A search from an unsolvable board is never run, so there is nothing to hold its counts against.
    pub fn has_counts(&self) -> bool {
        !self.counts.is_empty() && self.instance.is_solvable()
    }

    pub fn reported(&self) -> Reported<'a> {
        let mut counts = self.counts;
        counts[Counter::Length] = self.cost().map(u128::from);
        let distance = self.result.as_ref().ok().and_then(|grade| grade.distance);
        Reported { instance: self.instance, counts, distance, is_vague: self.has_vague_count }
    }

    pub fn observation(&self) -> Observation {
        let Reported { instance, counts, distance, .. } = self.reported();
        Observation { board: instance.board.clone(), counts, distance, line: self.line }
    }
}

/// The rows to find a convention by: of the commonest problem, and spread over the quicker half of those
/// whose counts are large enough to tell.
pub(super) fn evidence_among<'a>(rows: &[&'a Work<'a>]) -> Vec<&'a Work<'a>> {
    let mut rows: Vec<_> =
        rows.iter().copied().filter(|row| row.counts.most_nodes() <= Some(MAX_COUNT)).collect();
    rows.sort_by_key(|row| (row.instance.problem.goal().tiles(), row.counts.most_nodes()));
    let by_problem = rows.chunk_by(|left, right| left.instance.problem == right.instance.problem);
    let rows = by_problem.max_by_key(|rows| rows.len()).unwrap_or_default();
    let too_small = rows.partition_point(|row| row.counts.most_nodes() < Some(TELLING_COUNT));
    let rows = &rows[too_small.min(rows.len().saturating_sub(EVIDENCE_ROWS))..];
    let stride = (rows.len() / 2 / EVIDENCE_ROWS).max(1);
    rows.iter().copied().step_by(stride).take(EVIDENCE_ROWS).collect()
}
