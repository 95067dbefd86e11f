//! What a flag is, and the flags that several commands share.

use super::values::{parse_assignment, parse_count, parse_encoding, parse_switch};
use super::{parse_band, parse_bytes, parse_seconds};
use crate::commands::of_space::GRAPH;
use crate::error::{Error, Result, Setting};
use crate::jobs::compare::Shard;
use crate::notation::Notation;
use crate::platform::HAS_FILES;
use crate::tiles::{AnyCost, Shape};

/// A setting of a command. The tool has it as a flag, and Python and JavaScript as an argument.
#[derive(Clone, Copy, Debug)]
pub struct Flag {
    /// In `snake_case`. The tool writes it with dashes.
    pub name: &'static str,
    /// What it takes.
    pub kind: ValueKind,
    /// One line, without a full stop.
    pub help: &'static str,
    /// The value that it has unless it is given one.
    pub default: Option<&'static str>,
    /// What stands for its value in the tool's help.
    pub(crate) placeholder: &'static str,
    pub(crate) letter: Option<char>,
    /// Whether the tool takes it as bare arguments.
    pub is_positional: bool,
    pub(crate) is_repeatable: bool,
    pub(crate) needs: Option<&'static str>,
    pub(crate) excludes: &'static [&'static str],
}

/// What a flag takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`check` names the reader of each")]
pub enum ValueKind {
    Switch,
    Count,
    Seconds,
    Bytes,
    Band,
    Size,
    Goal,
    Cost,
    Choice(&'static [&'static str]),
    Text,
    // A browser has no use for the rest, since it has no files or programs.
    Path,
    Encoding,
    Shard,
    Program,
    /// `NAME=SOURCE`.
    Assignment,
}

impl ValueKind {
    /// Fails unless the text is such a value.
    pub(super) fn check(self, text: &str) -> Result<()> {
        match self {
            ValueKind::Switch => parse_switch(text).map(drop),
            ValueKind::Count => parse_count::<u128>(text).map(drop),
            ValueKind::Seconds => parse_seconds(text).map(drop),
            ValueKind::Bytes => parse_bytes(text).map(drop),
            ValueKind::Band => parse_band(text).map(drop),
            ValueKind::Size => text.parse::<Shape>().map(drop),
            ValueKind::Cost => text.parse::<AnyCost>().map(drop),
            ValueKind::Encoding if HAS_FILES => parse_encoding(text).map(drop),
            ValueKind::Shard => text.parse::<Shard>().map(drop),
            ValueKind::Assignment => parse_assignment(text).map(drop),
            // The command reads these, and says what is wrong with them.
            _ => Ok(()),
        }
    }
}

impl Flag {
    pub(crate) const fn new(
        name: &'static str,
        kind: ValueKind,
        placeholder: &'static str,
        help: &'static str,
    ) -> Flag {
        Flag {
            name,
            kind,
            help,
            default: None,
            placeholder,
            letter: None,
            is_positional: false,
            is_repeatable: false,
            needs: None,
            excludes: &[],
        }
    }

    pub(crate) const fn switch(name: &'static str, help: &'static str) -> Flag {
        Flag::new(name, ValueKind::Switch, "", help)
    }

    pub(crate) const fn count(name: &'static str, help: &'static str) -> Flag {
        Flag::new(name, ValueKind::Count, "N", help)
    }

    pub(crate) const fn path(
        name: &'static str,
        placeholder: &'static str,
        help: &'static str,
    ) -> Flag {
        Flag::new(name, ValueKind::Path, placeholder, help)
    }

    /// The same flag, as another command explains it.
    pub(crate) const fn help(self, help: &'static str) -> Flag {
        Flag { help, ..self }
    }

    pub(crate) const fn or(self, default: &'static str) -> Flag {
        Flag { default: Some(default), ..self }
    }

    pub(crate) const fn letter(self, letter: char) -> Flag {
        Flag { letter: Some(letter), ..self }
    }

    pub(crate) const fn positional(self) -> Flag {
        Flag { is_positional: true, ..self }
    }

    pub(crate) const fn repeatable(self) -> Flag {
        Flag { is_repeatable: true, ..self }
    }

    pub(crate) const fn needs(self, other: &'static str) -> Flag {
        Flag { needs: Some(other), ..self }
    }

    pub(crate) const fn excludes(self, others: &'static [&'static str]) -> Flag {
        Flag { excludes: others, ..self }
    }

    /// Whether it means something where there are no files or programs, as in a browser. There a table is given as its text.
    pub fn is_portable(&self) -> bool {
        let needs_system = matches!(
            self.kind,
            ValueKind::Path
                | ValueKind::Encoding
                | ValueKind::Shard
                | ValueKind::Program
                | ValueKind::Assignment
        );
        (!needs_system || [GRAPH.name, H_VALUES.name].contains(&self.name))
            && !self.is_positional
            && self.needs != Some(FILE.name)
            && self.name != H_TARGETS.name
    }

    /// An error whose message opens with its name.
    pub(crate) fn error(&self) -> Error {
        Error::input("").naming(Setting::Other(self.name))
    }
}

/// The flags of every command.
pub const COMMON_FLAGS: &[Flag] = &[NOTATION, MAX_MEMORY, TIMING];
pub(crate) const NOTATION: Flag = Flag::new(
    "notation",
    ValueKind::Choice(Notation::WORDS),
    "NOTATION",
    "What a move names: the blank's motion, the tile's, or the tile's number",
)
.or("blank");
pub(crate) const MAX_MEMORY: Flag = Flag::new(
    "max_memory",
    ValueKind::Bytes,
    "SIZE",
    "Memory that the command may take for its tables and searches, such as 500MB or 4GB [default: what is free]",
);
pub(crate) const TIMING: Flag = Flag::switch("timing", "Add running times");

pub(crate) const PUZZLE: &[Flag] = &[SIZE, GOAL, GOAL_FILE, COST, ENCODING];
pub(crate) const SIZE: Flag = Flag::new(
    "size",
    ValueKind::Size,
    "RxC",
    "Rows x columns [default: that of the board or goal, else 3x3]",
);
pub(crate) const GOAL: Flag = Flag::new(
    "goal",
    ValueKind::Goal,
    "GOAL",
    "Any board, with ? for any tile, and perhaps repeated tiles; a node of a graph; or ordered, blank-first, spiral or in-order [default: ordered]",
);
pub(crate) const GOAL_FILE: Flag =
    Flag::path("goal_file", "F", "Read the goal from a file").excludes(&["goal"]);
pub(crate) const COST: Flag = Flag::new(
    "cost",
    ValueKind::Cost,
    "COST",
    "What a move costs: unit, tile, squared, sqrt, inverse, multi-tile, or prices such as 1=5,2=0.5 or L=2,R=2 [default: unit]",
);
pub(crate) const ENCODING: Flag = Flag::new(
    "encoding",
    ValueKind::Encoding,
    "LABEL",
    "The encoding of the files that are read, such as windows-1252 or gbk",
)
.or("utf-8");

/// The flags of a command that starts from one board.
pub(crate) const ONE_START: &[Flag] =
    &[BOARD, FILE.help("Read the start from a file; - is standard input"), PAIRS];
pub(crate) const BOARD: Flag =
    Flag::new("board", ValueKind::Text, "BOARD", "The start, written in almost any way")
        .positional()
        .repeatable();
pub(crate) const FILE: Flag =
    Flag::path("file", "F", "Read boards from a file; - is standard input");
pub(crate) const PAIRS: Flag =
    Flag::switch("pairs", "The boards of --file alternate: a start, then its goal")
        .needs("file")
        .excludes(&["goal", "goal_file"]);
pub(crate) const SAMPLE: Flag =
    Flag::count("sample", "Run from a uniform sample of this many states");
pub(crate) const SEED: Flag =
    Flag::new("seed", ValueKind::Count, "S", "The sample's seed").or("0").needs("sample");

pub(crate) const SEARCH: Flag = Flag::new(
    "search",
    ValueKind::Text,
    "SPEC",
    "A search, as ALGORITHM[:key=value,...] or a preset's name",
)
.letter('s');
pub(crate) const SEARCHES: Flag = SEARCH.repeatable().help("A search, as ALGORITHM[:key=value,...] or a preset's name; repeatable [default: bfs, dfs, astar]");
pub(crate) const SWEEP: Flag = Flag::new(
    "sweep",
    ValueKind::Text,
    "KEY=VALUES",
    "Run each search that takes KEY once for each value, as in weight=1..3:0.5 or h=misplaced,manhattan",
);
pub(crate) const H_VALUES: Flag = Flag::new("h_values", ValueKind::Assignment, "NAME=F", "Your heuristic h=NAME, from a table with the columns board and h, or a .npy array in index order").repeatable();
pub(crate) const H_COMMAND: Flag = Flag::new(
    "h_command",
    ValueKind::Assignment,
    "NAME=CMD",
    "Your heuristic h=NAME, from a program that reads a board a line and writes a number a line",
)
.repeatable();
pub(crate) const H_TARGETS: Flag = Flag::switch(
    "h_targets",
    "The programs of --h-command read a board, a tab and a goal on each line, as a search from both ends needs",
);
pub(crate) const SOLVERS: Flag = Flag::new(
    "solver",
    ValueKind::Assignment,
    "NAME=CMD",
    "Your solver, as a program that reads a board a line and writes its moves, as for `grade`",
)
.repeatable();
pub(crate) const RESULTS: Flag = Flag::new(
    "results",
    ValueKind::Assignment,
    "NAME=F",
    "Your solver, as a table with the columns board, and moves or length; its boards are the starts unless others are given",
)
.repeatable();
pub(crate) const MAX_NODES: Flag = Flag::count(
    "max_nodes",
    "Give up on a start rather than expand more nodes than this [default: 10 million or a billion]",
);
pub(crate) const TIME_LIMIT: Flag = Flag::new(
    "time_limit",
    ValueKind::Seconds,
    "SECONDS",
    "Seconds to spend on solving or proving one board [default: 30, and building a database is not counted]",
);
pub(crate) const BEST_MOVES: Flag = Flag::switch(
    "best_moves",
    "Find every best next move, and count the optimal solutions, even where there is no table",
);

pub(crate) const SHOW_BOARDS: Flag = Flag::switch("boards", "Show the board after each move");
pub(crate) const SVG: Flag = Flag::path("svg", "F.svg", "Draw one board's solution");
pub(crate) const REPORT: Flag =
    Flag::path("report", "F.html", "Write a self-contained HTML report");
pub(crate) const PLOTS: Flag =
    Flag::path("plots", "DIR", "Write each figure of the report as its own SVG file");
pub(crate) const OUTPUT: Flag = Flag::path("output", "F", "The file to write").letter('o');
