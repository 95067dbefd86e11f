//! An audit of every state.

use super::Audit;
use super::findings::{AuditScale, CheckedMove, Findings, StateAt};
use super::result::{JOB, require_room};
use crate::context::{Meter, Stage};
use crate::domain::{Domain, Successor};
use crate::error::Result;
use crate::heuristic::Heuristic;
use crate::heuristic::values::Billionths;
use crate::parallel;
use crate::rank::{Indexer, Stepper};
use crate::table::Distances;
use crate::tiles::{Move, Operator, Problem};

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
        let indexer = Indexer::of(problem);
        let third = |number: f64| stage.part(number / 3.0, (number + 1.0) / 3.0);
        let values = estimator.state_values(JOB, &Meter::new(indexer.states(), third(0.0)))?;
        let values = values.by_index();
        let found = inspect(values, problem, &Meter::new(indexer.states(), third(1.0)))?;
        let board = |index| indexer.board(index as u64);
        Audit::conclude(heuristic, problem, found, values, board, third(2.0))
    }
}

/// Holds each value against its state's distance, and against its neighbours' values.
fn inspect(
    by_index: &[Billionths],
    problem: &Problem,
    meter: &Meter,
) -> Result<Findings<Operator>> {
    let indexer = Indexer::of(problem);
    let stepper = Stepper::new(problem.shape());
    let held = Distances::new(problem, meter.stage.quiet())?;
    let scale =
        AuditScale::of_tiles(problem.cost().has_prices(), held.upper_bound(meter.stage)? as u64);
    let is_classic = problem.is_classic();
    let inspect_chunk = |(chunk, own): (usize, &[Billionths])| {
        let mut findings = Findings::new(scale);
        for (index, &value) in (chunk * CHUNK..).zip(own) {
            let board = indexer.board(index as u64);
            let from = StateAt { distance: held.distance(board.tiles()).into(), index, value };
            findings.add_state(from);
            let mut lowest = Billionths::MAX;
            let mut check = |action, price, to_index: usize| {
                lowest = lowest.min(by_index[to_index]);
                findings.add_move(CheckedMove {
                    from,
                    action,
                    price,
                    value_after: by_index[to_index],
                });
            };
            if is_classic {
                let code = stepper.code(board.tiles());
                for direction in Move::ALL {
                    let Some(next) = stepper.after(code, direction) else { continue };
                    check(Operator::single(direction), 1, stepper.index(next));
                }
            } else {
                for Successor { action, cost, state } in problem.successors(&board) {
                    check(action, cost, indexer.slot(state.tiles()));
                }
            }
            if from.distance > 0 {
                findings.add_lowest_neighbour(from, lowest);
            }
        }
        meter.add(own.len() as u64)?;
        Ok(findings)
    };
    let found = parallel::map(by_index.chunks(CHUNK).enumerate(), 1, inspect_chunk)?;
    Ok(found.into_iter().fold(Findings::new(scale), Findings::merged))
}
