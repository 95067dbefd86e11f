//! A user's program, asked about boards through a pipe.

use crate::context::Context;
use crate::error::{Error, Place, Result, Setting, bad_input, past_limit};
use crate::heuristic::user::{HeuristicProgram, Questions};
use crate::heuristic::values::{Billionths, parse_value};
use crate::jobs::grade::{Failure, GradedProgram, StopReason};
use crate::notation::Lines;
use crate::platform::{ProcessGroup, ShellCommand, in_background};
use crate::report::words::plural;
use crate::text::{excerpt, grouped};
use crate::tiles::Board;
use std::fmt::Display;
use std::io::{BufWriter, Read, Write};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::time::Duration;

/// A time limit that is set low to skip proofs must still let a program start.
pub(crate) const LEAST_PATIENCE: Duration = Duration::from_secs(2);
/// A wait that nobody notices.
const MOMENT: Duration = Duration::from_millis(20);
/// This many lines past the last answer are read.
const MAX_LEFTOVERS: usize = 2048;

/// As a [`HeuristicProgram`] or an [`GradedProgram`], it is sent all boards without waiting for answers, and then its input is
/// closed, so it may buffer its output or read everything first. Under [`Program::ask`] it may not.
pub(crate) struct Program {
    command: String,
    /// How messages call it.
    name: String,
    /// How long it may go without reading or answering.
    patience: Duration,
    /// How long it has been waited for since it last did.
    waited: Duration,
    max_memory: Option<u64>,
    context: Context,
    answered: u64,
    running: Option<Running>,
    /// The way to its input, while it is asked one batch at a time.
    questions: Option<Sender<String>>,
    goal: Option<Board>,
}

struct Running {
    group: ProcessGroup,
    lines: Receiver<Result<String>>,
    /// A line that has come, and has not been asked for yet.
    early: Option<Result<String>>,
    /// How many boards, or batches, it has been sent.
    sent: Arc<AtomicU64>,
    /// That number, when its patience last began.
    sent_before: Option<u64>,
}

impl Running {
    /// Whether it has taken in more since this was last asked, or since its patience began.
    fn has_read_more(&mut self) -> bool {
        let sent = self.sent.load(Relaxed);
        self.sent_before.replace(sent).is_some_and(|before| before < sent)
    }
}

impl Program {
    /// It is started when it is first given its questions.
    pub fn new(command: &str, patience: Duration, context: &Context) -> Program {
        let name = format!("'{}'", excerpt(command));
        Program {
            command: command.into(),
            name,
            patience,
            waited: Duration::ZERO,
            max_memory: None,
            context: context.clone(),
            answered: 0,
            running: None,
            questions: None,
            goal: None,
        }
    }

    /// With all that it starts, it is held to this many bytes, and ended whatever process group it is in.
    pub fn contained(self, max_memory: u64) -> Program {
        Program { max_memory: Some(max_memory), ..self }
    }

    /// If there is a `goal`, each line has a tab and a goal after its board. It is this one, unless [`Program::ask`] names another.
    pub fn towards(self, goal: Option<Board>) -> Program {
        Program { goal, ..self }
    }

    /// Sends the boards with these tiles in one write, and waits for their values.
    pub fn ask(&mut self, tiles: &[u8], goal: &Board) -> Result<Vec<Billionths>> {
        let (shape, goal) = (goal.shape(), self.goal.as_ref().and(Some(goal)));
        let boards = tiles.chunks_exact(shape.cells()).map(|tiles| Board::trusted(shape, tiles));
        self.send(boards.clone().map(|board| question(&board, goal)).collect())?;
        boards.map(|board| self.value_of(&board)).collect()
    }

    /// The same for the states of any puzzle, as they are written.
    pub fn ask_about(&mut self, states: &[String]) -> Result<Vec<Billionths>> {
        self.send(states.join("\n") + "\n")?;
        states.iter().map(|state| self.value_of(state)).collect()
    }

    /// Runs it on these states alone, so that it may read them all before it answers.
    pub fn ask_once(&mut self, states: &[String]) -> Result<Vec<Billionths>> {
        self.launch_on_lines(states.into(), 0..states.len(), false)?;
        let values = states.iter().map(|state| self.value_of(state)).collect::<Result<_>>()?;
        self.finish().map(|()| values)
    }

    /// The line with which a solver answers each state. It is started again after a state on which it fails.
    pub fn solve_each(&mut self, states: Arc<[String]>) -> Result<Vec<Result<String, Failure>>> {
        let mut answers: Vec<Result<String, Failure>> = Vec::new();
        // Output that was held back is lost with the program, so only a run on one state shows that it fails there.
        let mut is_alone = false;
        while answers.len() < states.len() {
            let end = if is_alone { answers.len() + 1 } else { states.len() };
            self.launch_on_lines(states.clone(), answers.len()..end, true)?;
            let stop_reason = loop {
                self.renew_patience();
                match self.listen() {
                    Ok(line) => answers.push(Ok(line?)),
                    Err(stop_reason) => break Some(stop_reason),
                }
                self.answered += 1;
                if answers.len() == end {
                    break self.finish().map(|()| None)?;
                }
            };
            self.context.check_cancel()?;
            let has_failed = stop_reason.is_some();
            answers.extend(
                stop_reason.filter(|_| is_alone).map(|stop_reason| Err(stop_reason.failure(""))),
            );
            is_alone = has_failed && !is_alone;
            Failure::give_up_if_hopeless(&mut answers, states.len());
        }
        Ok(answers)
    }

    fn launch_on_lines(
        &mut self,
        lines: Arc<[String]>,
        places: Range<usize>,
        is_unbuffered: bool,
    ) -> Result<()> {
        self.launch(Box::new(places.map(move |place| format!("{}\n", lines[place]))), is_unbuffered)
    }

    fn send(&mut self, lines: String) -> Result<()> {
        if self.running.is_none() {
            let (sender, questions) = channel();
            self.questions = Some(sender);
            self.launch(Box::new(questions.into_iter()), true)?;
        }
        if self.answered > 0 {
            let waiting = self.waiting_lines(Duration::ZERO);
            self.require_no_answer(&waiting)?;
        }
        // If the program has gone, waiting for its answer says so.
        if let Some(questions) = &self.questions {
            let _ = questions.send(lines);
        }
        Ok(())
    }

    fn value_of(&mut self, state: &dyn Display) -> Result<Billionths> {
        parse_value(&self.answer(state)?).map_err(|fault| self.locate(state, fault))
    }

    fn launch_on(&mut self, boards: Questions, is_unbuffered: bool) -> Result<()> {
        let goal = self.goal.clone();
        self.launch(
            Box::new(boards.map(move |board| question(&board, goal.as_ref()))),
            is_unbuffered,
        )
    }

    /// With `is_unbuffered`, a program in Python, as most are, holds no answers back.
    fn launch(
        &mut self,
        mut questions: Box<dyn Iterator<Item = String> + Send>,
        is_unbuffered: bool,
    ) -> Result<()> {
        self.running = None;
        self.context.check_cancel()?;
        let is_in_dialogue = self.questions.is_some();
        let variables =
            Vec::from_iter(is_unbuffered.then(|| ("PYTHONUNBUFFERED".into(), "1".into())));
        let command = ShellCommand {
            text: &self.command,
            variables,
            folder: None,
            max_memory: self.max_memory,
        };
        let (group, input, output) = ProcessGroup::with_pipes(command, self.context.may_fork)?;
        self.waited = Duration::ZERO;
        let sent = Arc::new(AtomicU64::new(0));
        let counter = Arc::clone(&sent);
        // A write fails only when the program has gone, which the reading side reports.
        in_background(move || {
            let mut input = BufWriter::new(input);
            questions.try_for_each(|lines| {
                input.write_all(lines.as_bytes())?;
                counter.fetch_add(1, Relaxed);
                if is_in_dialogue { input.flush() } else { Ok(()) }
            })
        });
        let (sender, lines) = sync_channel(1024);
        in_background(move || {
            // The decoder waits for three bytes to look for a byte-order mark, and a first answer may
            // have only two. So when it is asked one batch at a time, it is given a mark.
            let mark = if is_in_dialogue { "\u{feff}" } else { "" };
            let output = mark.as_bytes().chain(output);
            let mut lines = Lines::new(output, "the program's output".as_ref(), encoding_rs::UTF_8);
            while let Some(line) = lines.take() {
                sender.send(line.checked_text().map(str::to_owned))?;
            }
            lines.take_failure().map_or(Ok(()), |failure| sender.send(Err(failure)))
        });
        self.running = Some(Running { group, lines, early: None, sent, sent_before: None });
        Ok(())
    }

    fn running(&mut self) -> &mut Running {
        self.running.as_mut().expect("a job begins with its questions")
    }

    /// The lines that have come, or that come with no longer pause than `patience`.
    fn waiting_lines(&mut self, patience: Duration) -> Vec<String> {
        let lines = &self.running().lines;
        let rest = std::iter::from_fn(|| lines.recv_timeout(patience).ok());
        rest.take(MAX_LEFTOVERS).flatten().filter(|line| !line.trim().is_empty()).collect()
    }

    /// Extra lines would mean that answers were paired with the wrong boards.
    fn require_no_answer(&self, extra_lines: &[String]) -> Result<()> {
        if extra_lines.is_empty() {
            return Ok(());
        }
        Err(bad_input!(
            "{} wrote more than its {} answers: write one line for each board",
            self.name,
            grouped(self.answered)
        ))
    }

    /// Its next line, if that comes within its patience. A cancel ends the wait as if it had gone.
    fn await_line(&mut self) -> Result<Result<String>, RecvTimeoutError> {
        loop {
            let time_left = self.patience.saturating_sub(self.waited);
            match self.receive_within(time_left.min(MOMENT)) {
                Err(RecvTimeoutError::Timeout) if self.context.is_cancelled() => {
                    return Err(RecvTimeoutError::Disconnected);
                }
                Err(RecvTimeoutError::Timeout) if time_left > MOMENT => {}
                outcome => return outcome,
            }
        }
    }

    /// Only the time that is spent waiting counts against the program.
    fn receive_within(&mut self, time: Duration) -> Result<Result<String>, RecvTimeoutError> {
        if let Ok(line) = self.running().lines.try_recv() {
            return Ok(line);
        }
        let began = self.context.now();
        let outcome = self.running().lines.recv_timeout(time);
        self.waited += self.context.since(began);
        // What it is sent at once fills the pipe, and does not show that it reads.
        let Running { sent, sent_before, .. } = self.running();
        sent_before.get_or_insert(sent.load(Relaxed));
        outcome
    }
}

fn question(board: &Board, goal: Option<&Board>) -> String {
    goal.map_or_else(|| format!("{board}\n"), |goal| format!("{board}\t{goal}\n"))
}

impl GradedProgram for Program {
    fn name(&self) -> &str {
        &self.name
    }

    fn start(&mut self, questions: Questions) -> Result<()> {
        self.launch_on(questions, true)
    }

    fn has_output_soon(&mut self) -> bool {
        if self.running().early.is_none() && self.waited < self.patience {
            self.running().early = self.receive_within(MOMENT).ok();
        }
        self.running().early.is_some()
    }

    fn renew_patience(&mut self) {
        self.waited = Duration::ZERO;
        self.running.iter_mut().for_each(|running| running.sent_before = None);
    }

    /// The line is awaited for as long as the program keeps reading.
    fn listen(&mut self) -> Result<Result<String>, StopReason> {
        let patience = self.patience;
        loop {
            match self.running().early.take().map_or_else(|| self.await_line(), Ok) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Timeout) if self.running().has_read_more() => {
                    self.renew_patience()
                }
                Err(RecvTimeoutError::Timeout) => {
                    return Err(StopReason::Stalled(patience.as_secs_f64()));
                }
                Err(RecvTimeoutError::Disconnected) => {
                    // Its output closes a moment before its status can be had.
                    let status = self.running().group.status_within(5 * MOMENT);
                    if let Some(limit) =
                        self.max_memory.filter(|_| self.running().group.is_out_of_memory())
                    {
                        return Err(StopReason::OutOfMemory(limit));
                    }
                    let failure = status.filter(|status| !status.success());
                    return Err(StopReason::Ended(failure.map(|status| status.to_string())));
                }
            }
        }
    }

    /// Gives the program time to end by itself, and then stops whatever it has left running.
    fn remaining_output(&mut self) -> Vec<String> {
        let began = self.context.now();
        let mut lines = Vec::new();
        let mut status = None;
        while status.is_none() && self.context.since(began) < self.patience.max(5 * MOMENT) {
            lines.extend(self.waiting_lines(Duration::ZERO));
            if lines.len() >= MAX_LEFTOVERS || self.context.is_cancelled() {
                self.running = None;
                return lines;
            }
            status = self.running().group.status_within(MOMENT);
        }
        self.running().group.stop();
        lines.extend(self.waiting_lines(Duration::from_secs(1)));
        let name = &self.name;
        let seconds = self.patience.as_secs_f64();
        match status {
            None => self.context.warn(&bad_input!(
                "{name} answered, but had not ended {seconds} s later, and was stopped"
            )),
            Some(status) if !status.success() => {
                self.context.warn(&bad_input!("{name} answered, but then failed ({status})"))
            }
            Some(_) => {}
        }
        lines
    }
}

impl HeuristicProgram for Program {
    fn begin(&mut self, questions: Questions) -> Result<()> {
        self.launch_on(questions, false)
    }

    fn answer(&mut self, board: &dyn Display) -> Result<String> {
        let answered = self.answered;
        let place = || format!("after {}, with {board} next", plural(answered, "answer"));
        self.renew_patience();
        let heard = self.listen();
        self.context.check_cancel()?;
        match heard {
            Ok(line) => {
                self.answered += 1;
                line.map_err(|fault| self.locate(board, fault))
            }
            Err(StopReason::Stalled(seconds)) => {
                let stall = past_limit!("{} stalled for {seconds} s {}. ", self.name, place());
                let slow = |error: Error| {
                    error.then("If it is only slow, raise ").naming(Setting::TimeLimit)
                };
                Err(match self.questions {
                    Some(_) => slow(stall.then(
                        "It is asked as the search goes, so it must answer and flush what it has read before it waits for more. ",
                    )),
                    None => slow(stall).then(" or flush its output"),
                })
            }
            Err(stop_reason) => Err(bad_input!("{} {stop_reason} {}", self.name, place())),
        }
    }

    fn locate(&self, board: &dyn Display, fault: Error) -> Error {
        let opening = format!("line {} from {}, for {board}: ", self.answered, self.name);
        fault.opened_with(&opening, Place::line(self.answered))
    }

    fn finish(&mut self) -> Result<()> {
        self.questions = None;
        if self.running.is_none() {
            return Ok(());
        }
        let extra_lines = self.remaining_output();
        self.require_no_answer(&extra_lines)
    }
}
