//! Formats that are not read. Their numbers could pass for boards, so they are refused whole.

use super::Lines;
use super::input::MAX_TITLE_LINES;
use crate::error::{Result, bad_input};

/// How a file of each format opens, in lower case and without spaces, and what to call it.
const SIGNATURES: [(&str, &str); 8] = [
    ("(define(", "PDDL"),
    ("<?xml", "XML"),
    ("<!doctype", "HTML or XML"),
    ("<html", "HTML"),
    ("%pdf-", "a PDF"),
    ("{\\rtf", "rich text"),
    ("pk\u{3}\u{4}", "a workbook, document or other zip archive"),
    ("slidespc", "a database or shard"),
];

/// Looks at the first lines, past any comments of PDDL's kind.
pub(super) fn refuse_foreign(lines: &mut Lines) -> Result<()> {
    const OPENING_CHARACTERS: usize = 4096;
    let mut opening = String::new();
    for skipped in 0..MAX_TITLE_LINES {
        let Some(line) = lines.peek(skipped) else { break };
        let code = line.text.split(';').next().unwrap_or_default();
        let characters = code.chars().filter(|character| !character.is_whitespace());
        opening.extend(characters.take(OPENING_CHARACTERS).flat_map(char::to_lowercase));
        // Only these two can go on as a signature on a later line.
        if !["", "(", "(define"].contains(&opening.as_str()) && !opening.starts_with('\u{fffd}') {
            break;
        }
    }
    let known = SIGNATURES.iter().find(|(signature, _)| opening.starts_with(signature));
    let name = lines.path().display();
    match known {
        Some((_, format)) => Err(bad_input!(
            "{name} is {format}, which is not read as boards: give them as text, CSV or JSON"
        )),
        None if opening.contains('\0') => Err(bad_input!(
            "{name} is not text: give boards as text, CSV or JSON, or if it is UTF-16, name that \
             with --encoding"
        )),
        None => Ok(()),
    }
}
