//! Runs one search from many starts, by the cheapest method that gives the exact counts.

use crate::error::Result;
use crate::progress::Meter;
use crate::puzzle::Board;
use crate::rank::{Indexer, Stepper};
use crate::search::{Budget, Row, Runner, Search, Walks, sweep};
use crate::table::Depths;
use rayon::prelude::*;
use std::sync::Mutex;

#[derive(Clone)]
pub(super) struct Start {
    pub board: Board,
    pub distance: u32,
    /// Its index in a whole space, or its place in a list.
    pub position: u64,
}

enum Method<'a> {
    Counted(Walks<'a>, &'a Depths),
    Swept(Stepper),
    Searched(Box<Runner>),
}

pub(super) struct Referee<'a> {
    search: &'a Search,
    goal: &'a Board,
    max_nodes: Option<u64>,
    method: Method<'a>,
}

/// About what a start costs each method, for the progress bar.
pub(super) fn weight(search: &Search, has_depths: bool) -> u64 {
    if has_depths && search.is_blind() { 1 } else { 50 }
}

impl<'a> Referee<'a> {
    pub fn new(
        search: &'a Search,
        goal: &'a Board,
        depths: Option<&'a Depths>,
        max_nodes: Option<u64>,
    ) -> Result<Self> {
        let method = match depths {
            Some(depths) if search.counts_walks() => {
                Method::Counted(Walks::new(search, goal.shape()), depths)
            }
            Some(_) if search.is_blind() => Method::Swept(Stepper::new(goal.shape())),
            _ => Method::Searched(Box::new(Runner::for_many(search, goal)?)),
        };
        Ok(Referee { search, goal, max_nodes, method })
    }

    fn budget(&self) -> Budget<'static> {
        Budget::new(
            self.max_nodes.unwrap_or_else(|| self.search.default_max_nodes(self.goal.shape())),
        )
    }

    pub fn sweeps(&self) -> bool {
        matches!(self.method, Method::Swept(_))
    }

    /// If the search [sweeps](Referee::sweeps), gives `sink` the index, board and result of the
    /// starts with the blank in one cell, until it says that it has had enough.
    pub fn sweep(&self, blank: usize, sink: &mut dyn FnMut(u64, Board, Row) -> bool) -> Result<()> {
        let Method::Swept(stepper) = &self.method else { return Ok(()) };
        sweep(self.search, self.goal, stepper, blank, self.budget(), sink)
    }

    pub fn rows(&self, starts: &[Start], meter: &Meter) -> Result<Vec<Row>> {
        let mut rows = vec![Row::default(); starts.len()];
        let chunk =
            (starts.len() / 512).clamp(1, if self.goal.tiles().len() > 9 { 16 } else { 128 });
        let chunks = rows.par_chunks_mut(chunk).zip(starts.par_chunks(chunk)).with_max_len(1);
        match &self.method {
            Method::Swept(_) => self.sweep_into(&mut rows, starts, meter)?,
            Method::Counted(walks, depths) => chunks.for_each(|(rows, starts)| {
                for (row, Start { board, .. }) in rows.iter_mut().zip(starts) {
                    let solution = depths.first_solution(board.tiles(), self.search.order);
                    *row = walks.run(board.blank(), &solution, self.max_nodes).row();
                }
                meter.add(starts.len() as u64);
            }),
            Method::Searched(runner) => {
                let (idle, budget) = (Mutex::new(Vec::new()), self.budget());
                let idle = || idle.lock().expect("no thread panics with the lock");
                chunks.try_for_each(|(rows, starts)| -> Result<()> {
                    let worker = idle().pop();
                    let mut worker = worker.unwrap_or_else(|| runner.worker(self.search));
                    for (row, start) in rows.iter_mut().zip(starts) {
                        *row = worker(&start.board, budget)?;
                    }
                    idle().push(worker);
                    meter.add(starts.len() as u64 * weight(self.search, false));
                    Ok(())
                })?;
            }
        }
        Ok(rows)
    }

    fn sweep_into(&self, rows: &mut [Row], starts: &[Start], meter: &Meter) -> Result<()> {
        let indexer = Indexer::new(self.goal);
        let mut wanted: Vec<_> =
            starts.iter().map(|it| indexer.index(it.board.tiles())).zip(rows).collect();
        wanted.par_sort_unstable_by_key(|it| it.0);
        let per_blank = indexer.per_blank();
        let groups: Vec<_> =
            wanted.chunk_by_mut(|a, b| a.0 / per_blank == b.0 / per_blank).collect();
        groups.into_par_iter().with_max_len(1).try_for_each(|group| {
            let mut open = group.len();
            self.sweep((group[0].0 / per_blank) as usize, &mut |index, _, row| {
                let first = group.partition_point(|it| it.0 < index);
                for (_, slot) in group[first..].iter_mut().take_while(|it| it.0 == index) {
                    (**slot, open) = (row, open - 1);
                }
                open == 0
            })?;
            meter.add(group.len() as u64);
            Ok(())
        })
    }
}
