//! What is kept of one search over many starts.

use super::extremes::Extremes;
use super::ratios::RATIO_ONE;
use super::{BadAnswers, Distribution, Ratios, StartResult};
use crate::context::Context;
use crate::error::Result;
use crate::parallel;
use crate::search::{Search, SuboptimalityBound};
use crate::tiles::Board;

/// One search's results over a set of starts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The number of starts.
    pub states: u64,
    /// Those that it solved.
    pub solved: u64,
    /// Those that it solved at the least cost.
    pub optimal: u64,
    /// Those on which its frontier ran empty.
    pub exhausted: u64,
    /// Those on which it reached the node limit.
    pub gave_up: u64,
    /// Those on which a local search ended away from the goal.
    pub stuck: u64,
    /// Those whose distance is [not proved](crate::Compare::allow_unproved). They have no gap, and
    /// do not count as optimal.
    pub unproved: u64,
    /// Those on which a user's solver gave no solution. They are in none of the measures.
    pub wrong: u64,
    /// Those that a user's file of results lacks. Nor are they.
    pub missing: u64,
    /// The single slides found, over solved starts.
    pub length: Distribution,
    /// What they cost. Under unit costs it is the same.
    pub cost: Distribution,
    /// The cost beyond the least, over solved starts.
    pub gap: Distribution,
    /// Nodes expanded, over all starts.
    pub expanded: Distribution,
    /// Nodes generated, over all starts.
    pub generated: Distribution,
    /// The largest frontier, over all starts.
    pub peak_frontier: Distribution,
    /// These two lack the starts that do not have the counter.
    pub(crate) queued: Distribution,
    pub(crate) reexpanded: Distribution,
    /// Over the starts that were timed.
    pub(crate) nanoseconds: Distribution,
    pub(crate) sums: Sums,
    /// Only where its starts may differ in their distance. No shard has it.
    pub(super) ratios: Distribution,
}

/// The figures of a [`Summary`] of which only the sum is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sums {
    /// The expansions that could not be avoided, over solved starts.
    pub below_optimum: u128,
    /// The expansions from the starts that were timed.
    pub timed_expansions: u128,
}

/// The counts of a [`Summary`].
#[derive(Clone, Copy, Default)]
pub(super) struct Outcomes {
    pub states: u64,
    pub solved: u64,
    pub optimal: u64,
    pub exhausted: u64,
    pub gave_up: u64,
    pub stuck: u64,
    pub unproved: u64,
    pub wrong: u64,
    pub missing: u64,
}

/// Something for each measure of a [`Summary`].
#[derive(Default)]
pub(super) struct Measures<T> {
    pub length: T,
    pub gap: T,
    pub expanded: T,
    pub generated: T,
    pub peak_frontier: T,
    pub queued: T,
    pub reexpanded: T,
    pub cost: T,
    pub nanoseconds: T,
}

impl Summary {
    /// Nodes queued, over all starts. `None` if a shard did not record them.
    pub fn queued(&self) -> Option<&Distribution> {
        Some(&self.queued)
            .filter(|values| self.is_given(values) && values.count() == self.answered())
    }

    /// Expansions of a state that was expanded before, over all starts. `None` if the search keeps
    /// no record of states, or a shard did not record them.
    pub fn reexpanded(&self) -> Option<&Distribution> {
        Some(&self.reexpanded)
            .filter(|values| values.count() > 0 && values.count() == self.answered())
    }

    /// The starts that have figures.
    pub(crate) fn answered(&self) -> u64 {
        self.states - self.wrong - self.missing
    }

    /// False for a counter of its own that a user's solver never gave.
    pub(crate) fn is_given(&self, values: &Distribution) -> bool {
        values.count() > 0 || self.states == 0
    }

    /// `None` unless some starts were timed, and all have their expansions.
    pub(crate) fn expansions_per_second(&self) -> Option<f64> {
        let is_known = self.nanoseconds.count() > 0 && self.expanded.count() == self.answered();
        is_known.then(|| 1e9 * self.sums.timed_expansions as f64 / self.nanoseconds.sum() as f64)
    }

    pub(super) fn from_parts(
        outcomes: Outcomes,
        measures: Measures<Distribution>,
        sums: Sums,
    ) -> Summary {
        let Outcomes {
            states,
            solved,
            optimal,
            exhausted,
            gave_up,
            stuck,
            unproved,
            wrong,
            missing,
        } = outcomes;
        let Measures {
            length,
            gap,
            expanded,
            generated,
            peak_frontier,
            queued,
            reexpanded,
            cost,
            nanoseconds,
        } = measures;
        Summary {
            states,
            solved,
            optimal,
            exhausted,
            gave_up,
            stuck,
            unproved,
            wrong,
            missing,
            length,
            gap,
            expanded,
            generated,
            peak_frontier,
            queued,
            reexpanded,
            cost,
            nanoseconds,
            sums,
            ratios: Distribution::default(),
        }
    }

    /// In the order of the fields of [`Measures`].
    pub(crate) fn measures(&self) -> [&Distribution; 9] {
        [
            &self.length,
            &self.gap,
            &self.expanded,
            &self.generated,
            &self.peak_frontier,
            &self.queued,
            &self.reexpanded,
            &self.cost,
            &self.nanoseconds,
        ]
    }

    fn merged(parts: &[&Summary], context: &Context) -> Result<Summary> {
        let mut whole = Summary::default();
        for part in parts {
            whole.states += part.states;
            whole.solved += part.solved;
            whole.optimal += part.optimal;
            whole.exhausted += part.exhausted;
            whole.gave_up += part.gave_up;
            whole.stuck += part.stuck;
            whole.unproved += part.unproved;
            whole.wrong += part.wrong;
            whole.missing += part.missing;
            whole.sums.below_optimum += part.sums.below_optimum;
            whole.sums.timed_expansions += part.sums.timed_expansions;
        }
        let measures = [
            &mut whole.length,
            &mut whole.gap,
            &mut whole.expanded,
            &mut whole.generated,
            &mut whole.peak_frontier,
            &mut whole.queued,
            &mut whole.reexpanded,
            &mut whole.cost,
            &mut whole.nanoseconds,
        ];
        parallel::for_each(measures.into_iter().enumerate(), 1, |(place, measure)| {
            context.check_cancel()?;
            Distribution::merged(parts.iter().map(|part| part.measures()[place]))
                .map(|merged| *measure = merged)
        })?;
        whole.ratios = Distribution::merged(parts.iter().map(|part| &part.ratios))?;
        Ok(whole)
    }

    /// Found by bisection, and rounded to 12 decimals.
    pub(crate) fn branching_factor_at(&self, distance: u32) -> Option<f64> {
        if distance == 0 {
            return None;
        }
        let mean = self.generated.mean()?;
        let nodes = |factor: f64| (0..distance).fold(0.0, |sum, _| (sum + 1.0) * factor);
        let mut low = 0.0;
        let mut high = mean.max(1.0);
        for _ in 0..256 {
            let middle = (low + high) / 2.0;
            if nodes(middle) < mean { low = middle } else { high = middle }
        }
        Some((high * 1e12).round() / 1e12)
    }
}

/// One search over all the starts of a comparison.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SearchSummary<State = Board> {
    /// The search.
    pub search: Search,
    /// Over all starts.
    pub overall: Summary,
    /// Over the starts at distance 0, 1, 2, ...
    pub by_distance: Vec<Summary>,
    /// The start that took the most expansions.
    pub worst: Option<StartResult<State>>,
    /// The solved start that took the fewest expansions for each move of its distance.
    pub best: Option<StartResult<State>>,
    /// The start with the widest gap, if any has one.
    pub widest_gap: Option<StartResult<State>>,
    /// Over the starts whose distance is not proved.
    pub(crate) unproved: Summary,
    pub(crate) bad_answers: BadAnswers,
    /// Whether it comes from a shard that did not record the unavoidable expansions from both ends.
    pub(crate) lacks_both_ends: bool,
}

impl<State: Clone> SearchSummary<State> {
    /// The b for which b + b² + ... + b^`distance` is the mean of `generated` at that distance.
    pub fn branching_factor(&self, distance: u32) -> Option<f64> {
        self.by_distance.get(distance as usize)?.branching_factor_at(distance)
    }

    /// For A* with a consistent heuristic, the expansions on solved starts that no tie rule can
    /// avoid: those with f below the optimum. For `mm` and `nbs`, the fewest that any search from both ends must make.
    pub fn unavoidable_expansions(&self) -> Option<u128> {
        let has_pairs = self.search.has_unavoidable_pairs() && !self.lacks_both_ends;
        (self.search.has_unavoidable_nodes() || has_pairs)
            .then_some(self.overall.sums.below_optimum)
    }

    /// The mean of [`StartResult::ratio`], over the starts that have one.
    pub fn mean_ratio(&self) -> Option<f64> {
        self.ratios().mean()
    }

    pub(crate) fn ratios(&self) -> Ratios<'_> {
        Ratios::of((0..).zip(&self.by_distance))
    }

    pub(crate) fn new(search: &Search, parts: Vec<Part<State>>, context: &Context) -> Result<Self> {
        let Part { by_distance, unproved, extremes, bad_answers } = Part::merged(parts, context)?;
        let Extremes { worst, best, widest_gap } = Extremes::among(extremes);
        let overall =
            Summary::merged(&by_distance.iter().chain([&unproved]).collect::<Vec<_>>(), context)?;
        Ok(SearchSummary {
            search: search.unprepared(),
            overall,
            by_distance,
            worst,
            best,
            widest_gap,
            unproved,
            bad_answers,
            lacks_both_ends: false,
        })
    }
}

impl<State> SearchSummary<State> {
    /// The starts whose solution costs more than `bound` allows.
    pub(crate) fn over(&self, bound: SuboptimalityBound) -> u64 {
        let over_at = |(place, layer): (u64, &Summary)| {
            // Small gaps are exact even where costs are rounded.
            let (values, divisor, base) = match layer.ratios.count() {
                0 => (&layer.gap, place, u128::from(place)),
                _ => (&layer.ratios, RATIO_ONE, 0),
            };
            // A bin's value may be rounded, but the greatest is exact.
            let highest = values.max().unwrap_or(0);
            let over = values
                .bins()
                .iter()
                .filter(|bin| !bound.allows(base + bin.0.min(highest), divisor));
            over.map(|&(_, starts)| starts).sum::<u64>()
        };
        (0..).zip(&self.by_distance).map(over_at).sum()
    }
}

impl<State: Clone> SearchSummary<State> {
    /// The same with another form of each notable start.
    pub(crate) fn map_starts<S>(self, board: impl Fn(&State) -> S) -> SearchSummary<S> {
        let [worst, best, widest_gap] = [self.worst, self.best, self.widest_gap]
            .map(|start| start.map(|start| start.with_board(board(&start.board))));
        let SearchSummary {
            search,
            overall,
            by_distance,
            unproved,
            bad_answers,
            lacks_both_ends,
            ..
        } = self;
        SearchSummary {
            search,
            overall,
            by_distance,
            worst,
            best,
            widest_gap,
            unproved,
            bad_answers,
            lacks_both_ends,
        }
    }
}

/// One search over some of the starts: a thread's share, or a shard's.
pub(crate) struct Part<State = Board> {
    pub by_distance: Vec<Summary>,
    pub unproved: Summary,
    pub extremes: Vec<StartResult<State>>,
    pub bad_answers: BadAnswers,
}

impl<State: Clone> Part<State> {
    pub fn merged(mut parts: Vec<Self>, context: &Context) -> Result<Self> {
        if parts.len() == 1 {
            return Ok(parts.remove(0));
        }
        let depth = parts.iter().map(|part| part.by_distance.len()).max().unwrap_or(0);
        let layers: Vec<_> = parts.iter().map(|part| &part.by_distance).collect();
        let merge_at = |distance| {
            let found: Vec<_> = layers.iter().filter_map(|layers| layers.get(distance)).collect();
            Summary::merged(&found, context)
        };
        let by_distance = parallel::map(0..depth, 1, merge_at)?;
        let unproved: Vec<_> = parts.iter().map(|part| &part.unproved).collect();
        Ok(Part {
            by_distance,
            unproved: Summary::merged(&unproved, context)?,
            bad_answers: parts
                .iter()
                .map(|part| part.bad_answers.clone())
                .fold(BadAnswers::default(), BadAnswers::merged),
            extremes: Extremes::among(parts.into_iter().flat_map(|part| part.extremes)).into_list(),
        })
    }
}
