//! Examples of the starts that a user's solver got wrong or left out. The names here are part of the shard format.

use crate::jobs::compare::Start;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// So many missing starts are named. A file of rows for each start has them all.
const MAX_NAMED: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct BadAnswers {
    /// The one nearest the goal, and then the first.
    pub smallest_wrong: Option<WrongAnswer>,
    /// The boards of the first, by their positions.
    pub missing: BTreeMap<u64, String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct WrongAnswer {
    /// A lower bound, unless it is proved.
    pub distance: u64,
    position: u64,
    pub is_proved: bool,
    pub board: String,
    pub reason: String,
}

impl BadAnswers {
    /// Starts come in the order of their positions.
    pub fn add_wrong(&mut self, start: &Start<impl ToString>, reason: String) {
        let Start { distance, position, is_proved, .. } = *start;
        if self.smallest_wrong.as_ref().is_none_or(|smallest| distance < smallest.distance) {
            let board = start.board.to_string();
            self.smallest_wrong =
                Some(WrongAnswer { distance, position, is_proved, board, reason });
        }
    }

    pub fn add_missing(&mut self, start: &Start<impl ToString>) {
        if self.missing.len() < MAX_NAMED {
            self.missing.insert(start.position, start.board.to_string());
        }
    }

    /// Those of two sets of starts together.
    pub fn merged(self, other: BadAnswers) -> BadAnswers {
        let mut missing = self.missing;
        missing.extend(other.missing);
        BadAnswers {
            smallest_wrong: self.smallest_wrong.into_iter().chain(other.smallest_wrong).min(),
            missing: missing.into_iter().take(MAX_NAMED).collect(),
        }
    }
}
