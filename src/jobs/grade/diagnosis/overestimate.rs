//! Seeks a board on which a student's own heuristic is above the distance.

use crate::error::Result;
use crate::heuristic::Heuristic;
use crate::heuristic::values::{Billionths, ONE};
use crate::jobs::sample::layers_around;
use crate::solver::{Aim, Solver};
use crate::tiles::{Board, Goal, Problem};

/// The boards around the goal are followed outwards until a layer has this many. That is all of 3x3.
const WIDEST_LAYER: usize = 30_000;
/// This many of the student's boards have their solutions followed.
const FOLLOWED_BOARDS: usize = 100;

#[derive(Clone, Debug)]
pub(crate) struct Overestimate {
    pub board: Board,
    pub value: Billionths,
    pub distance: u32,
}

impl Overestimate {
    /// The nearest such board around the goal, or else one on an optimal solution of the `starts`.
    pub fn seek<'a>(
        heuristic: &Heuristic,
        problem: &Problem,
        starts: impl Iterator<Item = &'a Board>,
        solver: &mut Solver,
    ) -> Result<Option<Overestimate>> {
        let context = solver.context().clone();
        let estimator = heuristic.prepare(problem, &context)?;
        let check = |board: &Board, distance: u32| -> Result<Option<Overestimate>> {
            context.check_cancel()?;
            if !estimator.knows(board) {
                return Ok(None);
            }
            let value = estimator.value(board.tiles(), Some(&context))?;
            let is_over = value > Billionths::from(distance) * ONE;
            Ok(is_over.then(|| Overestimate { board: board.clone(), value, distance }))
        };
        // A partial goal has too many boards to begin with.
        if !matches!(problem.target(), Goal::Partial { .. }) {
            for (distance, layer) in layers_around(problem, WIDEST_LAYER) {
                if let Some(found) =
                    layer.iter().find_map(|board| check(board, distance).transpose())
                {
                    return found.map(Some);
                }
            }
        }
        for start in starts.take(FOLLOWED_BOARDS) {
            let solution = solver.solve_one(start, problem, Aim::in_passing(problem))?;
            let Some(solution) = solution.filter(|solution| solution.distance().is_some()) else {
                continue;
            };
            let mut board = start.clone();
            let mut distance = solution.cost;
            for slides in std::iter::once(&[][..]).chain(problem.cost().split(&solution.moves)) {
                distance -= problem.cost_of(&board, slides);
                board = board.after_all(slides).expect("a solution is legal");
                if let Some(found) = check(&board, distance)? {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }
}
