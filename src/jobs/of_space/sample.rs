//! `sample`.

use super::{SolveSettings, SpaceJobs};
use crate::error::{Result, bad_input, past_limit};
use crate::jobs::described::{DescribedAnswer, DescribedSolved};
use crate::jobs::sample::{Demands, Pool, Rng};
use crate::jobs::solve::Answer;
use crate::numbers::narrow;
use crate::parallel;
use crate::search::Search;
use crate::solver::Detail;
use crate::space::{DistanceTable, State};
use crate::text::grouped;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

const MAX_SAMPLE: u64 = 10_000_000;
const MAX_SCRAMBLE: u32 = 1_000_000;
/// Drawing ends once so many tries in a row have given nothing new.
const MAX_MISSES: u32 = 1000;
/// About what a state of a sample takes, with its answer.
const STATE_BYTES: u64 = 500;

impl SpaceJobs {
    /// `count` different states of the pool.
    pub fn draw(&self, pool: &Pool, count: u64, seed: u64) -> Result<Vec<State>> {
        let states = self.joined(self.groups(pool, count, seed)?, count);
        let noun = match pool {
            Pool::Unsolvable => "unsolvable states",
            Pool::Scrambled(_) => "states that such a scramble gives",
            Pool::Band(_) | Pool::EachDistance(_) => "states at such a distance",
            Pool::Solvable => "states that can reach the goal",
        };
        if (states.len() as u64) < pool.least_of(count) {
            return Err(bad_input!(
                "there are only {} {noun}, not {}",
                grouped(states.len() as u64),
                grouped(count)
            ));
        }
        Ok(states)
    }

    /// The same, of those that meet the demands.
    pub fn draw_questions(
        &self,
        pool: &Pool,
        count: u64,
        seed: u64,
        demands: &Demands,
        search: Option<&Search>,
    ) -> Result<Vec<State>> {
        let search = search.map(|search| self.prepare(search)).transpose()?;
        // A solution has no more moves than its search has expansions.
        let near = demands
            .expansions
            .as_ref()
            .filter(|_| matches!(pool, Pool::Solvable) && self.puzzle.is_unit());
        let pool = &near.map_or(pool.clone(), |band| Pool::Band(0..=*band.end()));
        let mut admits = |state: &State| {
            self.context.check_cancel()?;
            let own = || search.as_ref().expect("the expansions are its");
            let trace = |tracing: &_| {
                own().trace(state, self.limits(own(), None, self.context.quiet()), tracing)
            };
            let solutions =
                || self.solver.solve(state, Detail::BestMoves, true).map(|found| found.ok()?.count);
            Ok(demands.admits_search(&trace)? && (!demands.is_unique || solutions()? == Some(1)))
        };
        let states = self.joined(
            demands.choose(count, &|size| self.groups(pool, size, seed), &mut admits)?,
            count,
        );
        if (states.len() as u64) < pool.least_of(count) {
            Err(demands.shortage(states.len(), count))
        } else {
            Ok(states)
        }
    }

    /// It warns if some of several groups have fewer than `count`.
    fn joined(&self, groups: Vec<Vec<State>>, count: u64) -> Vec<State> {
        let short = groups.iter().filter(|group| (group.len() as u64) < count).count();
        if groups.len() > 1 && short > 0 {
            self.context.warn(&bad_input!(
                "{short} of the {} distances gave fewer than {} states",
                groups.len(),
                grouped(count)
            ));
        }
        groups.into_iter().flatten().collect()
    }

    /// One group, or one for each distance, each of up to `count` states.
    fn groups(&self, pool: &Pool, count: u64, seed: u64) -> Result<Vec<Vec<State>>> {
        if count > MAX_SAMPLE {
            return Err(past_limit!("a sample may have up to {} states", grouped(MAX_SAMPLE)));
        }
        self.context.budget.require("this sample", STATE_BYTES * count)?;
        let rng = &mut Rng::new(seed);
        let states = match (pool, self.solver.quick_table()?) {
            (Pool::Band(band) | Pool::EachDistance(band), table) => {
                let reach = self.puzzle.cost_unit.one.saturating_mul((*band.end()).into());
                let is_each = matches!(pool, Pool::EachDistance(_));
                return match table {
                    Some(table) => self.draw_in_band(table, band, is_each, count, rng),
                    None if *band.end() == u32::MAX => {
                        self.draw_in_band(&*self.solver.table()?, band, is_each, count, rng)
                    }
                    None => self.draw_in_band(
                        &DistanceTable::within(&self.space, reach, self.context.stage("sampling"))?,
                        band,
                        is_each,
                        count,
                        rng,
                    ),
                };
            }
            (Pool::Scrambled(MAX_SCRAMBLE..), _) => {
                return Err(past_limit!(
                    "a scramble takes fewer than {} moves",
                    grouped(MAX_SCRAMBLE)
                ));
            }
            (&Pool::Scrambled(moves), _) => {
                let goals = self.space.goals()?;
                self.draw_until_different(count, || Ok(self.scrambled(&goals, moves, rng)))?
            }
            (Pool::Solvable, Some(table)) => {
                let indices = rng.distinct(table.solvable.len() as u64).take(narrow(count));
                self.context.collect(indices.map(|index| table.entry(narrow(index)).0))?
            }
            (Pool::Unsolvable, Some(table)) if self.space.properties().is_explicit => {
                let dead_ends = rng
                    .distinct(table.ranking.ranks())
                    .filter(|&rank| table.distance_at(rank).is_none());
                self.context
                    .collect(dead_ends.take(narrow(count)).map(|rank| table.ranking.state(rank)))?
            }
            (Pool::Solvable | Pool::Unsolvable, _) => self.draw_until_different(count, || {
                let state = self.space.random_state(&mut |bound| rng.below(bound));
                Ok((self.is_solvable(&state)? == matches!(pool, Pool::Solvable)).then_some(state))
            })?,
        };
        Ok(vec![states])
    }

    pub fn is_solvable(&self, state: &State) -> Result<bool> {
        Ok(match self.solver.quick_table()? {
            Some(table) => table.distance(state).is_some(),
            // Only fixed tiles can bar the way where the space knows no reason.
            None if !self.space.properties().may_be_sparse => {
                self.space.unsolvable_reason(state).is_none()
            }
            None => self.solver.solve(state, Detail::OneSolution, false)?.is_ok(),
        })
    }

    fn draw_until_different(
        &self,
        count: u64,
        mut draw: impl FnMut() -> Result<Option<State>>,
    ) -> Result<Vec<State>> {
        let (mut states, mut seen, mut misses) = (Vec::new(), FxHashSet::default(), 0);
        while (states.len() as u64) < count && misses < MAX_MISSES {
            self.context.check_cancel()?;
            let new = draw()?.filter(|state| seen.insert(state.clone()));
            misses = if new.is_some() { 0 } else { misses + 1 };
            states.extend(new);
        }
        Ok(states)
    }

    /// A random walk backwards from a goal, which turns back only where it must. `None` if there is no goal.
    fn scrambled(&self, goals: &[State], moves: u32, rng: &mut Rng) -> Option<State> {
        let mut state = goals.get(narrow::<usize>(rng.below(goals.len().max(1) as u64)))?.clone();
        let mut last = None;
        for _ in 0..moves {
            let mut before = Vec::new();
            self.space.predecessors(&state, &mut before);
            if before.iter().any(|(other, _)| Some(other) != last.as_ref()) {
                before.retain(|(other, _)| Some(other) != last.as_ref());
            }
            if !before.is_empty() {
                last = Some(std::mem::replace(
                    &mut state,
                    before.swap_remove(narrow(rng.below(before.len() as u64))).0,
                ));
            }
        }
        Some(state)
    }

    /// A distance counts as the whole number that it rounds up to.
    fn draw_in_band(
        &self,
        table: &DistanceTable,
        band: &RangeInclusive<u32>,
        is_each: bool,
        count: u64,
        rng: &mut Rng,
    ) -> Result<Vec<Vec<State>>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for &rank in &table.solvable {
            let distance = table
                .distance_at(rank.into())
                .map(|distance| distance.div_ceil(self.puzzle.cost_unit.one));
            if let Some(distance) =
                distance.filter(|&distance| band.contains(&distance.try_into().unwrap_or(u32::MAX)))
            {
                groups.entry(if is_each { distance } else { 0 }).or_default().push(rank);
            }
        }
        let draw = |ranks: &Vec<u32>| {
            let places = rng.distinct(ranks.len() as u64).take(narrow(count));
            places.map(|place| table.ranking.state(ranks[narrow::<usize>(place)].into())).collect()
        };
        Ok(groups.values().map(draw).collect())
    }

    /// Gives `sink` a row for each state: with a solution unless `detail` is `None`, and with the run of any search.
    pub fn answer_sample(
        &self,
        states: &[State],
        detail: Option<Detail>,
        search: Option<&Search>,
        sink: &mut dyn FnMut(Vec<DescribedAnswer>) -> Result<()>,
    ) -> Result<()> {
        let search = search.map(|search| self.prepare(search)).transpose()?;
        let size = self.batch_size(detail.unwrap_or(Detail::OneSolution))?;
        let answer = |(state, line): (&State, usize)| {
            let mut solved = match detail {
                Some(detail) => self.solved(state, SolveSettings { detail, wants_proof: true })?,
                None => {
                    DescribedSolved { start: self.start(state, None), solution: None, run: None }
                }
            };
            if let Some((own, solution)) = search.as_ref().zip(solved.solution.as_ref()) {
                solved.run = Some(self.run(
                    own,
                    state,
                    solution.distance(),
                    self.limits(own, None, self.context.quiet()),
                )?);
            }
            Ok(Answer { line: line as u64, result: Ok(solved), time: Duration::ZERO })
        };
        let mut batches = states.chunks(size).zip((1..).step_by(size));
        batches.try_for_each(|(batch, first)| {
            sink(parallel::map(batch.iter().zip(first..first + size), 1, answer)?)
        })
    }
}
