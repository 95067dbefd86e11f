//! Optimal solutions on a puzzle other than the classic board: from a table where that is quick, and else by a search.

mod deepening;
mod optimal_paths;

use super::{Detail, TimeLimit};
use crate::context::Context;
use crate::error::{Error, Result, Setting, past_limit};
use crate::heuristic::{Heuristic, SpaceHeuristic};
use crate::search::{Limits, Outcome, Search, SpaceRun, SpaceSearch};
use crate::space::{Action, DistanceTable, Space, State};
use optimal_paths::OptimalPaths;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// Where no proof is found in time, the first of these to find any solution gives that.
const FALLBACKS: [&str; 3] =
    ["astar:weight=2,prune=closed", "astar:weight=5,prune=closed", "greedy"];
const FALLBACK_NODES: u64 = 300_000;
const NO_WAY: &str = "no moves lead from it to the goal";

pub(crate) struct SpaceSolution {
    pub actions: Vec<Action>,
    pub cost: u64,
    /// No solution costs less.
    pub lower_bound: u64,
    /// From a table: every action that starts an optimal solution, and how many of those there are, if that can be counted.
    pub best: Option<Vec<Action>>,
    pub count: Option<u64>,
    /// Every optimal solution, if they were asked for.
    pub all: Option<Vec<Vec<Action>>>,
}

/// What is known of a state's distance.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub lower: u64,
    pub upper: u64,
}

impl Bounds {
    pub fn distance(self) -> Option<u64> {
        (self.lower == self.upper).then_some(self.lower)
    }
}

/// The error is why the state is unsolvable.
pub(crate) type IfSolvable<T> = std::result::Result<T, String>;

pub(crate) struct SpaceSolver {
    pub space: Arc<dyn Space>,
    pub context: Context,
    /// For each state that takes a search.
    pub time_limit: Duration,
    pub table: OnceLock<Arc<DistanceTable>>,
    /// Whether a table has been found to take too long to be made unasked.
    is_table_slow: OnceLock<()>,
}

impl SpaceSolver {
    pub fn new(space: &Arc<dyn Space>, time_limit: TimeLimit, context: &Context) -> SpaceSolver {
        SpaceSolver {
            space: space.clone(),
            context: context.clone(),
            time_limit: time_limit.duration,
            table: OnceLock::new(),
            is_table_slow: OnceLock::new(),
        }
    }

    /// It is made if it is not there. Call this before other threads may need it.
    pub fn table(&self) -> Result<Arc<DistanceTable>> {
        if let Some(table) = self.table.get() {
            return Ok(table.clone());
        }
        let table = DistanceTable::new(&self.space, self.context.stage("counting"))?;
        Ok(self.table.get_or_init(|| table.into()).clone())
    }

    /// The same, unless that would take long.
    pub fn quick_table(&self) -> Result<Option<&Arc<DistanceTable>>> {
        if self.table.get().is_none() && self.is_table_slow.get().is_none() {
            match DistanceTable::if_quick(&self.space, self.context.stage("counting"))? {
                Some(table) => drop(self.table.set(table.into())),
                None => drop(self.is_table_slow.set(())),
            }
        }
        Ok(self.table.get())
    }

    pub fn bounds(&self, start: &State) -> Result<IfSolvable<Bounds>> {
        Ok(match self.quick_table()? {
            Some(table) => table
                .distance(start)
                .map(|lower| Bounds { lower, upper: lower })
                .ok_or_else(|| self.reason(start)),
            None => self
                .by_search(start, true)?
                .map(|found| Bounds { lower: found.lower_bound, upper: found.cost }),
        })
    }

    /// With `wants_proof` false, it is content with any solution where there is no table.
    pub fn solve(
        &self,
        start: &State,
        detail: Detail,
        wants_proof: bool,
    ) -> Result<IfSolvable<SpaceSolution>> {
        if detail != Detail::OneSolution {
            self.table()?;
        }
        let Some(table) = self.quick_table()? else { return self.by_search(start, wants_proof) };
        let Some(cost) = table.distance(start) else { return Ok(Err(self.reason(start))) };
        let paths = OptimalPaths::new(table, start, &self.context)?;
        Ok(Ok(SpaceSolution {
            actions: paths.shortest(),
            cost,
            lower_bound: cost,
            best: Some(paths.first_actions()),
            count: paths.count(),
            all: (detail == Detail::AllSolutions).then(|| paths.all()).transpose()?,
        }))
    }

    fn reason(&self, start: &State) -> String {
        self.space.unsolvable_reason(start).unwrap_or_else(|| NO_WAY.into())
    }

    fn by_search(&self, start: &State, wants_proof: bool) -> Result<IfSolvable<SpaceSolution>> {
        if let Some(reason) = self.space.unsolvable_reason(start) {
            return Ok(Err(reason));
        }
        let heuristic =
            SpaceHeuristic::new(&Heuristic::default_of(&*self.space)?, &*self.space, &[], &|| {
                self.table()
            })?;
        let mut lower_bound = heuristic.estimate(start)?.unsigned_abs();
        let run = |spec: &str, limits| {
            let search = spec.parse::<Search>()?.on_space(&*self.space)?;
            SpaceSearch::new(&search, &self.space, heuristic.clone())?.run(start, limits)
        };
        let solution = |actions, cost, lower_bound| SpaceSolution {
            actions,
            cost,
            lower_bound,
            best: None,
            count: None,
            all: None,
        };
        let deadline = Some(self.context.now() + self.time_limit);
        let limits = Limits { deadline, ..Limits::new(u64::MAX, self.context.quiet()) };
        if wants_proof && self.space.properties().suits_deepening {
            if let Some(actions) =
                deepening::run(&*self.space, &heuristic, start, &mut lower_bound, &limits)?
            {
                return Ok(Ok(solution(actions, lower_bound, lower_bound)));
            }
        } else if wants_proof {
            match run("astar", limits) {
                Ok(SpaceRun { actions: Some(actions), row, .. }) => {
                    return Ok(Ok(solution(actions, row.cost, row.cost)));
                }
                Ok(SpaceRun { row, .. }) if row.outcome == Outcome::Exhausted => {
                    return Ok(Err(NO_WAY.into()));
                }
                Ok(_) | Err(Error::Limit { .. }) => {}
                Err(other) => return Err(other),
            }
        }
        for spec in FALLBACKS {
            match run(spec, Limits::new(FALLBACK_NODES, self.context.quiet()))? {
                SpaceRun { actions: Some(actions), row, .. } => {
                    return Ok(Ok(solution(actions, row.cost, lower_bound)));
                }
                SpaceRun { row, .. } if row.outcome == Outcome::Exhausted => {
                    return Ok(Err(NO_WAY.into()));
                }
                _ => {}
            }
        }
        let error = past_limit!(
            "it is not known whether {} can reach the goal: raise ",
            self.space.write_state(start)
        );
        Err(error.naming(Setting::TimeLimit))
    }
}
