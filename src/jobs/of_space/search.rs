//! `search`.

use super::SpaceJobs;
use crate::context::Stage;
use crate::error::{Error, Result};
use crate::jobs::described::{DescribedRun, DescribedSearch, DescribedSearches};
use crate::search::{Limits, Run, Search, SpaceRun, SpaceSearch, Tracing};
use crate::space::State;

impl SpaceJobs {
    /// `show` sees the result so far: once when the distance is known, and then after each search.
    pub fn search(
        &self,
        start: &State,
        searches: &[Search],
        max_nodes: Option<u64>,
        tracing: Option<&Tracing>,
        show: &mut dyn FnMut(&DescribedSearches) -> Result<()>,
    ) -> Result<DescribedSearches> {
        let prepared: Vec<_> =
            searches.iter().map(|search| self.prepare(search)).collect::<Result<_>>()?;
        let (distance, unsolvable) = match self.solver.bounds(start) {
            Ok(Ok(bounds)) => (bounds.distance(), None),
            Ok(Err(reason)) => (None, Some(reason)),
            Err(Error::Limit { .. }) => (None, None),
            Err(other) => return Err(other),
        };
        let is_solvable = unsolvable.is_none();
        let mut result =
            DescribedSearches { start: self.start(start, unsolvable), distance, runs: Vec::new() };
        show(&result)?;
        for own in &prepared {
            let began = self.context.now();
            let run = match is_solvable {
                true => self.run(
                    own,
                    start,
                    distance,
                    self.limits(own, max_nodes, self.context.stage("searching")),
                )?,
                false => DescribedRun { counts: Run::default(), path: None },
            };
            let time = self.context.since(began);
            let trace = |tracing| {
                own.trace(start, self.limits(own, max_nodes, self.context.quiet()), tracing)
            };
            let trace = tracing.filter(|_| is_solvable).map(trace).transpose()?;
            result.runs.push(DescribedSearch { search: own.search.clone(), run, time, trace });
            show(&result)?;
        }
        Ok(result)
    }

    pub(super) fn limits<'a>(
        &self,
        own: &SpaceSearch,
        max_nodes: Option<u64>,
        stage: Stage<'a>,
    ) -> Limits<'a> {
        Limits::new(
            max_nodes.unwrap_or_else(|| own.search.default_max_nodes_on(&*self.space)),
            stage,
        )
    }

    pub(super) fn run(
        &self,
        own: &SpaceSearch,
        start: &State,
        distance: Option<u64>,
        limits: Limits,
    ) -> Result<DescribedRun> {
        let SpaceRun { counts, row, actions } = own.run(start, limits)?;
        let cost = distance.map_or(row.cost, |distance| {
            self.puzzle.cost_unit.settled(row.cost, row.length.into(), distance)
        });
        Ok(DescribedRun { counts, path: actions.map(|actions| self.path(start, actions, cost)) })
    }
}
