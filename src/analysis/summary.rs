//! What is kept of one search over many starts.

use super::distribution::{Distribution, Recorder};
use super::{StartResult, referee::Start};
use crate::error::Result;
use crate::search::{Outcome, Row, Search};
use rayon::prelude::*;
use std::cmp::Reverse;

/// One search's results over a set of starts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The number of starts.
    pub states: u64,
    /// Those that it solved.
    pub solved: u64,
    /// Those that it solved in the fewest moves.
    pub optimal: u64,
    /// Those on which its frontier ran empty.
    pub exhausted: u64,
    /// Those on which it reached the node limit.
    pub gave_up: u64,
    /// The moves found, over solved starts.
    pub length: Distribution,
    /// The moves beyond the fewest, over solved starts.
    pub gap: Distribution,
    /// Nodes expanded, over all starts.
    pub expanded: Distribution,
    /// Nodes generated, over all starts.
    pub generated: Distribution,
    /// The largest frontier, over all starts.
    pub peak_frontier: Distribution,
    pub(crate) below_optimum: u128,
}

impl Summary {
    pub(super) fn from_parts(
        counts: [u64; 5],
        measures: [Distribution; 5],
        below_optimum: u128,
    ) -> Summary {
        let [states, solved, optimal, exhausted, gave_up] = counts;
        let [length, gap, expanded, generated, peak_frontier] = measures;
        Summary {
            states,
            solved,
            optimal,
            exhausted,
            gave_up,
            length,
            gap,
            expanded,
            generated,
            peak_frontier,
            below_optimum,
        }
    }

    pub(super) fn counts(&self) -> [u64; 5] {
        [self.states, self.solved, self.optimal, self.exhausted, self.gave_up]
    }

    pub(crate) fn measures(&self) -> [&Distribution; 5] {
        [&self.length, &self.gap, &self.expanded, &self.generated, &self.peak_frontier]
    }

    fn merged(parts: &[&Summary]) -> Result<Summary> {
        let counts = std::array::from_fn(|place| parts.iter().map(|it| it.counts()[place]).sum());
        let mut measures: [Distribution; 5] = Default::default();
        measures.par_iter_mut().enumerate().try_for_each(|(place, measure)| {
            Distribution::merged(parts.iter().map(|it| it.measures()[place]))
                .map(|it| *measure = it)
        })?;
        Ok(Summary::from_parts(counts, measures, parts.iter().map(|it| it.below_optimum).sum()))
    }

    pub(crate) fn branching_factor_at(&self, distance: u32) -> Option<f64> {
        let mean = self.generated.mean().filter(|_| distance > 0)?;
        let nodes = |factor: f64| (0..distance).fold(0.0, |sum, _| (sum + 1.0) * factor);
        let (mut low, mut high) = (0.0, mean.max(1.0));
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
pub struct SearchSummary {
    /// The search.
    pub search: Search,
    /// Over all starts.
    pub overall: Summary,
    /// Over the starts at distance 0, 1, 2, ...
    pub by_distance: Vec<Summary>,
    /// The start that took the most expansions.
    pub worst: Option<StartResult>,
    /// The solved start that took the fewest expansions for each move of its distance.
    pub best: Option<StartResult>,
    /// The start with the widest gap, if any has one.
    pub widest_gap: Option<StartResult>,
}

impl SearchSummary {
    /// The b for which b + b² + ... + b^`distance` is the mean of `generated` at that distance.
    pub fn branching_factor(&self, distance: u32) -> Option<f64> {
        self.by_distance.get(distance as usize)?.branching_factor_at(distance)
    }

    /// For A* with a consistent heuristic, the expansions on solved starts that no tie rule can
    /// avoid: those with f below the optimum.
    pub fn unavoidable_expansions(&self) -> Option<u128> {
        self.search.has_unavoidable_nodes().then_some(self.overall.below_optimum)
    }

    pub(super) fn new(search: &Search, parts: Vec<Part>) -> Result<SearchSummary> {
        let Part { by_distance, extremes } = Part::merged(parts)?;
        let Extremes { worst, best, widest_gap } = Extremes::among(extremes);
        let overall = Summary::merged(&by_distance.iter().collect::<Vec<_>>())?;
        Ok(SearchSummary { search: search.clone(), overall, by_distance, worst, best, widest_gap })
    }
}

/// One search over some of the starts: a thread's share, or a shard's.
pub(super) struct Part {
    pub by_distance: Vec<Summary>,
    pub extremes: Vec<StartResult>,
}

impl Part {
    pub fn merged(mut parts: Vec<Part>) -> Result<Part> {
        if parts.len() == 1 {
            return Ok(parts.remove(0));
        }
        let depth = parts.iter().map(|it| it.by_distance.len()).max().unwrap_or(0);
        let merge_at = |distance| {
            let found: Vec<_> =
                parts.iter().filter_map(|it| it.by_distance.get(distance)).collect();
            Summary::merged(&found)
        };
        let by_distance = (0..depth).into_par_iter().map(merge_at).collect::<Result<_>>()?;
        Ok(Part {
            by_distance,
            extremes: Extremes::among(parts.into_iter().flat_map(|it| it.extremes)).into_list(),
        })
    }
}

/// What ranks a start. Ties go to the one that comes first.
#[derive(Clone, Copy)]
struct Figures {
    position: u64,
    distance: u32,
    length: Option<u32>,
    expanded: u128,
}

impl StartResult {
    fn figures(&self) -> Figures {
        Figures {
            position: self.position,
            distance: self.distance,
            length: self.length,
            expanded: self.expanded,
        }
    }
}

#[derive(Default)]
struct Extremes {
    worst: Option<StartResult>,
    best: Option<StartResult>,
    widest_gap: Option<StartResult>,
}

impl Extremes {
    fn among(candidates: impl IntoIterator<Item = StartResult>) -> Extremes {
        let mut extremes = Extremes::default();
        candidates.into_iter().for_each(|it| extremes.offer(&it.figures(), || it.clone()));
        extremes
    }

    fn into_list(self) -> Vec<StartResult> {
        [self.worst, self.best, self.widest_gap].into_iter().flatten().collect()
    }

    #[inline]
    fn offer(&mut self, new: &Figures, result: impl Fn() -> StartResult) {
        let keep = |slot: &mut Option<StartResult>, beats: &dyn Fn(&Figures) -> bool| {
            if slot.as_ref().is_none_or(|old| beats(&old.figures())) {
                *slot = Some(result());
            }
        };
        let cost = |it: &Figures| (it.expanded, Reverse(it.position));
        keep(&mut self.worst, &|old| cost(new) > cost(old));
        let Some(length) = new.length.filter(|_| new.distance > 0) else { return };
        let pace = |it: &Figures, other: &Figures| {
            (it.expanded.saturating_mul(other.distance.into()), Reverse(it.distance), it.position)
        };
        keep(&mut self.best, &|old| pace(new, old) < pace(old, new));
        let gap =
            |it: &Figures| (it.length.map(|length| length - it.distance), Reverse(it.position));
        if length > new.distance {
            keep(&mut self.widest_gap, &|old| gap(new) > gap(old));
        }
    }
}

/// A [`Part`] in the making.
pub(super) struct Tally {
    search: usize,
    is_exact: bool,
    by_distance: Vec<([u64; 5], [Recorder; 5], u128)>,
    extremes: Extremes,
}

impl Tally {
    pub fn new(search: usize, is_exact: bool) -> Tally {
        Tally { search, is_exact, by_distance: Vec::new(), extremes: Extremes::default() }
    }

    #[inline]
    pub fn add(&mut self, start: &Start, row: &Row) {
        let Start { position, distance, .. } = *start;
        if self.by_distance.len() <= distance as usize {
            self.by_distance.resize_with(distance as usize + 1, Default::default);
        }
        let (counts, [length, gap, expanded, generated, peak], below_optimum) =
            &mut self.by_distance[distance as usize];
        let found = (row.outcome == Outcome::Solved).then_some(row.length);
        let holds = [
            true,
            found.is_some(),
            found == Some(distance),
            row.outcome == Outcome::Exhausted,
            row.outcome == Outcome::GaveUp,
        ];
        counts.iter_mut().zip(holds).for_each(|(count, holds)| *count += u64::from(holds));
        if let Some(found) = found {
            length.add(found.into(), self.is_exact);
            gap.add((found - distance).into(), self.is_exact);
        }
        expanded.add(row.expanded, self.is_exact);
        generated.add(row.generated, self.is_exact);
        peak.add(row.peak_frontier, self.is_exact);
        *below_optimum += u128::from(row.below_optimum);
        let figures = Figures { position, distance, length: found, expanded: row.expanded };
        self.extremes.offer(&figures, || StartResult::new(start, self.search, row));
    }

    pub fn finish(self) -> Result<Part> {
        let finish = |(counts, recorders, below_optimum): (_, [Recorder; 5], _)| {
            let [a, b, c, d, e] = recorders.map(Recorder::finish);
            Ok(Summary::from_parts(counts, [a?, b?, c?, d?, e?], below_optimum))
        };
        Ok(Part {
            by_distance: self.by_distance.into_par_iter().map(finish).collect::<Result<_>>()?,
            extremes: self.extremes.into_list(),
        })
    }
}
