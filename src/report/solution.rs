//! One board's answer, as `solve` and `sample` give it.

use super::words::{boards_in_rows, plural, unsolvable_reason};
use super::{Record, Value, record};
use crate::error::Result;
use crate::notation::Notation;
use crate::puzzle::{Board, Move};
use crate::solver::Solution;

#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub notation: Notation,
    /// One line a board.
    pub is_brief: bool,
    pub all: bool,
    pub boards: bool,
    pub timing: bool,
}

pub(crate) struct Answered {
    pub line: u64,
    /// The board and goal, with a solution if one is known.
    pub result: Result<([Board; 2], Option<Solution>)>,
    pub all: Option<Vec<Vec<Move>>>,
    pub seconds: f64,
}

/// The start, then the board after each move.
fn boards_along(board: &Board, moves: &[Move]) -> Vec<Board> {
    let later =
        moves.iter().scan(board.clone(), |board, &it| board.slide(it).map(|_| board.clone()));
    [board.clone()].into_iter().chain(later).collect()
}

impl Answered {
    pub fn goal(&self) -> Option<&Board> {
        self.result.as_ref().ok().map(|([_, goal], _)| goal)
    }

    /// Every answer has every column, so that a table's rows line up.
    pub fn record(&self, layout: Layout) -> Record {
        let boards = self.result.as_ref().ok().map(|it| &it.0);
        let solved =
            self.result.as_ref().ok().and_then(|([board, _], it)| Some((board, it.as_ref()?)));
        let solution = solved.map(|it| it.1);
        let unsolvable =
            boards.filter(|[board, goal]| solution.is_none() && !board.can_reach(goal));
        let write = |moves: &[Move]| solved.map(|(board, _)| layout.notation.write(board, moves));
        let best_moves = solution
            .and_then(|it| it.best_moves.as_ref())
            .map(|it| Value::from_iter(it.chunks(1).map(write)));
        let unproved = solution.filter(|it| it.distance().is_none());
        let or_null = |value: Value| if unsolvable.is_some() { Value::Null } else { value };
        let mut record = record! {
            "board" => Value::or_absent(boards.map(|it| &it[0])),
            "goal" => Value::or_absent(boards.map(|it| &it[1])),
            "solvable" => Value::or_absent(boards.map(|_| unsolvable.is_none())),
            "distance" => or_null(Value::or_absent(solution.and_then(Solution::distance))),
            "moves" => or_null(Value::or_absent(solution.and_then(|it| write(&it.moves)))),
            "optimal" => Value::or_absent(solution.map(|_| unproved.is_none())),
            "best_moves" => Value::or_absent(best_moves),
            "solutions" => Value::or_absent(solution.and_then(|it| it.solutions)),
            "length" => Value::or_absent(solution.map(|it| it.moves.len())),
            "lower_bound" => Value::or_absent(unproved.map(|it| it.lower_bound)),
            "reason" => Value::or_absent(unsolvable.map(|[board, goal]| unsolvable_reason(board, goal))),
            "line" => Value::or_absent(self.result.is_err().then_some(self.line)),
            "error" => Value::or_absent(self.result.as_ref().err().map(ToString::to_string)),
        };
        if layout.all {
            let all = self.all.as_ref().map(|all| Value::from_iter(all.iter().map(|it| write(it))));
            record = record.and(record! { "all_solutions" => Value::or_absent(all) });
        }
        if layout.boards {
            let boards =
                solved.map(|(board, it)| Value::from_iter(&boards_along(board, &it.moves)));
            record = record.and(record! { "boards" => Value::or_absent(boards) });
        }
        if layout.timing { record.and(record! { "seconds" => self.seconds }) } else { record }
    }

    pub fn text(&self, layout: Layout) -> String {
        let time = if layout.timing { format!(" ({:.6} s)", self.seconds) } else { String::new() };
        let (board, verdict) = match &self.result {
            Err(error) => {
                return format!("{}error: {error}\n", if layout.is_brief { "# " } else { "\n" });
            }
            Ok(([board, _], Some(solution))) if !layout.is_brief => {
                return format!("\n{board}{time}\n{}", self.details(board, solution, layout));
            }
            Ok(([board, _], Some(solution))) => {
                (board, summary(solution) + &colon(layout.notation.write(board, &solution.moves)))
            }
            Ok(([board, goal], None)) if board.can_reach(goal) => return format!("{board}\n"),
            Ok(([board, goal], None)) => {
                (board, format!("unsolvable: {}", unsolvable_reason(board, goal)))
            }
        };
        if layout.is_brief {
            format!("{board}  # {verdict}{time}\n")
        } else {
            format!("\n{board}{time}\n  {verdict}\n")
        }
    }

    fn details(&self, board: &Board, solution: &Solution, layout: Layout) -> String {
        let write = |moves: &[Move]| layout.notation.write(board, moves);
        let mut text = format!("  {}{}\n", summary(solution), colon(write(&solution.moves)));
        if let Some((best, count)) =
            solution.best_moves.as_ref().zip(solution.solutions).filter(|it| !it.0.is_empty())
        {
            let best: Vec<_> = best.chunks(1).map(write).collect();
            text += &format!(
                "  best next move: {}\n  {}\n",
                best.join(" or "),
                plural(count, "optimal solution")
            );
        }
        text.extend(
            self.all
                .iter()
                .flatten()
                .filter(|it| !it.is_empty())
                .map(|it| format!("    {}\n", write(it))),
        );
        if layout.boards {
            let boards = boards_along(board, &solution.moves);
            let moves = (1..).zip(solution.moves.chunks(1)).zip(&boards);
            let captions = moves.map(|((number, step), before)| {
                format!("{number}: {}", layout.notation.write(before, step))
            });
            let captioned: Vec<_> = ["start".to_owned()]
                .into_iter()
                .chain(captions)
                .zip(boards.iter().cloned())
                .collect();
            text = text + "\n" + &boards_in_rows(&captioned);
        }
        text
    }
}

fn summary(solution: &Solution) -> String {
    let length = plural(solution.moves.len() as u64, "move");
    match solution.distance() {
        Some(_) => length + ", optimal",
        None => {
            format!("{length}, not proved optimal (at least {} are needed)", solution.lower_bound)
        }
    }
}

fn colon(moves: String) -> String {
    if moves.is_empty() { moves } else { format!(": {moves}") }
}
