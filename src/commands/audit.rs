//! `audit`.

use super::call::{
    H_COMMAND, H_VALUES, LEAST_PATIENCE, PLOTS, Program, REPORT, SAMPLE, SEED, of_function,
};
use super::of_space::{OTHER_PUZZLES, SpaceCall};
use super::{
    Call, Command, Flag, OwnHeuristic, OwnSource, PUZZLE, Response, Session, Status, TIME_LIMIT,
    ValueKind,
};
use crate::error::{Error, Result, Setting, bad_input};
use crate::heuristic::user::{Fingerprint, npy};
use crate::heuristic::{Heuristic, built_in};
use crate::input::Boards;
use crate::jobs::audit::{Audit, AuditJob, AuditSample, ValueSource};
use crate::report::results::audit::AUDIT_FIGURES;
use crate::report::words::supply_flags;
use crate::solver::TimeLimit;
use std::path::Path;
use std::time::Duration;

pub(crate) const COMMAND: Command = Command {
    name: "audit",
    about: "Check on every state, or on a sample, whether a heuristic is admissible and consistent",
    examples,
    flag_groups: &[
        &[HEURISTIC, VALUES, PROGRAM, H_VALUES, H_COMMAND],
        PUZZLE,
        OTHER_PUZZLES,
        &[
            SAMPLE.help("Check a uniform sample of this many states, on a board of any size"),
            SEED,
            PATIENCE,
            REPORT,
            PLOTS,
        ],
    ],
    run,
    run_on_space: Some(run_on_space),
};

pub(crate) const HEURISTIC: Flag = Flag::new(
    "heuristic",
    ValueKind::Text,
    "NAME",
    "A built-in heuristic, or a max(...) that may have your own in it",
);
const VALUES: Flag = Flag::path(
    "values",
    "F.csv",
    "A table with the columns board and h, or a .npy array in index order",
);
const PROGRAM: Flag = Flag::new(
    "command",
    ValueKind::Program,
    "CMD",
    "A program that reads a board a line, as \"2 8 3/1 6 4/7 0 5\", and writes a number a line",
);
const PATIENCE: Flag = TIME_LIMIT.help("Seconds that the program may go without reading or answering, and that the proof of a sampled board's distance may take [default: 10]");
const DEFAULT_PATIENCE: TimeLimit = TimeLimit::of_search(Duration::from_secs(10));

fn examples() -> String {
    let names: Vec<_> = built_in::ALL.iter().map(|heuristic| heuristic.name).collect();
    format!(
        "Examples:
  slidespace audit --heuristic linear-conflict-pairs
  slidespace audit --command 'python3 my_heuristic.py' --report audit.html
  slidespace audit --heuristic 'max(mine,manhattan)' --h-values mine=values.csv
  slidespace audit --size 4x4 --heuristic manhattan-with-blank --sample 100

Heuristics: {}, pdb:1-4/5-8, max(A,B,...)",
        names.join(", ")
    )
}

fn run(_: &mut Session, call: &mut Call) -> Result<Response> {
    let pages = call.pages(&AUDIT_FIGURES, &mut call.outputs())?;
    let audit = audit(call)?;
    if !audit.is_admissible() {
        call.raise(Status::No);
    }
    pages.write(&audit, &call.style)?;
    Ok(call.respond(audit))
}

fn audit(call: &Call) -> Result<Audit> {
    let context = &call.context;
    let time_limit = call.time_limit_or(DEFAULT_PATIENCE);
    let sample = call.sample()?.map(|(count, seed)| AuditSample { count, seed, time_limit });
    // A table of values may name its own size and goal, where this leaves them open.
    let puzzle = call.puzzle()?;
    puzzle.shape_hint()?;
    let of_heuristic = |heuristic: &Heuristic| {
        AuditJob::new(heuristic, puzzle.problem()?).sampling(sample).run_in(context)
    };
    // The tool would take a caller's values from a file.
    let of_values = |heuristic: &Heuristic| {
        Ok(Audit { source: ValueSource::Table, ..of_heuristic(heuristic)? })
    };
    let of_file = |path: &Path| {
        let name = path.display().to_string();
        if npy::is_array(path) {
            return of_values(&npy::read(&name, path, &puzzle.problem()?, context)?);
        }
        let table = Boards::from_file(call.open(path)?, &puzzle, context)?;
        AuditJob::from_table_for(sample, &name, table, |fault| call.complain(&fault), context)?
            .run_in(context)
    };
    let of_program = |command: &str| {
        let least = if sample.is_some() { LEAST_PATIENCE } else { Duration::ZERO };
        let program = &mut Program::new(command, time_limit.duration.max(least), context);
        AuditJob::ask(sample, command, program, &puzzle.problem()?, context)
    };
    match (call.text(HEURISTIC), call.path(VALUES)?, call.text(PROGRAM), &call.own_heuristics()[..])
    {
        (Some(name), None, None, []) => of_heuristic(&name.parse()?),
        (Some(name), None, None, own) => {
            let declared = Heuristic::parse_with(name, &call.declared_heuristics()?)?;
            require_parts(own, &declared)?;
            let loaded = call.load(own, &puzzle.problem()?, sample.is_none())?;
            let audit = of_heuristic(&Heuristic::parse_with(name, &loaded.heuristics)?)?;
            loaded.finish()?;
            Ok(Audit { supply_flags: supply_flags(&loaded.heuristics), ..audit })
        }
        (None, Some(path), None, []) => of_file(path),
        (None, None, Some(command), []) => of_program(command),
        (None, None, None, [OwnHeuristic { name, source }]) => match source {
            OwnSource::File(path) => of_file(path.as_ref()),
            OwnSource::Command(command) => of_program(command),
            OwnSource::Numbers(numbers) => {
                of_values(&Heuristic::from_values(name, &puzzle.problem()?, numbers, context)?)
            }
            OwnSource::Function { function, .. } => of_values(&of_function(name, function)),
        },
        _ => Err(not_one_heuristic()),
    }
}

fn run_on_space(mut space: SpaceCall, call: &mut Call) -> Result<Response> {
    let pages = call.pages(&AUDIT_FIGURES, &mut call.outputs())?;
    let mut own = call.own_heuristics();
    let unnamed = |source| OwnHeuristic { name: String::new(), source };
    own.extend(call.text(VALUES).map(|path| unnamed(OwnSource::File(path.into()))));
    own.extend(call.text(PROGRAM).map(|command| unnamed(OwnSource::Command(command.into()))));
    let (heuristic, source) = match (call.text(HEURISTIC), &mut own[..]) {
        (Some(name), own) if own.iter().all(|own| !own.name.is_empty()) => {
            let heuristic = Heuristic::parse_with(name, &space.heuristics(call)?)?;
            require_parts(own, &heuristic)?;
            (heuristic, None)
        }
        (None, [OwnHeuristic { name, source }]) => {
            if let OwnSource::File(text) | OwnSource::Command(text) = source {
                name.clone_from(text);
            }
            let source = if matches!(source, OwnSource::Command(_)) {
                ValueSource::Program
            } else {
                ValueSource::Table
            };
            (Heuristic::absent(Fingerprint::bare(name, None)), Some(source))
        }
        _ => return Err(not_one_heuristic()),
    };
    let sample = call.sample()?;
    space.jobs.solver.time_limit = call.time_limit_or(DEFAULT_PATIENCE).duration;
    space.load(&own, sample.is_none(), call)?;
    let audit = space.jobs.audit(&heuristic, sample)?;
    space.finish()?;
    let audit = Audit {
        source: source.unwrap_or(audit.source),
        supply_flags: supply_flags(heuristic.parts()),
        ..audit
    };
    if !audit.is_admissible() {
        call.raise(Status::No);
    }
    pages.write(&audit, &call.style)?;
    Ok(call.respond(audit))
}

/// Fails unless each of the user's heuristics is a part of the one that is audited.
fn require_parts(own: &[OwnHeuristic], audited: &Heuristic) -> Result<()> {
    match own.iter().find(|own| audited.parts().iter().all(|part| part.to_string() != own.name)) {
        Some(OwnHeuristic { name, .. }) => Err(bad_input!(
            "an audit takes exactly one heuristic, and h={name} is no part of {audited}"
        )),
        None => Ok(()),
    }
}

fn not_one_heuristic() -> Error {
    let error = bad_input!("an audit takes exactly one heuristic: give ")
        .naming(Setting::Other(HEURISTIC.name));
    error
        .then(", ")
        .naming(Setting::Other(VALUES.name))
        .then(" or ")
        .naming(Setting::Other(PROGRAM.name))
}
