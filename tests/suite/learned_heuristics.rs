//! What a neural network needs: large batches, negative values, and other targets than the goal.

use crate::library::context;
use crate::tool::{Tool, board};
use serde_json::Value;
use slidespace::commands::{HeuristicFunction, OwnHeuristic, OwnSource, Request, Session};
use slidespace::jobs::compare::Summary;
use slidespace::{Board, Compare, Heuristic, Problem, Search};
use std::sync::{Arc, Mutex};

fn manhattan(tiles: &[u8], goal: &[u8], columns: usize) -> f64 {
    let steps = |(cell, &tile): (usize, &u8)| {
        let home = goal.iter().position(|&other| other == tile).unwrap();
        usize::from(tile != 0)
            * ((cell / columns).abs_diff(home / columns)
                + (cell % columns).abs_diff(home % columns))
    };
    tiles.iter().enumerate().map(steps).sum::<usize>() as f64
}

/// Manhattan distance on a board with so many columns, plus `offset`, and the size of each call.
fn function(columns: usize, offset: f64) -> (Arc<HeuristicFunction>, Arc<Mutex<Vec<usize>>>) {
    let calls = Arc::new(Mutex::new(Vec::new()));
    let noted = calls.clone();
    let function = move |tiles: &[u8], goal: &[u8], values: &mut [f64]| {
        noted.lock().unwrap().push(values.len());
        for (tiles, value) in tiles.chunks(goal.len()).zip(values) {
            *value = manhattan(tiles, goal, columns) + offset;
        }
        Ok(())
    };
    (Arc::new(function), calls)
}

fn model(offset: f64) -> Heuristic {
    Heuristic::batched("mine", move |tiles, goal, values| {
        function(goal.shape().columns(), offset).0(tiles, goal.tiles(), values)
    })
}

fn summary(spec: &str, own: &Heuristic, problem: &Problem, sample: Option<u64>) -> Summary {
    let compare =
        Compare::new(problem, &[Search::parse_with(spec, std::slice::from_ref(own)).unwrap()]);
    let compare =
        sample.into_iter().fold(compare.max_nodes(3000), |compare, count| compare.sample(count, 1));
    compare.run_in(&context()).unwrap().searches.remove(0).overall
}

fn counters(summary: Summary) -> impl PartialEq + std::fmt::Debug {
    (summary.cost, summary.expanded, summary.generated, summary.peak_frontier)
}

/// The first search of `compare`, with a function as Python gives it.
fn compared(settings: &[(&str, &str)], function: Arc<HeuristicFunction>) -> Value {
    let settings = settings.iter().map(|&(name, value)| (name.to_owned(), value.to_owned()));
    let source = OwnSource::Function { function: function.clone(), for_any_goal: Some(function) };
    let heuristics = vec![OwnHeuristic { name: "mine".into(), source }];
    let request =
        Request { heuristics, ..Request::new(settings.collect(), None, ToString::to_string) };
    let json =
        Session::default().run("compare", &request, &context()).unwrap().render("json").unwrap();
    serde_json::from_str::<Value>(&json).unwrap()["searches"].take()
}

#[test]
fn the_searches_from_a_sample_ask_in_large_batches_and_count_as_ever() {
    for (batch, least_mean) in [("100", 256), ("1", 30)] {
        let (function, calls) = function(4, 0.0);
        let [own, built_in] =
            ["mine", "manhattan"].map(|h| format!("astar:h={h},weight=3,batch={batch}"));
        let flags =
            [("size", "4x4"), ("sample", "100"), ("time_limit", "0"), ("max_nodes", "1000")];
        let searches =
            compared(&[&flags[..], &[("search", &own), ("search", &built_in)]].concat(), function);
        assert_eq!(searches[0]["generated"], searches[1]["generated"]);
        let calls = calls.lock().unwrap();
        assert!(calls.iter().sum::<usize>() >= least_mean * calls.len(), "{calls:?}");
        assert!(calls.iter().all(|&boards| boards <= 4096));
    }
}

#[test]
fn a_batch_is_one_call_from_one_start_too() {
    let (function, calls) = function(4, 0.0);
    let function = Heuristic::batched("mine", move |tiles, goal, values| {
        function(tiles, goal.tiles(), values)
    });
    let problem = Problem::new(&Board::ordered("3x4".parse().unwrap()));
    let expanded = summary("astar:h=mine,batch=100", &function, &problem, Some(1)).expanded.sum();
    assert!(expanded > 1000 && 40 * calls.lock().unwrap().len() < expanded as usize);
}

/// The same amount off every value changes no order of nodes.
#[test]
fn a_negative_value_is_taken_as_it_is() {
    let problem = Problem::new(&board("123/450"));
    for offset in [-0.02, -7.0] {
        let lowered = model(offset);
        for spec in "astar astar:weight=1.5,ties=fifo greedy idastar rbfs smastar beam:width=3 hill anneal best-first astar:batch=4".split(' ') {
            let own = format!("{spec}{}h=mine", if spec.contains(':') { ',' } else { ':' });
            for sample in [None, Some(30)] {
                let [own, built_in] = [&*own, spec].map(|spec| counters(summary(spec, &lowered, &problem, sample)));
                assert_eq!(own, built_in, "{spec} less {offset}");
            }
        }
        for name in ["dfbnb", "bts", "mm", "nbs", "arastar", "focal", "dps", "xdp", "xup"] {
            let compare = Compare::new(
                &problem,
                &[Search::parse_with(&format!("{name}:h=mine"), std::slice::from_ref(&lowered))
                    .unwrap()],
            );
            assert_eq!(
                compare.run_in(&context()).unwrap().searches[0].overall.solved,
                360,
                "{name} less {offset}"
            );
        }
    }
}

#[test]
fn a_search_from_both_ends_asks_a_function_about_the_start() {
    let function = model(0.0);
    let problem = Problem::new(&board("123/450"));
    for name in ["mm", "nbs", "bae"] {
        for h in ["mine", "max(mine,misplaced)"] {
            let [own, built_in] = [&format!("{name}:h={h}"), name]
                .map(|spec| counters(summary(spec, &function, &problem, None)));
            assert_eq!(own, built_in, "{name} with {h}");
        }
    }
    for starts in [&[][..], &[("sample", "50")]] {
        let flags = [("size", "2x3"), ("search", "mm:h=mine"), ("search", "mm")];
        let searches = compared(&[&flags, starts].concat(), self::function(3, 0.0).0);
        assert_eq!(searches[0]["expanded"], searches[1]["expanded"]);
    }
    assert_eq!(
        summary(
            "nbs:h=mine",
            &function,
            &problem.clone().priced(&"tile".parse().unwrap()).unwrap(),
            None
        )
        .optimal,
        360
    );
}

#[test]
fn a_heuristic_that_cannot_be_asked_about_the_start_is_refused() {
    let problem = Problem::new(&board("123/450"));
    let refusal = |own: Heuristic, problem: &Problem| {
        let search = Search::parse_with("mm:h=max(mine,manhattan)", &[own]).unwrap();
        Compare::new(problem, &[search]).run_in(&context()).unwrap_err().to_string()
    };
    let array = Heuristic::from_values("mine", &problem, &[0.0; 360], &context()).unwrap();
    assert!(refusal(array, &problem).contains("h=mine knows only the goal"));
    let fixed = Heuristic::custom("mine", |start, _| {
        manhattan(start.tiles(), &[1, 2, 3, 4, 5, 0], 3) as u32
    });
    assert!(refusal(fixed, &problem).contains("h=mine seems to ignore the goal"));
    assert!(
        refusal(model(0.0), &problem.clone().priced(&"L=2".parse().unwrap()).unwrap())
            .contains("the way back costs")
    );
}

/// Counts the misplaced tiles of the board before a tab against the goal after it, or else the ordered 2x3.
#[cfg(unix)]
const MISPLACED: &str = r#"
while IFS='	' read -r board goal; do
  set -- $(echo "${goal:-1 2 3/4 5 0}" | tr / ' ')
  count=0
  for tile in ${board%/*} ${board#*/}; do
    [ "$tile" -eq 0 ] || [ "$tile" -eq "$1" ] || count=$((count + 1))
    shift
  done
  echo "$count"
done
"#;

#[test]
#[cfg(unix)]
fn a_program_is_told_its_targets_if_it_takes_them() {
    let tool = Tool::new();
    tool.write("h.sh", MISPLACED);
    let line =
        "compare --size 2x3 --sample 4 -s mm:h=mine -s mm:h=misplaced --h-command 'mine=sh h.sh'";
    tool.fails(line, 2, "a program with --h-targets");
    let searches = &tool.json(&format!("{line} --h-targets --report page.html"), 0)[0]["searches"];
    assert_eq!(searches[0]["expanded"], searches[1]["expanded"]);
    assert!(tool.text("page.html").contains("--h-targets"));
}

#[test]
#[cfg(unix)]
fn an_audit_takes_ones_own_heuristic_within_a_max() {
    let tool = Tool::new();
    tool.write("h.sh", MISPLACED);
    let rows = (0..360)
        .map(|index| format!("{},-0.02\n", Board::from_index(&board("123/450"), index).unwrap()));
    tool.write("low.csv", format!("board,h\n{}", rows.collect::<String>()));
    let sum = |flags: &str| tool.json(&format!("audit --size 2x3 {flags}"), 0)[0]["sum"].clone();
    for starts in ["", "--sample 20"] {
        let own = format!(
            "--heuristic 'max(mine,low,gaschnig)' --h-command 'mine=sh h.sh' --h-values low=low.csv {starts}"
        );
        assert_eq!(sum(&own), sum(&format!("--heuristic 'max(misplaced,gaschnig)' {starts}")));
    }
    assert_eq!(sum("--h-values low=low.csv"), -7.2);
    tool.fails(
        "audit --size 2x3 --heuristic zero --h-values low=low.csv",
        2,
        "h=low is no part of zero",
    );
}
