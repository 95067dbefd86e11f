//! The table at one bit a state: building, saving, opening and verifying it.

use super::atlas::LazyAtlas;
use super::{Frame, MAX_TABLE_CELLS};
use crate::error::{Result, bad_input};
use crate::layers::{distance_bits, first_wrong_segment};
use crate::machine::require_memory;
use crate::progress::{Progress, SILENT};
use crate::puzzle::{Board, Shape};
use crate::store::{Blocks, Contents, Header, OutputFile};
use std::fmt;
use std::path::Path;
use std::sync::Arc;

const CORNER: &[u8] = include_bytes!("../../data/3x3-corner.db");
const EDGE: &[u8] = include_bytes!("../../data/3x3-edge.db");
const CENTRE: &[u8] = include_bytes!("../../data/3x3-centre.db");

/// The exact distance from every board to one goal, for shapes of up to 14 cells.
///
/// ```
/// use slidespace::{Board, Table};
///
/// let table = Table::new(&"123804765".parse::<Board>()?)?;
/// assert_eq!(table.distance(&"283164705".parse()?)?, Some(5));
/// # Ok::<(), slidespace::Error>(())
/// ```
pub struct Table {
    pub(super) frame: Frame,
    pub(super) bits: Arc<Blocks>,
    pub(super) atlas: LazyAtlas,
}

impl Table {
    /// The table for `goal`. Those for 3x3 are part of the library, and others are built.
    pub fn new(goal: &Board) -> Result<Table> {
        if goal.shape() != Shape::EIGHT_PUZZLE {
            return Table::build(goal, SILENT);
        }
        let frame = Frame::new(goal)?;
        let file = match frame.home {
            0 => CORNER,
            1 => EDGE,
            _ => CENTRE,
        };
        let bits = Blocks::embedded(file, frame.bytes() as usize);
        Ok(Table::with_bits(frame, Arc::new(bits)))
    }

    fn with_bits(frame: Frame, bits: Arc<Blocks>) -> Table {
        Table { frame, bits, atlas: LazyAtlas::default() }
    }

    /// Computes the table for `goal`, on all threads of the current rayon pool.
    pub fn build(goal: &Board, progress: Progress) -> Result<Table> {
        let frame = Frame::new(goal)?;
        require_memory(&format!("building the {} table", goal.shape()), 2 * frame.bytes())?;
        let bits = distance_bits(&frame.graph(), frame.goal_position(), progress)?;
        Ok(Table::with_bits(frame, Arc::new(Blocks::built(bits))))
    }

    /// The size of the database file for `goal`.
    pub(crate) fn file_bytes(goal: &Board) -> Result<u64> {
        Ok(Blocks::file_bytes(Frame::new(goal)?.bytes()))
    }

    /// Opens a database file. Queries read and check only the blocks that they need.
    pub fn open(path: impl AsRef<Path>) -> Result<Table> {
        let (header, bits) = Blocks::open(path.as_ref())?;
        if header.contents != Contents::Distances {
            let reason = format!("this is {}, not a distance database", header.contents.name());
            return Err(bits.damaged(reason));
        }
        if header.goal.shape().cells() > MAX_TABLE_CELLS {
            return Err(bits.damaged("the header is damaged: no table has that shape"));
        }
        let frame = Frame::new(&header.goal)?;
        bits.require_payload(frame.bytes())?;
        Ok(Table::with_bits(frame, Arc::new(bits)))
    }

    /// Writes a database file. A failure or a kill leaves whatever was at `path` before.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_into(OutputFile::create(path.as_ref(), Table::file_bytes(self.goal())?)?)
    }

    pub(crate) fn save_into(&self, file: OutputFile) -> Result<()> {
        let header = Header { goal: self.goal().clone(), contents: Contents::Distances };
        Blocks::save(&header, self.bits.payload()?, file)
    }

    /// Checks every block's checksum, then every distance against a new search.
    pub fn verify(&self, progress: Progress) -> Result<()> {
        let frame = &self.frame;
        let job = format!("verifying a {} table", self.goal().shape());
        require_memory(&job, self.bits.unread_bytes() + frame.bytes())?;
        let bits = self.bits.payload()?;
        match first_wrong_segment(&frame.graph(), frame.goal_position(), bits, progress)? {
            None => Ok(()),
            Some(segment) => Err(self.bits.false_segment(segment)),
        }
    }

    /// The goal that the distances lead to.
    pub fn goal(&self) -> &Board {
        &self.frame.goal
    }

    /// The same data, serving another goal. That works when a turn or flip of the board takes
    /// one goal's blank to the other's.
    pub fn for_goal(&self, goal: &Board) -> Result<Table> {
        let alike = |it: &Frame| (it.shape, it.home) == (self.frame.shape, self.frame.home);
        match Frame::new(goal).ok().filter(alike) {
            Some(frame) => Ok(Table::with_bits(frame, Arc::clone(&self.bits))),
            None => Err(bad_input!(
                "{} was built for the {} goal {}, and cannot serve the {} goal {goal}",
                self.bits.path.display(),
                self.goal().shape(),
                self.goal(),
                goal.shape()
            )),
        }
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Table({})", self.goal())
    }
}
