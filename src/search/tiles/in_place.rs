//! The sliding tiles as a domain for tree searches, which change one board in place.

use crate::domain::Domain;
use crate::error::Result;
use crate::heuristic::InformedProblem;
use crate::tiles::{Board, CostTable, Move, Operator, SuccessorGenerator};

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub blank: usize,
    pub tiles: Vec<u8>,
}

impl Clone for Position {
    fn clone(&self) -> Position {
        Position { blank: self.blank, tiles: self.tiles.clone() }
    }

    /// A derived one would allocate.
    fn clone_from(&mut self, other: &Position) {
        self.blank = other.blank;
        self.tiles.clone_from(&other.tiles);
    }
}

impl From<&Board> for Position {
    fn from(board: &Board) -> Position {
        Position { blank: board.blank(), tiles: board.tiles().to_vec() }
    }
}

pub(crate) struct InPlace {
    informed: InformedProblem,
    generator: SuccessorGenerator,
    order: [Move; 4],
    /// The blank's cell in the goal, if it has one.
    home: Option<usize>,
}

impl InPlace {
    pub fn new(informed: InformedProblem, order: [Move; 4], costs: CostTable) -> Self {
        let problem = informed.problem();
        let home = problem.target().names(0).then(|| problem.goal().blank());
        InPlace {
            generator: SuccessorGenerator::new(problem.shape(), order, costs),
            informed,
            order,
            home,
        }
    }

    /// Gives `slide` the tiles, and the blank's cell before and after each slide.
    #[inline(always)]
    fn each_slide(
        &self,
        position: &mut Position,
        operator: Operator,
        mut slide: impl FnMut(&mut [u8], usize, usize),
    ) {
        let mut left = operator.slides();
        loop {
            let to = self.generator.beside(position.blank, operator.direction());
            slide(&mut position.tiles, position.blank, to);
            position.blank = to;
            if left == 1 {
                return;
            }
            left -= 1;
        }
    }
}

impl Domain for InPlace {
    type State = Position;
    type Action = Operator;

    #[inline]
    fn is_goal(&self, position: &Position) -> bool {
        self.home.is_none_or(|home| home == position.blank)
            && self.informed.problem().target().is_met(&position.tiles)
    }

    fn actions(&self, position: &Position) -> impl Iterator<Item = Operator> {
        self.actions_after(position, None, false)
    }

    #[inline(always)]
    fn actions_after(
        &self,
        position: &Position,
        last: Option<Operator>,
        prunes_parent: bool,
    ) -> impl Iterator<Item = Operator> {
        self.generator.operators(position.blank, last, prunes_parent).iter().copied()
    }

    #[inline(always)]
    fn apply(&self, position: &mut Position, operator: Operator) {
        self.each_slide(position, operator, |tiles, blank, to| tiles.swap(blank, to));
    }

    #[inline(always)]
    fn apply_estimating(&self, position: &mut Position, operator: Operator, mut h: i64) -> i64 {
        self.each_slide(position, operator, |tiles, blank, to| {
            h = self.informed.slide(h, tiles, blank, to)
        });
        h
    }

    #[inline(always)]
    fn inverse(&self, operator: Operator) -> Option<Operator> {
        Some(operator.opposite())
    }

    #[inline(always)]
    fn action_cost(&self, position: &Position, operator: Operator) -> u64 {
        let beside = || self.generator.beside(position.blank, operator.direction());
        self.generator.cost(operator, || position.tiles[beside()])
    }

    fn heuristic(&self, position: &Position) -> i64 {
        self.informed.estimate(&position.tiles)
    }

    fn heuristic_unit(&self) -> i64 {
        self.informed.heuristic_unit()
    }

    fn all_actions(&self) -> Vec<Operator> {
        let shape = self.informed.problem().shape();
        let longest = self.generator.costs.longest_run;
        // Between them, two opposite corners have every move.
        let from_corners = |direction| {
            let all = [0, shape.cells() - 1]
                .into_iter()
                .flat_map(move |corner| shape.operators(corner, Move::ALL, longest));
            all.filter(move |operator| operator.direction() == direction)
        };
        self.order.into_iter().flat_map(from_corners).collect()
    }

    #[inline(always)]
    fn action_length(&self, operator: Operator) -> u32 {
        operator.slides().into()
    }

    fn check(&self) -> Result<()> {
        self.informed.check()
    }
}
