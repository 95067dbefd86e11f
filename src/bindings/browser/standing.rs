//! The comparisons that one start is checked against, which are kept for the next start.

use super::Refusal;
use crate::commands::{Call, MAX_NODES};
use crate::error::{Result, past_limit};
use crate::jobs::compare::Compare;
use crate::jobs::described::DescribedComparison;
use crate::limits::MAX_LISTED_CELLS;
use crate::search::Search;
use crate::solver::{Solver, TimeLimit};
use crate::tiles::Problem;
use std::collections::VecDeque;
use std::time::Duration;

/// Each takes a few megabytes.
const KEPT: usize = 8;
/// How long the searches may be expected to take, since nobody asked for them by name.
const PATIENCE: Duration = Duration::from_secs(8);
/// The samples to try where a whole space would take longer.
const SAMPLES: [u64; 3] = [1000, 100, 30];

#[derive(Default)]
pub(super) struct Baselines(VecDeque<DescribedComparison>);

impl Baselines {
    /// The search from as many starts as it can be run from in a few seconds.
    pub fn get(
        &mut self,
        problem: &Problem,
        search: &Search,
        call: &Call,
    ) -> Result<&DescribedComparison, Refusal> {
        let max_nodes = call.count(MAX_NODES)?;
        let is_wanted = |known: &DescribedComparison| {
            *known.problem() == problem.described(call.style.notation)
                && known.setup.max_nodes == max_nodes
                && known.searches[0].search.to_string() == search.to_string()
        };
        if let Some(place) = self.0.iter().position(is_wanted) {
            return Ok(&self.0[place]);
        }
        let result = widest_quick(problem, search, max_nodes, call)?.run_in(&call.context)?;
        self.0.truncate(KEPT - 1);
        self.0.push_front(result.described(call.style.notation));
        Ok(&self.0[0])
    }
}

fn widest_quick(
    problem: &Problem,
    search: &Search,
    max_nodes: Option<u64>,
    call: &Call,
) -> Result<Compare, Refusal> {
    let whole = (problem.shape().cells() <= MAX_LISTED_CELLS).then_some(None);
    let states = problem.states().unwrap_or(u64::MAX);
    let samples = SAMPLES.into_iter().filter(|&count| count < states).map(Some);
    let mut each_start = None;
    for sample in whole.into_iter().chain(samples) {
        // Only the expansions are wanted, so no distance is worth a proof.
        let judge = Solver::new().limited_to(TimeLimit::of_search(Duration::ZERO));
        let mut compare =
            Compare::new(problem, std::slice::from_ref(search)).judge(judge).allow_unproved(true);
        compare = sample.into_iter().fold(compare, |compare, count| compare.sample(count, 0));
        compare = max_nodes.into_iter().fold(compare, Compare::max_nodes);
        let starts = compare.total()? as f64;
        let seconds = match each_start {
            Some(known) => known,
            None => {
                let time = compare.time_by_trial(&call.context)?.unwrap_or_default();
                *each_start.insert(time.as_secs_f64() / starts)
            }
        };
        if seconds * starts <= PATIENCE.as_secs_f64() {
            return Ok(compare);
        }
    }
    Err(Refusal::TooLarge(past_limit!("this search is too slow to be run from many starts here")))
}
