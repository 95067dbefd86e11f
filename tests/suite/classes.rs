//! `grade` on node counts and whole classes, and the samples that a teacher draws for it.

use crate::tool::Tool;

#[test]
fn a_sample_can_have_so_many_boards_at_each_distance() {
    let tool = Tool::new();
    for size in ["3x3", "4x4"] {
        let rows = tool.json(&format!("sample --size {size} --per-distance 3 --distance 0..3"), 0);
        let distances: Vec<_> = rows.iter().map(|row| row["distance"].as_u64().unwrap()).collect();
        assert_eq!(distances, [0, 1, 1, 2, 2, 2, 3, 3, 3], "{size}");
    }
    assert_eq!(tool.json("sample --size 2x3 --per-distance 1", 0).len(), 22);
    tool.fails("sample --per-distance 3 --distance 0..3", 0, "2 of the 4 distances gave fewer");
    tool.fails("sample --per-distance 3 --distance 40..", 2, "the greatest is 31");
}

#[test]
fn exposing_boards_catch_the_mistake() {
    let tool = Tool::new();
    for (mistake, spec) in [
        ("counts-blank", "astar:h=manhattan-with-blank,prune=closed,order=DURL,ties=heapq"),
        ("astar:weight=2", "astar:weight=2"),
    ] {
        let rows =
            tool.json(&format!("sample -n 3 --distance 10..20 --expose {mistake} -s {spec}"), 0);
        assert!(
            rows.len() == 3
                && rows.iter().all(|row| row["search_length"].as_u64() > row["distance"].as_u64()),
            "{rows:?}"
        );
    }
    let expanded = |heuristic| {
        let line =
            format!("sample -n 3 --distance ..16 --expose counts-pairs -s astar:h={heuristic}");
        tool.json(&line, 0).into_iter().map(|row| row["expanded"].clone())
    };
    let pairs = expanded("linear-conflict-pairs").zip(expanded("linear-conflict"));
    assert_eq!(pairs.filter(|(mistaken, right)| mistaken != right).count(), 3);
    tool.fails("sample --size 2x3 --expose astar", 2, "on only 0 of the boards");
    tool.fails("sample --expose blank", 2, "counts-blank");
}

#[test]
fn a_handout_has_nothing_but_its_boards() {
    let tool = Tool::new();
    let markdown = tool.ok("sample -n 1 --seed 7 --no-answers --format markdown");
    assert_eq!(
        markdown,
        "| board | goal |\n|---|---|\n| 5 0 8/2 6 3/1 7 4 | 1 2 3/4 5 6/7 8 0 |\n"
    );
    assert!(!tool.ok("sample --unsolvable --no-answers").contains("unsolvable"));
    assert!(tool.ok("sample --no-answers --format csv").starts_with("board,goal,solvable,"));
}
