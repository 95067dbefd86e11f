//! `--report` and `--plots`.

use crate::error::{Error, Result};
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
    pub fn open(&self) -> Result<OpenPages<'_>> {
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
        for (folder, figure) in self.plots.iter().cycle().zip(&figures) {
            OutputFile::create(&folder.join(format!("{}.svg", figure.name)), 0)?
                .commit_with(format!("{}\n", figure.svg.0))?;
        }
        self.report.map_or(Ok(()), |file| file.commit_with(page(&figures)))
    }
}

pub(super) fn make_folder(path: &Path) -> Result<()> {
    std::fs::create_dir_all(path).map_err(Error::in_file(path))
}

pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
