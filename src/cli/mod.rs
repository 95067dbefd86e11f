//! The command line: one file a command, which parses its flags, calls its job and prints.

mod audit;
mod build;
mod compare;
mod console;
mod export;
mod grade;
mod identify;
mod input;
mod invocation;
mod merge;
mod options;
mod own;
mod pages;
mod sample;
mod search;
mod slurm;
mod solve;
mod stats;
mod streams;
mod verify;

use crate::error::Result;
use crate::platform::Signals;
use crate::search::presets;
use clap::{CommandFactory, Parser, Subcommand};
use invocation::Invocation;
use options::CommonFlags;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

/// The whole state space of a sliding-tile puzzle: optimal moves at once, and search algorithms
/// judged from every state.
#[derive(Parser)]
#[command(name = "slidespace", version, max_term_width = 100)]
#[command(after_help = "Examples:
  slidespace compare
  slidespace solve 283164705 --goal spiral

Exit codes: 0 done, 1 an answer is no, 2 bad input, 3 a limit was reached, 4 a file failed.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: CommonFlags,
}

#[derive(Subcommand)]
enum Command {
    Compare(compare::CompareFlags),
    Solve(solve::SolveFlags),
    Search(search::SearchFlags),
    Stats(stats::StatsFlags),
    Identify(identify::IdentifyFlags),
    Audit(audit::AuditFlags),
    Grade(grade::GradeFlags),
    Sample(sample::SampleFlags),
    Build(build::BuildFlags),
    Verify(verify::VerifyFlags),
    Export(export::ExportFlags),
    Merge(merge::MergeFlags),
    Slurm(slurm::SlurmFlags),
    /// List the published conventions that -s takes by name
    #[command(after_help = "Example:\n  slidespace presets --format markdown")]
    Presets,
    /// Write a shell's completion script
    #[command(after_help = "Example:\n  source <(slidespace completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Runs the tool on the process's arguments. It is no part of the library's interface.
pub fn main() -> ExitCode {
    run_as(&std::env::args_os().collect::<Vec<_>>(), None).into()
}

/// Runs the tool on these arguments, of which the first is its name, and gives its exit code. `script`
/// is what starts it, where the process is an interpreter. It is no part of the library's interface.
pub fn run_as(arguments: &[OsString], script: Option<PathBuf>) -> u8 {
    let Cli { command, common } = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(error) => return console::refuse_arguments(&error, arguments),
    };
    console::exit_at_refused_memory();
    Signals::of_process();
    let may_need_no_threads =
        matches!(&command, Command::Solve(solve) if solve.has_arguments_only());
    let invocation = Invocation::begin(&common, may_need_no_threads);
    console::finish(invocation.and_then(|invocation| run(command, &invocation, script)))
}

fn run(command: Command, invocation: &Invocation, script: Option<PathBuf>) -> Result<()> {
    match command {
        Command::Compare(flags) => flags.run(invocation),
        Command::Solve(flags) => flags.run(invocation),
        Command::Search(flags) => flags.run(invocation),
        Command::Stats(flags) => flags.run(invocation),
        Command::Identify(flags) => flags.run(invocation),
        Command::Audit(flags) => flags.run(invocation),
        Command::Grade(flags) => flags.run(invocation),
        Command::Sample(flags) => flags.run(invocation),
        Command::Build(flags) => flags.run(invocation),
        Command::Verify(flags) => flags.run(invocation),
        Command::Export(flags) => flags.run(invocation),
        Command::Merge(flags) => flags.run(invocation),
        Command::Slurm(flags) => flags.run(invocation, script),
        Command::Presets => invocation.show(presets().as_slice()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "slidespace", &mut script);
            console::print(script)
        }
    }
}
