//! `slurm`, which only the tool has.

mod scripts;

use crate::commands::compare::{self, WHAT_TO_RUN, load_heuristics};
use crate::commands::{
    Call, Command, Content, Flag, JobResult, MAX_MEMORY, OUTPUT, PUZZLE, Response, Session,
    TIME_LIMIT, make_output_folder, parse_bytes, parse_seconds,
};
use crate::error::{Error, Result, bad_input};
use crate::heuristic::Heuristic;
use crate::heuristic::user::Supplier;
use crate::jobs::compare::{Compare, ResumeJob, Setup, Shard};
use crate::report::Record;
use crate::report::words::{heading, plural, problem_flags, quoted, solver_flags, supply_flags};
use crate::search::Search;
use crate::text::grouped;
use crate::tiles::Cost;
use scripts::Scripts;
use std::path::Path;

pub(crate) const COMMAND: Command = Command {
    name: "slurm",
    about: "Write the Slurm scripts that run a comparison in shards and merge them",
    examples: || {
        "Example:
  slidespace slurm --size 3x4 -s astar --shards 1000 -o run
  sh run/submit.sh --partition=long --time=2:00:00

Run both again to redo only the shards that are unfinished. Without Slurm, use run/here.sh."
            .into()
    },
    flag_groups: &[PUZZLE, WHAT_TO_RUN, &[SHARDS, FOLDER]],
    run,
    run_on_space: None,
};

const SHARDS: Flag = Flag::count("shards", "The number of shards, each one task of the array");
const FOLDER: Flag =
    Flag { placeholder: "DIR", ..OUTPUT.help("The folder for scripts, shards, logs and results") };

fn run(_: &mut Session, call: &mut Call) -> Result<Response> {
    let console = call.console.expect("only the tool has this command");
    let (shards, folder) = (call.required_count(SHARDS)?, call.required_path(FOLDER)?);
    if !(1..=Shard::MAX_COUNT).contains(&shards) {
        return Err(SHARDS.error().then(&format!(" takes 1 to {}", grouped(Shard::MAX_COUNT))));
    }
    let mut compare = compare::job(call)?;
    let own = load_heuristics(&mut compare, call)?;
    anchor(&mut compare.setup, &own.heuristics)?;
    let mut outputs = call.outputs();
    make_output_folder(folder)?;
    make_output_folder(&folder.join("logs"))?;
    let missing = ResumeJob::new(&compare, shards, folder.join("shards")).run_in(&call.context)?;
    own.finish()?;
    // The shards read a clean copy, so that they all see the same boards and no bad row.
    if !compare.boards.is_empty() {
        let boards: String = compare.boards.iter().map(|board| format!("{board}\n")).collect();
        outputs.open(&folder.join("boards.txt"), Content::Text, 0)?.commit_with(boards)?;
    }
    let memory = call.read(MAX_MEMORY, parse_bytes)?.map(|bytes| format!(" --max-memory {bytes}"));
    let scripts = Scripts {
        folder: &absolute_text(folder)?,
        program: &quoted(&absolute_text(&console.own_path()?)?),
        arguments: &compare_arguments(&compare, call)?,
        memory: &memory.unwrap_or_default(),
        shards,
        missing: &missing,
    };
    for (name, script) in scripts.all() {
        outputs.open(&folder.join(name), Content::Text, 0)?.commit_with(script)?;
    }

    let script = |name| quoted(&folder.join(name).to_string_lossy());
    let problem = &compare.setup.problem;
    let lines = [
        heading(problem, call.style.notation),
        format!("{} of {shards} to run.", plural(missing.len() as u64, "shard")),
        format!("On a cluster: sh {} [sbatch options]", script("submit.sh")),
        format!("On this machine: sh {}", script("here.sh")),
    ];
    let row = Record::default()
        .with::<String>("folder", folder.display().to_string())
        .with::<u64>("shards", shards.into())
        .with::<Vec<u64>>("to_run", missing.into_iter().map(Into::into).collect())
        .with::<&Cost>("cost_model", problem.cost());
    let response = call.respond_with(JobResult::Printed);
    console.print(response.style.render_row(console.format(), row, lines).as_ref())?;
    Ok(response)
}

/// The flags with which each shard runs `compare`.
fn compare_arguments(compare: &Compare, call: &Call) -> Result<String> {
    let Setup { problem, max_nodes, solvers, is_timed, .. } = &compare.setup;
    let mut flags: Vec<_> = compare
        .setup
        .run_searches()
        .iter()
        .map(|search| format!("-s {}", quoted(&search.as_written())))
        .collect();
    flags.push(format!("--size {} {}", problem.shape(), problem_flags(problem)));
    flags.extend(call.sample()?.map(|(count, seed)| format!("--sample {count} --seed {seed}")));
    flags.extend((!compare.boards.is_empty()).then(|| "--file boards.txt".into()));
    flags.extend(is_timed.then(|| "--timing".into()));
    flags.extend(max_nodes.map(|limit| format!("--max-nodes {limit}")));
    flags.extend(
        call.read(TIME_LIMIT, parse_seconds)?
            .map(|time| format!("--time-limit {}", time.as_secs_f64())),
    );
    Ok(flags.join(" ") + &supply_flags(compare.setup.own_heuristics()) + &solver_flags(solvers))
}

/// Has the user's solvers and `own` heuristics given so that a shard finds them from the run's folder.
fn anchor(setup: &mut Setup, own: &[Heuristic]) -> Result<()> {
    let anchor_heuristic = |heuristic: &Heuristic| {
        let supply =
            anchored(heuristic.supply().expect("a flag gave it"), &format!("h={heuristic}"))?;
        Ok(heuristic.clone().supplied_by(supply))
    };
    let own: Vec<_> = own.iter().map(anchor_heuristic).collect::<Result<_>>()?;
    for search in setup.searches.iter_mut().filter(|search| !search.is_solver()) {
        *search = Search::parse_with(&search.as_written(), &own)?;
    }
    for solver in &mut setup.solvers {
        solver.supply =
            Some(anchored(solver.supply.as_ref().expect("a flag gave it"), &solver.name)?);
    }
    Ok(())
}

fn anchored(supply: &Supplier, name: &str) -> Result<Supplier> {
    Ok(match supply {
        Supplier::File(path) if path == "-" => {
            return Err(bad_input!("shards cannot read {name} from standard input: name a file"));
        }
        Supplier::File(path) => Supplier::File(absolute_text(path.as_ref())?),
        Supplier::Command(command) => Supplier::Command(format!(
            "cd {} || exit; {command}",
            quoted(&absolute_text(".".as_ref())?)
        )),
    })
}

fn absolute_text(path: &Path) -> Result<String> {
    let absolute = std::path::absolute(path).map_err(Error::in_file(path))?;
    let not_text = |_| bad_input!("{} is not UTF-8, so a script cannot name it", path.display());
    absolute.into_os_string().into_string().map_err(not_text)
}
