//! Makes a [`Trace`] as a search runs.

use super::open_list::{Node, OpenList};
use super::priority::{INFINITE, Priority, Units};
use super::priority_function::PriorityFunction;
use super::{Fate, OpenEntry, Origin, Search, Step, StepAction, Trace, TracedNode};
use crate::domain::{CostWord, Ranked, StateId};
use crate::heuristic::values::Estimate;
use rustc_hash::FxHashMap;
use std::hash::Hash;

/// How many entries of the open list a step names.
const OPEN_SHOWN: usize = 12;

pub(crate) struct Tracer<State, Action> {
    pub nodes: Vec<TracedNode<State, Action>>,
    pub steps: Vec<Step>,
    /// Whether the search has gone past the last step that is kept.
    pub is_cut: bool,
    pub priority: Priority,
    function: Option<PriorityFunction>,
    max_steps: usize,
    /// The heading that the next step gets.
    pub heading: Option<String>,
    /// By a node's number, the last step that took it.
    last_steps: FxHashMap<usize, usize>,
    /// For a bidirectional search: whether the side from the goal has its turn.
    pub is_backward: bool,
    /// The number of each node of a frontier search, by its side and itself.
    numbers: FxHashMap<(bool, Node<Action, u64>), usize>,
    /// For a frontier search: the children of the node whose step comes next.
    pub children: Vec<(Node<Action, u64>, Fate)>,
}

impl<State, Action: Copy + Eq + Hash> Tracer<State, Action> {
    pub fn new(search: &Search, units: Units, max_steps: usize) -> Self {
        Tracer {
            nodes: Vec::new(),
            steps: Vec::new(),
            is_cut: false,
            priority: Priority::new(search, units),
            function: PriorityFunction::new(search, units),
            max_steps,
            heading: None,
            last_steps: FxHashMap::default(),
            is_backward: false,
            numbers: FxHashMap::default(),
            children: Vec::new(),
        }
    }

    /// Whether there is room for one more step.
    pub fn has_room(&mut self) -> bool {
        self.is_cut |= self.steps.len() == self.max_steps;
        !self.is_cut
    }

    /// Adds a node, and gives its number. A child joins the last step that took its parent.
    pub fn add_node(
        &mut self,
        state: State,
        origin: Option<Origin<Action>>,
        g: u64,
        h: Estimate,
        fate: Fate,
    ) -> usize {
        let number = self.nodes.len();
        let key = match &self.function {
            // A search asks for no key of a duplicate, so one that is not finite is no fault there.
            Some(function) => function.key(g, h).unwrap_or(INFINITE),
            None => self.priority.key(g, h),
        };
        self.nodes.push(TracedNode { state, origin, g, h, key, fate });
        if let Some(&step) = origin.and_then(|origin| self.last_steps.get(&origin.parent)) {
            self.steps[step].children.push(number);
        }
        number
    }

    pub fn add_step(&mut self, taken: OpenEntry, action: StepAction) {
        self.last_steps.insert(taken.node, self.steps.len());
        self.steps.push(Step {
            taken,
            action,
            children: Vec::new(),
            open: Vec::new(),
            open_count: 0,
            heading: self.heading.take(),
            notes: Vec::new(),
        });
    }

    /// Gives the last step the first entries of an open list that has `count`.
    pub fn list_open(&mut self, mut open: Vec<OpenEntry>, count: usize) {
        open.truncate(OPEN_SHOWN);
        if let Some(step) = self.steps.last_mut() {
            step.open = open;
            step.open_count = count;
        }
    }

    pub fn finish(self) -> Trace<State, Action> {
        let Tracer { nodes, steps, is_cut, priority, .. } = self;
        Trace { nodes, steps, is_cut, priority }
    }
}

impl<Action: Copy + Eq + Hash> Tracer<StateId, Action> {
    /// Adds a step of a frontier search, with the children that were noted since the last.
    pub fn add_frontier_step<G: CostWord, O: OpenList<Action, G>>(
        &mut self,
        domain: &impl Ranked,
        node: Node<Action, G>,
        action: StepAction,
        open: &O,
    ) {
        if !self.has_room() {
            return;
        }
        let taken = self.entry(domain, node.widened());
        self.add_step(taken, action);
        let mut children = std::mem::take(&mut self.children);
        if O::IS_STACK {
            children.reverse();
        }
        for (child, fate) in children {
            let origin = child.last.map(|action| Origin { parent: taken.node, action });
            let number =
                self.add_node(child.state, origin, child.g, domain.heuristic(&child.state), fate);
            self.numbers.insert((self.is_backward, child), number);
        }
        let mut waiting = open.clone();
        let next = std::iter::from_fn(|| waiting.pop()).take(OPEN_SHOWN);
        let next = next.map(|(node, _)| self.entry(domain, node.widened())).collect();
        self.list_open(next, open.len());
    }

    /// A node that is not in the trace yet is a root, and is added.
    fn entry(&mut self, domain: &impl Ranked, node: Node<Action, u64>) -> OpenEntry {
        let known = self.numbers.get(&(self.is_backward, node)).copied();
        let number = known.unwrap_or_else(|| {
            self.add_node(node.state, None, node.g, domain.heuristic(&node.state), Fate::Queued)
        });
        self.numbers.insert((self.is_backward, node), number);
        OpenEntry { node: number, key: self.nodes[number].key }
    }
}
