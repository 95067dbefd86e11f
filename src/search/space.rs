//! How the loop sees boards: as numbers.

use crate::heuristic::Estimator;
use crate::puzzle::{Board, Move, Neighbours, Shape};
use crate::rank::{Code, Stepper};
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

pub(crate) type State = u32;

pub(crate) trait Space {
    /// Forgets the last search's states, where they were made on the way.
    fn reset(&mut self) {}
    fn state(&mut self, board: &Board) -> State;
    fn after(&mut self, state: State, direction: Move) -> Option<State>;
    /// A small number of the state's own, to index arrays with.
    fn slot(&self, state: State) -> usize;
    fn estimate(&self, state: State) -> u32;
    fn bytes(&self) -> usize {
        0
    }
}

/// The plain space, for boards of any size: states are numbered as they are met.
pub(crate) struct Interned<'a> {
    shape: Shape,
    neighbours: Neighbours,
    estimator: &'a Estimator,
    tiles: Vec<u8>,
    blanks_and_estimates: Vec<(u8, u32)>,
    known: HashTable<State>,
}

impl<'a> Interned<'a> {
    pub fn new(shape: Shape, estimator: &'a Estimator) -> Self {
        let (tiles, blanks_and_estimates) = Default::default();
        let known = HashTable::new();
        Interned {
            shape,
            neighbours: shape.neighbours(),
            estimator,
            tiles,
            blanks_and_estimates,
            known,
        }
    }

    pub fn board(&self, state: State) -> Board {
        let cells = self.shape.cells();
        Board::trusted(self.shape, &self.tiles[state as usize * cells..][..cells])
    }

    /// Numbers the tiles that were just appended, and takes them off again if they are known.
    fn intern_last(&mut self, blank: usize, estimate: u32) -> State {
        let (cells, new) = (self.shape.cells(), self.blanks_and_estimates.len() as State);
        let tiles = |state: State| &self.tiles[state as usize * cells..][..cells];
        let hash = |&state: &State| FxBuildHasher.hash_one(tiles(state));
        match self.known.entry(hash(&new), |&it| tiles(it) == tiles(new), hash) {
            Entry::Occupied(entry) => {
                self.tiles.truncate(new as usize * cells);
                *entry.get()
            }
            Entry::Vacant(entry) => {
                self.blanks_and_estimates.push((blank as u8, estimate));
                *entry.insert(new).get()
            }
        }
    }
}

impl Space for Interned<'_> {
    fn reset(&mut self) {
        self.tiles.clear();
        self.blanks_and_estimates.clear();
        self.known = HashTable::new();
    }

    fn state(&mut self, board: &Board) -> State {
        self.tiles.extend_from_slice(board.tiles());
        self.intern_last(board.blank(), self.estimator.estimate(board.tiles()))
    }

    fn after(&mut self, state: State, direction: Move) -> Option<State> {
        let (blank, estimate) = self.blanks_and_estimates[state as usize];
        let to = usize::from(self.neighbours[usize::from(blank)][direction as usize]?);
        let (cells, end) = (self.shape.cells(), self.tiles.len());
        self.tiles.extend_from_within(state as usize * cells..(state as usize + 1) * cells);
        let estimate = self.estimator.slide(estimate, &mut self.tiles[end..], blank.into(), to);
        Some(self.intern_last(to, estimate))
    }

    fn slot(&self, state: State) -> usize {
        state as usize
    }

    fn estimate(&self, state: State) -> u32 {
        self.blanks_and_estimates[state as usize].1
    }

    fn bytes(&self) -> usize {
        self.tiles.len() + 8 * self.blanks_and_estimates.len() + 6 * self.known.capacity()
    }
}

/// The fast space, for boards of up to 12 cells: a state is its [`Code`].
pub(crate) struct Dense<'a> {
    pub stepper: &'a Stepper,
    /// By dense index. Empty for a blind search.
    pub estimates: &'a [u32],
}

impl Space for Dense<'_> {
    fn state(&mut self, board: &Board) -> Code {
        self.stepper.code(board.tiles())
    }

    #[inline]
    fn after(&mut self, state: Code, direction: Move) -> Option<Code> {
        self.stepper.after(state, direction)
    }

    #[inline]
    fn slot(&self, state: Code) -> usize {
        self.stepper.index(state)
    }

    #[inline]
    fn estimate(&self, state: Code) -> u32 {
        self.estimates.get(self.slot(state)).copied().unwrap_or(0)
    }
}
