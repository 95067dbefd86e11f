//! A user's heuristic, as something that answers each board with a line of text.

use crate::error::{Error, Result};
use crate::tiles::Board;
use std::fmt::Display;

/// Every board that will be asked about, in order.
pub(crate) type Questions = Box<dyn Iterator<Item = Board> + Send>;

pub(crate) trait HeuristicProgram {
    /// Comes first. A program is sent all boards now, so that it need not answer one by one.
    fn begin(&mut self, questions: Questions) -> Result<()>;

    /// The answer to the next board. An error ends the job.
    fn answer(&mut self, board: &dyn Display) -> Result<String>;

    /// Says where a fault in the last answer is.
    fn locate(&self, board: &dyn Display, fault: Error) -> Error;

    /// Comes after the last answer.
    fn finish(&mut self) -> Result<()>;
}
