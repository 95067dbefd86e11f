//! Searches, heuristics and answers, judged against the true distances.

mod audit;
mod compare;
mod comparison;
mod distribution;
mod grade;
mod identify;
mod referee;
mod sample;
mod shard;
mod single;
mod summary;
#[cfg(test)]
mod tests;

pub use audit::{Audit, Counterexample};
pub(crate) use audit::{HEAT_COLUMNS, Values};
pub use compare::Compare;
pub(crate) use comparison::Coverage;
pub use comparison::{Comparison, StartResult};
pub use distribution::Distribution;
pub(crate) use grade::{Answer, Grade, Verdict, grade};
pub(crate) use identify::{Counts, Match, identify};
pub use sample::Sample;
pub(crate) use shard::{MAX_SHARDS, Share, merge_shards, read_shard};
pub(crate) use single::{known_distance, run_search, trace_search};
pub use summary::{SearchSummary, Summary};
