use super::console::{Status, progress, raise};
use super::options::{Options, TimeLimit, parse_count};
use super::printer::Printer;
use super::puzzle::Puzzle;
use crate::analysis::Sample;
use crate::error::Result;
use crate::pattern::MAX_PATTERN_CELLS;
use crate::puzzle::Board;
use crate::report::solution::{Answered, Layout};
use crate::solver::Solution;
use crate::table::QUICK_TABLE_CELLS;
use clap::Args;
use std::ops::RangeInclusive;

/// Draw boards uniformly and without repeats, with their answers
#[derive(Args)]
#[command(after_help = "Examples:
  slidespace sample -n 30 --seed 1 --distance 8..12 --format csv
  slidespace sample -n 5 --seed 1 --size 5x5")]
pub(super) struct Arguments {
    /// How many boards
    #[arg(short = 'n', long, value_name = "N", default_value_t = 10, value_parser = parse_count::<u64>)]
    count: u64,
    /// The same seed always gives the same boards
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    puzzle: Puzzle,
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
    limit: TimeLimit,
}

impl Arguments {
    pub fn run(self, options: &Options) -> Result<()> {
        let goal = self.puzzle.goal()?;
        let has_answers = !self.no_answers
            && (goal.tiles().len() <= MAX_PATTERN_CELLS || self.distance.is_some());
        let sample = Sample::new(&goal, self.count, self.seed);
        let sample = match self.distance {
            Some(band) => sample.distance(band),
            None if self.unsolvable => sample.unsolvable(),
            None => sample,
        };
        let boards = sample.draw(&progress("sampling"))?;
        let layout = Layout {
            notation: options.notation,
            is_brief: true,
            all: false,
            boards: false,
            timing: false,
        };
        let (mut printer, mut solver) = (Printer::new(options.format, layout), self.limit.solver());
        for boards in
            boards.chunks(if goal.tiles().len() <= QUICK_TABLE_CELLS { 8192 } else { 128 })
        {
            let mut unanswered = boards.iter();
            let mut print = |solutions: Vec<Option<Solution>>| {
                if solutions.iter().flatten().any(|solution| solution.distance().is_none()) {
                    raise(Status::Limit);
                }
                let answer = |(solution, board): (_, &Board)| Answered {
                    line: 0,
                    result: Ok(([board.clone(), goal.clone()], solution)),
                    all: None,
                    seconds: 0.0,
                };
                printer.print(
                    &solutions.into_iter().zip(&mut unanswered).map(answer).collect::<Vec<_>>(),
                )
            };
            if has_answers {
                solver.solve_each(boards, &goal, &mut print)?;
            } else {
                print(vec![None; boards.len()])?;
            }
        }
        options.note_time();
        Ok(())
    }
}

fn parse_band(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) =
        ["..=", "..", "-"].iter().find_map(|it| text.split_once(it)).unwrap_or((text, text));
    let end = |part: &str, open: u32| {
        if part.is_empty() && text.contains("..") { Some(open) } else { part.trim().parse().ok() }
    };
    let band = end(first, 0).zip(end(last, u32::MAX)).map(|(first, last)| first..=last);
    band.filter(|it| !it.is_empty())
        .ok_or("give a distance such as 12, or a band such as 8..12 with its lower end first")
}
