//! Gathers the results from starts into summaries.

use super::distribution::Recorder;
use super::extremes::{Extremes, Figures};
use super::ratios::recorded_ratio;
use super::summary::{Measures, Outcomes, Part, Sums};
use super::{BadAnswers, Start, StartResult, Summary};
use crate::context::Context;
use crate::domain::DistanceBins;
use crate::error::Result;
use crate::parallel;
use crate::search::{Outcome, Row};

/// A [`Summary`] in the making.
#[derive(Default)]
struct Totals {
    outcomes: Outcomes,
    measures: Measures<Recorder>,
    sums: Sums,
    ratios: Recorder,
}

impl Totals {
    fn finish(self, is_unit_cost: bool) -> Result<Summary> {
        let Measures {
            length,
            gap,
            expanded,
            generated,
            peak_frontier,
            queued,
            reexpanded,
            cost,
            nanoseconds,
        } = self.measures;
        let length = length.finish()?;
        let measures = Measures {
            cost: if is_unit_cost { length.clone() } else { cost.finish()? },
            length,
            gap: gap.finish()?,
            expanded: expanded.finish()?,
            generated: generated.finish()?,
            peak_frontier: peak_frontier.finish()?,
            queued: queued.finish()?,
            reexpanded: reexpanded.finish()?,
            nanoseconds: nanoseconds.finish()?,
        };
        Ok(Summary {
            ratios: self.ratios.finish()?,
            ..Summary::from_parts(self.outcomes, measures, self.sums)
        })
    }
}

/// A [`Part`] in the making.
pub(crate) struct SummaryBuilder<State> {
    /// The search's place among those compared.
    search: usize,
    /// Whether every value is kept, or only its bin.
    is_exact: bool,
    /// Whether costs are lengths, and so need no record of their own.
    is_unit_cost: bool,
    bins: DistanceBins,
    by_distance: Vec<Totals>,
    unproved: Totals,
    extremes: Extremes<State>,
}

impl<State: Clone> SummaryBuilder<State> {
    pub fn new(search: usize, is_exact: bool, is_unit_cost: bool) -> Self {
        SummaryBuilder {
            search,
            is_exact,
            is_unit_cost,
            bins: DistanceBins::EXACT,
            by_distance: Vec::new(),
            unproved: Totals::default(),
            extremes: Extremes::NONE,
        }
    }

    pub fn binned(self, bins: DistanceBins) -> Self {
        SummaryBuilder { bins, ..self }
    }

    #[inline]
    pub fn add(&mut self, start: &Start<State>, row: &Row) {
        let Start { position, distance, is_proved, .. } = *start;
        let bin = self.bins.of(distance);
        if is_proved && self.by_distance.len() <= bin {
            self.by_distance.resize_with(bin + 1, Totals::default);
        }
        let Totals { outcomes, measures, sums, ratios } =
            if is_proved { &mut self.by_distance[bin] } else { &mut self.unproved };
        let cost = (row.outcome == Outcome::Solved).then_some(row.cost);
        outcomes.states += 1;
        outcomes.exhausted += u64::from(row.outcome == Outcome::Exhausted);
        outcomes.gave_up += u64::from(row.outcome == Outcome::GaveUp);
        outcomes.stuck += u64::from(row.outcome == Outcome::Stuck);
        outcomes.unproved += u64::from(!is_proved);
        outcomes.wrong += u64::from(row.outcome == Outcome::Wrong);
        outcomes.missing += u64::from(row.outcome == Outcome::Missing);
        if let Some(cost) = cost {
            outcomes.solved += 1;
            if !row.omits.length {
                measures.length.add(row.length.into(), self.is_exact);
            }
            if !self.is_unit_cost {
                measures.cost.add(cost.into(), self.is_exact);
            }
        }
        let cost = cost.filter(|_| is_proved);
        if let Some(cost) = cost {
            outcomes.optimal += u64::from(cost == distance);
            measures.gap.add((cost - distance).into(), self.is_exact);
            if !self.bins.is_exact() {
                // A ratio of 1 is never rounded, so that it stays within any bound.
                ratios.add(recorded_ratio(cost, distance), self.is_exact || cost == distance);
            }
        }
        let add = |recorder: &mut Recorder, value, is_omitted: bool| {
            if !is_omitted {
                recorder.add(value, self.is_exact);
            }
        };
        add(&mut measures.expanded, row.expanded, row.omits.expanded);
        add(&mut measures.generated, row.generated, row.omits.generated);
        add(&mut measures.peak_frontier, row.peak_frontier, row.omits.peak_frontier);
        add(&mut measures.queued, row.queued, row.omits.queued);
        add(&mut measures.reexpanded, row.reexpanded.unwrap_or(0).into(), row.reexpanded.is_none());
        if row.nanoseconds > 0 {
            add(&mut measures.nanoseconds, row.nanoseconds.into(), false);
            sums.timed_expansions += row.expanded;
        }
        sums.below_optimum += u128::from(row.below_optimum);

        let expanded = (!row.omits.expanded).then_some(row.expanded);
        let figures = Figures { position, distance, cost, expanded };
        self.extremes.offer(&figures, || StartResult::new(start, self.search, row));
    }

    pub fn finish(self, context: &Context) -> Result<Part<State>> {
        let is_unit_cost = self.is_unit_cost;
        let finish =
            |totals: Totals| context.check_cancel().and_then(|()| totals.finish(is_unit_cost));
        Ok(Part {
            by_distance: parallel::map(self.by_distance.into_iter(), 1, finish)?,
            unproved: finish(self.unproved)?,
            extremes: self.extremes.into_list(),
            bad_answers: BadAnswers::default(),
        })
    }
}
