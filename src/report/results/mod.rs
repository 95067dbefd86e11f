//! Each job's result, in every format.

pub(crate) mod audit;
pub(crate) mod census;
pub(crate) mod comparison;
pub(crate) mod files;
pub(crate) mod grades;
pub(crate) mod handout;
pub(crate) mod identified;
mod labels;
pub(crate) mod log;
pub(crate) mod searched;
pub(crate) mod solution;
mod trace;

pub(crate) use labels::labels;
pub(crate) use trace::{costs, cut_note, fate_word, move_into, number, remark};
