//! The usual ways in which a right solution is written down wrongly.

use crate::input::Instance;
use crate::jobs::identify::Fault;
use crate::notation::{Notation, Played, Written};
use crate::tiles::{Board, Move};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NotationError {
    /// It is right in this notation.
    Letters(Notation),
    Reversed,
    /// It leads from the goal to the start.
    FromGoal,
    /// It leads to the goal of this name.
    OtherGoal(&'static str),
    LacksFirstMove,
    LacksLastMove,
    ExtraMove,
}

impl NotationError {
    /// For moves that do not reach the goal as they stand.
    pub fn find(
        written: &Written,
        instance: &Instance,
        notation: Notation,
    ) -> Option<NotationError> {
        let Instance { board, .. } = instance;
        let goal = instance.goal();
        let is_goal = |board: &Board| goal.is_met(board.tiles());
        let play = |from: &Board| written.play(from, Some(goal), notation);
        NotationError::of_whole(written, instance, notation)
            .or_else(|| {
                let Played { moves, is_legal, .. } = play(board);
                let end = board.after_all(&moves).expect("these are the legal moves");
                let is_beside_goal = neighbours(&end).any(|next| is_goal(&next));
                let before_last =
                    moves.split_last().and_then(|(_, earlier)| board.after_all(earlier));
                if !is_legal || moves.is_empty() {
                    None
                } else if before_last.as_ref().is_some_and(is_goal) {
                    Some(NotationError::ExtraMove)
                } else {
                    is_beside_goal.then_some(NotationError::LacksLastMove)
                }
            })
            .or_else(|| {
                neighbours(board)
                    .any(|next| !is_goal(&next) && play(&next).reaches_goal)
                    .then_some(NotationError::LacksFirstMove)
            })
    }

    /// An error that keeps every move, and so still shows which board the answer is for.
    pub fn of_whole(
        written: &Written,
        instance: &Instance,
        notation: Notation,
    ) -> Option<NotationError> {
        let solves = |written: &Written, notation| {
            written.play(&instance.board, Some(instance.goal()), notation).reaches_goal
        };
        let other = if notation == Notation::Tile { Notation::Blank } else { Notation::Tile };
        if solves(written, other) {
            return Some(NotationError::Letters(other));
        }
        let reversed = written.reversed(&instance.board);
        if solves(&reversed, notation) {
            return Some(NotationError::Reversed);
        }
        if solves(&reversed, other) {
            return Some(NotationError::FromGoal);
        }
        let Played { moves, is_legal, .. } = written.play(&instance.board, None, notation);
        let end = instance.board.after_all(&moves).filter(|_| is_legal && !moves.is_empty())?;
        let (name, _) = instance.problem.other_usual_goals().find(|(_, goal)| *goal == end)?;
        Some(NotationError::OtherGoal(name))
    }

    pub fn fault(self) -> Fault {
        match self {
            NotationError::Letters(_) => Fault::OtherNotation,
            NotationError::Reversed | NotationError::FromGoal => Fault::Reversed,
            NotationError::OtherGoal(_) => Fault::OtherGoal,
            NotationError::LacksFirstMove
            | NotationError::LacksLastMove
            | NotationError::ExtraMove => Fault::OffByOne,
        }
    }

    pub fn remark(self) -> String {
        match self {
            // This is a value of released JSON, so it names the tool's flag in every front end.
            NotationError::Letters(other) => {
                format!("it is right if {}: use --notation {other}", other.meaning())
            }
            NotationError::Reversed => {
                "it is right when read from the last move to the first".into()
            }
            NotationError::FromGoal => "it leads from the goal to the start".into(),
            NotationError::OtherGoal(name) => {
                format!("it is right for another goal: use --goal {name}")
            }
            NotationError::LacksFirstMove => "it lacks only its first move".into(),
            NotationError::LacksLastMove => "it stops one move short".into(),
            NotationError::ExtraMove => "it goes one move past the goal".into(),
        }
    }
}

fn neighbours(board: &Board) -> impl Iterator<Item = Board> {
    Move::ALL.into_iter().filter_map(|direction| board.after(direction))
}
