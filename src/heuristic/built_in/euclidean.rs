//! The sum of each tile's straight-line distance from its goal cell.

use super::{BuiltIn, Properties, Recipe, ZeroOn};
use crate::heuristic::values::{Billionths, billionths};
use crate::numbers::narrow;
use crate::puzzle::Shape;

pub(crate) const HEURISTIC: BuiltIn = BuiltIn {
    name: "euclidean",
    properties: Properties { is_admissible: true, is_consistent: true, zero_on: ZeroOn::GoalAlone },
    recipe: Recipe::DecimalSum(straight_line),
};

/// A root is taken as a multiple of the simplest one, as √8 is 2 × √2. Then sums that are equal in
/// exact arithmetic are equal here, and tie as they should.
fn straight_line(shape: Shape, cell: usize, home: usize) -> Billionths {
    let (row, column) = shape.row_and_column(cell);
    let (home_row, home_column) = shape.row_and_column(home);
    let square = row.abs_diff(home_row).pow(2) + column.abs_diff(home_column).pow(2);
    let mut factors = (1..=square.isqrt()).rev();
    let multiple = factors.find(|factor| square.is_multiple_of(factor * factor)).unwrap_or(1);
    let root = billionths(((square / (multiple * multiple)) as f64).sqrt());
    narrow::<Billionths>(multiple) * root.expect("a board is small")
}
