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

impl StopReason {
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
