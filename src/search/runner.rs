//! Runs one search from given starts, by the plain loop or the fastest path that suits it.

use super::bidirectional::Bidirectional;
use super::deepening::Deepening;
use super::engine::{End, Engine};
use super::frontier::{Buckets, Frontier, Heap, Node};
use super::ida_kernel::IdaKernel;
use super::job::{Job, Workspace};
use super::layered::{Layered, StartGraph};
use super::marks::DepthMarks;
use super::packed::{MAX_PACKED_CELLS, Packed};
use super::result::Counters;
use super::space::{Dense, Interned, Space};
use super::{Algorithm, Budget, Outcome, Row, Run, Search, Trace};
use crate::error::Result;
use crate::heuristic::{Estimator, Heuristic};
use crate::machine::Reservation;
use crate::puzzle::Board;
use crate::rank::{Indexer, Stepper};
use rayon::prelude::*;
use std::collections::VecDeque;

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
    graphs: Vec<StartGraph>,
    _memory: Reservation,
}

/// A search from any solvable start, with one thread's workspace.
pub(crate) type Worker<'a> = Box<dyn FnMut(&Board, Budget) -> Result<Row> + Send + 'a>;

impl Runner {
    pub fn new(heuristic: &Heuristic, goal: &Board) -> Result<Runner> {
        Ok(Runner { goal: goal.clone(), estimator: Estimator::new(heuristic, goal)?, dense: None })
    }

    /// With the tables that pay when `search` is to run from many starts.
    pub fn for_many(search: &Search, goal: &Board) -> Result<Runner> {
        let shape = goal.shape();
        if !Layered::suits(search, shape) {
            return Runner::with_estimates(search, goal, MAX_DENSE_CELLS);
        }
        let stepper = Stepper::new(shape);
        // Each thread first needs room to number the states, and then as much to search them.
        let graphs = 16 * stepper.states() * shape.cells();
        let threads = rayon::current_num_threads() * Layered::bytes(stepper.states());
        let _memory = Reservation::new("numbering the states", (graphs + threads) as u64)?;
        let graph = |blank| StartGraph::new(&stepper, blank, search.order);
        let graphs = (0..shape.cells()).into_par_iter().with_max_len(1).map(graph).collect();
        let dense = Some(DenseTables { stepper, estimates: Vec::new(), graphs, _memory });
        Ok(Runner { dense, ..Runner::new(&search.heuristic, goal)? })
    }

    /// With the tables that pay when many searches with this one's heuristic are to run.
    pub fn for_variants(search: &Search, goal: &Board) -> Result<Runner> {
        Runner::with_estimates(search, goal, MAX_DENSE_CELLS - 1)
    }

    fn with_estimates(search: &Search, goal: &Board, max_cells: usize) -> Result<Runner> {
        let mut runner = Runner::new(&search.heuristic, goal)?;
        if goal.shape().cells() <= max_cells && !search.algorithm.deepens() {
            let indexer = Indexer::new(goal);
            let indices =
                0..if search.algorithm.is_informed() { indexer.states() as usize } else { 0 };
            let _memory = Reservation::new("holding the estimates", 4 * indices.len() as u64)?;
            let estimate = |index| runner.estimator.estimate(indexer.board(index as u64).tiles());
            let estimates = indices.into_par_iter().map(estimate).collect();
            runner.dense = Some(DenseTables {
                stepper: Stepper::new(goal.shape()),
                estimates,
                graphs: Vec::new(),
                _memory,
            });
        }
        Ok(runner)
    }

    /// One search with its moves and every counter.
    pub fn run(&self, search: &Search, start: &Board, budget: Budget) -> Result<Run> {
        self.run_in(&mut Workspace::default(), search, start, budget)
    }

    pub fn run_in(
        &self,
        workspace: &mut Workspace,
        search: &Search,
        start: &Board,
        budget: Budget,
    ) -> Result<Run> {
        let (shape, ends) = (start.shape(), [start, &self.goal]);
        match (&self.estimator, &self.dense) {
            (Estimator::Additive(additive), _) if IdaKernel::suits(search, shape) => {
                let kernel = IdaKernel::new(search, additive, shape);
                Ok(kernel.run(start, additive.estimate(start.tiles()), budget))
            }
            (_, Some(DenseTables { stepper, estimates, graphs, .. })) if graphs.is_empty() => {
                Job::new(Dense { stepper, estimates }, search, ends, budget).run_quickly(workspace)
            }
            _ if shape.cells() <= MAX_PACKED_CELLS && !search.algorithm.deepens() => {
                Job::new(Packed::new(shape, &self.estimator), search, ends, budget)
                    .run_quickly(workspace)
            }
            _ => self.run_plainly(search, start, budget, None),
        }
    }

    /// The plain loop, which every fast path is tested against.
    pub fn run_plainly(
        &self,
        search: &Search,
        start: &Board,
        budget: Budget,
        trace: Option<&mut Trace>,
    ) -> Result<Run> {
        if search.algorithm.deepens() {
            let home = self.goal.blank();
            let is_goal =
                |tiles: &[u8], blank, _, _: &Counters| blank == home && tiles == self.goal.tiles();
            return Deepening::new(search, &self.estimator, start, trace).run(budget, is_goal);
        }
        let mut job = Job::new(
            Interned::new(start.shape(), &self.estimator),
            search,
            [start, &self.goal],
            budget,
        );
        match trace {
            Some(trace) => job.run_plainly(&mut Workspace::default(), trace),
            None => job.run_plainly(&mut Workspace::default(), &mut ()),
        }
    }

    /// A workspace for running `search` again and again.
    pub fn worker<'a>(&'a self, search: &'a Search) -> Worker<'a> {
        let shape = self.goal.shape();
        match (&self.estimator, &self.dense) {
            (Estimator::Additive(additive), _) if IdaKernel::suits(search, shape) => {
                let kernel = IdaKernel::new(search, additive, shape);
                Box::new(move |start, budget| {
                    Ok(kernel.run(start, additive.estimate(start.tiles()), budget).row())
                })
            }
            _ if search.algorithm.deepens() => Box::new(move |start, budget| {
                Ok(self.run_plainly(search, start, budget, None)?.row())
            }),
            (Estimator::Additive(additive), Some(dense)) if !dense.graphs.is_empty() => {
                let mut layered = Layered::new(search, additive, &dense.stepper);
                Box::new(move |start, budget| {
                    let graph = &dense.graphs[start.blank()];
                    Ok(layered.run(
                        graph,
                        start,
                        additive.estimate(start.tiles()),
                        budget.max_nodes,
                    ))
                })
            }
            (_, Some(DenseTables { stepper, estimates, .. })) => {
                self.worker_on(Dense { stepper, estimates }, search)
            }
            _ if shape.cells() <= MAX_PACKED_CELLS => {
                self.worker_on(Packed::new(shape, &self.estimator), search)
            }
            _ => self.worker_on(Interned::new(shape, &self.estimator), search),
        }
    }

    fn worker_on<'a>(
        &'a self,
        mut space: impl Space + Send + 'a,
        search: &'a Search,
    ) -> Worker<'a> {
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

    fn looping<'a, S: Space + Send + 'a>(
        &'a self,
        mut space: S,
        search: &'a Search,
        frontier: impl Frontier + Send + 'a,
    ) -> Worker<'a> {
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
