//! Follows one pattern's distance from move to move, by tables alone.

use super::cells::CellSet;
use super::{MAX_PATTERN_TILES, PatternDatabase, PatternSpace};
use crate::error::Result;
use crate::numbers::narrow;
use crate::puzzle::Board;

/// One pattern on one board.
#[derive(Clone, Copy, Default)]
pub(crate) struct Track {
    cells: CellSet,
    /// The bit of its tiles' order within any segment.
    order: u16,
    pub distance: u8,
}

/// What a slide does to the order of a pattern's tiles.
pub(super) struct Reorderings {
    /// By the place that a tile leaves in the order and the one that it takes, where its part of `orders` starts.
    starts: [[u32; MAX_PATTERN_TILES]; MAX_PATTERN_TILES],
    /// By an order's bit, that of the order after the slide.
    orders: Vec<u16>,
}

impl Reorderings {
    pub fn new(space: &PatternSpace) -> Reorderings {
        let exchanges = space.orders.exchanges();
        let length = space.orders.tiles.len();
        let unchanged: Vec<u16> = (0..narrow(space.orders.segment_bits)).collect();
        let mut table = Reorderings { starts: Default::default(), orders: unchanged.clone() };
        for left in 0..length {
            let later: Vec<_> = (left + 1..length).collect();
            for way in [later, (0..left).rev().collect()] {
                let mut orders = unchanged.clone();
                let mut place = left;
                // A slide passes fewer tiles than a row has.
                for taken in way.into_iter().take(space.shape.columns() - 1) {
                    let exchange = &exchanges[place.min(taken)];
                    orders.iter_mut().for_each(|order| *order = exchange[usize::from(*order)]);
                    table.starts[left][taken] = narrow(table.orders.len());
                    table.orders.extend(&orders);
                    place = taken;
                }
            }
        }
        table
    }
}

/// What an inner loop needs of one database.
#[derive(Clone, Copy)]
pub(crate) struct Tracker<'a> {
    database: &'a PatternDatabase,
    reorderings: &'a Reorderings,
    bits: &'a [u8],
}

impl<'a> Tracker<'a> {
    pub fn new(database: &'a PatternDatabase) -> Self {
        Tracker { database, reorderings: database.reorderings(), bits: database.bits() }
    }

    /// Finds the distance by walking down the database.
    pub fn start(&self, board: &Board) -> Result<Track> {
        let placement = self.database.space.orders.placement(board.tiles());
        let distance = self.database.distance(placement, board.blank())?;
        Ok(Track { cells: placement.cells, order: placement.offset, distance })
    }

    /// After one of the pattern's tiles slides from one cell to the blank's.
    #[inline(always)]
    pub fn after(&self, track: Track, from: usize, to: usize) -> Track {
        let space = &self.database.space;
        let cells = track.cells ^ (1 << from | 1 << to);
        let division = space.division(cells);
        // The remainders change no place, and spare bounds checks.
        let left = (division.tiles_before(from) - usize::from(to < from)) % MAX_PATTERN_TILES;
        let taken = division.tiles_before(to) % MAX_PATTERN_TILES;
        let Reorderings { starts, orders } = self.reorderings;
        let order = orders[starts[left][taken] as usize + usize::from(track.order)];
        let position = division.segment(from) as u64 * space.orders.segment_bits + u64::from(order);
        let bit = self.bits[narrow::<usize>(position / 8)] >> (position % 8) & 1;
        // The distance goes up or down by one, and those two differ in bit 1.
        let farther = track.distance.wrapping_add(1);
        Track { cells, order, distance: farther.wrapping_sub((farther ^ bit << 1) & 2) }
    }
}
