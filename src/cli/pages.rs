//! `--report` and `--plots`.

use crate::error::Result;
use crate::frontend::outputs::Outputs;
use crate::frontend::pages::OpenPages;
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub(super) struct PageFlags {
    /// Write a self-contained HTML report
    #[arg(long, value_name = "F.html")]
    report: Option<PathBuf>,
    /// Write each figure of the report as its own SVG file
    #[arg(long, value_name = "DIR")]
    plots: Option<PathBuf>,
}

impl PageFlags {
    /// `pictures` are the names of those that the result will have.
    pub fn open(&self, outputs: &mut Outputs, pictures: &[&'static str]) -> Result<OpenPages> {
        OpenPages::new(self.report.as_deref(), self.plots.clone(), pictures, outputs)
    }
}
