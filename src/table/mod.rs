//! Exact distances for whole spaces.

mod any;
mod atlas;
mod census;
mod chart;
mod database;
mod dense;
mod depths;
mod frame;
mod general;
mod held;
mod lanes;
mod listing;
mod query;
mod reorder;
mod routes;
mod sparse;
mod strata;
#[cfg(test)]
mod tests;
mod walk;

pub(crate) use any::AnyTable;
pub use census::{Census, SolutionCounts};
pub(crate) use chart::Chart;
pub use database::Table;
pub use dense::DenseTable;
pub(crate) use depths::Depths;
pub(crate) use frame::Frame;
pub(crate) use general::GeneralTable;
pub(crate) use held::{HeldDistances, ListedDistances};
pub(crate) use listing::Listing;
pub use query::Optimal;
pub(crate) use routes::{Downhill, Routes};
pub(crate) use sparse::SparseSearch;
pub(crate) use strata::Strata;
