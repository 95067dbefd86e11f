//! `export`: every distance, board or best move, in index order, for use without Rust.

use crate::context::{Context, Meter};
use crate::domain::{Domain, Successor};
use crate::error::{Error, Result, Setting, bad_input, past_limit};
use crate::limits::MAX_PRICED_CELLS;
use crate::notation::Notation;
use crate::numbers::narrow;
use crate::parallel;
use crate::platform::{OutputFile, extension};
use crate::rank::Indexer;
use crate::store::npy::ArrayHeader;
use crate::table::{Distances, Frame, Listing, Ranking};
use crate::tiles::{Board, Move, Problem};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// The rows that one thread writes out at a time.
const CHUNK: u64 = 1 << 12;
const CHUNKS_AT_ONCE: u64 = 64;
pub(crate) const EDGES_HEADER: &[u8] = b"from,to,cost\n";
const ACTIVITY: &str = "exporting";

/// A type of NumPy's.
#[derive(Clone, Copy)]
struct Element {
    name: &'static str,
    bytes: u64,
}

const BYTE: Element = Element { name: "|u1", bytes: 1 };
const PAIR: Element = Element { name: "<u2", bytes: 2 };
const TRUTH: Element = Element { name: "|b1", bytes: 1 };

/// Writes every distance as CSV, with each board and its best moves, or as a NumPy array.
#[derive(Clone, Debug)]
pub struct ExportJob {
    problem: Problem,
    path: PathBuf,
    notation: Notation,
    array: Array,
}

/// What a NumPy array holds, with a row for each state in index order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Array {
    /// The distance.
    #[default]
    Distances,
    /// The tiles, row by row.
    Boards,
    /// For each of D, L, R and U, whether a slide that way starts an optimal solution.
    BestMoves,
}

/// What an [`ExportJob`] wrote.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exported<P = Problem> {
    /// What the distances are of.
    pub problem: P,
    /// How many there are.
    pub states: u64,
    /// The file.
    pub path: PathBuf,
    /// What it holds, if it is an array.
    pub array: Option<Array>,
    /// How many edges it has, if it has those in place of distances.
    pub edges: Option<u64>,
}

impl ExportJob {
    /// To a path that ends in `.csv` or `.npy`.
    pub fn new(problem: impl Into<Problem>, path: impl Into<PathBuf>) -> ExportJob {
        ExportJob {
            problem: problem.into(),
            path: path.into(),
            notation: Notation::default(),
            array: Array::default(),
        }
    }

    /// What an array holds. CSV has all three.
    pub fn array(self, array: Array) -> ExportJob {
        ExportJob { array, ..self }
    }

    /// How the best moves are written. An array goes by the blank's motion unless this is the tile's.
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
        let ending = extension(&self.path, "");
        self.run_opening(&ending, |bytes| OutputFile::create(&self.path, bytes), context)
    }

    /// `ending` names the format, and `open` is given about the size of the output.
    pub(crate) fn run_opening(
        &self,
        ending: &str,
        open: impl FnOnce(u64) -> Result<OutputFile>,
        context: &Context,
    ) -> Result<Exported> {
        require_array_ending(&self.path, ending, self.array)?;
        let states = match self.array {
            _ if ending == "csv" => self.write_csv(open, context)?,
            Array::Distances if self.problem.is_layered() => self.write_bytes(open, context)?,
            Array::Distances => self.write_pairs(open, context)?,
            Array::Boards => self.write_boards(open, context)?,
            Array::BestMoves => self.write_best_moves(open, context)?,
        };
        Ok(Exported {
            problem: self.problem.clone(),
            states,
            path: self.path.clone(),
            array: (ending == "npy").then_some(self.array),
            edges: None,
        })
    }

    /// Writes each move of each board, as a table of edges.
    pub(crate) fn write_edges(
        &self,
        open: impl FnOnce(u64) -> Result<OutputFile>,
        context: &Context,
    ) -> Result<Exported> {
        let problem = &self.problem;
        if problem.shape().cells() > MAX_PRICED_CELLS {
            return Err(past_limit!("the edges can be written for up to {MAX_PRICED_CELLS} cells"));
        }
        let mut file =
            open(self.ranking()?.slots() * 5 * (problem.goal().to_string().len() as u64 + 2))?;
        file.put(EDGES_HEADER)?;
        let edges = AtomicU64::new(0);
        let states = self.write_rows(file, context, |board, _, bytes| {
            let write = |next: Successor<_, _>| {
                writeln!(bytes, "{board},{},{}", next.state, next.cost).expect("it is in memory")
            };
            edges.fetch_add(problem.successors(board).map(write).count() as u64, Relaxed);
        })?;
        Ok(Exported {
            problem: problem.clone(),
            states,
            path: self.path.clone(),
            array: None,
            edges: Some(edges.into_inner()),
        })
    }

    /// What the rows stand for: boards, or for a partial goal on more than 12 cells placements. It fails
    /// if there is no table of those.
    fn ranking(&self) -> Result<Ranking> {
        let problem = &self.problem;
        if problem.is_layered() {
            Frame::of(problem)?;
        }
        if problem.is_layered() || problem.shape().cells() <= MAX_PRICED_CELLS {
            return Ok(Ranking::Boards(Indexer::of(problem)));
        }
        Ranking::of(problem)
    }

    fn name(&self) -> String {
        format!("exporting {}", self.problem.shape())
    }

    fn require_room(&self, context: &Context) -> Result<()> {
        context.budget.require(&self.name(), Distances::memory(&Distances::layout(&self.problem)?))
    }

    /// Opens an array with a row for each state, of this many `columns` or else of one number.
    fn open_array(
        &self,
        open: impl FnOnce(u64) -> Result<OutputFile>,
        element: Element,
        columns: Option<usize>,
    ) -> Result<OutputFile> {
        let states = self.ranking()?.slots();
        let mut file = open(states * element.bytes * columns.unwrap_or(1) as u64)?;
        let header = ArrayHeader {
            descr: element.name.into(),
            shape: [states].into_iter().chain(columns.map(|columns| columns as u64)).collect(),
            made_for: Some(ArrayHeader::name_of(&self.problem)),
        };
        file.put(&header.to_bytes())?;
        Ok(file)
    }

    fn write_bytes(
        &self,
        open: impl FnOnce(u64) -> Result<OutputFile>,
        context: &Context,
    ) -> Result<u64> {
        let stage = context.stage(ACTIVITY);
        let listing = Listing::new(&self.problem, &self.name(), stage)?;
        let mut file = self.open_array(open, BYTE, None)?;
        listing.run(&mut |distances| context.write(&mut file, distances), stage)?;
        context.commit(file)?;
        Ok(self.ranking()?.slots())
    }

    fn write_pairs(
        &self,
        open: impl FnOnce(u64) -> Result<OutputFile>,
        context: &Context,
    ) -> Result<u64> {
        self.require_room(context)?;
        let file = self.open_array(open, PAIR, None)?;
        let held = Distances::new(&self.problem, context.quiet())?;
        self.write_rows(file, context, |board, _, bytes| {
            bytes.extend(narrow::<u16>(held.distance(board.tiles())).to_le_bytes());
        })
    }

    fn write_boards(
        &self,
        open: impl FnOnce(u64) -> Result<OutputFile>,
        context: &Context,
    ) -> Result<u64> {
        let file = self.open_array(open, BYTE, Some(self.problem.shape().cells()))?;
        self.write_rows(file, context, |board, _, bytes| bytes.extend(board.tiles()))
    }

    fn write_best_moves(
        &self,
        open: impl FnOnce(u64) -> Result<OutputFile>,
        context: &Context,
    ) -> Result<u64> {
        self.require_room(context)?;
        let file = self.open_array(open, TRUTH, Some(Move::ALL.len()))?;
        let held = Distances::new(&self.problem, context.quiet())?;
        self.write_rows(file, context, |board, _, bytes| {
            let mut row = [0; Move::ALL.len()];
            for operator in held.best_operators(board, held.distance(board.tiles()), &self.problem)
            {
                let direction = operator.direction();
                let named =
                    if self.notation == Notation::Tile { direction.opposite() } else { direction };
                row[named as usize] = 1;
            }
            bytes.extend(row);
        })
    }

    fn write_csv(
        &self,
        open: impl FnOnce(u64) -> Result<OutputFile>,
        context: &Context,
    ) -> Result<u64> {
        let problem = &self.problem;
        self.require_room(context)?;
        let (names, ending) = if problem.is_default() {
            ("", String::new())
        } else {
            // Only the cost can hold a comma, and no field a quote.
            (",goal,cost_model", format!(",{},\"{}\"", problem.target(), problem.cost()))
        };
        let states = self.ranking()?.slots();
        let row_bytes = (problem.goal().to_string().len() + ending.len()) as u64
            + u64::from(states.ilog10())
            + 9;
        let mut file = open(states * row_bytes)?;
        file.put(format!("board,index,distance,best_moves{names}\n").as_bytes())?;
        let separator =
            if self.notation == Notation::Number || problem.cost().has_runs() { " " } else { "" };
        let held = Distances::new(problem, context.quiet())?;
        self.write_rows(file, context, |board, index, bytes| {
            let distance = held.distance(board.tiles());
            let best = held
                .best_operators(board, distance, problem)
                .map(|operator| self.notation.write_operator(board, operator));
            let best = best.collect::<Vec<_>>().join(separator);
            writeln!(bytes, "{board},{index},{distance},{best}{ending}").expect("it is in memory");
        })
    }

    /// `row` is given each board and its index, and adds its bytes.
    fn write_rows(
        &self,
        file: OutputFile,
        context: &Context,
        row: impl Fn(&Board, u64, &mut Vec<u8>) + Sync,
    ) -> Result<u64> {
        let ranking = self.ranking()?;
        let states = ranking.slots();
        let row = |index, bytes: &mut Vec<u8>| row(&ranking.board(narrow(index)), index, bytes);
        write_in_chunks(file, &Meter::new(states, context.stage(ACTIVITY)), states, &row)
            .map(|()| states)
    }
}

/// Refuses a file whose `ending` is that of no format, or of one that has no arrays.
pub(crate) fn require_array_ending(path: &Path, ending: &str, array: Array) -> Result<()> {
    match (ending, array) {
        ("npy", _) | ("csv", Array::Distances) => Ok(()),
        ("csv", _) => Err(bad_input!(
            "an array needs a file that ends in .npy; CSV has boards, distances and best moves together"
        )),
        _ => {
            let rule = format!(" takes a file that ends in .csv or .npy, not {}", path.display());
            Err(Error::input("").naming(Setting::Output).then(&rule))
        }
    }
}

/// Writes and commits a file of so many `rows`, which all threads make. `row` is given each number, and adds its bytes.
pub(crate) fn write_in_chunks(
    mut file: OutputFile,
    meter: &Meter,
    rows: u64,
    row: &(dyn Fn(u64, &mut Vec<u8>) + Sync),
) -> Result<()> {
    let context = meter.stage.context;
    for first in (0..rows).step_by(narrow(CHUNK * CHUNKS_AT_ONCE)) {
        let chunk = |place: u32| -> Result<Vec<u8>> {
            context.check_cancel()?;
            let mut bytes = Vec::new();
            (first + u64::from(place) * CHUNK..rows)
                .take(narrow(CHUNK))
                .for_each(|index| row(index, &mut bytes));
            Ok(bytes)
        };
        for bytes in parallel::map(0..narrow::<u32>(CHUNKS_AT_ONCE), 1, chunk)? {
            context.write(&mut file, &bytes)?;
        }
        meter.add((rows - first).min(CHUNK * CHUNKS_AT_ONCE))?;
    }
    context.commit(file)
}
