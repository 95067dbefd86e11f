//! Each command once: its flags, their defaults and checks, and the call of its job. The tool, Python and the
//! browser all come through here. It is no part of the library's interface.

mod audit;
mod build;
mod call;
pub(crate) mod compare;
mod export;
mod grade;
mod identify;
mod merge;
pub(crate) mod of_space;
pub(crate) mod sample;
pub(crate) mod search;
mod session;
pub(crate) mod solve;
pub(crate) mod stats;
mod verify;

pub use crate::graph::{ListedMove, ListedSpace};
pub(crate) use audit::HEURISTIC;
pub use call::{
    COMMON_FLAGS, Flag, HeuristicFunction, OwnHeuristic, OwnSolver, OwnSource, Request, Response,
    Settings, SolverFunction, ValueKind,
};
pub(crate) use call::{
    COST, Call, Console, Content, FILE, GOAL, JobResult, MAX_MEMORY, MAX_NODES, NOTATION, OUTPUT,
    PUZZLE, Route, SEARCH, SIZE, Status, TIME_LIMIT, make_output_folder, parse_bytes,
    parse_seconds,
};
pub(crate) use identify::EXPANDED;
pub use sample::DRAW;
pub use session::Session;

use crate::error::{Result, bad_input};
use crate::search::presets;
use of_space::SpaceCall;

/// A command of the tool, which is a function in Python.
pub struct Command {
    /// What it is called by.
    pub name: &'static str,
    /// One line, without a full stop.
    pub(crate) about: &'static str,
    /// The end of the tool's help.
    pub(crate) examples: fn() -> String,
    pub(crate) flag_groups: &'static [&'static [Flag]],
    pub(crate) run: fn(&mut Session, &mut Call) -> Result<Response>,
    /// The same for a puzzle other than the classic board.
    pub(crate) run_on_space: Option<fn(SpaceCall, &mut Call) -> Result<Response>>,
}

/// In the order of the tool's help.
pub const COMMANDS: &[Command] = &[
    compare::COMMAND,
    solve::COMMAND,
    search::COMMAND,
    stats::COMMAND,
    identify::COMMAND,
    audit::COMMAND,
    grade::COMMAND,
    sample::COMMAND,
    build::COMMAND,
    verify::COMMAND,
    export::COMMAND,
    merge::COMMAND,
    Command {
        name: "presets",
        about: "List the published conventions that -s takes by name",
        examples: || "Example:\n  slidespace presets --format markdown".into(),
        flag_groups: &[],
        run: |_, call| Ok(call.respond(presets())),
        run_on_space: None,
    },
];

impl Command {
    pub(crate) fn execute(&self, session: &mut Session, call: &mut Call) -> Result<Response> {
        if !of_space::is_named(call)? {
            return (self.run)(session, call);
        }
        let Some(run) = self.run_on_space else {
            return Err(bad_input!(
                "{} takes only the classic board, with one blank, different tiles and whole prices",
                self.name
            ));
        };
        run(SpaceCall::new(call)?, call)
    }

    /// Its flags, less the [`COMMON_FLAGS`].
    pub fn flags(&self) -> impl Iterator<Item = Flag> + Clone + use<> {
        self.flag_groups.iter().copied().flatten().copied()
    }
}
