//! Numbers the states of any domain as a search meets them.

use super::StateTable;
use crate::context::Context;
use crate::domain::{Domain, Ranked, SortKey, StateId};
use crate::error::Result;
use crate::heuristic::values::Estimate;
use crate::numbers::narrow;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use std::cell::RefCell;
use std::hash::BuildHasher;

pub(crate) struct Registry<'a, D: Domain> {
    domain: &'a D,
    /// Whether the domain's heuristic is asked. Otherwise each estimate is 0.
    is_informed: bool,
    /// What `ties=board` compares, if not the states' numbers.
    pub sort_key: Option<SortKeyOf<'a, D::State>>,
    known: RefCell<KnownStates<D::State>>,
}

type SortKeyOf<'a, State> = &'a dyn Fn(&State) -> Box<[u8]>;

struct KnownStates<State> {
    /// By number, each with its estimate.
    states: Vec<(State, Estimate)>,
    ids: StateTable<StateId>,
}

impl<'a, D: Domain> Registry<'a, D> {
    pub fn new(domain: &'a D, is_informed: bool, context: &Context) -> Self {
        let known = KnownStates { states: Vec::new(), ids: StateTable::new(context) };
        Registry { domain, is_informed, sort_key: None, known: known.into() }
    }

    /// The state's number. The first state has 0, and each new one the next.
    pub fn id(&self, state: D::State) -> StateId {
        let KnownStates { states, ids } = &mut *self.known.borrow_mut();
        let entry = ids.entry(
            FxBuildHasher.hash_one(&state),
            |&id| states[id as usize].0 == state,
            |&id| FxBuildHasher.hash_one(&states[id as usize].0),
        );
        *entry
            .or_insert_with(|| {
                let h = if self.is_informed { self.domain.heuristic(&state) } else { 0 };
                states.push((state, h));
                narrow(states.len() - 1)
            })
            .get()
    }

    pub fn len(&self) -> usize {
        self.known.borrow().states.len()
    }

    /// What `read` gives for the state with this number.
    pub fn with_state<T>(&self, id: StateId, read: impl FnOnce(&D::State) -> T) -> T {
        read(&self.known.borrow().states[id as usize].0)
    }
}

impl<D: Domain> Domain for Registry<'_, D> {
    type State = StateId;
    type Action = D::Action;

    fn is_goal(&self, &id: &StateId) -> bool {
        self.with_state(id, |state| self.domain.is_goal(state))
    }

    fn actions(&self, id: &StateId) -> impl Iterator<Item = D::Action> {
        self.actions_after(id, None, false)
    }

    fn actions_after(
        &self,
        &id: &StateId,
        last: Option<D::Action>,
        prunes_parent: bool,
    ) -> impl Iterator<Item = D::Action> {
        let list =
            |state: &D::State| self.domain.actions_after(state, last, prunes_parent).collect();
        self.with_state::<SmallVec<[_; 8]>>(id, list).into_iter()
    }

    fn apply(&self, id: &mut StateId, action: D::Action) {
        *id = self.id(self.with_state(*id, |state| self.domain.result(state, action)));
    }

    fn inverse(&self, action: D::Action) -> Option<D::Action> {
        self.domain.inverse(action)
    }

    fn action_cost(&self, &id: &StateId, action: D::Action) -> u64 {
        self.with_state(id, |state| self.domain.action_cost(state, action))
    }

    fn cost_unit(&self) -> u64 {
        self.domain.cost_unit()
    }

    fn action_length(&self, action: D::Action) -> u32 {
        self.domain.action_length(action)
    }

    fn heuristic(&self, &id: &StateId) -> i64 {
        self.known.borrow().states[id as usize].1
    }

    fn heuristic_unit(&self) -> i64 {
        self.domain.heuristic_unit()
    }

    fn goal_state(&self) -> Option<StateId> {
        Some(self.id(self.domain.goal_state()?))
    }

    fn least_action_cost(&self) -> u64 {
        self.domain.least_action_cost()
    }

    fn check(&self) -> Result<()> {
        self.known.borrow_mut().ids.check().and(self.domain.check())
    }
}

impl<D: Domain> Ranked for Registry<'_, D> {
    type Cost = u64;

    fn is_traceable() -> bool {
        true
    }

    fn sort_key(&self, id: StateId) -> SortKey {
        match self.sort_key {
            Some(sort_key) => SortKey::Bytes(self.with_state(id, sort_key)),
            None => SortKey::Word(id.into()),
        }
    }

    fn bytes(&self) -> usize {
        let known = self.known.borrow();
        size_of_val(&known.states[..]) + 6 * known.ids.capacity()
    }
}
