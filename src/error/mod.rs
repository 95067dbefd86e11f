//! What failed, as data: a kind, a place, and hints that each front end words for itself.

mod hint;
mod place;

pub use hint::{Hint, Setting};
pub use place::Place;

use crate::text::excerpt;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// Why a call failed. The variant is the kind of fault, and the methods give the rest as data.
///
/// ```
/// use slidespace::{Board, Error};
/// use slidespace::error::Setting;
///
/// let error = "412503".parse::<Board>().unwrap_err();
/// assert!(matches!(error, Error::Input { .. }));
/// assert_eq!(error.hints()[0].setting, Setting::Size);
/// assert!(error.worded(|_| "a size".into()).ends_with("give a size"));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A board, goal, search or other input is malformed or does not fit the job.
    #[error("{message}")]
    #[non_exhaustive]
    Input {
        /// The cause and the place.
        message: String,
        #[doc(hidden)]
        details: Details,
    },
    /// A limit on time, nodes, memory or disk stopped the work or refused it.
    #[error("{message}")]
    #[non_exhaustive]
    Limit {
        /// The limit, and what would help.
        message: String,
        #[doc(hidden)]
        details: Details,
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
    /// The context's cancel flag was set.
    #[error("the job was cancelled")]
    Cancelled,
    /// One of the caller's own functions failed. [`Error::callback`] makes this.
    #[error("{cause}")]
    #[non_exhaustive]
    Callback {
        /// Its error, which can be downcast to its own type.
        cause: Box<dyn std::error::Error + Send + Sync>,
    },
}

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The data within a message. Most have none, and the reader makes many such while it tries forms.
#[derive(Clone, Debug, Default)]
pub struct Details(Option<Box<Annotations>>);

#[derive(Clone, Debug, Default)]
struct Annotations {
    place: Option<Place>,
    hints: Vec<Mention>,
}

/// A hint, and the bytes of the message that give it.
#[derive(Clone, Debug)]
struct Mention {
    hint: Hint,
    span: Range<usize>,
}

impl Error {
    /// Wraps the error of a heuristic, solver or other function that a job calls. The job stops,
    /// and gives it back as [`Error::Callback`].
    pub fn callback(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
        Error::Callback { cause: cause.into() }
    }

    /// Where the fault is, if it is in a file or in a list of boards.
    pub fn place(&self) -> Option<Place> {
        match self {
            Error::File { path, .. } | Error::Damaged { path, .. } => Some(Place::file(path)),
            _ => self.annotations()?.place.clone(),
        }
    }

    /// The settings that the message names, in its order.
    pub fn hints(&self) -> Vec<Hint> {
        self.mentions().iter().map(|mention| mention.hint.clone()).collect()
    }

    /// The message, with each hint in the words that `word` gives it.
    pub fn worded(&self, word: impl Fn(&Hint) -> String) -> String {
        let mut message = self.to_string();
        for Mention { hint, span } in self.mentions().iter().rev() {
            // The caller can reach the message, and may have changed it.
            if message.get(span.clone()) == Some(&hint.to_string()) {
                message.replace_range(span.clone(), &word(hint));
            }
        }
        message
    }

    fn annotations(&self) -> Option<&Annotations> {
        match self {
            Error::Input { details, .. } | Error::Limit { details, .. } => details.0.as_deref(),
            _ => None,
        }
    }

    fn mentions(&self) -> &[Mention] {
        self.annotations().map_or(&[], |annotations| &annotations.hints)
    }
}

/// Building a message. These change only the kinds that have one, `Input` and `Limit`.
impl Error {
    pub(crate) fn input(message: impl Into<String>) -> Error {
        Error::Input { message: message.into(), details: Details::default() }
    }

    pub(crate) fn limit(message: impl Into<String>) -> Error {
        Error::Limit { message: message.into(), details: Details::default() }
    }

    /// For `map_err` on anything that touches `path`.
    pub(crate) fn in_file(path: &Path) -> impl Fn(io::Error) -> Error + Copy + '_ {
        move |cause| Error::File { path: path.to_owned(), cause }
    }

    pub(crate) fn damaged(path: &Path, reason: impl Into<String>) -> Error {
        Error::Damaged { path: path.to_owned(), reason: reason.into() }
    }

    fn edited(mut self, edit: impl FnOnce(&mut String, &mut Details)) -> Error {
        if let Error::Input { message, details } | Error::Limit { message, details } = &mut self {
            edit(message, details);
        }
        self
    }

    /// Goes on with plain text.
    pub(crate) fn then(self, text: &str) -> Error {
        self.edited(|message, _| message.push_str(text))
    }

    /// Goes on with the name of a setting.
    pub(crate) fn naming(self, hint: impl Into<Hint>) -> Error {
        self.edited(|message, details| {
            let hint = hint.into();
            let start = message.len();
            message.push_str(&hint.to_string());
            let mention = Mention { hint, span: start..message.len() };
            details.0.get_or_insert_default().hints.push(mention);
        })
    }

    /// Goes on with the message of another error, whose hints it takes over.
    pub(crate) fn quoting(self, cause: &Error) -> Error {
        self.edited(|message, details| {
            for mention in cause.mentions() {
                let span = mention.span.start + message.len()..mention.span.end + message.len();
                let moved = Mention { hint: mention.hint.clone(), span };
                details.0.get_or_insert_default().hints.push(moved);
            }
            message.push_str(&cause.to_string());
        })
    }

    /// The same message and hints as an [`Error::Input`], for a fault that is given more than once.
    pub(crate) fn restated(&self) -> Error {
        Error::input("").quoting(self)
    }

    /// As [`Error::restated`], but a limit stays a limit.
    pub(crate) fn repeated(&self) -> Error {
        match self {
            Error::Limit { .. } => Error::limit("").quoting(self),
            Error::Cancelled => Error::Cancelled,
            _ => self.restated(),
        }
    }

    /// Says where in the input it arose.
    pub(crate) fn at(self, place: Place) -> Error {
        let opening = format!("{place}: ");
        self.opened_with(&opening, place)
    }

    /// For a message that opens with its line: says whose line that is.
    pub(crate) fn in_file_named(self, path: &Path) -> Error {
        self.opened_with(&format!("{}, ", path.display()), Place::file(path))
    }

    /// As [`Error::at`], with other words for the place.
    pub(crate) fn opened_with(self, opening: &str, place: Place) -> Error {
        self.edited(|message, details| {
            message.insert_str(0, opening);
            let annotations = details.0.get_or_insert_default();
            for Mention { span, .. } in &mut annotations.hints {
                *span = span.start + opening.len()..span.end + opening.len();
            }
            let place = place.or(annotations.place.take().unwrap_or_default());
            annotations.place = (place != Place::default()).then_some(place);
        })
    }
}

/// An [`Error::Input`] with a formatted message.
macro_rules! bad_input {
    ($($message:tt)*) => {
        $crate::error::Error::input(format!($($message)*))
    };
}

/// An [`Error::Limit`] with a formatted message.
macro_rules! past_limit {
    ($($message:tt)*) => {
        $crate::error::Error::limit(format!($($message)*))
    };
}

pub(crate) use {bad_input, past_limit};

/// The error for a name that is not among `known`, with the likeliest meaning.
pub(crate) fn unknown_name(what: &str, name: &str, known: &[&str]) -> Error {
    unknown_among(what, name, known, &[])
}

/// The same, where the meaning may also be one of the `unlisted`, which are too many to name.
pub(crate) fn unknown_among(what: &str, name: &str, known: &[&str], unlisted: &[&str]) -> Error {
    let guess = match likeliest(name, &[known, unlisted].concat()) {
        Some(meant) => format!("; did you mean '{meant}'?"),
        None => ".".into(),
    };
    bad_input!("unknown {what} '{}'{guess} The choices are {}", excerpt(name), known.join(", "))
}

pub(crate) fn likeliest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    const LEAST_LIKENESS: f64 = 0.75;
    let name = excerpt(name).to_lowercase();
    let likeness = |word: &str| strsim::jaro_winkler(&name, &excerpt(word).to_lowercase());
    let alike = known.iter().copied().filter(|word| likeness(word) > LEAST_LIKENESS);
    alike.max_by(|left, right| likeness(left).total_cmp(&likeness(right)))
}
