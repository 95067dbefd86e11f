//! What all images share, and the drawing of a solution.

use super::state::StateStyle;
use crate::jobs::described::{DescribedStart, Path};
use crate::numbers::whole_part;
use crate::text::{excerpt, printable};
use maud::{Markup, html};

/// The colour of text.
pub(super) const INK: &str = "#1f2933";
/// The colour of axes and of secondary text.
pub(crate) const FAINT: &str = "#5f6b7a";
/// The colour that marks a goal or a solution.
pub(super) const ACCENT: &str = "#0072b2";
/// The colour that marks an overestimate.
pub(crate) const ALARM: &str = "#d55e00";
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
    let width = width.ceil();
    let height = height.ceil();
    html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) }
            width=(width) height=(height) role="img" aria-label=(label)
            font-family="Helvetica, Arial, sans-serif" font-size="14" fill=(INK) {
            desc { (description) }
            rect width="100%" height="100%" fill="#fff" {}
            (content)
        }
    }
}

/// What [`svg`] made, with a line of text below it.
pub(crate) fn with_footnote(image: &Markup, note: &str) -> Markup {
    let size = |side: &str| -> f64 {
        let value =
            image.0.split(&format!(" {side}=\"")).nth(1).and_then(|rest| rest.split('"').next());
        value.and_then(|value| value.parse().ok()).expect("an image has its size")
    };
    let height = size("height");
    let width = size("width").max(text_width(note));
    let content =
        html! { (image) text x="4" y=(height + 16.0) font-size="12" fill=(FAINT) { (note) } };
    svg(width, height + 24.0, note, "", content)
}

/// An estimate of the width of `text` in pixels, at a font size of 14.
pub(super) fn text_width(text: &str) -> f64 {
    // The scripts of East Asia are twice as wide.
    text.chars().map(|sign| if sign >= '\u{2e80}' { 14.0 } else { 7.4 }).sum()
}

/// The solution state by state, with what has just moved marked. `remark` ends its title.
pub(crate) fn solution_svg(
    DescribedStart { puzzle, board, .. }: &DescribedStart,
    path: &Path,
    remark: &str,
) -> String {
    let mut steps: Vec<_> = path.moves.steps().take(MAX_DRAWN_MOVES + 1).collect();
    let is_cut = steps.len() > MAX_DRAWN_MOVES;
    steps.truncate(MAX_DRAWN_MOVES);
    let states: Vec<_> = [board].into_iter().chain(steps.iter().map(|step| &step.state)).collect();
    let numbered =
        (1..).zip(&steps).map(|(number, step)| format!("{number}: {}", excerpt(&step.name)));
    let captions: Vec<_> = ["start".to_owned()].into_iter().chain(numbered).collect();

    let style = StateStyle::new(puzzle.layout, 26.0);
    let widths = states
        .iter()
        .map(|state| style.width(state))
        .chain(captions.iter().map(|text| text_width(text)));
    let column_width = widths.fold(56.0, f64::max).round() + 20.0;
    let row_height = style.height(board) + 40.0;
    let across = whole_part::<usize>(840.0 / column_width).max(1);

    let cut =
        if is_cut { format!("; cut after the first {MAX_DRAWN_MOVES}") } else { String::new() };
    let title = format!("{}, {remark}{cut}", puzzle.path_cost(path.length, path.cost));
    let subtitle = if puzzle.goal.len() <= 70 {
        puzzle.heading()
    } else if puzzle.is_unit() {
        puzzle.notation.into()
    } else {
        format!("cost {} ({})", puzzle.cost_model, puzzle.notation)
    };
    let content = html! {
        text x="16" y="26" font-weight="bold" { (title) }
        text x="16" y="46" fill=(FAINT) { (subtitle) }
        @for (place, (state, caption)) in states.iter().zip(&captions).enumerate() {
            @let x = 16.0 + column_width * (place % across) as f64;
            @let y = 84.0 + row_height * (place / across) as f64;
            @let frame = if place == steps.len() && !is_cut { ACCENT } else { style.frame };
            g transform={ "translate(" (x) " " (y) ")" } {
                text y="-6" font-size="13" { (caption) }
                (StateStyle { frame, ..style }.draw(state, place.checked_sub(1).map(|before| &**states[before])))
            }
        }
    };
    let panels_width = column_width * across.min(states.len()) as f64;
    let width = panels_width.max(text_width(&subtitle)).max(text_width(&title)) + 24.0;
    let height = 60.0 + row_height * states.len().div_ceil(across) as f64;
    let drawn = if is_cut {
        steps.iter().map(|step| &*step.name).collect::<Vec<_>>().join(" ")
    } else {
        path.moves.text()
    };
    let description = format!(
        "The boards from {board} to {}, by the moves {drawn} ({}).",
        puzzle.goal, puzzle.notation
    );
    printable(&svg(width, height, &title, &description, content).into_string()) + "\n"
}
