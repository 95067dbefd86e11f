//! `--report` and `--plots`.

use super::outputs::{Content, Outputs, make_folder};
use crate::error::Result;
use crate::report::Figure;
use crate::store::OutputFile;
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub(super) struct Pages {
    /// Write a self-contained HTML report
    #[arg(long, value_name = "F.html")]
    report: Option<PathBuf>,
    /// Write each figure of the report as its own SVG file
    #[arg(long, value_name = "DIR")]
    plots: Option<PathBuf>,
}

/// Files that are known to work.
pub(super) struct OpenPages {
    report: Option<OutputFile>,
    /// By the name of the figure.
    plots: Vec<(&'static str, OutputFile)>,
}

impl Pages {
    pub fn open(&self, outputs: &mut Outputs, figures: &[&'static str]) -> Result<OpenPages> {
        let mut plots = Vec::new();
        if let Some(folder) = &self.plots {
            make_folder(folder)?;
            for &name in figures {
                plots.push((
                    name,
                    outputs.open(&folder.join(format!("{name}.svg")), Content::Text, 0)?,
                ));
            }
        }
        let report = self.report.as_deref().map(|path| outputs.open(path, Content::Text, 0));
        Ok(OpenPages { report: report.transpose()?, plots })
    }
}

impl OpenPages {
    pub fn write(
        self,
        figures: impl FnOnce() -> Vec<Figure>,
        page: impl FnOnce(&[Figure]) -> String,
    ) -> Result<()> {
        if self.report.is_none() && self.plots.is_empty() {
            return Ok(());
        }
        let figures = figures();
        for (name, file) in self.plots {
            let figure = figures.iter().find(|figure| figure.name == name);
            file.commit_with(format!("{}\n", figure.expect("each name has its figure").svg.0))?;
        }
        self.report.map_or(Ok(()), |file| file.commit_with(page(&figures)))
    }
}
