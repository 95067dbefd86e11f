//! One answer of a user's solver, as a row of a comparison.

use crate::error::{Result, bad_input};
use crate::jobs::compare::Start;
use crate::jobs::grade::{Graded, failure_in, impossibility, labelled};
use crate::jobs::identify::{Counter, Counts, parse_count};
use crate::notation::{Fields, normalized};
use crate::numbers::narrow;
use crate::search::{Omissions, Outcome, Row};
use crate::text::excerpt;
use crate::tiles::Problem;
use serde_json::{Map, Value};
use std::mem::discriminant;
use std::time::Duration;

/// An answer that has been replayed, but not yet held against the distance.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Answer {
    Given(Row),
    /// With the reason.
    Wrong(String),
    Missing,
}

impl Answer {
    /// Fails for a figure that cannot be read.
    pub fn of(graded: &Graded) -> Result<Answer> {
        let fields = graded.fields.as_ref().map(without_placeholders);
        let line = graded.answer.as_deref().unwrap_or_default();
        let object = serde_json::from_str::<Map<_, _>>(line).unwrap_or_default();
        let field = |name: &str| -> Result<Option<String>> {
            let text = match (&fields, object.get(name)) {
                (Some(fields), _) => fields.get(name)?.map(String::from),
                (None, None) => {
                    line.split_whitespace().find_map(|word| labelled(word, name)).map(String::from)
                }
                (None, Some(Value::Null)) => None,
                (None, Some(Value::String(text))) => Some(text.clone()),
                (None, Some(other)) => Some(other.to_string()),
            };
            Ok(text.filter(|text| !text.trim().is_empty()))
        };
        let said = [field("moves")?, field("length")?, graded.answer.clone()];
        let outcome = match field("outcome")?.map(|word| word.parse()).transpose()? {
            None | Some(Outcome::Solved | Outcome::Unsolvable) => {
                said.iter().flatten().find_map(|text| failure_in(text))
            }
            failure => failure,
        };
        let mut row = match (outcome, &graded.result) {
            (Some(Outcome::Missing), _) => return Ok(Answer::Missing),
            (Some(Outcome::Wrong), _) => return Ok(Answer::Wrong("its outcome says so".into())),
            (Some(outcome), _) => Row { outcome, ..Row::default() },
            (None, Err(fault)) => return Ok(Answer::Wrong(fault.to_string())),
            (None, Ok(grade)) => match (grade.cost.map(u32::try_from), &grade.reason) {
                (_, Some(reason)) => return Ok(Answer::Wrong(reason.clone())),
                (None, None) => {
                    return Ok(Answer::Wrong("it has no moves and no length".into()));
                }
                (Some(Err(_)), None) => {
                    return Ok(Answer::Wrong("its cost is past 32 bits".into()));
                }
                (Some(Ok(cost)), None) => {
                    let is_unit =
                        graded.instance.as_ref().is_some_and(|own| own.problem.cost().is_unit());
                    let length = grade.length.and_then(|length| length.try_into().ok());
                    let length = length.or(is_unit.then_some(cost));
                    let omits = Omissions { length: length.is_none(), ..Omissions::default() };
                    Row {
                        outcome: Outcome::Solved,
                        cost: cost.into(),
                        length: length.unwrap_or(0),
                        omits,
                        ..Row::default()
                    }
                }
            },
        };
        let counts = fields.as_ref().map_or(Ok(graded.counts), Counts::of_nodes_in)?;
        let count = |name| field(name)?.map(|text| parse_count(name, &text)).transpose();
        for (given, value, is_omitted) in [
            (counts[Counter::Expanded], &mut row.expanded, &mut row.omits.expanded),
            (counts[Counter::Generated], &mut row.generated, &mut row.omits.generated),
            (counts[Counter::Queued], &mut row.queued, &mut row.omits.queued),
            (count("peak_frontier")?, &mut row.peak_frontier, &mut row.omits.peak_frontier),
        ] {
            (*value, *is_omitted) = (given.unwrap_or(0), given.is_none());
        }
        row.reexpanded = count("reexpanded")?.map(|count| count.try_into().unwrap_or(u64::MAX));
        let time = field("seconds")?.map(|text| parse_seconds(&text)).transpose()?;
        Ok(Answer::Given(time.map_or(row, |time| row.timed(time))))
    }

    /// Its row, or why it is wrong.
    pub fn judged(&self, start: &Start, problem: &Problem) -> Result<Row, String> {
        match self {
            Answer::Wrong(reason) => Err(reason.clone()),
            Answer::Missing => Ok(Row::without_figures(Outcome::Missing)),
            Answer::Given(row) if row.outcome != Outcome::Solved => Ok(*row),
            Answer::Given(row) => {
                impossibility(row.cost, narrow(start.distance), problem).map_or(Ok(*row), Err)
            }
        }
    }

    /// Whether the two differ in nothing but their time, or the words of their reasons.
    pub fn agrees_with(&self, other: &Answer) -> bool {
        match (self, other) {
            (Answer::Given(own), Answer::Given(other)) => {
                Row { nanoseconds: other.nanoseconds, ..*own } == *other
            }
            _ => discriminant(self) == discriminant(other),
        }
    }
}

/// The row with an empty cell for each figure that says it has no value, as R and pandas write that.
fn without_placeholders(fields: &Fields) -> Fields {
    let is_placeholder = |cell: &str| {
        ["na", "n/a", "nan", "null"].iter().any(|word| cell.trim().eq_ignore_ascii_case(word))
    };
    let values =
        fields.values.iter().map(|cell| if is_placeholder(cell) { "" } else { cell }.into());
    Fields { columns: fields.columns.clone(), values: values.collect() }
}

/// A comma is a decimal one, as spreadsheets in much of the world write it.
fn parse_seconds(text: &str) -> Result<Duration> {
    let seconds = normalized(text).trim().replacen(',', ".", 1).parse().unwrap_or(f64::NAN);
    Duration::try_from_secs_f64(seconds)
        .map_err(|_| bad_input!("seconds must be a number, 0 or more, not '{}'", excerpt(text)))
}
