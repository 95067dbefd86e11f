//! Keeps the runs of conventions, since the students of a class have the same boards.

use crate::parallel::locked;
use crate::search::{GoalTest, Key, Outcome, Prune, Run, Search, TieRule};
use crate::tiles::{Board, Move, Problem};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex};

/// These keep it under about 200 MB.
const MAX_RUNS: usize = 400_000;
const MAX_MOVES: usize = 200;

#[derive(Default)]
pub(crate) struct RunMemo(FxHashMap<(String, Problem), Arc<KeptRuns>>);

/// Those of one algorithm and heuristic.
#[derive(Default)]
pub(super) struct KeptRuns(Mutex<FxHashMap<(Variant, Board), Run>>);

/// The keys in which they differ.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Variant {
    order: [Move; 4],
    prune: Prune,
    test: GoalTest,
    ties: TieRule,
    limit: Option<u32>,
}

impl RunMemo {
    pub(super) fn like(&mut self, search: &Search, problem: &Problem) -> Arc<KeptRuns> {
        if self.0.values().map(|runs| locked(&runs.0).len()).sum::<usize>() > MAX_RUNS {
            self.0.clear();
        }
        let spec = search
            .spec(|key| ![Key::Order, Key::Prune, Key::Test, Key::Ties, Key::Limit].contains(&key));
        self.0.entry((spec, problem.clone())).or_default().clone()
    }
}

impl KeptRuns {
    /// A run that was allowed at least `max_nodes`, or did not need them.
    pub fn get(&self, search: &Search, board: &Board, max_nodes: u64) -> Option<Run> {
        let runs = locked(&self.0);
        let is_enough =
            |run: &&Run| run.outcome != Outcome::GaveUp || run.expanded >= max_nodes.into();
        let run = runs.get(&key(search, board)).filter(is_enough)?;
        // What is found must not depend on what an earlier student's counts allowed.
        let is_over = run.expanded > max_nodes.into();
        Some(if is_over { Run { outcome: Outcome::GaveUp, ..Run::default() } } else { run.clone() })
    }

    pub fn keep(&self, search: &Search, board: &Board, run: &Run) {
        if run.moves.as_ref().is_none_or(|moves| moves.len() <= MAX_MOVES) {
            locked(&self.0).insert(key(search, board), run.clone());
        }
    }
}

fn key(search: &Search, board: &Board) -> (Variant, Board) {
    let Search { order, prune, test, ties, limit, .. } = *search;
    (Variant { order, prune, test, ties, limit }, board.clone())
}
