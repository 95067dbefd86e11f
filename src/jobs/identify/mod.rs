//! `identify`: the conventions that explain node counts.

mod bands;
mod fault;
mod inquiry;
mod log;

pub(crate) use bands::{BandFit, Bands, Model, Reported};
pub use fault::Fault;
pub use inquiry::Convention;
pub(crate) use inquiry::{
    Counter, Counting, Counts, Explanation, Identifier, MAX_COUNT, Observation, RunMemo, Template,
    Witness, faults_of, parse_count,
};
pub(crate) use log::{Alternative, CheckedLog, LogJob, WaitingBoard, WrongStep};

use crate::context::Context;
use crate::error::{Result, bad_input, past_limit};
use crate::heuristic::Heuristic;
use crate::input::{Boards, Instance, Task, require_same_problem};
use crate::search::{Run, Search};
use crate::solver::{Solver, TimeLimit};
use crate::tiles::Board;
use rustc_hash::FxHashMap;

const MAX_BOARDS: usize = 10_000;

/// Finds the conventions under which a search gives your node counts, from one board or from many.
#[derive(Clone, Debug)]
pub struct IdentifyJob {
    /// The first board.
    instance: Instance,
    observations: Vec<Observation>,
    is_from_table: bool,
    specs: Vec<String>,
    own: Vec<Heuristic>,
    time_limit: TimeLimit,
}

/// What an [`IdentifyJob`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Identified {
    /// The board and its goal. Of many boards, it is the first.
    pub instance: Instance,
    /// The board's distance, if it is solvable and that is known.
    pub distance: Option<u32>,
    /// Those that give the counts, likeliest first, or if none does the nearest.
    pub conventions: Vec<Convention>,
    /// Whether the counts are so few that some convention could give them by chance.
    pub may_be_chance: bool,
    /// Up to two boards whose counts would tell the conventions apart, or else bear them out.
    pub telling_boards: Vec<Board>,
    /// How many boards a table gave.
    pub(crate) table_boards: Option<usize>,
}

impl Identified {
    /// Whether any convention gives the counts.
    pub fn is_explained(&self) -> bool {
        self.conventions.iter().any(|convention| convention.counting.is_some())
    }
}

impl IdentifyJob {
    /// `specs` are searches as text. The keys that one sets are kept, and all others are tried. With
    /// none, the usual algorithms are.
    pub fn new(instance: &Instance, specs: &[&str]) -> IdentifyJob {
        let observation = Observation {
            board: instance.board.clone(),
            counts: Counts::default(),
            distance: None,
            line: 1,
        };
        IdentifyJob {
            instance: instance.clone(),
            observations: vec![observation],
            is_from_table: false,
            specs: specs.iter().map(|&spec| spec.into()).collect(),
            own: Vec::new(),
            time_limit: TimeLimit::DEFAULT,
        }
    }

    /// For one program's counts from many boards: a table with the columns `board` and any of
    /// `expanded`, `generated`, `queued` and `length`. The context's listener is warned of each row
    /// that is left out, because it has no count or is unsolvable.
    ///
    /// # Errors
    ///
    /// [`Input`](crate::Error::Input) if a row is bad, has another goal than the first, or if no row has
    /// a count. [`Limit`](crate::Error::Limit) past 10,000 boards, [`File`](crate::Error::File) if the
    /// table cannot be read, and [`Cancelled`](crate::Error::Cancelled).
    pub fn from_table(mut table: Boards, specs: &[&str], context: &Context) -> Result<IdentifyJob> {
        table.expect_table();
        let mut first: Option<Instance> = None;
        let mut observations = Vec::new();
        let mut left_out = Vec::new();
        while let Some(Task { line, instance, fields }) = table.next_task()? {
            let locate = |fault| table.provenance.locate(line, fault);
            let instance = instance?;
            if !instance.is_solvable() {
                left_out
                    .push(locate(bad_input!("{} is unsolvable, and is left out", instance.board)));
                continue;
            }
            let mut counts = Counts::default();
            if let Some(fields) = &fields {
                counts = Counts::of_nodes_in(fields).map_err(locate)?;
                let length = fields.get("length")?.filter(|text| !text.trim().is_empty());
                counts[Counter::Length] =
                    length.map(|text| Counter::Length.parse(text)).transpose().map_err(locate)?;
            }
            if counts.is_empty() {
                left_out.push(locate(bad_input!("the row has no count, and is left out")));
            } else {
                require_same_problem(
                    &first.get_or_insert_with(|| instance.clone()).problem,
                    &instance.problem,
                )
                .map_err(locate)?;
                observations.push(Observation {
                    board: instance.board,
                    counts,
                    distance: None,
                    line,
                });
            }
            if observations.len() + left_out.len() > MAX_BOARDS {
                return Err(past_limit!(
                    "identify takes up to 10,000 boards, and a dozen are enough"
                ));
            }
        }
        let Some(instance) = first else {
            let name = &table.provenance;
            return Err(bad_input!(
                "{name} has no solvable board with a count: it needs the columns board and any of expanded, generated, queued and length"
            ));
        };
        left_out.iter().for_each(|warning| context.warn(warning));
        let mut firsts = FxHashMap::default();
        for observation in &observations {
            let first = *firsts.entry(&observation.board).or_insert(observation);
            if first.counts != observation.counts {
                context.warn(&bad_input!(
                    "lines {} and {} have different counts for the same board, so no single convention can fit. For several programs' rows, use grade",
                    first.line,
                    observation.line
                ));
                break;
            }
        }
        Ok(IdentifyJob { observations, is_from_table: true, ..IdentifyJob::new(&instance, specs) })
    }

    pub(crate) fn instance(&self) -> &Instance {
        &self.instance
    }

    fn count(mut self, counter: Counter, count: u128) -> IdentifyJob {
        self.observations[0].counts[counter] = Some(count);
        self
    }

    /// Your own heuristics. A spec may name one after `h=`, and where it sets none they are tried too.
    pub fn heuristics(self, own: &[Heuristic]) -> IdentifyJob {
        IdentifyJob { own: own.to_vec(), ..self }
    }

    /// Your count of expanded nodes, from the first board.
    pub fn expanded(self, count: u128) -> IdentifyJob {
        self.count(Counter::Expanded, count)
    }

    /// Your count of generated nodes, from the first board.
    pub fn generated(self, count: u128) -> IdentifyJob {
        self.count(Counter::Generated, count)
    }

    /// Your count of queued nodes, from the first board.
    pub fn queued(self, count: u128) -> IdentifyJob {
        self.count(Counter::Queued, count)
    }

    /// The length of your solution, from the first board.
    pub fn length(self, moves: u32) -> IdentifyJob {
        self.count(Counter::Length, moves.into())
    }

    /// How long to seek the board's distance, and how long then to try conventions. It is 30 s.
    pub fn time_limit(self, time_limit: impl Into<TimeLimit>) -> IdentifyJob {
        IdentifyJob { time_limit: time_limit.into(), ..self }
    }

    /// Tries every convention, on all threads of the current rayon pool.
    ///
    /// # Errors
    ///
    /// [`Input`](crate::Error::Input) if no count is given, a spec is bad, or a count is past ten
    /// million for a search that must be run. [`Limit`](crate::Error::Limit) if time or memory runs
    /// out, and [`Cancelled`](crate::Error::Cancelled).
    pub fn run_in(&self, context: &Context) -> Result<Identified> {
        let Instance { board, problem } = &self.instance;
        problem.classic_goal("identify")?;
        if self.observations[0].counts.is_empty() {
            return Err(bad_input!(
                "there is no count to explain: give expanded or generated nodes"
            ));
        }
        let mut solver = Solver::in_context(context.clone()).limited_to(self.time_limit);
        let mut observations = self.observations.clone();
        for observation in &mut observations {
            observation.distance = solver.known_distance(&observation.board, problem)?;
        }
        let mut found = Identified {
            instance: self.instance.clone(),
            distance: observations[0].distance,
            conventions: Vec::new(),
            may_be_chance: false,
            telling_boards: Vec::new(),
            table_boards: self.is_from_table.then_some(observations.len()),
        };
        let specs: Vec<_> = self.specs.iter().map(String::as_str).collect();
        if !problem.is_solvable_from(board) {
            for (group, spec) in (1..).zip(specs) {
                found.conventions.push(Convention {
                    search: Search::parse_with(spec, &self.own)?,
                    preset: None,
                    run: Run::default(),
                    counting: None,
                    faults: Vec::new(),
                    group,
                    ways: Counting::ANY,
                    observation: observations[0].clone(),
                    fitted: 0,
                    witness: None,
                });
            }
            return Ok(found);
        }
        let mut identifier = Identifier {
            problem,
            own: &self.own,
            meant: None,
            memo: None,
            solver: &mut solver,
            deadline: context.now().saturating_add(self.time_limit.duration),
            stage: context.stage("trying conventions"),
        };
        let mut explanation = identifier.explain(&specs, &observations)?;
        identifier.add_witness(&mut explanation.conventions)?;
        found.telling_boards = identifier.boards_to_try(&explanation)?;
        Ok(Identified {
            conventions: explanation.conventions,
            may_be_chance: explanation.may_be_chance,
            ..found
        })
    }
}
