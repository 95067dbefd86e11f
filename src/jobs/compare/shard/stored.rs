//! One search's results as a shard holds them. docs/file-format.md gives the fields.
//!
//! A field with a default is one that a shard may lack.

use crate::jobs::compare::summary::{Measures, Outcomes, Part, Sums};
use crate::jobs::compare::{BadAnswers, Distribution, SearchSummary, StartResult, Summary};
use crate::numbers::narrow;
use crate::search::{Omissions, Outcome};
use crate::tiles::Board;
use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Serialize, Deserialize)]
pub(super) struct StoredPart {
    by_distance: Vec<StoredSummary>,
    extremes: Vec<StoredStart>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    unproved: Option<StoredSummary>,
    #[serde(default, skip_serializing_if = "is_default")]
    bad_answers: BadAnswers,
}

/// The arrays are in the order of the first fields of [`Outcomes`] and [`Measures`].
#[derive(Serialize, Deserialize)]
struct StoredSummary {
    counts: [u64; 5],
    measures: [StoredMeasure; 5],
    below_optimum: u128,
    #[serde(default)]
    stuck: u64,
    #[serde(default)]
    queued: StoredMeasure,
    #[serde(default)]
    reexpanded: StoredMeasure,
    /// Left out where it is the length.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cost: Option<StoredMeasure>,
    #[serde(default, skip_serializing_if = "is_default")]
    wrong: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    missing: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    nanoseconds: StoredMeasure,
    #[serde(default, skip_serializing_if = "is_default")]
    timed_expansions: u128,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct StoredMeasure {
    sum: u128,
    range: Option<(u128, u128)>,
    bins: Vec<(u128, u64)>,
}

#[derive(Serialize, Deserialize)]
struct StoredStart {
    position: u64,
    tiles: Vec<u8>,
    distance: u32,
    /// What the cost exceeds `distance` by, be that proved or not.
    gap: Option<u32>,
    gave_up: bool,
    expanded: u128,
    generated: u128,
    #[serde(default)]
    stuck: bool,
    #[serde(default)]
    unproved: bool,
    #[serde(default)]
    queued: Option<u128>,
    #[serde(default)]
    reexpanded: Option<u64>,
    #[serde(default)]
    peak_frontier: Option<u128>,
    /// Left out where it is the cost.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    length: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    omits: Omissions,
    #[serde(default, skip_serializing_if = "is_default")]
    nanoseconds: Option<u64>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl StoredMeasure {
    fn new(values: &Distribution) -> StoredMeasure {
        StoredMeasure { sum: values.sum, range: values.extremes, bins: values.bins.clone() }
    }

    /// `None` if a figure is impossible, as for the other stored types.
    fn restore(self) -> Option<Distribution> {
        let is_sound = self
            .range
            .is_none_or(|(min, max)| min <= max && self.bins.iter().any(|&(_, count)| count > 0));
        is_sound.then_some(Distribution { sum: self.sum, extremes: self.range, bins: self.bins })
    }
}

impl StoredSummary {
    fn new(summary: &Summary) -> StoredSummary {
        let Summary { states, solved, optimal, exhausted, gave_up, stuck, wrong, missing, .. } =
            *summary;
        let Sums { below_optimum, timed_expansions } = summary.sums;
        let [measures @ .., queued, reexpanded, cost, nanoseconds] =
            summary.measures().map(StoredMeasure::new);
        let counts = [states, solved, optimal, exhausted, gave_up];
        let cost = (summary.cost != summary.length).then_some(cost);
        StoredSummary {
            counts,
            measures,
            below_optimum,
            stuck,
            queued,
            reexpanded,
            cost,
            wrong,
            missing,
            nanoseconds,
            timed_expansions,
        }
    }

    fn restore(self) -> Option<Summary> {
        let [states, solved, optimal, exhausted, gave_up] = self.counts;
        let [length, gap, expanded, generated, peak] = self.measures.map(StoredMeasure::restore);
        let measures = Measures {
            cost: self.cost.map_or_else(|| length.clone(), StoredMeasure::restore)?,
            length: length?,
            gap: gap?,
            expanded: expanded?,
            generated: generated?,
            peak_frontier: peak?,
            queued: self.queued.restore()?,
            reexpanded: self.reexpanded.restore()?,
            nanoseconds: self.nanoseconds.restore()?,
        };
        let outcomes = Outcomes {
            states,
            solved,
            optimal,
            exhausted,
            gave_up,
            stuck: self.stuck,
            unproved: 0,
            wrong: self.wrong,
            missing: self.missing,
        };
        let sums =
            Sums { below_optimum: self.below_optimum, timed_expansions: self.timed_expansions };
        (self.wrong.checked_add(self.missing)? <= states)
            .then(|| Summary::from_parts(outcomes, measures, sums))
    }
}

impl StoredStart {
    fn new(start: &StartResult) -> StoredStart {
        StoredStart {
            position: start.position,
            tiles: start.board.tiles().to_vec(),
            distance: narrow(start.distance),
            gap: start.cost.map(|cost| narrow(cost - start.distance)),
            gave_up: start.outcome == Outcome::GaveUp,
            expanded: start.expanded,
            generated: start.generated,
            stuck: start.outcome == Outcome::Stuck,
            unproved: !start.is_proved,
            queued: start.queued,
            reexpanded: start.reexpanded,
            peak_frontier: start.peak_frontier,
            length: start.length.filter(|_| start.length.map(u64::from) != start.cost),
            omits: start.omits,
            nanoseconds: start.time.map(|time| narrow(time.as_nanos())),
        }
    }

    fn restore(self, search: usize, goal: &Board) -> Option<StartResult> {
        let (outcome, cost) = match self.gap {
            Some(gap) => (Outcome::Solved, Some(self.distance.checked_add(gap)?)),
            None if self.gave_up => (Outcome::GaveUp, None),
            None if self.stuck => (Outcome::Stuck, None),
            None => (Outcome::Exhausted, None),
        };
        Some(StartResult {
            board: Board::new(goal.shape(), &self.tiles).ok()?,
            distance: self.distance.into(),
            is_proved: !self.unproved,
            search,
            outcome,
            length: cost.and(self.length).or(cost).filter(|_| !self.omits.length),
            cost: cost.map(u64::from),
            expanded: self.expanded,
            generated: self.generated,
            queued: self.queued,
            reexpanded: self.reexpanded,
            peak_frontier: self.peak_frontier,
            time: self.nanoseconds.map(Duration::from_nanos),
            position: self.position,
            omits: self.omits,
        })
    }
}

impl StoredPart {
    pub fn new(search: &SearchSummary) -> StoredPart {
        let extremes = [&search.worst, &search.best, &search.widest_gap].into_iter().flatten();
        StoredPart {
            by_distance: search.by_distance.iter().map(StoredSummary::new).collect(),
            extremes: extremes.map(StoredStart::new).collect(),
            unproved: (search.unproved.states > 0).then(|| StoredSummary::new(&search.unproved)),
            bad_answers: search.bad_answers.clone(),
        }
    }

    pub fn restore(self, search: usize, goal: &Board) -> Option<Part> {
        let by_distance = self.by_distance.into_iter().map(StoredSummary::restore);
        let extremes = self.extremes.into_iter().map(|start| start.restore(search, goal));
        let unproved = self.unproved.map_or(Some(Summary::default()), StoredSummary::restore)?;
        Some(Part {
            by_distance: by_distance.collect::<Option<_>>()?,
            unproved: Summary { unproved: unproved.states, ..unproved },
            extremes: extremes.collect::<Option<_>>()?,
            bad_answers: self.bad_answers,
        })
    }
}
