//! Fields, exit codes and messages.

use crate::tool::{Tool, board};
use serde_json::{Value, json};
use slidespace::{Board, Notation};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

/// The named fields of an object, as a list. Spaces separate the names, and a dot reaches into a
/// nested object, as in `length.max`.
pub fn pick(object: &Value, names: &str) -> Value {
    names
        .split(' ')
        .map(|name| name.split('.').fold(object, |parent, part| &parent[part]).clone())
        .collect()
}

#[test]
fn solve_gives_the_documented_fields_in_each_notation() {
    let tool = Tool::new();
    let solved = &tool.json("solve 2 8 3 1 6 4 7 0 5 --goal spiral --all", 0)[0];
    assert_eq!(
        pick(
            solved,
            "board goal solvable distance moves optimal best_moves solutions all_solutions"
        ),
        json!([
            "2 8 3/1 6 4/7 0 5",
            "1 2 3/8 0 4/7 6 5",
            true,
            5,
            "UULDR",
            true,
            ["U"],
            1,
            ["UULDR"]
        ])
    );
    for (notation, moves) in [("tile", "DDRUL"), ("number", "6 8 2 1 8")] {
        let line = format!("solve 283 164 705 --goal 123804765 --notation {notation}");
        assert_eq!(tool.json(&line, 0)[0]["moves"], moves);
    }
    for line in [
        "412503 --size 2x3",
        "412503 --goal 123/450",
        "412/503 --goal 123450",
        "'4 1 2' '5 0 3'",
        "4 1 2 5 -1 3 --size 2x3",
    ] {
        assert_eq!(
            pick(&tool.json(&format!("solve {line}"), 0)[0], "board distance"),
            json!(["4 1 2/5 0 3", 5])
        );
    }
    let unsolvable = &tool.json("solve 283164705", 1)[0];
    assert!(
        unsolvable["solvable"] == false
            && unsolvable["reason"].as_str().unwrap().contains("--goal spiral")
    );
}

#[test]
fn bad_arguments_name_their_cause() {
    let tool = Tool::new();
    for (line, cause) in [
        ("solve 283164725", "tile 2 appears twice"),
        ("solve 2 8 3 1 6 4 7 0 12", "tile 12 is out of range"),
        ("solve 412503", "--size"),
        ("solve 412/503 --size 3x2", "does not fit --size"),
        ("solve 283164705 --goal spirl", "did you mean 'spiral'"),
        ("solve 283164705 --goal 123/450", "6"),
        ("stats --goal 123450", "--size"),
        ("compare -s astr", "did you mean 'astar'"),
        ("compare -s bfs:h=manhattan", "does not apply to bfs"),
        ("compare -s astar:h=manhatan", "did you mean 'manhattan'"),
        ("compare -s astar:weight=-1", "0 or more"),
        ("compare -s astar:h=pdb:1-4/4-8", "tile 4 twice"),
        ("compare --shard 2/2 -o x", "I from 0"),
        ("sample -n 3 --distance 31", "only 2 boards"),
        ("sample -n 361 --size 2x3", "only 360"),
        ("slove", "solve"),
        ("compare --shard 0/1 -o same --report ./same", "named twice"),
    ] {
        tool.fails(line, 2, cause);
    }
}

#[test]
fn a_batch_gives_every_board_its_row_and_the_highest_code() {
    let tool = Tool::new();
    tool.write(
        "boards.csv",
        "Week 3\n\nboard;goal\n13425786;\n283164705;\n28316470;\n283164705;spiral\n412/503;\n",
    );
    let rows = tool.json("solve --file boards.csv", 2);
    let found: Vec<_> = rows.iter().map(|row| pick(row, "distance solvable line")).collect();
    assert_eq!(
        json!(found),
        json!([
            [4, true, null],
            [null, false, null],
            [null, null, 6],
            [5, true, null],
            [5, true, null]
        ])
    );
    for message in [
        "boards.csv, line 1: skipped the title",
        "line 4: put back the leading zero",
        "error: boards.csv, line 6",
    ] {
        tool.fails("solve --file boards.csv", 2, message);
    }
    tool.write("empty.txt", "\n\n");
    tool.fails("solve --file empty.txt", 2, "no board");
}

#[test]
fn output_in_every_format_reads_back() {
    let tool = Tool::new();
    let answers = tool.ok("sample -n 5000 --seed 3 --format json");
    for format in ["text", "json", "csv", "markdown"] {
        tool.write("boards", tool.ok(&format!("sample -n 5000 --seed 3 --format {format}")));
        assert!(tool.ok("solve --file boards --format json") == answers, "{format}");
    }
}

#[test]
fn lines_are_answered_as_they_arrive() {
    let tool = Tool::new();
    let mut child = tool
        .command("solve --file - --lines --format json")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, expected) in [
        ("123456708\n", "\"moves\":\"R\""),
        ("what\r\n", "\"line\":2"),
        ("12/03\n", "\"distance\":1"),
    ] {
        input.write_all(line.as_bytes()).unwrap();
        assert!(output.next().unwrap().unwrap().contains(expected), "{line}");
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let tool = Tool::new();
    let mut child = tool
        .command("sample -n 100000")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn large_boards_get_an_honest_answer() {
    let tool = Tool::new();
    tool.write("board.txt", tool.ok("sample -n 1 --size 16x16"));
    for (flags, code) in [("--time-limit 0.05", 3), ("--any", 0)] {
        let answer = &tool.json(&format!("solve --file board.txt {flags}"), code)[0];
        let start = board(answer["board"].as_str().unwrap());
        let moves = Notation::Blank.read(&start, answer["moves"].as_str().unwrap()).unwrap();
        assert_eq!(start.after_all(&moves), Some(Board::ordered(start.shape())));
        assert!(
            answer["optimal"] == false
                && answer.get("distance").is_none()
                && answer["length"] == moves.len()
        );
        assert!(answer["lower_bound"].as_u64().unwrap() < moves.len() as u64);
    }
}

#[test]
fn compare_gives_the_same_bytes_on_any_number_of_threads() {
    check_thread_counts(&["--size 2x4 -s bfs -s dfs -s astar -s iddfs -s greedy"]);
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn so_does_compare_on_larger_spaces() {
    check_thread_counts(&["--size 5x2 -s bfs -s dfs:limit=9", "--size 3x4 --sample 20 -s astar"]);
}

fn check_thread_counts(plans: &[&str]) {
    let tool = Tool::new();
    for starts in plans {
        let run = |threads| {
            let shard = if starts.contains("5x2") { "--shard 3/50 -o shard" } else { "" };
            let outputs = "--format json --per-state rows.csv --report page.html";
            let out = tool.ok(&format!("compare {starts} {shard} --threads {threads} {outputs}"));
            (out, tool.read("rows.csv"), tool.read("page.html"))
        };
        assert!(run(1) == run(3), "{starts}");
    }
}

#[test]
fn compare_counts_what_gives_up_or_runs_out() {
    let tool = Tool::new();
    let result = &tool.json(
        "compare --size 2x3 -s bfs -s dfs:limit=3 -s astar --max-nodes 20 --per-state rows.csv",
        0,
    )[0];
    let [bfs, dfs, astar] = [0, 1, 2].map(|place| &result["searches"][place]);
    assert_eq!(pick(dfs, "solved exhausted gave_up length.max"), json!([11, 349, 0, 3]));
    assert_eq!(bfs["solved"].as_u64().unwrap() + bfs["gave_up"].as_u64().unwrap(), 360);
    assert_eq!(
        pick(
            &bfs["by_distance"][21],
            "distance states gave_up expanded.sum length.sum length.mean"
        ),
        json!([21, 1, 1, 20, 0, null])
    );
    assert_eq!(
        json!([
            bfs["by_distance"][0]["branching_factor"],
            astar["by_distance"][1]["branching_factor"]
        ]),
        json!([null, 2.5])
    );

    let text = tool.text("rows.csv");
    assert!(
        text.starts_with("index,board,distance,search,outcome,length,gap,expanded,generated,queued,reexpanded,ratio,peak_frontier,cost\n")
    );
    let rows: Vec<_> =
        csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap).collect();
    let is_solved = |row: &csv::StringRecord| &row[4] == "solved";
    let expanded = |row: &csv::StringRecord| row[7].parse::<u64>().unwrap();
    // A search that solves its start beats one that does not, whatever each expanded.
    let cost = |row: &csv::StringRecord| (!is_solved(row), expanded(row));
    let astar_beats_bfs = |rows_of_start: &&[csv::StringRecord]| {
        let bfs_row = &rows_of_start[0];
        let astar_row = &rows_of_start[2];
        is_solved(astar_row) && cost(astar_row) < cost(bfs_row)
    };
    let wins = rows.chunks(3).filter(astar_beats_bfs).count();
    assert_eq!((rows.len(), &astar["fewer_expansions"][0]), (1080, &json!(wins)));
    assert!(tool.ok("compare --size 2x3 -s bfs --max-nodes 20").contains("gave up on"));
}

#[test]
fn sums_pass_64_bits_as_plain_integers() {
    let out = Tool::new().ok("compare --size 2x4 -s bfs:prune=none --format json");
    let sum = out
        .split("\"generated\":{\"sum\":")
        .nth(1)
        .and_then(|rest| rest.split(',').next())
        .unwrap();
    assert!(sum.parse::<u128>().unwrap() > 1 << 50, "{sum}");
    let out = Tool::new().ok("search 05321/94876 -s bfs:prune=none --format json");
    let expanded =
        out.split("\"expanded\":").nth(1).and_then(|rest| rest.split(',').next()).unwrap();
    assert!(expanded.parse::<u128>().unwrap() > u64::MAX.into(), "{out}");
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn samples_say_so_and_their_interval_holds_the_truth() {
    let tool = Tool::new();
    assert!(tool.ok("compare --sample 50 --seed 1").contains("sample"));
    let result = &tool.json("compare -s astar --sample 2000 --seed 1", 0)[0];
    let interval = &result["searches"][0]["expanded"]["mean_ci95"];
    assert!(
        (interval[0].as_f64().unwrap()..interval[1].as_f64().unwrap())
            .contains(&(143_019_256.0 / 181_440.0))
    );
    tool.fails("compare --size 2x5", 3, "estimated");
    tool.write("boards.txt", tool.ok("sample -n 6 --size 4x4 --distance 14"));
    let result = &tool.json("compare --file boards.txt -s idastar:h=pdb:1-3/4-7 -s bibfs", 0)[0];
    assert_eq!(pick(&result["searches"][1], "optimal length.sum"), json!([6, 84]));
    assert_eq!(result["searches"][0]["optimal"], 6);
}

#[test]
fn intervals_close_on_the_whole_space_and_are_left_out_where_a_sample_supports_none() {
    let tool = Tool::new();
    let whole = "compare --size 2x3 --sample 360 -s dfs:limit=8";
    let length = &tool.json(whole, 0)[0]["searches"][0]["length"];
    assert_eq!(length["mean_ci95"], json!([length["mean"], length["mean"]]));
    let text = tool.ok(whole);
    assert!(text.contains("the whole space") && !text.contains("no interval"));

    tool.fails("compare --sample 30 -s astar --format json", 0, "no interval");
    let few = &tool.json("compare --sample 30 -s astar", 0)[0]["searches"][0];
    assert!(few["expanded"]["mean_ci95"].is_null() && few["solved_share_ci95"].is_array());
    assert_eq!(few["gap"]["mean_ci95"], json!([0.0, 0.0]));
    assert!(!tool.ok("compare --sample 100 -s astar").contains("no interval"));

    // The true mean is 0.014.
    let rare = "compare -s astar:weight=1.2 --size 2x4 --sample 100";
    let gap = &tool.json(rare, 0)[0]["searches"][0]["gap"];
    assert!(gap["max"] == 0 && gap["mean_ci95"].is_null());
    assert!(tool.ok(rare).contains("A mean of 0 has no interval"));
}

#[test]
fn search_traces_and_draws_its_steps() {
    let tool = Tool::new();
    let run = &tool
        .json("search 283164705 --goal spiral -s tutorial-astar --trace --tree tree.dot", 0)[0];
    assert_eq!(
        pick(run, "outcome moves distance expanded generated visited"),
        json!(["solved", "UULDR", 5, 8, 26, 9])
    );
    let steps = run["trace"].as_array().unwrap();
    let children: usize = steps.iter().map(|step| step["children"].as_array().unwrap().len()).sum();
    assert_eq!((steps.len(), children), (9, 26));
    let tree = tool.text("tree.dot");
    assert_eq!((tree.matches(" -> ").count(), tree.matches("penwidth").count()), (26, 6 + 5));
    let text = tool.ok("search 867254301 --trace --max-steps 3 -s dfs");
    assert!(text.contains("OPEN") && text.contains("CLOSED") && text.contains("Cut after 3 steps"));
    assert_eq!(tool.json("search 867254301 -s astar --max-nodes 5", 3)[0]["outcome"], "gave-up");
    assert_eq!(tool.json("search 283164705", 1)[2]["outcome"], "unsolvable");
}

#[test]
fn identify_puts_presets_first_and_names_the_counting() {
    let tool = Tool::new();
    let start = "identify 618402735 --goal blank-first";
    assert_eq!(
        pick(&tool.json(&format!("{start} -s bfs --expanded 54,094"), 0)[0], "preset counting"),
        json!(["columbia-bfs", []])
    );
    let found = &tool.json(&format!("{start} -s astar --expanded 697 --generated 1857"), 0)[0];
    assert_eq!(
        pick(found, "preset counting"),
        json!(["columbia-astar", ["the goal counts as expanded"]])
    );
    let spec = "dfs:order=LUDR,prune=parent";
    let line = format!("identify 283104765 --goal spiral -s {spec} --expanded 9 --generated 17");
    let found = tool.json(&line, 0);
    assert!(
        found.iter().any(|row| row["search"] == "dfs:order=LUDR,prune=parent,test=batch,limit=4")
    );
    let nearest = tool.json(&format!("{start} -s bfs:order=UDLR --expanded 54000"), 1);
    assert_eq!(pick(&nearest[0], "matches expanded"), json!([false, 54094]));
}

#[test]
fn every_command_has_an_example_and_every_preset_runs() {
    let tool = Tool::new();
    let help = tool.ok("--help");
    let commands =
        help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let commands: Vec<_> = commands
        .filter_map(|line| line[2..].split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert_eq!(commands.len(), 15);
    for command in commands {
        assert!(
            tool.ok(&format!("{command} --help")).contains(&format!("slidespace {command}"))
                && tool.ok(&format!("{command} -h")).contains("Example")
        );
        assert!(tool.ok("completions bash").contains(command));
    }
    for preset in tool.json("presets", 0) {
        assert_eq!(
            tool.json(&format!("search 123456708 -s {}", preset["name"]), 0)[0]["search"],
            preset["search"]
        );
    }
}

#[test]
fn search_shows_and_draws_the_way_that_it_found() {
    let tool = Tool::new();
    let line = "search 283164705 --goal spiral -s dfs:limit=7,order=RDLU --boards";
    let run = &tool.json(&format!("{line} --svg way.svg"), 0)[0];
    let boards = run["boards"].as_array().unwrap();
    assert_eq!(run["length"], boards.len() - 1);
    assert_eq!([&boards[0], &boards[boards.len() - 1]], [&run["board"], &run["goal"]]);
    let last_move =
        format!("{}: {}", run["length"], run["moves"].as_str().unwrap().chars().last().unwrap());
    assert!(tool.ok(line).contains(&last_move));
    let drawing = tool.text("way.svg");
    assert!(drawing.contains(&last_move) && drawing.contains("found by dfs:limit=7,order=RDLU"));
    tool.fails("search 283164705 --svg way.svg", 2, "draws one search");
}

/// A list's lines are written by a faster way than one board's answer.
#[test]
fn a_line_of_a_list_says_what_the_answer_to_one_board_does() {
    let tool = Tool::new();
    for board in ["123456708", "867254301", "123456780", "413/205"] {
        tool.write("one.txt", board);
        for notation in ["blank", "tile", "number"] {
            let [list, one] = ["--file one.txt", board]
                .map(|given| tool.ok(&format!("solve {given} --notation {notation}")));
            let (_, answer) = list.trim_end().split_once("  # ").unwrap();
            assert!(one.lines().any(|line| line.trim() == answer), "{list}{one}");
        }
    }
}
