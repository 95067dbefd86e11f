//! Runs one search from given starts, by the plain loop or the fastest path that suits it.

use super::bidirectional::Bidirectional;
use super::deepening::Deepening;
use super::engine::{End, Engine, Onlooker};
use super::frontier::{Buckets, Frontier, Heap, Node};
use super::ida_kernel::IdaKernel;
use super::layered::{Layered, StartGraph};
use super::marks::DepthMarks;
use super::result::Counters;
use super::space::{Dense, Interned, Space};
use super::{Algorithm, Budget, Outcome, Row, Run, Search, Trace};
use crate::error::Result;
use crate::heuristic::{Estimator, Heuristic};
use crate::puzzle::Board;
use crate::rank::{Indexer, Stepper};
use rayon::prelude::*;
use std::collections::VecDeque;
use std::sync::OnceLock;

/// Up to here an array with a slot for every state is smaller than a search's hash table.
const MAX_DENSE_CELLS: usize = 10;

/// What all searches with one heuristic and goal share.
pub(crate) struct Runner {
    goal: Board,
    estimator: Estimator,
    dense: Option<DenseTables>,
}

struct DenseTables {
    stepper: Stepper,
    estimates: Vec<u32>,
    /// By the start's blank, for the one move order that [`Layered`] is used with.
    graphs: Vec<OnceLock<StartGraph>>,
}

/// A search from any solvable start, with one thread's workspace.
pub(crate) type Worker<'a> = Box<dyn FnMut(&Board, Budget) -> Result<Row> + Send + 'a>;

impl Runner {
    pub fn new(heuristic: &Heuristic, goal: &Board) -> Result<Runner> {
        Ok(Runner { goal: goal.clone(), estimator: Estimator::new(heuristic, goal)?, dense: None })
    }

    /// With the tables that pay when `search`, or its like, is to run many times.
    pub fn for_many(search: &Search, goal: &Board) -> Result<Runner> {
        let mut runner = Runner::new(&search.heuristic, goal)?;
        let shape = goal.shape();
        if shape.cells() <= MAX_DENSE_CELLS && !search.algorithm.deepens() {
            let indexer = Indexer::new(goal);
            let looks_up = search.algorithm.is_informed() && !Layered::suits(search, shape);
            let indices = 0..if looks_up { indexer.states() as usize } else { 0 };
            let estimate = |index| runner.estimator.estimate(indexer.board(index as u64).tiles());
            let estimates = indices.into_par_iter().map(estimate).collect();
            let cells = if Layered::suits(search, shape) { shape.cells() } else { 0 };
            let graphs = (0..cells).map(|_| OnceLock::new()).collect();
            runner.dense = Some(DenseTables { stepper: Stepper::new(shape), estimates, graphs });
        }
        Ok(runner)
    }

    /// One search with its moves and every counter.
    pub fn run(&self, search: &Search, start: &Board, budget: Budget) -> Result<Run> {
        match &self.estimator {
            Estimator::Additive(additive) if IdaKernel::suits(search, start.shape()) => {
                let kernel = IdaKernel::new(search, additive, start.shape());
                Ok(kernel.run(start, additive.estimate(start.tiles()), budget))
            }
            _ => self.run_plainly(search, start, budget, None),
        }
    }

    /// The plain loop, which every fast path is tested against.
    pub fn run_plainly(&self, search: &Search, start: &Board, budget: Budget, trace: Option<&mut Trace>) -> Result<Run> {
        if search.algorithm.deepens() {
            let home = self.goal.blank();
            let is_goal = |tiles: &[u8], blank, _, _: &Counters| blank == home && tiles == self.goal.tiles();
            return Deepening::new(search, &self.estimator, start, trace).run(budget, is_goal);
        }
        let mut space = Interned::new(start.shape(), &self.estimator);
        match trace {
            Some(trace) => self.run_on(&mut space, search, start, budget, trace),
            None => self.run_on(&mut space, search, start, budget, &mut ()),
        }
    }

    fn run_on<S: Space, O>(&self, space: &mut S, search: &Search, start: &Board, budget: Budget, onlooker: &mut O) -> Result<Run>
    where
        O: Onlooker<S, VecDeque<Node>> + Onlooker<S, Vec<Node>> + Onlooker<S, Heap>,
    {
        fn run<S: Space, F: Frontier>(
            (space, search, frontier): (&mut S, &Search, F),
            [start, goal]: [u32; 2],
            budget: Budget,
            onlooker: &mut impl Onlooker<S, F>,
        ) -> Result<Run> {
            let mut engine = Engine::new(search, frontier, DepthMarks::default(), true);
            let mut is_goal = |_: &S, node: Node, _: &Counters| node.state == goal;
            Ok(match engine.run(space, start, budget, &mut is_goal, onlooker)? {
                (End::Found(node), counters) => counters.run(Outcome::Solved, engine.moves_to(node)),
                (End::Failed(outcome), counters) => counters.run(outcome, None),
            })
        }
        let ends = [space.state(start), space.state(&self.goal)];
        match search.algorithm {
            Algorithm::Bibfs => Bidirectional::new(search).run(space, ends, budget, onlooker),
            Algorithm::Bfs => run((space, search, VecDeque::new()), ends, budget, onlooker),
            Algorithm::Dfs => run((space, search, Vec::new()), ends, budget, onlooker),
            _ => run((space, search, Heap::new(search.ties)), ends, budget, onlooker),
        }
    }

    /// A workspace for running `search` again and again.
    pub fn worker<'a>(&'a self, search: &'a Search) -> Worker<'a> {
        let shape = self.goal.shape();
        match (&self.estimator, &self.dense) {
            (Estimator::Additive(additive), _) if IdaKernel::suits(search, shape) => {
                let kernel = IdaKernel::new(search, additive, shape);
                Box::new(move |start, budget| Ok(kernel.run(start, additive.estimate(start.tiles()), budget).row()))
            }
            _ if search.algorithm.deepens() => {
                Box::new(move |start, budget| Ok(self.run_plainly(search, start, budget, None)?.row()))
            }
            (Estimator::Additive(additive), Some(dense)) if !dense.graphs.is_empty() => {
                let mut layered = Layered::new(search, additive, &dense.stepper);
                Box::new(move |start, budget| {
                    let blank = start.blank();
                    let graph = dense.graphs[blank].get_or_init(|| StartGraph::new(&dense.stepper, blank, search.order));
                    Ok(layered.run(graph, start, additive.estimate(start.tiles()), budget.max_nodes))
                })
            }
            (_, Some(DenseTables { stepper, estimates, .. })) => self.worker_on(Dense { stepper, estimates }, search),
            (_, None) => self.worker_on(Interned::new(shape, &self.estimator), search),
        }
    }

    fn worker_on<'a>(&'a self, mut space: impl Space + Send + 'a, search: &'a Search) -> Worker<'a> {
        match search.algorithm {
            Algorithm::Bibfs => {
                let mut both = Bidirectional::new(search);
                Box::new(move |start, budget| {
                    space.reset();
                    let ends = [space.state(start), space.state(&self.goal)];
                    Ok(both.run(&mut space, ends, budget, &mut ())?.row())
                })
            }
            Algorithm::Bfs => self.looping(space, search, VecDeque::new()),
            Algorithm::Dfs => self.looping(space, search, Vec::new()),
            _ if Buckets::suit(search) => self.looping(space, search, Buckets::new(search.ties)),
            _ => self.looping(space, search, Heap::new(search.ties)),
        }
    }

    fn looping<'a, S: Space + Send + 'a>(&'a self, mut space: S, search: &'a Search, frontier: impl Frontier + Send + 'a) -> Worker<'a> {
        let mut engine = Engine::new(search, frontier, DepthMarks::default(), false);
        Box::new(move |start, budget| {
            space.reset();
            let (start, goal) = (space.state(start), space.state(&self.goal));
            let mut is_goal = |_: &S, node: Node, _: &Counters| node.state == goal;
            Ok(match engine.run(&mut space, start, budget, &mut is_goal, &mut ())? {
                (End::Found(node), counters) => counters.row(Outcome::Solved, node.g),
                (End::Failed(outcome), counters) => counters.row(outcome, 0),
            })
        })
    }
}
