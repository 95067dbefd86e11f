//! What the tool, Python and the browser share. It is no part of the library's interface.

pub(crate) mod request;
mod response;
pub(crate) mod searches;
mod settings;
mod tab;
pub(crate) mod values;
mod workbench;

// These need files, threads or child processes, which a browser lacks.
#[cfg(feature = "cli")]
mod arrays;
#[cfg(feature = "cli")]
mod commands;
#[cfg(feature = "cli")]
pub(crate) mod comparing;
#[cfg(feature = "cli")]
mod desk;
#[cfg(feature = "cli")]
pub(crate) mod judging;
#[cfg(feature = "cli")]
mod npy;
#[cfg(feature = "cli")]
pub(crate) mod outputs;
#[cfg(feature = "cli")]
pub(crate) mod own;
#[cfg(feature = "cli")]
pub(crate) mod pages;
#[cfg(feature = "cli")]
pub(crate) mod program;

pub use crate::input::given::GivenBoard;
pub use request::Request;
pub use response::Response;
pub use settings::Settings;
pub use tab::{Tab, TabFailure};
pub use workbench::Workbench;
#[cfg(feature = "cli")]
pub use {
    arrays::TileArray,
    desk::{SolverFunction, Supplies},
    own::{OwnHeuristic, OwnSource},
};

use crate::error::{Result, bad_input};
use crate::input::Puzzle;
use crate::puzzle::{Board, Problem, Shape};
use crate::report::drawing::board_svg;
#[cfg(feature = "cli")]
use {crate::error::Error, crate::input::InputText, std::path::Path};

/// What a front end does in its own way while a job is set up.
#[cfg(feature = "cli")]
pub(crate) trait Host {
    /// Opens a file that the user named.
    fn open(&self, path: &Path) -> Result<InputText>;

    /// Tells of a bad row, which does not stop the reading.
    fn complain(&self, fault: &Error);

    /// Tells of something that is no fault.
    fn note(&self, remark: &Error);
}

/// A board as an SVG image.
pub fn board_picture(board: &Board) -> String {
    board_svg(board).into_string()
}

/// The one board that meets the problem's goal.
///
/// # Errors
///
/// [`Error::Input`] if several do.
pub fn goal_board(problem: &Problem) -> Result<Board> {
    if !problem.has_one_goal() {
        return Err(bad_input!("the goal {} is not one board", problem.target()));
    }
    Ok(problem.goal().clone())
}

/// The shape that flat lists of tiles take, if the size or the goal fixes one.
///
/// # Errors
///
/// As [`Puzzle::problem`].
pub fn shape_hint(puzzle: &Puzzle) -> Result<Option<Shape>> {
    puzzle.shape_hint()
}
