//! The table at one byte a state, for jobs that ask about every board.

use super::Frame;
use super::frame::Spot;
use crate::error::Result;
use crate::layers::depth_bytes;
use crate::machine::require_memory;
use crate::progress::Progress;
use crate::puzzle::{Board, Move};
use memmap2::MmapMut;
use smallvec::SmallVec;
use std::ops::Range;

pub(crate) struct Depths {
    frame: Frame,
    bytes: MmapMut,
    /// For each segment that is kept, how far its bytes lie before its bits' positions.
    shifts: Vec<u64>,
}

impl Depths {
    pub fn new(goal: &Board, progress: Progress) -> Result<Depths> {
        Depths::with_blanks(goal, 0..goal.shape().cells(), progress)
    }

    /// The memory that keeping `blanks` of the blank's cells takes while building.
    pub fn memory(goal: &Board, blanks: usize) -> Result<u64> {
        let bits = Frame::new(goal)?.bytes();
        Ok(bits + 8 * bits / goal.shape().cells() as u64 * blanks as u64)
    }

    /// Only the boards whose blank is in one of the cells `blanks`.
    pub fn with_blanks(goal: &Board, blanks: Range<usize>, progress: Progress) -> Result<Depths> {
        let frame = Frame::new(goal)?;
        let job = format!("holding the distances of {}", goal.shape());
        require_memory(&job, Depths::memory(goal, blanks.len())?)?;
        let graph = frame.graph();
        let wanted = |segment| blanks.contains(&frame.user_cell(segment % frame.shape.cells()));
        let bytes = depth_bytes(&graph, frame.goal_position(), wanted, progress)?;
        let mut shift = 0;
        let shifts = (0..graph.segment_count()).map(|segment| {
            shift += if wanted(segment) { 0 } else { frame.segment_bits() };
            shift
        });
        Ok(Depths { shifts: shifts.collect(), frame, bytes })
    }

    pub fn goal(&self) -> &Board {
        &self.frame.goal
    }

    /// The distance of a board that can reach the goal.
    #[inline]
    pub fn distance(&self, tiles: &[u8]) -> u8 {
        self.at(self.frame.spot(tiles))
    }

    #[inline]
    fn at(&self, spot: Spot) -> u8 {
        let position = self.frame.position(spot);
        let shift = self.shifts[(position / self.frame.segment_bits()) as usize];
        self.bytes[(position - shift) as usize]
    }

    /// The first optimal solution, were solutions sorted with the moves ranking as in `order`.
    pub fn first_solution(&self, tiles: &[u8], order: [Move; 4]) -> SmallVec<[Move; 64]> {
        let mut spot = self.frame.spot(tiles);
        let step = |nearer| {
            let neighbours =
                order.into_iter().filter_map(|it| Some((it, self.frame.after(spot, it)?)));
            let mut nearer = neighbours.filter(|&(_, it)| self.at(it) == nearer);
            let (direction, next) = nearer.next().expect("a true table has a way down");
            spot = next;
            direction
        };
        (0..self.distance(tiles)).rev().map(step).collect()
    }
}
