//! What the search for one board may spend, and how far it has come.

use crate::context::{Context, Event};
use crate::puzzle::Move;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

pub(super) const NODES_PER_CHECK: u64 = 1 << 11;
const CHECKS_PER_EVENT: u64 = 64;
/// Enough subtrees that the threads finish together.
pub(super) const SUBTREES: usize = 2048;

pub(super) struct Proof {
    /// No solution costs less.
    pub bound: u32,
    /// An optimal solution.
    pub moves: Option<Vec<Move>>,
    /// One that was found before the search was cut short.
    pub unproved: Option<Vec<Move>>,
    /// `None` for no limit.
    pub time_left: Option<Duration>,
}

#[derive(Clone, Copy)]
pub(super) enum Effort {
    /// One thread, and about this many nodes.
    Nodes(u64),
    /// Every thread, until the time is up.
    Full,
}

/// One attempt's effort and time, which its threads share.
pub(super) struct Allowance<'a> {
    pub effort: Effort,
    pub context: &'a Context,
    started: Duration,
    time_limit: Option<Duration>,
    nodes: AtomicU64,
}

impl<'a> Allowance<'a> {
    pub fn new(effort: Effort, time_limit: Option<Duration>, context: &'a Context) -> Self {
        Allowance { effort, context, started: context.now(), time_limit, nodes: AtomicU64::new(0) }
    }

    fn elapsed(&self) -> Duration {
        self.context.since(self.started)
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.time_limit.map(|time| time.saturating_sub(self.elapsed()))
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// A cancel spends it too.
    pub fn is_spent(&self) -> bool {
        let nodes = self.nodes();
        // A board that takes next to no search is solved under any time limit.
        let is_late = nodes >= NODES_PER_CHECK && self.time_left() == Some(Duration::ZERO);
        is_late
            || matches!(self.effort, Effort::Nodes(most) if nodes >= most)
            || self.context.is_cancelled()
    }

    /// Counts [`NODES_PER_CHECK`] more nodes, and now and then tells the listener of the `bound`.
    pub fn report(&self, bound: u32) {
        let nodes = self.nodes.fetch_add(NODES_PER_CHECK, Relaxed);
        if matches!(self.effort, Effort::Full)
            && (nodes / NODES_PER_CHECK).is_multiple_of(CHECKS_PER_EVENT)
        {
            let nodes_per_second = nodes as f64 / self.elapsed().as_secs_f64();
            self.context.emit(Event::Proving { bound, nodes_per_second });
        }
    }

    /// Counts those of a thread's `nodes` that it has not reported.
    pub fn settle(&self, nodes: u64) {
        self.nodes.fetch_add(nodes % NODES_PER_CHECK, Relaxed);
    }
}
