//! Exact counters for BFS and IDDFS without duplicate detection, by counting their nodes.
//!
//! Such a search takes the walks from the start in a fixed order, and stops at the first
//! optimal one. How many walks come before it depends only on where the blank goes.

use super::{Algorithm, GoalTest, Outcome, Prune, Run, Search};
use crate::puzzle::{Move, Shape};

/// One more than the greatest distance on 12 cells, with room to spare.
const MAX_DEPTH: usize = 84;

/// The blank's cell and the last move, as an index.
type Junction = usize;

pub(crate) struct Walks<'a> {
    search: &'a Search,
    /// The children of each junction, in order.
    children: Vec<Vec<(Move, Junction)>>,
    /// By junction and k: the nodes less than k moves below it, itself included.
    within: Vec<[u128; MAX_DEPTH + 2]>,
}

fn junction(blank: usize, last: Option<Move>) -> Junction {
    5 * blank + last.map_or(4, |it| it as usize)
}

impl<'a> Walks<'a> {
    pub fn new(search: &'a Search, shape: Shape) -> Self {
        let children_of = |at: Junction| -> Vec<_> {
            let allowed =
                |it: &Move| search.prune == Prune::None || it.opposite() as usize != at % 5;
            let child = |it| Some((it, junction(shape.step(at / 5, it)?, Some(it))));
            search.order.into_iter().filter(allowed).filter_map(child).collect()
        };
        let children: Vec<_> = (0..5 * shape.cells()).map(children_of).collect();
        let mut within = vec![[0u128; MAX_DEPTH + 2]; children.len()];
        for k in 1..MAX_DEPTH + 2 {
            for (at, children) in children.iter().enumerate() {
                // Only depths that the shape never reaches can saturate.
                let below = children.iter().map(|&(_, child)| within[child][k - 1]);
                within[at][k] = below.fold(1, u128::saturating_add);
            }
        }
        Walks { search, children, within }
    }

    /// The search's result, given the first optimal solution in its order.
    pub fn run(&self, blank: usize, solution: &[Move], max_nodes: Option<u64>) -> Run {
        let root = junction(blank, None);
        let iterates = self.search.algorithm == Algorithm::Iddfs;
        let mut run = if iterates {
            self.deepening_at(root, solution.len(), solution)
        } else {
            self.breadth_first(root, solution)
        };
        if let Some(cap) = max_nodes.map(u128::from).filter(|&cap| run.expanded > cap) {
            run = if iterates {
                self.deepening_after(root, cap)
            } else {
                self.breadth_first_after(root, cap)
            };
            run.outcome = Outcome::GaveUp;
        }
        run.moves = (run.outcome == Outcome::Solved).then(|| solution.to_vec());
        run
    }

    /// The nodes less than `depth` deep that branch off to the left of `path`.
    fn left_of(&self, root: Junction, path: &[Move], depth: usize) -> u128 {
        let (mut at, mut count) = (root, 0);
        for (&taken, rest) in path.iter().zip((0..depth).rev()) {
            for &(direction, child) in &self.children[at] {
                if direction == taken {
                    at = child;
                    break;
                }
                count += self.within[child][rest];
            }
        }
        count
    }

    fn end_of(&self, root: Junction, path: &[Move]) -> Junction {
        path.iter().fold(root, |at, &taken| {
            self.children[at].iter().find(|it| it.0 == taken).expect("the path is legal").1
        })
    }

    /// Extends a path by the last move for which `fits` holds.
    fn descend(&self, root: Junction, path: &mut Vec<Move>, fits: impl Fn(&[Move]) -> bool) {
        for &(direction, _) in self.children[self.end_of(root, path)].iter().rev() {
            path.push(direction);
            if fits(path) {
                return;
            }
            path.pop();
        }
    }

    /// The nodes that BFS takes before the first one at `depth` on or below `path`.
    fn taken_before(&self, root: Junction, path: &[Move], depth: usize) -> u128 {
        self.within[root][depth] + self.left_of(root, path, depth + 1)
            - self.left_of(root, path, depth)
    }

    /// BFS as it takes the node at the end of `path`. Its frontier never shrinks.
    fn breadth_first_at(&self, root: Junction, path: &[Move]) -> Run {
        let expanded = self.taken_before(root, path, path.len());
        let generated = self.taken_before(root, path, path.len() + 1) - 1;
        Run {
            outcome: Outcome::Solved,
            moves: None,
            expanded,
            generated,
            visited: expanded + 1,
            peak_frontier: generated + 1 - expanded,
            max_depth: path.len() as u32 + u32::from(expanded > self.within[root][path.len()]),
        }
    }

    fn breadth_first(&self, root: Junction, solution: &[Move]) -> Run {
        let (test, distance) = (self.search.test, solution.len());
        let limit = self.search.limit.map_or(usize::MAX, |it| it as usize);
        if limit < distance || (limit == distance && test == GoalTest::Removal) {
            let (expanded, all) = (self.within[root][limit], self.within[root][limit + 1]);
            let (outcome, visited) = match limit == distance {
                true => (Outcome::Solved, self.taken_before(root, solution, limit) + 1),
                false => (Outcome::Exhausted, all),
            };
            let (generated, peak_frontier, max_depth) = (all - 1, all - expanded, limit as u32);
            return Run {
                outcome,
                moves: None,
                expanded,
                generated,
                visited,
                peak_frontier,
                max_depth,
            };
        }
        match (test, solution.split_last()) {
            (GoalTest::Removal, _) => self.breadth_first_at(root, solution),
            (_, None) => Run { visited: 0, ..self.breadth_first_at(root, &[]) },
            (_, Some((&last, parent))) => {
                let run = self.breadth_first_at(root, parent);
                let children = &self.children[self.end_of(root, parent)];
                let made = match test {
                    GoalTest::Child => 1 + children.iter().take_while(|it| it.0 != last).count(),
                    _ => children.len(),
                };
                Run { expanded: run.expanded + 1, generated: run.generated + made as u128, ..run }
            }
        }
    }

    fn breadth_first_after(&self, root: Junction, expanded: u128) -> Run {
        let depth = self.within[root].partition_point(|&it| it <= expanded) - 1;
        let mut path = Vec::new();
        for _ in 0..depth {
            self.descend(root, &mut path, |path| self.taken_before(root, path, depth) <= expanded);
        }
        self.breadth_first_at(root, &path)
    }

    /// IDDFS as it tests the node at the end of `path`, in the iteration with this `limit`.
    fn deepening_at(&self, root: Junction, limit: usize, path: &[Move]) -> Run {
        let earlier = |extra: usize| self.within[root][extra..limit + extra].iter().sum::<u128>();
        let inner = self.left_of(root, path, limit) + path.len() as u128;
        let all = self.left_of(root, path, limit + 1) + path.len() as u128;
        let max_depth = if all > inner || path.len() == limit { limit } else { limit - 1 };
        Run {
            outcome: Outcome::Solved,
            moves: None,
            expanded: earlier(0) + inner,
            generated: earlier(1) - limit as u128 + all,
            visited: earlier(1) + all + 1,
            peak_frontier: max_depth as u128 + 1,
            max_depth: max_depth as u32,
        }
    }

    fn deepening_after(&self, root: Junction, expanded: u128) -> Run {
        let count = |limit, path: &[Move]| self.deepening_at(root, limit, path).expanded;
        let limit = (1..MAX_DEPTH).find(|&it| count(it + 1, &[]) > expanded).unwrap_or(MAX_DEPTH);
        let mut path = Vec::new();
        while count(limit, &path) < expanded {
            self.descend(root, &mut path, |path| count(limit, path) <= expanded);
        }
        self.deepening_at(root, limit, &path)
    }
}
