//! `export`.

use super::of_space::{OTHER_PUZZLES, SpaceCall};
use super::{Call, Command, Content, Flag, OUTPUT, PUZZLE, Response, Session, ValueKind};
use crate::error::Result;
use crate::jobs::export::{Array, ExportJob};
use crate::keywords::place_of_word;
use crate::platform::{OutputFile, extension};
use std::path::Path;

pub(crate) const COMMAND: Command = Command {
    name: "export",
    about: "Write every distance, board or best move, in index order, for use without Rust",
    examples: || {
        "Examples:
  slidespace export -o 3x3.csv
  slidespace export --size 3x4 -o 3x4.npy
  slidespace export --array best-moves -o moves.npy
  slidespace export --size 2x3 --edges edges.csv"
            .into()
    },
    flag_groups: &[PUZZLE, OTHER_PUZZLES, &[TARGET, ARRAY, EDGES]],
    run,
    run_on_space: Some(run_on_space),
};

const TARGET: Flag = Flag { placeholder: "F.csv|F.npy", ..OUTPUT.help("CSV with board, index, distance and best moves, or a NumPy array; - is CSV on standard output") };
const ARRAY_NAMES: &[&str] = &["distances", "boards", "best-moves"];
const ARRAY: Flag = Flag::new("array", ValueKind::Choice(ARRAY_NAMES), "ARRAY", "What the NumPy array holds for each state: its distance, its tiles, or whether each of D, L, R and U starts an optimal solution").or("distances");

const EDGES: Flag = Flag::path(
    "edges",
    "F.csv",
    "Write every move as from,to,cost, which --graph F.csv --directed reads",
)
.excludes(&["output", "array"]);

/// The file to write.
struct Target<'a> {
    path: &'a Path,
    /// It names the format.
    ending: String,
    array: Array,
}

impl<'a> Target<'a> {
    fn new(call: &'a Call) -> Result<Self> {
        let place = call.read(ARRAY, |name| place_of_word("array", name, ARRAY_NAMES))?;
        let path = call.path(EDGES)?.map_or_else(|| call.required_path(TARGET), Ok)?;
        let array = [Array::Distances, Array::Boards, Array::BestMoves][place.unwrap_or(0)];
        Ok(Target { path, ending: extension(path, "csv"), array })
    }

    /// What opens it, for about so many bytes.
    fn claim(&self, call: &Call) -> Result<impl FnOnce(u64) -> Result<OutputFile> + use<'a>> {
        let content = match &*self.ending {
            _ if call.has(EDGES.name) => Content::Rows,
            "csv" => Content::Text,
            _ => Content::Array,
        };
        let output = call.outputs().claim(self.path)?;
        Ok(move |bytes| output.open(content, bytes))
    }
}

fn run(_: &mut Session, call: &mut Call) -> Result<Response> {
    let target = Target::new(call)?;
    let job = ExportJob::new(call.problem()?, target.path)
        .array(target.array)
        .notation(call.style.notation);
    let open = target.claim(call)?;
    Ok(call.respond(match call.has(EDGES.name) {
        true => job.write_edges(open, &call.context)?,
        false => job.run_opening(&target.ending, open, &call.context)?,
    }))
}

fn run_on_space(space: SpaceCall, call: &mut Call) -> Result<Response> {
    let target = Target::new(call)?;
    let open = Box::new(target.claim(call)?);
    Ok(call.respond(match call.has(EDGES.name) {
        true => space.jobs.export_edges(target.path, open)?,
        false => space.jobs.export(target.path, &target.ending, target.array, open)?,
    }))
}
