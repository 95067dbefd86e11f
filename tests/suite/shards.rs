//! Splitting a comparison into shards, merging them, and the scripts that `slurm` writes.

#[cfg(unix)]
use crate::tool::Ran;
use crate::tool::Tool;

#[test]
fn merged_shards_give_what_one_run_gives() {
    check_merging(&[
        "--size 2x4 -s dfs -s astar -s bfs:prune=none -s dfs:limit=6",
        "--sample 40 --seed 2 --max-nodes 900",
        "--file boards.txt",
    ]);
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn merged_shards_of_a_streamed_space_give_what_one_run_gives() {
    check_merging(&["--size 2x5 -s bfs"]);
}

fn check_merging(plans: &[&str]) {
    let tool = Tool::new();
    tool.write("boards.txt", "123456708\n867254301\n");
    for plan in plans {
        for shard in 0..3 {
            tool.ok(&format!("compare {plan} --shard {shard}/3 -o {shard}.shard"));
        }
        for format in ["json", "text"] {
            let merged = tool.ok(&format!(
                "merge 2.shard 0.shard 1.shard --format {format} --report merged.html"
            ));
            assert_eq!(
                merged,
                tool.ok(&format!("compare {plan} --format {format} --report whole.html")),
                "{plan}"
            );
        }
        assert!(tool.read("merged.html") == tool.read("whole.html"), "{plan}");
    }
}

#[test]
fn merge_names_the_shards_that_it_refuses() {
    let tool = Tool::new();
    for (name, flags) in [
        ("a", "0/2"),
        ("b", "1/2"),
        ("search", "1/2 -s bfs"),
        ("goal", "1/2 --goal spiral"),
        ("count", "1/3"),
    ] {
        tool.ok(&format!("compare --size 2x3 -o {name} --shard {flags}"));
    }
    let mut damaged = tool.read("b");
    damaged[5000] ^= 1;
    tool.write("damaged", damaged);
    tool.ok("build --size 2x3 -o table");
    tool.fails("merge a", 2, "shard 1/2 is missing");
    tool.fails("merge a b a", 2, "shard 0 is given twice");
    for name in ["search", "goal", "count"] {
        tool.fails(&format!("merge a {name}"), 2, &format!("{name} does not match a"));
    }
    tool.fails("merge a damaged", 4, "damaged: block 0");
    tool.fails("merge a table", 4, "not a shard");
}

#[cfg(unix)]
#[test]
fn the_scripts_redo_only_what_is_not_whole_and_keep_paths_as_text() {
    let tool = Tool::new();
    let folder = "my 'run' \"$(touch oops)\"";
    let plan = format!(
        "slurm --size 2x3 --goal '1 2 3/4 0 5' --shards 4 -o {}",
        shlex::try_quote(folder).unwrap()
    );
    let script = |name: &str, task: &str| {
        Ran::of(tool.program("sh").arg(format!("{folder}/{name}")).env("SLURM_ARRAY_TASK_ID", task))
    };
    tool.ok(&plan);
    assert!(["0", "1", "3"].iter().all(|task| script("array.sh", task).code == 0));
    assert!(script("merge.sh", "").err.contains("shard 2/4 is missing"));
    tool.write(&format!("{folder}/shards/3-of-4.shard"), "cut");
    tool.ok(&plan);
    assert!(tool.text(&format!("{folder}/array.sh")).contains("#SBATCH --array=2-3\n"));
    assert_eq!(script("here.sh", "").err.matches("already holds").count(), 2);
    assert_eq!(
        tool.text(&format!("{folder}/result.json")),
        tool.ok("compare --goal 123/405 --format json")
    );
    assert!(!tool.path("oops").exists());
    tool.fails(&format!("{plan} -s bfs"), 2, "belongs to another run");
    tool.fails(&plan.replace("--shards 4", "--shards 5"), 2, "belongs to another run");

    tool.write("boards.txt", "123456708\n283164705\nbad\n867254301\n");
    tool.fails("slurm --file boards.txt --shards 3 -o listed", 2, "line 3");
    assert_eq!(Ran::of(tool.program("sh").arg("listed/here.sh")).code, 0);
    assert_eq!(
        tool.text("listed/result.json"),
        tool.run("compare --file boards.txt --format json").out
    );
}

#[cfg(unix)]
#[test]
fn submit_keeps_the_arrays_options_from_the_merge() {
    use std::os::unix::fs::PermissionsExt;
    let tool = Tool::new();
    tool.write(
        "sbatch",
        "#!/bin/sh\nprintf '%s|' \"$@\" >>../calls\necho >>../calls\necho '77;cluster'\n",
    );
    std::fs::set_permissions(tool.path("sbatch"), PermissionsExt::from_mode(0o755)).unwrap();
    let submit = |options: &str| {
        tool.ok("slurm --size 2x2 --shards 3 -o 5%j --max-memory 1GB");
        tool.write("calls", "");
        let script = format!("PATH=$PWD:$PATH sh 5%j/submit.sh {options}");
        assert_eq!(Ran::of(&mut tool.shell(&script)).code, 0);
        tool.text("calls").replace(tool.path("").canonicalize().unwrap().to_str().unwrap(), "")
    };
    for own in [
        "--array=0-2%2 --dependency=afterok:5",
        "-a 0-2%2 -d afterok:5",
        "-a0-2 --depend afterok:5",
    ] {
        let array = format!(
            "--parsable|--output=/5%%j/logs/%a.log|{}|--comment|a b|array.sh|",
            own.replace(' ', "|")
        );
        let merge = "--output=/5%%j/logs/merge.log|--comment|a b|--dependency=afterok:77|--kill-on-invalid-dep=yes|merge.sh|";
        assert_eq!(
            submit(&format!("--quiet {own} --comment 'a b' -Q")),
            format!("{array}\n{merge}\n")
        );
    }
    for script in ["array.sh", "here.sh", "merge.sh"] {
        assert!(
            tool.text(&format!("5%j/{script}")).contains(" --max-memory 1000000000 "),
            "{script}"
        );
    }
    assert_eq!(Ran::of(&mut tool.shell("sh 5%j/here.sh --max-memory 2GB")).code, 0);
    assert_eq!(
        submit("--array=0-2 -d afterok:5"),
        "--output=/5%%j/logs/merge.log|-d|afterok:5|merge.sh|\n"
    );
}
