//! The fields of JSON and CSV.

use super::share_interval;
use crate::analysis::{Comparison, Coverage, Distribution, SearchSummary, StartResult, Summary};
use crate::report::{Record, Value, record};

fn pair((low, high): (f64, f64)) -> Value {
    Value::from_iter([low, high])
}

/// A sample's figures come with intervals, for which they need the share of states that is `sampled`.
fn measure(values: &Distribution, sampled: Option<f64>) -> Record {
    let interval = sampled.map(|it| {
        values
            .margin(it)
            .zip(values.mean())
            .map(|(margin, mean)| pair((mean - margin, mean + margin)))
    });
    record! {
        "sum" => values.sum(),
        "mean" => values.mean(),
        "min" => values.min(),
        "median" => values.percentile(50),
        "p90" => values.percentile(90),
        "p99" => values.percentile(99),
        "max" => values.max(),
    }
    .and(interval.map(|it| record! { "mean_ci95" => it }).unwrap_or_default())
}

fn summary(summary: &Summary, sampled: Option<f64>) -> Record {
    let interval = |part, sampled| pair(share_interval(part, summary.states, sampled));
    let shares = sampled.map(|it| record! { "solved_share_ci95" => interval(summary.solved, it), "optimal_share_ci95" => interval(summary.optimal, it) });
    record! {
        "solved" => summary.solved,
        "optimal" => summary.optimal,
        "exhausted" => summary.exhausted,
        "gave_up" => summary.gave_up,
        "length" => measure(&summary.length, sampled),
        "gap" => measure(&summary.gap, sampled),
        "expanded" => measure(&summary.expanded, sampled),
        "generated" => measure(&summary.generated, sampled),
        "peak_frontier" => measure(&summary.peak_frontier, sampled),
    }
    .and(shares.unwrap_or_default())
}

fn by_distance(search: &SearchSummary) -> impl Iterator<Item = Record> {
    (0u32..).zip(&search.by_distance).filter(|it| it.1.states > 0).map(|(distance, own)| {
        record! { "distance" => distance, "states" => own.states, "branching_factor" => search.branching_factor(distance) }.and(summary(own, None))
    })
}

pub(crate) const START_HEADER: &str =
    "index,board,distance,search,outcome,length,gap,expanded,generated\n";

/// A row of `--per-state`.
pub(crate) fn start_record(start: &StartResult, spec: &str) -> Record {
    record! {
        "index" => start.board.index(),
        "board" => &start.board,
        "distance" => start.distance,
        "search" => spec,
        "outcome" => start.outcome.to_string(),
        "length" => start.length,
        "gap" => start.gap(),
        "expanded" => start.expanded,
        "generated" => start.generated,
    }
}

fn scope(result: &Comparison) -> Record {
    let (starts, seed) = match result.coverage {
        Coverage::Whole => ("all", None),
        Coverage::Sample { seed, .. } => ("sample", Some(seed)),
        Coverage::Boards { .. } => ("file", None),
    };
    record! {
        "size" => result.goal.shape(),
        "goal" => &result.goal,
        "states" => result.states,
        "starts" => starts,
        "seed" => Value::or_absent(seed),
        "shard" => Value::or_absent((result.share.count > 1).then(|| result.share.to_string())),
        "max_nodes" => result.max_nodes,
        "exact_quantiles" => result.exact_quantiles,
    }
}

pub(crate) fn record(result: &Comparison) -> Record {
    let search = |(place, search): (usize, &SearchSummary)| {
        let spec = search.search.to_string();
        let start = |start: &Option<StartResult>| start.as_ref().map(|it| start_record(it, &spec));
        let wins = |kind: usize| {
            Value::or_absent(
                result
                    .wins
                    .get(place)
                    .map(|rivals| Value::from_iter(rivals.iter().map(|it| it[kind]))),
            )
        };
        record! { "search" => spec.as_str() }
            .and(summary(&search.overall, result.sampled_share()))
            .and(record! {
                "unavoidable_expansions" => Value::or_absent(search.unavoidable_expansions()),
                "fewer_expansions" => wins(0),
                "shorter_solutions" => wins(1),
                "worst" => start(&search.worst),
                "best" => start(&search.best),
                "widest_gap" => start(&search.widest_gap),
                "by_distance" => Value::from_iter(by_distance(search)),
            })
    };
    scope(result).and(
        record! { "searches" => Value::from_iter(result.searches.iter().enumerate().map(search)) },
    )
}

/// A row for each search, or for each search and distance.
pub(crate) fn rows(result: &Comparison, is_by_distance: bool) -> Vec<Record> {
    let rows_of = |search: &SearchSummary| {
        let name = record! { "search" => search.search.to_string() };
        match is_by_distance {
            true => {
                let mut name = name.and(scope(result));
                name.0.retain(|it| it.0 != "states");
                by_distance(search).map(|it| name.clone().and(it)).collect()
            }
            false => {
                vec![name.and(scope(result)).and(summary(&search.overall, result.sampled_share()))]
            }
        }
    };
    result.searches.iter().flat_map(rows_of).map(Record::flattened).collect()
}
