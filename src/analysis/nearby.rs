//! The boards near a goal of any size, whose distances need no table.

use crate::puzzle::{Board, Move, Problem, Successor};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// The boards at distance 0, 1, 2, ..., each layer in the order of their tiles. It ends with the
/// space, or with the first layer that has `enough` boards.
pub(super) fn layers_around(goal: &Board, enough: usize) -> impl Iterator<Item = Vec<Board>> {
    let mut seen = FxHashSet::from_iter([goal.clone()]);
    std::iter::successors(Some(vec![goal.clone()]), move |layer| {
        if layer.len() >= enough {
            return None;
        }
        let around =
            layer.iter().flat_map(|board| Move::ALL.map(|direction| board.after(direction)));
        let mut farther: Vec<_> =
            around.flatten().filter(|board| seen.insert(board.clone())).collect();
        farther.sort_unstable_by(|left, right| left.tiles().cmp(right.tiles()));
        (!farther.is_empty()).then_some(farther)
    })
}

/// Dijkstra's algorithm from the goals of any problem that names every tile. It gives each distance that some board
/// has, with those boards in the order of their tiles.
pub(super) struct Outwards {
    /// Its moves cost what the problem's do that undo them.
    backwards: Problem,
    /// The least cost so far of each board that has been met.
    costs: FxHashMap<Board, u32>,
    waiting: BTreeMap<u32, Vec<Board>>,
}

impl Outwards {
    pub fn new(problem: &Problem) -> Outwards {
        let goals = problem.target().boards_by_blank();
        Outwards {
            backwards: problem.at_cost(problem.cost().reversed()),
            costs: goals.iter().map(|goal| (goal.clone(), 0)).collect(),
            waiting: BTreeMap::from([(0, goals)]),
        }
    }

    /// How many boards it holds.
    pub fn met(&self) -> usize {
        self.costs.len()
    }
}

impl Iterator for Outwards {
    type Item = (u32, Vec<Board>);

    fn next(&mut self) -> Option<(u32, Vec<Board>)> {
        loop {
            let (distance, mut layer) = self.waiting.pop_first()?;
            layer.retain(|board| self.costs[board] == distance);
            layer.sort_unstable_by(|left, right| left.tiles().cmp(right.tiles()));
            for Successor { board, price, .. } in
                layer.iter().flat_map(|board| self.backwards.successors(board))
            {
                let known = self.costs.entry(board.clone()).or_insert(u32::MAX);
                if distance + price < *known {
                    *known = distance + price;
                    self.waiting.entry(distance + price).or_default().push(board);
                }
            }
            if !layer.is_empty() {
                return Some((distance, layer));
            }
        }
    }
}
