use super::compare::Display;
use super::options::Options;
use super::outputs::Outputs;
use crate::analysis::merge_shards;
use crate::error::Result;
use crate::report::comparison;
use clap::Args;
use std::path::PathBuf;

/// Join the shards of a comparison into what one run would give
#[derive(Args)]
#[command(after_help = "Example:
  slidespace compare --shard 0/2 -o 0.shard
  slidespace compare --shard 1/2 -o 1.shard
  slidespace merge 0.shard 1.shard --report report.html")]
pub(super) struct Arguments {
    /// Every shard, in any order
    #[arg(value_name = "F", required = true)]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    display: Display,
}

impl Arguments {
    pub fn run(self, options: &Options) -> Result<()> {
        let pages =
            self.display.pages.open(&mut Outputs::beside(&self.shards), &comparison::FIGURES)?;
        self.display.show(&merge_shards(&self.shards)?, pages, options)
    }
}
