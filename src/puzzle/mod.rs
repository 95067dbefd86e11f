//! Shapes, boards and moves.

mod board;
mod moves;
mod shape;
mod symmetry;

pub use board::Board;
pub(crate) use board::{GOAL_NAMES, Tiles, tile_fault};
pub use moves::Move;
pub(crate) use moves::letters;
pub use shape::Shape;
pub(crate) use shape::{MAX_CELLS, Neighbours};
pub(crate) use symmetry::Symmetry;
