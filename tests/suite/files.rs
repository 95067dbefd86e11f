//! Files as the commands read them: their flags, their notes, and what is refused.

use crate::commands::pick;
use crate::tool::Tool;
use serde_json::{Value, json};

/// The named fields of each object that a command prints, which must end with `code`.
fn rows(tool: &Tool, line: &str, code: i32, names: &str) -> Value {
    tool.json(line, code).iter().map(|row| pick(row, names)).collect()
}

#[test]
fn pairs_alternate_between_a_start_and_its_goal() {
    let tool = Tool::new();
    tool.write("two.txt", "2 8 3\n1 6 4\n7 0 5\n\n1 2 3\n8 0 4\n7 6 5\n");
    for command in ["solve", "search -s astar", "identify -s astar --expanded 5"] {
        assert_eq!(tool.json(&format!("{command} --file two.txt --pairs"), 0)[0]["distance"], 5);
    }
    assert_eq!(tool.json("compare --file two.txt --pairs", 0)[0]["goal"], "1 2 3/8 0 4/7 6 5");
    tool.fails("solve --file two.txt", 1, "--pairs");
    tool.fails("search --file two.txt", 2, "--pairs");
    assert_eq!(tool.run("solve --file two.txt --goal spiral").err, "");
    tool.fails("solve --file two.txt --pairs --goal spiral", 2, "cannot be given with");

    tool.write("counted.txt", "3\n1230\n1203\n1203\n1230\n1230\n1032\n");
    tool.fails("solve --file counted.txt", 0, "half of the file's 6 boards: if they alternate");
    assert_eq!(
        rows(&tool, "solve --file counted.txt --pairs", 0, "distance"),
        json!([[1], [1], [1]])
    );
    assert_eq!(tool.run("solve --file counted.txt --pairs").err, "");

    tool.write("odd.txt", "1230\n1233\n1203\n1230\n1032\n");
    let found = rows(&tool, "solve --file odd.txt --pairs", 2, "distance line");
    assert_eq!(found, json!([[null, 1], [1, null], [null, 5]]));
    tool.fails("solve --file odd.txt --pairs", 2, "the goal: line 2: tile 3 appears twice");
}

#[test]
fn a_goal_may_come_from_a_file() {
    let tool = Tool::new();
    for text in [
        "Goal:\n1 2 3\n8 0 4\n7 6 5\nThe end",
        "3\n1 2 3\n8 0 4\n7 6 5",
        "snail\n",
        "goal = 123804765",
    ] {
        tool.write("goal.txt", text);
        assert_eq!(
            tool.json("solve 283164705 --goal-file goal.txt", 0)[0]["distance"],
            5,
            "{text}"
        );
        assert_eq!(tool.json("stats --goal-file goal.txt", 0)[0]["radius"], 30, "{text}");
    }
    tool.write("goal.txt", "1 2 3 4 0 5\n");
    assert_eq!(tool.json("solve 123/450 --goal-file goal.txt", 0)[0]["distance"], 1);
    for (text, cause) in [
        ("\n1 2 3\n8 0 4\n7 6 9", "goal.txt, line 2: tile"),
        ("123804765\n123456780", "line 2: there is more here than one goal"),
        ("# nothing", "there is no goal in goal.txt"),
    ] {
        tool.write("goal.txt", text);
        tool.fails("solve 283164705 --goal-file goal.txt", 2, cause);
    }
    tool.fails("stats --goal-file absent.txt", 4, "absent.txt");
}

#[test]
fn bytes_outside_the_encoding_are_named_with_their_line() {
    let tool = Tool::new();
    tool.write("latin.csv", b"name,board,moves\nfirst,1203,R\nZo\xeb,1203,R\n");
    let warning = tool.run("grade --file latin.csv").err;
    assert!(warning.contains("line 3: some bytes are not UTF-8") && warning.contains("--encoding"));
    let line = "grade --file latin.csv --encoding Latin1";
    assert_eq!(
        (tool.json(line, 0)[1]["name"].clone(), tool.run(line).err),
        (json!("Zoë"), "".into())
    );
    tool.fails("grade --file latin.csv --encoding klingon", 2, "WHATWG");

    tool.write("wide.txt", "1203\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    tool.fails("solve --file wide.txt", 2, "--encoding");
    assert_eq!(tool.json("solve --file wide.txt --encoding utf-16le", 0)[0]["distance"], 1);
}

#[test]
fn a_foreign_format_gets_one_refusal_and_no_answers() {
    let tool = Tool::new();
    tool.ok("build --size 2x2 -o table.db");
    let pddl =
        ";; 1 2 3 4 5 6 7 0 8\n\n(DEFINE\n  (problem p1)\n  (:objects t1 t2 t3)\n  (at 1 2 3 0))";
    for (bytes, format) in [
        (pddl.as_bytes(), "PDDL"),
        (b"<?xml version=\"1.0\"?>\n<row>1 2 3 0</row>", "XML"),
        (b"PK\x03\x04\x14\x00\n1230\n", "workbook"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\n1230\n", "not text"),
        (&tool.read("table.db"), "database"),
    ] {
        tool.write("foreign", bytes);
        let ran = tool.run("solve --file foreign --format json");
        assert_eq!(
            (ran.code, ran.out.as_str(), ran.err.lines().count()),
            (2, "", 1),
            "{}",
            ran.err
        );
        assert!(ran.err.contains(format), "{}", ran.err);
    }
}

#[test]
fn a_word_after_a_board_is_refused_in_arguments_and_named_in_files() {
    let tool = Tool::new();
    for line in [
        "solve 283164705 spiral",
        "search 283164705 -- goal spiral",
        "solve '283164705 (spiral)'",
        "stats --goal '123/450 spiral'",
    ] {
        tool.fails(line, 2, "stands after the board");
    }
    for text in [
        "1 2\n0 3\nspiral",
        "1203 spiral",
        "1203\n\nspiral",
        "board\n1203 spiral",
        "1230\n1230\n1203 spiral",
    ] {
        tool.write("board.txt", text);
        tool.fails("solve --file board.txt", 0, "ignored 'spiral' after the board");
    }
    tool.write("board.csv", "board,target\n1203,1032\n");
    tool.fails("solve --file board.csv", 0, "ignored the board under 'target'");
    let object = r#"solve '{"board": "283164705", "goal": "spiral"}'"#;
    assert_eq!(tool.json(object, 0)[0]["distance"], 5);
}

#[test]
fn what_could_be_a_board_or_a_goal_is_named_when_it_is_passed_over() {
    let tool = Tool::new();
    for (text, warning) in [
        (r#"{"boards": ["123456708"], "seed": 1234, "ids": [0, 1, 2, 3]}"#, ""),
        (r#"{"boards": ["123456708"], "solved": "123456078"}"#, "the member 'solved'"),
        (r#"{"easy": ["123456708"], "goals": ["123456078"]}"#, "the member 'goals'"),
        (r#"{"easy": ["123456708"], "seed": 1234}"#, "the member 'seed'"),
        (r#"{"start": "123456708", "desired": "123456078"}"#, "the board under 'desired'"),
        ("board,target\n123456708,spiral", "the board under 'target'"),
        ("id,board\n#1 123456078\n2,123456708", "line 2: skipped the comment"),
        ("id,board\n# 1,123456788\n2,123456708", "line 2: skipped the comment"),
        ("id,board\n# a comment, with 2 parts\n2,123456708", ""),
        ("#1 123456078\n123456708", "line 1: skipped the comment"),
    ] {
        tool.write("boards.txt", text);
        assert_eq!(rows(&tool, "solve --file boards.txt", 0, "moves"), json!([["R"]]), "{text}");
        let said = tool.run("solve --file boards.txt").err;
        assert!(said.contains(warning) && said.is_empty() == warning.is_empty(), "{text}: {said}");
    }
    for (text, code, cause) in [
        (r#"{"board": "123456708", "board": "123456078"}"#, 2, "two columns named board"),
        (r#"{"boards": ["123456708"], "goal": "spiral", "goal": "ordered"}"#, 2, "one goal"),
        ("5\n123456708\n123456078", 0, "took 5 for a count, but the file has 2"),
        ("board\nred\u{1b}", 2, "'red\\u001b'"),
    ] {
        tool.write("boards.txt", text);
        tool.fails("solve --file boards.txt", code, cause);
    }
}

#[test]
fn a_long_json_list_keeps_its_goal() {
    let tool = Tool::new();
    let boards = vec![[2, 8, 3, 1, 6, 4, 7, 0, 5]; 500];
    tool.write("long.json", format!("{:#}", json!({"boards": boards, "goal": "spiral"})));
    assert_eq!(rows(&tool, "solve --file long.json", 0, "distance"), json!(vec![[5]; 500]));
}

#[test]
fn grade_and_audit_read_json_lines() {
    let tool = Tool::new();
    tool.write(
        "key.jsonl",
        tool.ok("sample -n 40 --format json") + &tool.ok("sample -n 2 --unsolvable --format json"),
    );
    assert!(tool.ok("grade --file key.jsonl").contains("42 answers: 42 optimal"));

    let lines = [
        r#"{"board": "1203", "moves": ["Right"], "name": "first"}"#,
        r#"{"late": true, "length": 3, "board": [1, 2, 0, 3]}"#,
        r#"{"board": "1203"}"#,
    ];
    tool.write("answers.jsonl", lines.join("\n"));
    assert_eq!(
        rows(&tool, "grade --file answers.jsonl", 2, "verdict name late line"),
        json!([
            ["optimal", "first", null, 1],
            ["suboptimal", null, "true", 2],
            [null, null, null, 3]
        ])
    );
    let table = tool.run("grade --file answers.jsonl --format csv").out;
    assert!(
        table.contains(",error,moves,name,late,length\n") && table.contains(",2,,,,true,3\n"),
        "{table}"
    );

    let values = tool.ok("sample -n 12 --size 2x2 --format json").replace("distance", "h");
    tool.write("values.jsonl", values);
    assert_eq!(tool.json("audit --values values.jsonl", 0)[0]["exact"], 12);
}

#[test]
fn an_arrow_to_the_right_is_a_move_or_a_separator_as_the_answer_needs() {
    let tool = Tool::new();
    let answers = [
        ("123456078", "→2", "optimal"),
        ("123456078", "Moves: →→ (2 moves)", "optimal"),
        ("123456078", "1.→ 2.→", "optimal"),
        ("123456078", "7→8", "optimal"),
        ("123456078", "Right → Right", "optimal"),
        ("413726058", "UU→DD→", "optimal"),
        ("413726058", "U→U→R→D→D→R→", "optimal"),
        // Neither may be made right by reading an arrow in the other way.
        ("123456078", "R→R→R", "illegal"),
        ("413726058", "↑→↑→↓↓→", "illegal"),
        ("120453786", "↓→↓", "illegal"),
    ];
    let lines = answers.map(|(board, moves, _)| format!("{board};{moves}\n"));
    tool.write("answers.csv", format!("board;moves\n{}", lines.concat()));
    assert_eq!(
        rows(&tool, "grade --file answers.csv", 1, "verdict"),
        json!(answers.map(|(_, _, verdict)| [verdict]))
    );
}
