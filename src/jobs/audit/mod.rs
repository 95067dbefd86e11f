//! `audit`: a heuristic, judged on every state or on a sample.

mod findings;
mod result;
mod sample;
mod whole;

pub(crate) use findings::{AuditScale, CheckedMove, Findings, StateAt, UNPROVED};
pub use result::{Audit, Counterexample};
pub(crate) use result::{ErrorCount, HEAT_COLUMNS, Inconsistency, Sampling, ValueSource};

use super::sample::Sample;
use crate::context::Context;
use crate::error::{Error, Result, Setting, bad_input};
use crate::heuristic::Heuristic;
use crate::heuristic::user::{ListedValues, ValueStore, ask_each, ask_every_state};
use crate::heuristic::values::StateValues;
use crate::input::Boards;
use crate::solver::{Solver, TimeLimit};
use crate::tiles::Problem;
use result::{JOB, require_room};
use sample::SampledStates;

const ACTIVITY: &str = "auditing";

/// Checks on every state, or on a sample, whether a heuristic is admissible and consistent.
#[derive(Clone, Debug)]
pub struct AuditJob {
    heuristic: Heuristic,
    source: ValueSource,
    problem: Problem,
    sample: Option<AuditSample>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct AuditSample {
    pub count: u64,
    pub seed: u64,
    /// For the proof of each distance.
    pub time_limit: TimeLimit,
}

impl AuditSample {
    fn sampled_states(self, problem: &Problem, context: &Context) -> Result<SampledStates> {
        if self.count == 0 {
            return Err(Error::input("").naming(Setting::Sample).then(" takes 1 or more"));
        }
        let boards = Sample::new(problem, self.count, self.seed).draw(context.quiet())?;
        let mut solver = Solver::in_context(context.clone()).limited_to(self.time_limit);
        SampledStates::new(&boards, self.seed, problem, &mut solver)
    }
}

impl AuditJob {
    /// For any heuristic. One of the caller's own may give decimals.
    pub fn new(heuristic: &Heuristic, problem: impl Into<Problem>) -> AuditJob {
        AuditJob {
            heuristic: heuristic.clone(),
            source: ValueSource::Name,
            problem: problem.into(),
            sample: None,
        }
    }

    /// On the boards of [`Sample::new`] with this count and seed instead, which may have any size.
    /// Each has 30 s for the proof of its distance. A sample can show a fault, but not that there is
    /// none.
    pub fn sample(self, count: u64, seed: u64) -> AuditJob {
        self.sampling(Some(AuditSample { count, seed, time_limit: TimeLimit::DEFAULT }))
    }

    pub(crate) fn sampling(self, sample: Option<AuditSample>) -> AuditJob {
        AuditJob { sample, ..self }
    }

    /// For the values in a table with the columns `board` and `h`, which the result calls `name`.
    /// Rows whose boards cannot reach the goal are ignored, so a table of all orders will do.
    /// `on_fault` hears of each bad row.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] if any row is bad or any state has no value, and [`Error::File`] if the
    /// table cannot be read. [`Error::Limit`] past 12 cells or the memory budget, and
    /// [`Error::Cancelled`].
    pub fn from_table(
        name: &str,
        table: Boards,
        on_fault: impl FnMut(Error),
        context: &Context,
    ) -> Result<AuditJob> {
        AuditJob::from_table_for(None, name, table, on_fault, context)
    }

    /// As [`AuditJob::from_table`]. For a sample, the table needs only the sample's boards.
    pub(crate) fn from_table_for(
        sample: Option<AuditSample>,
        name: &str,
        table: Boards,
        on_fault: impl FnMut(Error),
        context: &Context,
    ) -> Result<AuditJob> {
        let open = |problem: &Problem| match sample {
            Some(_) => Ok(ValueStore::Partial(ListedValues::new(problem, context))),
            None => store_for_all(problem, context),
        };
        let Some(store) = ValueStore::read(name, table, open, on_fault)? else {
            return Err(bad_input!("an audit needs every state, so fix the rows above in {name}"));
        };
        let problem = store.problem().clone();
        Ok(AuditJob {
            heuristic: store.into_heuristic(name)?,
            source: ValueSource::Table,
            problem,
            sample,
        })
    }

    /// Audits the numbers that a program answers. It is asked about all boards in one go.
    pub(crate) fn ask(
        sample: Option<AuditSample>,
        name: &str,
        program: &mut impl crate::heuristic::user::HeuristicProgram,
        problem: &Problem,
        context: &Context,
    ) -> Result<Audit> {
        let stage = context.stage(ACTIVITY);
        let audit = match sample {
            Some(sample) => {
                let sampled_states = sample.sampled_states(problem, context)?;
                let mut store = ValueStore::Partial(ListedValues::new(problem, context));
                let count = sampled_states.boards.len() as u64;
                ask_each(
                    program,
                    sampled_states.boards.clone().into_iter(),
                    count,
                    &mut store,
                    context,
                )?;
                sampled_states.audit(&store.into_heuristic(name)?, problem, stage)?
            }
            None => {
                let heuristic =
                    ask_every_state(name, program, store_for_all(problem, context)?, context)?;
                Audit::of_whole_space(&heuristic, problem, stage)?
            }
        };
        Ok(Audit { source: ValueSource::Program, ..audit })
    }

    /// Asks the heuristic about each state once, and judges it.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`] for a whole space past 12 cells, or past the memory budget.
    /// [`Error::Input`] if the heuristic does not take the problem or gives what is not a number,
    /// and [`Error::Cancelled`]. Also whatever a caller's own heuristic fails with.
    pub fn run_in(&self, context: &Context) -> Result<Audit> {
        let AuditJob { heuristic, problem, .. } = self;
        let stage = context.stage(ACTIVITY);
        let audit = match self.sample {
            Some(sample) => {
                // A heuristic that refuses the problem does so before the boards are solved.
                heuristic.prepare(problem, context)?;
                sample.sampled_states(problem, context)?.audit(heuristic, problem, stage)?
            }
            None => {
                require_small(problem)?;
                Audit::of_whole_space(heuristic, problem, stage)?
            }
        };
        Ok(Audit { source: self.source, ..audit })
    }
}

fn require_small(problem: &Problem) -> Result<()> {
    let advise = |refusal: Error| refusal.then(": use ").naming(Setting::Sample.with("N"));
    StateValues::count(JOB, problem).map(drop).map_err(advise)
}

fn store_for_all(problem: &Problem, context: &Context) -> Result<ValueStore> {
    require_small(problem)?;
    require_room(problem, context)?;
    StateValues::unknown(JOB, problem, context).map(ValueStore::Complete)
}
