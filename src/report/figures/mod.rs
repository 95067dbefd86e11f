//! Boards, plots and search trees as SVG.

pub(crate) mod drawing;
pub(crate) mod latex;
pub(crate) mod plot;
mod scatter;
pub(crate) mod state;
mod tree;

pub(crate) use scatter::{Coordinates, Dot, WeightedPoint, paired_scatter, scatter};
pub(crate) use tree::{Tree, nodes_on_solution};
