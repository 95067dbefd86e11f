//! How many boards lie at each distance, and which are the hardest.

use super::Frame;
use super::atlas::{Atlas, MAX_ATLAS_CELLS};
use crate::error::Result;
use crate::layers::{Layer, fill, set_bits};
use crate::machine::require_memory;
use crate::progress::Progress;
use crate::puzzle::Board;

/// The census of the boards that can reach one goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The goal.
    pub goal: Board,
    /// The number of boards at distance 0, 1, 2, ...
    pub histogram: Vec<u64>,
    /// The boards at the greatest distance, sorted by their tiles.
    pub hardest: Vec<Board>,
    /// How many optimal solutions the boards have, for shapes of up to 10 cells.
    pub solutions: Option<SolutionCounts>,
}

/// Optimal solutions over a whole space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolutionCounts {
    /// All boards' solutions together, the goal's empty one left out.
    pub total: u64,
    /// The most that one board has.
    pub max: u64,
    /// The boards that have exactly one, the goal among them.
    pub unique: u64,
}

impl Census {
    /// Counts the space of `goal`, which has at most 14 cells, in one bit of memory a state.
    pub fn new(goal: &Board, progress: Progress) -> Result<Census> {
        let frame = Frame::new(goal)?;
        require_memory(&format!("the census of {}", goal.shape()), frame.bytes())?;
        let graph = frame.graph();
        let mut latest = vec![(0, Vec::new()); graph.segment_count()];
        let note = |(distance, bits): &mut (usize, Vec<usize>), layer: Layer| {
            if layer.completes {
                *distance = layer.distance.into();
                bits.extend(set_bits(layer.words));
            }
        };
        let histogram = fill(&graph, frame.goal_position(), &mut latest, note, progress)?;
        let mut hardest = Vec::new();
        for (segment, (distance, bits)) in latest.iter().enumerate() {
            if distance + 1 == histogram.len() {
                hardest.extend(bits.iter().map(|&bit| frame.board(segment, bit)));
            }
        }
        hardest.sort_by(|a, b| a.tiles().cmp(b.tiles()));
        let counted = goal.shape().cells() <= MAX_ATLAS_CELLS;
        let solutions = counted.then(|| count_solutions(goal));
        Ok(Census { goal: goal.clone(), histogram, hardest, solutions })
    }

    /// The number of boards that can reach the goal.
    pub fn states(&self) -> u64 {
        self.histogram.iter().sum()
    }

    /// The greatest distance.
    pub fn radius(&self) -> u32 {
        self.histogram.len() as u32 - 1
    }

    /// The mean distance.
    pub fn mean_distance(&self) -> f64 {
        let sum: u64 =
            self.histogram.iter().zip(0..).map(|(count, distance)| count * distance).sum();
        sum as f64 / self.states() as f64
    }
}

fn count_solutions(goal: &Board) -> SolutionCounts {
    let atlas = Atlas::new(goal);
    SolutionCounts {
        total: atlas.solution_counts().sum::<u64>() - 1,
        max: atlas.solution_counts().max().unwrap_or(1),
        unique: atlas.solution_counts().filter(|&it| it == 1).count() as u64,
    }
}
