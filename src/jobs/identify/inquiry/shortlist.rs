//! Spares the runs of conventions that are far from the counts, or that are both rare and slow.

use super::candidates::surprise;
use super::{MAX_COUNT, Observation};
use crate::context::Stage;
use crate::error::Result;
use crate::numbers::narrow;
use crate::parallel;
use crate::search::{
    Evaluation, GoalTest, Limits, Outcome, Prune, Runner, Search, TieBreak, TieLead, TieRule,
    Workload, Workspace, plan,
};
use crate::tiles::Problem;
use rustc_hash::FxHashSet;

/// Probes do not repay fewer searches than this, or a smaller count.
const MIN_PROBED_SEARCHES: usize = 100;
const MIN_PROBED_COUNT: u128 = 100;
/// Among equal keys, these take the deepest node and the shallowest, so other rules lie between them.
const EXTREME_TIES: [TieRule; 2] =
    [TieRule::DEEP, TieRule { lead: Some(TieLead::LowG), last: TieBreak::Fifo }];
/// The factor by which a search may still lie outside what its probes saw.
const SLACK: u128 = 2;
/// The expansions that one heuristic's rarer conventions may take.
const RARE_NODES: u128 = 30_000_000;
const BASIC_PRUNES: [Prune; 6] =
    [Prune::None, Prune::Parent, Prune::Path, Prune::Seen, Prune::Improve, Prune::Closed];

/// Leaves out the places of the A* searches of each prune rule under which no order or ties come near the counts of
/// any of these boards. A few of those stay, in case they are the nearest.
pub(super) fn drop_far_off(
    places: &mut Vec<usize>,
    searches: &[Search],
    observations: &[Observation],
    runner: &Runner,
    problem: &Problem,
    stage: Stage,
) -> Result<()> {
    let Some(first) = places.first().map(|&place| &searches[place]) else { return Ok(()) };
    let is_small =
        |observation: &Observation| observation.counts.most_expansions() < Some(MIN_PROBED_COUNT);
    if first.algorithm.ranking() != Some(Evaluation::Cost)
        || first.is_batched()
        || places.len() < MIN_PROBED_SEARCHES
        || observations.iter().any(is_small)
    {
        return Ok(());
    }
    let prunes: FxHashSet<_> = places.iter().map(|&place| searches[place].prune).collect();
    let is_near = |prune| -> Result<bool> {
        let search = Search { prune, test: GoalTest::Removal, ..first.clone() };
        for observation in observations {
            if comes_near(&search, observation, runner, problem, stage)? {
                return Ok(true);
            }
        }
        Ok(false)
    };
    let verdicts = parallel::map(prunes.into_iter(), 1, |prune| Ok((prune, is_near(prune)?)))?;
    places.retain(|&place| {
        let search = &searches[place];
        verdicts.contains(&(search.prune, true))
            || (search.order == first.order && search.ties == first.ties)
    });
    Ok(())
}

/// However its ties fall, A* expands the nodes below its last key, and none above it.
fn comes_near(
    search: &Search,
    Observation { board, counts, .. }: &Observation,
    runner: &Runner,
    problem: &Problem,
    stage: Stage,
) -> Result<bool> {
    let count = counts.most_expansions().unwrap_or_default().min(MAX_COUNT);
    let limits = Limits::new(narrow((4 * SLACK * count).min(2 * MAX_COUNT)), stage.quiet());
    let (mut is_always_above, mut is_always_below) = (true, true);
    for ties in EXTREME_TIES {
        let extreme = Search { ties, ..search.clone() };
        let plan = plan(&extreme, problem, Workload::Variants)?;
        let ending = runner.searcher(&extreme, &plan)(board, &limits, &mut Workspace::default())?;
        is_always_above &= u128::from(ending.below_highest_key()) > SLACK * count;
        let run = ending.into_run();
        is_always_below &= run.outcome == Outcome::Solved && SLACK * run.generated < count;
    }
    Ok(!is_always_above && !is_always_below)
}

/// Keeps all with basic prune rules and ties, and as many of the likeliest others as can be afforded if
/// each expands `count` nodes.
pub(super) fn drop_rarest(places: &mut Vec<usize>, searches: &[Search], count: u128) {
    let affordable = narrow::<usize>(RARE_NODES / count.max(1)).max(MIN_PROBED_SEARCHES);
    let is_basic =
        |search: &Search| search.ties.simple().is_some() && BASIC_PRUNES.contains(&search.prune);
    let mut rare: Vec<_> =
        places.iter().copied().filter(|&place| !is_basic(&searches[place])).collect();
    if rare.len() <= affordable {
        return;
    }
    rare.sort_by_cached_key(|&place| surprise(&searches[place]));
    let dropped: FxHashSet<_> = rare.drain(affordable..).collect();
    places.retain(|place| !dropped.contains(place));
}
