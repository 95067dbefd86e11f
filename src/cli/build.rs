use super::console::progress;
use super::options::Options;
use super::puzzle::Puzzle;
use crate::error::{Error, Result};
use crate::machine::byte_size;
use crate::pattern::MAX_PATTERN_CELLS;
use crate::report::words::heading;
use crate::report::{Value, record};
use crate::solver::Cache;
use crate::table::{MAX_TABLE_CELLS, Table};
use clap::Args;
use std::path::PathBuf;

/// Write a distance database, or for 15 and 16 cells the large pattern databases
#[derive(Args)]
#[command(after_help = "Examples:
  slidespace build --size 3x4 -o 3x4.db
  slidespace build --size 4x4")]
pub(super) struct Arguments {
    #[command(flatten)]
    puzzle: Puzzle,
    /// The distance database to write [default: into the cache, where solve finds it]
    #[arg(short, long, value_name = "F")]
    output: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, options: &Options) -> Result<()> {
        let (goal, progress) = (self.puzzle.goal()?, &progress("building"));
        let takes_patterns =
            (MAX_TABLE_CELLS + 1..=MAX_PATTERN_CELLS).contains(&goal.tiles().len());
        let paths = match self.output {
            Some(_) if takes_patterns => {
                let shape = goal.shape();
                return Err(Error::limit(format!(
                    "a table of {shape} is past the limit of {MAX_TABLE_CELLS} cells. Without -o, its pattern \
                     databases are built into the cache folder, which SLIDESPACE_CACHE names"
                )));
            }
            Some(path) => Table::build_into(&goal, &path, progress).map(|_| vec![path])?,
            None if takes_patterns => Cache::of_user().build_large_patterns(&goal, progress)?,
            None => vec![Cache::of_user().build_table(&goal, progress)?],
        };
        let size = |path: &PathBuf| path.metadata().map_or(0, |it| it.len());
        let row = record! {
            "size" => goal.shape(),
            "goal" => &goal,
            "files" => Value::from_iter(paths.iter().map(|it| it.display().to_string())),
            "bytes" => paths.iter().map(size).sum::<u64>(),
        };
        let lines =
            paths.iter().map(|it| format!("Wrote {} ({})", it.display(), byte_size(size(it))));
        options.show_row(row, [heading(&goal, options.notation)].into_iter().chain(lines))
    }
}
