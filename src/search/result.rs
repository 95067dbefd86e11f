//! What a search reports.

use super::Prune;
use crate::keywords::keywords;
use crate::numbers::narrow;
use crate::tiles::{Board, Move, Operator, Problem, slides_of};
use serde::{Deserialize, Serialize};
use std::time::Duration;

keywords! {
    /// How a search ended.
    #[derive(Default)]
    #[non_exhaustive]
    pub Outcome, "outcome":
        /// It found a way to the goal.
        Solved = "solved",
        /// Its frontier ran empty.
        Exhausted = "exhausted",
        /// It reached the node limit.
        GaveUp = "gave-up",
        /// The board cannot reach the goal, so no search was made.
        #[default]
        Unsolvable = "unsolvable",
        /// It is a local search, and it ended away from the goal.
        Stuck = "stuck",
        /// It is a user's solver, and its answer is no solution.
        Wrong = "wrong",
        /// It is a user's file of results, which lacks this start.
        Missing = "missing",
}

/// One search from one board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// How it ended.
    pub outcome: Outcome,
    /// The single slides found, if it solved the board.
    pub moves: Option<Vec<Move>>,
    /// What they cost. Under unit costs it is their number.
    pub cost: Option<u32>,
    /// Nodes whose children were made.
    pub expanded: u128,
    /// Children made. The start is not one.
    pub generated: u128,
    /// Nodes taken from the frontier and not dropped.
    pub visited: u128,
    /// The most entries that the frontier held.
    pub peak_frontier: u128,
    /// The greatest depth of a queued node.
    pub max_depth: u32,
    /// Children put on the frontier. The start is not one.
    pub queued: u128,
    /// Expansions of a state that was expanded before. `None` if it keeps no record of states.
    pub reexpanded: Option<u64>,
    /// Nodes taken from the frontier that the prune rule dropped.
    pub dropped: u64,
    /// For an anytime search, each solution or bound that was better than the last.
    pub improvements: Vec<Improvement>,
    /// Where it stops at a child, the earlier siblings that a program which queues each child at once
    /// has queued.
    pub(crate) unqueued_siblings: u8,
}

/// The best solution of an anytime search at the end of a round.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Improvement {
    /// What it costs.
    pub cost: u64,
    /// The weight of that round.
    pub weight: f64,
    /// With a consistent heuristic, the cost is at most this many times the distance.
    pub bound: f64,
    /// The expansions so far.
    pub expanded: u64,
}

/// Its numbers are always finite.
impl Eq for Improvement {}

/// What a whole-space run keeps of one start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Row {
    pub outcome: Outcome,
    /// These two are 0 unless solved.
    pub length: u32,
    pub cost: u64,
    pub expanded: u128,
    pub generated: u128,
    pub peak_frontier: u128,
    pub queued: u128,
    pub reexpanded: Option<u64>,
    /// The expansions that it could not avoid: for A*, those with f below the cost found.
    pub below_optimum: u64,
    /// How long the search took. It is 0 unless that was timed.
    pub nanoseconds: u64,
    pub omits: Omissions,
}

/// The figures that a user's solver has not given. A [`Row`] has 0 for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Omissions {
    pub length: bool,
    pub expanded: bool,
    pub generated: bool,
    pub peak_frontier: bool,
    pub queued: bool,
}

impl Row {
    /// For a start that has no figures at all.
    pub fn without_figures(outcome: Outcome) -> Row {
        let omits = Omissions {
            length: true,
            expanded: true,
            generated: true,
            peak_frontier: true,
            queued: true,
        };
        Row { outcome, omits, ..Row::default() }
    }

    pub fn timed(self, time: Duration) -> Row {
        Row { nanoseconds: time.as_nanos().try_into().unwrap_or(u64::MAX).max(1), ..self }
    }
}

/// The size of a solution.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PathCost {
    /// In single slides.
    pub length: u32,
    pub cost: u64,
}

impl Run {
    /// For a run that took each slide to cost 1.
    pub(crate) fn priced(self, start: &Board, problem: &Problem) -> Run {
        Run { cost: self.moves.as_ref().map(|moves| problem.cost_of(start, moves)), ..self }
    }

    pub(crate) fn row(&self) -> Row {
        let Run { outcome, expanded, generated, peak_frontier, queued, reexpanded, .. } = *self;
        let length = self.moves.as_ref().map_or(0, |moves| narrow(moves.len()));
        Row {
            outcome,
            length,
            cost: self.cost.unwrap_or(0).into(),
            expanded,
            generated,
            peak_frontier,
            queued,
            reexpanded,
            ..Row::default()
        }
    }
}

/// The counters while a search runs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Counters {
    pub expanded: u64,
    pub generated: u64,
    pub visited: u64,
    pub peak_frontier: usize,
    pub max_depth: u32,
    pub queued: u64,
    pub reexpanded: Option<u64>,
    pub dropped: u64,
    pub unqueued_siblings: u8,
    /// The highest key removed so far.
    pub highest_key: i128,
    /// The expansions that were made before the first node with that key.
    pub below_highest_key: u64,
}

/// What a loop gives back.
pub(crate) struct Ending<A = Move> {
    pub outcome: Outcome,
    /// Nothing unless solved.
    pub path_cost: PathCost,
    /// The solution, if there is one and the loop was to keep it.
    pub moves: Option<Vec<A>>,
    pub counters: Counters,
    pub improvements: Vec<Improvement>,
    /// By the context's clock, when the search ended, if more was worked out afterwards.
    pub ended_at: Option<Duration>,
}

impl Counters {
    pub const START: Counters = Counters {
        expanded: 0,
        generated: 0,
        visited: 0,
        peak_frontier: 1,
        max_depth: 0,
        queued: 0,
        reexpanded: None,
        dropped: 0,
        unqueued_siblings: 0,
        highest_key: 0,
        below_highest_key: 0,
    };

    /// [`Counters::START`] for a search with this prune rule.
    pub fn under(prune: Prune) -> Counters {
        Counters { reexpanded: prune.detects_duplicates().then_some(0), ..Counters::START }
    }

    /// Counts a child at this depth as queued.
    #[inline]
    pub fn queue(&mut self, depth: u32) {
        self.queued += 1;
        self.max_depth = self.max_depth.max(depth);
    }

    /// Notes the key of the node that is about to be expanded.
    #[inline]
    pub fn note_key(&mut self, key: i128) {
        if key > self.highest_key {
            self.highest_key = key;
            self.below_highest_key = self.expanded;
        }
    }

    #[inline]
    pub fn note_frontier(&mut self, size: usize) {
        self.peak_frontier = self.peak_frontier.max(size);
    }

    #[inline]
    pub fn note_reexpansion(&mut self) {
        self.reexpanded = self.reexpanded.map(|count| count + 1);
    }

    pub fn row(&self, outcome: Outcome, PathCost { length, cost }: PathCost) -> Row {
        Row {
            outcome,
            length,
            cost,
            expanded: self.expanded.into(),
            generated: self.generated.into(),
            peak_frontier: self.peak_frontier as u128,
            queued: self.queued.into(),
            reexpanded: self.reexpanded,
            below_optimum: if outcome == Outcome::Solved { self.below_highest_key } else { 0 },
            ..Row::default()
        }
    }

    pub fn solved<A>(self, path_cost: PathCost, moves: Option<Vec<A>>) -> Ending<A> {
        Ending { path_cost, moves, ..self.failed(Outcome::Solved) }
    }

    /// Each action has the cost and the length 1, until the caller works those out.
    pub fn solved_by<A>(self, moves: Vec<A>) -> Ending<A> {
        let length = narrow(moves.len());
        self.solved(PathCost { length, cost: length.into() }, Some(moves))
    }

    pub fn failed<A>(self, outcome: Outcome) -> Ending<A> {
        Ending {
            outcome,
            path_cost: PathCost::default(),
            moves: None,
            counters: self,
            improvements: Vec::new(),
            ended_at: None,
        }
    }
}

impl<A> Ending<A> {
    pub fn row(&self) -> Row {
        self.counters.row(self.outcome, self.path_cost)
    }
}

impl Ending<Operator> {
    pub fn in_slides(self) -> Ending {
        let Ending { outcome, path_cost, moves, counters, improvements, ended_at } = self;
        Ending { outcome, path_cost, moves: moves.map(slides_of), counters, improvements, ended_at }
    }
}

impl Ending {
    /// With the length and cost that its slides have from `start`.
    pub fn priced(mut self, start: &Board, problem: &Problem) -> Ending {
        if let Some(moves) = &self.moves {
            self.path_cost = PathCost {
                length: narrow(moves.len()),
                cost: problem.cost_of(start, moves).into(),
            };
        }
        self
    }

    /// The expansions before the first node with the highest key that was removed, solved or not.
    pub fn below_highest_key(&self) -> u64 {
        self.counters.below_highest_key
    }

    pub fn into_run(mut self) -> Run {
        let cost = (self.outcome == Outcome::Solved).then(|| narrow(self.path_cost.cost));
        Run { moves: self.moves.take(), cost, ..self.counted() }
    }
}

impl<A> Ending<A> {
    /// Its outcome and counters, without the solution.
    pub fn counted(self) -> Run {
        let Row { outcome, expanded, generated, peak_frontier, queued, reexpanded, .. } =
            self.row();
        Run {
            outcome,
            moves: None,
            cost: None,
            expanded,
            generated,
            visited: self.counters.visited.into(),
            peak_frontier,
            max_depth: self.counters.max_depth,
            queued,
            reexpanded,
            dropped: self.counters.dropped,
            improvements: self.improvements,
            unqueued_siblings: self.counters.unqueued_siblings,
        }
    }
}
