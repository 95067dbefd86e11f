//! The census of a space, in every format.

use crate::domain::{Description, DistanceBins};
use crate::jobs::described::DescribedCensus;
use crate::jobs::stats::{Census, SolutionCounts};
use crate::numbers::narrow;
use crate::report::figures::plot::{self, AxisTitles, BandPoint};
use crate::report::formats::fields::{Flatten, Number, OnRequest, Optional, StateText, fields};
use crate::report::formats::{Document, Figure, Grid, Page, card, gallery};
use crate::report::style::{CostModel, GoalAndCost, SizeAndGoal, TableRow};
use crate::report::words::{LabelledCount, bar_chart, decimal, plural, share};
use crate::report::{Format, Picture, Record, Report, Style, pictures_of};
use crate::text::grouped;
use maud::html;

/// The names of the plots that [`figures`] makes, in order.
pub(crate) const CENSUS_FIGURES: [&str; 2] = ["states-by-distance", "layer-growth"];
/// How many of the hardest boards are shown to people. JSON has them all.
const HARDEST_SHOWN: usize = 12;

/// People are shown no more bins than this.
const MAX_SHOWN_BINS: u64 = 2000;

impl Report for Census {
    fn render(&self, format: Format, style: &Style) -> String {
        self.described(style.notation).render(format, style)
    }

    fn page(&self, style: &Style) -> Option<String> {
        self.described(style.notation).page(style)
    }

    fn pictures(&self, style: &Style) -> Vec<Picture> {
        self.described(style.notation).pictures(style)
    }
}

impl Report for DescribedCensus {
    fn render(&self, format: Format, style: &Style) -> String {
        style.render_one(
            format,
            || CensusFields::new(self).0,
            || rows(self),
            |document| write(&coarse(self), document),
        )
    }

    fn page(&self, _style: &Style) -> Option<String> {
        let census = coarse(self);
        Some(page(&census, &figures(&census)))
    }

    fn pictures(&self, _style: &Style) -> Vec<Picture> {
        pictures_of(figures(&coarse(self)), &self.puzzle)
    }
}

/// With bins that are wide enough to be shown.
fn coarse(census: &DescribedCensus) -> DescribedCensus {
    let bins = census.puzzle.cost_unit.bins(census.radius, MAX_SHOWN_BINS);
    let mut histogram = vec![0; bins.of(census.radius) + 1];
    for (bin, count) in (0u64..).zip(&census.histogram) {
        histogram[narrow::<usize>((bin * census.bins.width).div_ceil(bins.width))] += count;
    }
    DescribedCensus { histogram, bins, ..census.clone() }
}

fields! {
    /// How many states lie at each distance.
    pub(crate) CensusFields(census: &DescribedCensus) with { let is_whole = census.max_distance.is_none(); } {
        puzzle: Flatten<SizeAndGoal> = SizeAndGoal::new(&census.puzzle),
        /// How many were counted.
        states: u64 = census.states(),
        /// The greatest distance, unless the count was cut short.
        radius: Optional<Number> = is_whole.then(|| census.puzzle.cost_unit.real_of(census.radius)),
        /// At place d, the states whose distance, rounded up, is d.
        histogram: Vec<u64> = census.histogram.clone(),
        /// The mean distance, unless the count was cut short.
        mean_distance: Optional<f64> = is_whole.then(|| census.mean_distance()),
        /// The boards at the greatest distance.
        hardest: Optional<Vec<StateText>> = is_whole.then(|| census.hardest.clone()),
        /// On a small board, how many solutions are optimal.
        solution_counts: Optional<SolutionCountsFields> = census.solutions.map(SolutionCountsFields::new),
        /// Where the count was cut short, if some board is farther.
        max_distance: Optional<u32> = census.max_distance,
        cost: Flatten<CostModel> = CostModel::new(&census.puzzle),
        /// If distances are too great for one place each: how many share a place of the histogram.
        distance_step: OnRequest<u64> = Some(census.bins.width).filter(|&width| width > 1),
        /// In a graph, the states that cannot reach the goal. No other figure includes them.
        dead_ends: OnRequest<u64> = census.dead_ends,
    }

    /// The optimal solutions of a whole space.
    SolutionCountsFields(counts: SolutionCounts) {
        /// Those of all boards together.
        total: u128 = counts.total.into(),
        /// The most that one board has.
        max: u128 = counts.max.into(),
        /// The boards that have exactly one.
        unique: u64 = counts.unique,
    }
}

/// A row for each distance.
fn rows(census: &DescribedCensus) -> Vec<TableRow> {
    let row = |(bin, &states): (u64, &u64)| TableRow {
        before_time: Record::default()
            .with::<u64>("distance", bin * census.bins.width)
            .with::<u64>("states", states),
        after_time: if census.puzzle.is_classic {
            Record::default()
        } else {
            GoalAndCost::new(&census.puzzle).0
        },
    };
    (0..).zip(&census.histogram).map(row).collect()
}

/// What it counts, in the plural.
fn noun(census: &DescribedCensus) -> &'static str {
    if census.puzzle.has_placements { "placements" } else { "states" }
}

/// Each distance that something is at, and their number. Prices may leave gaps.
fn layers(census: &DescribedCensus) -> impl Iterator<Item = (u64, u64)> {
    let distances = (0..).map(|bin| bin * census.bins.width);
    distances.zip(census.histogram.iter().copied()).filter(|&(_, count)| count > 0)
}

/// What a reader must know where a bin has several distances.
pub(super) fn bins_notice(bins: DistanceBins) -> Option<String> {
    (!bins.is_exact()).then(|| match bins.width {
        1 => "Tables and plots round each distance up to a whole number.".into(),
        width => {
            format!("Tables and plots round each distance up to a multiple of {}.", grouped(width))
        }
    })
}

fn findings(census: &DescribedCensus) -> Vec<String> {
    let puzzle = &census.puzzle;
    if let Some(distance) = census.max_distance {
        let most = puzzle.amount(&distance.to_string());
        let counted = plural(census.states(), noun(census).trim_end_matches('s'));
        return vec![format!(
            "{counted} can reach the goal within {most}. The others were not counted."
        )];
    }
    let mean = puzzle.amount(&format!("{:.2}", census.mean_distance()));
    let radius = puzzle.cost_unit.shown(census.radius);
    let mut findings = vec![format!(
        "{} can reach the goal, {} {mean} on average and {radius} at most.",
        plural(census.states(), noun(census).trim_end_matches('s')),
        if puzzle.has_prices() { "at" } else { "in" },
    )];
    if puzzle.has_placements {
        findings.push(
            "A placement stands for all boards that differ only in free tiles of one price.".into(),
        );
    }
    if let Some(count @ 1..) = census.dead_ends {
        findings.push(format!("{} cannot reach it.", plural(count, "other state")));
    }
    if let Some(counts) = census.solutions {
        let total = grouped(counts.total);
        let unique = grouped(counts.unique);
        findings.push(format!(
            "They have {total} optimal solutions; {unique} states have exactly one, and none has more than {}.",
            counts.max
        ));
    }
    let hardest = census.hardest_count;
    let verb = if hardest == 1 { "needs" } else { "need" };
    let shown = if hardest > HARDEST_SHOWN as u64 {
        format!(", of which {HARDEST_SHOWN} are shown")
    } else {
        String::new()
    };
    let noun = if puzzle.has_placements { "placement" } else { puzzle.layout.noun() };
    findings.push(format!("{} {verb} {}{shown}.", plural(hardest, noun), puzzle.amount(&radius)));
    findings
}

fn write(census: &DescribedCensus, document: &mut Document) {
    document.lines([census.puzzle.heading()].into_iter().chain(bins_notice(census.bins)));
    let counts: Vec<_> = layers(census)
        .map(|(distance, count)| LabelledCount { label: distance.to_string(), count })
        .collect();
    document.picture(bar_chart("distance", noun(census), &counts));
    let hardest = census.hardest.iter().take(HARDEST_SHOWN).map(|board| format!("  {board}"));
    document.lines(findings(census).into_iter().chain(hardest));
}

/// The title of an axis that counts bins.
pub(super) fn bins_title(puzzle: &Description, bins: DistanceBins) -> String {
    match bins.width {
        1 => puzzle.distance_title().into(),
        width => format!("true distance (steps of {})", grouped(width)),
    }
}

/// A bar for each bin. `noun` is what the `histogram` counts, in the plural.
pub(super) fn distance_figure(
    histogram: &[u64],
    bins: DistanceBins,
    noun: &'static str,
    puzzle: &Description,
) -> Figure {
    let title = "States by distance";
    let total = histogram.iter().sum();
    let mut numbers = Grid::new(0, ["distance", noun, "share"]);
    for (bin, &count) in (0..).zip(histogram) {
        numbers.row(bin * bins.width, [grouped(count), share(count, total)]);
    }
    let caption = format!(
        "Each bar counts the {noun} whose {}. An average over all of them mostly reflects the tallest bars.",
        if puzzle.has_prices() {
            "cheapest solution costs that much"
        } else {
            "shortest solution has that many moves"
        }
    );
    let svg = plot::bars(title, AxisTitles { x: &bins_title(puzzle, bins), y: noun }, histogram);
    Figure { name: "states-by-distance", title, caption, svg, numbers }
}

fn growth_figure(census: &DescribedCensus) -> Figure {
    let title = "Growth of the layers";
    let band = layers(census)
        .map(|(distance, count)| BandPoint::exact(distance as f64, count as f64))
        .collect();
    let mut numbers = Grid::new(0, ["distance", noun(census), "times the layer before"]);
    for (bin, pair) in (1..).zip(census.histogram.windows(2)) {
        let (before, count) = (pair[0], pair[1]);
        let growth = decimal((before > 0).then(|| count as f64 / before as f64));
        numbers.row(bin * census.bins.width, [grouped(count), growth]);
    }
    let caption = "The same counts on a log scale. Where the line is straight, each layer is a fixed multiple of the one before; it bends as the space runs out.".into();
    let axes = AxisTitles { x: census.puzzle.distance_title(), y: noun(census) };
    let svg = plot::bands(title, axes, &[], &[band]);
    Figure { name: "layer-growth", title, caption, svg, numbers }
}

fn figures(census: &DescribedCensus) -> Vec<Figure> {
    vec![
        distance_figure(&census.histogram, census.bins, noun(census), &census.puzzle),
        growth_figure(census),
    ]
}

fn page(census: &DescribedCensus, figures: &[Figure]) -> String {
    let puzzle = &census.puzzle;
    let body = html! {
        (gallery(figures))
        @if census.max_distance.is_none() { h2 { "The hardest " (puzzle.layout.noun()) "s" } }
        div.starts { @for board in census.hardest.iter().take(HARDEST_SHOWN) {
            @let title = puzzle.amount(&puzzle.cost_unit.shown(census.radius));
            @let text = format!("No {} is farther from the goal.", puzzle.layout.noun());
            (card(puzzle.layout, board, &title, &text, puzzle.command_from("solve", board, "").as_deref()))
        } }
    };
    let (reach, limit) = match census.max_distance {
        Some(distance) => {
            (format!(" up to distance {distance}"), format!(" --max-distance {distance}"))
        }
        None => Default::default(),
    };
    let method = html! {
        p { "A search outwards from the goal reached all " (noun(census)) (reach) ", the nearest first." }
    };
    Page {
        title: format!("The state space of the {}", puzzle.name),
        lead: format!("All {} {}{reach}, counted exactly", grouped(census.states()), noun(census)),
        puzzle,
        notices: Vec::from_iter(bins_notice(census.bins)),
        findings: findings(census),
        body,
        method,
        command: puzzle.command("stats", &limit),
    }
    .render()
}
