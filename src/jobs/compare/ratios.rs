//! The ratio of cost to distance. It follows from the costs at each distance, so it is recorded only where one
//! summary has starts at several distances.

use super::{Distribution, Summary};

/// A start that is the goal has the ratio 1.
pub(crate) fn ratio(cost: f64, distance: u64) -> f64 {
    if distance == 0 { 1.0 } else { cost / distance as f64 }
}

/// What a recorded ratio of 1 is.
pub(super) const RATIO_ONE: u64 = 1_000_000_000;

/// Rounded up, so that any excess over a bound shows.
pub(super) fn recorded_ratio(cost: u64, distance: u64) -> u128 {
    match distance {
        0 => RATIO_ONE.into(),
        _ => (u128::from(cost) * u128::from(RATIO_ONE)).div_ceil(distance.into()),
    }
}

impl Summary {
    /// Numbers that are the ratios of its starts once they are divided by the second. `layer` is its place by distance.
    fn ratio_parts(&self, layer: u64) -> (&Distribution, u64) {
        if self.ratios.count() > 0 { (&self.ratios, RATIO_ONE) } else { (&self.cost, layer) }
    }
}

/// Over some solved starts.
pub(crate) struct Ratios<'a> {
    /// Each with its divisor.
    layers: Vec<(&'a Distribution, u64)>,
}

impl<'a> Ratios<'a> {
    pub fn of(layers: impl IntoIterator<Item = (u64, &'a Summary)>) -> Self {
        let solved = layers.into_iter().filter(|(_, layer)| layer.solved > 0);
        Ratios { layers: solved.map(|(place, layer)| layer.ratio_parts(place)).collect() }
    }

    fn count(&self) -> u64 {
        self.layers.iter().map(|(costs, _)| costs.count()).sum()
    }

    pub fn sum(&self) -> f64 {
        let add = |sum, &(costs, distance): &(&Distribution, u64)| match distance {
            0 => sum + costs.count() as f64,
            _ => sum + ratio(costs.sum() as f64, distance),
        };
        self.layers.iter().fold(0.0, add)
    }

    pub fn mean(&self) -> Option<f64> {
        (!self.layers.is_empty()).then(|| self.sum() / self.count() as f64)
    }

    /// As [`Distribution::percentile`](super::Distribution::percentile), for each of `percents`.
    pub fn percentiles<const N: usize>(&self, percents: [u8; N]) -> [Option<f64>; N] {
        let count = self.count();
        let mut bins = Vec::new();
        let mut extremes = Vec::new();
        for &(cost, distance) in &self.layers {
            let of = |cost: u128| ratio(cost as f64, distance);
            bins.extend(cost.bins().iter().map(|&(cost, times)| (of(cost), times)));
            extremes.extend(cost.min().into_iter().chain(cost.max()).map(of));
        }
        bins.sort_by(|(left, _), (right, _)| left.total_cmp(right));
        percents.map(|percent| {
            let min = extremes.iter().copied().reduce(f64::min)?;
            let max = extremes.iter().copied().reduce(f64::max)?;
            let place = (count * u64::from(percent)).div_ceil(100);
            let mut passed = 0;
            let reached = bins.iter().find(|(_, times)| {
                passed += times;
                passed >= place
            });
            // The two ends are exact even where the bins are rounded.
            Some(match reached {
                _ if place <= 1 => min,
                Some(&(ratio, _)) if place < count => ratio.clamp(min, max),
                _ => max,
            })
        })
    }
}
