//! What the unit tests share.

use crate::puzzle::{Board, Shape};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use std::ops::RangeInclusive;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() }
}

pub fn boards_of(shape: Shape) -> impl Strategy<Value = Board> {
    let tiles = Just(Board::ordered(shape).tiles().to_vec()).prop_shuffle();
    tiles.prop_map(move |tiles| Board::new(shape, &tiles).unwrap())
}

pub fn boards(
    rows: RangeInclusive<usize>,
    columns: RangeInclusive<usize>,
) -> impl Strategy<Value = Board> {
    (rows, columns).prop_flat_map(|(rows, columns)| boards_of(Shape::new(rows, columns).unwrap()))
}
