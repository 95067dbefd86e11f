//! A space with a heuristic, as the domain of one search.

use crate::domain::{CostUnit, Domain};
use crate::error::{Error, Result};
use crate::heuristic::SpaceHeuristic;
use crate::heuristic::values::Estimate;
use crate::space::{Action, Space, State};
use std::cell::RefCell;

pub(super) struct InformedSpace<'a> {
    space: &'a dyn Space,
    heuristic: &'a SpaceHeuristic,
    cost_unit: CostUnit,
    /// The heuristic's first. It is not asked again after that.
    failure: RefCell<Option<Error>>,
}

impl<'a> InformedSpace<'a> {
    pub fn new(space: &'a dyn Space, heuristic: &'a SpaceHeuristic, cost_unit: CostUnit) -> Self {
        InformedSpace { space, heuristic, cost_unit, failure: RefCell::default() }
    }

    pub fn estimate(&self, heuristic: &SpaceHeuristic, state: &State) -> Estimate {
        let failure = &mut *self.failure.borrow_mut();
        if failure.is_some() {
            return 0;
        }
        heuristic.estimate(state).unwrap_or_else(|error| {
            *failure = Some(error);
            0
        })
    }
}

impl Domain for InformedSpace<'_> {
    type State = State;
    type Action = Action;

    fn is_goal(&self, state: &State) -> bool {
        self.space.is_goal(state)
    }

    fn actions(&self, state: &State) -> impl Iterator<Item = Action> {
        self.space.actions(state).into_iter()
    }

    fn apply(&self, state: &mut State, action: Action) {
        self.space.apply(state, action);
    }

    fn result(&self, state: &State, action: Action) -> State {
        self.space.result(state, action)
    }

    fn inverse(&self, action: Action) -> Option<Action> {
        self.space.inverse(action)
    }

    fn action_cost(&self, state: &State, action: Action) -> u64 {
        self.space.action_cost(state, action)
    }

    fn cost_unit(&self) -> u64 {
        self.cost_unit.one
    }

    fn heuristic(&self, state: &State) -> i64 {
        self.estimate(self.heuristic, state)
    }

    fn heuristic_unit(&self) -> i64 {
        self.heuristic.unit
    }

    fn goal_state(&self) -> Option<State> {
        self.space.goal_state()
    }

    fn least_action_cost(&self) -> u64 {
        self.space.least_action_cost()
    }

    fn all_actions(&self) -> Vec<Action> {
        self.space.all_actions()
    }

    fn apply_estimating(&self, state: &mut State, action: Action, h: i64) -> i64 {
        let quick = self.heuristic.estimate_after(state, action, h);
        self.apply(state, action);
        quick.unwrap_or_else(|| self.heuristic(state))
    }

    fn check(&self) -> Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }
}
