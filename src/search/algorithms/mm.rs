//! Best first from both ends, where neither side goes past the middle of an optimal solution
//! (Holte, Felner, Sharon and Sturtevant 2016).

use super::{Definition, Evaluation, Family, Roots};
use crate::domain::Ranked;
use crate::error::Result;
use crate::heuristic::values::Estimate;
use crate::search::context::SearchContext;
use crate::search::open_list::LazyHeap;
use crate::search::result::Ending;
use crate::search::space::{BothEnds, Direction, Place, ROOT, SearchSpace};
use crate::search::{Key, Outcome, Prune, Workspace};
use std::collections::btree_map::{BTreeMap, Entry};

pub(super) const DEFINITION: Definition = Definition {
    prune: Prune::Improve,
    roots: Roots::StartAndGoal,
    ..Definition::new(
        "mm",
        "Meet-in-the-middle search",
        Family::Graph(Evaluation::Cost),
        &[Key::Order, Key::Heuristic],
    )
};

/// The open nodes of one side, in the three orders that the search needs.
struct Open {
    /// By max(f, 2g), and then by g.
    by_priority: LazyHeap<(Estimate, u64)>,
    by_f: LazyHeap<Estimate>,
    /// How many have each g that any has.
    by_g: BTreeMap<u64, u32>,
}

/// The least of each of these over a side's open nodes.
struct Minima {
    priority: Estimate,
    /// The node that has that priority.
    place: Place,
    f: Estimate,
    g: u64,
}

impl Open {
    fn new<A: Copy>(space: &SearchSpace<A>) -> Open {
        let mut open =
            Open { by_priority: LazyHeap::new(), by_f: LazyHeap::new(), by_g: BTreeMap::new() };
        open.push(space, ROOT);
        open
    }

    fn push<A: Copy>(&mut self, space: &SearchSpace<A>, place: Place) {
        let (f, g) = (space.f(place), space.node(place).g);
        self.by_priority.push((f.max(2 * space.in_units(g)), g), place);
        self.by_f.push(f, place);
        *self.by_g.entry(g).or_default() += 1;
    }

    fn remove(&mut self, g: u64) {
        if let Entry::Occupied(mut count) = self.by_g.entry(g) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }

    /// `None` if no node is open.
    fn minima<A: Copy>(&mut self, space: &SearchSpace<A>) -> Option<Minima> {
        let ((priority, _), place) = self.by_priority.first(space)?;
        let (f, _) = self.by_f.first(space)?;
        Some(Minima { priority, place, f, g: *self.by_g.keys().next()? })
    }
}

pub(super) fn run<D: Ranked>(
    mut context: SearchContext<D>,
    workspace: &mut Workspace,
) -> Result<Ending<D::Action>> {
    let Some(mut ends) = BothEnds::new(&mut context, workspace)? else {
        return context.solved_by(Vec::new());
    };
    let priority = context.priority;
    let cheapest = context.domain.least_action_cost();
    let mut lists = Direction::BOTH.map(|direction| Open::new(&ends[direction]));
    while let [Some(forward), Some(backward)] =
        Direction::BOTH.map(|direction| lists[direction as usize].minima(&ends[direction]))
    {
        let (direction, least) = if forward.priority <= backward.priority {
            (Direction::Forward, &forward)
        } else {
            (Direction::Backward, &backward)
        };
        let apart = ends[direction].in_units(forward.g + backward.g + cheapest);
        let least_possible = least.priority.max(forward.f).max(backward.f).max(apart);
        if ends.is_proved(&mut context, least_possible.into()) {
            break;
        }
        context.announce(|| {
            let shown = priority.shown_estimate(least.priority);
            format!("From the {}, where max(f, 2g) is {shown}", direction.root_name())
        });
        let Some(children) = ends.expand(&mut context, direction, least.place)? else {
            return context.failed(Outcome::GaveUp);
        };
        let (open, space) = (&mut lists[direction as usize], &ends[direction]);
        children.for_each(|child| open.push(space, child));
        let replaced = space.replacements.iter().filter(|replacement| replacement.was_open);
        for closed in replaced.map(|replacement| replacement.old).chain([least.place]) {
            open.remove(space.node(closed).g);
        }
        context.list_open(|| open.by_priority.entries(space));
    }
    ends.finish(&context)
}
