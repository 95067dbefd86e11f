//! A heuristic's audit, in every format.

use crate::domain::CostUnit;
use crate::jobs::audit::{
    Counterexample, ErrorCount, HEAT_COLUMNS, Inconsistency, Sampling, UNPROVED, ValueSource,
};
use crate::jobs::described::DescribedAudit as Audit;
use crate::numbers::narrow;
use crate::report::figures::drawing::{ALARM, FAINT};
use crate::report::figures::plot::{Axis, Extent, LEFT, Plot};
use crate::report::formats::fields::{
    Flatten, Number, OnRequest, StateText, UnlessOmitted, fields,
};
use crate::report::formats::{Document, Figure, Grid, Page, card, gallery};
use crate::report::style::{CostModel, SizeAndGoal, TableRow};
use crate::report::words::{LabelledCount, bar_chart, decimal, plural, quoted, share, short};
use crate::report::{Format, Picture, Report, Style, pictures_of};
use crate::text::{excerpt, grouped};
use maud::{Markup, html};

/// The names of the plots that [`figures`] makes, in order.
pub(crate) const AUDIT_FIGURES: [&str; 2] = ["estimate-by-distance", "errors"];

impl Report for crate::jobs::audit::Audit {
    fn render(&self, format: Format, style: &Style) -> String {
        self.clone().described(style.notation).render(format, style)
    }

    fn page(&self, style: &Style) -> Option<String> {
        self.clone().described(style.notation).page(style)
    }

    fn pictures(&self, style: &Style) -> Vec<Picture> {
        self.clone().described(style.notation).pictures(style)
    }
}

impl Report for Audit {
    fn render(&self, format: Format, style: &Style) -> String {
        style.render_one(
            format,
            || AuditFields::new(self).0,
            || vec![row(self)],
            |document| write(self, document),
        )
    }

    fn page(&self, style: &Style) -> Option<String> {
        Some(page(self, &figures(self), style))
    }

    fn pictures(&self, _style: &Style) -> Vec<Picture> {
        pictures_of(figures(self), &self.problem)
    }
}

/// The states that have one true distance and one estimate.
struct HeatCell {
    distance: usize,
    /// The estimate, rounded up.
    h: usize,
    count: u64,
}

/// The cells of the heat map that hold any state.
fn cells(audit: &Audit) -> impl Iterator<Item = HeatCell> {
    let counts = audit.heat.as_flattened().iter().enumerate();
    counts.filter(|&(_, &count)| count > 0).map(|(place, &count)| HeatCell {
        distance: place / HEAT_COLUMNS,
        h: place % HEAT_COLUMNS,
        count,
    })
}

fields! {
    /// A heuristic, checked against the true distances.
    pub(crate) AuditFields(audit: &Audit) with {
        let unit = audit.problem.cost_unit;
        let example = |state: &Option<_>| Some(CounterexampleFields::new(state.as_ref()?, unit));
    } {
        puzzle: Flatten<SizeAndGoal> = SizeAndGoal::new(&audit.problem),
        /// Its name.
        heuristic: &str = &audit.heuristic,
        /// How many states were checked.
        states: u64 = audit.states,
        /// Whether it overestimates on none of them.
        admissible: bool = audit.is_admissible(),
        /// Whether no move lowers it by more than the move costs.
        consistent: bool = audit.is_consistent(),
        /// The total of its values.
        sum: Number = audit.sum,
        /// The states on which it equals the distance.
        exact: u64 = audit.exact,
        /// The states on which it is above the distance.
        overestimated: u64 = audit.overestimated,
        /// The moves that lower it too much.
        inconsistent_moves: u64 = audit.inconsistent_moves,
        /// The overestimate nearest the goal.
        counterexample: Option<CounterexampleFields> = example(&audit.counterexample),
        /// One move that lowers it too much.
        inconsistency: Option<InconsistencyFields> =
            audit.inconsistency.as_ref().map(|found| InconsistencyFields::new(found, unit)),
        /// The built-in heuristics that it is never below, and sometimes above.
        dominates: Vec<String> = audit.dominates.clone(),
        /// The built-in heuristics that it always equals.
        equals: Vec<String> = audit.equals.clone(),
        /// How many states have each error.
        errors: Vec<ErrorCountFields> = audit.errors.iter().map(ErrorCountFields::new).collect(),
        sampling: OnRequest<Flatten<SamplingFields>> = audit.sampling.map(SamplingFields::new),
        cost: Flatten<CostModel> = CostModel::new(&audit.problem),
        /// The states, goals aside, from which no move lowers it.
        local_minima: u64 = audit.local_minima,
        /// Those of them from which every move raises it.
        strict_local_minima: u64 = audit.strict_local_minima,
        /// The local minimum nearest the goal.
        local_minimum: Option<CounterexampleFields> = example(&audit.local_minimum),
    }

    /// A board on which a heuristic goes wrong.
    CounterexampleFields(state: &Counterexample<String>, unit: CostUnit) {
        board: StateText = state.board.clone(),
        h: Number = state.h,
        distance: UnlessOmitted<Number> = (state.distance != UNPROVED).then(|| unit.real_of(state.distance)),
    }

    /// A move that lowers a heuristic by more than it costs.
    InconsistencyFields(found: &Inconsistency<String, String>, unit: CostUnit) {
        board: StateText = found.board.clone(),
        h: Number = found.h,
        distance: Option<Number> = found.distance.map(|distance| unit.real_of(distance)),
        move: &str = &found.action,
        h_after: Number = found.h_after,
    }

    /// The states on which the distance less the heuristic has one value.
    ErrorCountFields(count: &ErrorCount) {
        error: i64 = count.error,
        states: u64 = count.states,
    }

    /// What an audit of a sample has besides.
    SamplingFields(sampling: Sampling) {
        /// The word sample, if the states are one.
        starts: &str = "sample",
        /// The sample's seed.
        seed: u128 = sampling.seed.into(),
        /// The states whose distance was not proved in time.
        unproved: u64 = sampling.unproved,
        /// The moves that were checked.
        moves: u64 = sampling.moves,
        /// The other states that were checked, because they lie on an optimal solution.
        on_solutions: u64 = sampling.on_solutions,
        /// Those of them on which it is above the distance.
        overestimated_on_solutions: u64 = sampling.overestimated_on_solutions,
    }
}

/// The states that are checked against their distance.
fn proved(audit: &Audit) -> u64 {
    audit.states - audit.sampling.map_or(0, |sampling| sampling.unproved)
}

/// Which states were audited, in words.
fn scope(audit: &Audit) -> String {
    match audit.sampling {
        None => format!("all {} states", grouped(audit.states)),
        Some(Sampling { seed, .. }) => {
            format!("a uniform sample of {} (seed {seed})", plural(audit.states, "state"))
        }
    }
}

fn notices(audit: &Audit) -> Vec<String> {
    let mut notices = Vec::new();
    if audit.step > 1 {
        notices.push(format!(
            "Distances, estimates and errors are charted in steps of {}.",
            audit.step
        ));
    }
    let Some(Sampling { unproved, .. }) = audit.sampling else { return notices };
    notices.push("A sample can show a fault, but not that there is none.".into());
    if unproved > 0 {
        notices.push(format!(
            "The distance of {} was not proved in time (--time-limit), so only their moves are checked, and the boards around the goal.",
            plural(unproved, "state")
        ));
    }
    notices
}

fn admissibility(audit: &Audit) -> String {
    let Some(Counterexample { board, h, distance }) = &audit.counterexample else {
        return match audit.sampling {
            None => "Admissible: it never overestimates.".into(),
            Some(Sampling { on_solutions, .. }) => format!(
                "It overestimates on none of {}, nor of {} more nearer the goal.",
                plural(proved(audit), "state"),
                grouped(on_solutions)
            ),
        };
    };
    let besides = audit.sampling.map(|sampling| {
        let more = grouped(sampling.overestimated_on_solutions);
        format!(" of the sample, and on {more} more nearer the goal")
    });
    format!(
        "Not admissible: it overestimates on {}{}. Nearest the goal is {board}, with h = {h} at distance {}.",
        plural(audit.overestimated, "state"),
        besides.unwrap_or_default(),
        audit.problem.cost_unit.shown(*distance)
    )
}

fn consistency(audit: &Audit) -> String {
    let price = if audit.problem.has_prices() { "the move's price" } else { "1" };
    match (&audit.inconsistency, audit.sampling) {
        (None, None) => format!("Consistent: no move lowers it by more than {price}."),
        (None, Some(Sampling { moves, .. })) => {
            format!("It drops by more than {price} along none of {}.", plural(moves, "move"))
        }
        (Some(Inconsistency { board, h, action, h_after, .. }), _) => format!(
            "Not consistent: it drops by more than {price} along {}, such as {action} from {board} ({h} to {h_after}).",
            plural(audit.inconsistent_moves, "move")
        ),
    }
}

/// The audit as a table's row. The counterexample's columns take the place of its nested fields.
fn row(audit: &Audit) -> TableRow {
    let mut row = TableRow::ending_in_cost(AuditFields::new(audit).0);
    row.before_time
        .0
        .retain(|(field, _)| !["counterexample", "inconsistency", "errors"].contains(&&**field));
    row.after_time.0.retain(|(field, _)| field != "local_minimum");
    let example = audit.counterexample.as_ref();
    row.before_time = row
        .before_time
        .with::<Option<&str>>("counterexample_board", example.map(|state| &*state.board))
        .with::<Option<Number>>("counterexample_h", example.map(|state| state.h))
        .with::<Option<Number>>(
            "counterexample_distance",
            example.map(|state| audit.problem.cost_unit.real_of(state.distance)),
        );
    row
}

fn findings(audit: &Audit) -> Vec<String> {
    let mean = decimal(Some(audit.sum / audit.states as f64));
    let mean_distance =
        decimal((proved(audit) > 0).then(|| {
            audit.problem.cost_unit.real(audit.distance_sum as f64 / proved(audit) as f64)
        }));
    let mut findings = vec![
        admissibility(audit),
        consistency(audit),
        format!(
            "Its mean is {mean}, against a mean distance of {mean_distance}. It is exact on {} ({}).",
            plural(audit.exact, "state"),
            share(audit.exact, proved(audit))
        ),
    ];
    let there = if audit.sampling.is_some() { " of the sample" } else { "" };
    let subject = if audit.sampling.is_some() { "On the sample it" } else { "It" };
    if audit.dominates.is_empty() {
        findings.push(format!("{subject} dominates no built-in heuristic."));
    } else {
        findings.push(format!("{subject} dominates {}.", audit.dominates.join(", ")));
    }
    if !audit.equals.is_empty() {
        findings.push(format!("It equals {} on every state{there}.", audit.equals.join(", ")));
    }
    findings.push(match &audit.local_minimum {
        None => format!("{subject} has no local minimum: some move lowers it from every state but a goal."),
        Some(Counterexample { board, h, .. }) => format!(
            "It has a local minimum, where no move lowers it, on {}; on {} of those every move raises it. Nearest the goal is {board}, with h = {h}.",
            plural(audit.local_minima, "state"),
            grouped(audit.strict_local_minima)
        ),
    });
    findings
}

fn write(audit: &Audit, document: &mut Document) {
    document.lines(
        [
            audit.problem.heading(),
            format!("Audit of {} on {}", excerpt(&audit.heuristic), scope(audit)),
        ]
        .into_iter()
        .chain(notices(audit)),
    );
    document.lines(findings(audit));
    let counts: Vec<_> = audit
        .errors
        .iter()
        .copied()
        .map(|ErrorCount { error, states }| LabelledCount {
            label: error.to_string(),
            count: states,
        })
        .collect();
    if !counts.is_empty() {
        document.picture(bar_chart("distance - h", "states", &counts));
    }
}

/// The colour of a cell, from the palest at `depth` 0 to the darkest at 1.
fn shade(depth: f64, is_overestimate: bool) -> String {
    if is_overestimate {
        format!("hsl(26,100%,{:.0}%)", 58.0 - 26.0 * depth)
    } else {
        format!("hsl(202,80%,{:.0}%)", 88.0 - 66.0 * depth)
    }
}

/// The key above the heat map: swatches for evenly spaced powers of ten, up to the `most` states
/// in a cell.
fn heat_scale(most: f64, has_overestimates: bool) -> Markup {
    let step = (most.log10() / 5.0).ceil().max(1.0);
    let counts =
        (0..).map(|place| 10f64.powf(step * f64::from(place))).take_while(|&count| count <= most);
    html! { g.scale {
        text x=(LEFT) y="20" { "states" }
        @for (place, count) in counts.enumerate() {
            @let x = LEFT + 50.0 + 46.0 * place as f64;
            @let depth = count.ln() / most.ln().max(1.0);
            rect x=(x) y="8" width="45" height="14" fill=(shade(depth, false)) {}
            @if has_overestimates {
                rect x=(x) y="15" width="45" height="7" fill=(shade(depth, true)) {}
            }
            text x=(x + 22.5) y="38" text-anchor="middle" fill=(FAINT) { (short(count)) }
        }
    } }
}

fn heat_map(audit: &Audit) -> Figure {
    let title = "Estimate against true distance";
    let radius = audit.heat.len().saturating_sub(1);
    let highest = cells(audit).map(|cell| cell.h).max().unwrap_or(0).max(radius);
    let most = cells(audit).map(|cell| cell.count).max().unwrap_or(1) as f64;
    let step = narrow::<usize>(audit.step);
    let (x_title, y_title) = match step {
        1 => (audit.problem.distance_title(), "estimate h"),
        _ => ("true distance (steps)", "estimate h (steps)"),
    };
    let plot = Plot::new(Axis::slots(x_title, 0, radius), Axis::slots(y_title, 0, highest), &[])
        .lowered(36.0);
    let mut numbers = Grid::new(0, ["distance", "h", "states"]);
    for HeatCell { distance, h, count } in cells(audit) {
        numbers.row(distance * step, [(h * step).to_string(), grouped(count)]);
    }
    let marks = html! {
        @for HeatCell { distance, h, count } in cells(audit) {
            @let fill = shade((count as f64).ln() / most.ln().max(1.0), h > distance);
            @let x = Extent::around(distance as f64, 0.47);
            @let y = Extent::around(h as f64, 0.47);
            (plot.block(x, y, &fill, &format!("distance {}, h {}: {}", distance * step, h * step, grouped(count))))
        }
        line x1=(plot.x(0.0)) y1=(plot.y(0.5))
            x2=(plot.x(radius as f64)) y2=(plot.y(radius as f64 + 0.5))
            stroke=(FAINT) stroke-dasharray="4 3" {}
        (heat_scale(most, audit.overestimated > 0))
        @if audit.overestimated > 0 {
            text x="76" y=(plot.top + 18.0) fill=(ALARM) font-weight="bold" {
                "■ " (plural(audit.overestimated, "state")) " overestimated"
            }
        }
    };
    let caption = "Darker cells hold more states, on a log scale. An admissible heuristic stays under the dashed line, and a good one stays near it; orange cells above it are overestimates.".into();
    let description = format!(
        "Of {}, it is exact on {} and too high on {}.",
        plural(audit.states, "state"),
        grouped(audit.exact),
        grouped(audit.overestimated)
    );
    Figure {
        name: "estimate-by-distance",
        title,
        caption,
        svg: plot.finish(title, &description, marks),
        numbers,
    }
}

fn error_figure(audit: &Audit) -> Figure {
    let title = "How far it falls short";
    let errors = &audit.errors;
    // The axis always includes 0, where the estimate is exact.
    let first = errors.iter().map(|bar| bar.error).fold(0, i64::min);
    let last = errors.iter().map(|bar| bar.error).fold(0, i64::max);
    let width = audit.step.cast_signed();
    let tick_step = ((last - first) / width / 10 + 1) * width;
    let tick_name = |error: i64| (error % tick_step == 0).then(|| error.to_string());
    let names: Vec<_> = (first..=last).step_by(narrow(width)).map(tick_name).collect();
    let most = errors.iter().map(|bar| bar.states as f64).fold(1.0, f64::max);
    let plot =
        Plot::new(Axis::named("true distance − h", &names), Axis::linear("states", most), &[]);
    let mut numbers = Grid::new(0, ["distance − h", "states", "share"]);
    for &ErrorCount { error, states: count } in errors {
        numbers.row(error, [grouped(count), share(count, proved(audit))]);
    }
    let marks = html! {
        @for &ErrorCount { error, states: count } in errors {
            @let x = Extent::around(((error - first) / width) as f64, 0.42);
            @let y = Extent { low: 0.0, high: count as f64 };
            @let fill = if error < 0 { ALARM } else { "#0072b2" };
            (plot.block(x, y, fill, &grouped(count)))
        }
    };
    let caption = "At 0 the estimate is exact. The farther right the bars stand, the more work is left to the search; any to the left of 0 are overestimates.".into();
    let commonest = errors.iter().max_by_key(|bar| bar.states).map_or(0, |bar| bar.error);
    let description =
        format!("The axis runs from {first} to {last}, and the tallest bar is at {commonest}.");
    Figure { name: "errors", title, caption, svg: plot.finish(title, &description, marks), numbers }
}

fn figures(audit: &Audit) -> Vec<Figure> {
    vec![heat_map(audit), error_figure(audit)]
}

/// The HTML report.
fn page(audit: &Audit, figures: &[Figure], style: &Style) -> String {
    let name = &audit.heuristic;
    let flag = match audit.source {
        ValueSource::Name => "--heuristic",
        ValueSource::Table => "--values",
        ValueSource::Program => "--command",
    };
    let puzzle = &audit.problem;
    let sample = audit
        .sampling
        .map(|Sampling { seed, .. }| format!(" --sample {} --seed {seed}", audit.states));
    let body = html! {
        (gallery(figures))
        @if let Some(Counterexample { board, h, distance }) = &audit.counterexample {
            h2 { "The counterexample nearest the goal" }
            @let text = format!("The true distance is {}.", puzzle.cost_unit.shown(*distance));
            @let command = puzzle.command_from("solve", board, "");
            div.starts { (card(puzzle.layout, board, &format!("h = {h}"), &text, command.as_deref())) }
        }
    };
    let method = html! { p {
        "A heuristic estimates the cost of the moves that are left, and h is its value. This one, "
        code { (name) }
        @if sample.is_some() {
            ", was compared with the exact distance of each state of the sample, and along every move from those; "
        } @else {
            ", was compared with the exact distance of every state, and along every move; "
        }
        (puzzle.notation)
        ". It dominates another if it is nowhere lower and somewhere higher. The plots round h up, and the heat map draws it between 0 and "
        (HEAT_COLUMNS - 1) "."
    } };
    Page {
        title: format!("A heuristic audited on the {}", puzzle.name),
        lead: format!("{name}, on {}", scope(audit)),
        puzzle,
        notices: notices(audit),
        findings: findings(audit),
        body,
        method,
        command: puzzle
            .command(
                "audit",
                &format!(
                    "{} {flag} {}{}",
                    audit.supply_flags,
                    quoted(name),
                    sample.unwrap_or_default()
                ),
            )
            .map(|command| style.completed(command)),
    }
    .render()
}
