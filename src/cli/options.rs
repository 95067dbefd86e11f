//! The flags that commands share.

use super::own::OwnHeuristicFlags;
use crate::frontend::searches::SearchList;
use crate::frontend::values::{parse_bytes, parse_seconds};
use crate::notation::{NOTATION_NAMES, Notation};
use crate::report::Format;
use crate::solver::{Solution, TimeLimit};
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
    /// Seconds to spend on solving or proving one board [default: 30, and building a database is not counted]
    #[arg(long = "time-limit", id = "time_limit", value_name = "SECONDS", value_parser = parse_seconds)]
    pub given: Option<Duration>,
}

impl TimeLimitFlag {
    pub fn time_limit(&self) -> TimeLimit {
        self.given.map_or(TimeLimit::DEFAULT, TimeLimit::from)
    }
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
    pub fn list(&self, sweep: Option<&SweepFlag>) -> SearchList {
        SearchList { specs: self.specs.clone(), sweep: sweep.and_then(|flag| flag.text.clone()) }
    }
}

#[derive(Args)]
pub(super) struct SweepFlag {
    /// Run each search that takes KEY once for each value, as in weight=1..3:0.5 or h=misplaced,manhattan
    #[arg(long = "sweep", id = "sweep", value_name = "KEY=VALUES")]
    pub text: Option<String>,
}
