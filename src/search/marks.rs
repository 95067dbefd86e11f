//! What a search remembers of each state, to detect duplicates.

use bitvec::vec::BitVec;

pub(crate) const UNMARKED: u32 = u32::MAX;

pub(crate) trait Marks {
    fn reset(&mut self);
    /// The depth at which the slot was marked, or [`UNMARKED`].
    fn get(&self, slot: usize) -> u32;
    fn set(&mut self, slot: usize, depth: u32);
    fn bytes(&self) -> usize;
}

/// Depths, for any prune rule. A reset costs only what the last search touched.
#[derive(Default)]
pub(crate) struct DepthMarks {
    depths: Vec<u32>,
    touched: Vec<u32>,
}

impl Marks for DepthMarks {
    fn reset(&mut self) {
        self.touched.drain(..).for_each(|slot| self.depths[slot as usize] = UNMARKED);
    }

    #[inline]
    fn get(&self, slot: usize) -> u32 {
        self.depths.get(slot).copied().unwrap_or(UNMARKED)
    }

    #[inline]
    fn set(&mut self, slot: usize, depth: u32) {
        if slot >= self.depths.len() {
            self.depths.resize(slot + 1, UNMARKED);
        }
        if std::mem::replace(&mut self.depths[slot], depth) == UNMARKED {
            self.touched.push(slot as u32);
        }
    }

    fn bytes(&self) -> usize {
        4 * (self.depths.len() + self.touched.len())
    }
}

/// One bit a state, for the rules that ask only whether a state is marked.
pub(crate) struct FlagMarks(BitVec<u32>);

impl FlagMarks {
    pub fn new(slots: usize) -> FlagMarks {
        FlagMarks(BitVec::repeat(false, slots))
    }
}

impl Marks for FlagMarks {
    fn reset(&mut self) {
        self.0.fill(false);
    }

    #[inline]
    fn get(&self, slot: usize) -> u32 {
        (self.0.as_raw_slice()[slot / 32] >> (slot % 32) & 1).wrapping_sub(1)
    }

    #[inline]
    fn set(&mut self, slot: usize, _: u32) {
        self.0.as_raw_mut_slice()[slot / 32] |= 1 << (slot % 32);
    }

    fn bytes(&self) -> usize {
        self.0.len() / 8
    }
}
