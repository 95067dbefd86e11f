//! A comparison, in every format.

mod figures;
mod histograms;
mod intervals;
mod notices;
mod page;
mod paired;
pub(crate) mod records;
mod sweep;
mod tables;
mod text;

pub(crate) use figures::COMPARISON_FIGURES;
pub(crate) use histograms::Histograms;
pub(crate) use intervals::missing_intervals;
pub(crate) use notices::{bad_answer_notices, unproved_notice};

use crate::jobs::compare::{self, Coverage, Distribution, Shard, Summary};
use crate::jobs::described::{DescribedComparison, ListedState};
use crate::report::words::{count, decimal, plural, quoted, solver_flags, supply_flags};
use crate::report::{Format, Picture, Report, Style, pictures_of};
use crate::search::Search;
use crate::text::grouped;
use notices::notices;
use records::ComparisonFields;

/// Picks one distribution out of a summary, such as that of the nodes expanded.
pub(super) type Measure = fn(&Summary) -> &Distribution;

type Comparison = DescribedComparison;
type SearchSummary = compare::SearchSummary<ListedState>;

impl Report for compare::Comparison {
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

impl Report for Comparison {
    fn render(&self, format: Format, style: &Style) -> String {
        if format == Format::Latex {
            return text::latex(self, style);
        }
        style.render_one(
            format,
            || ComparisonFields::new(self).0,
            || records::rows(self, style.by_distance),
            |document| text::write(self, style.by_distance, document),
        )
    }

    fn page(&self, style: &Style) -> Option<String> {
        Some(page::page(self, &figures::figures(self), style))
    }

    fn pictures(&self, _style: &Style) -> Vec<Picture> {
        pictures_of(figures::figures(self), self.problem())
    }
}

/// The names of the figures that not every comparison has, if this one can have them.
pub(crate) fn optional_figure_names(
    searches: &[Search],
    is_streamed: bool,
) -> impl Iterator<Item = &'static str> + use<> {
    let is_paired = searches.len() > 1 && !is_streamed;
    sweep::sweep_figure_name(searches).into_iter().chain(is_paired.then_some(paired::NAME))
}

fn labels(result: &Comparison) -> Vec<String> {
    crate::report::results::labels(&result.setup.searches)
}

/// For a place in a figure that has little room, where a legend or a caption gives the whole label.
fn short_label(label: &str, search: &Search) -> String {
    const MAX_CHARACTERS: usize = 34;
    if label.chars().count() > MAX_CHARACTERS {
        format!("{}:…", search.algorithm)
    } else {
        label.into()
    }
}

/// What the cost of a solution is called.
fn cost_name(result: &Comparison) -> &'static str {
    if result.problem().is_unit() { "length" } else { "solution cost" }
}

/// The starts whose distance is proved, which are those that can be solved optimally or not.
fn proved(summary: &Summary) -> u64 {
    summary.states - summary.unproved
}

/// Which starts were run, in words.
fn scope(result: &Comparison) -> String {
    let (all, scope) = match result.setup.coverage {
        Coverage::Whole => {
            let states = result.terms.states.unwrap_or(0);
            (states, format!("All {} states", grouped(states)))
        }
        Coverage::Sample { count, seed } => {
            (count, format!("A uniform sample of {} (seed {seed})", plural(count, "state")))
        }
        Coverage::Boards { count, .. } => {
            (count, format!("{} from a file", plural(count, "board")))
        }
    };
    if result.states == all {
        scope
    } else {
        format!("{scope}, of which this shard has {}", grouped(result.states))
    }
}

/// The mean of some costs or gaps, as a real number.
fn mean_cost(values: &Distribution, result: &Comparison) -> Option<f64> {
    Some(result.problem().cost_unit.real(values.mean()?))
}

/// One of them, for people.
fn shown_cost(cost: Option<u128>, result: &Comparison) -> String {
    match result.problem().cost_unit {
        unit if unit.is_whole() => count(cost),
        unit => decimal(cost.map(|cost| unit.real(cost as f64))),
    }
}

/// Prices leave the effective branching factor undefined, and so do bins of several distances.
fn has_branching_factors(result: &Comparison) -> bool {
    !result.terms.has_prices && result.terms.bins.is_exact()
}

/// The flag for its node limit, after a space, if it has one.
fn limit_flag(result: &Comparison) -> String {
    result.setup.max_nodes.map(|limit| format!(" --max-nodes {limit}")).unwrap_or_default()
}

/// The command that gives this result. It is made from the result, so that merged shards and one
/// run give the same page.
pub(crate) fn command(result: &Comparison, style: &Style) -> Option<String> {
    let specs = result
        .setup
        .run_searches()
        .iter()
        .map(|search| format!(" -s {}", quoted(&search.as_written())));
    let searches = specs.collect::<String>() + &solver_flags(&result.setup.solvers);
    let starts = match result.setup.coverage {
        Coverage::Whole => String::new(),
        Coverage::Sample { count, seed } => format!(" --sample {count} --seed {seed}"),
        Coverage::Boards { .. } => " --file FILE".into(),
    };
    let shard = match result.setup.shard {
        Shard::WHOLE => String::new(),
        shard => format!(" --shard {shard} -o {}.shard", shard.index),
    };
    let timing = if result.setup.is_timed { " --timing" } else { "" };
    let own = supply_flags(result.setup.own_heuristics());
    let setup = &result.setup;
    let is_given_by_flags = setup.searches.iter().all(|search| search.custom.is_none())
        && setup.solvers.iter().all(|solver| solver.supply.is_some());
    let more = format!("{}{own}{searches}{starts}{shard}{timing}", limit_flag(result));
    // The solvers of merged shards know their own notation.
    let notation = setup
        .solvers
        .first()
        .and_then(|solver| solver.notation.parse().ok())
        .unwrap_or(style.notation);
    let command = result.problem().command("compare", &more).filter(|_| is_given_by_flags)?;
    Some(Style { notation, ..*style }.completed(command))
}
