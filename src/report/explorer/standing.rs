//! Where one start's expansions fall among those of all starts.

use crate::jobs::compare::Distribution;
use crate::jobs::described::DescribedComparison;
use crate::report::formats::fields::fields;
use crate::report::results::comparison::Histograms;
use crate::report::words::{share, short};
use std::cmp::Ordering;

/// About as many bars as fit across a phone.
const BINS: usize = 40;

fields! {
    /// How the expansions from one start compare with those from all starts.
    pub(crate) StandingFields(result: &DescribedComparison, expanded: u128, distance: Option<usize>) with {
        let search = &result.searches[0];
        // A sample has too few starts at any one distance.
        let alike = distance.filter(|_| result.setup.is_whole_space() && result.terms.bins.is_exact()).and_then(|distance| search.by_distance.get(distance));
        let (Histograms { tops, counts }, per_decade) = Histograms::reaching(expanded, result, |summary| &summary.expanded, BINS);
        let own_bin = tops.partition_point(|&top| top < expanded);
        let bar = |bin: usize| Bar::new(counts[0][bin], bin.is_multiple_of(per_decade).then_some(tops[bin]), bin == own_bin);
    } {
        is_whole: bool = result.setup.is_whole_space(),
        gave_up: u64 = search.overall.gave_up,
        stuck: u64 = search.overall.stuck,
        exhausted: u64 = search.overall.exhausted,
        overall: Rank = Rank::new(&search.overall.expanded, expanded),
        at_distance: Option<Rank> = alike.map(|layer| Rank::new(&layer.expanded, expanded)),
        /// A histogram on a log scale.
        bars: Vec<Bar> = (0..tops.len()).map(bar).collect(),
    }

    /// The starts from which a search expands fewer nodes than from this one, and more.
    Rank(values: &Distribution, own: u128) with {
        let count = |order| values.bins().iter().filter(|bin| bin.0.cmp(&own) == order).map(|bin| bin.1).sum();
        let (fewer, more) = (count(Ordering::Less), count(Ordering::Greater));
    } {
        starts: u64 = values.count(),
        fewer: u64 = fewer,
        more: u64 = more,
        fewer_share: String = share(fewer, values.count()),
        more_share: String = share(more, values.count()),
        median: u128 = values.percentile(50).unwrap_or(0),
    }

    /// One bar of a histogram.
    Bar(starts: u64, labelled_top: Option<u128>, is_own: bool) {
        starts: u64 = starts,
        label: Option<String> = labelled_top.map(|top| short(top as f64)),
        is_own: bool = is_own,
    }
}
