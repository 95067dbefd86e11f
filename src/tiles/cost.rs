//! What a move costs.

use super::{AnyCost, Board, Move, Shape};
use crate::error::{Error, Result, Setting, bad_input};
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

/// The square of a higher tile is too high a price.
const MAX_SQUARED_TILE: usize = 15;

/// What a move costs: `unit`, `tile`, `squared`, `multi-tile`, or prices such as `1=5,2=3` or `L=2,R=2,U=3,D=1`.
///
/// ```
/// use slidespace::{Board, Cost, Move};
///
/// let board: Board = "123/456/078".parse()?;
/// let cost_of = |cost: &str| Ok(cost.parse::<Cost>()?.of(&board, &[Move::Right, Move::Right]));
/// assert_eq!([cost_of("tile")?, cost_of("multi-tile")?], [Some(15), Some(1)]);
/// # Ok::<(), slidespace::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cost(pub(super) Pricing);

/// Prices are from 1 to 255, and a list of them has one that is not 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Pricing {
    #[default]
    Unit,
    /// The number on the tile.
    Tile,
    /// The square of that number.
    Squared,
    /// 1 for any run of slides in one direction.
    MultiTile,
    /// The tiles whose price is not 1.
    ByTile(Arc<BTreeMap<u8, u8>>),
    /// By the blank's [`Move`].
    ByDirection([u8; 4]),
}

impl Cost {
    /// What these moves cost from `board`, or `None` if one is illegal, or if the board is too large for `squared`.
    pub fn of(&self, board: &Board, moves: &[Move]) -> Option<u64> {
        if self.0 == Pricing::Squared && board.tiles().len() > MAX_SQUARED_TILE + 1 {
            return None;
        }
        let mut board = board.clone();
        let mut last = None;
        let mut total = 0;
        for &direction in moves {
            total += u64::from(self.of_slide(board.slide(direction)?, direction, last));
            last = Some(direction);
        }
        Some(total)
    }

    /// The price of sliding `tile` as the blank makes `direction`, right after it made `last`.
    #[inline]
    pub(crate) fn of_slide(&self, tile: u8, direction: Move, last: Option<Move>) -> u8 {
        match &self.0 {
            Pricing::Unit => 1,
            Pricing::Tile => tile,
            Pricing::Squared => tile.saturating_mul(tile),
            Pricing::MultiTile => u8::from(last != Some(direction)),
            Pricing::ByTile(prices) => prices.get(&tile).copied().unwrap_or(1),
            Pricing::ByDirection(prices) => prices[direction as usize],
        }
    }

    pub(crate) fn is_unit(&self) -> bool {
        self.0 == Pricing::Unit
    }

    /// Whether one move may be several slides.
    pub(crate) fn has_runs(&self) -> bool {
        self.0 == Pricing::MultiTile
    }

    pub(crate) fn meaning(&self) -> &'static str {
        match self.0 {
            Pricing::Unit => "a move slides one tile, and costs 1",
            Pricing::Tile => "a move costs the number on its tile",
            Pricing::Squared => "a move costs the square of the number on its tile",
            Pricing::MultiTile => "any run of slides in one direction is one move",
            Pricing::ByTile(_) => "a move costs the price of its tile, or else 1",
            Pricing::ByDirection(_) => "a move costs the price of the blank's direction",
        }
    }

    /// What messages call one slide.
    pub(crate) fn slide_name(&self) -> &'static str {
        if self.has_runs() { "slide" } else { "move" }
    }

    /// Whether some moves cost more than 1.
    pub(crate) fn has_prices(&self) -> bool {
        !self.is_unit() && !self.has_runs()
    }

    /// Whether all tiles cost the same.
    pub(crate) fn ignores_labels(&self) -> bool {
        match self.0 {
            Pricing::Unit | Pricing::MultiTile | Pricing::ByDirection(_) => true,
            Pricing::Tile | Pricing::Squared | Pricing::ByTile(_) => false,
        }
    }

    /// The cost under which each move has the price of the one that undoes it.
    pub(crate) fn reversed(&self) -> Cost {
        let Pricing::ByDirection(prices) = self.0 else { return self.clone() };
        Cost(Pricing::ByDirection(Move::ALL.map(|direction| prices[direction.opposite() as usize])))
    }

    /// From each tile's price, which must not be 0.
    pub(super) fn by_tile(mut prices: BTreeMap<u8, u8>) -> Cost {
        prices.retain(|_, price| *price != 1);
        Cost(if prices.is_empty() { Pricing::Unit } else { Pricing::ByTile(prices.into()) })
    }

    /// The slides of each move that `slides` make up.
    pub(crate) fn split<'a>(
        &self,
        slides: &'a [Move],
    ) -> impl Iterator<Item = &'a [Move]> + use<'a> {
        let has_runs = self.has_runs();
        slides.chunk_by(move |slide, next| has_runs && slide == next)
    }

    /// Fails if it prices a tile that boards of this shape lack.
    pub(crate) fn require_fit(&self, shape: Shape) -> Result<()> {
        if self.0 == Pricing::Squared && shape.cells() > MAX_SQUARED_TILE + 1 {
            return Err(bad_input!(
                "the cost squared takes tiles up to {MAX_SQUARED_TILE}, and a {shape} board has more"
            ));
        }
        let Pricing::ByTile(prices) = &self.0 else { return Ok(()) };
        match prices.keys().find(|&&tile| usize::from(tile) >= shape.cells()) {
            Some(tile) => {
                Err(bad_input!("the cost prices tile {tile}, which a {shape} board lacks"))
            }
            None => Ok(()),
        }
    }
}

impl FromStr for Cost {
    type Err = Error;

    fn from_str(text: &str) -> Result<Cost> {
        match text.parse()? {
            AnyCost::Whole(cost) => Ok(cost),
            real => Err(bad_input!("the cost {real} is not in whole numbers up to 255, so it must be given to a command that takes any puzzle, as ")
                .naming(Setting::Cost.with(&real))),
        }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let items: Vec<_> = match &self.0 {
            Pricing::Unit => return f.pad("unit"),
            Pricing::Tile => return f.pad("tile"),
            Pricing::Squared => return f.pad("squared"),
            Pricing::MultiTile => return f.pad("multi-tile"),
            Pricing::ByTile(prices) => {
                prices.iter().map(|(tile, price)| format!("{tile}={price}")).collect()
            }
            Pricing::ByDirection(prices) => [Move::Left, Move::Right, Move::Up, Move::Down]
                .map(|direction| format!("{direction}={}", prices[direction as usize]))
                .into(),
        };
        f.pad(&items.join(","))
    }
}
