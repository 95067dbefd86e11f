//! Every board's best moves and number of solutions, worked out once for a small space.

use super::Optimal;
use crate::puzzle::{Board, Move};
use crate::rank::Stepper;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

pub(super) const MAX_ATLAS_CELLS: usize = 10;

/// One walk down the table costs about as much as this many states of an atlas.
const STATES_PER_WALK: u64 = 128;

pub(super) struct Atlas {
    stepper: Stepper,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    solutions: u16,
    distance: u8,
    /// A bit for each optimal [`Move`].
    best: u8,
}

impl Atlas {
    /// Each board passes its number of solutions on to its farther neighbours.
    pub fn new(goal: &Board) -> Atlas {
        let stepper = Stepper::new(goal.shape());
        let mut entries = vec![Entry::default(); stepper.states()];
        let mut queue = vec![stepper.code(goal.tiles())];
        entries[stepper.index(queue[0])].solutions = 1;
        for next in 0..entries.len() {
            let code = queue[next];
            let own = entries[stepper.index(code)];
            for direction in Move::ALL.into_iter().filter(|&it| own.best >> it as u8 & 1 == 0) {
                let Some(farther) = stepper.after(code, direction) else { continue };
                let entry = &mut entries[stepper.index(farther)];
                if entry.solutions == 0 {
                    queue.push(farther);
                }
                entry.solutions += own.solutions;
                entry.distance = own.distance + 1;
                entry.best |= 1 << direction.opposite() as u8;
            }
        }
        Atlas { stepper, entries }
    }

    pub fn solution_counts(&self) -> impl Iterator<Item = u64> {
        self.entries.iter().map(|it| it.solutions.into())
    }

    /// For a board that can reach the goal.
    pub fn solve(&self, board: &Board) -> Optimal {
        let mut code = self.stepper.code(board.tiles());
        let first = self.entries[self.stepper.index(code)];
        let step = |_| {
            let best = self.entries[self.stepper.index(code)].best;
            let direction = Move::ALL[best.trailing_zeros() as usize];
            code = self.stepper.after(code, direction).expect("a best move is legal");
            direction
        };
        Optimal {
            moves: (0..first.distance).map(step).collect(),
            best_moves: Move::ALL
                .into_iter()
                .filter(|&it| first.best >> it as u8 & 1 == 1)
                .collect(),
            solutions: first.solutions.into(),
        }
    }
}

/// An atlas that is made once walks have cost as much as it does.
#[derive(Default)]
pub(super) struct LazyAtlas {
    walks: AtomicU64,
    atlas: OnceLock<Atlas>,
}

impl LazyAtlas {
    pub fn when_worthwhile(&self, goal: &Board) -> Option<&Atlas> {
        self.atlas.get().or_else(|| {
            let states = goal.shape().states().filter(|_| goal.tiles().len() <= MAX_ATLAS_CELLS)?;
            // Exactly one caller meets the mark, and the others walk on meanwhile.
            let due = self.walks.fetch_add(1, Ordering::Relaxed) == 16 + states / STATES_PER_WALK;
            due.then(|| self.atlas.get_or_init(|| Atlas::new(goal)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rank::Indexer;
    use crate::table::Table;

    #[test]
    fn the_atlas_agrees_with_walking_the_table() {
        for (size, stride) in [("2x2", 1), ("2x3", 1), ("4x2", 3), ("3x3", 17), ("2x5", 499)] {
            let goal = Board::spiral(size.parse().unwrap());
            let (atlas, table) = (Atlas::new(&goal), Table::new(&goal).unwrap());
            let indexer = Indexer::new(&goal);
            for board in (0..indexer.states()).step_by(stride).map(|it| indexer.board(it)) {
                assert_eq!(Some(atlas.solve(&board)), table.solve_by_walking(&board).unwrap());
            }
        }
    }
}
