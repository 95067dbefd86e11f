//! The command line: one file a command.

mod audit;
mod build;
mod compare;
mod console;
mod export;
mod family;
mod grade;
mod identify;
mod input;
mod merge;
mod options;
mod outputs;
mod pages;
mod presets;
mod printer;
mod program;
mod puzzle;
mod sample;
mod search;
mod slurm;
mod solve;
mod stats;
mod verify;

use crate::error::Result;
use clap::{CommandFactory, Parser, Subcommand};
use options::Options;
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
    options: Options,
}

#[derive(Subcommand)]
enum Command {
    Compare(compare::Arguments),
    Solve(solve::Arguments),
    Search(search::Arguments),
    Stats(stats::Arguments),
    Identify(identify::Arguments),
    Audit(audit::Arguments),
    Grade(grade::Arguments),
    Sample(sample::Arguments),
    Build(build::Arguments),
    Verify(verify::Arguments),
    Export(export::Arguments),
    Merge(merge::Arguments),
    Slurm(slurm::Arguments),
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
    let Cli { command, options } = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return console::refuse_arguments(&error),
    };
    console::exit_at_refused_memory();
    let may_need_no_threads =
        matches!(&command, Command::Solve(solve) if solve.has_arguments_only());
    console::finish(options.apply(may_need_no_threads).and_then(|()| run(command, &options)))
}

fn run(command: Command, options: &Options) -> Result<()> {
    match command {
        Command::Compare(it) => it.run(options),
        Command::Solve(it) => it.run(options),
        Command::Search(it) => it.run(options),
        Command::Stats(it) => it.run(options),
        Command::Identify(it) => it.run(options),
        Command::Audit(it) => it.run(options),
        Command::Grade(it) => it.run(options),
        Command::Sample(it) => it.run(options),
        Command::Build(it) => it.run(options),
        Command::Verify(it) => it.run(options),
        Command::Export(it) => it.run(options),
        Command::Merge(it) => it.run(options),
        Command::Slurm(it) => it.run(options),
        Command::Presets => presets::run(options),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "slidespace", &mut script);
            console::print(script)
        }
    }
}
