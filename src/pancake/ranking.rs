//! Ranks of stacks in which a flip of the top k changes only the remainder by k!.
//!
//! Digit i of a rank, with the weight i!, counts the larger pancakes above place i. So the low digits say only how the top
//! of the stack is ordered, and a small table gives them after each short flip.

use crate::limits::MAX_CENSUS_RANKS;
use crate::numbers::narrow;
use crate::rank::FACTORIAL;
use crate::space::{Direction, Edge, Ranking, State};

/// The flips of up to this many pancakes are in the table.
const TABLED: usize = 8;
/// A taller stack has more ranks than any job takes.
const MAX_RANKED: usize = 13;
const _: () = assert!(FACTORIAL[MAX_RANKED + 1] > MAX_CENSUS_RANKS);
/// The bytes of one vector register.
const LANES: usize = 16;

/// The top of a stack, which grows downwards.
#[derive(Clone, Copy, Default)]
struct Top {
    /// For each pancake, how many of the top are larger.
    larger: [u8; LANES],
    /// How many of those lie below it, which is its digit once the top is flipped.
    larger_below: [u8; LANES],
}

impl Top {
    /// Adds the pancake at `place`, which has this digit.
    #[inline(always)]
    fn push(&mut self, place: usize, digit: u8) {
        for lane in 0..LANES {
            let is_smaller = u8::from(self.larger[lane] >= digit);
            self.larger[lane] += is_smaller;
            self.larger_below[lane] += is_smaller;
        }
        (self.larger[place], self.larger_below[place]) = (digit, 0);
    }

    /// The rank of its `count` pancakes once they are flipped.
    #[inline(always)]
    fn flipped_rank(&self, count: usize) -> u64 {
        let weights = FACTORIAL[..count].iter().rev();
        self.larger_below
            .iter()
            .zip(weights)
            .map(|(&digit, weight)| u64::from(digit) * weight)
            .sum()
    }
}

#[derive(Clone, Copy)]
struct Entry {
    top: Top,
    /// From a flip of 2 up, what it adds to the rank.
    changes: [i32; TABLED - 1],
}

pub(super) struct StackRanking {
    count: usize,
    /// By the rank of the top pancakes.
    table: Vec<Entry>,
}

impl StackRanking {
    pub fn new(count: usize) -> StackRanking {
        let mut table = vec![Entry { top: Top::default(), changes: [0; TABLED - 1] }];
        for place in 1..count.min(TABLED) {
            let mut longer = Vec::with_capacity(table.len() * (place + 1));
            for digit in 0..=narrow(place) {
                for &(mut entry) in &table {
                    entry.top.push(place, digit);
                    entry.changes[place - 1] = narrow::<i32>(entry.top.flipped_rank(place + 1))
                        - narrow::<i32>(longer.len());
                    longer.push(entry);
                }
            }
            table = longer;
        }
        StackRanking { count, table }
    }

    /// The entry for a rank's top, and the number that has its other digits.
    #[inline(always)]
    fn split(&self, rank: u64) -> (&Entry, u64) {
        (&self.table[narrow::<usize>(rank % FACTORIAL[TABLED])], rank / FACTORIAL[TABLED])
    }
}

impl Ranking for StackRanking {
    fn ranks(&self) -> u64 {
        FACTORIAL[self.count]
    }

    fn rank(&self, stack: &State) -> Option<u64> {
        let digit = |place: usize| {
            stack[..place].iter().filter(|&&size| size > stack[place]).count() as u64
        };
        Some((1..self.count).map(|place| digit(place) * FACTORIAL[place]).sum())
    }

    fn state(&self, rank: u64) -> State {
        let (&Entry { mut top, .. }, mut rest) = self.split(rank);
        for place in TABLED..self.count {
            top.push(place, narrow(rest % (place as u64 + 1)));
            rest /= place as u64 + 1;
        }
        top.larger[..self.count].iter().map(|larger| narrow::<u8>(self.count) - larger).collect()
    }

    fn edges(&self, rank: u64, _: Direction, edges: &mut Vec<Edge>) {
        let (entry, mut rest) = self.split(rank);
        let changes = &entry.changes[..self.count.min(TABLED) - 1];
        edges.extend(changes.iter().map(|&change| (rank.wrapping_add_signed(change.into()), 1)));
        let mut top = entry.top;
        // The bounds are constants, so that the loop is unrolled and divides by no variable.
        for place in TABLED..MAX_RANKED {
            if place >= self.count {
                break;
            }
            top.push(place, narrow(rest % (place as u64 + 1)));
            rest /= place as u64 + 1;
            edges.push((rest * FACTORIAL[place + 1] + top.flipped_rank(place + 1), 1));
        }
    }
}
