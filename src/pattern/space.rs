//! The states of one pattern. A segment holds every order of its tiles for one choice of their
//! cells and of the region, among the other cells, that the blank is in.

use crate::layers::{Graph, Layout, Place, Run};
use crate::puzzle::{Board, Shape};
use crate::rank::{FACTORIAL, Order};
use rustc_hash::FxHashMap;

pub(crate) struct PatternSpace {
    pub shape: Shape,
    layout: Layout,
    /// For each tile of the pattern, its item in an [`Order`].
    items: [Option<u8>; 16],
    /// Each segment's cells and region, as bit masks.
    segments: Vec<(u16, u16)>,
    rank_of_cells: Vec<u16>,
    /// By rank of the pattern's cells, then by the blank's cell.
    segment_of_blank: Vec<[u32; 16]>,
    segment_bits: u64,
    pub goal: (Placement, usize),
}

/// Where a pattern's tiles are.
#[derive(Clone, Copy, Default)]
pub(crate) struct Placement {
    order: Order,
    cells: u16,
    /// The order's bit within any segment.
    offset: u16,
}

impl PatternSpace {
    pub fn new(goal: &Board, pattern: &[u8]) -> PatternSpace {
        let (shape, layout) = (goal.shape(), Layout::new(pattern.len()));
        let mut items = [None; 16];
        for (item, &tile) in (0..).zip(goal.tiles().iter().filter(|it| pattern.contains(it))) {
            items[usize::from(tile)] = Some(item);
        }
        let board = (u32::MAX >> (32 - shape.cells())) as u16;
        let (mut segments, mut segment_of_blank) = (Vec::new(), Vec::new());
        let mut rank_of_cells = vec![0; 1 << shape.cells()];
        let region_around = region_finder(shape);
        for cells in (0..=board).filter(|it| it.count_ones() as usize == pattern.len()) {
            rank_of_cells[usize::from(cells)] = segment_of_blank.len() as u16;
            let (mut free, mut by_blank) = (board & !cells, [0; 16]);
            while free != 0 {
                let region = region_around(free.trailing_zeros(), free);
                members(region).for_each(|blank| by_blank[blank] = segments.len() as u32);
                segments.push((cells, region));
                free &= !region;
            }
            segment_of_blank.push(by_blank);
        }
        let runs = 2 * layout.place_choices() * layout.other_parities().len();
        let mut space = PatternSpace {
            segment_bits: 64 * (runs * layout.run_words()) as u64,
            goal: (Placement::default(), goal.blank()),
            shape,
            layout,
            items,
            segments,
            rank_of_cells,
            segment_of_blank,
        };
        space.goal.0 = space.placement(goal.tiles());
        space
    }

    /// The size of a bit set over the space.
    pub fn bytes(&self) -> u64 {
        self.segments.len() as u64 * self.segment_bits / 8
    }

    pub fn has(&self, tile: u8) -> bool {
        self.items[usize::from(tile)].is_some()
    }

    pub fn placement(&self, tiles: &[u8]) -> Placement {
        let cells = (0..tiles.len()).map(|cell| u16::from(self.has(tiles[cell])) << cell).sum();
        let items = tiles.iter().filter_map(|&tile| self.items[usize::from(tile)]);
        self.placed(items.map(usize::from).collect(), cells)
    }

    #[inline]
    fn placed(&self, order: Order, cells: u16) -> Placement {
        let Place { run, word, bit } = self.layout.place(order);
        Placement { order, cells, offset: (64 * (self.run_offset(run) + word) + bit) as u16 }
    }

    fn run_offset(&self, run: Run) -> usize {
        let half = run.places * self.layout.other_parities().len() + usize::from(run.others_odd);
        (2 * half + usize::from(run.word_items_odd)) * self.layout.run_words()
    }

    #[inline]
    fn segment(&self, cells: u16, blank: usize) -> usize {
        self.segment_of_blank[usize::from(self.rank_of_cells[usize::from(cells)])][blank & 15]
            as usize
    }

    #[inline]
    pub fn position(&self, placement: Placement, blank: usize) -> u64 {
        self.segment(placement.cells, blank) as u64 * self.segment_bits
            + u64::from(placement.offset)
    }

    pub fn goal_position(&self) -> u64 {
        self.position(self.goal.0, self.goal.1)
    }

    /// The placement after one of the pattern's tiles slides `from` a cell `to` the next.
    #[inline(always)]
    pub fn after(&self, placement: Placement, from: usize, to: usize) -> Placement {
        let cells = placement.cells ^ (1 << from | 1 << to);
        if placement.cells & between(from, to) == 0 {
            return Placement { cells, ..placement };
        }
        let (from, to) = slide_ranks(placement.cells, from, to);
        self.placed(placement.order.moved(from, to), cells)
    }

    /// Each slide that the blank's region allows, as the cell left and the cell taken.
    pub fn slides(
        &self,
        placement: Placement,
        blank: usize,
    ) -> impl Iterator<Item = (usize, usize)> {
        self.segment_slides(self.segment(placement.cells, blank))
    }

    fn segment_slides(&self, segment: usize) -> impl Iterator<Item = (usize, usize)> {
        let (cells, region) = self.segments[segment];
        let into = |to| self.shape.steps(to).map(move |(_, from)| (from, to));
        members(region).flat_map(into).filter(move |(from, _)| cells >> from & 1 == 1)
    }

    fn is_dark(&self, cells: u16) -> bool {
        members(cells).filter(|&cell| self.shape.is_dark(cell)).count() % 2 == 1
    }

    /// Whether the placement's distance is odd.
    pub fn is_odd(&self, placement: Placement) -> bool {
        self.is_dark(placement.cells) != self.is_dark(self.goal.0.cells)
    }

    pub fn graph(&self) -> Graph {
        let layout = &self.layout;
        let mut graph =
            Graph::new(layout, self.segment_bits as usize / 64, FACTORIAL[layout.items]);
        let mut runs = Vec::new();
        for places in 0..layout.place_choices() {
            for &others_odd in layout.other_parities() {
                runs.extend([false, true].map(|it| Run { places, others_odd, word_items_odd: it }));
            }
        }
        let mut known_moves = FxHashMap::default();
        for (segment, &(cells, _)) in self.segments.iter().enumerate() {
            graph.add_segment(self.is_dark(cells));
            for (from, to) in self.segment_slides(segment) {
                let ranks = slide_ranks(cells, from, to);
                let run_links =
                    known_moves.entry(ranks).or_insert_with(|| match ranks.0 == ranks.1 {
                        true => 0..0,
                        false => {
                            graph
                                .add_move(layout, runs.iter().copied(), ranks, |it| {
                                    self.run_offset(it)
                                })
                                .0
                        }
                    });
                graph
                    .add_link(self.segment(cells ^ (1 << from | 1 << to), from), run_links.clone());
            }
        }
        graph
    }
}

/// The cells that come after one and before the other in row order.
#[inline]
fn between(one: usize, other: usize) -> u16 {
    ((1u32 << one.max(other)) - (2 << one.min(other))) as u16
}

/// The places in the pattern's order that a tile leaves and takes.
#[inline]
fn slide_ranks(cells: u16, from: usize, to: usize) -> (usize, usize) {
    let before = |cell: usize| (cells & !(1 << from) & ((1 << cell) - 1)).count_ones() as usize;
    (before(from), before(to))
}

fn members(cells: u16) -> impl Iterator<Item = usize> {
    (0..16).filter(move |cell| cells >> cell & 1 == 1)
}

/// Floods from one cell through the `free` ones.
fn region_finder(shape: Shape) -> impl Fn(u32, u16) -> u16 {
    let columns = shape.columns();
    let left_edge: u16 = (0..shape.cells()).step_by(columns).map(|cell| 1 << cell).sum();
    move |cell, free| {
        let mut region = 1 << cell;
        loop {
            let sideways = (region << 1) & !left_edge | (region & !left_edge) >> 1;
            let grown = (region | sideways | region << columns | region >> columns) & free;
            if std::mem::replace(&mut region, grown) == grown {
                return region;
            }
        }
    }
}
