//! IDA* at speed, for the usual case: up to 16 cells, `prune=parent`, weight 1, and Manhattan
//! distance or misplaced tiles. The board is one word, and depths are small enough to recurse.

use super::packed::{MAX_PACKED_CELLS, pack};
use super::result::Counters;
use super::weight::Weight;
use super::{Algorithm, Budget, Outcome, Prune, Run, Search};
use crate::heuristic::{Additive, Name};
use crate::puzzle::{Board, Move, Shape};

/// A move from one cell, after one earlier move.
#[derive(Clone, Copy, Default)]
struct Edge {
    /// The bit at which the entered cell's tile lies.
    shift: u8,
    /// The [`IdaKernel::choices`] that follow it.
    next: u8,
    /// What f gains, by the tile that slides.
    rise: [u8; 16],
}

#[derive(Clone, Copy, Default)]
struct Choices {
    edges: [Edge; 4],
    count: u8,
    blank_shift: u8,
}

pub(crate) struct IdaKernel {
    /// By the blank's cell times 8, plus the last move or [`NO_MOVE`].
    choices: Box<[Choices; 256]>,
}

const NO_MOVE: usize = 4;
const EXPANSIONS_PER_TICK: u64 = 1 << 22;

struct Descent<'a> {
    choices: &'a [Choices; 256],
    budget: Budget<'a>,
    /// The count of expansions at which the budget is next looked at.
    pause: u64,
    expanded: u64,
    generated: u64,
    /// The least by which a child went over the bound.
    overshoot: u32,
    /// The least h plus slack of any visited node: the bound less the deepest g.
    room: u32,
    outcome: Outcome,
    moves: Vec<Move>,
}

impl IdaKernel {
    pub fn suits(search: &Search, shape: Shape) -> bool {
        (search.algorithm, search.prune, search.weight)
            == (Algorithm::Idastar, Prune::Parent, Weight::ONE)
            && matches!(search.heuristic.name(), Some(Name::Manhattan | Name::Misplaced))
            && shape.cells() <= MAX_PACKED_CELLS
    }

    pub fn new(search: &Search, additive: &Additive, shape: Shape) -> IdaKernel {
        let mut choices = Box::new([Choices::default(); 256]);
        for (blank, last) in
            (0..shape.cells()).flat_map(|it| (0..=NO_MOVE).map(move |last| (it, last)))
        {
            let choice = &mut choices[8 * blank + last];
            choice.blank_shift = 4 * blank as u8;
            for direction in search.order.into_iter().filter(|it| it.opposite() as usize != last) {
                let Some(to) = shape.step(blank, direction) else { continue };
                let edge = &mut choice.edges[usize::from(choice.count)];
                (edge.shift, edge.next) = (4 * to as u8, 8 * to as u8 + direction as u8);
                for tile in 1..shape.cells() {
                    edge.rise[tile] = (1 + additive.change(tile as u8, blank, to)) as u8;
                }
                choice.count += 1;
            }
        }
        IdaKernel { choices }
    }

    pub fn run(&self, start: &Board, h: u32, budget: Budget) -> Run {
        let tiles = pack(start);
        let mut descent = Descent {
            choices: &self.choices,
            budget,
            pause: budget.max_nodes.min(EXPANSIONS_PER_TICK),
            expanded: 0,
            generated: 0,
            overshoot: 0,
            room: 0,
            outcome: Outcome::Solved,
            moves: Vec::new(),
        };
        let (mut bound, mut max_depth) = (h, 0);
        loop {
            (descent.overshoot, descent.room) = (u32::MAX, bound);
            let ended = descent.visit(tiles, (8 * start.blank() + NO_MOVE) as u8, bound, bound - h);
            max_depth = max_depth.max(bound - descent.room);
            if ended {
                break;
            }
            bound += descent.overshoot;
        }
        let Descent { expanded, generated, outcome, mut moves, .. } = descent;
        // Every visited node is expanded, but for the last.
        let (visited, peak_frontier) = (expanded + 1, max_depth as usize + 1);
        let counters =
            Counters { expanded, generated, visited, peak_frontier, max_depth, ..Counters::START };
        moves.reverse();
        counters.run(outcome, (outcome == Outcome::Solved).then_some(moves))
    }
}

impl Descent<'_> {
    /// `room` is the bound less g, and `slack` the bound less f. Says whether the search is over.
    fn visit(&mut self, tiles: u64, choices: u8, room: u32, slack: u32) -> bool {
        self.room = self.room.min(room);
        if room == slack || (self.expanded == self.pause && self.is_spent()) {
            return true;
        }
        self.expanded += 1;
        let choices = &self.choices[usize::from(choices)];
        for edge in choices.edges.iter().take(choices.count.into()) {
            self.generated += 1;
            let tile = tiles >> edge.shift & 15;
            let rise = u32::from(edge.rise[tile as usize]);
            if rise > slack {
                self.overshoot = self.overshoot.min(rise - slack);
                continue;
            }
            let slid = tiles ^ tile << edge.shift ^ tile << choices.blank_shift;
            if self.visit(slid, edge.next, room - 1, slack - rise) {
                self.note(edge.next);
                return true;
            }
        }
        false
    }

    #[cold]
    fn note(&mut self, choices: u8) {
        self.moves.push(Move::ALL[usize::from(choices % 8)]);
    }

    #[cold]
    fn is_spent(&mut self) -> bool {
        let max_nodes = self.budget.max_nodes;
        (self.budget.progress)(self.expanded as f64 / max_nodes as f64);
        self.pause = max_nodes.min(self.expanded + EXPANSIONS_PER_TICK);
        let is_spent = self.expanded == max_nodes || self.budget.is_late();
        if is_spent {
            self.outcome = Outcome::GaveUp;
        }
        is_spent
    }
}
