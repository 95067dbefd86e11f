//! Judges one answer of a solver. Any optimal path is accepted.

use super::slip::Slip;
use super::{Fault, Submission};
use crate::error::{Result, Setting, past_limit};
use crate::input::Instance;
use crate::notation::{Notation, Played, Written};
use crate::puzzle::Move;
use crate::solver::{Aim, Solution, Solver};
use std::fmt;

/// What an answer is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It has the fewest moves, or rightly says that the board is unsolvable.
    Optimal,
    /// It is a solution, and a shorter one exists.
    Suboptimal,
    /// One of its moves leaves the board.
    Illegal,
    /// It fails in any other way.
    Wrong,
    /// There is none to judge: its table has only counts of nodes.
    CountsOnly,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Verdict::Optimal => "optimal",
            Verdict::Suboptimal => "suboptimal",
            Verdict::Illegal => "illegal",
            Verdict::Wrong => "wrong",
            Verdict::CountsOnly => "counts-only",
        })
    }
}

/// The judgement of one answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// What it is worth.
    pub verdict: Verdict,
    /// The board's distance, if it is solvable and that was proved.
    pub distance: Option<u32>,
    /// The answer's moves beyond that.
    pub gap: Option<u64>,
    /// From 1: the first move that does not bring the goal nearer, an illegal one included.
    pub first_wasted_move: Option<usize>,
    /// From 1: the first move that leaves the board.
    pub first_illegal_move: Option<usize>,
    /// Why it is wrong or illegal.
    pub reason: Option<String>,
    /// The kind of mistake, if there is one.
    pub fault: Option<Fault>,
}

pub(crate) fn grade(
    submission: &Submission,
    instance: &Instance,
    notation: Notation,
    solver: &mut Solver,
) -> Result<Grade> {
    let mut grade = Grade {
        verdict: Verdict::Wrong,
        distance: None,
        gap: None,
        first_wasted_move: None,
        first_illegal_move: None,
        reason: None,
        fault: None,
    };
    let mut moves = None;
    // The length of an answer that may yet be right.
    let mut length = None;
    match submission {
        Submission::Unsolvable if instance.is_solvable() => {
            grade.fail(Fault::WrongSolvability, "the board is solvable".into())
        }
        Submission::Unsolvable => grade.verdict = Verdict::Optimal,
        Submission::CountsOnly => grade.verdict = Verdict::CountsOnly,
        Submission::Silence { fault, reason } => grade.fail(*fault, reason.clone()),
        Submission::Length(claimed) => length = Some(*claimed),
        Submission::Moves { written, claimed_length } => {
            let played = grade.replay(written, *claimed_length, instance, notation);
            length = grade.reason.is_none().then_some(played.len() as u64);
            moves = Some(played);
        }
    }

    // An answer that has already failed is not worth a long search.
    let aim = if length.is_some() { Aim::Proof } else { Aim::in_passing(&instance.problem) };
    let Some(best) = solver.solve_one(&instance.board, &instance.problem, aim)? else {
        if length.is_some() {
            grade.reason = Some("no moves reach the goal".into());
        }
        if length.is_some() || moves.is_some() {
            grade.fault = Some(Fault::WrongSolvability);
        }
        return Ok(grade);
    };
    grade.distance = best.distance();
    if let Some(length) = length {
        let gap_step = instance.problem.assumptions().gap_step();
        grade.judge_length(length, &best, gap_step, moves.is_some())?;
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

    /// The number of moves of an answer that solves its board, if the distance is known.
    pub(crate) fn length(&self) -> Option<u64> {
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
        if reaches_goal {
            if let Some(claimed) = claimed_length
                && claimed != count as u64
            {
                self.fail(
                    miscount(claimed, count as u64),
                    format!("the length says {claimed}, but there are {count} moves"),
                );
            }
            return moves;
        }
        let mut reason = String::from("the moves do not reach the goal");
        if !is_legal {
            self.verdict = Verdict::Illegal;
            self.first_illegal_move = Some(count + 1);
            reason = format!("move {} is illegal", count + 1);
        }
        match Slip::find(written, instance, notation) {
            Some(slip) => self.fail(slip.fault(), format!("{reason}; {}", slip.remark())),
            None if is_legal => self.fail(Fault::WrongAnswer, reason),
            None => self.fail(Fault::IllegalMove, reason),
        }
        moves
    }

    /// `is_replayed` if a solution of that length has been seen, and not only claimed.
    fn judge_length(
        &mut self,
        length: u64,
        best: &Solution,
        gap_step: u32,
        is_replayed: bool,
    ) -> Result<()> {
        // Like the gap, a solution's excess over the lower bound is a multiple of the step.
        let excess = match length.checked_sub(best.lower_bound.into()) {
            Some(excess) if excess.is_multiple_of(gap_step.into()) => excess,
            _ => {
                self.fail(
                    miscount(length, best.lower_bound.into()),
                    format!("no solution has {length} moves"),
                );
                return Ok(());
            }
        };
        if excess == 0 && is_replayed {
            self.distance = Some(best.lower_bound);
        }
        self.gap = self.distance.map(|_| excess);
        self.verdict = match self.gap {
            Some(0) => Verdict::Optimal,
            None if length <= best.moves.len() as u64 => {
                let error = past_limit!("the distance was not proved in time: raise ");
                return Err(error.naming(Setting::TimeLimit));
            }
            _ => Verdict::Suboptimal,
        };
        self.fault = (self.verdict == Verdict::Suboptimal).then_some(Fault::NotOptimal);
        Ok(())
    }
}

fn miscount(claimed: u64, truth: u64) -> Fault {
    if claimed.abs_diff(truth) == 1 { Fault::OffByOne } else { Fault::WrongAnswer }
}

/// How many moves from the first on each bring the goal nearer, if that can be proved. A move
/// that is lost is never made up, so bisection finds it.
fn useful_moves(
    Instance { board, problem }: &Instance,
    moves: &[Move],
    distance: u32,
    aim: Aim,
    solver: &mut Solver,
) -> Result<Option<usize>> {
    let mut useful = 0;
    let mut most = moves.len().min(distance as usize);
    while useful < most {
        let middle = (useful + most).div_ceil(2);
        let reached = board.after_all(&moves[..middle]).expect("the moves are legal");
        match solver.solve_one(&reached, problem, aim)?.as_ref().and_then(Solution::distance) {
            None => return Ok(None),
            Some(left) if left as usize + middle == distance as usize => useful = middle,
            Some(_) => most = middle - 1,
        }
    }
    Ok(Some(useful))
}
