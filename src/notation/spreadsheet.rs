//! Text for the cells of a CSV file.

use super::normalized;
use std::borrow::Cow;

/// A cell that stays text in a spreadsheet, and that our own readers take for no comment.
pub(crate) fn csv_cell(text: &str) -> Cow<'_, str> {
    let safe = spreadsheet_text(text.into());
    if safe.contains([',', '"', '\n', '\r']) || safe.starts_with('#') {
        format!("\"{}\"", safe.replace('"', "\"\"")).into()
    } else {
        safe
    }
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula. Some spreadsheets
/// also start a new cell after a semicolon, a tab or a line end, so the text after each of those
/// is guarded too.
pub(crate) fn spreadsheet_text(text: Cow<str>) -> Cow<str> {
    const CELL_ENDS: [char; 4] = [';', '\t', '\n', '\r'];
    let is_formula = |cell: &str| {
        let plain = normalized(cell);
        let opening = plain
            .trim_start_matches(|character: char| character.is_whitespace() || character == '"');
        opening.starts_with(['=', '+', '-', '@']) && !cell.trim().parse().is_ok_and(f64::is_finite)
    };
    let opens_formula = is_formula(&text) || text.starts_with(['\t', '\r']);
    if !opens_formula && !text.contains(CELL_ENDS) {
        return text;
    }
    let mut safe = String::new();
    for (place, cell) in text.split_inclusive(CELL_ENDS).enumerate() {
        let is_guarded =
            if place == 0 { opens_formula } else { is_formula(cell.trim_end_matches(CELL_ENDS)) };
        if is_guarded {
            safe.push('\'');
        }
        safe.push_str(cell);
    }
    safe.into()
}
