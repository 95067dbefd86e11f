//! Judges one answer of a solver. Any optimal path is accepted.

use crate::error::{Error, Result, bad_input, excerpt};
use crate::keywords::keywords;
use crate::notation::{Notation, Played, Written, claims_unsolvable, normalized};
use crate::pattern::MAX_PATTERN_CELLS;
use crate::puzzle::{Board, Move};
use crate::solver::{Solution, Solver};

keywords! { Verdict, "verdict": Optimal = "optimal", Suboptimal = "suboptimal", Illegal = "illegal", Wrong = "wrong" }

pub(crate) enum Answer {
    Unsolvable,
    Length(u64),
    /// With the length that was claimed beside them.
    Moves(Written, Option<u64>),
}

impl Answer {
    /// From a row's `moves` and `length`, either of which may be absent.
    pub fn parse(
        moves: Option<&str>,
        length: Option<&str>,
        [board, goal]: &[Board; 2],
    ) -> Result<Answer> {
        let length = length.map(normalized).filter(|it| !it.trim().is_empty());
        let moves = moves.map(|it| {
            if board == goal && it.trim().eq_ignore_ascii_case("none") { "" } else { it }
        });
        // An answer key leaves an unsolvable board's answer empty.
        let is_empty = moves.is_none_or(|it| it.trim().is_empty()) && length.is_none();
        if moves.into_iter().chain(length.as_deref()).any(claims_unsolvable)
            || (is_empty && !board.can_reach(goal))
        {
            return Ok(Answer::Unsolvable);
        }
        let count = |text: &str| {
            let number = text.trim().trim_end_matches(char::is_alphabetic).trim_end().parse().ok();
            let number = number.filter(|it: &f64| (0.0..1e15).contains(it) && it.fract() == 0.0);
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
    pub is_solvable: bool,
    pub distance: Option<u32>,
    pub gap: Option<u64>,
    /// From 1: the first move that does not bring the goal nearer, an illegal one included.
    pub first_wasted_move: Option<usize>,
    pub first_illegal_move: Option<usize>,
    pub reason: Option<String>,
}

pub(crate) fn grade(
    answer: &Answer,
    [board, goal]: &[Board; 2],
    notation: Notation,
    solver: &mut Solver,
) -> Result<Grade> {
    let is_solvable = board.can_reach(goal);
    let mut grade = Grade {
        verdict: Verdict::Wrong,
        is_solvable,
        distance: None,
        gap: None,
        first_wasted_move: None,
        first_illegal_move: None,
        reason: None,
    };
    let (mut moves, mut length) = (None, None);
    match answer {
        Answer::Unsolvable if is_solvable => grade.reason = Some("the board is solvable".into()),
        Answer::Unsolvable => grade.verdict = Verdict::Optimal,
        Answer::Length(claimed) => length = Some(*claimed),
        Answer::Moves(written, claimed) => {
            let played = grade.replay(written, *claimed, [board, goal], notation);
            length = grade.reason.is_none().then_some(played.len() as u64);
            moves = Some(played);
        }
    }
    // An answer that has already failed is not worth a long search.
    solver.is_hasty = length.is_none() && goal.tiles().len() > MAX_PATTERN_CELLS;
    let Some(best) = solver.solve(board, goal)? else {
        grade.reason = grade.reason.or(length.map(|_| "no moves reach the goal".into()));
        return Ok(grade);
    };
    grade.distance = best.distance();
    if let Some(length) = length {
        grade.judge_length(length, &best, moves.is_some())?;
    }
    if let Some((moves, distance)) =
        moves.zip(grade.distance).filter(|_| grade.verdict != Verdict::Optimal)
    {
        let useful = useful_moves([board, goal], &moves, distance, solver)?;
        grade.first_wasted_move = useful
            .filter(|&it| it < moves.len() || grade.verdict == Verdict::Illegal)
            .map(|it| it + 1);
    }
    Ok(grade)
}

impl Grade {
    /// Notes what is wrong with the moves whatever the distance, and gives the legal ones.
    fn replay(
        &mut self,
        written: &Written,
        claimed: Option<u64>,
        [board, goal]: [&Board; 2],
        notation: Notation,
    ) -> Vec<Move> {
        let Played { moves, is_legal, reaches_goal } = written.play(board, Some(goal), notation);
        let count = moves.len();
        if reaches_goal {
            let claimed = claimed.filter(|&it| it != count as u64);
            self.reason =
                claimed.map(|it| format!("the length says {it}, but there are {count} moves"));
            return moves;
        }
        let mut reason = String::from("the moves do not reach the goal");
        if !is_legal {
            (self.verdict, self.first_illegal_move) = (Verdict::Illegal, Some(count + 1));
            reason = format!("move {} is illegal", count + 1);
        }
        let other = if notation == Notation::Tile { Notation::Blank } else { Notation::Tile };
        if written.play(board, Some(goal), other).reaches_goal {
            reason += &format!("; it is right if {}: use --notation {other}", other.meaning());
        }
        self.reason = Some(reason);
        moves
    }

    fn judge_length(&mut self, length: u64, best: &Solution, is_replayed: bool) -> Result<()> {
        // Every solution has the parity of the lower bound.
        let Some(excess) =
            length.checked_sub(best.lower_bound.into()).filter(|it| it.is_multiple_of(2))
        else {
            self.reason = Some(format!("no solution has {length} moves"));
            return Ok(());
        };
        if excess == 0 && is_replayed {
            self.distance = Some(best.lower_bound);
        }
        self.gap = self.distance.map(|_| excess);
        self.verdict = match self.gap {
            Some(0) => Verdict::Optimal,
            None if length <= best.moves.len() as u64 => return Err(unproved()),
            _ => Verdict::Suboptimal,
        };
        Ok(())
    }
}

fn unproved() -> Error {
    Error::limit("the distance was not proved in time: raise --time-limit")
}

/// How many moves from the first on each bring the goal nearer, if that can be proved. A move
/// that is lost is never made up, so bisection finds it.
fn useful_moves(
    [board, goal]: [&Board; 2],
    moves: &[Move],
    distance: u32,
    solver: &mut Solver,
) -> Result<Option<usize>> {
    let (mut useful, mut most) = (0, moves.len().min(distance as usize));
    while useful < most {
        let middle = (useful + most).div_ceil(2);
        let reached = board.after_all(&moves[..middle]).expect("the moves are legal");
        match solver.solve(&reached, goal)?.and_then(|it| it.distance()) {
            None => return Ok(None),
            Some(left) if left as usize + middle == distance as usize => useful = middle,
            Some(_) => most = middle - 1,
        }
    }
    Ok(Some(useful))
}
