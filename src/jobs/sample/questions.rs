//! Chooses the boards that make good questions.

use crate::error::{Error, Result, Setting, bad_input};
use crate::numbers::narrow;
use crate::search::{Fate, StepAction, Trace, Tracing};
use crate::text::grouped;
use rustc_hash::FxHashMap;
use std::hash::Hash;
use std::ops::RangeInclusive;

/// Nobody works more expansions than this by hand.
pub(crate) const MAX_EXPANSIONS: u32 = 100;
/// A board whose ties can be broken in more ways than this is not used.
const MAX_WAYS: usize = 2000;
/// No more boards than this are looked through, unless ten times as many as are wanted is more.
const MAX_POOL: u64 = 50_000;

/// What the boards of a sample must have.
#[derive(Clone, Debug, Default)]
pub(crate) struct Demands {
    /// How many nodes the sample's search expands, whatever its ties.
    pub expansions: Option<RangeInclusive<u32>>,
    /// That only one solution is optimal.
    pub is_unique: bool,
}

impl Demands {
    pub fn is_empty(&self) -> bool {
        self.expansions.is_none() && !self.is_unique
    }

    /// Whether the search that `trace` runs finds the goal with such expansions, under every way to break its ties.
    pub fn admits_search<S, A>(
        &self,
        trace: &dyn Fn(&Tracing) -> Result<Trace<S, A>>,
    ) -> Result<bool> {
        let Some(band) = &self.expansions else { return Ok(true) };
        // Steps that drop a duplicate expand nothing.
        let max_steps = narrow(4 * band.end() + 4);
        let (mut untried, mut tried) = (vec![Vec::new()], 0);
        while let Some(picks) = untried.pop() {
            let tracing = Tracing { max_steps, is_whole: true, picks };
            let Trace { steps, nodes, is_cut, .. } = trace(&tracing)?;
            let expanded = steps.iter().filter(|step| step.action == StepAction::Expanded).count();
            let is_solved = steps.iter().any(|step| step.action == StepAction::Goal)
                || nodes.iter().any(|node| node.fate == Fate::Goal);
            tried += 1;
            if is_cut
                || !is_solved
                || !band.contains(&narrow(expanded))
                || tried + untried.len() > MAX_WAYS
            {
                return Ok(false);
            }
            // Each other way is found once: from the way that it first departs from.
            for (place, step) in
                steps[..steps.len() - 1].iter().enumerate().skip(tracing.picks.len())
            {
                let mut shared = tracing.picks.clone();
                shared.resize(place, 0);
                untried.extend((1..step.tied).map(|pick| [&shared[..], &[pick]].concat()));
            }
        }
        Ok(true)
    }

    /// The first `count` of each group that `admits` takes. `draw` gives groups of up to so many, in a random order.
    pub fn choose<T: Clone + Eq + Hash>(
        &self,
        count: u64,
        draw: &dyn Fn(u64) -> Result<Vec<Vec<T>>>,
        admits: &mut dyn FnMut(&T) -> Result<bool>,
    ) -> Result<Vec<Vec<T>>> {
        let (mut size, mut verdicts) = (count.saturating_mul(4), FxHashMap::default());
        loop {
            let (mut groups, mut is_final) = (Vec::new(), true);
            for pool in draw(size)? {
                let mut chosen = Vec::new();
                for board in &pool {
                    if chosen.len() as u64 == count {
                        break;
                    }
                    let is_admitted = match verdicts.get(board) {
                        Some(&known) => known,
                        None => *verdicts.entry(board.clone()).or_insert(admits(board)?),
                    };
                    chosen.extend(is_admitted.then(|| board.clone()));
                }
                is_final &= chosen.len() as u64 == count || (pool.len() as u64) < size;
                groups.push(chosen);
            }
            if is_final || size > MAX_POOL.max(count.saturating_mul(10)) {
                return Ok(groups);
            }
            size *= 4;
        }
    }

    /// The error of a draw that found too few.
    pub fn shortage(&self, found: usize, count: u64) -> Error {
        let error = bad_input!(
            "only {} of the boards that were tried will do, and {} are needed",
            grouped(found as u64),
            grouped(count)
        );
        match self.expansions {
            Some(_) => error
                .then(": widen ")
                .naming(Setting::Other("expansions"))
                .then(", take a larger board, or settle the search's ties"),
            None => error,
        }
    }
}
