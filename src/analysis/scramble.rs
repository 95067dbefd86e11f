//! Boards that random moves lead to.

use super::draw::Dice;
use crate::numbers::narrow;
use crate::puzzle::{Board, Move, Problem, Stride};
use smallvec::SmallVec;

/// One of the `starts`, each as likely as the others, after so many random moves.
pub(super) fn scramble_one_of(
    starts: &[Board],
    moves: u32,
    problem: &Problem,
    dice: &mut Dice,
) -> Board {
    let mut scramble =
        Scramble::of(starts[narrow::<usize>(dice.below(starts.len() as u64))].clone());
    for _ in 0..moves {
        scramble.step(problem, dice);
    }
    scramble.board
}

/// A board that is being scrambled.
#[derive(Clone)]
pub(super) struct Scramble {
    pub board: Board,
    last: Option<Move>,
}

impl Scramble {
    pub fn of(board: Board) -> Scramble {
        Scramble { board, last: None }
    }

    /// Makes one move, each as likely as the others, and gives what the move that undoes it costs. It does not undo
    /// the last, nor under `multi-tile` lengthen or shorten that.
    pub fn step(&mut self, problem: &Problem, dice: &mut Dice) -> u32 {
        let shape = problem.shape();
        let has_runs = problem.cost().has_runs();
        let mut strides = SmallVec::<[Stride; 8]>::new();
        for direction in Move::ALL {
            if self.last == Some(direction.opposite()) || (has_runs && self.last == Some(direction))
            {
                continue;
            }
            let cells = std::iter::successors(Some(self.board.blank()), |&cell| {
                shape.step(cell, direction)
            });
            let lengths = (1..=if has_runs { u8::MAX } else { 1 }).zip(cells.skip(1));
            strides.extend(lengths.map(|(slides, _)| Stride { direction, slides }));
        }
        let stride = strides[narrow::<usize>(dice.below(strides.len() as u64))];
        let tile = stride
            .moves()
            .filter_map(|direction| self.board.slide(direction))
            .fold(0, |_, tile| tile);
        self.last = Some(stride.direction);
        problem.cost().of_slide(tile, stride.direction.opposite(), None).into()
    }
}
