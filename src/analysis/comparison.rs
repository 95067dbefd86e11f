//! The result of a comparison: the one model that every output format is made from.

use super::referee::Start;
use super::{SearchSummary, Share};
use crate::puzzle::Board;
use crate::search::{Outcome, Row};
use serde::{Deserialize, Serialize};

/// Which starts were run. Shard files hold this, so its names are part of their format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Coverage {
    #[serde(rename = "all")]
    Whole,
    Sample {
        count: u64,
        seed: u64,
    },
    #[serde(rename = "file")]
    Boards {
        count: u64,
        checksum: u32,
    },
}

/// By search, then by rival: the starts won on expansions, and on length.
pub(super) type Wins = Vec<Vec<[u64; 2]>>;

/// Several searches, judged from the same starts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// The goal.
    pub goal: Board,
    /// The number of starts.
    pub states: u64,
    /// Each search, in the order given.
    pub searches: Vec<SearchSummary>,
    /// False for a whole space above 9 cells, whose percentiles are within 0.1%.
    pub exact_quantiles: bool,
    pub(crate) coverage: Coverage,
    pub(crate) share: Share,
    pub(crate) max_nodes: Option<u64>,
    pub(crate) wins: Wins,
}

impl Comparison {
    /// The starts that `search` solved, and `rival` did not or only with more expansions.
    /// Both are places in [`Comparison::searches`]. `None` for a whole space above 9 cells.
    pub fn fewer_expansions(&self, search: usize, rival: usize) -> Option<u64> {
        Some(self.wins.get(search)?.get(rival)?[0])
    }

    /// As [`Comparison::fewer_expansions`], for the length of the solution.
    pub fn shorter_solutions(&self, search: usize, rival: usize) -> Option<u64> {
        Some(self.wins.get(search)?.get(rival)?[1])
    }

    /// For a sample, the share of all states that it has.
    pub(crate) fn sampled_share(&self) -> Option<f64> {
        let all = self.goal.shape().states().map_or(f64::INFINITY, |states| states as f64);
        matches!(self.coverage, Coverage::Sample { .. }).then_some(self.states as f64 / all)
    }
}

pub(super) fn count_wins(own: &[Row], rival: &[Row]) -> [u64; 2] {
    let mut wins = [0; 2];
    for (own, rival) in own.iter().zip(rival).filter(|(own, _)| own.outcome == Outcome::Solved) {
        let failed = rival.outcome != Outcome::Solved;
        wins[0] += u64::from(failed || own.expanded < rival.expanded);
        wins[1] += u64::from(failed || own.length < rival.length);
    }
    wins
}

/// One search from one start of a comparison.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StartResult {
    /// The start.
    pub board: Board,
    /// Its true distance.
    pub distance: u32,
    /// The search's place among those given.
    pub search: usize,
    /// How the search ended.
    pub outcome: Outcome,
    /// The number of moves found, if it solved the board.
    pub length: Option<u32>,
    /// Nodes expanded.
    pub expanded: u128,
    /// Nodes generated.
    pub generated: u128,
    pub(super) position: u64,
}

impl StartResult {
    pub(super) fn new(start: &Start, search: usize, row: &Row) -> StartResult {
        let (Start { board, distance, position }, Row { outcome, expanded, generated, .. }) =
            (start.clone(), *row);
        let length = (outcome == Outcome::Solved).then_some(row.length);
        StartResult { board, distance, search, outcome, length, expanded, generated, position }
    }

    /// The moves beyond the fewest, if it solved the board.
    pub fn gap(&self) -> Option<u32> {
        self.length.map(|length| length - self.distance)
    }
}
