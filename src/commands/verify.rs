//! `verify`.

use super::{Call, Command, FILE, Response, Session};
use crate::error::Result;
use crate::jobs::verify::VerifyJob;

pub(crate) const COMMAND: Command = Command {
    name: "verify",
    about: "Check a database, every distance in it included, or a shard",
    examples: || {
        "Example:
  slidespace verify 3x4.db"
            .into()
    },
    flag_groups: &[&[FILE.positional().help("The file to check")]],
    run,
    run_on_space: None,
};

fn run(_: &mut Session, call: &mut Call) -> Result<Response> {
    Ok(call.respond(VerifyJob::new(call.required_path(FILE)?).run_in(&call.context)?))
}
