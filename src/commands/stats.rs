//! `stats`.

use super::call::{PLOTS, REPORT};
use super::of_space::{OTHER_PUZZLES, SpaceCall};
use super::{Call, Command, Flag, PUZZLE, Response, Session, ValueKind};
use crate::error::Result;
use crate::jobs::stats::StatsJob;
use crate::report::results::census::CENSUS_FIGURES;

pub(crate) const COMMAND: Command = Command {
    name: "stats",
    about: "Count the states at each distance, and find the hardest",
    examples: || {
        "Examples:
  slidespace stats --size 3x4
  slidespace stats --size 4x4 --max-distance 20"
            .into()
    },
    flag_groups: &[PUZZLE, OTHER_PUZZLES, &[MAX_DISTANCE, REPORT, PLOTS]],
    run,
    run_on_space: Some(run_on_space),
};

const MAX_DISTANCE: Flag = Flag::new(
    "max_distance",
    ValueKind::Count,
    "D",
    "Stop after this layer, and use memory only for the boards within D moves",
);

pub(crate) fn job(call: &Call) -> Result<StatsJob> {
    let mut job = StatsJob::new(call.problem()?);
    if let Some(distance) = call.count(MAX_DISTANCE)? {
        job = job.max_distance(distance);
    }
    Ok(job)
}

fn run(_: &mut Session, call: &mut Call) -> Result<Response> {
    let job = job(call)?;
    let pages = call.pages(&CENSUS_FIGURES, &mut call.outputs())?;
    let census = job.run_in(&call.context)?;
    pages.write(&census, &call.style)?;
    Ok(call.respond(census))
}

pub(crate) fn run_on_space(space: SpaceCall, call: &mut Call) -> Result<Response> {
    let pages = call.pages(&CENSUS_FIGURES, &mut call.outputs())?;
    let census = space.jobs.census(call.count(MAX_DISTANCE)?)?;
    pages.write(&census, &call.style)?;
    Ok(call.respond(census))
}
