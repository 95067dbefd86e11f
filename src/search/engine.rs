//! The one loop of every frontier search.

use super::frontier::{Frontier, Node, key};
use super::marks::{Marks, UNMARKED};
use super::result::Counters;
use super::space::{Space, State};
use super::{Action, Budget, Fate, GoalTest, Outcome, Prune, Search};
use crate::error::Result;
use crate::machine::Reservation;
use crate::puzzle::Move;
use std::hint::black_box;

const FETCHED_NODES: usize = 128;

/// Follows a search step by step. `()` looks away.
pub(crate) trait Onlooker<S, F> {
    /// A bidirectional search goes on from one of its ends.
    fn turn(&mut self, _from_goal: bool) {}
    fn child(&mut self, _space: &S, _child: Node, _fate: Fate) {}
    /// Comes after the node's children.
    fn step(&mut self, _space: &S, _node: Node, _action: Action, _open: &F) {}
}

impl<S, F> Onlooker<S, F> for () {}

/// Why the loop stopped.
pub(crate) enum End {
    Found(Node),
    Failed(Outcome),
}

pub(crate) struct Engine<'a, F, M> {
    search: &'a Search,
    pub frontier: F,
    pub marks: M,
    /// The expanded nodes, if moves are wanted or `prune=path` needs them.
    trail: Option<Vec<Node>>,
    /// For `prune=path`: the places in the trail of the current node and its ancestors.
    path: Vec<u32>,
    /// It never shrinks, since the lists keep their room for the next search.
    memory: Reservation,
}

impl<'a, F: Frontier, M: Marks> Engine<'a, F, M> {
    pub fn new(search: &'a Search, frontier: F, marks: M, wants_moves: bool) -> Self {
        let trail = (wants_moves || search.prune == Prune::Path).then(Vec::new);
        Engine { search, frontier, marks, trail, path: Vec::new(), memory: Reservation::default() }
    }

    pub fn run<S: Space>(
        &mut self,
        space: &mut S,
        start: State,
        budget: Budget,
        is_goal: &mut impl FnMut(&S, Node, &Counters) -> bool,
        onlooker: &mut impl Onlooker<S, F>,
    ) -> Result<(End, Counters)> {
        let mut counters = Counters::START;
        let root = self.begin(space, start);
        if self.search.test != GoalTest::Removal && is_goal(space, root, &counters) {
            onlooker.step(space, root, Action::Goal, &self.frontier);
            return Ok((End::Found(root), counters));
        }
        loop {
            if let Some(end) = self.step(space, &mut counters, budget, is_goal, onlooker)? {
                return Ok((end, counters));
            }
        }
    }

    pub fn begin(&mut self, space: &impl Space, start: State) -> Node {
        self.frontier.reset();
        self.marks.reset();
        self.trail.iter_mut().for_each(Vec::clear);
        self.path.clear();
        let root = Node { state: start, g: 0, parent: 0, last: None };
        self.offer(space, root);
        root
    }

    /// Steps 1 to 5 of docs/searches.md.
    #[inline(always)]
    pub fn step<S: Space>(
        &mut self,
        space: &mut S,
        counters: &mut Counters,
        budget: Budget,
        is_goal: &mut impl FnMut(&S, Node, &Counters) -> bool,
        onlooker: &mut impl Onlooker<S, F>,
    ) -> Result<Option<End>> {
        let search = self.search;
        let Some((node, key)) = self.frontier.pop() else {
            return Ok(Some(End::Failed(Outcome::Exhausted)));
        };
        let (action, end) = if self.is_outdated(space, node) {
            (Action::Dropped, None)
        } else {
            counters.visited += 1;
            if F::HAS_KEYS && key > counters.last_rise.0 {
                counters.last_rise = (key, counters.expanded);
            }
            if search.test == GoalTest::Removal && is_goal(space, node, counters) {
                (Action::Goal, Some(End::Found(node)))
            } else if Some(node.g) == search.limit {
                (Action::AtLimit, None)
            } else if budget.is_spent(counters.expanded) {
                (Action::GaveUp, Some(End::Failed(Outcome::GaveUp)))
            } else {
                if Budget::is_check_due(counters.expanded) {
                    budget.check(
                        counters.expanded,
                        self.bytes() + space.bytes(),
                        &mut self.memory,
                    )?;
                }
                return Ok(self.expand(space, node, counters, is_goal, onlooker).map(End::Found));
            }
        };
        onlooker.step(space, node, action, &self.frontier);
        Ok(end)
    }

    /// Makes and queues the children, and gives the goal if the test finds it among them.
    #[inline(always)]
    fn expand<S: Space>(
        &mut self,
        space: &mut S,
        node: Node,
        counters: &mut Counters,
        is_goal: &mut impl FnMut(&S, Node, &Counters) -> bool,
        onlooker: &mut impl Onlooker<S, F>,
    ) -> Option<Node> {
        let search = self.search;
        if self.marks.outgrow_cache() && counters.expanded.is_multiple_of(FETCHED_NODES as u64) {
            self.fetch_marks(space);
        }
        counters.expanded += 1;
        let place = self.close(space, node);
        let (mut children, mut made, mut goal) = ([node; 4], 0, None);
        for direction in search.order {
            if search.prune == Prune::Parent && node.last == Some(direction.opposite()) {
                continue;
            }
            let Some(state) = space.after(node.state, direction) else { continue };
            if search.prune == Prune::Path && self.is_on_path(space, state) {
                continue;
            }
            children[made] = Node { state, g: node.g + 1, parent: place, last: Some(direction) };
            made += 1;
            counters.generated += 1;
            if search.test == GoalTest::Child && is_goal(space, children[made - 1], counters) {
                goal = Some(children[made - 1]);
                break;
            }
        }
        let children = &mut children[..made];
        if search.test == GoalTest::Batch {
            goal = children.iter().copied().find(|&child| is_goal(space, child, counters));
        }
        if F::IS_STACK {
            children.reverse();
        }
        for &mut child in children {
            let fate = match goal {
                Some(goal) if goal == child => Fate::Goal,
                Some(_) => Fate::Unused,
                // Every such rule refuses the parent, so its mark need not be read.
                None if search.prune.detects_duplicates()
                    && child.last.map(Move::opposite) == node.last =>
                {
                    Fate::Duplicate
                }
                None if self.offer(space, child) => Fate::Queued,
                None => Fate::Duplicate,
            };
            if fate == Fate::Queued {
                counters.max_depth = counters.max_depth.max(child.g);
            }
            onlooker.child(space, child, fate);
        }
        counters.peak_frontier = counters.peak_frontier.max(self.frontier.len());
        onlooker.step(space, node, Action::Expanded, &self.frontier);
        goal
    }

    /// Reads the marks that the next nodes' children will need. With no branch on what is read,
    /// the cache misses overlap.
    fn fetch_marks(&self, space: &mut impl Space) {
        let (mut slots, mut count) = ([0; 4 * FETCHED_NODES], 0);
        for node in (0..FETCHED_NODES).map_while(|it| self.frontier.upcoming(it)) {
            for direction in Move::ALL {
                let child = space.after(node.state, direction).unwrap_or(node.state);
                slots[count] = space.slot(child);
                count += usize::from(child != node.state && child != node.parent);
            }
        }
        black_box(slots[..count].iter().fold(0, |all, &slot| all | self.marks.get(slot)));
    }

    #[inline(always)]
    fn is_outdated(&self, space: &impl Space, node: Node) -> bool {
        match self.search.prune {
            Prune::Improve => self.marks.get(space.slot(node.state)) < node.g,
            Prune::Closed => self.marks.get(space.slot(node.state)) != UNMARKED,
            _ => false,
        }
    }

    /// Queues the node if the prune rule allows.
    #[inline(always)]
    fn offer(&mut self, space: &impl Space, node: Node) -> bool {
        let (prune, slot) = (self.search.prune, space.slot(node.state));
        let allowed = match prune {
            Prune::Seen | Prune::Closed => self.marks.get(slot) == UNMARKED,
            Prune::Improve => self.marks.get(slot) > node.g,
            _ => true,
        };
        if allowed {
            if matches!(prune, Prune::Seen | Prune::Improve) {
                self.marks.set(slot, node.g);
            }
            let key =
                if F::HAS_KEYS { key(self.search, node.g, space.estimate(node.state)) } else { 0 };
            self.frontier.push(node, key);
        }
        allowed
    }

    /// Records a node as expanded, and gives the name by which its children know it.
    #[inline(always)]
    fn close(&mut self, space: &impl Space, node: Node) -> u32 {
        if self.search.prune == Prune::Closed {
            self.marks.set(space.slot(node.state), node.g);
        }
        let Some(trail) = &mut self.trail else { return node.state };
        if F::IS_STACK {
            // Only the node's ancestors can still have children waiting.
            trail.truncate(node.g as usize);
        }
        let place = trail.len() as u32;
        trail.push(node);
        if self.search.prune == Prune::Path {
            // Rewrites the path from its end, back to the first ancestor that is on it already.
            self.path.truncate(node.g as usize);
            self.path.resize(node.g as usize + 1, u32::MAX);
            let mut ancestor = place;
            for depth in (0..=node.g).rev() {
                if std::mem::replace(&mut self.path[depth as usize], ancestor) == ancestor {
                    break;
                }
                self.marks.set(space.slot(trail[ancestor as usize].state), depth);
                ancestor = trail[ancestor as usize].parent;
            }
        }
        place
    }

    fn is_on_path(&self, space: &impl Space, state: State) -> bool {
        let place = self.path.get(self.marks.get(space.slot(state)) as usize);
        place.zip(self.trail.as_ref()).is_some_and(|(&it, trail)| trail[it as usize].state == state)
    }

    /// The moves from the start to `node`, if the engine was made to keep them.
    pub fn moves_to(&self, node: Node) -> Option<Vec<Move>> {
        let trail = self.trail.as_ref()?;
        let line = std::iter::successors(Some(node), |it| trail.get(it.parent as usize).copied());
        let mut moves: Vec<_> = line.map_while(|it| it.last).collect();
        moves.reverse();
        Some(moves)
    }

    pub fn bytes(&self) -> usize {
        let trail = self.trail.as_ref().map_or(0, Vec::len) * size_of::<Node>();
        self.frontier.bytes() + self.marks.bytes() + trail + 4 * self.path.len()
    }
}
