//! A search space from the start and one from the goal, and the best solution that joins them.

use super::{Place, SearchSpace, Workspace};
use crate::domain::{Domain, Ranked, StateId};
use crate::error::{Error, Result, bad_input};
use crate::heuristic::values::Estimate;
use crate::search::Outcome;
use crate::search::context::SearchContext;
use crate::search::result::Ending;
use std::ops::{Index, Range};

pub(crate) struct BothEnds<'a, A> {
    /// By direction.
    sides: [SearchSpace<'a, A>; 2],
    best: Option<Meeting>,
}

/// A solution.
#[derive(Clone, Copy)]
struct Meeting {
    cost: u64,
    /// By direction, the node of the state at which the two met.
    places: [Place; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    /// From the goal, where each action stands for its inverse.
    Backward,
}

impl Direction {
    pub const BOTH: [Direction; 2] = [Direction::Forward, Direction::Backward];

    pub fn opposite(self) -> Direction {
        Direction::BOTH[1 - self as usize]
    }

    /// What it costs to go by `action` from `parent` to `child`.
    #[inline(always)]
    pub fn cost<D: Ranked>(
        self,
        domain: &D,
        parent: StateId,
        action: D::Action,
        child: StateId,
    ) -> Result<u64> {
        Ok(match self {
            Direction::Forward => domain.action_cost(&parent, action),
            Direction::Backward => domain.action_cost(&child, require_inverse(domain, action)?),
        })
    }

    /// Where it begins, for a trace.
    pub fn root_name(self) -> &'static str {
        ["start", "goal"][self as usize]
    }
}

impl<'a, A> Index<Direction> for BothEnds<'a, A> {
    type Output = SearchSpace<'a, A>;

    fn index(&self, direction: Direction) -> &Self::Output {
        &self.sides[direction as usize]
    }
}

impl<'a, A: Copy> BothEnds<'a, A> {
    /// `None` if the start is the goal.
    pub fn new<D: Ranked<Action = A>>(
        context: &mut SearchContext<D>,
        workspace: &'a mut Workspace,
    ) -> Result<Option<Self>> {
        let (start, goal): (StateId, _) = (context.start, require_goal_state(context)?);
        if start == goal {
            return Ok(None);
        }
        let sides = [
            SearchSpace::new(context, Direction::Forward, start, &mut workspace.closed),
            SearchSpace::new(context, Direction::Backward, goal, &mut workspace.backward_closed),
        ];
        context.counters().note_frontier(2);
        Ok(Some(BothEnds { sides, best: None }))
    }

    /// What the best solution so far costs, in the heuristic's units.
    pub fn best_cost(&self) -> Option<Estimate> {
        Some(self.sides[0].in_units(self.best?.cost))
    }

    /// As [`SearchSpace::expand`]. A new child whose state is open on the other side is a solution.
    pub fn expand<D: Ranked<Action = A>>(
        &mut self,
        context: &mut SearchContext<D>,
        direction: Direction,
        place: Place,
    ) -> Result<Option<Range<Place>>> {
        let unit = context.priority.units.cost;
        let [forward, backward] = &mut self.sides;
        let (own, other) =
            if direction == Direction::Forward { (forward, backward) } else { (backward, forward) };
        let Some(children) = own.expand(context, place, other.bytes())? else { return Ok(None) };
        for child in children.clone() {
            let node = own.node(child);
            let met = other.find(context.domain.rank(node.state));
            let Some(met) = met.filter(|&met| other.node(met).is_open) else { continue };
            let cost = node.g + other.node(met).g;
            if self.best.is_none_or(|best| cost < best.cost) {
                let mut places = [met; 2];
                places[direction as usize] = child;
                self.best = Some(Meeting { cost, places });
                context.note(|| {
                    format!(
                        "n{} is open on the other side too: a solution of {}",
                        node.traced,
                        unit.shown(cost)
                    )
                });
            }
        }
        context.counters().note_frontier(own.open + other.open);
        Ok(Some(children))
    }

    /// Whether the best solution costs no more than any other can. The trace is told if so.
    pub fn is_proved<D: Ranked>(
        &self,
        context: &mut SearchContext<D>,
        least_possible: i128,
    ) -> bool {
        let is_proved = self.best_cost().is_some_and(|cost| i128::from(cost) <= least_possible);
        if is_proved {
            context.note(|| "no solution can be shorter, so the search ends".into());
        }
        is_proved
    }

    /// Ends the search with the best solution, if there is one.
    pub fn finish<D: Ranked<Action = A>>(&self, context: &SearchContext<D>) -> Result<Ending<A>> {
        let Some(Meeting { places, .. }) = self.best else {
            return context.failed(Outcome::Exhausted);
        };
        let mut actions = self.sides[0].path_to(places[0]);
        for action in self.sides[1].path_to(places[1]).into_iter().rev() {
            actions.push(require_inverse(context.domain, action)?);
        }
        context.solved_by(actions)
    }
}

pub(crate) fn require_goal_state<D: Domain>(context: &SearchContext<D>) -> Result<D::State> {
    let algorithm = context.search.algorithm;
    context.domain.goal_state().ok_or_else(|| {
        bad_input!("{algorithm} searches from the goal too, so it needs the domain's goal_state")
    })
}

pub(crate) fn require_inverse<D: Domain>(domain: &D, action: D::Action) -> Result<D::Action> {
    domain.inverse(action).ok_or_else(irreversible)
}

pub(crate) fn irreversible() -> Error {
    bad_input!("a search from both ends needs an inverse for every action")
}
