//! Which of the nodes with the same key comes first.

use crate::error::{Error, Result, unknown_name};
use crate::keywords::keywords;
use crate::text::excerpt;
use std::fmt;
use std::str::FromStr;

keywords! {
    /// What is compared right after the key.
    pub TieLead, "tie rule": Deep = "deep", LowH = "h", LowG = "g"
}
keywords! {
    /// What settles a tie in the end. The last five leave it to a library's binary heap.
    pub TieBreak, "tie rule":
    Fifo = "fifo", Lifo = "lifo", Board = "board",
    Heapq = "heapq", Java = "java", Algs4 = "algs4", Cpp = "cpp", Libcxx = "libcxx",
}

/// The value of `ties=`: a lead, a break, or both with `+` between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TieRule {
    pub lead: Option<TieLead>,
    pub last: TieBreak,
}

/// The rules that buckets can keep, and that therefore have fast paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ties {
    Deep,
    Fifo,
    Lifo,
}

impl TieLead {
    /// What follows it when it stands alone.
    fn usual_break(self) -> TieBreak {
        match self {
            TieLead::Deep => TieBreak::Lifo,
            TieLead::LowH | TieLead::LowG => TieBreak::Fifo,
        }
    }
}

impl TieRule {
    pub const DEEP: TieRule = TieRule { lead: Some(TieLead::Deep), last: TieBreak::Lifo };

    pub fn simple(self) -> Option<Ties> {
        match (self.lead, self.last) {
            (Some(TieLead::Deep), TieBreak::Lifo) => Some(Ties::Deep),
            (None, TieBreak::Fifo) => Some(Ties::Fifo),
            (None, TieBreak::Lifo) => Some(Ties::Lifo),
            _ => None,
        }
    }

    /// The same order under the first of its names. libstdc++ sifts as Python does, and algs4 as Java does.
    pub fn canonical(self) -> TieRule {
        let last = match self.last {
            TieBreak::Cpp => TieBreak::Heapq,
            TieBreak::Algs4 => TieBreak::Java,
            other => other,
        };
        TieRule { last, ..self }
    }
}

impl FromStr for TieRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<TieRule> {
        if let Some((lead, last)) = text.split_once('+') {
            return Ok(TieRule { lead: Some(lead.parse()?), last: last.parse()? });
        }
        match (text.parse::<TieLead>(), text.parse()) {
            (Ok(lead), _) => Ok(TieRule { lead: Some(lead), last: lead.usual_break() }),
            (_, Ok(last)) => Ok(TieRule { lead: None, last }),
            _ => Err(unknown_name(
                "tie rule",
                &excerpt(text.trim()),
                &[TieLead::WORDS, TieBreak::WORDS].concat(),
            )),
        }
    }
}

impl fmt::Display for TieRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.lead {
            None => self.last.fmt(f),
            Some(lead) if lead.usual_break() == self.last => lead.fmt(f),
            Some(lead) => write!(f, "{lead}+{}", self.last),
        }
    }
}
