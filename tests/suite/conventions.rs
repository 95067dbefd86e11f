//! The engine against the naive reading of docs/searches.md, counter by counter.

use crate::figures::counts;
use crate::library::{RunFrom, context};
use crate::naive::{self, Counted, Position, Rules};
use crate::tool::{board, seeded};
use proptest::prelude::*;
use proptest::sample::select;
use slidespace::jobs::compare::StartResult;
use slidespace::{Board, Compare, Notation, Search};

fn position(board: &Board) -> Position {
    Position { columns: board.shape().columns(), tiles: board.tiles().to_vec() }
}

/// Checks `compare`, which takes the whole-space fast paths, and `Search::run` from each start.
fn check(spec: &str, goal: &Board, starts: u64, max_nodes: u64) {
    let rules = Rules::new(spec, &position(goal), max_nodes);
    let search: Search = spec.parse().unwrap();
    let check_start = |row: &StartResult| {
        let case = format!("{spec} from {} to {goal} within {max_nodes}", row.board);
        let mut expected = naive::search(&rules, &position(&row.board));
        let length = expected.moves.as_ref().map(|moves| moves.len() as u32);
        assert_eq!(
            (row.outcome.to_string(), row.length, row.expanded as u64, row.generated as u64),
            (expected.outcome.clone(), length, expected.expanded, expected.generated),
            "{case}"
        );
        assert_eq!(
            (row.peak_frontier, row.queued, row.reexpanded),
            (
                Some(expected.peak_frontier as u128),
                Some(expected.queued.into()),
                expected.reexpanded
            ),
            "{case}"
        );

        let run = search.run_from(&row.board, goal, Some(max_nodes))?;
        let moves = run.moves.as_ref().map(|moves| Notation::Blank.write(&row.board, moves));
        // The manual does not say which of the shortest ways through the meeting point is given.
        if spec.starts_with("bibfs")
            && let Some(found) = &run.moves
        {
            assert_eq!(Some(found.len() as u32), length, "{case}");
            assert_eq!(row.board.after_all(found).as_ref(), Some(goal), "{case}");
            expected.moves = moves.clone();
        }
        let found = Counted {
            outcome: run.outcome.to_string(),
            moves,
            expanded: run.expanded as u64,
            generated: run.generated as u64,
            visited: run.visited as u64,
            peak_frontier: run.peak_frontier as usize,
            max_depth: run.max_depth as usize,
            queued: run.queued as u64,
            reexpanded: run.reexpanded,
            dropped: run.dropped,
        };
        assert_eq!(found, expected, "{case}");
        Ok(())
    };
    let compare = Compare::new(goal, std::slice::from_ref(&search)).max_nodes(max_nodes);
    let result = compare.sample(starts, max_nodes).run_with_in(check_start, &context()).unwrap();
    assert_eq!(result.states, starts);
}

#[test]
fn the_naive_searches_give_the_published_counts() {
    let quick = counts().filter(|case| case.expanded.parse::<u64>().unwrap() < 6000);
    let mut checked = 0;
    for case in quick {
        let rules = Rules::new(case.search, &position(&board(case.goal)), u64::MAX);
        let counted = naive::search(&rules, &position(&board(case.start)));
        assert_eq!(
            format!("{} {}", counted.expanded, counted.generated),
            format!("{} {}", case.expanded, case.generated)
        );
        checked += 1;
    }
    assert!(checked > 20);
}

#[test]
fn every_algorithm_with_its_defaults() {
    let specs =
        "bfs dfs dfs:limit=9 astar greedy iddfs idastar bibfs ucs rbfs smastar dfbnb mm beam hill";
    for spec in specs.split(' ') {
        check(spec, &board("123/450"), 360, 2000);
        check(spec, &board("123804765"), 10, 2000);
    }
}

#[test]
fn the_searches_of_recent_papers() {
    let specs = "best-first xdp:weight=2 xup:weight=2 focal:weight=2 dps:weight=2 arastar:weight=3 nbs bae bts astar:batch=8";
    for spec in specs.split(' ') {
        check(spec, &board("123/450"), 60, 2000);
        check(spec, &board("123804765"), 4, 600);
    }
}

#[test]
fn a_state_that_was_cut_off_at_the_limit_has_no_entry_to_replace() {
    check("astar:prune=replace,limit=7,weight=3,ties=fifo", &board("67/43/10/25"), 300, 2000);
    for ties in ["heapq", "java", "libcxx"] {
        let search = format!("astar:prune=replace,limit=7,weight=3,ties={ties}").parse().unwrap();
        let result = Compare::new(&board("67/43/10/25"), &[search]).run_in(&context()).unwrap();
        let summary = &result.searches[0].overall;
        assert_eq!(summary.solved + summary.exhausted, 20_160);
    }
}

#[test]
fn the_random_searches_with_their_defaults() {
    for spec in ["anneal", "genetic"] {
        check(spec, &board("123/450"), 20, 30_000);
        check(spec, &board("123804765"), 2, 30_000);
    }
}

#[test]
fn the_heuristics_that_only_3x3_shows_in_full() {
    for spec in ["astar:h=nilsson", "mm:h=nilsson", "rbfs:h=nilsson", "astar:h=euclidean"] {
        check(spec, &board("123804765"), 10, 500);
        check(spec, &board("581407236"), 10, 500);
    }
}

/// Specs of every algorithm, with random values for a random choice of its keys.
fn specs() -> impl Strategy<Value = String> {
    // Gives `name=value,` with one of the space-separated values, or nothing for the default.
    let key = |name: &'static str, values: &'static str| {
        let values: Vec<_> = values.split(' ').collect();
        prop::option::weighted(0.7, select(values)).prop_map(move |value| {
            value.map(|value| format!("{name}={value},")).unwrap_or_default()
        })
    };
    let order = || {
        let letters = Just(vec!['L', 'U', 'R', 'D']).prop_shuffle();
        letters.prop_map(|letters| format!("order={},", String::from_iter(letters)))
    };
    let rules = || {
        let prune = key(
            "prune",
            "none parent path seen improve closed late closed-unchecked improve-unchecked improve-closed replace",
        );
        let limit = prop_oneof![2 => Just(String::new()), 1 => key("limit", "0 1 4 7 12")];
        (order(), prune, key("test", "removal child batch"), limit)
            .prop_map(|(order, prune, test, limit)| order + &prune + &test + &limit)
    };
    let tree =
        || (order(), key("prune", "none parent path")).prop_map(|(order, prune)| order + &prune);
    let h = || {
        key(
            "h",
            "zero misplaced manhattan linear-conflict walking-distance pdb:1+3/2 perfect \
             misplaced-with-blank manhattan-with-blank linear-conflict-pairs euclidean row-column \
             gaschnig max(gaschnig,manhattan) max(euclidean,misplaced-with-blank)",
        )
    };
    let weight = || key("weight", "0 0.5 1 1.25 3 1000.001");
    let bound = || key("weight", "1.125 1.5 2 5");
    let batch = || key("batch", "1 2 7 1000");
    let ties = || key("ties", "deep fifo lifo board h g g+lifo h+board deep+fifo");
    let local = || {
        (order(), key("prune", "none parent"), h())
            .prop_map(|(order, prune, h)| order + &prune + &h)
    };
    let seed = || key("seed", "1 2 18446744073709551615");
    let own_loops = prop_oneof![
        (tree(), h(), weight()).prop_map(|(tree, h, weight)| format!("rbfs:{tree}{h}{weight}")),
        (tree(), h(), key("nodes", "1 2 5 12 25 40"))
            .prop_map(|(tree, h, nodes)| format!("smastar:{tree}{h}{nodes}")),
        (tree(), h(), key("limit", "0 5 12 20"))
            .prop_map(|(tree, h, limit)| format!("dfbnb:{tree}{h}{limit}")),
        (select(vec!["mm", "nbs", "bae"]), order(), h())
            .prop_map(|(name, order, h)| format!("{name}:{order}{h}")),
        (select(vec!["xdp", "xup", "focal", "dps"]), order(), h(), bound())
            .prop_map(|(name, order, h, bound)| format!("{name}:{order}{h}{bound}")),
        (order(), h(), bound(), key("decrement", "0.125 2")).prop_map(
            |(order, h, bound, decrement)| format!("arastar:{order}{h}{bound}{decrement}")
        ),
        (tree(), h()).prop_map(|(tree, h)| format!("bts:{tree}{h}")),
        (order(), h(), key("width", "1 2 5"))
            .prop_map(|(order, h, width)| format!("beam:{order}{h}{width}")),
        (local(), key("sideways", "1 3 1000"))
            .prop_map(|(local, sideways)| format!("hill:{local}{sideways}")),
        (local(), key("steps", "0 1 50 300"), key("temperature", "0 0.5 10"), seed())
            .prop_map(|(local, steps, heat, seed)| format!("anneal:{local}{steps}{heat}{seed}")),
        (
            local(),
            key("population", "2 3 5"),
            key("generations", "1 4"),
            key("genes", "1 7 20"),
            key("mutation", "0 0.3 1"),
            seed()
        )
            .prop_map(|(local, size, rounds, genes, mutation, seed)| format!(
                "genetic:{local}{size}{rounds}{genes}{mutation}{seed}"
            )),
    ];
    prop_oneof![
        16 => own_loops,
        2 => (rules(), h(), bound(), ties(), batch()).prop_map(|(rules, h, weight, ties, batch)| format!("astar:{rules}{h}{weight}{ties}{batch}")),
        3 => (key("f", "max(g,w*h) h-g/10"), rules(), h(), bound(), ties(), batch()).prop_map(|(f, rules, h, weight, ties, batch)| format!("best-first:{f}{rules}{h}{weight}{ties}{batch}")),
        1 => (rules(), ties()).prop_map(|(rules, ties)| format!("ucs:{rules}{ties}")),
        2 => rules().prop_map(|rules| format!("bfs:{rules}")),
        2 => rules().prop_map(|rules| format!("dfs:{rules}")),
        4 => (rules(), h(), weight(), ties())
            .prop_map(|(rules, h, weight, ties)| format!("astar:{rules}{h}{weight}{ties}")),
        2 => (rules(), h(), ties()).prop_map(|(rules, h, ties)| format!("greedy:{rules}{h}{ties}")),
        1 => tree().prop_map(|tree| format!("iddfs:{tree}")),
        2 => (tree(), h(), weight()).prop_map(|(tree, h, weight)| format!("idastar:{tree}{h}{weight}")),
        1 => order().prop_map(|order| format!("bibfs:{order}")),
    ]
}

proptest! {
    #![proptest_config(seeded(800))]

    #[test]
    fn any_spec_to_any_goal(
        spec in specs(),
        size in select(vec!["2x2", "2x3", "3x2", "2x3", "3x2", "2x4", "4x2"]),
        index in any::<u64>(),
        max_nodes in prop_oneof![1 => 0..30u64, 3 => 200..500u64],
    ) {
        let spiral = Board::spiral(size.parse()?);
        let goal = Board::from_index(&spiral, index % spiral.shape().states().unwrap()).unwrap();
        check(&spec, &goal, 12, max_nodes);
    }
}
