//! The states of one pattern. A segment holds every order of its tiles for one choice of their
//! cells and of the region, among the other cells, that the blank is in.

use super::orders::{PatternOrders, Placement, SharedRunLinks, members};
use crate::layers::Graph;
use crate::numbers::narrow;
use crate::puzzle::{Board, Shape};

/// Gives each state of one pattern its bit. Only the pattern's own tiles cost a move, so the blank
/// goes anywhere in its region for free.
pub(crate) struct PatternSpace {
    pub shape: Shape,
    pub orders: PatternOrders,
    segments: Vec<SegmentCells>,
    /// For each bit mask of the pattern's cells, its rank among all masks with as many bits.
    rank_of_cells: Vec<u16>,
    /// The segment, by the rank of the pattern's cells and then by the blank's cell.
    segment_of_blank: Vec<[u32; 16]>,
    goal_placement: Placement,
    goal_blank: usize,
}

/// What the states of one segment share, as bit masks of cells.
#[derive(Clone, Copy)]
struct SegmentCells {
    /// The cells of the pattern's tiles.
    cells: u16,
    /// The cells that the blank can reach without moving one of those tiles.
    region: u16,
}

impl PatternSpace {
    pub fn new(goal: &Board, pattern: &[u8]) -> PatternSpace {
        let shape = goal.shape();
        let orders = PatternOrders::new(goal, pattern);
        let all_cells = narrow::<u16>(u32::MAX >> (32 - shape.cells()));
        let mut segments = Vec::new();
        let mut segment_of_blank = Vec::new();
        let mut rank_of_cells = vec![0; 1 << shape.cells()];
        let region_around = region_finder(shape);
        for cells in (0..=all_cells).filter(|mask| mask.count_ones() as usize == pattern.len()) {
            rank_of_cells[usize::from(cells)] = narrow::<u16>(segment_of_blank.len());
            let mut free = all_cells & !cells;
            let mut by_blank = [0; 16];
            while free != 0 {
                let region = region_around(free.trailing_zeros(), free);
                for blank in members(region) {
                    by_blank[blank] = narrow::<u32>(segments.len());
                }
                segments.push(SegmentCells { cells, region });
                free &= !region;
            }
            segment_of_blank.push(by_blank);
        }
        PatternSpace {
            goal_placement: orders.placement(goal.tiles()),
            goal_blank: goal.blank(),
            shape,
            orders,
            segments,
            rank_of_cells,
            segment_of_blank,
        }
    }

    /// The size of a bit set over the space.
    pub fn bytes(&self) -> u64 {
        self.segments.len() as u64 * self.orders.segment_bits / 8
    }

    pub(super) fn segment_count(&self) -> usize {
        self.segments.len()
    }

    #[inline]
    pub(super) fn segment(&self, cells: u16, blank: usize) -> usize {
        let rank = usize::from(self.rank_of_cells[usize::from(cells)]);
        // `& 15` changes no cell, and spares a bounds check.
        self.segment_of_blank[rank][blank & 15] as usize
    }

    /// The state's bit in a bit set over the space.
    #[inline]
    pub fn position(&self, placement: Placement, blank: usize) -> u64 {
        self.segment(placement.cells, blank) as u64 * self.orders.segment_bits
            + u64::from(placement.offset)
    }

    /// The bit of the board with these tiles.
    pub fn position_of(&self, tiles: &[u8]) -> u64 {
        let blank = tiles.iter().position(|&tile| tile == 0).expect("every board has a blank");
        self.position(self.orders.placement(tiles), blank)
    }

    pub fn goal_position(&self) -> u64 {
        self.position(self.goal_placement, self.goal_blank)
    }

    /// Each slide that the blank's region allows, as the cell left and the cell taken.
    pub fn slides(
        &self,
        placement: Placement,
        blank: usize,
    ) -> impl Iterator<Item = (usize, usize)> {
        self.segment_slides(self.segment(placement.cells, blank))
    }

    pub(super) fn segment_slides(&self, segment: usize) -> impl Iterator<Item = (usize, usize)> {
        let SegmentCells { cells, region } = self.segments[segment];
        let into = |to| self.shape.steps(to).map(move |(_, from)| (from, to));
        members(region).flat_map(into).filter(move |(from, _)| cells >> from & 1 == 1)
    }

    /// Whether an odd number of `cells` are dark. Every slide of a pattern's tile changes this.
    fn is_dark(&self, cells: u16) -> bool {
        members(cells).filter(|&cell| self.shape.is_dark(cell)).count() % 2 == 1
    }

    /// Whether the placement's distance is odd.
    pub fn is_odd(&self, placement: Placement) -> bool {
        self.is_dark(placement.cells) != self.is_dark(self.goal_placement.cells)
    }

    /// The segments and the slides between them, for the breadth-first search.
    pub fn graph(&self) -> Graph {
        let mut graph = self.orders.empty_graph();
        graph.starts.push(self.goal_position());
        let mut run_links = SharedRunLinks::new(&self.orders);
        for (segment, &SegmentCells { cells, .. }) in self.segments.iter().enumerate() {
            graph.add_segment(self.is_dark(cells));
            for (from, to) in self.segment_slides(segment) {
                let runs = run_links.of_slide(&mut graph, cells, from, to);
                graph.add_link(self.segment(cells ^ (1 << from | 1 << to), from), runs);
            }
        }
        graph
    }
}

/// A flood fill: the function gives the mask of the `free` cells that are connected to `cell`.
fn region_finder(shape: Shape) -> impl Fn(u32, u16) -> u16 {
    let columns = shape.columns();
    let left_edge: u16 = (0..shape.cells()).step_by(columns).map(|cell| 1 << cell).sum();
    move |cell, free| {
        let mut region = 1 << cell;
        loop {
            // A step sideways must not wrap from one row into the next.
            let sideways = (region << 1) & !left_edge | (region & !left_edge) >> 1;
            let grown = (region | sideways | region << columns | region >> columns) & free;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }
}
