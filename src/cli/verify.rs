use super::console::progress;
use super::options::Options;
use crate::analysis::read_shard;
use crate::error::Result;
use crate::pattern::PatternDatabase;
use crate::report::record;
use crate::report::words::heading;
use crate::store::{Blocks, Contents};
use crate::table::Table;
use clap::Args;
use std::path::PathBuf;

/// Check a database, every distance in it included, or a shard
#[derive(Args)]
#[command(after_help = "Example:\n  slidespace verify 3x4.db")]
pub(super) struct Arguments {
    /// The file to check
    #[arg(value_name = "F")]
    path: PathBuf,
}

impl Arguments {
    pub fn run(self, options: &Options) -> Result<()> {
        let (path, progress) = (&self.path, &progress("verifying"));
        let (header, _) = Blocks::open(path)?;
        let (kind, checked) = match header.contents {
            Contents::Distances => {
                Table::open(path)?.verify(progress).map(|()| ("distances", "checksum and distance"))
            }
            Contents::Pattern { .. } => PatternDatabase::open(path)?
                .verify(progress)
                .map(|()| ("pattern", "checksum and distance")),
            Contents::Shard => read_shard(path).map(|_| ("shard", "checksum")),
        }?;
        let (goal, name) = (&header.goal, path.display().to_string());
        let verdict =
            format!("{name} is {}, and every {checked} in it is right.", header.contents.name());
        let row =
            record! { "file" => name, "kind" => kind, "size" => goal.shape(), "goal" => goal };
        options.show_row(row, [heading(goal, options.notation), verdict])
    }
}
