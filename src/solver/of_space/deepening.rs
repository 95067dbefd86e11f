//! IDA* for moves that each cost 1. It makes a move only once it knows that the child is within the bound, and tries the
//! children of lowest h first.

use crate::error::Result;
use crate::heuristic::SpaceHeuristic;
use crate::search::Limits;
use crate::space::{Action, Space, State};

/// A child that is yet to be entered.
struct Child {
    action: Action,
    depth: usize,
    h: i64,
}

/// An optimal solution, unless the time runs out. It raises `bound` from the start's estimate to what it has proved.
pub(super) fn run(
    space: &dyn Space,
    heuristic: &SpaceHeuristic,
    start: &State,
    bound: &mut u64,
    limits: &Limits,
) -> Result<Option<Vec<Action>>> {
    let (mut state, root_h) = (start.clone(), heuristic.estimate(start)?);
    let (mut path, mut stack) = (Vec::new(), Vec::<Child>::new());
    let undo =
        |action| space.inverse(action).expect("a space that suits IDA* has no one-way moves");
    let (mut h, mut expanded) = (root_h, 0);
    while h > 0 || !space.is_goal(&state) {
        expanded += 1;
        if Limits::is_check_due(expanded)
            && limits.stage.check_cancel().map(|()| limits.is_late())?
        {
            return Ok(None);
        }
        let (first, back, depth) = (stack.len(), path.last().copied().map(undo), path.len() + 1);
        let room = bound.cast_signed() - depth as i64;
        for &action in &space.actions(&state) {
            let h =
                heuristic.estimate_after(&state, action, h).expect("it is one built-in heuristic");
            if h <= room && Some(action) != back {
                stack.push(Child { action, depth, h });
            }
        }
        stack[first..].sort_by_key(|child| -child.h);
        let next = stack.pop();
        for action in path.drain(next.as_ref().map_or(0, |child| child.depth - 1)..).rev() {
            space.apply(&mut state, undo(action));
        }
        match next {
            Some(child) => {
                space.apply(&mut state, child.action);
                path.push(child.action);
                h = child.h;
            }
            None => (*bound, h) = (*bound + 1, root_h),
        }
    }
    Ok(Some(path))
}
