//! `grade` on node counts and whole classes, and the samples that a teacher draws for it.

use crate::commands::pick;
use crate::tool::Tool;
use serde_json::{Value, json};

/// A student's rows, with the lengths and counts of a search. `extra` is added to each count.
fn rows_of(tool: &Tool, student: &str, spec: &str, extra: u64) -> String {
    let key = tool.json(&format!("sample -n 8 --distance 12..16 -s {spec}"), 0);
    let row = |row: &Value| {
        format!(
            "{student},{},{},{}\n",
            row["board"],
            row["search_length"],
            row["expanded"].as_u64().unwrap() + extra
        )
    };
    key.iter().map(row).collect()
}

fn verdicts(tool: &Tool, flags: &str, code: i32) -> Value {
    let rows = tool.json(&format!("grade --file class.csv --by-student {flags}"), code);
    rows.iter().map(|row| pick(row, "student student_verdict faults")).collect()
}

#[test]
fn each_student_gets_a_verdict() {
    let tool = Tool::new();
    let class = [
        rows_of(&tool, "exact", "astar:ties=heapq", 0),
        rows_of(&tool, "with goal", "astar:ties=heapq", 1),
        rows_of(&tool, "<b>ties", "astar:ties=board", 0),
        rows_of(&tool, "blank", "astar:h=misplaced-with-blank,ties=fifo", 0),
        rows_of(&tool, "greedy", "greedy:ties=fifo", 0),
        rows_of(&tool, "double", "astar:weight=2,ties=board", 0),
        " EXACT ,123456708,1,1\nshort,123456708,2,\n".into(),
    ];
    tool.write("class.csv", format!("Student,Board,Length,Nodes Expanded\n{}", class.concat()));
    assert_eq!(
        verdicts(&tool, "-s astar:ties=heapq", 1),
        json!([
            ["exact", "correct", []],
            ["with goal", "correct", []],
            ["<b>ties", "other-convention", []],
            ["blank", "faulty", ["counts-blank", "overestimates"]],
            ["greedy", "faulty", ["ignores-g", "not-optimal"]],
            ["double", "faulty", ["overestimates", "not-optimal"]],
            ["short", "faulty", ["off-by-one"]],
        ])
    );
    let unasked = verdicts(&tool, "--report class.html", 1);
    assert_eq!(
        json!([unasked[2], unasked[4]]),
        json!([["<b>ties", "correct", []], ["greedy", "other-convention", []]])
    );
    let page = tool.text("class.html");
    assert!(
        page.contains("&lt;b&gt;ties")
            && !page.contains("<b>ties")
            && page.contains("counts the blank")
    );
}

#[test]
fn a_count_that_no_search_gives_does_not_pass() {
    let tool = Tool::new();
    tool.write("one.csv", "board,moves,expanded\n013425786,RDRD,999999\n");
    assert_eq!(
        pick(
            &tool.json("grade --file one.csv", 1)[0],
            "verdict counts_match student_verdict faults"
        ),
        json!(["optimal", false, "unexplained", []])
    );
    assert_eq!(
        pick(&tool.json("grade --file one.csv -s astar", 1)[0], "expanded expected_expanded"),
        json!(["999999", 4])
    );

    let rows = rows_of(&tool, "one", "astar:ties=fifo", 0);
    tool.write("class.csv", format!("name,board,length,expanded\n{rows}one,013425786,4,77\n"));
    let graded = tool.json("grade --file class.csv", 1);
    assert!(graded.iter().map(|row| row["counts_match"] == true).eq((0..9).map(|place| place < 8)));
}

#[test]
fn the_key_of_a_search_passes_against_it_with_or_without_answers() {
    let tool = Tool::new();
    for spec in ["bfs", "aima-astar", "greedy", "iddfs"] {
        tool.write(
            "key.csv",
            tool.ok(&format!("sample -n 5 --distance 0..12 -s {spec} --format csv")),
        );
        let rows = tool.json(&format!("grade --file key.csv -s {spec}"), 0);
        assert!(rows.iter().all(|row| row["counts_match"] == true), "{spec}");
    }
    tool.write("class.csv", "team,board,expanded\na,013425786,4\nb,013425786,n/a\n");
    assert_eq!(
        verdicts(&tool, "--student Team -s astar", 1),
        json!([["a", "correct", []], ["b", "incomplete", []]])
    );
    tool.fails("grade --file class.csv", 1, "line 3: expanded must be a whole number");
    tool.fails("grade --file class.csv --student pupil", 2, "no column 'pupil'");
}

#[test]
fn a_table_that_may_mean_more_than_is_read_gets_a_warning() {
    let tool = Tool::new();
    for (table, code, warning) in [
        ("student,board,steps,expanded\na,013425786,99,4", 0, "are not checked: 'steps'"),
        ("student,board,length,explored\na,013425786,4,99", 0, "are not checked: 'explored'"),
        ("mail,board,expanded\na,013425786,4\nb,013425786,500", 1, "lines 2 and 3 have different"),
    ] {
        tool.write("class.csv", table);
        tool.fails("grade --file class.csv", code, warning);
    }
    tool.fails("identify --file class.csv -s bfs", 1, "For several programs' rows, use grade");
    tool.write("class.csv", "student,board,moves\na,013425786,who knows\n");
    assert_eq!(verdicts(&tool, "", 2), json!([["a", "faulty", ["unreadable"]]]));
}

#[test]
fn slips_in_writing_a_solution_are_named() {
    let tool = Tool::new();
    let cases = [
        ("RDRD", Value::Null),
        ("LULU", json!("other-notation")),
        ("DRDR", json!("reversed")),
        ("ULUL", json!("reversed")),
        ("6 5 2 1", json!("reversed")),
        ("RDR", json!("off-by-one")),
        ("DRD", json!("off-by-one")),
        ("RDRDL", json!("off-by-one")),
        ("RRR", json!("illegal-move")),
        ("RDLRRD", json!("not-optimal")),
        ("DD", json!("wrong-answer")),
        ("unsolvable", json!("wrong-solvability")),
    ];
    let rows: String = cases.iter().map(|(moves, _)| format!("a,013425786,{moves}\n")).collect();
    tool.write("class.csv", format!("student,board,moves\n{rows}"));
    let faults: Vec<_> =
        tool.json("grade --file class.csv", 1).iter().map(|row| row["fault"].clone()).collect();
    assert_eq!(faults, cases.map(|(_, fault)| fault));
}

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
