//! The optimal solutions of a board, read by walking down a [`GeneralTable`].
//!
//! A solution ends as soon as the goal is met, even within a run of slides.

use super::{Chart, GeneralTable};
use crate::error::{Result, past_limit};
use crate::puzzle::{Board, Move, Stride, Successor};
use crate::text::grouped;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

/// No table of residues is this deep, so a longer walk means false data.
const MAX_RESIDUE_DISTANCE: u32 = 255;
/// Nor does optimal play spread over anywhere near this many states.
const MAX_STATES_ON_ROUTES: usize = 1 << 22;
const MAX_LISTED_SOLUTIONS: u64 = 1_000_000;

/// The optimal solutions of one board.
pub(crate) struct Routes {
    pub cost: u32,
    /// The alphabetically first.
    pub moves: Vec<Move>,
    /// Every move that starts one.
    pub best: Vec<Stride>,
    pub count: u64,
}

/// A state that optimal play comes to.
struct Junction {
    board: Board,
    /// The alphabetically first way there.
    moves: Vec<Move>,
    ways: u64,
}

impl GeneralTable {
    fn is_end(&self, board: &Board) -> bool {
        match &*self.chart {
            Chart::Subgoal(space) => space.is_goal(board.tiles()),
            Chart::Framed(_) | Chart::Listed(_) | Chart::Pattern(_) => {
                self.problem().is_goal(board)
            }
        }
    }

    /// The moves that start an optimal solution, for a board that can reach the goal and is not there.
    fn best_successors(&self, board: &Board) -> Result<Vec<Successor>> {
        let own = self.value(board)?;
        let mut best: Vec<Successor> = Vec::new();
        for next in self.problem().successors(board) {
            let through = self.value(&next.board)? + next.price;
            let is_best = own == if self.chart.holds_residues() { through % 3 } else { through };
            let passes_goal = best.last().is_some_and(|shorter| {
                shorter.stride.direction == next.stride.direction && self.is_end(&shorter.board)
            });
            if is_best && !passes_goal {
                best.push(next);
            }
        }
        if best.is_empty() { Err(self.values.false_data()) } else { Ok(best) }
    }

    fn is_too_deep(&self, cost: u32) -> bool {
        self.chart.holds_residues() && cost > MAX_RESIDUE_DISTANCE
    }

    /// For a board that can reach the goal.
    pub fn distance(&self, board: &Board) -> Result<u32> {
        if !self.chart.holds_residues() {
            return self.value(board);
        }
        let mut board = board.clone();
        for distance in 0..=MAX_RESIDUE_DISTANCE {
            if self.is_end(&board) {
                return Ok(distance);
            }
            board = self.best_successors(&board)?.swap_remove(0).board;
        }
        Err(self.values.false_data())
    }

    /// For a board that can reach the goal.
    pub fn routes(&self, board: &Board) -> Result<Routes> {
        // By the cost so far and then by slot, so that all ways into a state are known before it is left.
        let start = Junction { board: board.clone(), moves: Vec::new(), ways: 1 };
        let mut open = BTreeMap::from([((0, 0), start)]);
        let mut best = Vec::new();
        let mut found: Option<Routes> = None;
        for _ in 0..MAX_STATES_ON_ROUTES {
            let Some(((cost, _), Junction { board, moves, ways })) = open.pop_first() else {
                return found
                    .map(|routes| Routes { best, ..routes })
                    .ok_or_else(|| self.values.false_data());
            };
            if self.is_too_deep(cost) {
                break;
            }
            if self.is_end(&board) {
                found = Some(match found {
                    None => Routes { cost, moves, best: Vec::new(), count: ways },
                    Some(other) => Routes {
                        moves: moves.min(other.moves),
                        count: other.count.saturating_add(ways),
                        ..other
                    },
                });
                continue;
            }
            for Successor { stride, price, board } in self.best_successors(&board)? {
                best.extend(moves.is_empty().then_some(stride));
                let moves = moves.iter().copied().chain(stride.moves()).collect();
                match open.entry((cost + price, self.chart.slot(board.tiles()))) {
                    Entry::Vacant(entry) => drop(entry.insert(Junction { board, moves, ways })),
                    Entry::Occupied(mut entry) => {
                        let known = entry.get_mut();
                        known.ways = known.ways.saturating_add(ways);
                        known.moves = moves.min(std::mem::take(&mut known.moves));
                    }
                }
            }
        }
        Err(self.values.false_data())
    }

    /// In alphabetical order, for a board that can reach the goal.
    pub fn all_solutions(&self, board: &Board) -> Result<Vec<Vec<Move>>> {
        let count = self.routes(board)?.count;
        if count > MAX_LISTED_SOLUTIONS {
            return Err(past_limit!(
                "{board} has {} optimal solutions, and at most {} are listed",
                grouped(count),
                grouped(MAX_LISTED_SOLUTIONS)
            ));
        }
        let mut solutions = Vec::new();
        let mut unfinished = vec![(board.clone(), Vec::new())];
        while let Some((board, moves)) = unfinished.pop() {
            if self.is_end(&board) {
                solutions.push(moves);
                continue;
            }
            for Successor { stride, board, .. } in self.best_successors(&board)? {
                unfinished.push((board, moves.iter().copied().chain(stride.moves()).collect()));
            }
        }
        solutions.sort_unstable();
        Ok(solutions)
    }
}
