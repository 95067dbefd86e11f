//! The choices that make a search, for menus.

use crate::report::figures::plot::COLOURS;
use crate::report::formats::fields::{Flatten, fields};
use crate::report::keys::{meaning, title};
use crate::search::{ALGORITHMS, GoalTest, Key, Search, TieBreak, TieLead, presets};
use crate::tiles::{GOAL_NAMES, IN_ORDER};

fields! {
    /// Every algorithm, preset and named goal.
    pub(crate) Menus() {
        algorithms: Vec<Named> = ALGORITHMS.iter().map(|algorithm| Named::new(algorithm.name, algorithm.full_name)).collect(),
        presets: Vec<Named> = presets().iter().map(|preset| Named::new(preset.name, preset.source)).collect(),
        goals: Vec<&str> = [&GOAL_NAMES[..], &[IN_ORDER]].concat(),
        /// The report's colours, for one search after another.
        colours: Vec<&str> = COLOURS.to_vec(),
    }

    /// An item of a menu.
    Named(name: &str, title: &str) {
        name: &str = name,
        title: &str = title,
    }

    /// A search as the fields of a form. `in_force` is the same on its puzzle, which has these `heuristics`.
    pub(crate) SearchForm(search: &Search, in_force: &Search, heuristics: &[String]) with {
        let keys = search.algorithm.keys.iter().filter(|&&key| key != Key::Order || in_force.has_order);
    } {
        spec: String = search.brief(),
        algorithm: &str = search.algorithm.name,
        keys: Vec<SearchKey> = keys.map(|&key| SearchKey::new(key, in_force, heuristics)).collect(),
    }

    /// One key of a search.
    SearchKey(key: Key, search: &Search, heuristics: &[String]) {
        named: Flatten<Named> = Named::new(&key.to_string(), title(key)),
        value: String = search.value(key).unwrap_or_default(),
        /// Each with what it means. The value is typed in if there are none.
        choices: Vec<Named> = choices(key, search, heuristics).iter().map(|name| Named::new(name, meaning(key, name).unwrap_or("Your own values"))).collect(),
    }
}

fn choices(key: Key, search: &Search, heuristics: &[String]) -> Vec<String> {
    let words = |words: &[&str]| words.iter().copied().map(String::from).collect();
    match key {
        Key::Prune => search.algorithm.prunes().iter().map(ToString::to_string).collect(),
        Key::Test => words(GoalTest::WORDS),
        Key::Ties => words(&[TieLead::WORDS, TieBreak::WORDS].concat()),
        Key::Heuristic => heuristics.to_vec(),
        _ => Vec::new(),
    }
}
