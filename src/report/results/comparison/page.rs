//! A comparison as one HTML page.

use super::{
    Comparison, SearchSummary, command, has_branching_factors, labels, limit_flag, mean_cost,
    notices, scope, shown_cost, tables,
};
use crate::domain::StateLayout;
use crate::jobs::compare::{StartResult, Summary};
use crate::jobs::described::ListedState;
use crate::report::Style;
use crate::report::formats::{Figure, Page, card, dot, gallery};
use crate::report::words::{count, decimal, plural, quoted, share, supply_flags};
use maud::{Markup, html};

/// The terms that the page uses, each with its meaning.
const GLOSSARY: [(&str, &str); 16] = [
    (
        "g, h and f",
        "g is the cost of the moves made so far, and h a heuristic's estimate of the rest. A* takes the node with the lowest f = g + h first, or g + weight × h if it has a weight.",
    ),
    ("distance", "The least cost that solves a start, known exactly."),
    (
        "length and gap",
        "The single slides that a search found, and what they cost beyond the distance. Both are over solved starts.",
    ),
    ("ratio", "The cost over the distance, which is 1 for an optimal solution."),
    ("expanded", "Nodes whose children were made, over all starts."),
    ("generated", "Children made, duplicates included. The start is not one."),
    ("queued", "Children put on the frontier."),
    (
        "reexpanded",
        "Expansions of a state that was expanded before, where a search keeps a record of states.",
    ),
    ("peak frontier", "The most nodes that waited to be expanded at one time."),
    (
        "unavoidable",
        "For A* with a consistent heuristic, the expansions with f below the distance, which no tie rule can save. For mm and nbs, the fewest with which any search from both ends can prove its solution optimal.",
    ),
    (
        "bound",
        "The ratio that a search guarantees with its heuristic. It is checked from every start.",
    ),
    (
        "wrong and missing",
        "Starts on which your own solver gave no solution, and those that your results lack. No mean includes them.",
    ),
    (
        "expansion ratio",
        "The geometric mean of the row's expansions over the column's, from the starts that both solve.",
    ),
    (
        "exhausted and gave up",
        "Starts on which the frontier ran empty, and those on which the node limit was reached.",
    ),
    ("stuck", "Starts on which a local search ended away from the goal."),
    ("median, p90 and p99", "The value at place ceil(p × n) among n starts."),
];

/// How well one search did and at what cost, in two sentences.
fn verdict(label: &str, summary: &Summary, result: &Comparison) -> String {
    let problem = result.problem();
    let cost = match summary.expanded.mean() {
        None => "Its expansions are not known.".into(),
        mean => format!(
            "It expands {} nodes on average, and {} at worst.",
            decimal(mean),
            count(summary.expanded.max())
        ),
    };
    let solved = match summary.solved {
        0 => return format!("{label} solves no start. {cost}"),
        all if all == summary.states => "every start".into(),
        some => format!("{} ({})", plural(some, "start"), share(some, summary.states)),
    };
    if summary.unproved > 0 {
        let mean = problem.amount(&decimal(mean_cost(&summary.cost, result)));
        return format!("{label} solves {solved}, with {mean} on average. {cost}");
    }
    let has_prices = problem.has_prices();
    let optimally = if has_prices { "at the least cost" } else { "in the fewest moves" };
    if summary.optimal == summary.solved {
        return format!("{label} solves {solved} {optimally}. {cost}");
    }
    let optimal = count(Some(summary.optimal));
    let mean = decimal(mean_cost(&summary.gap, result));
    let excess = if has_prices {
        format!("cost {mean} too much")
    } else {
        format!("are {mean} moves too long")
    };
    let max = shown_cost(summary.gap.max(), result);
    format!(
        "{label} solves {solved}, {optimal} of them {optimally}: its solutions {excess} on average, and up to {max}. {cost}"
    )
}

/// Compares the cheapest and the most expensive of the searches that were always optimal, if they differ.
fn ranking(result: &Comparison, labels: &[String]) -> Option<String> {
    let mut optimal: Vec<_> = labels
        .iter()
        .zip(result.searches.iter().map(|search| &search.overall))
        .filter(|(_, summary)| {
            summary.optimal == result.states && summary.expanded.count() == result.states
        })
        .collect();
    optimal.sort_by_key(|(_, summary)| summary.expanded.sum());
    let [(best, low), .., (worst, high)] = optimal[..] else { return None };
    if low.expanded.sum() == 0 || low.expanded.sum() == high.expanded.sum() {
        return None;
    }
    let ratio = decimal(Some(high.expanded.sum() as f64 / low.expanded.sum() as f64));
    Some(format!(
        "Of the searches that are always optimal here, {best} is the cheapest: {worst} expands {ratio} times as many nodes."
    ))
}

fn findings(result: &Comparison, labels: &[String]) -> Vec<String> {
    let verdicts = labels.iter().zip(&result.searches).map(|(label, summary)| {
        verdict(
            &format!("{} ({label})", summary.search.algorithm.full_name),
            &summary.overall,
            result,
        )
    });
    ranking(result, labels).into_iter().chain(verdicts).collect()
}

/// Cards for a search's best and worst starts, and for the one with its widest gap.
fn notable_starts(result: &Comparison, search: &SearchSummary) -> Markup {
    let puzzle = result.problem();
    let show = |title: &str, start: &StartResult<ListedState>| {
        let found = match start.length.zip(start.cost) {
            Some((length, cost)) => {
                format!("found {}", puzzle.path_cost(length as usize, cost))
            }
            None => start.cost.map_or(start.outcome.to_string(), |cost| {
                format!("found the cost {}", puzzle.cost_unit.shown(cost))
            }),
        };
        let distance = if start.is_proved {
            puzzle.cost_unit.shown(start.distance)
        } else {
            "not proved".into()
        };
        let effort = (!start.omits.expanded)
            .then(|| format!(" after {}", plural(start.expanded, "expansion")));
        let text = format!("Distance {distance}; {found}{}.", effort.unwrap_or_default());

        let spec = quoted(&search.search.brief());
        let own = supply_flags(search.search.heuristic.parts());
        let command = puzzle.command_from(
            "search",
            &start.board.text,
            &format!("{}{own} -s {spec}", limit_flag(result)),
        );
        card(
            puzzle.layout,
            &start.board.text,
            title,
            &text,
            command.as_deref().filter(|_| search.search.kind.is_some()),
        )
    };
    let starts = [
        ("Best: fewest nodes a move", &search.best),
        ("Worst: most nodes", &search.worst),
        ("Widest gap", &search.widest_gap),
    ];
    let wrong = search.bad_answers.smallest_wrong.as_ref();
    let wrong = wrong.map(|wrong| (&wrong.board, &wrong.reason));
    html! {
        div.starts {
            @if let Some((board, reason)) = wrong {
                (card(puzzle.layout, board, "Wrong: nearest the goal", &format!("Its answer is no solution: {reason}."), None))
            }
            @for (title, start) in starts {
                @if let Some(start) = start { (show(title, start)) }
            }
        }
    }
}

pub(crate) fn page(result: &Comparison, figures: &[Figure], style: &Style) -> String {
    let labels = labels(result);
    let wins = tables::wins(result);
    let mut summary = tables::summary(result);
    // A screen reader needs a heading for every column.
    summary.rows[0][0] = "measure".into();
    // A label may not say all that sets its search apart, so a note gives the spec.
    let abridged = labels.iter().zip(&result.searches);
    let abridged = abridged.filter(|(label, summary)| **label != summary.search.brief());
    let body = html! {
        h2 { "Summary" }
        div #summary { (summary.html()) }
        @for (label, search) in abridged {
            p.note { (label) " is " code { (search.search.brief()) } }
        }
        (gallery(figures))
        @if !wins.is_empty() {
            h2 { "Start by start" }
            p.note { "The share of starts on which the row's search beats the column's. Solving a start beats not solving it. The expansion ratio is below 1 where the row's search expands fewer." }
            @for table in &wins { (table.html()) }
        }
        h2 { "Nodes by true distance" }
        p.note {
            "Mean nodes expanded and generated from the starts at each true distance"
            @if !has_branching_factors(result) { "." } @else {
                " d, and the effective branching factor b*, for which b* + b*² + … + b*"
                sup { "d" } " is the mean generated."
            }
        }
        div.compact { (tables::textbook(result).html()) }
        h2 { "Best and worst starts" }
        @for (place, search) in result.searches.iter().enumerate() {
            h3 { (dot(place)) (labels[place]) }
            (notable_starts(result, search))
        }
    };
    let puzzle_has_blank = result.problem().layout == StateLayout::Grid;
    let method = html! {
        p { "Node counts depend on conventions, so here is each search in full." @if puzzle_has_blank { " Letters move the blank." } }
        dl {
            @for (place, search) in result.searches.iter().enumerate() {
                dt { (dot(place)) (labels[place]) }
                dd { (search.search.algorithm.full_name) ": " code { (search.search) } }
            }
        }
        dl { @for (name, meaning) in GLOSSARY { dt { (name) } dd { (meaning) } } }
    };
    Page {
        title: format!("Search on the {}", result.problem().name),
        lead: match result.searches[0].overall.unproved {
            0 => format!("{}, each judged against its exact distance", scope(result)),
            _ => scope(result),
        },
        puzzle: result.problem(),
        notices: notices(result),
        findings: findings(result, &labels),
        body,
        method,
        command: command(result, style),
    }
    .render()
}
