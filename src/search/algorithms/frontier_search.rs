//! The loop of every search that takes its nodes from an open list: BFS, DFS, A* and their kin.

use crate::context::Reservation;
use crate::domain::{CostWord, Domain, Ranked, StateId};
use crate::error::{Error, Result};
use crate::heuristic::values::Estimate;
use crate::numbers::narrow;
use crate::search::context::SearchContext;
use crate::search::open_list::{Node, OpenList};
use crate::search::priority::{Priority, Units};
use crate::search::priority_function::PriorityFunction;
use crate::search::result::{Counters, Ending, PathCost};
use crate::search::space::{ClosedList, ParentPointers, PathLength, UNSEEN};
use crate::search::tracer::Tracer;
use crate::search::{Fate, GoalTest, Limits, Outcome, Prune, Search, StepAction};
use rustc_hash::FxHashSet;
use std::hint::black_box;

/// How many nodes have their children's entries of the closed list fetched together.
const FETCHED_NODES: usize = 128;

/// What is wanted of a search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    Counters,
    /// Its solution too, which takes a record of every expanded node.
    Actions,
    /// The counters, with each action taken to cost 1.
    Depths,
}

pub(crate) type NodeOf<D> = Node<<D as Domain>::Action, <D as Ranked>::Cost>;

/// Why the loop stopped.
pub(crate) enum End<D: Ranked> {
    Found(NodeOf<D>),
    Failed(Outcome),
}

/// Is called whenever a search tests a node, with the size of the path there.
pub(crate) trait GoalCheck: FnMut(StateId, PathCost, &Counters) -> bool {}

impl<T: FnMut(StateId, PathCost, &Counters) -> bool> GoalCheck for T {}

type TracerOf<'a, D> = Option<&'a mut Tracer<StateId, <D as Domain>::Action>>;

pub(crate) struct FrontierSearch<'a, D: Ranked, O, C> {
    search: &'a Search,
    priority: Priority,
    /// It makes the keys in place of `priority`, if there is one.
    function: Option<PriorityFunction>,
    /// The first key that it could not make.
    failure: Option<Error>,
    ignores_costs: bool,
    pub open: O,
    pub closed: C,
    /// They are kept if actions are wanted, if `prune=path` needs them, or if a node's g is not its depth.
    parents: Option<ParentPointers<D::Action, D::Cost>>,
    /// Under `prune=replace`, the states whose entry was taken at the depth limit, and so is not there to replace.
    cut_off: FxHashSet<StateId>,
    /// It never shrinks, since the lists keep their room for the next search.
    memory: Option<Reservation>,
}

impl<'a, D: Ranked, O: OpenList<D::Action, D::Cost>, C: ClosedList> FrontierSearch<'a, D, O, C> {
    pub fn new(search: &'a Search, open: O, closed: C, keep: Keep) -> Self {
        let ignores_costs = keep == Keep::Depths;
        let needs_parents =
            keep == Keep::Actions || search.prune == Prune::Path || !(D::IS_UNIT || ignores_costs);
        let parents = needs_parents.then(ParentPointers::new);
        FrontierSearch {
            search,
            priority: Priority::new(search, Units::WHOLE),
            function: None,
            failure: None,
            ignores_costs,
            open,
            closed,
            parents,
            cut_off: FxHashSet::default(),
            memory: None,
        }
    }

    /// Searches for the domain's goal.
    pub fn solve(&mut self, context: SearchContext<D>) -> Result<Ending<D::Action>> {
        self.solve_with(context, |_| {})
    }

    /// As [`FrontierSearch::solve`], and calls `before_step` before each node is taken.
    #[inline]
    pub fn solve_with(
        &mut self,
        context: SearchContext<D>,
        before_step: impl FnMut(&mut Self),
    ) -> Result<Ending<D::Action>> {
        let SearchContext { domain, start, statistics, tracer, .. } = context;
        let mut is_goal = |state, _, _: &Counters| domain.is_goal(&state);
        Ok(match self.run(domain, start, statistics.limits, &mut is_goal, before_step, tracer)? {
            (End::Found(node), counters) => {
                let actions = self.parents.as_ref().map(|parents| parents.actions_to(node));
                counters.solved(self.path_cost(domain, node), actions)
            }
            (End::Failed(outcome), counters) => counters.failed(outcome),
        })
    }

    /// Searches from `start` until a node passes the test.
    pub fn run(
        &mut self,
        domain: &D,
        start: StateId,
        limits: &Limits,
        is_goal: &mut impl GoalCheck,
        mut before_step: impl FnMut(&mut Self),
        mut tracer: TracerOf<D>,
    ) -> Result<(End<D>, Counters)> {
        let mut counters = Counters::under(self.search.prune);
        let root = self.begin(domain, start);
        if self.search.test != GoalTest::Removal && is_goal(start, PathCost::default(), &counters) {
            self.trace(domain, root, StepAction::Goal, tracer);
            return Ok((End::Found(root), counters));
        }
        loop {
            before_step(self);
            if let Some(end) =
                self.step(domain, &mut counters, limits, is_goal, tracer.as_deref_mut())?
            {
                return Ok((end, counters));
            }
        }
    }

    /// Forgets the last search, which must have had the same heuristic, and queues the start.
    pub fn begin(&mut self, domain: &D, start: StateId) -> NodeOf<D> {
        self.priority = Priority::new(self.search, Units::of(domain));
        if self.function.is_none() {
            self.function = PriorityFunction::new(self.search, Units::of(domain));
        }
        self.failure = None;
        self.open.reset();
        self.closed.reset();
        self.cut_off.clear();
        if let Some(parents) = &mut self.parents {
            parents.clear();
        }
        let root = Node { state: start, g: D::Cost::of(0), parent: 0, last: None };
        self.offer(domain, root);
        root
    }

    /// Takes one node, as in steps 1 to 5 of docs/searches.md. Gives the end if that is one.
    #[inline(always)]
    pub fn step(
        &mut self,
        domain: &D,
        counters: &mut Counters,
        limits: &Limits,
        is_goal: &mut impl GoalCheck,
        tracer: TracerOf<D>,
    ) -> Result<Option<End<D>>> {
        let search = self.search;
        if O::TAKES_ANY_KEY && self.failure.is_some() {
            return self.failure.take().map_or(Ok(None), Err);
        }
        let next = match tracer.as_deref().filter(|_| D::is_traceable()).and_then(Tracer::pick) {
            Some(place) => self.open.take(place, &|state| domain.sort_key(state)),
            None => self.open.pop(),
        };
        let Some((node, key)) = next else {
            return Ok(Some(End::Failed(Outcome::Exhausted)));
        };
        let (action, end) = if self.is_outdated(domain, node) {
            counters.dropped += 1;
            (StepAction::Dropped, None)
        } else {
            counters.visited += 1;
            if O::HAS_KEYS {
                counters.note_key(key);
            }
            if search.test == GoalTest::Removal
                && is_goal(node.state, self.path_cost(domain, node), counters)
            {
                (StepAction::Goal, Some(End::Found(node)))
            } else if self.is_at_limit(domain, node) {
                self.cut_off.extend(search.replaces_entries().then_some(node.state));
                (StepAction::AtLimit, None)
            } else if limits.is_spent(counters.expanded) {
                (StepAction::GaveUp, Some(End::Failed(Outcome::GaveUp)))
            } else {
                if !D::IS_UNIT {
                    limits.check_cost(node.g.wide())?;
                }
                if Limits::is_check_due(counters.expanded) {
                    domain.check()?;
                    limits.check(
                        counters.expanded,
                        self.bytes() + domain.bytes(),
                        &mut self.memory,
                    )?;
                }
                return Ok(self.expand(domain, node, counters, is_goal, tracer).map(End::Found));
            }
        };
        self.trace(domain, node, action, tracer);
        Ok(end)
    }

    /// Generates and queues the children, and gives the goal if the test finds it among them.
    #[inline(always)]
    fn expand(
        &mut self,
        domain: &D,
        node: NodeOf<D>,
        counters: &mut Counters,
        is_goal: &mut impl GoalCheck,
        mut tracer: TracerOf<D>,
    ) -> Option<NodeOf<D>> {
        let Search { prune, test, .. } = *self.search;
        if self.closed.outgrows_cache() && counters.expanded.is_multiple_of(FETCHED_NODES as u64) {
            self.prefetch(domain);
        }
        counters.expanded += 1;
        if self.note_expansion(domain, node) {
            counters.note_reexpansion();
        }
        let length = self.length_to(domain, node);
        let parent = self.close(domain, node, length);

        let mut room = domain.room_for_children(node.state, node);
        let children = room.as_mut();
        let mut count = 0;
        let mut goal = None;
        for action in domain.actions_after(&node.state, node.last, prune == Prune::Parent) {
            let state = domain.result(&node.state, action);
            if prune == Prune::Path && self.is_on_path(domain, state) {
                continue;
            }
            let cost = if D::IS_UNIT || self.ignores_costs {
                1
            } else {
                domain.action_cost(&node.state, action)
            };
            let child = Node { state, g: node.g + D::Cost::of(cost), parent, last: Some(action) };
            children[count] = child;
            count += 1;
            counters.generated += 1;
            if test == GoalTest::Child && is_goal(state, self.path_cost(domain, child), counters) {
                goal = Some(child);
                break;
            }
        }
        let children = &mut children[..count];
        if test == GoalTest::Batch {
            goal = children
                .iter()
                .copied()
                .find(|&child| is_goal(child.state, self.path_cost(domain, child), counters));
        }
        if let Some(goal) = goal {
            counters.unqueued_siblings = self.count_admitted(domain, children, goal);
        }

        if O::IS_STACK {
            children.reverse();
        }
        // These rules refuse the parent, so its entry in the closed list need not be read.
        let refuses_parent = prune.detects_duplicates() && prune != Prune::Late;
        let back = node.last.filter(|_| refuses_parent).and_then(|last| domain.inverse(last));
        for &mut child in children {
            let fate = match goal {
                Some(goal) if goal == child => Fate::Goal,
                Some(_) => Fate::Unused,
                None if child.last != back && self.offer(domain, child) => Fate::Queued,
                None => Fate::Duplicate,
            };
            if fate == Fate::Queued {
                counters.queue(length.depth + 1);
            }
            if D::is_traceable()
                && let Some(tracer) = tracer.as_deref_mut().filter(|tracer| !tracer.is_cut)
            {
                tracer.children.push((child.widened(), fate));
            }
        }
        counters.note_frontier(self.open.len());
        self.trace(domain, node, StepAction::Expanded, tracer);
        goal
    }

    #[inline(always)]
    fn trace(&self, domain: &D, node: NodeOf<D>, action: StepAction, tracer: TracerOf<D>) {
        if D::is_traceable()
            && let Some(tracer) = tracer
        {
            tracer.add_frontier_step(domain, node, action, &self.open);
        }
    }

    /// Reads the entries of the closed list that the next nodes' children will need. With no branch on
    /// what is read, the cache misses overlap.
    fn prefetch(&self, domain: &D) {
        let mut ranks = [0; 4 * FETCHED_NODES];
        let mut count = 0;
        for node in (0..FETCHED_NODES).map_while(|skipped| self.open.upcoming(skipped)) {
            for action in domain.actions_after(&node.state, node.last, true).take(4) {
                ranks[count] = domain.rank(domain.result(&node.state, action));
                count += 1;
            }
        }
        black_box(ranks[..count].iter().fold(0, |all, &rank| all | self.closed.get(rank)));
    }

    /// Whether the prune rule drops a node on its removal.
    #[inline(always)]
    pub fn is_outdated(&self, domain: &D, node: NodeOf<D>) -> bool {
        match self.search.prune {
            Prune::Improve => self.closed.get(domain.rank(node.state)) < node.g.wide(),
            Prune::Closed | Prune::Late => self.closed.get(domain.rank(node.state)) != UNSEEN,
            Prune::ImproveClosed => self.closed.is_expanded(domain.rank(node.state)),
            Prune::None
            | Prune::Parent
            | Prune::Path
            | Prune::Seen
            | Prune::ClosedUnchecked
            | Prune::ImproveUnchecked
            | Prune::Replace => false,
        }
    }

    /// Whether the prune rule lets a node with this `g` be queued.
    #[inline(always)]
    fn admits(&self, rank: usize, g: u64) -> bool {
        let is_better_and_open = || self.closed.get(rank) > g && !self.closed.is_expanded(rank);
        match self.search.prune {
            Prune::Replace if self.search.replaces_entries() => is_better_and_open(),
            Prune::Seen | Prune::Closed | Prune::ClosedUnchecked | Prune::Replace => {
                self.closed.get(rank) == UNSEEN
            }
            Prune::Improve | Prune::ImproveUnchecked => self.closed.get(rank) > g,
            Prune::ImproveClosed => is_better_and_open(),
            Prune::None | Prune::Parent | Prune::Path | Prune::Late => true,
        }
    }

    /// Says whether the node's state was expanded before, where that can be and is known.
    #[inline(always)]
    fn note_expansion(&mut self, domain: &D, node: NodeOf<D>) -> bool {
        match self.search.prune {
            Prune::Improve | Prune::ImproveUnchecked | Prune::ImproveClosed | Prune::Replace => {
                self.closed.note_expansion(domain.rank(node.state))
            }
            Prune::ClosedUnchecked => self.closed.get(domain.rank(node.state)) != UNSEEN,
            Prune::None
            | Prune::Parent
            | Prune::Path
            | Prune::Seen
            | Prune::Closed
            | Prune::Late => false,
        }
    }

    /// How many children before the goal the prune rule admits. It is 0 without a closed list, as it is
    /// where those searches are counted and not run.
    #[cold]
    fn count_admitted(&self, domain: &D, children: &[NodeOf<D>], goal: NodeOf<D>) -> u8 {
        let has_record = self.search.prune.detects_duplicates();
        let elders = children.iter().take_while(|&&child| child != goal);
        let admitted =
            elders.filter(|node| has_record && self.admits(domain.rank(node.state), node.g.wide()));
        admitted.count().try_into().unwrap_or(u8::MAX)
    }

    /// Queues the node if the prune rule allows.
    #[inline(always)]
    fn offer(&mut self, domain: &D, node: NodeOf<D>) -> bool {
        let prune = self.search.prune;
        let rank = domain.rank(node.state);
        if !self.admits(rank, node.g.wide()) {
            return false;
        }
        if prune == Prune::Replace
            && self.closed.get(rank) != UNSEEN
            && !self.cut_off.remove(&node.state)
        {
            self.open.withdraw(node.state, D::Cost::of(self.closed.get(rank)));
        }
        if prune.detects_duplicates() && !prune.marks_on_expansion() {
            self.closed.set(rank, node.g.wide());
        }
        let key =
            if O::HAS_KEYS { self.key(node.g.wide(), domain.heuristic(&node.state)) } else { 0 };
        self.open.push(node, key, || domain.sort_key(node.state));
        true
    }

    #[inline(always)]
    fn key(&mut self, g: u64, h: Estimate) -> i128 {
        match &mut self.function {
            Some(function) if O::TAKES_ANY_KEY => {
                function.remembered_key(g, h).unwrap_or_else(|error| {
                    self.failure.get_or_insert(error);
                    0
                })
            }
            _ => self.priority.key(g, h),
        }
    }

    /// Records a node as expanded, and gives the number by which its children know it.
    #[inline(always)]
    fn close(&mut self, domain: &D, node: NodeOf<D>, length: PathLength) -> u32 {
        if self.search.prune.marks_on_expansion() {
            self.closed.set(domain.rank(node.state), node.g.wide());
        }
        let Some(parents) = &mut self.parents else { return node.state };
        if O::IS_STACK {
            // Only the node's ancestors can still have children waiting.
            parents.truncate(length.depth);
        }
        let place = parents.push(node, (!D::IS_UNIT).then_some(length));
        if self.search.prune == Prune::Path {
            parents.follow(place, length.depth, domain, &mut self.closed);
        }
        place
    }

    fn is_on_path(&self, domain: &D, state: StateId) -> bool {
        self.parents
            .as_ref()
            .is_some_and(|parents| parents.passes(state, self.closed.get(domain.rank(state))))
    }

    /// Whether the node is too deep to be expanded.
    #[inline(always)]
    pub fn is_at_limit(&self, domain: &D, node: NodeOf<D>) -> bool {
        Some(self.length_to(domain, node).depth) == self.search.limit
    }

    #[inline(always)]
    fn length_to(&self, domain: &D, node: NodeOf<D>) -> PathLength {
        match &self.parents {
            Some(parents) if !D::IS_UNIT => parents.length_to(node, domain),
            _ => PathLength { depth: narrow(node.g.wide()), length: narrow(node.g.wide()) },
        }
    }

    #[inline(always)]
    fn path_cost(&self, domain: &D, node: NodeOf<D>) -> PathCost {
        PathCost { length: self.length_to(domain, node).length, cost: node.g.wide() }
    }

    fn bytes(&self) -> usize {
        self.open.bytes()
            + self.closed.bytes()
            + self.parents.as_ref().map_or(0, ParentPointers::bytes)
    }
}
