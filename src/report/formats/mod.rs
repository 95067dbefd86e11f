//! The parts of JSON, CSV, Markdown, LaTeX and HTML that all results share.

mod document;
pub(crate) mod fields;
pub(crate) mod latex;
mod page;
pub(crate) mod record;
mod table;

pub(crate) use document::{Document, Grid};
pub(crate) use page::{Figure, Page, card, dot, gallery, html_document};
