//! Axes, legends and the few kinds of plot that reports use.

use super::drawing::{FAINT, svg, text_width};
use crate::numbers::whole_part;
use crate::report::words::short;
use crate::text::grouped;
use maud::{Markup, html};

/// Narrow enough that 14-pixel text is still legible when the plot is shrunk to fit a phone.
const WIDTH: f64 = 420.0;
/// The height of the area inside the axes, in pixels.
const HEIGHT: f64 = 230.0;
/// The left edge of the area inside the axes, in pixels.
pub(crate) const LEFT: f64 = 66.0;
/// The right edge of that area.
pub(super) const RIGHT: f64 = WIDTH - 20.0;
/// The colour of grid lines.
const GRID: &str = "#e4e8ec";

/// Okabe and Ito's colour-blind-safe set, with their yellow traded for a wine that shows on white.
pub(crate) const COLOURS: [&str; 8] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222", "#882255"];
/// SVG paths around the origin: a circle, a square, a diamond, a triangle, one that points down, a cross, a plus and a star.
const MARKERS: [&str; 8] = [
    "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
    "M-4.5-4.5h9v9h-9z",
    "M0-6L6 0L0 6L-6 0z",
    "M0-6L6 5H-6z",
    "M0 6L6-5H-6z",
    "M-6-4l2-2 4 4 4-4 2 2-4 4 4 4-2 2-4-4-4 4-2-2 4-4z",
    "M-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z",
    "M0-7L2-2H7L3 1.5L4.5 6.5L0 3.5L-4.5 6.5L-3 1.5L-7-2H-2z",
];
/// A line that lies under a dashed one still shows. The first is solid, and no two repeat in step.
const DASHES: [&str; 8] =
    ["none", "9 4", "2 5", "11 3 2 3", "5 6", "14 9", "2 3 2 10", "7 3 2 3 2 12"];
/// With more series than this, their bands would only hide each other.
pub(crate) const MAX_SHADED: usize = 4;
/// The room for a label beside its marker.
const LABEL_WIDTH: f64 = WIDTH - LEFT - 40.0;
const LINE_HEIGHT: f64 = 18.0;

pub(crate) fn colour(series: usize) -> &'static str {
    COLOURS[series % COLOURS.len()]
}

/// The shapes shift by one each time the colours repeat, so that 64 series all look different.
fn marker_shape(series: usize) -> &'static str {
    MARKERS[(series + series / COLOURS.len()) % MARKERS.len()]
}

/// A series' filled marker. Shapes differ as well as colours, for pages printed in grey.
fn marker(series: usize, x: f64, y: f64, scale: f64) -> Markup {
    html! {
        path d=(marker_shape(series)) transform={ "translate(" (x) " " (y) ") scale(" (scale) ")" }
            fill=(colour(series)) fill-opacity="0.85" stroke="#fff" stroke-width="0.6" {}
    }
}

/// A translucent marker, so that several show when they are at the same point.
pub(super) fn outlined_marker(series: usize, x: f64, y: f64) -> Markup {
    html! {
        path d=(marker_shape(series)) transform={ "translate(" (x) " " (y) ") scale(1.25)" }
            fill=(colour(series)) fill-opacity="0.2" stroke=(colour(series)) stroke-width="1.4" {}
    }
}

/// A series' line. The later ones are thinner, so that they leave those below them in sight.
fn line_of(series: usize, points: &str) -> Markup {
    html! {
        polyline points=(points) fill="none" stroke=(colour(series)) stroke-linejoin="round"
            stroke-width=(tenth(2.8 - 0.15 * (series % DASHES.len()) as f64)) stroke-dasharray=(DASHES[series % DASHES.len()]) {}
    }
}

/// A label in lines that each fit beside a marker. A line ends after a comma or a colon where it can.
fn wrapped(label: &str) -> Vec<String> {
    let mut lines = vec![String::new()];
    for piece in label.split_inclusive([',', ':', ' ']) {
        let is_too_long = text_width(piece) > LABEL_WIDTH / 1.1;
        for part in piece.split_inclusive(|_| is_too_long) {
            match lines
                .last_mut()
                .filter(|line| 1.1 * (text_width(line) + text_width(part)) <= LABEL_WIDTH)
            {
                Some(line) => *line += part,
                None => lines.push(part.into()),
            }
        }
    }
    lines
}

/// Those lines, of which the first starts at this pixel.
fn label_text(label: &str, x: f64, y: f64) -> Markup {
    html! { @for (place, line) in wrapped(label).iter().enumerate() { text x=(x) y=(y + LINE_HEIGHT * place as f64) { (line) } } }
}

/// The size of type in which a label fits `room`, if the usual one is too large.
fn shrunk(label: &str, room: f64) -> Option<String> {
    let width = text_width(label);
    (width > room).then(|| format!("{:.0}%", (100.0 * room / width).floor()))
}

/// Rounds a coordinate to one decimal place, which keeps the SVG short.
fn tenth(number: f64) -> f64 {
    (number * 10.0).round() / 10.0
}

/// A stretch of one axis.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub low: f64,
    pub high: f64,
}

impl Extent {
    pub fn around(centre: f64, reach: f64) -> Extent {
        Extent { low: centre - reach, high: centre + reach }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct AxisTitles<'a> {
    pub x: &'a str,
    pub y: &'a str,
}

struct Tick {
    value: f64,
    name: String,
}

impl Tick {
    /// A tick that is named by its value, such as `10k`.
    fn at(value: f64) -> Tick {
        Tick { value, name: short(value) }
    }
}

pub(crate) struct Axis {
    title: String,
    /// The values at its ends or, on a log scale, their logarithms.
    range: Extent,
    is_log: bool,
    ticks: Vec<Tick>,
}

/// The smallest of 1, 2, 5, 10, 20, ... that covers `span` in at most `max_steps` steps.
fn round_step(span: f64, max_steps: f64) -> f64 {
    let unit = 10f64.powf((span / max_steps).log10().floor());
    [1.0, 2.0, 5.0, 10.0]
        .into_iter()
        .map(|factor| factor * unit)
        .find(|step| span / step <= max_steps)
        .unwrap_or(unit)
        .max(1.0)
}

impl Axis {
    /// From 0 to a round number that is at least `max`.
    pub fn linear(title: &str, max: f64) -> Axis {
        let step = round_step(max.max(1.0), 6.0);
        let steps = (max.max(1.0) / step).ceil();
        let ticks =
            (0..=whole_part::<u32>(steps)).map(|place| Tick::at(f64::from(place) * step)).collect();
        let range = Extent { low: 0.0, high: steps * step };
        Axis { title: title.into(), range, is_log: false, ticks }
    }

    /// A slot for each whole number from `first` to `last`.
    pub fn slots(title: &str, first: usize, last: usize) -> Axis {
        let step = whole_part::<usize>(round_step((last - first).max(1) as f64, 9.0));
        let ticks = (first..=last)
            .filter(|slot| slot % step == 0)
            .map(|slot| Tick { value: slot as f64, name: slot.to_string() })
            .collect();
        let range = Extent { low: first as f64 - 0.7, high: last as f64 + 0.7 };
        Axis { title: title.into(), range, is_log: false, ticks }
    }

    /// Whole powers of ten around the values. Anything below 1 is drawn at 1.
    pub fn log(title: &str, min: f64, max: f64) -> Axis {
        let low = min.max(1.0).log10().floor();
        let high = max.max(1.0).log10().ceil().max(low + 1.0);
        let powers = (whole_part::<i32>(low)..=whole_part::<i32>(high))
            .step_by(whole_part::<usize>(((high - low) / 7.0).ceil()));
        let ticks = powers.map(|power| Tick::at(10f64.powi(power))).collect();
        let range = Extent { low, high };
        Axis { title: format!("{title} (log scale)"), range, is_log: true, ticks }
    }

    /// A slot for each of `names`, at the values 0, 1, 2, ... Only those with a name get a tick.
    pub fn named(title: &str, names: &[Option<String>]) -> Axis {
        let ticks = names
            .iter()
            .enumerate()
            .filter_map(|(place, name)| Some(Tick { value: place as f64, name: name.clone()? }))
            .collect();
        let range = Extent { low: -0.5, high: names.len() as f64 - 0.5 };
        Axis { title: title.into(), range, is_log: false, ticks }
    }

    /// How far along the axis `value` lies, from 0 at its low end to 1 at its high end.
    fn share(&self, value: f64) -> f64 {
        let value = if self.is_log { value.max(1.0).log10() } else { value };
        (value - self.range.low) / (self.range.high - self.range.low)
    }
}

/// A series' label in the legend, and the pixel where its line of text starts.
struct LegendLabel<'a> {
    x: f64,
    y: f64,
    label: &'a str,
}

/// A plot's frame, which turns values into pixels.
pub(crate) struct Plot<'a> {
    x: Axis,
    y: Axis,
    legend: Vec<LegendLabel<'a>>,
    /// The top edge of the area inside the axes, in pixels.
    pub top: f64,
    /// The bottom edge of that area.
    pub bottom: f64,
}

/// A line with a shaded range around it.
pub(crate) type Band = Vec<BandPoint>;

/// At one `x`, the line passes through `middle`, and the shading runs from `low` to `high`.
pub(crate) struct BandPoint {
    pub x: f64,
    pub low: f64,
    pub middle: f64,
    pub high: f64,
}

impl BandPoint {
    /// A point with no range around it.
    pub fn exact(x: f64, y: f64) -> BandPoint {
        BandPoint { x, low: y, middle: y, high: y }
    }
}

impl<'a> Plot<'a> {
    /// A frame under a legend of `labels`, one for each series, which wraps over as many lines as
    /// it needs.
    pub fn new(x: Axis, y: Axis, labels: &'a [String]) -> Self {
        let mut legend = Vec::new();
        let (mut left, mut baseline) = (LEFT, 16.0);
        for label in labels {
            if left > LEFT && left + 34.0 + 1.1 * text_width(label) > WIDTH {
                (left, baseline) = (LEFT, baseline + 20.0);
            }
            legend.push(LegendLabel { x: left, y: baseline, label });
            left += (1.1 * text_width(label)).round() + 46.0;
            baseline += LINE_HEIGHT * (wrapped(label).len() - 1) as f64;
        }
        let top = if labels.is_empty() { 16.0 } else { baseline + 20.0 };
        Plot { x, y, legend, top, bottom: top + HEIGHT }
    }

    /// Moves the frame down by `room` pixels, so that the caller can draw a key above it.
    pub fn lowered(self, room: f64) -> Self {
        Plot { top: self.top + room, bottom: self.bottom + room, ..self }
    }

    pub fn x(&self, value: f64) -> f64 {
        tenth(LEFT + self.x.share(value) * (RIGHT - LEFT))
    }

    pub fn y(&self, value: f64) -> f64 {
        tenth(self.bottom - self.y.share(value) * (self.bottom - self.top))
    }

    /// A rectangle over these values, at least a pixel high, with `tip` as its tooltip.
    pub fn block(&self, x: Extent, y: Extent, fill: &str, tip: &str) -> Markup {
        let width = self.x(x.high) - self.x(x.low);
        let height = (self.y(y.low) - self.y(y.high)).max(1.0);
        html! {
            rect x=(self.x(x.low)) y=(tenth(self.y(y.low) - height))
                width=(tenth(width)) height=(tenth(height)) fill=(fill) {
                title { (tip) }
            }
        }
    }

    /// Over how many lines the names on the x axis must be staggered so as not to overlap, up to 4.
    fn tick_lines(&self) -> usize {
        let ticks = &self.x.ticks;
        let overlap = |(left, right): (&Tick, &Tick)| {
            self.x(right.value) - self.x(left.value)
                < 0.56 * (text_width(&left.name) + text_width(&right.name))
        };
        let collide = |lines: usize| ticks.iter().zip(ticks.iter().skip(lines)).any(overlap);
        (1..4).find(|&lines| !collide(lines)).unwrap_or(4)
    }

    /// The whole image: the legend, the axes and the caller's `marks`. The `title` and the
    /// `description` are for screen readers.
    pub fn finish(&self, title: &str, description: &str, marks: Markup) -> Markup {
        let Plot { top, bottom, .. } = *self;
        let lines = self.tick_lines();
        let stagger = |tick: usize| 17.0 * (tick % lines) as f64;
        let axis_bottom = bottom + stagger(lines - 1);
        let content = html! {
            @for (series, &LegendLabel { x, y, label }) in self.legend.iter().enumerate() {
                (line_of(series, &format!("{x},{0} {1},{0}", y - 5.0, x + 30.0)))
                (marker(series, x + 15.0, y - 5.0, 0.9))
                (label_text(label, x + 34.0, y))
            }
            g fill=(FAINT) {
                @for Tick { value, name } in &self.y.ticks {
                    @let y = self.y(*value);
                    path d={ "M" (LEFT) " " (y) "H" (RIGHT) } stroke=(GRID) {}
                    text x=(LEFT - 7.0) y=(y + 4.0) text-anchor="end" { (name) }
                }
                @for (tick, Tick { value, name }) in self.x.ticks.iter().enumerate() {
                    @let x = self.x(*value);
                    path d={ "M" (x) " " (bottom) "v" (5.0 + stagger(tick)) } stroke=(FAINT) {}
                    text x=(x) y=(bottom + 19.0 + stagger(tick)) text-anchor="middle" { (name) }
                }
            }
            (marks)
            path d={ "M" (LEFT) " " (bottom) "H" (RIGHT) } stroke=(FAINT) {}
            text x=((LEFT + RIGHT) / 2.0) y=(axis_bottom + 42.0) text-anchor="middle"
                font-size=[shrunk(&self.x.title, RIGHT - LEFT + 40.0)] {
                (self.x.title)
            }
            text transform={ "translate(16 " ((top + bottom) / 2.0) ") rotate(-90)" }
                text-anchor="middle" font-size=[shrunk(&self.y.title, HEIGHT + 30.0)] { (self.y.title) }
        };
        let description = format!("{} against {}. {description}", self.y.title, self.x.title);
        svg(WIDTH, axis_bottom + 52.0, title, &description, content)
    }
}

/// A bar chart with the first of `counts` at 0, the next at 1, and so on.
pub(crate) fn bars(title: &str, axes: AxisTitles, counts: &[u64]) -> Markup {
    let most = counts.iter().max().map_or(1.0, |&count| count as f64);
    let last = counts.len().max(1) - 1;
    let plot = Plot::new(Axis::slots(axes.x, 0, last), Axis::linear(axes.y, most), &[]);
    let marks = html! {
        @for (place, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
            @let x = Extent::around(place as f64, 0.42);
            @let y = Extent { low: 0.0, high: count as f64 };
            (plot.block(x, y, "#64748b", &format!("{place}: {}", grouped(count))))
        }
    };
    let tallest = counts.iter().position(|&count| count as f64 == most).unwrap_or(0);
    let description = format!(
        "The bars run to {last}, and the tallest is {} at {tallest}.",
        grouped(whole_part::<u64>(most))
    );
    plot.finish(title, &description, marks)
}

/// A band for each series, on a log scale. Without `labels` there is no legend.
pub(crate) fn bands(title: &str, axes: AxisTitles, labels: &[String], bands: &[Band]) -> Markup {
    let points = || bands.iter().flatten();
    let first = points().map(|point| point.x).fold(f64::MAX, f64::min);
    let last = points().map(|point| point.x).fold(0.0, f64::max);
    let low = points().map(|point| point.low).fold(f64::MAX, f64::min);
    let high = points().map(|point| point.high).fold(1.0, f64::max);
    let plot = Plot::new(
        Axis::slots(axes.x, whole_part::<usize>(first.min(last)), whole_part::<usize>(last)),
        Axis::log(axes.y, low.min(high), high),
        labels,
    );
    let vertex = |x: f64, y: f64| format!("{},{} ", plot.x(x), plot.y(y));
    let outline = |band: &Band| -> String {
        let lower = band.iter().map(|point| vertex(point.x, point.low));
        let upper = band.iter().rev().map(|point| vertex(point.x, point.high));
        lower.chain(upper).collect()
    };
    let line = |band: &Band| -> String {
        band.iter().map(|point| vertex(point.x, point.middle)).collect()
    };
    // All shading comes first, so that none covers a line. The series take turns to mark a point, so that no marker covers another.
    let stride =
        |band: &Band| if bands.len() > 2 { bands.len() } else { 1 } * (band.len() / 41 + 1);
    let marks = html! {
        @for (series, band) in bands.iter().enumerate().filter(|_| bands.len() <= MAX_SHADED) {
            polygon points=(outline(band)) fill=(colour(series)) fill-opacity="0.16" {}
        }
        @for (series, band) in bands.iter().enumerate() { (line_of(series, &line(band))) }
        @for (series, band) in bands.iter().enumerate() {
            @let skipped = series * stride(band) / bands.len() % band.len().max(1);
            @for point in band.iter().rev().skip(skipped).step_by(stride(band)) {
                (marker(series, plot.x(point.x), plot.y(point.middle), if bands.len() > 2 { 0.95 } else { 0.65 }))
            }
        }
    };
    let describe = |(series, band): (usize, &Band)| {
        let name = labels.get(series).map_or("The line", String::as_str);
        let point = |BandPoint { x, middle, .. }: &BandPoint| {
            format!("{} at {x}", grouped(whole_part::<u128>(*middle)))
        };
        let highest = band.iter().max_by(|left, right| left.middle.total_cmp(&right.middle))?;
        Some(format!(
            "{name} starts with {}, and is highest with {}. ",
            point(band.first()?),
            point(highest)
        ))
    };
    let description: String = bands.iter().enumerate().filter_map(describe).collect();
    plot.finish(title, description.trim_end(), marks)
}

/// A histogram for each series, one above the other on a shared x axis, and each scaled to its own
/// tallest bar. `spans` are the bins' extents, and `counts` go by series, then by bin. A row with none says `why_empty`.
pub(crate) fn ridges(
    title: &str,
    description: &str,
    x: Axis,
    labels: &[String],
    spans: &[Extent],
    counts: &[Vec<u64>],
    why_empty: &str,
) -> Markup {
    let rows = labels.len() as f64;
    let y = Axis {
        title: "share of starts".into(),
        range: Extent { low: 0.0, high: rows },
        is_log: false,
        ticks: Vec::new(),
    };
    let mut plot = Plot::new(x, y, &[]);
    let lines = labels.iter().map(|label| wrapped(label).len()).max().unwrap_or(1);
    let more_lines = LINE_HEIGHT * (lines - 1) as f64;
    plot.bottom = plot.top + (62.0 * rows).max(HEIGHT + 20.0).min(160.0 * rows) + more_lines * rows;
    // Each row is one unit of y high. Its bars get this much, and the rest is left for its label.
    let room = 1.0 - (24.0 + more_lines) * rows / (plot.bottom - plot.top);
    let marks = html! {
        @for (series, counts) in counts.iter().enumerate() {
            @let floor = rows - 1.0 - series as f64;
            @let total = counts.iter().sum::<u64>();
            @let most = counts.iter().copied().max().unwrap_or(0);
            path d={ "M" (LEFT) " " (plot.y(floor)) "H" (RIGHT) } stroke="#b8c2cc" {}
            (marker(series, LEFT + 6.0, plot.y(floor + room) - more_lines - 10.0, 0.9))
            g font-weight="bold" { (label_text(&labels[series], LEFT + 16.0, plot.y(floor + room) - more_lines - 5.0)) }
            @if total == 0 { text x=(LEFT + 16.0) y=(plot.y(floor) - 10.0) fill=(FAINT) { (why_empty) } }
            @if total > 0 {
                path d={ "M" (LEFT) " " (plot.y(floor + room)) "H" (RIGHT) } stroke=(GRID) {}
                text x=(LEFT - 7.0) y=(plot.y(floor + room) + 5.0) text-anchor="end" fill=(FAINT) {
                    ((100.0 * most as f64 / total as f64).round()) "%"
                }
            }
            @for (&span, &count) in spans.iter().zip(counts).filter(|&(_, &count)| count > 0) {
                @let y = Extent { low: floor, high: floor + room * count as f64 / most as f64 };
                (plot.block(span, y, colour(series), &grouped(count)))
            }
        }
    };
    plot.finish(title, description, marks)
}
