//! A record of a search's first steps.

use super::priority::Priority;
use crate::heuristic::values::Estimate;
use crate::keywords::keywords;
use crate::tiles::{Board, Operator};

/// The first steps of a search, which [`SearchJob::trace`](crate::SearchJob::trace) asks for.
#[derive(Clone, Debug)]
pub struct Trace<State = Board, Action = Operator> {
    /// Every node that was generated, in that order. A node's number is its place here.
    pub nodes: Vec<TracedNode<State, Action>>,
    /// One for each node that was taken from the open list.
    pub steps: Vec<Step>,
    /// Whether the search went on past the last step.
    pub is_cut: bool,

    pub(crate) priority: Priority,
}

/// A node of a [`Trace`].
#[derive(Clone, Debug)]
pub struct TracedNode<State = Board, Action = Operator> {
    /// Its state.
    pub state: State,
    /// How it was generated. A root has none.
    pub origin: Option<Origin<Action>>,
    /// The cost of the path to it.
    pub g: u64,
    /// What became of it when it was generated.
    pub fate: Fate,
    pub(crate) h: Estimate,
    /// Its priority when it was generated.
    pub(crate) key: i128,
    /// The moves from its root.
    pub(crate) depth: u32,
    /// 1 in the second of two searches that take turns, and else 0.
    pub(crate) side: usize,
}

impl<State, Action> TracedNode<State, Action> {
    /// Its parent's number. A root has none.
    pub fn parent(&self) -> Option<usize> {
        Some(self.origin.as_ref()?.parent)
    }
}

/// How a node was generated.
#[derive(Clone, Copy, Debug)]
pub struct Origin<Action = Operator> {
    /// Its parent's number.
    pub parent: usize,
    /// The action from there.
    pub action: Action,
}

keywords! {
    /// What became of a child.
    #[non_exhaustive]
    pub Fate, "fate":
        /// It was put on the open list.
        Queued = "queued",
        /// The prune rule refused it.
        Duplicate = "duplicate",
        /// Its f is over the bound.
        OverBound = "over-bound",
        /// The search stopped at it.
        Goal = "goal",
        /// The search stopped at a sibling.
        Unused = "not-queued",
        /// A beam or a local search did not choose it.
        Rejected = "rejected",
}

/// One node taken from the open list.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// The node.
    pub taken: OpenEntry,
    /// What was done with it.
    pub action: StepAction,
    /// The numbers of the nodes that this step generated, in order.
    pub children: Vec<usize>,
    /// The first 12 entries of the open list afterwards. Iterative deepening and local searches have none.
    pub open: Vec<OpenEntry>,
    /// How many entries the open list has.
    pub open_count: usize,
    /// Where a new iteration, side or layer starts, a line that says so.
    pub heading: Option<String>,
    /// What else happened, such as that a node was forgotten.
    pub notes: Vec<String>,
    /// How many entries from the first on could come next.
    pub(crate) tied: usize,
}

keywords! {
    /// What was done with a node that was taken.
    #[non_exhaustive]
    pub StepAction, "action":
        /// Its children were generated.
        Expanded = "expanded",
        /// It is a goal.
        Goal = "goal",
        /// It is at the depth limit.
        AtLimit = "at-limit",
        /// The prune rule or the bound dropped it.
        Dropped = "dropped",
        /// The node limit was reached.
        GaveUp = "gave-up",
        /// A local search ends there.
        Stuck = "stuck",
}

/// A node, with the priority that it has at one step. A search that backs values up may raise that.
#[derive(Clone, Copy, Debug)]
pub struct OpenEntry {
    /// The node's number.
    pub node: usize,
    pub(crate) key: i128,
}

impl<State, Action> Trace<State, Action> {
    /// The same with other states and actions. `action` is given the state that each is applied to.
    pub(crate) fn map<S, A>(
        &self,
        state: impl Fn(&State) -> S,
        action: impl Fn(&State, &Action) -> A,
    ) -> Trace<S, A> {
        let origin = |own: &Origin<Action>| Origin {
            parent: own.parent,
            action: action(&self.nodes[own.parent].state, &own.action),
        };
        let node = |own: &TracedNode<State, Action>| TracedNode {
            state: state(&own.state),
            origin: own.origin.as_ref().map(origin),
            g: own.g,
            fate: own.fate,
            h: own.h,
            key: own.key,
            depth: own.depth,
            side: own.side,
        };
        Trace {
            nodes: self.nodes.iter().map(node).collect(),
            steps: self.steps.clone(),
            is_cut: self.is_cut,
            priority: self.priority,
        }
    }

    /// The heuristic value of the node with this number.
    pub fn h(&self, node: usize) -> f64 {
        self.priority.units.real_estimate(self.nodes[node].h)
    }

    /// The priority of an entry: g + weight × h, the value of `f=`, or for a greedy or local search h alone.
    pub fn f(&self, entry: OpenEntry) -> f64 {
        self.priority.shown(entry.key).parse().unwrap_or(f64::INFINITY)
    }

    /// The node with the priority that it was generated with.
    pub fn entry(&self, node: usize) -> OpenEntry {
        OpenEntry { node, key: self.nodes[node].key }
    }

    /// The children of each node, in order.
    pub fn children(&self) -> Vec<Vec<usize>> {
        let mut children = vec![Vec::new(); self.nodes.len()];
        for (child, node) in self.nodes.iter().enumerate() {
            if let Some(origin) = &node.origin {
                children[origin.parent].push(child);
            }
        }
        children
    }
}
