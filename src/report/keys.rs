//! The keys of a search and their values, in words for students.

use crate::search::{Key, Search};

/// A sentence for each of the `wanted` keys.
pub(super) fn conventions_in_words(search: &Search, wanted: impl Fn(Key) -> bool) -> String {
    let sentence = |&key: &Key| {
        let value = search.value(key).filter(|_| wanted(key))?;
        match key {
            Key::Order if !search.has_order => None,
            Key::Weight | Key::Batch if !search.is_unusual(key) => None,
            _ => Some(match meaning(key, &value) {
                Some(meaning) if key == Key::Heuristic => {
                    format!("The heuristic, {value}: {meaning}.")
                }
                Some(meaning) => format!("{meaning}."),
                None => format!("{}: {value}.", title(key)),
            }),
        }
    };
    search.algorithm.keys.iter().filter_map(sentence).collect::<Vec<_>>().join(" ")
}

pub(super) fn meaning(key: Key, value: &str) -> Option<&'static str> {
    Some(match (key, value) {
        (Key::Prune, "none") => "Every child is queued",
        (Key::Prune, "parent") => "No move undoes the last one",
        (Key::Prune, "path") => "No child repeats a state of its own path",
        (Key::Prune, "seen") => "A state is queued only once",
        (Key::Prune, "improve") => {
            "A state is queued again if it is reached more cheaply, even after it was expanded"
        }
        (Key::Prune, "closed") => "A state that was expanded is neither queued nor expanded again",
        (Key::Prune, "late") => {
            "Every child is queued, and dropped when it is taken if its state was expanded"
        }
        (Key::Prune, "closed-unchecked") => {
            "A state that was expanded is not queued again, but copies that already wait are expanded"
        }
        (Key::Prune, "improve-unchecked") => {
            "A state is queued again if it is reached more cheaply, and the costlier copy is expanded too"
        }
        (Key::Prune, "improve-closed") => {
            "A state is queued again if it is reached more cheaply, unless it was expanded"
        }
        (Key::Prune, "replace") => "A cheaper way to a waiting state takes the place of its entry",
        (Key::Test, "removal") => "A node is tested when it is taken from OPEN",
        (Key::Test, "child") => "Each child is tested as it is made",
        (Key::Test, "batch") => "The children are tested once all of them are made",
        (Key::Ties, "deep") => "The highest g goes first, and then the newest node",
        (Key::Ties, "h") => "The lowest h goes first, and then the oldest node",
        (Key::Ties, "g") => "The lowest g goes first, and then the oldest node",
        (Key::Ties, "fifo") => "The oldest node goes first",
        (Key::Ties, "lifo") => "The newest node goes first",
        (Key::Ties, "board") => "The smallest board goes first, read row by row",
        (Key::Ties, "heapq") => "As Python's heapq leaves them",
        (Key::Ties, "java") => "As Java's PriorityQueue leaves them",
        (Key::Ties, "algs4") => "As Princeton's MinPQ leaves them",
        (Key::Ties, "cpp") => "As the priority_queue of C++ leaves them, with GCC",
        (Key::Ties, "libcxx") => "As the priority_queue of C++ leaves them, on a Mac",
        (Key::Heuristic, "zero") => "Always 0",
        (Key::Heuristic, "misplaced") => "The tiles that are not at home",
        (Key::Heuristic, "manhattan") => "The sum of each tile's steps from home",
        (Key::Heuristic, "linear-conflict") => {
            "Manhattan distance, plus 2 for each tile that must leave its home row or column to let others pass"
        }
        (Key::Heuristic, "walking-distance") => {
            "The moves needed if tiles could swap within a row for free, plus the same for columns"
        }
        (Key::Heuristic, "pdb") => "The sum of exact distances for groups of tiles",
        (Key::Heuristic, "perfect") => "The true distance",
        (Key::Heuristic, "misplaced-with-blank" | "manhattan-with-blank") => {
            "A common mistake: the blank counts as a tile, so it overestimates"
        }
        (Key::Heuristic, "linear-conflict-pairs") => {
            "A common mistake: 2 for each reversed pair, which can overestimate"
        }
        (Key::Heuristic, "euclidean") => "The sum of each tile's straight-line distance from home",
        (Key::Heuristic, "row-column") => {
            "The tiles that are out of their row, plus those that are out of their column"
        }
        (Key::Heuristic, "gaschnig") => "The moves needed if the blank could swap with any tile",
        (Key::Heuristic, "nilsson") => {
            "Manhattan distance, plus 3 times a score for tiles out of sequence; it overestimates"
        }
        (Key::Heuristic, "gap") => "The neighbours that are not neighbours in the goal",
        _ => return None,
    })
}

pub(super) fn title(key: Key) -> &'static str {
    match key {
        Key::Order => "Order of the blank's moves",
        Key::Prune => "Duplicates",
        Key::Test => "Goal test",
        Key::Limit => "Depth limit",
        Key::Heuristic => "Heuristic",
        Key::Weight => "Weight of h",
        Key::Ties => "Ties",
        Key::Nodes => "Nodes in memory",
        Key::Width => "Nodes in a layer",
        Key::Sideways => "Sideways moves",
        Key::Steps => "Steps",
        Key::Temperature => "First temperature",
        Key::Population => "Population",
        Key::Generations => "Generations",
        Key::Genes => "Moves in a string",
        Key::Mutation => "Chance of a mutation",
        Key::Priority => "Priority",
        Key::Batch => "Nodes in a batch",
        Key::Decrement => "Decrement",
        Key::Seed => "Seed",
        Key::Name => "Name",
    }
}
