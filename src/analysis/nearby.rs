//! The boards near a goal of any size, whose distances need no table.

use crate::puzzle::{Board, Move};
use rustc_hash::FxHashSet;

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
