//! The table at one byte a state, for jobs that ask about every board. Its problem is
//! [layered](Problem::is_layered).

use super::Frame;
use super::frame::Spot;
use crate::context::{Buffer, Meter, Stage};
use crate::error::Result;
use crate::layers::depth_bytes;
use crate::numbers::narrow;
use crate::puzzle::{Board, Move, Problem};
use crate::rank::{Indexer, split};
use rayon::prelude::*;
use smallvec::SmallVec;
use std::ops::Range;
use std::sync::atomic::{AtomicU8, Ordering};

pub(crate) struct Depths {
    frame: Frame,
    bytes: Buffer,
    /// For each segment that is kept, how far its bytes lie before its bits' positions.
    shifts: Vec<u64>,
}

impl Depths {
    pub fn new(problem: &Problem, stage: Stage) -> Result<Depths> {
        Depths::with_blanks(problem, 0..problem.shape().cells(), stage)
    }

    /// The memory that keeping `blanks` of the blank's cells takes while building.
    pub fn memory(problem: &Problem, blanks: usize) -> Result<u64> {
        let frame = Frame::of(problem)?;
        let kept_for_each_blank = 8 * frame.bytes() / problem.shape().cells() as u64;
        Ok(frame.search_bytes() + kept_for_each_blank * blanks as u64)
    }

    /// Only the boards whose blank is in one of the cells `blanks`.
    pub fn with_blanks(problem: &Problem, blanks: Range<usize>, stage: Stage) -> Result<Depths> {
        let frame = Frame::of(problem)?;
        let job = format!("holding the distances of {}", problem.shape());
        stage.budget.require(&job, Depths::memory(problem, blanks.len())?)?;
        let graph = frame.graph();
        let wanted = |segment| blanks.contains(&frame.user_blank(segment));
        let bytes = depth_bytes(&graph, wanted, stage)?;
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
        let shift = self.shifts[narrow::<usize>(position / self.frame.segment_bits())];
        self.bytes[narrow::<usize>(position - shift)]
    }

    /// The distances of the boards with the blank in this cell, in index order. They fit in the
    /// memory that the search has given back.
    pub fn in_index_order(&self, blank: usize, meter: &Meter) -> Result<Vec<u8>> {
        let frame = &self.frame;
        let layout = frame.layout();
        let listed: Vec<AtomicU8> =
            bytemuck::zeroed_vec(narrow(Indexer::new(self.goal()).per_blank()));
        let segments = (0..self.shifts.len()).into_par_iter();
        segments.filter(|&segment| frame.user_blank(segment) == blank).try_for_each(|segment| {
            let start = segment as u64 * frame.segment_bits() - self.shifts[segment];
            let bytes =
                &self.bytes[narrow::<usize>(start)..][..narrow::<usize>(frame.segment_bits())];
            let order = |word: usize, bit| {
                let (_, order) = split(frame.board(segment, 64 * word + bit).tiles());
                order
            };
            for first_word in (0..bytes.len() / 64).step_by(layout.run_words()) {
                // A bit stands for the same change of order in every word of a run.
                let changes: Vec<_> =
                    (0..layout.word_bits()).map(|bit| order(first_word, bit)).collect();
                for word in first_word..first_word + layout.run_words() {
                    let first = order(word, 0);
                    for (&change, &distance) in changes.iter().zip(&bytes[64 * word..]) {
                        let rank = first.changed_like(changes[0], change).rank(layout.items);
                        listed[(rank / 2) as usize].store(distance, Ordering::Relaxed);
                    }
                }
            }
            meter.add((bytes.len() / 64 * layout.word_bits()) as u64)
        })?;
        Ok(listed.into_iter().map(AtomicU8::into_inner).collect())
    }

    /// The first optimal solution, were solutions sorted with the moves ranking as in `order`. The
    /// problem must be classic.
    pub fn first_solution(&self, tiles: &[u8], order: [Move; 4]) -> SmallVec<[Move; 64]> {
        let mut spot = self.frame.spot(tiles);
        let step = |nearer| {
            let neighbours = order
                .into_iter()
                .filter_map(|direction| Some((direction, self.frame.after(spot, direction)?)));
            let mut nearer = neighbours.filter(|&(_, next)| self.at(next) == nearer);
            let (direction, next) = nearer.next().expect("a true table has a way down");
            spot = next;
            direction
        };
        (0..self.distance(tiles)).rev().map(step).collect()
    }
}
