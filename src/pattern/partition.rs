//! Which tiles make up each pattern.

use super::MAX_PATTERN_TILES;
use crate::error::{Error, Result, bad_input};
use crate::limits::MAX_PATTERN_CELLS;
use crate::numbers::narrow;
use crate::puzzle::{Board, Goal, Symmetry};
use crate::text::excerpt;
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

/// A tile and its cell in the turned goal. These sort by cell.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct TileHome {
    cell: usize,
    tile: u8,
}

impl Partition {
    /// The partition that is used when none is given: blocks of the goal, once that is turned by
    /// [`Symmetry::canonical`].
    pub fn standard(goal: &Board, tier: Tier) -> Partition {
        let shape = goal.shape();
        let symmetry = Symmetry::canonical(goal);
        let home_at =
            |cell| TileHome { cell: symmetry.cell(shape, cell), tile: goal.tiles()[cell] };
        let mut homes: Vec<TileHome> = (0..shape.cells()).map(home_at).collect();
        homes.retain(|home| home.tile != 0);
        homes.sort_unstable();
        let group = |homes: &[TileHome]| homes.iter().map(|home| home.tile).collect();
        if (shape.rows(), shape.columns(), tier) == (4, 4, Tier::Classic) {
            // The top row, and the left and right halves of the rest.
            let block = |home: &TileHome| if home.cell < 4 { 2 } else { home.cell % 4 / 2 };
            homes.sort_by_key(block);
            let blocks = homes.chunk_by(|left, right| block(left) == block(right));
            return Partition(blocks.map(group).collect());
        }
        let most = (tier as usize).min(homes.len().div_ceil(2));
        // The tiers cut from opposite ends. Of the ways tried on Korf's boards, these leave the
        // least search.
        match tier {
            Tier::Small => Partition(homes.chunks(most).map(group).collect()),
            Tier::Classic | Tier::Large => Partition(homes.rchunks(most).map(group).collect()),
        }
    }

    /// Without the tiles that may be anywhere.
    pub fn named_by(&self, goal: &Goal) -> Partition {
        let named = |tiles: &Vec<u8>| {
            tiles.iter().copied().filter(|&tile| goal.names(tile)).collect::<Vec<_>>()
        };
        Partition(self.0.iter().map(named).filter(|tiles| !tiles.is_empty()).collect())
    }

    /// Checks that `goal` has every tile of the partition.
    ///
    /// # Errors
    ///
    /// [`Error::Input`], naming the first tile that it lacks.
    pub fn require_fit(&self, goal: &Board) -> Result<()> {
        let shape = goal.shape();
        let Partition(groups) = self;
        match groups.iter().flatten().find(|&&tile| usize::from(tile) >= shape.cells()) {
            Some(tile) => Err(bad_input!("h=pdb names tile {tile}, which a {shape} board lacks")),
            None => Ok(()),
        }
    }
}

impl FromStr for Partition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Partition> {
        let mut groups: Vec<Vec<u8>> = Vec::new();
        for group in text.split('/') {
            let mut tiles = Vec::new();
            for span in group.split('+') {
                let (first, last) = span.split_once('-').unwrap_or((span, span));
                let first = parse_tile(first)?;
                let last = parse_tile(last)?;
                for tile in first.min(last)..=first.max(last) {
                    if groups.iter().flatten().chain(&tiles).any(|&named| named == tile) {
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

/// One tile's number, as a partition's text gives it.
fn parse_tile(text: &str) -> Result<u8> {
    let known = 1..narrow::<u8>(MAX_PATTERN_CELLS);
    match text.trim().parse() {
        Ok(tile) if known.contains(&tile) => Ok(tile),
        _ => Err(bad_input!(
            "'{}' is not a tile from 1 to 15: write patterns as pdb:1-4/5+7/6+8",
            excerpt(text)
        )),
    }
}

impl fmt::Display for Partition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let span = |tiles: &[u8]| match tiles {
            [first, .., last] => format!("{first}-{last}"),
            _ => tiles[0].to_string(),
        };
        let group = |tiles: &Vec<u8>| {
            let spans = tiles.chunk_by(|tile, next| tile + 1 == *next);
            spans.map(span).collect::<Vec<_>>().join("+")
        };
        let Partition(groups) = self;
        f.write_str(&groups.iter().map(group).collect::<Vec<_>>().join("/"))
    }
}
