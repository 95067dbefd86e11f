//! `grade` on a puzzle other than the classic board.

use super::programs::{self, PROGRAM};
use super::{BY_STUDENT, MAX_UNASKED_RUNS, STUDENT, origin, require_one_source, too_many_runs};
use crate::commands::call::Program;
use crate::commands::of_space::{Asked, SpaceCall, answers_in};
use crate::commands::{Call, Response, Status};
use crate::error::{Result, Setting};
use crate::input::StateRows;
use crate::jobs::of_space::SpaceGrades;
use crate::jobs::sample::Pool;
use crate::report::Format;

pub(super) fn run(mut space: SpaceCall, call: &mut Call) -> Result<Response> {
    call.style.by_student = call.is_on(BY_STUDENT);
    require_one_source(call)?;
    let (assignment, search) = (programs::assignment(call)?, space.one_search(call)?);
    let pages = call.pages(&[], &mut call.outputs())?;
    let given = match (space.given.take(), call.sample()?) {
        (Some(given), _) => given,
        (None, Some((count, seed))) => StateRows::listed(
            space.jobs.draw(&Pool::Solvable, count, seed)?.into_iter().map(Ok).collect(),
        ),
        (None, None) => {
            let starts = space.jobs.whole_space()?;
            if assignment.is_some() && starts.len() as u64 > MAX_UNASKED_RUNS {
                return Err(too_many_runs().then(" or ").naming(Setting::Sample));
            }
            StateRows::listed((0..starts.len()).map(|place| Ok(starts.state(place))).collect())
        }
    };
    space.load(&call.heuristics_used_by(search.as_slice()), false, call)?;
    let asked = match (call.request.solvers.first(), &assignment, call.text(PROGRAM)) {
        (Some(solver), ..) => Some(Asked::Function(&*solver.function)),
        (None, Some(assignment), _) => Some(Asked::EachState(assignment)),
        (None, None, Some(command)) => {
            let program = Program::new(command, call.time_limit().duration, &call.context);
            Some(Asked::Program(program.contained(programs::memory(call)?).into()))
        }
        (None, None, None) => None,
    };
    let submitted = match asked {
        Some(asked) => space.ask(asked, given.rows, call)?,
        None => answers_in(given, call.text(STUDENT))?,
    };
    let rows = space.jobs.grade(submitted, search.as_ref())?;
    space.finish()?;
    let grades = SpaceGrades {
        puzzle: space.jobs.puzzle.clone(),
        rows,
        search,
        origin: call.request.solvers.is_empty().then(|| origin(call)),
    };
    if let Some(console) = call.console {
        for row in &grades.rows {
            match &row.result {
                Err(fault) => console.complain(fault),
                Ok(_) if row.is_right() => {}
                Ok(_) => console.raise(Status::No),
            }
        }
        if console.format() != Format::Text {
            console.note(&grades.summary());
        }
    }
    pages.write(&grades, &call.style)?;
    Ok(call.respond(grades))
}
