//! The starts of a comparison, each with its distance.

use super::{Compare, Coverage};
use crate::context::Context;
use crate::error::{Result, Setting, past_limit};
use crate::jobs::sample::Sample;
use crate::limits::MAX_HELD_DISTANCES_CELLS;
use crate::numbers::narrow;
use crate::parallel;
use crate::rank::Indexer;
use crate::solver::Aim;
use crate::store::Header;
use crate::table::{Distances, Table};
use crate::tiles::Board;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct Start<State = Board> {
    pub board: State,
    /// A lower bound, unless it is proved.
    pub distance: u64,
    pub is_proved: bool,
    /// Its index in a whole space, or its place in a list.
    pub position: u64,
}

impl Start {
    /// For the board with this index.
    pub(super) fn in_whole_space(position: u64, board: Board, held: &Distances) -> Start {
        Start { distance: held.distance(board.tiles()).into(), is_proved: true, board, position }
    }
}

impl Compare {
    /// This shard's starts, with their distances.
    pub(super) fn listed_starts(
        &self,
        held: Option<&Arc<Distances>>,
        context: &Context,
    ) -> Result<Vec<Start>> {
        let problem = &self.setup.problem;
        let positions: Vec<u64> = context.collect(self.setup.shard.positions(self.total()?))?;
        let pick = |all: &[Board]| {
            context
                .collect(positions.iter().map(|&position| all[narrow::<usize>(position)].clone()))
        };
        let boards: Vec<Board> = match self.setup.coverage {
            Coverage::Whole => {
                let indexer = Indexer::of(problem);
                parallel::map(positions.iter(), 1024, |&index| Ok(indexer.board(index)))?
            }
            Coverage::Sample { count, seed } => {
                pick(&Sample::new(problem, count, seed).draw(context.quiet())?)?
            }
            Coverage::Boards { .. } => {
                for board in self.boards.iter() {
                    context.check_cancel()?;
                    problem.require_solvable(board)?;
                }
                pick(&self.boards)?
            }
        };
        let starts = boards.into_iter().zip(positions);
        let mut starts = context.collect(starts.map(|(board, position)| Start {
            board,
            distance: 0,
            is_proved: true,
            position,
        }))?;
        match held {
            Some(held) => parallel::for_each(starts.iter_mut(), 1024, |start| {
                start.distance = held.distance(start.board.tiles()).into();
                context.check_cancel()
            })?,
            None if problem.is_classic() && problem.shape().cells() <= MAX_HELD_DISTANCES_CELLS => {
                let table = Table::fill(&Header::of_distances(problem), context.quiet())?;
                parallel::for_each(starts.iter_mut(), 64, |start| {
                    start.distance = table
                        .distance(&start.board)?
                        .expect("every start can reach the goal")
                        .into();
                    context.check_cancel()
                })?;
            }
            None => self.ask_judge(&mut starts, context)?,
        }
        Ok(starts)
    }

    fn ask_judge(&self, starts: &mut [Start], context: &Context) -> Result<()> {
        let boards = context.collect(starts.iter().map(|start| start.board.clone()))?;
        let mut judge = self.judge.clone();
        let solutions =
            judge.enter(context).solve_list(&boards, &self.setup.problem, Aim::Proof)?;
        for (start, solution) in starts.iter_mut().zip(solutions) {
            let solution = solution.expect("every start can reach the goal");
            start.distance = solution.lower_bound.into();
            start.is_proved = solution.distance().is_some();
            if !start.is_proved && !self.allows_unproved {
                let error =
                    past_limit!("the distance of {} was not proved in time: raise ", start.board);
                return Err(error.naming(Setting::TimeLimit));
            }
        }
        Ok(())
    }
}
