//! The moves of the blank and their costs, in tables for inner loops.

use super::{CostTable, Move, Operator, Shape};
use smallvec::SmallVec;
use std::ops::Range;

/// What stands for the last direction at the start of a search.
const NO_DIRECTION: usize = Move::ALL.len();

/// The operators from each cell of the blank, in one order of the directions.
pub(crate) struct SuccessorGenerator {
    pub costs: CostTable,
    /// By [`Move`], what a slide adds to the blank's cell.
    offsets: [isize; 4],
    operators: Vec<Operator>,
    /// Places among those: by the blank's cell, by whether the parent is pruned, and by the last direction.
    ranges: Vec<[[Range<usize>; 5]; 2]>,
}

impl SuccessorGenerator {
    pub fn new(shape: Shape, order: [Move; 4], costs: CostTable) -> SuccessorGenerator {
        let mut operators = Vec::with_capacity(32 * shape.cells());
        let mut ranges = Vec::with_capacity(shape.cells());
        for blank in 0..shape.cells() {
            let legal: SmallVec<[_; 8]> =
                shape.operators(blank, order, costs.longest_run).collect();
            let mut after = |last: Option<Move>, prunes_parent: bool| {
                // A run is one move, so it is never taken up again.
                let barred = [
                    last.filter(|_| costs.has_runs),
                    last.filter(|_| prunes_parent).map(Move::opposite),
                ];
                let first = operators.len();
                operators
                    .extend(legal.iter().filter(|next| !barred.contains(&Some(next.direction()))));
                first..operators.len()
            };
            ranges.push([false, true].map(|prunes| {
                std::array::from_fn(|last| after(Move::ALL.get(last).copied(), prunes))
            }));
        }
        let columns = shape.columns().cast_signed();
        SuccessorGenerator { costs, offsets: [columns, -1, 1, -columns], operators, ranges }
    }

    /// As [`Domain::actions_after`](crate::Domain::actions_after).
    #[inline(always)]
    pub fn operators(
        &self,
        blank: usize,
        last: Option<Operator>,
        prunes_parent: bool,
    ) -> &[Operator] {
        let last = last.map_or(NO_DIRECTION, |last| last.direction() as usize);
        &self.operators[self.ranges[blank][usize::from(prunes_parent)][last].clone()]
    }

    /// The blank's cell after a legal slide.
    #[inline(always)]
    pub fn beside(&self, blank: usize, direction: Move) -> usize {
        blank.wrapping_add_signed(self.offsets[direction as usize])
    }

    /// `tile` gives the first tile that slides, and is called only if the cost depends on that.
    #[inline(always)]
    pub fn cost(&self, operator: Operator, tile: impl FnOnce() -> u8) -> u64 {
        let tile = if self.costs.ignores_labels { 0 } else { tile() };
        self.costs.price(tile, operator.direction()).into()
    }
}
