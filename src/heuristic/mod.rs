//! Estimates of the distance to a goal.
//!
//! A [`Heuristic`] is a name or a function. Prepared for a problem, it is an [`Estimator`]. A search asks
//! that through its domain, such as an [`InformedProblem`].

pub(crate) mod built_in;
mod estimator;
mod greatest;
mod informed;
mod memo;
mod names;
mod of_space;
mod retarget;
#[cfg(test)]
mod tests;
pub(crate) mod user;
pub(crate) mod values;

pub use estimator::Estimator;
pub use informed::InformedProblem;
pub(crate) use memo::Memo;
pub(crate) use names::require_distinct_names;
pub(crate) use of_space::{AskValues, OwnValues, SpaceHeuristic};

use crate::context::Context;
use crate::error::{Result, bad_input};
use crate::parallel::locked;
use crate::table::{Partition, PatternSizes};
use crate::tiles::{Board, Problem};
use built_in::{BuiltIn, CONSISTENT, Construction, INADMISSIBLE, Properties, ZeroOn, pdb};
use estimator::{Callback, Rule};
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard};
use user::{ExternalHeuristic, Fingerprint, Supplier, ValueStore};
use values::StateValues;

/// An estimate of the moves left: a built-in one, parsed from its name, or your own.
///
/// The built-in ones, such as `manhattan`, `pdb:1-4/5-8` and `max(gaschnig,euclidean)`, are defined
/// in docs/searches.md. Tables that one needs are built at its first use for a goal, and it and its
/// clones keep them until they are used for another.
///
/// ```
/// use slidespace::{Board, Context, Heuristic, Problem};
///
/// let built_in: Heuristic = "linear-conflict".parse()?;
/// let mine = Heuristic::custom("first-tile", |board: &Board, goal: &Board| {
///     u32::from(board.tiles()[0] != goal.tiles()[0])
/// });
/// let board: Board = "283164705".parse()?;
/// let problem = Problem::new(&"123804765".parse()?);
/// let mut values = [0.0];
/// for (heuristic, expected) in [(built_in, 5.0), (mine, 1.0)] {
///     heuristic.prepare(&problem, &Context::new())?.estimate(board.tiles(), &mut values)?;
///     assert_eq!(values, [expected]);
/// }
/// # Ok::<(), slidespace::Error>(())
/// ```
#[derive(Clone)]
pub struct Heuristic {
    name: Arc<str>,
    definition: Definition,
    supply: Option<Arc<Supplier>>,
    /// For a user's own whose values are for one goal: the same as a function of any goal, if there is one.
    for_any_goal: Option<Arc<Heuristic>>,
    /// What it was last prepared as.
    prepared: Arc<Mutex<Option<Estimator>>>,
}

#[derive(Clone)]
enum Definition {
    BuiltIn(&'static BuiltIn),
    Patterns(Partition),
    /// None of its parts is another such.
    Greatest(Arc<[Heuristic]>),
    /// One that only another puzzle has, and that is consistent there.
    OfSpace,
    /// A user's own, which needs no preparing.
    Own(Rule),
    /// A user's own whose values are not at hand, as in a shard. It only has a name to show.
    Absent(Arc<Fingerprint>),
}

impl Heuristic {
    fn new(name: &str, definition: Definition) -> Heuristic {
        Heuristic {
            name: name.into(),
            definition,
            supply: None,
            for_any_goal: None,
            prepared: Arc::default(),
        }
    }

    /// The one of this name, which must be in the list.
    pub(crate) fn built_in(name: &str) -> Heuristic {
        let built_in = built_in::ALL.iter().find(|built_in| built_in.name == name);
        Heuristic::new(name, Definition::BuiltIn(built_in.expect("it is a built-in heuristic")))
    }

    /// Your own heuristic: `estimate` is given a board and the goal. If several boards meet that, it is
    /// one of those. A search from both ends gives it other goals too. Results show it as `name`.
    pub fn custom(
        name: &str,
        estimate: impl Fn(&Board, &Board) -> u32 + Send + Sync + 'static,
    ) -> Heuristic {
        Heuristic::new(
            name,
            Definition::Own(Rule::Callback(Arc::new(Callback::Single(Box::new(estimate))))),
        )
    }

    /// Your own heuristic, which can fail and is asked about many boards at once where it can be.
    ///
    /// `estimate` is given the tiles of up to 4,096 boards, one board after another, and the goal,
    /// and writes a value for each board. Values are rounded to nine decimals, and may be
    /// negative. To fail with an error of its own, it wraps that in [`Error::callback`](crate::Error::callback).
    ///
    /// ```
    /// use slidespace::{AuditJob, Board, Context, Error, Heuristic};
    ///
    /// let model = Heuristic::batched("model", |_tiles, _goal, _values| {
    ///     Err(Error::callback(std::io::Error::other("the model is not loaded")))
    /// });
    /// let failure = AuditJob::new(&model, &Board::ordered("2x3".parse()?)).run_in(&Context::new()).unwrap_err();
    /// assert!(matches!(failure, Error::Callback { cause, .. } if cause.is::<std::io::Error>()));
    /// # Ok::<(), slidespace::Error>(())
    /// ```
    pub fn batched(
        name: &str,
        estimate: impl Fn(&[u8], &Board, &mut [f64]) -> Result<()> + Send + Sync + 'static,
    ) -> Heuristic {
        Heuristic::new(
            name,
            Definition::Own(Rule::Callback(Arc::new(Callback::Batched(Box::new(estimate))))),
        )
    }

    /// Your own heuristic for one problem, from its value at each [index](Board::index).
    ///
    /// # Errors
    ///
    /// [`Input`](crate::Error::Input) unless there is one finite value for each state, and [`Limit`](crate::Error::Limit) past
    /// 12 cells or the memory budget.
    pub fn from_values(
        name: &str,
        problem: &Problem,
        numbers: &[f64],
        context: &Context,
    ) -> Result<Heuristic> {
        let count = numbers.len() as u64;
        let values =
            StateValues::from_numbers(problem, count, numbers.iter().copied().map(Ok), context)?;
        ValueStore::Complete(values).into_heuristic(name)
    }

    pub(crate) fn from_external(name: &str, external: ExternalHeuristic) -> Heuristic {
        Heuristic::new(name, Definition::Own(Rule::External(Arc::new(external))))
    }

    /// One that a spec can name, but that no search can be run with.
    pub(crate) fn absent(print: Fingerprint) -> Heuristic {
        let supply = print.supply.clone().map(Arc::new);
        let name = print.name.clone();
        Heuristic { supply, ..Heuristic::new(&name, Definition::Absent(Arc::new(print))) }
    }

    /// Notes where its values came from, for the commands that reports show.
    pub(crate) fn supplied_by(self, supply: Supplier) -> Heuristic {
        Heuristic { supply: Some(Arc::new(supply)), ..self }
    }

    pub(crate) fn supply(&self) -> Option<&Supplier> {
        self.supply.as_deref()
    }

    /// Builds what it needs for `problem`, unless it has already.
    ///
    /// # Errors
    ///
    /// [`Input`](crate::Error::Input) if it does not take that shape or goal, [`Limit`](crate::Error::Limit) if its tables do
    /// not fit the memory budget, and [`Cancelled`](crate::Error::Cancelled).
    pub fn prepare(&self, problem: &Problem, context: &Context) -> Result<Estimator> {
        // The lock is not held while tables are built, since that waits for other threads. Tables
        // for another problem are dropped first, to make room.
        {
            let mut last = self.last_prepared();
            match &*last {
                Some(estimator) if estimator.problem == *problem => return Ok(estimator.clone()),
                _ => *last = None,
            }
        }
        let rule = self.rule(problem, context)?;
        let estimator = Estimator::new(Arc::clone(&self.name), problem, rule, context)?;
        *self.last_prepared() = Some(estimator.clone());
        Ok(estimator)
    }

    fn rule(&self, problem: &Problem, context: &Context) -> Result<Rule> {
        match &self.definition {
            Definition::BuiltIn(built_in) => {
                Ok(Rule::Formula(Arc::new(built_in.construction.build(problem, context)?)))
            }
            Definition::Patterns(partition) => {
                let sizes = self.name.split_once(':').and_then(|(_, text)| PatternSizes::of(text));
                if let Some(sizes) =
                    sizes.filter(|sizes| sizes.tiles() + 1 == problem.shape().cells())
                {
                    return Err(sizes.refusal());
                }
                Ok(Rule::Formula(Arc::new(pdb::prepare(partition, problem, context)?)))
            }
            Definition::Greatest(parts) => {
                let parts = parts.iter().map(|part| part.prepare(problem, context));
                Ok(greatest::rule(parts.collect::<Result<_>>()?))
            }
            Definition::Own(rule) => match rule.problem().map(Problem::target) {
                // Values are given for boards, whatever their moves cost.
                Some(own) if own != problem.target() => Err(bad_input!(
                    "h={self} has values for the goal {own}, not {}",
                    problem.target()
                )),
                _ => Ok(rule.clone()),
            },
            Definition::OfSpace | Definition::Absent(_) => {
                Err(bad_input!("the values of h={self} are not at hand"))
            }
        }
    }

    fn last_prepared(&self) -> MutexGuard<'_, Option<Estimator>> {
        locked(&self.prepared)
    }

    /// A copy that holds no tables, for a result that may be kept for long.
    pub(crate) fn unprepared(&self) -> Heuristic {
        let definition = match &self.definition {
            Definition::Greatest(parts) => {
                Definition::Greatest(parts.iter().map(Heuristic::unprepared).collect())
            }
            other => other.clone(),
        };
        Heuristic { definition, prepared: Arc::default(), ..self.clone() }
    }

    /// Nothing is assumed of a caller's own heuristic.
    pub(crate) fn properties(&self) -> Properties {
        match &self.definition {
            Definition::BuiltIn(built_in) => built_in.properties,
            // A partition that the user wrote may leave tiles out.
            Definition::Patterns(_) => Properties { zero_on: ZeroOn::AnyBoards, ..CONSISTENT },
            Definition::OfSpace => CONSISTENT,
            Definition::Greatest(parts) => greatest::properties(parts),
            Definition::Own(_) | Definition::Absent(_) => {
                Properties { zero_on: ZeroOn::AnyBoards, ..INADMISSIBLE }
            }
        }
    }

    /// Those that it is the greatest of, or else itself.
    pub(crate) fn parts(&self) -> &[Heuristic] {
        match &self.definition {
            Definition::Greatest(parts) => parts,
            _ => std::slice::from_ref(self),
        }
    }

    fn all_parts(&self, holds: fn(&Definition) -> bool) -> bool {
        self.parts().iter().all(|part| holds(&part.definition))
    }

    /// Whether its name alone defines it.
    pub(crate) fn is_built_in(&self) -> bool {
        self.all_parts(|part| matches!(part, Definition::BuiltIn(_) | Definition::Patterns(_)))
    }

    /// Whether its values are sure to be small whole numbers.
    pub(crate) fn is_small_and_whole(&self) -> bool {
        self.all_parts(|part| match part {
            Definition::BuiltIn(built_in) => {
                !matches!(built_in.construction, Construction::DecimalSum(_))
            }
            other => matches!(other, Definition::Patterns(_)),
        })
    }

    /// Whether it may be asked about every state, though a search needs only some. A caller's
    /// function may be slow, and a list may lack them.
    pub(crate) fn is_free_to_ask(&self) -> bool {
        self.all_parts(|part| {
            matches!(
                part,
                Definition::BuiltIn(_) | Definition::Patterns(_) | Definition::Own(Rule::Array(_))
            )
        })
    }

    /// Whether some part is a program, or a function that is asked as one is.
    pub(crate) fn has_external_part(&self) -> bool {
        !self.all_parts(|part| !matches!(part, Definition::Own(Rule::External(_))))
    }

    pub(crate) fn is_array(&self) -> bool {
        matches!(self.definition, Definition::Own(Rule::Array(_)))
    }

    pub(crate) fn is_tile_sum(&self) -> bool {
        matches!(
            self.definition,
            Definition::BuiltIn(BuiltIn {
                construction: Construction::TileSum(_) | Construction::SumWithBlank(_),
                ..
            })
        )
    }

    /// Whether the two are sure to give the same values.
    pub(crate) fn is_same_as(&self, other: &Heuristic) -> bool {
        match (&self.definition, &other.definition) {
            (Definition::Own(own), Definition::Own(other)) => own.is_same_as(other),
            (Definition::Greatest(own), Definition::Greatest(other)) => {
                own.len() == other.len()
                    && own.iter().zip(&**other).all(|(own, other)| own.is_same_as(other))
            }
            _ => self.is_built_in() && other.is_built_in() && self.name == other.name,
        }
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl fmt::Debug for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Heuristic({self})")
    }
}
