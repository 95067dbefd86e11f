//! The searches and their counters, as docs/searches.md defines them.
//!
//! No search asks a distance table unless its heuristic is `perfect`, so the judge stays
//! independent.

mod bidirectional;
mod deepening;
mod engine;
mod frontier;
mod ida_kernel;
mod job;
mod layered;
mod marks;
mod packed;
mod presets;
mod result;
mod runner;
mod space;
mod spec;
mod sweep;
mod trace;
mod walks;
mod weight;

pub(crate) use job::Workspace;
pub(crate) use presets::presets;
pub(crate) use result::{Budget, Row};
pub use result::{Outcome, Run};
pub(crate) use runner::Runner;
pub use spec::Search;
pub(crate) use spec::{Algorithm, GoalTest, Key, Prune, Ties};
pub(crate) use sweep::sweep;
pub(crate) use trace::{Action, Fate, Step, Trace, TracedNode};
pub(crate) use walks::Walks;
pub(crate) use weight::Weight;
