//! The files that show a result: its page, its plots, and drawings.

use super::{Content, Outputs, make_output_folder};
use crate::context::Context;
use crate::error::{Error, Result, Setting, bad_input};
use crate::jobs::described::DescribedSearches;
use crate::platform::{OutputFile, extension};
use crate::report::{Report, Style};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The files, opened before the job so that a bad path fails at once.
pub(crate) struct OpenPages {
    report: Option<OutputFile>,
    plots_folder: Option<PathBuf>,
    /// By the name of the picture.
    plots: BTreeMap<&'static str, OutputFile>,
}

impl OpenPages {
    /// `pictures` are the names of those that the result will have.
    pub fn new(
        report: Option<&Path>,
        plots_folder: Option<PathBuf>,
        pictures: &[&'static str],
        outputs: &mut Outputs,
    ) -> Result<OpenPages> {
        if let Some(folder) = &plots_folder {
            make_output_folder(folder)?;
        }
        let mut pages = OpenPages { report: None, plots_folder, plots: BTreeMap::new() };
        pages.add_pictures(pictures.iter().copied(), outputs)?;
        let report = report.map(|path| outputs.open(path, Content::Html, 0));
        Ok(OpenPages { report: report.transpose()?, ..pages })
    }

    pub fn add_pictures(
        &mut self,
        names: impl IntoIterator<Item = &'static str>,
        outputs: &mut Outputs,
    ) -> Result<()> {
        let Some(folder) = &self.plots_folder else { return Ok(()) };
        for name in names {
            let path = folder.join(format!("{name}.svg"));
            self.plots.insert(name, outputs.open(&path, Content::Svg, 0)?);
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
        let Some(file) = self.report else { return Ok(()) };
        let page = result.page(style);
        file.commit_with(
            page.ok_or_else(|| bad_input!("there is no valid board to make a report of"))?,
        )
    }
}

const TREE: Setting = Setting::Other("tree");
const SVG: Setting = Setting::Other("svg");

fn require_one_search(drawing: Setting, searches: usize) -> Result<()> {
    if searches > 1 {
        let refusal = Error::input("").naming(drawing);
        return Err(refusal.then(" draws one search: name it with ").naming(Setting::Searches));
    }
    Ok(())
}

/// The drawing of one search's tree.
pub(crate) struct TreeFile {
    file: OutputFile,
    is_svg: bool,
}

impl TreeFile {
    /// For a job of this many `searches`.
    pub fn open(path: &Path, searches: usize, outputs: &mut Outputs) -> Result<TreeFile> {
        require_one_search(TREE, searches)?;
        let is_svg = match extension(path, "dot").as_str() {
            "svg" => true,
            "dot" | "gv" => false,
            _ => {
                let rule =
                    format!(" takes a file that ends in .svg or .dot, not {}", path.display());
                return Err(Error::input("").naming(TREE).then(&rule));
            }
        };
        let content = if is_svg { Content::Svg } else { Content::Dot };
        Ok(TreeFile { file: outputs.open(path, content, 0)?, is_svg })
    }

    pub fn write(self, searched: &DescribedSearches, context: &Context) -> Result<()> {
        let Some(tree) = searched.tree() else {
            context.warn(&bad_input!("there is no search for ").naming(TREE).then(" to draw"));
            return Ok(());
        };
        self.file.commit_with(if self.is_svg { tree.svg() } else { tree.dot() })
    }
}

/// The drawing of one board's solution.
pub(crate) struct SolutionFile(OutputFile);

impl SolutionFile {
    pub fn open(path: &Path, outputs: &mut Outputs) -> Result<SolutionFile> {
        outputs.open(path, Content::Svg, 0).map(SolutionFile)
    }

    /// For a job of this many `searches`.
    pub fn of_search(path: &Path, searches: usize, outputs: &mut Outputs) -> Result<SolutionFile> {
        require_one_search(SVG, searches)?;
        SolutionFile::open(path, outputs)
    }

    /// Refuses a job of more than one board.
    pub fn admit(boards: usize) -> Result<()> {
        if boards > 1 {
            return Err(Error::input("").naming(SVG).then(" draws one board, and there are more"));
        }
        Ok(())
    }

    pub fn write(self, svg: Option<String>, context: &Context) -> Result<()> {
        let Some(svg) = svg else {
            context.warn(&bad_input!("there is no solution for ").naming(SVG).then(" to draw"));
            return Ok(());
        };
        self.0.commit_with(svg)
    }
}
