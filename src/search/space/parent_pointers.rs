//! The nodes that a frontier search has expanded, from which the path to each descendant can be read.

use super::ClosedList;
use crate::domain::{Domain, Ranked, StateId};
use crate::numbers::narrow;
use crate::search::open_list::Node;

/// How far a node is from the start.
#[derive(Clone, Copy, Default)]
pub(crate) struct PathLength {
    /// In moves.
    pub depth: u32,
    /// In single slides.
    pub length: u32,
}

pub(crate) struct ParentPointers<A, G> {
    nodes: Vec<Node<A, G>>,
    /// One for each node, unless each node's length is its g.
    lengths: Vec<PathLength>,
    /// For `prune=path`: the places of the current node and its ancestors.
    path: Vec<u32>,
}

impl<A: Copy, G: Copy> ParentPointers<A, G> {
    pub fn new() -> Self {
        ParentPointers { nodes: Vec::new(), lengths: Vec::new(), path: Vec::new() }
    }

    /// Keeps the first nodes. Depth first, those are the ancestors of the next.
    #[inline]
    pub fn truncate(&mut self, nodes: u32) {
        self.nodes.truncate(nodes as usize);
        self.lengths.truncate(nodes as usize);
    }

    pub fn clear(&mut self) {
        self.truncate(0);
        self.path.clear();
    }

    /// Gives the node's place.
    #[inline]
    pub fn push(&mut self, node: Node<A, G>, length: Option<PathLength>) -> u32 {
        self.nodes.push(node);
        if let Some(length) = length {
            self.lengths.push(length);
        }
        narrow(self.nodes.len() - 1)
    }

    /// For a node whose parent was pushed with its length.
    #[inline]
    pub fn length_to(&self, node: Node<A, G>, domain: &impl Domain<Action = A>) -> PathLength {
        let Some(action) = node.last else { return PathLength::default() };
        let PathLength { depth, length } = self.lengths[node.parent as usize];
        PathLength { depth: depth + 1, length: length + domain.action_length(action) }
    }

    pub fn actions_to(&self, node: Node<A, G>) -> Vec<A> {
        path_to((node.last).map(|last| (node.parent, last)), |parent| {
            let node = self.nodes[parent as usize];
            Some((node.parent, node.last?))
        })
    }

    /// Makes the path that of the node at `place`, and marks each of its states with its depth.
    #[inline(always)]
    pub fn follow(
        &mut self,
        place: u32,
        depth: u32,
        domain: &impl Ranked,
        closed: &mut impl ClosedList,
    ) {
        // It is rewritten from its end, back to the first ancestor that is on it already.
        self.path.truncate(depth as usize);
        self.path.resize(depth as usize + 1, u32::MAX);
        let mut ancestor = place;
        for depth in (0..=depth).rev() {
            if std::mem::replace(&mut self.path[depth as usize], ancestor) == ancestor {
                break;
            }
            closed.set(domain.rank(self.nodes[ancestor as usize].state), depth.into());
            ancestor = self.nodes[ancestor as usize].parent;
        }
    }

    /// Whether the path has `state` at this depth.
    #[inline]
    pub fn passes(&self, state: StateId, depth: u64) -> bool {
        self.path
            .get(usize::try_from(depth).unwrap_or(usize::MAX))
            .is_some_and(|&place| self.nodes[place as usize].state == state)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.lengths[..]) + size_of_val(&self.path[..])
    }
}

/// The actions from the start to a node. An origin is a node's parent, and the action from there.
pub(crate) fn path_to<A: Copy>(
    origin: Option<(u32, A)>,
    origin_of: impl Fn(u32) -> Option<(u32, A)>,
) -> Vec<A> {
    let origins = std::iter::successors(origin, |&(parent, _)| origin_of(parent));
    let mut actions: Vec<_> = origins.map(|(_, action)| action).collect();
    actions.reverse();
    actions
}
