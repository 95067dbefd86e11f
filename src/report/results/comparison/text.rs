//! A comparison on one screen, and its tables for a paper.

use super::histograms::gaps;
use super::{Comparison, Histograms, labels, notices, scope, tables};
use crate::numbers::narrow;
use crate::report::Style;
use crate::report::formats::{Document, Grid, latex};
use crate::report::words::{short, time_taken};

/// The characters of a 3x3 board.
const MAX_BOARD_IN_TABLE: usize = 17;

/// Adds the comparison to `document`, with a table by true distance if `is_by_distance`.
pub(crate) fn write(result: &Comparison, is_by_distance: bool, document: &mut Document) {
    let labels = labels(result);
    document.lines([result.problem().heading(), scope(result)].into_iter().chain(notices(result)));
    let mut specs = Grid::new(2, ["", ""]);
    for (label, summary) in labels.iter().zip(&result.searches) {
        specs.row(label, [summary.search.to_string()]);
    }
    document.grid(&specs);

    let mut summary = tables::summary(result);
    let worst = result.searches.iter().map(|search| {
        search.worst.as_ref().map(|start| start.board.text.clone()).unwrap_or_default()
    });
    // Large boards would make the table too wide.
    if worst.clone().all(|board| board.chars().count() <= MAX_BOARD_IN_TABLE) {
        summary.row("worst start", worst);
        document.grid(&summary);
    } else {
        document.grid(&summary);
        let mut starts = Grid::new(2, ["", "worst start"]);
        for (label, board) in labels.iter().zip(worst) {
            starts.row(label, [board]);
        }
        document.grid(&starts);
    }

    let (expanded, per_decade) = Histograms::logarithmic(result, |summary| &summary.expanded, 60);
    // A bin takes one character. The axis names powers of ten, at least five characters apart.
    let pitch = per_decade * 5usize.div_ceil(per_decade);
    let decades = expanded.tops.iter().step_by(pitch);
    let axis = decades.map(|&top| format!("{:pitch$}", short(top as f64))).collect();
    document.picture(sparklines(
        "expanded",
        axis,
        &labels,
        &expanded,
        BarSize { width: 1, pitch: 1 },
    ));

    let (gaps, names) = gaps(result);
    if names.len() > 1 {
        let pitch = names.iter().map(|name| name.chars().count()).max().unwrap_or(1).max(2);
        let axis = names.iter().map(|name| format!("{name:pitch$}")).collect();
        let size = BarSize { width: pitch - 1, pitch };
        document.picture(sparklines("gap", axis, &labels, &gaps, size));
    }
    for table in &tables::wins(result) {
        document.grid(table);
    }
    if is_by_distance {
        document.grid(&tables::textbook(result));
    }
}

/// The tables, under comments that say what was run.
pub(super) fn latex(result: &Comparison, style: &Style) -> String {
    let specs = labels(result).into_iter().zip(&result.searches);
    let lines = [result.problem().heading(), scope(result)]
        .into_iter()
        .chain(notices(result))
        .chain(specs.map(|(label, summary)| format!("{label} is {}", summary.search)))
        .chain(style.total_time.map(time_taken));
    let comments: String = lines.map(|line| latex::comment(&line)).collect();
    let tables = [tables::summary(result)]
        .into_iter()
        .chain(tables::wins(result))
        .chain(style.by_distance.then(|| tables::textbook(result)));
    comments + &tables.map(|table| table.latex()).collect::<Vec<_>>().join("\n")
}

/// The room that a bar takes, in characters.
struct BarSize {
    width: usize,
    /// From the start of one bar to the start of the next.
    pitch: usize,
}

/// Each search's histogram on one line, scaled to its own tallest bar.
fn sparklines(
    title: &str,
    axis: String,
    labels: &[String],
    histograms: &Histograms,
    BarSize { width, pitch }: BarSize,
) -> String {
    let mut grid = Grid::new(2, [title, &axis]);
    for (label, counts) in labels.iter().zip(&histograms.counts) {
        let most = counts.iter().copied().max().unwrap_or(0).max(1);
        let bar = |&count: &u64| {
            [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"]
                [narrow::<usize>((8 * count).div_ceil(most))]
            .repeat(width)
        };
        grid.row(label, [counts.iter().map(|count| format!("{:pitch$}", bar(count))).collect()]);
    }
    grid.text()
}
