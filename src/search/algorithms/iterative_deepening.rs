//! Depth-first searches with a rising bound (Korf 1985), on a stack of our own.

use super::Bound;
use crate::domain::Domain;
use crate::error::Result;
use crate::heuristic::values::Estimate;
use crate::search::context::{SearchContext, TraceNodeId};
use crate::search::result::{Counters, Ending, PathCost};
use crate::search::space::Child;
use crate::search::{Fate, OpenEntry, Outcome, StepAction};

/// A node on the current path.
#[derive(Clone, Copy)]
struct Frame {
    h: Estimate,
    /// Of the path to it.
    length: u32,
    /// Where its untried actions begin on the stack of those.
    first_action: usize,
    traced: TraceNodeId,
}

/// `is_goal` is given each state that is visited, with the size of the path there.
pub(crate) fn run<D: Domain>(
    mut context: SearchContext<D>,
    kind: Bound,
    mut is_goal: impl FnMut(&D::State, PathCost, &Counters) -> bool,
) -> Result<Ending<D::Action>> {
    let SearchContext { domain, priority, .. } = context;
    let (mut cursor, root_h) = context.cursor();
    let mut path: Vec<Frame> = Vec::new();
    let mut untried = Vec::new();
    let mut next_bound = Some(priority.key(0, root_h));
    while let Some(bound) = next_bound.take() {
        context.announce(|| {
            let shown =
                if kind == Bound::Depth { bound.to_string() } else { priority.shown(bound) };
            format!("A new iteration, with the bound {shown}")
        });
        let traced = if context.has_room() { context.root(&cursor.state, 0, root_h) } else { 0 };
        let mut node = Frame { h: root_h, length: 0, first_action: 0, traced };
        'iteration: loop {
            let depth = cursor.depth();
            let counters = context.counters();
            counters.visited += 1;
            counters.max_depth = counters.max_depth.max(depth);
            counters.peak_frontier = counters.max_depth as usize + 1;
            let path_cost = PathCost { length: node.length, cost: cursor.g() };
            let action = if is_goal(&cursor.state, path_cost, counters) {
                StepAction::Goal
            } else if kind == Bound::Depth && i128::from(depth) == bound {
                next_bound = Some(bound + 1);
                StepAction::AtLimit
            } else if context.may_expand(|| Ok(cursor.check()? + size_of_val(&path[..])))? {
                untried.extend(cursor.actions());
                untried[node.first_action..].reverse();
                StepAction::Expanded
            } else {
                StepAction::GaveUp
            };
            if context.tracer.is_some() {
                context.step(
                    OpenEntry { node: node.traced, key: priority.key(cursor.g(), node.h) },
                    action,
                );
            }
            match action {
                StepAction::Goal => {
                    return Ok(context.counters().solved(path_cost, Some(cursor.path())));
                }
                StepAction::GaveUp => return context.failed(Outcome::GaveUp),
                _ => path.push(node),
            }

            // Generates children, backing up as need be, until one is within the bound.
            node = loop {
                let Some(&parent) = path.last() else { break 'iteration };
                if untried.len() == parent.first_action {
                    path.pop();
                    cursor.rewind(cursor.depth().saturating_sub(1));
                    continue;
                }
                let child = untried.pop().and_then(|action| cursor.child(action, parent.h));
                let Some(child @ Child { action, g, h }) = child else { continue };
                let f = priority
                    .key(if kind == Bound::Depth { u64::from(cursor.depth()) + 1 } else { g }, h);
                if f > bound {
                    next_bound = Some(next_bound.map_or(f, |lowest| lowest.min(f)));
                    context.child(parent.traced, child, Fate::OverBound);
                    continue;
                }
                context.counters().queued += 1;
                // A trace leaves out the child whose step it has no room for.
                context.has_room();
                let traced = context.child(parent.traced, child, Fate::Queued);
                cursor.advance(action);
                let length = parent.length + domain.action_length(action);
                break Frame { h, length, first_action: untried.len(), traced };
            };
        }
    }
    context.failed(Outcome::Exhausted)
}
