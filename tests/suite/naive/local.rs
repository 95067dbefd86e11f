//! Beam search, and the local searches.

use super::Position;
use super::heuristics::MOVE;
use super::searches::{Counted, Node, Rules};
use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use std::collections::HashSet;

pub fn beam(rules: &Rules, start: &Position) -> Counted {
    let mut counted = Counted::start(rules);
    let mut kept = HashSet::from([start.clone()]);
    let mut layer = vec![rules.root(start)];
    while !layer.is_empty() {
        let mut candidates: Vec<Node> = Vec::new();
        for node in &layer {
            if counted.ends_at(node, rules) {
                return counted;
            }
            for child in rules.children(node) {
                counted.generated += 1;
                if !kept.contains(&child.position)
                    && candidates.iter().all(|other| other.position != child.position)
                {
                    candidates.push(child);
                }
            }
        }
        candidates.sort_by_key(|candidate| candidate.h);
        candidates.truncate(rules.number("width", 100));
        for candidate in &candidates {
            counted.queue(candidate);
            kept.insert(candidate.position.clone());
        }
        counted.note_frontier(candidates.len());
        layer = candidates;
    }
    counted.ended("exhausted")
}

pub fn hill(rules: &Rules, start: &Position) -> Counted {
    let mut counted = Counted::start(rules);
    let mut node = rules.root(start);
    let mut in_a_row = 0;
    while !counted.ends_at(&node, rules) {
        let mut children = rules.children(&node);
        counted.generated += children.len() as u64;
        children.sort_by_key(|child| child.h);
        let best = children.remove(0);
        in_a_row = if best.h == node.h { in_a_row + 1 } else { 0 };
        if best.h > node.h || in_a_row > rules.number("sideways", 0) {
            return counted.ended("stuck");
        }
        counted.queue(&best);
        node = best;
    }
    counted
}

struct Dice(ChaCha8Rng);

impl Dice {
    fn new(rules: &Rules, start: &Position) -> Dice {
        let seed: u64 = rules.number("seed", 0);
        let key = [&seed.to_le_bytes()[..], &crc32fast::hash(&start.tiles).to_le_bytes(), &[0; 20]];
        Dice(ChaCha8Rng::from_seed(key.concat().try_into().unwrap()))
    }

    /// From 0 up to 1.
    fn fraction(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / 2f64.powi(32)
    }

    fn one_of<'a, T>(&mut self, things: &'a [T]) -> &'a T {
        &things[(self.fraction() * things.len() as f64) as usize]
    }
}

pub fn anneal(rules: &Rules, start: &Position) -> Counted {
    let mut counted = Counted::start(rules);
    let mut dice = Dice::new(rules, start);
    let mut node = rules.root(start);
    let steps: u32 = rules.number("steps", 10_000);
    for step in 0..steps {
        if counted.ends_at(&node, rules) {
            return counted;
        }
        let child = dice.one_of(&rules.children(&node)).clone();
        counted.generated += 1;
        let rise = (child.h as f64 - node.h as f64) / MOVE as f64;
        let temperature =
            rules.number("temperature", 2.0) * f64::from(steps - step) / f64::from(steps);
        if rise <= 0.0 || dice.fraction() < (-rise / temperature).exp() {
            counted.queue(&child);
            node = child;
        }
    }
    counted.visited += 1;
    if node.position == rules.goal { counted.solved(&node.moves) } else { counted.ended("stuck") }
}

#[derive(Clone)]
struct Played {
    genes: Vec<char>,
    cost: u64,
}

/// `None` if the search ends during it.
fn play(
    genes: Vec<char>,
    rules: &Rules,
    start: &Position,
    counted: &mut Counted,
) -> Option<Played> {
    let mut node = rules.root(start);
    let mut cost = node.h;
    for &gene in &genes {
        if counted.expanded == rules.max_nodes {
            counted.outcome = "gave-up".into();
            return None;
        }
        counted.expanded += 1;
        let Some(child) =
            rules.children(&node).into_iter().find(|child| child.moves.ends_with(gene))
        else {
            continue;
        };
        counted.generated += 1;
        counted.queue(&child);
        counted.visited += 1;
        if child.position == rules.goal {
            *counted = std::mem::take(counted).solved(&child.moves);
            return None;
        }
        cost = cost.min(child.h);
        node = child;
    }
    Some(Played { genes, cost })
}

pub fn genetic(rules: &Rules, start: &Position) -> Counted {
    let mut counted = Counted { visited: 1, ..Counted::start(rules) };
    if *start == rules.goal {
        return counted.solved("");
    }
    let mut dice = Dice::new(rules, start);
    let letters: Vec<char> = rules.order.chars().collect();
    let places: Vec<usize> = (0..rules.number("genes", 60)).collect();
    let mut population: Vec<Played> = Vec::new();
    for generation in 0..rules.number("generations", 20) {
        let mut next: Vec<_> =
            population.iter().min_by_key(|string| string.cost).into_iter().cloned().collect();
        while next.len() < rules.number("population", 20) {
            let mut genes: Vec<char> = Vec::new();
            if generation == 0 {
                genes.extend(places.iter().map(|_| dice.one_of(&letters)));
            } else {
                let parents = [(); 2].map(|()| {
                    let drawn = [(); 2].map(|()| dice.one_of(&population));
                    drawn.into_iter().min_by_key(|string| string.cost).unwrap()
                });
                let cut = *dice.one_of(&places);
                for &place in &places {
                    let is_mutated = dice.fraction() < rules.number("mutation", 0.1);
                    let inherited = parents[usize::from(place >= cut)].genes[place];
                    genes.push(if is_mutated { *dice.one_of(&letters) } else { inherited });
                }
            }
            let Some(played) = play(genes, rules, start, &mut counted) else { return counted };
            next.push(played);
            counted.note_frontier(next.len());
        }
        population = next;
    }
    counted.ended("stuck")
}
