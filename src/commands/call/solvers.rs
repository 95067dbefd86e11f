//! The user's own solvers for a comparison.

use super::values::parse_assignment;
use super::{Call, LEAST_PATIENCE, Program, RESULTS, SOLVERS};
use crate::error::Result;
use crate::heuristic::user::Supplier;
use crate::input::{Boards, Puzzle};
use crate::jobs::compare::{Answers, Compare, ResultsFile};
use crate::jobs::grade::{Assignment, Template};
use crate::platform::HAS_FILES;
use std::sync::Arc;

/// A file of `--results`, once it has been read.
pub(crate) struct NamedResults {
    pub name: String,
    pub path: String,
    pub file: Arc<ResultsFile>,
}

impl Call<'_> {
    pub fn results(&self, puzzle: &Puzzle) -> Result<Vec<NamedResults>> {
        let read = |(name, path): (String, String)| {
            let table = Boards::from_file(self.open(path.as_ref())?, puzzle, &self.context)?;
            let complain = &mut |fault: &_| self.complain(fault);
            let file =
                ResultsFile::read(table, self.style.notation, complain, &self.context)?.into();
            Ok(NamedResults { name, path, file })
        };
        self.texts(RESULTS).flat_map(parse_assignment).map(read).collect()
    }

    /// Adds the programs, then the functions, and then the `results`.
    pub fn add_solvers(&self, mut compare: Compare, results: Vec<NamedResults>) -> Result<Compare> {
        let notation = self.style.notation;
        for (name, command) in self.texts(SOLVERS).flat_map(parse_assignment) {
            let supply = Some(Supplier::Command(command.clone()));
            let (patience, context) =
                (self.time_limit().duration.max(LEAST_PATIENCE), self.context.clone());
            let answers = match HAS_FILES && Template::of_command(&command).has_placeholder() {
                true => Answers::EachStart(Assignment::new(&command, patience).into()),
                false => Answers::Program(Arc::new(move || {
                    Box::new(Program::new(&command, patience, &context).contained(u64::MAX))
                })),
            };
            compare = compare.with_solver(&name, answers, supply, notation)?;
        }
        for solver in &self.request.solvers {
            let function = solver.function.clone();
            compare = compare.with_solver(
                &solver.name,
                Answers::Function(Arc::new(move |board| function(board.tiles()))),
                None,
                notation,
            )?;
        }
        for NamedResults { name, path, file } in results {
            compare = compare.with_solver(
                &name,
                Answers::File(file),
                Some(Supplier::File(path)),
                notation,
            )?;
        }
        Ok(compare)
    }
}
