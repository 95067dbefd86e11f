//! Exact distances for whole spaces of up to 14 cells.

mod atlas;
mod census;
mod database;
mod depths;
mod frame;
mod pick;
mod query;
#[cfg(test)]
mod tests;

pub use census::{Census, SolutionCounts};
pub use database::Table;
pub(crate) use depths::Depths;
pub(crate) use frame::{Frame, MAX_TABLE_CELLS};
pub(crate) use pick::Strata;
pub use query::Optimal;

/// Up to here a table takes a second or less, so it is built whenever it is wanted.
pub(crate) const QUICK_TABLE_CELLS: usize = 12;
