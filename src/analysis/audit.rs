//! Judges a heuristic on every state.

use crate::error::{Error, Result, bad_input, excerpt, grouped};
use crate::heuristic::{Estimator, Heuristic, Name};
use crate::machine::{Reservation, require_memory};
use crate::notation::normalized;
use crate::progress::{Meter, Progress, SILENT};
use crate::puzzle::{Board, Move};
use crate::rank::{Indexer, Stepper};
use crate::table::{Depths, QUICK_TABLE_CELLS};
use rayon::prelude::*;

/// Values are kept in billionths, so that decimals add and compare exactly.
const ONE: i64 = 1_000_000_000;
const UNKNOWN: i64 = i64::MIN;
const MAX_VALUE: f64 = u32::MAX as f64;
/// Estimates from here up share the heat map's last column.
pub(crate) const HEAT_COLUMNS: usize = 256;
const MAX_ERROR: i64 = 200;
const CHUNK: usize = 1 << 14;

/// A heuristic's value on each state, by index.
pub(crate) struct Values {
    goal: Board,
    values: Vec<i64>,
    _memory: Reservation,
}

impl Values {
    pub fn new(goal: &Board) -> Result<Values> {
        let shape = goal.shape();
        let states = shape.states().filter(|_| shape.cells() <= QUICK_TABLE_CELLS);
        let states = states.ok_or_else(|| {
            Error::limit(format!(
                "an audit takes up to {QUICK_TABLE_CELLS} cells, and {shape} has {}",
                shape.cells()
            ))
        })?;
        let job = format!("an audit of {shape}");
        require_memory(&job, 8 * states + 2 * Depths::memory(goal, shape.cells())?)?;
        let _memory = Reservation::new(&job, 8 * states)?;
        Ok(Values { goal: goal.clone(), values: vec![UNKNOWN; states as usize], _memory })
    }

    /// Sets the value of a board that can reach the goal, from its text.
    pub fn set(&mut self, board: &Board, text: &str) -> Result<()> {
        // A comma is a decimal one, as spreadsheets in much of the world write it.
        let number = normalized(text)
            .trim()
            .replacen(',', ".", 1)
            .parse()
            .ok()
            .filter(|it: &f64| it.abs() <= MAX_VALUE);
        let number = number.ok_or_else(|| {
            bad_input!("'{}' is not a number that a heuristic could give", excerpt(text.trim()))
        })?;
        let value = (number * ONE as f64).round() as i64;
        let slot = &mut self.values[Indexer::new(&self.goal).index(board.tiles()) as usize];
        if *slot != UNKNOWN && *slot != value {
            return Err(bad_input!("{board} has two values, {} and {number}", decimal(*slot)));
        }
        *slot = value;
        Ok(())
    }

    fn require_all(&self) -> Result<()> {
        let Some(first) = self.values.iter().position(|&it| it == UNKNOWN) else { return Ok(()) };
        let missing = self.values.iter().filter(|&&it| it == UNKNOWN).count() as u64;
        let (states, board) =
            (grouped(self.values.len() as u64), Indexer::new(&self.goal).board(first as u64));
        Err(bad_input!(
            "values are missing for {} of the {states} states, such as {board}",
            grouped(missing)
        ))
    }
}

fn decimal(value: i64) -> f64 {
    value as f64 / ONE as f64
}

/// How a heuristic fares on every board that can reach one goal.
///
/// ```
/// use slidespace::{Audit, Board};
///
/// let goal = Board::ordered("3x3".parse()?);
/// let audit = Audit::new(&"linear-conflict-pairs".parse()?, &goal, &|_| {})?;
/// assert_eq!(audit.overestimated, 7);
/// # Ok::<(), slidespace::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    /// The goal.
    pub goal: Board,
    /// The number of boards.
    pub states: u64,
    /// The sum of its values.
    pub sum: f64,
    /// The boards on which it equals the distance.
    pub exact: u64,
    /// The boards on which it is above the distance.
    pub overestimated: u64,
    /// The moves along which it drops by more than 1.
    pub inconsistent_moves: u64,
    /// An overestimated board nearest the goal.
    pub counterexample: Option<Counterexample>,
    /// The admissible built-in heuristics that it is nowhere below and somewhere above.
    pub dominates: Vec<String>,
    /// Those that it equals everywhere.
    pub equals: Vec<String>,
    /// An inconsistent move nearest the goal: where it starts, and the value after it.
    pub(crate) inconsistency: Option<(Counterexample, Move, f64)>,
    /// Boards by the distance less the value rounded up, within ±[`MAX_ERROR`].
    pub(crate) errors: Vec<(i64, u64)>,
    /// Boards by distance, then by the value rounded up.
    pub(crate) heat: Vec<[u64; HEAT_COLUMNS]>,
}

/// A board on which a heuristic goes wrong.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counterexample {
    /// The board.
    pub board: Board,
    /// The heuristic's value.
    pub h: f64,
    /// The true distance.
    pub distance: u32,
}

#[derive(Default)]
struct Findings {
    sum: i128,
    exact: u64,
    overestimated: u64,
    inconsistent_moves: u64,
    /// Distance and index of the first of each fault.
    over: Option<(u8, usize)>,
    drop: Option<(u8, usize, Move, usize)>,
    errors: Vec<u64>,
    heat: Vec<[u64; HEAT_COLUMNS]>,
}

fn least<T: Ord>(a: Option<T>, b: Option<T>) -> Option<T> {
    a.into_iter().chain(b).min()
}

impl Findings {
    fn merged(mut self, other: Findings) -> Findings {
        self.heat.resize(self.heat.len().max(other.heat.len()), [0; HEAT_COLUMNS]);
        self.heat
            .as_flattened_mut()
            .iter_mut()
            .zip(other.heat.as_flattened())
            .for_each(|(own, other)| *own += other);
        self.errors.resize(self.errors.len().max(other.errors.len()), 0);
        self.errors.iter_mut().zip(other.errors).for_each(|(own, other)| *own += other);
        Findings {
            errors: self.errors,
            sum: self.sum + other.sum,
            exact: self.exact + other.exact,
            overestimated: self.overestimated + other.overestimated,
            inconsistent_moves: self.inconsistent_moves + other.inconsistent_moves,
            over: least(self.over, other.over),
            drop: least(self.drop, other.drop),
            heat: self.heat,
        }
    }

    fn add(&mut self, index: usize, value: i64, distance: u8) {
        let truth = i64::from(distance) * ONE;
        let error = (truth - value).div_euclid(ONE).clamp(-MAX_ERROR, MAX_ERROR);
        self.errors.resize(2 * MAX_ERROR as usize + 1, 0);
        self.errors[(error + MAX_ERROR) as usize] += 1;
        self.sum += i128::from(value);
        self.exact += u64::from(value == truth);
        self.overestimated += u64::from(value > truth);
        self.over = least(self.over, (value > truth).then_some((distance, index)));
        if self.heat.len() <= distance.into() {
            self.heat.resize(usize::from(distance) + 1, [0; HEAT_COLUMNS]);
        }
        let column = (value.max(0) as u64).div_ceil(ONE as u64).min(HEAT_COLUMNS as u64 - 1);
        self.heat[usize::from(distance)][column as usize] += 1;
    }
}

impl Audit {
    /// Audits `heuristic` on a space of up to 12 cells.
    pub fn new(heuristic: &Heuristic, goal: &Board, progress: Progress) -> Result<Audit> {
        let (mut values, indexer) = (Values::new(goal)?, Indexer::new(goal));
        let (estimator, meter) =
            (Estimator::new(heuristic, goal)?, Meter::new(3 * indexer.states(), progress));
        values.values.par_chunks_mut(CHUNK).enumerate().for_each(|(chunk, values)| {
            for (index, value) in ((chunk * CHUNK) as u64..).zip(&mut *values) {
                *value = i64::from(estimator.estimate(indexer.board(index).tiles())) * ONE;
            }
            meter.add(values.len() as u64);
        });
        Audit::of_values(&values, &|share| progress((1.0 + 2.0 * share) / 3.0))
    }

    /// Whether it is nowhere above the distance.
    pub fn is_admissible(&self) -> bool {
        self.overestimated == 0
    }

    /// Whether no move lowers it by more than 1.
    pub fn is_consistent(&self) -> bool {
        self.inconsistent_moves == 0
    }

    pub(crate) fn of_values(all: &Values, progress: Progress) -> Result<Audit> {
        all.require_all()?;
        let (goal, values) = (&all.goal, &all.values[..]);
        let (indexer, stepper, depths) =
            (Indexer::new(goal), Stepper::new(goal.shape()), Depths::new(goal, SILENT)?);
        let meter = Meter::new(2 * indexer.states(), progress);
        let inspect = |(chunk, own): (usize, &[i64])| {
            let mut findings = Findings::default();
            for (index, &value) in (chunk * CHUNK..).zip(own) {
                let board = indexer.board(index as u64);
                let (distance, code) =
                    (depths.distance(board.tiles()), stepper.code(board.tiles()));
                findings.add(index, value, distance);
                for direction in Move::ALL {
                    let next = stepper.after(code, direction).map(|it| stepper.index(it));
                    if let Some(next) = next.filter(|&it| value - values[it] > ONE) {
                        findings.inconsistent_moves += 1;
                        findings.drop =
                            least(findings.drop, Some((distance, index, direction, next)));
                    }
                }
            }
            meter.add(own.len() as u64);
            findings
        };
        let found = values
            .par_chunks(CHUNK)
            .enumerate()
            .map(inspect)
            .reduce(Findings::default, Findings::merged);
        let example = |distance: u8, index: usize| Counterexample {
            board: indexer.board(index as u64),
            h: decimal(values[index]),
            distance: distance.into(),
        };
        let (dominates, equals) = rivals_below(all, &meter)?;
        Ok(Audit {
            goal: goal.clone(),
            states: indexer.states(),
            sum: found.sum as f64 / ONE as f64,
            exact: found.exact,
            overestimated: found.overestimated,
            inconsistent_moves: found.inconsistent_moves,
            counterexample: found.over.map(|(distance, index)| example(distance, index)),
            dominates,
            equals,
            errors: (-MAX_ERROR..).zip(found.errors).filter(|it| it.1 > 0).collect(),
            inconsistency: found.drop.map(|(distance, index, direction, next)| {
                (example(distance, index), direction, decimal(values[next]))
            }),
            heat: found.heat,
        })
    }
}

/// The admissible built-in heuristics that the values dominate, and those that they equal.
fn rivals_below(
    Values { goal, values, .. }: &Values,
    meter: &Meter,
) -> Result<(Vec<String>, Vec<String>)> {
    let (mut dominates, mut equals, indexer) = (Vec::new(), Vec::new(), Indexer::new(goal));
    let rivals: Vec<_> = Name::ALL.iter().filter(|it| it.is_consistent()).collect();
    for &&name in &rivals {
        let rival = Estimator::new(&Heuristic::named(name), goal)?;
        let lead = |(index, value): (usize, &i64)| {
            let lead = value - i64::from(rival.estimate(indexer.board(index as u64).tiles())) * ONE;
            (lead >= 0).then_some(lead > 0)
        };
        match values.par_iter().enumerate().map(lead).try_reduce(|| false, |a, b| Some(a || b)) {
            Some(true) => dominates.push(name.to_string()),
            Some(false) => equals.push(name.to_string()),
            None => {}
        }
        meter.add(indexer.states() / rivals.len() as u64);
    }
    Ok((dominates, equals))
}
