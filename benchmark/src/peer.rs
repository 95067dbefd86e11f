//! The puzzle as one would write it for the `pathfinding` crate: a small array that is copied,
//! and no allocation for a node's children.

use slidespace::Board;

/// A square board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State<const CELLS: usize> {
    /// In row order, with 0 for the blank.
    tiles: [u8; CELLS],
}

impl<const CELLS: usize> State<CELLS> {
    const SIDE: usize = CELLS.isqrt();

    pub fn new(board: &Board) -> Self {
        State { tiles: board.tiles().try_into().unwrap() }
    }

    /// The states after the blank moves left, up, right and down, in that order.
    pub fn children(&self) -> impl Iterator<Item = Self> + use<CELLS> {
        let state = *self;
        let side = Self::SIDE;
        let blank = state.tiles.iter().position(|&tile| tile == 0).unwrap();
        // Where the blank goes, or `None` at an edge. A fixed array needs no allocation.
        let cells = [
            (blank % side > 0).then(|| blank - 1),
            blank.checked_sub(side),
            (blank % side + 1 < side).then_some(blank + 1),
            (blank + side < CELLS).then_some(blank + side),
        ];
        cells.into_iter().flatten().map(move |cell| {
            let mut child = state;
            child.tiles.swap(blank, cell);
            child
        })
    }

    /// The children, each with the cost of its move.
    pub fn steps(&self) -> impl Iterator<Item = (Self, u32)> + use<CELLS> {
        self.children().map(|child| (child, 1))
    }

    /// The same, where a move costs the number on its tile.
    pub fn heavy_steps(&self) -> impl Iterator<Item = (Self, u32)> + use<CELLS> {
        let blank = self.tiles.iter().position(|&tile| tile == 0).unwrap();
        self.children().map(move |child| (child, child.tiles[blank].into()))
    }

    /// Each tile's cell and its home in the ordered goal.
    fn placed(&self) -> impl Iterator<Item = (usize, usize)> {
        self.tiles
            .iter()
            .enumerate()
            .filter(|&(_, &tile)| tile != 0)
            .map(|(cell, &tile)| (cell, usize::from(tile) - 1))
    }

    pub fn manhattan(&self) -> u32 {
        let side = Self::SIDE;
        self.placed()
            .map(|(cell, home)| {
                (cell / side).abs_diff(home / side) + (cell % side).abs_diff(home % side)
            })
            .sum::<usize>() as u32
    }

    pub fn misplaced(&self) -> u32 {
        self.placed().filter(|(cell, home)| cell != home).count() as u32
    }
}
