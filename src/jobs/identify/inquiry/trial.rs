//! Runs conventions on the boards that have counts, and drops each at its first miss.

use super::candidates::SMALL_COUNT;
use super::inference::{OrderFreeRuns, with_later_siblings};
use super::memo::Batch;
use super::shortlist::{drop_far_off, drop_rarest};
use super::{Counting, Identifier, Observation};
use crate::context::{Meter, Stage};
use crate::error::{Result, Setting, past_limit};
use crate::input::Instance;
use crate::jobs::search::counted;
use crate::numbers::narrow;
use crate::parallel;
use crate::search::{
    GoalTest, Limits, Outcome, Plan, Run, Runner, Search, Shortcut, Workload, Workspace, plan,
};
use crate::tiles::{Board, Problem};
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

/// `run_from` is given an observation's place, and the ways of counting that are left.
fn try_one(
    search: &Search,
    observations: &[Observation],
    allowed_misses: usize,
    mut run_from: impl FnMut(usize, Counting) -> Result<Run>,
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
        let run = run_from(place, tried.counting)?;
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

fn differ_only_in_test(left: &Search, right: &Search) -> bool {
    left.order == right.order
        && left.prune == right.prune
        && left.ties == right.ties
        && left.limit == right.limit
}

pub(crate) fn require_in_time(stage: Stage, deadline: Duration) -> Result<()> {
    if stage.now() <= deadline {
        return Ok(());
    }
    let error = past_limit!("there are too many conventions to try in time: set keys in ");
    let error = error.naming(Setting::Searches).then(", as in astar:h=manhattan, or raise ");
    Err(error.naming(Setting::TimeLimit))
}

/// What the searches with one heuristic share.
struct Trial<'a> {
    problem: &'a Problem,
    observations: &'a [Observation],
    allowed_misses: usize,
    runner: Runner<'a>,
    order_free: OrderFreeRuns,
    batch: &'a Batch,
    deadline: Duration,
    stage: Stage<'a>,
}

impl Trial<'_> {
    /// The searches at these places differ only in `test`, with `child` first.
    fn try_family(&self, family: &[usize], workspace: &mut Workspace) -> Result<Vec<Tried>> {
        let mut found = Vec::new();
        let mut child_runs: Vec<Run> = Vec::new();
        for &member in family {
            let search = &self.batch.searches[member];
            // No later goal test can stop a search sooner than test=child does.
            if let Some(run) = child_runs
                .first()
                .filter(|run| run.outcome == Outcome::GaveUp && self.allowed_misses == 0)
            {
                self.batch.keep(member, &self.observations[0].board, run);
                continue;
            }
            let plan = plan(search, self.problem, Workload::Variants)?;
            let mut searcher = None;
            let run_from = |place: usize, counting: Counting| {
                let observation = &self.observations[place];
                let child = child_runs.get(place).filter(|_| search.test == GoalTest::Batch);
                let inferred = || {
                    child.and_then(|child| with_later_siblings(child, search, self.problem.goal()))
                };
                let mut new_run = || -> Result<Run> {
                    if let Some(run) = inferred().or_else(|| self.stand_in(search, place, counting))
                    {
                        return Ok(run);
                    }
                    let searcher =
                        searcher.get_or_insert_with(|| self.runner.searcher(search, &plan));
                    let run = searcher(&observation.board, &self.limits(observation), workspace)?
                        .into_run();
                    // A search that was cut off by the clock must not pass for one that is too long.
                    require_in_time(self.stage, self.deadline)?;
                    self.order_free.keep(search, place, &run);
                    Ok(run)
                };
                let run = match self.batch.run(member, observation) {
                    Some(run) => run,
                    None => {
                        new_run().inspect(|run| self.batch.keep(member, &observation.board, run))?
                    }
                };
                if search.test == GoalTest::Child {
                    child_runs.push(run.clone());
                }
                Ok(run)
            };
            found.push(try_one(search, self.observations, self.allowed_misses, run_from)?);
        }
        Ok(found)
    }

    /// Another order's run will do, unless it is one that is shown: the first, or a miss. A class is shown none.
    fn stand_in(&self, search: &Search, place: usize, counting: Counting) -> Option<Run> {
        let counts = self.observations[place].counts;
        let run = self.order_free.get(search, place)?;
        (self.batch.keeps_runs()
            || (place > 0 && counting.narrowed(counts, &run, search).is_some()))
        .then_some(run)
    }

    /// A run that is kept goes further, so that it serves the next student's higher count too.
    fn limits(&self, observation: &Observation) -> Limits<'_> {
        let max_nodes = observation.max_nodes() * if self.batch.keeps_runs() { 2 } else { 1 };
        Limits { deadline: Some(self.deadline), ..Limits::new(max_nodes, self.stage.quiet()) }
    }
}

impl Observation {
    /// A search that expands this many nodes is clearly past the board's counts.
    pub(super) fn max_nodes(&self) -> u64 {
        let most = self.counts.most_expansions().map(|most| narrow::<u64>(most.min(MAX_COUNT)));
        most.map_or(MAX_UNCOUNTED_NODES, |most| most + most / 8 + 16)
    }
}

impl Identifier<'_> {
    /// Leaves out the searches that the batch's kept runs rule out.
    pub(super) fn try_all(
        &mut self,
        batch: &Batch,
        observations: &[Observation],
        allowed_misses: usize,
    ) -> Result<Vec<Tried>> {
        let Identifier { problem, stage, deadline, .. } = *self;
        let searches = &batch.searches;
        let mut tried = Vec::new();
        let mut to_run = Vec::new();
        for member in batch.still_possible(observations, allowed_misses) {
            stage.check_cancel()?;
            let search = &searches[member];
            let plan = plan(search, problem, Workload::Variants)?;
            if plan.shortcut == Some(Shortcut::Counted) {
                let count = |place: usize, _| {
                    let board = &observations[place].board;
                    self.count(search, &plan, board).inspect(|run| batch.keep(member, board, run))
                };
                tried.push(try_one(search, observations, allowed_misses, count)?);
            } else {
                to_run.push(member);
            }
        }
        let Some(first) = to_run.first().map(|&member| &searches[member]) else { return Ok(tried) };
        let first_plan = plan(first, problem, Workload::Variants)?;
        let runner = Runner::new(first, &first_plan, problem, stage.context)?;
        let first_count = observations[0].counts.most_expansions().unwrap_or(0);
        // Probes would be made again for each student, and short runs only once.
        if !batch.keeps_runs() || first_count > SMALL_COUNT {
            drop_far_off(
                &mut to_run,
                searches,
                &observations[..=allowed_misses],
                &runner,
                problem,
                stage,
            )?;
        }
        drop_rarest(&mut to_run, searches, first_count);
        let meter = Meter::new(to_run.len() as u64, stage);
        let families: Vec<_> = to_run
            .chunk_by(|&left, &right| differ_only_in_test(&searches[left], &searches[right]))
            .collect();
        let trial = Trial {
            problem,
            observations,
            allowed_misses,
            runner,
            order_free: OrderFreeRuns::default(),
            batch,
            deadline,
            stage,
        };
        let found =
            parallel::map_with(families.into_iter(), 1, Workspace::default, |workspace, family| {
                meter.add(family.len() as u64)?;
                trial.try_family(family, workspace)
            });
        tried.extend(found?.into_iter().flatten());
        Ok(tried)
    }

    fn count(&mut self, search: &Search, plan: &Plan, board: &Board) -> Result<Run> {
        let instance = Instance { board: board.clone(), problem: self.problem.clone() };
        Ok(counted(search, plan, &instance, None, self.solver)?.expect("such a board has a table"))
    }
}
