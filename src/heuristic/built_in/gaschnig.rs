//! The fewest moves if the blank could trade places with any tile (Gaschnig 1979).

use super::{BuiltIn, Formula, Properties, Recipe, ZeroOn};
use crate::limits::MAX_BOARD_CELLS;

pub(crate) const HEURISTIC: BuiltIn = BuiltIn {
    name: "gaschnig",
    properties: Properties { is_admissible: true, is_consistent: true, zero_on: ZeroOn::GoalAlone },
    recipe: Recipe::Prepared(|problem, _| {
        let homes = problem.goal().cells_of_tiles();
        Ok(Formula::from_fn(move |tiles| swaps(tiles, &homes)))
    }),
};

/// Each misplaced tile takes one swap. So does entering each cycle of them that lacks the blank.
fn swaps(tiles: &[u8], homes: &[u8]) -> u32 {
    let home_of = |cell: usize| usize::from(homes[usize::from(tiles[cell])]);
    let mut is_counted = [false; MAX_BOARD_CELLS];
    let mut swaps = 0;
    for first in 0..tiles.len() {
        if is_counted[first] || home_of(first) == first {
            continue;
        }
        let mut has_blank = false;
        let mut cell = first;
        while !is_counted[cell] {
            is_counted[cell] = true;
            has_blank |= tiles[cell] == 0;
            swaps += u32::from(tiles[cell] != 0);
            cell = home_of(cell);
        }
        swaps += u32::from(!has_blank);
    }
    swaps
}
