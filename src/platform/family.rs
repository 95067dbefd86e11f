//! A shell command with all the processes that it starts, none of which outlives the tool.

use crate::error::{Error, Result};
use std::io;
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

pub(crate) struct Family {
    shell: Child,
    /// Dropping it stops them all.
    keeper: Option<Keeper>,
}

impl Family {
    /// Gives the pipes to the command's input and from its output too. It has `variables` added to
    /// its environment.
    pub fn start(
        command: &str,
        variables: &[(&str, &str)],
    ) -> Result<(Family, ChildStdin, ChildStdout)> {
        let (mut shell, keeper) =
            spawn(command, variables).map_err(Error::in_file("the shell".as_ref()))?;
        let (input, output) = shell.stdin.take().zip(shell.stdout.take()).expect("both are piped");
        Ok((Family { shell, keeper: Some(keeper) }, input, output))
    }

    /// How the command ended, if it has or does within `time`.
    pub fn status_within(&mut self, time: Duration) -> Option<ExitStatus> {
        const POLL: Duration = Duration::from_millis(2);
        let began = Instant::now();
        loop {
            let status = self.shell.try_wait().ok().flatten();
            if status.is_some() || began.elapsed() >= time {
                return status;
            }
            std::thread::sleep(POLL);
        }
    }

    pub fn stop(&mut self) {
        self.keeper = None;
        let _ = self.shell.kill().and_then(|()| self.shell.wait());
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The leader of the family's process group, which kills the group when its input closes. The
/// system closes that however the tool ends, by Ctrl-C or a kill too, so no signal is forwarded.
#[cfg(unix)]
struct Keeper(Child);

#[cfg(unix)]
fn spawn(command: &str, variables: &[(&str, &str)]) -> io::Result<(Child, Keeper)> {
    use std::os::unix::process::CommandExt;
    let shell = |script: &str, group: i32| {
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).process_group(group).stdin(Stdio::piped());
        shell
    };
    // The traps keep it through a signal that the command sends its own group.
    let script = "trap '' HUP INT TERM TTIN TTOU; read -r nothing; kill -s KILL 0";
    let keeper = Keeper(shell(script, 0).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?);
    let group = keeper.0.id().cast_signed();
    Ok((
        shell(command, group).envs(variables.iter().copied()).stdout(Stdio::piped()).spawn()?,
        keeper,
    ))
}

#[cfg(unix)]
impl Drop for Keeper {
    fn drop(&mut self) {
        // Waiting closes its input first.
        let _ = self.0.wait();
    }
}

/// The shell's process number, by which its tree is ended.
#[cfg(windows)]
struct Keeper(u32);

#[cfg(windows)]
fn spawn(command: &str, variables: &[(&str, &str)]) -> io::Result<(Child, Keeper)> {
    use std::os::windows::process::CommandExt;
    // cmd knows no backslash escapes. Under /S it drops the outer quotes and keeps the rest.
    let mut shell = Command::new("cmd");
    shell.raw_arg(format!("/S /C \"{command}\""));
    let shell = shell
        .envs(variables.iter().copied())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let keeper = Keeper(shell.id());
    Ok((shell, keeper))
}

#[cfg(windows)]
impl Drop for Keeper {
    fn drop(&mut self) {
        let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &self.0.to_string()]).output();
    }
}
