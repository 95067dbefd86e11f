//! The forms in which students' programs give their answers.

use crate::commands::pick;
use crate::tool::Tool;
use serde_json::{Value, json};

/// The optimal solution RDRD.
const PATH: [&str; 5] = ["013425786", "103425786", "123405786", "123450786", "123456780"];
const GRADE: &str = "grade --file board.txt --command 'cat out.txt' --input {board}";

fn tool() -> Tool {
    let tool = Tool::new();
    tool.write("board.txt", PATH[0]);
    tool
}

fn row(tool: &Tool, output: &str, flags: &str) -> Value {
    tool.write("out.txt", output);
    let ran = tool.run(&format!("{GRADE} --format json {flags}"));
    serde_json::from_str(&ran.out).expect(&ran.err)
}

/// The boards, each as `form` with a `#` for each tile and `blank` for 0.
fn drawn(boards: &[&str], form: &str, blank: &str) -> String {
    let draw = |board: &&str| {
        board.chars().fold(form.to_owned(), |text, tile| {
            text.replacen('#', &tile.to_string().replace('0', blank), 1)
        })
    };
    boards.iter().map(draw).collect()
}

#[test]
fn a_path_of_boards_is_read_however_it_is_drawn() {
    let tool = tool();
    for (form, blanks) in [
        ("# # #\n# # #\n# # #\n\n", &["0", "_", "*", " ", "b", "9", "-", "-1"][..]),
        ("# # #\n# # #\n# # #\n", &["0", "X"]),
        ("3\n # # #\n # # #\n # # #\n", &["0"]),
        ("Step 12\n###\n###\n###\n", &["0", "_", " "]),
        (
            "+---+---+---+\n| # | # | # |\n+---+---+---+\n| # | # | # |\n+---+---+---+\n| # | # | # |\n+---+---+---+\n  |\n  v\n",
            &["0", " "],
        ),
        ("* # * # * # *\n* # * # * # *\n* # * # * # *\n*************\n", &["0"]),
        (
            "g(n) = 1 and h(n) = 2 is...\n[[#, #, #]\n [#, #, #]\n [#, #, #]]   Expanding this node...\n",
            &["0", "None"],
        ),
        ("Enter row 3: #\t#\t# (a state)\r\n#\t#\t#\r\n#\t#\t#\r\nF = 10\r\n", &["0"]),
        ("\u{1b}[31m#\u{1b}[0m # # \u{8}\n# # # \u{8}\n# # # \u{8}\n\n", &["0"]),
        ("Step 8 :\n [#, #, #, #, #, #, #, #, #]\n", &["0", "''"]),
        ("(6, [[#, #, #], [#, #, #], [#, #, #]]), ", &["0"]),
        ("['#', '#', '#', '#', '#', '#', '#', '#', '#']\tPath cost = 4\n", &["0", "_"]),
        ("#########->", &["0"]),
        ("第1步:\n# # #\n# # #\n# # #\n", &["0"]),
    ] {
        for blank in blanks {
            let output = format!("Solving...\n{}", drawn(&PATH, form, blank));
            assert_eq!(
                pick(&row(&tool, &output, ""), "verdict program_answer"),
                json!(["optimal", "RDRD"]),
                "{output}"
            );
        }
    }
}

#[test]
fn the_path_is_found_among_other_boards() {
    let tool = tool();
    let grids = |boards: &[&str]| drawn(boards, "# # #\n# # #\n# # #\n-----\n", "0");
    let trace = [PATH[0], "413025786", PATH[1], "130425786", PATH[2], PATH[3], PATH[4]];
    let backwards: Vec<_> = PATH.into_iter().rev().collect();
    for (output, source) in [
        (grids(&[PATH[0], PATH[4]]) + &grids(&PATH), "the boards on lines 9 to 27"),
        (grids(&trace) + "Path:\n" + &grids(&PATH), "the boards on lines 30 to 48"),
        (grids(&PATH[1..]), "the boards on lines 1 to 15"),
        (grids(&PATH[..4]) + "Goal!\n", "the boards before the goal on lines 1 to 15"),
        (grids(&backwards) + "4\n", "the boards, from the goal backwards, on lines 1 to 19"),
        (
            grids(&trace) + "The depth of the goal node was 4.\n",
            "'the depth of the goal node was' on line 29",
        ),
    ] {
        assert_eq!(
            pick(&row(&tool, &output, ""), "verdict read_from"),
            json!(["optimal", source]),
            "{output}"
        );
    }
    let wrapped = grids(&["013425786", "413025786", "410325786"]);
    assert_eq!(
        pick(&row(&tool, &wrapped, ""), "verdict first_illegal_move"),
        json!(["illegal", 2])
    );
}

#[test]
fn moves_are_read_under_labels_or_a_line_each() {
    let tool = tool();
    for output in [
        "path_to_goal: ['Right', 'Down', 'Right', 'Down']\ncost_of_path: 4\nsearch_depth: 5\nmax_search_depth: 9\n",
        "Move 1: Right\nMove 2: Down\nMove 3: Right\nMove 4: Down\n",
        "Moves:\n0. right\n1. down\n2. right\n3. down\n",
        "Move tile 1 left\n\nMove tile 2 up\n\nMove tile 5 left\n\nMove tile 6 up\n",
        "Slide 1\nSlide 2\nSlide 5\nSlide 6\n",
        "Done\nTiles moved: 1, 2, 5, 6\n",
        "Press r to restart. Possible moves: U D L R\nSolution depth was 4, taking the path RDRD.\n",
        "path so far: R\npath so far: R D\npath so far: D D\npath so far: R D R D\n",
        "Result\nRIGHT -> DOWN -> RIGHT -> DOWN\n",
        "Result\nright → down → right → down\n",
        "{\n \"path\": [\n  \"east\",\n  \"south\",\n  \"east\",\n  \"south\"\n ],\n \"steps\": 4\n}\n",
        "path = ['Right',\n 'Down', 'Right',\n 'Down']\n",
        "Moves: U=Up, D=Down, L=Left, R=Right\nSolution: RDRD\n",
        "Path: RDRD\nTotal moves tried: 7\nPossible moves: 3\nMoves: 153\n",
        "找到解\n向右 向下 向右 向下\n",
    ] {
        assert_eq!(
            pick(&row(&tool, output, ""), "verdict program_answer"),
            json!(["optimal", "RDRD"]),
            "{output}"
        );
    }
}

#[test]
fn lengths_and_counts_are_known_by_their_words() {
    let tool = tool();
    for (output, answer) in [
        ("Solution found at depth 4\nMax Queue Size: 12\nNodes Expanded: 13\n", "4 expanded=13"),
        (
            "Manhattan heuristic checked through 1,013 states and found a solution at depth 4.\n",
            "4 expanded=1013",
        ),
        (
            "The search expanded a total of 23 nodes.\nThe maximum number in the queue was 12.\nSolved in 4 moves (0.2 s)\n",
            "4 expanded=23",
        ),
        ("4 moves, 5 nodes expanded, 12 nodes generated\nBye\n", "4 expanded=5 generated=12"),
        ("Moves: 4 Nodes explored: 5 Time: 3 ms\nBye\n", "4 expanded=5"),
        (
            "{\"success\": true,\n\"steps\": 4, \"nodesExpanded\": 5, \"timeUsed\": 0.06}\n",
            "4 expanded=5",
        ),
        (
            "The depth, d = 4.0\nNumber of explored nodes is:\n 10\nNumber of states enqueued = 40\n",
            "4 expanded=10 queued=40",
        ),
        (
            "depth: 1\ndepth: 2\nSolution length: 4\nStates visited: 90\nStates expanded: 7\n",
            "4 expanded=7",
        ),
        (
            "expanded 1\nexpanded 2\nexpanded 3\nexpanded 4\nexpanded 5\nMinimum number of moves = 4\n",
            "4 expanded=5",
        ),
        ("BFS nodes expanded: 30\nA* nodes expanded: 4\nMoves: 4\n", "4"),
        ("步数: 4\n扩展节点数: 5\n", "4 expanded=5"),
        ("Search | Moves | Expanded | Time\n---|---|---|---\nA* | 4 | 8 | 0.01\n", "4 expanded=8"),
        ("No solution at depth 2\nFound a solution at depth 4\nUnsolvable: False\n", "4"),
        ("RDRD 4 12\n", "RDRD expanded=4 generated=12"),
    ] {
        assert_eq!(
            pick(&row(&tool, output, ""), "verdict program_answer"),
            json!(["optimal", answer]),
            "{output}"
        );
    }
}

#[test]
fn a_wrong_answer_is_read_as_it_stands() {
    let tool = tool();
    for (output, fault) in [
        ("Solution:\nPath: RDLRRD\n", "not-optimal"),
        ("Path: D D\nTime: 1 s\n", "wrong-answer"),
        ("Path: LULU\nPath length: 4\n", "other-notation"),
        ("Path: RDRD\nTotal moves: 5\n", "off-by-one"),
        ("Welcome\nSolution depth: 5\n", "off-by-one"),
        ("Searching\nThis puzzle is not solvable.\nMoves: 0\n", "wrong-solvability"),
        ("", "no-answer"),
    ] {
        assert_eq!(row(&tool, output, "")["fault"], fault, "{output}");
    }
    tool.write("board.txt", "213456780");
    for output in [
        "Enter a board: No solution possible\n",
        "Searching\nPath: None\n",
        "Goal not found\nDepth: 31\n",
    ] {
        assert_eq!(row(&tool, output, "")["verdict"], "optimal", "{output}");
    }
    assert_eq!(row(&tool, "Unsolvable: False\nMoves: 12\n", "")["fault"], "wrong-solvability");
}

#[test]
fn boards_do_not_hide_a_list_of_moves_that_is_wrong() {
    let tool = tool();
    let with =
        |moves| row(&tool, &format!("{}Path: {moves}\n", drawn(&PATH, "#########\n", "0")), "");
    assert_eq!(with("LULU")["verdict"], "optimal");
    assert_eq!(with("DRDR")["fault"], "reversed");
    assert!(with("Up Up Up")["error"].as_str().unwrap().contains("its moves on line 6 do not"));
}

#[test]
fn the_goal_and_its_neighbours_are_read_like_any_board() {
    let tool = tool();
    for (board, output, verdict) in [
        ("123456708", "BFS\nPath: ['Right']\nA*\nPath: ['Right']\n", json!("optimal")),
        ("123456708", "Solved\nStep 1: swap 0 and 8\n", json!("optimal")),
        ("123456708", "Solved\nMoves: 8\n", json!("wrong")),
        ("123456780", "Moves are Up, Down, Left, Right\nSolution length: 0\n", json!("optimal")),
        ("123456780", "Already solved!\n", json!("optimal")),
        ("123456780", "Error: invalid input\n", Value::Null),
    ] {
        tool.write("board.txt", board);
        assert_eq!(row(&tool, output, "")["verdict"], verdict, "{output}");
    }
    tool.write("board.txt", "123456708");
    for (command, verdict) in [
        ("echo Path: Right; echo Bye; exit 1", "optimal"),
        ("echo Path: Right >&2", "optimal"),
        ("echo {board:}; echo 123456780; exit 1", "wrong"),
    ] {
        let ran = tool.run(&format!(
            "grade --file board.txt --input {{board}} --format json --command '{command}'"
        ));
        assert!(ran.out.contains(&format!("\"verdict\":\"{verdict}\"")), "{command}: {}", ran.out);
    }
}

#[test]
fn what_is_unclear_is_shown_with_the_flag_that_settles_it() {
    let tool = tool();
    for (output, cause, pattern, answer) in [
        (
            "Failed: no solution found\nDepth reached: 4\n",
            "line 1 says",
            r"reached: (?P<length>\d+)",
            "4",
        ),
        (
            "Enter a board:\nAntwort 4\n",
            "no labelled moves or length",
            r"Antwort (?P<length>\d+)",
            "4",
        ),
        (
            "DFS: RDLRRD\nA*: RDRD\n",
            "6 moves on line 1, and one of 4 on line 2",
            r"A\*: (?P<moves>.*)",
            "RDRD",
        ),
        (
            "Greedy moves: 6\nBFS moves: 4\nwork 5\n",
            "6 as 'greedy moves' on line 1",
            r"BFS moves: (?<length>\d+)\nwork (?<expanded>\d+)",
            "4 expanded=5",
        ),
    ] {
        let unclear = row(&tool, output, "");
        let error = unclear["error"].as_str().unwrap();
        assert!(
            [cause, "--answer-pattern", output.lines().last().unwrap()]
                .iter()
                .all(|part| error.contains(part)),
            "{error}"
        );
        assert_eq!(pick(&unclear, "student_verdict faults"), json!(["incomplete", []]));
        let settled = row(&tool, output, &format!("--answer-pattern '{pattern}'"));
        assert_eq!(
            pick(&settled, "verdict program_answer"),
            json!(["optimal", answer]),
            "{output}"
        );
    }
    assert_eq!(
        row(&tool, "go R\nskip U\ngo D\ngo R\ngo D\n", "--answer-pattern '^go (?<moves>.)'")["program_answer"],
        "RDRD"
    );
    assert_eq!(
        row(&tool, "Path: RDRD\nn = 5\n", r"--answer-pattern 'n = (?<expanded>\d+)'")["program_answer"],
        "RDRD expanded=5"
    );
    tool.fails(&format!("{GRADE} --answer-pattern '(?P<lenght>.)'"), 2, "length");
    tool.fails(&format!("{GRADE} --answer-pattern '(.'"), 2, "--answer-pattern");
}

#[test]
fn among_many_boards_a_grid_or_a_rule_is_no_answer_and_a_label_is_allowed() {
    let tool = tool();
    for output in [
        "0 1 3\n4 2 5\n7 8 6\n-----\npath_to_goal: ['Right', 'Down', 'Right', 'Down']\n",
        "-----\n4 1 3\n2 0 5\n7 8 6\n4\n",
    ] {
        tool.write("out.txt", output);
        assert_eq!(
            tool.json("grade --file board.txt --command 'cat out.txt'", 0)[0]["verdict"],
            "optimal"
        );
    }
    tool.write("out.txt", drawn(&PATH, "# # #\n# # #\n# # #\n-----\n", "0"));
    tool.fails("grade --file board.txt --command 'cat out.txt'", 2, "--input '{board}'");
}
