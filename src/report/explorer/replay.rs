//! A traced search, laid out to be played forwards and backwards.

use crate::jobs::described::{
    DescribedSearch as SearchRun, DescribedSearches as Searched, DescribedTrace as Trace,
};
use crate::keywords::keywords;
use crate::report::Style;
use crate::report::figures::nodes_on_solution;
use crate::report::formats::fields::{Flatten, Number, StateText, fields};
use crate::report::results::searched::RunFields;
use crate::report::results::{fate_word, labels, move_into, number, remark};
use crate::search::{Family, Fate, Kind, OpenEntry, Search, Step, StepAction, TracedNode};

fields! {
    /// The traces of some searches from one board.
    pub(crate) Replays(searched: &Searched, style: &Style) with {
        let searches: Vec<_> = searched.runs.iter().map(|run| run.search.clone()).collect();
    } {
        replays: Vec<Replay> = (searched.runs.iter().zip(labels(&searches)))
            .map(|(run, label)| Replay::new(searched, run, label, style))
            .collect(),
    }

    /// One search's trace, as its nodes and the steps that name them.
    Replay(searched: &Searched, run: &SearchRun, label: String, style: &Style) with { let trace = run.trace.as_ref(); } {
        label: String = label,
        full_name: &str = run.search.algorithm.full_name,
        run: RunFields = RunFields::new(searched, run, &Style { steps: false, ..*style }),
        /// The lists that a student would keep for it by hand.
        lists: Vec<NodeList> = lists(&run.search).to_vec(),
        nodes: Vec<ReplayNode> = trace.map(|trace| nodes(trace, run)).unwrap_or_default(),
        steps: Vec<ReplayStep> = trace.map(|trace| steps(trace, &run.search)).unwrap_or_default(),
        /// Whether the search went on past the last step.
        is_cut: bool = trace.is_some_and(|trace| trace.is_cut),
    }

    /// A node of a trace.
    ReplayNode(trace: &Trace, node: &TracedNode<String, String>, search: &Search, is_on_solution: bool) {
        board: StateText = node.state.clone(),
        parent: Option<usize> = node.parent(),
        move: Option<&str> = move_into(node),
        g: Number = number(trace.priority.shown_cost(node.g)).unwrap_or_default(),
        h: Number = number(trace.priority.shown_estimate(node.h)).unwrap_or_default(),
        f: Option<Number> = number(trace.priority.shown(node.key)),
        fate: &str = fate_word(node.fate, search),
        is_kept: bool = matches!(node.fate, Fate::Queued | Fate::Goal),
        is_on_solution: bool = is_on_solution,
    }

    /// A node, with the f that it has at one step. Null is infinity.
    Listed(trace: &Trace, entry: OpenEntry) {
        node: usize = entry.node,
        f: Option<Number> = number(trace.priority.shown(entry.key)),
    }

    /// One step of a trace, with the counters as they stand after it, where steps can be counted.
    ReplayStep(trace: &Trace, step: &Step, search: &Search, expanded: Option<usize>, generated: Option<usize>) {
        taken: Flatten<Listed> = Listed::new(trace, step.taken),
        is_expanded: bool = step.action == StepAction::Expanded,
        remark: Option<&str> = remark(step.action, search),
        heading: Option<&str> = step.heading.as_deref(),
        notes: Vec<String> = step.notes.clone(),
        children: Vec<usize> = step.children.to_vec(),
        open: Vec<Listed> = step.open.iter().map(|&entry| Listed::new(trace, entry)).collect(),
        open_count: usize = step.open_count,
        expanded: Option<usize> = expanded,
        generated: Option<usize> = generated,
    }
}

keywords! {
    NodeList, "list": Open = "open", Closed = "closed", Path = "path"
}

fn lists(search: &Search) -> &'static [NodeList] {
    match search.algorithm.family {
        Family::Frontier(_) | Family::Graph(_) => &[NodeList::Open, NodeList::Closed],
        Family::Tree => &[NodeList::Open],
        Family::Deepening(_) => &[NodeList::Path],
        Family::Local => &[],
    }
}

fn nodes(trace: &Trace, run: &SearchRun) -> Vec<ReplayNode> {
    let on_solution = nodes_on_solution(trace, run);
    let nodes = trace.nodes.iter().zip(on_solution);
    nodes
        .map(|(node, is_on_solution)| ReplayNode::new(trace, node, &run.search, is_on_solution))
        .collect()
}

fn steps(trace: &Trace, search: &Search) -> Vec<ReplayStep> {
    // Its trace has a step for each string of moves, and not for each expansion.
    let counted = |count| (search.kind != Some(Kind::Genetic)).then_some(count);
    let (mut expanded, mut generated) = (0, 0);
    let steps = trace.steps.iter().map(|step| {
        expanded += usize::from(step.action == StepAction::Expanded);
        generated += step.children.len();
        ReplayStep::new(trace, step, search, counted(expanded), counted(generated))
    });
    steps.collect()
}
