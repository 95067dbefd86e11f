//! A search step by step, as a student would write it by hand.

use crate::jobs::described::DescribedTrace as Trace;
use crate::report::formats::fields::{Flatten, Number, Optional, StateText, fields};
use crate::search::{Family, Fate, OpenEntry, Search, Step, StepAction, TracedNode};
use std::fmt::Write;

/// How many of the latest nodes on CLOSED a step names.
const CLOSED_SHOWN: usize = 12;

/// A search that has no frontier enters a child, where another would queue it.
pub(crate) fn fate_word(fate: Fate, search: &Search) -> &'static str {
    match (search.algorithm.family, fate) {
        (Family::Deepening(_) | Family::Local, Fate::Queued) => "entered",
        (_, fate) => Fate::WORDS[fate as usize],
    }
}

/// What there is to say of a node that was taken and not expanded.
pub(crate) fn remark(action: StepAction, search: &Search) -> Option<&'static str> {
    Some(match action {
        StepAction::Expanded => return None,
        StepAction::Goal => "the goal",
        StepAction::AtLimit => "at the depth limit, so not expanded",
        StepAction::Dropped if search.prune.detects_duplicates() => "a duplicate, so dropped",
        StepAction::Dropped => "no longer under the bound, so dropped",
        StepAction::Stuck => "no step is left",
        StepAction::GaveUp => "the node limit is reached",
    })
}

/// A cost or an estimate, as JSON has it.
pub(crate) fn number(shown: String) -> Option<f64> {
    shown.parse().ok()
}

/// A node's g, h and f, as in `g=1 h=4 f=5`.
pub(crate) fn costs(trace: &Trace, OpenEntry { node, key }: OpenEntry) -> String {
    let TracedNode { g, h, .. } = trace.nodes[node];
    format!(
        "g={} h={} f={}",
        trace.priority.shown_cost(g),
        trace.priority.shown_estimate(h),
        trace.priority.shown(key)
    )
}

/// The move from a node's parent. A root has none.
pub(crate) fn move_into(node: &TracedNode<String, String>) -> Option<&str> {
    Some(&node.origin.as_ref()?.action)
}

/// What to tell the reader if the search went on past the last step of the trace.
pub(crate) fn cut_note(trace: &Trace) -> Option<String> {
    if !trace.is_cut {
        return None;
    }
    Some(format!("Cut after {} steps; --max-steps shows more.", trace.steps.len()))
}

/// A node in a list, after a space. An informed search shows its cost too.
fn list_item(trace: &Trace, search: &Search, OpenEntry { node, key }: OpenEntry) -> String {
    if search.algorithm.is_informed() || search.algorithm.ranking().is_some() {
        format!(" n{node}({})", trace.priority.shown(key))
    } else {
        format!(" n{node}")
    }
}

/// The nodes from the root to the one that `step` takes, which a deepening search keeps in place
/// of OPEN and CLOSED.
fn path_line(trace: &Trace, search: &Search, step: &Step) -> String {
    let parent = |&place: &usize| trace.nodes[place].parent();
    let upwards: Vec<_> = std::iter::successors(Some(step.taken.node), parent).collect();
    let path: String =
        upwards.iter().rev().map(|&place| list_item(trace, search, trace.entry(place))).collect();
    format!("  PATH  {path}\n")
}

fn more(count: usize) -> String {
    if count > 0 { format!(" ({count} more)") } else { String::new() }
}

fn or_empty(list: String) -> String {
    if list.is_empty() { " empty".into() } else { list }
}

/// The next nodes on OPEN after `step`, and how many more it has.
fn open_line(trace: &Trace, search: &Search, step: &Step) -> String {
    let open = or_empty(step.open.iter().map(|&node| list_item(trace, search, node)).collect());
    format!("  OPEN  {open}{}\n", more(step.open_count - step.open.len()))
}

/// The latest nodes on CLOSED, and how many more it has.
fn closed_line(closed: &[usize]) -> String {
    let earlier = closed.len().saturating_sub(CLOSED_SHOWN);
    let latest = or_empty(closed[earlier..].iter().map(|place| format!(" n{place}")).collect());
    format!("  CLOSED{}{latest}\n", more(earlier))
}

/// A paragraph for each step: the node taken, its children, and the search's lists afterwards.
pub(crate) fn text(trace: &Trace, search: &Search) -> String {
    let describe = |listed: OpenEntry| {
        format!("n{:<3} {}  {}", listed.node, trace.nodes[listed.node].state, costs(trace, listed))
    };
    let mut text = String::new();
    let mut closed = Vec::new();
    for (number, step) in (1..).zip(&trace.steps) {
        if let Some(heading) = &step.heading {
            let _ = writeln!(text, "{heading}\n");
        }
        let remark =
            remark(step.action, search).map(|remark| format!("  {remark}")).unwrap_or_default();
        let _ =
            writeln!(text, "{:<9}take {}{remark}", format!("Step {number}"), describe(step.taken));
        for &child in &step.children {
            let node = &trace.nodes[child];
            let fate = fate_word(node.fate, search);
            let _ = writeln!(
                text,
                "{:>13} {}  {fate}",
                move_into(node).unwrap_or_default(),
                describe(trace.entry(child))
            );
        }
        for note in &step.notes {
            let _ = writeln!(text, "{:9}{note}", "");
        }
        if step.action == StepAction::Expanded {
            closed.push(step.taken.node);
        }
        // Only the frontier search lists what is left after a step that ends the search.
        let goes_on = step.action == StepAction::Expanded || step.open_count > 0;
        text += &match search.algorithm.family {
            Family::Deepening(_) => path_line(trace, search, step),
            Family::Frontier(_) => open_line(trace, search, step) + &closed_line(&closed),
            Family::Graph(_) if goes_on => open_line(trace, search, step) + &closed_line(&closed),
            Family::Tree if goes_on => open_line(trace, search, step),
            Family::Graph(_) | Family::Tree | Family::Local => String::new(),
        };
        text.push('\n');
    }
    if let Some(note) = cut_note(trace) {
        let _ = writeln!(text, "{note}\n");
    }
    text
}

pub(super) fn steps(trace: &Trace) -> Vec<TraceStep> {
    trace.steps.iter().map(|step| TraceStep::new(trace, step)).collect()
}

fields! {
    /// A node of a trace.
    pub(crate) TraceNode(trace: &Trace, entry: OpenEntry) {
        /// Its number, in the order of generation.
        node: usize = entry.node,
        board: StateText = trace.nodes[entry.node].state.clone(),
        /// The move from its parent.
        move: Option<&str> = move_into(&trace.nodes[entry.node]),
        g: Number = trace.priority.units.cost.real_of(trace.nodes[entry.node].g),
        h: Number = number(trace.priority.shown_estimate(trace.nodes[entry.node].h)).unwrap_or_default(),
        /// Its priority, which is null for infinity.
        f: Option<Number> = number(trace.priority.shown(entry.key)),
    }

    /// A child of the node that a step took.
    TraceChild(trace: &Trace, place: usize) {
        node: Flatten<TraceNode> = TraceNode::new(trace, trace.entry(place)),
        fate: Fate = trace.nodes[place].fate,
    }

    /// One node taken from the open list.
    pub(super) TraceStep(trace: &Trace, step: &Step) {
        node: Flatten<TraceNode> = TraceNode::new(trace, step.taken),
        action: StepAction = step.action,
        children: Vec<TraceChild> = step.children.iter().map(|&child| TraceChild::new(trace, child)).collect(),
        /// The numbers of the first 12 nodes on OPEN.
        open: Vec<usize> = step.open.iter().map(|entry| entry.node).collect(),
        open_count: usize = step.open_count,
        notes: Optional<Vec<String>> = (!step.notes.is_empty()).then(|| step.notes.clone()),
    }
}
