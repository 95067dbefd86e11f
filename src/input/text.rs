//! A stream of text, with how it is to be read.

use crate::error::{Error, Result, bad_input, past_limit};
use crate::text::{byte_size, excerpt};
use encoding_rs::{Encoding, UTF_8};
use std::fmt;
use std::io::Read;
use std::path::PathBuf;

/// A file or other stream that holds boards, in any form of docs/input.md.
pub struct InputText {
    pub(super) stream: Box<dyn Read + Send>,
    pub(super) name: PathBuf,
    pub(super) encoding: &'static Encoding,
    pub(super) has_pairs: bool,
    pub(super) is_line_by_line: bool,
}

impl InputText {
    /// UTF-8, or what a byte-order mark says. Errors and warnings call it `name`.
    pub fn new(stream: impl Read + Send + 'static, name: impl Into<PathBuf>) -> InputText {
        InputText {
            stream: Box::new(stream),
            name: name.into(),
            encoding: UTF_8,
            has_pairs: false,
            is_line_by_line: false,
        }
    }

    /// In the encoding with this WHATWG label, such as `windows-1252`.
    ///
    /// # Errors
    ///
    /// [`Input`](crate::Error::Input) if there is no such label.
    pub fn encoding(self, label: &str) -> Result<InputText> {
        match Encoding::for_label_no_replacement(label.as_bytes()) {
            Some(encoding) => Ok(InputText { encoding, ..self }),
            None => Err(bad_input!("'{}' is not a WHATWG label of an encoding", excerpt(label))),
        }
    }

    /// All its text, which may have up to `most` bytes.
    pub(crate) fn read_whole(self, most: u64) -> Result<String> {
        let mut bytes = Vec::new();
        self.stream.take(most + 1).read_to_end(&mut bytes).map_err(Error::in_file(&self.name))?;
        if bytes.len() as u64 > most {
            return Err(past_limit!(
                "{} is over the limit of {}",
                self.name.display(),
                byte_size(most)
            ));
        }
        Ok(self.encoding.decode(&bytes).0.into_owned())
    }

    /// Whether its boards alternate: a start, then its goal.
    pub fn pairs(self, has_pairs: bool) -> InputText {
        InputText { has_pairs, ..self }
    }

    /// Whether to take each line as one board, and never read ahead.
    pub fn line_by_line(self, is_line_by_line: bool) -> InputText {
        InputText { is_line_by_line, ..self }
    }
}

impl fmt::Debug for InputText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "InputText({})", self.name.display())
    }
}
