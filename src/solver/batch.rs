//! The boards of a batch that are still being searched.

use super::allowance::{Allowance, Effort};
use super::proof::Proof;
use super::sharing::shorten_and_prove;
use super::short::Shortener;
use super::turns::Turns;
use super::{Aim, Solution};
use crate::context::Context;
use crate::error::Result;
use crate::limits::MAX_ROUTINE_PROOF_CELLS;
use crate::puzzle::{Board, Problem};
use rayon::prelude::*;
use std::sync::Arc;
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
    is_handed_on: bool,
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
                let proof = Proof::new(time_limit);
                let proof = if self.aim == Aim::Shortest { proof.with_reserve() } else { proof };
                self.open.push(OpenBoard { place, board, proof, is_handed_on: false });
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
        if self.aim != Aim::Shortest {
            return self.advance(seek, Effort::FULL, true);
        }
        let problem = self.problem;
        let shared: Seeker = &|proof, board, allowance| {
            shorten_and_prove(proof, board, problem, seek, allowance.context)
        };
        self.advance(shared, Effort::FULL, true)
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
    /// the others get the best solution that is known.
    pub fn advance(&mut self, seek: Seeker, effort: Effort, is_last: bool) -> Result<()> {
        let mut boards = std::mem::take(&mut self.open);
        let step = |open: &mut OpenBoard| {
            let allowance = Allowance::new(effort, open.proof.time_left, self.context);
            seek(&mut open.proof, open.board, &allowance)?;
            self.context.check_cancel()?;
            open.proof.time_left = allowance.time_left();
            if open.proof.moves.is_some() || is_last {
                self.hand_on(open, self.aim == Aim::AnySolution, self.context)?;
            }
            Ok(())
        };
        let outcome = if effort.is_parallel {
            boards.iter_mut().try_for_each(step)
        } else {
            // Threads take the boards in order, so that the first answers come first.
            boards.iter_mut().par_bridge().try_for_each(step)
        };
        boards.retain(|open| !open.is_handed_on);
        self.open = boards;
        outcome
    }

    /// After a cancel, gives the board whose turn it is the best solution so far.
    pub fn hand_on_interrupted(&mut self) -> Result<()> {
        let Some(mut open) = self.open.drain(..).next() else { return Ok(()) };
        // A small board has had no beam yet.
        let wants_beam =
            open.proof.unproved.is_none() || open.board.tiles().len() <= MAX_ROUTINE_PROOF_CELLS;
        self.hand_on(&mut open, wants_beam, &self.context.clone().cancel_flag(Arc::default()))
    }

    /// A board that is not proved gets a brief beam search, if it `wants_beam`.
    fn hand_on(&self, open: &mut OpenBoard, wants_beam: bool, context: &Context) -> Result<()> {
        let OpenBoard { place, board, ref proof, .. } = *open;
        let problem = self.problem;
        let moves = proof.moves.clone().unwrap_or_else(|| {
            let mut shortener = Shortener::new(board, problem, context);
            proof.unproved.iter().cloned().for_each(|moves| shortener.offer(moves));
            if wants_beam {
                shortener.brief_round();
            }
            shortener.best
        });
        context.check_cancel()?;
        assert!(problem.is_solved_by(board, &moves), "a solution must replay");
        let solution = Solution::from_search(problem.cost_of(board, &moves), moves, proof.bound);
        open.is_handed_on = true;
        self.turns.finish(place, Some(solution))
    }
}
