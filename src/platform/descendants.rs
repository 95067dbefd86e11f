//! Finds all the processes that a command has started, even those that have left its process group.
//!
//! They inherit a variable with a random name, which survives `setsid` and the death of a parent. One that clears its
//! environment is found for as long as its parent is.

use rustc_hash::FxHashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::OnceLock;
use std::time::Duration;
use sysinfo::{
    Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind,
};

/// Processes may start others while they are being killed, so that is done up to this many times.
const MAX_ROUNDS: usize = 50;
/// A process shows no environment while it loads a program, so one that shows none is looked at this many times.
const LOOKS_AT_LOADING: usize = 3;
const PAUSE: Duration = Duration::from_millis(1);

pub(super) struct Descendants {
    /// The name of the variable.
    pub marker: String,
    /// The command's own process, once it has been started.
    pub root: OnceLock<u32>,
    /// The processes that were there before, which need not be read.
    older: FxHashSet<Pid>,
}

impl Descendants {
    /// For a command that is about to be started.
    pub fn new() -> Descendants {
        Descendants {
            marker: format!("SLIDESPACE_RUN_{:016X}", RandomState::new().hash_one(())),
            root: OnceLock::new(),
            older: listed_processes().into_iter().flatten().collect(),
        }
    }

    /// The sum of their resident sizes.
    pub fn memory(&self) -> u64 {
        self.newer_processes()
            .map_or(0, |system| self.among(&system).into_iter().map(Process::memory).sum())
    }

    pub fn kill(&self) {
        for round in 1..=MAX_ROUNDS {
            let Some(system) = self.newer_processes() else { return };
            let killed = self.among(&system).into_iter().filter(|process| process.kill()).count();
            let may_be_loading = |process: &Process| {
                process.environ().is_empty()
                    && !matches!(process.status(), ProcessStatus::Sleep | ProcessStatus::Idle)
                    && is_alive(process)
            };
            let is_unsure =
                round < LOOKS_AT_LOADING && system.processes().values().any(may_be_loading);
            if killed == 0 && !is_unsure {
                return;
            }
            std::thread::sleep(PAUSE);
        }
    }

    fn newer_processes(&self) -> Option<System> {
        let newer: Option<Vec<_>> =
            listed_processes().map(|all| all.filter(|pid| !self.older.contains(pid)).collect());
        let mut system = System::new().ok()?;
        system.refresh_processes_specifics(
            newer.as_deref().map_or(ProcessesToUpdate::All, ProcessesToUpdate::Some),
            false,
            ProcessRefreshKind::nothing()
                .without_tasks()
                .with_memory()
                .with_environ(UpdateKind::Always),
        );
        Some(system)
    }

    fn among<'a>(&self, system: &'a System) -> Vec<&'a Process> {
        let is_marked = |process: &Process| {
            Some(&process.pid().as_u32()) == self.root.get()
                || process
                    .environ()
                    .iter()
                    .any(|entry| entry.as_encoded_bytes().starts_with(self.marker.as_bytes()))
        };
        // Windows keeps the number of a parent that has ended, which a later process may then take.
        let parent = |child: &&'a Process| {
            system
                .process(child.parent()?)
                .filter(|parent| parent.start_time() <= child.start_time())
        };
        let all = system.processes();
        let descends = |&process: &&'a Process| {
            std::iter::successors(Some(process), parent).take(all.len()).any(is_marked)
        };
        all.values().filter(|process| is_alive(process)).filter(descends).collect()
    }
}

fn is_alive(process: &Process) -> bool {
    !matches!(process.status(), ProcessStatus::Zombie | ProcessStatus::Dead)
}

/// On Linux, listing the processes takes a fiftieth of the time of reading them. Other systems do both at once.
fn listed_processes() -> Option<impl Iterator<Item = Pid>> {
    let entries = cfg!(target_os = "linux").then(|| std::fs::read_dir("/proc"))?.ok()?;
    Some(entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok()))
}
