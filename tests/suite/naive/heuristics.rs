//! The table of heuristics in docs/searches.md.

use super::Position;
use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

/// A heuristic's value for a position, towards a goal that it already knows.
pub type Estimate = Box<dyn Fn(&Position) -> u64>;

/// One move, in the billionths that [`heuristic`] gives.
pub const MOVE: u64 = 1_000_000_000;

/// `None` if it refuses the goal.
pub fn heuristic(name: &str, goal: &Position) -> Option<Estimate> {
    if let Some(list) = name.strip_prefix("max(") {
        let parts = list.trim_end_matches(')').split(',').map(|part| heuristic(part, goal));
        let parts: Vec<_> = parts.collect::<Option<_>>()?;
        return Some(Box::new(move |position| {
            parts.iter().map(|part| part(position)).max().unwrap()
        }));
    }
    if name == "euclidean" {
        let goal = goal.clone();
        return Some(Box::new(move |position| {
            let line = |tile| {
                let cell = position.find(tile);
                let home = goal.find(tile);
                root(cell.row.abs_diff(home.row).pow(2) + cell.column.abs_diff(home.column).pow(2))
            };
            (1..goal.tiles.len() as u8).map(line).sum()
        }));
    }
    if name == "nilsson" && (goal.tiles.len() != 9 || goal.tiles[4] != 0) {
        return None;
    }
    let whole = whole(name, goal);
    Some(Box::new(move |position| MOVE * whole(position)))
}

/// Boards of up to 3x3 or 2x4 have only 8 as a square with a simpler root.
fn root(square: usize) -> u64 {
    if square == 8 { 2 * root(2) } else { ((square as f64).sqrt() * MOVE as f64).round() as u64 }
}

/// Puts the tile that belongs where the blank is there, or else takes any misplaced one.
fn swaps_with_blank(position: &Position, goal: &Position) -> u64 {
    let mut tiles = position.tiles.clone();
    let mut swaps = 0;
    while let Some(misplaced) = (0..tiles.len()).find(|&cell| tiles[cell] != goal.tiles[cell]) {
        let cell_of = |tile: u8| tiles.iter().position(|&other| other == tile).unwrap();
        let blank = cell_of(0);
        let other = if goal.tiles[blank] == 0 { misplaced } else { cell_of(goal.tiles[blank]) };
        tiles.swap(blank, other);
        swaps += 1;
    }
    swaps
}

fn sequence_score(position: &Position, goal: &Position) -> u64 {
    let neighbours = |position: &Position| -> Vec<_> {
        let rim = [0, 1, 2, 5, 8, 7, 6, 3].map(|cell| position.tiles[cell]);
        (0..8).map(|place| (rim[place], rim[(place + 1) % 8])).collect()
    };
    let is_broken = |pair: &&(u8, u8)| pair.0 != 0 && !neighbours(goal).contains(pair);
    2 * neighbours(position).iter().filter(is_broken).count() as u64
        + u64::from(position.tiles[4] != 0)
}

fn whole(name: &str, goal: &Position) -> Estimate {
    let goal = goal.clone();
    let first_tile = u8::from(!name.ends_with("-with-blank"));
    let tiles = first_tile..goal.tiles.len() as u8;
    match name.trim_end_matches("-with-blank") {
        "zero" => Box::new(|_| 0),
        "misplaced" => Box::new(move |position| {
            tiles.clone().filter(|&tile| position.find(tile) != goal.find(tile)).count() as u64
        }),
        "manhattan" => Box::new(move |position| {
            let steps = |tile| {
                let cell = position.find(tile);
                let home = goal.find(tile);
                cell.row.abs_diff(home.row) + cell.column.abs_diff(home.column)
            };
            tiles.clone().map(steps).sum::<usize>() as u64
        }),
        "row-column" => Box::new(move |position| {
            let wrong = |tile| {
                let cell = position.find(tile);
                let home = goal.find(tile);
                u64::from(cell.row != home.row) + u64::from(cell.column != home.column)
            };
            tiles.clone().map(wrong).sum()
        }),
        "gaschnig" => Box::new(move |position| swaps_with_blank(position, &goal)),
        "nilsson" => {
            let manhattan = whole("manhattan", &goal);
            Box::new(move |position| manhattan(position) + 3 * sequence_score(position, &goal))
        }
        "linear-conflict" => with_conflicts(goal, tiles_that_must_leave),
        "linear-conflict-pairs" => with_conflicts(goal, reversed_pairs),
        "walking-distance" => {
            let vertical = walking(goal.clone());
            let sideways = walking(transposed(&goal));
            Box::new(move |position| vertical(position) + sideways(&transposed(position)))
        }
        "perfect" => pattern(&goal, tiles.collect()),
        partition => {
            let groups = partition.strip_prefix("pdb:").unwrap().split('/');
            let members =
                |group: &str| group.split('+').map(|tile| tile.parse::<u8>().unwrap()).collect();
            let patterns: Vec<_> = groups.map(|group| pattern(&goal, members(group))).collect();
            Box::new(move |position| patterns.iter().map(|pattern| pattern(position)).sum())
        }
    }
}

fn transposed(position: &Position) -> Position {
    let column = |column| position.tiles.iter().copied().skip(column).step_by(position.columns);
    Position { columns: position.rows(), tiles: (0..position.columns).flat_map(column).collect() }
}

/// Manhattan distance plus two moves for each conflict. `conflicts` counts those of one row, given
/// the home columns of the tiles that belong in that row. Columns are counted by transposing.
fn with_conflicts(goal: Position, conflicts: fn(&[usize]) -> usize) -> Estimate {
    let manhattan = whole("manhattan", &goal);
    let in_rows = move |position: &Position, goal: &Position| -> usize {
        let in_row = |(row, tiles): (usize, &[u8])| {
            let homes = tiles.iter().filter(|&&tile| tile != 0).map(|&tile| goal.find(tile));
            conflicts(
                &homes.filter(|home| home.row == row).map(|home| home.column).collect::<Vec<_>>(),
            )
        };
        position.tiles.chunks(position.columns).enumerate().map(in_row).sum()
    };
    Box::new(move |position| {
        let count = in_rows(position, &goal) + in_rows(&transposed(position), &transposed(&goal));
        manhattan(position) + 2 * count as u64
    })
}

/// The fewest tiles to take out of a line so that the rest are in order.
fn tiles_that_must_leave(homes: &[usize]) -> usize {
    if homes.is_sorted() {
        return 0;
    }
    let without = |place: usize| [&homes[..place], &homes[place + 1..]].concat();
    1 + (0..homes.len()).map(|place| tiles_that_must_leave(&without(place))).min().unwrap()
}

fn reversed_pairs(homes: &[usize]) -> usize {
    let smaller_later =
        |place: usize| homes[place..].iter().filter(|&&home| home < homes[place]).count();
    (0..homes.len()).map(smaller_later).sum()
}

/// The least cost from `start` to every state. `moves` gives each neighbour and its cost, 0 or 1.
fn distances<S: Clone + Eq + Hash>(
    start: S,
    moves: impl Fn(&S) -> Vec<(S, u64)>,
) -> HashMap<S, u64> {
    let mut found = HashMap::new();
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((state, distance)) = queue.pop_front() {
        if found.contains_key(&state) {
            continue;
        }
        for (next, cost) in moves(&state) {
            if cost == 0 {
                queue.push_front((next, distance));
            } else {
                queue.push_back((next, distance + 1));
            }
        }
        found.insert(state, distance);
    }
    found
}

/// A pattern database: only the moves of `members` count, and the other tiles are all alike.
fn pattern(goal: &Position, members: Vec<u8>) -> Estimate {
    const OTHER: u8 = 255;
    let blurred = move |position: &Position| {
        let blur = |&tile: &u8| if tile == 0 || members.contains(&tile) { tile } else { OTHER };
        Position { columns: position.columns, tiles: position.tiles.iter().map(blur).collect() }
    };
    let table = distances(blurred(goal), |position| {
        let blank = position.tiles.iter().position(|&tile| tile == 0).unwrap();
        let priced = |next: Position| {
            let cost = u64::from(next.tiles[blank] != OTHER);
            (next, cost)
        };
        "UDLR".chars().filter_map(|letter| position.after(letter)).map(priced).collect()
    });
    Box::new(move |position| table[&blurred(position)])
}

/// The vertical half of walking distance. A state lists, for each row, the sorted home rows of its
/// tiles. The blank is left out, so its row is the short one.
fn walking(goal: Position) -> Estimate {
    let columns = goal.columns;
    let start = goal.clone();
    let homes = move |position: &Position| -> Vec<Vec<usize>> {
        let row_homes = |row: &[u8]| {
            let tiles = row.iter().filter(|&&tile| tile != 0);
            let mut homes: Vec<_> = tiles.map(|&tile| goal.find(tile).row).collect();
            homes.sort();
            homes
        };
        position.tiles.chunks(columns).map(row_homes).collect()
    };
    let table = distances(homes(&start), |rows| {
        let blank = rows.iter().position(|row| row.len() < columns).unwrap();
        let mut moves = Vec::new();
        for from in (0..rows.len()).filter(|row| row.abs_diff(blank) == 1) {
            for place in 0..columns {
                let mut next = rows.clone();
                let home = next[from].remove(place);
                next[blank].push(home);
                next[blank].sort();
                moves.push((next, 1));
            }
        }
        moves
    });
    Box::new(move |position| table[&homes(position)])
}
