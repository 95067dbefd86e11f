//! A search step by step, as a student would write it by hand.

use super::{Record, Value, record};
use crate::notation::Notation;
use crate::search::{Action, Algorithm, Fate, Search, Trace, TracedNode};
use std::fmt::Write;

/// How many of the latest nodes on CLOSED a step names.
const CLOSED_SHOWN: usize = 12;

fn action_name(action: Action) -> &'static str {
    match action {
        Action::Expanded => "expanded",
        Action::Goal => "goal",
        Action::AtLimit => "at-limit",
        Action::Dropped => "dropped",
        Action::GaveUp => "gave-up",
    }
}

pub(super) fn fate_name(fate: Fate) -> &'static str {
    match fate {
        Fate::Queued => "queued",
        Fate::Duplicate => "duplicate",
        Fate::OverBound => "over-bound",
        Fate::Goal => "goal",
        Fate::Unused => "not-queued",
    }
}

/// The value that the search ranks a node by.
fn cost(search: &Search, node: &TracedNode) -> String {
    match search.algorithm {
        Algorithm::Greedy => node.h.to_string(),
        _ => search.weight.unscaled(search.weight.scaled_cost(node.g, node.h)),
    }
}

pub(super) fn costs(search: &Search, node: &TracedNode) -> String {
    format!("g={} h={} f={}", node.g, node.h, cost(search, node))
}

pub(super) fn move_into(trace: &Trace, node: &TracedNode, notation: Notation) -> Option<String> {
    node.origin.map(|(parent, direction)| notation.write(&trace.nodes[parent].board, &[direction]))
}

pub(super) fn cut_note(trace: &Trace) -> Option<String> {
    trace.is_cut.then(|| format!("Cut after {} steps; --max-steps shows more.", trace.steps.len()))
}

pub(crate) fn text(trace: &Trace, search: &Search, notation: Notation) -> String {
    let (mut text, mut closed, families) = (String::new(), Vec::new(), trace.families());
    let describe = |place: usize| {
        format!("n{place:<3} {}  {}", trace.nodes[place].board, costs(search, &trace.nodes[place]))
    };
    for (number, step) in (1..).zip(&trace.steps) {
        text.extend(step.heading.iter().map(|it| format!("{it}\n\n")));
        let remark = match step.action {
            Action::Expanded => "",
            Action::Goal => "  the goal",
            Action::AtLimit => "  at the depth limit, so not expanded",
            Action::Dropped => "  a duplicate, so dropped",
            Action::GaveUp => "  the node limit is reached",
        };
        let _ =
            writeln!(text, "{:<9}take {}{remark}", format!("Step {number}"), describe(step.node));
        for &child in &families[step.node] {
            let node = &trace.nodes[child];
            let fate = if search.algorithm.deepens() && node.fate == Fate::Queued {
                "entered"
            } else {
                fate_name(node.fate)
            };
            let _ = writeln!(
                text,
                "{:>13} {}  {fate}",
                move_into(trace, node, notation).unwrap_or_default(),
                describe(child)
            );
        }
        closed.extend((step.action == Action::Expanded).then_some(step.node));
        let entry = |&place: &usize| match search.algorithm.is_informed() {
            true => format!(" n{place}({})", cost(search, &trace.nodes[place])),
            false => format!(" n{place}"),
        };
        if search.algorithm.deepens() {
            let path =
                std::iter::successors(Some(step.node), |&it| Some(trace.nodes[it].origin?.0));
            let _ = writeln!(
                text,
                "  PATH  {}",
                path.collect::<Vec<_>>().iter().rev().map(entry).collect::<String>()
            );
        } else {
            let more = |count| if count > 0 { format!(" ({count} more)") } else { String::new() };
            let (open, earlier) = (
                step.open.iter().map(entry).collect::<String>(),
                closed.len().saturating_sub(CLOSED_SHOWN),
            );
            let latest: String = closed[earlier..].iter().map(|it| format!(" n{it}")).collect();
            let [open, latest] =
                [open, latest].map(|it| if it.is_empty() { " empty".into() } else { it });
            let _ = writeln!(
                text,
                "  OPEN  {open}{}\n  CLOSED{}{latest}",
                more(step.open_count - step.open.len()),
                more(earlier)
            );
        }
        text.push('\n');
    }
    text + &cut_note(trace).map(|it| it + "\n\n").unwrap_or_default()
}

pub(crate) fn record(trace: &Trace, search: &Search, notation: Notation) -> Record {
    let families = trace.families();
    let node = |place: usize| {
        let node = &trace.nodes[place];
        let cost = cost(search, node).parse().ok().map(Value::number);
        record! { "node" => place, "board" => &node.board, "move" => move_into(trace, node, notation), "g" => node.g, "h" => node.h, "f" => cost }
    };
    let child =
        |&place: &usize| node(place).and(record! { "fate" => fate_name(trace.nodes[place].fate) });
    let steps = trace.steps.iter().map(|step| {
        node(step.node).and(record! {
            "action" => action_name(step.action),
            "children" => Value::from_iter(families[step.node].iter().map(child)),
            "open" => Value::from_iter(step.open.iter().copied()),
            "open_count" => step.open_count,
        })
    });
    record! { "trace" => Value::from_iter(steps), "trace_cut" => trace.is_cut }
}
