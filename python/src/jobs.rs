//! The tool's commands, and what they give.

use crate::errors::{exception, word_hint};
use crate::given::{given_board, given_boards};
use crate::job_thread::{JobThread, PendingJob};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use slidespace::bindings::GivenBoard;
use slidespace::commands::{
    self, ListedMove, ListedSpace, OwnHeuristic, OwnSolver, OwnSource, Request,
};
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

/// Each setting's name and text.
pub type Pairs = Vec<(String, String)>;

pub fn request(settings: Pairs, boards: Option<Vec<GivenBoard>>) -> Request {
    Request::new(settings.into_iter().collect(), boards, word_hint)
}

/// A `slidespace._callables.Own`.
#[derive(FromPyObject)]
pub struct Own<'py> {
    name: String,
    kind: String,
    source: Bound<'py, PyAny>,
    for_any_goal: Option<Bound<'py, PyAny>>,
}

impl<'py> Own<'py> {
    fn for_job(self, pending: &mut PendingJob<'py>) -> PyResult<OwnHeuristic> {
        let source = match self.kind.as_str() {
            "file" => OwnSource::File(self.source.extract()?),
            "command" => OwnSource::Command(self.source.extract()?),
            "numbers" => OwnSource::Numbers(Arc::new(bytemuck::pod_collect_to_vec(
                self.source.cast::<PyBytes>()?.as_bytes(),
            ))),
            _ => OwnSource::Function {
                function: pending.heuristic(self.source),
                for_any_goal: self.for_any_goal.map(|function| pending.heuristic(function)),
            },
        };
        Ok(OwnHeuristic { name: self.name, source })
    }
}

/// A `slidespace._space.Listing`.
#[derive(FromPyObject)]
struct Listing {
    names: Vec<String>,
    goals: Vec<u32>,
    moves: Vec<(u32, u32, String, f64)>,
}

/// A `slidespace._running.Given`.
#[derive(FromPyObject)]
pub struct Given<'py> {
    boards: Option<Vec<Bound<'py, PyAny>>>,
    table: Option<String>,
    heuristics: Vec<Own<'py>>,
    solvers: Vec<(String, Bound<'py, PyAny>)>,
    space: Option<Listing>,
}

/// Runs the command of this name.
#[pyfunction]
pub fn run<'py>(
    command: String,
    settings: Pairs,
    given: Given<'py>,
    watcher: Bound<'py, PyAny>,
) -> PyResult<Response> {
    let Given { boards, table, heuristics, solvers, space } = given;
    let request = request(settings, boards.as_deref().map(given_boards).transpose()?);
    let mut pending = PendingJob::new(watcher);
    let listed = |(from, to, name, cost)| ListedMove { from, to, name, cost };
    let request = Request {
        table,
        heuristics: heuristics
            .into_iter()
            .map(|own| own.for_job(&mut pending))
            .collect::<PyResult<_>>()?,
        solvers: solvers
            .into_iter()
            .map(|(name, solver)| OwnSolver { name, function: pending.solver(solver) })
            .collect(),
        space: space.map(|Listing { names, goals, moves }| ListedSpace {
            names,
            goals,
            moves: moves.into_iter().map(listed).collect(),
        }),
        ..request
    };
    let response = pending.run(move |session, context| session.run(&command, &request, context))?;
    Ok(Response(Arc::new(response)))
}

/// Solves a board on this thread, if that takes no time.
#[pyfunction]
pub fn solve_at_once(board: &Bound<PyAny>, settings: Pairs) -> PyResult<Option<Response>> {
    let request = request(settings, Some(vec![given_board(board)?]));
    let mut job_thread = JobThread::take(board.py());
    let response = job_thread.session.solve_at_once(&request);
    job_thread.put_back(board.py());
    Ok(response.map(|response| Response(Arc::new(response))))
}

/// Runs the tool on these arguments, and gives its exit code.
#[pyfunction]
pub fn command_line(py: Python, arguments: Vec<OsString>, script: Option<PathBuf>) -> u8 {
    py.detach(|| slidespace::run_command_line_as(&arguments, script))
}

/// A job's result, as the library holds it.
#[pyclass(module = "slidespace._native", frozen)]
pub struct Response(Arc<commands::Response>);

impl Response {
    /// A large result takes a while to show, and may use other threads.
    fn shown<T: Send + 'static>(
        &self,
        py: Python,
        show: impl FnOnce(&commands::Response) -> slidespace::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        if self.0.is_one_answer() {
            return show(&self.0).map_err(exception);
        }
        let response = Arc::clone(&self.0);
        let watcher = py.import("slidespace._watcher")?.call_method0("Watcher")?;
        PendingJob::new(watcher).run(move |_, _| show(&response))
    }
}

#[pymethods]
impl Response {
    #[getter]
    fn is_one_answer(&self) -> bool {
        self.0.is_one_answer()
    }

    fn render(&self, py: Python, format: String) -> PyResult<String> {
        self.shown(py, move |response| response.render(&format))
    }

    fn students(&self, py: Python) -> PyResult<String> {
        self.shown(py, |response| Ok(response.students()))
    }

    fn page(&self, py: Python) -> PyResult<Option<String>> {
        self.shown(py, |response| Ok(response.page()))
    }

    fn pictures(&self, py: Python) -> PyResult<Vec<(&'static str, String)>> {
        self.shown(py, |response| {
            Ok(response.pictures().into_iter().map(|picture| (picture.name, picture.svg)).collect())
        })
    }

    fn row(&self, place: usize) -> Option<Response> {
        self.0.row(place).map(|row| Response(Arc::new(row)))
    }
}
