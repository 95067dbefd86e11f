//! `sample`: seeded boards, with their answers.

mod band;
mod draw;
mod exposure;
mod far;
mod nearby;
mod proved;
mod questions;
mod scramble;
mod strata;

pub(crate) use draw::{Pool, Rng};
pub(crate) use exposure::exposing_boards;
pub(crate) use nearby::{layers_around, search_from_goal};
pub(crate) use questions::{Demands, MAX_EXPANSIONS};

use super::Gathered;
use super::search::{runs_from, trace_search};
use super::solve::{Answer, AnswerSink, Answers, Solved, warn_of_missing};
use crate::context::{Context, Stage};
use crate::error::{Error, Result, bad_input};
use crate::input::Instance;
use crate::limits::{MAX_ANSWERED_CELLS, MAX_ON_DEMAND_CELLS};
use crate::numbers::narrow;
use crate::search::Search;
use crate::solver::{Aim, Detail, Solution, Solver, TimeLimit};
use crate::text::grouped;
use crate::tiles::{Board, Problem};
use draw::Draw;
use exposure::Exposure;
use std::ops::RangeInclusive;
use std::time::Duration;

/// On a large board, a scramble of up to this many moves is proved in passing, and so comes with its answer.
const MAX_ANSWERED_SCRAMBLE: u32 = 60;

/// A draw of different boards, which is uniform unless it warns otherwise or scrambles. The same seed gives the same boards in every release.
///
/// ```
/// use slidespace::{Board, Context, Sample};
///
/// let goal = Board::ordered("3x3".parse()?);
/// assert_eq!(Sample::new(&goal, 2, 7).distance(31..=31).draw_in(&Context::new())?.len(), 2);
/// # Ok::<(), slidespace::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sample {
    problem: Problem,
    count: u64,
    seed: u64,
    pub(crate) pool: Pool,
    exposure: Option<Exposure>,
    pub(crate) demands: Demands,
    search: Option<Search>,
    wants_answers: bool,
    detail: Detail,
    time_limit: TimeLimit,
}

impl Sample {
    /// `count` of the boards that can reach the goal, which may have any size.
    pub fn new(problem: impl Into<Problem>, count: u64, seed: u64) -> Sample {
        Sample {
            problem: problem.into(),
            count,
            seed,
            pool: Pool::Solvable,
            exposure: None,
            demands: Demands::default(),
            search: None,
            wants_answers: true,
            detail: Detail::OneSolution,
            time_limit: TimeLimit::DEFAULT,
        }
    }

    /// From the boards at these distances instead.
    pub fn distance(self, band: RangeInclusive<u32>) -> Sample {
        Sample { pool: Pool::Band(band), ..self }
    }

    /// The count at each of these distances instead, nearest first. A distance that has fewer boards gives
    /// all that it has.
    pub fn each_distance(self, band: RangeInclusive<u32>) -> Sample {
        Sample { pool: Pool::EachDistance(band), ..self }
    }

    /// Each board by this many random moves from the goal instead, none undoing the last. Boards repeat, with a
    /// warning, only once no new ones turn up.
    pub fn scramble(self, moves: u32) -> Sample {
        Sample { pool: Pool::Scrambled(moves), ..self }
    }

    /// Only boards on which a mistake gives a longer solution. It is `counts-blank`, `counts-pairs`,
    /// `keeps-first-path`, `ignores-g`, or any search as text. `counts-pairs` gives other node counts instead.
    ///
    /// # Errors
    ///
    /// [`Input`](crate::Error::Input) if it is none of those.
    pub fn exposing(self, mistake: &str) -> Result<Sample> {
        Ok(Sample { exposure: Some(Exposure::parse(mistake)?), ..self })
    }

    /// Adds this search's run to each answer.
    pub fn search(self, search: &Search) -> Sample {
        Sample { search: Some(search.clone()), ..self }
    }

    /// From the boards that cannot reach the goal instead.
    pub fn unsolvable(self) -> Sample {
        Sample { pool: Pool::Unsolvable, ..self }
    }

    /// Whether [`Sample::run_in`] solves the boards. It does unless told not to, but above 16 cells never for a
    /// plain shuffle, or a scramble of more than 60 moves.
    pub fn answers(self, wants_answers: bool) -> Sample {
        Sample { wants_answers, ..self }
    }

    /// As [`SolveJob::best_moves`](crate::SolveJob::best_moves). Boards of any size then have answers.
    pub fn best_moves(self, wants_best_moves: bool) -> Sample {
        Sample {
            detail: if wants_best_moves { Detail::BestMoves } else { Detail::OneSolution },
            ..self
        }
    }

    /// How long to spend on each answer, and on each distance that the draw must prove. It is 30 s.
    pub fn time_limit(self, time_limit: impl Into<TimeLimit>) -> Sample {
        Sample { time_limit: time_limit.into(), ..self }
    }

    /// The boards alone.
    ///
    /// # Errors
    ///
    /// [`Input`](crate::Error::Input) if there are not that many. [`Limit`](crate::Error::Limit)
    /// past ten million boards or the memory budget, or if a distance is not
    /// proved in time.
    pub fn draw_in(&self, context: &Context) -> Result<Vec<Board>> {
        self.draw(context.stage("sampling"))
    }

    pub(crate) fn draw(&self, stage: Stage) -> Result<Vec<Board>> {
        let mut groups = match &self.exposure {
            None if !self.demands.is_empty() => self.draw_questions(stage)?,
            None => Draw::new(&self.problem, self.count, self.seed, stage)
                .time_limit(self.time_limit)
                .groups(&self.pool)?,
            Some(exposure) => self.draw_exposing(exposure, stage)?,
        };
        let short = groups.iter().filter(|group| (group.len() as u64) < self.count).count();
        if short > 0 {
            stage.warn(&bad_input!(
                "{short} of the {} distances gave fewer than {} boards",
                groups.len(),
                grouped(self.count)
            ));
        }
        Ok(if groups.len() == 1 { groups.remove(0) } else { groups.concat() })
    }

    fn draw_questions(&self, stage: Stage) -> Result<Vec<Vec<Board>>> {
        let Sample { problem, demands, .. } = self;
        // A solution has no more moves than its search has expansions.
        let near = demands
            .expansions
            .as_ref()
            .filter(|_| matches!(self.pool, Pool::Solvable) && !problem.cost().has_runs());
        let (drawn, pool) = near.map_or((problem.clone(), self.pool.clone()), |band| {
            (problem.at_unit_cost(), Pool::Band(0..=*band.end()))
        });
        let draw = |size| {
            Draw::new(&drawn, size, self.seed, stage.quiet())
                .time_limit(self.time_limit)
                .at_most()
                .groups(&pool)
        };
        let mut solver = Solver::in_context(stage.context.clone()).limited_to(self.time_limit);
        solver.detail = Detail::BestMoves;
        let mut admits = |board: &Board| {
            stage.check_cancel()?;
            let instance = Instance { board: board.clone(), problem: problem.clone() };
            let trace = |tracing: &_| {
                trace_search(
                    self.search.as_ref().expect("the expansions are its"),
                    &instance,
                    None,
                    tracing,
                    stage.context,
                )
            };
            let mut is_unique = || {
                Ok::<_, Error>(
                    solver
                        .solve_one(board, problem, Aim::Shortest)?
                        .and_then(|solution| solution.solutions)
                        == Some(1),
                )
            };
            Ok(demands.admits_search(&trace)? && (!demands.is_unique || is_unique()?))
        };
        let groups = demands.choose(self.count, &draw, &mut admits)?;
        let found = groups.iter().map(Vec::len).sum();
        if (found as u64) < self.pool.least_of(self.count) {
            return Err(demands.shortage(found, self.count));
        }
        Ok(groups)
    }

    fn draw_exposing(&self, exposure: &Exposure, stage: Stage) -> Result<Vec<Vec<Board>>> {
        if matches!(self.pool, Pool::Unsolvable) {
            return Err(bad_input!("an unsolvable board has no solution that could be too long"));
        }
        let draw =
            Draw::new(&self.problem, Exposure::pool_size(self.count), self.seed, stage.quiet());
        let pools = draw.time_limit(self.time_limit).at_most().groups(&self.pool)?;
        let mut solver = Solver::in_context(stage.context.clone()).limited_to(self.time_limit);
        let share = |place: usize| place as f64 / pools.len() as f64;
        let mut groups = Vec::new();
        for (place, pool) in pools.iter().enumerate() {
            let stage = stage.part(share(place), share(place + 1));
            groups.push(exposure.choose(
                pool,
                narrow(self.count.min(pool.len() as u64)),
                &self.problem,
                &mut solver,
                stage,
            )?);
        }
        let found = groups.iter().map(|group| group.len() as u64).sum::<u64>();
        if found < self.pool.least_of(self.count) {
            return Err(bad_input!(
                "{} went wrong on only {} of the boards that were tried. It may be optimal. If not, ask for fewer boards or farther ones, or grade node counts",
                exposure.search(),
                grouped(found)
            ));
        }
        if let Some(caveat) = exposure.caveat() {
            stage.warn(&bad_input!("{caveat}"));
        }
        Ok(groups)
    }

    /// The boards, with their answers.
    ///
    /// # Errors
    ///
    /// Those of [`Sample::draw_in`] and of [`Solver::solve`], and
    /// [`Cancelled`](crate::Error::Cancelled).
    pub fn run_in(&self, context: &Context) -> Result<Answers> {
        let mut gathered = Gathered::new(context);
        self.stream(&mut |rows| rows.into_iter().try_for_each(|row| gathered.push(row)), context)?;
        Ok(Answers {
            rows: gathered.rows,
            is_list: true,
            lists_all: false,
            wants_best_moves: self.detail == Detail::BestMoves,
            is_handout: !self.wants_answers,
            students: Default::default(),
        })
    }

    /// Gives `sink` each row as soon as its turn has come.
    pub(crate) fn stream(&self, sink: AnswerSink, context: &Context) -> Result<()> {
        let problem = &self.problem;
        let cells = problem.shape().cells();
        let can_answer = cells <= MAX_ANSWERED_CELLS
            || self.detail == Detail::BestMoves
            || matches!(
                self.pool,
                Pool::Band(_) | Pool::EachDistance(_) | Pool::Scrambled(..=MAX_ANSWERED_SCRAMBLE)
            );
        let boards = self.draw_in(context)?;
        let mut solver = Solver::in_context(context.clone()).limited_to(self.time_limit);
        let mut lines = 1..;
        for batch in boards.chunks(if cells <= MAX_ON_DEMAND_CELLS && self.search.is_none() {
            8192
        } else {
            128
        }) {
            context.check_cancel()?;
            let mut runs = Vec::new().into_iter();
            if let Some(search) = self
                .search
                .as_ref()
                .filter(|_| self.wants_answers && !matches!(self.pool, Pool::Unsolvable))
            {
                let max_nodes = search.default_max_nodes(problem.shape());
                solver.detail = Detail::OneSolution;
                runs = runs_from(batch, search, problem, max_nodes, &mut solver, context.quiet())?
                    .into_iter();
            }
            let mut unanswered = batch.iter().zip(&mut lines);
            let mut give = |solutions: Vec<Option<Solution>>| {
                let rows =
                    solutions.into_iter().zip(&mut unanswered).map(|(solution, (board, line))| {
                        warn_of_missing(
                            self.detail,
                            Aim::Shortest,
                            board,
                            solution.as_ref(),
                            context,
                        );
                        let instance = Instance { board: board.clone(), problem: problem.clone() };
                        let solved = Solved {
                            instance,
                            solution,
                            all_solutions: None,
                            run: runs.next().map(Box::new),
                        };
                        Answer { line, result: Ok(solved), time: Duration::ZERO }
                    });
                sink(rows.collect())
            };
            if self.wants_answers && can_answer {
                solver.detail = self.detail;
                solver.solve_each(batch, problem, Aim::Shortest, &mut give)?;
            } else {
                give(vec![None; batch.len()])?;
            }
        }
        Ok(())
    }
}
