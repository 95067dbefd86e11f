//! A blind search from every start that has the blank in one cell, in a single run.
//!
//! A blind search never looks at the labels, so all those starts make the same moves, and only
//! the place of the goal differs. For each board that meets the goal, each state with that
//! blank stands for it in exactly one start. A start's result is the counters at the moment when
//! such a state is first tested.

use crate::error::Result;
use crate::heuristic::{Estimates, Heuristic, built_in};
use crate::numbers::narrow;
use crate::puzzle::{Board, Problem, Tariff};
use crate::rank::{Indexer, Order, Stepper, split};
use crate::search::algorithms::{Bound, Discipline};
use crate::search::deepening::Deepening;
use crate::search::engine::{End, Engine, Keep, Unobserved};
use crate::search::frontier::Frontier;
use crate::search::gait::Gait;
use crate::search::heap::Heap;
use crate::search::marks::{DepthMarks, FlagMarks, Marks, UNMARKED};
use crate::search::pace::{Pace, UnitSlides};
use crate::search::result::{Counters, Outlay};
use crate::search::space::Dense;
use crate::search::{Limits, Outcome, Prune, Row, Search, Traversal};
use std::collections::VecDeque;
use std::ops::ControlFlow;

/// Is given a start's index, board and result, and says whether it wants more.
type StartSink<'a> = &'a mut dyn FnMut(u64, Board, Row) -> ControlFlow<()>;

/// One search's sweeps, for each cell of the blank.
pub(crate) struct Sweeper<'a> {
    search: Search,
    traversal: Traversal,
    problem: &'a Problem,
    indexer: Indexer,
    stepper: Stepper,
    /// By the blank's cell, the tile order of each board that meets the goal.
    goal_orders: Vec<Vec<Order>>,
}

impl<'a> Sweeper<'a> {
    pub fn new(search: &Search, traversal: Traversal, problem: &'a Problem) -> Self {
        let mut search = search.clone();
        // Breadth first, a state is never reached again in fewer moves.
        let is_breadth_first = traversal == Traversal::Frontier(Discipline::Oldest);
        if is_breadth_first && search.prune == Prune::Improve && problem.assumptions().cost_is_depth
        {
            search.prune = Prune::Seen;
        }
        let mut goal_orders = vec![Vec::new(); problem.shape().cells()];
        for goal in problem.target().boards() {
            let (blank, order) = split(goal.tiles());
            goal_orders[blank].push(order);
        }
        Sweeper {
            search,
            traversal,
            problem,
            indexer: Indexer::of(problem),
            stepper: Stepper::new(problem.shape()),
            goal_orders,
        }
    }

    /// Gives `sink` every start with the blank in cell `blank`, until it has had enough.
    pub fn sweep(&self, blank: usize, limits: &Limits, sink: StartSink) -> Result<()> {
        let tariff = &self.problem.tariff();
        if tariff.ignores_labels {
            return self.sweep_at(
                (!self.problem.cost().is_unit()).then_some(tariff),
                blank,
                limits,
                sink,
            );
        }
        // The starts make the same moves, but with other tiles. So for each place in a start's order, a sweep
        // counts how often the tile from there slides.
        let per_blank = self.indexer.per_blank();
        let _memory = limits.stage.budget.reserve("a search", 4 * per_blank)?;
        let mut costs = vec![0; narrow(per_blank)];
        let offset = |index| narrow::<usize>(index % per_blank);
        for place in 0..self.indexer.tile_count() {
            let counting = tariff.repriced(|tile| u8::from(usize::from(tile) == place + 1));
            self.sweep_at(Some(&counting), blank, limits, &mut |index, start, row| {
                let tile = start.tiles()[place + usize::from(place >= blank)];
                costs[offset(index)] += row.cost * tariff.cheapest_of(tile);
                ControlFlow::Continue(())
            })?;
        }
        self.sweep_at(None, blank, limits, &mut |index, start, row| {
            sink(index, start, Row { cost: costs[offset(index)], ..row })
        })
    }

    /// Without a tariff, each slide costs 1.
    fn sweep_at(
        &self,
        tariff: Option<&Tariff>,
        blank: usize,
        limits: &Limits,
        sink: StartSink,
    ) -> Result<()> {
        let budget = &limits.stage.budget;
        let per_blank = self.indexer.per_blank();
        let settled = FlagMarks::new(narrow(per_blank), budget)?;
        let mut starts =
            OpenStarts { sweeper: self, blank, settled, open: per_blank, limits, sink };
        let prune = self.search.prune;
        let unreached = match (self.traversal, tariff) {
            (Traversal::Deepening(bound), _) => starts.deepen(bound, tariff)?,
            (Traversal::Frontier(discipline), Some(tariff)) => {
                starts.search(discipline, tariff, DepthMarks::default())?
            }
            (Traversal::Frontier(discipline), None)
                if prune.compares_costs() || prune == Prune::Path =>
            {
                starts.search(discipline, UnitSlides, DepthMarks::default())?
            }
            (Traversal::Frontier(discipline), None) => starts.search(
                discipline,
                UnitSlides,
                FlagMarks::new(self.stepper.states(), budget)?,
            )?,
        };

        if starts.open == 0 {
            return Ok(());
        }
        let offsets = starts.settled.unmarked().take_while(|&offset| (offset as u64) < per_blank);
        for offset in offsets {
            limits.stage.check_cancel()?;
            let index = blank as u64 * per_blank + offset as u64;
            if (starts.sink)(index, self.indexer.board(index), unreached).is_break() {
                break;
            }
        }
        Ok(())
    }
}

/// Keeps track of which starts have their result.
struct OpenStarts<'a> {
    sweeper: &'a Sweeper<'a>,
    /// The blank's cell in the starts.
    blank: usize,
    /// By a start's index, less that of the first.
    settled: FlagMarks,
    /// How many results are still wanted.
    open: u64,
    limits: &'a Limits<'a>,
    sink: StartSink<'a>,
}

impl OpenStarts<'_> {
    /// Settles the starts for which a state is a goal. It has its blank in this cell and its tiles in this
    /// `order`, where the sweep's own start has them ascending. Says whether they were the last.
    #[inline(always)]
    fn test(
        &mut self,
        blank: usize,
        order: impl FnOnce() -> Order,
        outlay: Outlay,
        counters: &Counters,
    ) -> bool {
        let goal_orders = &self.sweeper.goal_orders[blank];
        !goal_orders.is_empty() && self.settle(order(), goal_orders, outlay, counters)
    }

    fn settle(
        &mut self,
        order: Order,
        goal_orders: &[Order],
        outlay: Outlay,
        counters: &Counters,
    ) -> bool {
        let indexer = self.sweeper.indexer;
        for &goal_order in goal_orders {
            let start = order.relabelling(goal_order, indexer.tile_count());
            let offset = indexer.index_of_parts(0, start);
            if self.settled.get(narrow(offset)) != UNMARKED {
                continue;
            }
            self.settled.set(narrow(offset), 0);
            self.open -= 1;
            let index = self.blank as u64 * indexer.per_blank() + offset;
            if (self.sink)(
                index,
                indexer.join(self.blank, start),
                counters.row(Outcome::Solved, outlay),
            )
            .is_break()
            {
                self.open = 0;
                break;
            }
        }
        self.open == 0
    }

    /// Like [`OpenStarts::search`], it gives the result of the starts whose goal was never tested.
    fn deepen(&mut self, bound: Bound, tariff: Option<&Tariff>) -> Result<Row> {
        let Sweeper { search, problem, indexer, .. } = self.sweeper;
        let limits = self.limits;
        let start = indexer.join(self.blank, Order::ascending(indexer.tile_count()));
        let zero = Heuristic::built_in(&built_in::zero::HEURISTIC);
        let zero = Estimates::new(zero.prepare(problem, &limits.stage)?);
        let tariff = tariff.cloned().unwrap_or_else(|| problem.at_unit_cost().tariff());
        let gait = Gait::new(search, problem, tariff);
        let is_last = |tiles: &[u8], blank, outlay, counters: &Counters| {
            self.test(blank, || split(tiles).1, outlay, counters)
        };
        let deepening =
            Deepening::new(search, bound, &gait, zero.evaluator(&limits.stage), &start, None);
        Ok(deepening.run(limits, is_last)?.row())
    }

    /// Gives the result of the starts whose goal was never tested.
    fn search(
        &mut self,
        discipline: Discipline,
        pace: impl Pace,
        marks: impl Marks,
    ) -> Result<Row> {
        match discipline {
            Discipline::Oldest => self.run(pace, VecDeque::new(), marks),
            Discipline::Newest => self.run(pace, Vec::new(), marks),
            Discipline::Best(_) => self.run(pace, Heap::new(&self.sweeper.search), marks),
        }
    }

    fn run(&mut self, pace: impl Pace, frontier: impl Frontier, marks: impl Marks) -> Result<Row> {
        let Sweeper { search, stepper, indexer, .. } = self.sweeper;
        let limits = self.limits;
        let mut engine = Engine::new(search, pace, frontier, marks, Keep::Counters);
        let mut space = Dense { stepper, indexer: *indexer, estimates: None, unit: 1 };
        // The tiles ascend, so their rank is 0 and the code is the blank's cell.
        let start = narrow(self.blank);
        let mut is_last = |_: &Dense, state, outlay, counters: &Counters| {
            self.test(Stepper::blank(state), || stepper.order(state), outlay, counters)
        };
        Ok(match engine.run(&mut space, start, limits, &mut is_last, &mut Unobserved)? {
            (End::Failed(outcome), counters) => counters.row(outcome, Outlay::default()),
            (End::Found(_), _) => Row::default(),
        })
    }
}
