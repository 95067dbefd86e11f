//! Iterative deepening, on one board that is changed in place and with a stack of its own.

use super::result::Counters;
use super::{Action, Algorithm, Budget, Fate, Outcome, Prune, Run, Search, Trace, TracedNode};
use crate::error::Result;
use crate::heuristic::Estimator;
use crate::machine::Reservation;
use crate::puzzle::{Board, Move, Neighbours, Shape};

/// A node on the current path.
#[derive(Clone, Copy)]
struct Frame {
    blank: usize,
    h: u32,
    last: Option<Move>,
    /// How many moves of the order have been tried from it.
    tried: usize,
    traced: usize,
}

pub(crate) struct Deepening<'a> {
    search: &'a Search,
    estimator: &'a Estimator,
    shape: Shape,
    neighbours: Neighbours,
    tiles: Vec<u8>,
    frames: Vec<Frame>,
    /// For `prune=path`: the tiles of each frame.
    ancestors: Vec<u8>,
    counters: Counters,
    memory: Reservation,
    trace: Option<&'a mut Trace>,
}

impl<'a> Deepening<'a> {
    pub fn new(
        search: &'a Search,
        estimator: &'a Estimator,
        start: &Board,
        trace: Option<&'a mut Trace>,
    ) -> Self {
        let (shape, tiles) = (start.shape(), start.tiles().to_vec());
        let (frames, ancestors, counters) = (Vec::new(), Vec::new(), Counters::START);
        Deepening {
            search,
            estimator,
            shape,
            neighbours: shape.neighbours(),
            tiles,
            frames,
            ancestors,
            counters,
            memory: Reservation::default(),
            trace,
        }
    }

    /// `is_goal` is given the tiles, the blank's cell and the depth.
    pub fn run(
        mut self,
        budget: Budget,
        mut is_goal: impl FnMut(&[u8], usize, u32, &Counters) -> bool,
    ) -> Result<Run> {
        let weight = self.search.weight;
        let blank = Board::trusted(self.shape, &self.tiles).blank();
        let root = Frame {
            blank,
            h: self.estimator.estimate(&self.tiles),
            last: None,
            tried: 0,
            traced: 0,
        };
        let mut bound = weight.scaled_cost(0, root.h);
        loop {
            if let Some(trace) = &mut self.trace {
                trace.announce(format!(
                    "A new iteration, with the bound {}",
                    weight.unscaled(bound)
                ));
            }
            let mut next_bound = None;
            let mut entering = Some(root);
            while let Some(frame) = entering {
                if let Some(outcome) =
                    self.enter(frame, bound, budget, &mut is_goal, &mut next_bound)?
                {
                    let moves = self.frames.iter().filter_map(|it| it.last).collect();
                    return Ok(self
                        .counters
                        .run(outcome, (outcome == Outcome::Solved).then_some(moves)));
                }
                entering = self.next_child(bound, &mut next_bound);
            }
            match next_bound {
                Some(next) => bound = next,
                None => return Ok(self.counters.run(Outcome::Exhausted, None)),
            }
        }
    }

    /// Tests the node that the tiles show, and puts it on the path.
    #[inline]
    fn enter(
        &mut self,
        mut frame: Frame,
        bound: u128,
        budget: Budget,
        is_goal: &mut impl FnMut(&[u8], usize, u32, &Counters) -> bool,
        next_bound: &mut Option<u128>,
    ) -> Result<Option<Outcome>> {
        let (depth, counters) = (self.frames.len() as u32, &mut self.counters);
        counters.visited += 1;
        counters.max_depth = counters.max_depth.max(depth);
        counters.peak_frontier = counters.max_depth as usize + 1;
        let (action, outcome) = if is_goal(&self.tiles, frame.blank, depth, counters) {
            (Action::Goal, Some(Outcome::Solved))
        } else if self.search.algorithm == Algorithm::Iddfs && u128::from(depth) == bound {
            (frame.tried, *next_bound) = (4, Some(bound + 1));
            (Action::AtLimit, None)
        } else if budget.is_spent(counters.expanded) {
            (Action::GaveUp, Some(Outcome::GaveUp))
        } else {
            if Budget::is_check_due(counters.expanded) {
                let bytes = size_of_val(&self.frames[..]) + self.ancestors.len();
                budget.check(counters.expanded, bytes, &mut self.memory)?;
            }
            counters.expanded += 1;
            (Action::Expanded, None)
        };
        if self.trace.as_mut().is_some_and(|trace| trace.has_room()) {
            frame.traced = self.record(frame, Fate::Queued, Some(action));
        }
        if self.search.prune == Prune::Path {
            self.ancestors.truncate(self.frames.len() * self.tiles.len());
            self.ancestors.extend_from_slice(&self.tiles);
        }
        self.frames.push(frame);
        Ok(outcome)
    }

    /// Makes children, backing up as need be, until one is within the bound.
    #[inline]
    fn next_child(&mut self, bound: u128, next_bound: &mut Option<u128>) -> Option<Frame> {
        loop {
            let depth = self.frames.len() as u32;
            let frame = self.frames.last_mut()?;
            let Some(&direction) = self.search.order.get(frame.tried) else {
                let left = self.frames.pop()?;
                self.tiles.swap(left.blank, self.frames.last()?.blank);
                continue;
            };
            frame.tried += 1;
            let Frame { blank, h, last, .. } = *frame;
            let undoes = self.search.prune != Prune::None && last == Some(direction.opposite());
            let Some(to) = self.neighbours[blank][direction as usize].filter(|_| !undoes) else {
                continue;
            };
            let h = self.estimator.slide(h, &mut self.tiles, blank, to.into());
            let child = Frame { blank: to.into(), h, last: Some(direction), tried: 0, traced: 0 };
            if self.search.prune != Prune::Path || !self.is_on_path(child.blank) {
                self.counters.generated += 1;
                let cost = self.search.weight.scaled_cost(depth, h);
                if cost <= bound {
                    return Some(child);
                }
                *next_bound = Some(next_bound.map_or(cost, |lowest| lowest.min(cost)));
                if self.trace.as_ref().is_some_and(|trace| !trace.is_cut) {
                    self.record(child, Fate::OverBound, None);
                }
            }
            self.tiles.swap(blank, child.blank);
        }
    }

    fn is_on_path(&self, blank: usize) -> bool {
        let mut path = self.frames.iter().zip(self.ancestors.chunks_exact(self.tiles.len()));
        path.any(|(frame, tiles)| frame.blank == blank && tiles == self.tiles)
    }

    #[cold]
    fn record(&mut self, frame: Frame, fate: Fate, action: Option<Action>) -> usize {
        let Some(trace) = &mut self.trace else { return 0 };
        let place = trace.add_node(TracedNode {
            board: Board::trusted(self.shape, &self.tiles),
            origin: self.frames.last().map(|parent| parent.traced).zip(frame.last),
            g: self.frames.len() as u32,
            h: frame.h,
            fate,
        });
        action.into_iter().for_each(|action| trace.add_step(place, action, Vec::new(), 0));
        place
    }
}
