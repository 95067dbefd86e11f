//! The searches that a command is given as text.

use crate::error::{Error, Result, Setting};
use crate::heuristic::Heuristic;
use crate::search::{Search, in_series};
use crate::text::excerpt;

const DEFAULT_SEARCHES: [&str; 3] = ["bfs", "dfs", "astar"];

#[derive(Clone, Default)]
pub(crate) struct SearchList {
    /// Those that the user named, which may be none.
    pub specs: Vec<String>,
    /// A key and its values, for each of which the searches are run.
    pub sweep: Option<String>,
}

impl SearchList {
    pub fn texts(&self) -> Vec<&str> {
        if self.specs.is_empty() {
            DEFAULT_SEARCHES.into()
        } else {
            self.specs.iter().map(String::as_str).collect()
        }
    }

    /// A spec may name any of `own`.
    pub fn parse(&self, own: &[Heuristic]) -> Result<Vec<Search>> {
        let parse = |text: &str| {
            Search::parse_with(text, own)
                .map_err(|cause| in_setting(Setting::Searches, text, cause))
        };
        let searches = self.texts().into_iter().map(parse).collect::<Result<_>>()?;
        let Some(sweep) = &self.sweep else { return Ok(searches) };
        in_series(&self.texts(), sweep, own)
            .map_err(|cause| in_setting(Setting::Other("sweep"), sweep, cause))
    }
}

/// For a command that takes one search, if that was given.
pub(crate) fn one_search(spec: Option<&str>, own: &[Heuristic]) -> Result<Option<Search>> {
    let parse = |spec: &str| {
        Search::parse_with(spec, own).map_err(|cause| in_setting(Setting::Searches, spec, cause))
    };
    spec.map(parse).transpose()
}

/// Says in which setting's value a fault is.
pub(crate) fn in_setting(setting: Setting, value: &str, cause: Error) -> Error {
    Error::input("").naming(setting.with(excerpt(value))).then(": ").quoting(&cause)
}
