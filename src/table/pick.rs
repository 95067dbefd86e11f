//! Finds the k-th board at a distance, in the table's own order, without keeping the table.

use super::Frame;
use crate::error::Result;
use crate::layers::{Graph, Layer, fill, set_bits};
use crate::machine::require_memory;
use crate::progress::Progress;
use crate::puzzle::Board;
use std::ops::RangeInclusive;

/// The boards in a band of distances, numbered by distance, then segment, then bit.
pub(crate) struct Strata {
    frame: Frame,
    graph: Graph,
    /// Each distance and segment that has any, with the number of its first board.
    strata: Vec<(u64, u8, usize)>,
    pub boards: u64,
    pub radius: usize,
}

/// What is wanted of one segment: distance, rank within that layer, and place in the result.
type Wanted = Vec<(u8, u64, usize)>;

impl Strata {
    pub fn new(goal: &Board, band: &RangeInclusive<u32>, progress: Progress) -> Result<Strata> {
        let frame = Frame::new(goal)?;
        require_memory(&format!("sampling {} by distance", goal.shape()), frame.bytes())?;
        let graph = frame.graph();
        let mut counts = vec![Vec::new(); graph.segment_count()];
        let note = |counts: &mut Vec<(u8, u64)>, layer: Layer| {
            if band.contains(&layer.distance.into()) {
                counts.push((layer.distance, layer.count));
            }
        };
        let radius = fill(&graph, frame.goal_position(), &mut counts, note, progress)?.len() - 1;
        let mut strata = Vec::new();
        for (segment, counts) in counts.into_iter().enumerate() {
            strata.extend(counts.into_iter().map(|(distance, count)| (count, distance, segment)));
        }
        strata.sort_unstable_by_key(|&(_, distance, segment)| (distance, segment));
        let mut boards = 0;
        for (first, ..) in &mut strata {
            boards += std::mem::replace(first, boards);
        }
        Ok(Strata { frame, graph, strata, boards, radius })
    }

    /// The boards with these numbers, which are all different.
    pub fn pick(&self, numbers: &[u64], progress: Progress) -> Result<Vec<Board>> {
        let mut records = vec![(Wanted::new(), Vec::new()); self.graph.segment_count()];
        for (place, &number) in numbers.iter().enumerate() {
            let stratum = self.strata.partition_point(|it| it.0 <= number) - 1;
            let (first, distance, segment) = self.strata[stratum];
            records[segment].0.push((distance, number - first, place));
        }
        records.iter_mut().for_each(|(wanted, _)| wanted.sort_unstable_by(|a, b| b.cmp(a)));
        let note = |(wanted, found): &mut (Wanted, Vec<(usize, usize)>), layer: Layer| {
            let mut bits = set_bits(layer.words).zip(0..);
            while let Some((_, rank, place)) = wanted.pop_if(|it| it.0 == layer.distance) {
                found.extend(bits.find(|it| it.1 == rank).map(|(bit, _)| (place, bit)));
            }
        };
        fill(&self.graph, self.frame.goal_position(), &mut records, note, progress)?;
        let mut boards = vec![self.frame.goal.clone(); numbers.len()];
        for (segment, (_, found)) in records.into_iter().enumerate() {
            found
                .into_iter()
                .for_each(|(place, bit)| boards[place] = self.frame.board(segment, bit));
        }
        Ok(boards)
    }
}
