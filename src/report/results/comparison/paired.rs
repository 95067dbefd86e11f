//! The scatter plot of one search's expansions against another's.

use super::{Comparison, labels, short_label};
use crate::jobs::compare::PairedPoint;
use crate::report::figures::plot::AxisTitles;
use crate::report::figures::{Coordinates, WeightedPoint, paired_scatter};
use crate::report::formats::{Figure, Grid};
use crate::report::words::{NONE, count, decimal};

pub(super) const NAME: &str = "paired-expansions";

/// The last search that counts its expansions, against the first. A user's own solver is the last.
pub(super) fn figure(result: &Comparison) -> Option<Figure> {
    let paired = result.paired.as_ref().filter(|paired| paired.points.len() > 1)?;
    let place = paired.points.iter().rposition(|points| !points.is_empty()).unwrap_or(1);
    let labels = labels(result);
    let (first, own) = (&labels[0], &labels[place]);
    let point = |&PairedPoint { first, own, starts }| WeightedPoint {
        at: Coordinates { x: first as f64, y: own as f64 },
        weight: starts,
    };
    let points: Vec<_> = paired.points[place].iter().map(point).collect();
    let ratio = decimal(result.expansion_ratio(place, 0));
    let mut numbers =
        Grid::new(1, ["search", "starts", "fewer expansions", "geometric mean of the ratio"]);
    let fewer = result.fewer_expansions(place, 0).map_or(NONE.into(), |starts| count(Some(starts)));
    numbers.row(own, [count(Some(paired.ratios[place][0].count)), fewer, ratio.clone()]);
    let short = |place: usize| short_label(&labels[place], &result.searches[place].search);
    let title = "Expansions start by start";
    let description = format!("The geometric mean of the ratio is {ratio}.");
    Some(Figure {
        name: NAME,
        title,
        caption: format!(
            "The nodes that {own} expands against those of {first}, from each start that both solve. Below the diagonal, {own} expands fewer. Starts within about 6% of each other share a dot, which is then darker."
        ),
        svg: paired_scatter(
            "Nodes expanded from each start",
            &description,
            AxisTitles { x: &short(0), y: &short(place) },
            place,
            &points,
        ),
        numbers,
    })
}
