//! `solve`.

use super::SpaceJobs;
use crate::error::{Error, Result};
use crate::input::{Provenance, StateRow, StateRows};
use crate::jobs::described::{DescribedAnswer, DescribedSolution, DescribedSolved};
use crate::jobs::solve::Answer;
use crate::parallel;
use crate::solver::Detail;
use crate::space::State;

/// So many states are solved before any is shown: the first where a table answers, and else the second.
const BATCHES: [usize; 2] = [4096, 8];

#[derive(Clone, Copy)]
pub(crate) struct SolveSettings {
    pub detail: Detail,
    pub wants_proof: bool,
}

impl SpaceJobs {
    /// Gives `sink` the answers in batches. A bad state costs only its own row, unless it is the only one.
    pub fn solve(
        &self,
        given: StateRows,
        settings: SolveSettings,
        sink: &mut dyn FnMut(Vec<DescribedAnswer>) -> Result<()>,
    ) -> Result<()> {
        let StateRows { mut rows, provenance, .. } = given;
        if provenance == Provenance::OneBoard && rows[0].state.is_err() {
            return rows.remove(0).state.map(drop);
        }
        let size = self.batch_size(settings.detail)?;
        let answer = |StateRow { line, state, .. }| {
            let began = self.context.now();
            let result = match state.map(|state| self.solved(&state, settings)) {
                Ok(Err(limit @ Error::Limit { .. })) if provenance != Provenance::OneBoard => {
                    Err(provenance.locate(line, limit))
                }
                Ok(solved) => Ok(solved?),
                Err(fault) => Err(fault),
            };
            Ok(Answer { line, result, time: self.context.since(began) })
        };
        let mut rows = rows.into_iter();
        while rows.len() > 0 {
            // One state alone starts no thread.
            let batch: Vec<_> = rows.by_ref().take(size).collect();
            let alone = if batch.len() == 1 { 2 } else { 1 };
            sink(parallel::map(batch.into_iter(), alone, answer)?)?;
        }
        Ok(())
    }

    /// It makes any table first, so that the threads do not each make one.
    pub(super) fn batch_size(&self, detail: Detail) -> Result<usize> {
        if detail != Detail::OneSolution {
            self.solver.table()?;
        }
        Ok(BATCHES[usize::from(self.solver.quick_table()?.is_none())])
    }

    pub(super) fn solved(
        &self,
        state: &State,
        SolveSettings { detail, wants_proof }: SolveSettings,
    ) -> Result<DescribedSolved> {
        let found = match self.solver.solve(state, detail, wants_proof)? {
            Ok(found) => found,
            Err(reason) => {
                return Ok(DescribedSolved {
                    start: self.start(state, Some(reason)),
                    solution: None,
                    run: None,
                });
            }
        };
        let text = |actions| self.path(state, actions, found.cost).moves.text();
        let solution = DescribedSolution {
            lower_bound: found.lower_bound,
            best_moves: found.best.map(|best| {
                best.into_iter().map(|action| self.space.move_name(state, action)).collect()
            }),
            count: found.count,
            all: found.all.map(|all| all.into_iter().map(text).collect()),
            path: self.path(state, found.actions, found.cost),
        };
        Ok(DescribedSolved { start: self.start(state, None), solution: Some(solution), run: None })
    }
}
