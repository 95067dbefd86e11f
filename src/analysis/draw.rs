//! Seeded, uniform boards without repeats. Tests pin the output: a seed must give the same
//! boards in every release.

use crate::context::{Context, Reservation, Stage};
use crate::error::{Result, bad_input, past_limit};
use crate::limits::MAX_STRATIFIED_CELLS;
use crate::numbers::narrow;
use crate::puzzle::{Board, Move, Problem};
use crate::table::Strata;
use crate::text::grouped;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::ops::RangeInclusive;

const MAX_BOARDS: u64 = 10_000_000;
/// Where there is no table, the boards near the goal are listed, up to this many tiles in all.
const MAX_LISTED_TILES: usize = 1 << 26;

/// The boards that a sample is drawn from.
#[derive(Clone, Debug)]
pub(crate) enum Pool {
    Solvable,
    Unsolvable,
    Band(RangeInclusive<u32>),
    /// The count is drawn at each distance, or all the boards of one that has fewer.
    EachDistance(RangeInclusive<u32>),
}

/// One draw, while it is made.
pub(crate) struct Draw<'a> {
    problem: &'a Problem,
    count: u64,
    /// Whether a pool with fewer boards is taken whole, and not refused.
    is_ceiling: bool,
    drawn: u64,
    dice: Dice,
    stage: Stage<'a>,
    memory: Reservation,
}

impl<'a> Draw<'a> {
    pub fn new(problem: &'a Problem, count: u64, seed: u64, stage: Stage<'a>) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let dice = Dice(ChaCha8Rng::from_seed(key));
        Draw {
            problem,
            count,
            is_ceiling: false,
            drawn: 0,
            dice,
            stage,
            memory: stage.budget.empty_reservation(),
        }
    }

    pub fn at_most(self) -> Self {
        Draw { is_ceiling: true, ..self }
    }

    /// One group of boards, or one for each distance.
    pub fn groups(mut self, pool: &Pool) -> Result<Vec<Vec<Board>>> {
        let goal = self.problem.goal();
        let boards = match pool {
            Pool::Solvable => self.reaching(goal, "solvable boards"),
            Pool::Unsolvable => self.reaching(&twin(goal), "unsolvable boards"),
            Pool::Band(band) => self.in_band(band),
            Pool::EachDistance(band) => return self.at_most().at_each_distance(band),
        };
        Ok(vec![boards?])
    }

    fn at_each_distance(&mut self, band: &RangeInclusive<u32>) -> Result<Vec<Vec<Board>>> {
        let stage = self.stage;
        let shape = self.problem.shape();
        if shape.cells() > MAX_STRATIFIED_CELLS {
            let mut listing = stage.budget.empty_reservation();
            let layers = list_band(self.problem.layered_goal()?, band, &mut listing, &stage)?;
            let draw = |layer: Vec<Board>| {
                let numbers = self.numbers(layer.len() as u64, "boards")?;
                stage.collect(
                    numbers.into_iter().map(|number| layer[narrow::<usize>(number)].clone()),
                )
            };
            return layers.into_iter().map(draw).collect();
        }
        let strata = Strata::new(self.problem, band, stage.part(0.0, 0.5))?;
        if strata.boards == 0 {
            return Err(bad_input!(
                "{shape} has no board at distance {}: the greatest is {}",
                band.start(),
                strata.radius
            ));
        }
        let sizes = strata.layer_sizes();
        let mut numbers = Vec::new();
        let mut first = 0;
        for &size in &sizes {
            numbers.extend(self.numbers(size, "boards")?.into_iter().map(|number| first + number));
            first += size;
        }
        let mut boards = strata.pick(&numbers, stage.part(0.5, 1.0))?.into_iter();
        Ok(sizes
            .iter()
            .map(|&size| boards.by_ref().take(narrow(size.min(self.count))).collect())
            .collect())
    }

    fn in_band(&mut self, band: &RangeInclusive<u32>) -> Result<Vec<Board>> {
        let stage = self.stage;
        let what = match (band.start(), band.end()) {
            (first, last) if first == last => format!("boards at distance {first}"),
            (first, &u32::MAX) => format!("boards at distance {first} or more"),
            (first, last) => format!("boards at distances {first} to {last}"),
        };
        if self.problem.shape().cells() > MAX_STRATIFIED_CELLS {
            let mut listing = stage.budget.empty_reservation();
            let layers = list_band(self.problem.layered_goal()?, band, &mut listing, &stage)?;
            let numbers =
                self.numbers(layers.iter().map(|layer| layer.len() as u64).sum(), &what)?;
            let board = |number| {
                layers.iter().flatten().nth(narrow(number)).expect("it is one of them").clone()
            };
            return stage.collect(numbers.into_iter().map(board));
        }
        let strata = Strata::new(self.problem, band, stage.part(0.0, 0.5))?;
        let what = format!("{what} (the greatest distance is {})", strata.radius);
        strata.pick(&self.numbers(strata.boards, &what)?, stage.part(0.5, 1.0))
    }

    /// For `count` more boards.
    fn reserve_room(&mut self, count: u64) -> Result<()> {
        self.drawn = self.drawn.saturating_add(count);
        if self.drawn > MAX_BOARDS {
            return Err(past_limit!("a sample takes at most {} boards", grouped(MAX_BOARDS)));
        }
        self.memory.grow("this sample", self.drawn * (96 + 2 * self.problem.shape().cells() as u64))
    }

    /// Different numbers below `total`: the start of a Fisher-Yates shuffle of them all. `what`
    /// says in an error what they number.
    fn numbers(&mut self, total: u64, what: &str) -> Result<Vec<u64>> {
        if self.count > total && !self.is_ceiling {
            let shape = self.problem.shape();
            return Err(bad_input!(
                "{shape} has only {} {what}, not {}",
                grouped(total),
                grouped(self.count)
            ));
        }
        let count = self.count.min(total);
        self.reserve_room(count)?;
        // The places of the shuffle that no longer hold their own number.
        let mut moved = FxHashMap::with_capacity_and_hasher(narrow(count), FxBuildHasher);
        let next = |place: u64| {
            let chosen = place + self.dice.below(total - place);
            let displaced = moved.get(&place).copied().unwrap_or(place);
            moved.insert(chosen, displaced).unwrap_or(chosen)
        };
        self.stage.collect((0..count).map(next))
    }

    /// From the boards that can reach `goal`: by index where there is one, and else by shuffling.
    fn reaching(&mut self, goal: &Board, what: &str) -> Result<Vec<Board>> {
        if let Some(states) = goal.shape().states() {
            let numbers = self.numbers(states, what)?;
            let board = |index| Board::from_index(goal, index).expect("the index is in range");
            return self.stage.collect(numbers.into_iter().map(board));
        }
        self.reserve_room(self.count)?;
        let count = narrow(self.count);
        let mut boards = Vec::with_capacity(count);
        let mut seen = FxHashSet::with_capacity_and_hasher(count, FxBuildHasher);
        while boards.len() < count {
            self.stage.check_cancel()?;
            let mut tiles = goal.tiles().to_vec();
            for last in 1..tiles.len() {
                tiles.swap(last, narrow(self.dice.below(last as u64 + 1)));
            }
            let board = Board::trusted(goal.shape(), &tiles);
            let board = if board.can_reach(goal) { board } else { twin(&board) };
            if seen.insert(board.clone()) {
                boards.push(board);
            }
        }
        Ok(boards)
    }
}

/// The board with its first two tiles swapped, which lies in the other half of the space.
fn twin(board: &Board) -> Board {
    let mut tiles = board.tiles().to_vec();
    let [first, second] = [0, 1].map(|place| place + usize::from(place >= board.blank()));
    tiles.swap(first, second);
    Board::trusted(board.shape(), &tiles)
}

/// Every board in the band, layer by layer.
fn list_band(
    goal: &Board,
    band: &RangeInclusive<u32>,
    memory: &mut Reservation,
    context: &Context,
) -> Result<Vec<Vec<Board>>> {
    let mut layers = Vec::new();
    let mut listed = 0;
    let mut layer = vec![goal.clone()];
    let mut nearer = Vec::new();
    // A board of more than 16 cells keeps its tiles on the heap.
    let board_bytes =
        size_of::<Board>() + if goal.tiles().len() > 16 { goal.tiles().len() + 16 } else { 0 };
    let job = format!("listing the {} boards by distance", goal.shape());
    for distance in 0.. {
        let held = listed + nearer.len() + layer.len();
        if band.contains(&distance) {
            memory.grow(&job, ((held + layer.len()) * board_bytes) as u64)?;
            listed += layer.len();
            layers.push(layer.clone());
        }
        if distance >= *band.end() {
            break;
        }
        if 4 * layer.len() * goal.tiles().len() > MAX_LISTED_TILES {
            return Err(past_limit!(
                "{} has no table, so its boards can be drawn by distance only up to {distance}",
                goal.shape()
            ));
        }
        // Every board but the goal has a move that leads back. A set has up to 16 slots for 7.
        let moves: usize =
            layer.iter().map(|board| goal.shape().steps(board.blank()).count()).sum();
        let most = moves + 1 - layer.len();
        let slots = (nearer.len() + most) * 16 / 7;
        let held = listed + nearer.len() + layer.len();
        memory.grow(&job, ((held + most + slots) * board_bytes) as u64)?;
        let mut seen = FxHashSet::with_capacity_and_hasher(nearer.len() + most, FxBuildHasher);
        seen.extend(nearer);
        let around = layer
            .iter()
            .flat_map(|board| Move::ALL.into_iter().filter_map(|direction| board.after(direction)));
        let farther = context.collect(around.filter(|board| seen.insert(board.clone())))?;
        nearer = std::mem::replace(&mut layer, farther);
    }
    Ok(layers)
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
