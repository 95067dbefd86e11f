use super::compare::Plan;
use super::options::Options;
use super::outputs::{Content, make_folder};
use crate::analysis::{MAX_SHARDS, Share};
use crate::error::{Error, Result, bad_input};
use crate::puzzle::Board;
use crate::report::words::{goal_argument, heading, plural, quoted};
use crate::report::{Value, record};
use clap::{Args, value_parser};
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
        let (mut compare, count, boards) =
            (self.plan.compare()?, self.shards, self.output.join("boards.txt"));
        let mut outputs = self.plan.outputs();
        make_folder(&self.output)?;
        ["shards", "logs"].iter().try_for_each(|it| make_folder(&self.output.join(it)))?;
        let mut missing = Vec::new();
        for index in 0..count {
            let path = self.output.join(format!("shards/{index}-of-{count}.shard"));
            compare.share = Share { index, count };
            if compare.other_shard_at(&path) {
                return Err(bad_input!(
                    "{} belongs to another run: choose another folder",
                    path.display()
                ));
            }
            missing.extend((!compare.is_saved_at(&path)).then_some(index));
        }
        // The shards read a clean copy, so that they all see the same boards and no bad row.
        if self.plan.file.is_some() {
            outputs.open(&boards, Content::Text, 0)?.commit_with(
                compare.boards.iter().map(|it| format!("{it}\n")).collect::<String>(),
            )?;
        }
        let arguments = self.compare_arguments(&compare.goal)?;
        let program =
            std::env::current_exe().map_err(Error::in_file("the program's own path".as_ref()))?;
        let (program, enter) =
            (shell_path(&program)?, format!("set -eu\ncd {}", shell_path(&self.output)?));
        let array = format!(
            "#SBATCH --job-name=slidespace\n#SBATCH --array={}\n#SBATCH --output=logs/%a.log\n{enter}\n\
             exec {program} compare {arguments} \\\n  --threads \"${{SLURM_CPUS_PER_TASK:-1}}\" \\\n  \
             --shard \"$SLURM_ARRAY_TASK_ID/{count}\" -o \"shards/$SLURM_ARRAY_TASK_ID-of-{count}.shard\"",
            if missing.is_empty() { "0".into() } else { spans(&missing) }
        );
        let merge = format!(
            "#SBATCH --job-name=slidespace-merge\n#SBATCH --output=logs/merge.log\n{enter}\n\
             {program} merge shards/*-of-{count}.shard --format json --report report.html >result.json.part\n\
             mv result.json.part result.json"
        );
        let submit = match missing.is_empty() {
            true => format!("{enter}\nsbatch \"$@\" merge.sh"),
            false => format!(
                "{enter}\narray=$(sbatch --parsable \"$@\" array.sh)\necho \"Submitted batch job ${{array%%;*}}\"\n\
                 sbatch --dependency=\"afterok:${{array%%;*}}\" --kill-on-invalid-dep=yes \"$@\" merge.sh"
            ),
        };
        let here = format!(
            "{enter}\nshard=0\nwhile [ \"$shard\" -lt {count} ]; do\n  \
             {program} compare {arguments} \\\n    --shard \"$shard/{count}\" -o \"shards/$shard-of-{count}.shard\" \"$@\" >\"logs/$shard.log\"\n  \
             shard=$((shard + 1))\ndone\nsh merge.sh"
        );
        for (name, script) in
            [("array.sh", array), ("merge.sh", merge), ("submit.sh", submit), ("here.sh", here)]
        {
            outputs
                .open(&self.output.join(name), Content::Text, 0)?
                .commit_with(format!("#!/bin/sh\n{script}\n"))?;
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

fn shell_path(path: &Path) -> Result<String> {
    let absolute = std::path::absolute(path).map_err(Error::in_file(path))?;
    absolute
        .to_str()
        .map(quoted)
        .ok_or_else(|| bad_input!("{} is not UTF-8, so a script cannot name it", path.display()))
}

/// `0-3,7`.
fn spans(numbers: &[u32]) -> String {
    let span = |run: &[u32]| {
        if let [first, .., last] = run { format!("{first}-{last}") } else { run[0].to_string() }
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(span).collect::<Vec<_>>().join(",")
}
