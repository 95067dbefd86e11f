//! Plans a comparison and runs it.

use super::comparison::{Wins, count_wins};
use super::referee::{Referee, Start, weight};
use super::summary::{Part, Tally};
use super::{Comparison, Coverage, Sample, SearchSummary, Share, StartResult};
use crate::error::{Error, Result, bad_input};
use crate::machine::Reservation;
use crate::progress::{Meter, Progress, SILENT};
use crate::puzzle::Board;
use crate::rank::Indexer;
use crate::search::{Budget, Row, Runner, Search};
use crate::solver::Solver;
use crate::table::{Depths, QUICK_TABLE_CELLS};
use rayon::prelude::*;
use std::time::{Duration, Instant};

/// Up to here a whole space is run as a list, with a row kept for each start and search.
const MAX_LISTED_CELLS: usize = 9;
const MAX_SEARCHES: usize = 64;
/// The starts held at once when a whole space is streamed.
const BATCH: usize = 1 << 16;

type Sink<'a> = &'a mut dyn FnMut(&StartResult) -> Result<()>;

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
    pub(crate) goal: Board,
    pub(super) searches: Vec<Search>,
    pub(super) coverage: Coverage,
    pub(super) max_nodes: Option<u64>,
    pub(crate) boards: Vec<Board>,
    pub(crate) share: Share,
    judge: Solver,
}

impl Compare {
    /// From every board that can reach `goal`, which then has at most 12 cells.
    pub fn new(goal: &Board, searches: &[Search]) -> Compare {
        let (goal, searches, judge) = (goal.clone(), searches.to_vec(), Solver::new());
        Compare {
            goal,
            searches,
            coverage: Coverage::Whole,
            max_nodes: None,
            boards: Vec::new(),
            share: Share::ALL,
            judge,
        }
    }

    /// From the boards of [`Sample::new`] with this count and seed instead.
    pub fn sample(self, count: u64, seed: u64) -> Compare {
        Compare { coverage: Coverage::Sample { count, seed }, ..self }
    }

    /// From these boards instead. Each must be able to reach the goal.
    pub fn boards(self, boards: Vec<Board>) -> Compare {
        let mut hasher = crc32fast::Hasher::new();
        boards.iter().for_each(|it| hasher.update(it.tiles()));
        let coverage = Coverage::Boards { count: boards.len() as u64, checksum: hasher.finalize() };
        Compare { coverage, boards, ..self }
    }

    /// Gives up on a start rather than expand more nodes than this.
    pub fn max_nodes(self, max_nodes: u64) -> Compare {
        Compare { max_nodes: Some(max_nodes), ..self }
    }

    /// The solver that finds the true distances on boards above 12 cells.
    pub fn judge(self, judge: Solver) -> Compare {
        Compare { judge, ..self }
    }

    /// Runs on all threads of the current rayon pool. Their number bears on the memory that
    /// each search may take, but never on a result.
    pub fn run(&self, progress: Progress) -> Result<Comparison> {
        self.run_into(None, progress)
    }

    /// As [`Compare::run`], and gives `each` the result of every search from every start.
    pub fn run_with(
        &self,
        mut each: impl FnMut(&StartResult) -> Result<()>,
        progress: Progress,
    ) -> Result<Comparison> {
        self.run_into(Some(&mut each), progress)
    }

    /// The number of starts in all shards together, if the plan is within the limits.
    pub(crate) fn total(&self) -> Result<u64> {
        let shape = self.goal.shape();
        if !(1..=MAX_SEARCHES).contains(&self.searches.len()) {
            return Err(bad_input!(
                "compare takes 1 to {MAX_SEARCHES} searches, not {}",
                self.searches.len()
            ));
        }
        match self.coverage {
            Coverage::Sample { count, .. } | Coverage::Boards { count, .. } => Ok(count),
            Coverage::Whole => shape.states().filter(|_| shape.cells() <= QUICK_TABLE_CELLS).ok_or_else(|| {
                Error::limit(format!(
                    "a whole space can be compared up to {QUICK_TABLE_CELLS} cells, and {shape} has {}: \
                     use --sample N or --file F",
                    shape.cells()
                ))
            }),
        }
    }

    pub(super) fn is_streamed(&self) -> bool {
        self.coverage == Coverage::Whole && self.goal.shape().cells() > MAX_LISTED_CELLS
    }

    /// The processor time that searching from each start of a large space would take, judging by
    /// a few of them. `None` where no search has to run from each start.
    pub(crate) fn estimate(&self) -> Result<Option<Duration>> {
        let starts = self.total()? as f64 / f64::from(self.share.count);
        let searches: Vec<_> = self.searches.iter().filter(|it| !it.is_blind()).collect();
        if !self.is_streamed() || searches.is_empty() {
            return Ok(None);
        }
        let (boards, mut seconds) = (Sample::new(&self.goal, 1000, 0).draw(SILENT)?, 0.0);
        for search in searches {
            let runner = Runner::for_many(search, &self.goal)?;
            let max_nodes =
                self.max_nodes.unwrap_or_else(|| search.default_max_nodes(self.goal.shape()));
            let (mut worker, began, mut tried) = (runner.worker(search), Instant::now(), 0.0);
            for board in boards.iter().take_while(|_| began.elapsed().as_millis() < 500) {
                worker(board, Budget::new(max_nodes))?;
                tried += 1.0;
            }
            seconds += began.elapsed().as_secs_f64() / f64::max(tried, 1.0) * starts;
        }
        Ok(Some(Duration::from_secs_f64(seconds)))
    }

    fn run_into(&self, sink: Option<Sink>, progress: Progress) -> Result<Comparison> {
        let (total, goal) = (self.total()?, &self.goal);
        let has_depths = goal.shape().cells() <= QUICK_TABLE_CELLS;
        let depths = has_depths.then(|| Depths::new(goal, SILENT)).transpose()?;
        let work: u64 = self.searches.iter().map(|it| weight(it, has_depths)).sum();
        let meter =
            Meter::new(work.saturating_mul(total.div_ceil(self.share.count.into())), progress);
        let (searches, wins) = match &depths {
            Some(depths) if self.is_streamed() => (self.stream(depths, sink, &meter)?, Vec::new()),
            depths => self.list(depths.as_ref(), sink, &meter)?,
        };
        Ok(self.comparison(searches, wins))
    }

    pub(super) fn comparison(&self, searches: Vec<SearchSummary>, wins: Wins) -> Comparison {
        let (goal, states, exact_quantiles) =
            (self.goal.clone(), searches[0].overall.states, !self.is_streamed());
        Comparison {
            goal,
            states,
            searches,
            exact_quantiles,
            coverage: self.coverage,
            share: self.share,
            max_nodes: self.max_nodes,
            wins,
        }
    }

    fn listed_starts(&self, depths: Option<&Depths>) -> Result<Vec<Start>> {
        let positions: Vec<u64> = self.share.positions(self.total()?).collect();
        let pick = |all: &[Board]| positions.iter().map(|&it| all[it as usize].clone()).collect();
        let boards: Vec<Board> = match self.coverage {
            Coverage::Whole => {
                positions.par_iter().map(|&it| Indexer::new(&self.goal).board(it)).collect()
            }
            Coverage::Sample { count, seed } => {
                pick(&Sample::new(&self.goal, count, seed).draw(SILENT)?)
            }
            Coverage::Boards { .. } => {
                self.boards.iter().try_for_each(|it| it.require_solvable(&self.goal))?;
                pick(&self.boards)
            }
        };
        let distances: Vec<u32> = match depths {
            Some(depths) => {
                boards.par_iter().map(|it| depths.distance(it.tiles()).into()).collect()
            }
            None => self.judge.clone().distances(&boards, &self.goal)?,
        };
        let starts = boards.into_iter().zip(distances).zip(positions);
        Ok(starts
            .map(|((board, distance), position)| Start { board, distance, position })
            .collect())
    }

    fn list(
        &self,
        depths: Option<&Depths>,
        sink: Option<Sink>,
        meter: &Meter,
    ) -> Result<(Vec<SearchSummary>, Wins)> {
        let own = self.total()?.div_ceil(self.share.count.into());
        let _rows = Reservation::new(
            "this comparison",
            own.saturating_mul(100 + 250 * self.searches.len() as u64),
        )?;
        let starts = self.listed_starts(depths)?;
        let run = |(place, search)| {
            let rows =
                Referee::new(search, &self.goal, depths, self.max_nodes)?.rows(&starts, meter)?;
            let mut tally = Tally::new(place, true);
            starts.iter().zip(&rows).for_each(|(start, row)| tally.add(start, row));
            Ok((SearchSummary::new(search, vec![tally.finish()?])?, rows))
        };
        let runs: Vec<_> =
            self.searches.par_iter().enumerate().with_max_len(1).map(run).collect::<Result<_>>()?;
        let (searches, rows): (Vec<_>, Vec<Vec<Row>>) = runs.into_iter().unzip();
        if let Some(sink) = sink {
            for (place, start) in starts.iter().enumerate() {
                rows.iter().enumerate().try_for_each(|(search, rows)| {
                    sink(&StartResult::new(start, search, &rows[place]))
                })?;
            }
        }
        let wins =
            rows.par_iter().map(|own| rows.iter().map(|rival| count_wins(own, rival)).collect());
        Ok((searches, wins.collect()))
    }

    fn stream(
        &self,
        depths: &Depths,
        mut sink: Option<Sink>,
        meter: &Meter,
    ) -> Result<Vec<SearchSummary>> {
        let mut searches = Vec::new();
        for (place, search) in self.searches.iter().enumerate() {
            let referee = Referee::new(search, &self.goal, Some(depths), self.max_nodes)?;
            let job = Streaming { referee, place, depths, share: self.share, meter };
            let blanks = 0..self.goal.shape().cells();
            let parts = match (job.referee.sweeps(), sink.as_deref_mut()) {
                (true, None) => blanks
                    .into_par_iter()
                    .with_max_len(1)
                    .map(|it| job.sweep(it, &mut |_| Ok(()), false))
                    .collect(),
                // One sweep at a time, so that rows come in a fixed order without being held.
                (true, Some(sink)) => blanks.map(|it| job.sweep(it, sink, true)).collect(),
                (false, Some(sink)) => job.batches(sink).map(|it| vec![it]),
                (false, None) => job.batches(&mut |_| Ok(())).map(|it| vec![it]),
            };
            searches.push(SearchSummary::new(search, parts?)?);
        }
        Ok(searches)
    }
}

/// One search over a space that is too large to keep a row for each start.
struct Streaming<'a> {
    referee: Referee<'a>,
    place: usize,
    depths: &'a Depths,
    share: Share,
    meter: &'a Meter<'a>,
}

impl Streaming<'_> {
    fn start(&self, position: u64, board: Board) -> Start {
        Start { distance: self.depths.distance(board.tiles()).into(), board, position }
    }

    fn sweep(&self, blank: usize, sink: Sink, wants_rows: bool) -> Result<Part> {
        let (mut tally, mut written, mut count) = (Tally::new(self.place, false), Ok(()), 0u64);
        self.referee.sweep(blank, &mut |index, board, row| {
            if self.share.owns(index) {
                let start = self.start(index, board);
                tally.add(&start, &row);
                if wants_rows {
                    written = sink(&StartResult::new(&start, self.place, &row));
                }
                count += 1;
                if count.is_multiple_of(BATCH as u64) {
                    self.meter.add(BATCH as u64);
                }
            }
            written.is_err()
        })?;
        self.meter.add(count % BATCH as u64);
        written.and_then(|()| tally.finish())
    }

    fn batches(&self, sink: Sink) -> Result<Part> {
        let indexer = Indexer::new(self.depths.goal());
        let (mut tally, mut positions) =
            (Tally::new(self.place, false), self.share.positions(indexer.states()));
        loop {
            let batch: Vec<u64> = positions.by_ref().take(BATCH).collect();
            if batch.is_empty() {
                return tally.finish();
            }
            let starts: Vec<_> =
                batch.into_par_iter().map(|it| self.start(it, indexer.board(it))).collect();
            for (start, row) in starts.iter().zip(self.referee.rows(&starts, self.meter)?) {
                tally.add(start, &row);
                sink(&StartResult::new(start, self.place, &row))?;
            }
        }
    }
}
