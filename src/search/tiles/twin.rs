//! Two tree searches by A* in step, as in the 8 Puzzle assignment of Princeton's algs4 course.
//!
//! The second starts from the board with two tiles swapped. Exactly one of the two can reach the goal,
//! which is how those programs tell that a board is unsolvable.

use crate::error::Result;
use crate::heuristic::built_in::Additive;
use crate::heuristic::values::Estimate;
use crate::numbers::narrow;
use crate::search::context::{SearchContext, TraceNodeId, Visit};
use crate::search::open_list::{Heap, Node, OpenList};
use crate::search::result::Ending;
use crate::search::space::{Child, path_to};
use crate::search::{Fate, OpenEntry, Outcome, Search};
use crate::tiles::{Board, Operator, Problem};

/// One of the two searches. A node's state is its place in `made`.
struct Half {
    open: Heap<Operator>,
    made: Vec<MadeNode>,
}

struct MadeNode {
    node: Node<Operator>,
    board: Board,
    traced: TraceNodeId,
}

impl Half {
    fn new(
        board: Board,
        h: Estimate,
        search: &Search,
        context: &mut SearchContext<Problem>,
    ) -> Half {
        let mut half = Half { open: Heap::weighing_estimates(search, true), made: Vec::new() };
        let traced = context.root(&board, 0, h);
        half.queue(
            MadeNode { node: Node { state: 0, g: 0, parent: 0, last: None }, board, traced },
            h,
        );
        half
    }

    fn queue(&mut self, made: MadeNode, h: Estimate) {
        self.open
            .push(made.node, i128::from(made.node.g) + i128::from(h), || made.board.sort_key());
        self.made.push(made);
    }

    fn expand(
        &mut self,
        node: Node<Operator>,
        manhattan: &Additive,
        search: &Search,
        context: &mut SearchContext<Problem>,
    ) {
        for direction in search
            .order
            .into_iter()
            .filter(|direction| node.last != Some(Operator::single(direction.opposite())))
        {
            let parent = &self.made[node.state as usize];
            let Some(board) = parent.board.after(direction) else { continue };
            let h = manhattan.estimate(board.tiles()).into();
            let action = Operator::single(direction);
            let traced = context.child(
                parent.traced,
                Child { action, g: (node.g + 1).into(), h },
                Fate::Queued,
            );
            let node = Node {
                state: narrow(self.made.len()),
                g: node.g + 1,
                parent: node.state,
                last: Some(action),
            };
            context.counters().queue(node.g);
            self.queue(MadeNode { node, board, traced }, h);
        }
    }

    fn entries(&self) -> Vec<OpenEntry> {
        let mut open = self.open.clone();
        std::iter::from_fn(|| open.pop())
            .map(|(node, key)| OpenEntry { node: self.made[node.state as usize].traced, key })
            .collect()
    }

    fn moves_to(&self, node: Node<Operator>) -> Vec<Operator> {
        let origin = |node: Node<Operator>| Some((node.parent, node.last?));
        path_to(origin(node), |parent| origin(self.made[parent as usize].node))
    }

    fn bytes(&self) -> usize {
        self.open.bytes()
            + self.made.len() * (size_of::<MadeNode>() + self.made[0].board.tiles().len())
    }
}

/// The first two tiles of the first row change places, or if the blank is among them those of the second.
fn twin_of(board: &Board) -> Board {
    let first = if board.blank() < 2 { board.shape().columns() } else { 0 };
    let mut tiles = board.tiles().to_vec();
    tiles.swap(first, first + 1);
    Board::trusted(board.shape(), &tiles)
}

pub(super) fn run(mut context: SearchContext<Problem>) -> Result<Ending<Operator>> {
    let SearchContext { search, domain: problem, .. } = context;
    let start = context.start.clone();
    let goal = problem.goal();
    let manhattan = Additive::manhattan(goal);
    let mut halves = [start.clone(), twin_of(&start)].map(|board| {
        let h = manhattan.estimate(board.tiles()).into();
        Half::new(board, h, search, &mut context)
    });
    context.counters().note_frontier(2);
    for turn in (0..2).cycle() {
        let bytes = halves[0].bytes() + halves[1].bytes();
        let half = &mut halves[turn];
        let (node, key) = half.open.pop().expect("every node has a child");
        let made = &half.made[node.state as usize];
        context.announce(|| ["The board's search", "Its twin's"][turn].into());
        match context
            .visit(OpenEntry { node: made.traced, key }, made.board == *goal, || Ok(bytes))?
        {
            Visit::Goal => return context.solved_by(half.moves_to(node)),
            Visit::GiveUp => break,
            Visit::Expand => half.expand(node, &manhattan, search, &mut context),
        }
        context.list_open(|| half.entries());
        context.counters().note_frontier(halves[0].open.len() + halves[1].open.len());
    }
    context.failed(Outcome::GaveUp)
}
