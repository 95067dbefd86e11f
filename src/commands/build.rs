//! `build`.

use super::{Call, Command, Content, OUTPUT, PUZZLE, Response, Session};
use crate::error::Result;
use crate::jobs::build::BuildJob;
use std::path::Path;

pub(crate) const COMMAND: Command = Command {
    name: "build",
    about: "Write a distance database, or for 15 to 25 cells pattern databases",
    examples: || {
        "Examples:
  slidespace build --size 3x4 -o 3x4.db
  slidespace build --size 5x5"
            .into()
    },
    flag_groups: &[
        PUZZLE,
        &[OUTPUT.help(
            "The distance database to write [default: into the cache, where solve finds it]",
        )],
    ],
    run,
    run_on_space: None,
};

fn run(session: &mut Session, call: &mut Call) -> Result<Response> {
    // Its solver may have noted that the cache lacks what is about to be built.
    *session = Session::default();
    let job = call.path(OUTPUT)?.into_iter().fold(BuildJob::new(call.problem()?), BuildJob::output);
    let open = |path: &Path, bytes| call.outputs().open(path, Content::Binary, bytes);
    Ok(call.respond(job.run_opening(open, &call.context)?))
}
