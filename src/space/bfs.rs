//! Breadth-first search over ranks, backwards from the goals, in three bits a rank.
//!
//! A small layer is a list. A large one is a set of bits, and if fewer ranks are left than it has, those look for a
//! neighbour in it instead (Beamer, Asanović and Patterson 2012).

use super::{Direction, Edge, Ranking};
use crate::context::Stage;
use crate::error::Result;
use crate::numbers::narrow;
use crate::parallel;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// A layer is a list while it has fewer states than the sets have words, over this. So going through the words never
/// takes much longer than the states themselves.
const WORDS_PER_LISTED: usize = 32;
/// A thread takes this many words at a time.
const CHUNK_WORDS: usize = 256;

/// The ranks at one distance.
pub(crate) struct Layer {
    pub len: usize,
    /// Only one of these has any.
    listed: Vec<u64>,
    words: Vec<u64>,
}

fn ranks_in(word: u64, place: usize) -> impl Iterator<Item = u64> {
    let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
    rests
        .take_while(|&rest| rest != 0)
        .map(move |rest| 64 * place as u64 + u64::from(rest.trailing_zeros()))
}

#[inline(always)]
fn word_and_bit(rank: u64) -> (usize, u64) {
    (narrow(rank / 64), 1 << (rank % 64))
}

impl Layer {
    /// In no set order.
    pub fn ranks(&self) -> impl Iterator<Item = u64> {
        let marked = self.words.iter().enumerate().flat_map(|(place, &word)| ranks_in(word, place));
        self.listed.iter().copied().chain(marked)
    }
}

struct Search<'a> {
    ranking: &'a dyn Ranking,
    reached: Vec<AtomicU64>,
    /// A copy of that from before the current step.
    settled: Vec<u64>,
    layer: Layer,
    stage: Stage<'a>,
}

/// Gives `visit` each layer with its distance.
pub(crate) fn breadth_first(
    ranking: &dyn Ranking,
    goals: Vec<u64>,
    mut visit: impl FnMut(u64, &Layer),
    stage: Stage,
) -> Result<()> {
    let ranks = ranking.ranks();
    let words = narrow(ranks.div_ceil(64));
    let _memory = stage.budget.reserve("a search of the whole space", 25 * words as u64)?;
    let mut search = Search {
        ranking,
        reached: bytemuck::zeroed_vec(words),
        settled: vec![0; words],
        layer: Layer { len: goals.len(), listed: goals, words: Vec::new() },
        stage,
    };
    for &rank in &search.layer.listed {
        let (word, bit) = word_and_bit(rank);
        search.settled[word] |= bit;
        *search.reached[word].get_mut() |= bit;
    }
    let mut left = ranks;
    for distance in 0.. {
        if search.layer.len == 0 {
            break;
        }
        visit(distance, &search.layer);
        left -= search.layer.len as u64;
        if search.layer.len <= words / WORDS_PER_LISTED {
            stage.check_cancel_at(narrow(distance % 4096))?;
            search.step_through_list()?;
        } else {
            stage.report(1.0 - left as f64 / ranks as f64)?;
            search.step_through_words(left < search.layer.len as u64)?;
        }
    }
    Ok(())
}

impl Search<'_> {
    fn step_through_list(&mut self) -> Result<()> {
        let (mut next, mut edges) = (Vec::new(), Vec::new());
        for (turn, rank) in (1..).zip(self.layer.ranks()) {
            self.stage.check_cancel_at(turn)?;
            self.ranking.edges(rank, Direction::Backward, &mut edges);
            for (rank, _) in edges.drain(..) {
                let (word, bit) = word_and_bit(rank);
                if self.settled[word] & bit == 0 {
                    self.settled[word] |= bit;
                    *self.reached[word].get_mut() |= bit;
                    next.push(rank);
                }
            }
        }
        self.layer = Layer { len: next.len(), listed: next, words: Vec::new() };
        Ok(())
    }

    fn step_through_words(&mut self, is_bottom_up: bool) -> Result<()> {
        let mut words = std::mem::take(&mut self.layer.words);
        words.resize(self.settled.len(), 0);
        for (word, bit) in std::mem::take(&mut self.layer.listed).into_iter().map(word_and_bit) {
            words[word] |= bit;
        }
        parallel::map_with(
            words.chunks(CHUNK_WORDS).enumerate(),
            1,
            Vec::new,
            |edges, (chunk, own)| {
                for (place, &word) in (chunk * CHUNK_WORDS..).zip(own) {
                    if is_bottom_up {
                        self.look_back(place, edges)
                    } else {
                        self.expand(word, place, edges)
                    }
                }
                self.stage.check_cancel()
            },
        )?;
        for ((word, settled), reached) in
            words.iter_mut().zip(&mut self.settled).zip(&mut self.reached)
        {
            *word = *reached.get_mut() & !*settled;
            *settled |= *word;
        }
        self.layer = Layer {
            len: words.iter().map(|word| word.count_ones() as usize).sum(),
            listed: Vec::new(),
            words,
        };
        Ok(())
    }

    fn expand(&self, word: u64, place: usize, edges: &mut Vec<Edge>) {
        edges.clear();
        ranks_in(word, place).for_each(|rank| self.ranking.edges(rank, Direction::Backward, edges));
        // The new ranks are gathered without a branch, so that the reads of the set overlap.
        let mut new = 0;
        for at in 0..edges.len() {
            let (word, bit) = word_and_bit(edges[at].0);
            edges[new].0 = edges[at].0;
            new += usize::from(self.reached[word].load(Relaxed) & bit == 0);
        }
        for &(rank, _) in &edges[..new] {
            let (word, bit) = word_and_bit(rank);
            self.reached[word].fetch_or(bit, Relaxed);
        }
    }

    /// Reaches each rank of a word that has a move to a settled one.
    fn look_back(&self, place: usize, edges: &mut Vec<Edge>) {
        let (mut found, ranks) = (self.settled[place], self.ranking.ranks());
        for rank in ranks_in(!found, place).take_while(|&rank| rank < ranks) {
            edges.clear();
            self.ranking.edges(rank, Direction::Forward, edges);
            let bits = edges
                .iter()
                .map(|&(rank, _)| word_and_bit(rank))
                .fold(0, |any, (word, bit)| any | self.settled[word] & bit);
            found |= u64::from(bits != 0) << (rank % 64);
        }
        self.reached[place].store(found, Relaxed);
    }
}
