//! What the tool writes reads back as the same problem, or is refused.

use crate::tool::Tool;
use serde_json::{Value, json};

const PUZZLES: [&str; 6] = [
    "--size 2x3",
    "--size 3x2 --goal blank-first",
    "--size 2x3 --goal spiral --cost tile",
    "--size 2x3 --cost L=2,R=3",
    "--size 2x3 --goal in-order",
    "--goal 1??/4?? --cost multi-tile",
];

#[test]
fn every_list_of_boards_reads_back_with_its_goal_and_cost() {
    let tool = Tool::new();
    for puzzle in PUZZLES {
        let first = tool.json(&format!("sample -n 1 {puzzle}"), 0).remove(0);
        let mut files = Vec::new();
        for format in ["text", "json", "csv", "markdown"] {
            for answers in ["", "--no-answers"] {
                files.push(tool.ok(&format!("sample -n 4 {puzzle} {answers} --format {format}")));
            }
        }
        tool.ok(&format!("export {puzzle} -o all.csv"));
        tool.ok(&format!("compare {puzzle} -s bfs --sample 4 --per-state starts.csv"));
        files.extend([tool.text("all.csv"), tool.text("starts.csv")]);
        for file in files {
            tool.write("boards", &file);
            let terms = |row: &Value| (row["goal"].clone(), row["cost_model"].clone());
            let rows = tool.json("solve --file boards", 0);
            assert!(
                rows.len() >= 4 && rows.iter().all(|row| terms(row) == terms(&first)),
                "{file}"
            );
        }
        // These are for people. A line of theirs may be refused, but none is another problem.
        let latex = tool.ok(&format!("sample -n 4 {puzzle} --no-answers --format latex"));
        for file in [latex, tool.ok(&format!("solve {} {puzzle}", first["board"]))] {
            tool.write("boards", &file);
            for line in tool.run("solve --file boards --format json").out.lines() {
                let row: Value = serde_json::from_str(line).unwrap();
                assert!(row["error"].is_string() || row["goal"] == first["goal"], "{file}");
            }
        }
    }
}

#[test]
fn each_heading_holds_for_the_boards_below_it_unless_a_flag_is_given() {
    let tool = Tool::new();
    let lists = PUZZLES.map(|puzzle| tool.ok(&format!("sample -n 2 {puzzle}")));
    tool.write("boards", lists.concat());
    assert_eq!(tool.ok("solve --file boards"), lists.concat());
    for edited in [
        lists[2].replace(" (letters move the blank)", ""),
        lists[2].replace("blank)", "blank), due Friday"),
        lists[2].to_uppercase().replace(' ', "\u{a0}"),
    ] {
        tool.write("boards", &edited);
        assert_eq!(tool.ok("solve --file boards"), lists[2], "{edited}");
    }
    tool.write("boards", &lists[2]);
    let row = &tool.json("solve --file boards --goal 1??/??? --cost unit", 0)[0];
    assert_eq!([&row["goal"], &row["cost_model"]], ["1 ? ?/? ? ?", "unit"]);
    assert_eq!(tool.json(r#"solve '{"board": "123456708", "cost": "tile"}'"#, 0)[0]["distance"], 8);
}

#[test]
fn an_exported_array_serves_only_its_own_problem() {
    let tool = Tool::new();
    for made_for in PUZZLES {
        tool.ok(&format!("export {made_for} -o h.npy"));
        for used_for in PUZZLES {
            let line = format!("audit --values h.npy {used_for}");
            if used_for == made_for {
                assert!(
                    tool.json(&line, 0)[0]["equals"]
                        .as_array()
                        .unwrap()
                        .contains(&json!("perfect"))
                );
            } else {
                tool.fails(&line, 2, "was exported for");
            }
        }
    }
}

#[test]
fn a_name_that_promises_another_format_is_refused() {
    let tool = Tool::new();
    for (line, ending) in [
        ("solve 123456708 --svg x.png", ".svg"),
        ("search 123456708 -s bfs --svg x.PDF", ".svg"),
        ("stats --size 2x2 --report x.pdf", ".html"),
        ("compare --size 2x2 --per-state x.xlsx", ".csv"),
        ("build --size 2x2 -o x.csv", ".db"),
    ] {
        tool.fails(line, 2, ending);
    }
    assert_eq!(tool.files_in("."), [""; 0]);
}

#[test]
fn a_size_before_a_list_of_tiles_is_width_by_height() {
    let tool = Tool::new();
    for text in ["4x3:1,2,3,4,5,6,0,8,9,10,7,11", "(4x3)1 2 3 4 5 6 0 8 9 10 7 11"] {
        tool.write("boards", format!("{text}\n{text}\n"));
        for line in [format!("solve '{text}'"), "solve --file boards".into()] {
            for row in tool.json(&line, 0) {
                assert_eq!(row["board"], "1 2 3 4/5 6 0 8/9 10 7 11");
            }
        }
        tool.fails(&format!("solve '{text}' --size 4x3"), 2, "a 3x4 board does not fit");
    }
}

#[test]
fn pattern_sizes_are_not_taken_for_tiles() {
    let tool = Tool::new();
    let search = |board: &str, patterns: &str| format!("search {board} -s astar:h=pdb:{patterns}");
    let (small, large) = ("123456708", "123456789ABCDE0F");
    for (board, patterns, spelt_out) in [
        (large, "7-8", ["pdb:1-7/8-15", "pdb:7+8"]),
        (large, "6-6-3", ["pdb:1-6/7-12/13-15"; 2]),
        (small, "4-4", ["pdb:1-4/5-8", "pdb:4"]),
        (small, "3-5", ["pdb:1-3/4-8", "pdb:3+4+5"]),
    ] {
        spelt_out.iter().for_each(|text| tool.fails(&search(board, patterns), 2, text));
    }
    // The spec that a result prints must be taken again.
    for (board, patterns) in [(large, "7+8"), (small, "3+4+5"), (small, "1-4")] {
        let spec = tool.json(&search(board, patterns), 0)[0]["search"].clone();
        assert_eq!(tool.json(&format!("search {board} -s {spec}"), 0)[0]["search"], spec);
    }
}
