//! The whole state space of a sliding-tile puzzle: exact distances, optimal moves, and search
//! algorithms judged from every state.
//!
//! ```
//! use slidespace::{Board, Compare, Notation, Table};
//!
//! // Optimal moves, from the built-in 3x3 table.
//! let board: Board = "2 8 3/1 6 4/7 0 5".parse()?;
//! let table = Table::new(&Board::spiral(board.shape()))?;
//! let best = table.solve(&board)?.expect("it is solvable");
//! assert_eq!(Notation::Blank.write(&board, &best.moves), "UULDR");
//!
//! // How often is greedy search optimal, over all 20,160 states of 2x4?
//! let goal = Board::ordered("2x4".parse()?);
//! let result = Compare::new(&goal, &["astar".parse()?, "greedy".parse()?]).run(&|_| {})?;
//! assert_eq!(result.searches[0].overall.optimal, 20_160);
//! assert!(result.searches[1].overall.optimal < 20_160);
//! # Ok::<(), slidespace::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | read and write boards and moves | [`Board`], [`BoardReader`], [`Notation`] |
//! | number boards | [`rank`], [`unrank`], [`Board::index`] |
//! | build, save and query exact distances | [`Table`], [`Census`] |
//! | solve a board of any size | [`Solver`] |
//! | run and judge searches | [`Search`], [`Compare`] |
//! | check a heuristic | [`Heuristic`], [`Audit`] |
//! | draw boards | [`Sample`] |
//!
//! Long jobs use the current rayon pool, and those over a whole space report through a
//! [`Progress`] callback. The library never prints, and the manual is in the package's `docs`.
//! Without the default feature `cli`, the tool and its dependencies are left out.

#![forbid(unsafe_code)]
#![deny(missing_docs)]
// Some of the engines' abilities are reached only through the tool.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each module imports only from those in the groups above its own.
mod error;
mod keywords;
mod progress;

mod machine;
mod puzzle;

mod notation;
mod rank;
mod store;

mod layers;

mod pattern;
mod table;

mod heuristic;

mod search;
mod solver;

mod analysis;

#[cfg(feature = "cli")]
mod report;

#[cfg(feature = "cli")]
mod cli;
#[cfg(test)]
mod testing;

pub use analysis::{
    Audit, Compare, Comparison, Counterexample, Distribution, Sample, SearchSummary, StartResult,
    Summary,
};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use error::{Error, Result};
pub use heuristic::Heuristic;
pub use notation::{BoardReader, Entry, Notation};
pub use progress::Progress;
pub use puzzle::{Board, Move, Shape};
pub use rank::{rank, unrank};
pub use search::{Outcome, Run, Search};
pub use solver::{Solution, Solver};
pub use table::{Census, Optimal, SolutionCounts, Table};
