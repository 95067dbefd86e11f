//! The boards near a goal of any size, whose distances need no table.

use crate::domain::{Dijkstra, Domain};
use crate::numbers::narrow;
use crate::tiles::{Board, Problem};
use rustc_hash::FxHashMap;

/// Each board at the other end of a move, with the move's cost.
type Edges = Vec<(Board, u64)>;

/// Dijkstra's algorithm from the goals of any problem that names every tile.
pub(crate) fn search_from_goal(
    problem: &Problem,
) -> Dijkstra<Board, impl FnMut(&Board, &mut Edges)> {
    // Its moves cost what the problem's do that undo them.
    let backwards = problem.at_cost(problem.cost().reversed());
    Dijkstra::new(
        problem.target().boards_by_blank(),
        FxHashMap::default(),
        move |board: &Board, edges: &mut Vec<_>| {
            edges.extend(backwards.successors(board).map(|next| (next.state, next.cost)));
        },
    )
}

/// Each distance that some board has, with those boards in the order of their tiles, up to the first
/// distance that has `enough` boards.
pub(crate) fn layers_around(
    problem: &Problem,
    enough: usize,
) -> impl Iterator<Item = (u32, Vec<Board>)> {
    let mut layers = search_from_goal(problem);
    let mut has_enough = false;
    std::iter::from_fn(move || {
        let (distance, mut layer) = if has_enough { None } else { layers.next_layer() }?;
        layer.sort_unstable_by(|left, right| left.tiles().cmp(right.tiles()));
        has_enough = layer.len() >= enough;
        Some((narrow(distance), layer))
    })
}
