//! The searches on a puzzle other than the classic board.

mod indexed;
mod informed;
mod sweep;

pub(crate) use indexed::IndexedGraph;

use super::algorithms::{Roots, least_from_both_ends, run_plainly, run_tree_search};
use super::context::SearchContext;
use super::priority::{Priority, Units};
use super::result::{Ending, PathCost};
use super::tracer::{Tracer, Tracing};
use super::{Family, Key, Limits, Outcome, Registry, Row, Run, Search, Trace, Workspace};
use crate::domain::{CostUnit, Domain, StateId};
use crate::error::{Result, bad_input};
use crate::heuristic::{Heuristic, SpaceHeuristic};
use crate::limits::MAX_WHOLE_SPACE_STATES;
use crate::numbers::narrow;
use crate::space::{Action, Space, State};
use informed::InformedSpace;
use std::sync::Arc;

impl Search {
    /// With the space's own heuristic unless it names one. It fails if it does not take the space.
    pub(crate) fn on_space(mut self, space: &dyn Space) -> Result<Search> {
        let algorithm = self.algorithm;
        if algorithm.roots == Roots::StartAndTwin {
            return Err(bad_input!(
                "twin takes only the classic board, with moves that each cost 1"
            ));
        }
        if algorithm.roots == Roots::StartAndGoal && space.goal_state().is_none() {
            return Err(bad_input!(
                "{algorithm} searches from the goal too, so it takes one goal, and no move that leads only one way"
            ));
        }
        self.has_order = space.in_order(self.order).is_some();
        // A preset's order is no fault, since the rest of its conventions still hold.
        if !self.has_order
            && self.as_written().to_ascii_lowercase().replace(' ', "").contains("order=")
        {
            return Err(bad_input!(
                "order is for boards: here moves are tried in the puzzle's own order"
            ));
        }
        if algorithm.is_informed() && !self.given_keys().contains(&Key::Heuristic) {
            self.heuristic = Heuristic::default_of(space)?;
        }
        self.heuristic.require_fit(space)?;
        Ok(self)
    }

    /// Its node limit on a space, unless it is given one.
    pub(crate) fn default_max_nodes_on(&self, space: &dyn Space) -> u64 {
        self.default_max_nodes_if(is_exhaustible(space))
    }
}

/// Whether a record of all its states fits in memory.
pub(crate) fn is_exhaustible(space: &dyn Space) -> bool {
    space.properties().ranks.is_some_and(|ranks| ranks <= MAX_WHOLE_SPACE_STATES as u64)
}

/// A search with its heuristic ready.
#[derive(Clone)]
pub(crate) struct SpaceSearch {
    pub search: Search,
    /// With its moves in the search's order.
    pub space: Arc<dyn Space>,
    pub heuristic: SpaceHeuristic,
    cost_unit: CostUnit,
}

/// What a search found, and its counters.
pub(crate) struct SpaceRun {
    pub counts: Run,
    pub row: Row,
    pub actions: Option<Vec<Action>>,
}

impl SpaceSearch {
    /// For a search that [`Search::on_space`] has given.
    pub fn new(
        search: &Search,
        space: &Arc<dyn Space>,
        heuristic: SpaceHeuristic,
    ) -> Result<SpaceSearch> {
        if search.needs_backward_heuristic() && !heuristic.is_reversible() {
            let Search { algorithm, heuristic, .. } = search;
            return Err(bad_input!(
                "{algorithm} estimates the way back to the start too, and h={heuristic} knows only the goal"
            ));
        }
        Priority::require_room(search, heuristic.unit)?;
        let space = space.in_order(search.order).unwrap_or_else(|| space.clone());
        Ok(SpaceSearch {
            search: search.clone(),
            cost_unit: space.description().cost_unit,
            space,
            heuristic,
        })
    }

    pub fn run(&self, start: &State, limits: Limits) -> Result<SpaceRun> {
        let (mut ending, _) = self.search_from(start, limits, None)?;
        let actions = ending.moves.take();
        let mut state = start.clone();
        let mut cost = 0u64;
        for &action in actions.iter().flatten() {
            cost = cost.saturating_add(self.space.action_cost(&state, action));
            self.space.apply(&mut state, action);
        }
        self.limits(limits).check_cost(cost)?;
        assert!(actions.is_none() || self.space.is_goal(&state), "a solution must replay");
        ending.path_cost =
            PathCost { length: actions.as_ref().map_or(0, |actions| narrow(actions.len())), cost };
        Ok(SpaceRun { row: ending.row(), counts: ending.counted(), actions })
    }

    /// The row of a comparison. For a search from both ends it has the expansions that none can avoid.
    pub fn row(&self, start: &State, limits: Limits, is_timed: bool) -> Result<Row> {
        let began = limits.stage.now();
        let mut row = self.run(start, limits)?.row;
        if is_timed {
            row = row.timed(limits.stage.since(began));
        }
        if self.search.has_unavoidable_pairs() && row.outcome == Outcome::Solved {
            row.below_optimum =
                self.with_registry(start, &self.limits(limits), None, |context| {
                    least_from_both_ends(
                        &context,
                        &mut Workspace::default(),
                        row.cost,
                        narrow(row.expanded),
                    )
                })?;
        }
        Ok(row)
    }

    /// Its first steps, with states and moves as text.
    pub fn trace(
        &self,
        start: &State,
        mut limits: Limits,
        tracing: &Tracing,
    ) -> Result<Trace<String, String>> {
        // One expansion more than there are steps shows whether the trace is cut. A local search stops by itself.
        if !matches!(self.search.algorithm.family, Family::Local) {
            limits.max_nodes = limits.max_nodes.min(u64::from(tracing.max_steps) + 1);
        }
        let trace = self.search_from(start, limits, Some(tracing))?.1.expect("it was asked for");
        Ok(trace.map(
            |state| self.space.write_state(state),
            |state, &action| self.space.move_name(state, action),
        ))
    }

    fn limits<'a>(&self, limits: Limits<'a>) -> Limits<'a> {
        limits.wide(self.heuristic.unit)
    }

    fn informed(&self) -> InformedSpace<'_> {
        InformedSpace::new(&*self.space, &self.heuristic, self.cost_unit)
    }

    fn tracer<S>(&self, tracing: &Tracing) -> Tracer<S, Action> {
        Tracer::new(
            &self.search,
            Units { cost: self.cost_unit, estimate: self.heuristic.unit },
            tracing,
        )
    }

    fn search_from(
        &self,
        start: &State,
        limits: Limits,
        tracing: Option<&Tracing>,
    ) -> Result<Traced> {
        let limits = &self.limits(limits);
        if self.search.algorithm.has_closed_list() {
            let mut tracer = tracing.map(|tracing| self.tracer(tracing));
            let mut states = Vec::new();
            let ending = self.with_registry(start, limits, tracer.as_mut(), |context| {
                let registry = context.domain;
                let ending = run_plainly(context)?;
                let traced = (0..narrow(registry.len())).filter(|_| tracing.is_some());
                states.extend(traced.map(|id| registry.with_state(id, State::clone)));
                Ok(ending)
            })?;
            let trace = tracer.map(|tracer| {
                tracer.finish().map(|&id| states[id as usize].clone(), |_, &action| action)
            });
            return Ok((ending, trace));
        }
        let (domain, mut tracer) = (self.informed(), tracing.map(|tracing| self.tracer(tracing)));
        let context = SearchContext::new(&self.search, &domain, start.clone(), limits);
        let ending = run_tree_search(SearchContext {
            tracer: tracer.as_mut(),
            start_hash: crc32fast::hash(start),
            ..context
        })?;
        domain.check()?;
        Ok((ending, tracer.map(Tracer::finish)))
    }

    /// Runs something on states that are numbered as they are met.
    fn with_registry<T>(
        &self,
        start: &State,
        limits: &Limits,
        tracer: Option<&mut Tracer<StateId, Action>>,
        run: impl FnOnce(SearchContext<Registry<InformedSpace>>) -> Result<T>,
    ) -> Result<T> {
        let (domain, plain_form) = (self.informed(), |state: &State| self.space.plain_form(state));
        let mut registry =
            Registry::new(&domain, self.search.algorithm.is_informed(), &limits.stage);
        registry.sort_key = Some(&plain_form);
        let backward = self
            .search
            .needs_backward_heuristic()
            .then(|| self.heuristic.away_from(start, &*self.space));
        let backward_heuristic = &|&id: &StateId| {
            backward.as_ref().map_or(0, |backward| {
                registry.with_state(id, |state| domain.estimate(backward, state))
            })
        };
        let context =
            SearchContext::new(&self.search, &registry, registry.id(start.clone()), limits);
        let result = run(SearchContext { tracer, backward_heuristic, ..context })?;
        registry.check().map(|()| result)
    }
}

type Traced = (Ending<Action>, Option<Trace<State, Action>>);
