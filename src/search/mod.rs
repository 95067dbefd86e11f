//! The searches and their counters, as docs/searches.md defines them.
//!
//! A [`Search`] names an algorithm and its conventions. `algorithms` has each one, written for any
//! [`Domain`](crate::Domain). For the sliding tiles, `tiles::plan` chooses a fast path where there is one.

mod algorithm;
mod algorithms;
mod context;
mod limits;
mod of_space;
mod open_list;
mod priority;
mod priority_function;
mod result;
mod rng;
mod space;
mod spec;
mod statistics;
mod tiles;
mod trace;
mod tracer;

pub use algorithm::Algorithm;
pub(crate) use algorithm::run_and_replay;
pub use algorithms::Kind;
pub(crate) use algorithms::{ALGORITHMS, Definition, Evaluation, Family, Selection};
pub(crate) use limits::Limits;
pub(crate) use of_space::{IndexedGraph, SpaceRun, SpaceSearch, is_exhaustible};
pub use result::{Improvement, Outcome, Run};
pub(crate) use result::{Omissions, Row};
pub(crate) use space::{Registry, Workspace};
pub(crate) use spec::Tie;
pub(crate) use spec::{Decimal, Key, SuboptimalityBound, TieRule, in_series};
pub use spec::{GoalTest, Parameter, Preset, Prune, Search, TieBreak, TieLead, presets};
pub use statistics::SearchStatistics;
pub(crate) use tiles::{
    FactoredTables, Plan, QuickWorker, Runner, Shortcut, Sweeper, UcsTables, Walks, Workload,
    hashed_worker, plan,
};
pub use trace::{Fate, OpenEntry, Origin, Step, StepAction, Trace, TracedNode};
pub(crate) use tracer::Tracing;
