//! One board that moves up and down a search tree, for searches that keep no record of states.

use super::{Prune, Search};
use crate::error::Result;
use crate::heuristic::{Estimate, Evaluator};
use crate::numbers::narrow;
use crate::puzzle::{Board, Move, Neighbours};
use smallvec::SmallVec;

#[derive(Clone, Copy)]
pub(crate) struct Offspring {
    pub direction: Move,
    pub h: Estimate,
}

pub(crate) struct Cursor<'a> {
    order: [Move; 4],
    prune: Prune,
    evaluator: Evaluator<'a>,
    neighbours: Neighbours,
    goal: &'a Board,
    home: usize,
    tiles: Vec<u8>,
    blank: usize,
    /// From the start to here.
    moves: Vec<Move>,
    /// For `prune=path`: the tiles before each of those moves.
    ancestors: Vec<u8>,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(search: &Search, goal: &'a Board, evaluator: Evaluator<'a>) -> Self {
        Cursor {
            order: search.order,
            prune: search.prune,
            evaluator,
            neighbours: goal.shape().neighbours(),
            goal,
            home: goal.blank(),
            tiles: goal.tiles().to_vec(),
            blank: goal.blank(),
            moves: Vec::new(),
            ancestors: Vec::new(),
        }
    }

    /// Goes to a new start, and gives its estimate.
    pub(super) fn restart(&mut self, start: &Board) -> Estimate {
        self.tiles.copy_from_slice(start.tiles());
        self.blank = start.blank();
        self.moves.clear();
        self.ancestors.clear();
        self.evaluator.estimate(&self.tiles)
    }

    pub fn board(&self) -> Board {
        Board::trusted(self.goal.shape(), &self.tiles)
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    #[inline]
    pub fn depth(&self) -> u32 {
        narrow(self.moves.len())
    }

    #[inline]
    pub fn is_at_goal(&self) -> bool {
        self.blank == self.home && self.tiles == self.goal.tiles()
    }

    /// The blank's cell after a move, unless that is illegal, or undoes the last and is pruned.
    #[inline]
    fn target(&self, direction: Move) -> Option<usize> {
        if self.prune != Prune::None && self.moves.last() == Some(&direction.opposite()) {
            return None;
        }
        self.neighbours[self.blank][direction as usize].map(usize::from)
    }

    /// The moves that have a child under `prune=none` or `parent`, in order.
    #[inline]
    pub fn choices(&self) -> SmallVec<[Move; 4]> {
        self.order.into_iter().filter(|&direction| self.target(direction).is_some()).collect()
    }

    /// The child by one move, if there is one and the prune rule allows it. `h` is the estimate here.
    #[inline]
    pub fn child(&mut self, direction: Move, h: Estimate) -> Option<Offspring> {
        let to = self.target(direction)?;
        let h = self.evaluator.slide(h, &mut self.tiles, self.blank, to);
        let is_on_path = self.prune == Prune::Path
            && self.ancestors.chunks_exact(self.tiles.len()).any(|tiles| tiles == self.tiles);
        self.tiles.swap(self.blank, to);
        (!is_on_path).then_some(Offspring { direction, h })
    }

    /// Each [`Cursor::child`], in order.
    #[inline]
    pub fn children(&mut self, h: Estimate) -> SmallVec<[Offspring; 4]> {
        self.order.into_iter().filter_map(|direction| self.child(direction, h)).collect()
    }

    /// Goes down by a legal move.
    #[inline]
    pub fn advance(&mut self, direction: Move) {
        if self.prune == Prune::Path {
            self.ancestors.extend_from_slice(&self.tiles);
        }
        self.slide(direction);
        self.moves.push(direction);
    }

    /// Goes back up until it is no more than `depth` moves from the start.
    #[inline]
    pub fn rewind(&mut self, depth: u32) {
        while self.depth() > depth
            && let Some(last) = self.moves.pop()
        {
            self.slide(last.opposite());
        }
        self.ancestors.truncate(self.moves.len() * self.tiles.len());
    }

    #[inline]
    fn slide(&mut self, direction: Move) {
        let to = self.neighbours[self.blank][direction as usize].expect("the move is legal");
        self.tiles.swap(self.blank, to.into());
        self.blank = to.into();
    }

    /// Fails if the heuristic has, and else gives the memory that the path takes.
    pub fn check(&mut self) -> Result<usize> {
        self.evaluator.check()?;
        Ok(self.moves.len() + self.ancestors.len())
    }
}
