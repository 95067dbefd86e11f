//! `identify --log`: the first step of a program's own printout that a search could not have taken.

use super::Fault;
use super::bands::Model;
use crate::context::Context;
use crate::error::{Error, Result, Setting, bad_input};
use crate::heuristic::Estimator;
use crate::heuristic::values::{Billionths, ONE};
use crate::input::Instance;
use crate::jobs::printout::{PrintedBoard, Printout, paths_to};
use crate::search::{Evaluation, Family, Prune, Search, Selection};
use crate::tiles::{Board, Move, Problem, Shape};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// Fewer steps than this fit many searches.
const TELLING_STEPS: usize = 5;

/// Holds the boards that a program took, in order, against a search with any ties.
pub(crate) struct LogJob {
    problem: Problem,
    start: Board,
    steps: Vec<PrintedBoard>,
}

/// What a [`LogJob`] found.
#[derive(Clone, Debug)]
pub(crate) struct CheckedLog {
    pub search: Search,
    pub instance: Instance,
    /// How many boards the log has, up to the goal.
    pub steps: usize,
    pub wrong_step: Option<WrongStep>,
    /// Another search, or the same one to another usual goal, that could have taken every step.
    pub alternative: Option<Alternative>,
    /// Whether the boards are one path to the goal, and so may be the solution and no log.
    pub is_path: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct WrongStep {
    /// From 1.
    pub number: usize,
    pub line: usize,
    pub board: Board,
    pub h: Billionths,
    /// `None` if no move from the earlier boards leads to it, or none that has not been used.
    pub g: Option<u32>,
    /// The step that took it before.
    pub earlier_step: Option<usize>,
    /// A board that could have been taken.
    pub expected: Option<WaitingBoard>,
}

#[derive(Clone, Debug)]
pub(crate) struct WaitingBoard {
    pub board: Board,
    pub g: u32,
    pub h: Billionths,
    /// The step that generated it, or 0 for the start.
    pub generated_at: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Alternative {
    Goal(&'static str),
    Search { search: Box<Search>, faults: Vec<Fault> },
}

impl LogJob {
    /// `problem_for` gives the problem of a shape. The log's boards have the first of the `shapes` that any has.
    pub fn new(
        printout: &Printout,
        start: Option<Board>,
        shapes: &[Shape],
        problem_for: impl Fn(Shape) -> Result<Problem>,
    ) -> Result<LogJob> {
        let mut found =
            shapes.iter().map(|&shape| printout.boards(shape)).filter(|boards| !boards.is_empty());
        let Some(boards) = found.next() else {
            return Err(bad_input!(
                "the log has no {} board. If its boards have another size, give ",
                shapes[0]
            )
            .naming(Setting::Size)
            .then(&format!(". It ends: {}", printout.ending())));
        };
        let problem = problem_for(boards[0].board.shape())?;
        problem.classic_goal("identify")?;
        let Some((start, steps)) = printout.steps_of_search(boards, problem.target(), start) else {
            return Err(Error::input(
                "the log has only boards that were generated, and none that was taken",
            ));
        };
        Ok(LogJob { problem, start, steps })
    }

    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    pub fn check(&self, search: &Search, context: &Context) -> Result<CheckedLog> {
        if !matches!(search.algorithm.family, Family::Frontier(selection) if selection != Selection::Best(Evaluation::Expression))
            || search.is_batched()
        {
            let error = bad_input!(
                "a log can be held against bfs, dfs, ucs, greedy or astar, and not {}: change ",
                search.label()
            );
            return Err(error.naming(Setting::Searches));
        }
        let LogJob { problem, start, steps } = self;
        let wrong_step = self.first_wrong_step(search, problem, context)?;
        let is_telling = wrong_step.is_some() && steps.len() >= TELLING_STEPS;
        let alternative = if is_telling { self.alternative(search, context)? } else { None };
        let path = paths_to(problem.target(), start, steps).pop();
        Ok(CheckedLog {
            search: search.unprepared(),
            instance: Instance { board: start.clone(), problem: problem.clone() },
            steps: steps.len(),
            wrong_step,
            alternative,
            is_path: path.is_some_and(|path| path.tiles.len() + 1 >= steps.len()),
        })
    }

    fn alternative(&self, asked: &Search, context: &Context) -> Result<Option<Alternative>> {
        for (name, goal) in
            self.problem.other_usual_goals().filter(|_| asked.heuristic.is_built_in())
        {
            if self.first_wrong_step(asked, &Problem::new(&goal), context)?.is_none() {
                return Ok(Some(Alternative::Goal(name)));
            }
        }
        for Model { search, faults, .. } in Model::one_of_each_kind(asked) {
            if self.first_wrong_step(&search, &self.problem, context)?.is_none() {
                return Ok(Some(Alternative::Search {
                    search: search.unprepared().into(),
                    faults,
                }));
            }
        }
        Ok(None)
    }

    fn first_wrong_step(
        &self,
        search: &Search,
        problem: &Problem,
        context: &Context,
    ) -> Result<Option<WrongStep>> {
        let estimator = search.heuristic.prepare(problem, context)?;
        let mut frontier = Frontier {
            search,
            estimator,
            context,
            states: FxHashMap::default(),
            waiting: BTreeSet::new(),
            boards: Vec::new(),
        };
        frontier.add(&self.start, 0, 0)?;
        // A program may print only the boards after the start.
        if self.steps.first().is_some_and(|first| first.board != self.start) {
            frontier.take(&self.start, 0)?;
        }
        for (number, PrintedBoard { board, lines }) in (1..).zip(&self.steps) {
            context.check_cancel_at(number)?;
            if !frontier.take(board, number)? {
                let state = frontier.states.get(board);
                return Ok(Some(WrongStep {
                    number,
                    line: lines.first,
                    board: board.clone(),
                    h: frontier.estimator.value(board.tiles(), Some(context))?,
                    g: state.and_then(|state| state.nodes.iter().map(|node| node.g).min()),
                    earlier_step: state.and_then(|state| state.taken_at),
                    expected: frontier.best(),
                }));
            }
        }
        Ok(None)
    }
}

/// The nodes that a program may hold, whatever it does about duplicates.
///
/// It may take any node whose key is no higher than that of every state that it has not expanded. So it need not expand a state
/// again, but it may.
struct Frontier<'a> {
    search: &'a Search,
    estimator: Estimator,
    context: &'a Context,
    states: FxHashMap<Board, State>,
    /// The best node of each state that has not been expanded.
    waiting: BTreeSet<Node>,
    /// By their numbers.
    boards: Vec<Board>,
}

struct State {
    number: usize,
    h: Billionths,
    /// Those that have been generated and not taken.
    nodes: Vec<Node>,
    taken_at: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Node {
    key: i128,
    state: usize,
    g: u32,
    generated_at: usize,
}

impl Frontier<'_> {
    fn add(&mut self, board: &Board, g: u32, step: usize) -> Result<()> {
        if !self.states.contains_key(board) {
            let h = self.estimator.value(board.tiles(), Some(self.context))?;
            self.states.insert(
                board.clone(),
                State { number: self.boards.len(), h, nodes: Vec::new(), taken_at: None },
            );
            self.boards.push(board.clone());
        } else if self.search.prune == Prune::Seen
            && self.search.algorithm.ranking() == Some(Evaluation::Cost)
        {
            return Ok(());
        }
        let state = self.states.get_mut(board).expect("it has been added");
        let weight = self.search.weight;
        let key = match self.search.algorithm.family {
            Family::Frontier(Selection::Oldest) => g.into(),
            Family::Frontier(Selection::Newest) => -(step as i128),
            Family::Frontier(Selection::Best(Evaluation::Estimate)) => state.h.into(),
            _ => (i128::from(g) * i128::from(ONE) * weight.denominator)
                .saturating_add(weight.numerator.saturating_mul(state.h.into())),
        };
        let node = Node { key, state: state.number, g, generated_at: step };
        let best = state.nodes.iter().min().copied();
        // A depth-first search may leave a state where it was first queued.
        let is_better = best.is_none_or(|best| {
            node < best
                && !matches!(self.search.algorithm.family, Family::Frontier(Selection::Newest))
        });
        if state.taken_at.is_none() && is_better {
            if let Some(best) = best {
                self.waiting.remove(&best);
            }
            self.waiting.insert(node);
        }
        state.nodes.push(node);
        Ok(())
    }

    /// Expands the board's best node, unless the search could not have.
    fn take(&mut self, board: &Board, step: usize) -> Result<bool> {
        let Some(state) = self.states.get_mut(board) else { return Ok(false) };
        let Some((place, &node)) = state.nodes.iter().enumerate().min_by_key(|&(_, node)| node)
        else {
            return Ok(false);
        };
        if self.waiting.first().is_some_and(|best| best.key < node.key) {
            return Ok(false);
        }
        for node in state.nodes.iter().filter(|_| state.taken_at.is_none()) {
            self.waiting.remove(node);
        }
        state.nodes.swap_remove(place);
        state.taken_at = Some(step);
        if self.search.limit != Some(node.g) {
            for child in Move::ALL.into_iter().filter_map(|direction| board.after(direction)) {
                self.add(&child, node.g + 1, step)?;
            }
        }
        Ok(true)
    }

    fn best(&self) -> Option<WaitingBoard> {
        let &Node { state, g, generated_at, .. } = self.waiting.first()?;
        let board = self.boards[state].clone();
        Some(WaitingBoard { h: self.states[&board].h, board, g, generated_at })
    }
}
