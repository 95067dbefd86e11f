//! Bidirectional BFS: two breadth-first searches that take turns, a whole layer at a time. It ignores costs.

use super::{Definition, End, Evaluation, Family, FrontierSearch, Guarantee, Keep, NodeOf, Roots};
use crate::domain::{Ranked, StateId};
use crate::error::Result;
use crate::search::context::SearchContext;
use crate::search::open_list::Node;
use crate::search::result::{Counters, Ending};
use crate::search::space::{ClosedCosts, ClosedList, UNSEEN};
use crate::search::space::{irreversible, require_goal_state, require_inverse};
use crate::search::{GoalTest, Key, Prune, Workspace};
use std::collections::VecDeque;
use std::mem::take;

pub(super) const DEFINITION: Definition = Definition {
    prune: Prune::Seen,
    test: GoalTest::Child,
    roots: Roots::StartAndGoal,
    guarantee: Guarantee::EqualCosts,
    ..Definition::new(
        "bibfs",
        "Bidirectional breadth-first search",
        Family::Graph(Evaluation::Cost),
        &[Key::Order],
    )
};

type Side<'a, D> = FrontierSearch<'a, D, VecDeque<NodeOf<D>>, ClosedCosts>;

pub(super) fn run<D: Ranked>(
    context: SearchContext<D>,
    workspace: &mut Workspace,
) -> Result<Ending<D::Action>> {
    let SearchContext { search, domain, start, .. } = context;
    let goal = require_goal_state(&context)?;
    if start == goal {
        return context.solved_by(Vec::new());
    }
    let side = |closed| FrontierSearch::new(search, VecDeque::new(), closed, Keep::Depths);
    let mut forward = side(take(&mut workspace.closed));
    let mut backward = side(take(&mut workspace.backward_closed));
    forward.begin(domain, start);
    backward.begin(domain, goal);
    let ending = take_turns(&mut forward, &mut backward, context);
    (workspace.closed, workspace.backward_closed) = (forward.closed, backward.closed);
    ending
}

/// The side with the shorter open list expands its next layer, until a child is known to the other.
fn take_turns<'a, D: Ranked>(
    forward: &mut Side<'a, D>,
    backward: &mut Side<'a, D>,
    context: SearchContext<D>,
) -> Result<Ending<D::Action>> {
    let SearchContext { domain, statistics, mut tracer, .. } = context;
    let mut counters = statistics.counters;
    let mut peak = 2;
    loop {
        let is_backward = backward.open.len() < forward.open.len();
        let (own, other) =
            if is_backward { (&mut *backward, &*forward) } else { (&mut *forward, &*backward) };
        let mut meets = |state, _, _: &Counters| other.closed.get(domain.rank(state)) != UNSEEN;
        if let Some(tracer) = &mut tracer {
            tracer.is_backward = is_backward;
            tracer.heading =
                Some(format!("A layer from the {}", if is_backward { "goal" } else { "start" }));
        }
        for _ in 0..own.open.len().max(1) {
            let end = own.step(
                domain,
                &mut counters,
                statistics.limits,
                &mut meets,
                tracer.as_deref_mut(),
            )?;
            peak = peak.max(own.open.len() + other.open.len());
            counters.peak_frontier = peak;
            match end {
                Some(End::Failed(outcome)) => return Ok(counters.failed(outcome)),
                Some(End::Found(Node { state: meeting, .. })) => {
                    let to_start = path_back(forward, domain, meeting)?.into_iter().rev();
                    let mut actions: Vec<_> = to_start
                        .map(|action| require_inverse(domain, action))
                        .collect::<Result<_>>()?;
                    actions.extend(path_back(backward, domain, meeting)?);
                    return Ok(counters.solved_by(actions));
                }
                None => {}
            }
        }
    }
}

/// The actions from `state` to where the side began, found by walking down its depths.
fn path_back<D: Ranked>(side: &Side<D>, domain: &D, mut state: StateId) -> Result<Vec<D::Action>> {
    let depth = |state| side.closed.get(domain.rank(state));
    let mut actions = Vec::new();
    while depth(state) != 0 {
        let nearest = domain
            .actions(&state)
            .min_by_key(|&action| (depth(domain.result(&state, action)), action));
        let nearer = nearest.filter(|&action| depth(domain.result(&state, action)) < depth(state));
        let action = nearer.ok_or_else(irreversible)?;
        actions.push(action);
        domain.apply(&mut state, action);
    }
    Ok(actions)
}
