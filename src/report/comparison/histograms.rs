//! Bins that all searches of a comparison share.

use crate::analysis::{Comparison, Distribution, Summary};

pub(super) struct Histograms {
    /// The highest value of each bin.
    pub tops: Vec<u128>,
    /// By search, then by bin.
    pub counts: Vec<Vec<u64>>,
}

impl Histograms {
    /// `tops` ascend for as long as it takes to hold every value.
    pub fn new(
        result: &Comparison,
        measure: fn(&Summary) -> &Distribution,
        tops: impl Iterator<Item = u128>,
    ) -> Histograms {
        let (highest, mut is_done) = (highest(result, measure), false);
        let tops: Vec<u128> =
            tops.take_while(|&top| !std::mem::replace(&mut is_done, top >= highest)).collect();
        let count = |values: &Distribution| {
            let mut counts = vec![0; tops.len()];
            for &(value, count) in values.bins() {
                counts[tops.partition_point(|&top| top < value.min(highest))] += count;
            }
            counts
        };
        Histograms {
            counts: result.searches.iter().map(|it| count(measure(&it.overall))).collect(),
            tops,
        }
    }

    /// About `bins` bins of equal width on a log scale, and how many of them make a decade.
    pub fn logarithmic(
        result: &Comparison,
        measure: fn(&Summary) -> &Distribution,
        bins: usize,
    ) -> (Histograms, usize) {
        let decades = highest(result, measure).max(10).ilog10() as usize + 1;
        let per_decade = (bins / decades).clamp(1, 10);
        let top = |bin: usize| match bin % per_decade {
            0 => 10u128.saturating_pow((bin / per_decade) as u32),
            _ => 10f64.powf(bin as f64 / per_decade as f64) as u128,
        };
        (Histograms::new(result, measure, (0..).map(top)), per_decade)
    }
}

fn highest(result: &Comparison, measure: fn(&Summary) -> &Distribution) -> u128 {
    result.searches.iter().filter_map(|it| measure(&it.overall).max()).max().unwrap_or(0)
}

/// Gaps are even. Each small one has its own bin, and the large ones go by powers of ten.
pub(super) fn gaps(result: &Comparison) -> (Histograms, Vec<String>) {
    let small = (0..=16).step_by(2);
    let histograms = Histograms::new(
        result,
        |it| &it.gap,
        small.chain((2..).map(|it| 10u128.saturating_pow(it))),
    );
    let name = |&top: &u128| {
        if top <= 16 {
            top.to_string()
        } else {
            format!("≤{}", crate::report::words::short(top as f64))
        }
    };
    let names = histograms.tops.iter().map(name).collect();
    (histograms, names)
}
