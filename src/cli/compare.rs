use super::console::{Status, complain, note, print, raise, warn};
use super::input::{PairsFlag, PuzzleFlags};
use super::invocation::Invocation;
use super::options::{SearchSpecs, SweepFlag, TimeLimitFlag, parse_count};
use super::outputs::{Claim, Content, Outputs};
use super::own::{Loaded, Loader};
use super::pages::{OpenPages, PageFlags};
use crate::analysis::{Comparison, Shard, StartResult, shard_file};
use crate::context::Context;
use crate::error::{Result, bad_input, past_limit};
use crate::jobs::{Compare, LeftOut};
use crate::platform::OutputFile;
use crate::report::comparison::{
    FIGURES, interval_caveat, start_header, start_row, sweep_figure_name, unproved_notice,
};
use crate::report::words::duration;
use crate::report::{Format, Report, Style};
use crate::search::Search;
use crate::solver::Solver;
use clap::Args;
use std::path::PathBuf;

/// About the length of a row of `--per-state`.
const ROW_BYTES: u64 = 130;
/// Those rows are written this many at a time.
const HELD_ROWS: usize = 1024;

/// Run searches from every state, and judge them against the exact distances
#[derive(Args)]
#[command(after_help = "Examples:
  slidespace compare
  slidespace compare -s astar -s astar:h=misplaced -s greedy --report report.html
  slidespace compare --size 3x4 -s astar --sample 1000 --seed 1
  slidespace compare -s astar --sweep weight=1..3:0.5 --report report.html
  slidespace compare -s astar -s astar:h=mine --h-command 'mine=python3 mine.py'")]
pub(super) struct CompareFlags {
    #[command(flatten)]
    plan: ComparisonFlags,
    /// Write a CSV row for each start and search
    #[arg(long, value_name = "F.csv")]
    per_state: Option<PathBuf>,
    /// Run only share I of N, counted from 0, for `merge` to join
    #[arg(long, value_name = "I/N", requires = "output")]
    shard: Option<Shard>,
    /// The shard's file. If it already holds this shard, nothing is run again
    #[arg(short, long, value_name = "F", requires = "shard")]
    output: Option<PathBuf>,
    #[command(flatten)]
    display: ComparisonDisplay,
}

/// What to run, and from where.
#[derive(Args)]
pub(super) struct ComparisonFlags {
    #[command(flatten)]
    pub puzzle: PuzzleFlags,
    #[command(flatten)]
    pub searches: SearchSpecs,
    #[command(flatten)]
    sweep: SweepFlag,
    /// Run from a uniform sample of this many states
    #[arg(long, value_name = "N", value_parser = parse_count::<u64>, conflicts_with = "file")]
    pub sample: Option<u64>,
    /// The sample's seed
    #[arg(long, value_name = "S", default_value_t = 0, requires = "sample")]
    pub seed: u64,
    /// Run from the boards of a file; - is standard input
    #[arg(long, value_name = "F")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pairs: PairsFlag,
    /// Give up on a start rather than expand more nodes than this [default: 10 million or a billion]
    #[arg(long, value_name = "N", value_parser = parse_count::<u64>)]
    pub max_nodes: Option<u64>,
    #[command(flatten)]
    pub limit: TimeLimitFlag,
}

/// How to show a comparison.
#[derive(Args)]
pub(super) struct ComparisonDisplay {
    /// Add the table by true distance, with the effective branching factor
    #[arg(long)]
    by_distance: bool,
    #[command(flatten)]
    pages: PageFlags,
}

impl ComparisonFlags {
    pub fn outputs(&self) -> Outputs {
        Outputs::beside(
            self.file.iter().chain(&self.puzzle.goal_file).chain(&self.searches.own.files()),
        )
    }

    /// The job, which is known to be within the limits. It must be [loaded](Self::load) to run.
    pub fn compare(&self, context: &Context) -> Result<Compare> {
        let searches =
            self.searches.parse(self.sweep.text.as_deref(), &self.searches.own.declared()?)?;
        let mut compare = match (&self.file, self.sample) {
            (Some(path), _) => {
                let boards = self.puzzle.boards_of_file(path, self.pairs.is_set, context)?;
                Compare::from_boards(boards, &searches, note_left_out)?
            }
            (None, Some(0)) => return Err(bad_input!("--sample takes 1 or more")),
            (None, Some(count)) => {
                Compare::of(&self.puzzle.problem(context)?, &searches).sample(count, self.seed)
            }
            (None, None) => Compare::of(&self.puzzle.problem(context)?, &searches),
        };
        compare.total()?;
        if let Some(max_nodes) = self.max_nodes {
            compare = compare.max_nodes(max_nodes);
        }
        let judge = Solver::new().time_limit(Some(self.limit.time_limit));
        Ok(compare.judge(judge).allow_unproved(true))
    }

    /// Gives the user's own heuristics in the job their values.
    pub fn load(&self, compare: &mut Compare, context: &Context) -> Result<Loaded> {
        let setup = &mut compare.setup;
        let loader = Loader {
            problem: &setup.problem,
            puzzle: &self.puzzle,
            asks_about_all: setup.is_whole_space(),
            time_limit: self.limit.time_limit,
            context,
        };
        let loaded = loader.load(&self.searches.own.used_by(&setup.searches)?)?;
        setup.searches = self.searches.parse(self.sweep.text.as_deref(), &loaded.heuristics)?;
        Ok(loaded)
    }
}

fn note_left_out(row: LeftOut) {
    match row {
        LeftOut::Bad(fault) => complain(&fault),
        LeftOut::Unsolvable(fault) => {
            raise(Status::No);
            warn(&fault.to_string());
        }
    }
}

impl CompareFlags {
    pub fn run(self, invocation: &Invocation) -> Result<()> {
        let context = &invocation.context;
        let Shard { index, count } = self.shard.unwrap_or(Shard::WHOLE);
        let mut compare = self.plan.compare(context)?.shard(index, count)?;
        let mut outputs = self.plan.outputs();
        let mut pages = self.display.open(&mut outputs)?;
        pages.add_pictures(sweep_figure_name(&compare.setup.searches), &mut outputs)?;
        let shard = self.output.as_deref().map(|path| outputs.claim(path)).transpose()?;
        let own = self.plan.load(&mut compare, context)?;
        if shard.is_some() {
            own.prepare_shard(context)?;
        }
        if let Some(path) = shard.as_ref().and_then(Claim::file)
            && let Some(saved) = compare.saved_at(path, context)?
            && self.per_state.is_none()
        {
            own.finish()?;
            note(&format!("{} already holds this shard", path.display()));
            return self.display.show(&saved, pages, invocation);
        }
        let shard = shard.map(|claim| claim.open(Content::Binary, 0)).transpose()?;
        let rows = (compare.total()? / u64::from(count))
            .saturating_mul(compare.setup.searches.len() as u64);
        let open_rows = |path| outputs.open(path, Content::Rows, rows.saturating_mul(ROW_BYTES));
        let mut per_state = self.per_state.as_deref().map(open_rows).transpose()?;

        self.announce(&compare, context)?;
        let result = match &mut per_state {
            Some(file) => run_writing_rows(&compare, file, context)?,
            None => compare.run_in(context)?,
        };
        own.finish()?;
        if let Some(file) = per_state {
            file.commit()?;
        }
        if let Some(file) = shard {
            shard_file::save(&result, file, context)?;
        }
        self.display.show(&result, pages, invocation)
    }

    /// Says how long a large run will take, and refuses one that nobody asked for by name.
    fn announce(&self, compare: &Compare, context: &Context) -> Result<()> {
        let Some(time) = compare.estimate_time(context)? else { return Ok(()) };
        let threads = rayon::current_num_threads();
        let time = duration(time.as_secs_f64() / threads as f64);
        let estimate =
            format!("searching from each start takes an estimated {time} on {threads} threads");
        if self.plan.searches.specs.is_empty() && self.shard.is_none() {
            return Err(past_limit!(
                "{estimate}. Name the searches with -s to run them all the same, or use --sample N"
            ));
        }
        note(&format!("{estimate}; --sample N is quicker"));
        Ok(())
    }
}

fn run_writing_rows(
    compare: &Compare,
    file: &mut OutputFile,
    context: &Context,
) -> Result<Comparison> {
    let specs: Vec<_> = compare.setup.searches.iter().map(Search::to_string).collect();
    let mut held = Vec::new();
    let problem = &compare.setup.problem;
    file.put(start_header(problem).as_bytes())?;
    let write = |start: &StartResult| {
        held.push(start_row(start, &specs[start.search], problem));
        if held.len() == HELD_ROWS {
            file.put(&Format::Csv.rows(held.drain(..)))?;
        }
        Ok(())
    };
    let result = compare.run_with_in(write, context)?;
    file.put(&Format::Csv.rows(held))?;
    Ok(result)
}

impl ComparisonDisplay {
    pub fn open(&self, outputs: &mut Outputs) -> Result<OpenPages> {
        self.pages.open(outputs, &FIGURES)
    }

    pub fn show(
        &self,
        result: &Comparison,
        pages: OpenPages,
        invocation: &Invocation,
    ) -> Result<()> {
        pages.write(result, &invocation.style)?;
        // The other formats have these among their own lines.
        if matches!(invocation.format, Format::Json | Format::Csv) {
            interval_caveat(result).into_iter().for_each(note);
            unproved_notice(result).as_deref().into_iter().for_each(warn);
        }
        let style = Style { by_distance: self.by_distance, ..invocation.final_style() };
        print(result.render(invocation.format, &style))
    }
}
