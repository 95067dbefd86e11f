//! Searches, heuristics and answers, judged against the true distances.

pub(crate) mod audit;
mod comparison;
mod distribution;
mod draw;
mod exposure;
mod extremes;
mod fault;
mod grade;
mod identify;
mod nearby;
mod ratios;
mod referee;
mod shard;
pub(crate) mod shard_file;
mod single;
mod stored;
mod summary;
mod tally;

pub use audit::{Audit, Counterexample};
pub use comparison::{Comparison, StartResult};
pub(crate) use comparison::{Coverage, Setup, Wins};
pub use distribution::Distribution;
pub(crate) use draw::{Draw, Pool};
pub(crate) use exposure::Exposure;
pub use fault::Fault;
pub use grade::{Grade, Verdict};
pub(crate) use grade::{Submission, grade};
pub use identify::Convention;
pub(crate) use identify::{Counter, Counting, Counts, Inquiry, Observation, Witness};
pub(crate) use ratios::{Ratios, ratio};
pub(crate) use referee::{Entrant, Referee, ResultSink, Start};
pub(crate) use shard::Shard;
pub(crate) use single::{run_search, runs_from, trace_search};
pub(crate) use summary::Part;
pub use summary::{SearchSummary, Summary};
pub(crate) use tally::Tally;
