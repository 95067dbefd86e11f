//! States as numbers, so that a search of a whole space needs arrays and no hash table.

use super::hashed::HashedRanking;
use super::{Space, State};
use crate::context::Stage;
use crate::error::{Result, past_limit};
use crate::limits::{MAX_HASHED_STATES, MAX_ON_DEMAND_RANKS};
use crate::text::grouped;
use std::sync::Arc;

/// Listing so many states takes no time beside a search over millions of ranks.
pub(super) const FEW_STATES: usize = 100_000;

/// The rank at the other end of a move, and the move's cost.
pub(crate) type Edge = (u64, u64);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    /// The moves from a state, in the order of its actions.
    Forward,
    /// The moves to it.
    Backward,
}

/// Every state that can reach a goal has a rank, and so may others.
pub(crate) trait Ranking: Send + Sync {
    fn ranks(&self) -> u64;
    fn rank(&self, state: &State) -> Option<u64>;
    fn state(&self, rank: u64) -> State;
    /// Adds the edges of a rank to a list.
    fn edges(&self, rank: u64, direction: Direction, edges: &mut Vec<Edge>);
}

/// [`Ranking::edges`], by way of the states.
pub(crate) fn plain_edges(
    space: &dyn Space,
    ranking: &dyn Ranking,
    rank: u64,
    direction: Direction,
    edges: &mut Vec<Edge>,
) {
    let state = ranking.state(rank);
    let mut neighbours = Vec::new();
    match direction {
        Direction::Forward => {
            let successor =
                |action| (space.result(&state, action), space.action_cost(&state, action));
            neighbours.extend(space.actions(&state).into_iter().map(successor));
        }
        Direction::Backward => space.predecessors(&state, &mut neighbours),
    }
    edges.extend(neighbours.iter().filter_map(|(state, cost)| Some((ranking.rank(state)?, *cost))));
}

/// The space's own ranking if that has up to `most` ranks, or else a list of its states if they are few.
pub(crate) fn ranking_of(
    space: &Arc<dyn Space>,
    most: u64,
    stage: Stage,
) -> Result<Box<dyn Ranking>> {
    let properties = space.properties();
    let fits = |most| properties.ranks.is_some_and(|ranks| ranks <= most);
    if properties.may_be_sparse && !fits(MAX_ON_DEMAND_RANKS.min(most)) {
        let limit = if fits(most) { FEW_STATES } else { MAX_HASHED_STATES };
        if let Some(listed) = HashedRanking::explore(space, u64::MAX, limit, stage)? {
            return Ok(Box::new(listed));
        }
    }
    if !fits(most) {
        let size = properties.ranks.map_or("more".into(), grouped);
        return Err(past_limit!(
            "this job takes up to {} states, and the {} has {size}",
            grouped(most),
            space.description().name
        ));
    }
    Ok(space.clone().ranking())
}
