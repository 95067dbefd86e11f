//! What is to be solved, and what the fast paths may assume of it.

use super::cost::Pricing;
use super::{Board, Cost, CostTable, Goal, Move, Operator, Shape};
use crate::domain::Domain;
use crate::error::{Result, bad_input};
use crate::numbers::narrow;
use std::fmt;
use std::sync::Arc;

/// A goal, and what the moves towards it cost.
///
/// Jobs take this rather than a bare goal, and choose their methods by what it allows. A goal that
/// several boards meet comes from [`Puzzle::goal`](crate::Puzzle::goal).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem(Arc<Terms>);

/// They are shared, since each board of a long list carries its problem.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Terms {
    goal: Goal,
    cost: Cost,
}

/// The facts about a problem that a fast path may rely on. A path is chosen only where all that it
/// needs are true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Assumptions {
    /// Each move costs 1, so g is also the depth.
    pub cost_is_depth: bool,
    /// The distances of neighbours differ by exactly 1, as the blank's colour changes. So one bit a
    /// state makes a table, and any two solutions of a board differ by an even number.
    pub parity_alternates: bool,
    /// All tiles cost the same, whatever the goal makes of their numbers.
    pub prices_ignore_labels: bool,
    /// Exactly one state is the goal.
    pub has_one_goal_state: bool,
    /// A move is one slide, and not a run of them.
    pub moves_are_slides: bool,
}

impl Assumptions {
    /// Whether it is the puzzle as it is usually played: single slides that each cost 1, to one board.
    pub fn is_classic(self) -> bool {
        self.cost_is_depth && self.moves_are_slides && self.has_one_goal_state
    }

    /// The costs of a board's solutions differ by multiples of this.
    pub fn gap_step(self) -> u32 {
        if self.parity_alternates { 2 } else { 1 }
    }
}

impl Problem {
    /// Reaching `goal` in the fewest moves.
    pub fn new(goal: &Board) -> Problem {
        Problem(Arc::new(Terms { goal: Goal::Exact(goal.clone()), cost: Cost::default() }))
    }

    pub(crate) fn with_goal(goal: Goal) -> Problem {
        Problem(Arc::new(Terms { goal, cost: Cost::default() }))
    }

    /// The same goal, at the least of this cost.
    ///
    /// # Errors
    ///
    /// [`Input`](crate::Error::Input) if the cost prices a tile that the boards lack.
    pub fn priced(self, cost: &Cost) -> Result<Problem> {
        cost.require_fit(self.shape())?;
        Ok(self.at_cost(cost.clone()))
    }

    /// What its moves cost.
    pub fn cost(&self) -> &Cost {
        &self.0.cost
    }

    pub(crate) fn target(&self) -> &Goal {
        &self.0.goal
    }

    /// The shape of its boards.
    pub fn shape(&self) -> Shape {
        self.goal().shape()
    }

    /// Whether this board meets the goal.
    pub fn is_goal(&self, board: &Board) -> bool {
        board.shape() == self.shape() && self.0.goal.is_met(board.tiles())
    }

    /// The goal, or if several boards meet it one of those.
    pub fn goal(&self) -> &Board {
        self.0.goal.example()
    }

    /// The match has no wildcard, so a new goal or cost must state what holds for it.
    pub(crate) fn assumptions(&self) -> Assumptions {
        let has_one_goal_state = match self.0.goal {
            Goal::Exact(_) => true,
            Goal::Partial { .. } | Goal::InOrder(_) => false,
        };
        let cost_is_depth = match self.0.cost.0 {
            Pricing::Unit | Pricing::MultiTile => true,
            Pricing::Tile | Pricing::Squared | Pricing::ByTile(_) | Pricing::ByDirection(_) => {
                false
            }
        };
        Assumptions {
            cost_is_depth,
            parity_alternates: self.0.cost.is_unit() && has_one_goal_state,
            prices_ignore_labels: self.0.cost.ignores_labels(),
            has_one_goal_state,
            moves_are_slides: !self.0.cost.has_runs(),
        }
    }

    pub(crate) fn is_classic(&self) -> bool {
        self.0.cost.is_unit() && self.has_one_goal()
    }

    /// The goals that have a name, but for its own. There are none unless its goal is one board.
    pub(crate) fn other_usual_goals(&self) -> impl Iterator<Item = (&'static str, Board)> {
        let named = super::GOAL_NAMES
            .into_iter()
            .filter_map(|name| Some((name, Board::named_goal(name, self.shape())?)));
        named.filter(|(_, goal)| self.has_one_goal() && goal != self.goal())
    }

    pub(crate) fn has_one_goal(&self) -> bool {
        self.assumptions().has_one_goal_state
    }

    /// Whether the word-parallel search of a whole space applies. Its tables serve every goal that is a
    /// turn or a relabelling of their own.
    pub(crate) fn is_layered(&self) -> bool {
        let assumes = self.assumptions();
        assumes.cost_is_depth && assumes.has_one_goal_state
    }

    /// Whether every board of its shape can reach the goal.
    pub(crate) fn has_both_halves(&self) -> bool {
        self.0.goal.suits_both_halves()
    }

    /// The goal, for what serves only a classic problem. `subject` names that in the error.
    pub(crate) fn classic_goal(&self, subject: &str) -> Result<&Board> {
        if !self.is_classic() {
            return Err(bad_input!(
                "{subject} takes single slides that each cost 1 and a goal that is one board, not {self}"
            ));
        }
        Ok(self.goal())
    }

    /// The same goal, in the fewest single slides.
    pub(crate) fn at_unit_cost(&self) -> Problem {
        Problem::with_goal(self.0.goal.clone())
    }

    /// The same goal, at a cost that is known to fit.
    pub(crate) fn at_cost(&self, cost: Cost) -> Problem {
        Problem(Arc::new(Terms { goal: self.0.goal.clone(), cost }))
    }

    /// The same goal, where each tile that it leaves free has the lowest price among those. No distance is
    /// greater for that, and its table need not tell them apart.
    pub(crate) fn with_free_tiles_alike(&self) -> Problem {
        if self.cost().ignores_labels() {
            return self.clone();
        }
        let tiles = (1..self.shape().cells()).map(narrow::<u8>);
        let price = |tile| self.cost().of_slide(tile, Move::Up, None);
        let is_free = |&tile: &u8| !self.target().names(tile);
        let lowest = tiles.clone().filter(is_free).map(price).fold(u8::MAX, u8::min);
        let prices = tiles.map(|tile| (tile, if is_free(&tile) { lowest } else { price(tile) }));
        self.at_cost(Cost::by_tile(prices.collect()))
    }

    /// The same cost, to this board.
    pub(crate) fn towards(&self, goal: &Board) -> Problem {
        Problem(Arc::new(Terms { goal: Goal::Exact(goal.clone()), cost: self.0.cost.clone() }))
    }

    /// Whether it is what a board of its shape is solved under, unless a goal or a cost is named.
    pub(crate) fn is_default(&self) -> bool {
        self.is_classic() && *self.goal() == Board::ordered(self.shape())
    }

    /// The goal, and the cost unless that is `unit`, as headings name them: `in-order, cost tile`.
    pub(crate) fn terms(&self) -> String {
        let Terms { goal, cost } = &*self.0;
        if cost.is_unit() { goal.to_string() } else { format!("{goal}, cost {cost}") }
    }

    pub(crate) fn cost_table(&self) -> CostTable {
        CostTable::new(&self.0.cost, self.shape())
    }

    /// What a solution from `board` costs. Its moves must be legal.
    pub(crate) fn cost_of(&self, board: &Board, moves: &[Move]) -> u32 {
        if self.0.cost.is_unit() {
            return narrow(moves.len());
        }
        narrow(self.0.cost.of(board, moves).expect("the moves are legal"))
    }

    /// Whether the moves are legal from `board`, and end at the goal.
    pub(crate) fn is_solved_by(&self, board: &Board, moves: &[Move]) -> bool {
        board.after_all(moves).is_some_and(|end| self.is_goal(&end))
    }

    /// Whether any moves lead from `board` to the goal.
    pub(crate) fn is_solvable_from(&self, board: &Board) -> bool {
        board.can_reach(self.goal()) || (board.shape() == self.shape() && self.has_both_halves())
    }

    /// Fails with [`Input`](crate::Error::Input) if none do.
    pub(crate) fn require_solvable(&self, board: &Board) -> Result<()> {
        board.require_shape_of(self.goal())?;
        if self.is_solvable_from(board) {
            return Ok(());
        }
        Err(bad_input!("{board} cannot reach {}", self.0.goal))
    }

    /// How many boards can reach the goal, or `None` past 20 cells.
    pub(crate) fn states(&self) -> Option<u64> {
        Some(self.shape().states()? << u8::from(self.has_both_halves()))
    }
}

/// It prints as `the goal in-order under the cost tile`, or for unit costs without the last four words.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the goal {}", self.0.goal)?;
        if self.0.cost.is_unit() { Ok(()) } else { write!(f, " under the cost {}", self.0.cost) }
    }
}

impl Domain for Problem {
    type State = Board;
    type Action = Operator;

    fn is_goal(&self, board: &Board) -> bool {
        self.is_goal(board)
    }

    /// By direction in alphabetical order, and then the shortest first.
    fn actions(&self, board: &Board) -> impl Iterator<Item = Operator> {
        let longest = if self.0.cost.has_runs() { u8::MAX } else { 1 };
        board.shape().operators(board.blank(), Move::ALL, longest)
    }

    fn apply(&self, board: &mut Board, operator: Operator) {
        for direction in operator.moves() {
            board.slide(direction).expect("the move is legal");
        }
    }

    fn inverse(&self, operator: Operator) -> Option<Operator> {
        Some(operator.opposite())
    }

    fn action_cost(&self, board: &Board, operator: Operator) -> u64 {
        let direction = operator.direction();
        let cell = board.shape().step(board.blank(), direction).expect("the move is legal");
        self.0.cost.of_slide(board.tiles()[cell], direction, None).into()
    }

    fn goal_state(&self) -> Option<Board> {
        self.has_one_goal().then(|| self.goal().clone())
    }

    fn action_length(&self, operator: Operator) -> u32 {
        operator.slides().into()
    }
}

impl From<&Board> for Problem {
    fn from(goal: &Board) -> Problem {
        Problem::new(goal)
    }
}

impl From<&Problem> for Problem {
    fn from(problem: &Problem) -> Problem {
        problem.clone()
    }
}
