//! The search algorithms, each written once for any [`Domain`].

mod anneal;
mod arastar;
mod bae;
mod batch;
mod beam;
mod bibfs;
mod bts;
mod convex;
mod definition;
mod dfbnb;
mod dps;
mod focal;
mod frontier_search;
mod genetic;
mod hill;
pub(crate) mod iterative_deepening;
mod mm;
mod nbs;
mod rbfs;
mod smastar;
mod unavoidable;

pub(crate) use definition::{Bound, Definition, Evaluation, Family, Guarantee, Roots, Selection};
pub(crate) use frontier_search::{End, FrontierSearch, Keep, NodeOf};
pub(crate) use unavoidable::least_from_both_ends;

use super::context::SearchContext;
use super::open_list::Heap;
use super::result::Ending;
use super::space::ClosedCosts;
use super::{Key, Prune, Workspace};
use crate::domain::{Domain, Ranked};
use crate::error::Result;
use std::collections::VecDeque;

/// Makes [`Kind`], the list of definitions, and the calls of the algorithms that have a loop of their own.
macro_rules! algorithms {
    ($($(#[$doc:meta])* $kind:ident = $definition:expr $(, graph $graph:path)? $(, tree $tree:path)?;)+) => {
        /// A built-in algorithm. docs/searches.md defines each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[$doc])* $kind),+
        }

        const KINDS: &[Kind] = &[$(Kind::$kind),+];
        /// By [`Kind`]. Messages name them in this order.
        pub(crate) const ALGORITHMS: &[Definition] = &[$($definition),+];

        pub(crate) fn run_graph_search<D: Ranked>(
            context: SearchContext<D>,
            workspace: &mut Workspace,
        ) -> Result<Ending<D::Action>> {
            match context.search.kind {
                $($(Some(Kind::$kind) => $graph(context, workspace),)?)+
                _ => unreachable!("its family is Graph, or it expands in batches"),
            }
        }

        fn run_own_tree_search<D: Domain>(context: SearchContext<D>) -> Result<Ending<D::Action>> {
            match context.search.kind {
                $($(Some(Kind::$kind) => $tree(context),)?)+
                _ => unreachable!("its family is Tree or Local"),
            }
        }
    };
}

algorithms! {
    /// Breadth-first search: the oldest node first.
    Bfs = BFS;
    /// Depth-first search: the newest node first.
    Dfs = DFS;
    /// A*: the lowest g + weight × h first.
    AStar = ASTAR, graph batch::run;
    /// Greedy best-first search: the lowest h first.
    Greedy = GREEDY;
    /// Iterative deepening on depth.
    Iddfs = IDDFS;
    /// Iterative deepening on g + weight × h.
    IdaStar = IDASTAR;
    /// Bidirectional breadth-first search.
    Bibfs = bibfs::DEFINITION, graph bibfs::run;
    /// Uniform-cost search: the lowest g first.
    Ucs = UCS;
    /// Recursive best-first search.
    Rbfs = rbfs::DEFINITION, tree rbfs::run;
    /// Simplified memory-bounded A*.
    SmaStar = smastar::DEFINITION, tree smastar::run;
    /// Depth-first branch and bound.
    Dfbnb = dfbnb::DEFINITION, tree dfbnb::run;
    /// Bidirectional search that meets in the middle.
    Mm = mm::DEFINITION, graph mm::run;
    /// Beam search.
    Beam = beam::DEFINITION, graph beam::run;
    /// Hill climbing.
    Hill = hill::DEFINITION, tree hill::run;
    /// Simulated annealing.
    Anneal = anneal::DEFINITION, tree anneal::run;
    /// A genetic algorithm.
    Genetic = genetic::DEFINITION, tree genetic::run;
    /// A* from a board and from its twin, which only the sliding tiles have.
    Twin = TWIN;
    /// Best-first search by any expression in g and h.
    BestFirst = BEST_FIRST, graph batch::run;
    /// Best-first search by the convex downward parabola.
    Xdp = convex::XDP;
    /// Best-first search by the convex upward parabola.
    Xup = convex::XUP;
    /// Focal search.
    Focal = focal::DEFINITION, graph focal::run;
    /// Dynamic potential search.
    Dps = dps::DEFINITION, graph dps::run;
    /// Anytime repairing A*.
    AraStar = arastar::DEFINITION, graph arastar::run;
    /// Near-optimal bidirectional search.
    Nbs = nbs::DEFINITION, graph nbs::run;
    /// Bidirectional A* with error.
    Bae = bae::DEFINITION, graph bae::run;
    /// Budgeted tree search.
    Bts = bts::DEFINITION, tree bts::run;
}

const BLIND_KEYS: &[Key] = &[Key::Order, Key::Prune, Key::Test, Key::Limit];
const BY_COST: Family = Family::Frontier(Selection::Best(Evaluation::Cost));

const BFS: Definition =
    Definition::new("bfs", "Breadth-first search", Family::Frontier(Selection::Oldest), BLIND_KEYS)
        .pruning(Prune::Seen);
const DFS: Definition = Definition {
    prune: Prune::Closed,
    // A state that was closed at the limit would hide a shorter way through it.
    prune_under_limit: Some(Prune::Parent),
    ..Definition::new("dfs", "Depth-first search", Family::Frontier(Selection::Newest), BLIND_KEYS)
};
const UCS: Definition = Definition::new(
    "ucs",
    "Uniform-cost search",
    BY_COST,
    &[Key::Order, Key::Prune, Key::Test, Key::Limit, Key::Ties],
)
.pruning(Prune::Improve);
const ASTAR: Definition = Definition::new(
    "astar",
    "A* search",
    BY_COST,
    &[
        Key::Order,
        Key::Prune,
        Key::Test,
        Key::Limit,
        Key::Heuristic,
        Key::Weight,
        Key::Ties,
        Key::Batch,
    ],
)
.pruning(Prune::Improve);
const BY_EXPRESSION: Family = Family::Frontier(Selection::Best(Evaluation::Expression));
const BEST_FIRST: Definition = Definition {
    prune: Prune::Improve,
    expression: Some("g+w*h"),
    ..Definition::new(
        "best-first",
        "Best-first search",
        BY_EXPRESSION,
        &[
            Key::Priority,
            Key::Order,
            Key::Prune,
            Key::Test,
            Key::Limit,
            Key::Heuristic,
            Key::Weight,
            Key::Ties,
            Key::Batch,
        ],
    )
};
const GREEDY: Definition = Definition::new(
    "greedy",
    "Greedy best-first search",
    Family::Frontier(Selection::Best(Evaluation::Estimate)),
    &[Key::Order, Key::Prune, Key::Test, Key::Limit, Key::Heuristic, Key::Ties],
)
.pruning(Prune::Closed);
const IDDFS: Definition = Definition::new(
    "iddfs",
    "Iterative-deepening depth-first search",
    Family::Deepening(Bound::Depth),
    &[Key::Order, Key::Prune],
);
const IDASTAR: Definition = Definition::new(
    "idastar",
    "Iterative-deepening A*",
    Family::Deepening(Bound::Cost),
    &[Key::Order, Key::Prune, Key::Heuristic, Key::Weight],
);
const TWIN: Definition = Definition {
    roots: Roots::StartAndTwin,
    ..Definition::new(
        "twin",
        "A* beside its twin",
        Family::Graph(Evaluation::Cost),
        &[Key::Order, Key::Ties],
    )
};

/// The definition of every [`Search::custom`](super::Search::custom). Nothing is assumed of those.
pub(crate) const CUSTOM: Definition = Definition::new(
    "custom",
    "Your own search",
    Family::Graph(Evaluation::Estimate),
    &[Key::Heuristic],
)
.pruning(Prune::None);

/// That of a user's program, function or file of results, which only has answers to judge.
pub(crate) const SOLVER: Definition =
    Definition { name: "solver", full_name: "Your own solver", keys: &[], ..CUSTOM };

/// The algorithm that has this name, or is also known by it.
pub(crate) fn named(name: &str) -> Option<Kind> {
    match name {
        "dijkstra" => Some(Kind::Ucs),
        "ids" => Some(Kind::Iddfs),
        "bae*" => Some(Kind::Bae),
        _ => Some(KINDS[ALGORITHMS.iter().position(|algorithm| algorithm.name == name)?]),
    }
}

/// Runs a search that keeps no closed list.
pub(crate) fn run_tree_search<D: Domain>(context: SearchContext<D>) -> Result<Ending<D::Action>> {
    let domain = context.domain;
    match context.search.algorithm.family {
        Family::Deepening(bound) => {
            iterative_deepening::run(context, bound, |state, _, _| domain.is_goal(state))
        }
        _ => run_own_tree_search(context),
    }
}

/// Runs a search that keeps one, with no fast path.
pub(crate) fn run_plainly<D: Ranked>(context: SearchContext<D>) -> Result<Ending<D::Action>> {
    let search = context.search;
    let closed = ClosedCosts::<D::Cost>::default();
    match search.algorithm.family {
        _ if search.is_batched() => run_graph_search(context, &mut Workspace::default()),
        Family::Frontier(Selection::Oldest) => {
            FrontierSearch::new(search, VecDeque::new(), closed, Keep::Actions).solve(context)
        }
        Family::Frontier(Selection::Newest) => {
            FrontierSearch::new(search, Vec::new(), closed, Keep::Actions).solve(context)
        }
        Family::Frontier(Selection::Best(_)) => {
            FrontierSearch::new(search, Heap::new(search), closed, Keep::Actions).solve(context)
        }
        _ => run_graph_search(context, &mut Workspace::default()),
    }
}
