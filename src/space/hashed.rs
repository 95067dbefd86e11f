//! A ranking of any states that a search from the goals has listed.

use super::{Direction, Edge, Ranking, Space, State, plain_edges};
use crate::context::{Reservation, Stage};
use crate::domain::Dijkstra;
use crate::error::Result;
use crate::numbers::narrow;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// About what a state takes besides its bytes, in a list and a hash table that both grow by doubling.
const STATE_BYTES: usize = 160;

pub(super) struct HashedRanking {
    space: Arc<dyn Space>,
    /// Ascending.
    states: Vec<State>,
    ranks: FxHashMap<State, u64>,
    /// Whether no state lies beyond those.
    pub is_whole: bool,
    _memory: Reservation,
}

impl HashedRanking {
    /// The states within `max_distance` of a goal, unless they are more than `most`.
    pub fn explore(
        space: &Arc<dyn Space>,
        max_distance: u64,
        most: usize,
        stage: Stage,
    ) -> Result<Option<HashedRanking>> {
        let goals = space.goals()?;
        let bytes = STATE_BYTES + 2 * goals.first().map_or(0, |goal| goal.len());
        let mut memory = stage.budget.empty_reservation();
        let mut is_whole = true;
        let mut states = Vec::new();
        let mut search =
            Dijkstra::new(goals, FxHashMap::default(), |state: &State, found: &mut Vec<_>| {
                space.predecessors(state, found)
            });
        while let Some((distance, state)) = search.next_state() {
            stage.check_cancel_at(states.len())?;
            if distance > max_distance {
                is_whole = false;
                break;
            }
            if states.len() == most {
                return Ok(None);
            }
            states.push(state);
            memory.grow(
                "listing the states",
                (search.costs.len().next_multiple_of(1 << 16) * bytes) as u64,
            )?;
        }
        let mut ranks = search.costs;
        states.sort_unstable();
        ranks.clear();
        ranks.extend(states.iter().cloned().zip(0..));
        Ok(Some(HashedRanking { space: space.clone(), states, ranks, is_whole, _memory: memory }))
    }
}

impl Ranking for HashedRanking {
    fn ranks(&self) -> u64 {
        self.states.len() as u64
    }

    fn rank(&self, state: &State) -> Option<u64> {
        self.ranks.get(state).copied()
    }

    fn state(&self, rank: u64) -> State {
        self.states[narrow::<usize>(rank)].clone()
    }

    fn edges(&self, rank: u64, direction: Direction, edges: &mut Vec<Edge>) {
        plain_edges(&*self.space, self, rank, direction, edges);
    }
}
