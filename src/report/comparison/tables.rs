//! The tables that text, Markdown and HTML share.

use super::{labels, share_interval};
use crate::analysis::{Comparison, Distribution, SearchSummary, Summary};
use crate::report::Grid;
use crate::report::words::{NONE, count, decimal, share};

type Measure = fn(&Summary) -> &Distribution;

/// A column for each search.
pub(super) fn summary(result: &Comparison) -> Grid {
    let mut grid = Grid::new(1, [String::new()].into_iter().chain(labels(result)));
    let mut row = |name: &str, cell: &dyn Fn(&SearchSummary) -> String| {
        grid.row(name, result.searches.iter().map(cell))
    };
    let part = |part: u64| {
        let interval = result.sampled_share().map(|it| share_interval(part, result.states, it));
        let interval = interval.map(|(low, high)| {
            format!(" [{:.1}, {:.1}]", (1e3 * low).floor() / 10.0, (1e3 * high).ceil() / 10.0)
        });
        share(part, result.states) + &interval.unwrap_or_default()
    };
    let mean = |values: &Distribution| {
        let margin = result.sampled_share().and_then(|it| values.margin(it));
        decimal(values.mean())
            + &margin.map(|it| format!(" ± {}", decimal(Some(it)))).unwrap_or_default()
    };
    row("solved", &|it| part(it.overall.solved));
    row("optimal", &|it| part(it.overall.optimal));
    if result.searches.iter().any(|it| it.overall.solved < result.states) {
        row("exhausted", &|it| count(Some(it.overall.exhausted)));
        row("gave up", &|it| count(Some(it.overall.gave_up)));
    }
    row("length mean", &|it| mean(&it.overall.length));
    let measures: [(_, Measure); 3] =
        [("gap", |it| &it.gap), ("expanded", |it| &it.expanded), ("generated", |it| &it.generated)];
    for (name, measure) in measures {
        row(&format!("{name} mean"), &|it| mean(measure(&it.overall)));
        for (figure, percent) in [("median", 50), ("p90", 90), ("p99", 99), ("max", 100)] {
            if name != "gap" || !figure.starts_with('p') {
                row(&format!("{name} {figure}"), &|it| {
                    count(measure(&it.overall).percentile(percent))
                });
            }
        }
    }
    if result.searches.iter().any(|it| it.unavoidable_expansions().is_some()) {
        let each = |it: &SearchSummary| {
            it.unavoidable_expansions()
                .filter(|_| it.overall.solved > 0)
                .map(|sum| sum as f64 / it.overall.solved as f64)
        };
        row("unavoidable mean", &|it| decimal(each(it)));
    }
    grid
}

/// The share of starts on which each row's search beats each column's, on expansions and then
/// on length.
pub(super) fn wins(result: &Comparison) -> Vec<Grid> {
    let labels = labels(result);
    let table = |(kind, title): (usize, &str)| {
        let mut grid = Grid::new(1, [title].into_iter().chain(labels.iter().map(String::as_str)));
        for (own, rivals) in result.wins.iter().enumerate() {
            let cell = |(rival, wins): (usize, &[u64; 2])| {
                if rival == own { NONE.into() } else { share(wins[kind], result.states) }
            };
            grid.row(&labels[own], rivals.iter().enumerate().map(cell));
        }
        grid
    };
    let titles = ["expands fewer than", "finds shorter than"].into_iter().enumerate();
    titles.filter(|_| result.wins.len() > 1).map(table).collect()
}

/// A row for each distance that has starts, with some columns for each search.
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
    for (distance, first) in
        result.searches[0].by_distance.iter().enumerate().filter(|it| it.1.states > 0)
    {
        let own = result.searches.iter().flat_map(|it| {
            cells(distance as u32, it.by_distance.get(distance).unwrap_or(&Summary::default()))
        });
        grid.row(distance, [count(Some(first.states))].into_iter().chain(own));
    }
    grid
}

/// The textbook's table: mean nodes expanded and generated, and the effective branching factor.
pub(super) fn textbook(result: &Comparison) -> Grid {
    by_distance(result, ["expanded", "generated", "b*"], |distance, own| {
        [
            decimal(own.expanded.mean()),
            decimal(own.generated.mean()),
            own.branching_factor_at(distance).map_or(NONE.into(), |it| format!("{it:.2}")),
        ]
    })
}
