//! The one error type, and the wording that messages share.

use std::io;
use std::path::{Path, PathBuf};

/// Why a call failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A board, goal, search or other input is malformed or does not fit the job.
    #[error("{message}")]
    #[non_exhaustive]
    Input {
        /// The cause and the place.
        message: String,
    },
    /// A limit on time, nodes, memory or disk stopped the work or refused it.
    #[error("{message}")]
    #[non_exhaustive]
    Limit {
        /// The limit, and what would help.
        message: String,
    },
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What the operating system said.
        cause: io::Error,
    },
    /// A database or shard is damaged, foreign or from a newer release.
    #[error("{}: {reason}", path.display())]
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
}

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn input(message: impl Into<String>) -> Error {
        Error::Input { message: message.into() }
    }

    pub(crate) fn limit(message: impl Into<String>) -> Error {
        Error::Limit { message: message.into() }
    }

    /// Says where in the input it arose. A file's own errors already do.
    pub(crate) fn at(self, place: &str) -> Error {
        match self {
            Error::Input { message } => Error::input(format!("{place}: {message}")),
            Error::Limit { message } => Error::limit(format!("{place}: {message}")),
            other => other,
        }
    }

    /// For `map_err` on anything that touches `path`.
    pub(crate) fn in_file(path: &Path) -> impl Fn(io::Error) -> Error + Copy + '_ {
        move |cause| Error::File { path: path.to_owned(), cause }
    }

    pub(crate) fn damaged(path: &Path, reason: impl Into<String>) -> Error {
        Error::Damaged { path: path.to_owned(), reason: reason.into() }
    }
}

/// An [`Error::Input`] with a formatted message.
macro_rules! bad_input {
    ($($message:tt)*) => { $crate::error::Error::input(format!($($message)*)) };
}
pub(crate) use bad_input;

/// The error for a name that is not among `known`, with the likeliest meaning.
pub(crate) fn unknown_name(what: &str, name: &str, known: &[&str]) -> Error {
    let hint = likeliest(name, known).map(|it| format!("; did you mean '{it}'?"));
    let hint = hint.unwrap_or_else(|| ".".into());
    bad_input!("unknown {what} '{}'{hint} The choices are {}", excerpt(name), known.join(", "))
}

fn likeliest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let name = excerpt(name).to_lowercase();
    let scored = known.iter().map(|&it| (strsim::jaro_winkler(&name, it), it));
    scored.filter(|&(score, _)| score > 0.75).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, it)| it)
}

/// The start of a user's text, safe to quote on a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 48;
    let start: String = text.chars().take(SHOWN).collect();
    let mut shown = printable(&start.replace(['\n', '\r', '\t'], " "));
    if text.chars().nth(SHOWN).is_some() {
        shown.push('…');
    }
    shown
}

/// Whether a terminal would act on the character, or reorder text by it, rather than show it.
fn is_unprintable(character: char) -> bool {
    let is_control = character.is_control() && !matches!(character, '\n' | '\t');
    is_control || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether [`printable`] would change nothing.
pub(crate) fn is_printable(text: &[u8]) -> bool {
    // Without an early exit, this loop is vector code.
    let is_plain = |byte: &u8| matches!(byte, b' '..=b'~' | b'\n');
    text.iter().fold(true, |all, byte| all & is_plain(byte))
        || !String::from_utf8_lossy(text).contains(is_unprintable)
}

/// The text with each unprintable character as `\u001b`, which in JSON means that same character.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unprintable(character) {
            shown += &format!("\\u{:04x}", u32::from(character));
        } else {
            shown.push(character);
        }
    }
    shown
}

/// `181440` as `181,440`.
pub(crate) fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let mut text = String::new();
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place) % 3 == 0 {
            text.push(',');
        }
        text.push(digit);
    }
    text
}
