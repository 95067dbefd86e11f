//! What a student's program prints: boards, moves and figures, amid prompts and a trace of its search.
//!
//! This finds all that could be one of those, and leaves the choice to its caller. It shares nothing with the reader of
//! board files, which must refuse whatever it does not understand.

mod boards;
mod figures;
mod moves;
mod paths;
mod steps;
mod tokens;

pub(crate) use boards::PrintedBoard;
pub(crate) use figures::{Figure, Measure, Series};
pub(crate) use moves::MoveList;
pub(crate) use paths::{PrintedPath, paths_to, whole_path};

use crate::notation::normalized;
use crate::text::{grouped, printable};
use std::fmt;
use tokens::{LineFilter, Token};

/// A longer line is passed over. Every board of 3x3 fits on one.
const MAX_LINE_BYTES: usize = 8_000_000;
/// How much of an output is quoted in a message.
const QUOTED_LINES: usize = 8;
const QUOTED_CHARACTERS: usize = 100;

/// Text as a terminal would show it.
pub(crate) struct Printout {
    text: String,
}

/// Some lines of a printout, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LineRange {
    pub first: usize,
    pub last: usize,
}

impl Printout {
    /// Drops the codes for colours and the cursor.
    pub fn new(text: &str) -> Printout {
        let mut plain = String::with_capacity(text.len());
        for (place, part) in normalized(text).split('\u{1b}').enumerate() {
            let code = part.strip_prefix('[').filter(|_| place > 0);
            let after_code =
                code.and_then(|code| code.split_once(|sign: char| sign.is_ascii_alphabetic()));
            plain += after_code.map_or(part, |(_, after)| after);
        }
        Printout { text: plain.replace("\r\n", "\n").replace('\r', "\n") }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Those that are not empty, each with its number.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (1..)
            .zip(self.text.lines())
            .filter(|(_, line)| !line.trim().is_empty() && line.len() <= MAX_LINE_BYTES)
    }

    /// The number of the line that has the byte at `offset` of the text.
    pub fn line_at(&self, offset: usize) -> usize {
        self.text[..offset].matches('\n').count() + 1
    }

    /// Its last lines, on one line.
    pub fn ending(&self) -> String {
        let mut lines = self.text.lines().rev().map(str::trim).filter(|line| !line.is_empty());
        let mut quoted: Vec<_> = lines.by_ref().take(QUOTED_LINES).map(shortened).collect();
        quoted.extend(lines.next().map(|_| "…".into()));
        quoted.reverse();
        quoted.join(" ⏎ ")
    }

    /// The first line that says that there is no solution.
    pub fn claim_of_no_solution(&self) -> Option<usize> {
        // A search that deepens says so of each limit that it tries.
        const CONDITIONS: [&str; 5] = ["if ", "depth", "limit", "bound", "threshold"];
        // Each phrase has one of these.
        let mut filter = LineFilter::new(|token: &Token| {
            token.is_among("solvable solveable unsolvable unsolveable insolvable solution goal solved impossible possible path unreachable reachable moves length 无解 不可达")
        });
        let mut denials =
            self.lines().filter(|(_, line)| filter.passes(line) && denies_solution(line));
        let is_plain =
            |line: &str| !CONDITIONS.iter().any(|word| line.to_lowercase().contains(word));
        denials.find(|(_, line)| is_plain(line)).map(|(number, _)| number)
    }
}

fn denies_solution(line: &str) -> bool {
    const PHRASES: [&str; 25] = [
        "unsolvable",
        "unsolveable",
        "insolvable",
        "not solvable",
        "not solveable",
        "n't solvable",
        "solvable: false",
        "solvable: no",
        "no solution",
        "solution not found",
        "goal not found",
        "not be solved",
        "n't be solved",
        "impossible",
        "not possible",
        "no path",
        "unreachable",
        "not reachable",
        "solution: none",
        "path: none",
        "moves: none",
        "moves: -1",
        "length: -1",
        "无解",
        "不可达",
    ];
    let line = line.to_lowercase().replace(['"', '_'], " ").replace('=', ":").replace(" :", ":");
    let is_negated =
        ["unsolvable: false", "unsolvable: no"].iter().any(|phrase| line.contains(phrase));
    !is_negated && PHRASES.iter().any(|phrase| line.contains(phrase))
}

/// The start of a line, safe to quote on a terminal.
pub(crate) fn shortened(line: &str) -> String {
    match line.char_indices().nth(QUOTED_CHARACTERS) {
        Some((end, _)) => printable(&line[..end]) + "…",
        None => printable(line),
    }
}

impl LineRange {
    pub fn one(line: usize) -> LineRange {
        LineRange { first: line, last: line }
    }

    /// Whether it has all of `other`, and more.
    pub fn surrounds(self, other: LineRange) -> bool {
        self != other && self.with(other) == self
    }

    fn with(self, other: LineRange) -> LineRange {
        LineRange { first: self.first.min(other.first), last: self.last.max(other.last) }
    }
}

impl fmt::Display for LineRange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [first, last] = [self.first, self.last].map(|line| grouped(line as u64));
        if first == last { write!(f, "line {first}") } else { write!(f, "lines {first} to {last}") }
    }
}
