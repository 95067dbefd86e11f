//! Manhattan distance and misplaced tiles, on any variant.
//!
//! Each tile is counted to the nearest cell in which the goal can have such a tile, across an edge that wraps if that is
//! nearer. A move changes one tile's term by no more than its own price, so both are consistent.

use super::Variant;
use crate::space::{Action, Estimator, State};
use crate::tiles::{Goal, Move};

pub(super) struct TileSum {
    variant: Variant,
    /// By tile, and then by its cell.
    terms: Vec<u64>,
}

impl TileSum {
    /// It counts the steps of each tile if `is_manhattan`, and else only one. With a `source`, they lead from there.
    pub fn new(variant: &Variant, is_manhattan: bool, source: Option<&State>) -> TileSum {
        let cells = variant.shape.cells();
        let loose = variant.loose_goal.as_ref().filter(|_| source.is_none());
        let targets: Vec<State> = match loose {
            Some(goal @ Goal::InOrder(_)) => {
                goal.boards().iter().map(|board| board.tiles().into()).collect()
            }
            _ => vec![source.unwrap_or(&variant.example).clone()],
        };
        let mut terms = vec![0; variant.prices.len() * cells];
        for (tile, terms) in (0..=u8::MAX).zip(terms.chunks_mut(cells)).skip(1) {
            let homes =
                (0..cells).filter(|&cell| targets.iter().any(|target| target[cell] == tile));
            let homes: Vec<_> =
                homes.filter(|_| loose.is_none_or(|goal| goal.names(tile))).collect();
            let cheapest = variant.prices[usize::from(tile)].into_iter().min().unwrap_or(0);
            for (cell, term) in terms.iter_mut().enumerate() {
                let to_home = |&home: &usize| match source {
                    _ if !is_manhattan => cheapest * u64::from(cell != home),
                    None => variant.cost_between(tile, cell, home),
                    Some(_) => variant.cost_between(tile, home, cell),
                };
                *term = homes.iter().map(to_home).min().unwrap_or(0);
            }
        }
        TileSum { variant: variant.clone(), terms }
    }

    #[inline]
    fn term(&self, tile: u8, cell: usize) -> u64 {
        self.terms[usize::from(tile) * self.variant.shape.cells() + cell]
    }
}

impl Variant {
    /// What a tile would pay to get from one cell to another on an empty board.
    fn cost_between(&self, tile: u8, from: usize, to: usize) -> u64 {
        let along = |from: usize, to: usize, length: usize, forwards: Move| {
            // The blank goes against the tile.
            let cost = |steps: usize, way: Move| {
                steps as u64 * self.prices[usize::from(tile)][way.opposite() as usize]
            };
            let (steps, way) =
                if from <= to { (to - from, forwards) } else { (from - to, forwards.opposite()) };
            let round = self.rules.wraps(way).then(|| cost(length - steps, way.opposite()));
            round.into_iter().fold(cost(steps, way), u64::min)
        };
        let [(from_row, from_column), (to_row, to_column)] =
            [from, to].map(|cell| self.shape.row_and_column(cell));
        along(from_row, to_row, self.shape.rows(), Move::Down)
            + along(from_column, to_column, self.shape.columns(), Move::Right)
    }
}

impl Estimator for TileSum {
    fn estimate(&self, board: &State) -> u64 {
        board.iter().enumerate().map(|(cell, &tile)| self.term(tile, cell)).sum()
    }

    fn estimate_after(&self, board: &State, action: Action, h: u64) -> u64 {
        let (blank, cell) = self.variant.cells(board, action);
        h + self.term(board[cell], blank) - self.term(board[cell], cell)
    }
}
