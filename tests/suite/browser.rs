//! The jobs that only a browser asks for. web/tests holds the others against the tool, in WebAssembly.

use crate::tool::{Tool, board};
use serde_json::{Value, json};
use slidespace::bindings::{BrowserFailure, BrowserSession, GivenBoard};
use slidespace::commands::Request;
use slidespace::error::Hint;
use slidespace::{Context, Notation};

/// `settings` are `name=text`, with `;` between them.
pub fn attempt(job: &str, board: Option<&str>, settings: &str) -> Result<Value, BrowserFailure> {
    let pairs = settings.split(';').filter_map(|setting| setting.split_once('='));
    let request = Request::new(
        pairs.map(|(name, text)| (name.into(), text.into())).collect(),
        board.map(|text| vec![GivenBoard::Text(text.into())]),
        Hint::to_string,
    );
    let lines = BrowserSession::default().run(job, &request, &Context::new().cache(None))?;
    Ok(serde_json::from_str(&lines).unwrap())
}

pub fn ask(job: &str, board: Option<&str>, settings: &str) -> Value {
    attempt(job, board, settings).unwrap()
}

pub fn column(rows: &Value, name: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[name].clone()).collect()
}

#[test]
fn a_tap_slides_every_tile_between_it_and_the_blank() {
    let position = ask("position", Some("413726058"), "cost=tile;goal=1 2 3/? ? ?/? ? 0");
    assert_eq!(column(&position["taps"], "tile"), json!([5, 8, 7, 4]));
    assert_eq!(column(&position["taps"], "cost"), json!([5, 13, 7, 11]));
    assert_eq!(position["taps"][3]["board"], "0 1 3/4 2 6/7 5 8");
    assert_eq!(position["drawn_goal"], "1 2 3/? ? ?/? ? 0");
}

#[test]
fn a_hint_has_the_best_moves_of_solve_and_a_route_that_costs_the_distance() {
    let tool = Tool::new();
    for (cost, goal) in [("unit", "ordered"), ("tile", "in-order"), ("multi-tile", "ordered")] {
        let flags = format!("--size 2x4 --cost {cost} --goal {goal}");
        for key in tool.json(&format!("sample -n 8 {flags}"), 0) {
            let start = key["board"].as_str().unwrap();
            let hint = ask("hint", Some(start), &format!("cost={cost};goal={goal}"));
            assert_eq!(column(&hint["best"], "move"), key["best_moves"], "{start}");

            let mut reached = board(start);
            let mut spent = 0;
            for tap in hint["route"].as_array().unwrap() {
                let moves = Notation::Blank.read(&reached, tap["move"].as_str().unwrap()).unwrap();
                let next = reached.after_all(&moves).unwrap();
                assert_eq!(tap["tile"], reached.tiles()[next.blank()]);
                assert_eq!(tap["board"], next.to_string());
                spent += tap["cost"].as_u64().unwrap();
                reached = next;
            }
            assert_eq!(key["distance"], spent, "{start}");
        }
    }
}

#[test]
fn a_variant_has_taps_and_hints_and_is_never_judged_by_parity() {
    let hint = ask("hint", Some("1 2 3/4 5 6/8 7 0"), "wrap=both");
    assert_eq!(column(&hint["route"], "from"), json!([7, 6, 8]));
    assert_eq!(ask("solvable", Some("1 2 3/4 5 6/8 7 0"), "wrap=both"), true);
    assert_eq!(ask("solvable", Some("1 3 4 8/5 6 2 0/9 10 7 11"), "fixed=1,6"), false);
    let position = ask("position", Some("0 1/1 0"), "goal=1 1/0 0");
    assert_eq!(column(&position["taps"], "to"), json!([0, 0, 3, 3]));
    assert!(attempt("hint", Some("2 1"), "puzzle=pancake:2").is_err());
}

#[test]
fn a_standing_counts_the_starts_that_fail() {
    let standing = ask("standing", None, "size=2x3;search=hill;expanded=3");
    let hill = &Tool::new().json("compare --size 2x3 -s hill", 0)[0]["searches"][0];
    assert!(standing["stuck"] == hill["stuck"] && hill["stuck"] != 0);
    let standing = ask("standing", None, "graph=from,to\na,b\nb,c;goal=a;search=bfs;expanded=2");
    assert_eq!(
        (&standing["overall"]["starts"], &standing["overall"]["fewer"]),
        (&json!(3), &json!(2))
    );
}

#[test]
fn a_start_stands_where_the_rows_of_all_starts_put_it() {
    let tool = Tool::new();
    tool.ok("compare --size 2x3 -s astar --per-state rows.csv");
    let text = tool.text("rows.csv");
    let mut table = csv::Reader::from_reader(text.as_bytes());
    let rows: Vec<_> = table.records().map(Result::unwrap).collect();
    let expanded = |row: &csv::StringRecord| row[7].parse::<u64>().unwrap();
    for own in rows.iter().step_by(40) {
        let settings = format!("size=2x3;search=astar;expanded={};distance={}", &own[7], &own[2]);
        let standing = ask("standing", None, &settings);
        let fewer = || rows.iter().filter(|row| expanded(row) < expanded(own));
        let more = rows.iter().filter(|row| expanded(row) > expanded(own));
        assert_eq!(standing["overall"]["fewer"], fewer().count());
        assert_eq!(standing["overall"]["more"], more.count());
        assert_eq!(
            standing["at_distance"]["fewer"],
            fewer().filter(|row| row[2] == own[2]).count()
        );
        let own_bar = standing["bars"].as_array().unwrap().iter().find(|bar| bar["is_own"] == true);
        assert_ne!(own_bar.unwrap()["starts"], 0);
    }
}

#[test]
fn a_start_that_is_harder_than_a_whole_sample_gets_a_bar_of_its_own() {
    let standing = ask("standing", None, "size=2x2;search=bfs;expanded=1000");
    let last = standing["bars"].as_array().unwrap().last().unwrap();
    assert_eq!(*last, json!({"starts": 0, "label": "1k", "is_own": true}));
}

#[test]
fn the_command_of_a_report_has_the_time_limit_that_its_result_depends_on() {
    let report = ask("report", None, "size=5x5;search=hill;sample=2;time_limit=0");
    let arguments = report["command"].as_str().unwrap().strip_prefix("slidespace ").unwrap();
    assert!(arguments.ends_with(" --time-limit 0"));
    assert_eq!(report["json"], Tool::new().run(&format!("{arguments} --format json")).out);
}

#[test]
fn a_menu_changes_one_key_and_the_defaults_follow() {
    let changed = |settings| ask("form", None, settings)["spec"].clone();
    assert_eq!(changed("search=astar:h=pdb;key=ties;value=fifo"), "astar:h=pdb,ties=fifo");
    assert_eq!(changed("search=astar:weight=2;key=weight;value="), "astar");
    assert_eq!(
        changed("search=astar:h=pdb,ties=fifo;key=algorithm;value=idastar"),
        "idastar:h=pdb"
    );
    assert_eq!(changed("search=astar:h=pdb;key=algorithm;value=bfs"), "bfs");
    // With a limit, its default prune rule is another.
    assert_eq!(changed("search=dfs;key=limit;value=9"), "dfs:limit=9");
    assert!(attempt("form", None, "search=bfs;key=h;value=pdb").is_err());
    assert!(attempt("form", None, "search=astar;key=weight;value=1,ties=fifo").is_err());
}

#[test]
fn every_choice_of_a_menu_says_what_it_means() {
    for settings in ["search=astar", "search=astar;puzzle=pancake:4"] {
        for key in ask("form", None, settings)["keys"].as_array().unwrap() {
            let meanings = column(&key["choices"], "title");
            assert!(
                meanings.as_array().unwrap().iter().all(|meaning| meaning != "Your own values"),
                "{key}"
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn the_command_of_a_refused_job_runs_it_whatever_its_text() {
    use crate::tool::Ran;
    use slidespace::Error;
    let tool = Tool::new();
    let settings = "search=bfs:name=it's $(touch made) `x`;goal=-1 1 2/3 4 5/6 7 8;max_memory=1KB";
    let failure = attempt("search", Some("- 8 7\n6 5 4\n3 2 1"), settings).unwrap_err();
    assert!(matches!(failure.error, Error::Limit { .. }), "{failure:?}");
    let arguments = failure.command.unwrap().replacen("slidespace", "", 1);
    let script = format!("'{}' {arguments}", env!("CARGO_BIN_EXE_slidespace"));
    let ran = Ran::of(&mut tool.shell(&script));
    assert!(ran.out.contains("name=it's $(touch made) `x`"), "{script}\n{}", ran.err);
    assert!(ran.out.contains("Start 0 8 7/6 5 4/3 2 1") && !tool.path("made").exists());
}

#[test]
fn only_what_the_tool_could_run_is_refused_with_a_command() {
    let command = |job, settings| attempt(job, None, settings).unwrap_err().command;
    let whole = command("compare", "size=3x4;search=bfs");
    assert_eq!(whole.unwrap(), "slidespace compare --size 3x4 -s bfs");
    assert!(command("compare", "size=5x5;sample=100").is_some());
    assert!(command("sample", "count=100001").is_some());
    let standing = command("standing", "size=4x4;search=bfs;max_memory=1MB;expanded=5");
    assert_eq!(standing.unwrap(), "slidespace compare --size 4x4 -s bfs --sample 100");
    assert_eq!(command("compare", "size=4x4"), None);
    assert_eq!(command("compare", "search=nonesuch"), None);
}
