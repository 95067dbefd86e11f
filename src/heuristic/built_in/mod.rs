//! The heuristics that have a name. Each is one file here, and one line in the list below.

use super::formula::Formula;
use super::sums::{TileMeasure, TileSum, decimal_sum};
use super::values::Billionths;
use crate::context::Context;
use crate::error::{Result, bad_input};
use crate::puzzle::{Problem, Shape};

/// Declares each module, and lists its `HEURISTIC`. Messages name them in this order.
macro_rules! built_in {
    ($($module:ident,)+) => {
        $(pub(crate) mod $module;)+
        pub(crate) const ALL: &[&BuiltIn] = &[$(&$module::HEURISTIC),+];
    };
}

built_in! {
    zero,
    misplaced,
    manhattan,
    linear_conflict,
    walking_distance,
    pdb,
    perfect,
    misplaced_with_blank,
    manhattan_with_blank,
    linear_conflict_pairs,
    euclidean,
    row_column,
    gaschnig,
    nilsson,
}

pub(crate) struct BuiltIn {
    /// What follows `h=`.
    pub name: &'static str,
    pub properties: Properties,
    pub recipe: Recipe,
}

/// What holds for a heuristic on every problem that it takes. Fast paths and reports rely
/// on this, so a test holds each built-in heuristic to what it declares.
#[derive(Clone, Copy)]
pub(crate) struct Properties {
    /// It is never above the distance.
    pub is_admissible: bool,
    /// No move lowers it by more than its price.
    pub is_consistent: bool,
    pub zero_on: ZeroOn,
}

/// The boards on which a heuristic is 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ZeroOn {
    EveryBoard,
    /// The goal, and in a classic problem no other board.
    GoalAlone,
    /// Nothing is promised.
    AnyBoards,
}

/// How a heuristic is made ready for a problem.
pub(crate) enum Recipe {
    /// A sum over the tiles, which searches update move by move. `cost` is given a tile's cell and
    /// its cell in the goal, and gives at most 255 slides. The sum follows any cost and goal by itself.
    TileSum { counts_blank: bool, cost: TileMeasure },
    /// A sum over the tiles, the blank left out, whose costs have decimals.
    DecimalSum(fn(Shape, usize, usize) -> Billionths),
    /// Any other that has whole values. The function builds what it needs. It must follow the problem's cost
    /// and goal, or else refuse it.
    Prepared(fn(&Problem, &Context) -> Result<Formula>),
}

impl Recipe {
    pub(super) fn follow(&self, problem: &Problem, context: &Context) -> Result<Formula> {
        match *self {
            Recipe::TileSum { counts_blank, cost } => {
                Ok(TileSum::new(problem, counts_blank, cost).formula())
            }
            Recipe::DecimalSum(cost) => Ok(decimal_sum(problem, cost)),
            Recipe::Prepared(prepare) => prepare(problem, context),
        }
    }
}

/// Refuses a shape that is too large for the heuristic with this name.
fn require_cells(name: &str, most: usize, shape: Shape) -> Result<()> {
    if shape.cells() > most {
        return Err(bad_input!("h={name} takes boards of up to {most} cells, not {shape}"));
    }
    Ok(())
}
