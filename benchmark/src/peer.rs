//! The 8-puzzle at its best for the `pathfinding` crate. A board is one word, which holds its blank's
//! cell and its heuristics too, and a move adds one entry of a table to that word.

use slidespace::Board;

const SIDE: usize = 3;
const CELLS: usize = SIDE * SIDE;
/// Where the fields of a word begin. Below them are four bits for each cell.
const BLANK: usize = 40;
const MANHATTAN: usize = 48;
const MISPLACED: usize = 56;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State(u64);

/// The moves of the blank from one cell.
#[derive(Clone, Copy)]
struct Moves {
    count: usize,
    /// Where it goes: left, up, right and down, as far as it can.
    cells: [usize; 4],
    /// By the tile that stands there, what the move adds to the word.
    changes: [[u64; 16]; 4],
}

/// What a tile in a cell adds to a word, for the ordered goal.
const fn term(tile: usize, cell: usize) -> u64 {
    if tile == 0 {
        return (cell as u64) << BLANK;
    }
    let home = tile - 1;
    let steps = (cell / SIDE).abs_diff(home / SIDE) + (cell % SIDE).abs_diff(home % SIDE);
    (tile as u64) << (4 * cell) | (steps as u64) << MANHATTAN | ((steps > 0) as u64) << MISPLACED
}

static MOVES: [Moves; CELLS] = {
    let mut all = [Moves { count: 0, cells: [0; 4], changes: [[0; 16]; 4] }; CELLS];
    let mut turn = 0;
    while turn < 4 * CELLS {
        let (blank, direction) = (turn / 4, turn % 4);
        turn += 1;
        let to = match direction {
            0 if blank % SIDE > 0 => blank - 1,
            1 if blank >= SIDE => blank - SIDE,
            2 if blank % SIDE + 1 < SIDE => blank + 1,
            3 if blank + SIDE < CELLS => blank + SIDE,
            _ => continue,
        };
        let moves = &mut all[blank];
        moves.cells[moves.count] = to;
        let mut tile = 1;
        while tile < CELLS {
            let before = term(tile, to) + term(0, blank);
            moves.changes[moves.count][tile] =
                (term(tile, blank) + term(0, to)).wrapping_sub(before);
            tile += 1;
        }
        moves.count += 1;
    }
    all
};

impl State {
    pub fn new(board: &Board) -> State {
        State(board.tiles().iter().enumerate().map(|(cell, &tile)| term(tile.into(), cell)).sum())
    }

    /// Each child, with the tile that slid.
    pub fn heavy_steps(&self) -> impl Iterator<Item = (State, u32)> + use<> {
        let word = self.0;
        let moves = &MOVES[(word >> BLANK & 15) as usize];
        moves.cells[..moves.count].iter().zip(&moves.changes).map(move |(cell, changes)| {
            let tile = word >> (4 * cell) & 15;
            (State(word.wrapping_add(changes[tile as usize])), tile as u32)
        })
    }

    pub fn children(&self) -> impl Iterator<Item = State> + use<> {
        self.heavy_steps().map(|(child, _)| child)
    }

    /// The children, each with the cost of its move.
    pub fn steps(&self) -> impl Iterator<Item = (State, u32)> + use<> {
        self.children().map(|child| (child, 1))
    }

    pub fn manhattan(&self) -> u32 {
        u32::from((self.0 >> MANHATTAN) as u8)
    }

    pub fn misplaced(&self) -> u32 {
        (self.0 >> MISPLACED) as u32
    }
}
