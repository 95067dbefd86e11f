//! Short solutions, proofs and censuses past the largest table.

use crate::tool::{Tool, board};
use serde_json::{Value, json};
use slidespace::{Board, Move, Notation};

fn replays(answer: &Value) -> bool {
    let start = board(answer["board"].as_str().unwrap());
    let moves = Notation::Blank.read(&start, answer["moves"].as_str().unwrap()).unwrap();
    start.after_all(&moves) == Some(Board::ordered(start.shape()))
}

#[test]
fn any_is_short_and_depends_on_nothing_but_the_board() {
    let tool = Tool::new();
    tool.write("boards.txt", tool.ok("sample -n 4 --size 6x6"));
    let answers = tool.json("solve --file boards.txt --any", 0);
    assert_eq!(tool.json("solve --file boards.txt --any --threads 1 --max-memory 1MB", 0), answers);
    assert_eq!(tool.json(&format!("solve {} --any", answers[3]["board"]), 0), answers[3..]);
    for (short, long) in answers.iter().zip(tool.json("solve --file boards.txt --time-limit 0", 3))
    {
        assert!(replays(short) && short["optimal"] == false);
        assert!(short["length"].as_u64().unwrap() * 3 < long["length"].as_u64().unwrap() * 2);
    }
    for (short, timed) in
        answers.iter().zip(tool.json("solve --file boards.txt --time-limit 0.001", 3))
    {
        assert!(timed["length"].as_u64() <= short["length"].as_u64());
    }
}

#[test]
fn a_large_board_that_can_be_proved_gets_its_first_optimal_solution() {
    let tool = Tool::new();
    tool.write("boards.txt", tool.ok("sample -n 3 --size 5x5 --scramble 60 --no-answers"));
    let answers = tool.json("solve --file boards.txt --time-limit 1000", 0);
    let plain = "-s idastar:h=linear-conflict,order=DLRU --max-nodes 1e10";
    for (answer, line) in answers.iter().zip(tool.text("boards.txt").lines().skip(1)) {
        let searched = &tool.json(&format!("search '{line}' {plain}"), 0)[0];
        assert_eq!(answer["moves"], searched["moves"]);
    }
}

#[test]
fn all_solutions_and_best_moves_need_no_table() {
    let tool = Tool::new();
    let line = "solve '13 6 8 12/15 14 0 10/11 7 4 5/9 1 3 2'";
    let first = &tool.json(line, 0)[0];
    assert!(first.get("best_moves").is_none());
    let listed = &tool.json(&format!("{line} --all"), 0)[0];
    let all = listed["all_solutions"].as_array().unwrap();
    assert_eq!((&all[0], json!(all.len())), (&first["moves"], listed["solutions"].clone()));
    assert!(all.iter().all(|moves| replays(&json!({"board": first["board"], "moves": moves}))));

    // A best move is one after which the distance is one less.
    let start = board(first["board"].as_str().unwrap());
    let is_best = |direction: &Move| {
        tool.json(&format!("solve '{}'", start.after(*direction).unwrap()), 0)[0]["distance"] == 56
    };
    let best: Vec<_> = Move::ALL.into_iter().filter(is_best).map(|best| best.to_string()).collect();
    assert_eq!(tool.json(&format!("{line} --best-moves"), 0)[0]["best_moves"], json!(best));
    tool.fails(&format!("{line} --best-moves --time-limit 0"), 3, "were not all found");
}

/// The counts are those of OEIS A346737, A355560 and A089484.
#[test]
fn a_census_stops_at_its_distance_in_little_memory() {
    let tool = Tool::new();
    for (size, distance, last) in [("3x5", 18, 223_153), ("2x8", 24, 397_013), ("4x4", 17, 231_844)]
    {
        let census = &tool
            .json(&format!("stats --size {size} --max-distance {distance} --max-memory 30MB"), 0)
            [0];
        let histogram = census["histogram"].as_array().unwrap();
        assert_eq!((histogram.len(), &histogram[distance]), (distance + 1, &json!(last)), "{size}");
        assert!(census["max_distance"] == distance && census.get("radius").is_none());
    }
    // A larger board is counted in another way than the one in which `sample` lists it.
    assert_eq!(tool.json("stats --size 5x5 --max-distance 10", 0)[0]["histogram"][10], 4538);
    tool.fails("sample --size 5x5 --distance 10 -n 5000", 2, "only 4,538 boards");
    tool.fails(
        "stats --size 4x4 --max-distance 30 --max-memory 30MB",
        3,
        "4x4 boards at distance 20",
    );
}

#[test]
fn a_census_that_stops_is_the_start_of_the_whole_one() {
    let tool = Tool::new();
    for puzzle in
        ["--size 2x5", "--cost tile", "--cost multi-tile", "--goal in-order", "--goal 123/???/???"]
    {
        let whole = tool.json(&format!("stats {puzzle}"), 0).remove(0);
        let histogram = whole["histogram"].as_array().unwrap();
        let radius = histogram.len() - 1;
        for distance in [0, 6, radius - 1] {
            let part = &tool.json(&format!("stats {puzzle} --max-distance {distance}"), 0)[0];
            let end = histogram[..=distance].iter().rposition(|count| count != 0).unwrap();
            assert_eq!(part["histogram"], json!(histogram[..=end]), "{puzzle} to {distance}");
        }
        assert_eq!(tool.json(&format!("stats {puzzle} --max-distance {radius}"), 0), [whole]);
    }
}

/// These are boards 38 and 40 of Korf and Felner (2002), and the transposed 15-puzzle.
#[test]
#[ignore = "it takes a minute"]
fn hard_boards_are_proved() {
    let tool = Tool::new();
    let distance = |line: &str| {
        tool.json(&format!("solve {line} --time-limit 1000"), 0)[0]["distance"].clone()
    };
    assert_eq!(distance("'1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0'"), 72);
    let built = tool.json("build --size 5x5", 0).remove(0);
    tool.ok(&format!("verify {}", built["files"][3]));
    assert_eq!(
        distance(
            "'10 3 24 12 0/7 8 11 14 21/22 23 2 1 9/17 18 6 20 4/13 15 5 19 16' --goal blank-first"
        ),
        96
    );
    assert_eq!(
        distance(
            "'2 17 4 13 7/12 10 3 0 16/21 24 8 5 18/20 15 19 14 9/22 11 6 1 23' --goal blank-first"
        ),
        82
    );
}
