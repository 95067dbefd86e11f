//! Judges a heuristic on every state, or on a sample.

use super::findings::{CheckedMove, Findings, StateAt, UNPROVED};
use crate::context::{Context, Stage};
use crate::error::{Error, Result};
use crate::heuristic::Heuristic;
use crate::heuristic::values::{Billionths, StateValues};
use crate::parallel;
use crate::table::Distances;
use crate::tiles::{Board, Operator, Problem};
use std::cmp::Ordering;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

pub(crate) const JOB: &str = "an audit";
/// Estimates from here up share the heat map's last column.
pub(crate) const HEAT_COLUMNS: usize = 256;
/// Errors from here on, either way, are counted together.
pub(super) const MAX_ERROR: i64 = 200;
/// What an audit holds a heuristic against. A new built-in heuristic does not join these, since
/// that would change the released values of `dominates` and `equals`.
const BASELINES: [&str; 7] =
    ["zero", "misplaced", "manhattan", "linear-conflict", "walking-distance", "pdb", "perfect"];

/// How a heuristic fares on every board that can reach one goal, or on a sample of them.
///
/// ```
/// use slidespace::{AuditJob, Board, Context};
///
/// let goal = Board::ordered("3x3".parse()?);
/// let audit = AuditJob::new(&"linear-conflict-pairs".parse()?, &goal).run_in(&Context::new())?;
/// assert_eq!(audit.overestimated, 7);
/// # Ok::<(), slidespace::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit<P = Problem, State = Board, Action = Operator> {
    /// The goal and the cost.
    pub problem: P,
    /// The number of boards.
    pub states: u64,
    /// The sum of its values.
    pub sum: f64,
    /// The boards on which it equals the distance.
    pub exact: u64,
    /// The boards on which it is above the distance.
    pub overestimated: u64,
    /// The moves along which it drops by more than their price.
    pub inconsistent_moves: u64,
    /// An overestimated board nearest the goal.
    pub counterexample: Option<Counterexample<State>>,
    /// The boards, goals aside, from which no move lowers it. Hill climbing ends there.
    pub local_minima: u64,
    /// Those of them from which every move raises it.
    pub strict_local_minima: u64,
    /// A local minimum nearest the goal.
    pub(crate) local_minimum: Option<Counterexample<State>>,
    /// Those of `zero`, `misplaced`, `manhattan`, `linear-conflict`, `walking-distance`, `pdb` and
    /// `perfect` that it is nowhere below and somewhere above.
    pub dominates: Vec<String>,
    /// Those that it equals everywhere.
    pub equals: Vec<String>,
    /// The heuristic's name.
    pub heuristic: String,
    pub(crate) source: ValueSource,
    /// The flags that gave the user's own parts of it, each after a space.
    pub(crate) supply_flags: String,
    pub(crate) sampling: Option<Sampling>,
    /// An inconsistent move nearest the goal.
    pub(crate) inconsistency: Option<Inconsistency<State, Action>>,
    /// Only those that some board has, ascending.
    pub(crate) errors: Vec<ErrorCount>,
    pub(crate) distance_sum: u128,
    /// The width of a bin of `errors` and `heat`. Only under prices can it be more than 1.
    pub(crate) step: u64,
    /// Boards by distance, then by value, each in steps and rounded up.
    pub(crate) heat: Vec<[u64; HEAT_COLUMNS]>,
}

/// What an audit of a sample has besides.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sampling {
    pub seed: u64,
    /// The boards whose distance was not proved in time. Only their moves are checked.
    pub unproved: u64,
    /// The moves that were checked.
    pub moves: u64,
    /// The other boards that were checked, because they lie on an optimal solution.
    pub on_solutions: u64,
    pub overestimated_on_solutions: u64,
}

/// How the heuristic was given, so that a report can give the command that repeats the audit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueSource {
    Name,
    Table,
    Program,
}

/// A board on which a heuristic goes wrong.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counterexample<State = Board> {
    /// The board.
    pub board: State,
    /// The heuristic's value.
    pub h: f64,
    /// The true distance.
    pub distance: u64,
}

/// A move along which a heuristic drops by more than its price.
#[derive(Clone, Debug)]
pub(crate) struct Inconsistency<State, Action> {
    pub board: State,
    pub h: f64,
    pub distance: Option<u64>,
    pub action: Action,
    pub h_after: f64,
}

/// The boards whose distance, less the value rounded up, is `error`, or less than a step more.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ErrorCount {
    pub error: i64,
    pub states: u64,
}

/// Refuses an audit before any value is asked for, if it would not fit.
pub(crate) fn require_room(problem: &Problem, context: &Context) -> Result<()> {
    let values = StateValues::count(JOB, problem)? * size_of::<Billionths>() as u64;
    // The true distances, and the same again for the baseline `perfect`.
    let distances = 2 * Distances::memory(&Distances::layout(problem)?);
    context.budget.require(&format!("{JOB} of {}", problem.shape()), values + distances)
}

impl<P, State, Action> Audit<P, State, Action> {
    /// Whether it is above the distance on no board that was checked.
    pub fn is_admissible(&self) -> bool {
        self.counterexample.is_none()
    }

    /// Whether no move that was checked lowers it by more than its price.
    pub fn is_consistent(&self) -> bool {
        self.inconsistent_moves == 0
    }

    /// From what was found, with no baselines yet. `board` gives the state with an index.
    pub(crate) fn from_findings(
        heuristic: String,
        problem: P,
        found: Findings<Action>,
        board: impl Fn(usize) -> State,
    ) -> Self {
        let scale = found.scale;
        let example = |StateAt { distance, index, value }| Counterexample {
            board: board(index),
            h: scale.real(value.into()),
            distance,
        };
        let inconsistency = |CheckedMove { from, action, value_after, .. }| Inconsistency {
            board: board(from.index),
            h: scale.real(from.value.into()),
            distance: Some(from.distance).filter(|&distance| distance != UNPROVED),
            action,
            h_after: scale.real(value_after.into()),
        };
        let errors = (-MAX_ERROR..)
            .zip(found.errors)
            .map(|(error, states)| ErrorCount { error: error * scale.step.cast_signed(), states });
        Audit {
            problem,
            distance_sum: found.distance_sum,
            step: scale.step,
            states: found.states,
            sum: scale.real(found.sum),
            exact: found.exact,
            overestimated: found.overestimated,
            inconsistent_moves: found.inconsistent_moves,
            counterexample: found.first_overestimate.map(example),
            local_minima: found.local_minima,
            strict_local_minima: found.strict_local_minima,
            local_minimum: found.first_local_minimum.map(example),
            dominates: Vec::new(),
            equals: Vec::new(),
            heuristic,
            supply_flags: String::new(),
            source: ValueSource::Name,
            sampling: None,
            inconsistency: found.first_inconsistent_move.map(inconsistency),
            errors: errors.filter(|ErrorCount { states, .. }| *states > 0).collect(),
            heat: found.heat,
        }
    }

    /// The same with its states and its move as text.
    pub(crate) fn with_text<Q>(
        self,
        problem: Q,
        state: impl Fn(&State) -> String,
        action: impl Fn(&State, Action) -> String,
    ) -> Audit<Q, String, String> {
        let example = |Counterexample { board, h, distance }| Counterexample {
            board: state(&board),
            h,
            distance,
        };
        let inconsistency = |own: Inconsistency<State, Action>| Inconsistency {
            board: state(&own.board),
            h: own.h,
            distance: own.distance,
            action: action(&own.board, own.action),
            h_after: own.h_after,
        };
        Audit {
            problem,
            counterexample: self.counterexample.map(example),
            local_minimum: self.local_minimum.map(example),
            inconsistency: self.inconsistency.map(inconsistency),
            states: self.states,
            sum: self.sum,
            exact: self.exact,
            overestimated: self.overestimated,
            inconsistent_moves: self.inconsistent_moves,
            local_minima: self.local_minima,
            strict_local_minima: self.strict_local_minima,
            dominates: self.dominates,
            equals: self.equals,
            heuristic: self.heuristic,
            source: self.source,
            supply_flags: self.supply_flags,
            sampling: self.sampling,
            errors: self.errors,
            distance_sum: self.distance_sum,
            step: self.step,
            heat: self.heat,
        }
    }

    /// Notes how it stands to a baseline that it is nowhere below.
    pub(crate) fn add_baseline(&mut self, name: &str, standing: Option<Ordering>) {
        match standing {
            Some(Ordering::Greater) => self.dominates.push(name.into()),
            Some(Ordering::Equal) => self.equals.push(name.into()),
            Some(Ordering::Less) | None => {}
        }
    }
}

impl Audit {
    /// From what was found of these `values`. `board` gives the board with an index.
    pub(super) fn conclude(
        heuristic: &Heuristic,
        problem: &Problem,
        found: Findings<Operator>,
        values: &[Billionths],
        board: impl Fn(usize) -> Board + Sync,
        stage: Stage,
    ) -> Result<Audit> {
        let mut audit = Audit::from_findings(heuristic.to_string(), problem.clone(), found, &board);
        for (place, baseline) in BASELINES.into_iter().enumerate() {
            audit.add_baseline(baseline, standing(values, &board, baseline, problem, &stage)?);
            stage.report((place + 1) as f64 / BASELINES.len() as f64)?;
        }
        Ok(audit)
    }
}

/// `Greater` if the values are nowhere below the baseline's and somewhere above, and `Equal` if they
/// are the same. `None` if they are somewhere below, or the baseline does not take their problem.
fn standing(
    values: &[Billionths],
    board: impl Fn(usize) -> Board + Sync,
    baseline: &'static str,
    problem: &Problem,
    context: &Context,
) -> Result<Option<Ordering>> {
    const CHUNK: usize = 4096;
    let baseline = match Heuristic::built_in(baseline).prepare(problem, context) {
        Err(Error::Input { .. }) => return Ok(None),
        prepared => prepared?,
    };
    let formula = baseline.formula().expect("a built-in heuristic has a formula");
    let is_above = AtomicBool::new(false);
    let is_below = AtomicBool::new(false);
    parallel::for_each(values.chunks(CHUNK).enumerate(), 1, |(chunk, values)| {
        let mut highest = Ordering::Equal;
        for (index, value) in (chunk * CHUNK..).zip(values).take_while(|_| !is_below.load(Relaxed))
        {
            match value.cmp(&formula.value(board(index).tiles())) {
                Ordering::Less => is_below.store(true, Relaxed),
                order => highest = highest.max(order),
            }
        }
        is_above.fetch_or(highest == Ordering::Greater, Relaxed);
        context.check_cancel()
    })?;
    let order = if is_above.into_inner() { Ordering::Greater } else { Ordering::Equal };
    Ok((!is_below.into_inner()).then_some(order))
}
