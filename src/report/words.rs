//! Numbers and boards as people like to read them.

use super::formats::Grid;
use crate::domain::{CostKind, Description, StateLayout};
use crate::heuristic::Heuristic;
use crate::heuristic::user::Supplier;
use crate::jobs::compare::SolverInfo;
use crate::jobs::described::PathStep;
use crate::notation::Notation;
use crate::numbers::whole_part;
use crate::search::{Decimal, Search};
use crate::text::grouped;
use crate::tiles::{Board, GOAL_NAMES, Problem};
use std::time::Duration;

/// Shown in place of a missing number.
pub(crate) const NONE: &str = "–";

/// A whole number with thousands separators, or in scientific notation from 10^15 up.
pub(crate) fn count(number: Option<impl Into<u128>>) -> String {
    match number.map(Into::into) {
        Some(number @ ..1_000_000_000_000_000) => grouped(number),
        Some(number) => format!("{:.3e}", number as f64),
        None => NONE.into(),
    }
}

/// A number rounded to a few significant figures, but never to less than its whole digits.
pub(crate) fn decimal(number: Option<f64>) -> String {
    match number {
        None => NONE.into(),
        Some(0.0) => "0".into(),
        Some(number @ ..0.0) => format!("-{}", decimal(Some(-number))),
        Some(number @ ..0.1) => {
            format!("{number:.*}", 1 + whole_part::<usize>((-number.log10()).ceil()))
        }
        Some(number @ ..10.0) => format!("{number:.2}"),
        Some(number @ ..999.95) => format!("{number:.1}"),
        Some(number) => count(Some(whole_part::<u128>(number.round()))),
    }
}

/// `part` as a percentage of `whole`. It never rounds to 0% or 100%, since those say "none" and
/// "all".
pub(crate) fn share(part: u64, whole: u64) -> String {
    if whole == 0 {
        return NONE.into();
    }
    if part == 0 {
        return "0%".into();
    }
    if part == whole {
        return "100%".into();
    }
    match 100.0 * part as f64 / whole as f64 {
        ..0.01 => "<0.01%".into(),
        99.99.. => ">99.99%".into(),
        percent => format!("{percent:.2}%"),
    }
}

/// `1`, `10`, `100`, `1k`, ..., for axes.
pub(crate) fn short(number: f64) -> String {
    if number >= 1e15 {
        return format!("{number:.0e}");
    }
    let units = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
    let rounded = |value: f64| (value * 1e6).round() / 1e6;
    match units.into_iter().find(|&(size, _)| number >= size) {
        Some((size, unit)) => format!("{}{unit}", rounded(number / size)),
        None => rounded(number).to_string(),
    }
}

/// `1 move`, `2 moves`.
pub(crate) fn plural(number: impl Into<u128>, noun: &str) -> String {
    let mut text = String::new();
    write_plural(number, noun, &mut text);
    text
}

pub(crate) fn write_plural(number: impl Into<u128>, noun: &str, text: &mut String) {
    let number = number.into();
    match u8::try_from(number) {
        Ok(small) => *text += itoa::Buffer::new().format(small),
        Err(_) => *text += &count(Some(number)),
    }
    text.extend([" ", noun, if number == 1 { "" } else { "s" }]);
}

/// `a, b or c`, with any word for the `or`.
pub(crate) fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        _ => items.concat(),
    }
}

/// A time in the largest unit of which it has at least two, or else in seconds.
pub(crate) fn duration(seconds: f64) -> String {
    let units = [(86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes")];
    let (size, unit) =
        units.into_iter().find(|&(size, _)| seconds >= 2.0 * size).unwrap_or((1.0, "seconds"));
    format!("{} {unit}", decimal(Some(seconds / size)))
}

pub(crate) fn time_taken(time: Duration) -> String {
    format!("Took {:.3} s.", time.as_secs_f64())
}

/// The line that opens all text output about the sliding tiles.
pub(crate) fn heading(problem: &Problem, notation: Notation) -> String {
    problem.described(notation).heading()
}

impl Description {
    /// The line that opens all text output.
    pub(crate) fn heading(&self) -> String {
        let mut name = self.name.clone();
        name[..1].make_ascii_uppercase();
        format!("{name}, goal {} ({})", self.terms, self.notation)
    }

    /// The size of a solution: `5 moves`, `3 moves (5 slides)` or `5 moves at cost 23`.
    pub(crate) fn path_cost(&self, length: usize, cost: u64) -> String {
        let length = length as u64;
        match self.cost_kind {
            CostKind::Unit => plural(length, "move"),
            CostKind::Runs => format!("{} ({})", plural(cost, "move"), plural(length, "slide")),
            CostKind::Prices => {
                format!("{} at cost {}", plural(length, "move"), self.cost_unit.shown(cost))
            }
        }
    }

    /// `5 moves`, or under prices `a cost of 23`, for a number that is written already.
    pub(crate) fn amount(&self, number: &str) -> String {
        match number {
            _ if self.has_prices() => format!("a cost of {number}"),
            "1" => "1 move".into(),
            _ => format!("{number} moves"),
        }
    }

    /// The title of an axis of distances.
    pub(crate) fn distance_title(&self) -> &'static str {
        if self.has_prices() { "true distance (cost)" } else { "true distance (moves)" }
    }

    /// The flags that give this puzzle to a command that has a board.
    pub(crate) fn flags(&self) -> String {
        let flag = |(name, value): &(&str, Option<String>)| match value.as_deref() {
            None => format!("--{name}"),
            // On its own it would be taken for a flag.
            Some(value) if value.starts_with('-') => format!("--{name}={}", quoted(value)),
            Some(value) => format!("--{name} {}", quoted(value)),
        };
        self.flags.iter().map(flag).collect::<Vec<_>>().join(" ")
    }

    /// The same for a command that has none.
    pub(crate) fn flags_with_size(&self) -> String {
        let size = self.needs_size.then(|| format!("--size {} ", self.size));
        size.unwrap_or_default() + &self.flags()
    }

    /// The tool's `command` about one state, with `more` flags. `None` if no flag gives the puzzle.
    pub(crate) fn command_from(&self, command: &str, state: &str, more: &str) -> Option<String> {
        let (flags, word) = (self.flags(), quoted(state));
        (!self.flags.is_empty()).then(|| match state.starts_with('-') {
            true => format!("slidespace {command} {flags}{more} -- {word}"),
            false => format!("slidespace {command} {word} {flags}{more}"),
        })
    }

    /// The tool's `command` about the whole puzzle.
    pub(crate) fn command(&self, command: &str, more: &str) -> Option<String> {
        (!self.flags.is_empty())
            .then(|| format!("slidespace {command} {}{more}", self.flags_with_size()))
    }
}

/// Its algorithm as it is called within a sentence, such as `A*` or `breadth-first search`.
pub(crate) fn algorithm_in_words(search: &Search) -> String {
    let name = search.algorithm.full_name;
    match name.chars().nth(1) {
        Some(second) if second.is_lowercase() => name[..1].to_lowercase() + &name[1..],
        _ => name.trim_end_matches(" search").into(),
    }
}

/// An algorithm and its heuristic as a textbook calls them, such as `A* with Manhattan distance`.
pub(crate) fn search_in_words(search: &Search) -> String {
    let name = algorithm_in_words(search);
    let heuristic = match search.heuristic.to_string().as_str() {
        _ if !search.algorithm.is_informed() => return name,
        "zero" => "no heuristic".into(),
        "manhattan" => "Manhattan distance".into(),
        "misplaced" => "misplaced tiles".into(),
        "euclidean" => "Euclidean distance".into(),
        "linear-conflict" => "linear conflicts".into(),
        "row-column" => "the tiles out of their row and column".into(),
        "manhattan-with-blank" => "a Manhattan distance that counts the blank".into(),
        "misplaced-with-blank" => "misplaced tiles that count the blank".into(),
        "linear-conflict-pairs" => "linear conflicts that count pairs".into(),
        other => format!("the heuristic {other}"),
    };
    let weight =
        (search.weight != Decimal::ONE).then(|| format!(" and the weight {}", search.weight));
    format!("{name} with {heuristic}{}", weight.unwrap_or_default())
}

/// `word` as one argument of a shell command, quoted only if it needs to be.
pub(crate) fn quoted(word: &str) -> String {
    let is_safe =
        |character: char| character.is_ascii_alphanumeric() || "-_./:=,+".contains(character);
    let is_plain = !word.is_empty() && word.chars().all(is_safe);
    if is_plain {
        word.into()
    } else {
        shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or_default().into()
    }
}

/// `--goal`, and `--cost` if moves do not each cost 1.
pub(crate) fn problem_flags(problem: &Problem) -> String {
    problem.described(Notation::default()).flags()
}

/// The flags that give these heuristics their values, each with a space before it.
pub(crate) fn supply_flags<'a>(heuristics: impl IntoIterator<Item = &'a Heuristic>) -> String {
    let mut has_targets = false;
    let flag = |heuristic: &Heuristic| {
        let (flag, source) = match heuristic.supply()? {
            Supplier::File(path) => ("--h-values", path),
            Supplier::Command(command) => ("--h-command", command),
        };
        has_targets |= heuristic.takes_targets();
        Some(format!(" {flag}={}", quoted(&format!("{heuristic}={source}"))))
    };
    let flags: String = heuristics.into_iter().filter_map(flag).collect();
    flags + if has_targets { " --h-targets" } else { "" }
}

/// The flags that give a comparison these solvers, each after a space.
pub(crate) fn solver_flags(solvers: &[SolverInfo]) -> String {
    let flag = |solver: &SolverInfo| {
        let (flag, source) = match solver.supply.as_ref()? {
            Supplier::File(path) => ("--results", path),
            Supplier::Command(command) => ("--solver", command),
        };
        Some(format!(" {flag}={}", quoted(&format!("{}={source}", solver.name))))
    };
    solvers.iter().filter_map(flag).collect()
}

/// The first few of `count` things.
pub(crate) fn some_of(things: impl Iterator<Item = String>, count: u64) -> String {
    const NAMED: usize = 5;
    let mut named: Vec<_> = things.take(NAMED).collect();
    let rest = count.saturating_sub(named.len() as u64);
    named.extend((rest > 0).then(|| format!("{} more", grouped(rest))));
    listed(&named, "and")
}

/// Why `board` cannot reach the goal, and the flags for the named goals that it can reach.
pub(crate) fn unsolvable_reason(board: &Board, problem: &Problem) -> String {
    let reason = parity_reason(board, problem);
    let others: Vec<_> = reachable_goals(board).map(|name| format!("--goal {name}")).collect();
    if others.is_empty() {
        reason
    } else {
        format!("{reason}; it can reach {}", others.join(" and "))
    }
}

pub(super) fn parity_reason(board: &Board, problem: &Problem) -> String {
    let shape = board.shape();
    let has_odd_width = shape.columns() % 2 == 1;
    let sum = |board: &Board| {
        if has_odd_width {
            format!("{}", board.inversions())
        } else {
            format!("{} + {}", board.inversions(), board.blank() / shape.columns())
        }
    };
    let what = if has_odd_width { "inversions" } else { "inversions + the blank's row" };
    format!(
        "no move changes the parity of {what}, and the board has {}, the goal {}",
        sum(board),
        sum(problem.goal())
    )
}

/// The names of those goals that have one, and that `board` can reach.
pub(super) fn reachable_goals(board: &Board) -> impl Iterator<Item = &'static str> {
    let reaches = |name: &&str| {
        Board::named_goal(name, board.shape()).is_some_and(|goal| board.can_reach(&goal))
    };
    GOAL_NAMES.into_iter().filter(reaches)
}

/// The lines of a state as it is drawn in text.
pub(crate) fn state_lines(layout: StateLayout, state: &str) -> Vec<String> {
    if layout != StateLayout::Grid {
        return vec![state.into()];
    }
    let digits = state.split([' ', '/']).map(str::len).max().unwrap_or(1);
    let tile = |tile| format!("{:>digits$}", if tile == "0" { "_" } else { tile });
    state.split('/').map(|row| row.split(' ').map(tile).collect::<Vec<_>>().join(" ")).collect()
}

/// States side by side, each under its caption, wrapped to a terminal's width.
pub(crate) fn states_in_rows(
    layout: StateLayout,
    states: impl Iterator<Item = PathStep>,
) -> String {
    let panel = |PathStep { name, state }| [vec![name], state_lines(layout, &state)].concat();
    let panels: Vec<_> = states.map(panel).collect();
    let width = panels.iter().flatten().map(|line| line.chars().count()).max().unwrap_or(0) + 3;
    let side_by_side = |panels: &[Vec<String>]| -> String {
        let line = |row: usize| {
            let line: String =
                panels.iter().map(|panel| format!("{:width$}", panel[row])).collect();
            line.trim_end().to_owned() + "\n"
        };
        (0..panels[0].len()).map(line).collect()
    };
    panels.chunks((80 / width).max(1)).map(side_by_side).collect::<Vec<_>>().join("\n")
}

/// A bar of up to 40 characters. Any count above 0 shows.
pub(crate) fn bar(count: u64, most: u64) -> String {
    let eighths = whole_part::<usize>((320.0 * count as f64 / most as f64).ceil());
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// One line of a [`bar_chart`].
pub(crate) struct LabelledCount {
    pub label: String,
    pub count: u64,
}

/// A table of counts, each with its share of them all and its bar.
pub(crate) fn bar_chart(
    label_heading: &str,
    count_heading: &str,
    lines: &[LabelledCount],
) -> String {
    let counts = || lines.iter().map(|line| line.count);
    let total = counts().sum();
    let most = counts().max().unwrap_or(1);
    let mut grid = Grid::new(0, [label_heading, count_heading, "share"]);
    for LabelledCount { label, count } in lines {
        grid.row(label, [grouped(*count), share(*count, total)]);
    }
    // The header has no bar.
    let bars = [String::new()].into_iter().chain(counts().map(|count| bar(count, most)));
    grid.text()
        .lines()
        .zip(bars)
        .map(|(line, bar)| format!("{line}  {bar}").trim_end().to_owned() + "\n")
        .collect()
}
