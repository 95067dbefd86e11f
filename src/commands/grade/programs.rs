//! The flags that say how programs are run.

use crate::commands::call::{LEAST_PATIENCE, parse_bytes};
use crate::commands::{Call, Flag, ValueKind};
use crate::error::Result;
use crate::jobs::grade::{Assignment, Handin, Template};
use std::path::Path;
use std::sync::Arc;

pub(super) const FLAGS: &[Flag] =
    &[PROGRAM, INPUT, BLANK, OUTPUT_FILE, ANSWER_PATTERN, SUBMISSIONS, PREPARE, PROGRAM_MEMORY];

pub(super) const PROGRAM: Flag = Flag::new(
    "command",
    ValueKind::Program,
    "CMD",
    "The program. With {board}, {board:SEP}, {grid}, {file} or {submission} it runs once for each board, and otherwise it reads a board a line",
);
const INPUT: Flag = of_program(
    "input",
    "TEXT",
    "What the program is typed, with placeholders, and \\n for a new line",
);
const BLANK: Flag = of_program("blank", "TEXT", "How placeholders write the blank").or("0");
const OUTPUT_FILE: Flag =
    Flag::path("output_file", "NAME", "The answer is in this file, which the program writes")
        .needs(PROGRAM.name);
const ANSWER_PATTERN: Flag = of_program(
    "answer_pattern",
    "REGEX",
    "Where the answer is, if that is not found unaided: groups named moves, length, cost, expanded, generated or queued",
);
pub(super) const SUBMISSIONS: Flag = Flag::path(
    "submissions",
    "DIR",
    "Each file or folder in it is a student, and the command runs in a copy of that",
)
.needs(PROGRAM.name);
const PREPARE: Flag = Flag::new(
    "prepare",
    ValueKind::Program,
    "CMD",
    "Run once in each copy first, such as 'javac *.java'",
)
.needs(PROGRAM.name);
const PROGRAM_MEMORY: Flag = Flag::new(
    "program_memory",
    ValueKind::Bytes,
    "SIZE",
    "Memory for a program and all that it starts",
)
.or("2GB")
.needs(PROGRAM.name);

const fn of_program(name: &'static str, placeholder: &'static str, help: &'static str) -> Flag {
    Flag::new(name, ValueKind::Text, placeholder, help).needs(PROGRAM.name)
}

pub(super) fn memory(call: &Call) -> Result<u64> {
    Ok(call.read(PROGRAM_MEMORY, parse_bytes)?.expect("it has a default"))
}

/// `None` unless there is a program that is run once for each board.
pub(super) fn assignment(call: &Call) -> Result<Option<Assignment>> {
    let Some(command) = call.text(PROGRAM) else { return Ok(None) };
    let plain = Assignment::new(command, call.time_limit().duration.max(LEAST_PATIENCE));
    let is_for_each = [INPUT, BLANK, OUTPUT_FILE, ANSWER_PATTERN, SUBMISSIONS, PREPARE]
        .iter()
        .any(|flag| call.has(flag.name));
    if !is_for_each && !plain.command.has_placeholder() {
        return Ok(None);
    }
    let handins = call.path(SUBMISSIONS)?.map(Handin::all_in).transpose()?.unwrap_or_default();
    Ok(Some(Assignment {
        input: call.text(INPUT).map(Template::of_input),
        prepare: call.text(PREPARE).map(Template::of_command),
        blank: call.text(BLANK).unwrap_or_default().into(),
        output_file: call.path(OUTPUT_FILE)?.map(Path::to_owned),
        pattern: call.parsed(ANSWER_PATTERN)?,
        encoding: call.encoding()?,
        memory: memory(call)?,
        handins: handins.into_iter().map(Arc::new).collect(),
        ..plain
    }))
}
