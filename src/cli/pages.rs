//! `--report` and `--plots`.

use super::paths::{make_folder, require_distinct};
use crate::error::Result;
use crate::report::Figure;
use crate::store::OutputFile;
use clap::Args;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub(super) struct Pages {
    /// Write a self-contained HTML report
    #[arg(long, value_name = "F.html")]
    report: Option<PathBuf>,
    /// Write each figure of the report as its own SVG file
    #[arg(long, value_name = "DIR")]
    plots: Option<PathBuf>,
}

/// Paths that are known to work.
pub(super) struct OpenPages<'a> {
    report: Option<OutputFile>,
    plots: Option<&'a Path>,
}

impl Pages {
    /// `inputs` and `outputs` are the command's other files.
    pub fn open<'a>(
        &'a self,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
        outputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<OpenPages<'a>> {
        require_distinct(inputs, outputs.into_iter().chain(&self.report))?;
        if let Some(folder) = &self.plots {
            make_folder(folder)?;
            // Never committed, so it only shows that the folder can be written.
            OutputFile::create(&folder.join("states-by-distance.svg"), 0)?;
        }
        let report = self.report.as_deref().map(|it| OutputFile::create(it, 0)).transpose()?;
        Ok(OpenPages { report, plots: self.plots.as_deref() })
    }
}

impl OpenPages<'_> {
    pub fn write(
        self,
        figures: impl FnOnce() -> Vec<Figure>,
        page: impl FnOnce(&[Figure]) -> String,
    ) -> Result<()> {
        if self.report.is_none() && self.plots.is_none() {
            return Ok(());
        }
        let figures = figures();
        if let Some(folder) = self.plots {
            for figure in &figures {
                let file = OutputFile::create(&folder.join(format!("{}.svg", figure.name)), 0)?;
                file.commit_with(format!("{}\n", figure.svg.0))?;
            }
        }
        self.report.map_or(Ok(()), |file| file.commit_with(page(&figures)))
    }
}
