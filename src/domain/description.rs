//! What a report says of any puzzle.

use super::CostUnit;

/// A puzzle with its goal and cost, in words and figures. Reports know no more of it than this.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Description {
    /// Such as `3x3 puzzle`. It can follow `the`.
    pub name: String,
    /// The JSON field `puzzle`. It is `None` if every state is a classic board.
    pub puzzle: Option<String>,
    /// The JSON fields of these names.
    pub size: String,
    pub goal: String,
    pub cost_model: String,
    /// The goal and whatever else is not as usual, as headings name them: `in-order, cost tile`.
    pub terms: String,
    /// The goal and the rules, in sentences.
    pub rules: String,
    /// How its moves are written, as a phrase.
    pub notation: &'static str,
    /// The flags that give a command this puzzle, but for its size, each with its value unless it is a switch.
    pub flags: Vec<(&'static str, Option<String>)>,
    /// Whether a command without a board needs `--size` too.
    pub needs_size: bool,
    pub layout: StateLayout,
    /// The goal as a state that can be drawn.
    pub drawn_goal: String,
    pub cost_kind: CostKind,
    pub cost_unit: CostUnit,
    /// The costs of a state's solutions differ by multiples of this.
    pub gap_step: u32,
    /// How many states can reach the goal, if that is known.
    pub states: Option<u64>,
    /// Whether it is the sliding tiles as they are usually played, to any one board.
    pub is_classic: bool,
    /// Whether that board is the ordered one too.
    pub is_default: bool,
    /// Whether its census counts placements, and not states.
    pub has_placements: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CostKind {
    /// A solution costs its length.
    Unit,
    /// A move costs 1, and may be several slides.
    Runs,
    Prices,
}

crate::keywords::keywords! {
    /// How the text of a state is drawn.
    pub(crate) StateLayout, "layout":
    /// Rows of tiles, as in `1 2/3 0`.
    Grid = "grid",
    /// Sizes from the top down, as in `3 1 2`.
    Stack = "stack",
    /// As it is.
    Name = "name",
}

impl Description {
    pub fn has_prices(&self) -> bool {
        self.cost_kind == CostKind::Prices
    }

    pub fn is_unit(&self) -> bool {
        self.cost_kind == CostKind::Unit
    }
}

impl StateLayout {
    /// The words of a state's text, by row.
    pub fn cells_of(self, state: &str) -> Vec<Vec<&str>> {
        match self {
            StateLayout::Name => vec![vec![state]],
            _ => state.split('/').map(|row| row.split(' ').collect()).collect(),
        }
    }

    /// What one such state is called.
    pub fn noun(self) -> &'static str {
        ["board", "stack", "state"][self as usize]
    }
}
