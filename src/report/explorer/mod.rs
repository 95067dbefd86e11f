//! What the browser shows beside the tool's own JSON.

pub(crate) mod menus;
pub(crate) mod play;
pub(crate) mod replay;
pub(crate) mod standing;

use super::formats::fields::fields;
use super::results::comparison;
use super::{Format, Report, Style};
use crate::jobs::described::DescribedComparison;

fields! {
    /// A comparison as the files that it can be saved as.
    pub(crate) ComparisonFiles(result: &DescribedComparison, style: &Style) {
        html: String = result.page(style).expect("a comparison has a page"),
        json: String = result.render(Format::Json, style),
        csv: String = result.render(Format::Csv, style),
        /// The command that writes them, unless the puzzle was given as text.
        command: Option<String> = comparison::command(result, style),
    }
}
