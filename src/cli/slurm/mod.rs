mod scripts;

use super::compare::Plan;
use super::options::Options;
use super::outputs::{Content, make_folder};
use crate::analysis::{Compare, MAX_SHARDS, Share};
use crate::error::{Error, Result, bad_input};
use crate::puzzle::Board;
use crate::report::words::{goal_argument, heading, plural, quoted};
use crate::report::{Value, record};
use clap::{Args, value_parser};
use scripts::Scripts;
use std::path::{Path, PathBuf};

/// Write the Slurm scripts that run a comparison in shards and merge them
#[derive(Args)]
#[command(after_help = "Example:
  slidespace slurm --size 3x4 -s astar --shards 1000 -o run
  sh run/submit.sh --partition=long --time=2:00:00

Run both again to redo only the shards that are not whole. Without Slurm, use run/here.sh.")]
pub(super) struct Arguments {
    #[command(flatten)]
    plan: Plan,
    /// The number of shards, each one task of the array
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_SHARDS)))]
    shards: u32,
    /// The folder for scripts, shards, logs and results
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

impl Arguments {
    pub fn run(self, options: &Options) -> Result<()> {
        let mut compare = self.plan.compare()?;
        let count = self.shards;
        let mut outputs = self.plan.outputs();
        make_folder(&self.output)?;
        ["shards", "logs"].iter().try_for_each(|name| make_folder(&self.output.join(name)))?;
        let missing = self.missing_shards(&mut compare)?;
        // The shards read a clean copy, so that they all see the same boards and no bad row.
        if self.plan.file.is_some() {
            outputs.open(&self.output.join("boards.txt"), Content::Text, 0)?.commit_with(
                compare.boards.iter().map(|it| format!("{it}\n")).collect::<String>(),
            )?;
        }
        let program =
            std::env::current_exe().map_err(Error::in_file("the program's own path".as_ref()))?;
        let scripts = Scripts {
            folder: &absolute_text(&self.output)?,
            program: &quoted(&absolute_text(&program)?),
            arguments: &self.compare_arguments(&compare.goal)?,
            memory: &options
                .max_memory
                .map(|bytes| format!(" --max-memory {bytes}"))
                .unwrap_or_default(),
            shards: count,
            missing: &missing,
        };
        for (name, script) in scripts.all() {
            outputs.open(&self.output.join(name), Content::Text, 0)?.commit_with(script)?;
        }
        let [submit, here] =
            ["submit.sh", "here.sh"].map(|it| quoted(&self.output.join(it).to_string_lossy()));
        let lines = [
            heading(&compare.goal, options.notation),
            format!("{} of {count} to run.", plural(missing.len() as u64, "shard")),
            format!("On a cluster: sh {submit} [sbatch options]"),
            format!("On this machine: sh {here}"),
        ];
        let row = record! { "folder" => self.output.display().to_string(), "shards" => count, "to_run" => Value::from_iter(missing) };
        options.show_row(row, lines)
    }

    /// The shards that are not whole. A folder with those of another run is refused.
    fn missing_shards(&self, compare: &mut Compare) -> Result<Vec<u32>> {
        let folder = self.output.join("shards");
        let foreign = |path: &Path| {
            bad_input!("{} belongs to another run: choose another folder", path.display())
        };
        let ending = format!("-of-{}.shard", self.shards);
        for entry in folder.read_dir().map_err(Error::in_file(&folder))? {
            let path = entry.map_err(Error::in_file(&folder))?.path();
            let name = path.to_string_lossy();
            if name.ends_with(".shard") && !name.ends_with(&ending) {
                return Err(foreign(&path));
            }
        }
        let mut missing = Vec::new();
        for index in 0..self.shards {
            let path = folder.join(format!("{index}{ending}"));
            compare.share = Share { index, count: self.shards };
            if compare.other_shard_at(&path) {
                return Err(foreign(&path));
            }
            missing.extend((!compare.is_saved_at(&path)).then_some(index));
        }
        Ok(missing)
    }

    fn compare_arguments(&self, goal: &Board) -> Result<String> {
        let plan = &self.plan;
        let flags = [
            Some(format!("--size {} --goal {}", goal.shape(), goal_argument(goal))),
            plan.sample.map(|it| format!("--sample {it} --seed {}", plan.seed)),
            plan.file.as_ref().map(|_| "--file boards.txt".into()),
            plan.max_nodes.map(|it| format!("--max-nodes {it}")),
            Some(format!("--time-limit {}", plan.limit.time_limit.as_secs_f64())),
        ];
        let searches =
            plan.searches.parse()?.into_iter().map(|it| format!("-s {}", quoted(&it.brief())));
        Ok(searches.chain(flags.into_iter().flatten()).collect::<Vec<_>>().join(" "))
    }
}

fn absolute_text(path: &Path) -> Result<String> {
    let absolute = std::path::absolute(path).map_err(Error::in_file(path))?;
    let not_text = |_| bad_input!("{} is not UTF-8, so a script cannot name it", path.display());
    absolute.into_os_string().into_string().map_err(not_text)
}
