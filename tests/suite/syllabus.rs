//! What theory promises of each algorithm, and the limits that each keeps.

use crate::library::{RunFrom, context, estimate};
use crate::tool::{Tool, board};
use slidespace::jobs::compare::Summary;
use slidespace::search::Outcome;
use slidespace::{Board, Compare, Heuristic, Search};

fn from_every_state(spec: &str, goal: &Board) -> Summary {
    let mut result = Compare::new(goal, &[spec.parse().unwrap()]).run(&|_| {}).unwrap();
    result.searches.remove(0).overall
}

fn check_optimal(size: &str, specs: &[&str]) {
    let goal = Board::ordered(size.parse().unwrap());
    for spec in specs {
        let summary = from_every_state(spec, &goal);
        assert_eq!(Some(summary.optimal), goal.shape().states(), "{spec} on {size}");
    }
}

#[test]
fn the_optimal_searches_are_optimal_from_every_state_of_2x3() {
    // No state is more than 21 moves from the goal, and a path has one node more.
    let specs = [
        "ucs",
        "ids",
        "rbfs",
        "smastar:nodes=22",
        "dfbnb",
        "dfbnb:limit=21",
        "mm",
        "mm:h=zero",
        "beam:width=360",
    ];
    check_optimal("2x3", &specs);
    for h in ["euclidean", "row-column", "gaschnig", "max(gaschnig,euclidean)"] {
        let specs = ["astar", "idastar", "rbfs", "smastar", "dfbnb", "mm"]
            .map(|name| format!("{name}:h={h}"));
        check_optimal("2x3", &specs.each_ref().map(String::as_str));
    }
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn the_optimal_searches_are_optimal_from_every_state_of_2x4() {
    // With Manhattan distance, a tree search makes millions of nodes from the far states.
    let trees =
        ["rbfs:h=pdb", "smastar:h=pdb", "smastar:nodes=37,h=pdb", "dfbnb:h=pdb", "bts:h=pdb"];
    check_optimal("2x4", &trees);
    check_optimal("2x4", &["dijkstra", "mm", "mm:h=gaschnig"]);
    check_optimal(
        "2x4",
        &["astar:h=euclidean", "astar:h=row-column", "astar:h=max(gaschnig,manhattan)"],
    );
}

#[test]
fn smastar_solves_exactly_the_starts_whose_path_fits() {
    let goal = board("123/450");
    let compare = Compare::new(&goal, &["smastar:nodes=12".parse().unwrap()]);
    let each = |row: &slidespace::jobs::compare::StartResult| {
        let fits = row.distance < 12;
        assert_eq!(row.length.map(u64::from), fits.then_some(row.distance), "{}", row.board);
        assert!(fits || row.outcome == Outcome::Exhausted);
        assert!(row.peak_frontier <= Some(12));
        Ok(())
    };
    assert_eq!(compare.run_with_in(each, &context()).unwrap().states, 360);
}

/// Both figures are from an independent implementation.
#[test]
fn hill_climbing_and_nilssons_score_give_their_known_figures() {
    let hill = from_every_state("hill", &board("123456780"));
    assert_eq!((hill.solved, hill.stuck), (837, 181_440 - 837));
    let nilsson: Heuristic = "nilsson".parse().unwrap();
    assert_eq!(estimate(&nilsson, &board("216408753"), &board("123804765")).unwrap(), 60);
    let refusal = estimate(&nilsson, &board("123456780"), &board("123456780")).unwrap_err();
    assert!(refusal.to_string().contains("ring"));
}

#[test]
fn random_searches_depend_on_the_seed_and_not_on_threads_or_shards() {
    let tool = Tool::new();
    let plan = "compare --size 2x3 -s anneal:steps=300 -s genetic:generations=3 -s anneal:steps=300,seed=1";
    let one_thread = tool.json(&format!("{plan} --threads 1 --per-state one.csv"), 0);
    assert_eq!(tool.json(&format!("{plan} --threads 5 --per-state five.csv"), 0), one_thread);
    assert!(tool.read("one.csv") == tool.read("five.csv"));
    for shard in 0..3 {
        tool.ok(&format!("{plan} --shard {shard}/3 -o {shard}"));
    }
    assert_eq!(tool.json("merge 0 1 2", 0), one_thread);
    let searches = &one_thread[0]["searches"];
    assert_ne!(searches[0]["expanded"], searches[2]["expanded"]);
}

#[test]
fn every_search_stops_at_the_node_limit() {
    let start = board("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1");
    let goal = Board::ordered(start.shape());
    for spec in [
        "ucs",
        "rbfs:h=zero",
        "smastar:nodes=90",
        "dfbnb:prune=none",
        "mm",
        "beam:width=1000000000",
        "hill:h=zero,sideways=1000000000",
        "anneal:steps=1000000000,temperature=0",
        "genetic:generations=1000000000,mutation=0",
    ] {
        let run = spec.parse::<Search>().unwrap().run_from(&start, &goal, Some(5000)).unwrap();
        assert_eq!((run.outcome, run.expanded), (Outcome::GaveUp, 5000), "{spec}");
    }
}

#[test]
fn every_search_has_a_trace_that_ends_at_the_goal() {
    let tool = Tool::new();
    for spec in [
        "ucs",
        "rbfs",
        "smastar:nodes=4",
        "dfbnb",
        "mm",
        "beam:width=2",
        "hill",
        "anneal",
        "genetic",
    ] {
        let line = format!("search 123/045 -s {spec} --trace --max-steps 2000 --tree tree.svg");
        let result = tool.json(&line, 0).remove(0);
        assert_eq!(result["outcome"], "solved", "{spec}");
        assert!(result["trace"].as_array().is_some_and(|steps| !steps.is_empty()), "{spec}");
        // The two sides of mm meet between the ends.
        assert!(spec == "mm" || result["trace"].to_string().contains("1 2 3/4 5 0"), "{spec}");
        assert!(tool.text("tree.svg").starts_with("<svg"), "{spec}");
    }
}
