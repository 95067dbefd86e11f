//! Axes, legends and the few kinds of plot that reports use.

use super::drawing::{FAINT, svg, text_width};
use super::words::short;
use crate::error::grouped;
use maud::{Markup, html};

/// Narrow enough that 14-pixel text is still legible when the plot is shrunk to fit a phone.
const WIDTH: f64 = 420.0;
const HEIGHT: f64 = 230.0;
pub(super) const LEFT: f64 = 66.0;
pub(super) const RIGHT: f64 = WIDTH - 20.0;
const GRID: &str = "#e4e8ec";

/// Okabe and Ito's colour-blind-safe set, with their yellow traded for a wine that shows on white.
const COLOURS: [&str; 8] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222", "#882255"];
const MARKERS: [&str; 4] = [
    "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
    "M-4.5-4.5h9v9h-9z",
    "M0-6L6 0L0 6L-6 0z",
    "M0-6L6 5H-6z",
];

pub(super) fn colour(series: usize) -> &'static str {
    COLOURS[series % COLOURS.len()]
}

/// Shapes differ as well as colours, for pages printed in grey.
fn marker(series: usize, x: f64, y: f64, scale: f64) -> Markup {
    html! {
        path d=(MARKERS[(series + series / 8) % 4]) transform={ "translate(" (x) " " (y) ") scale(" (scale) ")" }
            fill=(colour(series)) fill-opacity="0.85" stroke="#fff" stroke-width="0.6" {}
    }
}

/// A large one that others show through. Those that coincide differ in size as well as shape.
pub(super) fn outlined_marker(series: usize, x: f64, y: f64) -> Markup {
    let scale = if series % 8 < 4 { 1.4 } else { 0.85 };
    html! {
        path d=(MARKERS[(series + series / 8) % 4]) transform={ "translate(" (x) " " (y) ") scale(" (scale) ")" }
            fill=(colour(series)) fill-opacity="0.2" stroke=(colour(series)) stroke-width="1.4" {}
    }
}

fn tenth(number: f64) -> f64 {
    (number * 10.0).round() / 10.0
}

pub(super) struct Axis {
    title: String,
    range: (f64, f64),
    is_log: bool,
    ticks: Vec<(f64, String)>,
}

fn round_step(span: f64, most: f64) -> f64 {
    let unit = 10f64.powf((span / most).log10().floor());
    [1.0, 2.0, 5.0, 10.0]
        .into_iter()
        .map(|it| it * unit)
        .find(|it| span / it <= most)
        .unwrap_or(unit)
        .max(1.0)
}

impl Axis {
    /// From 0 to a round number.
    pub fn linear(title: &str, max: f64) -> Axis {
        let step = round_step(max.max(1.0), 6.0);
        let steps = (max.max(1.0) / step).ceil();
        let ticks =
            (0..=steps as u32).map(|it| f64::from(it) * step).map(|it| (it, short(it))).collect();
        Axis { title: title.into(), range: (0.0, steps * step), is_log: false, ticks }
    }

    /// A slot for each whole number from `first` to `last`.
    pub fn slots(title: &str, first: usize, last: usize) -> Axis {
        let step = round_step((last - first).max(1) as f64, 9.0) as usize;
        let ticks = (first..=last)
            .filter(|it| it % step == 0)
            .map(|it| (it as f64, it.to_string()))
            .collect();
        Axis {
            title: title.into(),
            range: (first as f64 - 0.7, last as f64 + 0.7),
            is_log: false,
            ticks,
        }
    }

    /// Whole powers of ten around the values. Anything below 1 is drawn at 1.
    pub fn log(title: &str, min: f64, max: f64) -> Axis {
        let low = min.max(1.0).log10().floor();
        let high = max.max(1.0).log10().ceil().max(low + 1.0);
        let powers = (low as i32..=high as i32).step_by(((high - low) / 7.0).ceil() as usize);
        let ticks = powers.map(|it| 10f64.powi(it)).map(|it| (it, short(it))).collect();
        Axis { title: format!("{title} (log scale)"), range: (low, high), is_log: true, ticks }
    }

    /// A row of slots, some of them named.
    pub fn named(title: &str, names: &[Option<String>]) -> Axis {
        let ticks = names
            .iter()
            .enumerate()
            .filter_map(|(place, name)| Some((place as f64, name.clone()?)))
            .collect();
        Axis { title: title.into(), range: (-0.5, names.len() as f64 - 0.5), is_log: false, ticks }
    }

    fn share(&self, value: f64) -> f64 {
        let value = if self.is_log { value.max(1.0).log10() } else { value };
        (value - self.range.0) / (self.range.1 - self.range.0)
    }
}

/// A plot's frame, which turns values into pixels.
pub(super) struct Plot<'a> {
    x: Axis,
    y: Axis,
    legend: Vec<(f64, f64, &'a str)>,
    pub top: f64,
    pub bottom: f64,
}

/// For each x: the low end of the band, the line, and the high end.
pub(super) type Band = Vec<(f64, [f64; 3])>;

impl<'a> Plot<'a> {
    pub fn new(x: Axis, y: Axis, labels: &'a [String]) -> Self {
        let (mut legend, mut left, mut line) = (Vec::new(), LEFT, 16.0);
        for label in labels {
            if left > LEFT && left + 16.0 + text_width(label) > WIDTH {
                (left, line) = (LEFT, line + 20.0);
            }
            legend.push((left, line, label.as_str()));
            left += text_width(label).round() + 34.0;
        }
        let top = if labels.is_empty() { 16.0 } else { line + 20.0 };
        Plot { x, y, legend, top, bottom: top + HEIGHT }
    }

    /// Leaves this much room above it, for a key of its own.
    pub fn lowered(self, room: f64) -> Self {
        Plot { top: self.top + room, bottom: self.bottom + room, ..self }
    }

    pub fn x(&self, value: f64) -> f64 {
        tenth(LEFT + self.x.share(value) * (RIGHT - LEFT))
    }

    pub fn y(&self, value: f64) -> f64 {
        tenth(self.bottom - self.y.share(value) * (self.bottom - self.top))
    }

    /// The rectangle between two corners, given as values.
    pub fn block(&self, x: (f64, f64), y: (f64, f64), fill: &str, tip: &str) -> Markup {
        let (width, height) = (self.x(x.1) - self.x(x.0), (self.y(y.0) - self.y(y.1)).max(1.0));
        html! {
            rect x=(self.x(x.0)) y=(tenth(self.y(y.0) - height)) width=(tenth(width)) height=(tenth(height)) fill=(fill) {
                title { (tip) }
            }
        }
    }

    /// How many lines the names along the x axis take turns between, so that none meets the next.
    fn tick_lines(&self) -> usize {
        let collide = |lines: usize| {
            self.x.ticks.iter().zip(&self.x.ticks[lines.min(self.x.ticks.len())..]).any(
                |(left, right)| {
                    self.x(right.0) - self.x(left.0)
                        < 0.56 * (text_width(&left.1) + text_width(&right.1))
                },
            )
        };
        (1..4).find(|&lines| !collide(lines)).unwrap_or(4)
    }

    pub fn finish(&self, title: &str, description: &str, marks: Markup) -> Markup {
        let (top, bottom) = (self.top, self.bottom);
        let lines = self.tick_lines();
        let drop = |tick: usize| 17.0 * (tick % lines) as f64;
        let axis_bottom = bottom + drop(lines - 1);
        let content = html! {
            @for (series, &(x, y, label)) in self.legend.iter().enumerate() {
                (marker(series, x + 6.0, y - 5.0, 1.0))
                text x=(x + 16.0) y=(y) { (label) }
            }
            g fill=(FAINT) {
                @for (value, name) in &self.y.ticks {
                    path d={ "M" (LEFT) " " (self.y(*value)) "H" (RIGHT) } stroke=(GRID) {}
                    text x=(LEFT - 7.0) y=(self.y(*value) + 4.0) text-anchor="end" { (name) }
                }
                @for (tick, (value, name)) in self.x.ticks.iter().enumerate() {
                    path d={ "M" (self.x(*value)) " " (bottom) "v" (5.0 + drop(tick)) } stroke=(FAINT) {}
                    text x=(self.x(*value)) y=(bottom + 19.0 + drop(tick)) text-anchor="middle" { (name) }
                }
            }
            (marks)
            path d={ "M" (LEFT) " " (bottom) "H" (RIGHT) } stroke=(FAINT) {}
            text x=((LEFT + RIGHT) / 2.0) y=(axis_bottom + 42.0) text-anchor="middle" { (self.x.title) }
            text transform={ "translate(16 " ((top + bottom) / 2.0) ") rotate(-90)" } text-anchor="middle" { (self.y.title) }
        };
        let description = format!("{} against {}. {description}", self.y.title, self.x.title);
        svg(WIDTH, axis_bottom + 52.0, title, &description, content)
    }
}

pub(super) fn bars(title: &str, axes: [&str; 2], counts: &[u64]) -> Markup {
    let most = counts.iter().max().map_or(1.0, |&it| it as f64);
    let plot = Plot::new(
        Axis::slots(axes[0], 0, counts.len().max(1) - 1),
        Axis::linear(axes[1], most),
        &[],
    );
    let marks = html! {
        @for (place, &count) in counts.iter().enumerate().filter(|it| *it.1 > 0) {
            (plot.block((place as f64 - 0.42, place as f64 + 0.42), (0.0, count as f64), "#64748b", &format!("{place}: {}", grouped(count))))
        }
    };
    let tallest = counts.iter().position(|&count| count as f64 == most).unwrap_or(0);
    let description = format!(
        "The bars run to {}, and the tallest is {} at {tallest}.",
        counts.len().max(1) - 1,
        grouped(most as u64)
    );
    plot.finish(title, &description, marks)
}

pub(super) fn bands(title: &str, axes: [&str; 2], labels: &[String], bands: &[Band]) -> Markup {
    let points = || bands.iter().flatten();
    let (first, last) =
        points().fold((f64::MAX, 0f64), |(first, last), it| (first.min(it.0), last.max(it.0)));
    let (low, high) =
        points().fold((f64::MAX, 1f64), |(low, high), it| (low.min(it.1[0]), high.max(it.1[2])));
    let plot = Plot::new(
        Axis::slots(axes[0], first.min(last) as usize, last as usize),
        Axis::log(axes[1], low.min(high), high),
        labels,
    );
    let points = |band: &mut dyn Iterator<Item = &(f64, [f64; 3])>, part: usize| -> String {
        band.map(|it| format!("{},{} ", plot.x(it.0), plot.y(it.1[part]))).collect()
    };
    let marks = html! {
        @for (series, band) in bands.iter().enumerate() {
            polygon points={ (points(&mut band.iter(), 0)) (points(&mut band.iter().rev(), 2)) } fill=(colour(series))
                fill-opacity=(if bands.len() > 4 { 0.09 } else { 0.16 }) {}
        }
        @for (series, band) in bands.iter().enumerate() {
            polyline points=(points(&mut band.iter(), 1)) fill="none" stroke=(colour(series)) stroke-width="2" stroke-linejoin="round" {}
            @for (x, [_, middle, _]) in band.iter().step_by(band.len() / 41 + 1) { (marker(series, plot.x(*x), plot.y(*middle), 0.65)) }
        }
    };
    let describe = |(series, band): (usize, &Band)| {
        let name = labels.get(series).map_or("The line", String::as_str);
        let point =
            |(x, [_, middle, _]): &(f64, [f64; 3])| format!("{} at {x}", grouped(*middle as u128));
        let highest = band.iter().max_by(|a, b| a.1[1].total_cmp(&b.1[1]))?;
        Some(format!(
            "{name} starts with {}, and is highest with {}. ",
            point(band.first()?),
            point(highest)
        ))
    };
    let description: String = bands.iter().enumerate().filter_map(describe).collect();
    plot.finish(title, description.trim_end(), marks)
}

/// A histogram for each series, one above the other on a shared axis. `spans` are the bins' ends.
pub(super) fn ridges(
    title: &str,
    description: &str,
    x: Axis,
    labels: &[String],
    spans: &[(f64, f64)],
    counts: &[Vec<u64>],
) -> Markup {
    let rows = labels.len() as f64;
    let y = Axis {
        title: "share of starts".into(),
        range: (0.0, rows),
        is_log: false,
        ticks: Vec::new(),
    };
    let mut plot = Plot::new(x, y, &[]);
    plot.bottom = plot.top + (62.0 * rows).max(HEIGHT + 20.0).min(160.0 * rows);
    let room = 1.0 - 24.0 * rows / (plot.bottom - plot.top);
    let marks = html! {
        @for (series, counts) in counts.iter().enumerate() {
            @let floor = rows - 1.0 - series as f64;
            @let (total, most) = (counts.iter().sum::<u64>(), counts.iter().copied().max().unwrap_or(0));
            path d={ "M" (LEFT) " " (plot.y(floor)) "H" (RIGHT) } stroke="#b8c2cc" {}
            (marker(series, LEFT + 6.0, plot.y(floor + room) - 10.0, 0.9))
            text x=(LEFT + 16.0) y=(plot.y(floor + room) - 5.0) font-weight="bold" {
                (labels[series]) @if total == 0 { ": no start solved" }
            }
            @if total > 0 {
                path d={ "M" (LEFT) " " (plot.y(floor + room)) "H" (RIGHT) } stroke=(GRID) {}
                text x=(LEFT - 7.0) y=(plot.y(floor + room) + 5.0) text-anchor="end" fill=(FAINT) {
                    ((100.0 * most as f64 / total as f64).round()) "%"
                }
            }
            @for (&span, &count) in spans.iter().zip(counts).filter(|it| *it.1 > 0) {
                (plot.block(span, (floor, floor + room * count as f64 / most as f64), colour(series), &grouped(count)))
            }
        }
    };
    plot.finish(title, description, marks)
}
