//! Which boards count as solved.

use super::{Board, Shape, Tiles};
use std::fmt;
use std::sync::Arc;

/// The name of [`Goal::InOrder`].
pub(crate) const IN_ORDER: &str = "in-order";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Goal {
    /// Every tile in a cell of its own.
    Exact(Board),
    /// At least two of the tiles and the blank may be anywhere that the others are not.
    Partial {
        /// It has the free ones in the free cells, ascending with the blank last.
        example: Board,
        /// By tile, with the blank as 0.
        is_named: Arc<[bool]>,
    },
    /// The tiles in order, with the blank anywhere. The board is the ordered one.
    InOrder(Board),
}

impl Goal {
    /// The goal that `name` stands for, if it is a board's name or [`IN_ORDER`].
    pub fn named(name: &str, shape: Shape) -> Option<Goal> {
        let plain = name.trim().trim_matches(['"', '\'']).replace(['_', ' '], "-");
        if plain.eq_ignore_ascii_case(IN_ORDER) {
            return Some(Goal::InOrder(Board::ordered(shape)));
        }
        Board::named_goal(name, shape).map(Goal::Exact)
    }

    /// From each cell's tile, or `None` for any. The tiles must differ, and be the shape's.
    pub fn with_wildcards(shape: Shape, cells: &[Option<u8>]) -> Goal {
        let mut is_named = vec![false; shape.cells()];
        cells.iter().flatten().for_each(|&tile| is_named[usize::from(tile)] = true);
        let all = Board::ordered(shape);
        let mut free = all.tiles().iter().copied().filter(|&tile| !is_named[usize::from(tile)]);
        let tiles: Tiles = cells.iter().filter_map(|cell| cell.or_else(|| free.next())).collect();
        let example = Board::trusted(shape, &tiles);
        match cells.iter().filter(|cell| cell.is_none()).count() {
            0 | 1 => Goal::Exact(example),
            _ => Goal::Partial { example, is_named: is_named.into() },
        }
    }

    /// One board that meets it.
    pub fn example(&self) -> &Board {
        match self {
            Goal::Exact(example) | Goal::Partial { example, .. } | Goal::InOrder(example) => {
                example
            }
        }
    }

    /// Whether it matters where this tile is, or the blank as 0.
    pub fn names(&self, tile: u8) -> bool {
        match self {
            Goal::Exact(_) => true,
            Goal::Partial { is_named, .. } => is_named[usize::from(tile)],
            Goal::InOrder(_) => tile != 0,
        }
    }

    pub fn is_met(&self, tiles: &[u8]) -> bool {
        let wanted = self.example().tiles();
        match self {
            Goal::Exact(_) => tiles == wanted,
            Goal::Partial { .. } => tiles
                .iter()
                .zip(wanted)
                .all(|(tile, &wanted)| *tile == wanted || !self.names(wanted)),
            Goal::InOrder(_) => tiles.iter().filter(|&&tile| tile != 0).is_sorted(),
        }
    }

    /// The tiles whose place matters, in the row order of the [example](Goal::example).
    pub fn named_tiles(&self) -> Vec<u8> {
        let tiles = self.example().tiles().iter().copied();
        tiles.filter(|&tile| tile != 0 && self.names(tile)).collect()
    }

    /// A board that meets it, for each cell in which it allows the blank.
    pub fn boards_by_blank(&self) -> Vec<Board> {
        let example = self.example();
        let with_blank = |cell: usize| {
            let mut tiles = Tiles::from_slice(example.tiles());
            match self {
                Goal::InOrder(_) => tiles[cell..].rotate_right(1),
                _ if self.names(tiles[cell]) => return None,
                _ => tiles.swap(cell, example.blank()),
            }
            Some(Board::trusted(example.shape(), &tiles))
        };
        if self.names(0) {
            return vec![example.clone()];
        }
        (0..example.shape().cells()).filter_map(with_blank).collect()
    }

    /// Every board that meets it. A partial goal may have very many.
    pub fn boards(&self) -> Vec<Board> {
        let mut boards = self.boards_by_blank();
        let is_free = |tile| tile != 0 && !self.names(tile);
        // Each free tile in turn trades places with itself, and with each free one below it.
        for tile in self.example().tiles().iter().copied().filter(|&tile| is_free(tile)) {
            for board in std::mem::take(&mut boards) {
                let cells = board.cells_of_tiles();
                boards.extend((1..=tile).filter(|&other| is_free(other)).map(|other| {
                    let mut tiles = Tiles::from_slice(board.tiles());
                    tiles.swap(cells[usize::from(tile)].into(), cells[usize::from(other)].into());
                    Board::trusted(board.shape(), &tiles)
                }));
            }
        }
        boards
    }

    /// The cells of the first two tiles that may be anywhere. Swapping those takes a board that meets the goal
    /// to one in the other half of the space.
    fn free_pair(&self) -> Option<[usize; 2]> {
        let cells = self.example().tiles().iter().enumerate();
        let mut free = cells.filter(|&(_, &tile)| tile != 0 && !self.names(tile));
        Some([free.next()?.0, free.next()?.0])
    }

    /// A board that meets it and that `board` can reach, with the blank as late as can be.
    pub fn example_for(&self, board: &Board) -> Option<Board> {
        let example = self.example();
        if board.can_reach(example) {
            return Some(example.clone());
        }
        let Some([one, other]) = self.free_pair() else {
            return self.boards_by_blank().into_iter().rfind(|other| board.can_reach(other));
        };
        let mut tiles = Tiles::from_slice(example.tiles());
        tiles.swap(one, other);
        Some(Board::trusted(example.shape(), &tiles))
    }

    /// Its name if it has one, and else its text.
    pub fn shortest_text(&self) -> String {
        let is_named =
            |name: &&str| Goal::named(name, self.example().shape()).as_ref() == Some(self);
        super::GOAL_NAMES.into_iter().find(is_named).map_or_else(|| self.to_string(), String::from)
    }

    /// As rows of tiles, with `?` for any.
    pub fn drawn(&self) -> String {
        if let Goal::InOrder(example) = self { example.to_string() } else { self.to_string() }
    }

    pub fn meaning(&self) -> String {
        match self {
            Goal::Exact(_) => format!("{self}, with 0 for the blank"),
            Goal::Partial { .. } => format!("{self}, with ? for any tile and 0 for the blank"),
            Goal::InOrder(_) => "in-order: the tiles in order, with the blank anywhere".into(),
        }
    }

    /// Whether every board of its shape can reach it.
    pub fn suits_both_halves(&self) -> bool {
        match self {
            Goal::Exact(_) => false,
            Goal::InOrder(example) => example.shape().columns().is_multiple_of(2),
            Goal::Partial { example, .. } => {
                self.free_pair().is_some()
                    || self.boards_by_blank().iter().any(|other| !other.can_reach(example))
            }
        }
    }
}

/// A board as it prints, with `?` for each tile that is not `is_shown`.
fn masked_text(board: &Board, is_shown: impl Fn(u8) -> bool) -> String {
    let cell = |&tile: &u8| if is_shown(tile) { tile.to_string() } else { "?".into() };
    let row = |tiles: &[u8]| tiles.iter().map(cell).collect::<Vec<_>>().join(" ");
    board.tiles().chunks(board.shape().columns()).map(row).collect::<Vec<_>>().join("/")
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Goal::Exact(board) => board.fmt(f),
            Goal::Partial { example, .. } => f.pad(&masked_text(example, |tile| self.names(tile))),
            Goal::InOrder(_) => f.pad(IN_ORDER),
        }
    }
}
