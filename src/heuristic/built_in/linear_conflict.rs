//! Manhattan distance, plus 2 for each tile that must leave its goal line to let others pass.

use super::{BuiltIn, Properties, Recipe, ZeroOn};
use crate::heuristic::Conflicts;

pub(crate) const HEURISTIC: BuiltIn = BuiltIn {
    name: "linear-conflict",
    properties: Properties { is_admissible: true, is_consistent: true, zero_on: ZeroOn::GoalAlone },
    recipe: Recipe::Prepared(|problem, _| Conflicts::formula(problem, false)),
};
