//! IDA* for a classic problem. It finds the alphabetically first optimal solution, so that neither the lower bound nor
//! the number of threads bears on the answer.

use super::allowance::{Allowance, Effort, NODES_PER_CHECK, Proof, SUBTREES};
use super::bounds::{LowerBound, Slide};
use crate::error::Result;
use crate::numbers::narrow;
use crate::puzzle::{Board, Move, Neighbours, Problem};
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The search recurses, and this depth fits any thread's stack.
const MAX_BOUND: u32 = 4000;

/// A node near the root, below which one thread searches.
#[derive(Clone)]
struct Subtree<S> {
    state: S,
    blank: usize,
    moves: Vec<Move>,
}

/// What the threads of one search share.
struct Shared<'a> {
    allowance: &'a Allowance<'a>,
    bound: u32,
    /// The first subtree known to hold a solution.
    first_solved: AtomicUsize,
}

/// One thread's search of one subtree.
struct Descent<'a, B> {
    lower_bound: &'a B,
    neighbours: &'a Neighbours,
    shared: &'a Shared<'a>,
    subtree: usize,
    nodes: u64,
    /// The solution from its end, or `None` while there is none.
    moves: Option<Vec<Move>>,
}

impl Proof {
    /// Searches on until the board is solved, or the allowance is spent.
    pub fn seek_shortest<B: LowerBound>(
        &mut self,
        lower_bound: &B,
        board: &Board,
        problem: &Problem,
        allowance: &Allowance,
    ) -> Result<()> {
        let (state, estimate) = lower_bound.start(board)?;
        let neighbours = board.shape().neighbours();
        let root = Subtree { state, blank: board.blank(), moves: Vec::new() };
        let mut shared = Shared {
            allowance,
            bound: self.bound.max(estimate),
            first_solved: AtomicUsize::new(usize::MAX),
        };
        while shared.bound <= MAX_BOUND {
            self.moves = iterate(lower_bound, &neighbours, &root, &shared);
            if self.moves.is_some() || allowance.is_spent() {
                break;
            }
            shared.bound += problem.assumptions().gap_step();
        }
        self.bound = shared.bound;
        Ok(())
    }
}

/// Looks for a solution of exactly the bound's length.
fn iterate<B: LowerBound>(
    lower_bound: &B,
    neighbours: &Neighbours,
    root: &Subtree<B::Position>,
    shared: &Shared,
) -> Option<Vec<Move>> {
    let search = |(subtree, mut top): (usize, Subtree<B::Position>)| {
        let mut descent =
            Descent { lower_bound, neighbours, shared, subtree, nodes: 0, moves: None };
        if !descent.should_stop() {
            let room = shared.bound - narrow::<u32>(top.moves.len());
            descent.visit(
                &mut top.state,
                top.blank,
                top.moves.last().map(|last| last.opposite()),
                room,
            );
        }
        shared.allowance.settle(descent.nodes);
        top.moves.extend(descent.moves?.into_iter().rev());
        shared.first_solved.fetch_min(subtree, Relaxed);
        Some((subtree, top.moves))
    };
    let found = match shared.allowance.effort {
        Effort::Nodes(_) => search((0, root.clone())),
        Effort::Full => {
            let subtrees =
                split(lower_bound, neighbours, root, shared.bound).into_iter().enumerate();
            subtrees.par_bridge().filter_map(search).min()
        }
    };
    found.map(|(_, moves)| moves)
}

/// The nodes at the first depth that has enough of them, in alphabetical order.
fn split<B: LowerBound>(
    lower_bound: &B,
    neighbours: &Neighbours,
    root: &Subtree<B::Position>,
    bound: u32,
) -> Vec<Subtree<B::Position>> {
    let mut level = vec![root.clone()];
    for room in (0..bound).rev() {
        if level.len() >= SUBTREES {
            break;
        }
        for Subtree { mut state, blank, moves } in std::mem::take(&mut level) {
            for (direction, to) in Move::ALL.into_iter().zip(neighbours[blank]) {
                let Some(to) = to else { continue };
                if moves.last() == Some(&direction.opposite()) {
                    continue;
                }
                lower_bound.descend(&mut state, Slide { blank, to: to.into() }, room, |state| {
                    let moves = [&moves[..], &[direction]].concat();
                    level.push(Subtree { state: state.clone(), blank: to.into(), moves });
                    false
                });
            }
        }
    }
    level
}

impl<B: LowerBound> Descent<'_, B> {
    /// Says whether the search is over, with a solution or without.
    fn visit(
        &mut self,
        state: &mut B::Position,
        blank: usize,
        back: Option<Move>,
        room: u32,
    ) -> bool {
        if room == 0 {
            self.moves = Some(Vec::new());
            return true;
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_CHECK) && self.report() {
            return true;
        }
        let lower_bound = self.lower_bound;
        for (direction, to) in Move::ALL.into_iter().zip(self.neighbours[blank]) {
            let Some(to) = to.map(usize::from) else { continue };
            if Some(direction) == back {
                continue;
            }
            let inner = |state: &mut B::Position| {
                self.visit(state, to, Some(direction.opposite()), room - 1)
            };
            if lower_bound.descend(state, Slide { blank, to }, room - 1, inner) {
                if let Some(moves) = &mut self.moves {
                    moves.push(direction);
                }
                return true;
            }
        }
        false
    }

    /// Adds to the shared count, and says whether to stop.
    #[cold]
    fn report(&self) -> bool {
        self.shared.allowance.report(self.shared.bound);
        self.should_stop()
    }

    fn should_stop(&self) -> bool {
        self.shared.first_solved.load(Relaxed) < self.subtree || self.shared.allowance.is_spent()
    }
}
