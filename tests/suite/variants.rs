//! Variant boards and real costs, against known answers and a plain Dijkstra.

use crate::commands::pick;
use crate::other_puzzles::assert_fast_paths_agree;
use crate::tool::{Tool, seeded};
use proptest::prelude::*;
use serde_json::json;
use std::collections::HashMap;

#[derive(Clone, Debug)]
struct Rules {
    columns: usize,
    goal: Vec<u8>,
    fixed: Option<u8>,
    wrap: &'static str,
    cost: &'static str,
}

impl Rules {
    fn text(&self, tiles: &[u8]) -> String {
        let row = |row: &[u8]| row.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        tiles.chunks(self.columns).map(row).collect::<Vec<_>>().join("/")
    }

    fn flags(&self) -> String {
        let fixed = self.fixed.map(|tile| format!("--fixed {tile}")).unwrap_or_default();
        format!("--goal '{}' {fixed} {} --cost {}", self.text(&self.goal), self.wrap, self.cost)
    }

    /// Each board from which one move leads here, with its cost.
    fn predecessors(&self, tiles: &[u8]) -> Vec<(Vec<u8>, f64)> {
        let (rows, columns) = ((tiles.len() / self.columns) as i32, self.columns as i32);
        let wraps = |lines: &str| self.wrap.ends_with(lines) || self.wrap.ends_with("both");
        let mut found = Vec::new();
        for blank in (0..rows * columns).filter(|&cell| tiles[cell as usize] == 0) {
            for (down, right) in [(0, -1), (0, 1), (-1, 0), (1, 0)] {
                let (row, column) = (blank / columns + down, blank % columns + right);
                let cell = (row.rem_euclid(rows) * columns + column.rem_euclid(columns)) as usize;
                let is_on_board = ((0..rows).contains(&row) || wraps("columns"))
                    && ((0..columns).contains(&column) || wraps("rows"));
                if is_on_board && tiles[cell] != 0 && Some(tiles[cell]) != self.fixed {
                    let (mut before, tile) = (tiles.to_vec(), f64::from(tiles[cell]));
                    before.swap(cell, blank as usize);
                    let cost = match self.cost {
                        "sqrt" => tile.sqrt(),
                        "inverse" => 1.0 / tile,
                        "squared" => tile * tile,
                        "1=0.1" if tile == 1.0 => 0.1,
                        // Forwards, the blank went the other way.
                        "L=2.5" if right == 1 => 2.5,
                        _ => 1.0,
                    };
                    found.push((before, cost));
                }
            }
        }
        found
    }

    fn distances(&self) -> HashMap<String, f64> {
        let mut distances = HashMap::new();
        let mut open = vec![(self.goal.clone(), 0.0)];
        while let Some((tiles, distance)) = open.pop() {
            if let std::collections::hash_map::Entry::Vacant(entry) =
                distances.entry(self.text(&tiles))
            {
                entry.insert(distance);
                open.extend(
                    self.predecessors(&tiles)
                        .into_iter()
                        .map(|(before, cost)| (before, distance + cost)),
                );
                open.sort_by(|left, right| f64::total_cmp(&right.1, &left.1));
            }
        }
        distances
    }
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let goals = prop::sample::select(vec![
        vec![0, 1, 2, 3, 4, 5],
        vec![0, 0, 1, 2, 3, 4],
        vec![0, 1, 1, 2, 2, 3],
        vec![0, 0, 0, 1, 2, 2, 2, 2],
        vec![0, 1, 1, 1, 2, 2, 2, 3],
    ]);
    let wraps = prop::sample::select(vec!["", "--wrap rows", "--wrap columns", "--wrap both"]);
    let costs = prop::sample::select(vec!["unit", "sqrt", "inverse", "squared", "1=0.1", "L=2.5"]);
    (
        goals.prop_flat_map(|goal| Just(goal).prop_shuffle()),
        any::<bool>(),
        prop::option::of(1..=2u8),
        wraps,
        costs,
    )
        .prop_map(|(goal, is_wide, fixed, wrap, cost)| Rules {
            columns: if is_wide { goal.len() / 2 } else { 2 },
            goal,
            fixed,
            wrap,
            cost,
        })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_rules_give_the_distances_of_a_plain_dijkstra(rules in any_rules()) {
        let (tool, flags, expected) = (Tool::new(), rules.flags(), rules.distances());
        let table = tool.ok(&format!("export {flags} -o -"));
        prop_assert_eq!(table.lines().count(), expected.len() + 1);
        for line in table.lines().skip(1) {
            let cells: Vec<_> = line.split(',').collect();
            prop_assert!((cells[2].parse::<f64>().unwrap() - expected[cells[0]]).abs() < 1e-7, "{}", line);
        }
        let census = &tool.json(&format!("stats {flags}"), 0)[0];
        let mean = expected.values().sum::<f64>() / expected.len() as f64;
        prop_assert!((census["mean_distance"].as_f64().unwrap() - mean).abs() < 1e-7);
        for heuristic in ["manhattan", "misplaced"] {
            let audit = &tool.json(&format!("audit {flags} --heuristic {heuristic}"), 0)[0];
            prop_assert_eq!(pick(audit, "admissible consistent"), json!([true, true]));
        }
        let comparison = &tool.json(&format!("compare {flags} -s astar -s ucs -s mm -s nbs"), 0)[0];
        for search in comparison["searches"].as_array().unwrap() {
            prop_assert_eq!(&search["optimal"], &json!(expected.len()));
        }
        // Its solutions read back as optimal, in each notation.
        tool.write("all.csv", &table);
        for notation in ["blank", "tile", "number"] {
            tool.write("key.csv", tool.ok(&format!("solve --file all.csv {flags} --notation {notation} --format csv")));
            tool.ok(&format!("grade --file key.csv {flags} --notation {notation}"));
        }
    }
}

#[test]
fn the_fast_paths_of_a_comparison_count_as_the_plain_searches() {
    for flags in [
        "--goal '1 1 2/3 0 0'",
        "--size 2x3 --wrap rows --cost sqrt",
        "--size 2x3 --fixed 1 --cost L=0.5",
    ] {
        assert_fast_paths_agree(
            &Tool::new(),
            flags,
            &["bfs:order=DULR", "astar:h=misplaced", "mm", "bibfs"],
        );
    }
}

#[test]
fn spaces_have_their_known_sizes_and_distances() {
    let tool = Tool::new();
    for (flags, board, states, distance) in [
        ("--goal '3 3 2/2 2 1/1 1 0'", "1 1 1/2 2 2/3 3 0", 5040, 24),
        ("--goal '1 2 3/4 5 6/7 0 0'", "3 4 6/0 0 1/7 2 5", 181_440, 12),
        ("--fixed 5", "4 1 2/7 5 3/8 0 6", 56, 7),
        // By parity alone, this board would be unsolvable.
        ("--wrap both", "1 2 3/4 5 6/8 7 0", 362_880, 3),
        ("--size 2x4 --wrap rows", "0 7 2 1/4 3 6 5", 20_160, 16),
    ] {
        assert_eq!(tool.json(&format!("stats {flags}"), 0)[0]["states"], states);
        assert_eq!(tool.json(&format!("solve '{board}' {flags}"), 0)[0]["distance"], distance);
    }
    // And this one would be solvable.
    assert_eq!(tool.json("solve '1 3 4 8/5 6 2 0/9 10 7 11' --fixed 1,6", 1)[0]["solvable"], false);
    for (cost, distance) in [("squared", 568.0), ("sqrt", 50.057_693), ("inverse", 8.395_238)] {
        let solved = &tool.json(&format!("solve 724506831 --goal blank-first --cost {cost}"), 0)[0];
        assert!((solved["distance"].as_f64().unwrap() - distance).abs() < 1e-6, "{cost}");
    }
}

#[test]
fn a_board_too_large_for_a_table_is_solved_by_a_search() {
    let tool = Tool::new();
    let board = "'1 2 3 4/5 0 7 8/9 6 10 12/13 14 11 15'";
    let solved = &tool.json(&format!("solve {board} --cost sqrt"), 0)[0];
    let distance: f64 = [6.0, 10.0, 11.0, 15.0].map(f64::sqrt).iter().sum();
    assert_eq!(solved["moves"], "DRDR");
    assert!((solved["distance"].as_f64().unwrap() - distance).abs() < 1e-7);
    assert_eq!(
        tool.json("solve '1 2 3 4/5 6 7 8/9 10 11 12/0 14 15 13' --wrap rows", 0)[0]["moves"],
        "L"
    );
}

#[test]
fn what_does_not_fit_a_variant_is_refused() {
    let tool = Tool::new();
    for (line, cause) in [
        ("solve '1 1 2/3 4 0'", "--goal"),
        ("solve '1 2 2/3 4 0' --goal '1 1 2/3 4 0'", "tile"),
        ("search 123456708 --wrap rows -s astar:h=linear-conflict", "admissible"),
        ("search 123456708 --wrap rows -s twin", "classic"),
        ("stats --fixed 12", "no tile 12"),
        ("stats --fixed 0", "numbers of tiles"),
        ("stats --wrap rows --cost multi-tile", "multi-tile"),
        ("build --cost sqrt", "classic"),
        ("compare --wrap rows --shard 0/2 -o 0.shard", "--shard"),
    ] {
        tool.fails(line, 2, cause);
    }
}

#[test]
fn a_goal_with_repeats_can_come_from_standard_input() {
    let tool = Tool::new();
    tool.write("goal.txt", "1 1\n2 0\n");
    let mut command = tool.command("stats --goal-file - --format json");
    let ran =
        crate::tool::Ran::of(command.stdin(std::fs::File::open(tool.path("goal.txt")).unwrap()));
    assert!(ran.out.contains(r#""states":12,"#), "{}{}", ran.out, ran.err);
}
