//! What a comparison needs of a search, and the built-in searches on any domain.

use super::algorithms::{Roots, run_plainly, run_tree_search};
use super::context::SearchContext;
use super::result::{Ending, PathCost};
use super::{Key, Limits, Outcome, Prune, Registry, Search, SearchStatistics, TieBreak};
use crate::domain::{Domain, StateId};
use crate::error::{Error, Result, bad_input};
use crate::numbers::narrow;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// A search algorithm for the domain `D`.
///
/// Every [`Search`] is one for any domain. Implement it for your own, and give that to [`Search::custom`] for
/// the sliding tiles, or to [`DomainCompare`](crate::jobs::domain::DomainCompare) for another puzzle.
pub trait Algorithm<D: Domain>: Send + Sync {
    /// Its label in tables and figures.
    fn name(&self) -> String;

    /// The actions from `start` to a goal, or `None` if it finds none. They are replayed, so a wrong
    /// answer never counts as a solution.
    ///
    /// # Errors
    ///
    /// Those of [`SearchStatistics::count_expansion`], and any of its own as [`Error::callback`].
    fn search(
        &self,
        domain: &D,
        start: &D::State,
        statistics: &mut SearchStatistics,
    ) -> Result<Option<Vec<D::Action>>>;
}

/// It goes by the domain's order of actions and its heuristic. So `order`, `h`, `ties=board` and `twin`, which
/// are about tiles, are refused.
impl<D: Domain> Algorithm<D> for Search {
    fn name(&self) -> String {
        self.label()
    }

    fn search(
        &self,
        domain: &D,
        start: &D::State,
        statistics: &mut SearchStatistics,
    ) -> Result<Option<Vec<D::Action>>> {
        self.require_no_tiles()?;
        let limits = statistics.limits;
        let ending = if self.algorithm.has_closed_list() {
            let registry = &Registry::new(domain, self.algorithm.is_informed(), &limits.stage);
            let backward_heuristic = &|&id: &StateId| {
                registry.with_state(id, |state| domain.heuristic_between(start, state))
            };
            let context = SearchContext::new(self, registry, registry.id(start.clone()), limits);
            let ending = run_plainly(SearchContext { backward_heuristic, ..context })?;
            registry.check()?;
            ending
        } else {
            let start_hash = narrow(FxBuildHasher.hash_one(start) & u64::from(u32::MAX));
            run_tree_search(SearchContext {
                start_hash,
                ..SearchContext::new(self, domain, start.clone(), limits)
            })?
        };
        statistics.counters = ending.counters;
        statistics.failure = ending.outcome;
        Ok(ending.moves)
    }
}

impl Search {
    fn require_no_tiles(&self) -> Result<()> {
        let is_about_tiles = self.custom.is_some()
            || self.algorithm.roots == Roots::StartAndTwin
            || self.ties.last == TieBreak::Board
            || self.is_unusual(Key::Order)
            || self.is_unusual(Key::Heuristic);
        if is_about_tiles {
            return Err(bad_input!(
                "{} is for the sliding tiles: a domain gives its own order of actions and its own heuristic",
                self.as_written()
            ));
        }
        Ok(())
    }
}

/// Runs an algorithm from one start, and replays its solution. `describe` names the start in an error.
pub(crate) fn run_and_replay<D: Domain>(
    algorithm: &dyn Algorithm<D>,
    domain: &D,
    start: &D::State,
    limits: &Limits,
    describe: impl Fn(&D::State) -> String,
) -> Result<Ending<D::Action>> {
    let mut statistics = SearchStatistics::new(Prune::None, limits);
    let solution = match algorithm.search(domain, start, &mut statistics) {
        Err(Error::Limit { .. }) if statistics.failure == Outcome::GaveUp => None,
        other => other?,
    };
    domain.check()?;
    let Some(actions) = solution else { return Ok(statistics.counters.failed(statistics.failure)) };

    let wrong = |fault: String| {
        bad_input!("the answer of {} from {} is wrong: {fault}", algorithm.name(), describe(start))
    };
    let mut state = start.clone();
    let mut path_cost = PathCost::default();
    for (number, &action) in (1..).zip(&actions) {
        if !domain.actions(&state).any(|legal| legal == action) {
            return Err(wrong(format!("action {number}, {action:?}, is illegal")));
        }
        path_cost.length += domain.action_length(action);
        path_cost.cost += domain.action_cost(&state, action);
        limits.check_cost(path_cost.cost)?;
        domain.apply(&mut state, action);
    }
    if !domain.is_goal(&state) {
        return Err(wrong(format!("it ends at {}", describe(&state))));
    }
    Ok(statistics.counters.solved(path_cost, Some(actions)))
}
