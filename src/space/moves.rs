//! Plays the moves that somebody has written. Each is the longest name of a legal move that the text goes on with.

use super::{Action, Space, State};
use crate::notation::folded;

/// What may stand between two moves.
const SEPARATORS: &str = " ,;[]()'\"->→=|/";

pub(crate) struct Replay {
    /// The legal ones.
    pub actions: Vec<Action>,
    pub end: State,
    pub cost: u64,
    /// False if the text goes on with what names no legal move, or several.
    pub is_legal: bool,
}

/// The length of `name`, if the text begins with it and no word is cut. Letters that are moves need no separator.
fn opening(text: &str, name: &str, are_letters: bool) -> Option<usize> {
    let rest = text.strip_prefix(name).filter(|_| !name.is_empty())?;
    let is_cut = !are_letters
        && name.ends_with(char::is_alphanumeric)
        && rest.starts_with(char::is_alphanumeric);
    (!is_cut).then_some(name.len())
}

pub(crate) fn replay(space: &dyn Space, start: &State, text: &str) -> Replay {
    let exact = play(space, start, text, |name| name.to_owned());
    if exact.is_legal {
        return exact;
    }
    // Names may differ in nothing but their case, so that is ignored only as a second reading.
    let loose = play(space, start, &folded(text), folded);
    if loose.is_legal || loose.actions.len() > exact.actions.len() { loose } else { exact }
}

fn play(space: &dyn Space, start: &State, mut text: &str, form: fn(&str) -> String) -> Replay {
    let mut replay = Replay { actions: Vec::new(), end: start.clone(), cost: 0, is_legal: true };
    let are_letters = space.move_separator().is_empty();
    let mut may_name_start = space.properties().is_explicit;
    while let Some(first) = text.chars().next() {
        let state = &replay.end;
        let named = |action| {
            let names = space
                .move_aliases(state, action)
                .into_iter()
                .chain([space.move_name(state, action)]);
            Some((names.filter_map(|name| opening(text, &form(&name), are_letters)).max()?, action))
        };
        let matches: Vec<_> = space.actions(state).into_iter().filter_map(named).collect();
        let longest = matches.iter().map(|&(length, _)| length).max();
        // A path through a graph is often written from its start.
        let own = may_name_start
            .then(|| opening(text, &form(&space.write_state(start)), false))
            .flatten();
        if let Some(length) = own.filter(|_| own > longest) {
            (text, may_name_start) = (&text[length..], false);
            continue;
        }
        let mut meant = matches
            .iter()
            .filter(|&&(length, _)| Some(length) == longest)
            .map(|&(_, action)| action);
        let Some(action) = meant.next() else {
            if !SEPARATORS.contains(first) && !first.is_whitespace() {
                return Replay { is_legal: false, ..replay };
            }
            text = &text[first.len_utf8()..];
            continue;
        };
        let next = space.result(state, action);
        let mut cheapest = action;
        for other in meant {
            if space.result(state, other) != next {
                return Replay { is_legal: false, ..replay };
            }
            cheapest =
                std::cmp::min_by_key(cheapest, other, |&action| space.action_cost(state, action));
        }
        replay.cost = replay.cost.saturating_add(space.action_cost(state, cheapest));
        replay.actions.push(cheapest);
        replay.end = next;
        (text, may_name_start) = (&text[longest.unwrap_or(0)..], false);
    }
    replay
}
