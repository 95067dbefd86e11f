//! Cost against quality, along each series of searches that differ in one key.

use super::{Comparison, SearchSummary, cost_name, mean_cost, tables};
use crate::report::figures::plot::AxisTitles;
use crate::report::figures::{Coordinates, Dot, scatter};
use crate::report::formats::{Figure, Grid};
use crate::report::results::labels::{Series, series};
use crate::report::words::{decimal, share};

const NAME: &str = "sweep";

/// The name of the figure, if a comparison of these searches has it.
pub(super) fn sweep_figure_name(searches: &[crate::search::Search]) -> Option<&'static str> {
    (!series(searches).is_empty()).then_some(NAME)
}

pub(super) fn figure(result: &Comparison) -> Option<Figure> {
    let searches = &result.setup.searches;
    let all_series = series(searches);
    if all_series.is_empty() {
        return None;
    }
    let has_ratios = result.searches[0].overall.unproved == 0;
    let quality = |search: &SearchSummary| {
        if !has_ratios {
            return mean_cost(&search.overall.cost, result);
        }
        search.mean_ratio().map(|ratio| 100.0 * (ratio - 1.0))
    };
    let labels = crate::report::results::comparison::labels(result);
    let cost_title = format!("mean {}", cost_name(result));
    let excess = format!("{} over the optimum (%)", cost_name(result));
    let mut numbers =
        Grid::new(1, ["search", "solved", "mean expanded", &cost_title, "mean ratio"]);
    let mut legend = Vec::new();
    let mut dots = Vec::new();
    for (series, Series { key, places }) in all_series.into_iter().enumerate() {
        // What the labels of its searches have in common.
        let first = &searches[places[0]];
        let setting = format!("{key}={}", first.value(key).unwrap_or_default());
        legend.push(labels[places[0]].replacen(&setting, &format!("{key}=…"), 1));
        for place in places {
            let search = &result.searches[place];
            let overall = &search.overall;
            let cost = overall.expanded.mean();
            let length = decimal(mean_cost(&overall.cost, result));
            let solved = share(overall.solved, overall.states);
            let mut label = searches[place].value(key).unwrap_or_default();
            // One that solves only the easy starts would otherwise pass for the best.
            if overall.solved < overall.states {
                label += &format!(" ({solved} solved)");
            }
            numbers.row(
                &labels[place],
                [solved, decimal(cost), length, tables::ratio(search.mean_ratio())],
            );
            dots.extend(cost.zip(quality(search)).map(|(x, y)| Dot {
                series,
                label,
                at: Coordinates { x, y },
            }));
        }
    }
    let title = "Cost against quality along a sweep";
    let describe = |row: &Vec<String>| {
        format!("{}: {} nodes, {}.", row[0], row[2], result.problem().amount(&row[3]))
    };
    let description: Vec<_> = numbers.rows[1..].iter().map(describe).collect();
    let y = if has_ratios { &excess } else { &cost_title };
    Some(Figure {
        name: NAME,
        title,
        caption: "Each line joins searches that differ in one key, whose value stands beside each point. Quality is over solved starts, so the lower left corner is best only among those that solve as many.".into(),
        svg: scatter(title, &description.join(" "), AxisTitles { x: "mean nodes expanded", y }, &legend, &dots),
        numbers,
    })
}
