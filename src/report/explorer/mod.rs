//! What the browser shows beside the tool's own JSON. web/explorer/records.ts has their types.

pub(crate) mod film;
pub(crate) mod menus;
pub(crate) mod play;
pub(crate) mod standing;

use super::{Format, Record, Report, Style, comparison, record};
use crate::analysis::Comparison;

/// A comparison as the files that it can be saved as, with the command that writes them.
pub(crate) fn comparison_files(result: &Comparison, style: &Style) -> Record {
    record! {
        "html" => result.page(style),
        "json" => result.render(Format::Json, style),
        "csv" => result.render(Format::Csv, style),
        "command" => comparison::command(result),
    }
}
