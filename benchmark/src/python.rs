//! The Python package, which `python.py` times from within an interpreter.

use crate::measure::{Tool, root, run_to_end};
use std::process::Command;

pub fn run(tool: &Tool) {
    let environment = root().join("target/benchmark-python");
    run_to_end(Command::new("python3").args(["-m", "venv"]).arg(&environment));
    let python = environment.join("bin/python");
    let install = ["-m", "pip", "install", "-q"];
    run_to_end(Command::new(&python).args(install).arg(root()));
    // What it asks for beside NumPy is large, and its search needs none of that.
    run_to_end(Command::new(&python).args(install).args(["--no-deps", "slidingpuzzle==0.1.5"]));
    tool.rows_of(&python, &root().join("benchmark/python.py"));
}
