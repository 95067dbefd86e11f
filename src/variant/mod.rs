//! Boards with repeated tiles, several blanks, fixed tiles, edges that wrap, or costs that are no whole numbers.
//!
//! A state has the tiles in row order. An action is the blank's direction, and where there are several blanks, four times that
//! blank's cell besides.

mod heuristic;
mod ranking;
mod space;

use crate::domain::Domain;
use crate::error::{Result, Setting, bad_input};
use crate::keywords::keywords;
use crate::notation::Notation;
use crate::numbers::narrow;
use crate::space::{Action, State};
use crate::tiles::{AnyCost, Goal, Move, Shape};
use std::collections::BTreeSet;

keywords! {
    /// The lines whose two ends are neighbours.
    pub(crate) Wrap, "wrap": Rows = "rows", Columns = "columns", Both = "both"
}

/// How a variant differs from the classic board, its goal aside.
#[derive(Clone, Default)]
pub(crate) struct Rules {
    /// The tiles that never move, ascending.
    pub fixed: Vec<u8>,
    pub wrap: Option<Wrap>,
    pub cost: AnyCost,
    pub notation: Notation,
}

#[derive(Clone)]
pub(crate) struct Variant {
    shape: Shape,
    /// A board that meets the goal.
    example: State,
    /// The goal, if other boards meet it too.
    loose_goal: Option<Goal>,
    rules: Rules,
    order: [Move; 4],
    has_one_blank: bool,
    /// By cell and [`Move`], the cell that a blank would enter, unless that is off the board or has a fixed tile.
    steps: Vec<[Option<u8>; 4]>,
    /// By tile and the blank's [`Move`].
    prices: Vec<[u64; 4]>,
}

impl Rules {
    /// From a list such as `1,6`.
    pub fn parse_fixed(text: &str) -> Result<Vec<u8>> {
        let words = text.split([',', ';', ' ', '[', ']']).filter(|word| !word.is_empty());
        let tiles: Option<BTreeSet<u8>> =
            words.map(|word| word.parse().ok().filter(|&tile| tile != 0)).collect();
        tiles
            .map(Vec::from_iter)
            .ok_or_else(|| bad_input!("give the numbers of tiles, such as 1,6"))
    }

    /// Whether the classic board's own code can play by them.
    pub fn are_classic(&self) -> bool {
        self.has_classic_moves() && matches!(self.cost, AnyCost::Whole(_))
    }

    pub fn has_classic_moves(&self) -> bool {
        self.fixed.is_empty() && self.wrap.is_none()
    }

    fn wraps(&self, direction: Move) -> bool {
        let lines = if direction.is_vertical() { Wrap::Columns } else { Wrap::Rows };
        self.wrap.is_some_and(|wrap| wrap == lines || wrap == Wrap::Both)
    }
}

impl Variant {
    /// To a goal of the classic board.
    pub fn of_goal(goal: &Goal, rules: Rules) -> Result<Variant> {
        let is_loose = !matches!(goal, Goal::Exact(_));
        if is_loose
            && rules.fixed.iter().any(|&tile| matches!(goal, Goal::InOrder(_)) || !goal.names(tile))
        {
            return Err(bad_input!("the goal {goal} does not say in which cell each tile of ")
                .naming(Setting::Other("fixed"))
                .then(" stands"));
        }
        let variant = Variant::new(goal.example().shape(), goal.example().tiles().into(), rules)?;
        Ok(Variant { loose_goal: is_loose.then(|| goal.clone()), ..variant })
    }

    /// To the one board that has these tiles, of which at least one is a blank.
    pub fn new(shape: Shape, goal: State, rules: Rules) -> Result<Variant> {
        rules.cost.require_fit(&goal)?;
        if goal.iter().all(|&tile| tile == 0) {
            return Err(bad_input!("the goal has nothing but blanks"));
        }
        if let Some(tile) = rules.fixed.iter().find(|tile| !goal.contains(tile)) {
            return Err(
                bad_input!("the goal has no tile {tile} for ").naming(Setting::Other("fixed"))
            );
        }
        let step = |cell: usize, direction: Move| {
            let far_end = || {
                std::iter::successors(Some(cell), |&cell| shape.step(cell, direction.opposite()))
                    .last()
            };
            let next = shape
                .step(cell, direction)
                .or_else(|| far_end().filter(|_| rules.wraps(direction)))?;
            (!rules.fixed.contains(&goal[next])).then(|| narrow(next))
        };
        let highest = goal.iter().copied().max().unwrap_or(0);
        Ok(Variant {
            shape,
            loose_goal: None,
            order: Move::ALL,
            has_one_blank: goal.iter().filter(|&&tile| tile == 0).count() == 1,
            steps: (0..shape.cells())
                .map(|cell| Move::ALL.map(|direction| step(cell, direction)))
                .collect(),
            prices: (0..=highest)
                .map(|tile| Move::ALL.map(|direction| rules.cost.price(tile, direction)))
                .collect(),
            example: goal,
            rules,
        })
    }

    fn direction(action: Action) -> Move {
        Move::ALL[action as usize % 4]
    }

    /// The cells of the blank and of the tile that a legal action slides.
    #[inline]
    fn cells(&self, board: &[u8], action: Action) -> (usize, usize) {
        let blank = if self.has_one_blank {
            board.iter().position(|&tile| tile == 0)
        } else {
            Some(action as usize / 4)
        };
        let cells =
            blank.and_then(|blank| Some((blank, self.steps[blank][action as usize % 4]?.into())));
        cells.expect("the action is legal")
    }

    fn action(&self, blank: usize, direction: Move) -> Action {
        narrow::<Action>(if self.has_one_blank { 0 } else { 4 * blank }) + direction as Action
    }

    /// The cells that have no fixed tile.
    fn free_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.shape.cells()).filter(|&cell| !self.rules.fixed.contains(&self.example[cell]))
    }

    /// Those of the tiles that can move.
    fn free_prices(&self) -> impl Iterator<Item = u64> {
        let tiles = self.free_cells().map(|cell| self.example[cell]).filter(|&tile| tile != 0);
        tiles.flat_map(|tile| self.prices[usize::from(tile)])
    }

    fn is_repeated(&self, tile: u8) -> bool {
        self.example.iter().filter(|&&other| other == tile).count() > 1
    }
}

impl Domain for Variant {
    type State = State;
    type Action = Action;

    fn is_goal(&self, board: &State) -> bool {
        self.loose_goal.as_ref().map_or_else(|| *board == self.example, |goal| goal.is_met(board))
    }

    /// By blank in row order, and then by direction.
    fn actions(&self, board: &State) -> impl Iterator<Item = Action> {
        let blanks = (0..board.len()).filter(|&cell| board[cell] == 0);
        blanks.flat_map(move |blank| {
            let has_tile = move |direction: &Move| {
                self.steps[blank][*direction as usize]
                    .is_some_and(|cell| board[usize::from(cell)] != 0)
            };
            self.order
                .into_iter()
                .filter(has_tile)
                .map(move |direction| self.action(blank, direction))
        })
    }

    fn apply(&self, board: &mut State, action: Action) {
        let (blank, tile) = self.cells(board, action);
        board.swap(blank, tile);
    }

    fn inverse(&self, action: Action) -> Option<Action> {
        let entered = if self.has_one_blank {
            0
        } else {
            self.steps[action as usize / 4][action as usize % 4]?.into()
        };
        Some(self.action(entered, Variant::direction(action).opposite()))
    }

    fn action_cost(&self, board: &State, action: Action) -> u64 {
        self.prices[usize::from(board[self.cells(board, action).1])][action as usize % 4]
    }

    fn goal_state(&self) -> Option<State> {
        self.loose_goal.is_none().then(|| self.example.clone())
    }

    fn least_action_cost(&self) -> u64 {
        self.free_prices().min().unwrap_or(0)
    }

    fn all_actions(&self) -> Vec<Action> {
        let blanks = self.free_cells().take(if self.has_one_blank { 1 } else { usize::MAX });
        blanks.flat_map(|blank| self.order.map(|direction| self.action(blank, direction))).collect()
    }
}
