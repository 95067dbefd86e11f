use super::console::progress;
use super::options::Options;
use super::outputs::Outputs;
use super::pages::Pages;
use super::puzzle::Puzzle;
use crate::error::Result;
use crate::report::census;
use crate::table::Census;
use clap::Args;

/// Count the states at each distance, and find the hardest
#[derive(Args)]
#[command(after_help = "Example:\n  slidespace stats --size 3x4")]
pub(super) struct Arguments {
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    pages: Pages,
}

impl Arguments {
    pub fn run(self, options: &Options) -> Result<()> {
        let goal = self.puzzle.goal()?;
        let pages =
            self.pages.open(&mut Outputs::beside(&self.puzzle.goal_file), &census::FIGURES)?;
        let result = &Census::new(&goal, &progress("counting"))?;
        pages.write(|| census::figures(result), |figures| census::page(result, figures))?;
        options.show(
            || census::record(result),
            || census::rows(result),
            |it| census::write(result, options.notation, it),
        )
    }
}
