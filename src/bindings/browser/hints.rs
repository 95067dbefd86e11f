//! The ways to the goal that hints have given.
//!
//! A search that proves nothing may find a longer way from the next board than was left, and a player who
//! followed such hints could go round for ever. So a hint is never worse than the rest of an earlier one.

use crate::commands::of_space::SpaceCall;
use crate::domain::{Description, StateLayout};
use crate::error::{Result, bad_input};
use crate::input::Instance;
use crate::jobs::of_space::SpaceJobs;
use crate::jobs::solve::Solved;
use crate::report::explorer::play::Guidance;
use crate::solver::{Detail, Solution};
use crate::space::DistanceTable;
use crate::tiles::Move;
use std::collections::VecDeque;
use std::sync::Arc;

/// This many games can be followed at once.
const KEPT: usize = 256;

#[derive(Default)]
pub(super) struct GivenHints {
    /// The latest first.
    routes: VecDeque<GivenHint>,
    /// That of the last variant, which the next move will need again.
    table: Option<(Arc<Description>, Arc<DistanceTable>)>,
}

struct GivenHint {
    start: Instance,
    moves: Vec<Move>,
    lower_bound: u32,
}

impl GivenHint {
    /// What is left of it, if it leads through the instance's board.
    fn rest(&self, Instance { board, problem }: &Instance) -> Option<Solution> {
        if *problem != self.start.problem {
            return None;
        }
        let mut reached = self.start.board.clone();
        let mut made = 0;
        while reached != *board {
            reached.slide(*self.moves.get(made)?);
            made += 1;
        }
        let (before, rest) = self.moves.split_at(made);
        let lower_bound =
            self.lower_bound.saturating_sub(problem.cost_of(&self.start.board, before));
        Some(Solution::from_search(problem.cost_of(board, rest), rest.to_vec(), lower_bound))
    }
}

impl GivenHints {
    pub fn on_variant(&mut self, mut space: SpaceCall) -> Result<Guidance> {
        let (board, SpaceJobs { space, puzzle, solver, .. }) = (space.start()?, &space.jobs);
        if puzzle.layout != StateLayout::Grid {
            return Err(bad_input!(
                "a hint is a tile to tap, and the {} has none: solve it instead",
                puzzle.name
            ));
        }
        if let Some((_, table)) = self.table.take().filter(|(known, _)| known == puzzle) {
            solver.table.get_or_init(|| table);
        }
        let solution = solver.solve(&board, Detail::OneSolution, true)?.ok();
        self.table = solver.table.get().map(|table| (puzzle.clone(), table.clone()));
        Ok(Guidance::of_space(&board, solution, &**space))
    }

    /// Gives the board the rest of an earlier route if that is cheaper, and remembers what it then has.
    pub fn improve(&mut self, Solved { instance, solution, .. }: &mut Solved) {
        let Some(solution) = solution else { return };
        self.routes.retain(|route| {
            let Some(rest) = route.rest(instance) else { return true };
            let lower_bound = solution.lower_bound.max(rest.lower_bound);
            if rest.cost < solution.cost {
                *solution = rest;
            }
            solution.lower_bound = lower_bound;
            false
        });
        let Solution { moves, lower_bound, .. } = solution.clone();
        self.routes.truncate(KEPT - 1);
        self.routes.push_front(GivenHint { start: instance.clone(), moves, lower_bound });
    }
}
