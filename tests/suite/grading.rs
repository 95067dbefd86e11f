//! `grade` and `audit`, on tables and on programs.

use crate::commands::pick;
use crate::tool::Tool;
use serde_json::json;

#[test]
fn each_answer_gets_its_verdict() {
    let tool = Tool::new();
    // A row of the file, and the verdict, gap and first wasted move that it must get.
    let cases = [
        ("013425786,\"['Right', 'Down', 'Right', 'Down']\",", json!(["optimal", 0, null])),
        ("013425786,1 2 5 6,4", json!(["optimal", 0, null])),
        ("013425786,RDLRRD,", json!(["suboptimal", 2, 3])),
        ("013425786,RU,", json!(["illegal", null, 2])),
        ("013425786,LULU,", json!(["illegal", null, 1])),
        ("013425786,RD,", json!(["wrong", null, null])),
        ("013425786,RDRD,6", json!(["wrong", null, null])),
        ("013425786,,6", json!(["suboptimal", 2, null])),
        ("013425786,,5", json!(["wrong", null, null])),
        ("013425786,,2", json!(["wrong", null, null])),
        ("013425786,Unsolvable,", json!(["wrong", null, null])),
        ("283164705,,-1", json!(["optimal", null, null])),
        ("283164705,UULDR,", json!(["wrong", null, null])),
        ("123456780,,", json!(["optimal", 0, null])),
        ("123456780,sideways,", json!([null, null, null])),
        (&format!("123456708,{}R,", "LR".repeat(50_000)), json!(["suboptimal", 100_000, 1])),
    ];
    tool.write(
        "answers.csv",
        cases.iter().fold("Board,Moves,Length\n".to_owned(), |text, (row, _)| text + row + "\n"),
    );
    let rows = tool.json("grade --file answers.csv", 2);
    assert_eq!(
        rows.iter().map(|row| pick(row, "verdict gap first_wasted_move")).collect::<Vec<_>>(),
        cases.map(|(_, expected)| expected)
    );
    assert!(
        rows[4]["reason"].as_str().unwrap().contains("--notation tile") && rows[14]["line"] == 16
    );
    assert!(
        tool.run("grade --file answers.csv").out.contains("nearest the goal is 1 2 3/4 5 6/7 0 8")
    );
    tool.write("boards.csv", "board\n123456780\n");
    tool.fails("grade --file boards.csv", 2, "moves or length");
}

#[test]
fn the_tools_own_answer_keys_pass_and_a_failure_needs_no_distance() {
    let tool = Tool::new();
    for kind in ["--unsolvable", "--distance 0..4", "--size 4x4 --distance 9 --notation number"] {
        tool.write("key.csv", tool.ok(&format!("sample -n 31 {kind} --format csv")));
        assert!(tool.ok("grade --file key.csv").contains("31 optimal"), "{kind}");
    }
    let hard = tool.json("sample -n 1 --size 6x6", 0).remove(0);
    tool.write("hard.csv", format!("board,moves\n{},UUUUUUU", hard["board"]));
    assert_eq!(
        pick(&tool.json("grade --file hard.csv --time-limit 1e9", 1)[0], "verdict distance"),
        json!(["illegal", null])
    );
}

#[test]
fn carried_columns_stay_text() {
    let tool = Tool::new();
    tool.write("answers.csv", "name,board,length,gap,@note\n=1+1,123456708,1,-3,<b>|*x*\n");
    assert_eq!(
        pick(&tool.json("grade --file answers.csv", 0)[0], "name gap your_gap"),
        json!(["=1+1", 0, "-3"])
    );
    let csv = tool.ok("grade --file answers.csv --format csv");
    assert!(csv.contains(",'@note\n") && csv.contains(",'=1+1,1,-3,"), "{csv}");
    assert!(
        tool.ok("grade --file answers.csv --format markdown")
            .contains("| '=1+1 | 1 | -3 | &lt;b>\\|\\*x\\* |")
    );
}

#[test]
fn values_from_a_table_may_be_decimals() {
    let tool = Tool::new();
    tool.ok("export --size 2x3 -o all.csv");
    let exact = tool.text("all.csv").replace("distance", "h");
    tool.write("exact.csv", &exact);
    assert_eq!(
        pick(&tool.json("audit --values exact.csv", 0)[0], "exact equals"),
        json!([360, ["perfect"]])
    );

    // Every value is 0.1 too high, written with a decimal comma. That is consistent only if it is
    // read as a decimal: in binary floating point, 16.1 - 15.1 is above 1.
    let mut over = String::from("h;board\n");
    for line in exact.lines().skip(1) {
        let fields: Vec<_> = line.split(',').collect();
        let board = fields[0];
        let distance = fields[2];
        over += &format!("{distance},1;{board}\n");
    }
    tool.write("over.csv", over);
    let audit = &tool.json("audit --values over.csv", 1)[0];
    assert_eq!(
        pick(audit, "admissible consistent overestimated counterexample"),
        json!([false, true, 360, {"board": "1 2 3/4 5 0", "h": 0.1, "distance": 0}])
    );

    tool.write("short.csv", exact.lines().take(100).collect::<Vec<_>>().join("\n"));
    tool.fails("audit --values short.csv", 2, "missing for 261 of the 360");
    tool.write("bad.csv", exact + "123/450,0,NaN\n123/450,0,7\n");
    tool.fails("audit --values bad.csv", 2, "line 362: 'NaN' is not a number");
    tool.fails("audit --values bad.csv", 2, "line 363: 1 2 3/4 5 0 has two values");
}

#[cfg(unix)]
#[test]
fn programs_that_buffer_die_or_stall() {
    let tool = Tool::new();
    assert_eq!(
        pick(&tool.json("audit --command 'sort | sed s/.*/0/'", 0)[0], "sum exact equals"),
        json!([0, 1, ["zero"]])
    );
    tool.fails("audit --command 'echo 1; echo 2; exit 7'", 2, "after 2 answers");
    tool.fails("audit --command 'sed s/.*/many/'", 2, "'many' is not a number");
    tool.fails("audit --command 'sleep 600 | cat' --time-limit 0.2", 3, "stalled");
    tool.fails("audit --size 2x2 --command 'yes 0'", 2, "more than its 12 answers");

    tool.write("boards.txt", "123456708\nbad\n\n013425786\n");
    let rows = tool.json("grade --file boards.txt --command 'sed s/.*/R/'", 2);
    assert_eq!(
        json!(rows.iter().map(|row| pick(row, "line verdict")).collect::<Vec<_>>()),
        json!([[1, "optimal"], [2, null], [4, "wrong"]])
    );
    assert_eq!(
        tool.json("audit --size 2x2 --command 'sed s/.*/-5/'", 0)[0]["errors"][0],
        json!({"error": 5, "states": 1})
    );

    let solver = format!(
        "{} solve --file - --lines --format csv | tail -n +2 | cut -d, -f5",
        env!("CARGO_BIN_EXE_slidespace")
    );
    assert!(
        tool.ok(&format!("grade --size 2x3 --command {solver:?}"))
            .contains("360 answers: 360 optimal")
    );
    assert_eq!(tool.json("grade --sample 7 --command 'sed s/.*/unsolvable/'", 1).len(), 7);
}
