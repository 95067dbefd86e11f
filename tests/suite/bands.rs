//! Counts are judged whatever the ties, and so are logs.

use crate::commands::pick;
use crate::student::{BOARDS, RIGHT, Student};
use crate::tool::Tool;
use serde_json::{Value, json};
use slidespace::Board;

const MISPLACED: Student = Student { of_steps: |steps| steps.min(1), ..RIGHT };
const BLANK: Student = Student { counts_blank: true, ..RIGHT };
const GREEDY: Student = Student { weights: (0, 1), ..RIGHT };

fn grade(tool: &Tool, rows: &str, flags: &str) -> Vec<Value> {
    tool.write("class.csv", format!("student,board,length,expanded\n{rows}"));
    let ran = tool.run(&format!("grade --file class.csv --by-student --format json {flags}"));
    ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn any_ties_are_correct_and_a_mistake_is_named_by_its_band() {
    let kinds = [
        (RIGHT, json!(["correct", null, "manhattan"])),
        (Student { drops_duplicates: false, ..RIGHT }, json!(["correct", null, "manhattan"])),
        (MISPLACED, json!(["correct", null, "misplaced"])),
        (BLANK, json!(["faulty", "counts-blank", "manhattan-with-blank"])),
        (GREEDY, json!(["faulty", "ignores-g", null])),
        (Student { weights: (0, 1), ..MISPLACED }, json!(["faulty", "ignores-g", null])),
        (Student { weights: (1, 2), ..RIGHT }, json!(["faulty", "overestimates", "manhattan"])),
    ];
    let class: Vec<_> = kinds
        .iter()
        .flat_map(|(kind, expected)| (1..=4).map(move |seed| (Student { seed, ..*kind }, expected)))
        .collect();
    let rows: String = class
        .iter()
        .enumerate()
        .map(|(name, (student, _))| student.rows(&format!("s{name}")))
        .collect();
    let found = grade(&Tool::new(), &rows, "-s astar");
    assert_eq!(found.len(), class.len());
    for (row, (_, expected)) in found.iter().zip(class) {
        assert_eq!(
            &json!([row["student_verdict"], row["faults"][0], row["heuristic"]]),
            expected,
            "{row}"
        );
    }
}

#[test]
fn a_program_is_free_only_in_what_the_search_does_not_set() {
    let tool = Tool::new();
    for (student, search, verdict, words) in [
        (MISPLACED, "astar", "correct", "A* with misplaced tiles"),
        (MISPLACED, "astar:h=manhattan", "other-convention", "in its heuristic"),
        (RIGHT, "astar:h=manhattan,prune=closed", "correct", "under some rule for ties"),
        (RIGHT, "astar:ties=heapq", "other-convention", "in how it breaks ties"),
        (GREEDY, "greedy", "correct", "greedy best-first search"),
        (RIGHT, "idastar", "other-convention", "in its algorithm"),
    ] {
        let row = &grade(&tool, &student.rows("a"), &format!("-s {search}"))[0];
        assert!(
            row["student_verdict"] == verdict && row["diagnosis"].as_str().unwrap().contains(words),
            "{search}: {row}"
        );
    }
}

#[test]
fn a_band_ends_where_theory_says() {
    // From this board, 4 states have f = 4 on the way to the goal, and none has less.
    let tool = Tool::new();
    for (expanded, verdict) in [(4, "correct"), (5, "correct"), (400, "unexplained")] {
        let row = &grade(&tool, &format!("a,013425786,4,{expanded}\n"), "-s astar:h=manhattan")[0];
        assert_eq!(row["student_verdict"], verdict, "{row}");
    }
    let (taken, length) = BLANK.search(BOARDS[0]);
    let alone =
        &grade(&tool, &format!("a,{},{length},{}\n", BOARDS[0], 9 * taken.len()), "-s astar")[0];
    assert_ne!(alone["student_verdict"], "faulty", "one count is too few to blame anybody");
}

#[test]
fn uniform_cost_search_may_find_the_goal_anywhere_in_its_layer() {
    let rows = |seed| {
        let row = |start: &&str| {
            let (taken, length) = Student { weights: (1, 0), seed, ..RIGHT }.search(start);
            format!("s{seed},{start},{length},{}\n", taken.len())
        };
        BOARDS[..4].iter().map(row).collect::<String>()
    };
    let tool = Tool::new();
    let rows: String = (0..4).map(rows).collect();
    assert!(
        grade(&tool, &rows, "-s astar")
            .iter()
            .map(|row| &row["faults"])
            .eq([&json!(["ignores-h"]); 4])
    );
    assert!(
        grade(&tool, &rows, "-s ucs").iter().map(|row| &row["student_verdict"]).eq(["correct"; 4])
    );
}

/// A class keeps runs from one student for the next, and a large one leaves rare conventions to the bands.
#[test]
fn a_student_has_the_same_diagnosis_in_a_class_as_alone() {
    let tool = Tool::new();
    let rows_of = |name: &str, spec: &str| -> String {
        let row = |start: &&str| {
            let run = &tool.json(&format!("search {start} -s {spec}"), 0)[0];
            format!("{name},{start},{},{}\n", run["length"], run["expanded"])
        };
        BOARDS[..6].iter().map(row).collect()
    };
    let specs = [
        "astar:order=UDLR,ties=libcxx,prune=closed",
        "astar:order=DLUR,ties=heapq",
        "astar:h=manhattan-with-blank,ties=java",
        "astar:h=misplaced,ties=fifo,test=child",
        "greedy:ties=board",
    ];
    let each: Vec<_> =
        specs.iter().enumerate().map(|(place, spec)| rows_of(&format!("s{place}"), spec)).collect();
    let alone: Vec<_> = each.iter().map(|rows| grade(&tool, rows, "-s astar").remove(0)).collect();
    assert!(alone[0]["convention"].as_str().unwrap().contains("ties=libcxx"), "{}", alone[0]);
    let found = |rows: &[Value]| -> Value {
        rows.iter()
            .map(|row| pick(row, "student_verdict faults convention counts_matched"))
            .collect()
    };
    assert_eq!(found(&grade(&tool, &each.concat(), "-s astar")), found(&alone));

    let copies: String =
        (0..20).map(|copy| each[0].replace("s0", &format!("copy{copy}"))).collect();
    let verdict = |row: &Value| pick(row, "student_verdict faults heuristic");
    let large = grade(&tool, &(each.concat() + &copies), "-s astar");
    assert!(
        large.iter().zip(&alone).all(|(own, alone)| verdict(own) == verdict(alone)),
        "{large:?}"
    );
}

/// The bands only choose which conventions are tried, so they must not lose the right one.
#[test]
fn a_known_convention_is_found_whatever_else_its_counts_are_near() {
    let tool = Tool::new();
    let specs = [
        ("astar:ties=fifo,prune=seen", "keeps-first-path"),
        ("astar:ties=lifo,prune=seen", "keeps-first-path"),
        ("astar:h=manhattan-with-blank,prune=parent,test=batch,ties=fifo", "counts-blank"),
        ("astar:h=manhattan-with-blank,prune=closed,ties=g+board", "counts-blank"),
        ("idastar:h=misplaced-with-blank", "counts-blank"),
        ("astar:weight=2,ties=heapq", "overestimates"),
        ("greedy:h=linear-conflict,ties=java", "ignores-g"),
    ];
    let rows_of = |(spec, _): &(&str, &str)| -> String {
        let key = tool.json(&format!("sample --per-distance 1 --distance 13..20 -s {spec}"), 0);
        key.iter()
            .map(|row| {
                format!(
                    "\"{spec}\",{},{},{}\n",
                    row["board"], row["search_length"], row["expanded"]
                )
            })
            .collect()
    };
    let found = grade(&tool, &specs.iter().map(rows_of).collect::<String>(), "-s astar");
    for (place, (_, fault)) in specs.into_iter().enumerate() {
        assert!(
            found[place]["faults"][0] == fault && found[place]["convention"].is_string(),
            "{}",
            found[place]
        );
    }
}

#[test]
fn answers_for_another_goal_or_notation_are_said_to_be_so_first() {
    let tool = Tool::new();
    let key = tool.json("sample -n 4 --goal blank-first --distance 8..12", 0);
    for column in ["moves", "distance"] {
        let rows: String =
            key.iter().map(|row| format!("a,{},{}\n", row["board"], row[column])).collect();
        tool.write(
            "class.csv",
            format!("student,board,{}\n{rows}", column.replace("distance", "length")),
        );
        let row = &tool.json("grade --file class.csv --by-student", 1)[0];
        assert_eq!(row["faults"], json!(["other-goal"]), "{row}");
        assert!(row["diagnosis"].as_str().unwrap().starts_with("Its answers are right for the goal 0 1 2/3 4 5/6 7 8. If that is meant, use --goal blank-first."));
    }
    tool.write("answers.csv", "board,moves\n013425786,LULU\n123456078,LL\n");
    assert!(
        tool.run("grade --file answers.csv")
            .out
            .contains("\nThe failing answers are right if letters move the tile.")
    );
}

fn log_of(boards: &[Board], form: impl Fn(usize, &Board) -> String) -> String {
    boards.iter().enumerate().map(|(place, board)| form(place + 1, board)).collect()
}

fn as_grid(step: usize, board: &Board) -> String {
    format!("Step {step}\n{}\n\n", board.to_string().replace('/', "\n"))
}

fn check(tool: &Tool, log: &str, flags: &str) -> Value {
    tool.write("log.txt", log);
    let ran = tool.run(&format!("identify --log log.txt --format json {flags}"));
    let row: Value = serde_json::from_str(&ran.out).expect(&ran.err);
    assert_eq!(ran.code, i32::from(!row["first_wrong_step"].is_null()));
    row
}

#[test]
fn a_right_log_has_no_wrong_step_whatever_its_ties_and_its_form() {
    let tool = Tool::new();
    for (seed, start) in (0..).zip(&BOARDS[..5]) {
        for (student, search) in [
            (RIGHT, "astar"),
            (Student { drops_duplicates: false, ..RIGHT }, "astar"),
            (MISPLACED, "astar:h=misplaced"),
            (GREEDY, "greedy"),
        ] {
            let (taken, _) = Student { seed, ..student }.search(start);
            let row = check(&tool, &log_of(&taken, as_grid), &format!("-s {search}"));
            assert_eq!(
                pick(&row, "first_wrong_step steps"),
                json!([null, taken.len()]),
                "{search}: {row}"
            );
        }
    }
    let (taken, _) = RIGHT.search(BOARDS[1]);
    let with_children = |_, board: &Board| {
        let children = slidespace::Move::ALL.into_iter().filter_map(|step| board.after(step));
        format!(
            "Expanding {:?}, g=1\n  children:\n{}",
            board.tiles(),
            children.map(|child| format!("  {:?}\n", child.tiles())).collect::<String>()
        )
    };
    let echo = format!("Initial:\n{}\nGoal:\n1 2 3 4 5 6 7 8 0\n", taken[0]);
    let solution = tool.ok(&format!("solve {} --format json --boards", BOARDS[1]));
    let solution: Value = serde_json::from_str(&solution).unwrap();
    let before_goal = log_of(&taken[..taken.len() - 1], as_grid);
    let indented =
        log_of(&taken, with_children).replace("  children:\n", "").replace("  [", "  -> [");
    let beside_goal = log_of(&taken, |_, board| format!("Current: {board} Goal: 123456780\n"));
    for (log, steps) in [
        (indented, taken.len()),
        (beside_goal, taken.len() - 1),
        (echo + &log_of(&taken, with_children), taken.len()),
        (
            format!(
                "{before_goal}Solution: {}\n",
                solution["boards"].to_string().replace("\",\"", " -> ")
            ),
            taken.len() - 1,
        ),
    ] {
        assert_eq!(
            pick(&check(&tool, &log, ""), "first_wrong_step steps"),
            json!([null, steps]),
            "{log}"
        );
    }
    assert_eq!(
        check(&tool, &log_of(&taken[1..], as_grid), BOARDS[1])["first_wrong_step"],
        Value::Null
    );
}

#[test]
fn the_first_wrong_step_is_explained() {
    let tool = Tool::new();
    let row = check(&tool, "1 2 3 4 0 6 7 5 8\n1 0 3 4 2 6 7 5 8\n", "");
    assert_eq!(
        pick(&row, "first_wrong_step line taken taken_g taken_h expected expected_g expected_h"),
        json!([2, 2, "1 0 3/4 2 6/7 5 8", 1, 3, "1 2 3/4 5 6/7 0 8", 1, 1])
    );
    assert!(row["diagnosis"].as_str().unwrap().contains("g = 1 and h = 3, so f = 4. It should have taken 1 2 3/4 5 6/7 0 8, which has g = 1 and h = 1, so f = 2"));
    let jump = check(&tool, "1 2 3 4 5 0 7 8 6\n1 2 3 4 5 7 0 8 6\n", "");
    assert!(jump["diagnosis"].as_str().unwrap().contains("not one legal move"), "{jump}");
    for (student, fault) in [(BLANK, "counts-blank"), (GREEDY, "ignores-g")] {
        assert_eq!(
            check(&tool, &log_of(&student.search(BOARDS[4]).0, as_grid), "")["faults"][0],
            fault
        );
    }
    tool.write("log.txt", "Searching...\nDone\n");
    tool.fails("identify --log log.txt", 2, "no 3x3 board");
    tool.write("log.txt", "123456708\n");
    tool.fails("identify --log log.txt -s idastar", 2, "bfs, dfs, ucs, greedy or astar");
}

#[test]
fn the_trace_of_each_of_our_own_searches_is_a_right_log() {
    let tool = Tool::new();
    for spec in [
        "bfs",
        "dfs:prune=seen",
        "dfs:prune=closed",
        "dfs:limit=6",
        "ucs:ties=heapq",
        "astar:weight=1.5",
        "astar:prune=parent,ties=fifo",
        "astar:h=manhattan-with-blank",
        "astar:prune=seen,ties=lifo",
    ] {
        let run = &tool.json(&format!("search {} -s {spec} --trace", BOARDS[1]), 0)[0];
        let steps =
            run["trace"].as_array().unwrap().iter().filter(|step| step["action"] != "dropped");
        let log: String =
            steps.map(|step| format!("{}\n", step["board"].as_str().unwrap())).collect();
        let row = check(&tool, &log, &format!("-s {spec}"));
        assert!(
            row["first_wrong_step"].is_null() && row["steps"].as_u64() > Some(10),
            "{spec}: {row}"
        );
    }
}
