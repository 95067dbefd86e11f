//! What the jobs need of a puzzle that is not the classic board: a [`Domain`], its text, and a ranking of its states.

mod bfs;
mod hashed;
mod moves;
mod ranking;
mod table;

pub(crate) use bfs::{Layer, breadth_first};
pub(crate) use moves::replay;
pub(crate) use ranking::{Direction, Edge, Ranking, plain_edges, ranking_of};
pub(crate) use table::DistanceTable;

use crate::domain::{Description, Domain};
use crate::error::Result;
use crate::input::StateReader;
use crate::numbers::narrow;
use crate::tiles::Move;
use smallvec::SmallVec;
use std::sync::Arc;

/// All these puzzles have the same types, so that the searches and jobs are compiled once for them.
pub(crate) type State = SmallVec<[u8; 16]>;
pub(crate) type Action = u32;
pub(crate) type Actions = SmallVec<[Action; 16]>;

/// The methods of [`Domain`], in a form that a trait object can have.
pub(crate) trait DynDomain {
    fn is_goal(&self, state: &State) -> bool;
    fn actions(&self, state: &State) -> Actions;
    fn apply(&self, state: &mut State, action: Action);
    fn inverse(&self, action: Action) -> Option<Action>;
    fn action_cost(&self, state: &State, action: Action) -> u64;
    fn least_action_cost(&self) -> u64;
    fn goal_state(&self) -> Option<State>;
    fn all_actions(&self) -> Vec<Action>;

    fn result(&self, state: &State, action: Action) -> State {
        let mut next = State::from_slice(state);
        self.apply(&mut next, action);
        next
    }
}

impl<D: Domain<State = State, Action = Action>> DynDomain for D {
    fn is_goal(&self, state: &State) -> bool {
        Domain::is_goal(self, state)
    }

    fn actions(&self, state: &State) -> Actions {
        Domain::actions(self, state).collect()
    }

    fn apply(&self, state: &mut State, action: Action) {
        Domain::apply(self, state, action);
    }

    fn inverse(&self, action: Action) -> Option<Action> {
        Domain::inverse(self, action)
    }

    fn action_cost(&self, state: &State, action: Action) -> u64 {
        Domain::action_cost(self, state, action)
    }

    fn least_action_cost(&self) -> u64 {
        Domain::least_action_cost(self)
    }

    fn goal_state(&self) -> Option<State> {
        Domain::goal_state(self)
    }

    fn all_actions(&self) -> Vec<Action> {
        Domain::all_actions(self)
    }
}

/// The facts about a space by which a job chooses its method.
#[derive(Clone, Copy, Default)]
pub(crate) struct Properties {
    /// How many ranks its ranking has, unless they are too many to count.
    pub ranks: Option<u64>,
    pub highest_cost: u64,
    /// Whether the user has listed its states, so that those which cannot reach a goal belong to it too.
    pub is_explicit: bool,
    /// Whether far fewer states than ranks may be able to reach a goal.
    pub may_be_sparse: bool,
    /// Whether a state's bytes, 0 aside, can be renamed without changing its moves or their costs.
    pub ignores_labels: bool,
    /// Whether its heuristic is so near the truth, and its paths so seldom meet, that IDA* beats A*.
    pub suits_deepening: bool,
}

/// A puzzle with its goal and its cost.
pub(crate) trait Space: DynDomain + StateReader + Send + Sync {
    fn description(&self) -> Description;
    fn properties(&self) -> Properties;

    fn write_state(&self, state: &State) -> String;

    /// What a user's function is given for a state, and what `ties=board` compares.
    fn plain_form(&self, state: &State) -> Box<[u8]> {
        state[..].into()
    }

    fn move_name(&self, state: &State, action: Action) -> String;

    /// Other ways in which people write that move.
    fn move_aliases(&self, _state: &State, _action: Action) -> Vec<String> {
        Vec::new()
    }

    /// What stands between the moves of a solution.
    fn move_separator(&self) -> &'static str;

    /// Every goal, in a fixed order.
    fn goals(&self) -> Result<Vec<State>>;

    /// Adds each state from which one move leads to this one, with that move's cost.
    fn predecessors(&self, state: &State, found: &mut Vec<(State, u64)>) {
        for action in self.actions(state) {
            let before = self.result(state, action);
            let cost = self.action_cost(
                &before,
                self.inverse(action).expect("a space with one-way moves lists its predecessors"),
            );
            found.push((before, cost));
        }
    }

    /// It is called only if the properties have a number of ranks.
    fn ranking(self: Arc<Self>) -> Box<dyn Ranking>;

    /// Any state, each as likely as the others. `below` gives a random number under its argument.
    fn random_state(&self, below: &mut dyn FnMut(u64) -> u64) -> State;

    /// Why a state cannot reach a goal, if that is known without a search.
    fn unsolvable_reason(&self, _state: &State) -> Option<String> {
        None
    }

    /// The names of its heuristics, the default first. Each is consistent.
    fn heuristics(&self) -> &'static [&'static str] {
        &[]
    }

    /// One of those. It estimates the cost to a goal, or if there is a `source`, the cost from there.
    fn estimator(&self, _name: &str, _source: Option<&State>) -> Box<dyn Estimator> {
        unreachable!("it has no heuristics")
    }

    /// The same space with its moves in this order, if they are directions.
    fn in_order(&self, _order: [Move; 4]) -> Option<Arc<dyn Space>> {
        None
    }
}

/// A heuristic of a space, in its cost unit.
pub(crate) trait Estimator: Send + Sync {
    fn estimate(&self, state: &State) -> u64;

    /// The estimate after an action, from the estimate `h` before it.
    fn estimate_after(&self, state: &State, action: Action, h: u64) -> u64;
}

/// A uniform shuffle (Fisher and Yates).
pub(crate) fn shuffle(items: &mut [u8], below: &mut dyn FnMut(u64) -> u64) {
    for last in 1..items.len() {
        items.swap(last, narrow(below(last as u64 + 1)));
    }
}
