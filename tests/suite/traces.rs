//! Every search's trace against its counters, and the picks of a student who practises.

use crate::browser::{ask, column};
use serde_json::Value;
use std::collections::BTreeSet;

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap().try_into().unwrap()
}

fn watch(board: &str, search: &str, picks: &str) -> Value {
    ask("watch", Some(board), &format!("search={search};trace=true;max_steps=2000;picks={picks}"))
}

/// The open list that a step gives in terms of the one `before`.
fn open_after(step: &Value, before: &[usize]) -> Vec<usize> {
    let entries = |stretch: &Value| match stretch.get("entry") {
        Some(entry) => vec![number(&entry["node"])],
        None => before[number(&stretch["from"])..][..number(&stretch["count"])].to_vec(),
    };
    list(&step["open"]).iter().flat_map(entries).collect()
}

#[test]
fn each_trace_agrees_with_the_counters_of_its_run() {
    let menus = ask("menus", None, "");
    let named = [column(&menus["algorithms"], "name"), column(&menus["presets"], "name")];
    let more =
        ["smastar:nodes=14", "beam:width=2", "astar:prune=replace,h=misplaced", "astar:batch=3"];
    let mut compared = 0;
    for search in named.iter().flat_map(list).map(|name| name.as_str().unwrap()).chain(more) {
        for board in ["4 1 2/0 5 3", "2 3 5/0 1 4", "5 4 0/1 3 2"] {
            let replay = watch(board, search, "");
            let (run, steps) = (&replay["run"], list(&replay["steps"]));
            let Some(last) = steps
                .last()
                .filter(|last| replay["is_cut"] == false && !last["expanded"].is_null())
            else {
                continue;
            };
            assert_eq!(
                [&last["expanded"], &last["generated"]],
                [&run["expanded"], &run["generated"]],
                "{search}"
            );
            if list(&replay["lists"]).contains(&"open".into()) {
                check_open_lists(&replay, search);
            }
            compared += 1;
        }
    }
    assert!(compared > 90, "{compared}");
}

fn check_open_lists(replay: &Value, search: &str) {
    let algorithm = replay["run"]["search"].as_str().unwrap().split(':').next().unwrap();
    let nodes = list(&replay["nodes"]);
    let (mut open, mut waiting, mut peak) = ([Vec::new(), Vec::new()], BTreeSet::new(), 0);
    // The second of two searches has its root waiting from the start.
    open[1].extend(nodes.iter().position(|node| node["side"] == 1));
    for step in list(&replay["steps"]) {
        let (taken, side) = (number(&step["node"]), number(&nodes[number(&step["node"])]["side"]));
        let (before, after) = (open[side].clone(), open_after(step, &open[side]));
        let case = format!("{search} at n{taken}: {before:?}, then {after:?}");
        assert!(nodes[taken]["parent"].is_null() || before.contains(&taken), "{case}");
        // Only these searches forget nodes, take one in the place of another, or begin again.
        let forgets =
            ["rbfs", "smastar", "beam", "bts", "arastar", "mm", "nbs", "bae", "focal", "dps"]
                .contains(&algorithm)
                || replay["run"]["search"].as_str().unwrap().contains("prune=replace");
        let queued = list(&step["children"])
            .iter()
            .map(number)
            .filter(|&child| nodes[child]["fate"] == "queued");
        let expected: BTreeSet<_> =
            before.iter().copied().filter(|&node| node != taken).chain(queued).collect();
        let has_forgotten = forgets && step["remark"] != "the goal";
        assert!(has_forgotten || expected == after.iter().copied().collect(), "{case}");
        open[side] = after;
        if step["is_expanded"] == true {
            peak = peak.max(open[0].len() + open[1].len());
        }
        for change in list(&step["changes"]) {
            waiting.remove(&number(&change["node"]));
            waiting.extend((change["state"] == "waiting").then(|| number(&change["node"])));
        }
        let listed =
            open.iter().flatten().copied().filter(|&node| !nodes[node]["parent"].is_null());
        assert!(
            listed.collect::<BTreeSet<_>>().is_subset(&waiting)
                && waiting.iter().all(|node| open.concat().contains(node)),
            "{case}"
        );
    }
    let counted = number(&replay["run"]["peak_frontier"]);
    match algorithm {
        // Theirs counts all the nodes in memory, or those before any are forgotten or set aside.
        "smastar" | "rbfs" | "arastar" => {
            assert!((1..=counted).contains(&peak), "{search}: {peak} of {counted}")
        }
        // Its counter leaves out the candidates for the next layer.
        "beam" => assert!(peak >= counted, "{search}"),
        _ => assert_eq!(peak, counted, "{search}"),
    }
}

#[test]
fn a_search_goes_on_from_any_node_that_ties_and_from_no_other() {
    const BOARD: &str = "1 2 3/7 4 6/5 0 8";
    for search in ["astar:h=misplaced", "ucs", "bfs", "dfs"] {
        let plain = watch(BOARD, search, "");
        let first = &plain["steps"][0];
        let open = open_after(first, &[]);
        let measure = |&node: &usize| {
            &plain["nodes"][node][if search.contains("fs") { "depth" } else { "f" }]
        };
        assert_eq!(
            first["tied"],
            open.iter().filter(|node| measure(node) == measure(&open[0])).count()
        );
        for (pick, &node) in open.iter().enumerate() {
            let picked = watch(BOARD, search, &pick.to_string());
            let taken = if pick < number(&first["tied"]) { node } else { open[0] };
            assert_eq!(picked["steps"][1]["node"], taken, "{search}");
            let after = open_after(&picked["steps"][1], &open);
            let kept: Vec<_> = after.into_iter().filter(|other| open.contains(other)).collect();
            assert!(kept.iter().eq(open.iter().filter(|&&other| other != taken)), "{search}");
        }
    }
    for search in ["ucs:ties=fifo", "bfs:order=LURD"] {
        assert_eq!(watch(BOARD, search, "")["steps"][0]["tied"], 1, "{search}");
    }
}
