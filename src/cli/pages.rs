//! `--report` and `--plots`.

use super::outputs::{Content, Outputs, make_output_folder};
use crate::error::Result;
use crate::platform::OutputFile;
use crate::report::{Report, Style};
use clap::Args;
use std::collections::BTreeMap;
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

/// The files, opened before the job so that a bad path fails at once.
pub(super) struct OpenPages {
    report: Option<OutputFile>,
    plots_folder: Option<PathBuf>,
    /// By the name of the picture.
    plots: BTreeMap<&'static str, OutputFile>,
}

impl PageFlags {
    /// `pictures` are the names of those that the result will have.
    pub fn open(&self, outputs: &mut Outputs, pictures: &[&'static str]) -> Result<OpenPages> {
        if let Some(folder) = &self.plots {
            make_output_folder(folder)?;
        }
        let mut pages =
            OpenPages { report: None, plots_folder: self.plots.clone(), plots: BTreeMap::new() };
        pages.add_pictures(pictures.iter().copied(), outputs)?;
        let report = self.report.as_deref().map(|path| outputs.open(path, Content::Text, 0));
        Ok(OpenPages { report: report.transpose()?, ..pages })
    }
}

impl OpenPages {
    pub fn add_pictures(
        &mut self,
        names: impl IntoIterator<Item = &'static str>,
        outputs: &mut Outputs,
    ) -> Result<()> {
        let Some(folder) = &self.plots_folder else { return Ok(()) };
        for name in names {
            let path = folder.join(format!("{name}.svg"));
            self.plots.insert(name, outputs.open(&path, Content::Text, 0)?);
        }
        Ok(())
    }

    pub fn write(mut self, result: &impl Report, style: &Style) -> Result<()> {
        if !self.plots.is_empty() {
            for picture in result.pictures(style) {
                let file = self.plots.remove(picture.name).expect("each picture has its file");
                file.commit_with(picture.svg)?;
            }
        }
        match self.report {
            Some(file) => file.commit_with(result.page(style).expect("the command has a page")),
            None => Ok(()),
        }
    }
}
