//! The results of any puzzle, with its states and moves as text. Reports are made from these.

use super::audit::Audit;
use super::compare::Comparison;
use super::solve::{Answer, Answers};
use super::stats::SolutionCounts;
use crate::domain::{Description, DistanceBins};
use crate::search::{Run, Search, Trace};
use std::sync::Arc;
use std::time::Duration;

pub(crate) type DescribedAnswer = Answer<DescribedSolved>;
pub(crate) type DescribedAnswers = Answers<DescribedSolved>;
pub(crate) type DescribedAudit = Audit<Description, String, String>;
pub(crate) type DescribedComparison = Comparison<Description, ListedState>;
pub(crate) type DescribedTrace = Trace<String, String>;

#[derive(Clone, Debug)]
pub(crate) struct ListedState {
    pub text: String,
    /// Its row in an export.
    pub index: Option<u64>,
}

/// Moves from some state, which are put into words only when they are shown.
pub(crate) trait Moves: Send + Sync {
    /// As a solution is written.
    fn text(&self) -> String;
    fn steps(&self) -> Box<dyn Iterator<Item = PathStep> + '_>;
}

/// One move, and the state after it.
pub(crate) struct PathStep {
    pub name: String,
    pub state: String,
}

#[derive(Clone)]
pub(crate) struct Path {
    pub length: usize,
    pub cost: u64,
    pub moves: Arc<dyn Moves>,
}

impl Path {
    /// The `start`, then the state after each move.
    pub fn states(&self, start: &str) -> Vec<String> {
        [start.into()].into_iter().chain(self.moves.steps().map(|step| step.state)).collect()
    }
}

#[derive(Clone)]
pub(crate) struct DescribedStart {
    pub puzzle: Arc<Description>,
    pub board: String,
    /// Why it cannot reach the goal, if it is known not to.
    pub unsolvable: Option<String>,
}

#[derive(Clone)]
pub(crate) struct DescribedSolved {
    pub start: DescribedStart,
    pub solution: Option<DescribedSolution>,
    /// That of a sample's search.
    pub run: Option<DescribedRun>,
}

#[derive(Clone)]
pub(crate) struct DescribedSolution {
    pub path: Path,
    pub lower_bound: u64,
    pub best_moves: Option<Vec<String>>,
    /// How many solutions are optimal.
    pub count: Option<u64>,
    pub all: Option<Vec<String>>,
}

impl DescribedSolution {
    pub fn distance(&self) -> Option<u64> {
        (self.path.cost == self.lower_bound).then_some(self.lower_bound)
    }
}

#[derive(Clone)]
pub(crate) struct DescribedRun {
    /// Only its outcome and counters are read.
    pub counts: Run,
    pub path: Option<Path>,
}

impl DescribedRun {
    pub fn cost(&self) -> Option<u64> {
        Some(self.path.as_ref()?.cost)
    }
}

/// A board of a handout.
pub(crate) struct Question {
    pub student: Option<String>,
    pub solved: DescribedSolved,
    /// The search that is to be worked by hand, with its trace.
    pub worked: Option<DescribedSearch>,
}

/// Searches from one start.
#[derive(Clone)]
pub(crate) struct DescribedSearches {
    pub start: DescribedStart,
    pub distance: Option<u64>,
    pub runs: Vec<DescribedSearch>,
}

#[derive(Clone)]
pub(crate) struct DescribedSearch {
    pub search: Search,
    pub run: DescribedRun,
    pub time: Duration,
    pub trace: Option<DescribedTrace>,
}

#[derive(Clone)]
pub(crate) struct DescribedCensus {
    pub puzzle: Description,
    /// The states in each bin.
    pub histogram: Vec<u64>,
    pub bins: DistanceBins,
    pub radius: u64,
    pub distance_sum: u128,
    /// Some of the states at the radius, and how many there are.
    pub hardest: Vec<String>,
    pub hardest_count: u64,
    pub solutions: Option<SolutionCounts>,
    /// Where it was stopped, if there are states beyond.
    pub max_distance: Option<u32>,
    /// In a graph, the states that cannot reach the goal.
    pub dead_ends: Option<u64>,
}

impl DescribedCensus {
    pub fn states(&self) -> u64 {
        self.histogram.iter().sum()
    }

    pub fn mean_distance(&self) -> f64 {
        self.puzzle.cost_unit.real(self.distance_sum as f64 / self.states() as f64)
    }
}
