//! What the tool, Python and the browser share. It is no part of the library's interface.

pub(crate) mod comparing;
pub(crate) mod judging;
mod npy;
pub(crate) mod outputs;
pub(crate) mod own;
pub(crate) mod pages;
pub(crate) mod program;
pub(crate) mod searches;
pub(crate) mod values;

use crate::error::{Error, Result};
use crate::input::InputText;
use std::path::Path;

/// What a front end does in its own way while a job is set up.
pub(crate) trait Host {
    /// Opens a file that the user named.
    fn open(&self, path: &Path) -> Result<InputText>;

    /// Tells of a bad row, which does not stop the reading.
    fn complain(&self, fault: &Error);

    /// Tells of something that is no fault.
    fn note(&self, remark: &Error);
}
