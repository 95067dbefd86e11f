//! `identify`: the conventions that explain a node count.

use crate::analysis::{Convention, Counts, Inquiry};
use crate::context::Context;
use crate::error::{Result, bad_input};
use crate::heuristic::Heuristic;
use crate::input::Instance;
use crate::solver::{DEFAULT_TIME_LIMIT, Solver};
use std::time::Duration;

/// Finds the conventions under which a search from one board gives your node counts.
#[derive(Clone, Debug)]
pub struct IdentifyJob {
    instance: Instance,
    specs: Vec<String>,
    own: Vec<Heuristic>,
    counts: Counts,
    time_limit: Duration,
}

/// What an [`IdentifyJob`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Identified {
    /// The board and its goal.
    pub instance: Instance,
    /// The board's distance, if it is solvable and that is known.
    pub distance: Option<u32>,
    /// Those that give the counts, likeliest first for each spec, or if none does the nearest.
    pub conventions: Vec<Convention>,
}

impl Identified {
    /// Whether any convention gives the counts.
    pub fn is_explained(&self) -> bool {
        self.conventions.iter().any(|convention| convention.counting.is_some())
    }
}

impl IdentifyJob {
    /// `specs` are searches as text. The keys that one sets are kept, and all others are tried.
    pub fn new(instance: &Instance, specs: &[&str]) -> IdentifyJob {
        IdentifyJob {
            instance: instance.clone(),
            specs: specs.iter().map(|&spec| spec.into()).collect(),
            own: Vec::new(),
            counts: Counts::default(),
            time_limit: DEFAULT_TIME_LIMIT,
        }
    }

    /// Your own heuristics. A spec may name one after `h=`, and where it sets none they are tried too.
    pub fn heuristics(self, own: &[Heuristic]) -> IdentifyJob {
        IdentifyJob { own: own.to_vec(), ..self }
    }

    /// Your count of expanded nodes.
    pub fn expanded(mut self, count: u128) -> IdentifyJob {
        self.counts.expanded = Some(count);
        self
    }

    /// Your count of generated nodes.
    pub fn generated(mut self, count: u128) -> IdentifyJob {
        self.counts.generated = Some(count);
        self
    }

    /// How long to seek the board's distance, and how long then to try conventions. It is 30 s.
    pub fn time_limit(self, time_limit: Duration) -> IdentifyJob {
        IdentifyJob { time_limit, ..self }
    }

    /// Tries every convention, on all threads of the current rayon pool.
    ///
    /// # Errors
    ///
    /// [`Input`](crate::Error::Input) if no count is given, a spec is bad, or a count is past ten
    /// million for a search that must be run. [`Limit`](crate::Error::Limit) if time or memory runs
    /// out, and [`Cancelled`](crate::Error::Cancelled).
    pub fn run_in(&self, context: &Context) -> Result<Identified> {
        if self.counts.expanded.or(self.counts.generated).is_none() {
            return Err(bad_input!(
                "there is no count to explain: give expanded or generated nodes"
            ));
        }
        let instance = &self.instance;
        let mut solver = Solver::in_context(context.clone()).time_limit(Some(self.time_limit));
        let distance = solver.known_distance(&instance.board, &instance.problem)?;
        let mut inquiry = Inquiry {
            instance,
            counts: self.counts,
            own: &self.own,
            solver: &mut solver,
            deadline: context.now().saturating_add(self.time_limit),
            stage: context.stage("trying conventions"),
        };
        let mut found =
            Identified { instance: instance.clone(), distance, conventions: Vec::new() };
        for spec in &self.specs {
            found.conventions.extend(inquiry.conventions(spec)?);
        }
        if found.is_explained() {
            found.conventions.retain(|convention| convention.counting.is_some());
        }
        Ok(found)
    }
}
