//! Grading a program by running it: once for all boards, with a line for each, or once for each board.

mod each_board;
mod lines;

pub(crate) use each_board::{Assignment, Handin, RunNote, Template};
pub(crate) use lines::GradedProgram;

use crate::jobs::identify::Fault;
use crate::text::byte_size;
use std::fmt;

/// Why a program has no more to say. It prints as what the program did.
#[derive(Clone, Debug)]
pub(crate) enum StopReason {
    /// With its exit status in words, unless that is success.
    Ended(Option<String>),
    /// It neither answered nor ended in this many seconds.
    Stalled(f64),
    /// It needed more than this many bytes.
    OutOfMemory(u64),
    /// It wrote more than this many bytes.
    TooMuchOutput(u64),
}

/// Why a program gave no answer.
#[derive(Clone)]
pub(crate) struct Failure {
    pub fault: Fault,
    pub reason: String,
}

/// A program that gives no answer on its first so many boards is not run on the others.
const HOPELESS_BOARDS: usize = 10;

impl Failure {
    /// Fills the answers up to `count`, if there have been only failures for long.
    pub fn give_up_if_hopeless(answers: &mut Vec<Result<String, Failure>>, count: usize) {
        if let [Err(Failure { fault, .. }), ..] = answers[..]
            && answers.len() == HOPELESS_BOARDS
            && answers.iter().all(Result::is_err)
        {
            let reason = format!(
                "the program was not run, since it gave no answer on the first {HOPELESS_BOARDS} boards"
            );
            answers.resize(count, Err(Failure { fault, reason }));
        }
    }
}

impl StopReason {
    /// That of a program which has not answered, with any `complaint` of its own at the end.
    pub fn failure(&self, complaint: &str) -> Failure {
        Failure {
            fault: self.fault(),
            reason: format!("the program {self} without an answer{complaint}"),
        }
    }

    /// That of a program which has not answered.
    fn fault(&self) -> Fault {
        match self {
            StopReason::Ended(_) => Fault::NoAnswer,
            StopReason::Stalled(_) => Fault::Stalls,
            StopReason::OutOfMemory(_) => Fault::OutOfMemory,
            StopReason::TooMuchOutput(_) => Fault::TooMuchOutput,
        }
    }

    fn is_success(&self) -> bool {
        matches!(self, StopReason::Ended(None))
    }
}

impl fmt::Display for StopReason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            StopReason::Ended(None) => write!(f, "ended"),
            StopReason::Ended(Some(status)) => write!(f, "ended ({status})"),
            StopReason::Stalled(seconds) => write!(f, "stalled for {seconds} s"),
            StopReason::OutOfMemory(bytes) => {
                write!(f, "ran out of its {} of memory", byte_size(*bytes))
            }
            StopReason::TooMuchOutput(bytes) => write!(f, "wrote over {}", byte_size(*bytes)),
        }
    }
}
