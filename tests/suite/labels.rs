//! How searches are named in results, sweeps over a key, and LaTeX.

use crate::tool::Tool;
use serde_json::{Value, json};

fn labels(tool: &Tool, flags: &str) -> Value {
    let result = tool.json(&format!("compare --size 2x2 {flags}"), 0).remove(0);
    result["searches"].as_array().unwrap().iter().map(|search| search["label"].clone()).collect()
}

#[test]
fn a_label_is_the_name_or_else_the_spec_as_it_was_written() {
    let tool = Tool::new();
    let specs = [
        "korf",
        "dfs:limit=5",
        "ids",
        "astar:ties=deep",
        "astar:h=linear-conflict,order=UDLR,ties=fifo",
    ];
    let flags = specs.map(|spec| format!("-s {spec}")).join(" ");
    assert_eq!(labels(&tool, &flags), json!(specs));
    let runs = tool.json(&format!("search 1203 {flags}"), 0);
    assert_eq!(runs.iter().map(|run| &run["label"]).collect::<Vec<_>>(), specs);
    tool.ok(&format!("compare --size 2x2 {flags} --shard 0/1 -o all.shard"));
    assert_eq!(tool.ok("merge all.shard"), tool.ok(&format!("compare --size 2x2 {flags}")));
    assert_eq!(
        labels(&tool, "-s 'astar:name=Plain A*' -s bfs -s bfs"),
        json!(["Plain A*", "bfs", "bfs #3"])
    );
    assert_eq!(
        labels(&tool, "-s astar:name=W --sweep weight=1,2"),
        json!(["W:weight=1", "W:weight=2"])
    );
}

#[test]
fn a_sweep_is_its_searches_written_out_and_gets_a_figure() {
    let tool = Tool::new();
    assert_eq!(
        tool.ok("compare --size 2x3 -s astar -s bfs --sweep weight=1..2:0.5 --plots swept"),
        tool.ok(
            "compare --size 2x3 -s astar:weight=1 -s astar:weight=1.5 -s astar:weight=2 -s bfs"
        )
    );
    tool.ok("compare --size 2x3 -s astar -s bfs --plots plain");
    assert_eq!(tool.files_in("swept").len(), tool.files_in("plain").len() + 1);
    assert_eq!(
        labels(&tool, "-s beam --sweep width=1,10,100"),
        json!(["beam:width=1", "beam:width=10", "beam:width=100"])
    );
    let mixed = labels(&tool, "-s astar:h=misplaced -s idastar --sweep weight=1..3");
    assert_eq!([&mixed[0], &mixed[3]], ["astar:h=misplaced,weight=1", "idastar:weight=1"]);
    tool.fails("compare -s bfs --sweep weight=1..3", 2, "no search takes weight");
    tool.fails("compare -s astar --sweep weight=3..1", 2, "must go upwards");
    tool.fails("compare -s astar --sweep weight=1..3:0.000001", 2, "1 to 64 values");
}

#[test]
fn a_name_stays_text_in_every_format() {
    let tool = Tool::new();
    let plan = r"compare --size 2x2 -s bfs -s 'astar:name==<b>\input{x} 5% & $_'";
    let latex = tool.ok(&format!("{plan} --format latex --report page.html --per-state rows.csv"));
    let tables: Vec<_> = latex.lines().filter(|line| !line.starts_with('%')).collect();
    assert_eq!(tables[2], r"\begin{tabular}{lrr}");
    assert_eq!(tables[4], r" & bfs & =$<$b$>$\textbackslash{}input\{x\} 5\% \& \$\_ \\");
    assert!(!tables.concat().contains(r"\input"));
    let page = tool.text("page.html");
    assert!(page.contains("=&lt;b&gt;") && !page.contains("=<b>"));
    assert!(!tool.ok(&format!("{plan} --format csv")).contains(",=<b>"));
    assert!(!tool.ok(&format!("{plan} --format markdown")).contains("| =<b>"));
}
