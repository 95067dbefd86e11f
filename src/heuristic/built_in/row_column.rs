//! The tiles that are out of their goal row, plus those that are out of their goal column.

use super::{BuiltIn, Properties, Recipe, ZeroOn};

pub(crate) const HEURISTIC: BuiltIn = BuiltIn {
    name: "row-column",
    properties: Properties { is_admissible: true, is_consistent: true, zero_on: ZeroOn::GoalAlone },
    recipe: Recipe::TileSum {
        counts_blank: false,
        cost: |shape, cell, home| {
            let (row, column) = shape.row_and_column(cell);
            let (home_row, home_column) = shape.row_and_column(home);
            usize::from(row != home_row) + usize::from(column != home_column)
        },
    },
};
