//! The boards of a batch that are still being searched.

use super::allowance::{Allowance, Effort};
use super::construct::construct_for;
use super::proof::Proof;
use super::turns::Turns;
use super::{Aim, Solution};
use crate::context::Context;
use crate::error::Result;
use crate::puzzle::{Board, Move, Problem};
use rayon::prelude::*;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// What a board may search on one thread before it gets them all.
const LONE_NODES: u64 = 1 << 19;

/// Searches on from a board, within an allowance.
pub(super) type Seeker<'a> = &'a (dyn Fn(&mut Proof, &Board, &Allowance) -> Result<()> + Sync);

pub(super) struct OpenBoard<'a> {
    /// Its place in the batch.
    pub place: usize,
    pub board: &'a Board,
    pub proof: Proof,
}

pub(super) struct Batch<'a, 'b> {
    pub problem: &'a Problem,
    pub aim: Aim,
    pub context: &'a Context,
    pub turns: &'a Turns<'b>,
    pub open: Vec<OpenBoard<'a>>,
}

impl<'a> Batch<'a, '_> {
    /// Opens the boards that can reach the goal, and hands on the others.
    pub fn admit(&mut self, boards: &'a [Board], time_limit: Option<Duration>) -> Result<()> {
        for (place, board) in boards.iter().enumerate() {
            if self.problem.is_solvable_from(board) {
                self.open.push(OpenBoard { place, board, proof: Proof::new(time_limit) });
            } else {
                self.turns.finish(place, None)?;
            }
        }
        Ok(())
    }

    /// A thread for each board first, then all threads for each board that is left.
    pub fn prove(&mut self, seek: Seeker) -> Result<()> {
        if self.open.len() > 1 {
            self.advance(seek, Effort::alone(LONE_NODES), false)?;
        }
        self.advance(seek, Effort::FULL, true)
    }

    /// The same, while there are `nodes_left`. It leaves open the boards that are not proved by then.
    pub fn prove_within(&mut self, seek: Seeker, nodes_left: &mut u64) -> Result<()> {
        let left = AtomicU64::new(*nodes_left);
        let counted: Seeker = &|proof, board, given| {
            let nodes = given.effort.nodes.min(left.load(Relaxed));
            let allowance =
                Allowance::new(Effort { nodes, ..given.effort }, given.time_left(), given.context);
            let sought = if nodes > 0 { seek(proof, board, &allowance) } else { Ok(()) };
            left.update(Relaxed, Relaxed, |left| left.saturating_sub(allowance.nodes()));
            sought
        };
        if self.open.len() > 1 {
            // Changing to all threads wastes a round, so boards stay on one for as long as the others have work.
            let waiting = (self.open.len() / rayon::current_num_threads() / 4).clamp(1, 8) as u64;
            self.advance(counted, Effort::alone(waiting * LONE_NODES), false)?;
        }
        self.advance(counted, Effort::FULL, false)?;
        *nodes_left = left.into_inner();
        Ok(())
    }

    /// Searches on, and hands on each board that is proved. If this `is_last` of the attempts,
    /// the others get a solution that is only valid.
    pub fn advance(&mut self, seek: Seeker, effort: Effort, is_last: bool) -> Result<()> {
        let problem = self.problem;
        let step = |OpenBoard { place, board, proof }: &mut OpenBoard| {
            let allowance = Allowance::new(effort, proof.time_left, self.context);
            seek(proof, board, &allowance)?;
            self.context.check_cancel()?;
            proof.time_left = allowance.time_left();
            let moves = match &proof.moves {
                Some(moves) => moves.clone(),
                None if is_last => cheapest_known(proof, board, problem),
                None => return Ok(()),
            };
            assert!(problem.is_solved_by(board, &moves), "a solution must replay");
            let solution =
                Solution::from_search(problem.cost_of(board, &moves), moves, proof.bound);
            self.turns.finish(*place, Some(solution))
        };
        if effort.is_parallel {
            self.open.iter_mut().try_for_each(step)?;
        } else {
            // Threads take the boards in order, so that the first answers come first.
            self.open.iter_mut().par_bridge().try_for_each(step)?;
        }
        self.open.retain(|open| open.proof.moves.is_none());
        Ok(())
    }
}

fn cheapest_known(proof: &mut Proof, board: &Board, problem: &Problem) -> Vec<Move> {
    let constructed = construct_for(board, problem);
    let is_cheaper =
        |moves: &Vec<Move>| problem.cost_of(board, moves) < problem.cost_of(board, &constructed);
    proof.unproved.take().filter(is_cheaper).unwrap_or(constructed)
}
