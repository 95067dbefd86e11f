//! Every cost that `--cost` takes, and its prices as whole numbers of a [`CostUnit`].

use super::cost::Pricing;
use super::{Cost, Move};
use crate::domain::CostUnit;
use crate::error::{Error, Result, bad_input, unknown_name};
use crate::numbers::{narrow, whole_part};
use crate::text::excerpt;
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

const NAMES: [&str; 6] = ["unit", "tile", "multi-tile", "squared", "sqrt", "inverse"];
/// A listed price has up to six decimals, and six digits before them.
const LISTED_ONE: u64 = 1_000_000;
/// Far finer than the six places that are promised, so that sums which differ are ordered rightly.
const SQRT_ONE: u64 = 100_000_000_000;
/// The least common multiple of the numbers up to [`MAX_INVERSE_TILE`], so that each inverse is exact.
const INVERSE_ONE: u64 = 80_313_433_200;
const MAX_INVERSE_TILE: u8 = 28;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum AnyCost {
    /// The classic boards have fast paths for these.
    Whole(Cost),
    Sqrt,
    Inverse,
    /// In millionths. What is not listed costs 1.
    Listed(BTreeMap<Priced, u64>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Priced {
    Tile(u8),
    /// The blank's.
    Direction(Move),
}

impl AnyCost {
    pub fn unit(&self) -> CostUnit {
        let exactly = |one| CostUnit { one, is_exact: true };
        match self {
            AnyCost::Whole(_) => CostUnit::WHOLE,
            AnyCost::Sqrt => CostUnit { one: SQRT_ONE, is_exact: false },
            AnyCost::Inverse => exactly(INVERSE_ONE),
            AnyCost::Listed(prices) => {
                let fits =
                    |one: &u64| prices.values().all(|price| price.is_multiple_of(LISTED_ONE / one));
                exactly((0..6).map(|decimals| 10u64.pow(decimals)).find(fits).unwrap_or(LISTED_ONE))
            }
        }
    }

    /// What it costs, in its unit, to slide `tile` as the blank makes `direction`.
    pub fn price(&self, tile: u8, direction: Move) -> u64 {
        let number = u64::from(tile);
        match self {
            AnyCost::Whole(Cost(Pricing::Squared)) => number * number,
            AnyCost::Whole(cost) => cost.of_slide(tile, direction, None).into(),
            // Only the root of the square-free part is rounded, so that √8 is exactly twice √2. The roots of different
            // square-free numbers are linearly independent, so no other sums are equal.
            AnyCost::Sqrt => {
                let factor = (1..=number.isqrt())
                    .rfind(|factor| number.is_multiple_of(factor * factor))
                    .unwrap_or(1);
                let root = ((number / (factor * factor)) as f64).sqrt();
                factor * whole_part::<u64>((root * SQRT_ONE as f64).round())
            }
            AnyCost::Inverse => INVERSE_ONE / number.max(1),
            AnyCost::Listed(prices) => {
                let listed =
                    prices.get(&Priced::Tile(tile)).or(prices.get(&Priced::Direction(direction)));
                listed.unwrap_or(&LISTED_ONE) / (LISTED_ONE / self.unit().one)
            }
        }
    }

    /// Fails unless it can price the moves of a board with these tiles.
    pub fn require_fit(&self, tiles: &[u8]) -> Result<()> {
        let priced: Vec<_> = match self {
            AnyCost::Whole(Cost(Pricing::MultiTile)) => {
                return Err(bad_input!(
                    "the cost multi-tile takes only the classic board: one blank, and no tile that is repeated, fixed or wrapped"
                ));
            }
            AnyCost::Inverse if tiles.iter().any(|&tile| tile > MAX_INVERSE_TILE) => {
                return Err(bad_input!("the cost inverse takes tiles up to {MAX_INVERSE_TILE}"));
            }
            AnyCost::Whole(Cost(Pricing::ByTile(prices))) => {
                prices.keys().copied().map(Priced::Tile).collect()
            }
            AnyCost::Listed(prices) => prices.keys().copied().collect(),
            _ => Vec::new(),
        };
        match priced
            .iter()
            .find(|priced| matches!(priced, Priced::Tile(tile) if !tiles.contains(tile)))
        {
            Some(tile) => Err(bad_input!("the cost prices tile {tile}, which the goal lacks")),
            None => Ok(()),
        }
    }

    pub fn is_unit(&self) -> bool {
        matches!(self, AnyCost::Whole(cost) if cost.is_unit())
    }

    pub fn meaning(&self) -> &'static str {
        match self {
            AnyCost::Whole(cost) => cost.meaning(),
            AnyCost::Sqrt => "a move costs the square root of the number on its tile",
            AnyCost::Inverse => "a move costs 1 over the number on its tile",
            AnyCost::Listed(_) => "a move costs its listed price, or else 1",
        }
    }

    fn of_list(text: &str) -> Result<AnyCost> {
        let mut prices = BTreeMap::new();
        for item in text.split([',', ';']).filter(|item| !item.trim().is_empty()) {
            let (priced, price) = parse_price(item)?;
            if prices.insert(priced, price).is_some() {
                return Err(bad_input!("{priced} has two prices"));
            }
        }
        let tiles = prices.keys().filter(|priced| matches!(priced, Priced::Tile(_))).count();
        if (1..prices.len()).contains(&tiles) {
            return Err(bad_input!("prices are by tile or by direction, and not by both"));
        }
        if prices.values().any(|price| {
            !price.is_multiple_of(LISTED_ONE) || price / LISTED_ONE > u64::from(u8::MAX)
        }) {
            return Ok(AnyCost::Listed(prices));
        }
        let (mut by_tile, mut by_direction) = (BTreeMap::new(), [1; 4]);
        for (priced, price) in prices {
            let price = narrow(price / LISTED_ONE);
            match priced {
                Priced::Tile(tile) => drop(by_tile.insert(tile, price)),
                Priced::Direction(direction) => by_direction[direction as usize] = price,
            }
        }
        let is_by_direction = by_direction != [1; 4];
        Ok(AnyCost::Whole(if is_by_direction {
            Cost(Pricing::ByDirection(by_direction))
        } else {
            Cost::by_tile(by_tile)
        }))
    }
}

fn parse_price(item: &str) -> Result<(Priced, u64)> {
    let (name, number) = item.split_once('=').unwrap_or_default();
    let millionths = number.trim().parse().unwrap_or(f64::NAN) * LISTED_ONE as f64;
    if !(0.999..1e12).contains(&millionths) || (millionths - millionths.round()).abs() > 1e-3 {
        return Err(bad_input!(
            "'{}' is not a price: write one as 1=5 or L=2.5, above 0 and below a million, with up to six decimals",
            excerpt(item.trim())
        ));
    }
    let mut letters = name.trim().chars();
    let direction =
        letters.next().filter(|_| letters.as_str().is_empty()).and_then(Move::from_letter);
    let priced = match (name.trim().parse(), direction) {
        (Ok(tile @ 1..=u8::MAX), _) => Priced::Tile(tile),
        (_, Some(direction)) => Priced::Direction(direction),
        _ => {
            return Err(bad_input!(
                "'{}' is neither a tile nor one of the blank's directions L, R, U and D",
                excerpt(name.trim())
            ));
        }
    };
    Ok((priced, whole_part(millionths.round())))
}

impl Default for AnyCost {
    fn default() -> AnyCost {
        AnyCost::Whole(Cost::default())
    }
}

impl FromStr for AnyCost {
    type Err = Error;

    fn from_str(text: &str) -> Result<AnyCost> {
        let pricing = match text.trim().to_ascii_lowercase().replace(['_', ' '], "-").as_str() {
            "unit" => Pricing::Unit,
            "tile" => Pricing::Tile,
            "squared" => Pricing::Squared,
            "multi-tile" => Pricing::MultiTile,
            "sqrt" => return Ok(AnyCost::Sqrt),
            "inverse" => return Ok(AnyCost::Inverse),
            _ if text.contains('=') => return AnyCost::of_list(text),
            _ => {
                return Err(unknown_name("cost", &excerpt(text.trim()), &NAMES)
                    .then(". Prices are written as 1=5,2=3 or L=2,R=2"));
            }
        };
        Ok(AnyCost::Whole(Cost(pricing)))
    }
}

impl fmt::Display for Priced {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Priced::Tile(tile) => tile.fmt(f),
            Priced::Direction(direction) => direction.fmt(f),
        }
    }
}

impl fmt::Display for AnyCost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            AnyCost::Whole(cost) => cost.fmt(f),
            AnyCost::Sqrt => f.pad("sqrt"),
            AnyCost::Inverse => f.pad("inverse"),
            AnyCost::Listed(prices) => {
                let item =
                    |(priced, &price)| format!("{priced}={}", price as f64 / LISTED_ONE as f64);
                f.pad(&prices.iter().map(item).collect::<Vec<_>>().join(","))
            }
        }
    }
}
