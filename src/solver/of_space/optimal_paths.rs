//! All optimal solutions of one state, as a graph. Where moves are free, that can have cycles.

use crate::context::Context;
use crate::error::{Result, past_limit};
use crate::space::{Action, DistanceTable, State};
use crate::text::grouped;
use rustc_hash::FxHashMap;

/// The most solutions that are listed.
const MAX_LISTED: u64 = 1_000_000;

/// Its nodes are in the order of a breadth-first search from the start. Only a goal has no edges.
pub(super) struct OptimalPaths {
    nodes: Vec<Node>,
}

#[derive(Default)]
struct Node {
    /// The first edge to it, with the node that it leaves.
    origin: Option<(Action, usize)>,
    edges: Vec<(Action, usize)>,
    edges_in: usize,
}

impl OptimalPaths {
    /// The start must be solvable.
    pub fn new(table: &DistanceTable, start: &State, context: &Context) -> Result<OptimalPaths> {
        let (mut states, mut nodes) = (vec![start.clone()], vec![Node::default()]);
        let mut places = FxHashMap::from_iter([(start.clone(), 0)]);
        let mut place = 0;
        while place < states.len() {
            context.check_cancel_at(place)?;
            for (action, state) in table.best_successors(&states[place]) {
                let next = *places.entry(state).or_insert_with_key(|state| {
                    states.push(state.clone());
                    nodes.push(Node { origin: Some((action, place)), ..Node::default() });
                    nodes.len() - 1
                });
                nodes[place].edges.push((action, next));
                nodes[next].edges_in += 1;
            }
            place += 1;
        }
        Ok(OptimalPaths { nodes })
    }

    pub fn first_actions(&self) -> Vec<Action> {
        self.nodes[0].edges.iter().map(|&(action, _)| action).collect()
    }

    /// Of those with the fewest moves, the first in the order of the actions.
    pub fn shortest(&self) -> Vec<Action> {
        let goal =
            self.nodes.iter().find(|node| node.edges.is_empty()).expect("the start is solvable");
        let origins = std::iter::successors(goal.origin, |&(_, parent)| self.nodes[parent].origin);
        let mut actions: Vec<_> = origins.map(|(action, _)| action).collect();
        actions.reverse();
        actions
    }

    /// `None` if a cycle makes them endless, or they outgrow 64 bits.
    pub fn count(&self) -> Option<u64> {
        // The nodes are taken in topological order (Kahn 1962).
        let mut waiting: Vec<_> = self.nodes.iter().map(|node| node.edges_in).collect();
        let mut ways = vec![0u64; self.nodes.len()];
        ways[0] = 1;
        let (mut ready, mut done, mut total) =
            (Vec::from_iter((waiting[0] == 0).then_some(0)), 0, 0u64);
        while let Some(place) = ready.pop() {
            done += 1;
            if self.nodes[place].edges.is_empty() {
                total = total.checked_add(ways[place])?;
            }
            for &(_, next) in &self.nodes[place].edges {
                ways[next] = ways[next].checked_add(ways[place])?;
                waiting[next] -= 1;
                ready.extend((waiting[next] == 0).then_some(next));
            }
        }
        (done == self.nodes.len()).then_some(total)
    }

    /// In the order of the actions.
    pub fn all(&self) -> Result<Vec<Vec<Action>>> {
        if self.count().is_none_or(|count| count > MAX_LISTED) {
            return Err(past_limit!(
                "there are more than {} optimal solutions to list",
                grouped(MAX_LISTED)
            ));
        }
        let (mut all, mut path) = (Vec::new(), Vec::new());
        let mut stack = vec![(0, None, 0)];
        while let Some((depth, action, place)) = stack.pop() {
            path.truncate(depth);
            path.extend(action);
            let edges = &self.nodes[place].edges;
            all.extend(edges.is_empty().then(|| path.clone()));
            stack
                .extend(edges.iter().rev().map(|&(action, next)| (path.len(), Some(action), next)));
        }
        Ok(all)
    }
}
