//! The census of a space, in every format.

use super::page::{Page, card, gallery};
use super::words::{bar_chart, decimal, goal_argument, heading, plural, quoted, share};
use super::{Document, Figure, Grid, Record, Value, plot, record};
use crate::error::grouped;
use crate::notation::Notation;
use crate::table::Census;
use maud::html;

pub(crate) const FIGURES: [&str; 2] = ["states-by-distance", "layer-growth"];
/// How many of the hardest boards are shown to people. JSON has them all.
const HARDEST_SHOWN: usize = 12;

pub(crate) fn record(census: &Census) -> Record {
    let solutions = census
        .solutions
        .map(|it| record! { "total" => it.total, "max" => it.max, "unique" => it.unique });
    record! {
        "size" => census.goal.shape(),
        "goal" => &census.goal,
        "states" => census.states(),
        "radius" => census.radius(),
        "histogram" => Value::from_iter(census.histogram.iter().copied()),
        "mean_distance" => census.mean_distance(),
        "hardest" => Value::from_iter(&census.hardest),
        "solution_counts" => Value::or_absent(solutions),
    }
}

pub(crate) fn rows(census: &Census) -> Vec<Record> {
    census
        .histogram
        .iter()
        .enumerate()
        .map(|(distance, &states)| record! { "distance" => distance, "states" => states })
        .collect()
}

fn findings(census: &Census) -> Vec<String> {
    let (states, mean) = (grouped(census.states()), census.mean_distance());
    let mut findings = vec![format!(
        "{states} states can reach the goal, in {mean:.2} moves on average and {} at most.",
        census.radius()
    )];
    findings.extend(census.solutions.map(|it| {
        let (total, unique) = (grouped(it.total), grouped(it.unique));
        format!("They have {total} optimal solutions; {unique} states have exactly one, and none has more than {}.", it.max)
    }));
    let (hardest, verb) =
        (census.hardest.len(), if census.hardest.len() == 1 { "needs" } else { "need" });
    let shown = if hardest > HARDEST_SHOWN {
        format!(", of which {HARDEST_SHOWN} are shown")
    } else {
        String::new()
    };
    findings.push(format!(
        "{} {verb} {} moves{shown}.",
        plural(hardest as u64, "board"),
        census.radius()
    ));
    findings
}

pub(crate) fn write(census: &Census, notation: Notation, document: &mut Document) {
    document.lines([heading(&census.goal, notation)]);
    let counts: Vec<_> = census
        .histogram
        .iter()
        .enumerate()
        .map(|(distance, &count)| (distance.to_string(), count))
        .collect();
    document.picture(bar_chart(["distance", "states"], &counts));
    document.lines(
        findings(census)
            .into_iter()
            .chain(census.hardest.iter().take(HARDEST_SHOWN).map(|it| format!("  {it}"))),
    );
}

pub(super) fn distance_figure(histogram: &[u64], noun: &'static str) -> Figure {
    let title = "States by distance";
    let (mut numbers, total) = (Grid::new(0, ["distance", noun, "share"]), histogram.iter().sum());
    histogram.iter().enumerate().for_each(|(distance, &count)| {
        numbers.row(distance, [grouped(count), share(count, total)])
    });
    let caption = format!(
        "Each bar counts the {noun} whose shortest solution has that many moves. An average over all of them mostly reflects the tallest bars."
    );
    Figure {
        name: "states-by-distance",
        title,
        caption,
        svg: plot::bars(title, ["true distance (moves)", noun], histogram),
        numbers,
    }
}

pub(crate) fn figures(census: &Census) -> Vec<Figure> {
    let title = "Growth of the layers";
    let band = census
        .histogram
        .iter()
        .enumerate()
        .map(|(distance, &count)| (distance as f64, [count as f64; 3]))
        .collect();
    let mut numbers = Grid::new(0, ["distance", "states", "times the layer before"]);
    for (distance, pair) in (1..).zip(census.histogram.windows(2)) {
        numbers.row(distance, [grouped(pair[1]), decimal(Some(pair[1] as f64 / pair[0] as f64))]);
    }
    let caption = "The same counts on a log scale. Where the line is straight, each layer is a fixed multiple of the one before; it bends as the space runs out.".into();
    let svg = plot::bands(title, ["true distance (moves)", "states"], &[], &[band]);
    vec![
        distance_figure(&census.histogram, "states"),
        Figure { name: "layer-growth", title, caption, svg, numbers },
    ]
}

pub(crate) fn page(census: &Census, figures: &[Figure]) -> String {
    let (goal, shape) = (goal_argument(&census.goal), census.goal.shape());
    let body = html! {
        (gallery(figures))
        h2 { "The hardest boards" }
        div.starts { @for board in census.hardest.iter().take(HARDEST_SHOWN) {
            (card(board, &plural(census.radius(), "move"), "No board is farther from the goal.",
                &format!("slidespace solve {} --goal {goal}", quoted(&board.to_string()))))
        } }
    };
    Page {
        title: format!("The state space of the {shape} puzzle"),
        lead: format!("All {} states, counted exactly", grouped(census.states())),
        goal: &census.goal,
        notices: Vec::new(),
        findings: findings(census),
        body,
        method: html! { p { "A breadth-first search from the goal reached every state. A move slides one tile." } },
        command: format!("slidespace stats --size {shape} --goal {goal}"),
    }
    .render()
}
