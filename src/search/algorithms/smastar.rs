//! A* in a fixed number of nodes: the worst leaf is forgotten, and its parent remembers what it was
//! worth (Russell 1992).

use super::{Definition, Family};
use crate::domain::Domain;
use crate::error::Result;
use crate::heuristic::values::Estimate;
use crate::numbers::narrow;
use crate::search::context::{SearchContext, TraceNodeId, Visit};
use crate::search::priority::INFINITE;
use crate::search::result::Ending;
use crate::search::space::{Child, Cursor};
use crate::search::{Fate, Key, OpenEntry, Outcome};
use smallvec::{SmallVec, smallvec};
use std::cmp::Reverse;
use std::collections::BTreeSet;

pub(super) const DEFINITION: Definition = Definition::new(
    "smastar",
    "Simplified memory-bounded A*",
    Family::Tree,
    &[Key::Order, Key::Prune, Key::Heuristic, Key::Nodes],
);

/// A place in [`Memory::nodes`].
type Place = usize;

#[derive(Clone, Copy)]
struct Origin<A> {
    parent: Place,
    action: A,
    /// Its place among its parent's children.
    sibling: u32,
}

struct StoredNode<A> {
    /// The start has none.
    origin: Option<Origin<A>>,
    depth: u32,
    g: u64,
    h: Estimate,
    /// Its f until it is expanded, and then the least of `forgotten`.
    value: i128,
    /// Empty until it is expanded. For each child, its value if it is not in memory.
    forgotten: SmallVec<[i128; 4]>,
    stored_children: u32,
    /// How many nodes were queued before it.
    age: u64,
    traced: TraceNodeId,
}

/// The best node is the least, and the worst the greatest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    value: i128,
    g: Reverse<u64>,
    age: Reverse<u64>,
    place: Place,
}

struct Memory<A> {
    nodes: Vec<StoredNode<A>>,
    /// The places of nodes that were forgotten.
    vacant: Vec<Place>,
    /// The nodes that have a child to make.
    open: BTreeSet<Rank>,
    /// The nodes that have no child in memory.
    leaves: BTreeSet<Rank>,
}

impl<A: Copy> Memory<A> {
    fn len(&self) -> usize {
        self.nodes.len() - self.vacant.len()
    }

    fn bytes(&self) -> usize {
        self.nodes.len() * (size_of::<StoredNode<A>>() + 3 * size_of::<Rank>())
    }

    fn rank(&self, place: Place) -> Rank {
        let StoredNode { value, g, age, .. } = self.nodes[place];
        Rank { value, g: Reverse(g), age: Reverse(age), place }
    }

    fn entry(&self, place: Place) -> OpenEntry {
        OpenEntry { node: self.nodes[place].traced, key: self.nodes[place].value }
    }

    /// Puts a node in the sets that it belongs in. It must not change while it is in them.
    fn enlist(&mut self, place: Place) {
        if self.nodes[place].value < INFINITE {
            self.open.insert(self.rank(place));
        }
        if self.nodes[place].stored_children == 0 {
            self.leaves.insert(self.rank(place));
        }
    }

    fn unlist(&mut self, place: Place) {
        if self.nodes[place].value < INFINITE {
            self.open.remove(&self.rank(place));
        }
        if self.nodes[place].stored_children == 0 {
            self.leaves.remove(&self.rank(place));
        }
    }

    fn add(&mut self, node: StoredNode<A>) {
        let place = self.vacant.pop().unwrap_or(self.nodes.len());
        match self.nodes.get_mut(place) {
            Some(slot) => *slot = node,
            None => self.nodes.push(node),
        }
        self.enlist(place);
    }

    /// Gives the leaf that it forgot.
    fn forget_worst(&mut self) -> OpenEntry {
        let place = self.leaves.last().expect("a tree has a leaf").place;
        self.unlist(place);
        self.vacant.push(place);
        let StoredNode { origin, value, .. } = self.nodes[place];
        let Origin { parent, sibling, .. } =
            origin.expect("the start is no leaf while there are others");
        self.unlist(parent);
        let stored = &mut self.nodes[parent];
        stored.forgotten[sibling as usize] = value;
        stored.value = stored.value.min(value);
        stored.stored_children -= 1;
        self.enlist(parent);
        self.entry(place)
    }

    /// Takes the cursor to a node. `ages` are those of the nodes on the cursor's path below the
    /// start, so that it moves only from where the two paths part.
    fn go_to(
        &self,
        place: Place,
        cursor: &mut Cursor<impl Domain<Action = A>>,
        ages: &mut Vec<u64>,
    ) {
        let mut moves = SmallVec::<[A; 32]>::new();
        let mut node = &self.nodes[place];
        ages.resize(node.depth as usize, 0);
        while let Some(Origin { parent, action, .. }) = node.origin
            && std::mem::replace(&mut ages[node.depth as usize - 1], node.age) != node.age
        {
            moves.push(action);
            node = &self.nodes[parent];
        }
        cursor.rewind(node.depth);
        for action in moves.into_iter().rev() {
            cursor.advance(action);
        }
    }
}

pub(super) fn run<D: Domain>(mut context: SearchContext<D>) -> Result<Ending<D::Action>> {
    let SearchContext { search, priority, .. } = context;
    let (mut cursor, h) = context.cursor();
    let cursor = &mut cursor;
    let room = search.parameters.nodes;
    let value = if room > 1 || cursor.is_at_goal() { priority.key(0, h) } else { INFINITE };
    let traced = context.root(&cursor.state, 0, h);
    let mut memory = Memory {
        nodes: Vec::new(),
        vacant: Vec::new(),
        open: BTreeSet::new(),
        leaves: BTreeSet::new(),
    };
    memory.add(StoredNode {
        origin: None,
        depth: 0,
        g: 0,
        h,
        value,
        forgotten: SmallVec::new(),
        stored_children: 0,
        age: 0,
        traced,
    });
    let mut ages = Vec::new();
    while let Some(&Rank { place, .. }) = memory.open.first() {
        memory.go_to(place, cursor, &mut ages);
        let bytes = memory.bytes();
        match context
            .visit(memory.entry(place), cursor.is_at_goal(), || Ok(cursor.check()? + bytes))?
        {
            Visit::Goal => return context.solved_by(cursor.path()),
            Visit::GiveUp => return context.failed(Outcome::GaveUp),
            Visit::Expand => memory.unlist(place),
        }
        let StoredNode { depth, h, value: own_value, traced: parent, .. } = memory.nodes[place];
        let depth = depth + 1;
        let children = cursor.children(h);
        // The first expansion makes every child, and a later one the best of those forgotten.
        let mut forgotten = std::mem::take(&mut memory.nodes[place].forgotten);
        if forgotten.is_empty() {
            forgotten = smallvec![own_value; children.len()];
        }
        for (sibling, (child @ Child { action, g, h }, remembered)) in
            (0..).zip(children.into_iter().zip(&mut forgotten))
        {
            if *remembered != own_value {
                continue;
            }
            *remembered = INFINITE;
            // A path that fills the memory can go no further.
            if depth + 1 == room && !leads_to_goal(cursor, action) {
                context.child(parent, child, Fate::OverBound);
                continue;
            }
            let traced = context.child(parent, child, Fate::Queued);
            let value = priority.key(g, h).max(own_value);
            context.set_key(OpenEntry { node: traced, key: value });
            context.counters().queue(depth);
            let origin = Some(Origin { parent: place, action, sibling });
            let age = context.counters().queued;
            memory.add(StoredNode {
                origin,
                depth,
                g,
                h,
                value,
                forgotten: SmallVec::new(),
                stored_children: 0,
                age,
                traced,
            });
            memory.nodes[place].stored_children += 1;
        }
        memory.nodes[place].value = forgotten.iter().copied().fold(INFINITE, i128::min);
        memory.nodes[place].forgotten = forgotten;
        memory.enlist(place);

        while memory.len() > narrow(room) {
            let OpenEntry { node, key } = memory.forget_worst();
            context
                .note(|| format!("forget n{node}, whose parent remembers {}", priority.shown(key)));
        }
        context.counters().note_frontier(memory.len());
        context.list_open(|| memory.open.iter().map(|rank| memory.entry(rank.place)).collect());
    }
    context.failed(Outcome::Exhausted)
}

fn leads_to_goal<D: Domain>(cursor: &mut Cursor<D>, action: D::Action) -> bool {
    cursor.advance(action);
    let is_goal = cursor.is_at_goal();
    cursor.rewind(cursor.depth() - 1);
    is_goal
}
