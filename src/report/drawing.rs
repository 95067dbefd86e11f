//! Boards as SVG.

use super::words::{heading, plural};
use crate::notation::Notation;
use crate::puzzle::{Board, Move};
use maud::{Markup, html};

pub(super) const INK: &str = "#1f2933";
pub(super) const FAINT: &str = "#5f6b7a";
pub(super) const ACCENT: &str = "#0072b2";
pub(super) const ALARM: &str = "#d55e00";
/// A longer solution is cut, with a note.
const MAX_DRAWN_MOVES: usize = 300;

/// An image that can stand in a page or in a file of its own. A screen reader gives its `label`,
/// and then the `description` of what it shows.
pub(super) fn svg(
    width: f64,
    height: f64,
    label: &str,
    description: &str,
    content: Markup,
) -> Markup {
    let (width, height) = (width.ceil(), height.ceil());
    html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) } width=(width) height=(height)
            role="img" aria-label=(label) font-family="Helvetica, Arial, sans-serif" font-size="14" fill=(INK) {
            desc { (description) }
            rect width="100%" height="100%" fill="#fff" {}
            (content)
        }
    }
}

/// About how wide a text is at 14 pixels.
pub(super) fn text_width(text: &str) -> f64 {
    7.4 * text.chars().count() as f64
}

#[derive(Clone, Copy)]
pub(super) struct BoardStyle {
    pub cell: f64,
    pub frame: &'static str,
    pub marked_tile: Option<u8>,
}

impl BoardStyle {
    pub fn new(cell: f64) -> BoardStyle {
        BoardStyle { cell, frame: "#b8c2cc", marked_tile: None }
    }

    pub fn size(self, board: &Board) -> (f64, f64) {
        (
            self.cell * board.shape().columns() as f64 + 4.0,
            self.cell * board.shape().rows() as f64 + 4.0,
        )
    }

    /// The board, with its top left corner at the origin.
    pub fn draw(self, board: &Board) -> Markup {
        let ((width, height), cell) = (self.size(board), self.cell);
        let font = (cell * if board.tiles().len() > 100 { 0.42 } else { 0.56 }).round();
        html! {
            rect width=(width) height=(height) rx="4" fill=(self.frame) {}
            g text-anchor="middle" font-size=(font) {
                @for (place, &tile) in board.tiles().iter().enumerate().filter(|it| *it.1 != 0) {
                    @let (row, column) = board.shape().row_and_column(place);
                    @let (x, y) = (3.0 + cell * column as f64, 3.0 + cell * row as f64);
                    rect x=(x) y=(y) width=(cell - 2.0) height=(cell - 2.0) rx="2"
                        fill=(if self.marked_tile == Some(tile) { "#ffd77a" } else { "#fff" }) {}
                    text x=(x + cell / 2.0 - 1.0) y=((y + cell / 2.0 + font * 0.3).round()) { (tile) }
                }
            }
        }
    }
}

pub(super) fn board_svg(board: &Board) -> Markup {
    let side = board.shape().rows().max(board.shape().columns()) as f64;
    let style = BoardStyle::new((132.0 / side).round().clamp(20.0, 32.0));
    let (width, height) = style.size(board);
    let description = format!("A {} board, given row by row with 0 for the blank.", board.shape());
    svg(width, height, &format!("the board {board}"), &description, style.draw(board))
}

/// The solution board by board, with the tile that just slid marked.
pub(crate) fn solution_svg(
    [board, goal]: [&Board; 2],
    moves: &[Move],
    is_optimal: bool,
    notation: Notation,
) -> String {
    let style = BoardStyle::new(26.0);
    let (width, height) = style.size(board);
    let (pitch, band) = (width.max(56.0) + 20.0, height + 40.0);
    let across = ((840.0 / pitch) as usize).max(1);
    let mut steps = vec![("start".to_owned(), board.clone(), None)];
    for (number, &direction) in (1..).zip(moves.iter().take(MAX_DRAWN_MOVES)) {
        let mut next = steps[number - 1].1.clone();
        let caption = format!("{number}: {}", notation.write(&next, &[direction]));
        let tile = next.slide(direction);
        steps.push((caption, next, tile));
    }
    let proof = if is_optimal { "optimal" } else { "not proved optimal" };
    let cut = if moves.len() > MAX_DRAWN_MOVES {
        format!("; cut after the first {MAX_DRAWN_MOVES}")
    } else {
        String::new()
    };
    let title = format!("{}, {proof}{cut}", plural(moves.len() as u64, "move"));
    let subtitle =
        if goal.tiles().len() <= 25 { heading(goal, notation) } else { notation.meaning().into() };
    let content = html! {
        text x="16" y="26" font-weight="bold" { (title) }
        text x="16" y="46" fill=(FAINT) { (subtitle) }
        @for (place, (caption, board, tile)) in steps.iter().enumerate() {
            g transform={ "translate(" (16.0 + pitch * (place % across) as f64) " " (84.0 + band * (place / across) as f64) ")" } {
                text y="-6" font-size="13" { (caption) }
                (BoardStyle { marked_tile: *tile, frame: if board == goal { ACCENT } else { style.frame }, ..style }.draw(board))
            }
        }
    };
    let needed =
        (pitch * across.min(steps.len()) as f64).max(text_width(&subtitle)).max(text_width(&title));
    let drawn = notation.write(board, &moves[..steps.len() - 1]);
    let description = format!(
        "The boards from {board} to {goal}, by the moves {drawn} ({}).",
        notation.meaning()
    );
    svg(
        needed + 24.0,
        60.0 + band * steps.len().div_ceil(across) as f64,
        &title,
        &description,
        content,
    )
    .into_string()
        + "\n"
}
