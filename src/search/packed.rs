//! The fast space for boards of up to 16 cells: a board is one word, numbered when it is met.

use super::space::{Space, State};
use crate::heuristic::Estimator;
use crate::puzzle::{Board, Move, Neighbours, Shape};
use rustc_hash::FxHashMap;

pub(super) const MAX_PACKED_CELLS: usize = 16;

#[derive(Clone, Copy)]
struct Entry {
    /// Four bits a cell, the first cell lowest.
    tiles: u64,
    estimate: u32,
    blank: u8,
    /// The move back to the state that it was first reached from, and that state.
    origin: Option<(Move, State)>,
}

pub(super) struct Packed<'a> {
    neighbours: Neighbours,
    estimator: &'a Estimator,
    entries: Vec<Entry>,
    /// Keyed by halves, which spares each slot four bytes of padding.
    known: FxHashMap<(u32, u32), State>,
}

pub(super) fn pack(board: &Board) -> u64 {
    board.tiles().iter().rev().fold(0, |word, &tile| word << 4 | u64::from(tile))
}

impl<'a> Packed<'a> {
    pub fn new(shape: Shape, estimator: &'a Estimator) -> Self {
        Packed {
            neighbours: shape.neighbours(),
            estimator,
            entries: Vec::new(),
            known: FxHashMap::default(),
        }
    }

    #[inline]
    fn number(&mut self, tiles: u64, entry: impl FnOnce() -> Entry) -> State {
        *self.known.entry((tiles as u32, (tiles >> 32) as u32)).or_insert_with(|| {
            self.entries.push(entry());
            self.entries.len() as State - 1
        })
    }
}

impl Space for Packed<'_> {
    fn reset(&mut self) {
        self.entries.clear();
        // A table that one hard search grew would slow down all the easy ones after it.
        self.known.clear();
        self.known.shrink_to(1 << 16);
    }

    fn state(&mut self, board: &Board) -> State {
        let (tiles, estimate) = (pack(board), self.estimator.estimate(board.tiles()));
        self.number(tiles, || Entry { tiles, estimate, blank: board.blank() as u8, origin: None })
    }

    #[inline]
    fn after(&mut self, state: State, direction: Move) -> Option<State> {
        let parent = self.entries[state as usize];
        if let Some((_, origin)) = parent.origin.filter(|it| it.0 == direction) {
            return Some(origin);
        }
        let (blank, to) = (
            usize::from(parent.blank),
            self.neighbours[usize::from(parent.blank)][direction as usize]?,
        );
        let tile = parent.tiles >> (4 * to) & 15;
        let (tiles, estimator, cells) = (
            parent.tiles ^ tile << (4 * to) ^ tile << (4 * blank),
            self.estimator,
            self.neighbours.len(),
        );
        Some(self.number(tiles, || {
            let estimate = match estimator {
                Estimator::Additive(it) => {
                    parent.estimate.wrapping_add_signed(it.change(tile as u8, blank, to.into()))
                }
                other => {
                    let mut unpacked: [u8; 16] =
                        std::array::from_fn(|cell| (parent.tiles >> (4 * cell) & 15) as u8);
                    other.slide(parent.estimate, &mut unpacked[..cells], blank, to.into())
                }
            };
            Entry { tiles, estimate, blank: to, origin: Some((direction.opposite(), state)) }
        }))
    }

    fn slot(&self, state: State) -> usize {
        state as usize
    }

    fn estimate(&self, state: State) -> u32 {
        self.entries[state as usize].estimate
    }

    fn bytes(&self) -> usize {
        size_of_val(self.entries.as_slice()) + 15 * self.known.capacity()
    }
}
