//! Fast paths for the usual cases. `plan` says when each applies, and each is tested against the
//! plain loop, start by start.

mod best_first;
mod hashed;
mod ida_kernel;
mod plateaus;
mod records;
mod shelved;
mod shelves;
mod shelving;
mod slopes;
mod sweep;
mod tolled;
mod walks;

pub(crate) use best_first::{FactoredTables, QuickWorker, hashed_worker};
pub(super) use ida_kernel::IdaKernel;
pub(crate) use sweep::Sweeper;
pub(crate) use tolled::Tolls;
pub(crate) use walks::Walks;
