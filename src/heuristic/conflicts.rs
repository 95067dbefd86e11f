//! Linear conflicts: tiles in their goal row or column that stand in each other's way.

use super::Additive;
use crate::puzzle::{Board, Shape};

pub(crate) struct Conflicts {
    manhattan: Additive,
    shape: Shape,
    /// For rows and then columns: each tile's goal line, and its place along that line.
    homes: [Vec<(u8, u8)>; 2],
    /// The row and column of each cell.
    lines: Vec<[u8; 2]>,
    /// Counts each reversed pair, which is the common mistake.
    pairs: bool,
}

const NO_LINE: u8 = u8::MAX;

impl Conflicts {
    pub fn new(goal: &Board, pairs: bool) -> Conflicts {
        let shape = goal.shape();
        let lines = (0..shape.cells()).map(|cell| shape.row_and_column(cell));
        let lines: Vec<_> = lines.map(|(row, column)| [row as u8, column as u8]).collect();
        let homes = [0, 1].map(|axis| {
            let home =
                |&cell: &u8| (lines[usize::from(cell)][axis], lines[usize::from(cell)][1 - axis]);
            let tiles = goal.cells_of_tiles();
            [(NO_LINE, 0)].into_iter().chain(tiles[1..].iter().map(home)).collect()
        });
        Conflicts { manhattan: Additive::manhattan(goal, false), shape, homes, lines, pairs }
    }

    pub fn estimate(&self, tiles: &[u8]) -> u32 {
        let rows = (0..self.shape.rows()).map(|row| self.extra_moves(tiles, 0, row as u8));
        let columns = (0..self.shape.columns()).map(|it| self.extra_moves(tiles, 1, it as u8));
        self.manhattan.estimate(tiles) + rows.chain(columns).sum::<u32>()
    }

    /// Moves the blank and gives the new estimate. Only the sliding tile's goal line can change.
    #[inline]
    pub fn slide(&self, estimate: u32, tiles: &mut [u8], blank: usize, to: usize) -> u32 {
        let tile = tiles[to];
        let estimate = estimate.wrapping_add_signed(self.manhattan.change(tile, blank, to));
        let axis = usize::from(self.lines[blank][0] == self.lines[to][0]);
        let line = self.homes[axis][usize::from(tile)].0;
        if line != self.lines[blank][axis] && line != self.lines[to][axis] {
            tiles.swap(blank, to);
            return estimate;
        }
        let before = self.extra_moves(tiles, axis, line);
        tiles.swap(blank, to);
        estimate + self.extra_moves(tiles, axis, line) - before
    }

    fn extra_moves(&self, tiles: &[u8], axis: usize, line: u8) -> u32 {
        let columns = self.shape.columns();
        let (first, stride, length) = match axis {
            0 => (usize::from(line) * columns, 1, columns),
            _ => (usize::from(line), columns, self.shape.rows()),
        };
        // Without `pairs`, these are the ends of the best ascending runs, as in patience sorting.
        let (mut places, mut conflicts) = (0u128, 0);
        for &tile in tiles[first..].iter().step_by(stride).take(length) {
            let (home, place) = self.homes[axis][usize::from(tile)];
            if home != line {
                continue;
            }
            let later = places >> place << place;
            if self.pairs {
                conflicts += later.count_ones();
            } else {
                conflicts += u32::from(later != 0);
                places ^= later & later.wrapping_neg();
            }
            places |= 1 << place;
        }
        2 * conflicts
    }
}
