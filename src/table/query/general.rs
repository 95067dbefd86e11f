//! Distances and best moves, read by walking down a table for a problem that is not classic.

use super::OptimalMoves;
use crate::domain::Successor;
use crate::error::{Error, Result};
use crate::numbers::narrow;
use crate::table::dijkstra::UNREACHED;
use crate::table::{Table, TableLayout, residue_at};
use crate::tiles::{Board, Operator};

/// No table of residues is this deep, so a longer walk means false data.
const MAX_RESIDUE_DISTANCE: u32 = 255;

impl OptimalMoves for Table {
    type State = u64;

    fn state(&self, board: &Board) -> u64 {
        self.layout.slot(board.tiles())
    }

    fn is_end(&self, board: &Board) -> bool {
        match &*self.layout {
            TableLayout::Subgoal(space) => space.is_goal(board.tiles()),
            _ => self.problem().is_goal(board),
        }
    }

    fn best_successors(
        &self,
        board: &Board,
        spent: u32,
    ) -> Result<Vec<Successor<Board, Operator>>> {
        let holds_residues = self.layout.is_word_parallel();
        if holds_residues && spent >= MAX_RESIDUE_DISTANCE {
            return Err(self.lost());
        }
        let own = self.value(board)?;
        self.successors_that(board, self.problem(), |next| {
            let through = self.value(&next.state)? + narrow::<u32>(next.cost);
            Ok(own == if holds_residues { through % 3 } else { through })
        })
    }

    fn lost(&self) -> Error {
        self.values.false_data()
    }
}

impl Table {
    /// What is stored for a board that can reach the goal: its distance, or that modulo 3.
    fn value(&self, board: &Board) -> Result<u32> {
        let slot = self.layout.slot(board.tiles());
        if self.layout.is_word_parallel() {
            return residue_at(slot, |place| self.values.byte(place)).map(u32::from);
        }
        let place: usize = narrow(2 * slot);
        match u16::from_le_bytes([self.values.byte(place)?, self.values.byte(place + 1)?]) {
            UNREACHED => Err(self.values.false_data()),
            distance => Ok(distance.into()),
        }
    }

    /// For a board that can reach the goal.
    pub(crate) fn general_distance(&self, board: &Board) -> Result<u32> {
        if !self.layout.is_word_parallel() {
            return self.value(board);
        }
        let mut board = board.clone();
        let mut distance = 0;
        while !self.is_end(&board) {
            board = self.best_successors(&board, distance)?.swap_remove(0).state;
            distance += 1;
        }
        Ok(distance)
    }
}
