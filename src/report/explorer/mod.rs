//! What the browser shows beside the tool's own JSON.

pub(crate) mod menus;
pub(crate) mod play;
pub(crate) mod replay;
pub(crate) mod standing;

use super::formats::fields::fields;
use super::results::comparison;
use super::words::quoted;
use super::{Format, Report, Style};
use crate::jobs::described::DescribedComparison;

fields! {
    /// A comparison as the files that it can be saved as.
    pub(crate) ComparisonFiles(result: &DescribedComparison, time_limit: Option<&str>, style: &Style) {
        html: String = result.page(style).expect("a comparison has a page"),
        json: String = result.render(Format::Json, style),
        csv: String = result.render(Format::Csv, style),
        // A result does not record its time limit, which decides the distances that are proved.
        /// The command that writes them.
        command: String = comparison::command(result).unwrap_or_default()
            + &time_limit.map(|seconds| format!(" --time-limit {}", quoted(seconds))).unwrap_or_default(),
    }
}
