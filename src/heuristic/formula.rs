//! A built-in heuristic that is ready for one goal.

use super::values::{Billionths, Estimate, ONE};
use super::{Additive, Conflicts};
use crate::numbers::narrow;

/// It cannot fail, and is only ever asked about boards that can reach its goal.
pub(crate) enum Formula {
    Additive(Additive),
    Conflicts(Conflicts),
    /// One that is worked out afresh for each board.
    Function(Box<TileFunction<u32>>),
    /// The same with decimals. It is never negative.
    Decimal(Box<TileFunction<Billionths>>),
}

type TileFunction<T> = dyn Fn(&[u8]) -> T + Send + Sync;

impl Formula {
    /// `estimate` is given a board's tiles in row order, 0 being the blank.
    pub fn from_fn(estimate: impl Fn(&[u8]) -> u32 + Send + Sync + 'static) -> Formula {
        Formula::Function(Box::new(estimate))
    }

    pub fn is_whole(&self) -> bool {
        !matches!(self, Formula::Decimal(_))
    }

    pub fn estimate(&self, tiles: &[u8]) -> Estimate {
        match self {
            Formula::Additive(additive) => additive.estimate(tiles).into(),
            Formula::Conflicts(conflicts) => conflicts.estimate(tiles).into(),
            Formula::Function(function) => function(tiles).into(),
            Formula::Decimal(function) => function(tiles).cast_unsigned(),
        }
    }

    pub fn value(&self, tiles: &[u8]) -> Billionths {
        self.estimate(tiles).cast_signed() * if self.is_whole() { ONE } else { 1 }
    }

    /// Moves the blank `to` a neighbouring cell, and gives the new estimate from the old.
    #[inline]
    pub fn slide(&self, estimate: Estimate, tiles: &mut [u8], blank: usize, to: usize) -> Estimate {
        match self {
            Formula::Additive(additive) => {
                tiles.swap(blank, to);
                estimate.wrapping_add_signed(additive.change(tiles[blank], blank, to).into())
            }
            Formula::Conflicts(conflicts) => {
                conflicts.slide(narrow(estimate), tiles, blank, to).into()
            }
            Formula::Function(_) | Formula::Decimal(_) => {
                tiles.swap(blank, to);
                self.estimate(tiles)
            }
        }
    }
}
