//! The searches that papers compare with, each held to its theorem over whole spaces.

use crate::library::{RunFrom, context};
use crate::tool::{Tool, board};
use slidespace::jobs::compare::{Comparison, StartResult};
use slidespace::{Board, Compare, Problem, Search};

fn problem(goal: &str, cost: &str) -> Problem {
    Problem::new(&board(goal)).priced(&cost.parse().unwrap()).unwrap()
}

fn searches(specs: &str) -> Vec<Search> {
    specs.split_whitespace().map(|spec| spec.parse().unwrap()).collect()
}

fn compare(problem: &Problem, specs: &str) -> Comparison {
    Compare::new(problem, &searches(specs)).run_in(&context()).unwrap()
}

#[test]
fn a_bounded_search_keeps_its_bound_and_makes_use_of_it() {
    for (goal, cost) in [("1234/5670", "unit"), ("123/450", "tile"), ("123/450", "L=3,U=2")] {
        let specs = "xdp:weight=1.5 xup:weight=1.5 focal:weight=1.5 dps:weight=1.5 astar:weight=1.5,batch=3";
        let check = |start: &StartResult| {
            assert!(2 * start.cost.unwrap() <= 3 * start.distance, "{start:?}");
            assert!(start.search > 1 || start.reexpanded == Some(0), "{start:?}");
            Ok(())
        };
        let result = Compare::new(problem(goal, cost), &searches(specs))
            .run_with_in(check, &context())
            .unwrap();
        for (place, search) in result.searches.iter().enumerate() {
            assert_eq!((result.bound(place), result.over_bound(place)), (Some(1.5), Some(0)));
            assert!(cost != "unit" || search.overall.optimal < result.states, "{}", search.search);
        }
    }
}

#[test]
fn the_optimal_searches_are_optimal_under_every_cost() {
    for cost in ["unit", "tile", "multi-tile", "L=3,U=2"] {
        let specs = "nbs bae bts arastar:weight=3 astar:batch=10 nbs:h=euclidean bae:h=zero bts:h=euclidean";
        let result = compare(&problem("123/450", cost), specs);
        for (place, search) in result.searches.iter().enumerate() {
            assert_eq!(
                (search.overall.optimal, result.bound(place)),
                (360, Some(1.0)),
                "{} under {cost}",
                search.search
            );
        }
    }
}

#[test]
fn a_bound_needs_a_heuristic_and_conventions_that_give_it() {
    let specs = "xdp:h=manhattan-with-blank best-first astar:batch=2,prune=closed astar:test=child greedy dfs \
        astar:weight=2,limit=30";
    let result = compare(&problem("123/450", "unit"), specs);
    assert!(
        (0..7).all(|place| result.bound(place).is_none() && result.over_bound(place).is_none())
    );
    let priced = compare(&problem("123/450", "tile"), "bfs bibfs smastar mm:h=zero");
    assert_eq!([0, 1, 2, 3].map(|place| priced.bound(place)), [None, None, None, Some(1.0)]);
}

/// The figures are the least vertex covers of Eckerle et al. 2017, from a separate program.
#[test]
fn the_unavoidable_expansions_from_both_ends_are_the_known_ones() {
    let unavoidable = |compare: Compare| -> Vec<_> {
        let result = compare.run_in(&context()).unwrap();
        result.searches.iter().map(|search| search.unavoidable_expansions()).collect()
    };
    let all = searches("astar mm nbs bae");
    let expected = |forward, both| [Some(forward), Some(both), Some(both), None];
    assert_eq!(unavoidable(Compare::new(&board("123/450"), &all)), expected(12_077, 10_924));
    for (goal, start, forward, both) in
        [("123456780", "867254301", 6549, 3280), ("012345678", "724506831", 1451, 548)]
    {
        assert_eq!(
            unavoidable(Compare::new(&board(goal), &all).boards(vec![board(start)])),
            expected(forward, both)
        );
    }
}

#[test]
fn an_expression_for_weighted_astar_searches_as_that_does() {
    let specs = "astar:weight=1.7 best-first:weight=1.7 best-first:f=(10*g+17*h)/7 astar xdp xup";
    let result = compare(&problem("123/450", "unit"), specs);
    let expanded: Vec<_> = result.searches.iter().map(|search| &search.overall.expanded).collect();
    assert_eq!(expanded, [0, 0, 0, 3, 3, 3].map(|place| expanded[place]));
    assert_ne!(expanded[0], expanded[3]);
}

#[test]
fn a_priority_that_is_not_finite_is_refused_where_a_search_meets_it() {
    let tool = Tool::new();
    for command in ["compare --size 2x3", "compare --size 3x4 --sample 2", "search 123/045"] {
        tool.fails(
            &format!("{command} -s best-first:f=h-1/h"),
            2,
            "character 4 of f=h-1/h, '/h': it gives infinity for g=",
        );
        tool.fails(
            &format!("{command} -s 'best-first:f=g+(h'"),
            2,
            "at the end of f=g+(h: expected )",
        );
    }
    tool.ok("compare --size 2x3 -s 'best-first:f=g+h+0/(g-40)'");
    tool.fails("search 123/045 -s xdp:weight=0.5", 2, "its bound, so it is 1 or more");
    tool.fails("search 123/045 -s arastar:weight=9999,decrement=0.1", 2, "up to 10,000 rounds");
}

#[test]
fn arastar_shows_each_better_solution_within_its_bound() {
    let search: Search = "arastar:weight=5".parse().unwrap();
    let goal = board("123456780");
    let run = search.run_from(&board("867254301"), &goal, None).unwrap();
    let (first, last) = (run.improvements[0], run.improvements[run.improvements.len() - 1]);
    assert!(first.cost > 31 && first.weight == 5.0);
    assert_eq!((last.cost, last.bound, u128::from(last.expanded)), (31, 1.0, run.expanded));
    for pair in run.improvements.windows(2) {
        assert!(pair[1].cost <= pair[0].cost && pair[1].bound <= pair[0].bound, "{pair:?}");
        assert!(pair[0].cost as f64 <= 31.0 * pair[0].bound + 1e-9, "{pair:?}");
    }
    let cut = search.run_from(&board("867254301"), &goal, Some(first.expanded + 1)).unwrap();
    assert_eq!((cut.cost, cut.improvements[0]), (None, first));
}

/// With a different f for nearly every node, IDA* adds a few nodes an iteration.
#[test]
fn bts_is_ida_star_where_that_doubles_and_far_quicker_where_it_does_not() {
    let expanded = |spec: &str, start: &str| {
        let start = board(start);
        spec.parse::<Search>()
            .unwrap()
            .run_from(&start, &Board::ordered(start.shape()), None)
            .unwrap()
            .expanded
    };
    assert_eq!(expanded("bts", "867254301"), expanded("idastar", "867254301"));
    assert!(
        5 * expanded("bts:h=euclidean", "867254301") < expanded("idastar:h=euclidean", "867254301")
    );
}
