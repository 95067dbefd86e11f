use super::console::{Status, print, raise};
use super::input::PuzzleFlags;
use super::invocation::Invocation;
use super::options::{TimeLimitFlag, parse_count};
use crate::error::Result;
use crate::jobs::{Answer, Sample, Solved};
use crate::report::Style;
use crate::report::solution::AnswerWriter;
use clap::Args;
use std::ops::RangeInclusive;

/// Draw boards uniformly and without repeats, with their answers
#[derive(Args)]
#[command(after_help = "Examples:
  slidespace sample -n 30 --seed 1 --distance 8..12 --format csv
  slidespace sample -n 5 --seed 1 --size 5x5")]
pub(super) struct SampleFlags {
    /// How many boards
    #[arg(short = 'n', long, value_name = "N", default_value_t = 10, value_parser = parse_count::<u64>)]
    count: u64,
    /// The same seed always gives the same boards
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    /// Only boards at this distance, or in this band, both ends included
    #[arg(long, value_name = "D|A..B", value_parser = parse_band)]
    distance: Option<RangeInclusive<u32>>,
    /// Only boards that cannot reach the goal
    #[arg(long, conflicts_with = "distance")]
    unsolvable: bool,
    /// Leave out the answers, as is done anyway for plain shuffles above 16 cells
    #[arg(long)]
    no_answers: bool,
    #[command(flatten)]
    limit: TimeLimitFlag,
}

impl SampleFlags {
    pub fn run(self, invocation: &Invocation) -> Result<()> {
        let context = &invocation.context;
        let mut sample = Sample::of(&self.puzzle.problem(context)?, self.count, self.seed)
            .answers(!self.no_answers)
            .time_limit(self.limit.time_limit);
        if let Some(band) = self.distance {
            sample = sample.distance(band);
        }
        if self.unsolvable {
            sample = sample.unsolvable();
        }
        let style = Style { timing: false, ..invocation.style };
        let mut writer = AnswerWriter::new(invocation.format, &style, true, false);
        let mut show = |answers: Vec<Answer>| {
            for answer in &answers {
                if let Ok(Solved { solution: Some(solution), .. }) = &answer.result
                    && solution.distance().is_none()
                {
                    raise(Status::Limit);
                }
            }
            writer.write(&answers).into_iter().try_for_each(print)
        };
        sample.stream(&mut show, context)?;
        print(writer.closing())?;
        invocation.note_time();
        Ok(())
    }
}

/// Takes `12`, `8..12`, `8-12`, `..12` and `8..`.
fn parse_band(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let ends = ["..=", "..", "-"].iter().find_map(|separator| text.split_once(separator));
    let (first, last) = ends.unwrap_or((text, text));
    let end = |part: &str, open: u32| {
        if part.is_empty() && text.contains("..") { Some(open) } else { part.trim().parse().ok() }
    };
    match (end(first, 0), end(last, u32::MAX)) {
        (Some(first), Some(last)) if first <= last => Ok(first..=last),
        _ => Err("give a distance such as 12, or a band such as 8..12 with its lower end first"),
    }
}
