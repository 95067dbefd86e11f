use super::console::{Status, complain, progress, raise};
use super::input::{Source, Task, require_same_goal};
use super::options::{Options, parse_seconds};
use super::outputs::Outputs;
use super::pages::Pages;
use super::program::Program;
use super::puzzle::Puzzle;
use crate::analysis::{Audit, Values};
use crate::error::{Result, bad_input, excerpt};
use crate::notation::Pairing;
use crate::puzzle::Board;
use crate::rank::Indexer;
use crate::report::audit;
use clap::{ArgGroup, Args};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Check on every state whether a heuristic is admissible and consistent
#[derive(Args)]
#[command(group = ArgGroup::new("source").required(true))]
#[command(after_help = "Examples:
  slidespace audit --heuristic linear-conflict-pairs
  slidespace audit --command 'python3 my_heuristic.py' --report audit.html

Heuristics: zero, misplaced, manhattan, linear-conflict, walking-distance, pdb, pdb:1-4/5-8,
perfect, misplaced-with-blank, manhattan-with-blank, linear-conflict-pairs")]
pub(super) struct Arguments {
    /// A built-in heuristic
    #[arg(long, value_name = "NAME", group = "source")]
    heuristic: Option<String>,
    /// A table with the columns board and h
    #[arg(long, alias = "file", value_name = "F.csv", group = "source")]
    values: Option<PathBuf>,
    /// A program that reads a board a line, as "2 8 3/1 6 4/7 0 5", and writes a number a line
    #[arg(long, value_name = "CMD", group = "source")]
    command: Option<String>,
    #[command(flatten)]
    puzzle: Puzzle,
    /// Seconds that the program may go without reading or answering
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    time_limit: Duration,
    #[command(flatten)]
    pages: Pages,
}

impl Arguments {
    pub fn run(self, options: &Options) -> Result<()> {
        let mut outputs = Outputs::beside(self.values.iter().chain(&self.puzzle.goal_file));
        let pages = self.pages.open(&mut outputs, &audit::FIGURES)?;
        let progress = &progress("auditing");
        let notation = options.notation;
        let (flag, name, result) = match (&self.values, &self.command) {
            (Some(path), _) => (
                "--values",
                path.display().to_string(),
                Audit::of_values(&read(path, &self.puzzle)?, progress)?,
            ),
            (_, Some(command)) => (
                "--command",
                command.clone(),
                Audit::of_values(&ask(command, &self.puzzle.goal()?, self.time_limit)?, progress)?,
            ),
            _ => {
                let heuristic = self.heuristic.unwrap_or_default().parse()?;
                (
                    "--heuristic",
                    format!("{heuristic}"),
                    Audit::new(&heuristic, &self.puzzle.goal()?, progress)?,
                )
            }
        };
        if !result.is_admissible() {
            raise(Status::No);
        }
        pages.write(
            || audit::figures(&result),
            |figures| audit::page(&result, [flag, &name], notation, figures),
        )?;
        let record = audit::record(&result, &name, notation);
        options.show(
            || record,
            || vec![audit::row(&result, &name)],
            |it| audit::write(&result, &excerpt(&name), notation, it),
        )
    }
}

/// Rows whose boards cannot reach the goal are passed over, so a table of all orders will do.
fn read(path: &Path, puzzle: &Puzzle) -> Result<Values> {
    let (mut source, mut found, mut faults) =
        (Source::from_file(path, puzzle, Pairing::Off)?, None, 0);
    while let Some(Task { line, boards, fields }) = source.next().transpose()? {
        let value = fields.as_ref().map(|fields| fields.get("h")).transpose()?.flatten();
        if value.is_none() && boards.is_ok() && found.is_none() {
            return Err(bad_input!(
                "{} needs a header with the columns board and h",
                path.display()
            ));
        }
        if let (None, Ok([_, goal])) = (&found, &boards) {
            found = Some((goal.clone(), Values::new(goal)?));
        }
        let stored = boards.and_then(|[board, goal]| {
            match &mut found {
                Some((first, _)) if *first != goal => require_same_goal(first, &goal),
                Some((_, values)) if board.can_reach(&goal) => {
                    values.set(&board, value.unwrap_or_default())
                }
                _ => Ok(()),
            }
            .map_err(|it| source.origin.locate(line, it))
        });
        if let Err(error) = stored {
            complain(&error);
            faults += 1;
        }
    }
    let values = found.filter(|_| faults == 0).map(|it| it.1);
    values.ok_or_else(|| {
        bad_input!("an audit needs every state, so mend the rows above in {}", path.display())
    })
}

fn ask(command: &str, goal: &Board, patience: Duration) -> Result<Values> {
    let (mut values, indexer, progress) =
        (Values::new(goal)?, Indexer::new(goal), progress("asking"));
    let boards = (0..indexer.states()).map(move |it| indexer.board(it));
    let mut program = Program::start(command, boards.clone(), patience)?;
    for (index, board) in boards.enumerate() {
        let answer = program.answer(&board)?;
        values.set(&board, &answer).map_err(|it| program.locate(&board, it))?;
        progress(index as f64 / indexer.states() as f64);
    }
    program.finish().map(|()| values)
}
