//! The tables that text, Markdown and HTML share.

use super::intervals::{Intervals, ratio_interval};
use super::{
    Comparison, Measure, SearchSummary, has_branching_factors, labels, mean_cost, proved,
    shown_cost,
};
use crate::jobs::compare::{Distribution, Interval, Summary};
use crate::numbers::{narrow, whole_part};
use crate::report::formats::Grid;
use crate::report::words::{NONE, count, decimal, share};

/// The overall statistics, with a column for each search. Those of a sample have their intervals.
pub(super) fn summary<'a>(result: &'a Comparison) -> Grid {
    let mut grid = Grid::new(1, [String::new()].into_iter().chain(labels(result)));
    let mut row = |name: &str, cell: &dyn Fn(&'a SearchSummary) -> String| {
        grid.row(name, result.searches.iter().map(cell))
    };
    let intervals = |search| Intervals::of(result, search);
    let share_of_starts = |part: u64, whole: u64, interval: Option<Interval>| {
        let text = share(part, whole);
        let Some(Interval { low, high }) = interval else { return text };
        // The ends are rounded outwards, so that the interval never looks narrower than it is.
        format!("{text} [{:.1}, {:.1}]", (1e3 * low).floor() / 10.0, (1e3 * high).ceil() / 10.0)
    };
    let mean = |search, values: &Distribution| {
        with_interval(values.mean(), intervals(search).and_then(|intervals| intervals.mean(values)))
    };
    row("solved", &|search| {
        share_of_starts(
            search.overall.solved,
            result.states,
            intervals(search).and_then(Intervals::solved),
        )
    });
    row("optimal", &|search| {
        let interval = intervals(search).and_then(Intervals::optimal);
        share_of_starts(search.overall.optimal, proved(&search.overall), interval)
    });
    let any =
        |holds: fn(&Summary) -> bool| result.searches.iter().any(|search| holds(&search.overall));
    if any(|summary| summary.exhausted + summary.gave_up > 0) {
        row("exhausted", &|search| count(Some(search.overall.exhausted)));
        row("gave up", &|search| count(Some(search.overall.gave_up)));
    }
    if any(|summary| summary.stuck > 0) {
        row("stuck", &|search| count(Some(search.overall.stuck)));
    }
    if any(|summary| summary.wrong > 0) {
        row("wrong", &|search| count(Some(search.overall.wrong)));
    }
    if any(|summary| summary.missing > 0) {
        row("missing", &|search| count(Some(search.overall.missing)));
    }
    let bound = |search: &SearchSummary| search.search.bound(result.terms.has_prices);
    let over_bound = |search: &SearchSummary| bound(search).map(|bound| search.over(bound));
    row("bound", &|search| bound(search).map_or(NONE.into(), |bound| bound.ratio().to_string()));
    // Where all bounds are 1, the share that is optimal says it all.
    if result.searches.iter().any(|search| {
        bound(search).is_some_and(|bound| !bound.is_one()) || over_bound(search) > Some(0)
    }) {
        row("over bound", &|search| count(over_bound(search)));
    }
    row("length mean", &|search| mean(search, &search.overall.length));
    if !result.problem().is_unit() {
        row("cost mean", &|search| {
            let cost = &search.overall.cost;
            with_interval(
                mean_cost(cost, result),
                intervals(search).and_then(|intervals| intervals.cost(cost)),
            )
        });
    }
    row("ratio mean", &|search| ratio(search.mean_ratio()));
    let measures: [(_, Measure); 3] = [
        ("gap", |summary| &summary.gap),
        ("expanded", |summary| &summary.expanded),
        ("generated", |summary| &summary.generated),
    ];
    for (name, measure) in measures {
        row(&format!("{name} mean"), &|search| match name {
            "gap" => with_interval(
                mean_cost(&search.overall.gap, result),
                intervals(search).and_then(Intervals::gap),
            ),
            _ => mean(search, measure(&search.overall)),
        });
        for (figure, percent) in [("median", 50), ("p90", 90), ("p99", 99), ("max", 100)] {
            if name == "gap" && matches!(figure, "p90" | "p99") {
                continue;
            }
            row(&format!("{name} {figure}"), &|search| {
                let value = measure(&search.overall).percentile(percent);
                if name == "gap" { shown_cost(value, result) } else { count(value) }
            });
        }
    }
    row("queued mean", &|search| {
        search.overall.queued().map_or(NONE.into(), |values| mean(search, values))
    });
    if any(|summary| summary.reexpanded().is_some_and(|values| values.sum() > 0)) {
        row("reexpanded mean", &|search| {
            search.overall.reexpanded().map_or(NONE.into(), |values| mean(search, values))
        });
    }
    if result.searches.iter().any(|search| search.unavoidable_expansions().is_some()) {
        row("unavoidable mean", &|search| decimal(mean_unavoidable(search)));
    }
    if result.setup.is_timed {
        let milliseconds = |nanoseconds: Option<f64>| decimal(nanoseconds.map(|time| time / 1e6));
        row("timed starts", &|search| count(Some(search.overall.nanoseconds.count())));
        row("ms a start mean", &|search| milliseconds(search.overall.nanoseconds.mean()));
        row("ms a start median", &|search| {
            milliseconds(search.overall.nanoseconds.percentile(50).map(|time| time as f64))
        });
        row("expansions a second", &|search| decimal(search.overall.expansions_per_second()));
    }
    grid
}

/// The mean, and the ends of its interval to three digits, rounded outwards.
fn with_interval(mean: Option<f64>, interval: Option<Interval>) -> String {
    let mean = decimal(mean);
    let Some(Interval { low, high }) = interval.filter(|ends| ends.low < ends.high) else {
        return mean;
    };
    let end = |value: f64, round: fn(f64) -> f64| {
        let decimals: u8 = whole_part((2.0 - value.log10().floor()).clamp(0.0, 9.0));
        let scale = 10f64.powi(decimals.into());
        let rounded = round(value * scale) / scale;
        match decimals {
            _ if value == 0.0 => "0".into(),
            0 => count(Some(whole_part::<u128>(rounded))),
            _ => format!("{rounded:.0$}", decimals.into()),
        }
    };
    format!("{mean} [{}, {}]", end(low, f64::floor), end(high, f64::ceil))
}

/// Ratios near 1 need more decimals than other figures do.
pub(super) fn ratio(ratio: Option<f64>) -> String {
    match ratio {
        Some(ratio @ ..10.0) => format!("{ratio:.3}"),
        other => decimal(other),
    }
}

/// The unavoidable expansions per solved start, if the search counts them and solved any start.
fn mean_unavoidable(search: &SearchSummary) -> Option<f64> {
    let sum = search.unavoidable_expansions()?;
    if search.overall.solved == 0 {
        return None;
    }
    Some(sum as f64 / search.overall.solved as f64)
}

/// The share of starts on which each row's search beats each column's, on expansions and then
/// on length, and the ratio of their expansions. A single search has no such tables.
pub(super) fn wins(result: &Comparison) -> Vec<Grid> {
    if result.wins.len() <= 1 {
        return Vec::new();
    }
    let labels = labels(result);
    let table = |title: &str, cell: &dyn Fn(usize, usize) -> Option<String>| {
        let mut grid = Grid::new(1, [title].into_iter().chain(labels.iter().map(String::as_str)));
        for (own, label) in labels.iter().enumerate() {
            let cell = |rival| cell(own, rival).filter(|_| rival != own).unwrap_or(NONE.into());
            grid.row(label, (0..labels.len()).map(cell));
        }
        grid
    };
    let share_of_starts = |wins: Option<u64>| Some(share(wins?, result.states));
    let shorter =
        if result.problem().has_prices() { "finds cheaper than" } else { "finds shorter than" };
    let expansion_ratio = |own, rival| {
        let interval = ratio_interval(result, own, rival).and_then(Result::ok);
        Some(with_interval(Some(result.expansion_ratio(own, rival)?), interval))
    };
    let mut tables = vec![
        table("expands fewer than", &|own, rival| {
            share_of_starts(result.fewer_expansions(own, rival))
        }),
        table(shorter, &|own, rival| share_of_starts(result.shorter_solutions(own, rival))),
    ];
    tables.extend(result.paired.is_some().then(|| table("expansion ratio to", &expansion_ratio)));
    tables
}

/// A row for each distance that has starts, with the columns `names` for each search. `cells`
/// fills them from the distance and the summary of the starts at that distance.
pub(super) fn by_distance<const N: usize>(
    result: &Comparison,
    names: [&str; N],
    cells: impl Fn(u32, &Summary) -> [String; N],
) -> Grid {
    let names =
        labels(result).into_iter().flat_map(|label| names.map(|name| format!("{label} {name}")));
    let mut grid =
        Grid::new(0, ["distance".to_owned(), "starts".to_owned()].into_iter().chain(names));
    grid.group = N;
    let layers = result.searches[0].by_distance.iter().enumerate();
    for (distance, layer) in layers.filter(|(_, layer)| layer.states > 0) {
        let columns = result.searches.iter().flat_map(|search| {
            cells(
                narrow::<u32>(distance),
                search.by_distance.get(distance).unwrap_or(&Summary::default()),
            )
        });
        grid.row(
            distance as u64 * result.terms.bins.width,
            [count(Some(layer.states))].into_iter().chain(columns),
        );
    }
    grid
}

/// The textbook's table: mean nodes expanded and generated, and the effective branching factor.
pub(super) fn textbook(result: &Comparison) -> Grid {
    if !has_branching_factors(result) {
        return by_distance(result, ["expanded", "generated"], |_, layer| {
            [decimal(layer.expanded.mean()), decimal(layer.generated.mean())]
        });
    }
    by_distance(result, ["expanded", "generated", "b*"], |distance, layer| {
        [
            decimal(layer.expanded.mean()),
            decimal(layer.generated.mean()),
            layer
                .branching_factor_at(distance)
                .map_or(NONE.into(), |factor| format!("{factor:.2}")),
        ]
    })
}
