//! The distance of every state of a space.

use super::hashed::HashedRanking;
use super::ranking::FEW_STATES;
use super::{Action, Direction, Layer, Ranking, Space, State, breadth_first, ranking_of};
use crate::context::{Reservation, Stage};
use crate::domain::{Dijkstra, UNREACHED};
use crate::error::{Result, bad_input, past_limit};
use crate::limits::{MAX_HASHED_STATES, MAX_ON_DEMAND_RANKS, MAX_TABLE_RANKS};
use crate::numbers::narrow;
use crate::text::grouped;
use std::sync::Arc;

pub(crate) struct DistanceTable {
    pub space: Arc<dyn Space>,
    pub ranking: Box<dyn Ranking>,
    /// By rank.
    distances: Vec<u64>,
    /// The ranks of the states that can reach a goal, ascending. A state's index is its place here.
    pub solvable: Vec<u32>,
    pub radius: u64,
    /// False if it lacks the states beyond some distance.
    pub is_whole: bool,
    _memory: Reservation,
}

impl DistanceTable {
    pub fn new(space: &Arc<dyn Space>, stage: Stage) -> Result<DistanceTable> {
        DistanceTable::over(space, ranking_of(space, MAX_TABLE_RANKS, stage)?, stage)
    }

    /// `None` if it would take more than a moment, and a search can do without it.
    pub fn if_quick(space: &Arc<dyn Space>, stage: Stage) -> Result<Option<DistanceTable>> {
        let properties = space.properties();
        let most = if space.description().has_prices() {
            MAX_ON_DEMAND_RANKS / 4
        } else {
            MAX_ON_DEMAND_RANKS
        };
        let is_small = |ranks| ranks <= most && stage.budget.is_at_least(16 * ranks);
        if properties.is_explicit || properties.ranks.is_some_and(is_small) {
            return DistanceTable::over(space, space.clone().ranking(), stage).map(Some);
        }
        let listed = match properties.may_be_sparse && space.goal_state().is_some() {
            true => HashedRanking::explore(space, u64::MAX, FEW_STATES, stage)?,
            false => None,
        };
        listed.map(|listed| DistanceTable::over(space, Box::new(listed), stage)).transpose()
    }

    /// With at least the states up to this distance.
    pub fn within(
        space: &Arc<dyn Space>,
        max_distance: u64,
        stage: Stage,
    ) -> Result<DistanceTable> {
        if let Some(table) = DistanceTable::if_quick(space, stage)? {
            return Ok(table);
        }
        let is_rankable = space.properties().ranks.is_some_and(|ranks| ranks <= MAX_TABLE_RANKS);
        match HashedRanking::explore(
            space,
            max_distance,
            if is_rankable { FEW_STATES } else { MAX_HASHED_STATES },
            stage,
        )? {
            Some(listed) => Ok(DistanceTable {
                is_whole: listed.is_whole,
                ..DistanceTable::over(space, Box::new(listed), stage)?
            }),
            None if is_rankable => DistanceTable::new(space, stage),
            None => Err(past_limit!(
                "more than {} states lie within that distance",
                grouped(MAX_HASHED_STATES as u64)
            )),
        }
    }

    fn over(
        space: &Arc<dyn Space>,
        ranking: Box<dyn Ranking>,
        stage: Stage,
    ) -> Result<DistanceTable> {
        let ranks = ranking.ranks();
        let memory = stage.budget.reserve("a table of the distances", 12 * ranks)?;
        let goals = space.goals()?.iter().filter_map(|goal| ranking.rank(goal)).collect();
        let mut distances = stage.collect((0..ranks).map(|_| UNREACHED))?;
        let mut radius = 0;
        if space.description().has_prices() {
            let before =
                |&rank: &u64, edges: &mut Vec<_>| ranking.edges(rank, Direction::Backward, edges);
            let mut search = Dijkstra::new(goals, distances, before);
            let mut done = 0u64;
            while let Some((distance, _)) = search.next_state() {
                (radius, done) = (distance, done + 1);
                if done.is_multiple_of(1 << 14) {
                    stage.report(done as f64 / ranks as f64)?;
                }
            }
            distances = search.costs;
        } else {
            let note = |distance, layer: &Layer| {
                radius = distance;
                layer.ranks().for_each(|rank| distances[narrow::<usize>(rank)] = distance);
            };
            breadth_first(&*ranking, goals, note, stage)?;
        }
        let solvable = stage.collect(
            (0..)
                .zip(&distances)
                .filter(|&(_, &distance)| distance != UNREACHED)
                .map(|(rank, _)| rank),
        )?;
        Ok(DistanceTable {
            space: space.clone(),
            ranking,
            distances,
            solvable,
            radius,
            is_whole: true,
            _memory: memory,
        })
    }

    /// `None` if it cannot reach a goal.
    #[inline]
    pub fn distance_at(&self, rank: u64) -> Option<u64> {
        Some(self.distances[narrow::<usize>(rank)]).filter(|&distance| distance != UNREACHED)
    }

    pub fn distance(&self, state: &State) -> Option<u64> {
        self.distance_at(self.ranking.rank(state)?)
    }

    pub fn index_of(&self, state: &State) -> Option<u64> {
        self.solvable
            .binary_search(&narrow(self.ranking.rank(state)?))
            .ok()
            .map(|index| index as u64)
    }

    /// The state with an index, and its distance.
    pub fn entry(&self, index: usize) -> (State, u64) {
        let rank = self.solvable[index];
        (self.ranking.state(rank.into()), self.distances[rank as usize])
    }

    /// The ranks that belong to the space: in a graph all, and else those that can reach a goal.
    pub fn members(&self) -> Vec<u32> {
        match self.space.properties().is_explicit {
            true => (0..narrow(self.ranking.ranks())).collect(),
            false => self.solvable.clone(),
        }
    }

    /// Each action that starts an optimal solution, with the state that it leads to.
    pub fn best_successors(&self, state: &State) -> Vec<(Action, State)> {
        let space = &self.space;
        let Some(own) = self.distance(state).filter(|_| !space.is_goal(state)) else {
            return Vec::new();
        };
        let successors =
            space.actions(state).into_iter().map(|action| (action, space.result(state, action)));
        successors
            .filter(|(action, next)| {
                self.distance(next)
                    .is_some_and(|left| left + space.action_cost(state, *action) == own)
            })
            .collect()
    }

    /// Fails if no state can reach a goal.
    pub fn require_solvable(&self) -> Result<()> {
        if self.solvable.is_empty() {
            return Err(bad_input!("no state of this space is a goal"));
        }
        Ok(())
    }
}
