//! The plain priority queue, for any keys and any rule for ties.
//!
//! It is a binary heap in an array. Where a program compares only keys, the way in which its library
//! sifts such an array decides the ties, so this sifts in the same ways.

use super::{Node, OpenList};
use crate::domain::{CostWord, SortKey, StateId};
use crate::numbers::narrow;
use crate::search::{Evaluation, Search, TieBreak, TieLead};
use rustc_hash::FxHashSet;
use std::cmp::Ordering;

#[derive(Clone)]
pub(crate) struct Heap<A, G = u32> {
    /// How g counts after the key: `Less` if the lowest comes first, and `Equal` if it does not count.
    depth_order: Ordering,
    last: TieBreak,
    pushes: u64,
    entries: Vec<HeapEntry<A, G>>,
    /// Under `ties=board`, by the number of their push, the sort keys that do not fit one word.
    long_keys: Vec<Box<[u8]>>,
    /// The entries that were taken out, but are still in the array: each state with its g.
    withdrawn: FxHashSet<(StateId, G)>,
}

#[derive(Clone, Copy)]
struct HeapEntry<A, G> {
    key: i128,
    /// What the rule for ties compares, the lowest first. Its parts are [`Heap::tie_rank`].
    tie_rank: u128,
    node: Node<A, G>,
}

/// The bits of a tie rank that number the push. No search has the memory for more.
const AGE_BITS: u32 = 32;

impl<A: Copy, G: CostWord> Heap<A, G> {
    pub fn new(search: &Search) -> Self {
        Heap::weighing_estimates(
            search,
            search.algorithm.measure() == Evaluation::Cost && search.has_estimates_in_keys(),
        )
    }

    /// `has_h_beside_g` if a key is a sum of both. At equal keys, the lowest h then goes with the highest g.
    pub fn weighing_estimates(search: &Search, has_h_beside_g: bool) -> Self {
        let depth_order = match search.ties.lead {
            Some(TieLead::Deep) => Ordering::Greater,
            Some(TieLead::LowH) if has_h_beside_g => Ordering::Greater,
            Some(TieLead::LowG) => Ordering::Less,
            Some(TieLead::LowH) | None => Ordering::Equal,
        };
        Heap {
            depth_order,
            last: search.ties.canonical().last,
            pushes: 0,
            entries: Vec::new(),
            long_keys: Vec::new(),
            withdrawn: FxHashSet::default(),
        }
    }

    /// From the highest bits down: 32 for g, then 64 for the board or the age, and for a board its age.
    fn tie_rank(&mut self, node: Node<A, G>, sort_key: impl FnOnce() -> SortKey) -> u128 {
        let age = self.pushes;
        self.pushes += 1;
        let depth = match self.depth_order {
            Ordering::Less => node.g.wide(),
            Ordering::Equal => 0,
            Ordering::Greater => G::MAX.wide() - node.g.wide(),
        };
        let rest = match self.last {
            TieBreak::Fifo => age.into(),
            TieBreak::Lifo => (!age).into(),
            TieBreak::Board => {
                let word = match sort_key() {
                    SortKey::Word(word) => word,
                    SortKey::Bytes(bytes) => {
                        self.long_keys.push(bytes);
                        0
                    }
                };
                u128::from(word) << AGE_BITS | u128::from(narrow::<u32>(age))
            }
            TieBreak::Heapq
            | TieBreak::Java
            | TieBreak::Algs4
            | TieBreak::Cpp
            | TieBreak::Libcxx => 0,
        };
        u128::from(depth) << (u128::BITS - G::BITS) | rest
    }

    #[inline(always)]
    fn precedes(&self, entry: &HeapEntry<A, G>, other: &HeapEntry<A, G>) -> bool {
        if !self.long_keys.is_empty() {
            let full = |entry: &HeapEntry<A, G>| {
                let sort_key = &self.long_keys[narrow::<usize>(entry.tie_rank % (1 << AGE_BITS))];
                (entry.key, entry.tie_rank >> AGE_BITS, sort_key, entry.tie_rank)
            };
            return full(entry) < full(other);
        }
        (entry.key < other.key) | ((entry.key == other.key) & (entry.tie_rank < other.tie_rank))
    }

    /// Puts `entry` into the hole at `place`, or above it as far as `top`, past those that it precedes.
    #[inline]
    fn sift_up(&mut self, mut place: usize, top: usize, entry: HeapEntry<A, G>) {
        while place > top && self.precedes(&entry, &self.entries[(place - 1) / 2]) {
            self.entries[place] = self.entries[(place - 1) / 2];
            place = (place - 1) / 2;
        }
        self.entries[place] = entry;
    }

    /// Python's way: the hole goes down to a leaf, to the right on a tie, and the entry rises from there.
    #[inline]
    fn sift_through_leaf(&mut self, top: usize, entry: HeapEntry<A, G>) {
        let mut place = top;
        while 2 * place + 1 < self.entries.len() {
            let left = 2 * place + 1;
            let goes_right = self
                .entries
                .get(left + 1)
                .is_some_and(|right| !self.precedes(&self.entries[left], right));
            let child = left + usize::from(goes_right);
            self.entries[place] = self.entries[child];
            place = child;
        }
        self.sift_up(place, top, entry);
    }

    /// The child of `place` that comes first, the left on a tie.
    #[inline]
    fn first_child(&self, place: usize) -> Option<usize> {
        let left = 2 * place + 1;
        let left_entry = self.entries.get(left)?;
        let goes_right =
            self.entries.get(left + 1).is_some_and(|right| self.precedes(right, left_entry));
        Some(left + usize::from(goes_right))
    }

    /// Moves the hole at `place` down past each first child that `rises`, and gives the place where it ends.
    #[inline]
    fn sink_hole(
        &mut self,
        mut place: usize,
        rises: impl Fn(&Self, &HeapEntry<A, G>) -> bool,
    ) -> usize {
        while let Some(child) = self.first_child(place)
            && rises(self, &self.entries[child])
        {
            self.entries[place] = self.entries[child];
            place = child;
        }
        place
    }

    /// Java's way: the hole goes down until no child precedes the entry. Gives the place where it ends.
    #[inline]
    fn sift_down(&mut self, place: usize, entry: HeapEntry<A, G>) -> usize {
        let place = self.sink_hole(place, |heap, child| heap.precedes(child, &entry));
        self.entries[place] = entry;
        place
    }

    fn pop_entry(&mut self) -> Option<HeapEntry<A, G>> {
        if self.last == TieBreak::Libcxx {
            return self.pop_as_libcxx();
        }
        let last = self.entries.pop()?;
        let Some(&first) = self.entries.first() else { return Some(last) };
        if self.last == TieBreak::Java {
            self.sift_down(0, last);
        } else {
            self.sift_through_leaf(0, last);
        }
        Some(first)
    }

    /// The hole goes down to a leaf while the last entry is still in its place, and that entry then rises from there.
    #[inline(never)]
    fn pop_as_libcxx(&mut self) -> Option<HeapEntry<A, G>> {
        let first = *self.entries.first()?;
        let hole = self.sink_hole(0, |_, _| true);
        let last = self.entries.pop()?;
        if hole < self.entries.len() {
            self.sift_up(hole, 0, last);
        }
        Some(first)
    }

    /// The node that comes out next.
    pub fn first(&mut self) -> Option<Node<A, G>> {
        loop {
            let node = self.entries.first()?.node;
            if !self.withdrawn.remove(&(node.state, node.g)) {
                return Some(node);
            }
            self.pop_entry();
        }
    }

    fn place_of(&self, state: StateId) -> usize {
        self.entries
            .iter()
            .position(|entry| entry.node.state == state)
            .expect("the state is queued")
    }
}

impl<A: Copy, G: CostWord> OpenList<A, G> for Heap<A, G> {
    const HAS_KEYS: bool = true;
    const TAKES_ANY_KEY: bool = true;

    fn reset(&mut self) {
        self.pushes = 0;
        self.entries.clear();
        self.long_keys.clear();
        self.withdrawn.clear();
    }

    #[inline]
    fn push(&mut self, node: Node<A, G>, key: i128, sort_key: impl FnOnce() -> SortKey) {
        let entry = HeapEntry { key, tie_rank: self.tie_rank(node, sort_key), node };
        self.entries.push(entry);
        self.sift_up(self.entries.len() - 1, 0, entry);
    }

    #[inline]
    fn pop(&mut self) -> Option<(Node<A, G>, i128)> {
        loop {
            let HeapEntry { node, key, .. } = self.pop_entry()?;
            if self.withdrawn.is_empty() || !self.withdrawn.remove(&(node.state, node.g)) {
                return Some((node, key));
            }
        }
    }

    /// Where the array decides ties, it must change as the program's does, which takes a pass over it.
    fn withdraw(&mut self, state: StateId, g: G) {
        match self.last {
            TieBreak::Fifo | TieBreak::Lifo | TieBreak::Board => {
                self.withdrawn.insert((state, g));
            }
            // As `list.remove` and then `heapify`.
            TieBreak::Heapq | TieBreak::Cpp => {
                self.entries.remove(self.place_of(state));
                for place in (0..self.entries.len() / 2).rev() {
                    self.sift_through_leaf(place, self.entries[place]);
                }
            }
            // As `erase` and then `make_heap`, in which an entry sinks past its equals too.
            TieBreak::Libcxx => {
                self.entries.remove(self.place_of(state));
                for place in (0..self.entries.len() / 2).rev() {
                    let entry = self.entries[place];
                    let place = self.sink_hole(place, |heap, child| !heap.precedes(&entry, child));
                    self.entries[place] = entry;
                }
            }
            // As `PriorityQueue.remove`.
            TieBreak::Java | TieBreak::Algs4 => {
                let place = self.place_of(state);
                let last = self.entries.pop().expect("the state is queued");
                if place < self.entries.len() && self.sift_down(place, last) == place {
                    self.sift_up(place, 0, last);
                }
            }
        }
    }

    fn len(&self) -> usize {
        self.entries.len() - self.withdrawn.len()
    }

    fn bytes(&self) -> usize {
        let key_bytes =
            self.long_keys.first().map_or(0, |sort_key| size_of_val(sort_key) + sort_key.len());
        size_of_val(self.entries.as_slice())
            + key_bytes * self.long_keys.len()
            + 16 * self.withdrawn.len()
    }
}
