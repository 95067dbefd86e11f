//! Results as text, JSON, CSV, Markdown, SVG and HTML. Nothing here reads or writes a file.

pub(crate) mod audit;
pub(crate) mod census;
pub(crate) mod comparison;
mod document;
pub(crate) mod drawing;
pub(crate) mod grades;
mod page;
mod plot;
mod record;
pub(crate) mod run;
mod scatter;
pub(crate) mod solution;
mod table;
pub(crate) mod trace;
pub(crate) mod tree;
pub(crate) mod words;

pub(crate) use document::{Document, Grid};
pub(crate) use page::Figure;
pub(crate) use record::{Format, Record, Value, record};
