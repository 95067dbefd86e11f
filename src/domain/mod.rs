//! What a search needs of a puzzle.

mod cost_unit;
mod description;
mod dijkstra;
mod ranked;

pub(crate) use cost_unit::{CostUnit, DistanceBins};
pub(crate) use description::{CostKind, Description, StateLayout};
pub(crate) use dijkstra::{Dijkstra, UNREACHED};
pub(crate) use ranked::{CostWord, Ranked, SortKey, StateId};

use crate::error::Result;
use std::fmt::Debug;
use std::hash::Hash;

/// A search problem without its start: states, the actions that lead between them, and a goal test.
///
/// Four methods are required. The others have defaults, which are right for any puzzle whose actions
/// each cost 1. [`Problem`](crate::Problem) is the domain of the sliding tiles.
///
/// ```
/// use slidespace::Domain;
///
/// /// Reach 100 by adding 1 or doubling.
/// struct Counting;
///
/// impl Domain for Counting {
///     type State = u32;
///     type Action = char;
///
///     fn is_goal(&self, number: &u32) -> bool {
///         *number == 100
///     }
///     fn actions(&self, &number: &u32) -> impl Iterator<Item = char> {
///         ['+', '*'].into_iter().filter(move |_| number < 100)
///     }
///     fn apply(&self, number: &mut u32, action: char) {
///         *number += if action == '+' { 1 } else { *number };
///     }
///     fn inverse(&self, _: char) -> Option<char> {
///         None
///     }
/// }
///
/// let children: Vec<_> = Counting.successors(&7).map(|next| next.state).collect();
/// assert_eq!(children, [8, 14]);
/// ```
pub trait Domain {
    /// A position of the puzzle.
    type State: Clone + Eq + Hash;
    /// A move.
    type Action: Copy + Ord + Hash + Debug;

    /// Whether a search may end here.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// The legal actions, in the order in which searches try them.
    fn actions(&self, state: &Self::State) -> impl Iterator<Item = Self::Action>;

    /// Changes the state by one of its legal actions.
    fn apply(&self, state: &mut Self::State, action: Self::Action);

    /// The action that undoes this one wherever it is applied, if there is one. `prune=parent` skips it.
    fn inverse(&self, action: Self::Action) -> Option<Self::Action>;

    /// What a legal action costs in this state.
    fn action_cost(&self, _state: &Self::State, _action: Self::Action) -> u64 {
        1
    }

    /// The action cost that stands for 1, in a trace and in a search's keys. A domain that counts in cents has 100.
    fn cost_unit(&self) -> u64 {
        1
    }

    /// An estimate of the cost from this state to a goal, for A* and the other informed searches.
    fn heuristic(&self, _state: &Self::State) -> i64 {
        0
    }

    /// The heuristic's value for an action cost of 1. A heuristic with two more decimals than the costs has 100.
    fn heuristic_unit(&self) -> i64 {
        1
    }

    /// The goal, for a search from both ends. Give it only if it is the one goal, and every action has
    /// an inverse.
    fn goal_state(&self) -> Option<Self::State> {
        None
    }

    /// An estimate of the cost from one state to another, which `mm` uses on its way back from the goal.
    fn heuristic_between(&self, _from: &Self::State, _to: &Self::State) -> i64 {
        0
    }

    /// No action costs less. The higher it is, the sooner `mm` can stop.
    fn least_action_cost(&self) -> u64 {
        0
    }

    /// Every action that some state has. `genetic` draws its genes from these, and refuses a domain without.
    fn all_actions(&self) -> Vec<Self::Action> {
        Vec::new()
    }

    /// What an action adds to the length of a solution. A run of three slides adds 3.
    fn action_length(&self, _action: Self::Action) -> u32 {
        1
    }

    /// The actions to try in a state that `last` led to. With `prunes_parent`, its inverse is left out.
    fn actions_after(
        &self,
        state: &Self::State,
        last: Option<Self::Action>,
        prunes_parent: bool,
    ) -> impl Iterator<Item = Self::Action> {
        let back = last.filter(|_| prunes_parent).and_then(|last| self.inverse(last));
        self.actions(state).filter(move |&action| Some(action) != back)
    }

    /// Applies an action, and gives the new state's heuristic value. Override it where that follows
    /// quickly from the old value `h`.
    fn apply_estimating(&self, state: &mut Self::State, action: Self::Action, _h: i64) -> i64 {
        self.apply(state, action);
        self.heuristic(state)
    }

    /// Searches call this now and then, and at their end. A heuristic that has failed says so here.
    ///
    /// # Errors
    ///
    /// Whatever has failed since the last call.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// The state that a legal action leads to.
    #[inline(always)]
    fn result(&self, state: &Self::State, action: Self::Action) -> Self::State {
        let mut next = state.clone();
        self.apply(&mut next, action);
        next
    }

    /// Each legal action, with its cost and its result.
    fn successors(
        &self,
        state: &Self::State,
    ) -> impl Iterator<Item = Successor<Self::State, Self::Action>> {
        self.actions(state).map(move |action| Successor {
            action,
            cost: self.action_cost(state, action),
            state: self.result(state, action),
        })
    }
}

/// An action, and where it leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Successor<State, Action> {
    /// The action.
    pub action: Action,
    /// What it costs.
    pub cost: u64,
    /// Its result.
    pub state: State,
}
