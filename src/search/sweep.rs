//! A blind search from every start that has the blank in one cell, in a single run.
//!
//! A blind search never looks at the labels, so all those starts make the same moves, and only
//! the place of the goal differs. Each state with the blank at home is the goal of exactly one
//! start, whose result is the counters at the moment when that state is first tested.

use super::deepening::Deepening;
use super::engine::{End, Engine};
use super::frontier::{Frontier, Heap, Node};
use super::marks::{DepthMarks, FlagMarks, Marks, UNMARKED};
use super::result::Counters;
use super::space::Dense;
use super::{Algorithm, Budget, Outcome, Prune, Row, Search};
use crate::error::Result;
use crate::heuristic::{Estimator, Heuristic, Name};
use crate::puzzle::Board;
use crate::rank::{Indexer, Order, Stepper, split};
use std::collections::VecDeque;

/// Gives `sink` the index, board and result of every start with the blank in cell `blank`,
/// until it says that it has had enough.
pub(crate) fn sweep(
    search: &Search,
    goal: &Board,
    stepper: &Stepper,
    blank: usize,
    budget: Budget,
    sink: &mut dyn FnMut(u64, Board, Row) -> bool,
) -> Result<()> {
    let indexer = Indexer::new(goal);
    let (home, goal_order) = split(goal.tiles());
    let per_blank = indexer.per_blank();
    let settled = FlagMarks::new(per_blank as usize)?;
    let mut ledger = Ledger { indexer, blank, home, goal_order, settled, open: per_blank, sink };
    let states = stepper.states();
    let flags_do = search.prune != Prune::Path
        && (search.prune != Prune::Improve || search.algorithm == Algorithm::Bfs);
    // Breadth first, a state is never reached again in fewer moves.
    let mut rules = search.clone();
    if (search.algorithm, search.prune) == (Algorithm::Bfs, Prune::Improve) {
        rules.prune = Prune::Seen;
    }
    let unreached = if search.algorithm.deepens() {
        ledger.deepen(search, goal, budget)?
    } else if flags_do {
        ledger.search(&rules, stepper, FlagMarks::new(states)?, budget)?
    } else {
        ledger.search(&rules, stepper, DepthMarks::default(), budget)?
    };
    for offset in ledger.settled.unmarked().map(|it| it as u64).take_while(|&it| it < per_blank) {
        let index = blank as u64 * per_blank + offset;
        if ledger.open == 0 || (ledger.sink)(index, indexer.board(index), unreached) {
            break;
        }
    }
    Ok(())
}

/// Keeps track of which starts have their result.
struct Ledger<'a> {
    indexer: Indexer,
    blank: usize,
    home: usize,
    goal_order: Order,
    settled: FlagMarks,
    open: u64,
    sink: &'a mut dyn FnMut(u64, Board, Row) -> bool,
}

impl Ledger<'_> {
    /// Settles the start whose goal has the tiles in this `order`, where the sweep's own start
    /// has them ascending. Says whether it was the last.
    fn settle(&mut self, order: Order, length: u32, counters: &Counters) -> bool {
        let tiles = self.indexer.tile_count();
        let start = order.relabelling(self.goal_order, tiles);
        let offset = start.rank(tiles) / 2;
        if self.settled.get(offset as usize) == UNMARKED {
            self.settled.set(offset as usize, 0);
            self.open -= 1;
            let index = self.blank as u64 * self.indexer.per_blank() + offset;
            let row = counters.row(Outcome::Solved, length);
            if (self.sink)(index, self.indexer.join(self.blank, start), row) {
                self.open = 0;
            }
        }
        self.open == 0
    }

    fn deepen(&mut self, search: &Search, goal: &Board, budget: Budget) -> Result<Row> {
        let start = self.indexer.join(self.blank, Order::ascending(self.indexer.tile_count()));
        let zero = Estimator::new(&Heuristic::named(Name::Zero), goal)?;
        let is_last = |tiles: &[u8], blank, depth, counters: &Counters| {
            blank == self.home && self.settle(split(tiles).1, depth, counters)
        };
        Ok(Deepening::new(search, &zero, &start, None).run(budget, is_last)?.row())
    }

    fn search(
        &mut self,
        search: &Search,
        stepper: &Stepper,
        marks: impl Marks,
        budget: Budget,
    ) -> Result<Row> {
        match search.algorithm {
            Algorithm::Bfs => {
                self.run(Engine::new(search, VecDeque::new(), marks, false), stepper, budget)
            }
            Algorithm::Dfs => {
                self.run(Engine::new(search, Vec::new(), marks, false), stepper, budget)
            }
            _ => {
                self.run(Engine::new(search, Heap::new(search.ties), marks, false), stepper, budget)
            }
        }
    }

    /// Gives the result of the starts whose goal was never tested.
    fn run(
        &mut self,
        mut engine: Engine<impl Frontier, impl Marks>,
        stepper: &Stepper,
        budget: Budget,
    ) -> Result<Row> {
        let start = self.blank as u32;
        let mut is_last = |_: &Dense, node: Node, counters: &Counters| {
            Stepper::blank(node.state) == self.home
                && self.settle(stepper.order(node.state), node.g, counters)
        };
        let mut space = Dense { stepper, estimates: &[] };
        Ok(match engine.run(&mut space, start, budget, &mut is_last, &mut ())? {
            (End::Failed(outcome), counters) => counters.row(outcome, 0),
            (End::Found(_), _) => Row::default(),
        })
    }
}
