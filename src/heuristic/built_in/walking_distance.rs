//! The vertical moves needed if a row's tiles could be shuffled for free, plus the same for columns.

use super::{BuiltIn, Formula, Properties, Recipe, ZeroOn};
use crate::context::Context;
use crate::error::Result;
use crate::heuristic::rates::Rates;
use crate::heuristic::walking::Walking;
use crate::puzzle::Problem;

pub(crate) const HEURISTIC: BuiltIn = BuiltIn {
    name: "walking-distance",
    properties: Properties { is_admissible: true, is_consistent: true, zero_on: ZeroOn::GoalAlone },
    recipe: Recipe::Prepared(prepare),
};

fn prepare(problem: &Problem, context: &Context) -> Result<Formula> {
    Formula::with_fixed_homes(problem, |problem| {
        let walking = Walking::new(problem, context)?;
        let rates = Rates::of(problem);
        Ok(Formula::from_fn(move |tiles| rates.cost_by_axis(walking.slides(tiles))))
    })
}
