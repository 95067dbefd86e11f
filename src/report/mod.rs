//! Results as text, JSON, CSV, Markdown, LaTeX, SVG and HTML. Nothing here reads or writes a file.

mod command;
mod described;
pub(crate) mod explorer;
mod figures;
mod formats;
mod keys;
pub(crate) mod results;
mod style;
pub(crate) mod words;

pub(crate) use command::shell_command;
pub(crate) use figures::state::{board_svg, state_svg};
pub(crate) use formats::fields::FieldValue;
#[doc(hidden)]
pub use formats::fields::{JsonField, JsonType};
pub use formats::record::Format;
pub(crate) use formats::record::Record;
pub use style::Style;

use crate::domain::Description;
use figures::drawing;
use formats::Figure;

/// A job's result, in any of the forms that the tool gives it.
///
/// ```
/// use slidespace::{Board, Context, Format, Report, StatsJob, Style};
///
/// let census = StatsJob::new(&Board::ordered("2x2".parse()?)).run_in(&Context::new())?;
/// let style = Style::default();
/// assert!(census.render(Format::Csv, &style).starts_with("distance,states\n0,1\n1,2\n"));
/// assert_eq!(census.pictures(&style)[0].name, "states-by-distance");
/// # Ok::<(), slidespace::Error>(())
/// ```
pub trait Report {
    /// What the command prints in this format.
    fn render(&self, format: Format, style: &Style) -> String;

    /// A self-contained HTML page, for a comparison, a census, an audit or grades.
    fn page(&self, _style: &Style) -> Option<String> {
        None
    }

    /// The plots of its page, or a drawing of each solution or traced search.
    fn pictures(&self, _style: &Style) -> Vec<Picture> {
        Vec::new()
    }
}

/// An image that can stand in a file of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// What it shows, as the stem of a file's name.
    pub name: &'static str,
    /// The SVG.
    pub svg: String,
}

/// Away from its page, a figure must say itself that its problem is not the classic one.
fn pictures_of(figures: Vec<Figure>, puzzle: &Description) -> Vec<Picture> {
    let note = format!("Goal {}", puzzle.terms);
    let picture = |Figure { name, svg, .. }| {
        let svg = if puzzle.is_classic { svg } else { drawing::with_footnote(&svg, &note) };
        Picture { name, svg: svg.into_string() + "\n" }
    };
    figures.into_iter().map(picture).collect()
}

/// An object on a line.
pub(crate) fn json_line(record: Record) -> String {
    into_text(Format::Json.rows([record]))
}

/// Rows are written as bytes, since the tool prints them as they are.
fn into_text(rows: Vec<u8>) -> String {
    String::from_utf8(rows).expect("rows are made of text")
}
