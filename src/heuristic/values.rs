//! A heuristic's values as exact decimals, and a value for every state.

use crate::context::{Buffer, Context};
use crate::error::{Error, Result, bad_input, past_limit};
use crate::limits::MAX_VALUED_CELLS;
use crate::notation::normalized;
use crate::numbers::whole_part;
use crate::rank::Indexer;
use crate::text::{excerpt, grouped};
use crate::tiles::{Board, Problem};
use std::fmt::Display;

/// A number in billionths, so that decimals add and compare exactly.
pub(crate) type Billionths = i64;

pub(crate) const ONE: Billionths = 1_000_000_000;

/// A value as a search has it: in moves if the heuristic has only whole values, and else in
/// billionths. [`Estimator::unit`](super::Estimator::unit) says which.
pub(crate) type Estimate = i64;

/// The number, rounded to billionths. `None` if it is not finite, or is past 32 bits.
pub(crate) fn billionths(number: f64) -> Option<Billionths> {
    let is_in_range = number.abs() <= f64::from(u32::MAX);
    is_in_range.then(|| whole_part((number * ONE as f64).round()))
}

pub(crate) fn decimal(value: Billionths) -> f64 {
    value as f64 / ONE as f64
}

/// A value as people write it.
pub(crate) fn parse_value(text: &str) -> Result<Billionths> {
    // A comma is a decimal one, as spreadsheets in much of the world write it.
    let number = normalized(text).trim().replacen(',', ".", 1).parse().unwrap_or(f64::NAN);
    billionths(number).ok_or_else(|| {
        let limit = if number.is_finite() { ": the most is 4,294,967,295" } else { "" };
        bad_input!("'{}' is not a number that a heuristic could give{limit}", excerpt(text.trim()))
    })
}

/// The fault of a table that gives one board both these values.
pub(crate) fn two_values(board: &dyn Display, first: Billionths, second: Billionths) -> Error {
    bad_input!("{board} has two values, {} and {}", decimal(first), decimal(second))
}

/// Stands for a state whose value has not been given.
const UNKNOWN: Billionths = Billionths::MIN;

/// A value for each board that can reach the goal.
pub(crate) struct StateValues {
    pub problem: Problem,
    pub indexer: Indexer,
    /// Not a `Vec`, whose small pages would take a cancelled job too long to free.
    memory: Buffer,
}

impl StateValues {
    /// How many values `job` would hold, if that is within the limit.
    pub fn count(job: &str, problem: &Problem) -> Result<u64> {
        let shape = problem.shape();
        if shape.cells() > MAX_VALUED_CELLS {
            let cells = shape.cells();
            return Err(past_limit!(
                "{job} takes up to {MAX_VALUED_CELLS} cells, and {shape} has {cells}"
            ));
        }
        Ok(Indexer::of(problem).states())
    }

    /// With no value given yet. `job` says in an error what they are for.
    pub fn unknown(job: &str, problem: &Problem, context: &Context) -> Result<StateValues> {
        let states = StateValues::count(job, problem)?;
        let bytes = states * size_of::<Billionths>() as u64;
        context.budget.require(&format!("{job} of {}", problem.shape()), bytes)?;
        let mut values = StateValues {
            problem: problem.clone(),
            indexer: Indexer::of(problem),
            memory: context.budget.zeroed(bytes)?,
        };
        for chunk in values.by_index_mut().chunks_mut(1 << 16) {
            context.check_cancel()?;
            chunk.fill(UNKNOWN);
        }
        Ok(values)
    }

    #[inline]
    pub fn by_index(&self) -> &[Billionths] {
        bytemuck::cast_slice(&self.memory)
    }

    pub fn by_index_mut(&mut self) -> &mut [Billionths] {
        bytemuck::cast_slice_mut(&mut self.memory)
    }

    /// From a number for each state, in index order.
    pub fn from_numbers(
        problem: &Problem,
        count: u64,
        numbers: impl Iterator<Item = Result<f64>>,
        context: &Context,
    ) -> Result<StateValues> {
        const JOB: &str = "an array of values";
        let states = StateValues::count(JOB, problem)?;
        if count != states {
            return Err(bad_input!(
                "{} has {} states, but there are {} values",
                problem.shape(),
                grouped(states),
                grouped(count)
            ));
        }
        let mut values = StateValues::unknown(JOB, problem, context)?;
        for (index, (slot, number)) in values.by_index_mut().iter_mut().zip(numbers).enumerate() {
            context.check_cancel_at(index)?;
            let number = number?;
            *slot = billionths(number).ok_or_else(|| {
                let board = Indexer::of(problem).board(index as u64);
                bad_input!(
                    "{number}, at index {index} for {board}, is not a number that a heuristic \
                     could give"
                )
            })?;
        }
        Ok(values)
    }

    /// Gives a board that can reach the goal its value. It may be given the same again.
    pub fn set(&mut self, board: &Board, value: Billionths) -> Result<()> {
        let index = self.indexer.slot(board.tiles());
        let slot = &mut self.by_index_mut()[index];
        if *slot != UNKNOWN && *slot != value {
            return Err(two_values(board, *slot, value));
        }
        *slot = value;
        Ok(())
    }

    pub fn require_all(&self) -> Result<()> {
        let Some(first) = self.by_index().iter().position(|&value| value == UNKNOWN) else {
            return Ok(());
        };
        let missing = self.by_index().iter().filter(|&&value| value == UNKNOWN).count();
        Err(bad_input!(
            "values are missing for {} of the {} states, such as {}",
            grouped(missing as u64),
            grouped(self.by_index().len() as u64),
            self.indexer.board(first as u64)
        ))
    }
}
