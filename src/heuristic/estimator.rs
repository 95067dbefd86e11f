use super::conflicts::Conflicts;
use super::walking::Walking;
use super::{Additive, Function, Heuristic, Kind, Name};
use crate::error::{Result, bad_input};
use crate::layers::depth_bytes;
use crate::machine::{Buffer, require_memory};
use crate::pattern::{MAX_PATTERN_CELLS, Partition, PatternSpace, Tier};
use crate::progress::SILENT;
use crate::puzzle::Board;
use crate::table::{Depths, QUICK_TABLE_CELLS};
use std::sync::Arc;

/// A heuristic made ready for one goal. It is only ever asked about boards that can reach it.
pub(crate) enum Estimator {
    Additive(Additive),
    Conflicts(Conflicts),
    Walking(Walking),
    Patterns(Vec<(PatternSpace, Buffer)>),
    Perfect(Box<Depths>),
    Custom(Board, Arc<Function>),
}

impl Estimator {
    pub fn new(heuristic: &Heuristic, goal: &Board) -> Result<Estimator> {
        let name = match &heuristic.0 {
            Kind::Named(name) => name,
            Kind::Patterns(partition) => return Estimator::patterns(partition, goal),
            Kind::Custom(_, function) => {
                return Ok(Estimator::Custom(goal.clone(), function.clone()));
            }
        };
        Ok(match name {
            Name::Zero => Estimator::Additive(Additive::new(goal, false, |_, _| 0)),
            Name::Misplaced => Estimator::Additive(Additive::misplaced(goal, false)),
            Name::MisplacedWithBlank => Estimator::Additive(Additive::misplaced(goal, true)),
            Name::Manhattan => Estimator::Additive(Additive::manhattan(goal, false)),
            Name::ManhattanWithBlank => Estimator::Additive(Additive::manhattan(goal, true)),
            Name::LinearConflict => Estimator::Conflicts(Conflicts::new(goal, false)),
            Name::LinearConflictPairs => Estimator::Conflicts(Conflicts::new(goal, true)),
            Name::WalkingDistance => Estimator::Walking(Walking::new(goal)?),
            Name::Patterns => Estimator::patterns(&Partition::standard(goal, Tier::Classic), goal)?,
            Name::Perfect => {
                require_cells("perfect", QUICK_TABLE_CELLS, goal)?;
                Estimator::Perfect(Box::new(Depths::new(goal, SILENT)?))
            }
        })
    }

    fn patterns(partition: &Partition, goal: &Board) -> Result<Estimator> {
        require_cells("pdb", MAX_PATTERN_CELLS, goal)?;
        partition.require_fit(goal)?;
        let spaces: Vec<_> = partition.0.iter().map(|it| PatternSpace::new(goal, it)).collect();
        let bytes = spaces.iter().map(|space| 9 * space.bytes()).sum();
        require_memory(&format!("h=pdb:{partition}"), bytes)?;
        let build = |space: PatternSpace| {
            let depths = depth_bytes(&space.graph(), space.goal_position(), |_| true, SILENT)?;
            Ok((space, depths))
        };
        spaces.into_iter().map(build).collect::<Result<_>>().map(Estimator::Patterns)
    }

    pub fn estimate(&self, tiles: &[u8]) -> u32 {
        match self {
            Estimator::Additive(additive) => additive.estimate(tiles),
            Estimator::Conflicts(conflicts) => conflicts.estimate(tiles),
            Estimator::Walking(walking) => walking.estimate(tiles),
            Estimator::Patterns(patterns) => {
                let blank = tiles.iter().position(|&it| it == 0).expect("every board has a blank");
                let distance = |(space, depths): &(PatternSpace, Buffer)| {
                    u32::from(depths[space.position(space.placement(tiles), blank) as usize])
                };
                patterns.iter().map(distance).sum()
            }
            Estimator::Perfect(depths) => depths.distance(tiles).into(),
            Estimator::Custom(goal, function) => {
                function(&Board::trusted(goal.shape(), tiles), goal)
            }
        }
    }

    /// Moves the blank `to` a neighbouring cell, and gives the new estimate from the old.
    #[inline]
    pub fn slide(&self, estimate: u32, tiles: &mut [u8], blank: usize, to: usize) -> u32 {
        if let Estimator::Conflicts(conflicts) = self {
            return conflicts.slide(estimate, tiles, blank, to);
        }
        tiles.swap(blank, to);
        match self {
            Estimator::Additive(it) => {
                estimate.wrapping_add_signed(it.change(tiles[blank], blank, to))
            }
            _ => self.estimate(tiles),
        }
    }
}

fn require_cells(name: &str, most: usize, goal: &Board) -> Result<()> {
    if goal.shape().cells() <= most {
        return Ok(());
    }
    Err(bad_input!("h={name} takes boards of up to {most} cells, not {}", goal.shape()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Move;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(48))]

        #[test]
        fn increments_agree_with_estimates_from_scratch(
            goal in crate::testing::boards(2..=9, 2..=9),
            walk in prop::collection::vec(0..4usize, 400),
        ) {
            use Name::*;
            for name in [Misplaced, MisplacedWithBlank, Manhattan, ManhattanWithBlank, LinearConflict, LinearConflictPairs] {
                let estimator = Estimator::new(&Heuristic::named(name), &goal).unwrap();
                let (mut tiles, mut blank, mut estimate) = (goal.tiles().to_vec(), goal.blank(), 0);
                for &direction in &walk {
                    let Some(to) = goal.shape().step(blank, Move::ALL[direction]) else { continue };
                    estimate = estimator.slide(estimate, &mut tiles, blank, to);
                    blank = to;
                    prop_assert_eq!(estimate, estimator.estimate(&tiles));
                }
            }
        }
    }
}
