//! One search from one board, as `search` and `identify` give it.

use super::words::{count, plural, unsolvable_reason};
use super::{Record, record};
use crate::analysis::Match;
use crate::error::grouped;
use crate::notation::Notation;
use crate::puzzle::Board;
use crate::search::{Run, Search};

/// Text shows this many moves of a longer solution.
const MOVES_SHOWN: usize = 200;
/// And this many of the conventions that match.
const MATCHES_SHOWN: usize = 12;

pub(crate) fn record(
    search: &Search,
    run: &Run,
    [board, goal]: [&Board; 2],
    distance: Option<u32>,
    notation: Notation,
) -> Record {
    let length = run.moves.as_ref().map(Vec::len);
    record! {
        "board" => board,
        "goal" => goal,
        "search" => search.to_string(),
        "outcome" => run.outcome.to_string(),
        "moves" => run.moves.as_ref().map(|it| notation.write(board, it)),
        "length" => length,
        "distance" => distance,
        "gap" => length.zip(distance).map(|(length, distance)| length - distance as usize),
        "expanded" => run.expanded,
        "generated" => run.generated,
        "visited" => run.visited,
        "peak_frontier" => run.peak_frontier,
        "max_depth" => run.max_depth,
    }
}

pub(crate) fn text(run: &Run, board: &Board, distance: Option<u32>, notation: Notation) -> String {
    let result = match &run.moves {
        None => run.outcome.to_string(),
        Some(moves) => {
            let quality = distance.map(|it| match moves.len() as u64 - u64::from(it) {
                0 => ", optimal".into(),
                gap => format!(", {} more than the optimum", count(Some(gap))),
            });
            let (shown, rest) = moves.split_at(moves.len().min(MOVES_SHOWN));
            let cut = if rest.is_empty() { "" } else { "... (--format json gives them all)" };
            let colon = if moves.is_empty() { "" } else { ": " };
            format!(
                "solved in {}{}{colon}{}{cut}",
                plural(moves.len() as u64, "move"),
                quality.unwrap_or_default(),
                notation.write(board, shown)
            )
        }
    };
    let [expanded, generated, visited, peak] =
        [run.expanded, run.generated, run.visited, run.peak_frontier].map(grouped);
    let depth = count(Some(run.max_depth));
    format!(
        "  {result}\n  expanded {expanded}, generated {generated}, visited {visited}, peak frontier {peak}, max depth {depth}\n"
    )
}

pub(crate) fn start_line([board, goal]: [&Board; 2], distance: Option<u32>) -> String {
    match distance {
        Some(distance) => format!("Start {board}, at distance {distance}\n"),
        None if board.can_reach(goal) => {
            format!("Start {board}, at a distance that is not known\n")
        }
        None => format!("Start {board}, unsolvable: {}\n", unsolvable_reason(board, goal)),
    }
}

pub(crate) fn matches(found: &[Match]) -> String {
    let mut text = match found.first().and_then(|it| it.counting.as_ref()) {
        Some(_) => {
            format!("Your count is right under {}:\n", plural(found.len() as u64, "convention"))
        }
        None => "No convention gives your count. The nearest:\n".into(),
    };
    for Match { search, preset, run, counting } in found.iter().take(MATCHES_SHOWN) {
        let preset = preset.map(|it| format!("  (the preset {it})")).unwrap_or_default();
        let notes = counting
            .as_ref()
            .filter(|it| !it.is_empty())
            .map(|it| format!("; yours if {}", it.join(" and ")));
        let result = run
            .moves
            .as_ref()
            .map_or(run.outcome.to_string(), |it| plural(it.len() as u64, "move"));
        let [expanded, generated] = [run.expanded, run.generated].map(grouped);
        text += &format!(
            "  {search}{preset}\n    expanded {expanded}, generated {generated}, {result}{}\n",
            notes.unwrap_or_default()
        );
    }
    if found.len() > MATCHES_SHOWN {
        text += &format!(
            "and {} more, which --format csv lists. Giving both counts, or keys in -s, narrows them.\n",
            found.len() - MATCHES_SHOWN
        );
    }
    text
}
