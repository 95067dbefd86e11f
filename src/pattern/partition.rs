//! Which tiles make up each pattern.

use super::{MAX_PATTERN_CELLS, MAX_PATTERN_TILES};
use crate::error::{Error, Result, bad_input, excerpt};
use crate::puzzle::{Board, Symmetry};
use std::fmt;
use std::str::FromStr;

/// The most tiles in one pattern.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tier {
    /// For `h=pdb`, which keeps a byte a state.
    Classic = 6,
    /// What the solver builds on first use.
    Small = 7,
    /// Built only when asked.
    Large = 8,
}

/// Disjoint groups of tiles, written `1-4/5+7/6+8`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Partition(pub Vec<Vec<u8>>);

impl Partition {
    /// Blocks of the goal, turned so that its blank comes early.
    pub fn standard(goal: &Board, tier: Tier) -> Partition {
        let (shape, symmetry) = (goal.shape(), Symmetry::canonical(goal));
        let mut tiles: Vec<(usize, u8)> =
            (0..shape.cells()).map(|it| (symmetry.cell(shape, it), goal.tiles()[it])).collect();
        tiles.retain(|&(_, tile)| tile != 0);
        tiles.sort_unstable();
        let group = |tiles: &[(usize, u8)]| tiles.iter().map(|&(_, tile)| tile).collect();
        if (shape.rows(), shape.columns(), tier) == (4, 4, Tier::Classic) {
            // The top row, and the left and right halves of the rest.
            let block = |&(cell, _): &(usize, u8)| if cell < 4 { 2 } else { cell % 4 / 2 };
            tiles.sort_by_key(block);
            return Partition(tiles.chunk_by(|a, b| block(a) == block(b)).map(group).collect());
        }
        let most = (tier as usize).min(tiles.len().div_ceil(2));
        // Of the ways tried on Korf's boards, these leave the least search.
        match tier {
            Tier::Small => Partition(tiles.chunks(most).map(group).collect()),
            _ => Partition(tiles.rchunks(most).map(group).collect()),
        }
    }

    pub fn require_fit(&self, goal: &Board) -> Result<()> {
        let shape = goal.shape();
        match self.0.iter().flatten().find(|&&tile| usize::from(tile) >= shape.cells()) {
            Some(tile) => Err(bad_input!("h=pdb names tile {tile}, which a {shape} board lacks")),
            None => Ok(()),
        }
    }
}

impl FromStr for Partition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Partition> {
        let tile = |text: &str| {
            let known = 1..MAX_PATTERN_CELLS as u8;
            text.trim().parse().ok().filter(|it| known.contains(it)).ok_or_else(|| {
                bad_input!(
                    "'{}' is not a tile from 1 to 15: write patterns as pdb:1-4/5+7/6+8",
                    excerpt(text)
                )
            })
        };
        let mut groups: Vec<Vec<u8>> = Vec::new();
        for group in text.split('/') {
            let mut tiles = Vec::new();
            for span in group.split('+') {
                let (first, last) = span.split_once('-').unwrap_or((span, span));
                let (first, last): (u8, u8) = (tile(first)?, tile(last)?);
                for tile in first.min(last)..=first.max(last) {
                    if groups.iter().flatten().chain(&tiles).any(|&it| it == tile) {
                        return Err(bad_input!("h=pdb names tile {tile} twice"));
                    }
                    tiles.push(tile);
                }
            }
            if tiles.len() > MAX_PATTERN_TILES {
                let count = tiles.len();
                return Err(bad_input!(
                    "a pattern has at most {MAX_PATTERN_TILES} tiles, not {count}"
                ));
            }
            tiles.sort_unstable();
            groups.push(tiles);
        }
        Ok(Partition(groups))
    }
}

impl fmt::Display for Partition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let span = |tiles: &[u8]| match tiles {
            [first, .., last] => format!("{first}-{last}"),
            _ => tiles[0].to_string(),
        };
        let group = |tiles: &Vec<u8>| {
            tiles.chunk_by(|a, b| a + 1 == *b).map(span).collect::<Vec<_>>().join("+")
        };
        f.write_str(&self.0.iter().map(group).collect::<Vec<_>>().join("/"))
    }
}
