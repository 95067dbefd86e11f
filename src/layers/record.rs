//! What can be kept of the layers as they go by.

use super::{Graph, Layer, fill};
use crate::error::Result;
use crate::machine::{Buffer, zeroed};
use crate::progress::Progress;

/// Bit 1 of every distance, in little-endian words. Neighbours differ by exactly 1, so this
/// bit tells the nearer ones from the farther.
pub(crate) fn distance_bits(graph: &Graph, start: u64, progress: Progress) -> Result<Buffer> {
    let mut bits = zeroed(graph.bytes())?;
    let words: &mut [u64] = bytemuck::cast_slice_mut(&mut bits);
    let mut segments: Vec<_> = words.chunks_mut(graph.segment_words).collect();
    let note = |stored: &mut &mut [u64], layer: Layer| {
        if layer.distance & 2 != 0 {
            stored.iter_mut().zip(layer.words).for_each(|(stored, new)| *stored |= new.to_le());
        }
    };
    fill(graph, start, &mut segments, note, progress)?;
    Ok(bits)
}

/// Searches again, and gives the first segment in which `bits` is not [`distance_bits`].
pub(crate) fn first_wrong_segment(
    graph: &Graph,
    start: u64,
    bits: &[u8],
    progress: Progress,
) -> Result<Option<usize>> {
    struct Check<'a> {
        stored: &'a [[u8; 8]],
        ones_due: u64,
        differs: bool,
    }
    let segments = bits.as_chunks().0.chunks(graph.segment_words);
    let mut checks: Vec<_> =
        segments.map(|stored| Check { stored, ones_due: 0, differs: false }).collect();
    let note = |check: &mut Check, layer: Layer| {
        if layer.distance & 2 != 0 {
            let pairs = check.stored.iter().zip(layer.words);
            let unset = pairs.fold(0, |unset, (&it, new)| unset | new & !u64::from_le_bytes(it));
            check.differs |= unset != 0;
            check.ones_due += layer.count;
        }
    };
    fill(graph, start, &mut checks, note, progress)?;
    // Every due bit is set, so any further one is wrong.
    let ones = |check: &Check| -> u64 {
        check.stored.iter().map(|&it| u64::from(u64::from_le_bytes(it).count_ones())).sum()
    };
    Ok(checks.iter().position(|check| check.differs || ones(check) != check.ones_due))
}

/// The distances in the `wanted` segments, one after another, a byte for each bit.
pub(crate) fn depth_bytes(
    graph: &Graph,
    start: u64,
    wanted: impl Fn(usize) -> bool,
    progress: Progress,
) -> Result<Buffer> {
    let segments = 0..graph.segment_count();
    let segment_bytes = 64 * graph.segment_words;
    let kept = segments.clone().filter(|&it| wanted(it)).count();
    let mut depths = zeroed(kept as u64 * segment_bytes as u64)?;
    let mut chunks = depths.chunks_mut(segment_bytes);
    let mut records: Vec<_> = segments.map(|it| wanted(it).then(|| chunks.next())?).collect();
    let note = |depths: &mut Option<&mut [u8]>, layer: Layer| {
        if let Some(depths) = depths {
            set_bits(layer.words).for_each(|bit| depths[bit] = layer.distance);
        }
    };
    fill(graph, start, &mut records, note, progress)?;
    Ok(depths)
}

pub(crate) fn set_bits(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(place, &word)| {
        let mut rest = word;
        std::iter::from_fn(move || {
            let lowest = (rest != 0).then(|| 64 * place + rest.trailing_zeros() as usize);
            rest &= rest.wrapping_sub(1);
            lowest
        })
    })
}
