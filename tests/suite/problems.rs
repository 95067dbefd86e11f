//! Any cost and goal, against a plain Dijkstra on plain lists that uses nothing of slidespace.

use crate::library::context;
use crate::tool::seeded;
use proptest::prelude::*;
use slidespace::{
    AuditJob, Board, Boards, Compare, Context, Problem, Puzzle, Search, Shape, SolveJob, StatsJob,
};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

const COSTS: [&str; 6] = ["unit", "tile", "multi-tile", "1=5,2=3", "L=2,R=2,U=3,D=1", "L=30,D=4"];

/// A problem as its user writes it.
#[derive(Clone, Debug)]
struct Written {
    shape: Shape,
    /// Each cell's tile, or `None` for any. It is empty for `in-order`.
    goal: Vec<Option<u8>>,
    cost: &'static str,
}

impl Written {
    fn problem(&self) -> Problem {
        let cell = |tile: &Option<u8>| tile.map_or("?".into(), |tile| tile.to_string());
        let cells: Vec<_> = self.goal.iter().map(cell).collect();
        let goal = if cells.is_empty() { "in-order".into() } else { cells.join(" ") };
        let cost = self.cost.parse().unwrap();
        Puzzle::new().size(self.shape).goal(&goal).cost(&cost).problem().unwrap()
    }

    fn is_goal(&self, tiles: &[u8]) -> bool {
        if self.goal.is_empty() {
            return tiles.iter().filter(|&&tile| tile != 0).is_sorted();
        }
        self.goal
            .iter()
            .zip(tiles)
            .all(|(wanted, tile)| wanted.is_none_or(|wanted| wanted == *tile))
    }

    fn price(&self, tile: u8, letter: char) -> u32 {
        let listed = |name: String| {
            let mut items = self.cost.split(',').filter_map(|item| item.split_once('='));
            items.find(|(priced, _)| *priced == name).map(|(_, price)| price.parse().unwrap())
        };
        match self.cost {
            "tile" => tile.into(),
            _ => listed(tile.to_string()).or(listed(letter.into())).unwrap_or(1),
        }
    }

    /// Each board from which one move leads to `tiles`, with that move's price.
    fn before(&self, tiles: &[u8]) -> Vec<(Vec<u8>, u32)> {
        let columns = self.shape.columns();
        let mut boards = Vec::new();
        for (letter, up, left) in [('D', 1, 0), ('U', -1, 0), ('R', 0, 1), ('L', 0, -1)] {
            let mut tiles = tiles.to_vec();
            loop {
                let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
                let row = (blank / columns).wrapping_add_signed(-up);
                let column = (blank % columns).wrapping_add_signed(-left);
                if row >= self.shape.rows() || column >= columns {
                    break;
                }
                tiles.swap(blank, row * columns + column);
                boards.push((tiles.clone(), self.price(tiles[blank], letter)));
                if self.cost != "multi-tile" {
                    break;
                }
            }
        }
        boards
    }

    /// Of every board that can reach the goal.
    fn distances(&self) -> HashMap<Vec<u8>, u32> {
        let goals = all_boards(self.shape).into_iter().filter(|tiles| self.is_goal(tiles));
        let mut open: BinaryHeap<_> = goals.map(|tiles| Reverse((0, tiles))).collect();
        let mut distances = HashMap::new();
        while let Some(Reverse((distance, tiles))) = open.pop() {
            if distances.contains_key(&tiles) {
                continue;
            }
            let earlier = self.before(&tiles).into_iter();
            open.extend(earlier.map(|(tiles, price)| Reverse((distance + price, tiles))));
            distances.insert(tiles, distance);
        }
        distances
    }
}

fn all_boards(shape: Shape) -> Vec<Vec<u8>> {
    (0..shape.cells() as u8).fold(vec![Vec::new()], |boards, tile| {
        let grown = |tiles: Vec<u8>| {
            (0..=tiles.len()).map(move |place| [&tiles[..place], &[tile], &tiles[place..]].concat())
        };
        boards.into_iter().flat_map(grown).collect()
    })
}

fn problems() -> impl Strategy<Value = Written> {
    let sizes = prop_oneof![2 => Just("2x2"), 8 => Just("2x3"), 8 => Just("3x2"), 1 => Just("2x4")];
    sizes.prop_flat_map(|size| {
        let shape: Shape = size.parse().unwrap();
        let tiles = Just(Board::ordered(shape).tiles().to_vec()).prop_shuffle();
        let free_cells = prop_oneof![
            Just(None),
            Just(Some(0)),
            (0..256u32).prop_map(Some),
            (0..256u32).prop_map(Some)
        ];
        (tiles, free_cells, prop::sample::select(COSTS.to_vec())).prop_map(
            move |(tiles, free, cost)| {
                let named = |free: u32| {
                    let cells = tiles.iter().enumerate();
                    cells.map(|(cell, &tile)| (free >> cell & 1 == 0).then_some(tile)).collect()
                };
                Written { shape, goal: free.map(named).unwrap_or_default(), cost }
            },
        )
    })
}

/// Up to about 720 of them, solvable or not.
fn some_boards(shape: Shape) -> Vec<Board> {
    let all = all_boards(shape);
    let step = (all.len() / 720) | 1;
    all.iter().step_by(step).map(|tiles| Board::new(shape, tiles).unwrap()).collect()
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn solutions_have_the_least_cost(written in problems()) {
        let problem = written.problem();
        let distances = written.distances();
        let context = Context::new().cache(None);
        let boards = some_boards(written.shape);
        let answers = SolveJob::new().run_in(Boards::from_list(boards.clone(), &problem), &context)?;
        prop_assert_eq!(answers.rows.len(), boards.len());
        for (board, answer) in boards.iter().zip(answers.rows) {
            let solution = answer.result?.solution;
            let truth = distances.get(board.tiles()).copied();
            prop_assert_eq!(solution.as_ref().map(|solution| solution.distance()), truth.map(Some), "{}", board);
            if let Some(solution) = solution {
                prop_assert!(written.is_goal(board.after_all(&solution.moves).unwrap().tiles()));
                prop_assert_eq!(problem.cost().of(board, &solution.moves), truth.map(u64::from));
            }
        }

        // Each placement stands for the same number of boards, unless parity ties the free tiles.
        let census = StatsJob::new(&problem).run_in(&context)?;
        prop_assert_eq!(Some(&census.radius()), distances.values().max());
        let mean = distances.values().sum::<u32>() as f64 / distances.len() as f64;
        prop_assert!((census.mean_distance() - mean).abs() < 1e-9, "{} for {}", census.mean_distance(), mean);
    }

    #[test]
    fn optimal_searches_find_the_least_cost(written in problems()) {
        let problem = written.problem();
        let distances = written.distances();
        let mut specs = vec!["ucs", "astar", "astar:h=pdb,prune=closed", "idastar:h=perfect", "rbfs:h=pdb", "dfbnb:h=pdb", "smastar:h=pdb,nodes=5000"];
        if written.goal.iter().flatten().count() == written.shape.cells() {
            specs.push("mm");
        }
        if ["unit", "multi-tile"].contains(&written.cost) {
            specs.push("bfs");
        }
        let searches: Vec<Search> = specs.iter().map(|spec| spec.parse().unwrap()).collect();
        let compare = Compare::new(&problem, &searches).sample(8, 1).max_nodes(20_000);
        let mut results = Vec::new();
        compare.run_with_in(|result| { results.push(result.clone()); Ok(()) }, &context())?;
        prop_assert!(results.iter().any(|result| result.cost.is_some()));
        for result in results {
            prop_assert_eq!(result.distance, u64::from(distances[result.board.tiles()]));
            prop_assert!(result.cost.is_none_or(|cost| cost == result.distance), "{} from {}", specs[result.search], result.board);
        }
    }

    #[test]
    fn admissible_heuristics_stay_so(written in problems()) {
        check_admissible(&written.problem());
    }
}

fn check_admissible(problem: &Problem) {
    for name in [
        "misplaced",
        "manhattan",
        "row-column",
        "euclidean",
        "gaschnig",
        "linear-conflict",
        "walking-distance",
        "pdb",
        "perfect",
    ] {
        let job = AuditJob::new(&name.parse().unwrap(), problem);
        let audit = job.run_in(&Context::new().cache(None)).unwrap();
        assert_eq!((audit.overestimated, audit.inconsistent_moves), (0, 0), "{name} for {problem}");
    }
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn admissible_heuristics_stay_so_on_every_state_of_3x3() {
    for goal in ["ordered", "spiral", "in-order", "123/???/???", "1??/4?0/7??"] {
        for cost in COSTS {
            check_admissible(
                &Puzzle::new().goal(goal).cost(&cost.parse().unwrap()).problem().unwrap(),
            );
        }
    }
}
