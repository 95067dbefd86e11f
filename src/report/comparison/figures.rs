//! The plots of a comparison.

use super::histograms::{Histograms, gaps};
use super::{labels, tables};
use crate::analysis::{Comparison, Distribution, SearchSummary, Summary};
use crate::error::grouped;
use crate::report::census::distance_figure;
use crate::report::plot::{self, Axis, Band};
use crate::report::scatter::scatter;
use crate::report::words::{count, decimal};
use crate::report::{Figure, Grid};

pub(crate) const FIGURES: [&str; 6] = [
    "states-by-distance",
    "nodes-by-distance",
    "node-counts",
    "gaps",
    "length-and-cost",
    "frontier-by-distance",
];
const SPREAD: [u8; 3] = [10, 50, 90];

pub(crate) fn figures(result: &Comparison) -> Vec<Figure> {
    let histogram: Vec<_> = result.searches[0].by_distance.iter().map(|it| it.states).collect();
    vec![
        distance_figure(&histogram, "starts"),
        by_distance(
            result,
            ["nodes-by-distance", "Nodes against true distance", "nodes expanded"],
            "Lower is cheaper. A straight line means exponential growth, and it flattens as a search runs out of states.",
            |it| &it.expanded,
        ),
        node_counts(result),
        gap_counts(result),
        trade_off(result),
        by_distance(
            result,
            ["frontier-by-distance", "Peak frontier against true distance", "peak frontier"],
            "The frontier holds the nodes that wait to be expanded, so its peak is a measure of memory.",
            |it| &it.peak_frontier,
        ),
    ]
}

fn by_distance(
    result: &Comparison,
    [name, title, axis]: [&'static str; 3],
    advice: &str,
    measure: fn(&Summary) -> &Distribution,
) -> Figure {
    let band = |search: &SearchSummary| -> Band {
        let present = search.by_distance.iter().enumerate().filter(|it| it.1.states > 0);
        present
            .map(|(distance, own)| {
                (distance as f64, SPREAD.map(|it| measure(own).percentile(it).unwrap_or(0) as f64))
            })
            .collect()
    };
    let bands: Vec<_> = result.searches.iter().map(band).collect();
    Figure {
        name,
        title,
        caption: format!(
            "The line is the median start at each distance, and the band runs from the 10th to the 90th percentile. {advice}"
        ),
        svg: plot::bands(title, ["true distance (moves)", axis], &labels(result), &bands),
        numbers: tables::by_distance(result, ["p10", "median", "p90"], |_, own| {
            SPREAD.map(|it| count(measure(own).percentile(it)))
        }),
    }
}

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
            grid.row(name, histograms.counts.iter().map(|it| grouped(it[bin])));
        }
        low = top.saturating_add(step);
    }
    grid
}

/// Each search's range and median, in words.
fn spreads(result: &Comparison, measure: fn(&Summary) -> &Distribution) -> String {
    let describe = |(label, search): (&String, &SearchSummary)| {
        let [min, median, max] =
            [0, 50, 100].map(|percent| count(measure(&search.overall).percentile(percent)));
        format!("{label}: {min} to {max}, with the median {median}.")
    };
    labels(result).iter().zip(&result.searches).map(describe).collect::<Vec<_>>().join(" ")
}

fn node_counts(result: &Comparison) -> Figure {
    let (title, labels) = ("How node counts are distributed", labels(result));
    let (histograms, per_decade) = Histograms::logarithmic(result, |it| &it.expanded, 44);
    let edge = |bin: f64| 10f64.powf(bin / per_decade as f64);
    // The first bin, for 0 and 1, has no room to the left of the axis.
    let span = |bin: usize| {
        if bin == 0 { (1.0, edge(0.5)) } else { (edge(bin as f64 - 0.95), edge(bin as f64 - 0.05)) }
    };
    let spans: Vec<_> = (0..histograms.tops.len()).map(span).collect();
    let axis = Axis::log("nodes expanded", 1.0, spans.last().map_or(1.0, |it| it.1));
    Figure {
        name: "node-counts",
        title,
        caption: "One histogram for each search, over all starts. Farther left is cheaper. Each row has its own height, given at its left.".into(),
        svg: plot::ridges(title, &spreads(result, |it| &it.expanded), axis, &labels, &spans, &histograms.counts),
        numbers: bin_table("expanded", &labels, &histograms, 1),
    }
}

fn gap_counts(result: &Comparison) -> Figure {
    let (title, labels, (histograms, mut names)) =
        ("The optimality gap", labels(result), gaps(result));
    let spans: Vec<_> = (0..names.len()).map(|bin| (bin as f64 - 0.4, bin as f64 + 0.4)).collect();
    names.extend((names.len()..5).map(|bin| (2 * bin).to_string()));
    let axis =
        Axis::named("moves beyond the optimum", &names.into_iter().map(Some).collect::<Vec<_>>());
    Figure {
        name: "gaps",
        title,
        caption: "An optimal search has one bar, at 0. Gaps are always even; past 16 each bar gathers all gaps up to its label. Only solved starts count.".into(),
        svg: plot::ridges(title, &spreads(result, |it| &it.gap), axis, &labels, &spans, &histograms.counts),
        numbers: bin_table("gap", &labels, &histograms, 2),
    }
}

fn trade_off(result: &Comparison) -> Figure {
    let (title, labels) = ("Solution length against cost", labels(result));
    let mut numbers = Grid::new(1, ["search", "mean expanded", "mean length"]);
    let mut points = Vec::new();
    let mut description = Vec::new();
    for (label, SearchSummary { overall, .. }) in labels.iter().zip(&result.searches) {
        let means = [overall.expanded.mean(), overall.length.mean()];
        let [nodes, moves] = means.map(decimal);
        description.push(format!("{label}: {nodes} nodes, {moves} moves."));
        numbers.row(label, [nodes, moves]);
        points.push(means[0].zip(means[1]).map(Into::into));
    }
    Figure {
        name: "length-and-cost",
        title,
        caption: "One point for each search; the lower left corner is best. Length is over solved starts, so a search that solves only easy ones looks short, and one that solves none has no point.".into(),
        svg: scatter(title, &description.join(" "), ["mean nodes expanded", "mean length"], &labels, &points),
        numbers,
    }
}
