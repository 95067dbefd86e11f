//! `search`: searches from one board, with their counters and first steps.

mod single;

pub(crate) use single::{counted, run_search, runs_from, trace_search};

use crate::context::Context;
use crate::error::Result;
use crate::input::Instance;
use crate::search::{Run, Search, Trace, Tracing, Workload, plan};
use crate::solver::{Detail, Solver, TimeLimit};
use std::time::Duration;

/// Runs searches from one board, and holds each against the board's distance.
#[derive(Clone, Debug)]
pub struct SearchJob {
    instance: Instance,
    searches: Vec<Search>,
    max_nodes: Option<u64>,
    pub(crate) tracing: Option<Tracing>,
    time_limit: TimeLimit,
}

/// What a [`SearchJob`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Searched {
    /// The board and its goal.
    pub instance: Instance,
    /// The board's distance, if it is solvable and that is known.
    pub distance: Option<u32>,
    /// Each search, in the order given.
    pub runs: Vec<SearchRun>,
}

/// One search of a [`Searched`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SearchRun {
    /// The search.
    pub search: Search,
    /// Its outcome, moves and counters.
    pub run: Run,
    /// How long it took.
    pub time: Duration,
    /// Its first steps, if the job was to keep them and the board is solvable.
    pub trace: Option<Trace>,
}

impl SearchJob {
    /// With each search's default node limit, and no trace.
    pub fn new(instance: &Instance, searches: &[Search]) -> SearchJob {
        SearchJob {
            instance: instance.clone(),
            searches: searches.to_vec(),
            max_nodes: None,
            tracing: None,
            time_limit: TimeLimit::DEFAULT,
        }
    }

    /// Gives up rather than expand more nodes than this.
    pub fn max_nodes(self, max_nodes: u64) -> SearchJob {
        SearchJob { max_nodes: Some(max_nodes), ..self }
    }

    /// Keeps each search's first steps, which a report then lists or draws as a tree.
    pub fn trace(self, steps: u16) -> SearchJob {
        SearchJob { tracing: Some(Tracing { max_steps: steps, ..Tracing::default() }), ..self }
    }

    /// How long to seek the board's distance. It is 30 s.
    pub fn time_limit(self, time_limit: impl Into<TimeLimit>) -> SearchJob {
        SearchJob { time_limit: time_limit.into(), ..self }
    }

    /// Runs one search after another.
    ///
    /// # Errors
    ///
    /// [`Input`](crate::Error::Input) if a heuristic does not take the board,
    /// [`Limit`](crate::Error::Limit) past the memory budget, and
    /// [`Cancelled`](crate::Error::Cancelled). Also whatever a caller's own heuristic fails with.
    pub fn run_in(&self, context: &Context) -> Result<Searched> {
        self.run_by(&mut Solver::in_context(context.clone()), |_| Ok(()), context)
    }

    /// With a solver that may outlive the job, and so keep its databases. `show` sees the result so far: once when
    /// the distance is known, and then after each search.
    pub(crate) fn run_by(
        &self,
        solver: &mut Solver,
        mut show: impl FnMut(&Searched) -> Result<()>,
        context: &Context,
    ) -> Result<Searched> {
        let instance = &self.instance;
        // A search that cannot take the problem says so before anything is shown.
        for search in &self.searches {
            plan(search, &instance.problem, Workload::OneStart)?;
        }
        *solver = solver.clone().limited_to(self.time_limit);
        solver.enter(context).detail = Detail::OneSolution;
        let distance = solver.known_distance(&instance.board, &instance.problem)?;
        let mut result = Searched { instance: instance.clone(), distance, runs: Vec::new() };
        show(&result)?;
        for search in &self.searches {
            // The first search with a heuristic prepares it for the others.
            let first =
                self.searches.iter().find(|first| first.heuristic.is_same_as(&search.heuristic));
            let heuristic = first.unwrap_or(search).heuristic.clone();
            let search = &Search { heuristic, ..search.clone() };

            let began = context.now();
            let stage = context.stage("searching");
            let run = run_search(search, instance, self.max_nodes, None, solver, stage)?;
            let time = context.since(began);
            let trace = match &self.tracing {
                Some(tracing) if instance.is_solvable() => {
                    Some(trace_search(search, instance, self.max_nodes, tracing, context)?)
                }
                _ => None,
            };
            result.runs.push(SearchRun { search: search.unprepared(), run, time, trace });
            show(&result)?;
        }
        Ok(result)
    }
}
