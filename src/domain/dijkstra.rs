//! Dijkstra's algorithm, over states that are kept in a hash table or over ranks.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::collections::BTreeMap;
use std::hash::Hash;

/// The cost of a state that has not been generated.
pub(crate) const UNREACHED: u64 = u64::MAX;

/// The least cost so far of each state.
pub(crate) trait CostMap<State> {
    fn cost_of(&mut self, state: &State) -> &mut u64;
}

impl<State: Clone + Eq + Hash> CostMap<State> for FxHashMap<State, u64> {
    fn cost_of(&mut self, state: &State) -> &mut u64 {
        self.entry(state.clone()).or_insert(UNREACHED)
    }
}

impl CostMap<u64> for Vec<u64> {
    #[inline]
    fn cost_of(&mut self, &rank: &u64) -> &mut u64 {
        &mut self[crate::numbers::narrow::<usize>(rank)]
    }
}

/// Gives states in ascending order of their distance from some sources.
pub(crate) struct Dijkstra<State, Neighbours, Costs = FxHashMap<State, u64>> {
    /// Adds each neighbour of a state to a list, with the cost of the edge to it.
    neighbours: Neighbours,
    pub costs: Costs,
    open: BTreeMap<u64, SmallVec<[State; 1]>>,
    edges: Vec<(State, u64)>,
}

impl<State, Neighbours: FnMut(&State, &mut Vec<(State, u64)>), Costs: CostMap<State>>
    Dijkstra<State, Neighbours, Costs>
{
    /// The sources must differ, and `costs` must have nothing but [`UNREACHED`].
    pub fn new(sources: Vec<State>, mut costs: Costs, neighbours: Neighbours) -> Self {
        sources.iter().for_each(|source| *costs.cost_of(source) = 0);
        Dijkstra {
            neighbours,
            costs,
            open: BTreeMap::from([(0, sources.into())]),
            edges: Vec::new(),
        }
    }

    /// Expands the next state, and gives it with its distance.
    pub fn next_state(&mut self) -> Option<(u64, State)> {
        loop {
            let mut nearest = self.open.first_entry()?;
            let distance = *nearest.key();
            match nearest.get_mut().pop() {
                Some(state) if *self.costs.cost_of(&state) == distance => {
                    self.expand(&state, distance);
                    return Some((distance, state));
                }
                Some(_) => {}
                None => drop(nearest.remove()),
            }
        }
    }

    /// The same for all states at the next distance. No edge may be free.
    pub fn next_layer(&mut self) -> Option<(u64, Vec<State>)> {
        loop {
            let (distance, mut layer) = self.open.pop_first()?;
            layer.retain(|state| *self.costs.cost_of(state) == distance);
            layer.iter().for_each(|state| self.expand(state, distance));
            if !layer.is_empty() {
                return Some((distance, layer.into_vec()));
            }
        }
    }

    fn expand(&mut self, state: &State, distance: u64) {
        (self.neighbours)(state, &mut self.edges);
        for (state, cost) in self.edges.drain(..) {
            let known = self.costs.cost_of(&state);
            if distance + cost < *known {
                *known = distance + cost;
                self.open.entry(distance + cost).or_default().push(state);
            }
        }
    }
}
