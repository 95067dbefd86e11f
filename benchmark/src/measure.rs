//! Timing, and the table's rows.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use tempfile::TempDir;
use wait4::Wait4;

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    /// Peak resident bytes, of a whole process.
    pub memory: Option<u64>,
}

impl Cost {
    pub fn times(self, factor: f64) -> Cost {
        Cost { seconds: self.seconds * factor, ..self }
    }
}

fn median(mut costs: Vec<Cost>) -> Cost {
    costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    costs[costs.len() / 2]
}

pub fn time<T>(runs: usize, mut job: impl FnMut() -> T) -> Cost {
    let once = |_| {
        let began = Instant::now();
        black_box(job());
        Cost { seconds: began.elapsed().as_secs_f64(), memory: None }
    };
    median((0..runs).map(once).collect())
}

/// The release binary, with a folder to work in.
pub struct Tool {
    program: PathBuf,
    folder: TempDir,
}

impl Tool {
    pub fn build() -> Tool {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        let mut cargo = Command::new("cargo");
        cargo.args(["build", "--release", "--target-dir", "target"]).current_dir(&root);
        assert!(cargo.status().unwrap().success());
        Tool { program: root.join("target/release/slidespace"), folder: TempDir::new().unwrap() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).env("SLIDESPACE_CACHE", "cache");
        command.env("RAYON_NUM_THREADS", "2");
        command
    }

    pub fn output(&self, line: &str) -> String {
        let output = self.command(&self.program).args(line.split(' ')).output().unwrap();
        assert!(output.status.success(), "{line}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn json(&self, line: &str) -> Vec<serde_json::Value> {
        let output = self.output(&format!("{line} --format json"));
        output.lines().map(|it| serde_json::from_str(it).unwrap()).collect()
    }

    /// The whole process, with its output thrown away.
    pub fn time(&self, runs: usize, line: &str) -> Cost {
        self.race(runs, [line])[0]
    }

    /// Takes turns between the commands, so that a busy spell of the machine hits all alike.
    pub fn race<const N: usize>(&self, runs: usize, lines: [&str; N]) -> [Cost; N] {
        let once = |line: &str| {
            let mut watcher = self.command(&std::env::current_exe().unwrap());
            let output =
                watcher.arg(WATCH).arg(&self.program).args(line.split(' ')).output().unwrap();
            let (seconds, memory) = serde_json::from_slice(&output.stdout).expect(line);
            Cost { seconds, memory }
        };
        let rounds: Vec<_> = (0..runs).map(|_| lines.map(once)).collect();
        std::array::from_fn(|place| median(rounds.iter().map(|it| it[place]).collect()))
    }
}

pub const WATCH: &str = "--watch";

/// A child's peak memory starts at its parent's, so a fresh, small process does the measuring.
pub fn watch(command: &[String]) {
    let began = Instant::now();
    let child = Command::new(&command[0]).args(&command[1..]).stdout(Stdio::null()).spawn();
    let usage = child.unwrap().wait4().unwrap();
    assert!(usage.status.success());
    println!("[{}, {}]", began.elapsed().as_secs_f64(), usage.rusage.maxrss);
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..0.01 => format!("{:.2} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        ..100.0 => format!("{seconds:.2} s"),
        _ => format!("{seconds:.0} s"),
    }
}

/// The ratio is the peer's time over ours.
pub fn row(job: &str, ours: Cost, peer: Option<(&str, Cost)>) {
    let memory = ours.memory.map(|it| format!("{:.0} MB", it as f64 / 1e6)).unwrap_or_default();
    let peer = peer.map_or("| |".into(), |(name, cost)| {
        let ratio = cost.seconds / ours.seconds;
        let digits = usize::from(ratio < 100.0) + usize::from(ratio < 10.0);
        format!("{name} | {} | {ratio:.digits$}×", duration(cost.seconds))
    });
    println!("| {job} | {} | {memory} | {peer} |", duration(ours.seconds));
}
