//! Runs conventions on the boards that have counts, and drops each at its first miss.

use super::shortlist::{drop_far_off, drop_rarest};
use super::{Counting, Inquiry, Observation};
use crate::analysis::single::counted;
use crate::context::{Meter, Stage};
use crate::error::{Result, Setting, past_limit};
use crate::input::Instance;
use crate::numbers::narrow;
use crate::puzzle::Board;
use crate::search::{
    GoalTest, Limits, Outcome, Plan, Run, Runner, Search, Shortcut, Workload, Workspace, plan,
};
use rayon::prelude::*;
use std::time::Duration;

pub(crate) const MAX_COUNT: u128 = 10_000_000;
/// What a search may expand from a board of which only the length is given.
const MAX_UNCOUNTED_NODES: u64 = 200_000;

/// How one convention fared.
pub(super) struct Tried {
    pub search: Search,
    /// From the first board that it missed, or else from the first of all.
    pub run: Run,
    pub counting: Counting,
    /// The observations that it fitted before it was dropped.
    pub fitted: usize,
    /// The places of those that it missed.
    pub misses: Vec<usize>,
    /// Whether any of its solutions was longer than the distance.
    pub was_longer: bool,
}

fn try_one(
    search: &Search,
    observations: &[Observation],
    allowed_misses: usize,
    mut run_from: impl FnMut(&Observation) -> Result<Run>,
) -> Result<Tried> {
    let mut tried = Tried {
        search: search.clone(),
        run: Run::default(),
        counting: Counting::ANY,
        fitted: 0,
        misses: Vec::new(),
        was_longer: false,
    };
    for (place, observation) in observations.iter().enumerate() {
        let run = run_from(observation)?;
        let length = run.moves.as_ref().map(|moves| narrow::<u32>(moves.len()));
        tried.was_longer |=
            length.zip(observation.distance).is_some_and(|(length, distance)| length > distance);
        match tried.counting.narrowed(observation.counts, &run, search) {
            Some(counting) => {
                tried.counting = counting;
                tried.fitted += 1;
            }
            None => tried.misses.push(place),
        }
        if place == 0 || tried.misses == [place] {
            tried.run = run;
        }
        if tried.misses.len() > allowed_misses {
            break;
        }
    }
    Ok(tried)
}

/// Whether `test=batch` could fit where `test=child` has this run. It makes the goal's later siblings too,
/// and differs in nothing else.
fn batch_could_fit(child: &Tried, observations: &[Observation]) -> bool {
    let Some(&missed) = child.misses.first() else { return true };
    (0..4).any(|siblings| {
        let run = Run { generated: child.run.generated + siblings, ..child.run.clone() };
        Counting::ANY.narrowed(observations[missed].counts, &run, &child.search).is_some()
    })
}

fn differ_only_in_test(left: &Search, right: &Search) -> bool {
    left.order == right.order
        && left.prune == right.prune
        && left.ties == right.ties
        && left.limit == right.limit
}

pub(super) fn require_in_time(stage: Stage, deadline: Duration) -> Result<()> {
    if stage.now() <= deadline {
        return Ok(());
    }
    let error = past_limit!("there are too many conventions to try in time: set keys in ");
    let error = error.naming(Setting::Searches).then(", as in astar:h=manhattan, or raise ");
    Err(error.naming(Setting::TimeLimit))
}

impl Inquiry<'_> {
    /// The searches must have one heuristic. Each runs until it is clearly past a board's counts.
    pub(super) fn try_all(
        &mut self,
        searches: &[Search],
        observations: &[Observation],
        allowed_misses: usize,
    ) -> Result<Vec<Tried>> {
        let Inquiry { problem, stage, deadline, .. } = *self;
        let mut tried = Vec::new();
        let mut to_run = Vec::new();
        for search in searches {
            stage.check_cancel()?;
            let plan = plan(search, problem, Workload::Variants)?;
            if plan.shortcut == Some(Shortcut::Counted) {
                let count =
                    |observation: &Observation| self.count(search, &plan, &observation.board);
                tried.push(try_one(search, observations, allowed_misses, count)?);
            } else {
                to_run.push(search);
            }
        }
        let Some(&first) = to_run.first() else { return Ok(tried) };
        let first_plan = plan(first, problem, Workload::Variants)?;
        let runner = Runner::new(first, &first_plan, problem, stage.context)?;
        drop_far_off(&mut to_run, &observations[..=allowed_misses], &runner, problem, stage)?;
        drop_rarest(&mut to_run, observations[0].counts.most_expansions().unwrap_or(0));
        let meter = Meter::new(to_run.len() as u64, stage);
        let families: Vec<_> =
            to_run.chunk_by(|left, right| differ_only_in_test(left, right)).collect();
        let found = families.into_par_iter().map_init(Workspace::default, |workspace, family| {
            meter.add(family.len() as u64)?;
            let mut found: Vec<Tried> = Vec::new();
            for search in family {
                if let Some(child) = found
                    .first()
                    .filter(|first| allowed_misses == 0 && first.search.test == GoalTest::Child)
                {
                    // No later goal test can stop a search sooner than test=child does.
                    if child.run.outcome == Outcome::GaveUp {
                        break;
                    }
                    if search.test == GoalTest::Batch && !batch_could_fit(child, observations) {
                        continue;
                    }
                }
                let plan = plan(search, problem, Workload::Variants)?;
                let mut searcher = runner.searcher(search, &plan);
                found.push(try_one(search, observations, allowed_misses, |observation| {
                    let most = observation
                        .counts
                        .most_expansions()
                        .map(|most| narrow::<u64>(most.min(MAX_COUNT)));
                    let max_nodes = most.map_or(MAX_UNCOUNTED_NODES, |most| most + most / 8 + 16);
                    let limits =
                        Limits { max_nodes, deadline: Some(deadline), stage: stage.quiet() };
                    let run = searcher(&observation.board, &limits, workspace)?.into_run();
                    // A search that was cut off by the clock must not pass for one that is too long.
                    require_in_time(stage, deadline).map(|()| run)
                })?);
            }
            Ok(found)
        });
        tried.extend(found.collect::<Result<Vec<_>>>()?.into_iter().flatten());
        Ok(tried)
    }

    fn count(&mut self, search: &Search, plan: &Plan, board: &Board) -> Result<Run> {
        let instance = Instance { board: board.clone(), problem: self.problem.clone() };
        Ok(counted(search, plan, &instance, None, self.solver)?.expect("such a board has a table"))
    }
}
