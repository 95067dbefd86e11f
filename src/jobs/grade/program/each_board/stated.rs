//! The length and the counts that a program states.

use super::answer::{Answer, ECHOED_BOARDS};
use crate::error::{Result, bad_input};
use crate::jobs::identify::Counter;
use crate::jobs::printout::{Figure, LineRange, Measure, Printout, Series};
use crate::text::excerpt;
use crate::tiles::Problem;

/// A count that is printed this often, and never falls, shows the search's progress. Its last value is the total.
const PROGRESS_LINES: usize = 5;

pub(super) struct Stated {
    figures: Vec<Series>,
    is_unit_cost: bool,
}

impl Stated {
    pub fn new(printout: &Printout, problem: &Problem) -> Stated {
        Stated { figures: printout.figures(), is_unit_cost: problem.cost().is_unit() }
    }

    pub fn is_empty(&self) -> bool {
        self.figures.is_empty()
    }

    /// The figure with the plainest label for what the solution costs, in an output that has this many `boards`.
    pub fn cost(&self, boards: usize) -> Result<Option<&Figure>> {
        let is_cost = |figure: &Figure| {
            if self.is_unit_cost { self.is_length(figure) } else { figure.measure == Measure::Cost }
        };
        // Beside a trace, steps may be those of the search.
        let is_usable = |Series { last, is_settled, .. }: &&Series| {
            *is_settled && is_cost(last) && (last.vagueness < 2 || boards <= ECHOED_BOARDS)
        };
        let plainest: Vec<_> = plainest(self.figures.iter().filter(is_usable).collect())
            .into_iter()
            .map(|series| &series.last)
            .collect();
        match plainest.iter().find(|figure| figure.value != plainest[0].value) {
            None => Ok(plainest.last().copied()),
            Some(other) => Err(bad_input!(
                "it has {} as {}, and {} as {}",
                plainest[0].value,
                source(plainest[0]),
                other.value,
                source(other)
            )),
        }
    }

    /// A length that contradicts a solution of this many `moves`. One that is far off counts something else, unless its words
    /// name the solution, and one that may count boards can be one more.
    pub fn other_length(&self, moves: usize) -> Option<&Figure> {
        let moves = moves as u128;
        let lengths = || self.settled().filter(|figure| self.is_length(figure));
        let contradicts = |figure: &&Figure| match figure.vagueness {
            0 => figure.value.abs_diff(moves) == 1 || figure.names_solution,
            1 => figure.value + 1 == moves || (figure.names_solution && figure.value != moves + 1),
            _ => false,
        };
        lengths().find(contradicts).filter(|_| lengths().all(|figure| figure.value != moves))
    }

    /// What the moves are said to cost, where that is not their number.
    pub fn price(&self) -> Option<&Figure> {
        self.settled().find(|figure| {
            figure.measure == Measure::Cost && !self.is_unit_cost && figure.vagueness == 0
        })
    }

    pub fn add_counts(&self, answer: &mut Answer) {
        let is_progress = |series: &&Series| series.count >= PROGRESS_LINES && series.never_falls;
        for counter in Counter::OF_NODES {
            let own =
                self.figures.iter().filter(|series| series.last.measure == Measure::Count(counter));
            let (progress, totals): (Vec<_>, Vec<_>) = own.partition(is_progress);
            let best = plainest(if totals.is_empty() { progress } else { totals });
            let Some(Series { last, .. }) = best.last() else { continue };
            if best.iter().all(|series| {
                series.last.value == last.value && (series.is_settled || is_progress(series))
            }) {
                answer.counts[counter] = Some(last.value);
                answer.has_vague_count |= last.vagueness > 0;
                answer.sources.push(source(last));
            } else {
                answer
                    .sources
                    .push(format!("no count of {} nodes, since there are several", counter.name()));
            }
        }
    }

    fn is_length(&self, figure: &Figure) -> bool {
        figure.measure == Measure::Count(Counter::Length)
            || (figure.measure == Measure::Cost && self.is_unit_cost)
    }

    /// The figures whose label has one value all through. The others are part of a trace.
    fn settled(&self) -> impl Iterator<Item = &Figure> {
        self.figures.iter().filter(|series| series.is_settled).map(|series| &series.last)
    }
}

/// Those with the least vague labels.
fn plainest(mut all: Vec<&Series>) -> Vec<&Series> {
    let least = all.iter().map(|series| series.last.vagueness).min();
    all.retain(|series| Some(series.last.vagueness) == least);
    all
}

/// Where it stands, in words.
pub(super) fn source(figure: &Figure) -> String {
    format!("'{}' on {}", excerpt(&figure.label), LineRange::one(figure.line))
}
