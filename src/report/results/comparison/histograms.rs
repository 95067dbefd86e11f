//! Bins that all searches of a comparison share.

use super::{Comparison, Measure};
use crate::jobs::compare::Distribution;
use crate::numbers::{narrow, whole_part};
use crate::report::words::short;

/// Each gap up to this has a bin of its own.
const MAX_SMALL_GAP: u128 = 16;

/// A histogram of one measure for each search, all with the same bins.
pub(crate) struct Histograms {
    /// The highest value of each bin.
    pub tops: Vec<u128>,
    /// By search, then by bin.
    pub counts: Vec<Vec<u64>>,
}

impl Histograms {
    /// Takes as many of the ascending `candidate_tops` as are needed to reach `highest`, which no value is above.
    fn new(
        result: &Comparison,
        measure: Measure,
        highest: u128,
        candidate_tops: impl Iterator<Item = u128>,
    ) -> Histograms {
        let mut tops = Vec::new();
        for top in candidate_tops {
            tops.push(top);
            if top >= highest {
                break;
            }
        }
        let count = |values: &Distribution| {
            let mut counts = vec![0; tops.len()];
            for &(value, count) in values.bins() {
                counts[tops.partition_point(|&top| top < value.min(highest))] += count;
            }
            counts
        };
        Histograms {
            counts: result.searches.iter().map(|search| count(measure(&search.overall))).collect(),
            tops,
        }
    }

    /// About `bins` bins of equal width on a log scale, and how many of them make a decade.
    pub fn logarithmic(result: &Comparison, measure: Measure, bins: usize) -> (Histograms, usize) {
        Histograms::reaching(0, result, measure, bins)
    }

    /// As [`Histograms::logarithmic`], with a bin for `value` too.
    pub fn reaching(
        value: u128,
        result: &Comparison,
        measure: Measure,
        bins: usize,
    ) -> (Histograms, usize) {
        let highest = highest(result, measure).max(value);
        let decades = highest.max(10).ilog10() as usize + 1;
        let per_decade = (bins / decades).clamp(1, 10);
        // Whole powers of ten are computed as integers, so that rounding cannot move them.
        let top = |bin: usize| match bin % per_decade {
            0 => 10u128.saturating_pow(narrow::<u32>(bin / per_decade)),
            _ => whole_part::<u128>(10f64.powf(bin as f64 / per_decade as f64)),
        };
        (Histograms::new(result, measure, highest, (0..).map(top)), per_decade)
    }
}

fn highest(result: &Comparison, measure: Measure) -> u128 {
    result.searches.iter().filter_map(|search| measure(&search.overall).max()).max().unwrap_or(0)
}

/// The histograms of the gaps, and each bin's name. Each small gap that can be has its own bin,
/// and the large ones go by powers of ten. The tops are real numbers.
pub(super) fn gaps(result: &Comparison) -> (Histograms, Vec<String>) {
    let puzzle = result.problem();
    let one = u128::from(puzzle.cost_unit.one);
    let small = (0..=MAX_SMALL_GAP).step_by(puzzle.gap_step as usize);
    let large = (2..).map(|power| 10u128.saturating_pow(power));
    let gap: Measure = |summary| &summary.gap;
    let tops = small.chain(large).map(|top| top.saturating_mul(one));
    let mut histograms = Histograms::new(result, gap, highest(result, gap), tops);
    histograms.tops.iter_mut().for_each(|top| *top /= one);
    let name = |&top: &u128| {
        let is_alone = top == 0 || (top <= MAX_SMALL_GAP && one == 1);
        if is_alone { top.to_string() } else { format!("≤{}", short(top as f64)) }
    };
    let names = histograms.tops.iter().map(name).collect();
    (histograms, names)
}
