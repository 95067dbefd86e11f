use super::console::{Status, complain, raise};
use super::input::PuzzleFlags;
use super::invocation::Invocation;
use super::npy;
use super::options::{parse_count, parse_seconds};
use super::outputs::Outputs;
use super::pages::PageFlags;
use super::program::{LEAST_PATIENCE, Program};
use crate::analysis::Audit;
use crate::context::Context;
use crate::error::Result;
use crate::heuristic::built_in;
use crate::jobs::{AuditJob, AuditSample};
use crate::report::audit::FIGURES;
use clap::{ArgGroup, Args};
use std::path::PathBuf;
use std::time::Duration;

/// Check on every state, or on a sample, whether a heuristic is admissible and consistent
#[derive(Args)]
#[command(group = ArgGroup::new("source").required(true))]
#[command(after_help = after_help())]
pub(super) struct AuditFlags {
    /// A built-in heuristic
    #[arg(long, value_name = "NAME", group = "source")]
    heuristic: Option<String>,
    /// A table with the columns board and h, or a .npy array in index order
    #[arg(long, alias = "file", value_name = "F.csv", group = "source")]
    values: Option<PathBuf>,
    /// A program that reads a board a line, as "2 8 3/1 6 4/7 0 5", and writes a number a line
    #[arg(long, value_name = "CMD", group = "source")]
    command: Option<String>,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    /// Check a uniform sample of this many states, on a board of any size
    #[arg(long, value_name = "N", value_parser = parse_count::<u64>)]
    sample: Option<u64>,
    /// The sample's seed
    #[arg(long, value_name = "S", default_value_t = 0, requires = "sample")]
    seed: u64,
    /// Seconds that the program may go without reading or answering, and that the proof of a sampled board's distance may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    time_limit: Duration,
    #[command(flatten)]
    pages: PageFlags,
}

fn after_help() -> String {
    let mut names = Vec::new();
    for heuristic in built_in::ALL {
        names.push(heuristic.name);
        if heuristic.name == built_in::pdb::HEURISTIC.name {
            names.push("pdb:1-4/5-8");
        }
    }
    names.push("max(A,B,...)");
    format!(
        "Examples:
  slidespace audit --heuristic linear-conflict-pairs
  slidespace audit --command 'python3 my_heuristic.py' --report audit.html
  slidespace audit --size 4x4 --heuristic manhattan-with-blank --sample 100

Heuristics: {}",
        names.join(", ")
    )
}

impl AuditFlags {
    pub fn run(self, invocation: &Invocation) -> Result<()> {
        let context = &invocation.context;
        let mut outputs = Outputs::beside(self.values.iter().chain(&self.puzzle.goal_file));
        let pages = self.pages.open(&mut outputs, &FIGURES)?;
        let audit = self.audit(context)?;
        if !audit.is_admissible() {
            raise(Status::No);
        }
        pages.write(&audit, &invocation.style)?;
        invocation.show(&audit)
    }

    fn audit(&self, context: &Context) -> Result<Audit> {
        let sample = self.sample.map(|count| AuditSample {
            count,
            seed: self.seed,
            time_limit: self.time_limit,
        });
        if let Some(path) = &self.values {
            let name = path.display().to_string();
            if npy::is_array(path) {
                let problem = self.puzzle.problem(context)?;
                let heuristic = npy::read(&name, path, &problem, context)?;
                return AuditJob::from_values(heuristic, &problem).sampling(sample).run_in(context);
            }
            let table = self.puzzle.boards_of_file(path, false, context)?;
            let job =
                AuditJob::from_table_for(sample, &name, table, |fault| complain(&fault), context)?;
            return job.run_in(context);
        }
        if let Some(command) = &self.command {
            let least = if sample.is_some() { LEAST_PATIENCE } else { Duration::ZERO };
            let program = &mut Program::new(command, self.time_limit.max(least));
            return AuditJob::ask(
                sample,
                command,
                program,
                &self.puzzle.problem(context)?,
                context,
            );
        }
        let heuristic = self.heuristic.as_deref().unwrap_or_default().parse()?;
        AuditJob::new(&heuristic, &self.puzzle.problem(context)?).sampling(sample).run_in(context)
    }
}
