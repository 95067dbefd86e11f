//! Boards that say more: one on which a mistake shows, and those that tell conventions apart.

use super::{Convention, Counter, Counts, Identifier};
use crate::context::Stage;
use crate::error::Result;
use crate::jobs::sample::layers_around;
use crate::jobs::search::runs_from;
use crate::numbers::narrow;
use crate::search::{Outcome, Search};
use crate::solver::Solver;
use crate::tiles::{Board, Problem};
use rustc_hash::FxHashSet;

/// The expansions that are spent on looking for a witness, in full or briefly, and on telling conventions apart.
const WITNESS_NODES: u128 = 2_000_000;
const BRIEF_WITNESS_NODES: u128 = 300_000;
const TELLING_NODES: u128 = 1_000_000;
/// What one of those runs may expand.
const MAX_PROBE_NODES: u64 = 20_000;
/// The layers around the goal are listed until one has this many boards.
const WITNESS_LAYER: usize = 30_000;
const TELLING_LAYER: usize = 4_000;
/// How many of the outermost of those give boards that might tell, and how many each gives.
const TELLING_LAYERS: usize = 8;
const BOARDS_PER_LAYER: usize = 3;
/// How many conventions are told apart at most.
const MAX_ALTERNATIVES: usize = 96;

/// What came of looking for a board on which a search is not optimal.
#[derive(Clone, Debug)]
pub(crate) enum Witness {
    /// No board nearer the goal shows it.
    Found { board: Board, distance: u32, length: u32 },
    /// There is none up to this distance.
    NoneWithin(u32),
}

impl Witness {
    pub fn seek(
        search: &Search,
        problem: &Problem,
        is_brief: bool,
        solver: &mut Solver,
        stage: Stage,
    ) -> Result<Witness> {
        let mut spent = 0;
        let mut checked = 0;
        for (distance, layer) in layers_around(problem, WITNESS_LAYER) {
            let runs = runs_from(&layer, search, problem, MAX_PROBE_NODES, solver, stage)?;
            for (board, run) in layer.iter().zip(&runs) {
                let length = run.moves.as_ref().map_or(0, |moves| narrow(moves.len()));
                if length > distance {
                    return Ok(Witness::Found { board: board.clone(), distance, length });
                }
            }
            if runs.iter().any(|run| run.outcome != Outcome::Solved) {
                break;
            }
            checked = distance;
            // The next layer costs about three times as much as this one.
            spent += runs.iter().map(|run| run.expanded).sum::<u128>();
            if 3 * spent > if is_brief { BRIEF_WITNESS_NODES } else { WITNESS_NODES } {
                break;
            }
        }
        Ok(Witness::NoneWithin(checked))
    }
}

impl Identifier<'_> {
    /// One or two boards whose counts split the likeliest conventions into the most parts. Where none
    /// does, and `wants_one`, a board whose counts would bear them out. `given` says which counters the
    /// program reports.
    pub(super) fn telling_boards(
        &mut self,
        conventions: &[Convention],
        given: Counts,
        wants_one: bool,
    ) -> Result<Vec<Board>> {
        let boards = self.boards_to_tell_by();
        let mut alternatives: Vec<_> = conventions
            .chunk_by(|left, right| left.group == right.group)
            .map(|group| &group[0])
            .take(MAX_ALTERNATIVES / 2)
            .collect();
        let others = conventions.iter().step_by(conventions.len().div_ceil(MAX_ALTERNATIVES / 2));
        alternatives.extend(others.skip(1));

        // For each board, what each alternative would report. A board that takes any too long is of no use.
        let mut reports: Vec<Option<Vec<Counts>>> = vec![Some(Vec::new()); boards.len()];
        let mut spent = 0;
        for alternative in alternatives {
            let runs = runs_from(
                &boards,
                &alternative.search,
                self.problem,
                MAX_PROBE_NODES,
                self.solver,
                self.stage,
            )?;
            for (report, run) in reports.iter_mut().zip(&runs) {
                let mut figures = alternative.ways.figures(run, &alternative.search);
                for counter in Counter::ALL {
                    figures[counter] = given[counter].and(figures[counter]);
                }
                report.take_if(|_| run.outcome == Outcome::GaveUp);
                report.iter_mut().for_each(|report| report.push(figures));
            }
            spent += runs.iter().map(|run| run.expanded.min(MAX_PROBE_NODES.into())).sum::<u128>();
            if spent > TELLING_NODES {
                break;
            }
        }
        let usable: Vec<_> = boards
            .iter()
            .zip(reports)
            .filter_map(|(board, report)| Some((board, report?)))
            .collect();
        let parts = |first: &[Counts], second: &[Counts]| {
            first.iter().zip(second).collect::<FxHashSet<_>>().len()
        };
        let Some((best, by_best)) = usable.iter().max_by_key(|(_, report)| parts(report, report))
        else {
            return Ok(Vec::new());
        };
        if parts(by_best, by_best) == 1 {
            return Ok(Vec::from_iter(wants_one.then(|| (*best).clone())));
        }
        let second = usable.iter().max_by_key(|(_, report)| parts(by_best, report));
        let second = second.filter(|(_, report)| parts(by_best, report) > parts(by_best, by_best));
        Ok([*best].into_iter().chain(second.map(|(board, _)| *board)).cloned().collect())
    }

    fn boards_to_tell_by(&self) -> Vec<Board> {
        let layers: Vec<_> =
            layers_around(self.problem, TELLING_LAYER).map(|(_, layer)| layer).collect();
        let outermost = &layers[layers.len().saturating_sub(TELLING_LAYERS)..];
        let spread = |layer: &Vec<Board>| {
            layer
                .iter()
                .step_by(layer.len().div_ceil(BOARDS_PER_LAYER))
                .cloned()
                .collect::<Vec<_>>()
        };
        outermost.iter().flat_map(spread).collect()
    }
}
