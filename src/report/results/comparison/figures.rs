//! The plots of a comparison.

use super::histograms::gaps;
use super::{
    Comparison, Histograms, Measure, SearchSummary, cost_name, labels, mean_cost, paired,
    short_label, shown_cost, sweep, tables,
};
use crate::jobs::compare::Summary;
use crate::report::figures::plot::{self, Axis, AxisTitles, Band, BandPoint, Extent};
use crate::report::figures::{Coordinates, Dot, scatter};
use crate::report::formats::{Figure, Grid};
use crate::report::results::census::distance_figure;
use crate::report::words::{count, decimal, listed};
use crate::text::grouped;

/// The names of the plots that [`figures`] always makes, in order.
pub(crate) const COMPARISON_FIGURES: [&str; 6] = [
    "states-by-distance",
    "nodes-by-distance",
    "node-counts",
    "gaps",
    "length-and-cost",
    "frontier-by-distance",
];
/// The percentiles at the low edge of a band, on its line, and at its high edge.
const SPREAD: [u8; 3] = [10, 50, 90];

/// What sets one plot against true distance apart from another.
struct DistancePlot {
    name: &'static str,
    title: &'static str,
    y_title: &'static str,
    /// The end of the caption, on how to read this measure.
    advice: &'static str,
    measure: Measure,
}

const NODES_BY_DISTANCE: DistancePlot = DistancePlot {
    name: "nodes-by-distance",
    title: "Nodes against true distance",
    y_title: "nodes expanded",
    advice: "Lower is less work. A straight line means exponential growth, and it flattens as a search runs out of states.",
    measure: |summary| &summary.expanded,
};

const FRONTIER_BY_DISTANCE: DistancePlot = DistancePlot {
    name: "frontier-by-distance",
    title: "Peak frontier against true distance",
    y_title: "peak frontier",
    advice: "The frontier holds the nodes that wait to be expanded, so its peak is a measure of memory.",
    measure: |summary| &summary.peak_frontier,
};

pub(crate) fn figures(result: &Comparison) -> Vec<Figure> {
    let histogram: Vec<_> =
        result.searches[0].by_distance.iter().map(|summary| summary.states).collect();
    let figures = [
        distance_figure(&histogram, result.terms.bins, "starts", result.problem()),
        by_distance(result, NODES_BY_DISTANCE),
        node_counts(result),
        gap_counts(result),
        trade_off(result),
        by_distance(result, FRONTIER_BY_DISTANCE),
    ];
    sweep::figure(result).into_iter().chain(figures).chain(paired::figure(result)).collect()
}

fn by_distance(result: &Comparison, kind: DistancePlot) -> Figure {
    let DistancePlot { name, title, y_title, advice, measure } = kind;
    let point = |(distance, summary): (usize, &Summary)| {
        let [low, middle, high] =
            SPREAD.map(|percent| measure(summary).percentile(percent).unwrap_or(0) as f64);
        BandPoint { x: distance as f64 * result.terms.bins.width as f64, low, middle, high }
    };
    let band = |search: &SearchSummary| -> Band {
        let summaries = search.by_distance.iter().enumerate();
        summaries.filter(|(_, summary)| measure(summary).count() > 0).map(point).collect()
    };
    let axes = AxisTitles { x: result.problem().distance_title(), y: y_title };
    let bands: Vec<_> = result.searches.iter().map(band).collect();
    Figure {
        name,
        title,
        caption: format!(
            "The line is the median start at each distance{}. {advice}{}{}",
            if bands.len() > plot::MAX_SHADED {
                ""
            } else {
                ", and the band runs from the 10th to the 90th percentile"
            },
            coincidences(&bands, &labels(result)),
            if result.searches[0].overall.unproved > 0 {
                " Starts whose distance is not proved are left out."
            } else {
                ""
            }
        ),
        svg: plot::bands(title, axes, &labels(result), &bands),
        numbers: tables::by_distance(result, ["p10", "median", "p90"], |_, summary| {
            SPREAD.map(|percent| count(measure(summary).percentile(percent)))
        }),
    }
}

/// A sentence, after a space, for each set of lines that are too close to be told apart.
fn coincidences(bands: &[Band], labels: &[String]) -> String {
    let are_close = |left: &Band, right: &Band| {
        let is_close = |(left, right): (&BandPoint, &BandPoint)| {
            (left.middle - right.middle).abs() <= 0.03 * left.middle
        };
        !left.is_empty() && left.len() == right.len() && left.iter().zip(right).all(is_close)
    };
    let first_alike: Vec<_> =
        bands.iter().map(|band| bands.iter().position(|other| are_close(other, band))).collect();
    let sentence = |first| {
        let alike: Vec<_> = labels
            .iter()
            .zip(&first_alike)
            .filter(|&(_, &own)| own == Some(first))
            .map(|(label, _)| label.clone())
            .collect();
        (alike.len() > 1).then(|| format!(" The lines of {} coincide.", listed(&alike, "and")))
    };
    (0..bands.len()).filter_map(sentence).collect()
}

/// A row for each bin that can hold a value, and a column for each search. Values are multiples of
/// `step`, so a bin starts that far above the top of the one before.
fn bin_table(title: &str, labels: &[String], histograms: &Histograms, step: u128) -> Grid {
    let mut grid = Grid::new(1, [title].into_iter().chain(labels.iter().map(String::as_str)));
    let mut low = 0;
    for (bin, &top) in histograms.tops.iter().enumerate() {
        if top >= low {
            let name = if top == low {
                count(Some(top))
            } else {
                format!("{} to {}", count(Some(low)), count(Some(top)))
            };
            grid.row(name, histograms.counts.iter().map(|counts| grouped(counts[bin])));
        }
        low = top.saturating_add(step);
    }
    grid
}

/// Each search's range and median, in words.
fn spreads(result: &Comparison, measure: Measure, show: impl Fn(Option<u128>) -> String) -> String {
    let describe = |(label, search): (&String, &SearchSummary)| {
        let [min, median, max] =
            [0, 50, 100].map(|percent| show(measure(&search.overall).percentile(percent)));
        format!("{label}: {min} to {max}, with the median {median}.")
    };
    labels(result).iter().zip(&result.searches).map(describe).collect::<Vec<_>>().join(" ")
}

fn node_counts(result: &Comparison) -> Figure {
    let title = "How node counts are distributed";
    let labels = labels(result);
    let (histograms, per_decade) = Histograms::logarithmic(result, |summary| &summary.expanded, 44);
    let edge = |bin: f64| 10f64.powf(bin / per_decade as f64);
    // The first bin, for 0 and 1, has no room to the left of the axis.
    let span = |bin: usize| {
        if bin == 0 {
            Extent { low: 1.0, high: edge(0.5) }
        } else {
            Extent { low: edge(bin as f64 - 0.95), high: edge(bin as f64 - 0.05) }
        }
    };
    let spans: Vec<_> = (0..histograms.tops.len()).map(span).collect();
    let axis = Axis::log("nodes expanded", 1.0, spans.last().map_or(1.0, |span| span.high));
    let description = spreads(result, |summary| &summary.expanded, count);
    Figure {
        name: "node-counts",
        title,
        caption: "One histogram for each search, over all starts. Farther left is cheaper. Each row has its own height, given at its left.".into(),
        svg: plot::ridges(title, &description, axis, &labels, &spans, &histograms.counts, "Its expansions are not known."),
 numbers: bin_table("expanded", &labels, &histograms, 1),
    }
}

fn gap_counts(result: &Comparison) -> Figure {
    let title = "The optimality gap";
    let has_unproved = result.searches[0].overall.unproved > 0;
    let why_empty = if has_unproved {
        "No gap is known without a proved distance."
    } else {
        "It solved no start."
    };
    let labels = labels(result);
    let (histograms, mut names) = gaps(result);
    let step = result.problem().gap_step;
    let x_title = if result.problem().has_prices() {
        "cost beyond the optimum"
    } else {
        "moves beyond the optimum"
    };
    let spans: Vec<_> = (0..names.len()).map(|bin| Extent::around(bin as f64, 0.4)).collect();
    // The axis has at least five slots, so that a lone bar does not fill the plot.
    names.extend((names.len()..5).map(|bin| (step as usize * bin).to_string()));
    let axis = Axis::named(x_title, &names.into_iter().map(Some).collect::<Vec<_>>());
    let description = spreads(result, |summary| &summary.gap, |gap| shown_cost(gap, result));
    Figure {
        name: "gaps",
        title,
        caption: format!(
            "An optimal search has one bar, at 0. {} 16 each bar gathers all gaps up to its label. Only solved starts count{}.",
            if step == 2 { "Gaps are always even; past" } else { "Past" },
            if has_unproved { ", and only if their distance is proved" } else { "" }
        ),
        svg: plot::ridges(
            title,
            &description,
            axis,
            &labels,
            &spans,
            &histograms.counts,
            why_empty,
        ),
        numbers: bin_table("gap", &labels, &histograms, step.into()),
    }
}

fn trade_off(result: &Comparison) -> Figure {
    let title = if result.problem().is_unit() {
        "Solution length against cost"
    } else {
        "Solution cost against nodes"
    };
    let y_title = format!("mean {}", cost_name(result));
    let labels = labels(result);
    let mut numbers = Grid::new(1, ["search", "mean expanded", &y_title]);
    let mut points = Vec::new();
    let mut description = Vec::new();
    for (series, (label, SearchSummary { overall, search, .. })) in
        labels.iter().zip(&result.searches).enumerate()
    {
        let mean_expanded = overall.expanded.mean();
        let mean_length = mean_cost(&overall.cost, result);
        let nodes = decimal(mean_expanded);
        let moves = decimal(mean_length);
        description.push(format!("{label}: {nodes} nodes, {}.", result.problem().amount(&moves)));
        numbers.row(label, [nodes, moves]);
        let dot =
            |(x, y)| Dot { series, label: short_label(label, search), at: Coordinates { x, y } };
        points.extend(mean_expanded.zip(mean_length).map(dot));
    }
    let axes = AxisTitles { x: "mean nodes expanded", y: &y_title };
    Figure {
        name: "length-and-cost",
        title,
        caption: "One point for each search; the lower left corner is best. Its height is over solved starts, so a search that solves only easy ones stands low, and one that solves none has no point.".into(),
        svg: scatter(title, &description.join(" "), axes, &labels, &points),
        numbers,
    }
}
