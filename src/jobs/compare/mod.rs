//! `compare`: searches from many starts, judged against the true distances.

mod comparison;
mod distribution;
mod experiment;
mod extremes;
mod interval;
mod paired;
mod ratios;
mod shard;
mod solvers;
mod starts;
mod streaming;
mod summary;
mod summary_builder;

pub use comparison::{Comparison, StartResult};
pub(crate) use comparison::{Coverage, Setup, Terms, Wins};
pub use distribution::Distribution;
pub(crate) use interval::{ENOUGH_VALUES, Interval, Unsupported};
pub(crate) use paired::{LogRatios, Paired, PairedPoint};
pub(crate) use ratios::{Ratios, ratio};
pub(crate) use shard::Shard;
pub(crate) use shard::file::{read_shard, write_shard};
pub use shard::{MergeJob, ResumeJob};
pub use solvers::SolverFunction;
pub(crate) use solvers::{Answers, BadAnswers, ResultsFile, SolverInfo, WrongAnswer};
pub(crate) use starts::Start;
pub(crate) use summary::Part;
pub use summary::{SearchSummary, Summary};
pub(crate) use summary_builder::SummaryBuilder;

use super::sample::Sample;
use crate::context::{Context, Meter, Progress, Stage};
use crate::error::{Error, Result, Setting, bad_input, past_limit};
use crate::heuristic::user::Supplier;
use crate::input::{Boards, Task, require_same_problem};
use crate::limits::{MAX_HELD_DISTANCES_CELLS, MAX_WHOLE_SPACE_CELLS};
use crate::notation::Notation;
use crate::parallel;
use crate::platform::OutputFile;
use crate::rank::Indexer;
use crate::search::{Row, Search};
use crate::solver::Solver;
use crate::table::Distances;
use crate::tiles::{Board, Problem};
use experiment::{Experiment, PreparedSearch, ResultSink};
use shard::file::{ExistingFile, ShardCheck};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use streaming::stream_batches;

const MAX_SEARCHES: usize = 64;
const MAX_FILE_BOARDS: usize = 10_000_000;
/// Up to here it is quicker to walk a table from each start than to spell out all its distances.
const MAX_WALKED_STARTS: u64 = 20_000;
const ACTIVITY: &str = "comparing";

/// Runs searches from many starts, and judges each result against the true distance.
///
/// ```
/// use slidespace::{Board, Compare};
///
/// let goal = Board::ordered("2x3".parse()?);
/// let result = Compare::new(&goal, &["bfs".parse()?, "dfs".parse()?]).run(&|_| {})?;
/// assert_eq!((result.states, result.searches[0].overall.optimal), (360, 360));
/// # Ok::<(), slidespace::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Compare {
    pub(crate) setup: Setup,
    /// The starts, if they were listed.
    pub(crate) boards: Arc<Vec<Board>>,
    /// Beside each solver of the setup, its answers and what their moves name.
    answers: Vec<(Answers, Notation)>,
    judge: Solver,
    allows_unproved: bool,
}

/// A row of the input that [`Compare::from_boards`] cannot start from. Each has its place.
#[derive(Debug)]
#[non_exhaustive]
pub enum LeftOut {
    /// It is no board, or its goal is not that of the first.
    Bad(Error),
    /// Its board cannot reach the goal.
    Unsolvable(Error),
}

impl Compare {
    /// From every board that can reach the goal, which then has at most 12 cells. A goal board stands for its problem.
    pub fn new(problem: impl Into<Problem>, searches: &[Search]) -> Compare {
        let setup = Setup {
            problem: problem.into(),
            searches: searches.to_vec(),
            solvers: Vec::new(),
            is_timed: false,
            coverage: Coverage::Whole,
            max_nodes: None,
            shard: Shard::WHOLE,
        };
        Compare {
            setup,
            boards: Arc::default(),
            answers: Vec::new(),
            judge: Solver::new(),
            allows_unproved: false,
        }
    }

    /// From the boards of a file, under the goal of the first. `on_left_out` hears of the others.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] if no board is left, [`Error::Limit`] past ten million, [`Error::File`] if
    /// the file cannot be read, and [`Error::Cancelled`].
    pub fn from_boards(
        mut boards: Boards,
        searches: &[Search],
        mut on_left_out: impl FnMut(LeftOut),
    ) -> Result<Compare> {
        let mut problem = None;
        let mut starts = Vec::new();
        while let Some(Task { line, instance, .. }) = boards.next_task()? {
            let locate = |fault| boards.provenance.locate(line, fault);
            let instance = instance.and_then(|instance| {
                let first = problem.get_or_insert_with(|| instance.problem.clone());
                require_same_problem(first, &instance.problem).map_err(locate)?;
                Ok(instance)
            });
            match instance {
                Err(fault) => on_left_out(LeftOut::Bad(fault)),
                Ok(instance) if !instance.is_solvable() => {
                    let fault = bad_input!("{} is unsolvable, and is left out", instance.board);
                    on_left_out(LeftOut::Unsolvable(locate(fault)));
                }
                Ok(_) if starts.len() == MAX_FILE_BOARDS => {
                    return Err(past_limit!("compare takes up to ten million boards from a file"));
                }
                Ok(instance) => starts.push(instance.board),
            }
        }
        match problem {
            Some(problem) if !starts.is_empty() => {
                Ok(Compare::new(&problem, searches).boards(starts))
            }
            _ => Err(bad_input!("there is no board to search from in {}", boards.provenance)),
        }
    }

    /// From the boards of [`Sample::new`] with this count and seed instead.
    pub fn sample(mut self, count: u64, seed: u64) -> Compare {
        self.setup.coverage = Coverage::Sample { count, seed };
        self
    }

    /// From these boards instead. Each must be able to reach the goal.
    pub fn boards(mut self, boards: Vec<Board>) -> Compare {
        let mut hasher = crc32fast::Hasher::new();
        for board in &boards {
            hasher.update(board.tiles());
        }
        self.setup.coverage =
            Coverage::Boards { count: boards.len() as u64, checksum: hasher.finalize() };
        Compare { boards: Arc::new(boards), ..self }
    }

    /// Gives up on a start rather than expand more nodes than this.
    pub fn max_nodes(mut self, max_nodes: u64) -> Compare {
        self.setup.max_nodes = Some(max_nodes);
        self
    }

    /// Whether to measure the time of each start, for [`StartResult::time`]. Where one run stands for many starts, up to
    /// 100 of them are run again by themselves.
    pub fn timed(mut self, is_timed: bool) -> Compare {
        self.setup.is_timed = is_timed;
        self
    }

    /// Adds a user's own solver, after the searches.
    pub(crate) fn with_solver(
        mut self,
        name: &str,
        answers: Answers,
        supply: Option<Supplier>,
        notation: Notation,
    ) -> Result<Compare> {
        if self.setup.solvers.iter().any(|solver| solver.name == name) {
            return Err(bad_input!("two solvers have the name {name}"));
        }
        let mut checksum = None;
        if let Answers::File(file) = &answers {
            let is_foreign = |fault| {
                bad_input!("the results of {name} are for another problem: ").quoting(&fault)
            };
            require_same_problem(&self.setup.problem, &file.problem).map_err(is_foreign)?;
            checksum = Some(file.checksum());
        }
        self.setup.searches.push(Search::of_solver(name)?);
        self.setup.solvers.push(SolverInfo {
            name: name.into(),
            supply,
            checksum,
            notation: notation.to_string(),
        });
        self.answers.push((answers, notation));
        Ok(self)
    }

    /// The solver that finds the true distances on boards above 12 cells. Under
    /// [`Compare::run_in`], it uses the context's cache and not its own.
    pub fn judge(self, judge: Solver) -> Compare {
        Compare { judge, ..self }
    }

    /// Whether to go on where the judge cannot prove a distance in time. Such a start has a length
    /// and node counts, but no gap.
    pub fn allow_unproved(self, allows_unproved: bool) -> Compare {
        Compare { allows_unproved, ..self }
    }

    /// From only one of `count` shares of the starts, counted from 0.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] unless `index` is below `count`, and that is at most a million.
    pub fn shard(mut self, index: u32, count: u32) -> Result<Compare> {
        self.setup.shard = Shard::new(index, count)?;
        Ok(self)
    }

    /// Runs on all threads of the current rayon pool. Their number bears on the memory that
    /// each search may take, but never on a result.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] unless there are 1 to 64 searches whose heuristics take the board, and
    /// every start can reach the goal. [`Error::Limit`] for a whole space above 12 cells, past the
    /// memory budget, or if a distance that must be is not proved in time. Also [`Error::Cancelled`], and
    /// whatever a caller's own heuristic fails with.
    pub fn run_in(&self, context: &Context) -> Result<Comparison> {
        self.run_into(None, context.stage(ACTIVITY))
    }

    /// As [`Compare::run_in`], and gives `each` the result of every search from every start.
    ///
    /// # Errors
    ///
    /// Whatever `each` fails with, and those of [`Compare::run_in`].
    pub fn run_with_in(
        &self,
        mut each: impl FnMut(&StartResult) -> Result<()>,
        context: &Context,
    ) -> Result<Comparison> {
        self.run_into(Some(&mut each), context.stage(ACTIVITY))
    }

    /// [`Compare::run_in`], with the memory that is free and a callback for its progress.
    ///
    /// # Errors
    ///
    /// As [`Compare::run_in`].
    pub fn run(&self, progress: Progress) -> Result<Comparison> {
        self.run_into(None, self.judge.context().reporting_to(progress))
    }

    /// The result that `path` holds, if that is this very shard, whole. If it is another, the
    /// context's listener is warned that saving there would replace it.
    ///
    /// # Errors
    ///
    /// [`Error::Damaged`] if this shard has an impossible figure, and [`Error::Cancelled`].
    pub fn saved_at(&self, path: &Path, context: &Context) -> Result<Option<Comparison>> {
        match ShardCheck::new(&self.setup, context)?.existing_file(
            path,
            self.setup.shard,
            context,
        )? {
            ExistingFile::Same => return read_shard(path, context).map(Some),
            ExistingFile::Other => {
                let name = path.display();
                context
                    .warn(&bad_input!("{name} holds another shard, which this run will replace"));
            }
            ExistingFile::NoShard => {}
        }
        Ok(None)
    }

    /// The processor time that a whole space above 9 cells would take, judging by half a second
    /// of each search. `None` for any other run, and where no search has to run from each start.
    ///
    /// # Errors
    ///
    /// As [`Compare::run_in`].
    pub fn estimate_time(&self, context: &Context) -> Result<Option<Duration>> {
        self.total()?;
        if self.setup.is_streamed() { self.time_by_trial(context) } else { Ok(None) }
    }

    /// [`Compare::estimate_time`] for any starts. It leaves out the proofs of their distances.
    pub(crate) fn time_by_trial(&self, context: &Context) -> Result<Option<Duration>> {
        const TRIAL: Duration = Duration::from_millis(500);
        let problem = &self.setup.problem;
        let starts = self.total()? as f64 / f64::from(self.setup.shard.count);
        // A tenth of the starts at most, so that the trial adds little to a short run.
        let trials = self.total()?.min(problem.states().unwrap_or(u64::MAX)).div_ceil(10).min(1000);
        let boards = Sample::new(problem, trials, 0).draw(context.quiet())?;
        let mut total = None;
        for prepared in PreparedSearch::all(&self.setup, context)?
            .iter()
            .filter(|prepared| prepared.runs_from_each_start())
        {
            let experiment = Experiment::new(prepared, &self.setup, None, context)?;
            let Some(mut worker) = experiment.worker() else { continue };
            let began = context.now();
            let mut tried = 0;
            for board in boards.iter().take_while(|_| context.since(began) < TRIAL) {
                context.check_cancel()?;
                worker(board)?;
                tried += 1;
            }
            let seconds = context.since(began).as_secs_f64() * starts / f64::from(tried.max(1));
            let time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
            total = Some(time.saturating_add(total.unwrap_or_default()));
        }
        Ok(total)
    }

    /// The number of starts in all shards together, if the run is within the limits.
    pub(crate) fn total(&self) -> Result<u64> {
        require_search_count(self.setup.searches.len())?;
        let shape = self.setup.problem.shape();
        match self.setup.coverage {
            Coverage::Sample { count, .. } | Coverage::Boards { count, .. } => Ok(count),
            Coverage::Whole if shape.cells() <= MAX_WHOLE_SPACE_CELLS => {
                Ok(Indexer::of(&self.setup.problem).states())
            }
            Coverage::Whole => Err(past_limit!(
                "a whole space can be compared up to {MAX_WHOLE_SPACE_CELLS} cells, and {shape} has {}: use ",
                shape.cells()
            )
            .naming(Setting::Sample.with("N"))
            .then(" or ")
            .naming(Setting::File.with("F"))),
        }
    }

    fn run_into(&self, mut sink: Option<ResultSink>, stage: Stage) -> Result<Comparison> {
        let setup = &self.setup;
        let own_starts = self.total()?.div_ceil(setup.shard.count.into());
        // A search that cannot take the problem says so before the distances are worked out.
        PreparedSearch::require_plans(setup)?;
        let holds_distances = setup.problem.shape().cells() <= MAX_HELD_DISTANCES_CELLS
            && (setup.is_whole_space() || own_starts > MAX_WALKED_STARTS);
        let held = if holds_distances {
            Some(Arc::new(Distances::new(&setup.problem, stage.quiet())?))
        } else {
            None
        };
        let held = match &held {
            Some(held) if setup.is_streamed() => held,
            held => return self.run_listed(own_starts, held.as_ref(), sink, stage),
        };

        let searches = PreparedSearch::all(setup, &stage)?;
        let meter = meter_for(&searches, own_starts, stage);
        let mut summaries = Vec::new();
        for prepared in &searches {
            let experiment = Experiment::new(prepared, setup, Some(held), stage.context)?;
            let sink = sink.as_mut().map(|sink| &mut **sink as ResultSink);
            summaries.push(SearchSummary::new(
                prepared.search,
                experiment.stream(held, sink, &meter)?,
                &stage,
            )?);
        }
        for (place, (answers, notation)) in (searches.len()..).zip(&self.answers) {
            let mut bad_answers = BadAnswers::default();
            let mut rows =
                |starts: &[Start]| answers.rows(starts, *notation, setup, &mut bad_answers, &stage);
            let sink = sink.as_mut().map(|sink| &mut **sink as ResultSink);
            let part = stream_batches(setup, place, held, &mut rows, sink, &stage)?;
            summaries.push(SearchSummary::new(
                &setup.searches[place],
                vec![Part { bad_answers, ..part }],
                &stage,
            )?);
        }
        Ok(Comparison::new(setup, summaries, Vec::new(), None))
    }

    /// Keeps a row for each start and search, and so can hold the searches against each other.
    fn run_listed(
        &self,
        own_starts: u64,
        held: Option<&Arc<Distances>>,
        sink: Option<ResultSink>,
        stage: Stage,
    ) -> Result<Comparison> {
        let setup = &self.setup;
        let start_bytes = 100 + 400 * setup.searches.len() as u64;
        let _memory =
            stage.budget.reserve("this comparison", own_starts.saturating_mul(start_bytes))?;
        let starts = self.listed_starts(held, &stage)?;
        let searches = PreparedSearch::all(setup, &stage)?;
        let meter = meter_for(&searches, own_starts, stage);

        let summarise = |place: usize, rows: Vec<Row>, bad_answers| {
            let mut builder = SummaryBuilder::new(place, true, setup.problem.cost().is_unit());
            for (number, (start, row)) in starts.iter().zip(&rows).enumerate() {
                stage.check_cancel_at(number)?;
                builder.add(start, row);
            }
            let part = Part { bad_answers, ..builder.finish(&stage)? };
            Ok((SearchSummary::new(&setup.searches[place], vec![part], &stage)?, rows))
        };
        // The solvers come first, so that one that cannot be run is known at once.
        let ask = |(place, (answers, notation)): (usize, &(Answers, Notation))| {
            let mut bad_answers = BadAnswers::default();
            let rows = answers.rows(&starts, *notation, setup, &mut bad_answers, &stage)?;
            summarise(place, rows, bad_answers)
        };
        let solvers: Vec<_> =
            (searches.len()..).zip(&self.answers).map(ask).collect::<Result<_>>()?;
        let run = |prepared: &PreparedSearch| {
            let context = &prepared.context(setup, starts.len(), stage.context);
            let rows = Experiment::new(prepared, setup, held, context)?.rows(&starts, &meter)?;
            summarise(prepared.place, rows, BadAnswers::default())
        };
        let (summaries, rows): (Vec<_>, Vec<Vec<Row>>) =
            parallel::map(searches.iter(), 1, run)?.into_iter().chain(solvers).unzip();

        if let Some(sink) = sink {
            for (place, start) in starts.iter().enumerate() {
                stage.check_cancel()?;
                for (search, rows) in rows.iter().enumerate() {
                    sink(&StartResult::new(start, search, &rows[place]))?;
                }
            }
        }
        let wins = Wins::table(&rows, &stage)?;
        Ok(Comparison::new(setup, summaries, wins, Some(Paired::new(&rows, &stage)?)))
    }
}

pub(crate) fn require_search_count(searches: usize) -> Result<()> {
    if !(1..=MAX_SEARCHES).contains(&searches) {
        return Err(bad_input!("compare takes 1 to {MAX_SEARCHES} searches, not {searches}"));
    }
    Ok(())
}

fn meter_for<'a>(searches: &[PreparedSearch], starts: u64, stage: Stage<'a>) -> Meter<'a> {
    Meter::new(
        searches.iter().map(PreparedSearch::weight).sum::<u64>().saturating_mul(starts),
        stage,
    )
}

impl Comparison {
    /// Writes it as a shard, for a [`MergeJob`]. The file appears whole or not at
    /// all.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] if a search's heuristic is a caller's function, [`Error::File`] if the
    /// file cannot be written, and [`Error::Cancelled`].
    pub fn save_shard(&self, path: &Path, context: &Context) -> Result<()> {
        write_shard(self, OutputFile::create(path, 0)?, context)
    }
}
