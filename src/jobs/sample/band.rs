//! The boards in a band of distances, numbered from the nearest, for a draw to pick from.

use super::draw::Rng;
use super::search_from_goal;
use super::strata::Strata;
use crate::context::{Context, Reservation, Stage};
use crate::error::Result;
use crate::limits::MAX_STRATIFIED_CELLS;
use crate::numbers::narrow;
use crate::table::{Distances, Ranking};
use crate::tiles::{Board, Goal, Move, Problem, Shape, Tiles};
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::ops::RangeInclusive;

/// Where there is no table, the boards near the goal are listed, up to this many tiles in all.
const MAX_LISTED_TILES: usize = 1 << 26;
/// That never goes as far as this. On 2x8, whose layers grow the slowest, it ends at 27.
const NEVER_LISTED: u32 = 30;
/// Of the orders of the tiles that a placement leaves alike, this many at most have numbers. The rest are chosen at random.
const MAX_NUMBERED_ORDERS: u64 = 1 << 32;

pub(super) enum DistanceBand {
    Layered(Box<Strata>),
    Tabled(Box<TabledBand>),
    /// Each distance's boards.
    Listed {
        layers: Vec<Vec<Board>>,
        /// The first distance that is too far to be listed, if the band goes so far.
        unlisted: Option<u32>,
        _memory: Reservation,
    },
}

impl DistanceBand {
    /// Whether a band that has this distance is sure to have some that cannot be listed.
    pub fn is_never_listed(problem: &Problem, distance: u32) -> bool {
        problem.is_classic()
            && problem.shape().cells() > MAX_STRATIFIED_CELLS
            && distance >= NEVER_LISTED
    }

    /// Where there is no table, it holds only the distances that are near enough to be listed.
    pub fn new(
        problem: &Problem,
        band: &RangeInclusive<u32>,
        stage: Stage,
    ) -> Result<DistanceBand> {
        if problem.is_layered() && problem.shape().cells() <= MAX_STRATIFIED_CELLS {
            return Ok(DistanceBand::Layered(Strata::new(problem, band, stage)?.into()));
        }
        if matches!(problem.target(), Goal::Partial { .. }) || Ranking::of(problem).is_ok() {
            return Ok(DistanceBand::Tabled(TabledBand::new(problem, band, stage)?.into()));
        }
        let mut memory = stage.budget.empty_reservation();
        let mut layers = Vec::new();
        let unlisted = if !problem.is_classic() {
            list_by_cost(problem, band, &mut layers, &mut memory, &stage)?
        } else if DistanceBand::is_never_listed(problem, *band.start()) {
            Some(NEVER_LISTED)
        } else {
            list_by_moves(problem.goal(), band, &mut layers, &mut memory, &stage)?
        };
        Ok(DistanceBand::Listed { layers, unlisted, _memory: memory })
    }

    /// The first distance that it lacks, if the band goes past those that can be listed.
    pub fn unlisted(&self) -> Option<u32> {
        match self {
            DistanceBand::Layered(_) | DistanceBand::Tabled(_) => None,
            DistanceBand::Listed { unlisted, .. } => *unlisted,
        }
    }

    /// The greatest distance in the whole space, if that is known.
    pub fn radius(&self) -> Option<usize> {
        match self {
            DistanceBand::Layered(strata) => Some(strata.radius),
            DistanceBand::Tabled(tabled) => Some(tabled.histogram.len() - 1),
            DistanceBand::Listed { .. } => None,
        }
    }

    /// How many numbers each distance has that has any.
    pub fn layer_sizes(&self) -> Vec<u64> {
        match self {
            DistanceBand::Layered(strata) => strata.layer_sizes(),
            DistanceBand::Tabled(tabled) => tabled
                .histogram
                .iter()
                .filter(|&&slots| slots > 0)
                .map(|slots| slots * tabled.orders)
                .collect(),
            DistanceBand::Listed { layers, .. } => {
                layers.iter().map(|layer| layer.len() as u64).collect()
            }
        }
    }

    /// The boards with these numbers, which are all different.
    pub fn pick(&self, numbers: &[u64], rng: &mut Rng, stage: Stage) -> Result<Vec<Board>> {
        match self {
            DistanceBand::Layered(strata) => strata.pick(numbers, stage),
            DistanceBand::Tabled(tabled) => tabled.pick(numbers, rng, &stage),
            DistanceBand::Listed { layers, .. } => {
                let board = |&number: &u64| {
                    layers.iter().flatten().nth(narrow(number)).expect("it is one of them").clone()
                };
                stage.collect(numbers.iter().map(board))
            }
        }
    }
}

/// A number is a slot's place among those of the band, and then an order of the tiles that slots do not follow.
pub(super) struct TabledBand {
    table: Distances,
    /// By distance, the slots that are in the band.
    histogram: Vec<u64>,
    /// The numbers that each slot has.
    orders: u64,
    /// How many of the alike tiles those numbers place.
    numbered_tiles: usize,
}

impl TabledBand {
    fn new(problem: &Problem, band: &RangeInclusive<u32>, stage: Stage) -> Result<TabledBand> {
        let table = Distances::listed(problem, stage)?;
        let mut histogram = table.histogram(stage)?;
        for (_, slots) in (0..).zip(&mut histogram).filter(|(distance, _)| !band.contains(distance))
        {
            *slots = 0;
        }
        let alike =
            problem.goal().tiles().iter().filter(|&&tile| !table.ranking().follows(tile)).count()
                as u64;
        let mut tabled = TabledBand { table, histogram, orders: 1, numbered_tiles: 0 };
        for choices in (1..=alike).rev() {
            if tabled.orders * choices > MAX_NUMBERED_ORDERS {
                break;
            }
            tabled.orders *= choices;
            tabled.numbered_tiles += 1;
        }
        Ok(tabled)
    }

    fn pick(&self, numbers: &[u64], rng: &mut Rng, context: &Context) -> Result<Vec<Board>> {
        let mut places: Vec<_> = numbers.iter().map(|number| number / self.orders).collect();
        places.sort_unstable();
        places.dedup();
        // By distance: the place of its next slot, and how many of `places` are before that.
        let first = |passed: &mut u64, slots: &u64| {
            let place = std::mem::replace(passed, *passed + slots);
            Some((place, places.partition_point(|&wanted| wanted < place)))
        };
        let mut cursors: Vec<_> = self.histogram.iter().scan(0, first).collect();
        let mut slots = vec![0; places.len()];
        for (slot, distance) in self.table.entries() {
            context.check_cancel_at(slot)?;
            let (place, found) = &mut cursors[distance as usize];
            if self.histogram[distance as usize] > 0 && places.get(*found) == Some(place) {
                slots[*found] = slot;
                *found += 1;
            }
            *place += 1;
        }
        context.collect(numbers.iter().map(|number| {
            let slot = slots[places.partition_point(|&place| place < number / self.orders)];
            self.shuffled(&self.table.ranking().board(slot), number % self.orders, rng)
        }))
    }

    fn shuffled(&self, board: &Board, mut order: u64, rng: &mut Rng) -> Board {
        let mut tiles = Tiles::from_slice(board.tiles());
        let cells: Vec<_> =
            (0..tiles.len()).filter(|&cell| !self.table.ranking().follows(tiles[cell])).collect();
        for (place, &cell) in cells.iter().enumerate() {
            let choices = (cells.len() - place) as u64;
            let choice =
                if place < self.numbered_tiles { order % choices } else { rng.below(choices) };
            order /= choices;
            tiles.swap(cell, cells[place + narrow::<usize>(choice)]);
        }
        Board::trusted(board.shape(), &tiles)
    }
}

/// A board of more than 16 cells keeps its tiles on the heap.
fn board_bytes(shape: Shape) -> usize {
    size_of::<Board>() + if shape.cells() > 16 { shape.cells() + 16 } else { 0 }
}

/// Adds the band's layers, and gives the first distance that is too far for that, if there is one.
fn list_by_cost(
    problem: &Problem,
    band: &RangeInclusive<u32>,
    layers: &mut Vec<Vec<Board>>,
    memory: &mut Reservation,
    context: &Context,
) -> Result<Option<u32>> {
    let shape = problem.shape();
    // A layer may multiply the boards by this much before they are counted again.
    let growth = problem.cost_table().most_moves;
    let job = format!("listing the {shape} boards by distance");
    let mut outwards = search_from_goal(problem);
    while let Some((distance, layer)) = outwards.next_layer() {
        context.check_cancel()?;
        let distance: u32 = narrow(distance);
        layers.extend(band.contains(&distance).then_some(layer));
        if distance >= *band.end() {
            break;
        }
        if growth * outwards.costs.len() * shape.cells() > MAX_LISTED_TILES {
            return Ok(Some(distance + 1));
        }
        memory.grow(&job, (2 * growth * outwards.costs.len() * board_bytes(shape)) as u64)?;
    }
    Ok(None)
}

/// The same for a classic problem. Seeds depend on the order within a layer.
fn list_by_moves(
    goal: &Board,
    band: &RangeInclusive<u32>,
    layers: &mut Vec<Vec<Board>>,
    memory: &mut Reservation,
    context: &Context,
) -> Result<Option<u32>> {
    let mut listed = 0;
    let mut layer = vec![goal.clone()];
    let mut nearer = Vec::new();
    let board_bytes = board_bytes(goal.shape());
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
            return Ok(Some(distance + 1));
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
    Ok(None)
}
