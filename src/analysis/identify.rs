//! Finds the conventions under which a search gives a student's node counts.

use super::run_search;
use super::single::counted;
use crate::context::{Meter, Stage};
use crate::error::{Result, Setting, bad_input, past_limit};
use crate::heuristic::{BuiltIn, Heuristic, built_in};
use crate::input::Instance;
use crate::numbers::narrow;
use crate::puzzle::Move;
use crate::rank::unrank;
use crate::search::algorithms::{Ranking, dfs};
use crate::search::{
    GoalTest, Key, Limits, Outcome, Prune, Run, Runner, Search, Shortcut, TieBreak, TieRule,
    Workload, Workspace, plan, presets,
};
use crate::solver::Solver;
use rayon::prelude::*;
use std::time::Duration;

/// How many conventions are given when none matches.
const NEAREST: usize = 5;
const MAX_COUNT: u128 = 10_000_000;
/// Depth limits multiply the conventions, and greedy search with `prune=none` ends early or
/// circles. Unless the spec sets them, they are tried only for counts up to here.
const SMALL_COUNT: u128 = 10_000;
const MAX_DEPTH_LIMIT: u32 = 20;

/// The heuristics that courses use, likeliest first.
const HEURISTICS: [&BuiltIn; 6] = [
    &built_in::manhattan::HEURISTIC,
    &built_in::misplaced::HEURISTIC,
    &built_in::linear_conflict::HEURISTIC,
    &built_in::manhattan_with_blank::HEURISTIC,
    &built_in::misplaced_with_blank::HEURISTIC,
    &built_in::linear_conflict_pairs::HEURISTIC,
];

/// A student's counts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    pub expanded: Option<u128>,
    pub generated: Option<u128>,
}

/// A search that gives the counts, or comes near them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Convention {
    /// The search.
    pub search: Search,
    /// The preset that it is, if any.
    pub preset: Option<&'static str>,
    /// Its run from the board.
    pub run: Run,
    /// How the student's counting must differ from ours, which is empty if it is the same. `None`
    /// if the counts do not match.
    pub counting: Option<Vec<&'static str>>,
}

/// A figure that a student may have counted, and how that differs from our counter.
struct WayOfCounting {
    count: Option<u128>,
    difference: Option<&'static str>,
}

impl Counts {
    fn largest(self) -> u128 {
        self.expanded.max(self.generated).unwrap_or(0)
    }

    /// As [`Convention::counting`].
    fn counting(self, run: &Run) -> Option<Vec<&'static str>> {
        if run.outcome == Outcome::GaveUp {
            return None;
        }
        let same = |count| WayOfCounting { count: Some(count), difference: None };
        let other = |count, difference| WayOfCounting { count, difference: Some(difference) };
        let expanded = [
            same(run.expanded),
            other(Some(run.expanded + 1), "the goal counts as expanded"),
            other(run.expanded.checked_sub(1), "the start does not count as expanded"),
            other(Some(run.visited), "every visited node counts as expanded"),
        ];
        let generated = [
            same(run.generated),
            other(Some(run.generated + 1), "the start counts as generated"),
            other(run.generated.checked_sub(1), "the goal does not count as generated"),
        ];
        let mut differences = Vec::new();
        for (given, ways) in [(self.expanded, &expanded[..]), (self.generated, &generated)] {
            if given.is_some() {
                differences.extend(ways.iter().find(|way| way.count == given)?.difference);
            }
        }
        Some(differences)
    }

    /// How far off a run is, as a sum of log ratios.
    fn miss(self, run: &Run) -> f64 {
        let off = |given: Option<u128>, own: u128| {
            given.map_or(0.0, |given| ((own as f64 + 1.0) / (given as f64 + 1.0)).ln().abs())
        };
        off(self.expanded, run.expanded) + off(self.generated, run.generated)
    }
}

/// Counts from one board, and the means to explain them.
pub(crate) struct Inquiry<'a> {
    pub instance: &'a Instance,
    pub counts: Counts,
    /// The user's heuristics, which a spec may name, and which are tried first where it names none.
    pub own: &'a [Heuristic],
    /// Gives the table, for searches that are counted rather than run.
    pub solver: &'a mut Solver,
    /// The time on the context's clock by which all conventions must have been tried.
    pub deadline: Duration,
    pub stage: Stage<'a>,
}

impl Inquiry<'_> {
    /// The conventions that give the counts, presets first, or else the nearest. Keys that `spec`
    /// sets stay as they are.
    pub fn conventions(&mut self, spec: &str) -> Result<Vec<Convention>> {
        let (base, fixed) = Search::parse_with_keys(spec, self.own)?;
        if !self.instance.is_solvable() {
            let run = Run::default();
            return Ok(vec![Convention { search: base, preset: None, run, counting: None }]);
        }
        let candidates = self.candidates(&base, &fixed)?;
        let mut tried = self.try_all(&candidates)?;

        let is_exact = |tried: &Convention| tried.counting.as_ref().is_some_and(Vec::is_empty);
        if *base.algorithm == dfs::ALGORITHM
            && !fixed.contains(&Key::Limit)
            && self.counts.largest() <= SMALL_COUNT
            && !tried.iter().any(is_exact)
        {
            tried.extend(self.try_depth_limits(&candidates, &fixed)?);
        }

        let is_any_match = tried.iter().any(|tried| tried.counting.is_some());
        if is_any_match {
            tried.retain(|tried| tried.counting.is_some());
        } else {
            tried.retain(|tried| tried.run.outcome != Outcome::GaveUp);
        }
        if tried.is_empty() {
            // Every convention takes more nodes, so the usual one stands for them.
            let max_nodes = Some(narrow(MAX_COUNT));
            let run = run_search(
                &base,
                self.instance,
                max_nodes,
                Some(self.deadline),
                self.solver,
                self.stage,
            )?;
            self.require_in_time()?;
            tried.push(self.convention(&base, run));
        }
        Ok(self.likeliest_first(tried, is_any_match))
    }

    fn convention(&self, search: &Search, run: Run) -> Convention {
        Convention {
            search: search.clone(),
            preset: None,
            counting: self.counts.counting(&run),
            run,
        }
    }

    /// The searches to try first: every setting of the free keys, and the presets with a limit.
    fn candidates(&self, base: &Search, fixed: &[Key]) -> Result<Vec<Search>> {
        let mut searches = variants(base, fixed, self.own);
        let is_greedy = base.algorithm.ranking() == Some(Ranking::Estimate);
        if is_greedy && self.counts.largest() > SMALL_COUNT && !fixed.contains(&Key::Prune) {
            searches.retain(|search| search.prune != Prune::None);
        }
        if self.counts.largest() > MAX_COUNT {
            searches.retain(|search| {
                let plan = plan(search, &self.instance.problem, Workload::Variants);
                plan.is_ok_and(|plan| plan.shortcut == Some(Shortcut::Counted))
            });
            if searches.is_empty() {
                let algorithm = base.algorithm;
                return Err(bad_input!(
                    "identify takes counts of up to ten million for {algorithm}"
                ));
            }
        }
        let is_limited_variant = |search: &Search| {
            search.limit.is_some()
                && base.limit.is_none()
                && search.algorithm == base.algorithm
                && fixed.iter().all(|&key| search.value(key) == base.value(key))
        };
        searches
            .extend(presets().into_iter().map(|preset| preset.search).filter(is_limited_variant));
        Ok(searches)
    }

    /// The candidates that match under a depth limit which they reach.
    fn try_depth_limits(
        &mut self,
        candidates: &[Search],
        fixed: &[Key],
    ) -> Result<Vec<Convention>> {
        let unlimited = candidates.iter().filter(|search| {
            search.limit.is_none() && (search.prune != Prune::None || fixed.contains(&Key::Prune))
        });
        let with_limit = |limit| {
            unlimited.clone().map(move |search| Search { limit: Some(limit), ..search.clone() })
        };
        let limited: Vec<_> = (1..=MAX_DEPTH_LIMIT).flat_map(with_limit).collect();
        let mut tried = self.try_all(&limited)?;
        tried.retain(|tried| {
            tried.search.limit == Some(tried.run.max_depth) && tried.counting.is_some()
        });
        Ok(tried)
    }

    fn likeliest_first(&self, mut found: Vec<Convention>, is_any_match: bool) -> Vec<Convention> {
        let named: Vec<_> =
            presets().into_iter().map(|preset| (preset.search.to_string(), preset.name)).collect();
        for convention in &mut found {
            let spec = convention.search.to_string();
            convention.preset = named.iter().find(|(own, _)| *own == spec).map(|&(_, name)| name);
        }
        found.sort_by_cached_key(|Convention { search, preset, run, counting }| {
            // The bits of floats that are not negative sort as the floats do.
            let miss = if is_any_match { 0 } else { self.counts.miss(run).to_bits() };
            let unusual_keys = search.brief().matches('=').count();
            (miss, preset.is_none(), counting.as_ref().map(Vec::len), unusual_keys)
        });
        if !is_any_match {
            found.truncate(NEAREST);
        }
        found
    }

    /// Runs each search until it is clearly past the counts.
    fn try_all(&mut self, searches: &[Search]) -> Result<Vec<Convention>> {
        let Instance { board, problem } = self.instance;
        let mut tried = Vec::new();
        let mut to_run = Vec::new();
        for search in searches {
            self.stage.check_cancel()?;
            let plan = plan(search, problem, Workload::Variants)?;
            match counted(search, &plan, self.instance, None, self.solver)? {
                Some(run) => tried.push(self.convention(search, run)),
                None => to_run.push((search, plan)),
            }
        }

        // Only under prune=path can an expansion make no child.
        let most: u64 =
            narrow(self.counts.expanded.or(self.counts.generated).unwrap_or(0).min(MAX_COUNT));
        let limits = Limits {
            max_nodes: most + most / 8 + 16,
            deadline: Some(self.deadline),
            stage: self.stage.quiet(),
        };
        let meter = Meter::new(searches.len() as u64, self.stage);
        for alike in
            to_run.chunk_by(|(left, _), (right, _)| left.heuristic.is_same_as(&right.heuristic))
        {
            let (first, first_plan) = &alike[0];
            let runner = Runner::new(first, first_plan, problem, self.stage.context)?;
            let families: Vec<_> =
                alike.chunk_by(|(left, _), (right, _)| differ_only_in_test(left, right)).collect();
            let found =
                families.into_par_iter().map_init(Workspace::default, |workspace, family| {
                    meter.add(family.len() as u64)?;
                    let mut found = Vec::new();
                    for (search, plan) in family {
                        let run =
                            runner.searcher(search, plan)(board, &limits, workspace)?.into_run();
                        // A search that was cut off by the clock must not pass for one that is too long.
                        self.require_in_time()?;
                        // No later goal test can stop a search sooner than test=child does.
                        if run.outcome == Outcome::GaveUp && search.test == GoalTest::Child {
                            break;
                        }
                        found.push(self.convention(search, run));
                    }
                    Ok(found)
                });
            tried.extend(found.collect::<Result<Vec<_>>>()?.into_iter().flatten());
        }
        Ok(tried)
    }

    fn require_in_time(&self) -> Result<()> {
        if self.stage.now() <= self.deadline {
            return Ok(());
        }
        let error = past_limit!("there are too many conventions to try in time: set keys in ");
        let error = error.naming(Setting::Searches).then(", as in astar:h=manhattan, or raise ");
        Err(error.naming(Setting::TimeLimit))
    }
}

/// Every setting of the keys that are not fixed. Those that differ only in `test` come together.
fn variants(base: &Search, fixed: &[Key], own: &[Heuristic]) -> Vec<Search> {
    fn vary<T: Clone>(searches: &[Search], values: &[T], set: fn(&mut Search, T)) -> Vec<Search> {
        let mut varied = Vec::new();
        for search in searches {
            for value in values {
                let mut search = search.clone();
                set(&mut search, value.clone());
                varied.push(search);
            }
        }
        varied
    }
    let order = |rank| {
        let places = unrank(Move::ALL.len(), rank).expect("four moves have 24 orders");
        std::array::from_fn(|place| Move::ALL[usize::from(places[place])])
    };
    let orders: Vec<[Move; 4]> = (0..24).map(order).collect();
    let tests = [GoalTest::Child, GoalTest::Batch, GoalTest::Removal];

    let is_free = |key| base.algorithm.keys.contains(&key) && !fixed.contains(&key);
    let mut searches = vec![base.clone()];
    if is_free(Key::Heuristic) {
        let heuristics = [own, &HEURISTICS.map(Heuristic::built_in)].concat();
        searches = vary(&searches, &heuristics, |search, h| search.heuristic = h);
    }
    if is_free(Key::Order) {
        searches = vary(&searches, &orders, |search, order| search.order = order);
    }
    if is_free(Key::Prune) {
        searches = vary(&searches, base.algorithm.prunes(), |search, prune| search.prune = prune);
    }
    if is_free(Key::Ties) {
        let alone = |last| TieRule { lead: None, last };
        let simple_ties = [TieRule::DEEP, alone(TieBreak::Fifo), alone(TieBreak::Lifo)];
        searches = vary(&searches, &simple_ties, |search, ties| search.ties = ties);
    }
    if is_free(Key::Test) {
        searches = vary(&searches, &tests, |search, test| search.test = test);
    }
    searches
}

fn differ_only_in_test(left: &Search, right: &Search) -> bool {
    left.order == right.order
        && left.prune == right.prune
        && left.ties == right.ties
        && left.limit == right.limit
}
