//! What stands beside a board on its line: comments, and labels such as `start =`.

const GOAL_WORDS: [&str; 4] = ["goal", "target", "目标", "final"];

/// The line up to its comment, or to a method call such as `.reshape(3, 3)`.
pub(super) fn uncommented(line: &str) -> &str {
    let ends = |&(at, character): &(usize, char)| {
        let (before, after) = (&line[..at], &line[at + character.len_utf8()..]);
        match character {
            '#' => {
                !after.starts_with(|it: char| it.is_ascii_digit()) || !is_numbering(before, after)
            }
            '/' => after.starts_with('/') && (at == 0 || before.ends_with([' ', '\t', ',', ';'])),
            '.' => before.ends_with(')') && after.starts_with(char::is_alphabetic),
            _ => false,
        }
    };
    line.char_indices().find(ends).map_or(line, |(at, _)| &line[..at])
}

/// As in `Case #1:`.
fn is_numbering(before: &str, after: &str) -> bool {
    before.trim_end().ends_with(char::is_alphabetic)
        && after.trim_start_matches(|it: char| it.is_ascii_digit()).starts_with(':')
}

/// The length of the label that opens a line: `start =`, `Case 1:`, `1.` or `1)`.
pub(super) fn label_length(line: &str) -> usize {
    let outside = |sign: char| {
        let end = line.find(sign)?;
        let (label, rest) = (&line[..end], &line[end + 1..]);
        let is_outside =
            label.matches(['[', '(', '{']).count() == label.matches([']', ')', '}']).count();
        let is_named = label.trim_start().starts_with(char::is_alphabetic);
        (is_outside && (is_named || !rest.contains(sign)) && !has_long_number(label))
            .then_some(end + 1)
    };
    let numbered = || {
        let after = line.trim_start().trim_start_matches(|it: char| it.is_ascii_digit());
        let rest = after
            .strip_prefix(") ")
            .or_else(|| after.strip_prefix(". ").filter(|it| !it.contains('.')))?;
        (after.len() < line.trim_start().len()).then_some(line.len() - rest.len())
    };
    if line.contains([':', '=', ')', '.']) {
        outside('=').or_else(|| outside(':')).or_else(numbered).unwrap_or(0)
    } else {
        0
    }
}

/// The bare number that opens a line, and what follows it.
pub(super) fn split_number(line: &str) -> Option<(u32, &str)> {
    let (number, rest) = line.trim().split_once([' ', '\t', ',', ';'])?;
    Some((number.parse().ok()?, rest))
}

/// Enough digits for a board, which no label has.
fn has_long_number(text: &str) -> bool {
    text.bytes().filter(u8::is_ascii_digit).count() > 7
}

/// What follows the label, if the line is labelled as a goal.
pub(super) fn after_goal_label(line: &str) -> Option<&str> {
    let line = Some(line.trim_start()).filter(|it| it.starts_with(char::is_alphabetic))?;
    let (label, rest) = line.split_once([':', '=', '：']).unwrap_or((line, ""));
    let label = label.trim().to_lowercase();
    let noun = GOAL_WORDS.iter().find_map(|it| label.strip_prefix(it))?.trim_matches([' ', '_']);
    ["", "state", "board", "状态"].contains(&noun).then_some(rest)
}
