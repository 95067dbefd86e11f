//! The nodes on the stack of a depth-first search that generates all of a node's children at once.

use super::{Child, Cursor};
use crate::domain::Domain;
use crate::error::Result;
use crate::heuristic::values::Estimate;
use crate::search::context::{SearchContext, Visit};
use crate::search::{Fate, OpenEntry};

/// Its parent is on the cursor's path when its turn comes.
#[derive(Clone, Copy)]
pub(crate) struct Branch<A> {
    /// The action that led to it.
    last: Option<A>,
    depth: u32,
    pub g: u64,
    pub h: Estimate,
    /// With its f as the key.
    pub entry: OpenEntry,
}

impl<A: Copy> Branch<A> {
    /// The start, whose estimate is `h`.
    pub fn root<D: Domain<Action = A>>(context: &mut SearchContext<D>, h: Estimate) -> Self {
        let node = context.root(&context.start.clone(), 0, h);
        let entry = OpenEntry { node, key: context.priority.key(0, h) };
        Branch { last: None, depth: 0, g: 0, h, entry }
    }

    /// Takes the cursor to it, and visits it. `bytes` is what the stack takes.
    #[inline(always)]
    pub fn visit<D: Domain<Action = A>>(
        &self,
        context: &mut SearchContext<D>,
        cursor: &mut Cursor<D>,
        bytes: usize,
    ) -> Result<Visit> {
        cursor.rewind(self.depth.saturating_sub(1));
        if let Some(last) = self.last {
            cursor.advance(last);
        }
        context.visit(self.entry, cursor.is_at_goal(), || Ok(cursor.check()? + bytes))
    }

    /// Counts one of its children, and gives that if it is queued.
    #[inline(always)]
    pub fn child<D: Domain<Action = A>>(
        &self,
        context: &mut SearchContext<D>,
        child @ Child { action, g, h }: Child<A>,
        fate: Fate,
    ) -> Option<Self> {
        let node = context.child(self.entry.node, child, fate);
        if fate != Fate::Queued {
            return None;
        }
        let depth = self.depth + 1;
        context.counters().queue(depth);
        let entry = OpenEntry { node, key: context.priority.key(g, h) };
        Some(Branch { last: Some(action), depth, g, h, entry })
    }
}
