//! The boards of a batch that are still being searched.

use super::construct::construct;
use super::guides::Guide;
use super::proof::{Effort, Proof};
use super::turns::Turns;
use super::{Listener, Solution};
use crate::error::Result;
use crate::puzzle::Board;
use rayon::prelude::*;

/// What a board may search on one thread before it gets them all.
const LONE_NODES: u64 = 1 << 19;

pub(super) struct OpenBoard<'a> {
    /// Its place in the batch.
    pub place: usize,
    pub board: &'a Board,
    pub proof: Proof,
}

pub(super) struct Batch<'a, 'b> {
    pub goal: &'a Board,
    pub turns: &'a Turns<'b>,
    pub open: Vec<OpenBoard<'a>>,
}

impl Batch<'_, '_> {
    /// A thread for each board first, then all threads for each board that is left.
    pub fn prove(mut self, guide: &impl Guide, listener: &Listener) -> Result<()> {
        if self.open.len() > 1 {
            self.advance(guide, Effort::Nodes(LONE_NODES), false)?;
        }
        self.advance(guide, Effort::Full(listener), true)
    }

    /// Searches on, and hands on each board that is proved. If this `is_last` of the attempts,
    /// the others get a solution that is only valid.
    pub fn advance(&mut self, guide: &impl Guide, effort: Effort, is_last: bool) -> Result<()> {
        let step = |OpenBoard { place, board, proof }: &mut OpenBoard| {
            proof.advance(guide, board, effort)?;
            let Some(moves) =
                proof.moves.clone().or_else(|| is_last.then(|| construct(board, self.goal)))
            else {
                return Ok(());
            };
            assert_eq!(board.after_all(&moves).as_ref(), Some(self.goal), "a solution must replay");
            let solution =
                Solution { moves, lower_bound: proof.bound, best_moves: None, solutions: None };
            self.turns.finish(*place, Some(solution))
        };
        match effort {
            // Threads take the boards in order, so that the first answers come first.
            Effort::Nodes(_) => self.open.iter_mut().par_bridge().try_for_each(step)?,
            Effort::Full(_) => self.open.iter_mut().try_for_each(step)?,
        }
        self.open.retain(|open| open.proof.moves.is_none());
        Ok(())
    }
}
