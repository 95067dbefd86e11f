//! What a solver says of one state: in the cells of a row, or on a line of its output.

use crate::error::{Result, bad_input};
use crate::input::parse_decimal;
use crate::jobs::grade::failure_in;
use crate::jobs::identify::{Counter, Counts};
use crate::notation::{Fields, claims_unsolvable};
use crate::search::Outcome;
use crate::space::{Space, State, replay};
use serde_json::{Map, Value};

#[derive(Default)]
pub(crate) struct Reply {
    pub(super) moves: Option<String>,
    pub(super) length: Option<f64>,
    pub(super) cost: Option<Claim>,
    pub(super) says_unsolvable: bool,
    /// How its search failed, if it says so.
    pub(super) outcome: Option<Outcome>,
    pub(super) counts: Counts,
    pub(super) seconds: Option<f64>,
}

/// A number as it was written.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub number: f64,
    /// Half of its last decimal, by which rounding may have moved it. A whole number is taken to be exact.
    pub rounding: f64,
}

impl Claim {
    fn parse(text: &str) -> Result<Claim> {
        let decimals = text
            .split_once(['.', ','])
            .map(|(_, rest)| rest.bytes().take_while(u8::is_ascii_digit).count());
        let number = parse_decimal(text)?;
        let rounding = decimals
            .filter(|_| number.fract() != 0.0)
            .map_or(0.0, |decimals| 0.5 * 0.1f64.powf(decimals as f64));
        Ok(Claim { number, rounding })
    }
}

impl Reply {
    pub fn of_row(fields: &Fields, is_priced: bool) -> Result<Reply> {
        let mut reply = Reply { counts: Counts::of_nodes_in(fields)?, ..Reply::default() };
        for name in ["moves", "length", "cost", "outcome", "solvable", "seconds"] {
            // Under unit costs, a column `cost` is the user's own.
            if let Some(text) = fields.get(name)?.filter(|_| is_priced || name != "cost") {
                reply.set(name, text)?;
            }
        }
        Ok(reply)
    }

    /// The moves or their cost, or `unsolvable`, and after that any figures such as `expanded=4`. Or a JSON object.
    pub fn of_line(line: &str, space: &dyn Space, start: &State) -> Result<Reply> {
        let mut reply = Reply::default();
        if let Ok(object) = serde_json::from_str::<Map<String, Value>>(line) {
            for (name, value) in object.into_iter().filter(|(_, value)| !value.is_null()) {
                reply.set(
                    &name.to_lowercase(),
                    &value.as_str().map_or_else(|| value.to_string(), String::from),
                )?;
            }
            return Ok(reply);
        }
        let mut answer = line.trim();
        while let (rest, word) = answer.rsplit_once(' ').unwrap_or(("", answer))
            && let Some((name, value)) = word.split_once('=')
            && reply.set(&name.to_lowercase(), value.trim_end_matches([',', ';']))?
        {
            answer = rest.trim_end_matches([' ', ',', ';']);
        }
        // A number can be a move too, which is how it is taken if that solves the state.
        let played = replay(space, start, answer);
        let solves = played.is_legal && space.is_goal(&played.end);
        reply
            .set(if !solves && parse_decimal(answer).is_ok() { "cost" } else { "moves" }, answer)?;
        Ok(reply)
    }

    /// Says whether the name is that of anything which a reply has.
    fn set(&mut self, name: &str, text: &str) -> Result<bool> {
        let text = text.trim();
        match name {
            "moves" | "length" | "cost" | "outcome" if failure_in(text).is_some() => {
                self.outcome = failure_in(text)
            }
            "moves" | "length" | "cost" | "outcome"
                if !text.is_empty() && claims_unsolvable(text) =>
            {
                self.says_unsolvable = true
            }
            "moves" | "path" | "solution" => self.moves = self.moves.take().or(Some(text.into())),
            _ if text.is_empty() => {}
            "length" => self.length = Some(parse_decimal(text)?),
            "cost" => self.cost = Some(Claim::parse(text)?),
            "seconds" => self.seconds = Some(parse_decimal(text)?),
            "solvable" => self.says_unsolvable |= text.eq_ignore_ascii_case("false"),
            "outcome" => {}
            _ => match Counter::named(name) {
                Some(counter) => self.counts[counter] = Some(counter.parse(text)?),
                None => return Ok(false),
            },
        }
        Ok(true)
    }

    /// Fails for a table that has no column for an answer.
    pub fn require_columns(fields: Option<&Fields>, name: &dyn std::fmt::Display) -> Result<()> {
        let has = |column| {
            fields.is_some_and(|fields| fields.get(column).is_ok_and(|cell| cell.is_some()))
        };
        if ["moves", "length", "cost"].into_iter().any(has) {
            return Ok(());
        }
        Err(bad_input!("{name} needs a header with the columns board, and moves, length or cost"))
    }
}
