//! The flags that commands share, and the parsers of their values.

use super::own::OwnHeuristicFlags;
use crate::error::{Error, Result};
use crate::heuristic::Heuristic;
use crate::notation::{NOTATION_NAMES, Notation};
use crate::numbers::whole_part;
use crate::report::Format;
use crate::search::{Search, in_series};
use crate::solver::{DEFAULT_TIME_LIMIT, Solution};
use crate::text::excerpt;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, value_parser};
use std::time::Duration;

#[derive(Clone, Copy, Default, ValueEnum)]
pub(super) enum FormatName {
    #[default]
    Text,
    Json,
    Csv,
    Markdown,
    Latex,
}

impl From<FormatName> for Format {
    fn from(name: FormatName) -> Format {
        match name {
            FormatName::Text => Format::Text,
            FormatName::Json => Format::Json,
            FormatName::Csv => Format::Csv,
            FormatName::Markdown => Format::Markdown,
            FormatName::Latex => Format::Latex,
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub(super) struct CommonFlags {
    /// How to write results
    #[arg(long, global = true, value_enum, default_value_t, ignore_case = true)]
    pub format: FormatName,
    /// What a move names: the blank's motion, the tile's, or the tile's number
    #[arg(long, global = true, default_value_t, ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(NOTATION_NAMES).try_map(|name| name.parse::<Notation>()))]
    pub notation: Notation,
    /// Threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Memory that the command may take for its tables and searches, such as 500MB or 4GB [default: what is free]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_bytes, overrides_with = "max_memory")]
    pub max_memory: Option<u64>,
    /// Add running times
    #[arg(long, global = true)]
    pub timing: bool,
}

#[derive(Args)]
pub(super) struct TimeLimitFlag {
    /// Seconds to spend on solving or proving one board, where there is no table
    #[arg(long, value_name = "SECONDS", default_value = DEFAULT_TIME_LIMIT.as_secs().to_string(), value_parser = parse_seconds)]
    pub time_limit: Duration,
}

#[derive(Args)]
pub(super) struct BestMovesFlag {
    /// Find every best next move, and count the optimal solutions, even where there is no table
    #[arg(long = "best-moves", id = "best_moves")]
    pub is_set: bool,
}

impl BestMovesFlag {
    /// Whether a time limit has left the solution without its proof, or without what this flag asks for.
    pub fn is_unfinished(&self, solution: &Solution) -> bool {
        solution.distance().is_none() || (self.is_set && solution.best_moves.is_none())
    }
}

#[derive(Args)]
pub(super) struct SearchSpecs {
    /// A search, as ALGORITHM[:key=value,...] or a preset's name; repeatable [default: bfs, dfs, astar]
    #[arg(short = 's', long = "search", value_name = "SPEC")]
    pub specs: Vec<String>,
    #[command(flatten)]
    pub own: OwnHeuristicFlags,
}

impl SearchSpecs {
    pub fn texts(&self) -> Vec<&str> {
        if self.specs.is_empty() {
            vec!["bfs", "dfs", "astar"]
        } else {
            self.specs.iter().map(String::as_str).collect()
        }
    }

    /// `sweep` is the value of that flag.
    pub fn parse(&self, sweep: Option<&str>, own: &[Heuristic]) -> Result<Vec<Search>> {
        let parse =
            |text: &str| Search::parse_with(text, own).map_err(|cause| in_flag("-s", text, cause));
        let searches = self.texts().into_iter().map(parse).collect::<Result<_>>()?;
        let Some(sweep) = sweep else { return Ok(searches) };
        in_series(&self.texts(), sweep, own).map_err(|cause| in_flag("--sweep", sweep, cause))
    }
}

/// Says in which flag's value a fault is.
pub(super) fn in_flag(flag: &str, value: &str, cause: Error) -> Error {
    Error::input(format!("{flag} {}: ", excerpt(value))).quoting(&cause)
}

/// The value of a `-s` that takes one search, if it was given.
pub(super) fn one_search(spec: Option<&str>) -> Result<Option<Search>> {
    spec.map(|spec| spec.parse().map_err(|cause| in_flag("-s", spec, cause))).transpose()
}

#[derive(Args)]
pub(super) struct SweepFlag {
    /// Run each search that takes KEY once for each value, as in weight=1..3:0.5 or h=misplaced,manhattan
    #[arg(long = "sweep", id = "sweep", value_name = "KEY=VALUES")]
    pub text: Option<String>,
}

pub(super) fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    // A century stands for no limit, and keeps clock arithmetic in range.
    const CENTURY: f64 = 3e9;
    match text.trim().trim_end_matches('s').parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => Ok(Duration::from_secs_f64(seconds.min(CENTURY))),
        _ => Err("give a number of seconds, 0 or more"),
    }
}

/// Takes `54094`, `54,094`, `54_094` and `1e9`.
pub(super) fn parse_count<T: TryFrom<u128>>(text: &str) -> Result<T, &'static str> {
    let is_grouped = text.split([',', '_']).skip(1).all(|group| group.len() == 3);
    let digits = text.replace([',', '_'], "");
    let (digits, power) = digits.split_once(['e', 'E']).unwrap_or((&digits, "0"));
    let count = || {
        digits.trim().parse::<u128>().ok()?.checked_mul(10u128.checked_pow(power.parse().ok()?)?)
    };
    match count() {
        Some(count) if is_grouped => count.try_into().map_err(|_| "that is too large"),
        _ => Err("give a whole number, 0 or more"),
    }
}

/// Takes `500MB`, `4 GiB` and a number of bytes. More than 64 bits can count is no limit.
fn parse_bytes(text: &str) -> Result<u64, &'static str> {
    let text = text.to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let base: f64 = if unit.contains('I') { 1024.0 } else { 1000.0 };
    let prefix = unit.trim_end_matches('B').trim_end_matches('I');
    let power = (0..).zip(["", "K", "M", "G", "T"]).find(|&(_, known)| known == prefix);
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some((power, _))) if number >= 0.0 => {
            let bytes = number * base.powi(power);
            Ok(if bytes < u64::MAX as f64 { whole_part(bytes) } else { u64::MAX })
        }
        _ => Err("give a size such as 500MB or 4GB"),
    }
}
