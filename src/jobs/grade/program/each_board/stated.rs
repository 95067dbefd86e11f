//! The length and the counts that a program states.

use super::answer::{Answer, ECHOED_BOARDS};
use crate::error::{Result, bad_input};
use crate::jobs::identify::Counter;
use crate::jobs::printout::{Figure, LineRange, Measure, Printout};
use crate::text::excerpt;
use crate::tiles::Problem;

/// A count that is printed this often, and never falls, shows the search's progress. Its last value is the total.
const PROGRESS_LINES: usize = 5;

pub(super) struct Stated {
    /// By label.
    figures: Vec<Vec<Figure>>,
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
        let figures = self.settled().filter(|figure| {
            if self.is_unit_cost { self.is_length(figure) } else { figure.measure == Measure::Cost }
        });
        // Beside a trace, steps may be those of the search.
        let plainest =
            plainest(figures.filter(|figure| figure.vagueness < 2 || boards <= ECHOED_BOARDS));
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
        let is_progress = |figures: &[Figure]| {
            figures.len() >= PROGRESS_LINES && figures.is_sorted_by_key(|figure| figure.value)
        };
        for counter in Counter::OF_NODES {
            let series =
                self.figures.iter().filter(|figures| figures[0].measure == Measure::Count(counter));
            let (progress, totals): (Vec<_>, Vec<_>) =
                series.partition(|figures| is_progress(figures));
            let figures = match plainest(totals.into_iter().flatten()) {
                totals if totals.is_empty() => {
                    plainest(progress.into_iter().filter_map(|figures| figures.last()))
                }
                totals => totals,
            };
            let Some(&last) = figures.last() else { continue };
            if figures.iter().all(|figure| figure.value == last.value) {
                answer.counts[counter] = Some(last.value);
                answer.has_vague_count |= last.vagueness > 0;
                answer.sources.push(source(last));
            } else {
                answer.sources.push(format!(
                    "no count of {} nodes, since there are {}",
                    counter.name(),
                    figures.len()
                ));
            }
        }
    }

    fn is_length(&self, figure: &Figure) -> bool {
        figure.measure == Measure::Count(Counter::Length)
            || (figure.measure == Measure::Cost && self.is_unit_cost)
    }

    /// The figures whose label has one value all through. The others are part of a trace.
    fn settled(&self) -> impl Iterator<Item = &Figure> {
        let is_settled =
            |figures: &&Vec<Figure>| figures.iter().all(|figure| figure.value == figures[0].value);
        self.figures.iter().filter(is_settled).filter_map(|figures| figures.last())
    }
}

/// Those with the least vague labels.
fn plainest<'a>(figures: impl Iterator<Item = &'a Figure>) -> Vec<&'a Figure> {
    let mut figures: Vec<_> = figures.collect();
    let least = figures.iter().map(|figure| figure.vagueness).min();
    figures.retain(|figure| Some(figure.vagueness) == least);
    figures
}

/// Where it stands, in words.
pub(super) fn source(figure: &Figure) -> String {
    format!("'{}' on {}", excerpt(&figure.label), LineRange::one(figure.line))
}
