//! `audit`.

use super::SpaceJobs;
use crate::context::Meter;
use crate::error::{Error, Result, Setting};
use crate::heuristic::values::Estimate;
use crate::heuristic::{Heuristic, SpaceHeuristic};
use crate::jobs::audit::{Audit, AuditScale, CheckedMove, Findings, Sampling, StateAt, UNPROVED};
use crate::jobs::described::DescribedAudit;
use crate::jobs::sample::Pool;
use crate::parallel;
use crate::solver::Detail;
use crate::space::{Action, State};
use rustc_hash::FxHashSet;
use std::cmp::Ordering;

const CHUNK: usize = 1 << 12;
/// How many states of a sample have their solutions followed.
const FOLLOWED_SOLUTIONS: usize = 1000;

/// A state with its distance, or [`UNPROVED`].
type Entry = (State, u64);

/// What some of the states have shown.
struct Part {
    findings: Findings<Action>,
    moves: u64,
    /// For each baseline, whether the heuristic is somewhere below it, and whether somewhere above.
    differences: Vec<[bool; 2]>,
}

impl SpaceJobs {
    /// On every state that can reach a goal, or on a sample of this count and seed.
    pub fn audit(
        &self,
        heuristic: &Heuristic,
        sample: Option<(u64, u64)>,
    ) -> Result<DescribedAudit> {
        let own = self.heuristic(heuristic)?;
        let Some((count, seed)) = sample else {
            let advise = |refusal: Error| match refusal {
                Error::Limit { .. } => refusal.then(": use ").naming(Setting::Sample.with("N")),
                other => other,
            };
            let table = self.solver.table().map_err(advise)?;
            table.require_solvable()?;
            self.request_all_values()?;
            return self.inspect(
                heuristic,
                &own,
                table.solvable.len(),
                table.radius,
                &|index| table.entry(index),
                None,
            );
        };
        if count == 0 {
            return Err(Error::input("").naming(Setting::Sample).then(" takes 1 or more"));
        }
        let solve =
            |state: State| Ok((self.solver.solve(&state, Detail::OneSolution, true)?, state));
        let (mut entries, mut nearer) = (Vec::new(), Vec::new());
        for (solution, mut state) in
            parallel::map(self.draw(&Pool::Solvable, count, seed)?.into_iter(), 1, solve)?
        {
            let proved = solution.ok().filter(|solution| solution.cost == solution.lower_bound);
            let mut distance = proved.as_ref().map_or(UNPROVED, |solution| solution.cost);
            entries.push((state.clone(), distance));
            // Random states are far from the goal, where even a poor heuristic is seldom too high.
            for action in proved
                .filter(|_| entries.len() <= FOLLOWED_SOLUTIONS)
                .into_iter()
                .flat_map(|solution| solution.actions)
            {
                distance -= self.space.action_cost(&state, action);
                self.space.apply(&mut state, action);
                nearer.push((state.clone(), distance));
            }
        }
        nearer.sort_unstable();
        nearer.dedup();
        let sampled: FxHashSet<_> = entries.iter().map(|(state, _)| state.clone()).collect();
        nearer.retain(|(state, _)| !sampled.contains(state));
        let distances = || {
            entries.iter().map(|&(_, distance)| distance).filter(|&distance| distance != UNPROVED)
        };
        let sampling = Sampling {
            seed,
            unproved: count - distances().count() as u64,
            moves: 0,
            on_solutions: nearer.len() as u64,
            overestimated_on_solutions: 0,
        };
        let (count, radius) = (entries.len(), distances().max().unwrap_or(0));
        entries.extend(nearer);
        self.inspect(
            heuristic,
            &own,
            count,
            radius,
            &|index| entries[index].clone(),
            Some(sampling),
        )
    }

    /// Judges the first `count` entries. Those of a sample's solutions follow them, and are only held against their distance.
    fn inspect(
        &self,
        heuristic: &Heuristic,
        own: &SpaceHeuristic,
        count: usize,
        radius: u64,
        entry: &(dyn Fn(usize) -> Entry + Sync),
        sampling: Option<Sampling>,
    ) -> Result<DescribedAudit> {
        let (space, unit) = (&*self.space, self.puzzle.cost_unit);
        let scale = AuditScale::new(unit, own.unit, self.puzzle.has_prices(), radius);
        let built_in: Vec<_> = space
            .heuristics()
            .iter()
            .rev()
            .map(|name| (*name, space.estimator(name, None)))
            .collect();
        let names = || {
            ["zero"].into_iter().chain(built_in.iter().map(|(name, _)| *name)).chain(["perfect"])
        };
        let empty = || Part {
            findings: Findings::new(scale),
            moves: 0,
            differences: names().map(|_| [false; 2]).collect(),
        };
        let meter = Meter::new(count as u64, self.context.stage("auditing"));
        let inspect_chunk = |first: usize| {
            let mut part = empty();
            for index in (first..count).take(CHUNK) {
                let (state, distance) = entry(index);
                let from = StateAt { distance, index, value: own.estimate(&state)? };
                part.findings.add_state(from);
                let mut lowest = Estimate::MAX;
                for action in space.actions(&state) {
                    let value_after = own.estimate(&space.result(&state, action))?;
                    part.findings.add_move(CheckedMove {
                        from,
                        action,
                        price: space.action_cost(&state, action),
                        value_after,
                    });
                    (lowest, part.moves) = (lowest.min(value_after), part.moves + 1);
                }
                if !space.is_goal(&state) {
                    part.findings.add_lowest_neighbour(from, lowest);
                }
                let baselines = [0]
                    .into_iter()
                    .chain(built_in.iter().map(|(_, estimator)| estimator.estimate(&state)))
                    .chain([distance]);
                for ([is_below, is_above], baseline) in part.differences.iter_mut().zip(baselines) {
                    let order = if baseline == UNPROVED {
                        Ordering::Less
                    } else {
                        scale.order(from.value, baseline)
                    };
                    (*is_below, *is_above) =
                        (*is_below || order.is_lt(), *is_above || order.is_gt());
                }
            }
            meter.add(CHUNK as u64).map(|()| part)
        };
        let mut whole = empty();
        for part in parallel::map((0..count).step_by(CHUNK), 1, inspect_chunk)? {
            whole
                .differences
                .as_flattened_mut()
                .iter_mut()
                .zip(part.differences.as_flattened())
                .for_each(|(own, other)| *own |= other);
            whole = Part {
                findings: whole.findings.merged(part.findings),
                moves: whole.moves + part.moves,
                ..whole
            };
        }
        let mut sampling = sampling.map(|sampling| Sampling { moves: whole.moves, ..sampling });
        if let Some(Sampling { on_solutions, overestimated_on_solutions, .. }) = &mut sampling {
            for (index, _) in (count..).zip(0..*on_solutions) {
                let (state, distance) = entry(index);
                *overestimated_on_solutions += u64::from(whole.findings.check_bound(StateAt {
                    distance,
                    index,
                    value: own.estimate(&state)?,
                }));
            }
        }
        let mut audit =
            Audit::from_findings(heuristic.to_string(), (), whole.findings, |index| entry(index).0);
        for (name, [is_below, is_above]) in names().zip(whole.differences) {
            audit.add_baseline(
                name,
                (!is_below).then_some(if is_above { Ordering::Greater } else { Ordering::Equal }),
            );
        }
        let audit = audit.with_text(
            (*self.puzzle).clone(),
            |state| space.write_state(state),
            |state, action| space.move_name(state, action),
        );
        Ok(Audit { sampling, ..audit })
    }
}
