//! Every optimal solution of a board that has no table. Once its distance is proved, a move is a best one if a search
//! finds a way on from there for just what is left.

use super::{Proof, SearchBudget};
use crate::domain::Successor;
use crate::error::{Error, Result, past_limit};
use crate::numbers::narrow;
use crate::solver::batch::IdaStar;
use crate::solver::{Detail, Solution};
use crate::table::OptimalMoves;
use crate::tiles::{Board, Move, Operator, Problem, Tiles};
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};

struct SearchedMoves<'a> {
    problem: &'a Problem,
    distance: u32,
    ida_star: IdaStar<'a>,
    search_budget: &'a SearchBudget<'a>,
    /// What is known of the distances of the boards that were tried.
    known: RefCell<FxHashMap<Board, KnownDistance>>,
    is_cut: Cell<bool>,
}

#[derive(Clone, Copy)]
enum KnownDistance {
    Exactly(u32),
    Above(u32),
}

/// The solution with all the `detail` asked for, from one that is optimal. `None` if the budget ran out first.
pub(crate) fn in_detail(
    board: &Board,
    optimal: &[Move],
    problem: &Problem,
    detail: Detail,
    ida_star: IdaStar,
    search_budget: &SearchBudget,
) -> Result<Option<Solution>> {
    let distance = problem.cost_of(board, optimal);
    let searched = SearchedMoves {
        problem,
        distance,
        ida_star,
        search_budget,
        known: RefCell::default(),
        is_cut: false.into(),
    };
    searched.learn(board, optimal);
    let solution = searched
        .optimal_solutions(board)
        .map(Solution::from_optimal_solutions)
        .and_then(|solution| match detail {
            Detail::AllSolutions => Ok(solution.with_all(searched.all_solutions(board)?)),
            Detail::OneSolution | Detail::BestMoves => Ok(solution),
        });
    if searched.is_cut.get() { Ok(None) } else { solution.map(Some) }
}

impl SearchedMoves<'_> {
    /// Notes the distance of each board along an optimal solution.
    fn learn(&self, board: &Board, optimal: &[Move]) {
        let mut known = self.known.borrow_mut();
        let mut left = self.problem.cost_of(board, optimal);
        let mut board = board.clone();
        known.insert(board.clone(), KnownDistance::Exactly(left));
        for slides in self.problem.cost().split(optimal) {
            left -= self.problem.cost_of(&board, slides);
            board = board.after_all(slides).expect("the moves are legal");
            known.insert(board.clone(), KnownDistance::Exactly(left));
        }
    }

    /// The board must be no nearer than `distance`.
    fn is_at(&self, board: &Board, distance: u32) -> Result<bool> {
        match self.known.borrow().get(board) {
            Some(&KnownDistance::Exactly(own)) => return Ok(own == distance),
            Some(&KnownDistance::Above(bound)) if bound >= distance => return Ok(false),
            Some(KnownDistance::Above(_)) | None => {}
        }
        let mut proof = Proof { bound: distance, ceiling: distance, ..Proof::new(None) };
        (self.ida_star)(&mut proof, board, self.search_budget)?;
        if let Some(moves) = proof.moves {
            self.learn(board, &moves);
            return Ok(true);
        }
        if proof.bound == distance {
            self.is_cut.set(true);
            return Err(Error::Cancelled);
        }
        self.known.borrow_mut().insert(board.clone(), KnownDistance::Above(distance));
        Ok(false)
    }
}

impl OptimalMoves for SearchedMoves<'_> {
    type State = Tiles;

    fn state(&self, board: &Board) -> Tiles {
        Tiles::from_slice(board.tiles())
    }

    fn is_end(&self, board: &Board) -> bool {
        self.problem.is_goal(board)
    }

    fn best_successors(
        &self,
        board: &Board,
        spent: u32,
    ) -> Result<Vec<Successor<Board, Operator>>> {
        self.successors_that(board, self.problem, |next| {
            let left = self.distance.checked_sub(spent + narrow::<u32>(next.cost));
            left.map_or(Ok(false), |left| self.is_at(&next.state, left))
        })
    }

    fn lost(&self) -> Error {
        past_limit!("the optimal solutions pass through too many boards to be counted")
    }
}
