//! Pancakes, a variant board and graphs, beside the `pathfinding` crate on states that are packed in a word.

use crate::measure::{Cost, Tool, race, row, time};
use pathfinding::prelude::{astar, bfs_reach};
use std::fmt::Write;

/// Four bits a pancake from the top down, then the plate, and in the highest byte the number of gaps.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Stack<const N: u64>(u64);

impl<const N: u64> Stack<N> {
    const GOAL: Self = Stack(0xfed_cba9_8765_4321 & ((1 << (4 * N + 4)) - 1));

    fn flipped(self, count: u64) -> Self {
        const LOW: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        let bytes = self.0.swap_bytes();
        let reversed = ((bytes & LOW) << 4 | (bytes >> 4) & LOW) >> (64 - 4 * count);
        let is_gap =
            |word: u64| u64::from((word & 15).abs_diff(self.0 >> (4 * count) & 15) > 1) << 56;
        Stack((self.0 >> (4 * count) << (4 * count) | reversed) + is_gap(self.0) - is_gap(reversed))
    }

    fn children(&self) -> impl Iterator<Item = Self> + use<N> {
        let stack = *self;
        (2..=N).map(move |count| stack.flipped(count))
    }

    fn gaps(&self) -> u32 {
        (self.0 >> 56) as u32
    }
}

/// Of 3x4, with four bits a cell, and the blank's cell above those.
fn slides(&board: &u64) -> impl Iterator<Item = u64> + use<> {
    let blank = board >> 48;
    let cells = [
        (blank % 4 > 0, blank.wrapping_sub(1)),
        (blank >= 4, blank.wrapping_sub(4)),
        (blank % 4 < 3, blank + 1),
        (blank < 8, blank + 4),
    ];
    cells.into_iter().filter(|&(is_there, _)| is_there).map(move |(_, cell)| {
        let tile = board >> (4 * cell) & 15;
        board ^ tile << (4 * cell) ^ tile << (4 * blank) ^ (blank ^ cell) << 48
    })
}

fn against(tool: &Tool, job: &str, line: &str, peer: &dyn Fn() -> Cost) {
    let [one, two, peer] =
        race(3, [&|| tool.time(1, &format!("{line} --threads 1")), &|| tool.time(1, line), peer]);
    row(&format!("{job}, 1 thread"), one, Some(("pathfinding", peer)));
    row("the same, 2 threads", two, Some(("pathfinding", peer)));
}

pub fn run(tool: &Tool) {
    let census =
        || time(1, || assert_eq!(bfs_reach(Stack::<10>::GOAL, Stack::children).count(), 3_628_800));
    against(tool, "The census of 10 pancakes", "stats --puzzle pancake:10", &census);

    let stacks: Vec<_> = bfs_reach(Stack::<9>::GOAL, Stack::children).collect();
    let steps = |stack: &Stack<9>| stack.children().map(|child| (child, 1));
    let distance =
        |start| astar(start, steps, Stack::gaps, |stack| *stack == Stack::GOAL).unwrap().1;
    let searches = || time(1, || assert_eq!(stacks.iter().map(distance).max(), Some(10)));
    against(tool, "A* from all stacks of 9", "compare --puzzle pancake:9 -s astar", &searches);

    let census =
        || time(1, || assert_eq!(bfs_reach(0xb_0654_4332_2111, slides).count(), 9_979_200));
    against(
        tool,
        "The census of a variant with 9,979,200 states",
        "stats --goal 1,1,1,2/2,3,3,4/4,5,6,0",
        &census,
    );

    row("The census of 12 pancakes", tool.time(1, "stats --puzzle pancake:12"), None);
    row(
        "20 random stacks of 60, solved optimally",
        tool.time(1, "sample -n 20 --puzzle pancake:60"),
        None,
    );
    let [small, large] = [1_000_000, 10_000_000].map(|edges| random_graph(tool, edges));
    row("A graph of a million edges, read and solved", small, None);
    row("The same with ten million", large, Some(("ten times that", small.times(10.0))));
}

/// It has a fifth as many nodes, which are all connected.
fn random_graph(tool: &Tool, edges: u64) -> Cost {
    let (nodes, mut text) = (edges / 5, String::from("from,to,cost\n"));
    for edge in 0..edges {
        let random = (edge.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 20)
            .wrapping_mul(0xbf58_476d_1ce4_e5b9)
            >> 16;
        let to = if edge < nodes { edge + 1 } else { random };
        writeln!(text, "n{},n{},{}", edge % nodes, to % nodes, 1 + (random >> 30) % 1000).unwrap();
    }
    std::fs::write(tool.path("graph.csv"), text).unwrap();
    tool.time(3, "solve n12345 --graph graph.csv --goal n0")
}
