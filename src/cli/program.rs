//! A user's program, asked about boards through a pipe.

use super::console::warn;
use super::family::Family;
use crate::error::{Error, Result, bad_input, excerpt, grouped};
use crate::notation::Lines;
use crate::puzzle::Board;
use std::io::{BufWriter, Write};
use std::process::ExitStatus;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

/// A wait that nobody notices.
const MOMENT: Duration = Duration::from_millis(20);
const POLL: Duration = Duration::from_millis(2);

/// All boards are sent without waiting for answers, and then the input is closed, so a program
/// may buffer its output or read everything first.
pub(super) struct Program {
    family: Family,
    name: String,
    lines: Receiver<Result<String>>,
    /// A line that has come, and has not been asked for yet.
    early: Option<Result<String>>,
    sent: Arc<AtomicU64>,
    answered: u64,
    patience: Duration,
}

impl Program {
    pub fn start(
        command: &str,
        boards: impl Iterator<Item = Board> + Send + 'static,
        patience: Duration,
    ) -> Result<Program> {
        let (family, input, output) = Family::start(command)?;
        let (sent, (sender, lines)) = (Arc::new(AtomicU64::new(0)), sync_channel(1024));
        let counter = Arc::clone(&sent);
        // A write fails only when the program has gone, which the reading side reports.
        std::thread::spawn(move || {
            let mut input = BufWriter::new(input);
            boards.into_iter().try_for_each(|board| {
                writeln!(input, "{board}").map(|()| _ = counter.fetch_add(1, Relaxed))
            })
        });
        std::thread::spawn(move || {
            let mut lines = Lines::new(output, "the program's output".as_ref(), encoding_rs::UTF_8);
            while let Some(line) = lines.take() {
                sender.send(line.checked_text().map(str::to_owned))?;
            }
            lines.take_failure().map_or(Ok(()), |failure| sender.send(Err(failure)))
        });
        Ok(Program {
            family,
            early: None,
            name: format!("'{}'", excerpt(command)),
            lines,
            sent,
            answered: 0,
            patience,
        })
    }

    /// Whether the next line comes within a moment.
    pub fn is_about_to_answer(&mut self) -> bool {
        self.early = self.early.take().or_else(|| self.lines.recv_timeout(MOMENT).ok());
        self.early.is_some()
    }

    /// The line that answers `board`. It is awaited for as long as the program keeps reading.
    pub fn answer(&mut self, board: &Board) -> Result<String> {
        loop {
            let (sent, answered) = (self.sent.load(Relaxed), self.answered);
            let place = || format!("after {} answers, with {board} next", grouped(answered));
            match self.early.take().map_or_else(|| self.lines.recv_timeout(self.patience), Ok) {
                Ok(line) => {
                    self.answered += 1;
                    return line.map_err(|it| self.locate(board, it));
                }
                Err(RecvTimeoutError::Timeout) if self.sent.load(Relaxed) > sent => {}
                Err(RecvTimeoutError::Timeout) => {
                    let (name, seconds) = (&self.name, self.patience.as_secs_f64());
                    return Err(Error::limit(format!(
                        "{name} stalled for {seconds} s {}. If it is only slow, raise --time-limit or flush its output",
                        place()
                    )));
                }
                Err(RecvTimeoutError::Disconnected) => {
                    // Its output closes a moment before its status can be had.
                    let status = self
                        .status_within(5 * MOMENT)
                        .map(|it| format!(" ({it})"))
                        .unwrap_or_default();
                    return Err(bad_input!("{} ended{status} {}", self.name, place()));
                }
            }
        }
    }

    /// Says which line of the output the last answer's fault is in.
    pub fn locate(&self, board: &Board, cause: Error) -> Error {
        cause.at(&format!("line {} from {}, for {board}", self.answered, self.name))
    }

    /// Gives the program time to end by itself, and then stops whatever it has left running.
    pub fn finish(mut self) -> Result<()> {
        let began = Instant::now();
        let mut status = None;
        while status.is_none() && began.elapsed() < self.patience.max(5 * MOMENT) {
            self.require_no_answer(Duration::ZERO)?;
            status = self.status_within(MOMENT);
        }
        self.family.stop();
        self.require_no_answer(Duration::from_secs(1))?;
        let (name, seconds) = (&self.name, self.patience.as_secs_f64());
        match status {
            None => warn(&format!(
                "{name} answered, but had not ended {seconds} s later, and was stopped"
            )),
            Some(status) if !status.success() => {
                warn(&format!("{name} answered, but then failed ({status})"))
            }
            Some(_) => {}
        }
        Ok(())
    }

    /// Extra lines would mean that answers were paired with the wrong boards.
    fn require_no_answer(&self, patience: Duration) -> Result<()> {
        let rest = std::iter::from_fn(|| self.lines.recv_timeout(patience).ok());
        if rest.take(2048).flatten().all(|line| line.trim().is_empty()) {
            return Ok(());
        }
        Err(bad_input!(
            "{} wrote more than its {} answers: write one line for each board",
            self.name,
            grouped(self.answered)
        ))
    }

    fn status_within(&mut self, time: Duration) -> Option<ExitStatus> {
        let began = Instant::now();
        while self.family.status().is_none() && began.elapsed() < time {
            std::thread::sleep(POLL);
        }
        self.family.status()
    }
}
