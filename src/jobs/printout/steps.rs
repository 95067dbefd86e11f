//! The boards that a search has taken, among all that its log shows.

use super::paths::is_one_move;
use super::{PrintedBoard, Printout, paths_to};
use crate::tiles::{Board, Goal};

/// A board under a line with one of these words was only looked at, unless one of the others comes first.
const CHILD_WORDS: [&str; 12] = [
    "child",
    "neighbo",
    "successor",
    "generat",
    "push",
    "add",
    "open",
    "queue",
    "frontier",
    "fringe",
    "skip",
    "insert",
];
const TAKEN_WORDS: [&str; 11] = [
    "expand", "pop", "current", "visit", "step", "select", "best", "chos", "dequeue", "remov",
    "tak",
];

impl Printout {
    /// The start, which is the first of the `boards` unless it is given, and the boards that are steps of the search, up to the goal.
    pub fn steps_of_search(
        &self,
        boards: Vec<PrintedBoard>,
        goal: &Goal,
        start: Option<Board>,
    ) -> Option<(Board, Vec<PrintedBoard>)> {
        let is_goal = |printed: &PrintedBoard| goal.is_met(printed.board.tiles());
        let mut steps = self.without_indented_children(self.by_captions(boards, goal));

        // Before its search, a program may show the start and the goal.
        let first = steps.iter().find(|printed| !is_goal(printed)).or(steps.first());
        let start = start.or(first.map(|printed| printed.board.clone()))?;
        let opening = steps.iter().take_while(|printed| printed.board == start || is_goal(printed));
        let echoes = opening
            .enumerate()
            .filter(|(_, printed)| printed.board == start)
            .last()
            .map_or(0, |(place, _)| place);
        steps.drain(..echoes);
        // After it, it may show the solution.
        let solution = paths_to(goal, &start, &steps).pop();
        if let Some(solution) =
            solution.filter(|solution| solution.lines.first > steps[0].lines.first)
            && let Some(first) =
                steps.iter().position(|printed| printed.lines.first == solution.lines.first)
            && (solution.is_backwards || steps[first].board == start)
        {
            steps.truncate(first);
        }
        steps.truncate(steps.iter().position(is_goal).map_or(steps.len(), |goal| goal + 1));
        Some((start, steps))
    }

    /// Leaves out the boards that the log calls children, and the goal if it is shown at every step. A board
    /// with no words above it is of the same kind as the last.
    fn by_captions(&self, boards: Vec<PrintedBoard>, goal: &Goal) -> Vec<PrintedBoard> {
        let captions = self.captions(&boards);
        let first_of = |caption: &str, words: &[&str]| {
            caption.split(' ').position(|own| words.iter().any(|word| own.starts_with(word)))
        };
        let goals = boards.iter().filter(|printed| goal.is_met(printed.board.tiles())).count();
        let is_goal_repeated = goals > 1 && 2 * goals >= boards.len();
        let mut is_child = false;
        let is_taken = |(printed, caption): &(PrintedBoard, String)| {
            if !caption.is_empty() {
                is_child = match (first_of(caption, &CHILD_WORDS), first_of(caption, &TAKEN_WORDS))
                {
                    (Some(child), Some(taken)) => {
                        child < taken && first_of(caption, &["size", "length"]).is_none()
                    }
                    (child, _) => child.is_some(),
                };
            }
            !(is_child || is_goal_repeated && goal.is_met(printed.board.tiles()))
        };
        boards.into_iter().zip(captions).filter(is_taken).map(|(printed, _)| printed).collect()
    }

    /// Boards that stand further in are children, if each is one move from the last board at the margin, and some are side by side.
    fn without_indented_children(&self, boards: Vec<PrintedBoard>) -> Vec<PrintedBoard> {
        let lines: Vec<_> = self.text().lines().collect();
        let indent = |printed: &PrintedBoard| {
            lines[printed.lines.first - 1]
                .chars()
                .take_while(|&sign| " \t->+→".contains(sign))
                .count()
        };
        let margin = boards.iter().map(indent).min();
        let families: Vec<_> = boards.chunk_by(|_, next| Some(indent(next)) > margin).collect();
        let is_family = |family: &&[PrintedBoard]| {
            family[1..].iter().all(|child| is_one_move(&family[0].board, &child.board))
        };
        if families.iter().all(is_family) && families.iter().any(|family| family.len() > 2) {
            return families.into_iter().map(|family| family[0].clone()).collect();
        }
        boards
    }
}
