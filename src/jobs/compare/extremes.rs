//! The starts on which a search does best and worst.

use super::StartResult;
use std::cmp::Reverse;

/// What ranks a start. Ties go to the one that comes first.
#[derive(Clone, Copy)]
pub(super) struct Figures {
    pub position: u64,
    pub distance: u64,
    /// `None` unless the start is solved, and its distance proved.
    pub cost: Option<u64>,
    /// `None` if a user's solver did not say.
    pub expanded: Option<u128>,
}

impl<State> StartResult<State> {
    fn figures(&self) -> Figures {
        Figures {
            position: self.position,
            distance: self.distance,
            cost: self.cost.filter(|_| self.is_proved),
            expanded: (!self.omits.expanded).then_some(self.expanded),
        }
    }
}

pub(super) struct Extremes<State> {
    pub worst: Option<StartResult<State>>,
    pub best: Option<StartResult<State>>,
    pub widest_gap: Option<StartResult<State>>,
}

impl<State: Clone> Extremes<State> {
    pub const NONE: Self = Extremes { worst: None, best: None, widest_gap: None };

    pub fn among(candidates: impl IntoIterator<Item = StartResult<State>>) -> Self {
        let mut extremes = Extremes::NONE;
        for candidate in candidates {
            extremes.offer(&candidate.figures(), || candidate.clone());
        }
        extremes
    }

    pub fn into_list(self) -> Vec<StartResult<State>> {
        [self.worst, self.best, self.widest_gap].into_iter().flatten().collect()
    }

    /// `result` is called only for a start that is kept.
    #[inline]
    pub fn offer(&mut self, new: &Figures, result: impl Fn() -> StartResult<State>) {
        let keep = |slot: &mut Option<StartResult<State>>, beats: &dyn Fn(&Figures) -> bool| {
            if slot.as_ref().is_none_or(|old| beats(&old.figures())) {
                *slot = Some(result());
            }
        };
        let effort = |start: &Figures| (start.expanded, Reverse(start.position));
        if new.expanded.is_some() {
            keep(&mut self.worst, &|old| effort(new) > effort(old));
        }

        let Some(cost) = new.cost else { return };
        if new.distance == 0 {
            return;
        }
        // Expansions for each move, compared by cross-multiplying.
        let pace = |own: &Figures, other: &Figures| {
            (
                own.expanded.map(|expanded| expanded.saturating_mul(other.distance.into())),
                Reverse(own.distance),
                own.position,
            )
        };
        if new.expanded.is_some() {
            keep(&mut self.best, &|old| pace(new, old) < pace(old, new));
        }

        let gap = |start: &Figures| {
            (start.cost.map(|cost| cost - start.distance), Reverse(start.position))
        };
        if cost > new.distance {
            keep(&mut self.widest_gap, &|old| gap(new) > gap(old));
        }
    }
}
