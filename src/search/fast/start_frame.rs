//! The default A* at speed, for runs from every start of a small space.
//!
//! With a consistent heuristic and `ties=deep`, the nodes at the lowest f form a stack, and all
//! others can wait unsorted until f rises. States are numbered outwards from the *start*, with
//! the tiles labelled by where they start, so every search works in the same cached prefix.

use crate::context::{Context, Reservation};
use crate::error::Result;
use crate::heuristic::{Additive, Estimates};
use crate::numbers::narrow;
use crate::puzzle::{Board, Move, Shape};
use crate::rank::{Order, Stepper, slide_places};
use crate::search::{Outcome, Row, Search};
use rayon::prelude::*;

/// The bits of a state's number. Ten cells have 1,814,400 states.
const ID_BITS: u32 = 21;
const ID_MASK: u32 = (1 << ID_BITS) - 1;
/// Where illegal moves lead. Its depth stays 0, so it is never queued.
const NOWHERE: u32 = ID_MASK;
/// No board of up to 10 cells is this far from a goal.
const DEPTHS: usize = 64;
/// A queued node is one `u32`: its state's number, then its g in units of this, and then its f
/// modulo 4 from [`COST_SHIFT`] on. That tells the values of f apart, since a move adds at most 2.
const DEPTH_UNIT: u32 = 1 << ID_BITS;
/// Where the two bits of f start in a queued node.
const COST_SHIFT: u32 = 30;

/// What all threads share when one search runs from many starts.
pub(crate) struct StartFrames {
    stepper: Stepper,
    estimates: Estimates,
    /// By the cell of the start's blank.
    graphs: Vec<StartGraph>,
    _memory: Reservation,
}

impl StartFrames {
    pub fn new(
        search: &Search,
        estimates: Estimates,
        shape: Shape,
        context: &Context,
    ) -> Result<StartFrames> {
        let stepper = Stepper::new(shape);
        // Each thread first needs room to number the states, and then as much to search them.
        let graphs = (size_of::<[u32; 4]>() * stepper.states() * shape.cells()) as u64;
        let threads = (rayon::current_num_threads() * FrameSearch::bytes(stepper.states())) as u64;
        let _memory = context.budget.reserve("numbering the states", graphs + threads)?;
        let graph = |blank| StartGraph::new(&stepper, blank, search.order, context);
        let graphs =
            (0..shape.cells()).into_par_iter().with_max_len(1).map(graph).collect::<Result<_>>()?;
        Ok(StartFrames { stepper, estimates, graphs, _memory })
    }

    /// One thread's means to search from start after start. No search is long enough to need a
    /// check for a cancel.
    pub fn worker(
        &self,
        search: &Search,
        max_nodes: u64,
    ) -> impl FnMut(&Board) -> Result<Row> + Send + use<'_> {
        let additive = self.estimates.additive().expect("the plan asked for a tile sum");
        let mut frame = FrameSearch::new(search, additive, &self.stepper);
        move |start| {
            Ok(frame.run(
                &self.graphs[start.blank()],
                start,
                additive.estimate(start.tiles()),
                max_nodes,
            ))
        }
    }
}

/// The moves of every state, seen from starts with the blank in one cell.
struct StartGraph {
    /// By state's number, an edge for each move in the search's order. The low [`ID_BITS`] of an
    /// edge are the neighbour's number, or [`NOWHERE`]. The bits above index [`FrameSearch::rises`]:
    /// 64 × the sliding tile's label + 4 × the blank's cell + the move's place in the order.
    edges: Vec<[u32; 4]>,
}

impl StartGraph {
    /// Numbers the states breadth first from the start, which is state 0.
    fn new(
        stepper: &Stepper,
        start_blank: usize,
        moves: [Move; 4],
        context: &Context,
    ) -> Result<StartGraph> {
        let shape = stepper.shape;
        let neighbours = shape.neighbours();
        // The tiles of the start ascend, so its rank is 0 and its code is the cell of its blank.
        let start = narrow::<u32>(start_blank);
        let mut numbers = vec![NOWHERE; stepper.states()];
        numbers[stepper.index(start)] = 0;
        let mut queue = Vec::with_capacity(stepper.states());
        queue.push((start, Order::ascending(shape.cells() - 1)));
        let edges_of = |state: usize| {
            let (code, order) = queue[state];
            let blank = Stepper::blank(code);
            [0, 1, 2, 3].map(|place| {
                let direction = moves[place];
                let step =
                    neighbours[blank][direction as usize].zip(stepper.after(code, direction));
                let Some((to, child)) = step else {
                    return NOWHERE | narrow::<u32>(4 * blank + place) << ID_BITS;
                };
                let (from, onto) = slide_places(blank, to.into());
                let number = &mut numbers[stepper.index(child)];
                if *number == NOWHERE {
                    *number = narrow::<u32>(queue.len());
                    queue.push((child, order.moved(from, onto)));
                }
                *number | narrow::<u32>(64 * order.item(from) + 4 * blank + place) << ID_BITS
            })
        };
        Ok(StartGraph { edges: context.collect((0..stepper.states()).map(edges_of))? })
    }
}

/// One thread's tables and lists, which serve one start after another.
struct FrameSearch {
    /// By tile, then at 4 × the blank's cell + the move's place in the order. The low two bits are
    /// what f gains, and the bits above are the number of legal moves from that cell.
    rises_by_tile: Vec<[u8; 64]>,
    /// The same by label, for the current start.
    rises: Box<[u8; 2048]>,
    /// Each state's best g, plus `base`. Lowering `base` forgets them all.
    depths: Box<[u16; 1 << ID_BITS]>,
    base: u16,
    states: usize,
    /// The nodes at the current f, with the next to expand on top.
    stack: Vec<u32>,
    /// The nodes at a higher f, oldest first.
    waiting: Vec<u32>,
}

/// The lengths of [`FrameSearch`]'s two lists, and the counters of the search so far.
#[derive(Clone, Copy)]
struct LayerCounts {
    stack_len: usize,
    waiting_len: usize,
    expanded: u64,
    generated: u64,
    dropped: u64,
    /// The most nodes that the two lists held together.
    peak: usize,
}

impl FrameSearch {
    /// The memory that one of these takes.
    fn bytes(states: usize) -> usize {
        (2 << ID_BITS) + 16 * states
    }

    fn new(search: &Search, additive: &Additive, stepper: &Stepper) -> FrameSearch {
        let shape = stepper.shape;
        let states = stepper.states();
        let rise = |tile: usize, slot: usize| {
            let blank = slot / 4 % shape.cells();
            let direction = search.order[slot % 4];
            let change = shape
                .step(blank, direction)
                .map_or(0, |to| additive.change(narrow::<u8>(tile), blank, to));
            narrow::<u8>(1 + change) | narrow::<u8>(shape.steps(blank).count()) << 2
        };
        FrameSearch {
            rises_by_tile: (0..shape.cells())
                .map(|tile| std::array::from_fn(|slot| rise(tile, slot)))
                .collect(),
            rises: Box::new([0; 2048]),
            depths: vec![0; 1 << ID_BITS].try_into().expect("the length is right"),
            base: 0,
            states,
            // A move is queued in one direction only, and there are fewer than two to a state.
            stack: vec![0; 2 * states + 4],
            waiting: vec![0; 2 * states + 4],
        }
    }

    /// Searches from `start`, whose estimate is `h`. `graph` must be the one for its blank's cell.
    fn run(&mut self, graph: &StartGraph, start: &Board, h: u32, max_nodes: u64) -> Row {
        let tiles = start.tiles().iter().filter(|&&tile| tile != 0);
        let (rises_by_label, _) = self.rises.as_chunks_mut();
        for (rises, &tile) in rises_by_label.iter_mut().zip(tiles) {
            *rises = self.rises_by_tile[usize::from(tile)];
        }
        // The depths are cleared only when `base` cannot go lower.
        if usize::from(self.base) <= 2 * DEPTHS {
            self.depths[..self.states].fill(u16::MAX);
            self.base = u16::MAX;
        }
        self.base -= narrow::<u16>(DEPTHS);
        self.depths[0] = self.base;
        self.stack[0] = 0;
        let mut counts = LayerCounts {
            stack_len: 1,
            waiting_len: 0,
            expanded: 0,
            generated: 0,
            dropped: 0,
            peak: 1,
        };
        for f in h.. {
            let below_optimum = counts.expanded;
            if let Some(outcome) = self.drain_layer(&graph.edges, f, max_nodes, &mut counts) {
                let solved = outcome == Outcome::Solved;
                return Row {
                    outcome,
                    length: if solved { f } else { 0 },
                    expanded: counts.expanded.into(),
                    generated: counts.generated.into(),
                    peak_frontier: counts.peak as u128,
                    queued: u128::from(counts.expanded + counts.dropped)
                        + (counts.stack_len + counts.waiting_len) as u128,
                    reexpanded: Some(0),
                    below_optimum: if solved { below_optimum } else { 0 },
                };
            }
            self.stack_layer(f + 1, &mut counts);
        }
        unreachable!("a solvable board is solved")
    }

    /// Expands the nodes at cost `f`. Gives the outcome if the search ends among them.
    ///
    /// No branch depends on a child, since it could not be predicted. Each child is written just
    /// past the end of both lists, and a list grows over it only if it belongs there.
    #[inline(never)]
    fn drain_layer(
        &mut self,
        graph: &[[u32; 4]],
        f: u32,
        max_nodes: u64,
        counts: &mut LayerCounts,
    ) -> Option<Outcome> {
        let LayerCounts {
            mut stack_len,
            mut waiting_len,
            mut expanded,
            mut generated,
            mut dropped,
            mut peak,
        } = *counts;
        let depths = &mut *self.depths;
        let rises = &*self.rises;
        let base = u32::from(self.base);
        let stack = &mut self.stack[..];
        let waiting = &mut self.waiting[..];
        let outcome = loop {
            let Some(top) = stack_len.checked_sub(1) else { break None };
            stack_len = top;
            let id = (stack[top] & ID_MASK) as usize;
            let g = (stack[top] >> ID_BITS) % narrow::<u32>(DEPTHS);
            // A shorter path to this state was found after the node was queued.
            if u32::from(depths[id]) != base + g {
                dropped += 1;
                continue;
            }
            // g equals f where h is 0, which is only at the goal.
            if g == f || expanded == max_nodes {
                break Some(if g == f { Outcome::Solved } else { Outcome::GaveUp });
            }
            let edges = graph[id];
            expanded += 1;
            generated += u64::from(rises[(edges[0] >> ID_BITS) as usize] >> 2);
            let depth = base + g + 1;
            let tag = (g + 1) * DEPTH_UNIT + (f << COST_SHIFT);
            for edge in edges {
                let child = edge & ID_MASK;
                // The shift drops the number of moves, and puts the gain in line with f.
                let rise = u32::from(rises[(edge >> ID_BITS) as usize]) << COST_SHIFT;
                let known = u32::from(depths[child as usize]);
                depths[child as usize] = narrow::<u16>(known.min(depth));
                let entry = (child | tag).wrapping_add(rise);
                stack[stack_len] = entry;
                waiting[waiting_len] = entry;
                stack_len += usize::from((depth < known) & (rise == 0));
                waiting_len += usize::from((depth < known) & (rise != 0));
            }
            peak = peak.max(stack_len + waiting_len);
        };
        *counts = LayerCounts { stack_len, waiting_len, expanded, generated, dropped, peak };
        outcome
    }

    /// Moves the waiting nodes at cost `f` to the stack, by a counting sort on g that keeps
    /// their order, so that the deepest and newest is on top.
    #[inline(never)]
    fn stack_layer(&mut self, f: u32, counts: &mut LayerCounts) {
        let is_due = |entry: u32| entry >> COST_SHIFT == f % 4;
        let depth = |entry: u32| (entry >> ID_BITS) as usize % DEPTHS;
        let mut places = [0u32; DEPTHS];
        for &entry in &self.waiting[..counts.waiting_len] {
            places[depth(entry)] += u32::from(is_due(entry));
        }
        // Turn the count at each depth into the place of its first node.
        let mut due = 0;
        for place in &mut places {
            due += std::mem::replace(place, due);
        }
        // Again each node is written to both lists, to spare a branch. One that is not due lands
        // just past the top of the stack.
        let mut kept = 0;
        for next in 0..counts.waiting_len {
            let entry = self.waiting[next];
            let place = &mut places[depth(entry)];
            self.stack[if is_due(entry) { *place } else { due } as usize] = entry;
            *place += u32::from(is_due(entry));
            self.waiting[kept] = entry;
            kept += usize::from(!is_due(entry));
        }
        counts.stack_len = due as usize;
        counts.waiting_len = kept;
    }
}
