//! Makes a [`Trace`] as a search runs.

use super::open_list::{Node, OpenList};
use super::priority::{INFINITE, Priority, Units};
use super::priority_function::PriorityFunction;
use super::{Fate, OpenEntry, Origin, Search, Step, StepAction, Tie, Trace, TracedNode};
use crate::domain::{CostWord, Ranked, StateId};
use crate::heuristic::values::Estimate;
use rustc_hash::FxHashMap;
use std::hash::Hash;

/// How many entries of the open list a step names, unless all are wanted.
const OPEN_SHOWN: usize = 12;
/// A trace that has all of them is cut at this many nodes, since its size grows as their square.
const MAX_LISTED_NODES: usize = 5000;

/// What a trace is to have.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tracing {
    pub max_steps: u16,
    /// Whether a step has its whole open list.
    pub is_whole: bool,
    /// For each step after the first, the place on the open list of the node that it takes. Only one of those that tie
    /// for the first place is taken, and only from a whole list.
    pub picks: Vec<usize>,
}

pub(crate) struct Tracer<State, Action> {
    pub nodes: Vec<TracedNode<State, Action>>,
    pub steps: Vec<Step>,
    /// Whether the search has gone past the last step that is kept.
    pub is_cut: bool,
    pub priority: Priority,
    function: Option<PriorityFunction>,
    tracing: Tracing,
    tie: Tie,
    /// Whether two searches take turns, each with a root and an open list of its own.
    has_sides: bool,
    /// By side, its open list as it was last given.
    open_lists: [Vec<OpenEntry>; 2],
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
    pub fn new(search: &Search, units: Units, tracing: &Tracing) -> Self {
        Tracer {
            nodes: Vec::new(),
            steps: Vec::new(),
            is_cut: false,
            priority: Priority::new(search, units),
            function: PriorityFunction::new(search, units),
            tracing: tracing.clone(),
            tie: if tracing.is_whole { search.tie() } else { Tie::None },
            has_sides: search.algorithm.root_count() == 2,
            open_lists: Default::default(),
            heading: None,
            last_steps: FxHashMap::default(),
            is_backward: false,
            numbers: FxHashMap::default(),
            children: Vec::new(),
        }
    }

    /// Whether there is room for one more step.
    pub fn has_room(&mut self) -> bool {
        self.is_cut |= self.steps.len() == usize::from(self.tracing.max_steps)
            || (self.tracing.is_whole && self.nodes.len() > MAX_LISTED_NODES);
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
        let parent = origin.map(|origin| &self.nodes[origin.parent]);
        let depth = parent.map_or(0, |parent| parent.depth + 1);
        let side = parent.map_or(usize::from(self.has_sides && number > 0), |parent| parent.side);
        self.nodes.push(TracedNode { state, origin, g, h, key, fate, depth, side });
        if let Some(&step) = origin.and_then(|origin| self.last_steps.get(&origin.parent)) {
            self.steps[step].children.push(number);
        }
        number
    }

    /// Until it is given another, its open list is the last of its side, less the node that it takes.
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
            tied: 0,
        });
        let mut open = std::mem::take(&mut self.open_lists[self.nodes[taken.node].side]);
        open.retain(|entry| entry.node != taken.node);
        let count = open.len();
        self.list_open(open, count);
    }

    /// Gives the last step the first entries of an open list that has `count`.
    pub fn list_open(&mut self, open: Vec<OpenEntry>, count: usize) {
        let shown = open.len().min(self.shown());
        let Some(step) = self.steps.last_mut() else { return };
        let ties = |entry: &&OpenEntry| match self.tie {
            Tie::None => entry.node == open[0].node,
            Tie::Key => entry.key == open[0].key,
            Tie::Depth => self.nodes[entry.node].depth == self.nodes[open[0].node].depth,
        };
        (step.open, step.open_count, step.tied) =
            (open[..shown].to_vec(), count, open.iter().take_while(ties).count());
        self.open_lists[self.nodes[step.taken.node].side] = open;
    }

    fn shown(&self) -> usize {
        if self.tracing.is_whole { usize::MAX } else { OPEN_SHOWN }
    }

    /// The place on the open list of the node that the next step is to take, unless that is the first.
    pub fn pick(&self) -> Option<usize> {
        let tied = self.steps.last().filter(|_| !self.is_cut)?.tied;
        self.tracing
            .picks
            .get(self.steps.len() - 1)
            .copied()
            .filter(|place| (1..tied).contains(place))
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
        let next = std::iter::from_fn(|| waiting.pop()).take(self.shown());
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
