//! A comparison on one screen.

use super::histograms::{Histograms, gaps};
use super::{labels, notices, scope, tables};
use crate::analysis::Comparison;
use crate::notation::Notation;
use crate::report::words::{heading, short};
use crate::report::{Document, Grid};

pub(crate) fn write(
    result: &Comparison,
    notation: Notation,
    is_by_distance: bool,
    document: &mut Document,
) {
    let labels = labels(result);
    document
        .lines([heading(&result.goal, notation), scope(result)].into_iter().chain(notices(result)));
    let mut specs = Grid::new(2, ["", ""]);
    labels
        .iter()
        .zip(&result.searches)
        .for_each(|(label, it)| specs.row(label, [it.search.to_string()]));
    document.grid(&specs);

    let mut summary = tables::summary(result);
    let worst = result
        .searches
        .iter()
        .map(|it| it.worst.as_ref().map(|it| it.board.to_string()).unwrap_or_default());
    // Large boards would make the table too wide.
    if result.goal.tiles().len() <= 9 {
        summary.row("worst start", worst);
        document.grid(&summary);
    } else {
        document.grid(&summary);
        let mut starts = Grid::new(2, ["", "worst start"]);
        labels.iter().zip(worst).for_each(|(label, board)| starts.row(label, [board]));
        document.grid(&starts);
    }

    let (expanded, per_decade) = Histograms::logarithmic(result, |it| &it.expanded, 60);
    let decades = expanded.tops.iter().step_by(per_decade).step_by(5usize.div_ceil(per_decade));
    let pitch = per_decade * 5usize.div_ceil(per_decade);
    let axis = decades.map(|&top| format!("{:pitch$}", short(top as f64))).collect();
    document.picture(sparklines("expanded", axis, &labels, &expanded, (1, 1)));
    let (gaps, names) = gaps(result);
    if names.len() > 1 {
        let pitch = names.iter().map(|it| it.chars().count()).max().unwrap_or(1).max(2);
        document.picture(sparklines(
            "gap",
            names.iter().map(|it| format!("{it:pitch$}")).collect(),
            &labels,
            &gaps,
            (pitch - 1, pitch),
        ));
    }
    tables::wins(result).iter().for_each(|it| document.grid(it));
    if is_by_distance {
        document.grid(&tables::textbook(result));
    }
}

/// A histogram a line. Each bar is `width` characters wide, in a slot of `pitch`.
fn sparklines(
    title: &str,
    axis: String,
    labels: &[String],
    histograms: &Histograms,
    (width, pitch): (usize, usize),
) -> String {
    let mut grid = Grid::new(2, [title, &axis]);
    for (label, counts) in labels.iter().zip(&histograms.counts) {
        let most = counts.iter().copied().max().unwrap_or(0).max(1);
        let bar = |&count: &u64| {
            [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"][(8 * count).div_ceil(most) as usize]
                .repeat(width)
        };
        grid.row(label, [counts.iter().map(|it| format!("{:pitch$}", bar(it))).collect()]);
    }
    grid.text()
}
