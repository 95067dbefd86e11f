//! Outputs that may be the tool's standard streams.

use super::console::{StandardOutput, owe_file, send_results_to_standard_error};
use crate::error::{Result, bad_input};
use crate::frontend::outputs::{Content, Outlets, Outputs, Route};
use crate::platform::{Identity, OutputFile};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

/// The outputs of a command that reads these files.
pub(super) fn outputs_beside<'a>(inputs: impl IntoIterator<Item = &'a PathBuf>) -> Outputs {
    Outputs::beside(inputs, &WithStreams)
}

struct WithStreams;

impl Outlets for WithStreams {
    fn stream_at(&self, path: &Path) -> Option<Route> {
        let file = Some(Identity::of_path(path)?);
        if file == Identity::of_stream(io::stdout()) {
            return Some(Route::StandardOutput);
        }
        (file == Identity::of_stream(io::stderr())).then_some(Route::StandardError)
    }

    fn open(&self, path: &Path, route: Route, content: Content, bytes: u64) -> Result<OutputFile> {
        match route {
            Route::Path => {
                owe_file();
                OutputFile::create(path, bytes)
            }
            Route::StandardError => Ok(OutputFile::stream(path, io::stderr())),
            Route::StandardOutput
                if matches!(content, Content::Binary | Content::Array)
                    && io::stdout().is_terminal() =>
            {
                Err(bad_input!(
                    "this output is not text: send it to a file or a pipe, not the terminal"
                ))
            }
            Route::StandardOutput => {
                if content != Content::Rows || path == "-" {
                    send_results_to_standard_error();
                }
                Ok(OutputFile::stream(Path::new("standard output"), StandardOutput))
            }
        }
    }
}
