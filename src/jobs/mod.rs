//! One type for each of the tool's commands. Each has builder methods for its settings, and a
//! `run_in` that takes a [`Context`] and gives one typed result.

pub mod audit;
pub mod build;
pub mod compare;
pub(crate) mod described;
pub mod domain;
pub mod export;
pub mod grade;
pub mod identify;
pub(crate) mod of_space;
pub(crate) mod printout;
pub mod sample;
pub mod search;
pub mod solve;
pub mod stats;
#[cfg(test)]
mod tests;
pub mod verify;

use crate::context::{Context, Reservation};
use crate::error::Result;

/// The rows of a result that is gathered whole, which count against the budget while it grows.
pub(crate) struct Gathered<T> {
    pub rows: Vec<T>,
    memory: Reservation,
}

impl<T> Gathered<T> {
    pub fn new(context: &Context) -> Self {
        Gathered { rows: Vec::new(), memory: context.budget.empty_reservation() }
    }

    pub fn push(&mut self, row: T) -> Result<()> {
        if self.rows.len() == self.rows.capacity() {
            // The list doubles, and a row holds about as much again outside it.
            self.memory.grow("holding every row", 4 * size_of_val(&self.rows[..]) as u64)?;
        }
        self.rows.push(row);
        Ok(())
    }
}
