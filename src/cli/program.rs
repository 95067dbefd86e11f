//! A user's program, asked about boards through a pipe.

use super::console::warn;
use crate::error::{Error, Result, bad_input, excerpt, grouped};
use crate::notation::Lines;
use crate::puzzle::Board;
use std::io::{BufWriter, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// All boards are sent without waiting for answers, and then the input is closed, so a program
/// may buffer its output or read everything first.
pub(super) struct Program {
    child: Child,
    name: String,
    lines: Receiver<Result<String>>,
    sent: Arc<AtomicU64>,
    answered: u64,
    patience: Duration,
}

impl Program {
    pub fn start(
        command: &str,
        boards: impl Iterator<Item = Board> + Send + 'static,
        patience: Duration,
    ) -> Result<Program> {
        let [shell, flag] = if cfg!(windows) { ["cmd", "/C"] } else { ["sh", "-c"] };
        let started = Command::new(shell)
            .args([flag, command])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn();
        let mut child = started.map_err(Error::in_file(shell.as_ref()))?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (sent, (sender, lines)) = (Arc::new(AtomicU64::new(0)), sync_channel(1024));
        let counter = Arc::clone(&sent);
        // A write fails only when the program has gone, which the reading side reports.
        std::thread::spawn(move || {
            let mut input = BufWriter::new(input);
            boards.into_iter().try_for_each(|board| {
                writeln!(input, "{board}").map(|()| _ = counter.fetch_add(1, Relaxed))
            })
        });
        std::thread::spawn(move || {
            let mut lines = Lines::new(output, "the program's output".as_ref(), encoding_rs::UTF_8);
            while let Some(line) = lines.take() {
                sender.send(line.checked_text().map(str::to_owned))?;
            }
            lines.take_failure().map_or(Ok(()), |failure| sender.send(Err(failure)))
        });
        Ok(Program {
            child,
            name: format!("'{}'", excerpt(command)),
            lines,
            sent,
            answered: 0,
            patience,
        })
    }

    /// The line that answers `board`. It is awaited for as long as the program keeps reading.
    pub fn answer(&mut self, board: &Board) -> Result<String> {
        loop {
            let (sent, answered) = (self.sent.load(Relaxed), self.answered);
            let place = || format!("after {} answers, with {board} next", grouped(answered));
            match self.lines.recv_timeout(self.patience) {
                Ok(line) => {
                    self.answered += 1;
                    return line.map_err(|it| self.locate(board, it));
                }
                Err(RecvTimeoutError::Timeout) if self.sent.load(Relaxed) > sent => {}
                Err(RecvTimeoutError::Timeout) => {
                    let (name, seconds) = (&self.name, self.patience.as_secs_f64());
                    return Err(Error::limit(format!(
                        "{name} stalled for {seconds} s {}. If it is only slow, raise --time-limit or flush its output",
                        place()
                    )));
                }
                Err(RecvTimeoutError::Disconnected) => {
                    let status = self.status().map(|it| format!(" ({it})")).unwrap_or_default();
                    return Err(bad_input!("{} ended{status} {}", self.name, place()));
                }
            }
        }
    }

    /// Says which line of the output the last answer's fault is in.
    pub fn locate(&self, board: &Board, cause: Error) -> Error {
        cause.at(&format!("line {} from {}, for {board}", self.answered, self.name))
    }

    /// Extra lines would mean that answers were paired with the wrong boards.
    pub fn finish(mut self) -> Result<()> {
        let rest = std::iter::from_fn(|| {
            self.lines.recv_timeout(self.patience.min(Duration::from_secs(1))).ok()
        });
        let extra = rest.take(1024).flatten().find(|it| !it.trim().is_empty());
        match extra {
            Some(_) => Err(bad_input!(
                "{} wrote more than its {} answers: write one line for each board",
                self.name,
                grouped(self.answered)
            )),
            None => {
                if let Some(status) = self.status().filter(|it| !it.success()) {
                    warn(&format!("{} answered, but then failed ({status})", self.name));
                }
                Ok(())
            }
        }
    }

    /// Its output closes a moment before its status can be had.
    fn status(&mut self) -> Option<ExitStatus> {
        (0..50).find_map(|_| {
            std::thread::sleep(Duration::from_millis(2));
            self.child.try_wait().ok()?
        })
    }
}

/// The shell's children would outlive it, so the whole family is stopped.
impl Drop for Program {
    fn drop(&mut self) {
        if let (Ok(None), Ok(mut system)) = (self.child.try_wait(), System::new()) {
            system.refresh_processes_specifics(
                ProcessesToUpdate::All,
                true,
                ProcessRefreshKind::nothing(),
            );
            let mut family = vec![Pid::from_u32(self.child.id())];
            while let Some(parent) = family.pop() {
                family.extend(
                    system
                        .processes()
                        .values()
                        .filter(|it| it.parent() == Some(parent))
                        .map(|it| it.pid()),
                );
                system.process(parent).into_iter().for_each(|it| _ = it.kill());
            }
        }
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
