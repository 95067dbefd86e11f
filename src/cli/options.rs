//! The flags that commands share, and printing in the format that they ask for.

use super::console::{listen, note, print};
use crate::error::{Error, Result, bad_input, excerpt};
use crate::machine::limit_memory;
use crate::notation::{NOTATION_NAMES, Notation};
use crate::report::{Document, Format, Record, record};
use crate::search::Search;
use crate::solver::{DEFAULT_SECONDS, Solver};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub(super) struct Options {
    /// How to write results
    #[arg(long, global = true, value_enum, default_value_t, ignore_case = true)]
    pub format: Format,
    /// What a move names: the blank's motion, the tile's, or the tile's number
    #[arg(long, global = true, default_value_t, ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(NOTATION_NAMES).try_map(|it| it.parse::<Notation>()))]
    pub notation: Notation,
    /// Threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Memory that the command may take for its tables and searches, such as 500MB or 4GB [default: what is free]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_bytes, overrides_with = "max_memory")]
    pub max_memory: Option<u64>,
    /// Add running times
    #[arg(long, global = true)]
    pub timing: bool,
}

impl Options {
    /// Rayon panics if it must start its threads by itself and cannot, so they are started here,
    /// unless the command `may_need_none`.
    pub fn apply(&self, may_need_none: bool) -> Result<()> {
        LazyLock::force(&STARTED);
        self.max_memory.into_iter().for_each(limit_memory);
        if self.threads.is_none() && may_need_none {
            return Ok(());
        }
        let threads = self.threads.map_or(0, usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();
        pool.map_err(|cause| {
            Error::limit(format!("cannot start the threads: {cause}. Lower --threads"))
        })
    }

    /// Under `--timing`, the field with the seconds since `began`.
    pub fn seconds_since(&self, began: Instant) -> Record {
        if self.timing {
            record! { "seconds" => began.elapsed().as_secs_f64() }
        } else {
            Record::default()
        }
    }

    /// Under `--timing`, the running time of a command whose output is a stream of rows.
    pub fn note_time(&self) {
        if self.timing {
            note(&time_taken());
        }
    }

    /// Prints a command's one result: a JSON object, CSV rows, or a document for people.
    pub fn show(
        &self,
        object: impl FnOnce() -> Record,
        rows: impl FnOnce() -> Vec<Record>,
        write: impl FnOnce(&mut Document),
    ) -> Result<()> {
        let seconds = self.seconds_since(*STARTED);
        match self.format {
            Format::Json => print(self.format.rows([object().and(seconds)])),
            Format::Csv => print(
                self.format.table(rows().into_iter().map(|it| it.and(seconds.clone())).collect()),
            ),
            Format::Text | Format::Markdown => {
                let mut document = Document::new(self.format == Format::Markdown);
                write(&mut document);
                document.lines(self.timing.then(time_taken));
                print(document.finish())
            }
        }
    }

    /// [`Options::show`] for a result that is one row, or a few lines.
    pub fn show_row(&self, row: Record, lines: impl IntoIterator<Item = String>) -> Result<()> {
        self.show(|| row.clone(), || vec![row.clone()], |document| document.lines(lines))
    }
}

fn time_taken() -> String {
    format!("Took {:.3} s.", STARTED.elapsed().as_secs_f64())
}

#[derive(Args)]
pub(super) struct TimeLimit {
    /// Seconds to spend on proving one board's distance, where there is no table
    #[arg(long, value_name = "SECONDS", default_value = DEFAULT_SECONDS.to_string(), value_parser = parse_seconds)]
    pub time_limit: Duration,
}

impl TimeLimit {
    pub fn solver(&self) -> Solver {
        let mut solver = Solver::new().time_limit(Some(self.time_limit));
        solver.listener = Arc::new(listen);
        solver
    }
}

#[derive(Args)]
pub(super) struct Searches {
    /// A search, as ALGORITHM[:key=value,...] or a preset's name; repeatable [default: bfs, dfs, astar]
    #[arg(short = 's', long = "search", value_name = "SPEC")]
    pub specs: Vec<String>,
}

impl Searches {
    pub fn texts(&self) -> Vec<&str> {
        if self.specs.is_empty() {
            vec!["bfs", "dfs", "astar"]
        } else {
            self.specs.iter().map(String::as_str).collect()
        }
    }

    pub fn parse(&self) -> Result<Vec<Search>> {
        let parse =
            |text: &str| text.parse().map_err(|cause| bad_input!("-s {}: {cause}", excerpt(text)));
        self.texts().into_iter().map(parse).collect()
    }
}

pub(super) fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().trim_end_matches('s').parse().ok().filter(|it: &f64| *it >= 0.0);
    // A century stands for no limit, and keeps clock arithmetic in range.
    seconds
        .map(|it| Duration::from_secs_f64(it.min(3e9)))
        .ok_or("give a number of seconds, 0 or more")
}

/// Takes `54094`, `54,094`, `54_094` and `1e9`.
pub(super) fn parse_count<T: TryFrom<u128>>(text: &str) -> Result<T, &'static str> {
    let is_grouped = text.split([',', '_']).skip(1).all(|it| it.len() == 3);
    let digits = text.replace([',', '_'], "");
    let (digits, power) = digits.split_once(['e', 'E']).unwrap_or((&digits, "0"));
    let count = || {
        digits.trim().parse::<u128>().ok()?.checked_mul(10u128.checked_pow(power.parse().ok()?)?)
    };
    let count = count().filter(|_| is_grouped).ok_or("give a whole number, 0 or more")?;
    count.try_into().map_err(|_| "that is too large")
}

fn parse_bytes(text: &str) -> Result<u64, &'static str> {
    let text = text.to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let base: f64 = if unit.contains('I') { 1024.0 } else { 1000.0 };
    let power = ["", "K", "M", "G", "T"]
        .iter()
        .position(|it| *it == unit.trim_end_matches('B').trim_end_matches('I'));
    let size = number.trim().parse().ok().filter(|it: &f64| *it >= 0.0).zip(power);
    size.map(|(number, power)| (number * base.powi(power as i32)) as u64)
        .ok_or("give a size such as 500MB or 4GB")
}
