//! The comparisons that one start is checked against, which are kept for the next start.

use super::Refusal;
use crate::commands::of_space::{self, SpaceCall};
use crate::commands::{Call, MAX_NODES, Settings};
use crate::error::{Result, past_limit};
use crate::jobs::compare::Compare;
use crate::jobs::described::DescribedComparison;
use crate::jobs::of_space::CompareSettings;
use crate::limits::MAX_LISTED_CELLS;
use crate::search::{Shortcut, Workload, plan};
use crate::solver::{Solver, TimeLimit};
use std::collections::VecDeque;
use std::time::Duration;

/// Each takes a few megabytes.
const KEPT: usize = 8;
/// The expansions that may be spent, since nobody asked for them by name. Each takes a few seconds, the second on a fast path.
/// They are counted and not timed, so that a start stands the same on every machine.
const BUDGETS: [u64; 2] = [30_000_000, 240_000_000];
/// The smallest sample, from which the work of the others is estimated, and those others.
const TRIAL: u64 = 30;
const SAMPLES: [u64; 2] = [1000, 100];
/// A larger space is not searched from every start.
const MAX_WHOLE: u64 = 400_000;

/// Each with the settings that gave it.
#[derive(Default)]
pub(super) struct Baselines(VecDeque<(Settings, DescribedComparison)>);

/// Runs the search from a sample or else from every start, with any node limit.
type Run<'a> = &'a dyn Fn(Option<u64>, Option<u64>) -> Result<DescribedComparison>;

impl Baselines {
    /// The search from as many starts as it can be run from in a few seconds.
    pub fn get(&mut self, call: &Call) -> Result<&DescribedComparison, Refusal> {
        let mut settings = call.request.settings.clone();
        settings.0.retain(|(name, _)| name != "expanded" && name != "distance");
        if let Some(place) = self.0.iter().position(|(known, _)| known.0 == settings.0) {
            return Ok(&self.0[place].1);
        }
        let result = if of_space::is_named(call)? { of_space(call)? } else { of_boards(call)? };
        self.0.truncate(KEPT - 1);
        self.0.push_front((settings, result));
        Ok(&self.0[0].1)
    }
}

fn of_boards(call: &Call) -> Result<DescribedComparison, Refusal> {
    let (problem, searches) = (call.problem()?, call.searches(&[])?);
    let run = |sample: Option<u64>, max_nodes: Option<u64>| {
        // Only the expansions are wanted, so no distance is worth a proof.
        let judge = Solver::new().limited_to(TimeLimit::of_search(Duration::ZERO));
        let mut compare = Compare::new(&problem, &searches[..1]).judge(judge).allow_unproved(true);
        compare = sample.into_iter().fold(compare, |compare, count| compare.sample(count, 0));
        let compare = max_nodes.into_iter().fold(compare, Compare::max_nodes);
        Ok(compare.run_in(&call.context)?.described(call.style.notation))
    };
    let states = problem.states().filter(|_| problem.shape().cells() <= MAX_LISTED_CELLS);
    let shortcut = states
        .map(|_| plan(&searches[0], &problem, Workload::WholeSpace))
        .transpose()?
        .and_then(|plan| plan.shortcut);
    match shortcut {
        Some(Shortcut::Counted | Shortcut::Swept(_)) => Ok(run(None, call.count(MAX_NODES)?)?),
        _ => widest(states, BUDGETS[usize::from(shortcut.is_some())], &run, call),
    }
}

fn of_space(call: &Call) -> Result<DescribedComparison, Refusal> {
    let mut space = SpaceCall::new(call)?;
    let searches = space.searches(call)?;
    space.load(&call.own_heuristics(), false, call)?;
    space.jobs.solver.time_limit = Duration::ZERO;
    let jobs = &space.jobs;
    let run = |sample: Option<u64>, max_nodes| {
        let starts =
            sample.map_or_else(|| jobs.whole_space(), |count| jobs.sampled_starts(count, 0))?;
        let settings =
            CompareSettings { searches: searches[..1].to_vec(), max_nodes, is_timed: false };
        jobs.compare(&starts, settings, Vec::new(), &|_, _| Ok(()), None)
    };
    let states = jobs.solver.quick_table()?.map(|table| table.solvable.len() as u64);
    widest(states.filter(|&states| states <= MAX_WHOLE), BUDGETS[0], &run, call)
}

/// `states` are those of a space that may be searched whole.
fn widest(
    states: Option<u64>,
    budget: u64,
    run: Run,
    call: &Call,
) -> Result<DescribedComparison, Refusal> {
    let (max_nodes, trial_size) = (call.count(MAX_NODES)?, states.unwrap_or(TRIAL).min(TRIAL));
    let trial_limit = max_nodes.unwrap_or(u64::MAX).min(budget / TRIAL);
    let trial = run(Some(trial_size), Some(trial_limit))?;
    let summary = &trial.searches[0].overall;
    if summary.gave_up > 0 && Some(trial_limit) != max_nodes {
        return Err(Refusal::TooLarge(past_limit!(
            "this search is too slow to be run from many starts here"
        )));
    }
    let fits = |starts: &u64| {
        summary.expanded.sum() * u128::from(*starts) <= u128::from(budget * trial_size)
    };
    let is_sample = |count: &u64| fits(count) && states.is_none_or(|states| *count < states);
    Ok(match SAMPLES.into_iter().find(is_sample) {
        _ if states.as_ref().is_some_and(fits) => run(None, max_nodes)?,
        Some(count) => run(Some(count), max_nodes)?,
        None => trial,
    })
}
