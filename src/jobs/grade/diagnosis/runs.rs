//! Runs single searches from a program's boards, and keeps what the next program may need too.

use super::{Diagnoser, Work};
use crate::error::Result;
use crate::jobs::identify::Witness;
use crate::jobs::search::runs_from;
use crate::search::{Outcome, Run, Search};
use crate::tiles::Problem;

/// Runs are made this many at a time, since each holds its solution.
const RUNS_AT_ONCE: usize = 1024;

/// The runs of a convention are kept for the next student only if there are no more than this.
const KEPT_ROWS: usize = 100;

impl Diagnoser<'_> {
    pub(super) fn witness(&mut self, search: &Search, problem: &Problem) -> Result<Witness> {
        let key = (search.to_string(), problem.goal().clone());
        if let Some(witness) = self.witnesses.get(&key) {
            return Ok(witness.clone());
        }
        let witness = Witness::seek(search, problem, self.is_brief, &mut self.solver, self.stage)?;
        self.witnesses.insert(key, witness.clone());
        Ok(witness)
    }

    /// With no `max_nodes`, the search has its default limit.
    pub(super) fn kept_runs(
        &mut self,
        search: &Search,
        rows: &[&Work],
        max_nodes: Option<u64>,
    ) -> Result<Vec<Run>> {
        let spec = search.to_string();
        let mut kept = self.runs.remove(&spec).unwrap_or_default();
        let is_known = |row: &&Work| {
            kept.get(row.instance).is_some_and(|run| {
                run.outcome != Outcome::GaveUp
                    || max_nodes.is_none_or(|most| run.expanded >= most.into())
            })
        };
        let new: Vec<_> = rows.iter().copied().filter(|row| !is_known(row)).collect();
        let runs = self.new_runs(search, &new, max_nodes)?;
        kept.extend(new.iter().map(|row| row.instance.clone()).zip(runs));
        let runs = rows.iter().map(|row| kept[row.instance].clone()).collect();
        if max_nodes.is_none() || rows.len() <= KEPT_ROWS {
            self.runs.insert(spec, kept);
        }
        Ok(runs)
    }

    fn new_runs(
        &mut self,
        search: &Search,
        rows: &[&Work],
        max_nodes: Option<u64>,
    ) -> Result<Vec<Run>> {
        let mut brief_runs = Vec::new();
        let alike = rows.chunk_by(|left, right| left.instance.problem == right.instance.problem);
        for rows in alike.flat_map(|rows| rows.chunks(RUNS_AT_ONCE)) {
            let problem = &rows[0].instance.problem;
            let boards: Vec<_> = rows.iter().map(|row| row.instance.board.clone()).collect();
            let max_nodes = max_nodes.unwrap_or_else(|| search.default_max_nodes(problem.shape()));
            let runs =
                runs_from(&boards, search, problem, max_nodes, &mut self.solver, self.stage)?;
            brief_runs.extend(runs.into_iter().map(|run| Run { moves: None, ..run }));
        }
        Ok(brief_runs)
    }
}
