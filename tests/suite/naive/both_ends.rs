//! The two searches that go from both ends.

use super::Position;
use super::heuristics::{MOVE, heuristic};
use super::searches::{Counted, Node, Rules};
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet, VecDeque};

/// One end of a bidirectional search.
struct Side {
    frontier: VecDeque<Node>,
    /// The moves from this end to each position that was queued.
    queued: HashMap<Position, String>,
}

pub fn bidirectional(rules: &Rules, start: &Position) -> Counted {
    let mut counted = Counted::start(rules);
    if *start == rules.goal {
        return counted.solved("");
    }
    counted.peak_frontier = 2;
    let mut sides = [start, &rules.goal].map(|end| Side {
        frontier: VecDeque::from([rules.root(end)]),
        queued: HashMap::from([(end.clone(), String::new())]),
    });
    loop {
        // The side with the smaller frontier expands a whole layer. A tie goes to the start's side.
        let own = usize::from(sides[1].frontier.len() < sides[0].frontier.len());
        for _ in 0..sides[own].frontier.len() {
            let node = sides[own].frontier.pop_front().unwrap();
            counted.visited += 1;
            if counted.expanded == rules.max_nodes {
                return counted.ended("gave-up");
            }
            counted.expanded += 1;
            let children = rules.children(&node);
            for child in &children {
                counted.generated += 1;
                if let Some(rest) = sides[1 - own].queued.get(&child.position) {
                    let from_start = if own == 0 { &child.moves } else { rest };
                    let from_goal = if own == 0 { rest } else { &child.moves };
                    return counted.solved(&format!("{from_start}{}", undone(from_goal)));
                }
            }
            for child in children {
                if !sides[own].queued.contains_key(&child.position) {
                    sides[own].queued.insert(child.position.clone(), child.moves.clone());
                    counted.queue(&child);
                    sides[own].frontier.push_back(child);
                }
            }
            let waiting = sides[0].frontier.len() + sides[1].frontier.len();
            counted.peak_frontier = counted.peak_frontier.max(waiting);
        }
    }
}

/// The moves that lead back along `moves`.
fn undone(moves: &str) -> String {
    let opposite = |letter| b"DURL"["UDLR".find(letter).unwrap()] as char;
    moves.chars().rev().map(opposite).collect()
}

/// The heuristic towards `start`.
fn backward(rules: &Rules, start: &Position) -> impl Fn(&Position) -> u64 {
    let in_order = |position: &Position| -> Vec<u8> {
        position.tiles.iter().copied().filter(|&tile| tile != 0).collect()
    };
    let names: HashMap<u8, u8> = in_order(start).into_iter().zip(in_order(&rules.goal)).collect();
    let renamed = move |position: &Position| Position {
        columns: position.columns,
        tiles: position.tiles.iter().map(|tile| *names.get(tile).unwrap_or(&0)).collect(),
    };
    let estimate = heuristic(&rules.heuristic, &renamed(start));
    move |position| estimate.as_ref().map_or(0, |estimate| estimate(&renamed(position)))
}

pub fn meet_in_the_middle(rules: &Rules, start: &Position) -> Counted {
    let mut counted = Counted::start(rules);
    if *start == rules.goal {
        return counted.solved("");
    }
    counted.peak_frontier = 2;
    let to_start = backward(rules, start);
    let estimated = |side: usize, mut node: Node| {
        if side == 1 {
            node.h = to_start(&node.position);
        }
        node
    };
    let g = |node: &Node| MOVE * node.g() as u64;
    let f = |node: &Node| g(node) + node.h;
    let priority = |node: &Node| f(node).max(2 * g(node));
    let ends = [start, &rules.goal];
    let mut open = [0, 1].map(|side| vec![estimated(side, rules.root(ends[side]))]);
    let mut reached = ends.map(|end| HashMap::from([(end.clone(), 0)]));
    let mut expanded = HashSet::new();
    let mut best: Option<String> = None;
    while open.iter().all(|nodes| !nodes.is_empty()) {
        let least =
            |side: usize, of: &dyn Fn(&Node) -> u64| open[side].iter().map(of).min().unwrap();
        let side = usize::from(least(1, &priority) < least(0, &priority));
        let bounds = [
            least(side, &priority),
            least(0, &f),
            least(1, &f),
            least(0, &g) + least(1, &g) + MOVE,
        ];
        if best
            .as_ref()
            .is_some_and(|best| bounds.iter().any(|&bound| MOVE * best.len() as u64 <= bound))
        {
            break;
        }
        let rank =
            |&place: &usize| (priority(&open[side][place]), open[side][place].g(), Reverse(place));
        let place = (0..open[side].len()).min_by_key(rank).unwrap();
        let node = open[side].remove(place);
        counted.visited += 1;
        if counted.expanded == rules.max_nodes {
            return counted.ended("gave-up");
        }
        counted.expanded += 1;
        if !expanded.insert((side, node.position.clone())) {
            counted.reexpanded = counted.reexpanded.map(|count| count + 1);
        }
        for child in rules.children(&node) {
            counted.generated += 1;
            if reached[side].get(&child.position).is_some_and(|&known| known <= child.g()) {
                continue;
            }
            reached[side].insert(child.position.clone(), child.g());
            counted.queue(&child);
            if let Some(met) = open[1 - side].iter().find(|other| other.position == child.position)
            {
                let [forward, backward] = if side == 0 { [&child, met] } else { [met, &child] };
                let moves = format!("{}{}", forward.moves, undone(&backward.moves));
                if best.as_ref().is_none_or(|best| moves.len() < best.len()) {
                    best = Some(moves);
                }
            }
            open[side].retain(|other| other.position != child.position);
            open[side].push(estimated(side, child));
        }
        counted.note_frontier(open[0].len() + open[1].len());
    }
    counted.solved(&best.unwrap())
}
