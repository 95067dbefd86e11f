//! Gathers a graph's edges, and chooses the unit in which their costs are whole numbers.

use super::adjacency::{Adjacency, Arc};
use super::names::Names;
use crate::context::{Context, Reservation};
use crate::domain::CostUnit;
use crate::error::{Result, bad_input, past_limit};
use crate::limits::MAX_EDGES;
use crate::numbers::whole_part;
use crate::text::grouped;

const MAX_COST: f64 = 1e12;
/// Costs with more decimals are rounded.
const MAX_DECIMALS: i32 = 12;
/// In the unit, no edge costs more than the first of these, and all together no more than the second. So no search overflows.
const MAX_WHOLE_COST: f64 = 1e14;
const MAX_WHOLE_SUM: f64 = 5e17;
/// About what an edge takes in all, in both directions and while it is read.
const EDGE_BYTES: usize = 64;

struct GivenEdge {
    from: u32,
    to: u32,
    cost: f64,
}

pub(super) struct Builder<'a> {
    pub names: Names,
    edges: Vec<GivenEdge>,
    /// The most that any cost has, up to one more than are kept.
    decimals: i32,
    pub memory: Reservation,
    context: &'a Context,
}

impl<'a> Builder<'a> {
    pub fn new(context: &'a Context) -> Self {
        Builder {
            names: Names::default(),
            edges: Vec::new(),
            decimals: 0,
            memory: context.budget.empty_reservation(),
            context,
        }
    }

    pub fn add(&mut self, from: u32, to: u32, cost: f64) -> Result<()> {
        if cost < 0.0 {
            return Err(bad_input!(
                "the cost {cost} is negative, and a search takes costs of 0 or more"
            ));
        }
        if cost.is_nan() || cost > MAX_COST {
            return Err(bad_input!("the cost {cost:e} is not a number up to {MAX_COST:e}"));
        }
        let is_whole = |number: f64| (number - number.round()).abs() <= number * 4.0 * f64::EPSILON;
        while self.decimals <= MAX_DECIMALS && !is_whole(cost * 10f64.powi(self.decimals)) {
            self.decimals += 1;
        }
        if self.edges.len() == MAX_EDGES {
            return Err(past_limit!("a graph may have up to {} edges", grouped(MAX_EDGES as u64)));
        }
        self.edges.push(GivenEdge { from, to, cost });
        if self.edges.len().is_multiple_of(1 << 14) {
            self.context.check_cancel()?;
            self.memory.grow(
                "the graph",
                (EDGE_BYTES * self.edges.len() + 2 * self.names.bytes()) as u64,
            )?;
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.edges.is_empty()
    }

    /// The arcs, in the order of the edges.
    pub fn adjacency(&mut self, is_directed: bool) -> Result<(Adjacency, CostUnit)> {
        let edges = std::mem::take(&mut self.edges);
        let costs = || edges.iter().map(|edge| edge.cost);
        let (highest, sum) = (costs().fold(0.0, f64::max), costs().sum::<f64>());
        let fits = |decimals: &i32| {
            highest * 10f64.powi(*decimals) <= MAX_WHOLE_COST
                && sum * 10f64.powi(*decimals) <= MAX_WHOLE_SUM
        };
        let decimals = (0..=self.decimals.min(MAX_DECIMALS)).rfind(fits);
        let decimals = decimals
            .ok_or_else(|| past_limit!("the costs of a graph may add up to {MAX_WHOLE_SUM:e}"))?;
        let one = 10f64.powi(decimals);
        let arcs = edges.iter().flat_map(|&GivenEdge { from, to, cost }| {
            let cost = whole_part((cost * one).round());
            [Arc { from, to, cost }, Arc { from: to, to: from, cost }]
                .into_iter()
                .take(if is_directed { 1 } else { 2 })
        });
        Ok((
            Adjacency::new(self.names.len(), arcs),
            CostUnit { one: whole_part(one), is_exact: decimals == self.decimals },
        ))
    }
}
