//! What a search may spend, and what it reports.

use crate::error::{Error, Result, grouped};
use crate::machine::{Reservation, byte_size};
use crate::progress::{Progress, SILENT};
use crate::puzzle::Move;
use std::fmt;
use std::time::Instant;

/// How a search ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// It found a way to the goal.
    Solved,
    /// Its frontier ran empty.
    Exhausted,
    /// It reached the node limit.
    GaveUp,
    /// The board cannot reach the goal, so no search was made.
    #[default]
    Unsolvable,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["solved", "exhausted", "gave-up", "unsolvable"][*self as usize])
    }
}

/// One search from one board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// How it ended.
    pub outcome: Outcome,
    /// The moves found, if it solved the board.
    pub moves: Option<Vec<Move>>,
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
}

/// What a whole-space run keeps of one start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Row {
    pub outcome: Outcome,
    /// 0 unless solved.
    pub length: u32,
    pub expanded: u128,
    pub generated: u128,
    pub peak_frontier: u128,
    /// For A*: the expansions with f below the length found.
    pub below_optimum: u64,
}

impl Run {
    pub(crate) fn row(&self) -> Row {
        let Run { outcome, expanded, generated, peak_frontier, .. } = *self;
        let length = self.moves.as_ref().map_or(0, |moves| moves.len() as u32);
        Row { outcome, length, expanded, generated, peak_frontier, below_optimum: 0 }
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
    /// The highest key removed so far, and the expansions made before it.
    pub last_rise: (u128, u64),
}

impl Counters {
    pub const START: Counters = Counters {
        expanded: 0,
        generated: 0,
        visited: 0,
        peak_frontier: 1,
        max_depth: 0,
        last_rise: (0, 0),
    };

    pub fn row(&self, outcome: Outcome, length: u32) -> Row {
        Row {
            outcome,
            length,
            expanded: self.expanded.into(),
            generated: self.generated.into(),
            peak_frontier: self.peak_frontier as u128,
            below_optimum: if outcome == Outcome::Solved { self.last_rise.1 } else { 0 },
        }
    }

    pub fn run(&self, outcome: Outcome, moves: Option<Vec<Move>>) -> Run {
        let Row { expanded, generated, peak_frontier, .. } = self.row(outcome, 0);
        let (visited, max_depth) = (self.visited.into(), self.max_depth);
        Run { outcome, moves, expanded, generated, visited, peak_frontier, max_depth }
    }
}

/// Node and trail numbers have 32 bits, which this much memory cannot outgrow.
const MAX_SEARCH_MEMORY: u64 = 48 << 30;

const EXPANSIONS_PER_CHECK: u64 = 1 << 12;

#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub max_nodes: u64,
    /// A search that is still running then gives up.
    pub deadline: Option<Instant>,
    /// Hears the share of `max_nodes` that is spent.
    pub progress: Progress<'a>,
}

impl Budget<'_> {
    pub fn new(max_nodes: u64) -> Budget<'static> {
        Budget { max_nodes, deadline: None, progress: SILENT }
    }

    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }

    /// Whether a search must give up rather than expand one more node.
    #[inline]
    pub fn is_spent(&self, expanded: u64) -> bool {
        expanded == self.max_nodes || (Budget::is_check_due(expanded) && self.is_late())
    }

    /// Whether [`Budget::check`] is to be called before this expansion.
    #[inline]
    pub fn is_check_due(expanded: u64) -> bool {
        expanded % EXPANSIONS_PER_CHECK == EXPANSIONS_PER_CHECK - 1
    }

    /// Reports progress, and reserves room for a search that holds `bytes` to go on.
    #[cold]
    pub fn check(&self, expanded: u64, bytes: usize, memory: &mut Reservation) -> Result<()> {
        (self.progress)(expanded as f64 / self.max_nodes as f64);
        // Growing a table doubles it, so that much must still fit.
        let needed = 2 * bytes as u64;
        let reserved = match needed {
            ..=MAX_SEARCH_MEMORY => memory.grow("a search", needed),
            _ => Err(Error::limit(format!("a search may take {}", byte_size(MAX_SEARCH_MEMORY)))),
        };
        reserved.map_err(|cause| {
            Error::limit(format!(
                "out of memory after {} expansions: {cause}. Lower --max-nodes or --threads, or \
                 allow more",
                grouped(expanded)
            ))
        })
    }
}
