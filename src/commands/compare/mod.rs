//! `compare`.

pub(crate) mod on_space;

use super::call::{
    Claim, H_COMMAND, H_TARGETS, H_VALUES, Loaded, NamedResults, Outputs, PAIRS, PLOTS, REPORT,
    RESULTS, SAMPLE, SEARCHES, SEED, SOLVERS, SWEEP,
};
use super::of_space::OTHER_PUZZLES;
use super::{
    Call, Command, Content, FILE, Flag, MAX_NODES, OUTPUT, PUZZLE, Response, Session, Status,
    TIME_LIMIT, ValueKind,
};
use crate::error::{Error, Result, Setting, bad_input, past_limit};
use crate::input::Boards;
use crate::jobs::compare::{Compare, Comparison, LeftOut, Shard, StartResult, write_shard};
use crate::jobs::described::DescribedComparison;
use crate::platform::{HAS_FILES, OutputFile};
use crate::report::results::comparison::records::{start_header, start_row};
use crate::report::results::comparison::{
    COMPARISON_FIGURES, bad_answer_notices, missing_intervals, optional_figure_names,
    unproved_notice,
};
use crate::report::words::{duration, plural, some_of};
use crate::report::{Format, Record};
use crate::search::Search;
use crate::solver::Solver;
use crate::tiles::Board;
use rustc_hash::FxHashSet;
use std::time::Duration;

pub(crate) const COMMAND: Command = Command {
    name: "compare",
    about: "Run searches from every state, and judge them against the exact distances",
    examples: || {
        "Examples:
  slidespace compare
  slidespace compare -s astar -s astar:h=misplaced -s greedy --report report.html
  slidespace compare --size 3x4 -s astar --sample 1000 --seed 1
  slidespace compare -s astar --sweep weight=1..3:0.5 --report report.html
  slidespace compare -s astar -s astar:h=mine --h-command 'mine=python3 mine.py'
  slidespace compare -s astar -s 'best-first:f=g+h*h/8' --solver 'mine=./my_search' --timing"
            .into()
    },
    flag_groups: &[
        PUZZLE,
        OTHER_PUZZLES,
        WHAT_TO_RUN,
        &[PER_STATE, SHARD, SHARD_FILE, BY_DISTANCE, REPORT, PLOTS],
    ],
    run,
    run_on_space: Some(on_space::run),
};

/// The flags that decide the result.
pub(crate) const WHAT_TO_RUN: &[Flag] = &[
    SEARCHES,
    H_VALUES,
    H_COMMAND,
    H_TARGETS,
    SOLVERS,
    RESULTS,
    SWEEP,
    SAMPLE,
    SEED,
    FILE.help("Run from the boards of a file; - is standard input"),
    PAIRS,
    MAX_NODES,
    TIME_LIMIT,
];
const PER_STATE: Flag =
    Flag::path("per_state", "F.csv", "Write a CSV row for each start and search");
const SHARD: Flag = Flag::new(
    "shard",
    ValueKind::Shard,
    "I/N",
    "Run only share I of N, counted from 0, for `merge` to join",
)
.needs("output");
const SHARD_FILE: Flag = OUTPUT
    .help("The shard's file. If it already holds this shard, nothing is run again")
    .needs("shard");
pub(crate) const BY_DISTANCE: Flag = Flag::switch(
    "by_distance",
    "Add the table by true distance, with the effective branching factor",
);

/// About the length of a start's row.
const ROW_BYTES: u64 = 130;

/// Those rows are written this many at a time.
const HELD_ROWS: usize = 1024;

/// The job, which is known to be within the limits. The user's own heuristics in it have no values yet.
pub(crate) fn job(call: &Call) -> Result<Compare> {
    let searches = call.searches(&call.declared_heuristics()?)?;
    let note_left_out = |row| note_left_out(row, call);
    let puzzle = call.puzzle()?;
    let results = if HAS_FILES { call.results(&puzzle)? } else { Vec::new() };
    let mut compare = match results.first() {
        _ if call.has_boards() => {
            Compare::from_boards(call.boards(&puzzle)?, &searches, note_left_out)?
        }
        Some(first) if call.has(SAMPLE.name) => Compare::new(&first.file.problem, &searches),
        Some(_) => Compare::from_boards(boards_of(&results, call), &searches, note_left_out)?,
        None => Compare::new(puzzle.problem()?, &searches),
    };
    if HAS_FILES {
        compare = call.add_solvers(compare, results)?;
    }
    match call.sample()? {
        Some((0, _)) => return Err(SAMPLE.error().then(" takes 1 or more")),
        Some((count, seed)) => compare = compare.sample(count, seed),
        None => {}
    }
    compare.total()?;
    compare = call.count(MAX_NODES)?.into_iter().fold(compare, Compare::max_nodes);
    Ok(compare
        .judge(Solver::new().limited_to(call.time_limit()))
        .allow_unproved(true)
        .timed(call.style.timing))
}

fn note_left_out(row: LeftOut, call: &Call) {
    match row {
        LeftOut::Bad(fault) => call.complain(&fault),
        LeftOut::Unsolvable(fault) => {
            call.raise(Status::No);
            call.context.warn(&fault);
        }
    }
}

/// The boards of all these files, each once. A file that has most of a whole space was surely meant to have all.
fn boards_of(results: &[NamedResults], call: &Call) -> Boards {
    for NamedResults { path, file, .. } in results {
        let gaps = file.gaps_in_whole_space();
        if !gaps.is_empty() {
            let named = some_of(gaps.iter().map(Board::to_string), gaps.len() as u64);
            call.context.warn(&bad_input!(
                "{path} lacks {} of the whole space: {named}",
                plural(gaps.len() as u64, "state")
            ));
        }
    }
    let problem = &results[0].file.problem;
    let mut seen = FxHashSet::default();
    let alike = results.iter().filter(|results| results.file.problem == *problem);
    let boards = alike.flat_map(|results| &results.file.boards).filter(|&board| seen.insert(board));
    Boards::from_list(boards.cloned().collect(), problem)
}

/// Gives the user's own heuristics in the job their values.
pub(crate) fn load_heuristics(compare: &mut Compare, call: &Call) -> Result<Loaded> {
    let setup = &mut compare.setup;
    let loaded = call.load(
        &call.heuristics_used_by(&setup.searches),
        &setup.problem,
        setup.is_whole_space(),
    )?;
    setup.searches.splice(..setup.run_searches().len(), call.searches(&loaded.heuristics)?);
    Ok(loaded)
}

fn run(_: &mut Session, call: &mut Call) -> Result<Response> {
    let Shard { index, count } = call.parsed(SHARD)?.unwrap_or(Shard::WHOLE);
    let compare = job(call)?.shard(index, count)?;
    let mut outputs = call.outputs();
    let mut pages = call.pages(&COMPARISON_FIGURES, &mut outputs)?;
    pages.add_pictures(
        optional_figure_names(&compare.setup.searches, compare.setup.is_streamed()),
        &mut outputs,
    )?;
    let result = run_into_files(compare, call, &mut outputs)?.described(call.style.notation);
    pages.write(&result, &call.style)?;
    Ok(show_comparison(result, call))
}

/// The response, after the caveats that its format has no place for.
pub(crate) fn show_comparison(result: DescribedComparison, call: &mut Call) -> Response {
    if call.console.is_none_or(|console| matches!(console.format(), Format::Json | Format::Csv)) {
        missing_intervals(&result).into_iter().for_each(|reason| call.note(&Error::input(reason)));
        bad_answer_notices(&result)
            .into_iter()
            .for_each(|notice| call.context.warn(&Error::input(notice)));
        unproved_notice(&result).inspect(|notice| call.context.warn(notice));
    }
    call.style.by_distance = call.is_on(BY_DISTANCE);
    call.respond(result)
}

/// Runs it, unless the shard's file already holds its result.
fn run_into_files(mut compare: Compare, call: &Call, outputs: &mut Outputs) -> Result<Comparison> {
    let context = &call.context;
    let shard = call.path(SHARD_FILE)?.map(|path| outputs.claim(path)).transpose()?;
    let own = load_heuristics(&mut compare, call)?;
    if shard.is_some() {
        own.prepare_shard(context)?;
    }
    // Nothing shows whether a solver's program has changed since.
    let is_repeatable = compare.setup.solvers.iter().all(|solver| solver.checksum.is_some());
    if let Some(path) = shard.as_ref().and_then(Claim::file)
        && let Some(saved) = compare.saved_at(path, context)?
        && !call.has(PER_STATE.name)
        && is_repeatable
        && saved.setup.is_timed >= compare.setup.is_timed
    {
        own.finish()?;
        call.note(&bad_input!("{} already holds this shard", path.display()));
        return Ok(saved);
    }
    let shard = shard.map(|claim| claim.open(Content::Binary, 0)).transpose()?;
    let starts = compare.total()? / u64::from(compare.setup.shard.count);
    let rows = starts.saturating_mul(compare.setup.searches.len() as u64);
    let mut per_state = StartRows::open(call, rows, outputs)?;
    let setup = &compare.setup;
    if let Some(time) = compare.estimate_time(context)? {
        announce(time.div_f64(rayon::current_num_threads() as f64), "searching", call)?;
    }
    let result = match &mut per_state {
        Some(file) => {
            let (puzzle, specs) = (
                setup.problem.described(call.style.notation),
                Vec::from_iter(setup.searches.iter().map(Search::to_string)),
            );
            file.file.put(start_header(&puzzle, setup.is_timed).as_bytes())?;
            let write = |start: &StartResult| {
                file.add(start_row(
                    &start.described(&setup.problem),
                    &specs[start.search],
                    &puzzle,
                    setup.is_timed,
                ))
            };
            compare.run_with_in(write, context)?
        }
        None => compare.run_in(context)?,
    };
    own.finish()?;
    per_state.map(StartRows::commit).transpose()?;
    shard.map(|file| write_shard(&result, file, context)).transpose()?;
    Ok(result)
}

/// Says how long a large run of some `activity` will take, and refuses one that nobody asked for by name.
fn announce(time: Duration, activity: &str, call: &Call) -> Result<()> {
    let (time, threads) = (duration(time.as_secs_f64()), rayon::current_num_threads());
    let estimate =
        past_limit!("{activity} from each start takes an estimated {time} on {threads} threads");
    let sample = Setting::Sample.with("N");
    if !call.has(SEARCHES.name) && !call.has(SHARD.name) {
        let refusal = estimate.then(". Name the searches with ").naming(Setting::Searches);
        return Err(refusal.then(" to run them anyway, or use ").naming(sample));
    }
    call.note(&estimate.then("; ").naming(sample).then(" is quicker"));
    Ok(())
}

/// The file with a row for each start and search.
struct StartRows {
    file: OutputFile,
    held: Vec<Record>,
}

impl StartRows {
    /// For so many `rows`, if it is asked for.
    fn open(call: &Call, rows: u64, outputs: &mut Outputs) -> Result<Option<StartRows>> {
        let open = |path| outputs.open(path, Content::Rows, rows.saturating_mul(ROW_BYTES));
        Ok(call
            .path(PER_STATE)?
            .map(open)
            .transpose()?
            .map(|file| StartRows { file, held: Vec::new() }))
    }

    fn add(&mut self, row: Record) -> Result<()> {
        self.held.push(row);
        if self.held.len() == HELD_ROWS {
            self.file.put(&Format::Csv.rows(self.held.drain(..)))
        } else {
            Ok(())
        }
    }

    fn commit(mut self) -> Result<()> {
        self.file.put(&Format::Csv.rows(self.held))?;
        self.file.commit()
    }
}
