//! Judges one answer of a solver. Any optimal path is accepted.

use crate::error::{Result, bad_input, excerpt};
use crate::keywords::keywords;
use crate::notation::{Notation, Written, claims_unsolvable, normalized};
use crate::puzzle::{Board, Move};
use crate::solver::Solver;

keywords! { Verdict, "verdict": Optimal = "optimal", Suboptimal = "suboptimal", Illegal = "illegal", Wrong = "wrong" }

pub(crate) enum Answer {
    Unsolvable,
    Length(u64),
    /// With the length that was claimed beside them.
    Moves(Written, Option<u64>),
}

impl Answer {
    /// From a row's `moves` and `length`, either of which may be absent.
    pub fn parse(moves: Option<&str>, length: Option<&str>, board: &Board) -> Result<Answer> {
        let length = length.map(normalized).filter(|it| !it.trim().is_empty());
        if moves.into_iter().chain(length.as_deref()).any(claims_unsolvable) {
            return Ok(Answer::Unsolvable);
        }
        let count = |text: &str| {
            let number =
                text.trim().parse().ok().filter(|it: &f64| *it >= 0.0 && it.fract() == 0.0);
            number
                .map(|it| it as u64)
                .ok_or_else(|| bad_input!("'{}' is not a length", excerpt(text)))
        };
        match (moves, length.as_deref().map(count).transpose()?) {
            (Some(moves), None) => Ok(Answer::Moves(Written::parse(moves, board)?, None)),
            (Some(moves), length) if !moves.trim().is_empty() => {
                Ok(Answer::Moves(Written::parse(moves, board)?, length))
            }
            (_, Some(length)) => Ok(Answer::Length(length)),
            (None, None) => Err(bad_input!("the row has no answer")),
        }
    }
}

pub(crate) struct Grade {
    pub verdict: Verdict,
    pub distance: Option<u32>,
    pub gap: Option<u64>,
    /// From 1: the first move that does not bring the goal nearer, an illegal one included.
    pub first_wasted_move: Option<usize>,
    pub first_illegal_move: Option<usize>,
    pub reason: Option<String>,
}

pub(crate) fn grade(
    answer: &Answer,
    [board, goal]: [&Board; 2],
    notation: Notation,
    solver: &mut Solver,
) -> Result<Grade> {
    board.require_shape_of(goal)?;
    let mut distance_of =
        |board: &Board| Ok(solver.distances(std::slice::from_ref(board), goal)?[0]);
    let distance = board.can_reach(goal).then(|| distance_of(board)).transpose()?;
    let mut grade = Grade {
        verdict: Verdict::Wrong,
        distance,
        gap: None,
        first_wasted_move: None,
        first_illegal_move: None,
        reason: None,
    };
    match answer {
        Answer::Unsolvable if distance.is_none() => grade.verdict = Verdict::Optimal,
        Answer::Unsolvable => grade.reason = Some("the board is solvable".into()),
        Answer::Length(length) => grade.judge_length(*length),
        Answer::Moves(written, claimed) => {
            let (moves, is_legal) = written.play(board, notation);
            let solves = |(moves, is_legal): (&[Move], bool)| {
                is_legal && board.after_all(moves).as_ref() == Some(goal)
            };
            if !is_legal {
                (grade.verdict, grade.first_illegal_move) =
                    (Verdict::Illegal, Some(moves.len() + 1));
                grade.reason = Some(format!("move {} is illegal", moves.len() + 1));
            } else if !solves((&moves, true)) && distance.is_some() {
                grade.reason = Some("the moves do not reach the goal".into());
            } else if let Some(claimed) = claimed.filter(|&it| it != moves.len() as u64) {
                grade.reason =
                    Some(format!("the length says {claimed}, but there are {} moves", moves.len()));
            } else {
                grade.judge_length(moves.len() as u64);
            }
            let (other, flag) = if notation == Notation::Tile {
                (Notation::Blank, "blank")
            } else {
                (Notation::Tile, "tile")
            };
            let (turned, is_turned_legal) = written.play(board, other);
            if !solves((&moves, is_legal)) && solves((&turned, is_turned_legal)) {
                let hint =
                    format!("; it is right if letters move the {flag}: use --notation {flag}");
                grade.reason.iter_mut().for_each(|it| it.push_str(&hint));
            }
            if let Some(distance) = distance.filter(|_| grade.verdict != Verdict::Optimal) {
                let useful = useful_moves(board, &moves, distance, &mut distance_of)?;
                grade.first_wasted_move = (useful < moves.len() || !is_legal).then_some(useful + 1);
            }
        }
    }
    Ok(grade)
}

impl Grade {
    fn judge_length(&mut self, length: u64) {
        let Some(distance) = self.distance else {
            self.reason = Some("the board is unsolvable".into());
            return;
        };
        // Every solution has the parity of the shortest.
        self.gap = length.checked_sub(distance.into()).filter(|it| it.is_multiple_of(2));
        match self.gap {
            Some(0) => self.verdict = Verdict::Optimal,
            Some(_) => self.verdict = Verdict::Suboptimal,
            None => self.reason = Some(format!("no solution has {length} moves")),
        }
    }
}

/// How many moves from the first on each bring the goal nearer. A move that is lost is never
/// made up, so bisection finds it.
fn useful_moves(
    board: &Board,
    moves: &[Move],
    distance: u32,
    distance_of: &mut dyn FnMut(&Board) -> Result<u32>,
) -> Result<usize> {
    let (mut useful, mut most) = (0, moves.len().min(distance as usize));
    while useful < most {
        let middle = (useful + most).div_ceil(2);
        let reached = board.after_all(&moves[..middle]).expect("the moves are legal");
        if distance_of(&reached)? as usize + middle == distance as usize {
            useful = middle
        } else {
            most = middle - 1
        }
    }
    Ok(useful)
}
