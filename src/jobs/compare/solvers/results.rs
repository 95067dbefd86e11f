//! A file of a solver's results, with a row for each start.

use super::answer::Answer;
use crate::context::{Context, Reservation};
use crate::error::{Error, Result, bad_input};
use crate::input::{Boards, Provenance, require_same_problem};
use crate::jobs::grade::{GradeJob, GradeSink, Graded, Verdict};
use crate::notation::Notation;
use crate::rank::Indexer;
use crate::search::Row;
use crate::tiles::{Board, Problem};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

/// About what a row takes beside its tiles, with the room that the lists keep to grow in.
const ROW_BYTES: usize = 600;
/// Memory is reserved for this many rows at a time.
const RESERVED_ROWS: usize = 1 << 12;

pub(crate) struct ResultsFile {
    /// That of its first row.
    pub problem: Problem,
    /// Each once, in the order of the file.
    pub boards: Vec<Board>,
    answers: FxHashMap<Board, ListedAnswer>,
    memory: Reservation,
}

struct ListedAnswer {
    line: u64,
    answer: Answer,
}

impl ResultsFile {
    /// `on_fault` hears of each row that is left out because its board or a figure cannot be read.
    pub fn read(
        table: Boards,
        notation: Notation,
        on_fault: &mut dyn FnMut(&Error),
        context: &Context,
    ) -> Result<ResultsFile> {
        let mut reader =
            Reader { provenance: table.provenance.clone(), file: None, on_fault, context };
        GradeJob::new().notation(notation).only_replaying().stream_table(
            table,
            &mut reader,
            context,
        )?;
        reader.file.ok_or_else(|| bad_input!("there is no result in {}", reader.provenance))
    }

    pub(super) fn answer(&self, board: &Board) -> &Answer {
        self.answers.get(board).map_or(&Answer::Missing, |listed| &listed.answer)
    }

    /// If it has most of a whole space, the states that it lacks.
    pub fn gaps_in_whole_space(&self) -> Vec<Board> {
        let states = self.problem.states().filter(|&states| states < 2 * self.boards.len() as u64);
        let Some(states) = states else { return Vec::new() };
        let indexer = Indexer::of(&self.problem);
        let all = (0..states).map(|index| indexer.board(index));
        all.filter(|board| !self.answers.contains_key(board)).collect()
    }

    /// Of its answers, in whatever order and form they were written.
    pub fn checksum(&self) -> u32 {
        let checksum = |(board, listed): (&Board, &ListedAnswer)| {
            let mut hasher = crc32fast::Hasher::new();
            hasher.update(board.tiles());
            if let Answer::Given(row) = listed.answer {
                let Row { expanded, generated, peak_frontier, queued, .. } = row;
                let others = [row.outcome as u64, row.length.into(), row.cost, row.nanoseconds];
                let others = others.into_iter().chain(row.reexpanded).map(u128::from);
                for figure in [expanded, generated, peak_frontier, queued].into_iter().chain(others)
                {
                    hasher.update(&figure.to_le_bytes());
                }
            }
            hasher.finalize()
        };
        self.answers.iter().map(checksum).fold(0, u32::wrapping_add)
    }
}

struct Reader<'a> {
    provenance: Provenance,
    file: Option<ResultsFile>,
    on_fault: &'a mut dyn FnMut(&Error),
    context: &'a Context,
}

impl GradeSink for Reader<'_> {
    fn add(&mut self, row: Graded) -> Result<()> {
        let locate = |fault| self.provenance.locate(row.line, fault);
        let Some(instance) = &row.instance else {
            row.result.as_ref().err().inspect(|fault| (self.on_fault)(fault));
            return Ok(());
        };
        if row.result.as_ref().is_ok_and(|grade| grade.verdict == Verdict::CountsOnly) {
            return Err(bad_input!("{} needs a column for moves or length", self.provenance));
        }
        let file = self.file.get_or_insert_with(|| ResultsFile {
            problem: instance.problem.clone(),
            boards: Vec::new(),
            answers: FxHashMap::default(),
            memory: self.context.budget.empty_reservation(),
        });
        let answer = match require_same_problem(&file.problem, &instance.problem)
            .and_then(|()| Answer::of(&row))
        {
            Ok(answer) => answer,
            Err(fault) => {
                (self.on_fault)(&locate(fault));
                return Ok(());
            }
        };
        let rows = (file.boards.len() + 1).next_multiple_of(RESERVED_ROWS);
        file.memory.grow(
            "holding the results",
            (rows * (ROW_BYTES + 2 * instance.board.tiles().len())) as u64,
        )?;
        match file.answers.entry(instance.board.clone()) {
            Entry::Vacant(entry) => {
                entry.insert(ListedAnswer { line: row.line, answer });
                file.boards.push(instance.board.clone());
            }
            Entry::Occupied(first) if first.get().answer.agrees_with(&answer) => {}
            Entry::Occupied(first) => {
                return Err(locate(bad_input!(
                    "{} has another result on line {}: give each solver a file of its own",
                    instance.board,
                    first.get().line
                )));
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}
