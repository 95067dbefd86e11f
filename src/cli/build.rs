use super::console::progress;
use super::options::Options;
use super::outputs::{Content, Outputs};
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

/// Write a distance database, or for 15 and 16 cells pattern databases (larger ones for 16)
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

struct BuiltFile {
    path: PathBuf,
    bytes: u64,
}

impl BuiltFile {
    fn at(path: PathBuf) -> BuiltFile {
        BuiltFile { bytes: path.metadata().map_or(0, |metadata| metadata.len()), path }
    }
}

impl Arguments {
    pub fn run(self, options: &Options) -> Result<()> {
        let (goal, progress) = (self.puzzle.goal()?, &progress("building"));
        let takes_patterns =
            (MAX_TABLE_CELLS + 1..=MAX_PATTERN_CELLS).contains(&goal.tiles().len());
        let files = match &self.output {
            Some(_) if takes_patterns => {
                let shape = goal.shape();
                return Err(Error::limit(format!(
                    "a table of {shape} is past the limit of {MAX_TABLE_CELLS} cells. Without -o, its pattern \
                     databases are built into the cache folder, which SLIDESPACE_CACHE names"
                )));
            }
            Some(path) => {
                let bytes = Table::file_bytes(&goal)?;
                let file =
                    Outputs::beside(&self.puzzle.goal_file).open(path, Content::Binary, bytes)?;
                Table::build(&goal, progress)?.save_into(file)?;
                vec![BuiltFile { path: path.clone(), bytes }]
            }
            None if takes_patterns => {
                let paths = Cache::of_user().build_large_patterns(&goal, progress)?;
                paths.into_iter().map(BuiltFile::at).collect()
            }
            None => vec![BuiltFile::at(Cache::of_user().build_table(&goal, progress)?)],
        };
        let row = record! {
            "size" => goal.shape(),
            "goal" => &goal,
            "files" => Value::from_iter(files.iter().map(|file| file.path.display().to_string())),
            "bytes" => files.iter().map(|file| file.bytes).sum::<u64>(),
        };
        let lines = files
            .iter()
            .map(|file| format!("Wrote {} ({})", file.path.display(), byte_size(file.bytes)));
        options.show_row(row, [heading(&goal, options.notation)].into_iter().chain(lines))
    }
}
