//! Checks on the paths that a command is given.

use crate::error::{Error, Result, bad_input};
use std::path::{Path, PathBuf};

/// Refuses an output that would replace an input or another output.
pub(super) fn require_distinct<'a>(
    inputs: impl IntoIterator<Item = &'a PathBuf>,
    outputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    let real = |path: &PathBuf| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    let mut taken: Vec<_> = inputs.into_iter().filter_map(real).collect();
    for path in outputs.into_iter().filter(|it| it.is_file() || !it.exists()) {
        if real(path).is_some_and(|it| taken.contains(&it)) {
            return Err(bad_input!(
                "{} is named twice: give each output its own file",
                path.display()
            ));
        }
        taken.extend(real(path));
    }
    Ok(())
}

pub(super) fn make_folder(path: &Path) -> Result<()> {
    std::fs::create_dir_all(path).map_err(Error::in_file(path))
}

pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
