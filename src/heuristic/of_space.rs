//! A heuristic that is prepared for a puzzle other than the classic board.

use super::values::{Billionths, Estimate, ONE};
use super::{Definition, Heuristic, built_in};
use crate::context::{Context, Reservation};
use crate::error::{Result, bad_input};
use crate::numbers::narrow;
use crate::parallel::locked;
use crate::space::{Action, DistanceTable, Estimator, Space, State};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, RwLock};

/// A user's decimals are kept only as far as the most expensive move then stays below this.
const MAX_FINE_COST: u64 = 1_000_000_000_000;
/// Far above any distance, and far from overflowing when a g is added.
const MAX_ESTIMATE: i128 = 1 << 60;
/// About what a value takes beside its state, with the room that a hash table keeps to grow in.
const ENTRY_BYTES: usize = 96;

/// Gives a value for each of some states.
pub(crate) type AskValues = Box<dyn FnMut(&[State]) -> Result<Vec<Billionths>> + Send>;

/// A user's own heuristic, which is asked about no state twice.
pub(crate) struct OwnValues {
    pub name: String,
    known: RwLock<FxHashMap<State, Billionths>>,
    /// It is locked while it is asked.
    source: Mutex<(AskValues, Reservation)>,
}

impl OwnValues {
    pub fn new(
        name: &str,
        known: FxHashMap<State, Billionths>,
        ask: AskValues,
        context: &Context,
    ) -> OwnValues {
        OwnValues {
            name: name.into(),
            known: known.into(),
            source: Mutex::new((ask, context.budget.empty_reservation())),
        }
    }

    fn known(&self, state: &State) -> Option<Billionths> {
        self.known.read().expect("no thread panics with the lock").get(state).copied()
    }

    /// Asks in one batch about those of the states that have no value yet.
    pub fn request(&self, mut states: Vec<State>) -> Result<()> {
        let (ask, memory) = &mut *locked(&self.source);
        states.retain(|state| self.known(state).is_none());
        let Some(first) = states.first() else { return Ok(()) };
        let (bytes, values) = (ENTRY_BYTES + first.len(), ask(&states)?);
        let mut known = self.known.write().expect("no thread panics with the lock");
        memory.grow(
            "holding a heuristic's values",
            ((known.len() + states.len()).next_multiple_of(1 << 12) * bytes) as u64,
        )?;
        known.extend(states.into_iter().zip(values));
        Ok(())
    }

    fn value(&self, state: &State) -> Result<Billionths> {
        self.known(state)
            .map_or_else(|| self.request(vec![state.clone()]).and_then(|()| self.value(state)), Ok)
    }
}

#[derive(Clone)]
enum Part {
    BuiltIn(&'static str, Arc<dyn Estimator>),
    Perfect(Arc<DistanceTable>),
    Own(Arc<OwnValues>),
}

/// The greatest of some parts, or 0 without any.
#[derive(Clone)]
pub(crate) struct SpaceHeuristic {
    parts: Vec<Part>,
    has_zero: bool,
    /// The estimate that stands for one of the space's cost units.
    pub unit: Estimate,
    /// The estimate that stands for a cost of 1.
    one: i128,
}

impl Heuristic {
    /// Those of a space that the classic board lacks, for specs to name.
    pub(crate) fn all_of(space: &dyn Space) -> Vec<Heuristic> {
        let names = space
            .heuristics()
            .iter()
            .filter(|&&name| built_in::ALL.iter().all(|own| own.name != name));
        names.map(|name| Heuristic::new(name, Definition::OfSpace)).collect()
    }

    /// The one that a search has unless it names another.
    pub(crate) fn default_of(space: &dyn Space) -> Result<Heuristic> {
        Heuristic::parse_with(
            space.heuristics().first().unwrap_or(&"zero"),
            &Heuristic::all_of(space),
        )
    }

    /// Fails unless each part is the user's own, or is consistent on the space.
    pub(crate) fn require_fit(&self, space: &dyn Space) -> Result<()> {
        let known = [space.heuristics(), &["zero", "perfect"]].concat();
        match self.parts().iter().find(|part| part.is_built_in() && !known.contains(&&*part.name)) {
            Some(part) => Err(bad_input!(
                "h={part} is for the classic board with whole prices, and would not be sure to stay admissible here: use {}, or your own",
                known.join(", ")
            )),
            None => Ok(()),
        }
    }
}

impl SpaceHeuristic {
    /// `own` has the values of the user's parts. `table` is called only for `perfect`.
    pub fn new(
        heuristic: &Heuristic,
        space: &dyn Space,
        own: &[Arc<OwnValues>],
        table: &dyn Fn() -> Result<Arc<DistanceTable>>,
    ) -> Result<SpaceHeuristic> {
        heuristic.require_fit(space)?;
        let mut parts = Vec::new();
        for name in heuristic.parts().iter().map(|part| &*part.name).filter(|&name| name != "zero")
        {
            let built_in = space.heuristics().iter().find(|&&known| known == name);
            parts.push(match (own.iter().find(|own| own.name == name), built_in) {
                (Some(own), _) => Part::Own(own.clone()),
                (None, Some(name)) => Part::BuiltIn(name, space.estimator(name, None).into()),
                (None, None) => Part::Perfect(table()?),
            });
        }
        let (one, highest) = (space.description().cost_unit.one, space.properties().highest_cost);
        let fits = |unit: &u64| {
            one.saturating_mul(*unit) <= ONE.unsigned_abs()
                && highest.saturating_mul(*unit) <= MAX_FINE_COST
        };
        let has_decimals = parts.iter().any(|part| matches!(part, Part::Own(_)));
        let unit = (0..=9)
            .map(|decimals| 10u64.pow(decimals))
            .rfind(fits)
            .filter(|_| has_decimals)
            .unwrap_or(1);
        let has_zero = parts.len() < heuristic.parts().len();
        Ok(SpaceHeuristic { parts, has_zero, unit: narrow(unit), one: i128::from(one * unit) })
    }

    /// Whether it has values without asking the user's function or program.
    pub fn is_built_in(&self) -> bool {
        !self.parts.iter().any(|part| matches!(part, Part::Own(_)))
    }

    pub fn estimate(&self, state: &State) -> Result<Estimate> {
        let mut greatest = if self.has_zero { 0 } else { Estimate::MIN };
        for part in &self.parts {
            greatest = greatest.max(match part {
                Part::BuiltIn(_, estimator) => self.unit * estimator.estimate(state).cast_signed(),
                // One value above all distances keeps it consistent on the way into a dead end.
                Part::Perfect(table) => self.unit.saturating_mul(
                    table.distance(state).unwrap_or(table.radius + 1).cast_signed(),
                ),
                Part::Own(own) => {
                    let exact = i128::from(own.value(state)?) * self.one + i128::from(ONE / 2);
                    narrow(exact.div_euclid(ONE.into()).clamp(-MAX_ESTIMATE, MAX_ESTIMATE))
                }
            });
        }
        Ok(greatest)
    }

    /// The estimate after an action, if that follows quickly from the estimate `h` before it.
    #[inline]
    pub fn estimate_after(&self, state: &State, action: Action, h: Estimate) -> Option<Estimate> {
        match &self.parts[..] {
            [] => Some(0),
            [Part::BuiltIn(_, estimator)] => {
                Some(estimator.estimate_after(state, action, h.unsigned_abs()).cast_signed())
            }
            _ => None,
        }
    }

    /// Whether it can estimate the cost from a start too, as a search from both ends needs.
    pub fn is_reversible(&self) -> bool {
        self.parts.iter().all(|part| matches!(part, Part::BuiltIn(..)))
    }

    /// For one that is reversible: the same, of the cost from `source`.
    pub fn away_from(&self, source: &State, space: &dyn Space) -> SpaceHeuristic {
        let reversed = |part: &Part| match part {
            Part::BuiltIn(name, _) => {
                Part::BuiltIn(name, space.estimator(name, Some(source)).into())
            }
            _ => unreachable!("a search from both ends has checked its heuristic"),
        };
        SpaceHeuristic { parts: self.parts.iter().map(reversed).collect(), ..*self }
    }
}
