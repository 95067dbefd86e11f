//! The searches and their counters, as docs/searches.md defines them.
//!
//! A [`Search`] names an algorithm and its conventions, [`plan`] chooses how it is carried out, and
//! a [`Runner`] does so. No search that is run asks a distance table, unless its heuristic is
//! `perfect`. One that is only counted, by [`Walks`], is given its solution from the table.

pub(crate) mod algorithms;
mod books;
mod bound;
mod chance;
mod charted;
mod cursor;
mod decimal;
mod deepening;
mod engine;
mod fast;
mod frontier;
mod gait;
mod heap;
mod homeward;
mod limits;
mod marks;
mod numbered;
mod pace;
mod packed;
mod plan;
mod presets;
mod result;
mod runner;
mod scale;
#[cfg(feature = "report")]
mod series;
mod space;
mod spec;
mod ties;
mod trace;
mod trail;
mod tuning;

pub(crate) use decimal::Decimal;
pub(crate) use fast::{FactoredTables, QuickWorker, Sweeper, Tolls, Walks, hashed_worker};
pub(crate) use limits::Limits;
pub(crate) use plan::{Plan, Shortcut, Traversal, Workload, plan};
pub use presets::{Preset, presets};
pub(crate) use result::Row;
pub use result::{Outcome, Run};
pub(crate) use runner::{Runner, Workspace};
#[cfg(feature = "report")]
pub(crate) use series::in_series;
pub use spec::Search;
pub(crate) use spec::{GoalTest, Key, Prune};
pub(crate) use ties::{TieBreak, TieLead, TieRule, Ties};
pub(crate) use trace::{Action, Fate, Trace};
#[cfg(feature = "report")]
pub(crate) use trace::{Listed, Origin, Step, TracedNode};
