//! What a reader must know before trusting a comparison's figures.

use super::{Comparison, labels, missing_intervals};
use crate::domain::StateLayout;
use crate::error::{Error, Setting, past_limit};
use crate::jobs::compare::{BadAnswers, WrongAnswer};
use crate::report::results::census::bins_notice;
use crate::report::words::{plural, some_of};

pub(crate) fn unproved_notice(result: &Comparison) -> Option<Error> {
    let unproved = Some(result.searches[0].overall.unproved).filter(|&count| count > 0)?;
    let notice =
        past_limit!("The distance of {} was not proved within ", plural(unproved, "start"));
    Some(notice.naming(Setting::TimeLimit).then(
        ". Lengths and nodes cover all starts, and optimality, gaps and ratios only the others.",
    ))
}

/// Caveats about the figures: sampling, approximate percentiles, and starts left unsolved.
pub(super) fn notices(result: &Comparison) -> Vec<String> {
    let mut notices = Vec::new();
    if !result.problem().is_unit() {
        let moves =
            if result.problem().layout == StateLayout::Grid { "single slides" } else { "moves" };
        notices.push(format!("Distances, gaps and ratios go by cost, and lengths count {moves}."));
    }
    notices.extend(bins_notice(result.terms.bins));
    match result.sampled_share() {
        Some(1.0) => notices.push("This sample is the whole space, so its figures are exact.".into()),
        Some(_) => notices.push("This is a sample: brackets give 95% confidence intervals, and extremes are the sample's own.".into()),
        None => {}
    }
    notices.extend(missing_intervals(result));
    if !result.exact_quantiles {
        notices.push(
            "Medians and percentiles are within 0.1%; counts, means and extremes are exact.".into(),
        );
    }
    notices
        .extend(unproved_notice(result).map(|notice| notice.worded(|_| "the time limit".into())));
    notices.extend(bad_answer_notices(result));
    for (label, search) in labels(result).iter().zip(&result.searches) {
        let limit = result
            .setup
            .max_nodes
            .unwrap_or_else(|| search.search.default_max_nodes_if(result.terms.is_exhaustible));
        let gave_up = search.overall.gave_up;
        let exhausted = search.overall.exhausted;
        let counted = search.overall.expanded.count();
        if (1..search.overall.answered()).contains(&counted) {
            notices.push(format!(
                "{label} counts its expansions from only {}.",
                plural(counted, "start")
            ));
        }
        if result.setup.is_timed
            && search.search.is_solver()
            && search.overall.nanoseconds.count() == 0
        {
            notices.push(format!("{label} has no times, since its answers give no `seconds`."));
        }
        if gave_up > 0 && search.search.is_solver() {
            notices.push(format!("{label} gave up on {}.", plural(gave_up, "start")));
        } else if gave_up > 0 {
            notices.push(format!(
                "{label} gave up on {} at the node limit of {}, so its node counts are lower bounds.",
                plural(gave_up, "start"),
                plural(limit, "expansion")
            ));
        }
        if search.overall.stuck > 0 {
            notices.push(format!(
                "{label} got stuck on {}; its lengths and gaps cover only the solved ones.",
                plural(search.overall.stuck, "start")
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

/// Which answers are wrong, missing, or over their search's bound.
pub(crate) fn bad_answer_notices(result: &Comparison) -> Vec<String> {
    let mut notices = Vec::new();
    for (place, (label, search)) in labels(result).iter().zip(&result.searches).enumerate() {
        let BadAnswers { smallest_wrong, missing } = &search.bad_answers;
        if let Some(WrongAnswer { board, reason, .. }) = smallest_wrong {
            notices.push(format!(
                "{label} is wrong from {}, which none of its means include. The nearest the goal is {board}: {reason}.",
                plural(search.overall.wrong, "start")
            ));
        }
        if let count @ 1.. = search.overall.missing {
            let named = some_of(missing.values().cloned(), count);
            notices.push(format!("{label} has no result for {}: {named}.", plural(count, "start")));
        }
        if let Some(count @ 1..) = result.over_bound(place) {
            notices.push(format!("{label} is over its bound from {}.", plural(count, "start")));
        }
    }
    notices
}
