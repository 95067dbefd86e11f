//! What a job is given: the puzzle as the user names it, and boards from text, a file or a list.

mod boards;
pub(crate) mod given;
mod puzzle;
mod records;
mod states;
mod text;
mod words;

pub use boards::{Boards, Instance};
pub(crate) use boards::{Provenance, Task, require_same_problem};
pub use puzzle::Puzzle;
pub(crate) use records::{Column, Records, parse_decimal};
pub(crate) use states::{StateReader, StateRow, StateRows};
pub use text::InputText;
