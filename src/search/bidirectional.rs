//! Bidirectional BFS: two of the one loop, taking turns a whole layer at a time.

use super::engine::{End, Engine, Onlooker};
use super::frontier::Node;
use super::marks::{DepthMarks, Marks, UNMARKED};
use super::result::Counters;
use super::space::{Space, State};
use super::{Budget, Outcome, Run, Search};
use crate::error::Result;
use crate::puzzle::Move;
use std::collections::VecDeque;

/// The search from the start, then the search from the goal.
pub(crate) struct Bidirectional<'a>([Engine<'a, VecDeque<Node>, DepthMarks>; 2]);

impl<'a> Bidirectional<'a> {
    pub fn new(search: &'a Search) -> Self {
        Bidirectional(
            [(); 2].map(|()| Engine::new(search, VecDeque::new(), DepthMarks::default(), false)),
        )
    }

    pub fn run<S: Space>(
        &mut self,
        space: &mut S,
        ends: [State; 2],
        budget: Budget,
        onlooker: &mut impl Onlooker<S, VecDeque<Node>>,
    ) -> Result<Run> {
        let mut counters = Counters::START;
        if ends[0] == ends[1] {
            return Ok(counters.run(Outcome::Solved, Some(Vec::new())));
        }
        for (engine, end) in self.0.iter_mut().zip(ends) {
            engine.begin(space, end);
        }
        let mut peak = 2;
        loop {
            let [forward, backward] = &mut self.0;
            let from_goal = backward.frontier.len() < forward.frontier.len();
            let (own, other) = if from_goal { (backward, forward) } else { (forward, backward) };
            let mut meets = |space: &S, node: Node, _: &Counters| {
                other.marks.get(space.slot(node.state)) != UNMARKED
            };
            onlooker.turn(from_goal);
            for _ in 0..own.frontier.len() {
                let end = own.step(space, &mut counters, budget, &mut meets, onlooker)?;
                peak = peak.max(own.frontier.len() + other.frontier.len());
                counters.peak_frontier = peak;
                match end {
                    Some(End::Failed(outcome)) => return Ok(counters.run(outcome, None)),
                    Some(End::Found(node)) => {
                        let moves = self.moves_through(space, node.state);
                        return Ok(counters.run(Outcome::Solved, Some(moves)));
                    }
                    None => {}
                }
            }
        }
    }

    /// Walks down each side's depths from where they meet.
    fn moves_through(&self, space: &mut impl Space, meeting: State) -> Vec<Move> {
        let [to_start, to_goal] = self.0.each_ref().map(|engine| {
            let (mut moves, mut state) = (Vec::new(), meeting);
            while engine.marks.get(space.slot(state)) != 0 {
                let steps = Move::ALL.into_iter().filter_map(|it| {
                    let next = space.after(state, it)?;
                    Some((engine.marks.get(space.slot(next)), it, next))
                });
                let (_, direction, next) = steps.min().expect("every board has a move");
                moves.push(direction);
                state = next;
            }
            moves
        });
        to_start.into_iter().rev().map(Move::opposite).chain(to_goal).collect()
    }
}
