//! Graphs from files, and the edges that `export` writes.

use crate::commands::pick;
use crate::other_puzzles::assert_fast_paths_agree;
use crate::tool::{Tool, seeded};
use proptest::prelude::*;
use serde_json::json;

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_graph_has_the_distances_of_bellman_and_ford(
        edges in prop::collection::vec((0..9usize, 0..9usize, 0..4u32), 1..24),
        is_directed: bool,
    ) {
        let (tool, goal) = (Tool::new(), edges[0].1);
        let rows: String = edges.iter().map(|(from, to, cost)| format!("n{from},n{to},0.{cost}\n")).collect();
        tool.write("graph.csv", format!("from,to,cost\n{rows}"));
        let mut distances = [None; 9];
        distances[goal] = Some(0);
        for &(from, to, cost) in edges.iter().cycle().take(9 * edges.len()) {
            for (from, to) in [(from, to), (to, from)].into_iter().take(if is_directed { 1 } else { 2 }) {
                distances[from] = distances[to].map(|left| left + cost).into_iter().chain(distances[from]).min();
            }
        }
        let flags = format!("--graph graph.csv --goal n{goal} {}", if is_directed { "--directed" } else { "" });
        for &(from, ..) in &edges {
            let solved = &tool.json(&format!("solve n{from} {flags}"), distances[from].is_none().into())[0];
            prop_assert_eq!(solved["distance"].as_f64(), distances[from].map(|tenths| f64::from(tenths) / 10.0));
        }
        let comparison = &tool.json(&format!("compare {flags} -s ucs -s astar:h=perfect -s dfbnb:prune=path"), 0)[0];
        for search in comparison["searches"].as_array().unwrap() {
            prop_assert_eq!(&search["optimal"], &json!(distances.iter().flatten().count()));
        }
    }
}

#[test]
fn exported_edges_give_the_same_census() {
    let tool = Tool::new();
    for (flags, goal) in [
        ("--size 2x3 --cost L=3", "1 2 3/4 5 0"),
        ("--puzzle pancake:5", "1 2 3 4 5"),
        ("--goal '1 1 2/3 0 0' --cost 2=0.5", "1 1 2/3 0 0"),
    ] {
        tool.ok(&format!("export {flags} --edges edges.csv"));
        let graph = format!("--graph edges.csv --directed --goal '{goal}'");
        let [own, of_graph] = [flags, &graph].map(|flags| {
            pick(&tool.json(&format!("stats {flags}"), 0)[0], "states radius histogram")
        });
        assert_eq!(own, of_graph, "{flags}");
    }
    assert_fast_paths_agree(
        &tool,
        "--graph edges.csv --directed --goal '1 1 2/3 0 0'",
        &["astar:h=perfect"],
    );
}

#[test]
fn a_file_as_people_save_it_is_the_same_graph() {
    let tool = Tool::new();
    for text in [
        "from,to,cost\n東京,Zürich,1.5\nZürich,St. Louis,2\n東京,St. Louis,4\n",
        "\u{feff}My map\r\n\r\nFrom;To;Cost\r\n東京;Zürich;1,5\r\n;;\r\nZürich;St. Louis;2\r\n東京;St. Louis;4",
        "weight\ttarget\tsource\n1.5\tZürich\t東京\n2\tSt. Louis\tZürich\n4\tSt. Louis\t東京\n",
        "東京, Zürich, 1.5\nZürich, \"St. Louis\", 2\n東京, St. Louis, 4\n",
    ] {
        tool.write("map.csv", text);
        let solved = &tool.json("solve 東京 --graph map.csv --goal 'st. louis'", 0)[0];
        assert_eq!(
            pick(solved, "distance path"),
            json!([3.5, ["東京", "Zürich", "St. Louis"]]),
            "{text}"
        );
    }
}

#[test]
fn a_bad_graph_is_refused_with_its_line() {
    let tool = Tool::new();
    for (text, cause) in [
        ("from,to,cost\na,b,1\nb,c,-2\n", "line 3: the cost -2 is negative"),
        ("from,to,cost\na,b,1\nb,c,far\n", "line 3"),
        ("from,to,cost\na,b,1\nb,c,\n", "line 3: some edges have a cost"),
        ("from,to\na,\n", "line 2"),
        ("from,to\n", "no edge"),
        ("from,cost\na,1\nb,2\n", "line 1: the header needs"),
        ("from,to\na,bb\n", "did you mean 'bb'"),
    ] {
        tool.write("graph.csv", text);
        tool.fails("stats --graph graph.csv --goal b", 2, cause);
    }
    tool.fails("stats --graph graph.csv", 2, "--goal");
    tool.fails("export --graph graph.csv --goal a --edges graph.csv", 2, "named twice");
}

#[test]
fn an_audit_finds_local_minima() {
    let tool = Tool::new();
    tool.write("line.csv", "from,to\na,b\nb,c\nc,d\nd,e\n");
    tool.write("h.csv", "node,h\na,0\nb,1\nc,2\nd,1\ne,1\n");
    let audit = &tool.json("audit --graph line.csv --goal a --values h.csv", 0)[0];
    assert_eq!(
        pick(audit, "local_minima strict_local_minima local_minimum.board"),
        json!([2, 0, "d"])
    );
    tool.write("h.csv", "node,h\na,0\n");
    tool.fails("audit --graph line.csv --goal a --values h.csv", 2, "no value for b");
}

#[test]
fn names_stay_text_in_pages_drawings_and_spreadsheets() {
    let tool = Tool::new();
    tool.write("graph.csv", "from,to\n<script>,=1+1\n=1+1,\"a\"\"];x\"\n");
    let flags = "--graph graph.csv --goal '<script>'";
    tool.ok(&format!("compare {flags} --report page.html --per-state rows.csv"));
    tool.ok(&format!("search 'a\"];x' {flags} -s bfs --tree tree.svg --svg path.svg"));
    assert!(
        ["page.html", "tree.svg", "path.svg"]
            .iter()
            .all(|name| tool.text(name).contains("&lt;script&gt;"))
    );
    assert!(tool.ok(&format!("search 'a\"];x' {flags} -s bfs --tree -")).contains(r#"a\"];x"#));
    tool.ok(&format!("export {flags} --edges edges.csv"));
    for name in ["rows.csv", "edges.csv"] {
        assert!(tool.text(name).contains("'=1+1") && !tool.text(name).contains("\n=1"), "{name}");
    }
    assert_eq!(tool.json("solve =1+1 --graph edges.csv --goal '<script>'", 0)[0]["distance"], 1);
}
