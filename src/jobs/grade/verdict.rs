//! Judges one answer of a solver. Any optimal path is accepted.

use super::notation_errors::NotationError;
use super::submission::Submission;
use crate::error::{Result, Setting, past_limit};
use crate::input::Instance;
use crate::jobs::identify::Fault;
use crate::keywords::keywords;
use crate::notation::{Notation, Played, Written};
use crate::solver::{Aim, Solution, Solver};
use crate::tiles::{Move, Problem};
use std::ops::RangeInclusive;

keywords! {
    /// What an answer is worth.
    #[non_exhaustive]
    pub Verdict, "verdict":
        /// It has the least cost, or rightly says that the board is unsolvable.
        Optimal = "optimal",
        /// It is a solution, and a cheaper one exists.
        Suboptimal = "suboptimal",
        /// One of its moves leaves the board.
        Illegal = "illegal",
        /// It fails in any other way.
        Wrong = "wrong",
        /// There is none to judge: its table has only counts of nodes.
        CountsOnly = "counts-only",
}

/// The judgement of one answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// What it is worth.
    pub verdict: Verdict,
    /// The cost of an answer that solves its board, or the cost that it claims.
    pub cost: Option<u64>,
    /// The board's distance, if it is solvable and that was proved.
    pub distance: Option<u32>,
    /// What the answer costs beyond that.
    pub gap: Option<u64>,
    /// From 1: the first slide that is on no optimal solution, an illegal one included.
    pub first_wasted_move: Option<usize>,
    /// From 1: the first slide that leaves the board.
    pub first_illegal_move: Option<usize>,
    /// Why it is wrong or illegal.
    pub reason: Option<String>,
    /// The kind of mistake, if there is one.
    pub fault: Option<Fault>,
    /// What is known of a solvable board's distance, proved or not.
    pub(crate) distance_range: Option<RangeInclusive<u32>>,
    /// The legal slides of an answer that has moves.
    pub(crate) length: Option<u64>,
    /// How moves that fail would be right.
    pub(crate) notation_error: Option<NotationError>,
}

/// What can be said of an answer without the distance, and its legal moves. It has a cost unless it has a fault.
pub(super) fn replay(
    submission: &Submission,
    instance: &Instance,
    notation: Notation,
) -> (Grade, Option<Vec<Move>>) {
    let mut grade = Grade {
        verdict: Verdict::Wrong,
        cost: None,
        distance: None,
        gap: None,
        first_wasted_move: None,
        first_illegal_move: None,
        reason: None,
        fault: None,
        distance_range: None,
        length: None,
        notation_error: None,
    };
    let mut moves = None;
    match submission {
        Submission::Unsolvable if instance.is_solvable() => {
            grade.fail(Fault::WrongSolvability, "the board is solvable".into())
        }
        Submission::Unsolvable => grade.verdict = Verdict::Optimal,
        Submission::CountsOnly => grade.verdict = Verdict::CountsOnly,
        Submission::NoAnswer { fault, reason } => grade.fail(*fault, reason.clone()),
        Submission::Cost(claimed) => grade.cost = Some(*claimed),
        Submission::Moves { written, claimed_length, claimed_cost } => {
            let played = grade.replay(written, *claimed_length, instance, notation);
            let cost = instance
                .problem
                .cost()
                .of(&instance.board, &played)
                .filter(|_| grade.reason.is_none());
            match cost.zip(*claimed_cost) {
                Some((cost, claimed)) if cost != claimed => {
                    grade.fail(
                        miscount(claimed, cost),
                        format!("the cost says {claimed}, but the moves cost {cost}"),
                    );
                }
                _ => grade.cost = cost,
            }
            grade.length = Some(played.len() as u64);
            moves = Some(played);
        }
    }
    (grade, moves)
}

pub(crate) fn grade(
    submission: &Submission,
    instance: &Instance,
    notation: Notation,
    solver: &mut Solver,
) -> Result<Grade> {
    let (mut grade, moves) = replay(submission, instance, notation);
    // An answer that has already failed is not worth a long search.
    let aim = if grade.cost.is_some() { Aim::Proof } else { Aim::in_passing(&instance.problem) };
    let Some(mut best) = solver.solve_one(&instance.board, &instance.problem, aim)? else {
        if grade.cost.is_some() {
            grade.reason = Some("no moves reach the goal".into());
        }
        if (grade.cost.is_some() || moves.is_some()) && grade.fault != Some(Fault::OtherGoal) {
            grade.fault = Some(Fault::WrongSolvability);
        }
        return Ok(grade);
    };
    // Without a proof, only a shorter solution can show that an answer is too long.
    if best.distance().is_none()
        && grade.cost.is_some()
        && let Some(short) =
            solver.solve_one(&instance.board, &instance.problem, Aim::AnySolution)?
        && short.cost < best.cost
    {
        best.cost = short.cost;
        best.moves = short.moves;
    }
    grade.distance = best.distance();
    grade.distance_range = Some(best.lower_bound..=best.cost);
    if let Some(cost) = grade.cost {
        grade.judge_cost(cost, &best, &instance.problem, moves.is_some())?;
    }
    if grade.verdict != Verdict::Optimal
        && let Some((moves, distance)) = moves.zip(grade.distance)
        && let Some(useful) = useful_moves(instance, &moves, distance, aim, solver)?
        && (useful < moves.len() || grade.verdict == Verdict::Illegal)
    {
        grade.first_wasted_move = Some(useful + 1);
    }
    Ok(grade)
}

impl Grade {
    fn fail(&mut self, fault: Fault, reason: String) {
        self.fault = Some(fault);
        self.reason = Some(reason);
    }

    /// The cost of an answer that solves its board, if the distance is known.
    pub(crate) fn proved_cost(&self) -> Option<u64> {
        Some(u64::from(self.distance?) + self.gap?)
    }

    /// Notes what is wrong with the moves whatever the distance, and gives the legal ones.
    fn replay(
        &mut self,
        written: &Written,
        claimed_length: Option<u64>,
        instance: &Instance,
        notation: Notation,
    ) -> Vec<Move> {
        let Played { moves, is_legal, reaches_goal } =
            written.play(&instance.board, Some(instance.goal()), notation);
        let count = moves.len();
        let noun = instance.problem.cost().slide_name();
        if reaches_goal {
            if let Some(claimed) = claimed_length
                && claimed != count as u64
            {
                self.fail(
                    miscount(claimed, count as u64),
                    match count {
                        1 => format!("the length says {claimed}, but there is 1 {noun}"),
                        _ => format!("the length says {claimed}, but there are {count} {noun}s"),
                    },
                );
            }
            return moves;
        }
        let mut reason = String::from("the moves do not reach the goal");
        if !is_legal {
            self.verdict = Verdict::Illegal;
            self.first_illegal_move = Some(count + 1);
            reason = format!("{noun} {} is illegal", count + 1);
        }
        self.notation_error = NotationError::find(written, instance, notation);
        match self.notation_error {
            Some(notation_error) => {
                self.fail(notation_error.fault(), format!("{reason}; {}", notation_error.remark()))
            }
            None if is_legal => self.fail(Fault::WrongAnswer, reason),
            None => self.fail(Fault::IllegalMove, reason),
        }
        moves
    }

    /// `is_replayed` if a solution of that cost has been seen, and not only claimed.
    fn judge_cost(
        &mut self,
        cost: u64,
        best: &Solution,
        problem: &Problem,
        is_replayed: bool,
    ) -> Result<()> {
        if let Some(reason) = impossibility(cost, best.lower_bound, problem) {
            self.fail(miscount(cost, best.lower_bound.into()), reason);
            return Ok(());
        }
        let excess = cost - u64::from(best.lower_bound);
        if excess == 0 && is_replayed {
            self.distance = Some(best.lower_bound);
        }
        self.gap = self.distance.map(|_| excess);
        self.verdict = match self.gap {
            Some(0) => Verdict::Optimal,
            None if cost <= u64::from(best.cost) => {
                let error = past_limit!("the distance was not proved in time: raise ");
                return Err(error.naming(Setting::TimeLimit));
            }
            _ => Verdict::Suboptimal,
        };
        self.fault = (self.verdict == Verdict::Suboptimal).then_some(Fault::NotOptimal);
        Ok(())
    }
}

/// Why no solution has this cost, if a lower bound on the distance shows that.
pub(crate) fn impossibility(cost: u64, lower_bound: u32, problem: &Problem) -> Option<String> {
    // Like the gap, a solution's excess over the lower bound is a multiple of the step.
    match cost.checked_sub(lower_bound.into()) {
        Some(excess) if excess.is_multiple_of(problem.assumptions().gap_step().into()) => None,
        _ if problem.cost().has_prices() => Some(format!("no solution costs {cost}")),
        _ if cost == 1 => Some("no solution has just 1 move".into()),
        _ => Some(format!("no solution has {cost} moves")),
    }
}

fn miscount(claimed: u64, truth: u64) -> Fault {
    if claimed.abs_diff(truth) == 1 { Fault::OffByOne } else { Fault::WrongAnswer }
}

/// How many slides from the first on begin an optimal solution, if that can be proved. What is lost is never made
/// up, so bisection finds it.
fn useful_moves(
    instance: &Instance,
    moves: &[Move],
    distance: u32,
    aim: Aim,
    solver: &mut Solver,
) -> Result<Option<usize>> {
    let mut useful = 0;
    // Each move costs at least 1, so no more than `distance` are of use.
    let mut most = instance.problem.cost().split(moves).take(distance as usize).flatten().count();
    while useful < most {
        let middle = (useful + most).div_ceil(2);
        match least_cost_after(instance, &moves[..middle], aim, solver)? {
            None => return Ok(None),
            Some(cost) if cost == distance => useful = middle,
            Some(_) => most = middle - 1,
        }
    }
    Ok(Some(useful))
}

/// What the cheapest solution costs that begins with these legal slides, if that can be proved.
fn least_cost_after(
    Instance { board, problem }: &Instance,
    opening: &[Move],
    aim: Aim,
    solver: &mut Solver,
) -> Result<Option<u32>> {
    // A run goes on for free.
    let run = opening.last().filter(|_| problem.cost().has_runs());
    let ends = std::iter::successors(board.after_all(opening), |end| end.after(*run?));
    let mut least = u32::MAX;
    for end in ends {
        match solver.solve_one(&end, problem, aim)?.as_ref().and_then(Solution::distance) {
            None => return Ok(None),
            Some(left) => least = least.min(left),
        }
    }
    Ok(Some(problem.cost_of(board, opening) + least))
}
