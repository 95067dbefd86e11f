//! One search from one board, or from each of a list.

use crate::context::{Context, Stage};
use crate::error::Result;
use crate::input::Instance;
use crate::parallel;
use crate::search::{
    Limits, Plan, Run, Runner, Search, Shortcut, Trace, Tracing, Walks, Workload, Workspace, plan,
};
use crate::solver::Solver;
use crate::table::Table;
use crate::tiles::{Board, Problem};
use std::time::Duration;

/// `solver` gives the table, for a search that is counted rather than run.
pub(crate) fn run_search(
    search: &Search,
    instance: &Instance,
    max_nodes: Option<u64>,
    deadline: Option<Duration>,
    solver: &mut Solver,
    stage: Stage,
) -> Result<Run> {
    if !instance.is_solvable() {
        return Ok(Run::default());
    }
    let Instance { board, problem } = instance;
    let plan = plan(search, problem, Workload::OneStart)?;
    let run = match counted(search, &plan, instance, max_nodes, solver)? {
        Some(run) => run,
        None => {
            let max_nodes = max_nodes.unwrap_or_else(|| search.default_max_nodes(problem.shape()));
            let limits = Limits { deadline, ..Limits::new(max_nodes, stage) };
            let runner = Runner::new(search, &plan, problem, stage.context)?;
            runner.searcher(search, &plan)(board, &limits, &mut Workspace::default())?.into_run()
        }
    };
    if let Some(moves) = &run.moves {
        assert!(problem.is_solved_by(board, moves), "a solution must replay");
    }
    Ok(run)
}

/// One search from each of some solvable boards, on all threads.
pub(crate) fn runs_from(
    boards: &[Board],
    search: &Search,
    problem: &Problem,
    max_nodes: u64,
    solver: &mut Solver,
    stage: Stage,
) -> Result<Vec<Run>> {
    // A few short runs would not repay working out the heuristic for every state.
    let workload = if boards.len() > 500 { Workload::Variants } else { Workload::OneStart };
    let plan = plan(search, problem, workload)?;
    if plan.shortcut == Some(Shortcut::Counted) {
        let count = |board: &Board| {
            let instance = Instance { board: board.clone(), problem: problem.clone() };
            Ok(counted(search, &plan, &instance, None, solver)?.expect("such a board has a table"))
        };
        return boards.iter().map(count).collect();
    }
    let runner = Runner::new(search, &plan, problem, stage.context)?;
    let limits = Limits::new(max_nodes, stage.quiet());
    let start = || (runner.searcher(search, &plan), Workspace::default());
    parallel::map_with(boards.iter(), 1, start, |(searcher, workspace), board| {
        stage.check_cancel()?;
        Ok(searcher(board, &limits, workspace)?.into_run())
    })
}

/// The run, if the plan is to count its nodes without making them.
pub(crate) fn counted(
    search: &Search,
    plan: &Plan,
    Instance { board, problem }: &Instance,
    max_nodes: Option<u64>,
    solver: &mut Solver,
) -> Result<Option<Run>> {
    if plan.shortcut != Some(Shortcut::Counted) {
        return Ok(None);
    }
    // Such a search ignores prices, and finds the fewest moves.
    let first = |table: &Table, _: &Context| {
        table.classic().map_or(Ok(None), |table| table.first_solution(board, search.order))
    };
    let solution = solver.with_table(&problem.at_unit_cost(), first)?;
    let count = |moves: Vec<_>| {
        Walks::new(search, board.shape())
            .run(board.blank(), &moves, max_nodes)
            .priced(board, problem)
    };
    Ok(solution.flatten().map(count))
}

/// The first steps of the search from a solvable board.
pub(crate) fn trace_search(
    search: &Search,
    Instance { board, problem }: &Instance,
    max_nodes: Option<u64>,
    tracing: &Tracing,
    context: &Context,
) -> Result<Trace> {
    let plan = plan(search, problem, Workload::Plain)?;
    let runner = Runner::new(search, &plan, problem, context)?;
    let limits = Limits::new(max_nodes.unwrap_or(u64::MAX), context.quiet());
    runner.trace(search, &plan, board, limits, tracing)
}
