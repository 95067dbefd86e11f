//! The command line: clap reads the flags that each command declares, and the console prints.

mod console;
mod slurm;
mod terminal;

use crate::commands::{
    COMMANDS, COMMON_FLAGS, Call, Command, FILE, Flag, JobResult, Request, Session, Settings,
    ValueKind,
};
use crate::context::Context;
use crate::error::{Hint, Result, past_limit};
use crate::platform::Signals;
use crate::report::Format;
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgAction, ArgMatches, ValueHint, value_parser};
use clap_complete::Shell;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use terminal::Terminal;

const FORMAT: Flag =
    Flag::new("format", ValueKind::Choice(Format::WORDS), "FORMAT", "How to write results")
        .or("text");
const THREADS: Flag = Flag::count("threads", "Threads to use [default: all cores]");

fn commands() -> impl Iterator<Item = &'static Command> {
    COMMANDS.iter().chain([&slurm::COMMAND])
}

fn parser() -> clap::Command {
    let subcommand = |command: &Command| {
        clap::Command::new(command.name)
            .about(command.about)
            .after_help((command.examples)())
            .args(command.flags().map(argument))
    };
    let completions = clap::Command::new("completions")
        .about("Write a shell's completion script")
        .after_help("Example:\n  source <(slidespace completions bash)")
        .arg(Arg::new("SHELL").required(true).value_parser(value_parser!(Shell)));
    let threads = argument(THREADS).value_parser(value_parser!(u16).range(1..=1024));
    let common =
        [argument(FORMAT), threads].into_iter().chain(COMMON_FLAGS.iter().copied().map(argument));
    clap::Command::new("slidespace")
        .version(env!("CARGO_PKG_VERSION"))
        .about("The whole state space of a sliding-tile puzzle: optimal moves at once, and search algorithms judged from every state")
        .after_help(
            "Examples:
  slidespace compare
  slidespace solve 283164705 --goal spiral

Exit codes: 0 done, 1 the answer is no, 2 bad input, 3 a limit was reached, 4 a file failed.",
        )
        .max_term_width(100)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(commands().map(subcommand).chain([completions]))
        .args(common.map(|argument| argument.global(true).help_heading("Common options")))
}

fn argument(flag: Flag) -> Arg {
    let default = flag.default.map(|value| format!(" [default: {value}]"));
    let argument = Arg::new(flag.name).help(flag.help.to_owned() + &default.unwrap_or_default());
    let argument = match flag.is_positional {
        true => argument.required(flag.kind == ValueKind::Path).allow_negative_numbers(true),
        false => argument.long(flag.name.replace('_', "-")).short(flag.letter),
    };
    let action = if flag.is_repeatable { ArgAction::Append } else { ArgAction::Set };
    let valued = argument
        .clone()
        .action(action)
        .value_name(flag.placeholder)
        .value_parser(value_parser!(OsString));
    match flag.kind {
        ValueKind::Switch => {
            argument.action(ArgAction::Set).num_args(0).default_missing_value("true")
        }
        ValueKind::Choice(names) => {
            let names =
                names.iter().map(|&name| PossibleValue::new(name).alias(name.replace('-', "_")));
            valued.ignore_case(true).value_parser(PossibleValuesParser::new(names))
        }
        ValueKind::Path => valued.value_hint(ValueHint::AnyPath),
        ValueKind::Goal => valued.allow_hyphen_values(true),
        // A script of `slurm` passes its own arguments on after its own.
        ValueKind::Bytes => valued.overrides_with(flag.name),
        _ => valued,
    }
}

/// Runs the tool on the process's arguments. It is no part of the library's interface.
pub fn main() -> ExitCode {
    run_as(&std::env::args_os().collect::<Vec<_>>(), None).into()
}

/// Runs the tool on these arguments, of which the first is its name, and gives its exit code. `script`
/// is what starts it, where the process is an interpreter. It is no part of the library's interface.
pub fn run_as(arguments: &[OsString], script: Option<PathBuf>) -> u8 {
    let matches = match parser().try_get_matches_from(arguments) {
        Ok(matches) => matches,
        Err(error) => return console::refuse_arguments(&error, arguments),
    };
    let (name, matches) = matches.subcommand().expect("one is required");
    console::exit_at_refused_memory();
    Signals::of_process();
    console::finish(match commands().find(|command| command.name == name) {
        Some(command) => run(command, matches, script),
        None => {
            let mut script = Vec::new();
            let shell: &Shell = matches.get_one("SHELL").expect("it is required");
            clap_complete::generate(*shell, &mut parser(), "slidespace", &mut script);
            console::print(&script)
        }
    })
}

fn run(command: &Command, matches: &ArgMatches, script: Option<PathBuf>) -> Result<()> {
    let given = |flag: Flag| {
        matches
            .get_raw(flag.name)
            .into_iter()
            .flatten()
            .map(move |value| (flag.name.into(), value.into()))
    };
    let flags = command.flags().chain(COMMON_FLAGS.iter().copied());
    let request = Request::new(Settings(flags.flat_map(given).collect()), None, Hint::to_string);
    let format =
        matches.get_one::<String>(FORMAT.name).map_or(Ok(Format::Text), |name| name.parse())?;
    let terminal = Box::leak(Box::new(Terminal { format, script }));
    let call = &mut Call::new(
        &request,
        command.flags(),
        Some(terminal),
        &Context::new().listener(console::listen),
    )?;

    // Rayon panics if it must start its threads by itself and cannot. Boards in arguments may need none.
    let threads = matches.get_one::<u16>(THREADS.name);
    if threads.is_some() || command.name != "solve" || call.has(FILE.name) {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, |&count| count.into()));
        pool.build_global()
            .map_err(|cause| past_limit!("cannot start the threads: {cause}. Lower --threads"))?;
    }
    let response = command.execute(&mut Session::default(), call)?;
    if !matches!(response.result, JobResult::Printed) {
        console::print(response.report().render(format, &response.style).as_ref())?;
    }
    console::clear_bar();
    Signals::of_process().pass_on();
    Ok(())
}
