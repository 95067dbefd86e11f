//! The fast path for searches from many starts: a whole space with its edges and estimates in arrays.

use super::SpaceSearch;
use crate::context::{Context, Meter, Reservation};
use crate::domain::{CostWord, Domain, Ranked, StateId};
use crate::error::Result;
use crate::heuristic::values::Estimate;
use crate::numbers::narrow;
use crate::parallel;
use crate::search::algorithms::{FrontierSearch, Keep};
use crate::search::context::SearchContext;
use crate::search::open_list::{BucketOpenList, Heap, OpenList};
use crate::search::space::ClosedCosts;
use crate::search::{Evaluation, Family, Limits, Prune, Row, Search, Selection, TieBreak};
use crate::space::{Direction, DistanceTable, plain_edges};
use smallvec::SmallVec;
use std::collections::VecDeque;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex};

/// A bucket queue has a list for each f and g, so it is used only up to this radius and this stride of its keys.
const MAX_BUCKET_RADIUS: u64 = 300;
const MAX_BUCKET_STRIDE: i128 = 300;
const CHUNK_RANKS: usize = 1 << 12;

/// For one search. A state is a rank of the table, and an action is the place of an edge.
pub(crate) struct IndexedGraph<'a> {
    pub(super) search: &'a SpaceSearch,
    pub(super) table: &'a DistanceTable,
    /// By rank, the place of its first edge, and then the place past the last.
    starts: Vec<u32>,
    targets: Vec<StateId>,
    /// Empty if each is 1.
    costs: Vec<u64>,
    /// By rank. Empty if each is 0, or if they are all in the next, which is likelier to stay in the processor's cache.
    estimates: Vec<Estimate>,
    small_estimates: Vec<u8>,
    is_goal: Vec<bool>,
    _memory: Reservation,
}

/// The edges and estimates of some ranks.
#[derive(Default)]
struct Chunk {
    degrees: Vec<u32>,
    targets: Vec<StateId>,
    costs: Vec<u64>,
    estimates: Vec<Estimate>,
}

/// With g in the word `G`. Only unit costs use 32 bits.
pub(super) struct View<'a, G>(pub &'a IndexedGraph<'a>, pub PhantomData<G>);

impl Search {
    /// Which node it takes next, if an [`IndexedGraph`] can run it. That has no inverse actions and no order of states.
    pub(super) fn indexed_selection(&self) -> Option<Selection> {
        let Family::Frontier(selection) = self.algorithm.family else { return None };
        (!self.is_batched() && self.prune != Prune::Parent && self.ties.last != TieBreak::Board)
            .then_some(selection)
    }
}

impl<'a> IndexedGraph<'a> {
    /// `None` if it cannot run the search, or has too many edges. It asks the heuristic about every state.
    pub fn new(
        search: &'a SpaceSearch,
        table: &'a DistanceTable,
        context: &Context,
    ) -> Result<Option<Self>> {
        let (space, ranks) = (&search.space, narrow::<usize>(table.ranking.ranks()));
        let (has_prices, is_informed) =
            (space.description().has_prices(), search.search.has_estimates_in_keys());
        let is_explicit = space.properties().is_explicit;
        if search.search.indexed_selection().is_none() {
            return Ok(None);
        }
        let ranking = &*table.ranking;
        // The table's edges are in its own order of the moves.
        let edges_of = |rank, edges: &mut Vec<_>| match Arc::ptr_eq(space, &table.space) {
            true => ranking.edges(rank, Direction::Forward, edges),
            false => plain_edges(&**space, ranking, rank, Direction::Forward, edges),
        };
        let memory = Mutex::new((context.budget.empty_reservation(), 0));
        let chunk = |first: usize| {
            let (mut chunk, mut edges) = (Chunk::default(), Vec::new());
            for rank in (first..ranks).take(CHUNK_RANKS).map(|rank| rank as u64) {
                let is_member = is_explicit || table.distance_at(rank).is_some();
                if is_member {
                    edges_of(rank, &mut edges);
                }
                chunk.degrees.push(narrow(edges.len()));
                chunk.costs.extend(edges.iter().filter(|_| has_prices).map(|&(_, cost)| cost));
                chunk.targets.extend(edges.drain(..).map(|(rank, _)| narrow::<StateId>(rank)));
                if is_informed {
                    chunk.estimates.push(if is_member {
                        search.heuristic.estimate(&ranking.state(rank))?
                    } else {
                        0
                    });
                }
            }
            let (reserved, bytes) = &mut *parallel::locked(&memory);
            // The chunks are there twice while they are joined.
            *bytes += 2
                * (4 * chunk.targets.len() + 8 * chunk.costs.len() + 13 * chunk.degrees.len())
                    as u64;
            reserved.grow("the edges of the space", *bytes)?;
            context.check_cancel().map(|()| chunk)
        };
        let chunks = parallel::map((0..ranks).step_by(CHUNK_RANKS), 1, chunk)?;
        if u32::try_from(chunks.iter().map(|chunk| chunk.targets.len()).sum::<usize>()).is_err() {
            return Ok(None);
        }
        let mut graph = IndexedGraph {
            search,
            table,
            starts: vec![0],
            targets: Vec::new(),
            costs: Vec::new(),
            estimates: Vec::new(),
            small_estimates: Vec::new(),
            is_goal: vec![false; ranks],
            _memory: memory.into_inner().expect("no thread panics with the lock").0,
        };
        for chunk in chunks {
            chunk.degrees.iter().for_each(|degree| {
                graph.starts.push(graph.starts[graph.starts.len() - 1] + degree)
            });
            graph.targets.extend(chunk.targets);
            graph.costs.extend(chunk.costs);
            graph.estimates.extend(chunk.estimates);
        }
        if let Ok(small) = graph.estimates.iter().map(|&h| u8::try_from(h)).collect() {
            (graph.estimates, graph.small_estimates) = (Vec::new(), small);
        }
        for rank in space.goals()?.iter().filter_map(|goal| ranking.rank(goal)) {
            graph.is_goal[narrow::<usize>(rank)] = true;
        }
        Ok(Some(graph))
    }

    /// The result from each of these ranks, in their order.
    pub fn rows(
        &self,
        starts: &[StateId],
        limits: Limits,
        is_timed: bool,
        meter: &Meter,
    ) -> Result<Vec<Row>> {
        let search = &self.search.search;
        let selection = search.indexed_selection().expect("the graph was made for this search");
        let run = Runs { graph: self, starts, limits, is_timed, meter };
        match selection {
            _ if self.is_swept(is_timed) => self.swept_rows(selection, starts, limits, meter),
            _ if self.costs.is_empty() => match selection {
                Selection::Oldest => run.rows::<u32, _>(VecDeque::new),
                Selection::Newest => run.rows::<u32, _>(Vec::new),
                Selection::Best(evaluation) if self.suits_buckets(evaluation) => {
                    run.rows(|| BucketOpenList::new(search.simple_ties()))
                }
                Selection::Best(_) => run.rows::<u32, _>(|| Heap::new(search)),
            },
            Selection::Oldest => run.rows::<u64, _>(VecDeque::new),
            Selection::Newest => run.rows::<u64, _>(Vec::new),
            Selection::Best(_) => run.rows::<u64, _>(|| Heap::new(search)),
        }
    }

    /// Whether its keys, and the depths that break ties, are sure to stay small.
    fn suits_buckets(&self, evaluation: Evaluation) -> bool {
        let search = &self.search.search;
        evaluation != Evaluation::Expression
            && search.prune.detects_duplicates()
            && search.ties.simple().is_some()
            && !search.replaces_entries()
            && self.search.heuristic.is_built_in()
            && self.table.radius <= MAX_BUCKET_RADIUS
            && search.weight.numerator + search.weight.denominator <= MAX_BUCKET_STRIDE
    }
}

struct Runs<'a> {
    graph: &'a IndexedGraph<'a>,
    starts: &'a [StateId],
    limits: Limits<'a>,
    is_timed: bool,
    meter: &'a Meter<'a>,
}

impl Runs<'_> {
    fn rows<G: CostWord + Sync, O: OpenList<u32, G>>(
        &self,
        open: impl Fn() -> O + Sync,
    ) -> Result<Vec<Row>> {
        let Runs { graph, starts, meter, .. } = *self;
        let (search, domain) = (&graph.search.search, &View::<G>(graph, PhantomData));
        let limits =
            &if G::BITS == u64::BITS { graph.search.limits(self.limits) } else { self.limits };
        let mut rows = meter.stage.collect(starts.iter().map(|_| Row::default()))?;
        let size = (starts.len() / 512).clamp(1, 128);
        let new_frontier =
            || FrontierSearch::new(search, open(), ClosedCosts::<G>::default(), Keep::Counters);
        parallel::map_with(
            rows.chunks_mut(size).zip(starts.chunks(size)),
            1,
            new_frontier,
            |frontier, (rows, starts)| {
                for (row, &start) in rows.iter_mut().zip(starts) {
                    let began = self.is_timed.then(|| limits.stage.now());
                    *row = frontier.solve(SearchContext::new(search, domain, start, limits))?.row();
                    *row = began.map_or(*row, |began| row.timed(limits.stage.since(began)));
                }
                meter.add(starts.len() as u64)
            },
        )?;
        Ok(rows)
    }
}

impl<G: CostWord> Domain for View<'_, G> {
    type State = StateId;
    type Action = u32;

    #[inline(always)]
    fn is_goal(&self, &state: &StateId) -> bool {
        self.0.is_goal[state as usize]
    }

    #[inline(always)]
    fn actions(&self, &state: &StateId) -> impl Iterator<Item = u32> {
        self.0.starts[state as usize]..self.0.starts[state as usize + 1]
    }

    #[inline(always)]
    fn apply(&self, state: &mut StateId, edge: u32) {
        *state = self.0.targets[edge as usize];
    }

    #[inline(always)]
    fn inverse(&self, _: u32) -> Option<u32> {
        None
    }

    #[inline(always)]
    fn action_cost(&self, _: &StateId, edge: u32) -> u64 {
        self.0.costs.get(edge as usize).copied().unwrap_or(1)
    }

    fn cost_unit(&self) -> u64 {
        self.0.search.cost_unit.one
    }

    #[inline(always)]
    fn heuristic(&self, &state: &StateId) -> i64 {
        let small = self.0.small_estimates.get(state as usize).map(|&h| h.into());
        small.or_else(|| self.0.estimates.get(state as usize).copied()).unwrap_or(0)
    }

    fn heuristic_unit(&self) -> i64 {
        self.0.search.heuristic.unit
    }
}

impl<G: CostWord> Ranked for View<'_, G> {
    type Cost = G;

    const IS_UNIT: bool = G::BITS == u32::BITS;

    #[inline(always)]
    fn room_for_children<T: Copy>(&self, state: StateId, filler: T) -> impl AsMut<[T]> {
        match self.actions(&state).size_hint().0 {
            ..=12 => SmallVec::from_buf([filler; 12]),
            count => SmallVec::from_elem(filler, count),
        }
    }

    fn bytes(&self) -> usize {
        0
    }
}
