//! Costs that are no whole numbers, kept as whole numbers so that they add and compare exactly.

use crate::numbers::whole_part;
use crate::text::grouped;

/// Results have this many decimals. The errors of rounded costs stay well below the last.
const SHOWN_IN_ONE: f64 = 1e9;
/// Where costs are rounded, two sums that differ by no more than this, and by one more for each move, are taken to be equal.
const ROUNDING_SLACK: u64 = 1000;
/// A user's own figure for a cost that is rounded may be off by this much.
const SIX_PLACES: f64 = 1e-6;

/// The whole number that stands for a cost of 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CostUnit {
    pub one: u64,
    /// False if some cost was rounded to fit.
    pub is_exact: bool,
}

impl CostUnit {
    pub const WHOLE: CostUnit = CostUnit { one: 1, is_exact: true };

    pub fn is_whole(self) -> bool {
        self.one == 1
    }

    /// A cost, or a sum or a mean of costs, as results give it.
    pub fn real(self, cost: f64) -> f64 {
        let real = cost / self.one as f64;
        if self.is_whole() || real.abs() > 1e6 {
            real
        } else {
            (real * SHOWN_IN_ONE).round() / SHOWN_IN_ONE
        }
    }

    pub fn real_of(self, cost: u64) -> f64 {
        self.real(cost as f64)
    }

    /// For people: with six decimals at most, unless it would then look like 0.
    pub fn shown(self, cost: u64) -> String {
        let real = self.real_of(cost);
        if self.is_whole() {
            return grouped(cost);
        }
        let rounded = (real * 1e6).round() / 1e6;
        if rounded == 0.0 { real } else { rounded }.to_string()
    }

    /// The cost of a solution of `length` moves, or the `distance` if only rounding parts the two.
    pub fn settled(self, cost: u64, length: u64, distance: u64) -> u64 {
        let slack = if self.is_exact { 0 } else { ROUNDING_SLACK + length };
        if cost <= distance + slack { distance } else { cost }
    }

    /// How far from a true cost a user's own figure for it may be. A user's floats carry errors even where our costs do not.
    pub fn tolerance(self) -> u64 {
        match self.one {
            ..1_000_000_000 if self.is_exact => 0,
            one => whole_part(one as f64 * SIX_PLACES),
        }
    }

    /// The narrowest power of ten by which distances up to `radius` fall into no more than `most` bins.
    pub fn bins(self, radius: u64, most: u64) -> DistanceBins {
        let mut width = 1;
        while radius.div_ceil(self.one * width) > most {
            width *= 10;
        }
        DistanceBins { width, cost: self.one * width }
    }
}

/// Bin n has the distances above n - 1 widths, up to n widths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DistanceBins {
    /// As a real number.
    pub width: u64,
    /// The same in cost units.
    cost: u64,
}

impl DistanceBins {
    /// One for each whole distance.
    pub const EXACT: DistanceBins = DistanceBins { width: 1, cost: 1 };

    #[inline]
    pub fn of(self, distance: u64) -> usize {
        crate::numbers::narrow(if self.cost == 1 { distance } else { distance.div_ceil(self.cost) })
    }

    pub fn is_exact(self) -> bool {
        self == DistanceBins::EXACT
    }
}
