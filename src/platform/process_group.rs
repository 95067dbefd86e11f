//! A shell command with all the processes that it starts, none of which outlives the tool.

use super::containment::Containment;
use crate::error::{Error, Result};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

type Input = Box<dyn Write + Send>;

/// What is to be started.
pub(crate) struct ShellCommand<'a> {
    pub text: &'a str,
    /// They are added to its environment.
    pub variables: Vec<(String, OsString)>,
    /// Where it runs, if not in the current folder.
    pub folder: Option<&'a Path>,
    /// With a limit, which may be `u64::MAX`, processes that leave the group are ended too.
    pub max_memory: Option<u64>,
}

pub(crate) struct ProcessGroup {
    shell: Child,
    containment: Option<Containment>,
    /// Dropping it stops them all.
    guard: Option<GroupLeader>,
}

impl ProcessGroup {
    /// Gives the pipes to the command's input and from its output too. If this process `may_fork`, the input still ends
    /// when its pipe is dropped.
    pub fn with_pipes(
        command: ShellCommand,
        may_fork: bool,
    ) -> Result<(ProcessGroup, Input, ChildStdout)> {
        let mut relayed_input = None;
        let mut group = ProcessGroup::start(command, |shell, guard| {
            shell.stdin(Stdio::piped()).stdout(Stdio::piped());
            relayed_input = if may_fork { guard.relay_input(shell)? } else { None };
            Ok(())
        })?;
        let input = relayed_input
            .unwrap_or_else(|| Box::new(group.shell.stdin.take().expect("it is piped")));
        let output = group.shell.stdout.take().expect("it is piped");
        Ok((group, input, output))
    }

    /// With these files as its standard streams.
    pub fn with_files(
        command: ShellCommand,
        input: File,
        output: File,
        errors: File,
    ) -> Result<ProcessGroup> {
        ProcessGroup::start(command, |shell, _| {
            shell.stdin(input).stdout(output).stderr(errors);
            Ok(())
        })
    }

    fn start(
        command: ShellCommand,
        connect: impl FnOnce(&mut Command, &mut GroupLeader) -> io::Result<()>,
    ) -> Result<ProcessGroup> {
        let failed = Error::in_file("the shell".as_ref());
        let mut guard = GroupLeader::start().map_err(failed)?;
        let mut shell = guard.shell(command.text);
        shell.envs(command.variables);
        if let Some(folder) = command.folder {
            shell.current_dir(folder);
        }
        connect(&mut shell, &mut guard).map_err(failed)?;
        let containment = command.max_memory.map(|limit| Containment::new(&mut shell, limit));
        let shell = shell.spawn().map_err(failed)?;
        guard.follow(shell.id());
        containment.iter().for_each(|containment| containment.follow(shell.id()));
        Ok(ProcessGroup { shell, containment, guard: Some(guard) })
    }

    /// Whether it was killed for going over its limit on memory. This is asked before it is stopped.
    pub fn is_out_of_memory(&self) -> bool {
        self.containment.as_ref().is_some_and(Containment::is_over_limit)
    }

    /// How the command ended, if it has or does within `time`.
    pub fn status_within(&mut self, time: Duration) -> Option<ExitStatus> {
        const POLL: Duration = Duration::from_millis(1);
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
        // While their parents live, processes that have cleared their environment can still be found.
        self.containment = None;
        self.guard = None;
        let _ = self.shell.kill().and_then(|()| self.shell.wait());
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The leader of the process group, which kills the group at a line or the end of its input. The
/// system closes that however the tool ends, by Ctrl-C or a kill too, so no signal is forwarded.
#[cfg(unix)]
struct GroupLeader {
    leader: Child,
    relay: Option<Child>,
}

#[cfg(unix)]
impl GroupLeader {
    fn start() -> io::Result<GroupLeader> {
        // The traps keep it through a signal that the command sends its own group.
        let script = "trap '' HUP INT TERM TTIN TTOU; read -r nothing; kill -s KILL 0";
        let mut shell = shell_in_group(script, 0);
        let leader =
            shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        Ok(GroupLeader { leader, relay: None })
    }

    fn shell(&self, script: &str) -> Command {
        shell_in_group(script, self.leader.id().cast_signed())
    }

    /// A fork has a copy of each pipe, which would never end while it lives. A socket can be ended for
    /// all its copies, but a program cannot open one as /dev/stdin, so `dd` passes its bytes on.
    fn relay_input(&mut self, program: &mut Command) -> io::Result<Option<Input>> {
        let (input, other_end) = std::os::unix::net::UnixStream::pair()?;
        let mut relay = self.shell("exec dd bs=4096");
        relay
            .stdin(std::os::fd::OwnedFd::from(other_end))
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        program.stdin(self.relay.insert(relay.spawn()?).stdout.take().expect("it is piped"));
        Ok(Some(Box::new(SocketInput(input))))
    }

    /// The shell is in its group already.
    fn follow(&mut self, _shell: u32) {}
}

/// A `group` of 0 is a new one.
#[cfg(unix)]
fn shell_in_group(script: &str, group: i32) -> Command {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).process_group(group);
    shell
}

#[cfg(unix)]
impl Drop for GroupLeader {
    fn drop(&mut self) {
        // A fork may hold its input open.
        let _ = self.leader.stdin.as_mut().map(|input| input.write_all(b"\n"));
        let _ = self.leader.wait();
        let _ = self.relay.as_mut().map(|relay| relay.kill().and_then(|()| relay.wait()));
    }
}

#[cfg(unix)]
struct SocketInput(std::os::unix::net::UnixStream);

#[cfg(unix)]
impl Write for SocketInput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(unix)]
impl Drop for SocketInput {
    fn drop(&mut self) {
        let _ = self.0.shutdown(std::net::Shutdown::Write);
    }
}

/// The shell's process number, by which its tree is ended.
#[cfg(not(unix))]
struct GroupLeader(Option<u32>);

#[cfg(not(unix))]
impl GroupLeader {
    fn start() -> io::Result<GroupLeader> {
        super::HAS_FILES.then_some(GroupLeader(None)).ok_or(io::ErrorKind::Unsupported.into())
    }

    #[cfg_attr(not(windows), expect(unused, reason = "a browser starts nothing"))]
    fn shell(&self, script: &str) -> Command {
        let mut shell = Command::new("cmd");
        // cmd knows no backslash escapes. Under /S it drops the outer quotes and keeps the rest.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::raw_arg(&mut shell, format!("/S /C \"{script}\""));
        shell
    }

    /// Nothing forks here.
    fn relay_input(&mut self, _program: &mut Command) -> io::Result<Option<Input>> {
        Ok(None)
    }

    fn follow(&mut self, shell: u32) {
        self.0 = Some(shell);
    }
}

#[cfg(windows)]
impl Drop for GroupLeader {
    fn drop(&mut self) {
        if let Some(shell) = self.0 {
            let _ =
                Command::new("taskkill").args(["/T", "/F", "/PID", &shell.to_string()]).output();
        }
    }
}
