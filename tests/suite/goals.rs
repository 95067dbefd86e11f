//! Goals that several boards meet.

use crate::tool::Tool;
use serde_json::json;

/// The board, the goal, the cost and the distance, by an independent Dijkstra.
const DISTANCES: [(&str, &str, &str, u32); 13] = [
    ("2 3 6/1 0 7/4 8 5", "1 2 3/4 5 6/7 8 0", "tile", 63),
    ("1 3 5/0 8 6/4 2 7", "1 2 3/4 5 6/7 8 0", "tile", 69),
    ("8 6 7/2 5 4/3 0 1", "1 2 3/4 5 6/7 8 0", "tile", 136),
    ("8 6 7/2 5 4/3 0 1", "1 2 3/4 5 6/7 8 0", "multi-tile", 20),
    ("4 1 3/7 2 6/0 5 8", "1 2 3/4 5 6/7 8 0", "multi-tile", 4),
    ("8 6 7/2 5 4/3 0 1", "1 2 3/4 5 6/7 8 0", "L=2,R=2,U=3,D=1", 62),
    ("2 5 3/1 0 6/4 7 8", "in-order", "unit", 4),
    ("2 7 5/0 8 4/3 1 6", "in-order", "unit", 21),
    ("4 1 3/7 2 6/0 5 8", "1 2 3/? ? ?/? ? ?", "unit", 4),
    ("8 6 7/2 5 4/3 0 1", "1 2 3/4 ? ?/7 ? ?", "unit", 26),
    ("8 6 7/2 5 4/3 0 1", "1 2 3/4 ? ?/7 ? 0", "multi-tile", 17),
    ("1 2 3/4 5 6/8 7 0", "1 2 3/4 5 6/? ? 0", "unit", 0),
    ("2 1 3/4 5 6/7 8 0", "1 2 3/4 5 6/? ? 0", "tile", 96),
];

#[test]
fn distances_from_single_boards() {
    let tool = Tool::new();
    for (board, goal, cost, distance) in DISTANCES {
        let line = format!("'{board}' --goal '{goal}' --cost {cost}");
        let solved = &tool.json(&format!("solve {line}"), 0)[0];
        assert_eq!((&solved["distance"], &solved["goal"]), (&json!(distance), &json!(goal)));
        let searched = &tool.json(&format!("search {line} -s astar"), 0)[0];
        assert_eq!(searched["cost"], distance, "{line}");
    }
}

#[test]
fn two_free_tiles_make_both_parities_solvable() {
    let tool = Tool::new();
    for (goal, states) in [
        ("123/4??", 360),
        ("123/??0", 720),
        ("12?/???", 720),
        ("in-order --size 2x3", 360),
        ("in-order --size 3x2", 720),
    ] {
        assert_eq!(
            tool.json(&format!("compare --goal {goal} -s bfs"), 0)[0]["states"],
            states,
            "{goal}"
        );
    }
    assert_eq!(tool.json("solve 213/450 --goal 123/4??", 1)[0]["solvable"], false);
    assert_eq!(tool.json("solve 213/450 --goal 123/??0", 0)[0]["solvable"], true);
    tool.fails("sample -n 1 --goal 123/??0 --unsolvable", 2, "every 2x3 board");
}

/// The word-parallel search fills the first table, and Dijkstra's algorithm the second.
#[test]
fn the_top_row_of_4x4_counts_placements() {
    let tool = Tool::new();
    let stats = |cost: &str| {
        tool.json(&format!("stats --goal 1234/????/????/???? --cost {cost}"), 0).remove(0)
    };
    let unit = stats("unit");
    assert_eq!(unit["states"], 16 * 15 * 14 * 13 * 12);
    let doubled = stats("L=2,R=2,U=2,D=2");
    let even = doubled["histogram"].as_array().unwrap().iter().step_by(2);
    assert!(even.eq(unit["histogram"].as_array().unwrap()));
    let hardest = &unit["hardest"][0];
    let solved = &tool.json(&format!("solve {hardest} --goal 1234/????/????/????"), 0)[0];
    assert_eq!(solved["distance"], unit["radius"]);
}

#[test]
fn a_goal_can_come_from_a_file_or_a_column() {
    let tool = Tool::new();
    let expected = tool.json("solve 413726058 --goal 123/???/???", 0);
    tool.write("goal.txt", "1 2 3\n? ? ?\n? ? ?\n");
    assert_eq!(tool.json("solve 413726058 --goal-file goal.txt", 0), expected);
    for format in ["csv", "json"] {
        tool.write(
            "key",
            tool.ok(&format!("solve 413726058 --goal 123/???/??? --cost tile --format {format}")),
        );
        assert_eq!(
            tool.json("solve --file key", 0),
            tool.json("solve 413726058 --goal 123/???/??? --cost tile", 0)
        );
    }
}

#[test]
fn a_goal_that_is_wrong_or_too_large_is_refused() {
    let tool = Tool::new();
    for (line, code, cause) in [
        ("stats --goal 113/???/???", 2, "tile 1"),
        ("stats --goal 129/???/???", 2, "9"),
        ("stats --goal 123/??/???", 2, "row 2"),
        ("stats --goal 1234/5678/9???/????", 3, "placements"),
        ("search 413726058 --goal in-order -s bibfs", 2, "one board"),
        ("search 413726058 --goal in-order -s mm", 2, "one board"),
    ] {
        tool.fails(line, code, cause);
    }
}

#[test]
fn a_run_may_pass_through_one_goal_and_end_at_another() {
    let tool = Tool::new();
    let puzzle = "--goal 1??/4?? --cost multi-tile";
    let row = &tool.json(&format!("solve 153/042 {puzzle} --all"), 0)[0];
    assert_eq!([&row["best_moves"], &row["all_solutions"]], [&serde_json::json!(["R", "R2"]); 2]);
    assert_eq!(row["solutions"], 2);
    tool.ok(&format!("export {puzzle} -o all.csv"));
    let rows = tool.text("all.csv");
    assert!(rows.lines().any(|row| row.starts_with("1 5 3/0 4 2,") && row.contains(",1,R R2,")));
}
