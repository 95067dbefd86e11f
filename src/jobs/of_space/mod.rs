//! The jobs on a puzzle other than the classic board. Each is written once, against [`Space`].

mod audit;
mod census;
mod compare;
mod export;
mod grade;
mod reply;
mod sample;
mod search;
mod solve;

pub(crate) use compare::{CompareSettings, SpaceSolverAnswers, SpaceStarts};
pub(crate) use grade::{Judgement, SpaceGrade, SpaceGrades, Submitted};
pub(crate) use reply::Reply;
pub(crate) use solve::SolveSettings;

use super::described::{DescribedStart, Moves, Path, PathStep};
use crate::context::Context;
use crate::domain::Description;
use crate::error::Result;
use crate::heuristic::{Heuristic, OwnValues, SpaceHeuristic};
use crate::search::{Search, SpaceSearch};
use crate::solver::{SpaceSolver, TimeLimit};
use crate::space::{Action, Space, State};
use std::sync::Arc;

/// A space, with what its jobs share.
pub(crate) struct SpaceJobs {
    pub space: Arc<dyn Space>,
    pub puzzle: Arc<Description>,
    pub solver: SpaceSolver,
    /// The user's own heuristics.
    pub own: Vec<Arc<OwnValues>>,
    context: Context,
}

impl SpaceJobs {
    pub fn new(space: Arc<dyn Space>, time_limit: TimeLimit, context: &Context) -> SpaceJobs {
        let solver = SpaceSolver::new(&space, time_limit, context);
        SpaceJobs {
            puzzle: space.description().into(),
            space,
            solver,
            own: Vec::new(),
            context: context.clone(),
        }
    }

    fn heuristic(&self, heuristic: &Heuristic) -> Result<SpaceHeuristic> {
        SpaceHeuristic::new(heuristic, &*self.space, &self.own, &|| self.solver.table())
    }

    fn prepare(&self, search: &Search) -> Result<SpaceSearch> {
        SpaceSearch::new(search, &self.space, self.heuristic(&search.heuristic)?)
    }

    /// Asks the user's own heuristics about every state at once.
    fn request_all_values(&self) -> Result<()> {
        self.own.iter().try_for_each(|own| {
            let table = self.solver.table()?;
            own.request(self.context.collect(
                table.members().into_iter().map(|rank| table.ranking.state(rank.into())),
            )?)
        })
    }

    fn start(&self, state: &State, unsolvable: Option<String>) -> DescribedStart {
        DescribedStart {
            puzzle: self.puzzle.clone(),
            board: self.space.write_state(state),
            unsolvable,
        }
    }

    fn path(&self, start: &State, actions: Vec<Action>, cost: u64) -> Path {
        Path {
            length: actions.len(),
            cost,
            moves: Arc::new(Actions { space: self.space.clone(), start: start.clone(), actions }),
        }
    }
}

struct Actions {
    space: Arc<dyn Space>,
    start: State,
    actions: Vec<Action>,
}

impl Actions {
    /// Each move's name, with what `read` gives of the state after it.
    fn walk<T>(&self, read: impl Fn(&State) -> T) -> impl Iterator<Item = (String, T)> {
        let mut state = self.start.clone();
        self.actions.iter().map(move |&action| {
            let name = self.space.move_name(&state, action);
            self.space.apply(&mut state, action);
            (name, read(&state))
        })
    }
}

impl Moves for Actions {
    fn text(&self) -> String {
        self.walk(|_| ())
            .map(|(name, ())| name)
            .collect::<Vec<_>>()
            .join(self.space.move_separator())
    }

    fn steps(&self) -> Box<dyn Iterator<Item = PathStep> + '_> {
        Box::new(
            self.walk(|state| self.space.write_state(state))
                .map(|(name, state)| PathStep { name, state }),
        )
    }
}
