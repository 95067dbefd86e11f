//! A blind search from many starts in a single run.
//!
//! Where labels do not bear on the moves, starts that differ only by a renaming of the labels make the same moves. So the
//! search is run from one of them, and each other's result is the counters at the state that its renaming makes of the goal.

use super::IndexedGraph;
use super::indexed::View;
use crate::context::Meter;
use crate::domain::StateId;
use crate::error::Result;
use crate::numbers::narrow;
use crate::parallel;
use crate::search::algorithms::{End, FrontierSearch, Keep};
use crate::search::open_list::{Heap, OpenList};
use crate::search::result::{Counters, PathCost};
use crate::search::space::ClosedCosts;
use crate::search::{Limits, Outcome, Row, Selection};
use crate::space::State;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::collections::VecDeque;
use std::marker::PhantomData;

/// Starts that are renamings of the `first`.
struct Class {
    first: State,
    /// By the rank that stands for the goal, the places of the starts.
    awaited: FxHashMap<StateId, SmallVec<[u32; 1]>>,
}

/// With its labels numbered in the order in which they first appear. A 0 stays.
fn pattern(state: &State) -> State {
    let (mut names, mut count) = ([0; 256], 0);
    let mut name = |&label: &u8| {
        if label != 0 && names[usize::from(label)] == 0 {
            count += 1;
            names[usize::from(label)] = count;
        }
        names[usize::from(label)]
    };
    state.iter().map(&mut name).collect()
}

impl IndexedGraph<'_> {
    /// Whether one run stands for many starts. Starts that are timed are each run.
    pub fn is_swept(&self, is_timed: bool) -> bool {
        let (search, space) = (&self.search.search, &self.search.space);
        // A sweep goes on past each start's goal, where an expression may have no value.
        let is_blind = !search.has_estimates_in_keys() && search.expression.is_none();
        !is_timed && is_blind && space.properties().ignores_labels && space.goal_state().is_some()
    }

    pub(super) fn swept_rows(
        &self,
        selection: Selection,
        starts: &[StateId],
        limits: Limits,
        meter: &Meter,
    ) -> Result<Vec<Row>> {
        let ranking = &self.table.ranking;
        let goal = self.search.space.goal_state().expect("a sweep has one goal");
        let mut classes = FxHashMap::<State, Class>::default();
        for (place, &rank) in starts.iter().enumerate() {
            meter.stage.check_cancel_at(place)?;
            let start = ranking.state(rank.into());
            let class = classes
                .entry(pattern(&start))
                .or_insert_with(|| Class { first: start.clone(), awaited: FxHashMap::default() });
            let mut names = [0; 256];
            start.iter().zip(&class.first).for_each(|(&own, &name)| names[usize::from(own)] = name);
            let image =
                ranking.rank(&goal.iter().map(|&label| names[usize::from(label)]).collect());
            class
                .awaited
                .entry(narrow(image.expect("the first start can reach it")))
                .or_default()
                .push(narrow(place));
        }
        let sweep = |class: Class| match selection {
            Selection::Oldest => self.sweep(class, VecDeque::new(), &limits, meter),
            Selection::Newest => self.sweep(class, Vec::new(), &limits, meter),
            Selection::Best(_) => self.sweep(class, Heap::new(&self.search.search), &limits, meter),
        };
        let found = parallel::map(classes.into_values(), 1, sweep)?;
        let mut rows = meter.stage.collect(starts.iter().map(|_| Row::default()))?;
        found.into_iter().flatten().for_each(|(place, row)| rows[place as usize] = row);
        Ok(rows)
    }

    /// The result of each start of the class, with its place.
    fn sweep(
        &self,
        Class { first, mut awaited }: Class,
        open: impl OpenList<u32>,
        limits: &Limits,
        meter: &Meter,
    ) -> Result<Vec<(u32, Row)>> {
        let start = narrow(self.table.ranking.rank(&first).expect("it came from a rank"));
        let mut rows = Vec::with_capacity(awaited.len());
        let mut is_last = |state, path_cost, counters: &Counters| {
            let places = awaited.remove(&state).into_iter().flatten();
            rows.extend(places.map(|place| (place, counters.row(Outcome::Solved, path_cost))));
            awaited.is_empty()
        };
        let mut frontier = FrontierSearch::new(
            &self.search.search,
            open,
            <ClosedCosts>::default(),
            Keep::Counters,
        );
        if let (End::Failed(outcome), counters) = frontier.run(
            &View::<u32>(self, PhantomData),
            start,
            limits,
            &mut is_last,
            |_| {},
            None,
        )? {
            rows.extend(
                awaited
                    .into_values()
                    .flatten()
                    .map(|place| (place, counters.row(outcome, PathCost::default()))),
            );
        }
        meter.add(rows.len() as u64)?;
        Ok(rows)
    }
}
