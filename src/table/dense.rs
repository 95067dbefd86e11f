//! Distances by index, for slices of boards.

use super::{Frame, HeldDistances, Listing};
use crate::context::{Buffer, Context};
use crate::error::Result;
use crate::numbers::narrow;
use crate::puzzle::{Move, Neighbours, Problem, Shape, TileRows};
use crate::rank::FACTORIAL;
use std::fmt;

/// Cells and tiles are numbered in four bits.
const NIBBLES: usize = 16;
const ACTIVITY: &str = "building a table";

/// Every distance of one problem, at a byte a state, or two under prices and for a goal that several boards meet.
///
/// It takes eight times the memory of a [`Table`](super::Table), and answers with one read where
/// that walks to the goal. Boards come as their tiles, one board after another, as in a NumPy
/// array. For unit costs to one board, a call that succeeds allocates nothing.
///
/// ```
/// use slidespace::{Board, Context, DenseTable, Problem};
///
/// let table = DenseTable::new(&Problem::new(&Board::ordered("2x2".parse()?)), &Context::new())?;
/// let mut distances = [0; 3];
/// table.distances(&[1, 2, 3, 0, 0, 1, 3, 2, 2, 1, 3, 0], &mut distances)?;
/// assert_eq!(distances, [0, 2, DenseTable::UNSOLVABLE]);
/// # Ok::<(), slidespace::Error>(())
/// ```
pub struct DenseTable {
    problem: Problem,
    lookup: DenseLookup,
}

enum DenseLookup {
    Classic(IndexedDistances),
    General(HeldDistances),
}

struct IndexedDistances {
    neighbours: Neighbours,
    ranker: Ranker,
    /// By index.
    distances: Buffer,
}

impl DenseTable {
    /// The distance that is given for a board that cannot reach the goal.
    pub const UNSOLVABLE: i32 = -1;

    /// Computes the table, on all threads of the current rayon pool.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::Error::Limit) for a problem that has no table or past the memory budget, and
    /// [`Cancelled`](crate::Error::Cancelled).
    pub fn new(problem: &Problem, context: &Context) -> Result<DenseTable> {
        let lookup = if problem.is_classic() {
            DenseLookup::Classic(IndexedDistances::new(problem, context)?)
        } else {
            DenseLookup::General(HeldDistances::new(problem, context.stage(ACTIVITY))?)
        };
        Ok(DenseTable { problem: problem.clone(), lookup })
    }

    /// Writes each board's distance, or [`DenseTable::UNSOLVABLE`].
    ///
    /// # Errors
    ///
    /// [`Input`](crate::Error::Input) if `tiles` is not one board for each distance, or if a board
    /// does not have each tile once. Its place then has the board's number.
    pub fn distances(&self, tiles: &[u8], distances: &mut [i32]) -> Result<()> {
        let rows = TileRows::new(self.problem.shape(), tiles, distances.len())?;
        match &self.lookup {
            DenseLookup::Classic(indexed) => {
                for (place, (row, distance)) in rows.iter().zip(distances).enumerate() {
                    let Some(located) = indexed.ranker.locate(row) else {
                        return Err(rows.fault_of(place));
                    };
                    let stored = i32::from(indexed.distances[located.index]);
                    *distance = if located.is_solvable { stored } else { DenseTable::UNSOLVABLE };
                }
            }
            DenseLookup::General(held) => {
                for (place, distance) in distances.iter_mut().enumerate() {
                    let board = rows.board(place)?;
                    *distance = if self.problem.is_solvable_from(&board) {
                        narrow(held.distance(board.tiles()))
                    } else {
                        DenseTable::UNSOLVABLE
                    };
                }
            }
        }
        Ok(())
    }

    /// Writes for each board which of [`Move::ALL`] start an optimal solution. The goal and
    /// unsolvable boards have none.
    ///
    /// # Errors
    ///
    /// As [`DenseTable::distances`].
    pub fn best_moves(&self, tiles: &[u8], best: &mut [[bool; 4]]) -> Result<()> {
        let rows = TileRows::new(self.problem.shape(), tiles, best.len())?;
        match &self.lookup {
            DenseLookup::Classic(indexed) => {
                for (place, (row, best)) in rows.iter().zip(best).enumerate() {
                    let Some(located) = indexed.ranker.locate(row) else {
                        return Err(rows.fault_of(place));
                    };
                    let is_best = |direction| indexed.leads_nearer(row, &located, direction);
                    *best = if located.is_solvable { Move::ALL.map(is_best) } else { [false; 4] };
                }
            }
            DenseLookup::General(held) => {
                for (place, best) in best.iter_mut().enumerate() {
                    let board = rows.board(place)?;
                    *best = [false; 4];
                    if self.problem.is_solvable_from(&board) {
                        for stride in
                            held.best_strides(&board, held.distance(board.tiles()), &self.problem)
                        {
                            best[stride.direction as usize] = true;
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

impl IndexedDistances {
    fn new(problem: &Problem, context: &Context) -> Result<IndexedDistances> {
        let shape = problem.shape();
        let job = format!("a dense table of {shape}");
        let states = Frame::of(problem)?.states();
        context.budget.require(&job, states)?;
        let mut distances = context.budget.zeroed(states)?;
        let mut filled = 0;
        let mut keep = |more: &[u8]| {
            distances[filled..][..more.len()].copy_from_slice(more);
            filled += more.len();
            Ok(())
        };
        let stage = context.stage(ACTIVITY);
        Listing::new(problem, &job, stage)?.run(&mut keep, stage)?;
        let ranker = Ranker::new(shape, problem.goal().parity());
        Ok(IndexedDistances { neighbours: shape.neighbours(), ranker, distances })
    }

    fn leads_nearer(&self, tiles: &[u8], from: &Located, direction: Move) -> bool {
        let Some(to) = self.neighbours[from.blank][direction as usize] else { return false };
        let mut moved = [0; NIBBLES];
        let moved = &mut moved[..tiles.len()];
        moved.copy_from_slice(tiles);
        moved.swap(from.blank, to.into());
        let next = self.ranker.locate(moved);
        next.is_some_and(|next| self.distances[next.index] < self.distances[from.index])
    }
}

impl fmt::Debug for DenseTable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "DenseTable({})", self.problem.target())
    }
}

/// Checks a board's tiles, and finds its index and whether it is solvable, all in one pass.
struct Ranker {
    /// By the number of tiles before a place: what a Lehmer digit there is worth.
    weights: [u64; NIBBLES],
    per_blank: u64,
    /// A bit for each tile, the blank included.
    all_tiles: u32,
    /// A bit for each cell of the blank with which solvable boards have their tiles in odd order.
    odd_blanks: u32,
}

struct Located {
    /// That of the solvable board with this blank whose tiles differ at most in the last two.
    index: usize,
    blank: usize,
    is_solvable: bool,
}

impl Ranker {
    fn new(shape: Shape, goal_parity: bool) -> Ranker {
        let tiles = shape.cells() - 1;
        let weight = |before: usize| if before < tiles { FACTORIAL[tiles - 1 - before] } else { 0 };
        let odd_bit = |blank| u32::from(goal_parity != shape.flips_parity(blank)) << blank;
        Ranker {
            weights: std::array::from_fn(weight),
            per_blank: FACTORIAL[tiles] / 2,
            all_tiles: (1 << shape.cells()) - 1,
            odd_blanks: (0..shape.cells()).map(odd_bit).sum(),
        }
    }

    /// `None` unless the row has each tile once.
    ///
    /// The loop has no branch on the tiles, since the blank's cell cannot be predicted. Nibble t of
    /// `smaller` counts the tiles below t that are still to come, which is t's Lehmer digit. The
    /// blank's stays 0, so it adds nothing.
    #[inline]
    fn locate(&self, row: &[u8]) -> Option<Located> {
        const ONE_IN_EACH_HIGHER: u64 = 0x1111_1111_1111_1110;
        let mut smaller: u64 = 0xEDCB_A987_6543_2100;
        let mut seen = 0u32;
        let mut bits_of_any = 0;
        let mut rank = 0;
        let mut inversions = 0;
        let mut before = 0;
        let mut blank = 0;
        for (cell, &tile) in row.iter().enumerate() {
            let nibble = tile & 15;
            let is_tile = nibble != 0;
            let digit = smaller >> (4 * nibble) & 15;
            smaller =
                smaller.wrapping_sub((ONE_IN_EACH_HIGHER << (4 * nibble)) * u64::from(is_tile));
            rank += digit * self.weights[before % NIBBLES];
            inversions += digit;
            before += usize::from(is_tile);
            blank += cell * usize::from(!is_tile);
            seen |= 1 << nibble;
            bits_of_any |= tile;
        }
        if seen != self.all_tiles || usize::from(bits_of_any) >= NIBBLES {
            return None;
        }
        Some(Located {
            index: narrow(blank as u64 * self.per_blank + rank / 2),
            blank,
            is_solvable: inversions % 2 == u64::from(self.odd_blanks >> blank & 1),
        })
    }
}
