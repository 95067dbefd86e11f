//! Best-first search that expands a batch of nodes at a time, so that a learned heuristic is asked about many
//! states at once (Agostinelli, McAleer, Shmakov and Baldi 2019).

use super::{FrontierSearch, Keep};
use crate::domain::{CostWord, Ranked, SortKey, StateId};
use crate::error::Result;
use crate::search::context::SearchContext;
use crate::search::open_list::{Heap, Node, OpenList};
use crate::search::result::Ending;
use crate::search::space::ClosedCosts;
use crate::search::{Prune, Search, Workspace};
use std::collections::VecDeque;
use std::mem::take;

/// An open list that gives out all of the current batch before any other node.
#[derive(Clone)]
struct Batches<A, G> {
    /// Each node with its key.
    current: VecDeque<(Node<A, G>, i128)>,
    later: Heap<A, G>,
}

impl<A: Copy, G: CostWord> OpenList<A, G> for Batches<A, G> {
    const HAS_KEYS: bool = true;
    const TAKES_ANY_KEY: bool = true;

    fn reset(&mut self) {
        self.current.clear();
        self.later.reset();
    }

    fn push(&mut self, node: Node<A, G>, key: i128, sort_key: impl FnOnce() -> SortKey) {
        self.later.push(node, key, sort_key);
    }

    fn withdraw(&mut self, state: StateId, g: G) {
        match self.current.iter().position(|(node, _)| node.state == state) {
            Some(place) => drop(self.current.remove(place)),
            None => self.later.withdraw(state, g),
        }
    }

    fn pop(&mut self) -> Option<(Node<A, G>, i128)> {
        self.current.pop_front().or_else(|| self.later.pop())
    }

    fn len(&self) -> usize {
        self.current.len() + self.later.len()
    }

    fn bytes(&self) -> usize {
        self.current.len() * size_of::<(Node<A, G>, i128)>() + self.later.bytes()
    }
}

pub(super) fn run<D: Ranked>(
    context: SearchContext<D>,
    workspace: &mut Workspace,
) -> Result<Ending<D::Action>> {
    let SearchContext { search, domain, .. } = context;
    let open = Batches { current: VecDeque::new(), later: Heap::new(search) };
    let mut frontier = FrontierSearch::new(search, open, take(&mut workspace.costs), Keep::Actions);
    let ending = frontier.solve_with(context, |frontier| {
        if frontier.open.current.is_empty() {
            begin_batch(frontier, search, domain);
        }
    });
    workspace.costs = frontier.closed;
    ending
}

/// Sets the best nodes aside, and asks for the heuristic values of all their children. The batch ends before a
/// goal, which is therefore taken only as the best node of all.
fn begin_batch<D: Ranked>(
    frontier: &mut FrontierSearch<D, Batches<D::Action, D::Cost>, ClosedCosts<u64>>,
    search: &Search,
    domain: &D,
) {
    let mut children = Vec::new();
    let mut size = 0;
    while size < search.parameters.batch
        && let Some(node) = frontier.open.later.first()
        && (!domain.is_goal(&node.state) || frontier.is_outdated(domain, node))
    {
        let Batches { current, later } = &mut frontier.open;
        current.extend(later.pop());
        if frontier.is_outdated(domain, node) {
            continue;
        }
        size += 1;
        if !frontier.is_at_limit(domain, node) {
            let actions = domain.actions_after(&node.state, node.last, search.prune != Prune::None);
            children.extend(actions.map(|action| domain.result(&node.state, action)));
        }
    }
    domain.request_heuristics(&children);
}
