//! The results of the sliding tiles, in the form that reports take of any puzzle.

use super::words::unsolvable_reason;
use crate::domain::{CostKind, CostUnit, Description, DistanceBins, StateLayout};
use crate::input::Instance;
use crate::jobs::audit::Audit;
use crate::jobs::compare::{Comparison, StartResult};
use crate::jobs::described::{
    DescribedAudit, DescribedCensus, DescribedComparison, DescribedRun, DescribedSearch,
    DescribedSearches, DescribedSolution, DescribedSolved, DescribedStart, ListedState, Moves,
    Path, PathStep,
};
use crate::jobs::search::{SearchRun, Searched};
use crate::jobs::solve::Solved;
use crate::jobs::stats::Census;
use crate::notation::Notation;
use crate::search::Run;
use crate::solver::Solution;
use crate::tiles::{Board, Goal, Move, Problem};
use std::sync::Arc;

impl Problem {
    pub(crate) fn described(&self, notation: Notation) -> Description {
        let (goal, cost) = (self.target(), self.cost());
        let cost_flag = (!cost.is_unit()).then(|| ("cost", Some(cost.to_string())));
        Description {
            name: format!("{} puzzle", self.shape()),
            puzzle: None,
            size: self.shape().to_string(),
            goal: goal.to_string(),
            cost_model: cost.to_string(),
            terms: self.terms(),
            rules: format!(
                "The goal is {}. The cost is {cost}: {}.",
                goal.meaning(),
                cost.meaning()
            ),
            notation: notation.meaning(),
            flags: [("goal", Some(goal.shortest_text()))].into_iter().chain(cost_flag).collect(),
            needs_size: true,
            layout: StateLayout::Grid,
            drawn_goal: goal.drawn(),
            cost_kind: match cost {
                _ if cost.has_runs() => CostKind::Runs,
                _ if cost.has_prices() => CostKind::Prices,
                _ => CostKind::Unit,
            },
            cost_unit: CostUnit::WHOLE,
            gap_step: self.assumptions().gap_step(),
            states: self.states(),
            is_classic: self.is_classic(),
            is_default: self.is_default(),
            has_placements: matches!(goal, Goal::Partial { .. }),
        }
    }

    fn listed(&self, board: &Board) -> ListedState {
        ListedState { text: board.to_string(), index: self.index_of(board) }
    }
}

struct Slides {
    instance: Instance,
    moves: Vec<Move>,
    notation: Notation,
}

impl Moves for Slides {
    fn text(&self) -> String {
        self.notation.write_under(self.instance.problem.cost(), &self.instance.board, &self.moves)
    }

    fn steps(&self) -> Box<dyn Iterator<Item = PathStep> + '_> {
        let mut board = self.instance.board.clone();
        Box::new(self.instance.problem.cost().split(&self.moves).map(move |slides| {
            let name = self.notation.write_runs(&board, slides);
            board = board.after_all(slides).expect("a solution is legal");
            PathStep { name, state: board.to_string() }
        }))
    }
}

impl Instance {
    /// `puzzle` is that of its problem.
    pub(crate) fn described(&self, puzzle: Arc<Description>) -> DescribedStart {
        let unsolvable =
            (!self.is_solvable()).then(|| unsolvable_reason(&self.board, &self.problem));
        DescribedStart { puzzle, board: self.board.to_string(), unsolvable }
    }

    fn path(&self, moves: &[Move], cost: u32, notation: Notation) -> Path {
        let slides = Slides { instance: self.clone(), moves: moves.to_vec(), notation };
        Path { length: moves.len(), cost: cost.into(), moves: Arc::new(slides) }
    }
}

impl Run {
    pub(crate) fn described(&self, instance: &Instance, notation: Notation) -> DescribedRun {
        let path = self
            .moves
            .as_ref()
            .zip(self.cost)
            .map(|(moves, cost)| instance.path(moves, cost, notation));
        DescribedRun {
            counts: Run { moves: None, improvements: self.improvements.clone(), ..*self },
            path,
        }
    }
}

impl Solved {
    pub(crate) fn described(
        &self,
        puzzle: Arc<Description>,
        notation: Notation,
    ) -> DescribedSolved {
        let Solved { instance, solution, all_solutions, run } = self;
        let Instance { board, problem } = instance;
        let write = |moves: &Vec<Move>| notation.write_under(problem.cost(), board, moves);
        let describe = |solution: &Solution| DescribedSolution {
            path: instance.path(&solution.moves, solution.cost, notation),
            lower_bound: solution.lower_bound.into(),
            best_moves: solution.best_operators().map(|best| {
                best.into_iter().map(|operator| notation.write_operator(board, operator)).collect()
            }),
            count: solution.solutions,
            all: all_solutions.as_ref().map(|all| all.iter().map(write).collect()),
        };
        DescribedSolved {
            start: instance.described(puzzle),
            solution: solution.as_ref().map(describe),
            run: run.as_ref().map(|run| run.described(instance, notation)),
        }
    }
}

impl Searched {
    /// Without the first `skipped` searches.
    pub(crate) fn described(&self, skipped: usize, notation: Notation) -> DescribedSearches {
        let describe = |SearchRun { search, run, time, trace }: &SearchRun| DescribedSearch {
            search: search.clone(),
            run: run.described(&self.instance, notation),
            time: *time,
            trace: trace.as_ref().map(|trace| {
                trace.map(Board::to_string, |board, &operator| {
                    notation.write_operator(board, operator)
                })
            }),
        };
        DescribedSearches {
            start: self.instance.described(self.instance.problem.described(notation).into()),
            distance: self.distance.map(u64::from),
            runs: self.runs.iter().skip(skipped).map(describe).collect(),
        }
    }
}

impl Census {
    pub(crate) fn described(&self, notation: Notation) -> DescribedCensus {
        DescribedCensus {
            puzzle: self.problem.described(notation),
            histogram: self.histogram.clone(),
            bins: DistanceBins::EXACT,
            radius: self.radius().into(),
            distance_sum: self
                .histogram
                .iter()
                .zip(0..)
                .map(|(&count, distance)| u128::from(count) * distance)
                .sum(),
            hardest: self.hardest.iter().map(Board::to_string).collect(),
            hardest_count: self.histogram[self.radius() as usize],
            solutions: self.solutions,
            max_distance: self.max_distance,
            dead_ends: None,
        }
    }
}

impl Audit {
    pub(crate) fn described(self, notation: Notation) -> DescribedAudit {
        let puzzle = self.problem.described(notation);
        self.with_text(puzzle, Board::to_string, |board, operator| {
            notation.write_operator(board, operator)
        })
    }
}

impl Comparison {
    pub(crate) fn described(self, notation: Notation) -> DescribedComparison {
        let Comparison { states, searches, exact_quantiles, setup, terms, wins, paired } = self;
        let listed = |board: &Board| setup.problem.listed(board);
        let searches = searches.into_iter().map(|search| search.map_starts(listed)).collect();
        let setup = setup.with_problem(setup.problem.described(notation));
        Comparison { states, searches, exact_quantiles, setup, terms, wins, paired }
    }
}

impl StartResult {
    pub(crate) fn described(&self, problem: &Problem) -> StartResult<ListedState> {
        self.with_board(problem.listed(&self.board))
    }
}
