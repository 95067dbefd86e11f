//! The first wrong step of a program's log.

use super::identified::explanation;
use crate::domain::StateLayout;
use crate::heuristic::values::{Billionths, decimal};
use crate::jobs::described::PathStep;
use crate::jobs::identify::{Alternative, CheckedLog, Fault, WaitingBoard, WrongStep};
use crate::report::formats::fields::{Number, fields};
use crate::report::words::{heading, plural, search_in_words, short, states_in_rows};
use crate::report::{Format, Report, Style, into_text};
use crate::search::{Decimal, Evaluation, Family, Selection};
use crate::text::grouped;
use crate::tiles::{Board, Goal};

impl Report for CheckedLog {
    fn render(&self, format: Format, style: &Style) -> String {
        if format != Format::Text {
            return into_text(format.table(vec![LogFields::new(self).0]));
        }
        let opening = format!(
            "{}\nStart {}, and {} in the log",
            heading(&self.instance.problem, style.notation),
            self.instance.board,
            plural(self.steps as u64, "step")
        );
        let boards = self.wrong_step.iter().flat_map(|step| {
            let expected =
                step.expected.iter().map(|expected| ("due".to_owned(), expected.board.clone()));
            [("taken".to_owned(), step.board.clone())].into_iter().chain(expected)
        });
        let picture = Some(boards.collect::<Vec<_>>()).filter(|boards| !boards.is_empty());
        let picture = picture
            .map(|boards| {
                let panels = boards
                    .into_iter()
                    .map(|(name, board)| PathStep { name, state: board.to_string() });
                format!("\n{}", states_in_rows(StateLayout::Grid, panels))
            })
            .unwrap_or_default();
        format!("{opening}\n\n{}\n{picture}", self.sentences().join("\n"))
    }
}

fields! {
    /// A program's log, held against a search.
    pub(crate) LogFields(log: &CheckedLog) with {
        let step = log.wrong_step.as_ref();
        let expected = step.and_then(|step| step.expected.as_ref());
    } {
        /// The start.
        board: &Board = &log.instance.board,
        /// The goal.
        goal: &Goal = log.instance.goal(),
        /// The search. Its ties and its order of moves do not count.
        search: String = log.search.to_string(),
        /// How many boards the log has, up to the goal.
        steps: usize = log.steps,
        /// The first step that the search could not have taken, from 1.
        first_wrong_step: Option<usize> = step.map(|step| step.number),
        /// That step's line in the log.
        line: Option<usize> = step.map(|step| step.line),
        /// The board that it takes.
        taken: Option<&Board> = step.map(|step| &step.board),
        /// Its moves from the start, unless it was not waiting.
        taken_g: Option<u32> = step.and_then(|step| step.g),
        /// Its heuristic.
        taken_h: Option<Number> = step.map(|step| decimal(step.h)),
        /// A board that could have been taken.
        expected: Option<&Board> = expected.map(|expected| &expected.board),
        /// Its moves from the start.
        expected_g: Option<u32> = expected.map(|expected| expected.g),
        /// Its heuristic.
        expected_h: Option<Number> = expected.map(|expected| decimal(expected.h)),
        /// The mistakes of a search that could have taken every step.
        faults: Vec<Fault> = match &log.alternative {
            Some(Alternative::Search { faults, .. }) => faults.clone(),
            Some(Alternative::Goal(_)) => vec![Fault::OtherGoal],
            None => Vec::new(),
        },
        /// All of that, in sentences.
        diagnosis: String = log.sentences().join(" "),
    }
}

impl CheckedLog {
    fn sentences(&self) -> Vec<String> {
        let search = search_in_words(&self.search);
        let Some(step) = &self.wrong_step else {
            return vec![format!("Each step is one that {search} could have taken.")];
        };
        let mut sentences = Vec::new();
        if let Some(Alternative::Goal(name)) = self.alternative {
            sentences.push(format!(
                "Each step is right for another goal: if that is meant, use --goal {name}."
            ));
        }
        sentences.push(format!(
            "Step {}, on line {}, is the first that {search} could not have taken.",
            grouped(step.number as u64),
            grouped(step.line as u64)
        ));
        sentences.push(self.what_was_taken(step));
        sentences.push(match &step.expected {
            Some(WaitingBoard { board, g, h, generated_at }) => {
                let since = if *generated_at == 0 { "the start".into() } else { format!("step {}", grouped(*generated_at as u64)) };
                format!("It should have taken {board}, which has {}, and has been waiting since {since}. {}", self.figures(*g, *h), self.rule())
            }
            None => "No board was left to take.".into(),
        });
        if let Some(Alternative::Search { search, faults }) = &self.alternative {
            let mistake = if faults.is_empty() {
                String::new()
            } else {
                format!(" That is a mistake: {}.", explanation(faults))
            };
            sentences.push(format!(
                "Each step of the log is one that {} could have taken.{mistake}",
                search_in_words(search)
            ));
        }
        if self.is_path {
            sentences.push("The log is one path to the goal. If that is only the solution, print each board as it leaves the queue.".into());
        }
        sentences
    }

    fn what_was_taken(&self, WrongStep { board, h, g, earlier_step, .. }: &WrongStep) -> String {
        let again = earlier_step
            .map(|step| format!(" again, after step {}", grouped(step as u64)))
            .unwrap_or_default();
        match (g, earlier_step) {
            (Some(g), _) => format!("It takes {board}{again}, which has {}.", self.figures(*g, *h)),
            (None, Some(_)) => {
                format!("It takes {board}{again}, though no move has led back to it.")
            }
            (None, None) => format!(
                "It takes {board}, which is not one legal move from any board that was taken before."
            ),
        }
    }

    fn figures(&self, g: u32, h: Billionths) -> String {
        let h = decimal(h);
        match self.search.algorithm.ranking() {
            _ if !self.search.algorithm.is_informed() => format!("g = {g}"),
            Some(Evaluation::Cost) => format!(
                "g = {g} and h = {}, so f = {}",
                short(h),
                short(f64::from(g) + self.search.weight.as_real() * h)
            ),
            _ => format!("g = {g} and h = {}", short(h)),
        }
    }

    fn rule(&self) -> String {
        let first = match self.search.algorithm.family {
            Family::Frontier(Selection::Newest) => "that was generated last".into(),
            _ if !self.search.algorithm.is_informed() => {
                "with the lowest g, the moves from the start,".into()
            }
            Family::Frontier(Selection::Best(Evaluation::Estimate)) => "with the lowest h".into(),
            _ if self.search.weight == Decimal::ONE => "with the lowest f = g + h".into(),
            _ => format!("with the lowest f = g + {} × h", self.search.weight),
        };
        format!("A board {first} must come first.")
    }
}
