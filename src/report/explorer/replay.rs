//! A traced search, laid out to be played forwards and backwards.

use crate::jobs::described::{
    DescribedSearch as SearchRun, DescribedSearches as Searched, DescribedTrace as Trace,
};
use crate::keywords::keywords;
use crate::report::Style;
use crate::report::figures::nodes_on_solution;
use crate::report::formats::fields::{Flatten, Number, OnRequest, StateText, fields};
use crate::report::results::searched::RunFields;
use crate::report::results::{fate_word, labels, move_into, number, remark};
use crate::search::{
    Evaluation, Family, Fate, Key, Kind, OpenEntry, Search, Selection, Step, StepAction, Tie,
    TracedNode,
};
use rustc_hash::FxHashMap;

fields! {
    /// One search's trace, as its nodes and the steps that name them.
    pub(crate) Replay(searched: &Searched, run: &SearchRun, style: &Style) with { let trace = run.trace.as_ref(); } {
        label: String = labels(std::slice::from_ref(&run.search)).remove(0),
        full_name: &str = run.search.algorithm.full_name,
        run: RunFields = RunFields::new(searched, run, &Style { steps: false, ..*style }),
        /// The lists that a student would keep for it by hand.
        lists: Vec<NodeList> = lists(&run.search).to_vec(),
        /// What each open list is called. Two searches that take turns have one each.
        sides: Vec<&str> = sides(&run.search).to_vec(),
        /// How it chooses the next node, if a student can practise that.
        rule: Option<Rule> = rule(&run.search),
        nodes: Vec<ReplayNode> = trace.map(|trace| nodes(trace, run)).unwrap_or_default(),
        steps: Vec<ReplayStep> = trace.map(|trace| steps(trace, &run.search)).unwrap_or_default(),
        /// Whether the search went on past the last step.
        is_cut: bool = trace.is_some_and(|trace| trace.is_cut),
    }

    /// How a search chooses among the nodes on OPEN.
    Rule(measure: Criterion, choice: &str, tie: Option<String>) {
        measure: Criterion = measure,
        /// It follows "takes", as in "a node of the lowest f".
        choice: &str = choice,
        /// The setting that decides between those, unless any will do.
        tie: Option<String> = tie,
    }

    /// A node of a trace.
    ReplayNode(trace: &Trace, node: &TracedNode<String, String>, search: &Search, is_on_solution: bool) {
        board: StateText = node.state.clone(),
        parent: Option<usize> = node.parent(),
        move: Option<&str> = move_into(node),
        depth: u32 = node.depth,
        side: usize = node.side,
        g: Number = number(trace.priority.shown_cost(node.g)).unwrap_or_default(),
        h: Number = number(trace.priority.shown_estimate(node.h)).unwrap_or_default(),
        f: Option<Number> = number(trace.priority.shown(node.key)),
        fate: &str = fate_word(node.fate, search),
        is_on_solution: bool = is_on_solution,
    }

    /// A node, with the f that it has at one step. Null is infinity.
    Listed(trace: &Trace, entry: OpenEntry) {
        node: usize = entry.node,
        f: Option<Number> = number(trace.priority.shown(entry.key)),
    }

    /// A part of an open list: one new `entry`, or `count` entries of the last list of its side, `from` a place on.
    Stretch(trace: &Trace, part: Part) {
        entry: OnRequest<Listed> = part.from.is_none().then(|| Listed::new(trace, part.first)),
        from: usize = part.from.unwrap_or(0),
        count: usize = part.count,
    }

    /// A node that is in another state from this step on.
    Change(node: usize, state: NodeState) {
        node: usize = node,
        state: NodeState = state,
    }

    /// One step of a trace, with the counters as they stand after it, where steps can be counted.
    ReplayStep(trace: &Trace, step: &Step, search: &Search, progress: &Progress, open: Vec<Stretch>, changes: Vec<Change>) with {
        // Its trace has a step for each string of moves, and not for each expansion.
        let counted = |count| (search.kind != Some(Kind::Genetic)).then_some(count);
    } {
        taken: Flatten<Listed> = Listed::new(trace, step.taken),
        is_expanded: bool = step.action == StepAction::Expanded,
        remark: Option<&str> = remark(step.action, search),
        heading: Option<&str> = step.heading.as_deref(),
        notes: Vec<String> = step.notes.clone(),
        children: Vec<usize> = step.children.to_vec(),
        /// The open list of the taken node's side.
        open: Vec<Stretch> = open,
        /// How many of its entries, from the first on, could be taken next.
        tied: usize = step.tied,
        changes: Vec<Change> = changes,
        expanded: Option<usize> = counted(progress.expanded),
        generated: Option<usize> = counted(progress.generated),
    }
}

keywords! {
    NodeList, "list": Open = "open", Closed = "closed", Path = "path"
}

keywords! {
    Criterion, "criterion": Depth = "depth", F = "f"
}

keywords! {
    NodeState, "state": Waiting = "waiting", Taken = "taken", Discarded = "discarded", Forgotten = "forgotten"
}

fn lists(search: &Search) -> &'static [NodeList] {
    match search.algorithm.family {
        Family::Frontier(_) | Family::Graph(_) => &[NodeList::Open, NodeList::Closed],
        Family::Tree => &[NodeList::Open],
        Family::Deepening(_) => &[NodeList::Path],
        Family::Local => &[],
    }
}

fn sides(search: &Search) -> &'static [&'static str] {
    match search.kind {
        _ if search.algorithm.root_count() == 1 => &["OPEN"],
        Some(Kind::Twin) => &["OPEN of the board", "OPEN of its twin"],
        _ => &["OPEN from the start", "OPEN from the goal"],
    }
}

fn rule(search: &Search) -> Option<Rule> {
    let Family::Frontier(selection) = search.algorithm.family else { return None };
    let (measure, choice) = match selection {
        Selection::Oldest => (Criterion::Depth, "a shallowest node"),
        Selection::Newest => (Criterion::Depth, "a deepest node"),
        Selection::Best(Evaluation::Estimate) => {
            (Criterion::F, "a node of the lowest f, which is its h")
        }
        Selection::Best(_) if !search.algorithm.is_informed() => {
            (Criterion::F, "a node of the lowest f, which is its g")
        }
        Selection::Best(_) => (Criterion::F, "a node of the lowest f"),
    };
    let key = if measure == Criterion::F { Key::Ties } else { Key::Order };
    let tie = search
        .value(key)
        .filter(|_| search.tie() == Tie::None)
        .map(|value| format!("{key}={value}"));
    (!search.is_batched()).then(|| Rule::new(measure, choice, tie))
}

fn nodes(trace: &Trace, run: &SearchRun) -> Vec<ReplayNode> {
    let nodes = trace.nodes.iter().zip(nodes_on_solution(trace, run));
    nodes
        .map(|(node, is_on_solution)| ReplayNode::new(trace, node, &run.search, is_on_solution))
        .collect()
}

fn steps(trace: &Trace, search: &Search) -> Vec<ReplayStep> {
    let mut progress = Progress::new(trace);
    let steps = trace.steps.iter().map(|step| {
        let open = stretches(trace, &step.open, &progress.open[trace.nodes[step.taken.node].side]);
        let before = progress.states.clone();
        progress.make(step, trace, search);
        let changed = progress
            .states
            .iter()
            .zip(before)
            .enumerate()
            .filter(|(_, (now, before))| *now != before);
        let changes =
            changed.filter_map(|(node, (now, _))| Some(Change::new(node, (*now)?))).collect();
        ReplayStep::new(trace, step, search, &progress, open, changes)
    });
    steps.collect()
}

/// Where a search stands after some steps.
struct Progress {
    expanded: usize,
    generated: usize,
    /// By side.
    open: [Vec<OpenEntry>; 2],
    /// By node, once it is made.
    states: Vec<Option<NodeState>>,
    was_taken: Vec<bool>,
}

impl Progress {
    fn new(trace: &Trace) -> Progress {
        let count = trace.nodes.len();
        Progress {
            expanded: 0,
            generated: 0,
            open: Default::default(),
            states: vec![None; count],
            was_taken: vec![false; count],
        }
    }

    fn make(&mut self, step: &Step, trace: &Trace, search: &Search) {
        self.expanded += usize::from(step.action == StepAction::Expanded);
        self.generated += step.children.len();
        self.open[trace.nodes[step.taken.node].side].clone_from(&step.open);
        self.was_taken[step.taken.node] = true;
        let waiting = || self.open.iter().flatten().map(|entry| entry.node);
        for node in step.children.iter().copied().chain([step.taken.node]).chain(waiting()) {
            self.states[node] = Some(NodeState::Waiting);
        }
        // A search without a closed list holds only the paths to the nodes that it is at, or may still take.
        let mut is_held = vec![!matches!(search.algorithm.family, Family::Tree); self.states.len()];
        for mut node in waiting().chain([step.taken.node]).map(Some) {
            while let Some(own) = node.filter(|&own| !is_held[own]) {
                (is_held[own], node) = (true, trace.nodes[own].parent());
            }
        }
        let has_open = lists(search).contains(&NodeList::Open);
        for (node, state) in self.states.iter_mut().enumerate().filter(|(_, state)| state.is_some())
        {
            *state = Some(match (self.was_taken[node], trace.nodes[node].fate) {
                (true, _) if is_held[node] => NodeState::Taken,
                (true, _) => NodeState::Forgotten,
                (false, Fate::Goal) => NodeState::Taken,
                (false, Fate::Queued) if has_open => NodeState::Forgotten,
                (false, Fate::Queued) => NodeState::Waiting,
                (false, _) => NodeState::Discarded,
            });
        }
        waiting().for_each(|node| self.states[node] = Some(NodeState::Waiting));
    }
}

/// Entries that follow each other on an open list.
struct Part {
    first: OpenEntry,
    /// Where they stood in the list before, unless they are one new entry.
    from: Option<usize>,
    count: usize,
}

/// An open list, in terms of the one before it. Whole lists would take space as the square of the steps.
fn stretches(trace: &Trace, open: &[OpenEntry], before: &[OpenEntry]) -> Vec<Stretch> {
    let places: FxHashMap<_, _> =
        before.iter().enumerate().map(|(place, entry)| ((entry.node, entry.key), place)).collect();
    let mut parts: Vec<Part> = Vec::new();
    for &entry in open {
        let from = places.get(&(entry.node, entry.key)).copied();
        match parts.last_mut() {
            Some(last) if from.is_some() && last.from.map(|first| first + last.count) == from => {
                last.count += 1
            }
            _ => parts.push(Part { first: entry, from, count: 1 }),
        }
    }
    parts.into_iter().map(|part| Stretch::new(trace, part)).collect()
}
