//! Finds the conventions under which a search gives a student's node counts.

use super::single::counted;
use crate::error::{Error, Result, bad_input};
use crate::heuristic::{Heuristic, Name};
use crate::progress::{Meter, Progress};
use crate::puzzle::{Board, Move};
use crate::search::{
    Algorithm, Budget, GoalTest, Key, Outcome, Prune, Run, Runner, Search, Ties, Workspace, presets,
};
use crate::solver::Solver;
use crate::table::QUICK_TABLE_CELLS;
use rayon::prelude::*;
use std::time::Instant;

/// How many conventions are given when none matches.
const NEAREST: usize = 5;
const MAX_COUNT: u128 = 10_000_000;
/// Depth limits multiply the conventions, and greedy search with `prune=none` ends early or
/// circles. Unless the spec sets them, they are tried only for counts up to here.
const SMALL_COUNT: u128 = 10_000;
const TOO_MANY: &str = "there are too many conventions to try in time: set keys in -s, as in \
                        astar:h=manhattan, or raise --time-limit";
/// The heuristics that courses use.
const HEURISTICS: [Name; 6] = [
    Name::Manhattan,
    Name::Misplaced,
    Name::LinearConflict,
    Name::ManhattanWithBlank,
    Name::MisplacedWithBlank,
    Name::LinearConflictPairs,
];

#[derive(Clone, Copy)]
pub(crate) struct Counts {
    pub expanded: Option<u128>,
    pub generated: Option<u128>,
}

pub(crate) struct Match {
    pub search: Search,
    pub preset: Option<&'static str>,
    pub run: Run,
    /// How the student's counting must differ from ours. `None` for a near miss.
    pub counting: Option<Vec<&'static str>>,
}

impl Counts {
    fn largest(self) -> u128 {
        self.expanded.max(self.generated).unwrap_or(0)
    }

    fn counting(self, run: &Run) -> Option<Vec<&'static str>> {
        let expanded = [
            (Some(run.expanded), None),
            (Some(run.expanded + 1), Some("the goal counts as expanded")),
            (run.expanded.checked_sub(1), Some("the start does not count as expanded")),
            (Some(run.visited), Some("every visited node counts as expanded")),
        ];
        let generated = [
            (Some(run.generated), None),
            (Some(run.generated + 1), Some("the start counts as generated")),
            (run.generated.checked_sub(1), Some("the goal does not count as generated")),
        ];
        let explain =
            |count: Option<u128>, ways: &[(Option<u128>, Option<&'static str>)]| match count {
                Some(_) => ways.iter().find(|it| it.0 == count).map(|it| it.1),
                None => Some(None),
            };
        let notes = [explain(self.expanded, &expanded)?, explain(self.generated, &generated)?];
        (run.outcome != Outcome::GaveUp).then(|| notes.into_iter().flatten().collect())
    }

    /// How far off a run is, as a sum of log ratios.
    fn miss(self, run: &Run) -> f64 {
        let off = |count: Option<u128>, own: u128| {
            count.map_or(0.0, |it| ((own as f64 + 1.0) / (it as f64 + 1.0)).ln().abs())
        };
        off(self.expanded, run.expanded) + off(self.generated, run.generated)
    }
}

/// The conventions that give `counts`, presets first, or else the nearest. Keys that `spec`
/// sets stay as they are. Fails if they are not all tried by the `deadline`.
pub(crate) fn identify(
    spec: &str,
    ends: [&Board; 2],
    counts: Counts,
    solver: &mut Solver,
    deadline: Instant,
    progress: Progress,
) -> Result<Vec<Match>> {
    let (base, fixed) = Search::parse_with_keys(spec)?;
    if !ends[0].can_reach(ends[1]) {
        return Ok(vec![Match { search: base, preset: None, run: Run::default(), counting: None }]);
    }
    let is_counted = |it: &Search| it.counts_walks() && ends[1].tiles().len() <= QUICK_TABLE_CELLS;
    let mut searches = variants(&base, &fixed);
    if counts.largest() > SMALL_COUNT && !fixed.contains(&Key::Prune) {
        searches.retain(|it| (it.algorithm, it.prune) != (Algorithm::Greedy, Prune::None));
    }
    if counts.largest() > MAX_COUNT {
        searches.retain(is_counted);
        if searches.is_empty() {
            return Err(bad_input!(
                "identify takes counts of up to ten million for {}",
                base.algorithm
            ));
        }
    }
    let named: Vec<(Search, &str)> =
        presets().map(|it| Ok((it.spec.parse()?, it.name))).collect::<Result<_>>()?;
    let agrees = |it: &Search| {
        it.algorithm == base.algorithm && fixed.iter().all(|&key| it.value(key) == base.value(key))
    };
    searches.extend(
        named
            .iter()
            .map(|it| it.0.clone())
            .filter(|it| it.limit.is_some() && base.limit.is_none() && agrees(it)),
    );

    let mut runs = run_all(&searches, ends, counts, solver, deadline, progress)?;
    let is_exact = |(_, run): &(Search, Run)| counts.counting(run).is_some_and(|it| it.is_empty());
    let is_open = base.algorithm == Algorithm::Dfs && !fixed.contains(&Key::Limit);
    if is_open && counts.largest() <= SMALL_COUNT && !runs.iter().any(is_exact) {
        let trees = searches.iter().filter(|it| {
            it.limit.is_none() && (it.prune != Prune::None || fixed.contains(&Key::Prune))
        });
        let with_limit =
            |limit| trees.clone().map(move |it| Search { limit: Some(limit), ..it.clone() });
        let limited: Vec<_> = (1..=20).flat_map(with_limit).collect();
        let cut = run_all(&limited, ends, counts, solver, deadline, progress)?
            .into_iter()
            .filter(|(search, run)| search.limit == Some(run.max_depth));
        runs.extend(cut.filter(|it| counts.counting(&it.1).is_some()));
    }

    let is_any_match = runs.iter().any(|it| counts.counting(&it.1).is_some());
    runs.retain(|(_, run)| {
        if is_any_match { counts.counting(run).is_some() } else { run.outcome != Outcome::GaveUp }
    });
    if runs.is_empty() {
        // Every convention takes more nodes, so the usual one stands for them.
        let run = super::run_search(
            &base,
            ends,
            Some(MAX_COUNT as u64),
            solver,
            Some(deadline),
            progress,
        )?;
        require_in_time(deadline)?;
        runs.push((base.clone(), run));
    }
    let names: Vec<_> = named.iter().map(|(search, name)| (search.to_string(), *name)).collect();
    let describe = |(search, run): (Search, Run)| {
        let spec = search.to_string();
        let preset = names.iter().find(|it| it.0 == spec).map(|it| it.1);
        Match { preset, counting: counts.counting(&run), search, run }
    };
    let mut matches: Vec<_> = runs.into_iter().map(describe).collect();
    matches.sort_by_cached_key(|it| {
        let miss = if is_any_match { 0 } else { counts.miss(&it.run).to_bits() };
        (
            miss,
            it.preset.is_none(),
            it.counting.as_ref().map(Vec::len),
            it.search.brief().matches('=').count(),
        )
    });
    matches.truncate(if is_any_match { usize::MAX } else { NEAREST });
    Ok(matches)
}

/// Every setting of the keys that are not fixed. Those that differ only in `test` come together.
fn variants(base: &Search, fixed: &[Key]) -> Vec<Search> {
    fn vary<T: Clone>(
        searches: Vec<Search>,
        values: &[T],
        set: impl Fn(&mut Search, T),
    ) -> Vec<Search> {
        let with = |mut search: Search, value: &T| {
            set(&mut search, value.clone());
            search
        };
        searches
            .iter()
            .flat_map(|search| values.iter().map(|it| with(search.clone(), it)))
            .collect()
    }
    let order = |rank| {
        Some(
            <[u8; 4]>::try_from(crate::rank::unrank(4, rank).ok()?)
                .ok()?
                .map(|it| Move::ALL[usize::from(it)]),
        )
    };
    let orders: Vec<_> = (0..24).filter_map(order).collect();
    let applies = |it: &Prune| !(base.algorithm.deepens() && it.detects_duplicates());
    let prunes: &Vec<_> = &Prune::ALL.iter().copied().filter(applies).collect();
    let mut searches = vec![base.clone()];
    for key in [Key::Heuristic, Key::Order, Key::Prune, Key::Ties, Key::Test] {
        searches = match key {
            _ if fixed.contains(&key) || !base.algorithm.keys().contains(&key) => searches,
            Key::Heuristic => {
                vary(searches, &HEURISTICS, |it, name| it.heuristic = Heuristic::named(name))
            }
            Key::Order => vary(searches, &orders, |it, order| it.order = order),
            Key::Prune => vary(searches, prunes, |it, prune| it.prune = prune),
            Key::Ties => vary(searches, Ties::ALL, |it, ties| it.ties = ties),
            _ => vary(
                searches,
                &[GoalTest::Child, GoalTest::Batch, GoalTest::Removal],
                |it, test| it.test = test,
            ),
        };
    }
    searches
}

/// Runs each search until it is clearly past the counts.
fn run_all(
    searches: &[Search],
    ends: [&Board; 2],
    counts: Counts,
    solver: &mut Solver,
    deadline: Instant,
    progress: Progress,
) -> Result<Vec<(Search, Run)>> {
    // Only under prune=path can an expansion make no child.
    let most = counts.expanded.or(counts.generated).unwrap_or(0).min(MAX_COUNT) as u64;
    let budget = Budget { deadline: Some(deadline), ..Budget::new(most + most / 8 + 16) };
    let meter = Meter::new(searches.len() as u64, progress);
    let (mut runs, mut made) = (Vec::new(), Vec::new());
    for search in searches {
        match counted(search, ends, None, solver)? {
            Some(run) => runs.push((search.clone(), run)),
            None => made.push(search),
        }
    }
    for alike in made.chunk_by(|a, b| a.heuristic.name() == b.heuristic.name()) {
        let runner = Runner::for_variants(alike[0], ends[1])?;
        let families: Vec<_> = alike.chunk_by(|a, b| differ_only_in_test(a, b)).collect();
        let run_family = |workspace: &mut Workspace, family: &[&Search]| {
            meter.add(family.len() as u64);
            let mut runs = Vec::new();
            for &search in family {
                let run = runner.run_in(workspace, search, ends[0], budget)?;
                // A search that was cut off by the clock must not pass for one that is too long.
                require_in_time(deadline)?;
                // No later goal test can stop a search sooner than test=child does.
                if run.outcome == Outcome::GaveUp && search.test == GoalTest::Child {
                    break;
                }
                runs.push((search.clone(), run));
            }
            Ok(runs)
        };
        let found: Vec<_> = families
            .into_par_iter()
            .map_init(Workspace::default, run_family)
            .collect::<Result<_>>()?;
        runs.extend(found.into_iter().flatten());
    }
    Ok(runs)
}

fn require_in_time(deadline: Instant) -> Result<()> {
    if Instant::now() > deadline { Err(Error::limit(TOO_MANY)) } else { Ok(()) }
}

fn differ_only_in_test(a: &Search, b: &Search) -> bool {
    (a.order, a.prune, a.ties, a.limit) == (b.order, b.prune, b.ties, b.limit)
}
