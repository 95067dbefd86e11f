//! The true distance.

use super::{BuiltIn, Formula, Properties, Recipe, ZeroOn, require_cells};
use crate::context::Context;
use crate::error::Result;
use crate::limits::MAX_PERFECT_CELLS;
use crate::puzzle::Problem;
use crate::table::HeldDistances;

pub(crate) const HEURISTIC: BuiltIn = BuiltIn {
    name: "perfect",
    properties: Properties { is_admissible: true, is_consistent: true, zero_on: ZeroOn::GoalAlone },
    recipe: Recipe::Prepared(prepare),
};

fn prepare(problem: &Problem, context: &Context) -> Result<Formula> {
    require_cells(HEURISTIC.name, MAX_PERFECT_CELLS, problem.shape())?;
    let held = HeldDistances::new(problem, context.quiet())?;
    Ok(Formula::from_fn(move |tiles| held.distance(tiles)))
}
