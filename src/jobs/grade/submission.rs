//! What a solver says of one board: in the cells of a row, or on a line of its output.

use super::notation_errors::NotationError;
use crate::error::{Result, bad_input};
use crate::input::Instance;
use crate::jobs::identify::{Counter, Counts, Fault};
use crate::notation::{Notation, Written, claims_unsolvable, normalized};
use crate::numbers::whole_part;
use crate::text::excerpt;
use serde_json::{Map, Value};

pub(crate) enum Submission {
    Unsolvable,
    /// A number alone, which under unit costs is the length.
    Cost(u64),
    Moves {
        written: Written,
        claimed_length: Option<u64>,
        claimed_cost: Option<u64>,
    },
    /// Its table has counts of nodes, and no column for an answer.
    CountsOnly,
    /// The program was asked, and gave no answer.
    NoAnswer {
        fault: Fault,
        reason: String,
    },
}

impl Submission {
    /// From a row's `moves`, `length` and `cost`, any of which may be absent. Under unit costs, a column
    /// `cost` is the user's own.
    pub fn parse(
        moves: Option<&str>,
        length: Option<&str>,
        cost: Option<&str>,
        instance: &Instance,
    ) -> Result<Submission> {
        let board = &instance.board;
        let is_unit_cost = instance.problem.cost().is_unit();
        let [length, cost] = [length, cost.filter(|_| !is_unit_cost)]
            .map(|text| text.map(normalized).filter(|text| !text.trim().is_empty()));
        let moves = match moves {
            Some(word) if instance.is_at_goal() && word.trim().eq_ignore_ascii_case("none") => {
                Some("")
            }
            moves => moves,
        };
        let has_moves = moves.is_some_and(|moves| !moves.trim().is_empty());
        // An answer key leaves an unsolvable board's answer empty.
        let is_left_empty =
            !has_moves && length.is_none() && cost.is_none() && !instance.is_solvable();
        if is_left_empty
            || moves
                .into_iter()
                .chain(length.as_deref())
                .chain(cost.as_deref())
                .any(claims_unsolvable)
        {
            return Ok(Submission::Unsolvable);
        }
        let claimed_length = length.as_deref().map(parse_length).transpose()?;
        let claimed_cost = cost.as_deref().map(parse_length).transpose()?;
        match (moves, claimed_length, claimed_cost) {
            (Some(moves), ..) if has_moves || claimed_length.or(claimed_cost).is_none() => {
                Ok(Submission::Moves {
                    written: Written::parse(moves, board)?,
                    claimed_length,
                    claimed_cost,
                })
            }
            (_, _, Some(cost)) => Ok(Submission::Cost(cost)),
            (_, Some(length), None) if is_unit_cost => Ok(Submission::Cost(length)),
            (_, Some(_), None) => Err(bad_input!(
                "under the cost {}, a length cannot be judged: give the moves, or their cost as `cost`",
                instance.problem.cost()
            )),
            (_, None, None) => Err(bad_input!("the row has no answer")),
        }
    }

    /// Whether it is moves that solve this board, though they may be written the wrong way round.
    pub fn is_meant_for(&self, instance: &Instance, notation: Notation) -> bool {
        let Submission::Moves { written, .. } = self else { return false };
        written.play(&instance.board, Some(instance.goal()), notation).reaches_goal
            || NotationError::of_whole(written, instance, notation).is_some()
    }
}

/// Takes `12`, `12.0` and `12 moves`.
fn parse_length(text: &str) -> Result<u64> {
    match text.trim().trim_end_matches(char::is_alphabetic).trim_end().parse::<f64>() {
        Ok(number) if (0.0..1e15).contains(&number) && number.fract() == 0.0 => {
            Ok(whole_part(number))
        }
        _ => Err(bad_input!("'{}' is not a length", excerpt(text))),
    }
}

/// A line of a solver's output.
pub(crate) struct Reply {
    pub submission: Submission,
    pub counts: Counts,
}

impl Reply {
    /// The answer, and after it any counts: with their names, or else in the order expanded, generated,
    /// queued. Or a JSON object.
    pub fn parse(line: &str, instance: &Instance, notation: Notation) -> Result<Reply> {
        if line.trim_start().starts_with('{')
            && let Ok(object) = serde_json::from_str(line)
        {
            return Reply::of_object(object, instance);
        }
        let text = normalized(line).to_lowercase();
        if let Some((label, moves)) = text.split_once([':', '='])
            && is_label_of_moves(label)
            && moves.split_once([':', '=']).is_none_or(|(second, _)| !is_label_of_moves(second))
            && !moves.trim().is_empty()
            && let Ok(reply @ Reply { submission: Submission::Moves { .. }, .. }) =
                Reply::parse(moves, instance, notation)
        {
            return Ok(reply);
        }
        let labels = labels_in(&text);
        if !labels.is_empty() {
            return Reply::of_labelled(&text, &labels, instance, notation);
        }
        let whole = bare_answer(line, instance, notation);
        // Python prints a tuple in brackets.
        let inner = text.trim_end().strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let text = inner.filter(|inner| !inner.contains(['(', ')'])).unwrap_or(&text);
        let split = Reply::of_trailing_numbers(text, instance, notation)
            .or_else(|| Reply::of_numbers(text, instance, notation));
        let solves = |submission: &Submission| submission.is_meant_for(instance, notation);
        // Numbers can be tiles too, which is how they are taken if only that solves the board.
        match split {
            Some(split) if solves(&split.submission) || !whole.as_ref().is_ok_and(solves) => {
                Ok(split)
            }
            _ => Ok(Reply { submission: whole?, counts: Counts::default() }),
        }
    }

    fn of_object(object: Map<String, Value>, instance: &Instance) -> Result<Reply> {
        let mut counts = Counts::default();
        let mut moves = None;
        let mut length = None;
        let mut cost = None;
        for (name, value) in object {
            let is_number = value.is_number();
            let text = match value {
                Value::String(text) => text,
                Value::Null if Counter::named(&name).is_some() => continue,
                other => other.to_string(),
            };
            match (Counter::named(&name), name.to_lowercase().as_str()) {
                (Some(counter), _) => counts[counter] = Some(counter.parse(&text)?),
                (None, "moves" | "path" | "solution") if !is_number => moves = Some(text),
                (None, "moves" | "length") => length = Some(text),
                (None, "cost") if is_number && !instance.problem.cost().is_unit() => {
                    cost = Some(text)
                }
                (None, "solvable") if text == "false" => moves = Some(text),
                (None, _) => {}
            }
        }
        // A null length beside moves says nothing.
        length.take_if(|length| length == "null" && moves.is_some());
        if moves.is_none() && length.is_none() && cost.is_none() {
            return Err(bad_input!("the object has neither moves nor length"));
        }
        Ok(Reply {
            submission: Submission::parse(
                moves.as_deref(),
                length.as_deref(),
                cost.as_deref(),
                instance,
            )?,
            counts,
        })
    }

    fn of_labelled(
        text: &str,
        labels: &[Label],
        instance: &Instance,
        notation: Notation,
    ) -> Result<Reply> {
        let mut counts = Counts::default();
        for &Label { counter, end, .. } in labels {
            let rest = text[end..].trim_start_matches(['_', ' ']).trim_start_matches("nodes");
            let rest = rest.trim_start_matches([' ', '\t', '=', ':', '"', '\'']);
            let number =
                rest.split(|sign: char| !sign.is_ascii_digit() && !",._-".contains(sign)).next();
            let number = number.unwrap_or_default().trim_end_matches([',', '.']);
            if counts[counter].replace(counter.parse(number)?).is_some() {
                return Err(bad_input!("{} is given twice", counter.name()));
            }
        }
        let answer = text[..labels[0].start].trim_end_matches([' ', '\t', ',', ';', '|', '(']);
        let submission = match counts[Counter::Length].take() {
            Some(length) => {
                Submission::parse(Some(answer), Some(&length.to_string()), None, instance)?
            }
            None if answer.is_empty() && !instance.is_at_goal() => {
                return Err(bad_input!("it has counts, but no moves before them"));
            }
            None => bare_answer(answer, instance, notation)?,
        };
        Ok(Reply { submission, counts })
    }

    /// A length and its counts, if the numbers can be no list of tiles and no row of a board.
    fn of_numbers(text: &str, instance: &Instance, notation: Notation) -> Option<Reply> {
        let words = text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
        let numbers: Vec<u64> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let (&length, nodes) = numbers.split_first()?;
        let cells = instance.board.shape().cells() as u64;
        let could_be_tiles = numbers.iter().all(|&number| number < cells)
            && numbers.windows(2).all(|pair| pair[0] != pair[1]);
        if notation == Notation::Number || could_be_tiles || nodes.len() > Counter::OF_NODES.len() {
            return None;
        }
        let mut counts = Counts::default();
        for (counter, &count) in Counter::OF_NODES.into_iter().zip(nodes) {
            counts[counter] = Some(count.into());
        }
        // A search expands at least the nodes of its path, but perhaps for the first.
        let is_plausible = nodes.first().is_some_and(|&expanded| {
            expanded
                .saturating_add(1)
                .saturating_mul(instance.problem.cost_table().highest_cost().into())
                >= length
        });
        is_plausible.then_some(Reply { submission: Submission::Cost(length), counts })
    }

    /// Moves that are the tiles' numbers cannot be told from counts, so these must follow letters.
    fn of_trailing_numbers(text: &str, instance: &Instance, notation: Notation) -> Option<Reply> {
        let is_separator = |sign: char| sign.is_whitespace() || ",;".contains(sign);
        let answer =
            text.trim_end_matches(|sign: char| sign.is_ascii_digit() || is_separator(sign));
        let tail = &text[answer.len()..];
        // A comma can also group the digits of one count.
        let has_spaces =
            tail.trim().contains(char::is_whitespace) || tail.starts_with(char::is_whitespace);
        let words = tail.split(|sign: char| is_separator(sign) && !(has_spaces && sign == ','));
        let numbers: Vec<_> =
            words.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty()).collect();
        let has_answer = match answer {
            "" => {
                // With no moves before them, only what a search from the goal could count is counts.
                let are_tiny = numbers.iter().all(|number| ["0", "1", "2"].contains(number));
                instance.is_at_goal()
                    && (tail.starts_with(is_separator) || (numbers.len() > 1 && are_tiny))
            }
            _ => {
                tail.starts_with(is_separator)
                    && (answer.ends_with([']', ')'])
                        || !answer.contains(|sign: char| sign.is_ascii_digit()))
            }
        };
        if !has_answer || !(1..=Counter::OF_NODES.len()).contains(&numbers.len()) {
            return None;
        }
        let mut counts = Counts::default();
        for (counter, number) in Counter::OF_NODES.into_iter().zip(numbers) {
            counts[counter] = Some(counter.parse(number).ok()?);
        }
        Some(Reply { submission: bare_answer(answer, instance, notation).ok()?, counts })
    }
}

/// Such as `path_to_goal` and `Solution`.
fn is_label_of_moves(label: &str) -> bool {
    let mut words = label.split([' ', '_']).filter(|word| !word.is_empty());
    words.next().is_some_and(|first| ["path", "solution", "moves", "actions"].contains(&first))
        && words
            .all(|word| ["to", "the", "goal", "path", "moves", "found", "taken"].contains(&word))
}

/// One number is the cost, unless moves are the tiles' numbers.
fn bare_answer(text: &str, instance: &Instance, notation: Notation) -> Result<Submission> {
    if notation != Notation::Number && text.trim().parse::<u64>().is_ok() {
        Submission::parse(None, Some(text), Some(text), instance)
    } else {
        Submission::parse(Some(text), None, None, instance)
    }
}

/// Where a line names a counter.
#[derive(Clone, Copy)]
struct Label {
    counter: Counter,
    start: usize,
    end: usize,
}

/// In their order. A label takes in a `nodes` or `path` before it.
fn labels_in(text: &str) -> Vec<Label> {
    let mut labels = Vec::new();
    for counter in Counter::ALL {
        for (start, name) in text.match_indices(counter.name()) {
            let before = text[..start].trim_end_matches(['_', ' ']);
            let before = before
                .strip_suffix("nodes")
                .or(before.strip_suffix("path"))
                .unwrap_or(&text[..start]);
            if !before.ends_with(char::is_alphabetic) {
                labels.push(Label { counter, start: before.len(), end: start + name.len() });
            }
        }
    }
    labels.sort_unstable_by_key(|label| label.start);
    labels
}
