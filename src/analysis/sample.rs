//! Seeded, uniform boards without repeats. Tests pin the output: a seed must give the same
//! boards in every release.

use crate::error::{Error, Result, bad_input, grouped};
use crate::machine::Reservation;
use crate::progress::Progress;
use crate::puzzle::{Board, Move};
use crate::table::{MAX_TABLE_CELLS, Strata};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::ops::RangeInclusive;

const MAX_BOARDS: u64 = 10_000_000;
/// Where there is no table, the boards near the goal are listed, up to this many tiles in all.
const MAX_LISTED_TILES: usize = 1 << 26;

/// A uniform draw of different boards. The same seed gives the same boards in every release.
///
/// ```
/// use slidespace::{Board, Sample};
///
/// let goal = Board::ordered("3x3".parse()?);
/// assert_eq!(Sample::new(&goal, 2, 7).distance(31..=31).draw(&|_| {})?.len(), 2);
/// # Ok::<(), slidespace::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sample {
    goal: Board,
    count: u64,
    seed: u64,
    pool: Pool,
}

#[derive(Clone, Debug)]
enum Pool {
    Solvable,
    Unsolvable,
    Band(RangeInclusive<u32>),
}

impl Sample {
    /// `count` of the boards that can reach `goal`, which may have any size.
    pub fn new(goal: &Board, count: u64, seed: u64) -> Sample {
        Sample { goal: goal.clone(), count, seed, pool: Pool::Solvable }
    }

    /// From the boards at these distances instead.
    pub fn distance(self, band: RangeInclusive<u32>) -> Sample {
        Sample { pool: Pool::Band(band), ..self }
    }

    /// From the boards that cannot reach the goal instead.
    pub fn unsolvable(self) -> Sample {
        Sample { pool: Pool::Unsolvable, ..self }
    }

    /// The boards. Fails if there are not that many.
    pub fn draw(&self, progress: Progress) -> Result<Vec<Board>> {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        let mut dice = Dice(ChaCha8Rng::from_seed(key));
        let mut memory = Reservation::default();
        match &self.pool {
            Pool::Solvable => self.reaching(&self.goal, "solvable boards", &mut dice, &mut memory),
            Pool::Unsolvable => {
                self.reaching(&twin(&self.goal), "unsolvable boards", &mut dice, &mut memory)
            }
            Pool::Band(band) => {
                let what = match (band.start(), band.end()) {
                    (first, last) if first == last => format!("boards at distance {first}"),
                    (first, &u32::MAX) => format!("boards at distance {first} or more"),
                    (first, last) => format!("boards at distances {first} to {last}"),
                };
                if self.goal.shape().cells() > MAX_TABLE_CELLS {
                    let mut listing = Reservation::default();
                    let boards = list_band(&self.goal, band, &mut listing)?;
                    let numbers =
                        self.numbers(boards.len() as u64, &what, &mut dice, &mut memory)?;
                    return Ok(numbers.into_iter().map(|it| boards[it as usize].clone()).collect());
                }
                let strata = Strata::new(&self.goal, band, &|share| progress(share / 2.0))?;
                let what = format!("{what} (the greatest distance is {})", strata.radius);
                strata
                    .pick(&self.numbers(strata.boards, &what, &mut dice, &mut memory)?, &|share| {
                        progress(0.5 + share / 2.0)
                    })
            }
        }
    }

    fn reserve_room(&self, memory: &mut Reservation) -> Result<()> {
        if self.count > MAX_BOARDS {
            return Err(Error::limit(format!(
                "a sample takes at most {} boards",
                grouped(MAX_BOARDS)
            )));
        }
        memory.grow("this sample", self.count * (96 + 2 * self.goal.tiles().len() as u64))
    }

    /// Different numbers below `total`: the start of a Fisher-Yates shuffle of them all.
    fn numbers(
        &self,
        total: u64,
        what: &str,
        dice: &mut Dice,
        memory: &mut Reservation,
    ) -> Result<Vec<u64>> {
        if self.count > total {
            let (shape, wanted, total) = (self.goal.shape(), grouped(self.count), grouped(total));
            return Err(bad_input!("{shape} has only {total} {what}, not {wanted}"));
        }
        self.reserve_room(memory)?;
        let mut moved = FxHashMap::default();
        let next = |place: u64| {
            let (chosen, displaced) =
                (place + dice.below(total - place), moved.get(&place).copied());
            moved.insert(chosen, displaced.unwrap_or(place)).unwrap_or(chosen)
        };
        Ok((0..self.count).map(next).collect())
    }

    fn reaching(
        &self,
        goal: &Board,
        what: &str,
        dice: &mut Dice,
        memory: &mut Reservation,
    ) -> Result<Vec<Board>> {
        if let Some(states) = goal.shape().states() {
            let numbers = self.numbers(states, what, dice, memory)?;
            return Ok(numbers.into_iter().filter_map(|it| Board::from_index(goal, it)).collect());
        }
        self.reserve_room(memory)?;
        let shuffle = || {
            let mut tiles = goal.tiles().to_vec();
            (1..tiles.len())
                .for_each(|last| tiles.swap(last, dice.below(last as u64 + 1) as usize));
            let board = Board::trusted(goal.shape(), &tiles);
            if board.can_reach(goal) { board } else { twin(&board) }
        };
        let mut seen = FxHashSet::default();
        Ok(std::iter::repeat_with(shuffle)
            .filter(|it| seen.insert(it.clone()))
            .take(self.count as usize)
            .collect())
    }
}

/// The board with its first two tiles swapped, which lies in the other half of the space.
fn twin(board: &Board) -> Board {
    let mut tiles = board.tiles().to_vec();
    let [first, second] = [0, 1].map(|place| place + usize::from(place >= board.blank()));
    tiles.swap(first, second);
    Board::trusted(board.shape(), &tiles)
}

/// Every board in the band, breadth first.
fn list_band(
    goal: &Board,
    band: &RangeInclusive<u32>,
    memory: &mut Reservation,
) -> Result<Vec<Board>> {
    let mut boards = Vec::new();
    let mut layer = vec![goal.clone()];
    let mut nearer = Vec::new();
    let board_bytes =
        size_of::<Board>() + if goal.tiles().len() > 16 { goal.tiles().len() + 16 } else { 0 };
    let job = format!("listing the {} boards by distance", goal.shape());
    for distance in 0.. {
        let held = boards.len() + nearer.len() + layer.len();
        if band.contains(&distance) {
            memory.grow(&job, ((held + layer.len()) * board_bytes) as u64)?;
            boards.extend_from_slice(&layer);
        }
        if distance >= *band.end() {
            break;
        }
        if 4 * layer.len() * goal.tiles().len() > MAX_LISTED_TILES {
            return Err(Error::limit(format!(
                "{} has no table, so its boards can be drawn by distance only up to {distance}",
                goal.shape()
            )));
        }
        // Every board but the goal has a move that leads back. A set has up to 16 slots for 7.
        let moves: usize =
            layer.iter().map(|board| goal.shape().steps(board.blank()).count()).sum();
        let most = moves + 1 - layer.len();
        let slots = (nearer.len() + most) * 16 / 7;
        let held = boards.len() + nearer.len() + layer.len();
        memory.grow(&job, ((held + most + slots) * board_bytes) as u64)?;
        let mut seen = FxHashSet::with_capacity_and_hasher(nearer.len() + most, FxBuildHasher);
        seen.extend(nearer);
        let around =
            layer.iter().flat_map(|board| Move::ALL.into_iter().filter_map(|it| board.after(it)));
        let farther = around.filter(|board| seen.insert(board.clone())).collect();
        nearer = std::mem::replace(&mut layer, farther);
    }
    Ok(boards)
}

struct Dice(ChaCha8Rng);

impl Dice {
    /// Rejects the last, partial run of residues, so that all are equally likely.
    fn below(&mut self, bound: u64) -> u64 {
        loop {
            let word = self.0.next_u64();
            if (word - word % bound).checked_add(bound - 1).is_some() {
                return word % bound;
            }
        }
    }
}
