//! A regular expression that says where an answer is.

use super::answer::Answer;
use crate::error::{Error, Result, bad_input, unknown_name};
use crate::input::Instance;
use crate::jobs::grade::submission::Submission;
use crate::jobs::identify::Counter;
use crate::jobs::printout::{LineRange, Printout, paths_to};
use crate::notation::{Notation, Written};
use regex_lite::{Match, Regex, RegexBuilder};
use std::str::FromStr;

const GROUPS: [&str; 6] = ["moves", "length", "cost", "expanded", "generated", "queued"];

#[derive(Clone, Debug)]
pub(crate) struct AnswerPattern(Regex);

impl FromStr for AnswerPattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<AnswerPattern> {
        let regex = RegexBuilder::new(text)
            .multi_line(true)
            .build()
            .map_err(|cause| bad_input!("{cause}"))?;
        let names: Vec<_> = regex.capture_names().flatten().collect();
        match names.iter().find(|name| !GROUPS.contains(name)) {
            Some(name) => Err(unknown_name("group", name, &GROUPS)),
            None if names.is_empty() => Err(bad_input!(
                r"it needs a group with a name, such as (?P<length>\d+) or (?P<moves>.*)"
            )),
            None => Ok(AnswerPattern(regex)),
        }
    }
}

impl AnswerPattern {
    /// False if it only finds counts.
    pub(super) fn has_answer(&self) -> bool {
        self.0.capture_names().flatten().any(|name| Counter::named(name).is_none())
    }

    fn matches<'a>(
        &'a self,
        group: &'a str,
        printout: &'a Printout,
    ) -> impl Iterator<Item = Match<'a>> {
        let has_group = self.0.capture_names().flatten().any(|name| name == group);
        let all = has_group.then(|| self.0.captures_iter(printout.text()));
        all.into_iter().flatten().filter_map(move |groups| groups.name(group))
    }

    /// The last match of each group counts. But if each match of `moves` is one move, they are a list.
    pub(super) fn answer(
        &self,
        printout: &Printout,
        instance: &Instance,
        notation: Notation,
    ) -> Result<Option<Answer>> {
        let [length, cost] = ["length", "cost"].map(|group| self.matches(group, printout).last());
        let mut moves: Vec<_> = self.matches("moves", printout).collect();
        let is_one_move = |found: &Match| {
            Written::parse(found.as_str(), &instance.board).is_ok_and(|written| written.len() <= 1)
        };
        if !moves.iter().all(is_one_move) {
            moves.drain(..moves.len() - 1);
        }
        let found = || moves.iter().chain(&length).chain(&cost);
        let Some((first, last)) =
            found().map(Match::start).min().zip(found().map(Match::end).max())
        else {
            return Ok(None);
        };
        let lines = LineRange { first: printout.line_at(first), last: printout.line_at(last) };

        let moves = (!moves.is_empty())
            .then(|| moves.iter().map(Match::as_str).collect::<Vec<_>>().join("\n"));
        let boards =
            Printout::new(moves.as_deref().unwrap_or_default()).boards(instance.board.shape());
        let moves = match paths_to(instance.goal(), &instance.board, &boards).pop() {
            Some(path) => Some(path.tiles.iter().map(|tile| format!("{tile} ")).collect()),
            None => moves,
        };
        let [length, cost] = [length.or(cost.filter(|_| instance.problem.cost().is_unit())), cost]
            .map(|found| found.map(|it| it.as_str()));
        let submission = Submission::parse(moves.as_deref(), length, cost, instance)?;
        Ok(Some(Answer::new(submission, format!("the pattern on {lines}"), instance, notation)))
    }

    pub(super) fn add_counts(&self, printout: &Printout, answer: &mut Answer) -> Result<()> {
        for counter in Counter::OF_NODES {
            if let Some(found) = self.matches(counter.name(), printout).last() {
                answer.counts[counter] = Some(counter.parse(found.as_str())?);
                answer.sources.push(format!(
                    "{} by the pattern on line {}",
                    counter.name(),
                    printout.line_at(found.start())
                ));
            }
        }
        Ok(())
    }
}
