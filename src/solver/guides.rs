//! The lower bounds that steer the solver. Each has the parity of the true distance, and is 0
//! only at the goal.

use super::cache::canonical_goal;
use crate::error::Result;
use crate::heuristic::Conflicts;
use crate::pattern::{PatternDatabase, PatternSpace, Placement};
use crate::puzzle::{Board, Symmetry, Tiles};

pub(super) trait Guide: Sync {
    type State: Clone + Send + Sync;

    /// The board's state and lower bound.
    fn start(&self, board: &Board) -> Result<(Self::State, u32)>;

    /// Moves the blank, runs `inner` unless the bound is then over `room`, and moves it back.
    fn descend(
        &self,
        state: &mut Self::State,
        step: (usize, usize),
        room: u32,
        inner: impl FnOnce(&mut Self::State) -> bool,
    ) -> bool;
}

impl Guide for Conflicts {
    type State = (Tiles, u32);

    fn start(&self, board: &Board) -> Result<(Self::State, u32)> {
        let estimate = self.estimate(board.tiles());
        Ok(((Tiles::from_slice(board.tiles()), estimate), estimate))
    }

    #[inline(always)]
    fn descend(
        &self,
        state: &mut Self::State,
        (blank, to): (usize, usize),
        room: u32,
        inner: impl FnOnce(&mut Self::State) -> bool,
    ) -> bool {
        let before = state.1;
        state.1 = self.slide(before, &mut state.0, blank, to);
        let is_over = state.1 <= room && inner(state);
        state.0.swap(blank, to);
        state.1 = before;
        is_over
    }
}

const MAX_PATTERNS: usize = 4;

/// Additive pattern databases, looked up in one view of the board or in two mirrored ones.
pub(super) struct Patterns<'a> {
    databases: &'a [PatternDatabase],
    bits: Vec<(&'a PatternSpace, &'a [u8])>,
    view: View,
    mirror: Option<View>,
}

/// Carries the user's cells and tiles over to those of the databases.
#[derive(Clone, Copy, Default)]
struct View {
    cells: [u8; 16],
    tiles: [u8; 16],
    patterns: [u8; 16],
}

#[derive(Clone, Default)]
pub(super) struct Standing {
    tiles: [u8; 16],
    /// For each view, each pattern's placement and distance.
    parts: [[(Placement, u8); MAX_PATTERNS]; 2],
    totals: [u32; 2],
}

impl<'a> Patterns<'a> {
    pub fn new(goal: &Board, databases: &'a [PatternDatabase]) -> Result<Self> {
        let (shape, target) = (goal.shape(), canonical_goal(goal));
        let fits = |it: &Symmetry| {
            (it.shape(shape), it.cell(shape, goal.blank())) == (target.shape(), target.blank())
        };
        let mut views = Symmetry::all().filter(fits).map(|symmetry| {
            let mut view = View::default();
            for (cell, &tile) in goal.tiles().iter().enumerate() {
                let image = target.tiles()[symmetry.cell(shape, cell)];
                view.cells[cell] = symmetry.cell(shape, cell) as u8;
                view.tiles[usize::from(tile)] = image;
                view.patterns[usize::from(tile)] =
                    databases.iter().position(|it| it.space.has(image)).unwrap_or(0) as u8;
            }
            view
        });
        let bits = databases.iter().map(|it| Ok((&it.space, it.bits()?))).collect::<Result<_>>()?;
        let view = views.next().expect("the canonical symmetry fits");
        Ok(Patterns { databases, bits, view, mirror: views.next() })
    }

    /// The pattern that holds the sliding tile, with its new placement and distance.
    #[inline(always)]
    fn slide(
        &self,
        view: &View,
        parts: &[(Placement, u8); MAX_PATTERNS],
        tile: u8,
        (blank, to): (usize, usize),
    ) -> (usize, (Placement, u8)) {
        let pattern = usize::from(view.patterns[usize::from(tile & 15)]) % MAX_PATTERNS;
        let ((space, bits), (placement, distance)) = (self.bits[pattern], parts[pattern]);
        let [left, taken] = [to, blank].map(|cell| usize::from(view.cells[cell & 15]));
        let placement = space.after(placement, left, taken);
        let position = space.position(placement, left);
        let bit = bits[(position / 8) as usize] >> (position % 8) & 1;
        // The distance goes up or down by one, and those two differ in bit 1.
        let farther = distance.wrapping_add(1);
        (pattern, (placement, farther.wrapping_sub((farther ^ bit << 1) & 2)))
    }
}

impl Standing {
    /// Puts in one pattern's new part, and gives the old.
    #[inline(always)]
    fn swap(
        &mut self,
        view: usize,
        (pattern, part): (usize, (Placement, u8)),
    ) -> (usize, (Placement, u8)) {
        let old = std::mem::replace(&mut self.parts[view][pattern], part);
        self.totals[view] = self.total_with(view, part.1, old.1);
        (pattern, old)
    }

    #[inline(always)]
    fn total_with(&self, view: usize, new: u8, old: u8) -> u32 {
        self.totals[view] + u32::from(new) - u32::from(old)
    }
}

impl Guide for Patterns<'_> {
    type State = Standing;

    fn start(&self, board: &Board) -> Result<(Standing, u32)> {
        let (mut state, cells) = (Standing::default(), board.tiles().len());
        state.tiles[..cells].copy_from_slice(board.tiles());
        for (place, view) in [self.view].into_iter().chain(self.mirror).enumerate() {
            let mut tiles = [0; 16];
            for (&cell, &tile) in view.cells.iter().zip(board.tiles()) {
                tiles[usize::from(cell)] = view.tiles[usize::from(tile)];
            }
            for (pattern, database) in self.databases.iter().enumerate() {
                let placement = database.space.placement(&tiles[..cells]);
                let distance = database.distance(placement, view.cells[board.blank()].into())?;
                state.swap(place, (pattern, (placement, distance)));
            }
        }
        let bound = state.totals[0].max(state.totals[1]);
        Ok((state, bound))
    }

    #[inline(always)]
    fn descend(
        &self,
        state: &mut Standing,
        step: (usize, usize),
        room: u32,
        inner: impl FnOnce(&mut Standing) -> bool,
    ) -> bool {
        let (blank, to) = (step.0 & 15, step.1 & 15);
        let tile = state.tiles[to];
        let is_over_room = |view: usize, &(pattern, (_, distance)): &(usize, (Placement, u8))| {
            state.total_with(view, distance, state.parts[view][pattern].1) > room
        };
        let plain = self.slide(&self.view, &state.parts[0], tile, step);
        if is_over_room(0, &plain) {
            return false;
        }
        let mirrored =
            self.mirror.as_ref().map(|view| self.slide(view, &state.parts[1], tile, step));
        if mirrored.is_some_and(|it| is_over_room(1, &it)) {
            return false;
        }
        let (plain, mirrored) = (state.swap(0, plain), mirrored.map(|it| state.swap(1, it)));
        state.tiles.swap(blank, to);
        let is_over = inner(state);
        state.tiles.swap(blank, to);
        state.swap(0, plain);
        if let Some(mirrored) = mirrored {
            state.swap(1, mirrored);
        }
        is_over
    }
}
