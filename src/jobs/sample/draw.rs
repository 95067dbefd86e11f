//! Seeded boards without repeats. Tests pin the output: a seed must give the same
//! boards in every release.

use super::band::DistanceBand;
use super::proved::{ProvedDraw, Quota, closed};
use super::scramble::scramble_one_of;
use crate::context::{Meter, Reservation, Stage};
use crate::error::{Result, bad_input, past_limit};
use crate::numbers::narrow;
use crate::solver::{Solver, TimeLimit};
use crate::text::grouped;
use crate::tiles::{Board, Problem};
use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng as _, SeedableRng};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::ops::RangeInclusive;

const MAX_BOARDS: u64 = 10_000_000;
const MAX_SCRAMBLE_MOVES: u32 = 1_000_000;
/// After this many scrambles in a row that give no new board, boards may repeat.
const MAX_REPEATED_SCRAMBLES: usize = 1000;

/// The boards that a sample is drawn from.
#[derive(Clone, Debug)]
pub(crate) enum Pool {
    Solvable,
    Unsolvable,
    Band(RangeInclusive<u32>),
    /// The count is drawn at each distance, or all the boards of one that has fewer.
    EachDistance(RangeInclusive<u32>),
    /// Those that this many random moves from the goal lead to.
    Scrambled(u32),
}

impl Pool {
    /// How many boards a draw of `count` must give in all.
    pub fn least_of(&self, count: u64) -> u64 {
        if matches!(self, Pool::EachDistance(_)) { count.min(1) } else { count }
    }
}

/// One draw, while it is made.
pub(crate) struct Draw<'a> {
    problem: &'a Problem,
    count: u64,
    /// Whether a pool with fewer boards is taken whole, and not refused.
    is_ceiling: bool,
    /// For each distance that must be proved.
    time_limit: TimeLimit,
    drawn: u64,
    rng: Rng,
    stage: Stage<'a>,
    memory: Reservation,
}

impl<'a> Draw<'a> {
    pub fn new(problem: &'a Problem, count: u64, seed: u64, stage: Stage<'a>) -> Self {
        let rng = Rng::new(seed);
        Draw {
            problem,
            count,
            is_ceiling: false,
            time_limit: TimeLimit::DEFAULT,
            drawn: 0,
            rng,
            stage,
            memory: stage.budget.empty_reservation(),
        }
    }

    pub fn at_most(self) -> Self {
        Draw { is_ceiling: true, ..self }
    }

    pub fn time_limit(self, time_limit: impl Into<TimeLimit>) -> Self {
        Draw { time_limit: time_limit.into(), ..self }
    }

    /// One group of boards, or one for each distance.
    pub fn groups(mut self, pool: &Pool) -> Result<Vec<Vec<Board>>> {
        let problem = self.problem;
        let boards = match pool {
            Pool::Solvable => self.reaching(problem, "solvable boards"),
            Pool::Unsolvable if problem.has_both_halves() => Err(bad_input!(
                "every {} board can reach the goal {}",
                problem.shape(),
                problem.target()
            )),
            Pool::Unsolvable => {
                self.reaching(&Problem::new(&twin(problem.goal())), "unsolvable boards")
            }
            Pool::Scrambled(moves) => self.scrambled(*moves),
            Pool::Band(band) => self.in_band(band),
            Pool::EachDistance(band) => return self.at_most().at_each_distance(band),
        };
        Ok(vec![boards?])
    }

    fn at_each_distance(&mut self, band: &RangeInclusive<u32>) -> Result<Vec<Vec<Board>>> {
        let stage = self.stage;
        let boards = DistanceBand::new(self.problem, band, stage.part(0.0, 0.5))?;
        let sizes = boards.layer_sizes();
        let unlisted = boards
            .unlisted()
            .map(|first| closed(&(first.max(*band.start())..=*band.end()), self.problem))
            .transpose()?;
        if sizes.is_empty() && unlisted.is_none() {
            let greatest = boards
                .radius()
                .map(|radius| format!(": the greatest is {radius}"))
                .unwrap_or_default();
            return Err(bad_input!(
                "{} has no board at distance {}{greatest}",
                self.problem.shape(),
                band.start()
            ));
        }
        let mut numbers = Vec::new();
        let mut first = 0;
        for &size in &sizes {
            numbers.extend(self.numbers(size, "boards")?.into_iter().map(|number| first + number));
            first += size;
        }
        let mut picked = boards.pick(&numbers, &mut self.rng, stage.part(0.5, 1.0))?.into_iter();
        drop(boards);
        let group = |&size: &u64| picked.by_ref().take(narrow(size.min(self.count))).collect();
        let mut groups: Vec<Vec<_>> = sizes.iter().map(group).collect();
        if let Some(unlisted) = unlisted {
            groups.extend(self.proved(unlisted.map(|distance| distance..=distance).collect())?);
            while groups.pop_if(|group| group.is_empty()).is_some() {}
        }
        Ok(groups)
    }

    /// Up to the count for each band, by the solver.
    fn proved(&mut self, bands: Vec<RangeInclusive<u32>>) -> Result<Vec<Vec<Board>>> {
        let total = self.count.saturating_mul(bands.len() as u64);
        self.reserve_room(total)?;
        let quotas: Vec<_> =
            bands.into_iter().map(|band| Quota { band, count: narrow(self.count) }).collect();
        let mut draw = ProvedDraw {
            problem: self.problem,
            solver: Solver::in_context(self.stage.context.clone()).limited_to(self.time_limit),
            rng: &mut self.rng,
            meter: Meter::new(total, self.stage),
        };
        draw.fill(&quotas)
    }

    fn scrambled(&mut self, moves: u32) -> Result<Vec<Board>> {
        if moves > MAX_SCRAMBLE_MOVES {
            return Err(past_limit!(
                "a scramble takes at most {} moves",
                grouped(MAX_SCRAMBLE_MOVES)
            ));
        }
        self.reserve_room(self.count)?;
        let count = narrow(self.count);
        let goals = self.problem.target().boards_by_blank();
        let mut boards = Vec::with_capacity(count);
        let mut seen = FxHashSet::default();
        let mut repeats = 0;
        while boards.len() < count {
            self.stage.report(boards.len() as f64 / count as f64)?;
            let board = scramble_one_of(&goals, moves, self.problem, &mut self.rng);
            if repeats == MAX_REPEATED_SCRAMBLES {
                if self.is_ceiling {
                    return Ok(boards);
                }
                boards.push(board);
            } else if seen.insert(board.clone()) {
                boards.push(board);
                repeats = 0;
            } else {
                repeats += 1;
            }
        }
        if seen.len() < count {
            self.stage.warn(&bad_input!(
                "a scramble of {moves} gave no new board after {}, so the others are repeats",
                grouped(seen.len() as u64)
            ));
        }
        Ok(boards)
    }

    fn in_band(&mut self, band: &RangeInclusive<u32>) -> Result<Vec<Board>> {
        let stage = self.stage;
        let what = match (band.start(), band.end()) {
            (first, last) if first == last => format!("boards at distance {first}"),
            (first, &u32::MAX) => format!("boards at distance {first} or more"),
            (first, last) => format!("boards at distances {first} to {last}"),
        };
        let listed = (!DistanceBand::is_never_listed(self.problem, *band.end()))
            .then(|| DistanceBand::new(self.problem, band, stage.part(0.0, 0.5)))
            .transpose()?;
        let Some(boards) = listed.filter(|boards| boards.unlisted().is_none()) else {
            let found = self.proved(vec![closed(band, self.problem)?])?.remove(0);
            if (found.len() as u64) < self.count && !self.is_ceiling {
                let shape = self.problem.shape();
                return Err(past_limit!(
                    "random walks found only {} of the {shape} {what}, not {}",
                    grouped(found.len() as u64),
                    grouped(self.count)
                ));
            }
            return Ok(found);
        };
        let greatest = boards
            .radius()
            .map(|radius| format!(" (the greatest distance is {radius})"))
            .unwrap_or_default();
        let numbers =
            self.numbers(boards.layer_sizes().iter().sum(), &format!("{what}{greatest}"))?;
        boards.pick(&numbers, &mut self.rng, stage.part(0.5, 1.0))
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
            let terms = if self.problem.is_classic() {
                String::new()
            } else {
                format!(" for {}", self.problem)
            };
            if total == 0 {
                return Err(bad_input!("{shape} has no {what}{terms}"));
            }
            return Err(bad_input!(
                "{shape} has only {} {what}{terms}, not {}",
                grouped(total),
                grouped(self.count)
            ));
        }
        let count = self.count.min(total);
        self.reserve_room(count)?;
        self.stage.collect(self.rng.distinct(total).take(narrow(count)))
    }

    /// From the boards that can reach the goal: by index where there is one, and else by shuffling.
    fn reaching(&mut self, problem: &Problem, what: &str) -> Result<Vec<Board>> {
        if let Some(states) = problem.states() {
            let numbers = self.numbers(states, what)?;
            let board = |index| problem.board_at(index).expect("the index is in range");
            return self.stage.collect(numbers.into_iter().map(board));
        }
        self.reserve_room(self.count)?;
        let count = narrow(self.count);
        let mut boards = Vec::with_capacity(count);
        let mut seen = FxHashSet::with_capacity_and_hasher(count, FxBuildHasher);
        while boards.len() < count {
            self.stage.check_cancel()?;
            let board = self.rng.shuffled(problem);
            if seen.insert(board.clone()) {
                boards.push(board);
            }
        }
        Ok(boards)
    }
}

/// The board with its first two tiles swapped, which lies in the other half of the space.
pub(super) fn twin(board: &Board) -> Board {
    let mut tiles = board.tiles().to_vec();
    let [first, second] = [0, 1].map(|place| place + usize::from(place >= board.blank()));
    tiles.swap(first, second);
    Board::trusted(board.shape(), &tiles)
}

pub(crate) struct Rng(ChaCha8Rng);

impl Rng {
    pub fn new(seed: u64) -> Rng {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Rng(ChaCha8Rng::from_seed(key))
    }

    /// Different numbers below `total`, in a random order: the first places of a shuffle of them all.
    pub fn distinct(&mut self, total: u64) -> impl Iterator<Item = u64> {
        // The places of the shuffle that no longer hold their own number.
        let mut moved = FxHashMap::default();
        (0..total).map(move |place| {
            let chosen = place + self.below(total - place);
            let displaced = moved.get(&place).copied().unwrap_or(place);
            moved.insert(chosen, displaced).unwrap_or(chosen)
        })
    }

    /// Any board that can reach the goal, each as likely as the others.
    pub fn shuffled(&mut self, problem: &Problem) -> Board {
        let mut tiles = problem.goal().tiles().to_vec();
        for last in 1..tiles.len() {
            tiles.swap(last, narrow(self.below(last as u64 + 1)));
        }
        let board = Board::trusted(problem.shape(), &tiles);
        if problem.is_solvable_from(&board) { board } else { twin(&board) }
    }

    /// Rejects the last, partial run of residues, so that all are equally likely.
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let word = self.0.next_u64();
            if (word - word % bound).checked_add(bound - 1).is_some() {
                return word % bound;
            }
        }
    }
}
