//! Finds the boards on which a mistake shows.

use super::draw::{Draw, Pool};
use crate::context::Stage;
use crate::error::Result;
use crate::heuristic::Heuristic;
use crate::jobs::identify::Fault;
use crate::jobs::search::runs_from;
use crate::search::{Key, Run, Search};
use crate::solver::Solver;
use crate::tiles::{Board, Problem};
use std::cmp::Reverse;
use std::ops::RangeInclusive;

/// How a mistake shows on a board.
#[derive(Clone, Copy)]
enum Symptom {
    LongerSolution,
    /// It expands another number of nodes than it would with this heuristic.
    OtherCount(&'static str),
}

/// The mistakes that can be given by name, each with the search that makes it. A* that reopens states
/// hides an overestimate: on 3x3 it gives the shortest solution from every board, though it counts the blank.
const NAMED: [(Fault, &str, Symptom); 4] = [
    (Fault::CountsBlank, "astar:h=manhattan-with-blank,prune=closed", Symptom::LongerSolution),
    (Fault::CountsPairs, "astar:h=linear-conflict-pairs", Symptom::OtherCount("linear-conflict")),
    (Fault::KeepsFirstPath, "astar:prune=seen", Symptom::LongerSolution),
    (Fault::IgnoresG, "greedy", Symptom::LongerSolution),
];
/// A student's order and ties are not known, so a board is tried under each of these.
const ORDERS: [&str; 2] = ["UDLR", "LRUD"];
const TIES: [&str; 5] = ["heapq", "fifo", "board", "g+board", "java"];
/// How many boards are looked through, at least and for each that is wanted.
const LEAST_POOL: u64 = 50_000;
const POOL_PER_BOARD: u64 = 500;
/// The expansions that are spent, at least and for each board that has been found.
const LEAST_NODES: u128 = 20_000_000;
const NODES_PER_BOARD: u128 = 1_000_000;
/// A board that takes more is too hard for a student's program.
const MAX_NODES: u64 = 200_000;
const BATCH: usize = 512;

/// A mistake, as the searches of those who make it.
#[derive(Clone, Debug)]
pub(crate) struct Exposure {
    fault: Option<Fault>,
    /// The heuristic that was meant, if the mistake shows in counts and not in lengths.
    meant: Option<Heuristic>,
    /// The first is the one that was named, and the others differ in keys that it left free.
    searches: Vec<Search>,
}

/// Boards on which the usual mistakes show, a few for each, and not too hard for a student's program.
pub(crate) fn exposing_boards(problem: &Problem, stage: Stage) -> Result<Vec<Board>> {
    const FOR_EACH: usize = 2;
    const DISTANCES: RangeInclusive<u32> = 0..=16;
    problem.classic_goal("--expose")?;
    let draw = Draw::new(problem, Exposure::pool_size(FOR_EACH as u64), 0, stage.quiet());
    let pool = draw.at_most().groups(&Pool::Band(DISTANCES))?.concat();
    let mut solver = Solver::in_context(stage.context.clone());
    let mut boards = Vec::new();
    for (place, (fault, ..)) in NAMED.iter().enumerate() {
        let share = |place: usize| place as f64 / NAMED.len() as f64;
        let stage = stage.part(share(place), share(place + 1));
        let unused: Vec<_> =
            pool.iter().filter(|board| !boards.contains(*board)).cloned().collect();
        boards.extend(Exposure::parse(&fault.to_string())?.choose(
            &unused,
            FOR_EACH,
            problem,
            &mut solver,
            stage,
        )?);
    }
    Ok(boards)
}

impl Exposure {
    /// From the word for a fault, or from a search.
    pub fn parse(text: &str) -> Result<Exposure> {
        let named =
            NAMED.iter().find(|(fault, ..)| fault.to_string().eq_ignore_ascii_case(text.trim()));
        let spec = named.map_or(text, |&(_, spec, _)| spec);
        let words = NAMED.map(|(fault, ..)| fault.to_string()).join(", ");
        let (search, fixed) = Search::parse_with_keys(spec, &[])
            .map_err(|cause| cause.then(&format!(". A mistake can also be one of: {words}")))?;
        let mut searches = vec![search.clone()];
        for (key, values) in [(Key::Order, &ORDERS[..]), (Key::Ties, &TIES[..])] {
            if search.algorithm.keys.contains(&key) && !fixed.contains(&key) {
                let settings = searches
                    .iter()
                    .flat_map(|search| values.iter().map(move |value| (search, value)));
                let vary = |(search, value): (&Search, _)| {
                    format!("{},{key}={value}", search.spec(|other| other != key)).parse()
                };
                searches = settings.map(vary).collect::<Result<_>>()?;
            }
        }
        searches.retain(|other| other.to_string() != search.to_string());
        searches.insert(0, search);
        let meant = match named {
            Some(&(.., Symptom::OtherCount(meant))) => Some(Heuristic::built_in(meant)),
            _ => None,
        };
        Ok(Exposure { fault: named.map(|&(fault, ..)| fault), meant, searches })
    }

    /// What a teacher must know, who would grade these boards by their answers alone.
    pub fn caveat(&self) -> Option<&'static str> {
        match self.fault? {
            Fault::CountsBlank => Some(
                "these boards catch A* that never expands a state twice. One that does hides this mistake in its answers, so grade node counts too",
            ),
            Fault::CountsPairs => Some(
                "on these boards the mistake changes the node counts, and seldom the answer, so grade those",
            ),
            _ => None,
        }
    }

    pub fn search(&self) -> &Search {
        &self.searches[0]
    }

    /// How many boards to draw, for this many to be chosen among them.
    pub fn pool_size(wanted: u64) -> u64 {
        wanted.saturating_mul(POOL_PER_BOARD).clamp(LEAST_POOL, 1_000_000)
    }

    /// Up to `wanted` boards of the pool. All show the mistake in the search that was named, and those on
    /// which more of the others show it are preferred.
    pub fn choose(
        &self,
        pool: &[Board],
        wanted: usize,
        problem: &Problem,
        solver: &mut Solver,
        stage: Stage,
    ) -> Result<Vec<Board>> {
        // With each board, how many of the searches it catches.
        let mut found: Vec<(Board, usize)> = Vec::new();
        let mut spent = 0;
        let mut catch = |search: &Search, boards: &[Board], spent: &mut u128| {
            self.shows_on(boards, search, problem, solver, stage.quiet(), spent)
        };
        for batch in pool.chunks(BATCH) {
            let caught = catch(self.search(), batch, &mut spent)?;
            let boards: Vec<_> = batch
                .iter()
                .zip(caught)
                .filter(|&(_, is_caught)| is_caught)
                .map(|(board, _)| board.clone())
                .collect();
            let mut catches = vec![1; boards.len()];
            for search in &self.searches[1..] {
                for (count, is_caught) in
                    catches.iter_mut().zip(catch(search, &boards, &mut spent)?)
                {
                    *count += usize::from(is_caught);
                }
            }
            found.extend(boards.into_iter().zip(catches));
            let sure = found.iter().filter(|&&(_, count)| count == self.searches.len()).count();
            let allowed = LEAST_NODES + NODES_PER_BOARD * found.len().min(wanted) as u128;
            if sure >= wanted || spent > allowed {
                break;
            }
            stage.report(spent as f64 / allowed as f64)?;
        }
        found.sort_by_key(|&(_, count)| Reverse(count));
        Ok(found.into_iter().take(wanted).map(|(board, _)| board).collect())
    }

    /// For each board, whether this search shows the mistake there. Its expansions are added to `spent`.
    fn shows_on(
        &self,
        boards: &[Board],
        search: &Search,
        problem: &Problem,
        solver: &mut Solver,
        stage: Stage,
        spent: &mut u128,
    ) -> Result<Vec<bool>> {
        let runs = runs_from(boards, search, problem, MAX_NODES, solver, stage)?;
        *spent += runs.iter().map(|run| run.expanded.min(MAX_NODES.into())).sum::<u128>();
        if let Some(meant) = &self.meant {
            let right = Search { heuristic: meant.clone(), ..search.clone() };
            let right_runs = runs_from(boards, &right, problem, MAX_NODES, solver, stage)?;
            let differs = |(run, right): (&Run, Run)| run.expanded != right.expanded;
            return Ok(runs.iter().zip(right_runs).map(differs).collect());
        }
        let is_longer = |(board, run): (&Board, Run)| {
            let Some(cost) = run.cost else { return Ok(false) };
            let distance = solver.known_distance(board, problem)?;
            Ok(distance.is_some_and(|distance| cost > distance))
        };
        boards.iter().zip(runs).map(is_longer).collect()
    }
}
