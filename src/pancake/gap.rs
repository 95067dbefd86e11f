//! The gap heuristic (Helmert 2010): the neighbours in a stack that are no neighbours in the goal. The plate is the
//! neighbour of the lowest pancake. A flip changes one pair of neighbours, so it is consistent.

use crate::space::{Action, Estimator, State};

/// What stands for the plate. No pancake has this size.
const PLATE: u8 = 0;

pub(super) struct Gap {
    /// By size, the place in the goal.
    places: [u8; 256],
}

impl Gap {
    pub fn new(goal: &[u8]) -> Gap {
        let mut places = [0; 256];
        (0..)
            .zip(goal.iter().chain(&[PLATE]))
            .for_each(|(place, &size)| places[usize::from(size)] = place);
        Gap { places }
    }

    #[inline]
    fn between(&self, upper: u8, lower: u8) -> u64 {
        (self.places[usize::from(upper)].abs_diff(self.places[usize::from(lower)]) > 1).into()
    }
}

impl Estimator for Gap {
    fn estimate(&self, stack: &State) -> u64 {
        let below = stack[1..].iter().chain(&[PLATE]);
        stack.iter().zip(below).map(|(&upper, &lower)| self.between(upper, lower)).sum()
    }

    fn estimate_after(&self, stack: &State, flipped: Action, h: u64) -> u64 {
        let below = stack.get(flipped as usize).copied().unwrap_or(PLATE);
        h + self.between(stack[0], below) - self.between(stack[flipped as usize - 1], below)
    }
}
