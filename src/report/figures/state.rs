//! A state as SVG, from its text.

use super::drawing::{svg, text_width};
use crate::domain::StateLayout;
use crate::text::excerpt;
use crate::tiles::Board;
use maud::{Markup, html};

/// A taller stack has thin pancakes without numbers.
const MAX_NUMBERED_PANCAKES: usize = 16;
/// The colour of what has just moved.
const MARK: &str = "#ffd77a";

#[derive(Clone, Copy)]
pub(super) struct StateStyle {
    pub layout: StateLayout,
    /// The side of a tile, in pixels.
    pub cell: f64,
    /// The colour around and between the pieces.
    pub frame: &'static str,
}

fn pieces(state: &str) -> impl Iterator<Item = &str> {
    state.split([' ', '/'])
}

impl StateStyle {
    pub fn new(layout: StateLayout, cell: f64) -> StateStyle {
        StateStyle { layout, cell, frame: "#b8c2cc" }
    }

    pub fn width(self, state: &str) -> f64 {
        let columns = pieces(state).count() / state.split('/').count();
        match self.layout {
            StateLayout::Grid => self.cell * columns as f64 + 4.0,
            StateLayout::Stack => 4.0 * self.cell + 6.0,
            StateLayout::Name => (text_width(&excerpt(state)) + 18.0).round(),
        }
    }

    pub fn height(self, state: &str) -> f64 {
        match self.layout {
            StateLayout::Grid => self.cell * state.split('/').count() as f64 + 4.0,
            StateLayout::Stack => self.thickness(state) * pieces(state).count() as f64 + 5.0,
            StateLayout::Name => 30.0,
        }
    }

    fn thickness(self, stack: &str) -> f64 {
        if pieces(stack).count() <= MAX_NUMBERED_PANCAKES { 14.0 } else { 3.0 }
    }

    /// With its top left corner at the origin. The pieces that are elsewhere in the state `before` are marked.
    pub fn draw(self, state: &str, before: Option<&str>) -> Markup {
        let earlier = pieces(before.unwrap_or(state));
        let filled = pieces(state)
            .zip(earlier)
            .map(|(piece, was)| (piece, if piece == was { "#fff" } else { MARK }));
        let (width, count) = (self.width(state), pieces(state).count());
        html! {
            rect width=(width) height=(self.height(state)) rx="4" fill=(self.frame) {}
            @match self.layout {
                StateLayout::Grid => {
                    @let (cell, columns) = (self.cell, count / state.split('/').count());
                    // Tiles with three digits need smaller type.
                    @let font = (cell * if count > 100 { 0.42 } else { 0.56 }).round();
                    g text-anchor="middle" font-size=(font) {
                        @for (place, (tile, fill)) in filled.enumerate().filter(|(_, (tile, _))| *tile != "0") {
                            @let x = 3.0 + cell * (place % columns) as f64;
                            @let y = 3.0 + cell * (place / columns) as f64;
                            rect x=(x) y=(y) width=(cell - 2.0) height=(cell - 2.0) rx="2" fill=(fill) {}
                            text x=(x + cell / 2.0 - 1.0) y=((y + cell / 2.0 + font * 0.3).round()) { (tile) }
                        }
                    }
                }
                StateLayout::Stack => g text-anchor="middle" font-size="11" {
                    @let thickness = self.thickness(state);
                    @for (place, (size, fill)) in filled.enumerate() {
                        @let span = (self.cell * (0.8 + 3.2 * size.parse().unwrap_or(0.0) / count as f64)).round();
                        @let y = 3.0 + thickness * place as f64;
                        rect x=((width - span) / 2.0) y=(y) width=(span) height=(thickness - 1.0) rx="5" fill=(fill) {}
                        @if count <= MAX_NUMBERED_PANCAKES { text x=(width / 2.0) y=(y + 10.5) { (size) } }
                    }
                },
                StateLayout::Name => {
                    rect x="2" y="2" width=(width - 4.0) height="26" rx="3" fill="#fff" {}
                    text x=(width / 2.0) y="20" text-anchor="middle" { (excerpt(state)) }
                }
            }
        }
    }
}

/// One state as an image of its own.
pub(crate) fn state_svg(layout: StateLayout, state: &str) -> Markup {
    let rows = state.split('/').count();
    let columns = pieces(state).count() / rows;
    let (cell, description) = match layout {
        StateLayout::Grid => (
            (132.0 / rows.max(columns) as f64).round().clamp(20.0, 32.0),
            format!("A {rows}x{columns} board, given row by row with 0 for the blank."),
        ),
        StateLayout::Stack => (24.0, "Pancakes, given from the top.".into()),
        StateLayout::Name => (24.0, "A state, given by its name.".into()),
    };
    let style = StateStyle::new(layout, cell);
    let label = format!("the {} {state}", layout.noun());
    svg(style.width(state), style.height(state), &label, &description, style.draw(state, None))
}

pub(crate) fn board_svg(board: &Board) -> Markup {
    state_svg(StateLayout::Grid, &board.to_string())
}
