//! One board that moves up and down a search tree, for searches that keep no record of states.

use super::gait::Gait;
use super::{Limits, Prune, Search};
use crate::error::Result;
use crate::heuristic::{Estimate, Evaluator};
use crate::numbers::narrow;
use crate::puzzle::{Board, Move, Problem, Stride, slides_of};
use smallvec::SmallVec;

#[derive(Clone, Copy)]
pub(crate) struct Offspring {
    pub stride: Stride,
    pub g: u32,
    pub h: Estimate,
}

/// A move on the cursor's path, and the g after it.
#[derive(Clone, Copy)]
struct Leg {
    stride: Stride,
    g: u32,
}

pub(crate) struct Cursor<'a> {
    gait: Gait<'a>,
    prunes_path: bool,
    evaluator: Evaluator<'a>,
    tiles: Vec<u8>,
    blank: usize,
    /// From the start to here.
    path: Vec<Leg>,
    /// For `prune=path`: the tiles before each of those moves.
    ancestors: Vec<u8>,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(search: &Search, problem: &'a Problem, evaluator: Evaluator<'a>) -> Self {
        Cursor {
            gait: Gait::new(search, problem, problem.tariff()),
            prunes_path: search.prune == Prune::Path,
            evaluator,
            tiles: problem.goal().tiles().to_vec(),
            blank: problem.goal().blank(),
            path: Vec::new(),
            ancestors: Vec::new(),
        }
    }

    /// Goes to a new start, and gives its estimate.
    pub(super) fn restart(&mut self, start: &Board) -> Estimate {
        self.tiles.copy_from_slice(start.tiles());
        self.blank = start.blank();
        self.path.clear();
        self.ancestors.clear();
        self.evaluator.estimate(&self.tiles)
    }

    pub fn board(&self) -> Board {
        Board::trusted(self.gait.shape, &self.tiles)
    }

    /// The single slides from the start.
    pub fn moves(&self) -> Vec<Move> {
        slides_of(self.path.iter().map(|leg| leg.stride))
    }

    #[inline]
    pub fn depth(&self) -> u32 {
        narrow(self.path.len())
    }

    #[inline]
    pub fn g(&self) -> u32 {
        self.path.last().map_or(0, |leg| leg.g)
    }

    #[inline]
    pub fn is_at_goal(&self) -> bool {
        self.gait.is_goal(&self.tiles, self.blank)
    }

    /// As [`Gait::repertoire`].
    pub fn repertoire(&self, order: [Move; 4]) -> Vec<Stride> {
        self.gait.repertoire(order)
    }

    /// The moves that have a child under `prune=none` or `parent`, in order.
    #[inline]
    pub fn choices(&self) -> &[Stride] {
        self.gait.choices(self.blank, self.path.last().map(|leg| leg.stride))
    }

    /// The child by one of the choices, unless `prune=path` refuses it. `h` is the estimate here.
    #[inline(always)]
    pub fn child(&mut self, stride: Stride, mut h: Estimate) -> Option<Offspring> {
        let g = self.g() + self.gait.price(&self.tiles, self.blank, stride);
        let blank = self.gait.make_estimating(
            &mut self.tiles,
            self.blank,
            stride,
            &mut h,
            &mut self.evaluator,
        );
        let is_on_path = self.prunes_path
            && self.ancestors.chunks_exact(self.tiles.len()).any(|tiles| tiles == self.tiles);
        self.gait.make(&mut self.tiles, blank, stride.opposite());
        (!is_on_path).then_some(Offspring { stride, g, h })
    }

    /// Each [`Cursor::child`], in order.
    #[inline]
    pub fn children(&mut self, h: Estimate) -> SmallVec<[Offspring; 6]> {
        (0..self.choices().len()).filter_map(|place| self.child(self.choices()[place], h)).collect()
    }

    /// Goes down by a legal move.
    #[inline]
    pub fn advance(&mut self, stride: Stride) {
        if self.prunes_path {
            self.ancestors.extend_from_slice(&self.tiles);
        }
        let g = self.g() + self.gait.price(&self.tiles, self.blank, stride);
        self.blank = self.gait.make(&mut self.tiles, self.blank, stride);
        self.path.push(Leg { stride, g });
    }

    /// Goes back up until it is no more than `depth` moves from the start.
    #[inline]
    pub fn rewind(&mut self, depth: u32) {
        while self.depth() > depth
            && let Some(last) = self.path.pop()
        {
            self.blank = self.gait.make(&mut self.tiles, self.blank, last.stride.opposite());
        }
        self.ancestors.truncate(self.path.len() * self.tiles.len());
    }

    /// Fails if the heuristic has or the path is too dear, and else gives the memory that the path takes.
    pub fn check(&mut self) -> Result<usize> {
        self.evaluator.check()?;
        Limits::check_cost(self.g())?;
        Ok(size_of_val(&self.path[..]) + self.ancestors.len())
    }
}
