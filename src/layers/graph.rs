//! A state space as segments of words, and the links that carry bits between them.

use super::kernel::Kernel;
use super::layout::{Layout, Run, Shift};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// A bipartite space: every move leads from a light segment to a dark one, or back.
pub(crate) struct Graph {
    pub segment_words: usize,
    pub(super) run_words: usize,
    /// The states in one segment.
    pub(super) segment_states: u64,
    pub(super) segments: Vec<Segment>,
    pub(super) links: Vec<Link>,
    pub(super) run_links: Vec<RunLink>,
    pub(super) kernels: Vec<Kernel>,
    kernel_of_shift: FxHashMap<Shift, u16>,
}

pub(super) struct Segment {
    pub dark: bool,
    pub links: Range<usize>,
}

/// One move, made from every state of a segment at once.
pub(super) struct Link {
    pub neighbour: usize,
    /// Empty when the move keeps the tile order, so that bit meets bit.
    pub runs: Range<usize>,
}

/// One move, made from every state of a run at once. Offsets count words within a segment.
pub(super) struct RunLink {
    pub own: u32,
    pub neighbour: u32,
    pub kernel: u16,
}

impl Graph {
    pub fn new(layout: &Layout, segment_words: usize, segment_states: u64) -> Graph {
        Graph {
            segment_words,
            run_words: layout.run_words(),
            segment_states,
            segments: Vec::new(),
            links: Vec::new(),
            run_links: Vec::new(),
            kernels: vec![Kernel::Same],
            kernel_of_shift: FxHashMap::default(),
        }
    }

    pub fn segment_count(&self) -> usize {
        self.segments.len()
    }

    pub fn bytes(&self) -> u64 {
        8 * self.segment_words as u64 * self.segments.len() as u64
    }

    /// Starts the next segment. The links that follow are its own.
    pub fn add_segment(&mut self, dark: bool) {
        self.segments.push(Segment { dark, links: self.links.len()..self.links.len() });
    }

    pub fn add_link(&mut self, neighbour: usize, runs: Range<usize>) {
        self.links.push(Link { neighbour, runs });
        self.segments.last_mut().expect("a segment comes before its links").links.end += 1;
    }

    /// Works out how `runs` fare when the item at `from` moves to `to`. Gives the result's
    /// handle for [`Graph::add_link`], and the run that the last of them turns into.
    pub fn add_move(
        &mut self,
        layout: &Layout,
        runs: impl Iterator<Item = Run>,
        (from, to): (usize, usize),
        offset: impl Fn(Run) -> usize,
    ) -> (Range<usize>, Run) {
        let (first, mut last) = (self.run_links.len(), Run::default());
        for run in runs {
            let (moved, shift) = layout.after_move(run, from, to);
            let kernel = if shift.from == shift.to { 0 } else { self.kernel(layout, shift) };
            let (own, neighbour) = (offset(run) as u32, offset(moved) as u32);
            self.run_links.push(RunLink { own, neighbour, kernel });
            last = moved;
        }
        (first..self.run_links.len(), last)
    }

    fn kernel(&mut self, layout: &Layout, shift: Shift) -> u16 {
        *self.kernel_of_shift.entry(shift).or_insert_with(|| {
            self.kernels.push(Kernel::new(layout, shift));
            self.kernels.len() as u16 - 1
        })
    }
}
