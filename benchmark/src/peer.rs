//! The puzzle as one would write it for the `pathfinding` crate: a small array that is copied,
//! and no allocation for a node's children.

use slidespace::Board;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State<const CELLS: usize>([u8; CELLS]);

impl<const CELLS: usize> State<CELLS> {
    const SIDE: usize = CELLS.isqrt();

    pub fn new(board: &Board) -> Self {
        State(board.tiles().try_into().unwrap())
    }

    /// In the order LURD.
    pub fn children(&self) -> impl Iterator<Item = Self> + use<CELLS> {
        let (state, side) = (*self, Self::SIDE);
        let blank = state.0.iter().position(|&it| it == 0).unwrap();
        let cells = [
            (blank % side > 0).then(|| blank - 1),
            blank.checked_sub(side),
            (blank % side + 1 < side).then_some(blank + 1),
            (blank + side < CELLS).then_some(blank + side),
        ];
        cells.into_iter().flatten().map(move |cell| {
            let mut child = state;
            child.0.swap(blank, cell);
            child
        })
    }

    pub fn steps(&self) -> impl Iterator<Item = (Self, u32)> + use<CELLS> {
        self.children().map(|it| (it, 1))
    }

    /// Each tile's cell and its home in the ordered goal.
    fn placed(&self) -> impl Iterator<Item = (usize, usize)> {
        self.0
            .iter()
            .enumerate()
            .filter(|it| *it.1 != 0)
            .map(|(cell, &it)| (cell, usize::from(it) - 1))
    }

    pub fn manhattan(&self) -> u32 {
        let side = Self::SIDE;
        self.placed()
            .map(|(a, b)| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side))
            .sum::<usize>() as u32
    }

    pub fn misplaced(&self) -> u32 {
        self.placed().filter(|(cell, home)| cell != home).count() as u32
    }
}
