//! Solves any board: from a table where there is one, and else by search.

mod batch;
mod cache;
mod construct;
mod guides;
mod proof;
#[cfg(test)]
mod tests;
mod turns;

pub(crate) use cache::Cache;

use crate::error::{Error, Result};
use crate::heuristic::Conflicts;
use crate::pattern::{MAX_PATTERN_CELLS, PatternDatabase};
use crate::puzzle::{Board, Move};
use crate::table::{MAX_TABLE_CELLS, Optimal, Table};
use batch::{Batch, OpenBoard};
use cache::canonical_goal;
use guides::Patterns;
use proof::{Effort, Proof};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use turns::{SolutionSink, Turns};

pub(crate) const DEFAULT_SECONDS: u64 = 30;
/// What a batch may search before a database is worth the wait.
const EASY_NODES: u64 = 1 << 19;

/// What the solver is busy with.
pub(crate) enum Event {
    Building(f64),
    /// `rate` is in nodes a second.
    Searching {
        bound: u32,
        rate: f64,
    },
    Warning(String),
}

pub(crate) type Listener = dyn Fn(Event) + Send + Sync;

/// A way to the goal, and what is proved about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The moves: the alphabetically first optimal ones, unless the time limit was reached.
    pub moves: Vec<Move>,
    /// No solution is shorter than this.
    pub lower_bound: u32,
    /// From a table: every move that starts an optimal solution.
    pub best_moves: Option<Vec<Move>>,
    /// From a table: the number of optimal solutions.
    pub solutions: Option<u64>,
}

impl Solution {
    /// The fewest moves, if this solution is proved to have them.
    pub fn distance(&self) -> Option<u32> {
        (self.moves.len() == self.lower_bound as usize).then_some(self.lower_bound)
    }

    fn from_table(Optimal { moves, best_moves, solutions }: Optimal) -> Solution {
        Solution {
            lower_bound: moves.len() as u32,
            moves,
            best_moves: Some(best_moves),
            solutions: Some(solutions),
        }
    }
}

/// Solves boards of any size, and keeps the databases that it needs in a cache folder.
///
/// ```
/// use slidespace::{Board, Solver};
///
/// let board: Board = "1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12".parse()?;
/// let solution = Solver::new().solve(&board, &Board::ordered(board.shape()))?;
/// assert_eq!(solution.and_then(|it| it.distance()), Some(2));
/// # Ok::<(), slidespace::Error>(())
/// ```
#[derive(Clone)]
pub struct Solver {
    cache: Cache,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) listener: Arc<Listener>,
    /// Settles for any solution as soon as a board proves not to be easy.
    pub(crate) is_hasty: bool,
    /// A database of the user's choice, which serves in place of all others.
    pub(crate) database: Option<Arc<Table>>,
    /// By canonical goal: the table as it was last used, or `None` where there is none.
    tables: FxHashMap<Board, Option<Arc<Table>>>,
    patterns: FxHashMap<Board, Arc<[PatternDatabase]>>,
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Solver")
            .field("cache", &self.cache.folder)
            .field("time_limit", &self.time_limit)
            .finish_non_exhaustive()
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

impl Solver {
    /// With 30 seconds a board, and the cache in `SLIDESPACE_CACHE` or the user's cache folder.
    pub fn new() -> Solver {
        Solver {
            cache: Cache::of_user(),
            time_limit: Some(Duration::from_secs(DEFAULT_SECONDS)),
            listener: Arc::new(|_| {}),
            is_hasty: false,
            database: None,
            tables: FxHashMap::default(),
            patterns: FxHashMap::default(),
        }
    }

    /// How long to seek proof for each board, before settling for any solution.
    pub fn time_limit(self, time_limit: Option<Duration>) -> Solver {
        Solver { time_limit, ..self }
    }

    /// Keeps databases in this folder, or with `None` only in memory.
    pub fn cache(self, folder: Option<PathBuf>) -> Solver {
        Solver { cache: Cache { folder }, ..self }
    }

    /// A solution, or `None` if the board is unsolvable.
    pub fn solve(&mut self, board: &Board, goal: &Board) -> Result<Option<Solution>> {
        Ok(self.solve_all(std::slice::from_ref(board), goal)?.remove(0))
    }

    /// [`Solver::solve`] for each board, on all threads of the current rayon pool.
    pub fn solve_all(&mut self, boards: &[Board], goal: &Board) -> Result<Vec<Option<Solution>>> {
        let mut solutions = Vec::new();
        self.solve_each(boards, goal, &mut |mut more| {
            solutions.append(&mut more);
            Ok(())
        })?;
        Ok(solutions)
    }

    /// As [`Solver::solve_all`], but gives `sink` each solution as soon as its turn has come.
    pub(crate) fn solve_each(
        &mut self,
        boards: &[Board],
        goal: &Board,
        sink: SolutionSink,
    ) -> Result<()> {
        boards.iter().try_for_each(|it| it.require_shape_of(goal))?;
        if !boards.iter().any(|it| it.can_reach(goal)) {
            return sink(vec![None; boards.len()]);
        }
        let look_up =
            |table: &Table| each(boards, |it| Ok(table.solve(it)?.map(Solution::from_table)));
        match self.with_table(goal, look_up)? {
            Some(solutions) => sink(solutions),
            None => self.search_all(boards, goal, &Turns::new(sink)),
        }
    }

    /// The proved distance of a solvable board.
    pub(crate) fn distances(&mut self, boards: &[Board], goal: &Board) -> Result<Vec<u32>> {
        let proved = |(solution, board): (Option<Solution>, &Board)| {
            solution.and_then(|it| it.distance()).ok_or_else(|| {
                Error::limit(format!(
                    "the distance of {board} was not proved in time: raise --time-limit"
                ))
            })
        };
        self.solve_all(boards, goal)?.into_iter().zip(boards).map(proved).collect()
    }

    /// Puts a question to the table for `goal`, if there is one. A cached table that turns out
    /// to be damaged is replaced.
    pub(crate) fn with_table<T>(
        &mut self,
        goal: &Board,
        ask: impl Fn(&Table) -> Result<T>,
    ) -> Result<Option<T>> {
        if let Some(table) = &mut self.database {
            return ask(turned_to(table, goal)?).map(Some);
        }
        if goal.shape().cells() > MAX_TABLE_CELLS {
            return Ok(None);
        }
        let key = canonical_goal(goal);
        if !self.tables.contains_key(&key) {
            self.tables.insert(key.clone(), self.cache.table(goal, &*self.listener)?.map(Arc::new));
        }
        let slot = self.tables.entry(key).or_default();
        match slot.as_mut().map(|table| ask(turned_to(table, goal)?)).transpose() {
            Err(fault @ Error::Damaged { .. }) => {
                *slot = self.cache.replace_table(goal, &fault, &*self.listener)?.map(Arc::new);
                slot.as_deref().map(ask).transpose()
            }
            answer => answer,
        }
    }

    fn search_all(&mut self, boards: &[Board], goal: &Board, turns: &Turns) -> Result<()> {
        let mut batch = Batch { goal, turns, open: Vec::new() };
        for (place, board) in boards.iter().enumerate() {
            if board.can_reach(goal) {
                let proof = Proof { bound: 0, moves: None, time_left: self.time_limit };
                batch.open.push(OpenBoard { place, board, proof });
            } else {
                turns.finish(place, None)?;
            }
        }
        let conflicts = Conflicts::new(goal, false);
        // A hasty answer must not depend on the boards around it.
        let share = if self.is_hasty { 16 } else { boards.len().min(128) as u64 };
        batch.advance(&conflicts, Effort::Nodes(EASY_NODES / share), self.is_hasty)?;
        if self.is_hasty || batch.open.is_empty() {
            return Ok(());
        }
        if goal.shape().cells() > MAX_PATTERN_CELLS {
            return batch.prove(&conflicts, &*self.listener);
        }
        let databases = self.pattern_databases(goal)?;
        batch.prove(&Patterns::new(goal, &databases)?, &*self.listener)
    }

    fn pattern_databases(&mut self, goal: &Board) -> Result<Arc<[PatternDatabase]>> {
        let key = canonical_goal(goal);
        if !self.patterns.contains_key(&key) {
            self.patterns.insert(key.clone(), self.cache.patterns(goal, &*self.listener)?.into());
        }
        Ok(Arc::clone(&self.patterns[&key]))
    }
}

fn turned_to<'a>(table: &'a mut Arc<Table>, goal: &Board) -> Result<&'a Table> {
    if table.goal() != goal {
        *table = Arc::new(table.for_goal(goal)?);
    }
    Ok(table)
}

/// A few boards are done sooner than a thread is started.
fn each<T: Send>(
    boards: &[Board],
    answer: impl Fn(&Board) -> Result<T> + Sync + Send,
) -> Result<Vec<T>> {
    if boards.len() < 64 {
        boards.iter().map(answer).collect()
    } else {
        boards.par_iter().map(answer).collect()
    }
}
