//! `search`.

use super::call::{
    H_COMMAND, H_TARGETS, H_VALUES, ONE_START, SEARCHES, SHOW_BOARDS, SVG, SWEEP, SolutionFile,
    TreeFile, require_traceable,
};
use super::of_space::{OTHER_PUZZLES, SpaceCall};
use super::{
    Call, Command, Console, Flag, JobResult, MAX_NODES, PUZZLE, Response, Session, Status,
    TIME_LIMIT, ValueKind,
};
use crate::error::{Result, past_limit};
use crate::input::Instance;
use crate::jobs::described::DescribedSearches;
use crate::jobs::search::{SearchJob, Searched};
use crate::report::{Format, Report};
use crate::search::{ALGORITHMS, Outcome, Search, Tracing};
use crate::search::{Definition, Key};
use crate::solver::Solver;

pub(crate) const COMMAND: Command = Command {
    name: "search",
    about: "Run searches from one board, and count their nodes",
    examples,
    flag_groups: &[
        ONE_START,
        PUZZLE,
        OTHER_PUZZLES,
        &[
            SEARCHES,
            H_VALUES,
            H_COMMAND,
            H_TARGETS,
            SWEEP,
            MAX_NODES,
            TRACE,
            TREE,
            SHOW_BOARDS,
            SVG.help("Draw the solution of one search"),
            MAX_STEPS,
            TIME_LIMIT,
        ],
    ],
    run,
    run_on_space: Some(run_on_space),
};

const TRACE: Flag = Flag::switch("trace", "Show each step, with OPEN and CLOSED");
const TREE: Flag =
    Flag::path("tree", "F.svg|F.dot", "Draw the tree of one search; - is DOT on standard output");
const MAX_STEPS: Flag =
    Flag::count("max_steps", "Steps after which the trace and the tree are cut, up to 5,000")
        .or("100");
/// Only the explorer has it. It asks for whole open lists too.
pub(crate) const PICKS: Flag = Flag::new(
    "picks",
    ValueKind::Text,
    "",
    "The place on OPEN of each node that a student has picked",
);
const MOST_STEPS: u16 = 5000;

fn examples() -> String {
    let line = |algorithm: &Definition| {
        let keys: Vec<_> = algorithm.keys.iter().map(Key::to_string).collect();
        format!("\n  {algorithm:12}{}", keys.join(", "))
    };
    format!(
        "Examples:
  slidespace search 283164705 --goal spiral -s astar:h=misplaced --trace
  slidespace search 283164705 --goal spiral -s dfs:limit=5 --tree tree.svg --svg way.svg

Keys: order=LURD, prune=none|parent|path|seen|improve|closed, test=removal|child|batch,
      h=NAME, f=EXPRESSION, ties=deep|fifo|lifo, name=LABEL. The others take a number.

Algorithms, and their keys:{}",
        ALGORITHMS.iter().map(line).collect::<String>()
    )
}

/// What is traced, if anything is. It sets the call's style too.
fn tracing(call: &mut Call) -> Result<Option<Tracing>> {
    let steps =
        call.required_count(MAX_STEPS).ok().filter(|steps| (1..=MOST_STEPS).contains(steps));
    let steps =
        steps.ok_or_else(|| MAX_STEPS.error().then(&format!(" takes 1 to {MOST_STEPS}")))?;
    call.style.steps = call.is_on(TRACE);
    call.console.map(|console| require_traceable(console.format(), &call.style)).transpose()?;
    let picks = call
        .text(PICKS)
        .unwrap_or_default()
        .split(',')
        .map_while(|place| place.parse().ok())
        .collect();
    let tracing = Tracing { max_steps: steps, is_whole: call.has(PICKS.name), picks };
    Ok((call.style.steps || call.has(TREE.name)).then_some(tracing))
}

pub(crate) fn job(call: &mut Call, instance: &Instance, searches: &[Search]) -> Result<SearchJob> {
    let job = SearchJob::new(instance, searches).time_limit(call.time_limit());
    let mut job = call.count(MAX_NODES)?.into_iter().fold(job, SearchJob::max_nodes);
    job.tracing = tracing(call)?;
    Ok(job)
}

fn run(_: &mut Session, call: &mut Call) -> Result<Response> {
    let searches = call.searches(&call.declared_heuristics()?)?;
    let instance = call.boards(&call.puzzle()?)?.only()?;
    let drawings = Drawings::open(call, searches.len())?;
    let loaded = call.load(&call.heuristics_used_by(&searches), &instance.problem, false)?;
    let searches = call.searches(&loaded.heuristics)?;
    let job = job(call, &instance, &searches)?;
    let Call { style, context, .. } = &*call;
    let show = |so_far: &Searched| {
        let latest = || so_far.described(so_far.runs.len().saturating_sub(1), style.notation);
        call.console
            .map_or(Ok(()), |console| print_last(&latest(), so_far.runs.len(), console, call))
    };
    let searched = job.run_by(&mut Solver::in_context(context.clone()), show, context)?;
    drawings.respond(searched.described(0, style.notation), || loaded.finish(), call)
}

pub(crate) fn run_on_space(mut space: SpaceCall, call: &mut Call) -> Result<Response> {
    let (searches, start) = (space.searches(call)?, space.start()?);
    let drawings = Drawings::open(call, searches.len())?;
    space.load(&call.heuristics_used_by(&searches), false, call)?;
    let tracing = tracing(call)?;
    let show = &mut |so_far: &DescribedSearches| {
        call.console.map_or(Ok(()), |console| print_last(so_far, so_far.runs.len(), console, call))
    };
    let searched =
        space.jobs.search(&start, &searches, call.count(MAX_NODES)?, tracing.as_ref(), show)?;
    drawings.respond(searched, || space.finish(), call)
}

/// Prints the last of the `count` searches that have run, or before any has, the opening.
fn print_last(
    searched: &DescribedSearches,
    count: usize,
    console: &dyn Console,
    call: &Call,
) -> Result<()> {
    let Some(last) = searched.runs.last() else {
        return console.print(searched.opening(console.format()).as_ref());
    };
    match last.run.counts.outcome {
        Outcome::Unsolvable => console.raise(Status::No),
        Outcome::GaveUp => {
            console.raise(Status::Limit);
            call.context.warn(&past_limit!(
                "{} gave up; --max-nodes raises the limit",
                last.search.as_written()
            ));
        }
        _ => {}
    }
    console.print(searched.render_run(last, count == 1, console.format(), &call.style).as_ref())
}

struct Drawings {
    tree: Option<TreeFile>,
    solution: Option<SolutionFile>,
}

impl Drawings {
    fn open(call: &Call, searches: usize) -> Result<Drawings> {
        let outputs = &mut call.outputs();
        Ok(Drawings {
            tree: call
                .path(TREE)?
                .map(|path| TreeFile::open(path, searches, outputs))
                .transpose()?,
            solution: call
                .path(SVG)?
                .map(|path| SolutionFile::of_search(path, searches, outputs))
                .transpose()?,
        })
    }

    /// They are written only if the programs of the user's heuristics `finish` well.
    fn respond(
        self,
        searched: DescribedSearches,
        finish: impl FnOnce() -> Result<()>,
        call: &Call,
    ) -> Result<Response> {
        if let Some(console) = call.console.filter(|console| console.format() == Format::Latex) {
            console.print(searched.render(Format::Latex, &call.style).as_ref())?;
        }
        finish()?;
        self.tree.map(|file| file.write(&searched, &call.context)).transpose()?;
        self.solution
            .map(|file| file.write(searched.svg(&searched.runs[0]), &call.context))
            .transpose()?;
        Ok(call.respond_with(if call.console.is_some() {
            JobResult::Printed
        } else {
            JobResult::Searched(searched)
        }))
    }
}
