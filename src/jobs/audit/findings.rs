//! What an audit gathers, state by state and move by move.

use super::HEAT_COLUMNS;
use super::result::MAX_ERROR;
use crate::domain::CostUnit;
use crate::heuristic::values::{Estimate, ONE};
use crate::numbers::narrow;
use std::cmp::Ordering;

/// Stands for a distance that is not proved.
pub(crate) const UNPROVED: u64 = u64::MAX;
/// Under prices, bins are widened until the distances fill no more than these.
const MAX_PRICED_BINS: u64 = 160;

/// A state. The least is the one nearest the goal, and of those the first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct StateAt {
    pub distance: u64,
    pub index: usize,
    /// The heuristic's value there.
    pub value: Estimate,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CheckedMove<A> {
    pub from: StateAt,
    pub action: A,
    pub price: u64,
    pub value_after: Estimate,
}

/// What distances and values are counted in.
#[derive(Clone, Copy)]
pub(crate) struct AuditScale {
    cost: CostUnit,
    /// The value that stands for a cost of one unit.
    per_cost: Estimate,
    /// Values that differ by no more are taken to be equal.
    tolerance: Estimate,
    /// The width of a bin of `errors` and `heat`, as a real number.
    pub step: u64,
}

impl AuditScale {
    /// For states at up to the distance `radius`.
    pub fn new(cost: CostUnit, per_cost: Estimate, has_prices: bool, radius: u64) -> AuditScale {
        let is_binned = has_prices || radius >= HEAT_COLUMNS as u64;
        let step = if is_binned { radius / cost.one / MAX_PRICED_BINS + 1 } else { 1 };
        AuditScale { cost, per_cost, tolerance: per_cost * cost.tolerance().cast_signed(), step }
    }

    /// For the tiles, whose values are in billionths.
    pub(super) fn of_tiles(has_prices: bool, radius: u64) -> AuditScale {
        AuditScale::new(CostUnit::WHOLE, ONE, has_prices, radius)
    }

    fn value_of(self, cost: u64) -> Estimate {
        self.per_cost.saturating_mul(cost.cast_signed())
    }

    /// How a value stands to a cost.
    pub fn order(self, value: Estimate, cost: u64) -> Ordering {
        let excess = value.saturating_sub(self.value_of(cost));
        if excess.unsigned_abs() <= self.tolerance.unsigned_abs() {
            Ordering::Equal
        } else {
            excess.cmp(&0)
        }
    }

    pub(super) fn real(self, value: i128) -> f64 {
        self.cost.real(value as f64 / self.per_cost as f64)
    }
}

/// What one thread has seen.
pub(crate) struct Findings<A> {
    pub(super) scale: AuditScale,
    pub(super) states: u64,
    pub(super) sum: i128,
    /// Of those that are proved.
    pub(super) distance_sum: u128,
    pub(super) exact: u64,
    pub(super) overestimated: u64,
    pub(super) inconsistent_moves: u64,
    pub(super) local_minima: u64,
    pub(super) strict_local_minima: u64,
    pub(super) first_overestimate: Option<StateAt>,
    pub(super) first_inconsistent_move: Option<CheckedMove<A>>,
    pub(super) first_local_minimum: Option<StateAt>,
    /// By error plus [`MAX_ERROR`].
    pub(super) errors: Vec<u64>,
    pub(super) heat: Vec<[u64; HEAT_COLUMNS]>,
}

fn least<T: Ord>(one: Option<T>, other: Option<T>) -> Option<T> {
    one.into_iter().chain(other).min()
}

fn add_counts(own: &mut [u64], other: &[u64]) {
    for (own, other) in own.iter_mut().zip(other) {
        *own += other;
    }
}

impl<A: Copy + Ord> Findings<A> {
    pub fn new(scale: AuditScale) -> Self {
        Findings {
            scale,
            states: 0,
            sum: 0,
            distance_sum: 0,
            exact: 0,
            overestimated: 0,
            inconsistent_moves: 0,
            local_minima: 0,
            strict_local_minima: 0,
            first_overestimate: None,
            first_inconsistent_move: None,
            first_local_minimum: None,
            errors: vec![0; narrow(2 * MAX_ERROR + 1)],
            heat: Vec::new(),
        }
    }

    pub fn merged(mut self, other: Self) -> Self {
        self.heat.resize(self.heat.len().max(other.heat.len()), [0; HEAT_COLUMNS]);
        add_counts(self.heat.as_flattened_mut(), other.heat.as_flattened());
        add_counts(&mut self.errors, &other.errors);
        Findings {
            states: self.states + other.states,
            sum: self.sum + other.sum,
            distance_sum: self.distance_sum + other.distance_sum,
            exact: self.exact + other.exact,
            overestimated: self.overestimated + other.overestimated,
            inconsistent_moves: self.inconsistent_moves + other.inconsistent_moves,
            local_minima: self.local_minima + other.local_minima,
            strict_local_minima: self.strict_local_minima + other.strict_local_minima,
            first_overestimate: least(self.first_overestimate, other.first_overestimate),
            first_inconsistent_move: least(
                self.first_inconsistent_move,
                other.first_inconsistent_move,
            ),
            first_local_minimum: least(self.first_local_minimum, other.first_local_minimum),
            ..self
        }
    }

    #[inline]
    pub fn add_move(&mut self, checked: CheckedMove<A>) {
        let drop = checked.from.value - checked.value_after;
        if drop - self.scale.tolerance > self.scale.value_of(checked.price) {
            self.inconsistent_moves += 1;
            self.first_inconsistent_move = least(self.first_inconsistent_move, Some(checked));
        }
    }

    /// For a state that is no goal, with the lowest value that any move from it leads to.
    #[inline]
    pub fn add_lowest_neighbour(&mut self, state: StateAt, lowest: Estimate) {
        if lowest >= state.value {
            self.local_minima += 1;
            self.strict_local_minima += u64::from(lowest > state.value);
            self.first_local_minimum = least(self.first_local_minimum, Some(state));
        }
    }

    /// Says whether the value is above the state's distance.
    pub fn check_bound(&mut self, state: StateAt) -> bool {
        let is_too_high = state.value - self.scale.tolerance > self.scale.value_of(state.distance);
        if is_too_high {
            self.first_overestimate = least(self.first_overestimate, Some(state));
        }
        is_too_high
    }

    pub fn add_state(&mut self, state: StateAt) {
        self.states += 1;
        self.sum += i128::from(state.value);
        if state.distance == UNPROVED {
            return;
        }
        self.distance_sum += u128::from(state.distance);
        let AuditScale { cost, step, tolerance, .. } = self.scale;
        let bin = self.scale.value_of(cost.one * step);
        let truth = self.scale.value_of(state.distance);
        let value = if (truth - state.value).abs() <= tolerance { truth } else { state.value };
        let error = (truth - value).div_euclid(bin).clamp(-MAX_ERROR, MAX_ERROR);
        self.errors[narrow::<usize>(error + MAX_ERROR)] += 1;
        self.exact += u64::from(value == truth);
        self.overestimated += u64::from(self.check_bound(state));

        let row = narrow(state.distance.div_ceil(cost.one * step));
        if self.heat.len() <= row {
            self.heat.resize(row + 1, [0; HEAT_COLUMNS]);
        }
        let rounded_up = value.max(0).unsigned_abs().div_ceil(bin.unsigned_abs());
        self.heat[row][narrow::<usize>(rounded_up.min(HEAT_COLUMNS as u64 - 1))] += 1;
    }
}
