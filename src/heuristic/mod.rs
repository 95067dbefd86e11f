//! Estimates of the distance to a goal.

mod additive;
mod conflicts;
mod estimator;
mod walking;

pub(crate) use additive::Additive;
pub(crate) use conflicts::Conflicts;
pub(crate) use estimator::Estimator;

use crate::error::{Error, Result};
use crate::keywords::keywords;
use crate::pattern::Partition;
use crate::puzzle::Board;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

/// An estimate of the moves left: a built-in one, parsed from its name, or your own.
///
/// The names are `zero`, `misplaced`, `manhattan`, `linear-conflict`, `walking-distance`, `pdb`,
/// `pdb:1-4/5-8` and `perfect`, and the common mistakes `misplaced-with-blank`,
/// `manhattan-with-blank` and `linear-conflict-pairs`.
///
/// ```
/// use slidespace::{Board, Heuristic};
///
/// let built_in: Heuristic = "linear-conflict".parse()?;
/// let mine = Heuristic::custom("first-tile", |board: &Board, goal: &Board| {
///     u32::from(board.tiles()[0] != goal.tiles()[0])
/// });
/// let (board, goal) = ("283164705".parse()?, "123804765".parse()?);
/// assert_eq!((built_in.estimate(&board, &goal)?, mine.estimate(&board, &goal)?), (5, 1));
/// # Ok::<(), slidespace::Error>(())
/// ```
#[derive(Clone)]
pub struct Heuristic(pub(crate) Kind);

type Function = dyn Fn(&Board, &Board) -> u32 + Send + Sync;

#[derive(Clone)]
pub(crate) enum Kind {
    Named(Name),
    Patterns(Partition),
    Custom(String, Arc<Function>),
}

keywords! {
    /// The built-in heuristics.
    Name, "heuristic":
    Zero = "zero",
    Misplaced = "misplaced",
    Manhattan = "manhattan",
    LinearConflict = "linear-conflict",
    WalkingDistance = "walking-distance",
    Patterns = "pdb",
    Perfect = "perfect",
    MisplacedWithBlank = "misplaced-with-blank",
    ManhattanWithBlank = "manhattan-with-blank",
    LinearConflictPairs = "linear-conflict-pairs",
}

impl Name {
    /// The three common mistakes are neither consistent nor admissible. The others are both.
    pub fn is_consistent(self) -> bool {
        !matches!(
            self,
            Name::MisplacedWithBlank | Name::ManhattanWithBlank | Name::LinearConflictPairs
        )
    }
}

impl Heuristic {
    /// Your own heuristic: `estimate` is given a board and the goal. Results show it as `name`.
    pub fn custom(
        name: &str,
        estimate: impl Fn(&Board, &Board) -> u32 + Send + Sync + 'static,
    ) -> Heuristic {
        Heuristic(Kind::Custom(name.into(), Arc::new(estimate)))
    }

    /// Its value on one board, which must be able to reach `goal`. Any tables that it needs are
    /// built anew on each call.
    pub fn estimate(&self, board: &Board, goal: &Board) -> Result<u32> {
        board.require_solvable(goal)?;
        Ok(Estimator::new(self, goal)?.estimate(board.tiles()))
    }

    pub(crate) fn named(name: Name) -> Heuristic {
        Heuristic(Kind::Named(name))
    }

    pub(crate) fn name(&self) -> Option<Name> {
        if let Kind::Named(name) = self.0 { Some(name) } else { None }
    }

    pub(crate) fn is_built_in(&self) -> bool {
        !matches!(self.0, Kind::Custom(..))
    }

    pub(crate) fn is_known_consistent(&self) -> bool {
        matches!(self.0, Kind::Patterns(_)) || self.name().is_some_and(Name::is_consistent)
    }
}

impl FromStr for Heuristic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Heuristic> {
        match text.split_once(':') {
            Some((name, partition)) if name.trim().eq_ignore_ascii_case("pdb") => {
                Ok(Heuristic(Kind::Patterns(partition.parse()?)))
            }
            _ => text.parse().map(Heuristic::named),
        }
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Kind::Named(name) => name.fmt(f),
            Kind::Patterns(partition) => write!(f, "pdb:{partition}"),
            Kind::Custom(name, _) => f.write_str(name),
        }
    }
}

impl fmt::Debug for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Heuristic({self})")
    }
}
