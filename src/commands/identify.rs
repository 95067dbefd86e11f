//! `identify`.

use super::call::{H_COMMAND, H_TARGETS, H_VALUES, ONE_START, SEARCHES};
use super::{Call, Command, Flag, PUZZLE, Response, Session, Status, TIME_LIMIT};
use crate::error::{Result, Setting};
use crate::heuristic::Heuristic;
use crate::jobs::identify::{IdentifyJob, LogJob};
use crate::jobs::printout::Printout;
use crate::search::{Kind, Search};
use std::path::Path;

pub(crate) const COMMAND: Command = Command {
    name: "identify",
    about: "Find the conventions under which a search gives your node counts, or the first wrong step of your log",
    examples: || {
        "Examples:
  slidespace identify 618402735 --goal blank-first -s bfs --expanded 54094
  slidespace identify --file counts.csv
  slidespace identify --log printout.txt -s astar:h=misplaced

With no count among the flags, --file is a table of one program's counts, with the columns board and any of
expanded, generated, queued and length. All the usual algorithms are then tried, unless -s names some.
Keys that -s sets are kept, as in -s astar:h=misplaced; all others are tried.".into()
    },
    flag_groups: &[
        ONE_START,
        PUZZLE,
        &[SEARCHES, H_VALUES, H_COMMAND, H_TARGETS],
        COUNTS,
        &[LOG, TIME_LIMIT],
    ],
    run,
    run_on_space: None,
};

const COUNTS: &[Flag] = &[EXPANDED, GENERATED, QUEUED, LENGTH];
pub(crate) const EXPANDED: Flag = Flag::count("expanded", "Your count of expanded nodes");
const GENERATED: Flag = Flag::count("generated", "Your count of generated nodes");
const QUEUED: Flag = Flag::count("queued", "Your count of the nodes put on the frontier");
const LENGTH: Flag = Flag::count("length", "The number of moves in your solution");

const LOG: Flag = Flag::path(
    "log",
    "F",
    "What your program printed of the boards that it took, to be held against one search [default: astar]",
)
.excludes(&["file", "expanded", "generated", "queued", "length"]);

/// A trace of all of 3x3 takes about 20 MB.
const MAX_LOG_BYTES: u64 = 256_000_000;
/// The sizes that a log's boards are taken to have, unless one is given.
const USUAL_SIZES: [&str; 2] = ["3x3", "4x4"];

fn run(_: &mut Session, call: &mut Call) -> Result<Response> {
    if let Some(path) = call.path(LOG)? {
        return check_log(call, path);
    }
    // A bad spec is named with its flag, and before the board is read.
    call.searches(&call.declared_heuristics()?)?;
    let boards = call.boards(&call.puzzle()?)?;
    let mut job = if call.has_listed_boards() || COUNTS.iter().any(|count| call.has(count.name)) {
        IdentifyJob::new(&boards.only()?, &call.specs())
    } else {
        IdentifyJob::from_table(boards, &call.texts(SEARCHES).collect::<Vec<_>>(), &call.context)?
    };
    job = call.count(EXPANDED)?.into_iter().fold(job, IdentifyJob::expanded);
    job = call.count(GENERATED)?.into_iter().fold(job, IdentifyJob::generated);
    job = call.count(QUEUED)?.into_iter().fold(job, IdentifyJob::queued);
    job = call.count(LENGTH)?.into_iter().fold(job, IdentifyJob::length);

    let loaded = call.load(&call.own_heuristics(), &job.instance().problem, false)?;
    let found =
        job.heuristics(&loaded.heuristics).time_limit(call.time_limit()).run_in(&call.context)?;
    loaded.finish()?;
    if !found.is_explained() {
        call.raise(Status::No);
    }
    call.note_time();
    Ok(call.respond(found))
}

fn check_log(call: &Call, path: &Path) -> Result<Response> {
    if call.texts(SEARCHES).count() > 1 {
        return Err(LOG
            .error()
            .then(" is held against one search: name it with ")
            .naming(Setting::Searches));
    }
    let search = |own: &[Heuristic]| -> Result<_> {
        Ok(call.one_search(own)?.unwrap_or_else(|| Search::new(Kind::AStar)))
    };
    let declared = search(&call.declared_heuristics()?)?;
    let puzzle = call.puzzle()?;
    let start = call.has_listed_boards().then(|| call.boards(&puzzle)?.only()).transpose()?;
    let shapes = match start.as_ref().map(|start| start.board.shape()).or(puzzle.shape_hint()?) {
        Some(shape) => vec![shape],
        None => USUAL_SIZES.iter().map(|size| size.parse()).collect::<Result<_>>()?,
    };
    let printout = Printout::new(&call.open(path)?.read_whole(MAX_LOG_BYTES)?);
    let problem_for = |shape| {
        start.as_ref().map_or_else(|| puzzle.problem_for(shape), |start| Ok(start.problem.clone()))
    };
    let job = LogJob::new(
        &printout,
        start.as_ref().map(|start| start.board.clone()),
        &shapes,
        problem_for,
    )?;

    let loaded = call.load(&call.heuristics_used_by(&[declared]), job.problem(), false)?;
    let checked = job.check(&search(&loaded.heuristics)?, &call.context)?;
    loaded.finish()?;
    if checked.wrong_step.is_some() {
        call.raise(Status::No);
    }
    call.note_time();
    Ok(call.respond(checked))
}
