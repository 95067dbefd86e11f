//! The folder in which one program runs, and each run of it within its limits.

use super::Assignment;
use super::handin::{Handin, WorkingCopy};
use super::template::{Template, Values};
use crate::context::Context;
use crate::domain::StateLayout;
use crate::error::{Error, Result};
use crate::jobs::grade::program::StopReason;
use crate::jobs::printout::{Printout, shortened};
use crate::platform::{ProcessGroup, Scratch, ShellCommand, is_java_notice};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// What one run may write, to its streams and its files together. A trace of all of 3x3 takes about 20 MB.
const MAX_OUTPUT: u64 = 64_000_000;
/// A program that is stopped may have answered and then gone round its menu for ever, so this much of its output is read.
const READ_IF_STOPPED: u64 = 1_000_000;
/// A compiler is allowed at least this, whatever its program is.
const PREPARE_LIMITS: Limits =
    Limits { time: Duration::from_secs(120), memory: 2_000_000_000, output: 1_000_000_000 };
/// The time between two looks at a running program, unless a look is slow.
const WATCH_INTERVAL: Duration = Duration::from_millis(10);
/// How many lines of a compiler's complaint are kept.
const COMPLAINT_LINES: usize = 12;
/// What Java, Python and C++ say when they are refused memory.
const MEMORY_ERRORS: [&str; 3] = ["OutOfMemoryError", "MemoryError", "std::bad_alloc"];

#[derive(Clone, Copy)]
struct Limits {
    time: Duration,
    memory: u64,
    output: u64,
}

pub(super) struct Workplace<'a> {
    assignment: &'a Assignment,
    context: &'a Context,
    copy: WorkingCopy,
    /// It has the files of the standard streams, and any copy.
    scratch: Scratch,
}

/// What one run has left.
pub(super) struct Finished {
    pub stop_reason: StopReason,
    /// `None` if it was to write a file, and did not.
    pub output: Option<Printout>,
    pub errors: String,
}

impl<'a> Workplace<'a> {
    /// For a student's program, or else the one in the current folder. The inner error says why it cannot be run.
    pub fn new(
        assignment: &'a Assignment,
        handin: Option<&Handin>,
        context: &'a Context,
    ) -> Result<Result<Workplace<'a>, String>> {
        let mut scratch = Scratch::new()?;
        let Assignment { command, prepare, output_file, .. } = assignment;
        let copy = match handin {
            Some(handin) => {
                let is_mentioned =
                    |name: &str| prepare.iter().chain([command]).any(|text| text.mentions(name));
                match handin.copy_into(&mut scratch, is_mentioned) {
                    Ok(copy) => copy,
                    Err(cause) => {
                        return Ok(Err(format!("the submission cannot be unpacked: {cause}")));
                    }
                }
            }
            None => {
                let failed = Error::in_file("the current folder".as_ref());
                let mut folder = std::env::current_dir().map_err(failed)?;
                if output_file.is_some() || prepare.is_some() {
                    let writable =
                        output_file.as_deref().and_then(Path::parent).unwrap_or("".as_ref());
                    folder = scratch.mirror(&folder, writable).map_err(failed)?;
                }
                WorkingCopy { submission: folder.clone(), folder }
            }
        };
        let workplace = Workplace { assignment, context, copy, scratch };
        Ok(workplace.prepare()?.map_or(Ok(workplace), Err))
    }

    /// Why the program does not build, if it does not.
    fn prepare(&self) -> Result<Option<String>> {
        let Some(command) = &self.assignment.prepare else { return Ok(None) };
        let limits = Limits {
            time: self.assignment.time.max(PREPARE_LIMITS.time),
            memory: self.assignment.memory.max(PREPARE_LIMITS.memory),
            ..PREPARE_LIMITS
        };
        let stop_reason = self.execute(command, None, "", limits)?;
        if stop_reason.is_success() {
            return Ok(None);
        }
        let said =
            self.errors() + &self.read(&self.file("output"), READ_IF_STOPPED).unwrap_or_default();
        let lines = said.lines().filter(|line| !line.trim().is_empty()).take(COMPLAINT_LINES);
        let complaint: String = lines.map(|line| format!("\n{}", shortened(line))).collect();
        Ok(Some(format!("the build {stop_reason}{complaint}")))
    }

    /// On a state, as it is written.
    pub fn run(&self, state: &str, layout: StateLayout) -> Result<Finished> {
        let board = &layout.cells_of(state)[..];
        let Assignment { command, input, output_file, time, memory, .. } = self.assignment;
        let board_file = self.file("board.txt");
        let values = self.values(Some(board), &board_file);
        let typed = match input {
            Some(input) => input.typed(values),
            None if command.has_tiles() || command.has_file() => String::new(),
            None => Template::of_input("{board}").typed(values),
        };
        let in_file = match input {
            Some(input) if !input.has_file() => typed.clone(),
            _ => Template::of_input("{grid}").typed(values),
        };
        fs::write(&board_file, in_file).map_err(Error::in_file(&board_file))?;
        // A file from the last board, or one that was handed in, must not pass for this board's answer.
        let answer_file = output_file.as_ref().map(|name| self.copy.folder.join(name));
        if let Some(path) = answer_file.as_ref().filter(|path| !path.is_dir()) {
            remove(path).map_err(Error::in_file(path))?;
        }

        let limits = Limits { time: *time, memory: *memory, output: MAX_OUTPUT };
        let mut stop_reason = self.execute(command, Some(board), &typed, limits)?;
        let errors = self.errors();
        if matches!(stop_reason, StopReason::Ended(Some(_)))
            && MEMORY_ERRORS.iter().any(|error| errors.contains(error))
        {
            stop_reason = StopReason::OutOfMemory(*memory);
        }
        let most =
            if matches!(stop_reason, StopReason::Ended(_)) { MAX_OUTPUT } else { READ_IF_STOPPED };
        let output = self.read(&answer_file.unwrap_or_else(|| self.file("output")), most);
        Ok(Finished { stop_reason, output: output.map(|text| Printout::new(&text)), errors })
    }

    /// Runs a command to its end or to a limit. Nothing that it has started is left.
    fn execute(
        &self,
        command: &Template,
        board: Option<&[Vec<&str>]>,
        typed: &str,
        limits: Limits,
    ) -> Result<StopReason> {
        let failed = Error::in_file(&self.scratch.path);
        let [input, output, errors] = ["input", "output", "errors"].map(|name| self.file(name));
        fs::write(&input, typed).map_err(failed)?;
        let (output, errors) =
            (File::create(output).map_err(failed)?, File::create(errors).map_err(failed)?);
        let most_bytes = self.scratch.bytes() + limits.output;
        let (text, mut variables) = command.for_shell(self.values(board, &self.file("board.txt")));
        // Python would otherwise lose what it has printed when it is stopped.
        variables.push(("PYTHONUNBUFFERED".into(), "1".into()));
        let command = ShellCommand {
            text: &text,
            variables,
            folder: Some(&self.copy.folder),
            max_memory: Some(limits.memory),
        };
        let mut group =
            ProcessGroup::with_files(command, File::open(input).map_err(failed)?, output, errors)?;

        let began = self.context.now();
        let mut interval = WATCH_INTERVAL;
        loop {
            let status = group.status_within(interval);
            self.context.check_cancel()?;
            let looked = self.context.now();
            let has_written_too_much = self.scratch.bytes() > most_bytes;
            interval = (10 * self.context.since(looked)).clamp(WATCH_INTERVAL, 20 * WATCH_INTERVAL);
            return Ok(match status {
                _ if group.is_out_of_memory() => StopReason::OutOfMemory(limits.memory),
                _ if has_written_too_much => StopReason::TooMuchOutput(limits.output),
                Some(status) => StopReason::Ended((!status.success()).then(|| status.to_string())),
                None if self.context.since(began) > limits.time => {
                    StopReason::Stalled(limits.time.as_secs_f64())
                }
                None => continue,
            });
        }
    }

    fn values<'b>(&'b self, board: Option<&'b [Vec<&str>]>, file: &'b Path) -> Values<'b> {
        Values { board, blank: &self.assignment.blank, file, submission: &self.copy.submission }
    }

    fn file(&self, name: &str) -> PathBuf {
        self.scratch.path.join(name)
    }

    /// What the last command wrote to standard error, without the scratch folder's path, which is new each time.
    fn errors(&self) -> String {
        let text = self.read(&self.file("errors"), READ_IF_STOPPED).unwrap_or_default();
        let folder = format!("{}{}", self.copy.folder.display(), std::path::MAIN_SEPARATOR);
        let lines = text.lines().filter(|line| !is_java_notice(line));
        lines.map(|line| line.replace(&folder, "") + "\n").collect()
    }

    /// The start of a regular file, if there is one.
    fn read(&self, path: &Path, most: u64) -> Option<String> {
        let mut bytes = Vec::new();
        path.is_file().then(|| File::open(path))?.ok()?.take(most).read_to_end(&mut bytes).ok()?;
        Some(self.assignment.encoding.decode(&bytes).0.into_owned())
    }
}

fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(cause)
            if matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            Ok(())
        }
        removed => removed,
    }
}
