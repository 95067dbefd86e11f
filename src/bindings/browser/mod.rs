//! The jobs of the browser, which has one thread, no files, and less memory and patience than the tool.

mod hints;
mod jobs;
mod limits;
mod standing;

use crate::commands::of_space::GRAPH;
use crate::commands::{Call, Flag, NOTATION, Request, Session};
use crate::context::Context;
use crate::error::{Error, Setting, unknown_name};
use crate::input::given::GivenBoard;
use crate::report::shell_command;
use hints::GivenHints;
use jobs::{BrowserJob, JOBS};
use standing::Baselines;

/// Runs a browser's requests, and keeps what they have worked out for the next.
#[derive(Default)]
pub struct BrowserSession {
    session: Session,
    baselines: Baselines,
    hints: GivenHints,
}

/// Why a job gave no result.
#[derive(Debug)]
pub struct BrowserFailure {
    /// The cause.
    pub error: Error,
    /// If the job is only too large for a tab, the tool's command that runs it.
    pub command: Option<String>,
}

/// A [`BrowserFailure`] before its command is known.
enum Refusal {
    TooLarge(Error),
    Other(Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        let lacks_memory = matches!(error, Error::Limit { .. })
            && error.hints().iter().any(|hint| hint.setting == Setting::MaxMemory);
        if lacks_memory { Refusal::TooLarge(error) } else { Refusal::Other(error) }
    }
}

impl BrowserSession {
    /// Runs the job of this name, and gives a line of JSON for each of its rows.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] for a setting that it does not take, [`Error::Limit`] if it is too large,
    /// and those of its job.
    pub fn run(
        &mut self,
        name: &str,
        request: &Request,
        context: &Context,
    ) -> Result<String, BrowserFailure> {
        let failure = |error| BrowserFailure { error, command: None };
        let Some(job) = JOBS.iter().find(|job| job.name == name) else {
            return Err(failure(unknown_name("job", name, &JOBS.map(|job| job.name))));
        };
        let context = context.clone().max_memory(limits::MEMORY);
        let call =
            Call::new(request, job.flags().chain(job.own_flags.iter().copied()), None, &context);
        (job.run)(self, &mut call.map_err(failure)?).map_err(|refusal| match refusal {
            Refusal::TooLarge(error) => {
                BrowserFailure { error, command: command_for(job, request) }
            }
            Refusal::Other(error) => failure(error),
        })
    }
}

fn command_for(job: &BrowserJob, request: &Request) -> Option<String> {
    // A table's text has no place in a command.
    if request.settings.has(GRAPH.name) || request.settings.has("h_values") {
        return None;
    }
    let given = |flag: Flag| request.settings.texts(flag).map(move |text| (flag.name, text));
    let settings = job.flags().chain([NOTATION]).flat_map(given);
    let board = match request.boards.as_deref() {
        Some([GivenBoard::Text(board)]) => Some(board.as_str()),
        _ => None,
    };
    Some(shell_command(job.command?, board, settings.chain(job.implies.iter().copied())))
}
