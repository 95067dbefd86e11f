//! A record of a search's first steps, for `--trace` and `--tree`.

use super::engine::Onlooker;
use super::frontier::{Frontier, Node};
use super::space::{Interned, Space};
use crate::puzzle::{Board, Move};
use rustc_hash::FxHashMap;

/// How many of the nodes on OPEN a step names.
const OPEN_SHOWN: usize = 12;

/// What became of a child.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Queued,
    Duplicate,
    OverBound,
    Goal,
    /// Made, but the search stopped at a sibling.
    Unused,
}

/// What was done with a node that was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Expanded,
    Goal,
    AtLimit,
    Dropped,
    GaveUp,
}

pub(crate) struct TracedNode {
    pub board: Board,
    /// The parent's place in [`Trace::nodes`], and the move from it.
    pub origin: Option<(usize, Move)>,
    pub g: u32,
    pub h: u32,
    pub fate: Fate,
}

pub(crate) struct Step {
    pub node: usize,
    pub action: Action,
    /// The next nodes to be taken. Iterative deepening has none.
    pub open: Vec<usize>,
    pub open_count: usize,
    /// Where a new iteration or a new side starts, a line that says so.
    pub heading: Option<String>,
}

#[derive(Default)]
pub(crate) struct Trace {
    pub nodes: Vec<TracedNode>,
    pub steps: Vec<Step>,
    /// Whether the search went on past the last step kept.
    pub is_cut: bool,
    max_steps: usize,
    heading: Option<String>,
    from_goal: bool,
    places: FxHashMap<(bool, Node), usize>,
    children: Vec<(Node, Fate)>,
}

impl Trace {
    pub fn new(max_steps: usize) -> Trace {
        Trace { max_steps, ..Trace::default() }
    }

    /// Whether there is room for one more step.
    pub(super) fn has_room(&mut self) -> bool {
        self.is_cut |= self.steps.len() == self.max_steps;
        !self.is_cut
    }

    pub(super) fn announce(&mut self, heading: String) {
        self.heading = Some(heading);
    }

    pub(super) fn add_node(&mut self, node: TracedNode) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    pub(super) fn add_step(
        &mut self,
        node: usize,
        action: Action,
        open: Vec<usize>,
        open_count: usize,
    ) {
        self.steps.push(Step { node, action, open, open_count, heading: self.heading.take() });
    }

    fn add_frontier_node(
        &mut self,
        space: &Interned,
        node: Node,
        parent: Option<usize>,
        fate: Fate,
    ) -> usize {
        let (board, h) = (space.board(node.state), space.estimate(node.state));
        let place =
            self.add_node(TracedNode { board, origin: parent.zip(node.last), g: node.g, h, fate });
        self.places.insert((self.from_goal, node), place);
        place
    }

    fn place(&mut self, space: &Interned, node: Node) -> usize {
        let known = self.places.get(&(self.from_goal, node)).copied();
        known.unwrap_or_else(|| self.add_frontier_node(space, node, None, Fate::Queued))
    }

    /// The children of each node, in the order made.
    pub fn families(&self) -> Vec<Vec<usize>> {
        let mut families = vec![Vec::new(); self.nodes.len()];
        for (child, node) in self.nodes.iter().enumerate() {
            node.origin.into_iter().for_each(|(parent, _)| families[parent].push(child));
        }
        families
    }
}

impl<F: Frontier + Clone> Onlooker<Interned<'_>, F> for Trace {
    fn turn(&mut self, from_goal: bool) {
        self.from_goal = from_goal;
        self.announce(format!("A layer from the {}", if from_goal { "goal" } else { "start" }));
    }

    fn child(&mut self, _: &Interned, child: Node, fate: Fate) {
        if !self.is_cut {
            self.children.push((child, fate));
        }
    }

    fn step(&mut self, space: &Interned, node: Node, action: Action, open: &F) {
        if !self.has_room() {
            return;
        }
        let place = self.place(space, node);
        let mut children = std::mem::take(&mut self.children);
        if F::IS_STACK {
            children.reverse();
        }
        for (child, fate) in children {
            self.add_frontier_node(space, child, Some(place), fate);
        }
        let mut waiting = open.clone();
        let next = std::iter::from_fn(|| waiting.pop()).take(OPEN_SHOWN);
        let next = next.map(|(node, _)| self.place(space, node)).collect();
        self.add_step(place, action, next, open.len());
    }
}
