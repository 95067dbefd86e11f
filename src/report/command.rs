//! The shell command that runs a job, from the job's settings.

use super::words::quoted;
use crate::error::{Hint, Setting};

/// `settings` are as a binding gives them: a flag's name in `snake_case`, and its text or `true`.
pub(crate) fn shell_command<'a>(
    command: &str,
    board: Option<&str>,
    settings: impl Iterator<Item = (&'static str, &'a str)>,
) -> String {
    let mut words = vec!["slidespace".to_owned(), command.to_owned()];
    for (name, text) in settings {
        let setting = if name == "search" { Setting::Searches } else { Setting::Other(name) };
        let flag = Hint::from(setting);
        match text {
            "false" => {}
            "true" => words.push(flag.to_string()),
            // On its own it would be taken for a flag.
            _ if text.starts_with('-') => words.push(format!("{flag}={}", quoted(text))),
            _ => words.push(format!("{flag} {}", quoted(text))),
        }
    }
    match board {
        Some(board) if board.starts_with('-') => words.push(format!("-- {}", quoted(board))),
        Some(board) => words.insert(2, quoted(board)),
        None => {}
    }
    words.join(" ")
}
