//! `--h-values` and `--h-command`: the user's own heuristics for searches.

use super::console::{complain, warn};
use super::input::PuzzleFlags;
use super::npy;
use super::program::{LEAST_PATIENCE, Program};
use crate::context::Context;
use crate::error::Result;
use crate::heuristic::values::parse_value;
use crate::heuristic::{Dialogue, Fingerprint, Heuristic, Supplier, require_distinct_names};
use crate::input::{Boards, Puzzle};
use crate::jobs::Respondent;
use crate::jobs::own_values::{ask_whole_space, read_table};
use crate::puzzle::{Board, Problem};
use crate::search::Search;
use clap::Args;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

#[derive(Args)]
pub(super) struct OwnHeuristicFlags {
    /// Your heuristic h=NAME, from a table with the columns board and h, or a .npy array in index order
    #[arg(long = "h-values", value_name = "NAME=F", value_parser = parse_assignment)]
    files: Vec<Assignment>,
    /// Your heuristic h=NAME, from a program that reads a board a line and writes a number a line
    #[arg(long = "h-command", value_name = "NAME=CMD", value_parser = parse_assignment)]
    commands: Vec<Assignment>,
}

#[derive(Clone)]
struct Assignment {
    name: String,
    source: String,
}

fn parse_assignment(text: &str) -> Result<Assignment, &'static str> {
    match text.split_once('=') {
        Some((name, source)) if !source.trim().is_empty() => {
            Ok(Assignment { name: name.trim().into(), source: source.into() })
        }
        _ => Err(
            "give a name and then its source, as in mine=values.csv, and use it as -s astar:h=mine",
        ),
    }
}

impl OwnHeuristicFlags {
    pub fn files(&self) -> Vec<PathBuf> {
        self.files.iter().map(|file| file.source.clone().into()).collect()
    }

    /// The heuristics without their values, so that specs can be checked before anything is read.
    pub fn declared(&self) -> Result<Vec<Heuristic>> {
        let declare = |name: &str, supply| Heuristic::absent(Fingerprint::bare(name, supply));
        let files =
            self.files.iter().map(|file| declare(&file.name, Supplier::File(file.source.clone())));
        let commands = self
            .commands
            .iter()
            .map(|command| declare(&command.name, Supplier::Command(command.source.clone())));
        let declared: Vec<_> = files.chain(commands).collect();
        require_distinct_names(&declared)?;
        Ok(declared)
    }

    /// Those that are [declared](Self::declared) and that one of the searches has.
    pub fn used_by(&self, searches: &[Search]) -> Result<Vec<Heuristic>> {
        let mut declared = self.declared()?;
        declared.retain(|own| {
            let mut parts = searches.iter().flat_map(|search| search.heuristic.parts());
            let is_used = parts.any(|part| part.to_string() == own.to_string());
            if !is_used {
                warn(&format!("no search has h={own}: add one, as in -s astar:h={own}"));
            }
            is_used
        });
        Ok(declared)
    }
}

/// What it takes to give declared heuristics their values.
pub(super) struct Loader<'a> {
    pub problem: &'a Problem,
    pub puzzle: &'a PuzzleFlags,
    /// Whether a program is asked about every state at once, and not about each as it is met.
    pub asks_about_all: bool,
    pub time_limit: Duration,
    pub context: &'a Context,
}

/// Heuristics that have their values, or a program that is running to give them.
#[derive(Default)]
pub(super) struct Loaded {
    pub heuristics: Vec<Heuristic>,
    programs: Vec<Arc<Mutex<Program>>>,
}

impl Loader<'_> {
    pub fn load(&self, declared: &[Heuristic]) -> Result<Loaded> {
        let mut loaded = Loaded::default();
        for heuristic in declared {
            let name = &heuristic.to_string();
            let supply = heuristic.supply().expect("it was declared with one");
            let heuristic = match supply {
                Supplier::File(path) => self.read(name, path.as_ref())?,
                Supplier::Command(command) => {
                    let mut program = Program::new(command, self.time_limit.max(LEAST_PATIENCE));
                    if self.asks_about_all {
                        ask_whole_space(name, &mut program, self.problem, self.context)?
                    } else {
                        let program = Arc::new(Mutex::new(program));
                        loaded.programs.push(program.clone());
                        self.converse(name, program)
                    }
                }
            };
            loaded.heuristics.push(heuristic.supplied_by(supply.clone()));
        }
        Ok(loaded)
    }

    fn read(&self, name: &str, path: &Path) -> Result<Heuristic> {
        if npy::is_array(path) {
            return npy::read(name, path, self.problem, self.context);
        }
        let puzzle = Puzzle::of(self.problem);
        let table = Boards::from_file(self.puzzle.open(path)?, &puzzle, self.context)?;
        read_table(name, &path.display().to_string(), table, |fault| complain(&fault), self.context)
    }

    fn converse(&self, name: &str, program: Arc<Mutex<Program>>) -> Heuristic {
        let ask = move |board: &Board| {
            let mut program = locked(&program);
            parse_value(&program.ask(board)?).map_err(|fault| program.locate(board, fault))
        };
        Heuristic::from_dialogue(name, Dialogue::new(self.problem, ask, self.context))
    }
}

impl Loaded {
    /// Asks the programs what a shard will need to know, while they still run.
    pub fn prepare_shard(&self, context: &Context) -> Result<()> {
        self.heuristics
            .iter()
            .try_for_each(|heuristic| Fingerprint::of(heuristic, context).map(drop))
    }

    /// Ends the programs, and fails if one has written more lines than it was asked for.
    pub fn finish(&self) -> Result<()> {
        self.programs.iter().try_for_each(|program| locked(program).finish())
    }
}

fn locked(program: &Mutex<Program>) -> MutexGuard<'_, Program> {
    program.lock().expect("no thread panics with the lock")
}
