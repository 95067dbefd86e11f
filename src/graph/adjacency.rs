//! A graph's edges, by the node that they leave.

use crate::numbers::narrow;
use std::ops::Range;

/// One direction of an edge.
#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub from: u32,
    pub to: u32,
    pub cost: u64,
}

/// In compressed sparse rows. The arcs of a node keep the order in which they were given.
pub(super) struct Adjacency {
    /// By node, the place of its first arc, and then the place past the last.
    starts: Vec<u32>,
    pub targets: Vec<u32>,
    pub costs: Vec<u64>,
}

impl Adjacency {
    pub fn new(nodes: usize, arcs: impl Iterator<Item = Arc> + Clone) -> Adjacency {
        let mut starts = vec![0u32; nodes + 2];
        arcs.clone().for_each(|arc| starts[arc.from as usize + 2] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let count = starts[nodes + 1] as usize;
        let (mut targets, mut costs) = (vec![0; count], vec![0; count]);
        // Until the arcs are placed, a node's own entry is one further on, and says where its next arc goes.
        for Arc { from, to, cost } in arcs {
            let place = &mut starts[from as usize + 1];
            (targets[*place as usize], costs[*place as usize]) = (to, cost);
            *place += 1;
        }
        starts.pop();
        Adjacency { starts, targets, costs }
    }

    pub fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn places(&self, node: u32) -> Range<usize> {
        self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize
    }

    /// The node that the arc at this place leaves.
    pub fn source(&self, place: u32) -> u32 {
        narrow(self.starts.partition_point(|&start| start <= place) - 1)
    }

    pub fn arcs(&self) -> impl Iterator<Item = Arc> + Clone {
        let arcs_of = move |from| {
            self.places(from).map(move |place| Arc {
                from,
                to: self.targets[place],
                cost: self.costs[place],
            })
        };
        (0..narrow(self.nodes())).flat_map(arcs_of)
    }

    pub fn reversed(&self) -> Adjacency {
        Adjacency::new(
            self.nodes(),
            self.arcs().map(|arc| Arc { from: arc.to, to: arc.from, ..arc }),
        )
    }

    /// Keeps one arc from a node to another, at the lowest of their costs. Gives the first two nodes whose arcs differed.
    pub fn merge_parallel(&mut self) -> Option<[u32; 2]> {
        // By target, the last place that an arc to it was kept at, plus 1.
        let mut kept_at = vec![0; self.nodes()];
        let (mut kept, mut differing) = (0, None);
        for from in 0..narrow(self.nodes()) {
            let (places, first) = (self.places(from), kept);
            for place in places {
                let (to, cost) = (self.targets[place], self.costs[place]);
                match kept_at[to as usize] {
                    after if after > first => {
                        differing = differing
                            .or((self.costs[after as usize - 1] != cost).then_some([from, to]));
                        self.costs[after as usize - 1] = self.costs[after as usize - 1].min(cost);
                    }
                    _ => {
                        (self.targets[kept as usize], self.costs[kept as usize]) = (to, cost);
                        kept += 1;
                        kept_at[to as usize] = kept;
                    }
                }
            }
            self.starts[from as usize] = first;
        }
        let nodes = self.nodes();
        self.starts[nodes] = kept;
        self.targets.truncate(kept as usize);
        self.costs.truncate(kept as usize);
        differing
    }
}
