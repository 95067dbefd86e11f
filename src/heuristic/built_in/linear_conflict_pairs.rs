//! A common mistake: Manhattan distance, plus 2 for each reversed pair in a goal line.

use super::{BuiltIn, Properties, Recipe, ZeroOn};
use crate::heuristic::Conflicts;

pub(crate) const HEURISTIC: BuiltIn = BuiltIn {
    name: "linear-conflict-pairs",
    properties: Properties {
        is_admissible: false,
        is_consistent: false,
        zero_on: ZeroOn::GoalAlone,
    },
    recipe: Recipe::Prepared(|problem, _| Conflicts::formula(problem, true)),
};
