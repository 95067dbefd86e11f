//! The optimal solutions of a board, found by following every best move.
//!
//! A solution ends with the first move that meets the goal. A run may pass through one goal and end at another.

use crate::domain::{Domain, Successor};
use crate::error::{Error, Result, past_limit};
use crate::numbers::narrow;
use crate::text::grouped;
use crate::tiles::{Board, Move, Operator, Problem};
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

/// Optimal play spreads over nowhere near this many states.
const MAX_STATES_ON_ROUTES: usize = 1 << 22;
const MAX_LISTED_SOLUTIONS: u64 = 1_000_000;

/// The optimal solutions of one board.
pub(crate) struct OptimalSolutions {
    pub cost: u32,
    /// The alphabetically first.
    pub moves: Vec<Move>,
    /// Every move that starts one.
    pub best: Vec<Operator>,
    pub count: u64,
}

/// A state that optimal play comes to.
struct TreeState {
    board: Board,
    /// The alphabetically first way there.
    moves: Vec<Move>,
    ways: u64,
}

/// What can tell the best moves from the others: a table, or a search.
pub(crate) trait OptimalMoves {
    /// It is the same for boards that are one state.
    type State: Ord;

    fn state(&self, board: &Board) -> Self::State;

    fn is_end(&self, board: &Board) -> bool;

    /// The moves that start an optimal solution, for a board that optimal play has `spent` so much to reach. It is
    /// not the end.
    fn best_successors(&self, board: &Board, spent: u32)
    -> Result<Vec<Successor<Board, Operator>>>;

    /// The error for best moves that never end.
    fn lost(&self) -> Error;

    /// The moves that pass the test.
    fn successors_that(
        &self,
        board: &Board,
        problem: &Problem,
        mut is_best: impl FnMut(&Successor<Board, Operator>) -> Result<bool>,
    ) -> Result<Vec<Successor<Board, Operator>>> {
        let mut best: Vec<Successor<Board, Operator>> = Vec::new();
        for next in problem.successors(board) {
            if is_best(&next)? {
                best.push(next);
            }
        }
        if best.is_empty() { Err(self.lost()) } else { Ok(best) }
    }

    /// For a board that can reach the goal.
    fn optimal_solutions(&self, board: &Board) -> Result<OptimalSolutions> {
        // By the cost so far and then by state, so that all ways into a state are known before it is left.
        let start = TreeState { board: board.clone(), moves: Vec::new(), ways: 1 };
        let mut open = BTreeMap::from([((0, self.state(board)), start)]);
        let mut best = Vec::new();
        let mut found: Option<OptimalSolutions> = None;
        for _ in 0..MAX_STATES_ON_ROUTES {
            let Some(((cost, _), TreeState { board, moves, ways })) = open.pop_first() else {
                return found
                    .map(|optimal_solutions| OptimalSolutions { best, ..optimal_solutions })
                    .ok_or_else(|| self.lost());
            };
            if self.is_end(&board) {
                found = Some(match found {
                    None => OptimalSolutions { cost, moves, best: Vec::new(), count: ways },
                    Some(other) => OptimalSolutions {
                        moves: moves.min(other.moves),
                        count: other.count.saturating_add(ways),
                        ..other
                    },
                });
                continue;
            }
            for Successor { action: operator, cost: price, state: board } in
                self.best_successors(&board, cost)?
            {
                best.extend(moves.is_empty().then_some(operator));
                let moves = moves.iter().copied().chain(operator.moves()).collect();
                match open.entry((cost + narrow::<u32>(price), self.state(&board))) {
                    Entry::Vacant(entry) => drop(entry.insert(TreeState { board, moves, ways })),
                    Entry::Occupied(mut entry) => {
                        let known = entry.get_mut();
                        known.ways = known.ways.saturating_add(ways);
                        known.moves = moves.min(std::mem::take(&mut known.moves));
                    }
                }
            }
        }
        Err(self.lost())
    }

    /// In alphabetical order, for a board that can reach the goal.
    fn all_solutions(&self, board: &Board) -> Result<Vec<Vec<Move>>> {
        let count = self.optimal_solutions(board)?.count;
        if count > MAX_LISTED_SOLUTIONS {
            return Err(past_limit!(
                "{board} has {} optimal solutions, and at most {} are listed",
                grouped(count),
                grouped(MAX_LISTED_SOLUTIONS)
            ));
        }
        let mut solutions = Vec::new();
        let mut unfinished = vec![(board.clone(), Vec::new(), 0)];
        while let Some((board, moves, spent)) = unfinished.pop() {
            if self.is_end(&board) {
                solutions.push(moves);
                continue;
            }
            for Successor { action: operator, cost: price, state: board } in
                self.best_successors(&board, spent)?
            {
                let moves = moves.iter().copied().chain(operator.moves()).collect();
                unfinished.push((board, moves, spent + narrow::<u32>(price)));
            }
        }
        solutions.sort_unstable();
        Ok(solutions)
    }
}
