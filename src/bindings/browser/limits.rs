//! What is too large for a browser. The tool runs all of it.

use super::Refusal;
use crate::context::Context;
use crate::error::{Error, Result, Setting, past_limit};
use crate::jobs::compare::Compare;
use crate::limits::{MAX_BROWSER_SPACE_CELLS, MAX_HELD_DISTANCES_CELLS, MAX_PATTERN_CELLS};
use crate::report::words::duration;
use crate::text::grouped;
use std::time::Duration;

/// The budget of one job, in bytes. WebAssembly can address 4 GB, and a phone may give far less.
pub(super) const MEMORY: u64 = 1_000_000_000;
const MAX_ROWS: u64 = 100_000;
const MAX_WAIT: Duration = Duration::from_secs(600);
/// About what the proof of a random board of 4x4 takes, once its databases are there.
const USUAL_PROOF: Duration = Duration::from_millis(100);

pub(super) fn admit_rows(rows: u64) -> Result<(), Refusal> {
    if rows > MAX_ROWS {
        let most = grouped(MAX_ROWS);
        return Err(Refusal::TooLarge(past_limit!("a sample can have up to {most} boards here")));
    }
    Ok(())
}

/// `time_limit` is that for the proof of each start's distance.
pub(super) fn admit_comparison(
    compare: &Compare,
    time_limit: Duration,
    context: &Context,
) -> Result<(), Refusal> {
    let shape = compare.setup.problem.shape();
    if compare.setup.is_whole_space() && shape.cells() > MAX_BROWSER_SPACE_CELLS {
        return Err(Refusal::TooLarge(fewer_starts(past_limit!(
            "a whole space can be compared up to {MAX_BROWSER_SPACE_CELLS} cells here, and {shape} has {}",
            shape.cells()
        ))));
    }
    let each_proof = match shape.cells() {
        ..=MAX_HELD_DISTANCES_CELLS => Duration::ZERO,
        cells if cells <= MAX_PATTERN_CELLS => time_limit.min(USUAL_PROOF),
        _ => time_limit,
    };
    let mut seconds = each_proof.as_secs_f64() * compare.total()? as f64;
    if seconds <= MAX_WAIT.as_secs_f64() {
        seconds += compare.time_by_trial(context)?.unwrap_or_default().as_secs_f64();
    }
    admit_time(seconds).map_err(Refusal::TooLarge)
}

fn fewer_starts(error: Error) -> Error {
    error.then(": give fewer starts with ").naming(Setting::Sample)
}

/// For a comparison that is estimated to take so many seconds.
pub(super) fn admit_time(seconds: f64) -> Result<()> {
    if seconds > MAX_WAIT.as_secs_f64() {
        return Err(fewer_starts(past_limit!(
            "this would take an estimated {}, and the limit here is {} minutes",
            duration(seconds),
            MAX_WAIT.as_secs() / 60
        )));
    }
    Ok(())
}
