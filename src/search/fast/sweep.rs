//! A blind search from every start that has the blank in one cell, in a single run.
//!
//! A blind search never looks at the labels, so all those starts make the same moves, and only
//! the place of the goal differs. Each state with the blank at home is the goal of exactly one
//! start, whose result is the counters at the moment when that state is first tested.

use crate::error::Result;
use crate::heuristic::{Estimates, Heuristic, built_in};
use crate::numbers::narrow;
use crate::puzzle::{Board, Problem};
use crate::rank::{Indexer, Order, Stepper, split};
use crate::search::algorithms::{Bound, Discipline};
use crate::search::deepening::Deepening;
use crate::search::engine::{End, Engine, Keep, Unobserved};
use crate::search::frontier::{Frontier, Node};
use crate::search::heap::Heap;
use crate::search::marks::{DepthMarks, FlagMarks, Marks, UNMARKED};
use crate::search::result::Counters;
use crate::search::space::Dense;
use crate::search::{Limits, Outcome, Prune, Row, Search, Traversal};
use std::collections::VecDeque;
use std::ops::ControlFlow;

/// Is given a start's index, board and result, and says whether it wants more.
pub(crate) type StartSink<'a> = &'a mut dyn FnMut(u64, Board, Row) -> ControlFlow<()>;

/// Gives `sink` every start with the blank in cell `blank`, until it has had enough.
pub(crate) fn sweep(
    search: &Search,
    traversal: Traversal,
    problem: &Problem,
    stepper: &Stepper,
    blank: usize,
    limits: &Limits,
    sink: StartSink,
) -> Result<()> {
    let budget = &limits.stage.budget;
    let indexer = Indexer::new(problem.goal());
    let (home, goal_order) = split(problem.goal().tiles());
    let per_blank = indexer.per_blank();
    let settled = FlagMarks::new(narrow(per_blank), budget)?;
    let mut starts =
        OpenStarts { indexer, blank, home, goal_order, settled, open: per_blank, sink };

    let unreached = match traversal {
        Traversal::Deepening(bound) => starts.deepen(search, bound, problem, limits)?,
        Traversal::Frontier(discipline) => {
            // Breadth first, a state is never reached again in fewer moves.
            let mut search = search.clone();
            if discipline == Discipline::Oldest && search.prune == Prune::Improve {
                search.prune = Prune::Seen;
            }
            match search.prune {
                Prune::None
                | Prune::Parent
                | Prune::Seen
                | Prune::Closed
                | Prune::Late
                | Prune::ClosedUnchecked => {
                    let marks = FlagMarks::new(stepper.states(), budget)?;
                    starts.search(&search, discipline, stepper, marks, limits)?
                }
                Prune::Path
                | Prune::Improve
                | Prune::ImproveUnchecked
                | Prune::ImproveClosed
                | Prune::Replace => {
                    starts.search(&search, discipline, stepper, DepthMarks::default(), limits)?
                }
            }
        }
    };

    if starts.open == 0 {
        return Ok(());
    }
    let offsets = starts.settled.unmarked().take_while(|&offset| (offset as u64) < per_blank);
    for offset in offsets {
        limits.stage.check_cancel()?;
        let index = blank as u64 * per_blank + offset as u64;
        if (starts.sink)(index, indexer.board(index), unreached).is_break() {
            break;
        }
    }
    Ok(())
}

/// Keeps track of which starts have their result.
struct OpenStarts<'a> {
    indexer: Indexer,
    /// The blank's cell in the starts.
    blank: usize,
    /// And in the goal.
    home: usize,
    goal_order: Order,
    /// By a start's index, less that of the first.
    settled: FlagMarks,
    /// How many results are still wanted.
    open: u64,
    sink: StartSink<'a>,
}

impl OpenStarts<'_> {
    /// Settles the start whose goal has the tiles in this `order`, where the sweep's own start
    /// has them ascending. Says whether it was the last.
    fn settle(&mut self, order: Order, length: u32, counters: &Counters) -> bool {
        let tiles = self.indexer.tile_count();
        let start = order.relabelling(self.goal_order, tiles);
        let offset = start.rank(tiles) / 2;
        if self.settled.get(narrow(offset)) == UNMARKED {
            self.settled.set(narrow(offset), 0);
            self.open -= 1;
            let index = self.blank as u64 * self.indexer.per_blank() + offset;
            let row = counters.row(Outcome::Solved, length);
            if (self.sink)(index, self.indexer.join(self.blank, start), row).is_break() {
                self.open = 0;
            }
        }
        self.open == 0
    }

    /// Like [`OpenStarts::search`], it gives the result of the starts whose goal was never tested.
    fn deepen(
        &mut self,
        search: &Search,
        bound: Bound,
        problem: &Problem,
        limits: &Limits,
    ) -> Result<Row> {
        let start = self.indexer.join(self.blank, Order::ascending(self.indexer.tile_count()));
        let zero = Heuristic::built_in(&built_in::zero::HEURISTIC);
        let zero = Estimates::new(zero.prepare(problem, &limits.stage)?);
        let is_last = |tiles: &[u8], blank, depth, counters: &Counters| {
            blank == self.home && {
                let (_, order) = split(tiles);
                self.settle(order, depth, counters)
            }
        };
        let deepening = Deepening::new(search, bound, zero.evaluator(&limits.stage), &start, None);
        Ok(deepening.run(limits, is_last)?.row())
    }

    /// Gives the result of the starts whose goal was never tested.
    fn search(
        &mut self,
        search: &Search,
        discipline: Discipline,
        stepper: &Stepper,
        marks: impl Marks,
        limits: &Limits,
    ) -> Result<Row> {
        match discipline {
            Discipline::Oldest => self.run(search, VecDeque::new(), marks, stepper, limits),
            Discipline::Newest => self.run(search, Vec::new(), marks, stepper, limits),
            Discipline::Best(_) => self.run(search, Heap::new(search), marks, stepper, limits),
        }
    }

    fn run(
        &mut self,
        search: &Search,
        frontier: impl Frontier,
        marks: impl Marks,
        stepper: &Stepper,
        limits: &Limits,
    ) -> Result<Row> {
        let mut engine = Engine::new(search, frontier, marks, Keep::Counters);
        let mut space = Dense { stepper, indexer: self.indexer, estimates: None, unit: 1 };
        // The tiles ascend, so their rank is 0 and the code is the blank's cell.
        let start = narrow(self.blank);
        let mut is_last = |_: &Dense, node: Node, counters: &Counters| {
            Stepper::blank(node.state) == self.home
                && self.settle(stepper.order(node.state), node.g, counters)
        };
        Ok(match engine.run(&mut space, start, limits, &mut is_last, &mut Unobserved)? {
            (End::Failed(outcome), counters) => counters.row(outcome, 0),
            (End::Found(_), _) => Row::default(),
        })
    }
}
