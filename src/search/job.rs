//! One frontier search that is to give its moves, on any space.

use super::bidirectional::Bidirectional;
use super::engine::{End, Engine, Onlooker};
use super::frontier::{Buckets, Frontier, Heap, Node};
use super::marks::DepthMarks;
use super::result::Counters;
use super::space::{Space, State};
use super::{Algorithm, Budget, Outcome, Run, Search};
use crate::error::Result;
use crate::puzzle::Board;
use std::collections::VecDeque;

/// Memory that one thread's searches hand on to each other.
#[derive(Default)]
pub(crate) struct Workspace(DepthMarks);

pub(super) struct Job<'a, S> {
    space: S,
    search: &'a Search,
    ends: [State; 2],
    budget: Budget<'a>,
}

impl<'a, S: Space> Job<'a, S> {
    pub fn new(mut space: S, search: &'a Search, ends: [&Board; 2], budget: Budget<'a>) -> Self {
        Job { ends: ends.map(|it| space.state(it)), space, search, budget }
    }

    pub fn run_quickly(mut self, workspace: &mut Workspace) -> Result<Run> {
        match self.search.algorithm.is_informed() && Buckets::suit(self.search) {
            true => self.run(Buckets::new(self.search.ties), workspace, &mut ()),
            false => self.run_plainly(workspace, &mut ()),
        }
    }

    pub fn run_plainly<O>(&mut self, workspace: &mut Workspace, onlooker: &mut O) -> Result<Run>
    where
        O: Onlooker<S, VecDeque<Node>> + Onlooker<S, Vec<Node>> + Onlooker<S, Heap>,
    {
        match self.search.algorithm {
            Algorithm::Bibfs => Bidirectional::new(self.search).run(
                &mut self.space,
                self.ends,
                self.budget,
                onlooker,
            ),
            Algorithm::Bfs => self.run(VecDeque::new(), workspace, onlooker),
            Algorithm::Dfs => self.run(Vec::new(), workspace, onlooker),
            _ => self.run(Heap::new(self.search.ties), workspace, onlooker),
        }
    }

    fn run<F: Frontier>(
        &mut self,
        frontier: F,
        workspace: &mut Workspace,
        onlooker: &mut impl Onlooker<S, F>,
    ) -> Result<Run> {
        let [start, goal] = self.ends;
        let mut engine = Engine::new(self.search, frontier, std::mem::take(&mut workspace.0), true);
        let mut is_goal = |_: &S, node: Node, _: &Counters| node.state == goal;
        let run = match engine.run(&mut self.space, start, self.budget, &mut is_goal, onlooker)? {
            (End::Found(node), counters) => counters.run(Outcome::Solved, engine.moves_to(node)),
            (End::Failed(outcome), counters) => counters.run(outcome, None),
        };
        workspace.0 = engine.marks;
        Ok(run)
    }
}
