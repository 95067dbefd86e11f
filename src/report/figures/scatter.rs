//! Scatter plots.

use super::drawing::{ACCENT, FAINT, text_width};
use super::plot::{Axis, AxisTitles, LEFT, Plot, RIGHT, colour, outlined_marker};
use maud::{Markup, html};

const LINE_HEIGHT: f64 = 18.0;
/// Half the width of a marker, plus a small margin.
const MARKER_REACH: f64 = 10.0;

#[derive(Clone, Copy)]
struct Rectangle {
    left: f64,
    top: f64,
    right: f64,
    bottom: f64,
}

impl Rectangle {
    fn distance_to(&self, point: &Point) -> f64 {
        (point.x - point.x.clamp(self.left, self.right))
            .hypot(point.y - point.y.clamp(self.top, self.bottom))
    }

    fn overlaps(&self, other: &Rectangle) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }
}

/// Where a point lies, in the units of the axes.
#[derive(Clone, Copy)]
pub(crate) struct Coordinates {
    pub x: f64,
    pub y: f64,
}

pub(crate) struct Dot {
    pub series: usize,
    pub label: String,
    pub at: Coordinates,
}

/// Where a dot is drawn, in pixels.
struct Point {
    series: usize,
    /// Empty if the label of the point before stands for it too.
    label: String,
    x: f64,
    y: f64,
}

/// The free place nearest a point for a label of this `width`: beside it, or some lines above or
/// below. A place that is nearer to another of the `points` must be far enough from all to be read by its line. There may
/// be none among very many points, which the legend still names.
fn label_place(
    point: &Point,
    width: f64,
    taken: &[Rectangle],
    points: &[Point],
    plot: &Plot,
) -> Option<Rectangle> {
    let lines = (0..16).flat_map(|line| [-f64::from(line), f64::from(line)]);
    let lefts = [
        point.x + MARKER_REACH,
        point.x - MARKER_REACH - width,
        (point.x - width / 2.0).min(RIGHT - width).max(LEFT),
    ];
    let places = lines.flat_map(|line| {
        let top = point.y + (line - 0.5) * LINE_HEIGHT;
        lefts.map(|left| Rectangle { left, top, right: left + width, bottom: top + LINE_HEIGHT })
    });
    let is_inside = |place: &Rectangle| {
        place.left >= LEFT
            && place.right <= RIGHT + 12.0
            && place.top >= plot.top - 6.0
            && place.bottom <= plot.bottom
    };
    let is_clear = |place: &Rectangle| {
        let least = (place.distance_to(point) + 3.0).min(1.5 * LINE_HEIGHT);
        let is_apart =
            |other: &&Point| (other.x - point.x).hypot(other.y - point.y) > MARKER_REACH / 2.0;
        points.iter().filter(is_apart).all(|other| place.distance_to(other) >= least)
    };
    places
        .filter(is_inside)
        .filter(is_clear)
        .find(|place| !taken.iter().any(|other| place.overlaps(other)))
}

/// An axis that holds all `values`, on a log scale if the largest is over 20 times the smallest
/// and that is above 0.
fn fitted_axis(title: &str, values: impl Iterator<Item = f64> + Clone) -> Axis {
    let min = values.clone().fold(f64::MAX, f64::min);
    let max = values.fold(1.0, f64::max);
    if min > 0.0 && max > 20.0 * min {
        Axis::log(title, min / 1.2, max * 1.2)
    } else {
        Axis::linear(title, max * 1.1)
    }
}

/// A line joins the dots of one series, which come together. Markers are hollow, so that none hides
/// another.
pub(crate) fn scatter(
    title: &str,
    description: &str,
    axes: AxisTitles,
    legend: &[String],
    dots: &[Dot],
) -> Markup {
    let x_axis = fitted_axis(axes.x, dots.iter().map(|dot| dot.at.x));
    let y_axis = fitted_axis(axes.y, dots.iter().map(|dot| dot.at.y));
    let plot = Plot::new(x_axis, y_axis, legend);
    let points = dots.iter().map(|Dot { series, label, at }| Point {
        series: *series,
        label: label.clone(),
        x: plot.x(at.x),
        y: plot.y(at.y),
    });
    let mut points: Vec<Point> = points.collect();
    // Points of one series whose markers touch share a label.
    let mut first = 0;
    for place in 1..points.len() {
        let (group, own) = (&points[first], &points[place]);
        if group.series != own.series
            || (group.x - own.x).hypot(group.y - own.y) > 1.2 * MARKER_REACH
        {
            first = place;
            continue;
        }
        let between = if place == first + 1 { ", " } else { " to " };
        points[first].label =
            format!("{}{between}{}", dots[first].label, std::mem::take(&mut points[place].label));
    }
    let lines =
        points.chunk_by(|left, right| left.series == right.series).filter(|line| line.len() > 1);
    let around = |&Point { x, y, .. }: &Point| {
        let reach = MARKER_REACH - 1.5;
        Rectangle { left: x - reach, top: y - reach, right: x + reach, bottom: y + reach }
    };
    let mut taken: Vec<Rectangle> = points.iter().map(around).collect();
    let mut places = Vec::new();
    for point in &points {
        let place =
            label_place(point, text_width(&point.label).ceil() + 4.0, &taken, &points, &plot)
                .filter(|_| !point.label.is_empty());
        taken.extend(place);
        places.push(place);
    }
    // A label above or below its point is joined to it by a line, drawn under all the markers.
    let marks = html! {
        @for line in lines {
            polyline points={ @for point in line { (point.x) "," (point.y) " " } } fill="none"
                stroke=(colour(line[0].series)) stroke-width="1.5" {}
        }
        @for (point, place) in points.iter().zip(&places) {
            @if let Some(place) = place {
                @let middle = (place.top + place.bottom) / 2.0;
                @let nearest = point.x.clamp(place.left, place.right);
                @if (middle - point.y).abs() > 1.0 {
                    @let edge =
                        if middle < point.y { place.bottom - 3.0 } else { place.top + 3.0 };
                    path d={ "M" (point.x) " " (point.y) "L" (nearest.round()) " " (edge.round()) }
                        stroke=(FAINT) stroke-width="0.7" {}
                }
            }
        }
        @for ((point, place), dot) in points.iter().zip(&places).zip(dots) {
            g {
                title { (dot.label) }
                (outlined_marker(point.series, point.x, point.y))
            }
            @if let Some(place) = place {
                @let is_on_line = points.iter().filter(|other| other.series == point.series).count() > 1;
                text.label fill=[is_on_line.then(|| colour(point.series))] x=(((place.left + place.right) / 2.0).round())
                    y=((place.bottom - 4.0).round()) text-anchor="middle"
                    stroke="#fff" stroke-width="3" paint-order="stroke" { (point.label) }
            }
        }
        @if points.is_empty() {
            text x=((LEFT + RIGHT) / 2.0) y=((plot.top + plot.bottom) / 2.0 - 12.0)
                text-anchor="middle" fill=(ACCENT) { "No search has both of these figures." }
        }
    };
    plot.finish(title, description, marks)
}

/// A point that stands for several.
pub(crate) struct WeightedPoint {
    pub at: Coordinates,
    pub weight: u64,
}

/// Two measures of one kind on equal log scales, with the diagonal on which they are equal. The dots have the colour
/// of `series`. The `title` stands above the plot and names the measure, which leaves the axes room for long names.
pub(crate) fn paired_scatter(
    title: &str,
    description: &str,
    axes: AxisTitles,
    series: usize,
    points: &[WeightedPoint],
) -> Markup {
    const SHADES: u32 = 5;
    let values = || points.iter().flat_map(|point| [point.at.x, point.at.y]);
    let most = values().fold(1.0, f64::max);
    let least = values().fold(most, f64::min);
    let plot = Plot::new(Axis::log(axes.x, least, most), Axis::log(axes.y, least, most), &[])
        .lowered(LINE_HEIGHT);
    let heaviest = points.iter().map(|point| point.weight).fold(1, u64::max);
    let shade = |point: &WeightedPoint| point.weight.ilog2() * SHADES / (heaviest.ilog2() + 1);
    // A dot is a line of no length with round ends, which takes a tenth of the text of a circle.
    let dots = |own| -> String {
        let alike = points.iter().filter(|point| shade(point) == own);
        alike.map(|point| format!("M{} {}h0", plot.x(point.at.x), plot.y(point.at.y))).collect()
    };
    let (width, lightest) = if points.len() > 500 { (3, 0.2) } else { (5, 0.6) };
    let marks = html! {
        text x=((LEFT + RIGHT) / 2.0) y="18" text-anchor="middle" { (title) }
        path d={ "M" (LEFT) " " (plot.bottom) "L" (RIGHT) " " (plot.top) } stroke=(FAINT) stroke-dasharray="4 3" {}
        @for own in 0..SHADES {
            @let opacity = lightest + (1.0 - lightest) * f64::from(own) / f64::from(SHADES - 1);
            path d=(dots(own)) stroke=(colour(series)) stroke-width=(width) stroke-linecap="round"
                stroke-opacity=(format!("{opacity:.2}")) {}
        }
    };
    plot.finish(title, description, marks)
}
