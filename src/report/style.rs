//! The choices that bear on how a result is shown, and the layout that single results share.

use super::formats::Document;
use super::formats::fields::{OnRequest, fields};
use super::{Format, Record, into_text};
use crate::domain::Description;
use crate::error::{Error, Hint};
use crate::notation::Notation;
use std::time::Duration;

/// How to show a result. Start from the default, and set the fields that matter.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Style {
    /// What a move names.
    pub notation: Notation,
    /// Whether a comparison has its table by true distance.
    pub by_distance: bool,
    /// Whether grades are given as a row for each student, and not for each answer.
    pub by_student: bool,
    /// Whether a solution has the board after each move.
    pub boards: bool,
    /// Whether a search that was traced lists its steps.
    pub steps: bool,
    /// Whether each solution or search has its running time.
    pub timing: bool,
    /// How the error of a row names a setting.
    pub word_hint: fn(&Hint) -> String,
    /// The running time of the whole job, if it is to be shown.
    pub(crate) total_time: Option<Duration>,
    /// The one that was given. No result records it, though it decides which distances are proved.
    pub(crate) time_limit: Option<Duration>,
}

impl Default for Style {
    fn default() -> Style {
        Style {
            notation: Notation::default(),
            by_distance: false,
            by_student: false,
            boards: false,
            steps: true,
            timing: false,
            word_hint: Hint::to_string,
            total_time: None,
            time_limit: None,
        }
    }
}

/// A row of a table. The column of the running time goes between its two parts, so that no column
/// moves when a release adds more.
pub(super) struct TableRow {
    pub before_time: Record,
    pub after_time: Record,
}

fields! {
    /// What the moves cost.
    pub(super) CostModel(puzzle: &Description) {
        /// What a move costs.
        cost_model: &str = &puzzle.cost_model,
        /// The kind of puzzle, unless its states are classic boards.
        puzzle: OnRequest<&str> = puzzle.puzzle.as_deref(),
    }

    /// For the rows of a table that names no goal where the problem is the usual one.
    pub(super) GoalAndCost(puzzle: &Description) {
        goal: &str = &puzzle.goal,
        cost_model: &str = &puzzle.cost_model,
    }

    /// The puzzle of a result that is about a whole space.
    pub(super) SizeAndGoal(puzzle: &Description) {
        /// The rows and columns, or the number of pancakes or nodes.
        size: &str = &puzzle.size,
        /// The goal.
        goal: &str = &puzzle.goal,
    }
}

impl TableRow {
    /// The cost model and all that follows it come after the time.
    pub fn ending_in_cost(Record(mut fields): Record) -> TableRow {
        let cost = fields.iter().position(|(name, _)| name == "cost_model").unwrap_or(fields.len());
        TableRow { after_time: Record(fields.split_off(cost)), before_time: Record(fields) }
    }
}

impl Style {
    /// A command with the flags that bear on its result, and that the result does not know of.
    pub(super) fn completed(&self, mut command: String) -> String {
        if self.notation != Notation::default() {
            command += &format!(" --notation {}", self.notation);
        }
        command
            .extend(self.time_limit.map(|limit| format!(" --time-limit {}", limit.as_secs_f64())));
        command
    }

    pub(super) fn error_text(&self, error: &Error) -> String {
        error.worded(self.word_hint)
    }

    /// A result that is one JSON object, some CSV rows, or a document for people.
    pub(super) fn render_one(
        &self,
        format: Format,
        object: impl FnOnce() -> Record,
        rows: impl FnOnce() -> Vec<TableRow>,
        write: impl FnOnce(&mut Document),
    ) -> String {
        let timed = |record: Record| match self.total_time {
            Some(time) => record.with::<f64>("seconds", time.as_secs_f64()),
            None => record,
        };
        let joined = |TableRow { before_time, after_time }| timed(before_time).and(after_time);
        let rows = || -> Vec<_> { rows().into_iter().map(joined).collect() };
        match format {
            Format::Json => into_text(format.rows([timed(object())])),
            Format::Csv | Format::Latex => into_text(format.table(rows())),
            Format::Text | Format::Markdown => {
                let mut document = Document::new(format == Format::Markdown);
                write(&mut document);
                document.lines(self.total_time.map(crate::report::words::time_taken));
                document.finish()
            }
        }
    }

    /// [`Style::render_one`] for a result that is one row, or a few lines.
    pub(crate) fn render_row(
        &self,
        format: Format,
        row: Record,
        lines: impl IntoIterator<Item = String>,
    ) -> String {
        self.render_one(
            format,
            || row.clone(),
            || vec![TableRow::ending_in_cost(row.clone())],
            |document| document.lines(lines),
        )
    }
}
