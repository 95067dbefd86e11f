//! Keeps the runs of conventions, since the students of a class have the same boards.
//!
//! Most conventions are then ruled out for a student by comparing numbers, with no search.

use super::candidates::{SMALL_COUNT, Template};
use super::{Counting, Observation};
use crate::parallel::locked;
use crate::search::{Outcome, Run, Search};
use crate::tiles::{Board, Problem};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex};

/// These keep it under about 300 MB.
const MAX_SLOTS: usize = 1_500_000;
const MAX_MOVES: usize = 200;

#[derive(Default)]
pub(crate) struct RunMemo(FxHashMap<BatchesKey, Vec<Arc<Batch>>>);

/// All that the batches of a template depend on.
#[derive(PartialEq, Eq, Hash)]
struct BatchesKey {
    template: String,
    problem: Problem,
    is_small: bool,
    has_depth_limits: bool,
}

/// Searches with one heuristic, and the runs that have been kept of them.
pub(super) struct Batch {
    pub searches: Vec<Search>,
    /// For each board, a slot for each search. `None` if no run is kept.
    runs: Option<Mutex<FxHashMap<Board, Vec<Option<Run>>>>>,
}

impl RunMemo {
    /// Those that `make` gives for a template, which is asked once for counts of each order of size.
    pub(super) fn batches(
        &mut self,
        template: &Template,
        problem: &Problem,
        first_count: u128,
        has_depth_limits: bool,
        make: impl FnOnce() -> Vec<Vec<Search>>,
    ) -> Vec<Arc<Batch>> {
        let slots = |batch: &Arc<Batch>| {
            batch.runs.as_ref().map_or(0, |runs| locked(runs).len()) * batch.searches.len()
        };
        if self.0.values().flatten().map(slots).sum::<usize>() > MAX_SLOTS {
            self.0.clear();
        }
        let template = format!("{} {:?} {}", template.base, template.fixed, template.is_brief);
        let key = BatchesKey {
            template,
            problem: problem.clone(),
            is_small: first_count <= SMALL_COUNT,
            has_depth_limits,
        };
        let keeping = |searches| Arc::new(Batch { searches, runs: Some(Mutex::default()) });
        self.0.entry(key).or_insert_with(|| make().into_iter().map(keeping).collect()).clone()
    }
}

impl Batch {
    /// It keeps no run.
    pub fn for_one_use(searches: Vec<Search>) -> Arc<Batch> {
        Arc::new(Batch { searches, runs: None })
    }

    pub fn keeps_runs(&self) -> bool {
        self.runs.is_some()
    }

    /// The places of the searches whose kept runs miss no more of the observations than is allowed.
    pub fn still_possible(
        &self,
        observations: &[Observation],
        allowed_misses: usize,
    ) -> Vec<usize> {
        let all = 0..self.searches.len();
        let Some(runs) = self.runs.as_ref().map(locked) else { return all.collect() };
        let known: Vec<_> = observations
            .iter()
            .filter_map(|observation| Some((observation, runs.get(&observation.board)?)))
            .collect();
        let is_possible = |&place: &usize| {
            let mut counting = Counting::ANY;
            let mut misses = known.iter().filter(|(observation, runs)| {
                let Some(run) = runs[place].as_ref().filter(|run| settles(run, observation)) else {
                    return false;
                };
                counting
                    .narrowed(observation.counts, run, &self.searches[place])
                    .inspect(|&narrowed| counting = narrowed)
                    .is_none()
            });
            misses.nth(allowed_misses).is_none()
        };
        all.filter(is_possible).collect()
    }

    pub fn run(&self, place: usize, observation: &Observation) -> Option<Run> {
        let runs = locked(self.runs.as_ref()?);
        runs.get(&observation.board)?[place]
            .as_ref()
            .filter(|run| settles(run, observation))
            .cloned()
    }

    pub fn keep(&self, place: usize, board: &Board, run: &Run) {
        if let Some(runs) = self
            .runs
            .as_ref()
            .filter(|_| run.moves.as_ref().is_none_or(|moves| moves.len() <= MAX_MOVES))
        {
            locked(runs).entry(board.clone()).or_insert_with(|| vec![None; self.searches.len()])
                [place] = Some(run.clone());
        }
    }
}

/// Whether the run has ended by itself, or has gone clearly past the counts.
fn settles(run: &Run, observation: &Observation) -> bool {
    run.outcome != Outcome::GaveUp || run.expanded >= observation.max_nodes().into()
}
