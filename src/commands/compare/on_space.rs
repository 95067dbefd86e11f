//! `compare` on a puzzle other than the classic board.

use super::{StartRows, announce, note_left_out, show_comparison};
use crate::commands::call::{LEAST_PATIENCE, Program, RESULTS, SOLVERS, parse_assignment};
use crate::commands::of_space::{Asked, SpaceCall, answers_in};
use crate::commands::{Call, MAX_NODES, Response};
use crate::error::Result;
use crate::heuristic::user::Supplier;
use crate::input::{StateRow, StateRows};
use crate::jobs::compare::{Coverage, SolverInfo, StartResult};
use crate::jobs::described::{DescribedComparison, ListedState};
use crate::jobs::grade::Assignment;
use crate::jobs::of_space::{CompareSettings, SpaceSolverAnswers, SpaceStarts};
use crate::platform::HAS_FILES;
use crate::report::results::comparison::records::{start_header, start_row};
use crate::report::results::comparison::{COMPARISON_FIGURES, optional_figure_names};
use crate::search::Search;
use rustc_hash::FxHashSet;
use std::time::Duration;

/// A search that will take longer than this is announced.
const LONG_RUN: Duration = Duration::from_secs(60);

pub(super) fn run(space: SpaceCall, call: &mut Call) -> Result<Response> {
    let announce = |search: &Search, time| {
        if time > LONG_RUN { announce(time, search.as_written().as_ref(), call) } else { Ok(()) }
    };
    let result = comparison(space, call, &announce)?;
    Ok(show_comparison(result, call))
}

/// It writes any files too. `announce` hears how long a search of a large space should take, and may refuse it.
pub(crate) fn comparison(
    mut space: SpaceCall,
    call: &Call,
    announce: &dyn Fn(&Search, Duration) -> Result<()>,
) -> Result<DescribedComparison> {
    let searches = space.searches(call)?;
    let mut outputs = call.outputs();
    let mut pages = call.pages(&COMPARISON_FIGURES, &mut outputs)?;
    let results = if HAS_FILES { read_results(&space, call)? } else { Vec::new() };
    let given = space.given.take().or_else(|| {
        let mut seen = FxHashSet::default();
        let states = results
            .iter()
            .flat_map(|file| &file.rows)
            .flat_map(|row| &row.state)
            .filter(|&state| seen.insert(state));
        (!results.is_empty()).then(|| StateRows::listed(states.cloned().map(Ok).collect()))
    });
    let starts = match (call.sample()?, given) {
        (Some((count, seed)), _) => space.jobs.sampled_starts(count, seed)?,
        (None, Some(given)) => {
            space.jobs.listed_starts(given, &mut |row| note_left_out(row, call))?
        }
        (None, None) => space.jobs.whole_space()?,
    };
    pages.add_pictures(optional_figure_names(&searches, starts.is_streamed()), &mut outputs)?;
    space.load(&call.heuristics_used_by(&searches), starts.coverage == Coverage::Whole, call)?;
    let mut solvers = if HAS_FILES { ask_solvers(&space, &starts, call)? } else { Vec::new() };
    solvers.extend(results);

    let specs: Vec<_> = searches
        .iter()
        .map(Search::to_string)
        .chain(solvers.iter().map(|solver| solver.info.name.clone()))
        .collect();
    let (puzzle, is_timed) = (&*space.jobs.puzzle, call.style.timing);
    let mut per_state = StartRows::open(call, (starts.len() * specs.len()) as u64, &mut outputs)?;
    per_state
        .iter_mut()
        .try_for_each(|rows| rows.file.put(start_header(puzzle, is_timed).as_bytes()))?;
    let specs = &specs;
    let mut write = per_state.as_mut().map(|rows| {
        move |start: &StartResult<ListedState>| {
            rows.add(start_row(start, &specs[start.search], puzzle, is_timed))
        }
    });
    let settings = CompareSettings { searches, max_nodes: call.count(MAX_NODES)?, is_timed };
    let result = space.jobs.compare(
        &starts,
        settings,
        solvers,
        announce,
        write.as_mut().map(|write| write as _),
    )?;
    space.finish()?;
    per_state.map(StartRows::commit).transpose()?;
    pages.write(&result, &call.style)?;
    Ok(result)
}

fn info(name: &str, supply: Option<Supplier>, call: &Call) -> SolverInfo {
    SolverInfo {
        name: name.into(),
        supply,
        checksum: None,
        notation: call.style.notation.to_string(),
    }
}

fn read_results(space: &SpaceCall, call: &Call) -> Result<Vec<SpaceSolverAnswers>> {
    let read = |(name, path): (String, String)| {
        let mut rows = answers_in(
            StateRows::from_file(call.open(path.as_ref())?, &*space.jobs.space, &call.context)?,
            None,
        )?;
        rows.retain(|row| row.state.as_ref().map_err(|fault| call.complain(fault)).is_ok());
        Ok(SpaceSolverAnswers { info: info(&name, Some(Supplier::File(path)), call), rows })
    };
    call.texts(RESULTS).flat_map(parse_assignment).map(read).collect()
}

/// The programs, and then the functions.
fn ask_solvers(
    space: &SpaceCall,
    starts: &SpaceStarts,
    call: &Call,
) -> Result<Vec<SpaceSolverAnswers>> {
    let row = |place: usize| StateRow {
        line: place as u64 + 1,
        state: Ok(starts.state(place)),
        fields: None,
    };
    let ask = |asked, info| {
        Ok(SpaceSolverAnswers {
            info,
            rows: space.ask(asked, (0..starts.len()).map(row).collect(), call)?,
        })
    };
    let patience = call.time_limit().duration.max(LEAST_PATIENCE);
    let programs: Vec<_> = call
        .texts(SOLVERS)
        .flat_map(parse_assignment)
        .map(|(name, command)| (name, Assignment::new(&command, patience), command))
        .collect();
    let programs = programs.iter().map(|(name, assignment, command)| {
        let asked = match assignment.command.has_placeholder() {
            true => Asked::EachState(assignment),
            false => Asked::Program(
                Program::new(command, patience, &call.context).contained(u64::MAX).into(),
            ),
        };
        ask(asked, info(name, Some(Supplier::Command(command.clone())), call))
    });
    let functions = call
        .request
        .solvers
        .iter()
        .map(|solver| ask(Asked::Function(&*solver.function), info(&solver.name, None, call)));
    programs.chain(functions).collect()
}
