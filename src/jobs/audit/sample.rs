//! An audit of a sample, for boards of any size.
//!
//! Random boards are far from the goal, where even a poor heuristic is seldom too high. So the
//! boards along some of their optimal solutions, whose distances come free, are checked too. Where
//! a distance is not proved, so are those around the goal.

use super::findings::{AuditScale, CheckedMove, Findings, StateAt, UNPROVED};
use super::{Audit, Sampling};
use crate::context::{Context, Reservation, Stage};
use crate::domain::{Domain, Successor};
use crate::error::{Result, bad_input};
use crate::heuristic::Heuristic;
use crate::heuristic::values::Billionths;
use crate::jobs::sample::layers_around;
use crate::parallel;
use crate::solver::{Aim, Solver};
use crate::tiles::{Board, Goal, Move, Problem};
use rustc_hash::FxHashMap;

/// How many boards of the sample have their solutions followed.
const FOLLOWED_SOLUTIONS: usize = 1000;
/// The boards around the goal are followed outwards until a layer has this many.
const NEARBY_LAYER: usize = 500;
const BATCH_BOARDS: usize = 1 << 12;
/// About what a board of the sample takes besides its tiles, with its neighbours and solution.
const STATE_BYTES: usize = 900;

/// The boards that an audit of a sample asks about.
pub(crate) struct SampledStates {
    /// The sample, then its neighbours and the boards on its solutions. None is there twice.
    pub boards: Vec<Board>,
    places: FxHashMap<Board, usize>,
    /// Those of the sample.
    distances: Vec<u64>,
    /// Their values are not known yet.
    on_solutions: Vec<StateAt>,
    seed: u64,
    _memory: Reservation,
}

impl SampledStates {
    /// `sample` has boards that are all different, and can reach the goal.
    pub fn new(
        sample: &[Board],
        seed: u64,
        problem: &Problem,
        solver: &mut Solver,
    ) -> Result<SampledStates> {
        let context = &solver.context().clone();
        let bytes = sample.len() as u64
            * (STATE_BYTES + 10 * problem.shape().cells()) as u64
            * problem.cost_table().most_moves.div_ceil(4) as u64;
        let mut sampled_states = SampledStates {
            boards: Vec::new(),
            places: FxHashMap::default(),
            distances: Vec::new(),
            on_solutions: Vec::new(),
            seed,
            _memory: context.budget.reserve("an audit of this sample", bytes)?,
        };
        for (place, board) in sample.iter().enumerate() {
            context.check_cancel_at(place)?;
            sampled_states.place(board);
        }
        for (board, solution) in
            sample.iter().zip(solver.solve_list(sample, problem, Aim::Proof)?)
        {
            context.check_cancel()?;
            let solution = solution.expect("it can reach the goal");
            sampled_states.distances.push(solution.distance().map_or(UNPROVED, u64::from));
            for next in problem.successors(board) {
                sampled_states.place(&next.state);
            }
            if solution.distance().is_some() && sampled_states.distances.len() <= FOLLOWED_SOLUTIONS
            {
                sampled_states.follow(board.clone(), &solution.moves, problem);
            }
        }
        // A partial goal has too many boards to begin with.
        if sampled_states.distances.contains(&UNPROVED)
            && !matches!(problem.target(), Goal::Partial { .. })
        {
            for (distance, layer) in layers_around(problem, NEARBY_LAYER) {
                for board in &layer {
                    let index = sampled_states.place(board);
                    sampled_states.on_solutions.push(StateAt {
                        distance: distance.into(),
                        index,
                        value: 0,
                    });
                }
            }
        }
        sampled_states.on_solutions.retain(|state| state.index >= sample.len());
        sampled_states.on_solutions.sort_unstable();
        sampled_states.on_solutions.dedup();
        Ok(sampled_states)
    }

    fn place(&mut self, board: &Board) -> usize {
        *self.places.entry(board.clone()).or_insert_with(|| {
            self.boards.push(board.clone());
            self.boards.len() - 1
        })
    }

    fn follow(&mut self, mut board: Board, solution: &[Move], problem: &Problem) {
        let mut distance = problem.cost_of(&board, solution);
        for slides in problem.cost().split(solution) {
            distance -= problem.cost_of(&board, slides);
            board = board.after_all(slides).expect("a solution is legal");
            let index = self.place(&board);
            self.on_solutions.push(StateAt { distance: distance.into(), index, value: 0 });
        }
    }

    /// The value of each board. A list of values may lack those that are not of the sample itself.
    fn values(
        &self,
        heuristic: &Heuristic,
        problem: &Problem,
        context: &Context,
    ) -> Result<Vec<Option<Billionths>>> {
        let estimator = heuristic.prepare(problem, context)?;
        if let Some(board) =
            self.boards[..self.distances.len()].iter().find(|board| !estimator.knows(board))
        {
            return Err(bad_input!("{heuristic} has no value for {board}, which is in the sample"));
        }
        let mut values = vec![None; self.boards.len()];
        let batches = values.chunks_mut(BATCH_BOARDS).zip(self.boards.chunks(BATCH_BOARDS));
        parallel::for_each(batches, 1, |(values, boards)| {
            context.check_cancel()?;
            let known: Vec<_> =
                (0..boards.len()).filter(|&place| estimator.knows(&boards[place])).collect();
            let tiles: Vec<u8> =
                known.iter().flat_map(|&place| boards[place].tiles()).copied().collect();
            estimator.evaluate(&tiles, Some(context), |place, value| {
                values[known[place]] = Some(value);
                Ok(())
            })
        })?;
        Ok(values)
    }

    pub fn audit(&self, heuristic: &Heuristic, problem: &Problem, stage: Stage) -> Result<Audit> {
        let known = self.values(heuristic, problem, &stage)?;
        let values: Vec<_> = known.iter().map(|value| value.unwrap_or(0)).collect();
        let radius = self.distances.iter().copied().filter(|&distance| distance != UNPROVED).max();
        let mut found =
            Findings::new(AuditScale::of_tiles(problem.cost().has_prices(), radius.unwrap_or(0)));
        let mut sampling = Sampling {
            seed: self.seed,
            unproved: 0,
            moves: 0,
            on_solutions: 0,
            overestimated_on_solutions: 0,
        };
        for (index, &distance) in self.distances.iter().enumerate() {
            stage.check_cancel_at(index)?;
            let from = StateAt { distance, index, value: values[index] };
            found.add_state(from);
            sampling.unproved += u64::from(distance == UNPROVED);
            // A value that is not known could be lower than all.
            let mut lowest = Billionths::MAX;
            for Successor { action, cost: price, state } in problem.successors(&self.boards[index])
            {
                let after = known[self.places[&state]];
                lowest = lowest.min(after.unwrap_or(Billionths::MIN));
                let Some(value_after) = after else { continue };
                found.add_move(CheckedMove { from, action, price, value_after });
                sampling.moves += 1;
            }
            if distance > 0 {
                found.add_lowest_neighbour(from, lowest);
            }
        }
        for &state in &self.on_solutions {
            let Some(value) = known[state.index] else { continue };
            sampling.on_solutions += 1;
            sampling.overestimated_on_solutions +=
                u64::from(found.check_bound(StateAt { value, ..state }));
        }
        let board = |index: usize| self.boards[index].clone();
        let audit = Audit::conclude(
            heuristic,
            problem,
            found,
            &values[..self.distances.len()],
            board,
            stage,
        )?;
        Ok(Audit { sampling: Some(sampling), ..audit })
    }
}
