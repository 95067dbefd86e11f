//! IDA* that finds the alphabetically first optimal solution, so that neither the guide nor
//! the number of threads bears on the answer.

use super::guides::Guide;
use super::{Event, Listener};
use crate::error::Result;
use crate::puzzle::{Board, Move, Neighbours};
use rayon::prelude::*;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

const NODES_PER_CHECK: u64 = 1 << 11;
/// Enough subtrees that the threads finish together.
const SUBTREES: usize = 2048;
/// The search recurses, and this depth fits any thread's stack.
const MAX_BOUND: u32 = 4000;

/// How far the search for one board has come.
pub(super) struct Proof {
    /// No solution is shorter.
    pub bound: u32,
    pub moves: Option<Vec<Move>>,
    /// `None` for no limit.
    pub time_left: Option<Duration>,
}

#[derive(Clone, Copy)]
pub(super) enum Effort<'a> {
    /// One thread, and about this many nodes.
    Nodes(u64),
    /// Every thread, until the time is up.
    Full(&'a Listener),
}

#[derive(Clone)]
struct Subtree<S> {
    state: S,
    blank: usize,
    moves: Vec<Move>,
}

/// What the threads of one search share.
struct Watch<'a> {
    effort: Effort<'a>,
    started: Instant,
    time_left: Option<Duration>,
    bound: u32,
    nodes: AtomicU64,
    /// The first subtree known to hold a solution.
    first_solved: AtomicUsize,
}

struct Descent<'a, G> {
    guide: &'a G,
    neighbours: &'a Neighbours,
    watch: &'a Watch<'a>,
    subtree: usize,
    nodes: u64,
    /// The solution from its end, or `None` while there is none.
    moves: Option<Vec<Move>>,
}

impl Proof {
    pub fn advance<G: Guide>(&mut self, guide: &G, board: &Board, effort: Effort) -> Result<()> {
        let (state, estimate) = guide.start(board)?;
        let neighbours = board.shape().neighbours();
        let root = Subtree { state, blank: board.blank(), moves: Vec::new() };
        let mut watch = Watch {
            effort,
            started: Instant::now(),
            time_left: self.time_left,
            bound: self.bound.max(estimate),
            nodes: AtomicU64::new(0),
            first_solved: AtomicUsize::new(usize::MAX),
        };
        while watch.bound <= MAX_BOUND {
            self.moves = iterate(guide, &neighbours, &root, &watch);
            if self.moves.is_some() || watch.is_spent() {
                break;
            }
            watch.bound += 2;
        }
        self.bound = watch.bound;
        self.time_left = self.time_left.map(|it| it.saturating_sub(watch.started.elapsed()));
        Ok(())
    }
}

/// Looks for a solution of exactly the bound's length.
fn iterate<G: Guide>(
    guide: &G,
    neighbours: &Neighbours,
    root: &Subtree<G::State>,
    watch: &Watch,
) -> Option<Vec<Move>> {
    let search = |(subtree, mut top): (usize, Subtree<G::State>)| {
        let mut descent = Descent { guide, neighbours, watch, subtree, nodes: 0, moves: None };
        if !descent.should_stop() {
            let room = watch.bound - top.moves.len() as u32;
            descent.visit(
                &mut top.state,
                top.blank,
                top.moves.last().map(|it| it.opposite()),
                room,
            );
        }
        watch.nodes.fetch_add(descent.nodes % NODES_PER_CHECK, Relaxed);
        top.moves.extend(descent.moves?.into_iter().rev());
        watch.first_solved.fetch_min(subtree, Relaxed);
        Some((subtree, top.moves))
    };
    let found = match watch.effort {
        Effort::Nodes(_) => search((0, root.clone())),
        Effort::Full(_) => {
            let subtrees = split(guide, neighbours, root, watch.bound).into_iter().enumerate();
            subtrees.par_bridge().filter_map(search).min()
        }
    };
    found.map(|(_, moves)| moves)
}

/// The nodes at the first depth that has enough of them, in alphabetical order.
fn split<G: Guide>(
    guide: &G,
    neighbours: &Neighbours,
    root: &Subtree<G::State>,
    bound: u32,
) -> Vec<Subtree<G::State>> {
    let mut level = vec![root.clone()];
    for room in (0..bound).rev() {
        if level.len() >= SUBTREES {
            break;
        }
        for Subtree { mut state, blank, moves } in std::mem::take(&mut level) {
            for (direction, to) in Move::ALL.into_iter().zip(neighbours[blank]) {
                let Some(to) = to.filter(|_| moves.last() != Some(&direction.opposite())) else {
                    continue;
                };
                guide.descend(&mut state, (blank, to.into()), room, |state| {
                    let moves = [&moves[..], &[direction]].concat();
                    level.push(Subtree { state: state.clone(), blank: to.into(), moves });
                    false
                });
            }
        }
    }
    level
}

impl Watch<'_> {
    fn is_spent(&self) -> bool {
        let nodes = self.nodes.load(Relaxed);
        // A board that takes next to no search is solved under any time limit.
        let is_late = nodes >= NODES_PER_CHECK
            && self.time_left.is_some_and(|it| self.started.elapsed() >= it);
        is_late || matches!(self.effort, Effort::Nodes(most) if nodes >= most)
    }
}

impl<G: Guide> Descent<'_, G> {
    /// Says whether the search is over, with a solution or without.
    fn visit(&mut self, state: &mut G::State, blank: usize, back: Option<Move>, room: u32) -> bool {
        if room == 0 {
            self.moves = Some(Vec::new());
            return true;
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_CHECK) && self.report() {
            return true;
        }
        let guide = self.guide;
        for (direction, to) in Move::ALL.into_iter().zip(self.neighbours[blank]) {
            let Some(to) = to.filter(|_| Some(direction) != back).map(usize::from) else {
                continue;
            };
            let inner =
                |state: &mut G::State| self.visit(state, to, Some(direction.opposite()), room - 1);
            if guide.descend(state, (blank, to), room - 1, inner) {
                self.moves.iter_mut().for_each(|moves| moves.push(direction));
                return true;
            }
        }
        false
    }

    /// Adds to the shared count, and says whether to stop.
    #[cold]
    fn report(&self) -> bool {
        let watch = self.watch;
        let nodes = watch.nodes.fetch_add(NODES_PER_CHECK, Relaxed);
        if let (Effort::Full(listener), 0) = (watch.effort, nodes / NODES_PER_CHECK % 64) {
            let rate = nodes as f64 / watch.started.elapsed().as_secs_f64();
            listener(Event::Searching { bound: watch.bound, rate });
        }
        self.should_stop()
    }

    fn should_stop(&self) -> bool {
        self.watch.first_solved.load(Relaxed) < self.subtree || self.watch.is_spent()
    }
}
