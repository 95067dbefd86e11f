//! The rule for marks.

use super::{CountsFinding, Diagnosis, Graded, Standing, Verdict};
use crate::error::Error;
use crate::jobs::identify::Fault;
use crate::search::Search;

/// What a mistake in the search takes from the mark that the answers have earned.
pub(crate) const SEARCH_FAULT_SHARE: f64 = 0.2;

/// What one row is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Credit {
    Right,
    Wrong,
    /// Its distance was not proved, which is no fault of the student's.
    LeftOut,
}

#[derive(Clone, Debug)]
pub(crate) struct Mark {
    /// To two decimals.
    pub points: f64,
    pub out_of: f64,
    /// For each row.
    pub credits: Vec<Credit>,
    pub right: usize,
    /// Those that count, with any that the student has left out.
    pub boards: usize,
    pub has_search_fault: bool,
    /// Whether the verdict leaves something for the teacher to decide.
    pub needs_review: bool,
}

impl Mark {
    /// Each board is worth the same.
    pub fn new(
        diagnosis: &Diagnosis,
        rows: &[&Graded],
        asked: Option<&Search>,
        out_of: f64,
    ) -> Mark {
        let credits: Vec<_> = rows.iter().map(|row| credit(row, diagnosis, asked)).collect();
        let count = |wanted| credits.iter().filter(|&&credit| credit == wanted).count();
        let right = count(Credit::Right);
        let boards = right + count(Credit::Wrong) + diagnosis.unjudged.missing_boards.len();
        let has_search_fault = diagnosis.faults.iter().any(|fault| fault.is_in_search());
        let kept = if has_search_fault { 1.0 - SEARCH_FAULT_SHARE } else { 1.0 };
        let points = (100.0 * out_of * kept * right as f64 / boards.max(1) as f64).round() / 100.0;
        // A band alone is no proof, and a slip in writing down a right solution may cost every board.
        let rests_on_band = has_search_fault
            && right == boards
            && matches!(diagnosis.finding, CountsFinding::InBand { .. });
        let has_only_slips = matches!(diagnosis.faults[..], [Fault::OffByOne | Fault::Reversed]);
        let needs_review = !matches!(diagnosis.standing, Standing::Correct | Standing::Faulty)
            || !diagnosis.unjudged.is_empty()
            || diagnosis.other_reading.is_some()
            || rests_on_band
            || has_only_slips;
        Mark { points, out_of, credits, right, boards, has_search_fault, needs_review }
    }
}

/// A longer solution is right if the search that was asked for may give it.
fn credit(row: &Graded, diagnosis: &Diagnosis, asked: Option<&Search>) -> Credit {
    let is_allowed = |asked| {
        !diagnosis.faults.iter().any(|fault| matches!(fault, Fault::NotOptimal | Fault::OtherGoal))
            || row.work().is_some_and(|work| work.is_within_bound(asked) == Some(true))
    };
    match row.result.as_ref().map(|grade| grade.verdict) {
        Ok(Verdict::Optimal | Verdict::CountsOnly) => Credit::Right,
        Ok(Verdict::Suboptimal) if asked.is_some_and(is_allowed) => Credit::Right,
        Err(Error::Limit { .. }) => Credit::LeftOut,
        _ => Credit::Wrong,
    }
}
