//! An audit of every state.

use super::findings::{Findings, SteepMove, Suspect};
use super::{Audit, JOB, require_room};
use crate::context::{Meter, Stage};
use crate::error::Result;
use crate::heuristic::Heuristic;
use crate::heuristic::values::{Billionths, StateValues};
use crate::puzzle::{Move, Problem};
use crate::rank::{Indexer, Stepper};
use crate::table::Depths;
use rayon::prelude::*;

const CHUNK: usize = 1 << 14;

impl Audit {
    pub(crate) fn of_whole_space(
        heuristic: &Heuristic,
        problem: &Problem,
        stage: Stage,
    ) -> Result<Audit> {
        if !heuristic.is_array() {
            require_room(problem, &stage)?;
        }
        let estimator = heuristic.prepare(problem, &stage)?;
        let indexer = Indexer::new(problem.goal());
        let third = |number: f64| stage.part(number / 3.0, (number + 1.0) / 3.0);
        let values = estimator.state_values(JOB, &Meter::new(indexer.states(), third(0.0)))?;
        let found = inspect(&values, &Meter::new(indexer.states(), third(1.0)))?;
        let values = values.by_index();
        let board = |index| indexer.board(index as u64);
        Audit::conclude(heuristic, problem, found, values, values.len(), board, third(2.0))
    }
}

/// Holds each value against its state's distance, and against its neighbours' values.
fn inspect(values: &StateValues, meter: &Meter) -> Result<Findings> {
    let problem = &values.problem;
    let by_index = values.by_index();
    let indexer = Indexer::new(problem.goal());
    let stepper = Stepper::new(problem.shape());
    let depths = Depths::new(problem, meter.stage.quiet())?;
    let inspect_chunk = |(chunk, own): (usize, &[Billionths])| {
        let mut findings = Findings::default();
        for (index, &value) in (chunk * CHUNK..).zip(own) {
            let board = indexer.board(index as u64);
            let state = Suspect { distance: depths.distance(board.tiles()).into(), index };
            findings.add_state(state, value);
            let code = stepper.code(board.tiles());
            for direction in Move::ALL {
                let Some(next) = stepper.after(code, direction) else { continue };
                let to_index = stepper.index(next);
                let candidate = SteepMove { from: state, direction, to_index };
                findings.add_move(candidate, value - by_index[to_index]);
            }
        }
        meter.add(own.len() as u64)?;
        Ok(findings)
    };
    let chunks = by_index.par_chunks(CHUNK).enumerate().map(inspect_chunk);
    chunks.try_reduce(Findings::default, |own, other| Ok(own.merged(other)))
}
