//! The lower bounds that steer the solver on a classic problem. Each has the parity of the true distance, and is 0
//! only at the goal.

use super::cache::canonical_goal;
use super::view::View;
use crate::error::Result;
use crate::heuristic::Conflicts;
use crate::numbers::narrow;
use crate::pattern::{PatternDatabase, PatternSpace, Placement};
use crate::puzzle::{Board, Tiles};

/// The blank's move from one cell to the next.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    pub blank: usize,
    pub to: usize,
}

pub(super) trait LowerBound: Sync {
    /// A board, with what it takes to update the bound after a move.
    type Position: Clone + Send + Sync;

    /// What a move would change of that.
    type Preview: Copy + Default;

    /// The board's position and lower bound.
    fn start(&self, board: &Board) -> Result<(Self::Position, u32)>;

    /// What a move would change, and the lower bound after it. The position is left as it was.
    fn preview(&self, state: &mut Self::Position, step: Slide) -> (Self::Preview, u32);

    /// Makes that move, runs `inner`, and takes the move back. Gives what `inner` does, which says whether the
    /// search is over.
    fn descend(
        &self,
        state: &mut Self::Position,
        step: Slide,
        preview: Self::Preview,
        inner: impl FnOnce(&mut Self::Position) -> bool,
    ) -> bool;
}

#[derive(Clone)]
pub(super) struct EstimatedBoard {
    tiles: Tiles,
    estimate: u32,
}

impl LowerBound for Conflicts {
    type Position = EstimatedBoard;
    type Preview = u32;

    fn start(&self, board: &Board) -> Result<(Self::Position, u32)> {
        let estimate = self.estimate(board.tiles());
        Ok((EstimatedBoard { tiles: Tiles::from_slice(board.tiles()), estimate }, estimate))
    }

    #[inline(always)]
    fn preview(&self, state: &mut EstimatedBoard, Slide { blank, to }: Slide) -> (u32, u32) {
        let estimate = self.slide(state.estimate, &mut state.tiles, blank, to);
        state.tiles.swap(blank, to);
        (estimate, estimate)
    }

    #[inline(always)]
    fn descend(
        &self,
        state: &mut EstimatedBoard,
        Slide { blank, to }: Slide,
        estimate: u32,
        inner: impl FnOnce(&mut EstimatedBoard) -> bool,
    ) -> bool {
        let before = std::mem::replace(&mut state.estimate, estimate);
        state.tiles.swap(blank, to);
        let is_over = inner(state);
        state.tiles.swap(blank, to);
        state.estimate = before;
        is_over
    }
}

/// No standard partition has more.
const MAX_PATTERNS: usize = 4;

/// Additive pattern databases, looked up in one view of the board or in two mirrored ones.
pub(super) struct Patterns<'a> {
    databases: &'a [PatternDatabase],
    lookups: Vec<Lookup<'a>>,
    view: SplitView,
    mirror: Option<SplitView>,
}

/// What the inner loop needs of one database.
#[derive(Clone, Copy)]
struct Lookup<'a> {
    space: &'a PatternSpace,
    bits: &'a [u8],
}

#[derive(Clone, Copy)]
struct SplitView {
    view: View,
    /// The pattern that holds each of the user's tiles.
    patterns: [u8; 16],
}

/// One pattern on one board.
#[derive(Clone, Copy, Default)]
struct PatternState {
    placement: Placement,
    distance: u8,
}

/// A pattern's number, and its state after a move.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    pattern: usize,
    state: PatternState,
}

/// All patterns on one board, in one view.
#[derive(Clone, Default)]
struct ViewState {
    patterns: [PatternState; MAX_PATTERNS],
    /// The sum of their distances.
    total: u32,
}

#[derive(Clone, Default)]
pub(super) struct PatternBoard {
    tiles: [u8; 16],
    plain: ViewState,
    mirrored: ViewState,
}

impl<'a> Patterns<'a> {
    pub fn new(goal: &Board, databases: &'a [PatternDatabase]) -> Self {
        let target = canonical_goal(goal);
        let pattern_of = |tile| {
            narrow(
                databases.iter().position(|database| database.space.orders.has(tile)).unwrap_or(0),
            )
        };
        let mut views = View::all(goal, &target)
            .map(|view| SplitView { view, patterns: view.tiles.map(pattern_of) });
        let lookup = |database: &'a PatternDatabase| Lookup {
            space: &database.space,
            bits: database.bits(),
        };
        Patterns {
            databases,
            lookups: databases.iter().map(lookup).collect(),
            view: views.next().expect("the canonical symmetry fits"),
            mirror: views.next(),
        }
    }

    /// Finds each pattern's distance by walking down its database.
    fn state_in(&self, SplitView { view, .. }: &SplitView, board: &Board) -> Result<ViewState> {
        let board = view.board(board);
        let mut state = ViewState::default();
        for (pattern, database) in self.databases.iter().enumerate() {
            let placement = database.space.orders.placement(board.tiles());
            let distance = database.distance(placement, board.blank())?;
            state.apply(Change { pattern, state: PatternState { placement, distance } });
        }
        Ok(state)
    }

    /// What becomes of the pattern that holds the sliding tile. The masks spare bounds checks.
    #[inline(always)]
    fn slide(
        &self,
        SplitView { view, patterns }: &SplitView,
        state: &ViewState,
        tile: u8,
        Slide { blank, to }: Slide,
    ) -> Change {
        let pattern = usize::from(patterns[usize::from(tile & 15)]) % MAX_PATTERNS;
        let Lookup { space, bits } = self.lookups[pattern];
        let PatternState { placement, distance } = state.patterns[pattern];
        let left = usize::from(view.cells[to & 15]);
        let taken = usize::from(view.cells[blank & 15]);
        let placement = space.orders.after(placement, left, taken);
        let position = space.position(placement, left);
        let bit = bits[narrow::<usize>(position / 8)] >> (position % 8) & 1;
        // The distance goes up or down by one, and those two differ in bit 1.
        let farther = distance.wrapping_add(1);
        let distance = farther.wrapping_sub((farther ^ bit << 1) & 2);
        Change { pattern, state: PatternState { placement, distance } }
    }
}

impl ViewState {
    #[inline(always)]
    fn total_after(&self, change: &Change) -> u32 {
        self.total + u32::from(change.state.distance)
            - u32::from(self.patterns[change.pattern].distance)
    }

    /// Makes the change, and gives the one that undoes it.
    #[inline(always)]
    fn apply(&mut self, change: Change) -> Change {
        self.total = self.total_after(&change);
        Change {
            state: std::mem::replace(&mut self.patterns[change.pattern], change.state),
            ..change
        }
    }
}

impl LowerBound for Patterns<'_> {
    type Position = PatternBoard;
    /// For the plain view, and for the mirrored one.
    type Preview = [Change; 2];

    fn start(&self, board: &Board) -> Result<(PatternBoard, u32)> {
        let mut position = PatternBoard::default();
        position.tiles[..board.tiles().len()].copy_from_slice(board.tiles());
        position.plain = self.state_in(&self.view, board)?;
        if let Some(mirror) = &self.mirror {
            position.mirrored = self.state_in(mirror, board)?;
        }
        let bound = position.plain.total.max(position.mirrored.total);
        Ok((position, bound))
    }

    #[inline(always)]
    fn preview(&self, state: &mut PatternBoard, step: Slide) -> ([Change; 2], u32) {
        let tile = state.tiles[step.to % 16];
        let plain = self.slide(&self.view, &state.plain, tile, step);
        let mirrored = match &self.mirror {
            Some(view) => self.slide(view, &state.mirrored, tile, step),
            None => Change::default(),
        };
        let bound = state.plain.total_after(&plain).max(state.mirrored.total_after(&mirrored));
        ([plain, mirrored], bound)
    }

    #[inline(always)]
    fn descend(
        &self,
        state: &mut PatternBoard,
        step: Slide,
        [plain, mirrored]: [Change; 2],
        inner: impl FnOnce(&mut PatternBoard) -> bool,
    ) -> bool {
        let blank = step.blank % 16;
        let to = step.to % 16;
        let undo_plain = state.plain.apply(plain);
        let undo_mirrored = state.mirrored.apply(mirrored);
        state.tiles.swap(blank, to);
        let is_over = inner(state);
        state.tiles.swap(blank, to);
        state.plain.apply(undo_plain);
        state.mirrored.apply(undo_mirrored);
        is_over
    }
}
