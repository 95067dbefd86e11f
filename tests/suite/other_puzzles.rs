//! The jobs on pancakes, which stand for any puzzle other than the classic board.

use crate::commands::pick;
use crate::tool::Tool;
use serde_json::{Value, json};

/// A whole space is put into arrays, and some searches of it are shared among the starts. A few starts are searched plainly.
pub fn assert_fast_paths_agree(tool: &Tool, flags: &str, more: &[&str]) {
    let usual = [
        "bfs",
        "bfs:test=child",
        "dfs",
        "ucs",
        "astar",
        "astar:ties=fifo",
        "astar:weight=1.5",
        "greedy",
        "idastar",
        "beam:width=3",
    ];
    let searches: String = usual.iter().chain(more).map(|spec| format!(" -s {spec}")).collect();
    let run = |starts: &str| {
        tool.ok(&format!(
            "compare {flags}{searches} {starts} --max-nodes 20000 --per-state rows.csv"
        ));
        tool.text("rows.csv")
    };
    let whole = run("");
    tool.write("few.csv", tool.ok(&format!("sample -n 12 {flags} --format csv")));
    let few = run("--file few.csv");
    assert_eq!(few.lines().count(), 1 + 12 * (usual.len() + more.len()));
    for row in few.lines() {
        assert!(whole.lines().any(|other| other == row), "{flags}: {row}");
    }
}

#[test]
fn the_fast_paths_of_a_comparison_count_as_the_plain_searches() {
    assert_fast_paths_agree(
        &Tool::new(),
        "--puzzle pancake:5",
        &["astar:ties=heapq", "mm", "rbfs"],
    );
}

/// OEIS A092113.
#[test]
fn the_census_of_pancakes_is_the_published_one() {
    let tool = Tool::new();
    let histogram =
        |flags: &str| tool.json(&format!("stats --puzzle {flags}"), 0)[0]["histogram"].clone();
    assert_eq!(histogram("pancake:4"), json!([1, 3, 6, 11, 3]));
    assert_eq!(
        histogram("pancake:9"),
        json!([1, 8, 56, 391, 2278, 10666, 38015, 93585, 132_697, 79379, 5804])
    );
    assert_eq!(histogram("pancake:13 --max-distance 4"), json!([1, 12, 132, 1451, 14556]));
    assert_eq!(histogram("pancake:4 --goal '2 4 1 3'"), histogram("pancake:4"));
    let audit = &tool.json("audit --puzzle pancake:7 --heuristic gap", 0)[0];
    assert_eq!(pick(audit, "states admissible consistent"), json!([5040, true, true]));
}

#[test]
fn a_spec_keeps_the_heuristic_that_it_names_beside_gap() {
    let run = &Tool::new()
        .json("search 2 1 4 3 6 5 --puzzle pancake:6 -s 'astar:h=max(gap,perfect)'", 0)[0];
    assert_eq!(run["expanded"], run["length"]);
}

#[test]
fn tall_stacks_get_solutions_as_short_as_astar_finds() {
    let tool = Tool::new();
    tool.write("key.csv", tool.ok("sample -n 20 --puzzle pancake:16 --seed 3 --format csv"));
    let comparison = &tool
        .json("compare --puzzle pancake:16 --file key.csv -s astar --results key=key.csv", 0)[0];
    assert_eq!(pick(comparison, "states"), json!([20]));
    assert!(
        comparison["searches"].as_array().unwrap().iter().all(|search| search["optimal"] == 20),
        "{comparison}"
    );
}

#[test]
fn a_table_of_answers_gets_each_verdict() {
    let tool = Tool::new();
    tool.write("class.csv", "Student;Stack;Moves\nAl;3 1 2;3 2\nAl;2 1 3;2\nBo;3 1 2;2 2 3 2\nBo;2 1 3;4\nCy;2 1 3;3\nCy;2 2 3;2\n");
    let rows = tool.json("grade --puzzle pancake:3 --file class.csv", 2);
    let verdicts: Value =
        rows.iter().map(|row| pick(row, "verdict gap first_wasted_move")).collect();
    assert_eq!(
        verdicts,
        json!([
            ["optimal", 0, null],
            ["optimal", 0, null],
            ["suboptimal", 2, 1],
            ["illegal", null, 1],
            ["wrong", null, 1],
            [null, null, null]
        ])
    );
    let students =
        tool.json("grade --puzzle pancake:3 --file class.csv --by-student --report class.html", 2);
    let students: Value = students.iter().map(|row| pick(row, "student student_verdict")).collect();
    assert_eq!(students, json!([["Al", "correct"], ["Bo", "faulty"], ["Cy", "faulty"]]));
    assert!(tool.text("class.html").contains("move 1 is illegal"));
}

#[cfg(unix)]
#[test]
fn programs_are_asked_by_line_or_run_for_each_stack() {
    let tool = Tool::new();
    tool.write(
        "one.sh",
        "case $* in '3 1 2') echo Flips: 3 2;; '2 1 3') echo 2 expanded=1;; *) exit 3;; esac\n",
    );
    tool.write("lines.sh", "while read stack; do case $stack in '3 1 2') echo 3 2;; '2 1 3') echo 2 expanded=1;; *) exit 3;; esac; done\n");
    tool.write("stacks.txt", "3 1 2\n3 2 1\n2 1 3\n");
    for command in ["sh one.sh {board}", "sh lines.sh"] {
        let rows = tool.json(
            &format!("grade --puzzle pancake:3 --file stacks.txt --command '{command}' -s astar"),
            1,
        );
        let rows: Value = rows.iter().map(|row| pick(row, "verdict fault counts_match")).collect();
        assert_eq!(
            rows,
            json!([["optimal", null, null], ["wrong", "no-answer", null], ["optimal", null, true]]),
            "{command}"
        );
        let comparison = &tool.json(
            &format!(
                "compare --puzzle pancake:3 --file stacks.txt -s astar --solver 'mine={command}'"
            ),
            0,
        )[0];
        assert_eq!(comparison["searches"][1]["optimal"], 2, "{command}");
    }
    let top = "while read top rest; do echo $((top != 1)); done";
    assert_eq!(
        tool.json(&format!("audit --puzzle pancake:4 --command '{top}'"), 0)[0]["admissible"],
        true
    );
    assert_eq!(
        tool.json(
            &format!("search 4 2 3 1 --puzzle pancake:4 -s astar:h=top --h-command 'top={top}'"),
            0
        )[0]["gap"],
        0
    );
    tool.fails(
        "grade --puzzle pancake:3 --command 'while read stack; do echo thinking; echo 2; done'",
        2,
        "one line for each",
    );
}

#[test]
fn bad_stacks_and_settings_are_refused() {
    let tool = Tool::new();
    for (line, code, cause) in [
        ("solve '1 2 2' --puzzle pancake:3", 2, "2"),
        ("stats --puzzle pancake", 2, "pancake:9"),
        ("stats --puzzle waffle:3", 2, "pancake:N"),
        ("stats --puzzle pancake:5 --size 3x3", 2, "--size"),
        ("stats --puzzle pancake:20", 3, "--max-distance"),
        ("compare --puzzle pancake:20", 3, "--sample"),
        ("search '2 1 3' --puzzle pancake:3 -s astar:h=manhattan", 2, "gap"),
    ] {
        tool.fails(line, code, cause);
    }
}

#[test]
fn our_own_output_is_read_back_with_its_flags_and_refused_without_them() {
    let tool = Tool::new();
    let cases = [
        ("--size 2x3 --wrap both", "", "for a variant"),
        ("--size 2x3 --fixed 1 --goal spiral --cost sqrt", "--cost sqrt", "for a variant"),
        ("--size 2x3 --wrap rows --cost tile", "--wrap rows", "--cost tile"),
        ("--size 2x3 --wrap rows --cost inverse", "--wrap rows", "--cost inverse"),
        ("--puzzle pancake:4", "", "--puzzle pancake:4"),
        ("--puzzle pancake:4 --goal 4321", "--puzzle pancake:4", "--goal"),
    ];
    let distances = |line: &str| -> Vec<Value> {
        tool.json(line, 0).iter().map(|row| row["distance"].clone()).collect()
    };
    for (flags, too_few, cause) in cases {
        let wanted = distances(&format!("sample -n 3 {flags}"));
        for format in ["text", "csv", "json"] {
            tool.write("boards", tool.ok(&format!("sample -n 3 {flags} --format {format}")));
            assert_eq!(distances(&format!("solve --file boards {flags}")), wanted, "{flags}");
            tool.fails(&format!("solve --file boards {too_few}"), 2, cause);
        }
    }
}
