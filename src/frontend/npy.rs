//! A heuristic's values from a NumPy array.

use super::outputs::extension;
use crate::context::Context;
use crate::error::{Error, Place, Result, bad_input};
use crate::heuristic::values::{ONE, StateValues};
use crate::heuristic::{Heuristic, ValueStore};
use crate::platform::open_stream;
use crate::puzzle::Problem;
use crate::text::excerpt;
use npyz::{DType, Deserialize, NpyFile, TypeChar};
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::path::Path;

type ArrayFile = NpyFile<BufReader<Box<dyn Read>>>;

/// An archive of arrays counts, so that it is refused as one.
pub(super) fn is_array(path: &Path) -> bool {
    ["npy", "npz"].contains(&extension(path, "csv").as_str())
}

/// The array must have one number for each state, in index order.
pub(super) fn read(
    name: &str,
    path: &Path,
    problem: &Problem,
    context: &Context,
) -> Result<Heuristic> {
    let mut file = BufReader::new(Box::new(open_stream(path)?) as Box<dyn Read>);
    let values = require_flat_header(file.fill_buf().map_err(Error::in_file(path))?)
        .and_then(|()| {
            NpyFile::new(file).map_err(|cause| {
                bad_input!("this is no .npy file: {}", excerpt(&cause.to_string()))
            })
        })
        .and_then(|array| values_of(array, path, problem, context));
    let values = values
        .map_err(|fault| fault.opened_with(&format!("{}: ", path.display()), Place::file(path)))?;
    // An array does not say what it was made for, and this is the one sign of a mix-up.
    let goal = problem.goal();
    if values.by_index()[values.indexer.slot(goal.tiles())] >= ONE {
        context.warn(&bad_input!(
            "{} is 1 or more at the goal {goal}: was it made for another goal or size?",
            path.display()
        ));
    }
    ValueStore::Complete(values).into_heuristic(name)
}

/// The header is one line of Python, whose parser takes time that doubles with each bracket.
fn require_flat_header(start: &[u8]) -> Result<()> {
    const MAX_BRACKETS: usize = 8;
    // The header's length comes before this place, and may hold any byte.
    let header = start.iter().skip(12).take_while(|&&byte| byte != b'\n');
    let is_endless = header.clone().count() + 12 == start.len();
    if start.starts_with(b"\x93NUMPY")
        && (is_endless || header.filter(|byte| b"([{".contains(byte)).count() > MAX_BRACKETS)
    {
        return Err(bad_input!("its header is not that of one row or column of numbers"));
    }
    Ok(())
}

fn values_of(
    array: ArrayFile,
    path: &Path,
    problem: &Problem,
    context: &Context,
) -> Result<StateValues> {
    if array.shape().iter().filter(|&&length| length != 1).count() > 1 {
        return Err(bad_input!(
            "the array must be one row or column, and its shape is {:?}",
            array.shape()
        ));
    }
    let kind = match array.dtype() {
        DType::Plain(kind) => Some((kind.type_char(), kind.size_field())),
        _ => None,
    };
    let reader = ArrayReader { array, path, problem, context };
    match kind {
        Some((TypeChar::Uint, 1)) => reader.numbers::<u8>(f64::from),
        Some((TypeChar::Uint, 2)) => reader.numbers::<u16>(f64::from),
        Some((TypeChar::Uint, 4)) => reader.numbers::<u32>(f64::from),
        Some((TypeChar::Uint, 8)) => reader.numbers::<u64>(|number| number as f64),
        Some((TypeChar::Int, 1)) => reader.numbers::<i8>(f64::from),
        Some((TypeChar::Int, 2)) => reader.numbers::<i16>(f64::from),
        Some((TypeChar::Int, 4)) => reader.numbers::<i32>(f64::from),
        Some((TypeChar::Int, 8)) => reader.numbers::<i64>(|number| number as f64),
        Some((TypeChar::Float, 4)) => reader.numbers::<f32>(f64::from),
        Some((TypeChar::Float, 8)) => reader.numbers::<f64>(f64::from),
        _ => Err(bad_input!(
            "the array must hold integers, float32 or float64, and it holds {}",
            excerpt(&reader.array.dtype().descr())
        )),
    }
}

struct ArrayReader<'a> {
    array: ArrayFile,
    path: &'a Path,
    problem: &'a Problem,
    context: &'a Context,
}

impl ArrayReader<'_> {
    fn numbers<T: Deserialize>(self, widen: fn(T) -> f64) -> Result<StateValues> {
        let count = self.array.len();
        let numbers = self.array.data::<T>().map_err(|cause| bad_input!("{cause}"))?;
        let numbers = numbers.map(|number| match number {
            Ok(number) => Ok(widen(number)),
            Err(cause) if cause.kind() == ErrorKind::UnexpectedEof => {
                Err(bad_input!("the file is cut short"))
            }
            Err(cause) => Err(Error::in_file(self.path)(cause)),
        });
        StateValues::from_numbers(self.problem, count, numbers, self.context)
    }
}
