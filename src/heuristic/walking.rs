//! Walking distance: the vertical moves needed if a row's tiles could be shuffled for free,
//! plus the same for columns.

use crate::error::{Result, bad_input};
use crate::puzzle::Board;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

/// A longer side, or more cells, would mean tens of millions of entries.
const MAX_SIDE: usize = 6;
const MAX_CELLS: usize = 16;

pub(crate) struct Walking([Axis; 2]);

/// How many tiles in each line belong in each line, three bits a count.
type Counts = u128;

struct Axis {
    line_of_cell: Vec<usize>,
    home_of_tile: Vec<usize>,
    distances: FxHashMap<Counts, u8>,
}

impl Walking {
    pub fn new(goal: &Board) -> Result<Walking> {
        let shape = goal.shape();
        if shape.cells() > MAX_CELLS || shape.rows().max(shape.columns()) > MAX_SIDE {
            return Err(bad_input!(
                "walking-distance takes up to {MAX_CELLS} cells and {MAX_SIDE} a side, not {shape}"
            ));
        }
        let rows = Axis::new(goal, shape.rows(), |cell| shape.row_and_column(cell).0);
        let columns = Axis::new(goal, shape.columns(), |cell| shape.row_and_column(cell).1);
        Ok(Walking([rows, columns]))
    }

    /// For a board that can reach the goal.
    pub fn estimate(&self, tiles: &[u8]) -> u32 {
        self.0.iter().map(|axis| u32::from(axis.distances[&axis.counts(tiles)])).sum()
    }
}

fn one(line: usize, home: usize) -> Counts {
    1 << (3 * (line * MAX_SIDE + home))
}

impl Axis {
    fn new(goal: &Board, lines: usize, line_of: impl Fn(usize) -> usize) -> Axis {
        let mut axis = Axis {
            line_of_cell: (0..goal.shape().cells()).map(&line_of).collect(),
            home_of_tile: goal.cells_of_tiles().iter().map(|&it| line_of(it.into())).collect(),
            distances: FxHashMap::default(),
        };
        let start = axis.counts(goal.tiles());
        axis.distances.insert(start, 0);
        let mut queue = std::collections::VecDeque::from([(start, axis.home_of_tile[0], 0)]);
        while let Some((counts, blank, distance)) = queue.pop_front() {
            for line in (0..lines).filter(|line| line.abs_diff(blank) == 1) {
                for home in (0..lines).filter(|&home| counts & (7 * one(line, home)) != 0) {
                    let next = counts - one(line, home) + one(blank, home);
                    if let Entry::Vacant(entry) = axis.distances.entry(next) {
                        queue.push_back((next, line, *entry.insert(distance + 1)));
                    }
                }
            }
        }
        axis
    }

    fn counts(&self, tiles: &[u8]) -> Counts {
        let placed = tiles.iter().zip(&self.line_of_cell).filter(|&(&tile, _)| tile != 0);
        placed.map(|(&tile, &line)| one(line, self.home_of_tile[usize::from(tile)])).sum()
    }
}
