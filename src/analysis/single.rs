//! One search from one board.

use crate::error::Result;
use crate::pattern::MAX_PATTERN_CELLS;
use crate::progress::{Progress, SILENT};
use crate::puzzle::Board;
use crate::search::{Budget, Run, Runner, Search, Trace, Walks};
use crate::solver::Solver;
use crate::table::QUICK_TABLE_CELLS;
use std::time::Instant;

impl Search {
    /// Searches from `board`, and gives up rather than expand more than `max_nodes`. With
    /// `None`, the default limit of docs/searches.md applies.
    ///
    /// ```
    /// let search: slidespace::Search = "columbia-bfs".parse()?;
    /// let run = search.run(&"125340678".parse()?, &"012345678".parse()?, None)?;
    /// assert_eq!(run.expanded, 10);
    /// # Ok::<(), slidespace::Error>(())
    /// ```
    pub fn run(&self, board: &Board, goal: &Board, max_nodes: Option<u64>) -> Result<Run> {
        run_search(self, [board, goal], max_nodes, &mut Solver::new().cache(None), None, SILENT)
    }
}

pub(crate) fn run_search(
    search: &Search,
    [board, goal]: [&Board; 2],
    max_nodes: Option<u64>,
    solver: &mut Solver,
    deadline: Option<Instant>,
    progress: Progress,
) -> Result<Run> {
    board.require_shape_of(goal)?;
    if !board.can_reach(goal) {
        return Ok(Run::default());
    }
    let run = match counted(search, [board, goal], max_nodes, solver)? {
        Some(run) => run,
        None => {
            let max_nodes = max_nodes.unwrap_or_else(|| search.default_max_nodes(goal.shape()));
            Runner::new(&search.heuristic, goal)?.run(
                search,
                board,
                Budget { max_nodes, deadline, progress },
            )?
        }
    };
    if let Some(moves) = &run.moves {
        assert_eq!(board.after_all(moves).as_ref(), Some(goal), "a solution must replay");
    }
    Ok(run)
}

/// The run, if its nodes can be counted without being made.
pub(super) fn counted(
    search: &Search,
    [board, goal]: [&Board; 2],
    max_nodes: Option<u64>,
    solver: &mut Solver,
) -> Result<Option<Run>> {
    if !search.counts_walks() || goal.shape().cells() > QUICK_TABLE_CELLS {
        return Ok(None);
    }
    let solution =
        solver.with_table(goal, |table| table.first_solution(board, search.order))?.flatten();
    Ok(solution.map(|it| Walks::new(search, goal.shape()).run(board.blank(), &it, max_nodes)))
}

/// The first steps of the search from a solvable board.
pub(crate) fn trace_search(
    search: &Search,
    [board, goal]: [&Board; 2],
    max_nodes: Option<u64>,
    max_steps: usize,
) -> Result<Trace> {
    let mut trace = Trace::new(max_steps);
    // One expansion more than there are steps shows whether the trace is cut.
    let budget = Budget::new(max_nodes.unwrap_or(u64::MAX).min(max_steps as u64 + 1));
    Runner::new(&search.heuristic, goal)?.run_plainly(search, board, budget, Some(&mut trace))?;
    Ok(trace)
}

/// Past 16 cells the distance is sought only briefly, since it is not what was asked for.
pub(crate) fn known_distance(
    [board, goal]: [&Board; 2],
    solver: &mut Solver,
) -> Result<Option<u32>> {
    solver.is_hasty = goal.tiles().len() > MAX_PATTERN_CELLS;
    Ok(solver.solve(board, goal)?.and_then(|it| it.distance()))
}
