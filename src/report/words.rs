//! Numbers and boards as people like to read them.

use crate::error::grouped;
use crate::notation::Notation;
use crate::puzzle::{Board, GOAL_NAMES};

/// Stands where there is no figure.
pub(crate) const NONE: &str = "–";

/// With separators, or in powers of ten past a quadrillion.
pub(crate) fn count(number: Option<impl Into<u128>>) -> String {
    match number.map(Into::into) {
        Some(number @ ..1_000_000_000_000_000) => grouped(number),
        Some(number) => format!("{:.3e}", number as f64),
        None => NONE.into(),
    }
}

/// Two or three significant figures, and all whole digits.
pub(crate) fn decimal(number: Option<f64>) -> String {
    match number {
        None => NONE.into(),
        Some(0.0) => "0".into(),
        Some(number @ ..0.0) => format!("-{}", decimal(Some(-number))),
        Some(number @ ..0.1) => format!("{number:.*}", 1 + (-number.log10()).ceil() as usize),
        Some(number @ ..10.0) => format!("{number:.2}"),
        Some(number @ ..999.95) => format!("{number:.1}"),
        Some(number) => count(Some(number.round() as u128)),
    }
}

/// Never rounds to 0% or 100%, since those say "none" and "all".
pub(crate) fn share(part: u64, whole: u64) -> String {
    match 100.0 * part as f64 / whole as f64 {
        _ if whole == 0 => NONE.into(),
        _ if part == 0 => "0%".into(),
        _ if part == whole => "100%".into(),
        ..0.01 => "<0.01%".into(),
        99.99.. => ">99.99%".into(),
        percent => format!("{percent:.2}%"),
    }
}

/// `1`, `10`, `100`, `1k`, ..., for axes.
pub(crate) fn short(number: f64) -> String {
    let units = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
    let rounded = |it: f64| (it * 1e6).round() / 1e6;
    match units.into_iter().find(|it| number >= it.0) {
        _ if number >= 1e15 => format!("{number:.0e}"),
        Some((size, unit)) => format!("{}{unit}", rounded(number / size)),
        None => rounded(number).to_string(),
    }
}

/// `1 move`, `2 moves`.
pub(crate) fn plural(number: impl Into<u128>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", count(Some(number)), if number == 1 { "" } else { "s" })
}

pub(crate) fn duration(seconds: f64) -> String {
    let units = [(86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes")];
    let (size, unit) =
        units.into_iter().find(|it| seconds >= 2.0 * it.0).unwrap_or((1.0, "seconds"));
    format!("{} {unit}", decimal(Some(seconds / size)))
}

/// The line that opens all text output.
pub(crate) fn heading(goal: &Board, notation: Notation) -> String {
    format!("{} puzzle, goal {goal} ({})", goal.shape(), notation.meaning())
}

pub(crate) fn goal_name(goal: &Board) -> Option<&'static str> {
    GOAL_NAMES.into_iter().find(|name| Board::named_goal(name, goal.shape()).as_ref() == Some(goal))
}

/// A word of a shell command.
pub(crate) fn quoted(word: &str) -> String {
    let is_plain = !word.is_empty()
        && word.chars().all(|it| it.is_ascii_alphanumeric() || "-_./:=,+".contains(it));
    if is_plain {
        word.into()
    } else {
        shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or_default().into()
    }
}

/// The goal as the value of `--goal`.
pub(crate) fn goal_argument(goal: &Board) -> String {
    goal_name(goal).map_or_else(|| quoted(&goal.to_string()), str::to_owned)
}

/// Why `board` cannot reach `goal`, and the named goals that it can reach.
pub(crate) fn unsolvable_reason(board: &Board, goal: &Board) -> String {
    let shape = board.shape();
    let sum = |it: &Board| match shape.columns() % 2 {
        1 => format!("{}", it.inversions()),
        _ => format!("{} + {}", it.inversions(), it.blank() / shape.columns()),
    };
    let what = if shape.columns() % 2 == 1 { "inversions" } else { "inversions + the blank's row" };
    let reaches =
        |name: &&str| Board::named_goal(name, shape).is_some_and(|it| board.can_reach(&it));
    let others: Vec<_> =
        GOAL_NAMES.into_iter().filter(reaches).map(|it| format!("--goal {it}")).collect();
    let advice = if others.is_empty() {
        String::new()
    } else {
        format!("; it can reach {}", others.join(" and "))
    };
    format!(
        "no move changes the parity of {what}, and the board has {}, the goal {}{advice}",
        sum(board),
        sum(goal)
    )
}

/// Captioned boards side by side, wrapped to a terminal's width.
pub(crate) fn boards_in_rows(boards: &[(String, Board)]) -> String {
    let Some((_, first)) = boards.first() else { return String::new() };
    let (shape, digits) = (first.shape(), (first.tiles().len() - 1).to_string().len());
    let captions = boards.iter().map(|it| it.0.chars().count());
    let width = captions.max().unwrap_or(0).max(shape.columns() * (digits + 1) - 1) + 3;
    let tile = |&tile: &u8| {
        if tile == 0 { format!("{:>digits$}", "_") } else { format!("{tile:>digits$}") }
    };
    let band = |boards: &[(String, Board)]| {
        let line = |row: usize| {
            let part = |(caption, board): &(String, Board)| match row.checked_sub(1) {
                None => caption.clone(),
                Some(row) => board.tiles()[row * shape.columns()..][..shape.columns()]
                    .iter()
                    .map(tile)
                    .collect::<Vec<_>>()
                    .join(" "),
            };
            boards
                .iter()
                .map(|it| format!("{:width$}", part(it)))
                .collect::<String>()
                .trim_end()
                .to_owned()
                + "\n"
        };
        (0..=shape.rows()).map(line).collect::<String>()
    };
    boards.chunks((80 / width).max(1)).map(band).collect::<Vec<_>>().join("\n")
}

/// A bar of up to 40 characters. Any count above 0 shows.
pub(crate) fn bar(count: u64, most: u64) -> String {
    let eighths = (320.0 * count as f64 / most as f64).ceil() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// Labelled counts, each with its share of them all and its bar.
pub(crate) fn bar_chart(header: [&str; 2], counts: &[(String, u64)]) -> String {
    let (total, most) =
        (counts.iter().map(|it| it.1).sum(), counts.iter().map(|it| it.1).max().unwrap_or(1));
    let mut grid = super::Grid::new(0, [header[0], header[1], "share"]);
    counts
        .iter()
        .for_each(|(label, count)| grid.row(label, [grouped(*count), share(*count, total)]));
    let bars = [String::new()].into_iter().chain(counts.iter().map(|it| bar(it.1, most)));
    grid.text()
        .lines()
        .zip(bars)
        .map(|(line, bar)| format!("{line}  {bar}").trim_end().to_owned() + "\n")
        .collect()
}
