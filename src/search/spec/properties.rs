//! What follows from a search's algorithm and keys.

use super::{Decimal, GoalTest, Key, Prune, Search, Ties};
use crate::heuristic::built_in::ZeroOn;
use crate::limits::MAX_EXHAUSTIBLE_CELLS;
use crate::search::algorithms::Roots;
use crate::search::{Evaluation, Family, Kind, Selection};
use crate::tiles::Shape;

/// What the nodes have in common of which a search may take any.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tie {
    /// Its spec or its algorithm leaves no choice.
    None,
    Key,
    Depth,
}

impl Search {
    /// A spec settles ties by setting `ties`, or for a queue or a stack `order`.
    pub(crate) fn tie(&self) -> Tie {
        let (key, tie) = match self.algorithm.family {
            Family::Frontier(Selection::Best(_)) if !self.is_batched() => (Key::Ties, Tie::Key),
            Family::Frontier(Selection::Oldest | Selection::Newest) => (Key::Order, Tie::Depth),
            _ => return Tie::None,
        };
        if self.given_keys().contains(&key) { Tie::None } else { tie }
    }

    /// Whether it expands more than one node at a time.
    pub(crate) fn is_batched(&self) -> bool {
        self.parameters.batch > 1
    }

    /// The weight of h in its nodes' f. A search with a loop of its own has other uses for its weight.
    pub(crate) fn weight_in_f(&self) -> Decimal {
        if matches!(self.algorithm.family, Family::Graph(_)) { Decimal::ONE } else { self.weight }
    }

    /// Whether it estimates the way back to the start too.
    pub(crate) fn needs_backward_heuristic(&self) -> bool {
        self.algorithm.roots == Roots::StartAndGoal && self.algorithm.is_informed()
    }

    /// Whether it expands a node of every pair that a search from both ends must (Eckerle et al. 2017). `bae` need
    /// not, since it relies on consistency.
    pub(crate) fn has_unavoidable_pairs(&self) -> bool {
        matches!(self.kind, Some(Kind::Mm | Kind::Nbs)) && self.heuristic.properties().is_consistent
    }

    /// Whether it is an A* that expands every node with f below the optimum, whatever its ties.
    pub(crate) fn has_unavoidable_nodes(&self) -> bool {
        let heuristic = self.heuristic.properties();
        self.algorithm.ranking() == Some(Evaluation::Cost)
            && heuristic.is_consistent
            && self.weight == Decimal::ONE
            && self.limit.is_none()
            && !self.is_batched()
            && self.prune != Prune::Seen
            && (self.test == GoalTest::Removal || heuristic.zero_on == ZeroOn::GoalOnly)
    }

    /// Whether h bears on its keys at all.
    pub(crate) fn has_estimates_in_keys(&self) -> bool {
        self.heuristic.properties().zero_on != ZeroOn::EveryBoard
            && (self.weight.numerator != 0 || self.expression.is_some())
    }

    /// Whether a child can take the place of an entry on the frontier. That needs a lower key.
    pub(crate) fn replaces_entries(&self) -> bool {
        self.prune == Prune::Replace
            && matches!(self.algorithm.ranking(), Some(Evaluation::Cost | Evaluation::Expression))
    }

    /// For a method that the plan gives only to such a search.
    pub(crate) fn simple_ties(&self) -> Ties {
        self.ties.simple().expect("the plan asked for a simple rule")
    }

    /// Whether it is A* as by default, but for its heuristic, move order and [simple ties](Ties).
    pub(crate) fn is_plain_astar(&self) -> bool {
        self.algorithm.ranking() == Some(Evaluation::Cost)
            && self.weight == Decimal::ONE
            && self.prune == Prune::Improve
            && self.ties.simple().is_some()
            && self.test == GoalTest::Removal
            && self.limit.is_none()
    }

    /// The node limit when none is given: lower where memory grows with every node.
    pub(crate) fn default_max_nodes(&self, shape: Shape) -> u64 {
        self.default_max_nodes_if(shape.cells() <= MAX_EXHAUSTIBLE_CELLS)
    }

    /// The same for any space. It `is_exhaustible` if a record of all its states fits in memory.
    pub(crate) fn default_max_nodes_if(&self, is_exhaustible: bool) -> u64 {
        let records_states = self.prune.detects_duplicates();
        let keeps_one_path = match self.algorithm.family {
            Family::Deepening(_) | Family::Tree => true,
            Family::Frontier(Selection::Newest) => self.limit.is_some() && !records_states,
            Family::Frontier(Selection::Oldest | Selection::Best(_))
            | Family::Graph(_)
            | Family::Local => false,
        };
        // Unchecked copies of a state can multiply.
        let runs_out_of_states =
            records_states && self.prune != Prune::ClosedUnchecked && is_exhaustible;
        if keeps_one_path || runs_out_of_states { 1_000_000_000 } else { 10_000_000 }
    }
}
