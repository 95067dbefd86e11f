//! Ranks the arrangements of a multiset of tiles in lexicographic order. Cells with a fixed tile are left out.
//!
//! A tile's label is its place among the different tiles, so a blank has 0. A rank is the first rank with the same first half
//! of the cells, plus the place of the second half among the arrangements of what is left. Where tables of the halves are small,
//! a move is two lookups.

use super::Variant;
use crate::numbers::narrow;
use crate::space::{Direction, Edge, Ranking, State, plain_edges};
use crate::tiles::Move;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::Arc;

/// A half's labels fit one word.
const MAX_HALF_CELLS: usize = 8;
/// The most entries of a table by a half's code.
const MAX_CODES: usize = 1 << 22;

/// How many orders these tiles have, unless that outgrows 55 bits.
pub(super) fn arrangements(tiles: impl Iterator<Item = u8>) -> Option<u64> {
    let mut counts = [0; 256];
    (1..).zip(tiles).try_fold(1, |orders: u64, (length, tile)| {
        counts[usize::from(tile)] += 1;
        Some(orders * length / counts[usize::from(tile)]).filter(|&orders| orders < 1 << 55)
    })
}

pub(super) struct MultisetRanking {
    variant: Arc<Variant>,
    cells: Vec<usize>,
    /// By label.
    tiles: Vec<u8>,
    counts: State,
    ranks: u64,
    halves: Option<Halves>,
}

/// The labels in some of the cells.
#[derive(Clone, Copy, Default)]
struct Half {
    /// As the digits of a number.
    code: u32,
    /// A bit for each cell that has a blank.
    blanks: u16,
    /// A byte for each cell.
    labels: u64,
}

struct FirstHalf {
    half: Half,
    first_rank: u32,
    /// Where the second halves that go with it begin.
    seconds: u32,
}

/// A move of a blank in one cell.
#[derive(Clone, Copy)]
struct Step {
    /// The place of the tile among the cells.
    from: u8,
    direction: Move,
    /// What it adds, for each unit of the tile's label, to the two codes side by side.
    change: u64,
}

struct Halves {
    /// How many cells the first has.
    split: usize,
    /// In the order of their ranks, and then one that only has the rank past the last.
    firsts: Vec<FirstHalf>,
    seconds: Vec<Half>,
    /// By a rank without its low `shift` bits, the first half of the lowest such rank.
    first_at: Vec<u32>,
    shift: u32,
    /// By code, what each half adds to a rank.
    first_ranks: Vec<u32>,
    second_ranks: Vec<u32>,
    /// By the place of a blank among the cells.
    steps: Vec<SmallVec<[Step; 4]>>,
    /// By label, as [`Variant::prices`].
    prices: Vec<[u64; 4]>,
}

impl MultisetRanking {
    pub fn new(variant: Arc<Variant>) -> MultisetRanking {
        let cells: Vec<_> = variant.free_cells().collect();
        let mut all: Vec<_> = cells.iter().map(|&cell| variant.example[cell]).collect();
        all.sort_unstable();
        let (tiles, counts) =
            all.chunk_by(u8::eq).map(|alike| (alike[0], narrow::<u8>(alike.len()))).unzip();
        let ranks = arrangements(all.into_iter()).expect("the space has a number of ranks");
        let mut ranking = MultisetRanking { variant, cells, tiles, counts, ranks, halves: None };
        ranking.halves = Halves::new(&ranking);
        ranking
    }
}

/// Gives `found` each arrangement of some of the labels in the cells from `place` up to `length`, in order, with the
/// counts that it leaves.
fn each_half(
    counts: &mut State,
    half: Half,
    place: usize,
    length: usize,
    found: &mut dyn FnMut(Half, &State),
) {
    if place == length {
        return found(half, counts);
    }
    for label in 0..counts.len() {
        if counts[label] > 0 {
            let longer = Half {
                code: half.code + narrow::<u32>(label * counts.len().pow(narrow(place))),
                blanks: half.blanks | u16::from(label == 0) << place,
                labels: half.labels | (label as u64) << (8 * place),
            };
            counts[label] -= 1;
            each_half(counts, longer, place + 1, length, found);
            counts[label] += 1;
        }
    }
}

impl Halves {
    fn new(ranking: &MultisetRanking) -> Option<Halves> {
        let MultisetRanking { variant, cells, tiles, .. } = ranking;
        let split = cells.len().div_ceil(2);
        let codes = tiles
            .len()
            .checked_pow(narrow(split))
            .filter(|&codes| codes <= MAX_CODES && split <= MAX_HALF_CELLS)?;
        let ranks = u32::try_from(ranking.ranks).ok()?;
        let (mut firsts, mut seconds) = (Vec::new(), Vec::new());
        let (mut first_ranks, mut second_ranks) = (vec![0; codes], vec![0; codes]);
        let mut by_rest = FxHashMap::default();
        let mut first_rank = 0;
        each_half(&mut ranking.counts.clone(), Half::default(), 0, split, &mut |half, rest| {
            let places = by_rest.entry(rest.clone()).or_insert_with(|| {
                let start = seconds.len();
                each_half(
                    &mut rest.clone(),
                    Half::default(),
                    0,
                    cells.len() - split,
                    &mut |second, _| {
                        second_ranks[second.code as usize] = narrow(seconds.len() - start);
                        seconds.push(second);
                    },
                );
                start..seconds.len()
            });
            first_ranks[half.code as usize] = first_rank;
            firsts.push(FirstHalf { half, first_rank, seconds: narrow(places.start) });
            first_rank += narrow::<u32>(places.len());
        });
        let shift = (ranks as usize / firsts.len()).ilog2().saturating_sub(1);
        let first_of =
            |rank: u32| narrow(firsts.partition_point(|first| first.first_rank <= rank) - 1);
        let first_at = (0..ranks).step_by(1 << shift).map(first_of).collect();
        firsts.push(FirstHalf { half: Half::default(), first_rank: ranks, seconds: 0 });

        let weight = |place: usize| {
            (tiles.len().pow(narrow(place % split)) as u64) << (32 * (place / split))
        };
        let steps_of = |(blank, &cell): (usize, &usize)| {
            let step = |direction: Move| {
                let from =
                    cells.binary_search(&variant.steps[cell][direction as usize]?.into()).ok()?;
                Some(Step {
                    from: narrow(from),
                    direction,
                    change: weight(blank).wrapping_sub(weight(from)),
                })
            };
            variant.order.into_iter().filter_map(step).collect()
        };
        let steps = cells.iter().enumerate().map(steps_of).collect();
        let prices = tiles.iter().map(|&tile| variant.prices[usize::from(tile)]).collect();
        Some(Halves {
            split,
            firsts,
            seconds,
            first_at,
            shift,
            first_ranks,
            second_ranks,
            steps,
            prices,
        })
    }

    #[inline]
    fn edges(&self, rank: u32, direction: Direction, edges: &mut Vec<Edge>) {
        let mut place = self.first_at[(rank >> self.shift) as usize] as usize;
        while self.firsts[place + 1].first_rank <= rank {
            place += 1;
        }
        let FirstHalf { half: first, first_rank, seconds } = self.firsts[place];
        let second = self.seconds[(seconds + (rank - first_rank)) as usize];
        let codes = u64::from(first.code) | u64::from(second.code) << 32;
        let labels = (u128::from(first.labels) | u128::from(second.labels) << (8 * self.split))
            .to_le_bytes();
        let mut blanks = first.blanks | second.blanks << self.split;
        while blanks != 0 {
            for step in &self.steps[blanks.trailing_zeros() as usize] {
                let label = labels[usize::from(step.from) % labels.len()];
                if label != 0 {
                    let after = codes.wrapping_add(step.change.wrapping_mul(label.into()));
                    let rank = self.first_ranks[narrow::<usize>(after & u64::from(u32::MAX))]
                        + self.second_ranks[(after >> 32) as usize];
                    let way = if direction == Direction::Forward {
                        step.direction
                    } else {
                        step.direction.opposite()
                    };
                    edges.push((rank.into(), self.prices[usize::from(label)][way as usize]));
                }
            }
            blanks &= blanks - 1;
        }
    }
}

impl Ranking for MultisetRanking {
    fn ranks(&self) -> u64 {
        self.ranks
    }

    fn rank(&self, board: &State) -> Option<u64> {
        let (mut counts, mut orders, mut rank) = (self.counts.clone(), self.ranks, 0);
        for (left, &cell) in (1..=self.cells.len() as u64).rev().zip(&self.cells) {
            // A fixed tile that is out of its place has no label.
            let label = self.tiles.binary_search(&board[cell]).ok()?;
            rank += orders * counts[..label].iter().copied().map(u64::from).sum::<u64>() / left;
            orders = orders * u64::from(counts[label]) / left;
            counts[label] = counts[label].checked_sub(1)?;
        }
        let has_fixed_at_home =
            |(tile, home): (&u8, &u8)| tile == home || !self.variant.rules.fixed.contains(home);
        board.iter().zip(&self.variant.example).all(has_fixed_at_home).then_some(rank)
    }

    fn state(&self, mut rank: u64) -> State {
        let (mut board, mut counts, mut orders) =
            (self.variant.example.clone(), self.counts.clone(), self.ranks);
        for (left, &cell) in (1..=self.cells.len() as u64).rev().zip(&self.cells) {
            // Of the tiles that are left, ascending, this one stands here.
            let (place, mut label, mut before) = (rank * left / orders, 0, 0);
            while before + u64::from(counts[label]) <= place {
                before += u64::from(counts[label]);
                label += 1;
            }
            rank -= orders * before / left;
            orders = orders * u64::from(counts[label]) / left;
            counts[label] -= 1;
            board[cell] = self.tiles[label];
        }
        board
    }

    fn edges(&self, rank: u64, direction: Direction, edges: &mut Vec<Edge>) {
        match &self.halves {
            Some(halves) => halves.edges(narrow(rank), direction, edges),
            None => plain_edges(&*self.variant, self, rank, direction, edges),
        }
    }
}
