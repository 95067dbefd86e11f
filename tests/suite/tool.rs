//! Runs the tool in a folder of its own, with a cache of its own.

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use slidespace::Board;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

/// The tool's working folder, which is removed when this is dropped.
pub struct Tool {
    folder: TempDir,
}

/// What a finished process left: its exit code, standard output and standard error.
pub struct Ran {
    /// -1 if a signal ended the process.
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn board(text: &str) -> Board {
    text.parse().unwrap()
}

/// Settings that make a property test try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() }
}

impl Tool {
    pub fn new() -> Tool {
        Tool { folder: TempDir::new().unwrap() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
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

    /// A shell script in which `$0` is the tool.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Command {
        let mut command = self.program("sh");
        command.args(["-c", script, env!("CARGO_BIN_EXE_slidespace")]);
        command
    }

    /// Any program, set to run in this folder and with this cache.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder.path()).env("SLIDESPACE_CACHE", self.path("cache"));
        command
    }

    /// The tool with the arguments in `line`, which is split as a shell would split it.
    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_slidespace"));
        command.args(shlex::split(line).unwrap());
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }

    /// The objects that a command prints, which must end with `code`.
    #[track_caller]
    pub fn json(&self, line: &str, code: i32) -> Vec<Value> {
        let ran = self.run(&format!("{line} --format json"));
        assert_eq!(ran.code, code, "{line}: {}", ran.err);
        ran.out.lines().map(|object| serde_json::from_str(object).unwrap()).collect()
    }

    /// The standard output of a command, which must succeed.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.code, 0, "{line}: {}", ran.err);
        ran.out
    }

    /// Asserts that a command ends with `code` and has `cause` in its standard error. A code of 0
    /// checks for a warning.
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
        Ran {
            code: output.status.code().unwrap_or(-1),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}
