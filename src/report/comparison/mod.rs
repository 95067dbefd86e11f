//! A comparison, in every format.

mod figures;
mod histograms;
mod page;
mod records;
mod tables;
mod text;

pub(crate) use figures::{FIGURES, figures};
pub(crate) use page::page;
pub(crate) use records::{START_HEADER, record, rows, start_record};
pub(crate) use text::write;

use super::words::{goal_argument, plural, quoted};
use crate::analysis::{Comparison, Coverage, Distribution, Share};
use crate::error::grouped;
use crate::search::presets;

/// A longer spec would not fit a column or a legend.
const MAX_LABEL: usize = 26;

/// A short name for each search, all different.
fn labels(result: &Comparison) -> Vec<String> {
    let briefs: Vec<_> = result.searches.iter().map(|it| it.search.brief()).collect();
    let label = |(place, brief): (usize, &String)| {
        let search = &result.searches[place].search;
        let is_it =
            |spec: &str| spec.parse().is_ok_and(|it: crate::search::Search| it.brief() == *brief);
        let name = presets().find(|it| is_it(it.spec)).map_or(brief.as_str(), |it| it.name);
        let is_clear = name.len() <= MAX_LABEL && !briefs[..place].contains(brief);
        if is_clear { name.to_owned() } else { format!("{} #{}", search.algorithm, place + 1) }
    };
    briefs.iter().enumerate().map(label).collect()
}

/// Which starts were run.
fn scope(result: &Comparison) -> String {
    let (all, scope) = match result.coverage {
        Coverage::Whole => {
            let states = result.goal.shape().states().unwrap_or(0);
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

/// What to say beside the intervals of a sample, if any mean is over too few starts to trust one.
pub(crate) fn interval_caveat(result: &Comparison) -> Option<&'static str> {
    /// docs/commands.md has the coverage that was measured.
    const ENOUGH_STARTS: u64 = 100;
    let sampled = result.sampled_share()?;
    let mut measures = result.searches.iter().flat_map(|search| search.overall.measures());
    let is_doubtful = |values: &Distribution| {
        values.count() < ENOUGH_STARTS && values.margin(sampled) > Some(0.0)
    };
    measures.any(is_doubtful).then_some(
        "Node counts are skewed, so a mean's interval over fewer than 100 starts is too narrow: it may hold the truth only 80 to 92% of the time.",
    )
}

/// What limits the figures, for those who would take them as the whole truth.
fn notices(result: &Comparison) -> Vec<String> {
    let mut notices = Vec::new();
    match result.sampled_share() {
        Some(1.0) => notices.push("This sample is the whole space, so its figures are exact.".into()),
        Some(_) => notices.push("This is a sample: ± and brackets give 95% confidence intervals, and extremes are the sample's own.".into()),
        None => {}
    }
    notices.extend(interval_caveat(result).map(String::from));
    if !result.exact_quantiles {
        notices.push(
            "Medians and percentiles are within 0.1%; counts, means and extremes are exact.".into(),
        );
    }
    for (label, search) in labels(result).iter().zip(&result.searches) {
        let limit = result
            .max_nodes
            .unwrap_or_else(|| search.search.default_max_nodes(result.goal.shape()));
        let (gave_up, exhausted) = (search.overall.gave_up, search.overall.exhausted);
        if gave_up > 0 {
            notices.push(format!(
                "{label} gave up on {} at {} (--max-nodes), so its node counts are lower bounds.",
                plural(gave_up, "start"),
                plural(limit, "expansion")
            ));
        }
        if exhausted > 0 {
            notices.push(format!(
                "{label} ran out of nodes on {}; its lengths and gaps cover only the solved ones.",
                plural(exhausted, "start")
            ));
        }
    }
    notices
}

/// The flags that every command about this comparison needs.
fn common_flags(result: &Comparison) -> String {
    let limit = result.max_nodes.map(|it| format!(" --max-nodes {it}"));
    format!("--goal {}{}", goal_argument(&result.goal), limit.unwrap_or_default())
}

/// The command that gives this result. It is made from the result, so that merged shards and
/// one run give the same page.
fn arguments(result: &Comparison) -> String {
    let searches: String =
        result.searches.iter().map(|it| format!(" -s {}", quoted(&it.search.brief()))).collect();
    let starts = match result.coverage {
        Coverage::Whole => String::new(),
        Coverage::Sample { count, seed } => format!(" --sample {count} --seed {seed}"),
        Coverage::Boards { .. } => " --file FILE".into(),
    };
    let shard = match result.share {
        Share::ALL => String::new(),
        share => format!(" --shard {share} -o {}.shard", share.index),
    };
    format!("--size {} {}{searches}{starts}{shard}", result.goal.shape(), common_flags(result))
}

/// Wilson's 95% interval for a share, with the correction for a finite population.
fn share_interval(part: u64, whole: u64, sampled: f64) -> (f64, f64) {
    let (share, count) = (part as f64 / whole.max(1) as f64, whole.max(1) as f64);
    let spread = 1.959964f64.powi(2) / count * (1.0 - sampled);
    let (middle, half) =
        (share + spread / 2.0, (spread * share * (1.0 - share) + spread * spread / 4.0).sqrt());
    (
        ((middle - half) / (1.0 + spread)).clamp(0.0, share),
        ((middle + half) / (1.0 + spread)).clamp(share, 1.0),
    )
}
