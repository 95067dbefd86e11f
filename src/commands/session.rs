//! What a caller keeps from one command to the next.

use super::{COMMANDS, Call, Request, Response};
use crate::context::Context;
use crate::error::{Result, unknown_name};
use crate::heuristic::Heuristic;
use crate::jobs::solve::SolveJob;
use crate::table::DenseTable;
use crate::tiles::Problem;
use std::path::Path;
use std::sync::Arc;

/// Runs requests, and keeps the databases that they have loaded.
#[derive(Default)]
pub struct Session {
    pub(crate) solve_job: SolveJob,
    /// What the last questions about arrays took long to prepare.
    pub(crate) dense_table: Option<(Problem, DenseTable)>,
    pub(crate) heuristic: Option<(String, Heuristic)>,
    /// Where those databases came from.
    cache_folder: Option<Arc<Path>>,
}

impl Session {
    /// Runs the command of this name, on the current rayon pool.
    ///
    /// # Errors
    ///
    /// [`Input`](crate::Error::Input) for a setting that it does not take, and those of its job.
    pub fn run(&mut self, name: &str, request: &Request, context: &Context) -> Result<Response> {
        let Some(command) = COMMANDS.iter().find(|command| command.name == name) else {
            return Err(unknown_name(
                "command",
                name,
                &COMMANDS.iter().map(|command| command.name).collect::<Vec<_>>(),
            ));
        };
        self.follow_cache(context);
        command.execute(self, &mut Call::new(request, command.flags(), None, context)?)
    }

    /// Forgets its databases if the context has another cache than they came from.
    pub(crate) fn follow_cache(&mut self, context: &Context) {
        if self.cache_folder != context.cache_folder {
            *self = Session { cache_folder: context.cache_folder.clone(), ..Session::default() };
        }
    }
}
