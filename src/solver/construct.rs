//! A valid solution for any board, as a person finds one: finish the top row or the left
//! column, then go on with the smaller board that is left.

use crate::puzzle::{Board, Move, Shape};
use std::collections::VecDeque;
use std::ops::Range;

/// For a board that can reach the goal.
pub(super) fn construct(board: &Board, goal: &Board) -> Vec<Move> {
    let shape = board.shape();
    // The last cells to be filled must hold the blank, so aim first at such a goal.
    let (mut target, mut detour) = (goal.clone(), Vec::new());
    for direction in [Move::Down, Move::Right] {
        while target.slide(direction).is_some() {
            detour.push(direction);
        }
    }
    let mut builder = Builder { board: board.clone(), target, moves: Vec::new() };
    let (mut rows, mut columns) = (0..shape.rows(), 0..shape.columns());
    while rows.len() * columns.len() > 6 {
        if rows.len() >= columns.len() {
            builder.finish_line(&lines(shape, &rows, &columns, false));
            rows.start += 1;
        } else {
            builder.finish_line(&lines(shape, &rows, &columns, true));
            columns.start += 1;
        }
    }
    let rest = lines(shape, &rows, &columns, false).concat();
    builder.place(&rest[..rest.len() - 1], &rest);
    detour.into_iter().rev().for_each(|it| builder.make(it.opposite()));
    builder.moves
}

/// The cells of a rectangle, row by row or column by column.
fn lines(
    shape: Shape,
    rows: &Range<usize>,
    columns: &Range<usize>,
    by_column: bool,
) -> Vec<Vec<usize>> {
    let cell = |row, column| row * shape.columns() + column;
    match by_column {
        false => {
            rows.clone().map(|row| columns.clone().map(|it| cell(row, it)).collect()).collect()
        }
        true => columns
            .clone()
            .map(|column| rows.clone().map(|it| cell(it, column)).collect())
            .collect(),
    }
}

struct Builder {
    board: Board,
    target: Board,
    moves: Vec<Move>,
}

impl Builder {
    fn make(&mut self, direction: Move) {
        self.board.slide(direction);
        if self.moves.pop_if(|last| *last == direction.opposite()).is_none() {
            self.moves.push(direction);
        }
    }

    /// Fills the first of three or more lines.
    fn finish_line(&mut self, lines: &[Vec<usize>]) {
        let (free, last) = (lines.concat(), lines[0].len() - 1);
        for place in 0..last - 1 {
            self.place(&free[place..=place], &free[place..]);
        }
        // The last two tiles go in together, once both are in the six cells at the line's end.
        let pair = &free[last - 1..=last];
        let [first, second] = [pair[0], pair[1]].map(|cell| self.target.tiles()[cell]);
        if pair.iter().map(|&cell| self.board.tiles()[cell]).eq([first, second]) {
            return;
        }
        let window: Vec<usize> =
            lines[..3].iter().flat_map(|line| line[last - 1..].to_vec()).collect();
        self.route(&[first], &free[last - 1..], |cells| cells[1] == pair[1]);
        let others: Vec<usize> =
            free[last - 1..].iter().copied().filter(|&it| it != pair[1]).collect();
        self.route(&[second], &others, |cells| cells.iter().all(|it| window.contains(it)));
        self.place(pair, &window);
    }

    /// Brings `homes` their tiles.
    fn place(&mut self, homes: &[usize], free: &[usize]) {
        let tiles: Vec<u8> = homes.iter().map(|&cell| self.target.tiles()[cell]).collect();
        self.route(&tiles, free, |cells| cells[1..] == *homes);
    }

    /// Makes the fewest moves within `free` after which `is_done` holds for the cells of the
    /// blank and of `tiles`. A state is those cells' places in `free`, as digits.
    fn route(&mut self, tiles: &[u8], free: &[usize], is_done: impl Fn(&[usize]) -> bool) {
        let (shape, base, digits) = (self.board.shape(), free.len(), tiles.len() + 1);
        let mut places = vec![None; shape.cells()];
        free.iter().enumerate().for_each(|(place, &cell)| places[cell] = Some(place));
        let encode = |cells: &[usize]| {
            cells.iter().rev().try_fold(0, |state, &it| Some(state * base + places[it]?))
        };
        let cells_of_tiles = self.board.cells_of_tiles();
        let mut cells: Vec<usize> =
            [0].iter().chain(tiles).map(|&it| cells_of_tiles[usize::from(it)].into()).collect();
        let start = encode(&cells).expect("the tiles are in the free cells");
        let mut origins: Vec<Option<(u32, Move)>> = vec![None; base.pow(digits as u32)];
        let (mut queue, neighbours) = (VecDeque::from([start]), shape.neighbours());
        let mut state = loop {
            let state = queue.pop_front().expect("free cells at least two wide allow the route");
            let mut rest = state;
            for cell in &mut cells {
                (*cell, rest) = (free[rest % base], rest / base);
            }
            if is_done(&cells) {
                break state;
            }
            for (direction, to) in Move::ALL.into_iter().zip(neighbours[cells[0]]) {
                let Some(to) = to.map(usize::from) else { continue };
                let blank = cells[0];
                trade(&mut cells, to);
                if let Some(next) =
                    encode(&cells).filter(|&it| it != start && origins[it].is_none())
                {
                    origins[next] = Some((state as u32, direction));
                    queue.push_back(next);
                }
                trade(&mut cells, blank);
            }
        };
        let mut moves = Vec::new();
        while let Some((origin, direction)) = origins[state] {
            moves.push(direction);
            state = origin as usize;
        }
        moves.into_iter().rev().for_each(|it| self.make(it));
    }
}

/// Moves the blank, which comes first in `cells`, and with it any tile that stood at `to`.
fn trade(cells: &mut [usize], to: usize) {
    match cells.iter().position(|&it| it == to) {
        Some(tile) => cells.swap(0, tile),
        None => cells[0] = to,
    }
}
