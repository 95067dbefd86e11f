//! The explorer, which `web/tools/benchmark.js` times in Chromium.

use crate::measure::{Tool, root, run_to_end};
use std::process::{Command, Stdio};

pub fn run(tool: &Tool) {
    let web = root().join("web");
    let mut npm = Command::new("npm");
    run_to_end(npm.args(["run", "explorer"]).current_dir(&web).stdout(Stdio::null()));
    tool.rows_of("node".as_ref(), &web.join("tools/benchmark.js"));
}
