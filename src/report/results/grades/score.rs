//! How many answers got each verdict.

use super::programs::advice_on;
use super::remarks;
use crate::jobs::grade::{Graded, OtherReading, Verdict};
use crate::report::words::plural;
use crate::text::grouped;

#[derive(Default)]
pub(super) struct Score {
    pub optimal: u64,
    suboptimal: u64,
    illegal: u64,
    wrong: u64,
    not_graded: u64,
    nearest_failure: Option<Failure>,
    /// Under it, all failing answers so far are right.
    other_reading: Option<OtherReading>,
}

struct Failure {
    /// `u32::MAX` if it has none.
    distance: u32,
    sentence: String,
}

impl Score {
    pub fn add(&mut self, row: &Graded) {
        let (Ok(grade), Some(instance)) = (&row.result, &row.instance) else {
            self.not_graded += 1;
            return;
        };
        *match grade.verdict {
            Verdict::Optimal => &mut self.optimal,
            Verdict::Suboptimal => &mut self.suboptimal,
            Verdict::Illegal => &mut self.illegal,
            Verdict::Wrong => &mut self.wrong,
            Verdict::CountsOnly => return,
        } += 1;
        if grade.verdict != Verdict::Optimal {
            let own = OtherReading::of_moves(grade, &instance.board);
            self.other_reading = own.filter(|own| {
                self.nearest_failure.is_none() || self.other_reading.as_ref() == Some(own)
            });
        }
        let distance = grade.distance.unwrap_or(u32::MAX);
        let is_nearest =
            self.nearest_failure.as_ref().is_none_or(|other| distance < other.distance);
        if grade.verdict != Verdict::Optimal && is_nearest {
            let sentence = format!(
                "The failing board nearest the goal is {} (line {}): {}, {}.",
                instance.board,
                row.line,
                grade.verdict,
                remarks(grade, instance)
            );
            self.nearest_failure = Some(Failure { distance, sentence });
        }
    }

    pub fn total(&self) -> u64 {
        self.optimal + self.suboptimal + self.illegal + self.wrong + self.not_graded
    }

    /// With `may_advise`, it opens with any other reading under which the failing answers are right.
    pub fn summary(&self, may_advise: bool) -> Vec<String> {
        let total = self.total();
        if total == 0 {
            return Vec::new();
        }
        let mut counts = format!(
            "{} optimal, {} suboptimal, {} illegal, {} wrong",
            grouped(self.optimal),
            grouped(self.suboptimal),
            grouped(self.illegal),
            grouped(self.wrong)
        );
        if self.not_graded > 0 {
            counts += &format!(", {} not graded", grouped(self.not_graded));
        }
        let reading =
            self.other_reading.as_ref().filter(|_| may_advise && self.illegal + self.wrong > 1);
        let mut sentences =
            Vec::from_iter(reading.map(|reading| advice_on("The failing answers", reading)));
        sentences.push(format!("{}: {counts}.", plural(total, "answer")));
        sentences.extend(self.nearest_failure.as_ref().map(|failure| failure.sentence.clone()));
        sentences
    }
}
