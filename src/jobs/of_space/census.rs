//! `stats`.

use super::SpaceJobs;
use crate::error::{Error, Result, Setting, bad_input};
use crate::jobs::described::DescribedCensus;
use crate::limits::MAX_CENSUS_RANKS;
use crate::space::{DistanceTable, Layer, Ranking, breadth_first, ranking_of};

/// At most this many of the hardest states are kept.
const MAX_HARDEST: usize = 100_000;
/// A histogram has no more places than this.
const MAX_BINS: u64 = 1_000_000;

/// The states at the greatest distance so far.
#[derive(Default)]
struct Farthest {
    distance: u64,
    count: u64,
    ranks: Vec<u64>,
}

impl SpaceJobs {
    pub fn census(&self, max_distance: Option<u32>) -> Result<DescribedCensus> {
        let (stage, one) = (self.context.stage("counting"), self.puzzle.cost_unit.one);
        let advise = |refusal: Error| match refusal {
            Error::Limit { .. } => refusal
                .then(". The nearer layers can be counted with ")
                .naming(Setting::MaxDistance),
            other => other,
        };
        let reach = max_distance.map_or(u64::MAX, |distance| one.saturating_mul(distance.into()));
        let mut farthest = Farthest::default();
        let table = match max_distance {
            Some(_) => DistanceTable::within(&self.space, reach, stage)?,
            None if self.puzzle.has_prices() => {
                DistanceTable::new(&self.space, stage).map_err(advise)?
            }
            // Unit costs need no table of the distances.
            None => {
                let ranking = ranking_of(&self.space, MAX_CENSUS_RANKS, stage).map_err(advise)?;
                let goals =
                    self.space.goals()?.iter().filter_map(|goal| ranking.rank(goal)).collect();
                let mut counts = Vec::new();
                let note = |distance, layer: &Layer| {
                    counts.push((distance, layer.len as u64));
                    farthest = Farthest {
                        distance,
                        count: layer.len as u64,
                        ranks: layer.ranks().take(MAX_HARDEST).collect(),
                    };
                };
                breadth_first(&*ranking, goals, note, stage).map_err(advise)?;
                return self.summed_up(&*ranking, counts.into_iter(), farthest, None);
            }
        };
        let all = table
            .solvable
            .iter()
            .filter_map(|&rank| Some((u64::from(rank), table.distance_at(rank.into())?)));
        let near = all.filter(|&(_, distance)| distance <= reach);
        farthest.distance = near.clone().map(|(_, distance)| distance).max().unwrap_or(0);
        // Sums of rounded costs that are equal in truth can differ a little.
        let is_farthest =
            |distance| self.puzzle.cost_unit.settled(farthest.distance, 0, distance) == distance;
        let hardest =
            near.clone().filter(|&(_, distance)| is_farthest(distance)).map(|(rank, _)| rank);
        let farthest = Farthest {
            count: hardest.clone().count() as u64,
            ranks: hardest.take(MAX_HARDEST).collect(),
            ..farthest
        };
        let cut = max_distance.filter(|_| !table.is_whole || table.radius > reach);
        self.summed_up(&*table.ranking, near.map(|(_, distance)| (distance, 1)), farthest, cut)
    }

    /// From each distance with its count.
    fn summed_up(
        &self,
        ranking: &dyn Ranking,
        counts: impl Iterator<Item = (u64, u64)>,
        Farthest { distance: radius, count: hardest_count, ranks }: Farthest,
        max_distance: Option<u32>,
    ) -> Result<DescribedCensus> {
        if hardest_count == 0 {
            return Err(bad_input!("no state of this space is a goal"));
        }
        let bins = self.puzzle.cost_unit.bins(radius, MAX_BINS);
        let (mut histogram, mut distance_sum) = (vec![0; bins.of(radius) + 1], 0);
        for (distance, count) in counts {
            histogram[bins.of(distance)] += count;
            distance_sum += u128::from(distance) * u128::from(count);
        }
        let mut hardest: Vec<_> = ranks
            .into_iter()
            .filter(|_| max_distance.is_none())
            .map(|rank| ranking.state(rank))
            .collect();
        hardest.sort_by_cached_key(|state| self.space.plain_form(state));
        let is_explicit = self.space.properties().is_explicit && max_distance.is_none();
        Ok(DescribedCensus {
            puzzle: (*self.puzzle).clone(),
            dead_ends: is_explicit.then(|| ranking.ranks() - histogram.iter().sum::<u64>()),
            histogram,
            bins,
            radius,
            distance_sum,
            hardest: hardest.iter().map(|state| self.space.write_state(state)).collect(),
            hardest_count,
            solutions: None,
            max_distance,
        })
    }
}
