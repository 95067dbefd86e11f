//! The confidence intervals of a sample, and why some figures have none.

use super::{Comparison, SearchSummary, proved};
use crate::jobs::compare::{Distribution, ENOUGH_VALUES, Interval, Unsupported};

/// Those of one search.
#[derive(Clone, Copy)]
pub(crate) struct Intervals<'a> {
    result: &'a Comparison,
    search: &'a SearchSummary,
    /// The sample's share of all states.
    sampled: f64,
}

impl<'a> Intervals<'a> {
    /// `None` unless the starts are a sample.
    pub fn of(result: &'a Comparison, search: &'a SearchSummary) -> Option<Self> {
        Some(Intervals { result, search, sampled: result.sampled_share()? })
    }

    pub fn mean(self, values: &Distribution) -> Option<Interval> {
        Interval::of_mean(values, self.sampled).ok()
    }

    /// As [`Intervals::mean`], for costs or gaps.
    pub fn cost(self, values: &Distribution) -> Option<Interval> {
        let unit = self.result.problem().cost_unit;
        self.mean(values)
            .map(|Interval { low, high }| Interval { low: unit.real(low), high: unit.real(high) })
    }

    pub fn gap(self) -> Option<Interval> {
        let gap = &self.search.overall.gap;
        if self.is_optimal() && gap.max() == Some(0) {
            return Some(Interval::exactly(0.0));
        }
        self.cost(gap).filter(|_| self.is_all_proved())
    }

    pub fn solved(self) -> Option<Interval> {
        let summary = &self.search.overall;
        (summary.states > 0)
            .then(|| Interval::of_share(summary.solved, summary.states, self.sampled))
    }

    pub fn optimal(self) -> Option<Interval> {
        let summary = &self.search.overall;
        (proved(summary) > 0 && self.is_all_proved())
            .then(|| Interval::of_share(summary.optimal, summary.states, self.sampled))
    }

    fn is_optimal(self) -> bool {
        self.search.search.bound(self.result.terms.has_prices).is_some_and(|bound| bound.is_one())
    }

    /// The starts that are proved are the easier ones, and no uniform sample.
    fn is_all_proved(self) -> bool {
        self.search.overall.unproved == 0
    }

    /// Why each mean that has no interval has none. A search that cannot reexpand needs no excuse.
    fn lacks(self) -> impl Iterator<Item = Unsupported> {
        let summary = &self.search.overall;
        let gap = Some(&summary.gap).filter(|_| !self.is_optimal());
        let reexpanded = summary.reexpanded().filter(|values| values.sum() > 0);
        let others =
            [&summary.length, &summary.expanded, &summary.generated, &summary.peak_frontier];
        let measures = others.into_iter().chain(gap).chain(reexpanded).chain(summary.queued());
        let measured = measures.filter(|values| values.count() > 0);
        measured.filter_map(move |values| Interval::of_mean(values, self.sampled).err())
    }
}

/// That of one search's expansions over a rival's. `None` unless the starts are a sample.
pub(super) fn ratio_interval(
    result: &Comparison,
    place: usize,
    rival: usize,
) -> Option<Result<Interval, Unsupported>> {
    let logs = Some(&result.paired.as_ref()?.ratios[place][rival]).filter(|logs| logs.count > 0)?;
    let sampled = result.sampled_share()?;
    Some(if place == rival {
        Ok(Interval::exactly(1.0))
    } else {
        Interval::of_ratio(logs, sampled)
    })
}

/// A sentence for each reason why a figure of a sample has no interval.
pub(crate) fn missing_intervals(result: &Comparison) -> Vec<String> {
    let all: Vec<_> =
        result.searches.iter().filter_map(|search| Intervals::of(result, search)).collect();
    let pairs = (0..all.len()).flat_map(|place| (0..place).map(move |rival| (place, rival)));
    let of_ratios = pairs.filter_map(|(place, rival)| ratio_interval(result, place, rival)?.err());
    let lacks: Vec<_> =
        all.iter().flat_map(|intervals| intervals.lacks()).chain(of_ratios).collect();
    let has = |lack| lacks.contains(&lack);
    let mut reasons = Vec::new();
    if has(Unsupported::TooFewValues) {
        reasons.push(format!(
            "A mean over fewer than {ENOUGH_VALUES} starts has no interval: they could miss the rare, large values that make it."
        ));
    }
    if has(Unsupported::AllZero) {
        reasons.push("A mean of 0 has no interval: the sample cannot show how large the values of other starts are.".into());
    }
    if has(Unsupported::AllEqual) {
        reasons.push("A ratio that is the same from every start has no interval: the sample cannot show how others differ.".into());
    }
    if all.iter().any(|intervals| !intervals.is_all_proved()) {
        reasons.push(
            "Optimality and gaps have no interval, since only the easier starts are proved.".into(),
        );
    }
    reasons
}
