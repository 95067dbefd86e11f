//! Where each order of the tiles sits in a bit set.
//!
//! The five lowest items are the *word items*: their order picks the bit. The places that
//! they take and the parity of the other items' order pick a *run* of words, and the rest of
//! that order picks the word. Moving one item then changes the run and at most one of the
//! other two, in the same way for the whole run.

use crate::rank::{FACTORIAL, Order};

const MAX_WORD_ITEMS: usize = 5;

/// The layout for orders of one length.
pub(crate) struct Layout {
    pub items: usize,
    pub word_items: usize,
    /// Every choice of places for the word items, as ascending bit masks.
    masks: Vec<u16>,
    rank_of_mask: Vec<u16>,
    /// For each item, a 1 in the nibble of every higher item of its own kind.
    higher_peers: [u64; 16],
    /// Each item's rank among its own kind, a nibble each.
    peer_ranks: u64,
    /// What a Lehmer digit adds to the packed sums, by kind and place within the kind.
    weights: [u64; 32],
}

// Where `Layout::place` keeps its sums in one word. The word items' rank has the lowest byte.
const OTHER_RANK: u32 = 32;
const OTHER_DIGITS: u32 = 16;
const WORD_DIGITS: u32 = 8;

/// A run of words whose states differ only in the two orders.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(crate) struct Run {
    /// The rank of the word items' places.
    pub places: usize,
    pub others_odd: bool,
    pub word_items_odd: bool,
}

/// Where one order sits.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(crate) struct Place {
    pub run: Run,
    pub word: usize,
    pub bit: usize,
}

/// An item's move within its own kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Shift {
    pub in_word: bool,
    pub odd: bool,
    pub from: usize,
    pub to: usize,
}

impl Layout {
    pub fn new(items: usize) -> Layout {
        let word_items = items.min(MAX_WORD_ITEMS);
        let masks: Vec<u16> =
            (0..1 << items).filter(|mask: &u16| mask.count_ones() as usize == word_items).collect();
        let mut rank_of_mask = vec![0; 1 << items];
        for (rank, &mask) in masks.iter().enumerate() {
            rank_of_mask[usize::from(mask)] = rank as u16;
        }
        let (mut higher_peers, mut peer_ranks, mut weights) = ([0; 16], 0, [0; 32]);
        for item in 0..items {
            let in_word = item < word_items;
            let (first, end) = if in_word { (0, word_items) } else { (word_items, items) };
            higher_peers[item] = (item + 1..end).map(|peer| 1 << (4 * peer)).sum();
            peer_ranks |= ((item - first) as u64) << (4 * item);
            let weight = FACTORIAL[end - 1 - item];
            match in_word {
                true => weights[item] = weight | 1 << WORD_DIGITS,
                false => weights[16 + item - first] = weight << OTHER_RANK | 1 << OTHER_DIGITS,
            }
        }
        Layout { items, word_items, masks, rank_of_mask, higher_peers, peer_ranks, weights }
    }

    pub fn other_items(&self) -> usize {
        self.items - self.word_items
    }

    pub fn place_choices(&self) -> usize {
        self.masks.len()
    }

    /// The parities that the other items' order can have.
    pub fn other_parities(&self) -> &'static [bool] {
        if self.other_items() < 2 { &[false] } else { &[false, true] }
    }

    pub fn run_words(&self) -> usize {
        FACTORIAL[self.other_items()].div_ceil(2) as usize
    }

    pub fn word_bits(&self) -> usize {
        FACTORIAL[self.word_items].div_ceil(2) as usize
    }

    #[inline]
    pub fn place(&self, order: Order) -> Place {
        let (mut peer_ranks, mut sums, mut mask, mut word_items_seen) = (self.peer_ranks, 0, 0, 0);
        for (place, item) in order.items(self.items).enumerate() {
            let in_word = item < MAX_WORD_ITEMS;
            let slot = if in_word { word_items_seen } else { 16 + place - word_items_seen };
            sums += (peer_ranks >> (4 * item) & 15) * self.weights[slot & 31];
            peer_ranks -= self.higher_peers[item];
            mask |= usize::from(in_word) << place;
            word_items_seen += usize::from(in_word);
        }
        let run = Run {
            places: self.rank_of_mask[mask].into(),
            others_odd: sums >> OTHER_DIGITS & 1 == 1,
            word_items_odd: sums >> WORD_DIGITS & 1 == 1,
        };
        Place { run, word: (sums >> OTHER_RANK) as usize / 2, bit: usize::from(sums as u8) / 2 }
    }

    pub fn order(&self, Place { run, word, bit }: Place) -> Order {
        let inside = Order::with_half_rank(self.word_items, bit as u64, run.word_items_odd);
        let outside = Order::with_half_rank(self.other_items(), word as u64, run.others_odd);
        let mask = self.masks[run.places];
        let item = |place: usize| {
            let word_items_before = (mask & ((1 << place) - 1)).count_ones() as usize;
            match mask >> place & 1 {
                1 => inside.item(word_items_before),
                _ => self.word_items + outside.item(place - word_items_before),
            }
        };
        (0..self.items).map(item).collect()
    }

    /// The run of the orders with these places and parities, `odd` being that of the whole order.
    pub fn run_with_parity(&self, places: usize, others_odd: bool, odd: bool) -> Run {
        // Each other item that stands before a word item is one more inversion.
        let taken = (0..self.items).filter(|place| self.masks[places] >> place & 1 == 1);
        let crossings: usize = taken.enumerate().map(|(before, place)| place - before).sum();
        Run { places, others_odd, word_items_odd: odd ^ others_odd ^ (crossings % 2 == 1) }
    }

    /// The run that `run` turns into when the item at `from` moves to `to`.
    pub(super) fn after_move(&self, run: Run, from: usize, to: usize) -> (Run, Shift) {
        let below = |place: usize| (1u16 << place) - 1;
        let mask = self.masks[run.places];
        let in_word = mask >> from & 1 == 1;
        let rest = mask & below(from) | mask >> 1 & !below(from);
        let moved = rest & below(to) | u16::from(in_word) << to | (rest & !below(to)) << 1;
        let peers = if in_word { rest } else { !rest };
        let peers_before = |place| (peers & below(place)).count_ones() as usize;
        let odd = if in_word { run.word_items_odd } else { run.others_odd };
        let shift = Shift { in_word, odd, from: peers_before(from), to: peers_before(to) };
        let flips = shift.from.abs_diff(shift.to) % 2 == 1;
        let run = Run {
            places: self.rank_of_mask[usize::from(moved)].into(),
            others_odd: run.others_odd ^ (flips && !in_word),
            word_items_odd: run.word_items_odd ^ (flips && in_word),
        };
        (run, shift)
    }
}
