//! Asks a user's program about each board, and starts it again when it crashes or stalls.

use super::GradedProgram;
use super::transcript::{InstanceList, LineRole, ONE_BOARD_A_RUN, Participants, Transcript};
use crate::context::{Context, Meter};
use crate::error::{Error, Place, Result, Setting, bad_input, past_limit};
use crate::input::{Boards, Instance, Task};
use crate::jobs::Gathered;
use crate::jobs::grade::grader::Grader;
use crate::jobs::grade::program::StopReason;
use crate::jobs::grade::submission::Submission;
use crate::jobs::grade::{GradeJob, GradeSink, Graded, Verdict};
use crate::jobs::identify::Fault;
use crate::text::{excerpt, grouped};
use std::sync::Arc;

/// This many stray lines get a warning of their own.
const QUOTED_STRAYS: u64 = 3;
/// A longer list is not gone through by a program that answers nothing.
const SHORT_LIST: u64 = 10;

impl GradeJob {
    pub(crate) fn stream_asking(
        &self,
        mut boards: Boards,
        program: &mut dyn GradedProgram,
        sink: &mut dyn GradeSink,
        context: &Context,
    ) -> Result<()> {
        let mut grader = Grader::new(self, sink, context);
        let participants = Participants { program, grader: &mut grader };
        if let Some((known, problem)) = boards.known() {
            let count = known.count();
            let instances_by_place: InstanceList = Arc::new(move |place| {
                Some(Instance { board: known.get(place)?, problem: problem.clone() })
            });
            let tasks = std::iter::from_fn(|| boards.next_task().transpose());
            return ProgramSession::new(participants, instances_by_place, count, context)
                .run(tasks);
        }

        // The program is sent all boards first, so a file is read whole. What was read of it
        // before a failure is still graded.
        let mut tasks = Gathered::new(context);
        let failure = loop {
            match boards.next_task() {
                Ok(Some(task)) => tasks.push(task)?,
                Ok(None) => break None,
                Err(failure) if tasks.rows.is_empty() => return Err(failure),
                Err(failure) => break Some(failure),
            }
        };
        let instances: Vec<_> =
            tasks.rows.iter().filter_map(|task| task.instance.as_ref().ok().cloned()).collect();
        let count = instances.len() as u64;
        let instances_by_place: InstanceList =
            Arc::new(move |place| instances.get(usize::try_from(place).ok()?).cloned());
        ProgramSession::new(participants, instances_by_place, count, context)
            .run(tasks.rows.into_iter().map(Ok))?;
        failure.map_or(Ok(()), Err)
    }
}

struct ProgramSession<'a, 'b> {
    participants: Participants<'a, 'b>,
    instances_by_place: InstanceList,
    count: u64,
    context: &'a Context,
    /// The place of the next board.
    next: u64,
    /// The run that is under way, and how many boards it was sent.
    transcript: Option<Transcript>,
    sent: u64,
    /// How many boards the next run is sent. Output that was held back is lost with the program, so
    /// only a run on one board shows that it is that board on which it fails.
    batch: u64,
    /// Batches stay at one board while a stall is sought, since each that stalls costs the time limit.
    is_seeking_stall: bool,
    has_answered: bool,
    has_restarted: bool,
    /// The error to end with, if it should never answer.
    first_failure: Option<Error>,
    strays: u64,
}

impl<'a, 'b> ProgramSession<'a, 'b> {
    fn new(
        participants: Participants<'a, 'b>,
        instances_by_place: InstanceList,
        count: u64,
        context: &'a Context,
    ) -> Self {
        ProgramSession {
            participants,
            instances_by_place,
            count,
            context,
            next: 0,
            transcript: None,
            sent: 0,
            batch: count,
            is_seeking_stall: false,
            has_answered: false,
            has_restarted: false,
            first_failure: None,
            strays: 0,
        }
    }

    fn run(mut self, tasks: impl Iterator<Item = Result<Task>>) -> Result<()> {
        let meter =
            Meter::new(self.count, self.context.stage(self.participants.grader.job.activity()));
        for task in tasks {
            let Task { line, instance, fields } = task?;
            let row = match instance {
                Ok(instance) => {
                    let row = self.ask(instance)?;
                    self.go_on()?;
                    meter.add(1)?;
                    row
                }
                Err(fault) => Graded::new(line, None, Err(fault)),
            };
            self.participants.grader.sink.add(Graded {
                line,
                fields,
                is_from_solver: true,
                ..row
            })?;
        }
        self.participants.grader.sink.flush()?;
        if self.transcript.is_some() {
            self.pass_over(usize::MAX);
            for text in self.participants.program.remaining_output() {
                self.report_stray("after its last answer", &text);
            }
        }
        if self.strays > QUOTED_STRAYS {
            self.warn(&format!(
                "wrote {} stray lines in all: write them to standard error, or {ONE_BOARD_A_RUN}",
                grouped(self.strays)
            ));
        }
        self.first_failure.filter(|_| !self.has_answered).map_or(Ok(()), Err)
    }

    fn ask(&mut self, instance: Instance) -> Result<Graded> {
        loop {
            let transcript = match &mut self.transcript {
                Some(transcript) => transcript,
                None => {
                    self.sent = self.batch.min(self.count - self.next);
                    let boards = self.next..self.next + self.sent;
                    self.transcript.insert(Transcript::start(
                        self.participants.program,
                        &self.instances_by_place,
                        boards,
                    )?)
                }
            };
            let Some(line) = transcript.wait_for(0, &mut self.participants)? else {
                let stop_reason =
                    transcript.stop_reason.take().expect("no line comes after the end");
                self.transcript = None;
                if self.sent == 1 {
                    return self.fail_board(instance, &stop_reason);
                }
                self.restart(&stop_reason);
                continue;
            };
            let number = line.number;
            let mut row =
                self.participants.grader.grade_line(line.text.clone(), instance.clone())?;
            let is_optimal =
                row.result.as_ref().is_ok_and(|grade| grade.verdict == Verdict::Optimal);
            let role = match is_optimal {
                true if transcript.is_number_before_moves(&mut self.participants)? => {
                    LineRole::Strays(1)
                }
                true => LineRole::Answer,
                false => transcript.role_of_next(&mut self.participants)?,
            };
            match role {
                LineRole::Answer => {
                    transcript.take();
                    self.has_answered = true;
                    let opening = format!(
                        "line {number} from {}, for {}: ",
                        self.participants.program.name(),
                        instance.board
                    );
                    row.result = row
                        .result
                        .map_err(|fault| fault.opened_with(&opening, Place::line(number)));
                    return Ok(row);
                }
                LineRole::Strays(count) => self.pass_over(count),
                LineRole::TooLate => {
                    return self.unanswered_row(
                        instance,
                        Fault::NoAnswer,
                        "the program went on to the next board without an answer".into(),
                    );
                }
            }
        }
    }

    /// Moves to the next board, and ends a run that has had all of its own unless it is the last.
    fn go_on(&mut self) -> Result<()> {
        self.next += 1;
        self.participants.program.renew_patience();
        let Some(transcript) = &mut self.transcript else { return Ok(()) };
        transcript.unanswered.start = self.next;
        if transcript.unanswered.is_empty() && self.next < self.count {
            self.pass_over(usize::MAX);
            self.transcript = None;
            self.batch = if self.is_seeking_stall { 1 } else { 2 * self.sent };
        }
        self.context.check_cancel()
    }

    fn restart(&mut self, stop_reason: &StopReason) {
        if !std::mem::replace(&mut self.has_restarted, true) {
            self.warn(&format!(
                "{} after {} of {} boards, and is started again",
                stop_reason,
                grouped(self.next),
                grouped(self.count)
            ));
        }
        self.batch = 1;
        self.is_seeking_stall = matches!(stop_reason, StopReason::Stalled(_));
    }

    fn fail_board(&mut self, instance: Instance, stop_reason: &StopReason) -> Result<Graded> {
        if !self.has_answered && self.first_failure.is_none() {
            let complaint = format!(
                "{} {} without any answer, with {} first",
                self.participants.program.name(),
                stop_reason,
                instance.board
            );
            let error = match stop_reason {
                StopReason::Ended(_) if self.strays > 0 => bad_input!(
                    "{complaint}. If its answer is among its other lines, {ONE_BOARD_A_RUN}"
                ),
                StopReason::Ended(_) => bad_input!("{complaint}"),
                StopReason::Stalled(_) => past_limit!("{complaint}. If it is only slow, raise ")
                    .naming(Setting::TimeLimit),
                StopReason::OutOfMemory(_) | StopReason::TooMuchOutput(_) => {
                    past_limit!("{complaint}")
                }
            };
            if self.count > SHORT_LIST
                && !self.answers_alone(self.count / 2)?
                && !self.answers_alone(self.count - 1)?
            {
                return Err(error);
            }
            self.first_failure = Some(error);
        }
        self.batch = if self.has_answered { self.count } else { 1 };
        self.unanswered_row(
            instance,
            stop_reason.fault(),
            format!("the program {stop_reason} without an answer"),
        )
    }

    fn answers_alone(&mut self, place: u64) -> Result<bool> {
        let mut transcript = Transcript::start(
            self.participants.program,
            &self.instances_by_place,
            place..place + 1,
        )?;
        transcript.has_any_answer(&mut self.participants)
    }

    fn unanswered_row(
        &mut self,
        instance: Instance,
        fault: Fault,
        reason: String,
    ) -> Result<Graded> {
        let result = self
            .participants
            .grader
            .grade(Ok(Submission::NoAnswer { fault, reason }), &instance)?;
        Ok(Graded { instance: Some(instance), ..Graded::new(0, None, result) })
    }

    /// Takes up to `count` of the lines that have come as strays.
    fn pass_over(&mut self, count: usize) {
        for _ in 0..count {
            let Some(line) = self.transcript.as_mut().and_then(Transcript::take) else { return };
            self.report_stray(&format!("as line {}", line.number), &line.text);
        }
    }

    /// An empty line is not worth a word.
    fn report_stray(&mut self, place: &str, text: &str) {
        if text.trim().is_empty() {
            return;
        }
        self.strays += 1;
        if self.strays <= QUOTED_STRAYS {
            self.warn(&format!(
                "wrote a stray line {place}, which is ignored: '{}'",
                excerpt(text)
            ));
        }
    }

    fn warn(&self, event: &str) {
        self.context.warn(&bad_input!("{} {event}", self.participants.program.name()));
    }
}
