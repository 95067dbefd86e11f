//! The result of a comparison: the one model that every output format is made from.

use super::{LogRatios, Paired, SearchSummary, Shard, SolverInfo, Start, ratio};
use crate::context::Context;
use crate::domain::DistanceBins;
use crate::error::Result;
use crate::heuristic::Heuristic;
use crate::limits::{MAX_EXHAUSTIBLE_CELLS, MAX_LISTED_CELLS};
use crate::parallel;
use crate::search::{Omissions, Outcome, Row, Search};
use crate::tiles::{Board, Problem};
use serde::{Deserialize, Serialize};
use std::time::Duration;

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

/// All that decides a comparison's result, but for the boards of a list.
#[derive(Clone, Debug)]
pub(crate) struct Setup<P = Problem> {
    pub problem: P,
    /// The last of them stand for the solvers.
    pub searches: Vec<Search>,
    pub solvers: Vec<SolverInfo>,
    /// Whether the time of each start is measured.
    pub is_timed: bool,
    pub coverage: Coverage,
    pub max_nodes: Option<u64>,
    pub shard: Shard,
}

impl<P> Setup<P> {
    pub fn is_whole_space(&self) -> bool {
        self.coverage == Coverage::Whole
    }

    /// The searches that are run here, which are all but the users' solvers.
    pub fn run_searches(&self) -> &[Search] {
        &self.searches[..self.searches.len() - self.solvers.len()]
    }

    /// The users' own heuristics that its searches have, each once.
    pub fn own_heuristics(&self) -> Vec<&Heuristic> {
        let mut own: Vec<&Heuristic> = Vec::new();
        for part in self.searches.iter().flat_map(|search| search.heuristic.parts()) {
            if !part.is_built_in() && !own.iter().any(|known| known.is_same_as(part)) {
                own.push(part);
            }
        }
        own
    }

    /// The same for another form of its problem.
    pub fn with_problem<Q>(&self, problem: Q) -> Setup<Q> {
        let Setup { is_timed, coverage, max_nodes, shard, .. } = *self;
        let searches = self.searches.iter().map(Search::unprepared).collect();
        Setup {
            problem,
            searches,
            solvers: self.solvers.clone(),
            is_timed,
            coverage,
            max_nodes,
            shard,
        }
    }
}

impl Setup {
    /// Whether there are too many starts to keep a row for each.
    pub fn is_streamed(&self) -> bool {
        self.is_whole_space() && self.problem.shape().cells() > MAX_LISTED_CELLS
    }
}

/// The starts on which one search beats a rival. Solving a start beats not solving it, but not a missing result.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wins {
    pub fewer_expansions: u64,
    pub shorter_solutions: u64,
}

impl Wins {
    /// By search, then by rival, from each search's rows.
    pub fn table(rows: &[Vec<Row>], context: &Context) -> Result<Vec<Vec<Wins>>> {
        parallel::map(rows.iter(), 1, |own| {
            rows.iter()
                .map(|rival| context.check_cancel().map(|()| Wins::count(own, rival)))
                .collect()
        })
    }

    /// Both have a row for each start, in the same order.
    fn count(own: &[Row], rival: &[Row]) -> Wins {
        let mut wins = Wins::default();
        let is_contest = |(own, rival): &(&Row, &Row)| {
            own.outcome == Outcome::Solved && rival.outcome != Outcome::Missing
        };
        for (own, rival) in own.iter().zip(rival).filter(is_contest) {
            let rival_failed = rival.outcome != Outcome::Solved;
            wins.fewer_expansions +=
                u64::from(rival_failed || (!own.omits.expanded && own.expanded < rival.expanded));
            wins.shorter_solutions += u64::from(rival_failed || own.cost < rival.cost);
        }
        wins
    }
}

/// Several searches, judged from the same starts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison<P = Problem, State = Board> {
    /// The number of starts.
    pub states: u64,
    /// Each search, in the order given.
    pub searches: Vec<SearchSummary<State>>,
    /// False for a whole space above 9 cells, whose percentiles are within 0.1%.
    pub exact_quantiles: bool,
    pub(crate) setup: Setup<P>,
    pub(crate) terms: Terms,
    /// By search, then by rival. A streamed comparison has none.
    pub(crate) wins: Vec<Vec<Wins>>,
    /// Nor has it this, and some shards lack it too.
    pub(crate) paired: Option<Paired>,
}

/// What the figures of a comparison depend on, of its problem.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terms {
    pub has_prices: bool,
    /// How many states can reach the goal, if that is known.
    pub states: Option<u64>,
    /// Those of each search's `by_distance`.
    pub bins: DistanceBins,
    /// Whether a search that records its states is sure to run out of them before memory does.
    pub is_exhaustible: bool,
}

impl Comparison {
    pub(crate) fn new(
        setup: &Setup,
        searches: Vec<SearchSummary>,
        wins: Vec<Vec<Wins>>,
        paired: Option<Paired>,
    ) -> Comparison {
        Comparison {
            states: searches[0].overall.states,
            searches,
            exact_quantiles: !setup.is_streamed(),
            setup: setup.with_problem(setup.problem.clone()),
            terms: Terms {
                has_prices: setup.problem.cost().has_prices(),
                states: setup.problem.states(),
                bins: DistanceBins::EXACT,
                is_exhaustible: setup.problem.shape().cells() <= MAX_EXHAUSTIBLE_CELLS,
            },
            wins,
            paired,
        }
    }
}

impl<P, State> Comparison<P, State> {
    /// The goal and the cost.
    pub fn problem(&self) -> &P {
        &self.setup.problem
    }

    /// The starts that `search` solved, and `rival` did not or only with more expansions.
    /// Both are places in [`Comparison::searches`]. `None` for a whole space above 9 cells, and if either is a
    /// user's solver that does not count them.
    pub fn fewer_expansions(&self, search: usize, rival: usize) -> Option<u64> {
        let wins = self.wins.get(search)?.get(rival)?;
        let counts = |place: usize| {
            let summary = &self.searches[place].overall;
            summary.is_given(&summary.expanded)
        };
        (counts(search) && counts(rival)).then_some(wins.fewer_expansions)
    }

    /// As [`Comparison::fewer_expansions`], for the cost of the solution.
    pub fn shorter_solutions(&self, search: usize, rival: usize) -> Option<u64> {
        Some(self.wins.get(search)?.get(rival)?.shorter_solutions)
    }

    /// The geometric mean of the expansions of `search` over those of `rival`, over the starts that both solved with any.
    /// `None` if there is no such start, and for a whole space above 9 cells.
    pub fn expansion_ratio(&self, search: usize, rival: usize) -> Option<f64> {
        self.paired.as_ref()?.ratios.get(search)?.get(rival)?.mean().map(LogRatios::ratio_of)
    }

    /// The ratio of cost to distance that `search` guarantees with its heuristic, if it has one.
    pub fn bound(&self, search: usize) -> Option<f64> {
        Some(self.searches.get(search)?.search.bound(self.terms.has_prices)?.ratio())
    }

    /// The starts on which it did worse than that.
    pub fn over_bound(&self, search: usize) -> Option<u64> {
        let summary = self.searches.get(search)?;
        Some(summary.over(summary.search.bound(self.terms.has_prices)?))
    }

    /// For a sample, the share of all states that it has.
    pub(crate) fn sampled_share(&self) -> Option<f64> {
        let all = self.terms.states.map_or(f64::INFINITY, |states| states as f64);
        matches!(self.setup.coverage, Coverage::Sample { .. }).then_some(self.states as f64 / all)
    }
}

/// One search from one start of a comparison.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StartResult<State = Board> {
    /// The start.
    pub board: State,
    /// Its true distance, or a lower bound where that is not proved.
    pub distance: u64,
    /// False only under [`Compare::allow_unproved`](crate::Compare::allow_unproved).
    pub is_proved: bool,
    /// The search's place among those given.
    pub search: usize,
    /// How the search ended.
    pub outcome: Outcome,
    /// The number of single slides found, if it solved the board.
    pub length: Option<u32>,
    /// What they cost. Under unit costs it is their number.
    pub cost: Option<u64>,
    /// Nodes expanded. This and the next are 0 where a shard has a user's solver that did not give them.
    pub expanded: u128,
    /// Nodes generated.
    pub generated: u128,
    /// Nodes queued. `None` if it comes from a shard that did not record them.
    pub queued: Option<u128>,
    /// As [`Run::reexpanded`](crate::search::Run::reexpanded), and `None` from such a shard too.
    pub reexpanded: Option<u64>,
    /// The most entries that the frontier held. `None` from such a shard.
    pub peak_frontier: Option<u128>,
    /// Under [`Compare::timed`](crate::Compare::timed), how long it took, if it was really run.
    pub time: Option<Duration>,
    /// Its index in a whole space, or its place in a list.
    pub(crate) position: u64,
    pub(crate) omits: Omissions,
}

impl<State: Clone> StartResult<State> {
    pub(crate) fn new(start: &Start<State>, search: usize, row: &Row) -> Self {
        let Start { board, distance, is_proved, position } = start.clone();
        StartResult {
            board,
            distance,
            is_proved,
            search,
            outcome: row.outcome,
            length: (row.outcome == Outcome::Solved && !row.omits.length).then_some(row.length),
            cost: (row.outcome == Outcome::Solved).then_some(row.cost),
            expanded: row.expanded,
            generated: row.generated,
            queued: (!row.omits.queued).then_some(row.queued),
            reexpanded: row.reexpanded,
            peak_frontier: (!row.omits.peak_frontier).then_some(row.peak_frontier),
            time: (row.nanoseconds > 0).then(|| Duration::from_nanos(row.nanoseconds)),
            position,
            omits: row.omits,
        }
    }

    /// The same from another form of its start.
    pub(crate) fn with_board<S>(&self, board: S) -> StartResult<S> {
        let StartResult {
            distance,
            is_proved,
            search,
            outcome,
            length,
            cost,
            expanded,
            generated,
            queued,
            reexpanded,
            peak_frontier,
            time,
            position,
            omits,
            ..
        } = *self;
        StartResult {
            board,
            distance,
            is_proved,
            search,
            outcome,
            length,
            cost,
            expanded,
            generated,
            queued,
            reexpanded,
            peak_frontier,
            time,
            position,
            omits,
        }
    }

    /// The cost beyond the least, if it solved the board and the distance is proved.
    pub fn gap(&self) -> Option<u64> {
        self.cost.filter(|_| self.is_proved).map(|cost| cost - self.distance)
    }

    /// Likewise the cost over the distance, which is 1 from the goal itself.
    pub fn ratio(&self) -> Option<f64> {
        self.cost.filter(|_| self.is_proved).map(|cost| ratio(cost as f64, self.distance))
    }
}
