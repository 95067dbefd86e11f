//! The ways in which programs count their nodes.

use super::{Counter, Counts};
use crate::numbers::whole_part;
use crate::search::{Outcome, Run, Search};
use std::ops::RangeInclusive;

/// One way to come by a figure.
struct Way {
    /// It is given the run, and how many nodes that began with.
    count: fn(&Run, u128) -> Option<u128>,
    /// How that differs from our counter.
    difference: Option<&'static str>,
    /// In bits.
    surprise: u32,
}

const fn ours(count: fn(&Run, u128) -> Option<u128>) -> Way {
    Way { count, difference: None, surprise: 0 }
}

const fn other(
    surprise: u32,
    count: fn(&Run, u128) -> Option<u128>,
    difference: &'static str,
) -> Way {
    Way { count, difference: Some(difference), surprise }
}

fn removed(run: &Run) -> u128 {
    run.visited + u128::from(run.dropped)
}

/// What is queued by a program that tests and queues each child in turn.
fn queued_at_once(run: &Run) -> u128 {
    run.queued + u128::from(run.unqueued_siblings)
}

/// The children of a deepening search, and its start once for each iteration. Each node that it visits
/// is one of those starts, or was queued.
fn calls(run: &Run) -> Option<u128> {
    let iterations = run.visited.checked_sub(run.queued).filter(|&iterations| iterations > 0)?;
    Some(run.generated + iterations)
}

fn distinct_expanded(run: &Run) -> Option<u128> {
    Some(run.expanded - u128::from(run.reexpanded?))
}

/// Up to here, a way is one that most programs have.
const USUAL: u32 = 1;
/// From here up, a way is that of another counter under this one's name.
const MISNAMED: u32 = 6;

/// The first that fits is the one that is named.
const WAYS_OF_EXPANDED: [Way; 14] = [
    ours(|run, _| Some(run.expanded)),
    other(1, |run, _| Some(run.expanded + 1), "the goal counts as expanded"),
    other(4, |run, _| run.expanded.checked_sub(1), "the start does not count as expanded"),
    other(2, |run, _| Some(run.visited), "every visited node counts as expanded"),
    other(
        2,
        |run, _| Some(removed(run)),
        "every node taken from the queue counts as expanded, even a duplicate",
    ),
    other(
        4,
        |run, _| removed(run).checked_sub(1),
        "every node taken from the queue but the goal counts as expanded, even a duplicate",
    ),
    other(3, |run, _| distinct_expanded(run), "a state that is expanded again counts once"),
    other(
        4,
        |run, _| Some(distinct_expanded(run)? + 1),
        "a state that is expanded again counts once, and so does the goal",
    ),
    other(3, |run, _| calls(run), "every call of the recursive search counts as expanded"),
    other(6, |run, _| Some(run.generated), "what is called expanded is the nodes generated"),
    other(
        6,
        |run, starts| Some(run.generated + starts),
        "what is called expanded is the nodes generated, with the start",
    ),
    other(6, |run, _| Some(queued_at_once(run)), "what is called expanded is the nodes queued"),
    other(
        6,
        |run, starts| Some(queued_at_once(run) + starts),
        "what is called expanded is the nodes queued, with the start",
    ),
    other(
        8,
        |run, _| Some(run.queued),
        "what is called expanded is the nodes queued before the last expansion",
    ),
];
const WAYS_OF_GENERATED: [Way; 10] = [
    ours(|run, _| Some(run.generated)),
    other(1, |run, starts| Some(run.generated + starts), "the start counts as generated"),
    other(4, |run, _| run.generated.checked_sub(1), "the goal does not count as generated"),
    other(2, |run, _| Some(queued_at_once(run)), "only queued nodes count as generated"),
    other(
        2,
        |run, starts| Some(queued_at_once(run) + starts),
        "only the start and queued nodes count as generated",
    ),
    other(
        4,
        |run, starts| Some(queued_at_once(run) + starts + 1),
        "only the start, the goal and queued nodes count as generated",
    ),
    other(3, |run, _| calls(run), "the start of each iteration counts as generated"),
    other(6, |run, _| Some(run.expanded), "what is called generated is the nodes expanded"),
    other(6, |run, _| Some(run.visited), "what is called generated is the nodes visited"),
    other(
        7,
        |run, _| Some(removed(run)),
        "what is called generated is the nodes taken from the queue",
    ),
];
const WAYS_OF_QUEUED: [Way; 7] = [
    ours(|run, _| Some(run.queued)),
    other(1, |run, starts| Some(run.queued + starts), "the start counts as queued"),
    other(1, |run, _| Some(queued_at_once(run)), "the goal's earlier siblings count as queued"),
    other(
        1,
        |run, starts| Some(queued_at_once(run) + starts),
        "the start and the goal's earlier siblings count as queued",
    ),
    other(6, |run, _| Some(run.generated), "what is called queued is the nodes generated"),
    other(
        6,
        |run, starts| Some(run.generated + starts),
        "what is called queued is the nodes generated, with the start",
    ),
    other(7, |run, _| Some(run.expanded), "what is called queued is the nodes expanded"),
];
const WAYS_OF_LENGTH: [Way; 2] = [
    ours(|run, _| Some(run.moves.as_ref()?.len() as u128)),
    other(
        2,
        |run, _| Some(run.moves.as_ref()?.len() as u128 + 1),
        "the length counts boards, and not moves",
    ),
];

fn ways(counter: Counter) -> &'static [Way] {
    match counter {
        Counter::Expanded => &WAYS_OF_EXPANDED,
        Counter::Generated => &WAYS_OF_GENERATED,
        Counter::Queued => &WAYS_OF_QUEUED,
        Counter::Length => &WAYS_OF_LENGTH,
    }
}

/// For each counter, a bit for each way that is still possible. A program counts alike on all boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Counting([u16; 4]);

impl Counting {
    pub const ANY: Counting = Counting([u16::MAX; 4]);

    /// Those of its ways under which the run gives the counts, if each counter has one left.
    pub fn narrowed(self, counts: Counts, run: &Run, search: &Search) -> Option<Counting> {
        if run.outcome == Outcome::GaveUp {
            return None;
        }
        self.keeping(&Counter::ALL, counts, |counter, way, count| {
            (ways(counter)[way].count)(run, search.algorithm.root_count()) == Some(count)
        })
    }

    /// Likewise, those under which each count of nodes is within its range.
    pub(crate) fn within(self, counts: Counts, ranges: &Ranges) -> Option<Counting> {
        self.keeping(&Counter::OF_NODES, counts, |counter, way, count| {
            ranges.0[counter as usize][way].as_ref().is_some_and(|range| range.contains(&count))
        })
    }

    /// `fits` is given a counter, the place of one of its ways, and its count.
    fn keeping(
        mut self,
        counters: &[Counter],
        counts: Counts,
        fits: impl Fn(Counter, usize, u128) -> bool,
    ) -> Option<Counting> {
        for &counter in counters {
            let Some(count) = counts[counter] else { continue };
            let possible = &mut self.0[counter as usize];
            *possible &= (0..ways(counter).len())
                .rev()
                .fold(0, |bits, way| bits << 1 | u16::from(fits(counter, way, count)));
            if *possible == 0 {
                return None;
            }
        }
        Some(self)
    }

    /// Those of all ways in which each counter is what it is called.
    pub(crate) fn rightly_named() -> Counting {
        let named = |way: &Way| u16::from(way.surprise < MISNAMED);
        Counting(
            Counter::ALL.map(|counter| {
                ways(counter).iter().rev().fold(0, |bits, way| bits << 1 | named(way))
            }),
        )
    }

    /// The bits of luck that it takes to hit the first of the counts, if each order of size in its range is as likely.
    pub(crate) fn bits_within(self, counts: Counts, ranges: &Ranges) -> f64 {
        let bits = |counter: Counter| {
            let range = ranges.0[counter as usize]
                [self.0[counter as usize].trailing_zeros() as usize]
                .as_ref()?;
            let ratio = (*range.end() as f64 + 1.0) / (*range.start() as f64 + 1.0);
            Some((1.0 + counts[counter]? as f64 * ratio.ln()).log2())
        };
        Counter::OF_NODES.into_iter().find_map(bits).unwrap_or(0.0)
    }

    /// Whether one counter stands for another.
    pub(crate) fn is_misnamed(self) -> bool {
        Counter::ALL.into_iter().any(|counter| self.likeliest(counter).surprise >= MISNAMED)
    }

    pub(crate) fn is_usual(self) -> bool {
        Counter::ALL.into_iter().all(|counter| self.likeliest(counter).surprise <= USUAL)
    }

    /// The way of counting under which the most runs give their counts. With `is_strict`, no counter may
    /// stand for another.
    pub fn fitting_most(rows: &[(Counts, &Run)], search: &Search, is_strict: bool) -> Counting {
        let roots = search.algorithm.root_count();
        Counting(Counter::ALL.map(|counter| {
            let fitted = |way: &Way| {
                rows.iter()
                    .filter(|(counts, run)| (way.count)(run, roots) == counts[counter])
                    .count()
            };
            let allowed = ways(counter)
                .iter()
                .enumerate()
                .filter(|(_, way)| !is_strict || way.surprise < MISNAMED);
            let is_given = rows.iter().any(|(counts, _)| counts[counter].is_some());
            // The last of equals wins.
            let best = allowed.rev().filter(|_| is_given).max_by_key(|(_, way)| fitted(way));
            1 << best.map_or(0, |(place, _)| place)
        }))
    }

    fn likeliest(self, counter: Counter) -> &'static Way {
        &ways(counter)[self.0[counter as usize].trailing_zeros() as usize]
    }

    /// How it differs from our counting.
    pub fn differences(self) -> Vec<&'static str> {
        Counter::ALL.into_iter().filter_map(|counter| self.likeliest(counter).difference).collect()
    }

    pub(crate) fn surprise(self) -> u32 {
        Counter::ALL.into_iter().map(|counter| self.likeliest(counter).surprise).sum()
    }

    /// What a program that counts so would report of the run.
    pub fn figures(self, run: &Run, search: &Search) -> Counts {
        let mut figures = Counts::default();
        for counter in Counter::ALL {
            figures[counter] = (self.likeliest(counter).count)(run, search.algorithm.root_count());
        }
        figures
    }
}

/// For each counter of nodes and each way to count it, the figures that a search can give.
#[derive(Clone)]
pub(crate) struct Ranges([Vec<Option<RangeInclusive<u128>>>; 3]);

impl Ranges {
    /// From the least of the `lows` to the most of the `highs`, or with no `highs`, without end. They are widened by the factor
    /// `slack`, but with `is_exact` not those of expansions that are counted in a usual way.
    pub fn between(lows: &[Run], highs: &[Run], slack: f64, is_exact: bool) -> Ranges {
        let range = |counter, way: &Way| {
            let slack = if is_exact && counter == Counter::Expanded && way.surprise <= USUAL {
                1.0
            } else {
                slack
            };
            let figures = |runs: &[Run]| {
                runs.iter().filter_map(|run| (way.count)(run, 1)).collect::<Vec<_>>()
            };
            let low = whole_part(figures(lows).into_iter().min()? as f64 / slack);
            let high = match highs {
                [] => u128::MAX,
                _ => whole_part((figures(highs).into_iter().max()? as f64 * slack).ceil()),
            };
            Some(low..=high)
        };
        Ranges(
            Counter::OF_NODES
                .map(|counter| ways(counter).iter().map(|way| range(counter, way)).collect()),
        )
    }

    /// With the high end of each range raised to at least what `higher` makes of it.
    pub fn raised(mut self, higher: impl Fn(u128) -> u128) -> Ranges {
        for range in self.0.iter_mut().flatten().flatten() {
            *range = *range.start()..=higher(*range.end()).max(*range.end());
        }
        self
    }

    /// Over all the usual ways to count it.
    pub fn usual(&self, counter: Counter) -> Option<RangeInclusive<u128>> {
        let usual = self.0[counter as usize]
            .iter()
            .zip(ways(counter))
            .filter(|(_, way)| way.surprise <= USUAL);
        usual
            .filter_map(|(range, _)| range.clone())
            .reduce(|all, range| *all.start().min(range.start())..=*all.end().max(range.end()))
    }
}
