//! Runs the tool in a folder of its own, with a cache of its own.

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use slidespace::Board;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

pub struct Tool(TempDir);

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn board(text: &str) -> Board {
    text.parse().unwrap()
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() }
}

impl Tool {
    pub fn new() -> Tool {
        Tool(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The names in a folder, sorted.
    pub fn files_in(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Runs a script in which `$0` is the tool.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Command {
        let mut command = self.program("sh");
        command.args(["-c", script, env!("CARGO_BIN_EXE_slidespace")]);
        command
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("SLIDESPACE_CACHE", self.path("cache"));
        command
    }

    /// `line` is split into arguments as a shell would.
    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_slidespace"));
        command.args(shlex::split(line).unwrap());
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }

    /// The objects that a command prints, given that it ends with `code`.
    #[track_caller]
    pub fn json(&self, line: &str, code: i32) -> Vec<Value> {
        let ran = self.run(&format!("{line} --format json"));
        assert_eq!(ran.code, code, "{line}: {}", ran.err);
        ran.out.lines().map(|it| serde_json::from_str(it).unwrap()).collect()
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.code, 0, "{line}: {}", ran.err);
        ran.out
    }

    #[track_caller]
    pub fn fails(&self, line: &str, code: i32, cause: &str) {
        let ran = self.run(line);
        assert!(
            ran.code == code && ran.err.contains(cause),
            "{line}: exit {}: {}",
            ran.code,
            ran.err
        );
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Ran {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Ran { code: output.status.code().unwrap_or(-1), out, err }
    }
}
