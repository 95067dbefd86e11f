//! Every command under `--cost`.

use crate::tool::{Tool, board};
use serde_json::{Value, json};
use slidespace::{Cost, Notation, Puzzle};

/// The goal, the cost, and the states, the radius and the sum of all distances, by an independent Dijkstra.
const SPACES: [(&str, &str, [u64; 3]); 16] = [
    ("1 2 3/4 5 0", "tile", [360, 61, 13_704]),
    ("1 2 3/4 5 0", "multi-tile", [360, 20, 3_892]),
    ("1 2 3/4 5 0", "L=2,R=2,U=3,D=1", [360, 41, 8_908]),
    ("1 2 3/4 5 0", "1=5,2=3", [360, 44, 9_812]),
    ("1 2 3 4/5 6 7 0", "tile", [20_160, 138, 1_821_856]),
    ("1 2 3 4/5 6 7 0", "multi-tile", [20_160, 25, 332_914]),
    ("1 2 3 4/5 6 7 0", "L=2,R=2,U=3,D=1", [20_160, 71, 904_280]),
    ("1 2 3 4/5 6 7 0", "1=5,2=3", [20_160, 66, 811_972]),
    ("1 2 3/4 5 6/7 8 0", "tile", [181_440, 139, 17_604_732]),
    ("1 2 3/4 5 6/7 8 0", "multi-tile", [181_440, 24, 3_003_557]),
    ("1 2 3/4 5 6/7 8 0", "L=2,R=2,U=3,D=1", [181_440, 62, 7_791_904]),
    ("1 2 3/4 5 6/7 8 0", "1=5,2=3", [181_440, 55, 6_483_728]),
    ("1 2 3/8 0 4/7 6 5", "tile", [181_440, 137, 17_104_464]),
    ("1 2 3/8 0 4/7 6 5", "multi-tile", [181_440, 24, 3_006_950]),
    ("1 2 3/8 0 4/7 6 5", "L=2,R=2,U=3,D=1", [181_440, 61, 7_802_936]),
    ("1 2 3/8 0 4/7 6 5", "1=5,2=3", [181_440, 54, 6_415_952]),
];

/// The states at each multi-tile distance, from Tarakanov's logs (lightln2/SlidingTilesSolver).
const MULTI_TILE: &str = "\
2x2 1,2,2,2,2,2,1
2x3 1,3,4,6,8,12,15,18,22,30,36,45,42,30,28,24,18,9,5,3,1
2x4 1,4,6,12,18,36,53,96,136,232,324,544,728,1064,1366,1928,2321,2780,2884,2436,1825,800,368,140,50,8
3x3 1,4,8,16,32,64,127,244,454,856,1576,2854,5117,8588,13466,19739,26558,31485,30985,23494,11751,3390,589,41,1
2x5 1,5,8,20,32,80,127,300,458,960,1458,3055,4540,8780,12694,23520,33370,57200,77373,119315,151791,204225,235617,256305,246642,178775,120853,49655,20885,4530,1229,440,113,30,8,5,1
3x4 1,5,12,30,72,180,431,1058,2418,5711,12858,29630,65053,145090,303771,640141,1260032,2476812,4490822,7999853,12981931,20265326,28065825,36086638,39470660,37460934,27258384,14584710,4854329,939300,93345,5229,204,5
2x6 1,6,10,30,50,150,249,720,1152,2880,4610,11544,18128,42684,65924,149514,228778,488796,728433,1467000,2136054,3978876,5574328,9510150,12699920,19077354,23527929,29862012,32688655,31474098,27976007,18457764,12016184,4687338,1939160,519318,141371,19092,3257,1038,200,36
";

/// From Rosetta Code's task "15 puzzle solver".
const ROSETTA: &str = "'15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2'";

fn histogram(census: &Value) -> Vec<u64> {
    serde_json::from_value(census["histogram"].clone()).unwrap()
}

#[test]
fn whole_spaces_under_each_cost() {
    let tool = Tool::new();
    for (goal, cost, expected) in SPACES {
        let census = &tool.json(&format!("stats --goal '{goal}' --cost {cost}"), 0)[0];
        let counts = histogram(census);
        let sum = counts.iter().zip(0..).map(|(count, distance)| count * distance).sum();
        assert_eq!([counts.iter().sum(), counts.len() as u64 - 1, sum], expected, "{goal} {cost}");
        assert_eq!((&census["goal"], &census["cost_model"]), (&json!(goal), &json!(cost)));
    }
}

#[test]
fn states_at_each_multi_tile_distance_in_both_orientations() {
    let tool = Tool::new();
    for (size, expected) in MULTI_TILE.lines().filter_map(|line| line.split_once(' ')) {
        for size in [size.to_owned(), size.chars().rev().collect()] {
            let census = &tool.json(&format!("stats --size {size} --cost multi-tile"), 0)[0];
            assert_eq!(census["histogram"].to_string(), format!("[{expected}]"), "{size}");
        }
    }
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn a_fifteen_puzzle_under_each_cost() {
    let tool = Tool::new();
    let solve = |cost: &str| tool.json(&format!("solve {ROSETTA} --cost {cost}"), 0).remove(0);
    assert_eq!(solve("unit")["distance"], 52);
    assert_eq!(solve("multi-tile")["distance"], 31);
    assert_eq!(solve("L=3,R=3,U=3,D=3")["distance"], 3 * 52);
    for name in tool.files_in("cache") {
        tool.ok(&format!("verify cache/{name}"));
    }
}

#[test]
fn a_large_board_gets_a_valid_solution_that_is_not_called_optimal() {
    let tool = Tool::new();
    let start = board("0 24 23 22 21/20 19 18 17 16/15 14 13 12 11/10 9 8 7 6/5 4 3 2 1");
    for (goal, cost) in [("ordered", "tile"), ("ordered", "multi-tile"), ("in-order", "U=4")] {
        let line = format!("solve '{start}' --goal {goal} --cost {cost} --time-limit 0");
        let answer = &tool.json(&line, 3)[0];
        assert_eq!((&answer["optimal"], &answer["distance"]), (&json!(false), &Value::Null));
        assert!(answer["lower_bound"].as_u64().unwrap() < answer["cost"].as_u64().unwrap());
        let moves = Notation::Blank.read(&start, answer["moves"].as_str().unwrap()).unwrap();
        let problem = Puzzle::new().size(start.shape()).goal(goal).problem().unwrap();
        assert!(problem.is_goal(&start.after_all(&moves).unwrap()));
        assert_eq!(cost.parse::<Cost>().unwrap().of(&start, &moves), answer["cost"].as_u64());
    }
}

#[test]
fn runs_are_written_with_counts_and_give_a_board_back() {
    let tool = Tool::new();
    let answer = &tool.json("solve 413726058 --cost multi-tile", 0)[0];
    assert_eq!(
        [&answer["moves"], &answer["best_moves"], &answer["length"], &answer["cost"]],
        [&json!("U2RD2R"), &json!(["U2"]), &json!(6), &json!(4)]
    );
    assert_eq!(&tool.json("solve U2RD2R --cost multi-tile", 0)[0], answer);
    tool.write("solves.txt", "My solves\nD2LU2L\nl2 u2\n");
    let boards = tool.json("solve --file solves.txt --notation tile", 0);
    assert_eq!(
        [&boards[0]["board"], &boards[1]["board"]],
        ["4 1 3/7 2 6/0 5 8", "0 1 2/4 5 3/7 8 6"]
    );
    tool.fails("solve D2LU2L", 2, "--notation tile");
}

#[test]
fn breadth_first_search_ignores_prices_and_the_comparison_shows_it() {
    let tool = Tool::new();
    let line = "compare --size 2x3 --cost 1=5,2=3 -s bfs -s ucs -s astar";
    let whole = tool.json(&format!("{line} --per-state rows.csv"), 0).remove(0);
    let [bfs, ucs, astar] = [0, 1, 2].map(|place| &whole["searches"][place]);
    assert_eq!([&ucs["cost"]["sum"], &astar["cost"]["sum"]], [9812, 9812]);
    assert_eq!(
        bfs["length"]["sum"],
        tool.json("compare --size 2x3 -s bfs", 0)[0]["searches"][0]["length"]["sum"]
    );
    assert_eq!(bfs["cost"]["sum"], 9812 + bfs["gap"]["sum"].as_u64().unwrap());
    assert!(bfs["optimal"].as_u64().unwrap() < 360);
    assert!(tool.text("rows.csv").lines().next().unwrap().contains(",cost"));

    for shard in 0..2 {
        tool.ok(&format!("{line} --shard {shard}/2 -o {shard}.shard"));
    }
    assert_eq!(tool.json("merge 0.shard 1.shard", 0)[0], whole);
    tool.ok("compare --size 2x3 -s bfs -s ucs -s astar --shard 1/2 -o unit.shard");
    tool.fails("merge 0.shard unit.shard", 2, "cost");
}

#[test]
fn answers_are_graded_by_their_cost() {
    let tool = Tool::new();
    let board = "2 3 6/1 0 7/4 8 5";
    let best = &tool.json(&format!("solve '{board}' --cost tile"), 0)[0]["moves"];
    let best = best.as_str().unwrap();
    tool.write("answers.csv", format!("board,moves\n{board},{best}\n{board},UD{best}\n"));
    let grades = tool.json("grade --file answers.csv --cost tile", 1);
    let marks = |grade: &Value| json!([grade["verdict"], grade["cost"], grade["gap"]]);
    assert_eq!(marks(&grades[0]), json!(["optimal", 63, 0]));
    assert_eq!(marks(&grades[1]), json!(["suboptimal", 69, 6]));
}

#[test]
fn a_run_is_wasted_only_from_the_slide_that_no_optimal_solution_has() {
    let tool = Tool::new();
    tool.write(
        "answers.csv",
        "board,moves\n012453786,RRD\n012453786,RD\n012453786,RLRRDD\n012453786,DURRDD\n",
    );
    let grades = tool.json("grade --file answers.csv --cost multi-tile", 1);
    let wasted: Vec<_> = grades.iter().map(|grade| grade["first_wasted_move"].as_u64()).collect();
    assert_eq!(wasted, [None, Some(2), Some(2), Some(1)]);
}

#[test]
fn a_cost_that_a_file_names_is_taken() {
    let tool = Tool::new();
    tool.write("spaced.csv", "Board,Cost Model\n123456708,tile\n");
    assert_eq!(tool.json("solve --file spaced.csv", 0)[0]["distance"], 8);
    for cost in ["unit", "tile"] {
        tool.write("answers.csv", format!("board,moves,cost_model\n123456708,R,{cost}\n"));
        let grade = &tool.json("grade --file answers.csv", 0)[0];
        assert_eq!((&grade["cost_model"], &grade["your_cost_model"]), (&json!(cost), &Value::Null));
    }
    tool.write("plain.csv", "board,cost\n123456708,tile\n123456708,5\n");
    let rows = tool.json("solve --file plain.csv", 0);
    assert_eq!([&rows[0]["distance"], &rows[1]["distance"]], [8, 1]);
}

#[test]
fn samples_and_exports_go_by_cost() {
    let tool = Tool::new();
    for cost in ["tile", "multi-tile", "L=20,D=30"] {
        let flags = format!("--size 2x3 --cost {cost}");
        let counts = histogram(&tool.json(&format!("stats {flags}"), 0)[0]);
        let commonest = (0..counts.len()).max_by_key(|&distance| counts[distance]).unwrap();
        let band = format!("-n {} --distance {commonest}", counts[commonest]);
        let drawn = tool.json(&format!("sample {flags} {band}"), 0);
        assert_eq!(drawn.len() as u64, counts[commonest]);
        assert!(drawn.iter().all(|answer| answer["distance"] == commonest), "{cost}");

        tool.ok(&format!("export {flags} -o all.npy"));
        let audit = &tool.json(&format!("audit {flags} --values all.npy"), 0)[0];
        assert_eq!((&audit["exact"], &audit["consistent"]), (&json!(360), &json!(true)));
    }
}

#[test]
fn every_output_names_the_cost_and_the_goal() {
    let tool = Tool::new();
    tool.write("answers.csv", "board,moves\n1 2 3/4 0 5,R\n");
    for command in [
        "solve 123/405",
        "search 123/405 -s astar",
        "compare --report page.html",
        "stats --report page.html",
        "audit --heuristic manhattan --report page.html",
        "grade --file answers.csv --report page.html",
        "sample -n 1",
        "build -o table.db",
        "export -o all.csv",
    ] {
        for format in ["text", "json", "csv", "markdown", "latex"] {
            let out =
                tool.run(&format!("{command} --goal 1?3/?50 --cost 4=7 --format {format}")).out;
            assert!(
                out.contains("1 ? 3/? 5 0") && out.contains("4=7"),
                "{command} {format}: {out}"
            );
        }
        if command.contains("--report") {
            let page = tool.text("page.html");
            assert!(page.contains("1 ? 3/? 5 0") && page.contains("4=7"), "{command}");
        }
    }
    for (command, name) in [
        ("compare --plots .", "nodes-by-distance.svg"),
        ("search 123/405 -s ucs --tree tree.dot", "tree.dot"),
        ("solve 123/405 --svg steps.svg", "steps.svg"),
    ] {
        tool.ok(&format!("{command} --goal 1?3/?50 --cost 4=7"));
        assert!(tool.text(name).contains("1 ? 3/? 5 0, cost 4=7"), "{name}");
    }
}

#[test]
fn databases_record_their_problem_in_a_version_that_the_release_refuses() {
    let tool = Tool::new();
    for (flags, version) in [
        ("--cost unit", 1),
        ("--cost 3=1", 1),
        ("--cost tile", 3),
        ("--cost multi-tile", 3),
        ("--goal 12??/5??0", 3),
        ("--goal in-order", 3),
    ] {
        tool.ok(&format!("build --size 2x4 {flags} -o table.db"));
        tool.ok(&format!("compare --size 2x4 {flags} -s bfs --sample 4 --shard 0/2 -o 0.shard"));
        assert_eq!([tool.read("table.db")[8], tool.read("0.shard")[8]], [version; 2], "{flags}");
        tool.ok("verify table.db");
        assert_eq!(
            tool.json("solve 0721/4365 --db table.db", 0),
            tool.json(&format!("solve 0721/4365 {flags}"), 0)
        );
        tool.fails("solve 0721/4365 --db table.db --cost L=2", 2, "cannot serve");
    }
}

#[test]
fn files_of_format_version_3_still_open() {
    let tool = Tool::new();
    for (name, flags) in [
        ("v3-tile.db", "--cost tile"),
        ("v3-multi-tile.db", "--cost multi-tile"),
        ("v3-partial.db", "--goal 12?/???"),
        ("v3-partial-priced.db", "--goal 12?/??0 --cost 4=7"),
        ("v3-in-order.db", "--goal in-order --cost U=3"),
    ] {
        tool.write(name, std::fs::read(format!("tests/formats/{name}")).unwrap());
        tool.ok(&format!("verify {name}"));
        assert_eq!(
            tool.json(&format!("solve 450/123 --db {name}"), 0),
            tool.json(&format!("solve 450/123 {flags}"), 0)
        );
    }
    tool.write("old.shard", std::fs::read("tests/formats/v3-tile.shard").unwrap());
    assert_eq!(
        tool.json("merge old.shard", 0),
        crate::databases::without_ratios(tool.json("compare --size 2x3 --cost tile -s bfs", 0))
    );
}

#[test]
fn what_has_no_meaning_or_is_too_large_is_refused() {
    let tool = Tool::new();
    for (line, code, cause) in [
        ("stats --cost heavy", 2, "multi-tile"),
        ("stats --cost 1=0", 2, "above 0"),
        ("stats --cost 1=0.0000001", 2, "six decimals"),
        ("stats --cost 1=2,1=3", 2, "two prices"),
        ("stats --cost 1=2,L=3", 2, "not by both"),
        ("stats --cost 9=2", 2, "tile 9"),
        ("stats --cost tile --size 2x7", 3, "up to 12 cells"),
        ("export --cost multi-tile --size 3x5 -o all.npy", 3, "14 cells"),
        ("identify 123456708 --cost tile --expanded 1", 2, "each cost 1"),
        ("slurm --cost tile -s twin --shards 2 -o run", 2, "each cost 1"),
        ("slurm -s astar:h=nilsson --shards 2 -o run", 2, "in a ring"),
        ("search 123456708 --cost tile -s twin", 2, "each cost 1"),
    ] {
        tool.fails(line, code, cause);
    }
}
