//! `export`: every distance, in index order, for use without Rust.

use crate::context::{Context, Meter};
use crate::error::{Error, Result, Setting};
use crate::limits::MAX_PRICED_CELLS;
use crate::notation::Notation;
use crate::numbers::narrow;
use crate::platform::OutputFile;
use crate::priced::Register;
use crate::puzzle::{Board, Problem};
use crate::rank::Indexer;
use crate::table::{Depths, HeldDistances};
use rayon::prelude::*;
use std::io::Write;
use std::path::PathBuf;

/// The rows that one thread writes out at a time.
const CHUNK: u64 = 1 << 12;
const CHUNKS_AT_ONCE: u64 = 64;
const ACTIVITY: &str = "exporting";

/// Writes every distance as CSV, with each board and its best moves, or as a NumPy array.
#[derive(Clone, Debug)]
pub struct ExportJob {
    problem: Problem,
    path: PathBuf,
    notation: Notation,
}

/// What an [`ExportJob`] wrote.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exported {
    /// What the distances are of.
    pub problem: Problem,
    /// How many there are.
    pub states: u64,
    /// The file.
    pub path: PathBuf,
}

impl ExportJob {
    /// To a path that ends in `.csv` or `.npy`.
    pub fn new(problem: &Problem, path: impl Into<PathBuf>) -> ExportJob {
        ExportJob { problem: problem.clone(), path: path.into(), notation: Notation::default() }
    }

    /// How CSV writes the best moves.
    pub fn notation(self, notation: Notation) -> ExportJob {
        ExportJob { notation, ..self }
    }

    /// Writes the file, which appears whole or not at all.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] for a path with another ending, and [`Error::File`] if it cannot be
    /// written. [`Error::Limit`] past 14 cells, the memory budget or the free disk, and
    /// [`Error::Cancelled`].
    pub fn run_in(&self, context: &Context) -> Result<Exported> {
        let ending = self.path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        self.run_opening(&ending, |bytes| OutputFile::create(&self.path, bytes), context)
    }

    /// `ending` names the format, and `open` is given about the size of the output.
    pub(crate) fn run_opening(
        &self,
        ending: &str,
        open: impl FnOnce(u64) -> Result<OutputFile>,
        context: &Context,
    ) -> Result<Exported> {
        let states = match ending {
            "npy" if self.problem.is_layered() => self.write_bytes(open, context)?,
            "npy" => self.write_pairs(open, context)?,
            "csv" => self.write_csv(open, context)?,
            _ => {
                let rule =
                    format!(" takes a file that ends in .csv or .npy, not {}", self.path.display());
                return Err(Error::input("").naming(Setting::Output).then(&rule));
            }
        };
        Ok(Exported { problem: self.problem.clone(), states, path: self.path.clone() })
    }

    /// What the rows stand for: boards, or for a partial goal on more than 12 cells placements.
    fn register(&self) -> Result<Register> {
        let problem = &self.problem;
        if problem.is_layered() || problem.shape().cells() <= MAX_PRICED_CELLS {
            return Ok(Register::Boards(Indexer::of(problem)));
        }
        Register::of(problem)
    }

    fn require_room(&self, bytes: u64, context: &Context) -> Result<()> {
        context.budget.require(&format!("exporting {}", self.problem.shape()), bytes)
    }

    /// An array needs only some of the blank's cells at a time, so a large one takes passes.
    fn write_bytes(
        &self,
        open: impl FnOnce(u64) -> Result<OutputFile>,
        context: &Context,
    ) -> Result<u64> {
        let problem = &self.problem;
        let cells = problem.shape().cells();
        let room = context.budget.left() / 10 * 9;
        let fits =
            |&blanks: &usize| Depths::memory(problem, blanks).is_ok_and(|bytes| bytes <= room);
        let at_once = (1..=cells).rev().find(fits).unwrap_or(1);
        self.require_room(Depths::memory(problem, at_once)?, context)?;

        let states = Indexer::of(problem).states();
        let mut file = open(states)?;
        file.put(&array_header("|u1", states))?;
        let meter = Meter::new(states, context.stage(ACTIVITY));
        for first in (0..cells).step_by(at_once) {
            let blanks = first..cells.min(first + at_once);
            let depths = Depths::with_blanks(problem, blanks.clone(), context.quiet())?;
            for blank in blanks {
                context.write(&mut file, &depths.in_index_order(blank, &meter)?)?;
            }
        }
        context.commit(file)?;
        Ok(states)
    }

    /// Two bytes a distance.
    fn write_pairs(
        &self,
        open: impl FnOnce(u64) -> Result<OutputFile>,
        context: &Context,
    ) -> Result<u64> {
        self.require_room(HeldDistances::memory(&self.problem)?, context)?;
        let states = self.register()?.slots();
        let mut file = open(2 * states)?;
        file.put(&array_header("<u2", states))?;
        self.write_rows(file, context, |board, _, held, bytes| {
            bytes.extend(narrow::<u16>(held.distance(board.tiles())).to_le_bytes());
        })
    }

    fn write_csv(
        &self,
        open: impl FnOnce(u64) -> Result<OutputFile>,
        context: &Context,
    ) -> Result<u64> {
        let problem = &self.problem;
        self.require_room(HeldDistances::memory(&self.problem)?, context)?;
        let (names, ending) = if problem.is_classic() {
            ("", String::new())
        } else {
            // Only the cost can hold a comma, and no field a quote.
            (",goal,cost_model", format!(",{},\"{}\"", problem.target(), problem.cost()))
        };
        let states = self.register()?.slots();
        let row_bytes = (problem.goal().to_string().len() + ending.len()) as u64
            + u64::from(states.ilog10())
            + 9;
        let mut file = open(states * row_bytes)?;
        file.put(format!("board,index,distance,best_moves{names}\n").as_bytes())?;
        let separator =
            if self.notation == Notation::Number || problem.cost().has_runs() { " " } else { "" };
        self.write_rows(file, context, |board, index, held, bytes| {
            let distance = held.distance(board.tiles());
            let best = held
                .best_strides(board, distance, problem)
                .map(|stride| self.notation.write_stride(board, stride));
            let best = best.collect::<Vec<_>>().join(separator);
            writeln!(bytes, "{board},{index},{distance},{best}{ending}").expect("it is in memory");
        })
    }

    /// `row` is given each board and its index, and adds its bytes.
    fn write_rows(
        &self,
        mut file: OutputFile,
        context: &Context,
        row: impl Fn(&Board, u64, &HeldDistances, &mut Vec<u8>) + Sync,
    ) -> Result<u64> {
        let register = self.register()?;
        let states = register.slots();
        let meter = Meter::new(states, context.stage(ACTIVITY));
        let held = HeldDistances::new(&self.problem, context.quiet())?;
        for first in (0..states).step_by(narrow(CHUNK * CHUNKS_AT_ONCE)) {
            let chunk = |place: u64| -> Result<Vec<u8>> {
                context.check_cancel()?;
                let mut bytes = Vec::new();
                for index in (first + place * CHUNK..states).take(narrow(CHUNK)) {
                    row(&register.board(narrow(index)), index, &held, &mut bytes);
                }
                Ok(bytes)
            };
            for bytes in
                (0..CHUNKS_AT_ONCE).into_par_iter().map(chunk).collect::<Result<Vec<_>>>()?
            {
                context.write(&mut file, &bytes)?;
            }
            meter.add((states - first).min(CHUNK * CHUNKS_AT_ONCE))?;
        }
        context.commit(file)?;
        Ok(states)
    }
}

/// Version 1.0 of NumPy's format, whose header fills a multiple of 64 bytes.
fn array_header(kind: &str, length: u64) -> Vec<u8> {
    let fields = format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({length},), }}");
    [b"\x93NUMPY\x01\x00".as_slice(), &118u16.to_le_bytes(), format!("{fields:117}\n").as_bytes()]
        .concat()
}
