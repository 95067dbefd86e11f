//! JSON objects with a `board`, and lists of boards, on one line or on many.

use super::entry::{Entry, with_goal};
use super::sketch::MAX_BOARD_LINES;
use super::{Lines, parse_board};
use crate::error::{Result, bad_input};
use crate::puzzle::Shape;
use serde_json::Value;

const MAX_SPAN_BYTES: usize = 1 << 20;

fn member<'a>(object: &'a Value, name: &str) -> Option<&'a Value> {
    object.as_object()?.iter().find(|it| it.0.eq_ignore_ascii_case(name)).map(|it| it.1)
}

/// The entries of `text`, unless it is no JSON, or just one board as a list.
pub(super) fn entries(line: u64, text: &str, hint: Option<Shape>) -> Option<Vec<Entry>> {
    let text = Some(text.trim().trim_end_matches(',')).filter(|it| it.starts_with(['{', '[']))?;
    let entry = |value: &Value| {
        let text = |it: &Value| it.as_str().map_or_else(|| it.to_string(), str::to_owned);
        let goal = member(value, "goal").filter(|it| !it.is_null()).map(text).unwrap_or_default();
        with_goal(
            line,
            &text(member(value, "board").unwrap_or(value)),
            &goal,
            hint,
            &mut parse_board,
        )
    };
    // Python writes the same in its own spelling.
    let text = &match text.contains("'board'") {
        true => {
            text.replace('\'', "\"").replace('(', "[").replace(')', "]").replace("None", "null")
        }
        false => text.to_owned(),
    };
    match serde_json::from_str(text) {
        Ok(object) if member(&object, "board").is_some() => Some(vec![entry(&object)]),
        Err(cause) if text.starts_with('{') && names_board(text) => {
            (depth_change(text) <= 0).then(|| vec![invalid(line, &cause)])
        }
        Ok(object) if member(&object, "error").is_some() => {
            Some(vec![Entry::new(line, Err(bad_input!("the object has no board")))])
        }
        _ if parse_board(text, hint).is_ok() => None,
        Ok(value) => {
            let list = member(&value, "boards").unwrap_or(&value);
            let entries: Vec<_> = list.as_array()?.iter().map(entry).collect();
            let boards = entries.iter().filter(|it| it.board.is_ok()).count();
            (2 * boards >= entries.len().max(1)).then_some(entries)
        }
        Err(_) => None,
    }
}

fn names_board(text: &str) -> bool {
    text.contains("\"board\"") || text.contains("'board'")
}

fn invalid(line: u64, cause: &dyn std::fmt::Display) -> Entry {
    Entry::new(line, Err(bad_input!("this is not valid JSON: {cause}")))
}

fn depth_change(text: &str) -> isize {
    text.matches(['[', '{']).count() as isize - text.matches([']', '}']).count() as isize
}

/// The lines from the one after `skipped` to where its brackets close, and how many they are.
fn span(lines: &mut Lines, skipped: usize) -> Result<Option<(String, usize)>> {
    let (mut text, mut depth) = (String::new(), 0);
    for count in 1..=MAX_BOARD_LINES {
        let line = lines.peek(skipped + count - 1)?;
        let Some(line) = line.filter(|it| text.len() + it.text.len() < MAX_SPAN_BYTES) else {
            break;
        };
        text.extend([&line.text, "\n"]);
        depth += depth_change(&line.text);
        if depth <= 0 {
            return Ok(Some((text, count)));
        }
    }
    Ok(None)
}

/// If the next line leaves brackets open: the entries up to where they close, and the lines that
/// takes. A line that only opens a list of boards gives none, so that long lists are streamed.
pub(super) fn indented(
    lines: &mut Lines,
    hint: Option<Shape>,
) -> Result<Option<(Vec<Entry>, usize)>> {
    let Some(first) = lines.peek(0)?.filter(|it| depth_change(&it.text) > 0) else {
        return Ok(None);
    };
    let (number, is_bare) = (first.number, !first.text.contains(|it: char| it.is_ascii_digit()));
    let is_cut = first.text.trim_start().starts_with('{') && names_board(&first.text);
    if let Some((text, count)) = span(lines, 0)? {
        let is_object = text.trim_start().starts_with('{') && names_board(&text);
        let own = entries(number, &text, hint).filter(|_| is_object);
        let own =
            own.or_else(|| Some(vec![Entry::new(number, Ok(parse_board(&text, hint).ok()?))]));
        if own.is_some() {
            return Ok(own.map(|it| (it, count)));
        }
    }
    if is_cut {
        return Ok(Some((vec![invalid(number, &"the object is not closed")], 1)));
    }
    // A row of four could pass for a 2x2 board.
    let is_board = |text: &str| parse_board(text, hint).is_ok_and(|it| it.tiles().len() > 4);
    let holds_boards =
        |(text, _): (String, usize)| is_board(&text) || entries(0, &text, hint).is_some();
    let opens_list = is_bare
        && (span(lines, 1)?.is_some_and(holds_boards)
            || lines.peek(1)?.is_some_and(|it| it.text.contains("\"boards\"")));
    Ok(opens_list.then(|| (Vec::new(), 1)))
}
