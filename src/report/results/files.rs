//! The short results: files that were written or checked, and the list of presets.

use crate::domain::Description;
use crate::jobs::build::{Built, BuiltFile};
use crate::jobs::export::{Array, Exported};
use crate::jobs::verify::{FileKind, Verified};
use crate::notation::Notation;
use crate::report::formats::fields::{Flatten, OnRequest, fields};
use crate::report::style::{CostModel, SizeAndGoal};
use crate::report::words::heading;
use crate::report::{Format, Report, Style, into_text};
use crate::search::Preset;
use crate::text::{byte_size, grouped};

fields! {
    /// The databases that `build` wrote.
    pub(crate) BuiltFields(built: &Built) {
        puzzle: Flatten<SizeAndGoal> = SizeAndGoal::new(&built.problem.described(Notation::Blank)),
        /// Their paths.
        files: Vec<String> = built.files.iter().map(|file| file.path.display().to_string()).collect(),
        /// Their size in all.
        bytes: u64 = built.files.iter().map(|file| file.bytes).sum(),
        cost: Flatten<CostModel> = CostModel::new(&built.problem.described(Notation::Blank)),
    }

    /// The file that `export` wrote.
    pub(crate) ExportedFields(exported: &Exported<Description>) {
        puzzle: Flatten<SizeAndGoal> = SizeAndGoal::new(&exported.problem),
        /// How many states it has.
        states: u64 = exported.states,
        /// Its path.
        file: String = exported.path.display().to_string(),
        cost: Flatten<CostModel> = CostModel::new(&exported.problem),
        /// With `edges`, how many of those it has.
        edges: OnRequest<u64> = exported.edges,
    }

    /// A file that was found to be right.
    pub(crate) VerifiedFields(verified: &Verified) {
        /// Its path.
        file: String = verified.path.display().to_string(),
        /// What it holds.
        kind: FileKind = verified.kind,
        puzzle: Flatten<SizeAndGoal> = SizeAndGoal::new(&verified.problem.described(Notation::Blank)),
        cost: Flatten<CostModel> = CostModel::new(&verified.problem.described(Notation::Blank)),
    }

    /// The conventions of some published code.
    pub(crate) PresetFields(preset: &Preset) {
        /// What to give as a search.
        name: &str = preset.name,
        /// The search that it stands for.
        search: String = preset.search.to_string(),
        /// How that code counts.
        quirks: &str = preset.quirks,
        /// Where it is from.
        source: &str = preset.source,
    }
}

impl Report for Built {
    fn render(&self, format: Format, style: &Style) -> String {
        let problem = &self.problem;
        let line = |BuiltFile { path, bytes }: &BuiltFile| {
            format!("Wrote {} ({})", path.display(), byte_size(*bytes))
        };
        let lines =
            [heading(problem, style.notation)].into_iter().chain(self.files.iter().map(line));
        style.render_row(format, BuiltFields::new(self).0, lines)
    }
}

impl Report for Exported {
    fn render(&self, format: Format, style: &Style) -> String {
        let Exported { problem, states, path, array, edges } = self.clone();
        Exported { problem: problem.described(style.notation), states, path, array, edges }
            .render(format, style)
    }
}

impl Report for Exported<Description> {
    fn render(&self, format: Format, style: &Style) -> String {
        let what = match self.array.unwrap_or_default() {
            _ if self.edges.is_some() => "edges",
            Array::Distances => "distances",
            Array::Boards => "boards",
            Array::BestMoves => "rows of best moves (D, L, R, U)",
        };
        let line = format!(
            "Wrote {} {what} to {}",
            grouped(self.edges.unwrap_or(self.states)),
            self.path.display()
        );
        style.render_row(format, ExportedFields::new(self).0, [self.problem.heading(), line])
    }
}

impl Report for Verified {
    fn render(&self, format: Format, style: &Style) -> String {
        let description = match self.kind {
            FileKind::Distances => "a distance database, and every checksum and distance",
            FileKind::Pattern => "a pattern database, and every checksum and distance",
            FileKind::Shard => "a shard, and every checksum",
        };
        let problem = &self.problem;
        let name = self.path.display().to_string();
        let verdict = format!("{name} is {description} in it is right.");
        style.render_row(
            format,
            VerifiedFields::new(self).0,
            [heading(problem, style.notation), verdict],
        )
    }
}

impl Report for Vec<Preset> {
    fn render(&self, format: Format, _style: &Style) -> String {
        if format == Format::Text {
            let paragraph = |Preset { name, search, quirks, source, .. }: &Preset| {
                format!("{name}\n  {search}\n  {quirks}\n  Source: {source}\n")
            };
            return self.iter().map(paragraph).collect();
        }
        into_text(format.table(self.iter().map(|preset| PresetFields::new(preset).0).collect()))
    }
}
