//! A user's program, asked about boards through a pipe.

use super::console::warn;
use crate::error::{Error, Place, Result, bad_input, past_limit};
use crate::jobs::{Questions, Respondent};
use crate::notation::Lines;
use crate::platform::Family;
use crate::puzzle::Board;
use crate::report::words::plural;
use crate::text::{excerpt, grouped};
use std::io::{BufWriter, Read, Write};
use std::process::ExitStatus;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::time::{Duration, Instant};

/// A time limit that is set low to skip proofs must still let a program start.
pub(super) const LEAST_PATIENCE: Duration = Duration::from_secs(2);
/// A wait that nobody notices.
const MOMENT: Duration = Duration::from_millis(20);
const POLL: Duration = Duration::from_millis(2);

/// As a [`Respondent`], it is sent all boards without waiting for answers, and then its input is
/// closed, so it may buffer its output or read everything first. Under [`Program::ask`] it may not.
pub(super) struct Program {
    command: String,
    /// How messages call it.
    name: String,
    /// How long it may go without reading or answering.
    patience: Duration,
    answered: u64,
    running: Option<Running>,
    /// The way to its input, while it is asked one board at a time.
    questions: Option<Sender<Board>>,
}

struct Running {
    family: Family,
    lines: Receiver<Result<String>>,
    /// A line that has come, and has not been asked for yet.
    early: Option<Result<String>>,
    /// How many boards it has been sent.
    sent: Arc<AtomicU64>,
}

impl Program {
    /// It is started when it is first given its questions.
    pub fn new(command: &str, patience: Duration) -> Program {
        let name = format!("'{}'", excerpt(command));
        Program {
            command: command.into(),
            name,
            patience,
            answered: 0,
            running: None,
            questions: None,
        }
    }

    /// Sends one board, and waits for its answer.
    pub fn ask(&mut self, board: &Board) -> Result<String> {
        if self.running.is_none() {
            let (sender, questions) = channel();
            self.questions = Some(sender);
            self.start(Box::new(questions.into_iter()))?;
        }
        if self.answered > 0 {
            self.require_no_answer(Duration::ZERO)?;
        }
        // If the program has gone, waiting for its answer says so.
        if let Some(questions) = &self.questions {
            let _ = questions.send(board.clone());
        }
        self.answer(board)
    }

    fn start(&mut self, mut questions: Questions) -> Result<()> {
        let is_in_dialogue = self.questions.is_some();
        // Python would otherwise hold its answers back, and most such programs are in Python.
        let variables: &[_] = if is_in_dialogue { &[("PYTHONUNBUFFERED", "1")] } else { &[] };
        let (family, input, output) = Family::start(&self.command, variables)?;
        let sent = Arc::new(AtomicU64::new(0));
        let counter = Arc::clone(&sent);
        // A write fails only when the program has gone, which the reading side reports.
        std::thread::spawn(move || {
            let mut input = BufWriter::new(input);
            questions.try_for_each(|board| {
                writeln!(input, "{board}")?;
                counter.fetch_add(1, Relaxed);
                if is_in_dialogue { input.flush() } else { Ok(()) }
            })
        });
        let (sender, lines) = sync_channel(1024);
        std::thread::spawn(move || {
            // The decoder waits for three bytes to look for a byte-order mark, and a first answer may
            // have only two. So in a dialogue it is given a mark.
            let mark = if is_in_dialogue { "\u{feff}" } else { "" };
            let output = mark.as_bytes().chain(output);
            let mut lines = Lines::new(output, "the program's output".as_ref(), encoding_rs::UTF_8);
            while let Some(line) = lines.take() {
                sender.send(line.checked_text().map(str::to_owned))?;
            }
            lines.take_failure().map_or(Ok(()), |failure| sender.send(Err(failure)))
        });
        self.running = Some(Running { family, lines, early: None, sent });
        Ok(())
    }

    fn running(&mut self) -> &mut Running {
        self.running.as_mut().expect("a job begins with its questions")
    }

    /// Extra lines would mean that answers were paired with the wrong boards.
    fn require_no_answer(&mut self, patience: Duration) -> Result<()> {
        let lines = &self.running().lines;
        let rest = std::iter::from_fn(|| lines.recv_timeout(patience).ok());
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
        let family = &mut self.running().family;
        let began = Instant::now();
        while family.status().is_none() && began.elapsed() < time {
            std::thread::sleep(POLL);
        }
        family.status()
    }
}

impl Respondent for Program {
    fn begin(&mut self, questions: Questions) -> Result<()> {
        self.start(questions)
    }

    fn is_about_to_answer(&mut self) -> bool {
        let Running { early, lines, .. } = self.running();
        if early.is_none() {
            *early = lines.recv_timeout(MOMENT).ok();
        }
        early.is_some()
    }

    /// The line is awaited for as long as the program keeps reading.
    fn answer(&mut self, board: &Board) -> Result<String> {
        let patience = self.patience;
        let answered = self.answered;
        let place = || format!("after {}, with {board} next", plural(answered, "answer"));
        loop {
            let Running { early, lines, sent, .. } = self.running();
            let sent_before = sent.load(Relaxed);
            match early.take().map_or_else(|| lines.recv_timeout(patience), Ok) {
                Ok(line) => {
                    self.answered += 1;
                    return line.map_err(|fault| self.locate(board, fault));
                }
                Err(RecvTimeoutError::Timeout) if sent.load(Relaxed) > sent_before => {}
                Err(RecvTimeoutError::Timeout) => {
                    let advice = match self.questions {
                        Some(_) => {
                            "It is asked one board at a time here, so it must answer and flush each line before it reads on. If it is only slow, raise --time-limit"
                        }
                        None => "If it is only slow, raise --time-limit or flush its output",
                    };
                    return Err(past_limit!(
                        "{} stalled for {} s {}. {advice}",
                        self.name,
                        patience.as_secs_f64(),
                        place()
                    ));
                }
                Err(RecvTimeoutError::Disconnected) => {
                    // Its output closes a moment before its status can be had.
                    let status =
                        self.status_within(5 * MOMENT).map(|status| format!(" ({status})"));
                    return Err(bad_input!(
                        "{} ended{} {}",
                        self.name,
                        status.unwrap_or_default(),
                        place()
                    ));
                }
            }
        }
    }

    fn locate(&self, board: &Board, fault: Error) -> Error {
        let opening = format!("line {} from {}, for {board}: ", self.answered, self.name);
        fault.opened_with(&opening, Place::line(self.answered))
    }

    /// Gives the program time to end by itself, and then stops whatever it has left running.
    fn finish(&mut self) -> Result<()> {
        self.questions = None;
        if self.running.is_none() {
            return Ok(());
        }
        let began = Instant::now();
        let mut status = None;
        while status.is_none() && began.elapsed() < self.patience.max(5 * MOMENT) {
            self.require_no_answer(Duration::ZERO)?;
            status = self.status_within(MOMENT);
        }
        self.running().family.stop();
        self.require_no_answer(Duration::from_secs(1))?;
        let name = &self.name;
        let seconds = self.patience.as_secs_f64();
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
}
