//! The user's own heuristics for searches: named first, and given their values once all else is known to be sound.

use super::values::parse_assignment;
use super::{Call, H_COMMAND, H_TARGETS, H_VALUES, LEAST_PATIENCE, Program};
use crate::context::Context;
use crate::error::{Result, Setting, bad_input};
use crate::heuristic::user::{
    ExternalHeuristic, Fingerprint, HeuristicProgram, Supplier, ask_whole_space, npy, read_table,
};
use crate::heuristic::values::decimal;
use crate::heuristic::{Heuristic, require_distinct_names};
use crate::input::{Boards, Puzzle};
use crate::parallel::locked;
use crate::search::Search;
use crate::tiles::Problem;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

/// A heuristic that specs can name after `h=`.
#[derive(Clone)]
pub struct OwnHeuristic {
    /// What follows `h=`.
    pub name: String,
    /// Its values.
    pub source: OwnSource,
}

/// Where a user's heuristic gets its values.
#[derive(Clone)]
pub enum OwnSource {
    /// A table with the columns `board` and `h`, or a NumPy array.
    File(String),
    /// A program that reads a board a line, and writes a number a line.
    Command(String),
    /// A number for each state, in index order.
    Numbers(Arc<Vec<f64>>),
    /// A function.
    Function {
        /// It is asked only about the problem's goal.
        function: Arc<HeuristicFunction>,
        /// The same for any goal, if the function takes one.
        for_any_goal: Option<Arc<HeuristicFunction>>,
    },
}

/// From some states and a goal, it sets a value for each state. A state is as a [`SolverFunction`](super::SolverFunction) has it.
pub type HeuristicFunction = dyn Fn(&[u8], &[u8], &mut [f64]) -> Result<()> + Send + Sync;

/// A user's function as a heuristic of classic boards.
pub(crate) fn of_function(name: &str, function: &Arc<HeuristicFunction>) -> Heuristic {
    let function = function.clone();
    Heuristic::batched(name, move |tiles, goal, values| function(tiles, goal.tiles(), values))
}

impl OwnHeuristic {
    /// What a report's command would name it by, if that can be named at all.
    fn supplier(&self) -> Option<Supplier> {
        match &self.source {
            OwnSource::File(path) => Some(Supplier::File(path.clone())),
            OwnSource::Command(command) => Some(Supplier::Command(command.clone())),
            OwnSource::Numbers(_) | OwnSource::Function { .. } => None,
        }
    }

    /// The file that it is read from.
    pub(crate) fn file(&self) -> Option<PathBuf> {
        if let OwnSource::File(path) = &self.source { Some(path.into()) } else { None }
    }
}

/// Heuristics that have their values, or a program that is running to give them.
#[derive(Default)]
pub(crate) struct Loaded {
    pub heuristics: Vec<Heuristic>,
    pub programs: Vec<Arc<Mutex<Program>>>,
}

impl Call<'_> {
    /// Those of the flags, and those that a binding handed over.
    pub fn own_heuristics(&self) -> Vec<OwnHeuristic> {
        let given = |flag, kind: fn(String) -> OwnSource| {
            self.texts(flag)
                .flat_map(parse_assignment)
                .map(move |(name, source)| OwnHeuristic { name, source: kind(source) })
        };
        let from_flags =
            given(H_VALUES, OwnSource::File).chain(given(H_COMMAND, OwnSource::Command));
        from_flags.chain(self.request.heuristics.iter().cloned()).collect()
    }

    /// The same without their values, so that specs can be checked before anything is read.
    pub fn declared_heuristics(&self) -> Result<Vec<Heuristic>> {
        let declare =
            |own: &OwnHeuristic| Heuristic::absent(Fingerprint::bare(&own.name, own.supplier()));
        let declared: Vec<_> = self.own_heuristics().iter().map(declare).collect();
        require_distinct_names(&declared)?;
        Ok(declared)
    }

    /// Those that one of the searches has. The context is warned of the others.
    pub fn heuristics_used_by(&self, searches: &[Search]) -> Vec<OwnHeuristic> {
        let is_used = |OwnHeuristic { name, .. }: &OwnHeuristic| {
            let mut parts = searches.iter().flat_map(|search| search.heuristic.parts());
            let is_used = parts.any(|part| part.to_string() == *name);
            if !is_used {
                let warning = bad_input!("no search has h={name}: add one, as in ");
                self.context
                    .warn(&warning.naming(Setting::Searches.with(format!("astar:h={name}"))));
            }
            is_used
        };
        self.own_heuristics().into_iter().filter(is_used).collect()
    }

    /// Gives heuristics their values. With `asks_about_all`, a program or a function is asked about every state
    /// at once. Otherwise it is asked about each as it is met, and about none twice.
    pub fn load(
        &self,
        own: &[OwnHeuristic],
        problem: &Problem,
        asks_about_all: bool,
    ) -> Result<Loaded> {
        let context = &self.context;
        let mut loaded = Loaded::default();
        for own @ OwnHeuristic { name, source } in own {
            let heuristic = match source {
                OwnSource::File(path) if npy::is_array(path.as_ref()) => {
                    npy::read(name, path.as_ref(), problem, context)?
                }
                OwnSource::File(path) => {
                    let table = Boards::from_file(
                        self.open(path.as_ref())?,
                        &Puzzle::of(problem),
                        context,
                    )?;
                    read_table(name, path, table, |fault| self.complain(&fault), context)?
                }
                OwnSource::Numbers(numbers) => {
                    Heuristic::from_values(name, problem, numbers, context)?
                }
                OwnSource::Function { function, for_any_goal } => {
                    let estimator = of_function(name, function).prepare(problem, context)?;
                    let heuristic = match asks_about_all {
                        true => estimator.tabulated(name, context)?,
                        false => estimator.cached(name, context),
                    };
                    heuristic.for_any_goal(
                        for_any_goal.as_ref().map(|function| of_function(name, function)),
                    )
                }
                OwnSource::Command(command) => {
                    let patience = self.time_limit().duration.max(LEAST_PATIENCE);
                    let goal = self.is_on(H_TARGETS).then(|| problem.goal().clone());
                    let new_program =
                        || Program::new(command, patience, context).towards(goal.clone());
                    let program = Arc::new(Mutex::new(new_program()));
                    loaded.programs.push(program.clone());
                    let for_any_goal =
                        goal.is_some().then(|| asking_about_targets(name, program.clone()));
                    let heuristic = if asks_about_all {
                        ask_whole_space(name, &mut new_program(), problem, context)?
                    } else {
                        let goal = problem.goal().clone();
                        let ask = move |tiles: &[u8]| locked(&program).ask(tiles, &goal);
                        Heuristic::from_external(
                            name,
                            ExternalHeuristic::new(problem, ask, context),
                        )
                    };
                    heuristic.for_any_goal(for_any_goal)
                }
            };
            loaded
                .heuristics
                .push(own.supplier().into_iter().fold(heuristic, Heuristic::supplied_by));
        }
        Ok(loaded)
    }
}

impl Loaded {
    /// Asks the programs what a shard will need to know, while they still run.
    pub fn prepare_shard(&self, context: &Context) -> Result<()> {
        self.heuristics
            .iter()
            .try_for_each(|heuristic| Fingerprint::of(heuristic, context).map(drop))
    }

    /// Ends the programs, and fails if one has written more lines than it was asked for.
    pub fn finish(&self) -> Result<()> {
        self.programs.iter().try_for_each(|program| locked(program).finish())
    }
}

fn asking_about_targets(name: &str, program: Arc<Mutex<Program>>) -> Heuristic {
    Heuristic::batched(name, move |tiles, goal, values| {
        let answers = locked(&program).ask(tiles, goal)?;
        values.iter_mut().zip(answers).for_each(|(value, answer)| *value = decimal(answer));
        Ok(())
    })
}
