//! `merge`.

use super::call::{PLOTS, REPORT};
use super::compare::{BY_DISTANCE, show_comparison};
use super::{Call, Command, FILE, Flag, Response, Session};
use crate::error::{Result, bad_input};
use crate::jobs::compare::MergeJob;
use crate::report::results::comparison::{COMPARISON_FIGURES, optional_figure_names};
use std::path::PathBuf;

pub(crate) const COMMAND: Command = Command {
    name: "merge",
    about: "Join the shards of a comparison into what one run would give",
    examples: || {
        "Example:
  slidespace compare --shard 0/2 -o 0.shard
  slidespace compare --shard 1/2 -o 1.shard
  slidespace merge 0.shard 1.shard --report report.html"
            .into()
    },
    flag_groups: &[&[SHARDS, BY_DISTANCE, REPORT, PLOTS]],
    run,
    run_on_space: None,
};

const SHARDS: Flag = FILE.positional().repeatable().help("Every shard, in any order");

fn run(_: &mut Session, call: &mut Call) -> Result<Response> {
    let shards: Vec<_> = call.values(SHARDS.name).map(PathBuf::from).collect();
    if shards.is_empty() {
        return Err(bad_input!("merge takes the files of the shards, and is given no file"));
    }
    let mut outputs = call.outputs();
    let mut pages = call.pages(&COMPARISON_FIGURES, &mut outputs)?;
    let result = MergeJob::new(&shards).run_in(&call.context)?.described(call.style.notation);
    pages.add_pictures(
        optional_figure_names(&result.setup.searches, !result.exact_quantiles),
        &mut outputs,
    )?;
    pages.write(&result, &call.style)?;
    Ok(show_comparison(result, call))
}
