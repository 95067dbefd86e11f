//! Whether a program's wrong answers are all right for another usual goal, or in another notation.

use super::Work;
use crate::error::Result;
use crate::jobs::grade::Grade;
use crate::jobs::grade::notation_errors::NotationError;
use crate::jobs::identify::Fault;
use crate::notation::Notation;
use crate::solver::Solver;
use crate::tiles::Board;

/// Fewer lengths than this may be right for another goal by chance.
const TELLING_LENGTHS: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum OtherReading {
    Goal {
        name: &'static str,
        goal: Board,
        /// False if the program only calls every board unsolvable, which they are for that goal.
        is_shown: bool,
    },
    Notation(Notation),
}

impl OtherReading {
    /// That of one answer whose moves would be right under it.
    pub fn of_moves(grade: &Grade, board: &Board) -> Option<OtherReading> {
        match grade.notation_error? {
            NotationError::Letters(notation) => Some(OtherReading::Notation(notation)),
            NotationError::OtherGoal(name) => Some(OtherReading::Goal {
                name,
                goal: Board::named_goal(name, board.shape())?,
                is_shown: true,
            }),
            _ => None,
        }
    }

    /// Whether an answer with this fault may be right for another goal.
    pub(super) fn may_explain(fault: Fault) -> bool {
        use Fault::{
            NotOptimal, OffByOne, OtherGoal, OtherNotation, WrongAnswer, WrongSolvability,
        };
        matches!(
            fault,
            NotOptimal | OffByOne | WrongSolvability | WrongAnswer | OtherGoal | OtherNotation
        )
    }

    /// The reading under which all of a program's answers are right, if they are not as they stand.
    pub(super) fn of(rows: &[Work], solver: &mut Solver) -> Result<Option<OtherReading>> {
        let graded = rows.iter().filter_map(|row| Some((row, row.result.as_ref().ok()?)));
        let answers: Vec<_> =
            graded.filter(|(_, grade)| grade.fault.is_none_or(OtherReading::may_explain)).collect();
        let Some(&(first, _)) = answers.iter().find(|(_, grade)| grade.fault.is_some()) else {
            return Ok(None);
        };
        let with_moves = answers
            .iter()
            .filter(|(row, grade)| grade.length.is_some() && !row.instance.is_at_goal());
        let mut readings =
            with_moves.map(|(row, grade)| OtherReading::of_moves(grade, &row.instance.board));
        if let Some(reading) = readings.next() {
            return Ok(readings.all(|other| other == reading).then_some(reading).flatten());
        }

        // Each answer is a length, or says that there is none.
        let problem = &first.instance.problem;
        if answers.len() < TELLING_LENGTHS
            || answers.iter().any(|(row, _)| row.instance.problem != *problem)
        {
            return Ok(None);
        }
        'goals: for (name, goal) in problem.other_usual_goals() {
            let other = problem.towards(&goal);
            for (row, grade) in &answers {
                let board = &row.instance.board;
                let is_right = match grade.cost {
                    None => !other.is_solvable_from(board),
                    Some(cost) => {
                        solver.known_distance(board, &other)?.map(u64::from) == Some(cost)
                    }
                };
                if !is_right {
                    continue 'goals;
                }
            }
            let is_shown = answers.iter().any(|(_, grade)| grade.cost.is_some());
            return Ok(Some(OtherReading::Goal { name, goal, is_shown }));
        }
        Ok(None)
    }
}
