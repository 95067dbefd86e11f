//! A best-first search as a student would write it, with ties that none of our rules gives.

use crate::tool::board;
use slidespace::{Board, Move};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

/// Eight boards of 9 to 21 moves.
pub const BOARDS: [&str; 8] = [
    "152703846",
    "610423758",
    "207143586",
    "412368057",
    "153278406",
    "374125860",
    "716348250",
    "160247853",
];

#[derive(Clone, Copy)]
pub struct Student {
    /// The weights of g and of h in its key.
    pub weights: (usize, usize),
    /// What a tile adds to h, from its steps to its home.
    pub of_steps: fn(usize) -> usize,
    pub counts_blank: bool,
    /// Whether it drops a node whose board it has expanded.
    pub drops_duplicates: bool,
    pub seed: u64,
}

pub const RIGHT: Student = Student {
    weights: (1, 1),
    of_steps: |steps| steps,
    counts_blank: false,
    drops_duplicates: true,
    seed: 0,
};

impl Student {
    fn h(&self, board: &Board) -> usize {
        let tiles =
            board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0 || self.counts_blank);
        let homes = tiles.map(|(cell, &tile)| (cell, (usize::from(tile) + 8) % 9));
        homes
            .map(|(cell, home)| {
                (self.of_steps)((cell / 3).abs_diff(home / 3) + (cell % 3).abs_diff(home % 3))
            })
            .sum()
    }

    /// The boards that it expands and then the goal, with the length of its solution.
    pub fn search(&self, start: &str) -> (Vec<Board>, usize) {
        let mut random = self.seed;
        let mut nodes = vec![(board(start), 0)];
        let mut open = BinaryHeap::from([Reverse((0, 0, 0))]);
        let (mut closed, mut taken) = (HashSet::new(), Vec::new());
        loop {
            let Reverse((.., place)) = open.pop().unwrap();
            let (own, g): (Board, usize) = nodes[place].clone();
            if !closed.insert(own.clone()) && self.drops_duplicates {
                continue;
            }
            taken.push(own.clone());
            if own == board("123456780") {
                return (taken, g);
            }
            for child in Move::ALL
                .into_iter()
                .filter_map(|step| own.after(step))
                .filter(|child| !closed.contains(child))
            {
                random = random
                    .wrapping_mul(6_364_136_223_846_793_005)
                    .wrapping_add(1_442_695_040_888_963_407);
                open.push(Reverse((
                    self.weights.0 * (g + 1) + self.weights.1 * self.h(&child),
                    random,
                    nodes.len(),
                )));
                nodes.push((child, g + 1));
            }
        }
    }

    /// Its rows of a table with the columns student, board, length and expanded.
    pub fn rows(&self, name: &str) -> String {
        let row = |start: &&str| {
            let (taken, length) = self.search(start);
            format!("{name},{start},{length},{}\n", taken.len() - 1)
        };
        BOARDS.iter().map(row).collect()
    }
}
