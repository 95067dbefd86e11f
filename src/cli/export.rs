use super::console::progress;
use super::options::Options;
use super::outputs::{Claim, Content, Outputs, extension};
use super::puzzle::Puzzle;
use crate::error::{Result, bad_input, grouped};
use crate::machine::{memory_left, require_memory};
use crate::notation::Notation;
use crate::progress::{Meter, SILENT};
use crate::puzzle::{Board, Move};
use crate::rank::Indexer;
use crate::report::record;
use crate::report::words::heading;
use crate::table::Depths;
use clap::Args;
use rayon::prelude::*;
use std::path::PathBuf;

const CHUNK: u64 = 1 << 12;
const CHUNKS_AT_ONCE: u64 = 64;

/// Write every distance, in index order, for use without Rust
#[derive(Args)]
#[command(after_help = "Examples:
  slidespace export -o 3x3.csv
  slidespace export --size 3x4 -o 3x4.npy")]
pub(super) struct Arguments {
    #[command(flatten)]
    puzzle: Puzzle,
    /// CSV with board, index, distance and best moves, or a NumPy array of distances; - is CSV on standard output
    #[arg(short, long, value_name = "F.csv|F.npy")]
    output: PathBuf,
}

impl Arguments {
    pub fn run(self, options: &Options) -> Result<()> {
        let (goal, path) = (&self.puzzle.goal()?, &self.output);
        let output = Outputs::beside(&self.puzzle.goal_file).claim(path)?;
        match extension(path, "csv").as_str() {
            "npy" => write_array(goal, output)?,
            "csv" => write_csv(goal, output, options.notation)?,
            _ => {
                return Err(bad_input!(
                    "-o takes a file that ends in .csv or .npy, not {}",
                    path.display()
                ));
            }
        }
        let states = Indexer::new(goal).states();
        let row = record! { "size" => goal.shape(), "goal" => goal, "states" => states, "file" => path.display().to_string() };
        options.show_row(
            row,
            [
                heading(goal, options.notation),
                format!("Wrote {} distances to {}", grouped(states), path.display()),
            ],
        )
    }
}

fn require_room(goal: &Board, blanks: usize) -> Result<()> {
    require_memory(&format!("exporting {}", goal.shape()), Depths::memory(goal, blanks)?)
}

/// An array needs only some of the blank's cells at a time, so a large one takes passes.
fn write_array(goal: &Board, output: Claim) -> Result<()> {
    let cells = goal.tiles().len();
    let fits =
        |&blanks: &usize| Depths::memory(goal, blanks).is_ok_and(|it| it <= memory_left() / 10 * 9);
    let at_once = (1..=cells).rev().find(fits).unwrap_or(1);
    require_room(goal, at_once)?;
    let states = Indexer::new(goal).states();
    let mut file = output.open(Content::Binary, states)?;
    file.put(&array_header(states))?;
    let progress = progress("exporting");
    let meter = Meter::new(states, &progress);
    for first in (0..cells).step_by(at_once) {
        let blanks = first..cells.min(first + at_once);
        let depths = Depths::with_blanks(goal, blanks.clone(), SILENT)?;
        for blank in blanks {
            file.put(&depths.in_index_order(blank, &meter))?;
        }
    }
    file.commit()
}

fn write_csv(goal: &Board, output: Claim, notation: Notation) -> Result<()> {
    require_room(goal, goal.tiles().len())?;
    let indexer = Indexer::new(goal);
    let states = indexer.states();
    let row_bytes = goal.to_string().len() as u64 + u64::from(states.ilog10()) + 9;
    let mut file = output.open(Content::Text, states * row_bytes)?;
    file.put(b"board,index,distance,best_moves\n")?;
    let progress = progress("exporting");
    let meter = Meter::new(states, &progress);
    let depths = Depths::new(goal, SILENT)?;
    for first in (0..states).step_by((CHUNK * CHUNKS_AT_ONCE) as usize) {
        let chunk = |place: u64| -> String {
            let indices = (first + place * CHUNK..states).take(CHUNK as usize);
            indices.map(|index| csv_row(&indexer.board(index), index, &depths, notation)).collect()
        };
        let chunks: Vec<_> = (0..CHUNKS_AT_ONCE).into_par_iter().map(chunk).collect();
        chunks.iter().try_for_each(|it| file.put(it.as_bytes()))?;
        meter.add((states - first).min(CHUNK * CHUNKS_AT_ONCE));
    }
    file.commit()
}

/// No field can hold a comma or a quote.
fn csv_row(board: &Board, index: u64, depths: &Depths, notation: Notation) -> String {
    let distance = depths.distance(board.tiles());
    let is_best =
        |&it: &Move| board.after(it).is_some_and(|next| depths.distance(next.tiles()) < distance);
    let best: Vec<_> =
        Move::ALL.into_iter().filter(is_best).map(|it| notation.write(board, &[it])).collect();
    format!(
        "{board},{index},{distance},{}\n",
        best.join(if notation == Notation::Number { " " } else { "" })
    )
}

/// Version 1.0 of NumPy's format, whose header fills a multiple of 64 bytes.
fn array_header(length: u64) -> Vec<u8> {
    let fields = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({length},), }}");
    [b"\x93NUMPY\x01\x00".as_slice(), &118u16.to_le_bytes(), format!("{fields:117}\n").as_bytes()]
        .concat()
}
