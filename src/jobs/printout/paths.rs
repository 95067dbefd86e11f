//! The paths among the boards of a printout.

use super::{LineRange, PrintedBoard};
use crate::tiles::{Board, Goal};

/// Boards in a row, each of which has one tile swapped with the blank. That tile need not be beside the blank.
#[derive(Clone, Debug)]
pub(crate) struct PrintedPath {
    /// The tile of each step from the start.
    pub tiles: Vec<usize>,
    pub lines: LineRange,
    /// Whether it is printed from the goal back to the start.
    pub is_backwards: bool,
}

/// Each path from `start` to the goal, in the order of the text. The start itself may be left out.
pub(crate) fn paths_to(goal: &Goal, start: &Board, boards: &[PrintedBoard]) -> Vec<PrintedPath> {
    let paths = |is_backwards| {
        let boards = without_repeats(boards, is_backwards);
        let mut paths = Vec::new();
        // Where the path to the board at hand begins, if there is one.
        let mut first = None;
        for (place, printed) in boards.iter().enumerate() {
            let goes_on =
                first.is_some() && swapped_tile(&boards[place - 1].board, &printed.board).is_some();
            if printed.board == *start || !goes_on {
                let may_begin = printed.board == *start || is_one_move(start, &printed.board);
                first = may_begin.then_some(place);
            }
            if goal.is_met(printed.board.tiles()) {
                paths.extend(
                    first
                        .take()
                        .and_then(|first| path(start, &boards[first..=place], is_backwards)),
                );
            }
        }
        paths
    };
    Some(paths(false)).filter(|paths| !paths.is_empty()).unwrap_or_else(|| paths(true))
}

/// The path that all the boards make, if they make one from `start`. Boards before the last `start` are an echo of the input.
pub(crate) fn whole_path(start: &Board, boards: &[PrintedBoard]) -> Option<PrintedPath> {
    const MAX_ECHOES: usize = 2;
    let boards = without_repeats(boards, false);
    let first = boards.iter().take(MAX_ECHOES + 1).rposition(|printed| printed.board == *start);
    path(start, &boards[first.unwrap_or(0)..], false).filter(|path| path.tiles.len() > 1)
}

fn without_repeats(boards: &[PrintedBoard], is_backwards: bool) -> Vec<&PrintedBoard> {
    let mut boards: Vec<_> = boards.iter().collect();
    boards.dedup_by(|next, last| next.board == last.board);
    if is_backwards {
        boards.reverse();
    }
    boards
}

fn path(start: &Board, boards: &[&PrintedBoard], is_backwards: bool) -> Option<PrintedPath> {
    let lines = boards.first()?.lines.with(boards.last()?.lines);
    let steps = boards.iter().map(|printed| &printed.board).skip_while(|&board| board == start);
    let before = std::iter::once(start).chain(steps.clone());
    let tiles = before
        .zip(steps)
        .map(|(before, after)| swapped_tile(before, after))
        .collect::<Option<_>>()?;
    Some(PrintedPath { tiles, lines, is_backwards })
}

fn swapped_tile(before: &Board, after: &Board) -> Option<usize> {
    let changes = before.tiles().iter().zip(after.tiles()).filter(|(old, new)| old != new).count();
    let tile = before.tiles()[after.blank()];
    (changes == 2 && tile != 0).then_some(tile.into())
}

pub(super) fn is_one_move(before: &Board, after: &Board) -> bool {
    swapped_tile(before, after).is_some()
        && before.shape().steps_between(before.blank(), after.blank()) == 1
}
