//! A problem with a heuristic, as searches take it.

use super::Estimator;
use super::built_in::{Additive, Formula};
use super::estimator::Rule;
use super::values::Estimate;
use crate::context::Context;
use crate::domain::Domain;
use crate::error::{Error, Result};
use crate::tiles::{Board, Operator, Problem};
use std::cell::RefCell;
use std::sync::Arc;

/// The [`Domain`] of a [`Problem`] together with a heuristic. It is what [`Search::custom`](crate::Search::custom) gives
/// your algorithm.
///
/// If the heuristic fails, it is 0 from then on, and [`Domain::check`] gives the error.
pub struct InformedProblem {
    estimator: Estimator,
    /// The estimator's, if it is built in.
    formula: Option<Arc<Formula>>,
    pub(crate) context: Context,
    failure: RefCell<Option<Error>>,
}

impl InformedProblem {
    /// The problem is the one that the estimator was prepared for.
    pub fn new(estimator: &Estimator, context: &Context) -> InformedProblem {
        let formula =
            if let Rule::Formula(formula) = &estimator.rule { Some(formula.clone()) } else { None };
        InformedProblem {
            estimator: estimator.clone(),
            formula,
            context: context.clone(),
            failure: RefCell::default(),
        }
    }

    /// The goal and the cost.
    pub fn problem(&self) -> &Problem {
        &self.estimator.problem
    }

    /// For a board that can reach the goal.
    pub(crate) fn estimate(&self, tiles: &[u8]) -> Estimate {
        if let Some(formula) = &self.formula {
            return formula.estimate(tiles);
        }
        let mut estimate = 0;
        self.estimate_all(tiles, &mut |_, found| estimate = found);
        estimate
    }

    /// Gives `take` the place and the estimate of each of several boards, until the heuristic fails.
    pub(crate) fn estimate_all(&self, tiles: &[u8], take: &mut dyn FnMut(usize, Estimate)) {
        let mut failure = self.failure.borrow_mut();
        if failure.is_none() {
            *failure = self.estimator.ask(tiles, &self.context, take).err();
        }
    }

    /// Whether the heuristic is the user's own, and so may be slow to ask about one board at a time.
    #[inline]
    pub(crate) fn prefers_batches(&self) -> bool {
        self.formula.is_none()
    }

    /// Moves the blank `to` a neighbouring cell, and gives the new estimate from the old.
    #[inline]
    pub(crate) fn slide(&self, h: Estimate, tiles: &mut [u8], blank: usize, to: usize) -> Estimate {
        if let Some(formula) = &self.formula {
            return formula.slide(h, tiles, blank, to);
        }
        tiles.swap(blank, to);
        self.estimate(tiles)
    }

    #[inline]
    pub(crate) fn additive(&self) -> Option<&Additive> {
        if let Formula::Additive(additive) = self.formula.as_deref()? {
            Some(additive)
        } else {
            None
        }
    }
}

impl Domain for InformedProblem {
    type State = Board;
    type Action = Operator;

    fn is_goal(&self, board: &Board) -> bool {
        self.problem().is_goal(board)
    }

    fn actions(&self, board: &Board) -> impl Iterator<Item = Operator> {
        self.problem().actions(board)
    }

    fn apply(&self, board: &mut Board, operator: Operator) {
        self.problem().apply(board, operator);
    }

    fn inverse(&self, operator: Operator) -> Option<Operator> {
        Some(operator.opposite())
    }

    fn action_cost(&self, board: &Board, operator: Operator) -> u64 {
        self.problem().action_cost(board, operator)
    }

    /// It is 0 for a board that cannot reach the goal.
    fn heuristic(&self, board: &Board) -> i64 {
        if self.problem().is_solvable_from(board) { self.estimate(board.tiles()) } else { 0 }
    }

    fn heuristic_unit(&self) -> i64 {
        self.estimator.unit()
    }

    fn goal_state(&self) -> Option<Board> {
        self.problem().goal_state()
    }

    fn action_length(&self, operator: Operator) -> u32 {
        operator.slides().into()
    }

    fn check(&self) -> Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }
}
