//! Integer distributions that merge in any order, so that threads and shards change nothing.

use crate::error::{Error, Result, Setting};

/// Rounding keeps this many leading bits, which is within 0.05% at a bucket's middle.
const KEPT_BITS: u32 = 11;

/// The values that one measure took over many starts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Distribution {
    pub(super) sum: u128,
    /// The exact least and greatest values, or `None` if there are no values.
    pub(super) extremes: Option<(u128, u128)>,
    /// Each value with its count, ascending. A rounded value is the middle of its bucket.
    pub(super) bins: Vec<(u128, u64)>,
}

fn overflow() -> Error {
    Error::limit("a sum of node counts does not fit 128 bits: set ")
        .naming(Setting::MaxNodes)
        .then(", or take a ")
        .naming(Setting::Sample)
}

impl Distribution {
    /// How many values there are.
    pub fn count(&self) -> u64 {
        self.bins.iter().map(|&(_, times)| times).sum()
    }

    /// Their exact sum.
    pub fn sum(&self) -> u128 {
        self.sum
    }

    /// Their mean. Like the figures below, it is `None` when there are no values.
    pub fn mean(&self) -> Option<f64> {
        self.extremes.map(|_| self.sum as f64 / self.count() as f64)
    }

    /// The least.
    pub fn min(&self) -> Option<u128> {
        self.extremes.map(|(min, _)| min)
    }

    /// The greatest.
    pub fn max(&self) -> Option<u128> {
        self.extremes.map(|(_, max)| max)
    }

    /// The value at place ceil(`percent` / 100 × count), so 50 gives the median. It is within
    /// 0.1% where [`Comparison::exact_quantiles`](super::Comparison::exact_quantiles) is false.
    pub fn percentile(&self, percent: u8) -> Option<u128> {
        let (min, max) = self.extremes?;
        let count = self.count();
        let place = (count * u64::from(percent)).div_ceil(100);
        // The two ends are exact even where the bins are rounded.
        if place <= 1 {
            return Some(min);
        }
        if place >= count {
            return Some(max);
        }
        let mut passed = 0;
        for &(value, times) in &self.bins {
            passed += times;
            if passed >= place {
                return Some(value.clamp(min, max));
            }
        }
        Some(max)
    }

    /// Each value with its count, ascending.
    pub(crate) fn bins(&self) -> &[(u128, u64)] {
        &self.bins
    }

    /// The values of all the parts together. Fails with [`Error::Limit`] if their sum outgrows 128
    /// bits.
    pub(super) fn merged<'a>(
        parts: impl Iterator<Item = &'a Distribution>,
    ) -> Result<Distribution> {
        let mut whole = Distribution::default();
        for part in parts {
            whole.sum = whole.sum.checked_add(part.sum).ok_or_else(overflow)?;
            if let Some((min, max)) = part.extremes {
                whole.widen(min, max);
            }
            whole.bins.extend_from_slice(&part.bins);
        }
        // The parts are sorted runs, which the stable sort merges.
        whole.bins.sort_by_key(|&(value, _)| value);
        whole.bins.dedup_by(|(value, times), (kept_value, kept_times)| {
            let is_same = value == kept_value;
            if is_same {
                *kept_times += *times;
            }
            is_same
        });
        whole.bins.shrink_to_fit();
        Ok(whole)
    }

    /// Makes the extremes take in `low` and `high`.
    #[inline]
    fn widen(&mut self, low: u128, high: u128) {
        self.extremes =
            Some(self.extremes.map_or((low, high), |(min, max)| (min.min(low), max.max(high))));
    }
}

/// A [`Distribution`] in the making.
#[derive(Clone, Default)]
pub(super) struct Recorder {
    /// The sum and extremes so far. The bins are filled in at the end.
    totals: Distribution,
    has_overflowed: bool,
    /// The values that are kept unrounded.
    exact: Vec<u128>,
    /// Counts of rounded values, from the bucket `first` on.
    buckets: Vec<u64>,
    first: usize,
}

impl Recorder {
    /// Records a value, which is rounded to its leading [`KEPT_BITS`] unless `is_exact`.
    #[inline]
    pub fn add(&mut self, value: u128, is_exact: bool) {
        let (sum, overflowed) = self.totals.sum.overflowing_add(value);
        self.totals.sum = sum;
        self.has_overflowed |= overflowed;
        self.totals.widen(value, value);
        if is_exact {
            self.exact.push(value);
            return;
        }
        // Buckets are numbered like floating-point values, by the shift and then the kept bits, so
        // they ascend with the values and leave no gaps.
        let shift = (u128::BITS - value.leading_zeros()).saturating_sub(KEPT_BITS);
        let bucket = ((shift as usize) << (KEPT_BITS - 1)) + (value >> shift) as usize;
        if !(self.first..self.first + self.buckets.len()).contains(&bucket) {
            self.extend_to(bucket);
        }
        self.buckets[bucket - self.first] += 1;
    }

    /// Adds empty buckets at either end until `bucket` is among them.
    #[cold]
    fn extend_to(&mut self, bucket: usize) {
        if self.buckets.is_empty() {
            self.first = bucket;
        }
        self.buckets.splice(0..0, std::iter::repeat_n(0, self.first.saturating_sub(bucket)));
        self.first = self.first.min(bucket);
        self.buckets.resize(self.buckets.len().max(bucket + 1 - self.first), 0);
    }

    /// The distribution of the values that were added.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`] if their sum does not fit 128 bits.
    pub fn finish(mut self) -> Result<Distribution> {
        if self.has_overflowed {
            return Err(overflow());
        }
        // Undoes the numbering in `add`, and adds half the bucket's width.
        let middle = |bucket: usize| {
            let shift = (bucket >> (KEPT_BITS - 1)).saturating_sub(1);
            (((bucket - (shift << (KEPT_BITS - 1))) as u128) << shift) + (1 << shift >> 1)
        };
        let rounded = (self.first..).zip(self.buckets).filter(|&(_, count)| count > 0);
        self.exact.sort_unstable();
        let exact = self
            .exact
            .chunk_by(|left, right| left == right)
            .map(|same| (same[0], same.len() as u64));
        self.totals.bins =
            rounded.map(|(bucket, count)| (middle(bucket), count)).chain(exact).collect();
        self.totals.bins.sort_by_key(|&(value, _)| value);
        Ok(self.totals)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn recorded(values: &[u128], is_exact: bool) -> Result<Distribution> {
        let mut recorder = Recorder::default();
        for &value in values {
            recorder.add(value, is_exact);
        }
        recorder.finish()
    }

    #[test]
    fn an_overflow_is_an_error() {
        assert!(recorded(&[u128::MAX, 1], true).is_err());
        let half = recorded(&[u128::MAX / 2 + 1], false).unwrap();
        assert!(Distribution::merged([&half, &half].into_iter()).is_err());
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn percentiles_agree_with_sorting(
            values in prop::collection::vec(
                (any::<u128>(), 12..128u32).prop_map(|(value, shift)| value >> shift),
                1..300,
            ),
            percent in 0..=100u8,
        ) {
            let mut sorted = values.clone();
            sorted.sort_unstable();
            let truth = sorted[(sorted.len() * usize::from(percent)).div_ceil(100).max(1) - 1];
            for is_exact in [true, false] {
                let whole = recorded(&values, is_exact).unwrap();
                let error = whole.percentile(percent).unwrap().abs_diff(truth);
                let allowed = if is_exact { 0 } else { truth / 1000 };
                prop_assert!(error <= allowed);
                let parts: Vec<_> =
                    values.chunks(7).map(|part| recorded(part, is_exact).unwrap()).collect();
                prop_assert_eq!(Distribution::merged(parts.iter().rev()).unwrap(), whole);
            }
        }
    }
}
