//! Distances against the `pathfinding` crate, which knows nothing of ranks or tables.

use crate::tool::seeded;
use proptest::prelude::*;
use slidespace::{Board, Move, Search, Shape, Table};

fn neighbours(board: &Board) -> Vec<(Board, u32)> {
    Move::ALL.into_iter().filter_map(|it| Some((board.after(it)?, 1))).collect()
}

fn pairs() -> impl Strategy<Value = (Board, Board)> {
    prop::sample::select(vec!["2x2", "2x3", "3x2", "2x4", "4x2", "3x3"]).prop_flat_map(|size| {
        let shape: Shape = size.parse().unwrap();
        let any = move || {
            Just(Board::ordered(shape).tiles().to_vec())
                .prop_shuffle()
                .prop_map(move |it| Board::new(shape, &it).unwrap())
        };
        (any(), any())
    })
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn tables_and_optimal_searches_find_the_shortest_paths((board, goal) in pairs()) {
        let truth = pathfinding::prelude::dijkstra(&board, neighbours, |it| *it == goal).map(|it| it.1);
        prop_assert_eq!(board.can_reach(&goal), truth.is_some());
        prop_assert_eq!(Table::new(&goal)?.distance(&board)?, truth);
        for spec in ["bfs", "bfs:prune=none", "bibfs", "iddfs", "astar:h=walking-distance", "astar:h=pdb,ties=fifo", "idastar:h=linear-conflict"] {
            let moves = spec.parse::<Search>()?.run(&board, &goal, None)?.moves;
            prop_assert_eq!(moves.as_ref().map(|it| it.len() as u32), truth, "{}", spec);
            prop_assert!(moves.is_none_or(|it| board.after_all(&it) == Some(goal.clone())));
        }
    }
}
