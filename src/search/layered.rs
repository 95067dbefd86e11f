//! The default A* at speed, for runs from every start of a small space.
//!
//! With a consistent heuristic and `ties=deep`, the nodes at the lowest f form a stack, and all
//! others can wait unsorted until f rises. States are numbered outwards from the *start*, with
//! the tiles labelled by where they start, so every search works in the same cached prefix.

use super::weight::Weight;
use super::{Algorithm, GoalTest, Outcome, Prune, Row, Search, Ties};
use crate::heuristic::{Additive, Name};
use crate::puzzle::{Board, Move, Shape};
use crate::rank::{Order, Stepper, slide_places};

const ID_BITS: u32 = 21;
const ID_MASK: u32 = (1 << ID_BITS) - 1;
/// Where illegal moves lead. Its depth stays 0, so it is never queued.
const NOWHERE: u32 = ID_MASK;
/// No board of up to 10 cells is this far from a goal.
const DEPTHS: usize = 64;
const DEPTH_UNIT: u32 = 1 << ID_BITS;
/// An entry is a state's number, its g, and the low bits of its f.
const COST_SHIFT: u32 = 30;

/// The moves of every state, seen from starts with the blank in one cell.
///
/// An edge is the neighbour's number, and above it the sliding tile's label, the blank's cell
/// and the move's place in the order.
pub(crate) struct StartGraph(Vec<[u32; 4]>);

impl StartGraph {
    pub fn new(stepper: &Stepper, start_blank: usize, moves: [Move; 4]) -> StartGraph {
        let shape = stepper.shape;
        let neighbours = shape.neighbours();
        let start = start_blank as u32;
        let mut numbers = vec![NOWHERE; stepper.states()];
        numbers[stepper.index(start)] = 0;
        let mut queue = Vec::with_capacity(stepper.states());
        queue.push((start, Order::ascending(shape.cells() - 1)));
        let edges = |next: usize| {
            let (code, order) = queue[next];
            let blank = Stepper::blank(code);
            [0, 1, 2, 3].map(|place| {
                let step =
                    neighbours[blank][moves[place] as usize].zip(stepper.after(code, moves[place]));
                let Some((to, child)) = step else {
                    return NOWHERE | ((4 * blank + place) as u32) << ID_BITS;
                };
                let (from, onto) = slide_places(blank, to.into());
                let number = &mut numbers[stepper.index(child)];
                if *number == NOWHERE {
                    *number = queue.len() as u32;
                    queue.push((child, order.moved(from, onto)));
                }
                *number | ((64 * order.item(from) + 4 * blank + place) as u32) << ID_BITS
            })
        };
        StartGraph((0..stepper.states()).map(edges).collect())
    }
}

pub(crate) struct Layered {
    /// By tile, then by cell and move: what f gains, and above that the cell's number of moves.
    rises_by_tile: Vec<[u8; 64]>,
    /// The same by label, for the current start.
    rises: Box<[u8; 2048]>,
    /// Each state's best g, plus `base`. Lowering `base` forgets them all.
    depths: Box<[u16; 1 << ID_BITS]>,
    base: u16,
    states: usize,
    now: Vec<u32>,
    later: Vec<u32>,
}

impl Layered {
    pub fn suits(search: &Search, shape: Shape) -> bool {
        (search.algorithm, search.prune, search.test)
            == (Algorithm::Astar, Prune::Improve, GoalTest::Removal)
            && (search.limit, search.weight, search.ties) == (None, Weight::ONE, Ties::Deep)
            && matches!(search.heuristic.name(), Some(Name::Manhattan | Name::Misplaced))
            && shape.cells() <= 10
    }

    /// The memory that one of these takes.
    pub fn bytes(states: usize) -> usize {
        (2 << ID_BITS) + 16 * states
    }

    pub fn new(search: &Search, additive: &Additive, stepper: &Stepper) -> Layered {
        let (shape, states) = (stepper.shape, stepper.states());
        let rise = |tile: usize, slot: usize| {
            let (blank, direction) = (slot / 4 % shape.cells(), search.order[slot % 4]);
            let change =
                shape.step(blank, direction).map_or(0, |to| additive.change(tile as u8, blank, to));
            (1 + change) as u8 | (shape.steps(blank).count() as u8) << 2
        };
        Layered {
            rises_by_tile: (0..shape.cells())
                .map(|tile| std::array::from_fn(|it| rise(tile, it)))
                .collect(),
            rises: Box::new([0; 2048]),
            depths: vec![0; 1 << ID_BITS].try_into().expect("the length is right"),
            base: 0,
            states,
            // A move is queued in one direction only, and there are fewer than two to a state.
            now: vec![0; 2 * states + 4],
            later: vec![0; 2 * states + 4],
        }
    }

    pub fn run(&mut self, graph: &StartGraph, start: &Board, h: u32, max_nodes: u64) -> Row {
        let tiles = start.tiles().iter().filter(|&&tile| tile != 0);
        for (rises, &tile) in self.rises.as_chunks_mut().0.iter_mut().zip(tiles) {
            *rises = self.rises_by_tile[usize::from(tile)];
        }
        if usize::from(self.base) <= 2 * DEPTHS {
            self.depths[..self.states].fill(u16::MAX);
            self.base = u16::MAX;
        }
        self.base -= DEPTHS as u16;
        self.depths[0] = self.base;
        self.now[0] = 0;
        let mut tally = Tally { now: 1, later: 0, expanded: 0, generated: 0, peak: 1 };
        for f in h.. {
            let below_optimum = tally.expanded;
            if let Some(outcome) = self.drain_layer(&graph.0, f, max_nodes, &mut tally) {
                let solved = outcome == Outcome::Solved;
                return Row {
                    outcome,
                    length: if solved { f } else { 0 },
                    expanded: tally.expanded.into(),
                    generated: tally.generated.into(),
                    peak_frontier: tally.peak as u128,
                    below_optimum: if solved { below_optimum } else { 0 },
                };
            }
            self.stack_layer(f + 1, &mut tally);
        }
        unreachable!("a solvable board is solved")
    }

    /// Expands the nodes at cost `f`, with no branch that depends on a child.
    #[inline(never)]
    fn drain_layer(
        &mut self,
        graph: &[[u32; 4]],
        f: u32,
        max_nodes: u64,
        tally: &mut Tally,
    ) -> Option<Outcome> {
        let Tally { mut now, mut later, mut expanded, mut generated, mut peak } = *tally;
        let (depths, rises, base) = (&mut *self.depths, &*self.rises, u32::from(self.base));
        let (stack, waiting) = (&mut self.now[..], &mut self.later[..]);
        let outcome = loop {
            let Some(top) = now.checked_sub(1) else { break None };
            now = top;
            let (id, g) =
                ((stack[now] & ID_MASK) as usize, (stack[now] >> ID_BITS) % DEPTHS as u32);
            if u32::from(depths[id]) != base + g {
                continue;
            }
            if g == f || expanded == max_nodes {
                break Some(if g == f { Outcome::Solved } else { Outcome::GaveUp });
            }
            let edges = graph[id];
            expanded += 1;
            generated += u64::from(rises[(edges[0] >> ID_BITS) as usize] >> 2);
            let (depth, tag) = (base + g + 1, (g + 1) * DEPTH_UNIT + (f << COST_SHIFT));
            for edge in edges {
                let (child, rise) =
                    (edge & ID_MASK, u32::from(rises[(edge >> ID_BITS) as usize]) << COST_SHIFT);
                let known = u32::from(depths[child as usize]);
                depths[child as usize] = known.min(depth) as u16;
                let entry = (child | tag).wrapping_add(rise);
                (stack[now], waiting[later]) = (entry, entry);
                now += usize::from((depth < known) & (rise == 0));
                later += usize::from((depth < known) & (rise != 0));
            }
            peak = peak.max(now + later);
        };
        *tally = Tally { now, later, expanded, generated, peak };
        outcome
    }

    /// Moves the waiting nodes at cost `f` to the stack, by a counting sort on g that keeps
    /// their order, so that the deepest and newest is on top.
    #[inline(never)]
    fn stack_layer(&mut self, f: u32, tally: &mut Tally) {
        let is_due = |entry: u32| entry >> COST_SHIFT == f % 4;
        let depth = |entry: u32| (entry >> ID_BITS) as usize % DEPTHS;
        let mut places = [0u32; DEPTHS];
        for &entry in &self.later[..tally.later] {
            places[depth(entry)] += u32::from(is_due(entry));
        }
        let mut due = 0;
        for place in &mut places {
            due += std::mem::replace(place, due);
        }
        let mut kept = 0;
        for next in 0..tally.later {
            let entry = self.later[next];
            let place = &mut places[depth(entry)];
            self.now[if is_due(entry) { *place } else { due } as usize] = entry;
            *place += u32::from(is_due(entry));
            self.later[kept] = entry;
            kept += usize::from(!is_due(entry));
        }
        (tally.now, tally.later) = (due as usize, kept);
    }
}

#[derive(Clone, Copy)]
struct Tally {
    now: usize,
    later: usize,
    expanded: u64,
    generated: u64,
    peak: usize,
}
