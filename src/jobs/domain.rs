//! The census and the comparison of a puzzle of your own.

use super::compare::{SearchSummary, Start, SummaryBuilder};
use crate::context::{Context, Meter};
use crate::domain::{Dijkstra, Domain, Ranked, StateId};
use crate::error::{Result, past_limit};
use crate::numbers::narrow;
use crate::parallel;
use crate::search::{Algorithm, Limits, Registry, Search, run_and_replay};
use crate::text::grouped;
use rustc_hash::FxHashMap;
use std::fmt::Debug;

const MAX_STATES: usize = 50_000_000;
/// A comparison has a summary for each distance up to the greatest.
const MAX_DISTANCE: u64 = 100_000;

/// Every state of a [`Domain`] that one state leads to, with its distance to the nearest goal.
pub struct StateSpace<'a, D: Domain> {
    domain: &'a D,
    /// Those that can reach a goal, nearest first.
    starts: Vec<Start<D::State>>,
    dead_ends: u64,
}

impl<'a, D: Domain> StateSpace<'a, D> {
    /// Lists the states, and then searches backwards from the goals among them.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::Error::Limit) past 50 million states, a distance of 100,000 or the memory budget, and
    /// [`Cancelled`](crate::Error::Cancelled).
    pub fn explore(domain: &'a D, start: D::State, context: &Context) -> Result<Self> {
        let registry = Registry::new(domain, false, context);
        let mut memory = context.budget.empty_reservation();
        // By state, each state from which an action leads to it, and that action's cost.
        let mut predecessors: Vec<Vec<(StateId, u64)>> = vec![Vec::new()];
        let mut goals = Vec::new();
        let mut edges = 0;
        let mut state = registry.id(start);
        while (state as usize) < predecessors.len() {
            goals.extend(registry.is_goal(&state).then_some(state));
            for next in registry.successors(&state) {
                predecessors.resize_with(registry.len(), Vec::new);
                predecessors[next.state as usize].push((state, next.cost));
                edges += 1;
            }
            if predecessors.len() > MAX_STATES {
                return Err(past_limit!(
                    "a state space may have up to {} states",
                    grouped(MAX_STATES as u64)
                ));
            }
            if state.is_multiple_of(1024) {
                context.check_cancel()?;
                // The lists grow by doubling, and the search and its result take as much again.
                memory.grow(
                    "listing the states",
                    4 * (registry.bytes() + 24 * predecessors.len() + 16 * edges) as u64,
                )?;
            }
            state += 1;
        }
        registry.check()?;

        let mut starts = Vec::new();
        let before =
            |&state: &StateId, edges: &mut Vec<_>| edges.append(&mut predecessors[state as usize]);
        let mut search = Dijkstra::new(goals, FxHashMap::default(), before);
        while let Some((distance, state)) = search.next_state() {
            context.check_cancel_at(starts.len())?;
            if distance > MAX_DISTANCE {
                return Err(past_limit!(
                    "a state space may have distances of up to {}",
                    grouped(MAX_DISTANCE)
                ));
            }
            let board = registry.with_state(state, Clone::clone);
            starts.push(Start { board, distance, is_proved: true, position: starts.len() as u64 });
        }
        Ok(StateSpace { domain, dead_ends: (registry.len() - starts.len()) as u64, starts })
    }

    /// Each state that can reach a goal, with its distance, nearest first.
    pub fn distances(&self) -> impl ExactSizeIterator<Item = (&D::State, u64)> {
        self.starts.iter().map(|start| (&start.board, start.distance))
    }

    /// The number of states at distance 0, 1, 2, ...
    pub fn histogram(&self) -> Vec<u64> {
        let mut histogram = vec![0; self.starts.last().map_or(0, |last| narrow(last.distance + 1))];
        self.distances().for_each(|(_, distance)| histogram[narrow::<usize>(distance)] += 1);
        histogram
    }

    /// The number of states from which no goal can be reached.
    pub fn dead_ends(&self) -> u64 {
        self.dead_ends
    }
}

/// Runs algorithms from every state of a [`StateSpace`] that can reach a goal, and judges each result
/// against the true distance. For the sliding tiles, [`Compare`](crate::Compare) is far quicker.
pub struct DomainCompare<'a, D: Domain> {
    space: &'a StateSpace<'a, D>,
    algorithms: Vec<&'a dyn Algorithm<D>>,
    max_nodes: u64,
}

impl<'a, D: Domain<State: Debug + Sync> + Sync> DomainCompare<'a, D> {
    /// With a limit of ten million expansions from each start.
    pub fn new(space: &'a StateSpace<'a, D>, algorithms: &[&'a dyn Algorithm<D>]) -> Self {
        DomainCompare { space, algorithms: algorithms.to_vec(), max_nodes: 10_000_000 }
    }

    /// Gives up on a start rather than expand more nodes than this.
    pub fn max_nodes(self, max_nodes: u64) -> Self {
        DomainCompare { max_nodes, ..self }
    }

    /// Runs on all threads of the current rayon pool, and gives a summary for each algorithm.
    ///
    /// # Errors
    ///
    /// [`Input`](crate::Error::Input) if an answer is no solution or a search does not take the domain,
    /// [`Limit`](crate::Error::Limit) past the memory budget, [`Cancelled`](crate::Error::Cancelled), and
    /// whatever an algorithm fails with.
    pub fn run_in(&self, context: &Context) -> Result<Vec<SearchSummary<D::State>>> {
        let StateSpace { domain, starts, .. } = self.space;
        let meter =
            Meter::new((starts.len() * self.algorithms.len()) as u64, context.stage("comparing"));
        let limits = Limits::new(self.max_nodes, context.quiet()).wide(domain.heuristic_unit());
        let judge = |(place, &algorithm): (usize, &&dyn Algorithm<D>)| {
            let rows = parallel::map(starts.iter(), parallel::even_batch(starts.len()), |start| {
                meter.add(1)?;
                Ok(run_and_replay(algorithm, domain, &start.board, &limits, |state| {
                    format!("{state:?}")
                })?
                .row())
            })?;
            let mut builder = SummaryBuilder::new(place, true, false);
            starts.iter().zip(&rows).for_each(|(start, row)| builder.add(start, row));
            SearchSummary::new(
                &Search::only_named(&algorithm.name()),
                vec![builder.finish(context)?],
                context,
            )
        };
        self.algorithms.iter().enumerate().map(judge).collect()
    }
}
