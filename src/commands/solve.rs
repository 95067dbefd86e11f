//! `solve`.

use super::call::{BEST_MOVES, BOARD, PAIRS, SHOW_BOARDS, SVG, SolutionFile};
use super::of_space::{OTHER_PUZZLES, SpaceCall};
use super::{
    Call, Command, Console, FILE, Flag, JobResult, PUZZLE, Response, Session, Status, TIME_LIMIT,
};
use crate::domain::Description;
use crate::error::{Error, Result};
use crate::input::{Boards, Puzzle};
use crate::jobs::Gathered;
use crate::jobs::of_space::SolveSettings;
use crate::jobs::solve::{Answer, Answers, SolveJob, Solved};
use crate::report::results::solution::{AnswerWriter, Finding, answer_svg};
use crate::report::{Format, Style};
use crate::solver::{Detail, Solution};
use crate::table::Table;
use std::sync::Arc;

pub(crate) const COMMAND: Command = Command {
    name: "solve",
    about: "Find the optimal moves for any board",
    examples: || {
        "Examples:
  slidespace solve 283164705 --goal spiral --boards
  slidespace solve '[[4,1,2],[5,0,3]]' --all
  slidespace solve --file boards.csv --format json"
            .into()
    },
    flag_groups: &[
        &[BOARD.help("Boards, written in almost any way"), FILE, LINES, PAIRS],
        PUZZLE,
        OTHER_PUZZLES,
        &[ALL_SOLUTIONS, BEST_MOVES, SHOW_BOARDS, SVG, DATABASE, ANY, TIME_LIMIT],
    ],
    run,
    run_on_space: Some(run_on_space),
};

pub(super) const LINES: Flag =
    Flag::switch("lines", "Take each line as one board, and answer it as it arrives").needs("file");
const ALL_SOLUTIONS: Flag = Flag::switch("all", "List every optimal solution");
const DATABASE: Flag =
    Flag::path("db", "F", "Use this database; its goal and cost become the default");
pub(crate) const ANY: Flag =
    Flag::switch("any", "Give a short solution at once, if the optimum would take a search")
        .excludes(&["best_moves"]);

/// Sets all that `job` has, but for the databases that it has loaded.
fn configure(job: &mut SolveJob, call: &Call) {
    *job = std::mem::take(job)
        .time_limit(call.time_limit())
        .any_solution(call.is_on(ANY))
        .all_solutions(call.is_on(ALL_SOLUTIONS))
        .best_moves(call.is_on(BEST_MOVES))
        .one_by_one(call.is_on(LINES) || call.style.timing);
}

pub(crate) fn gather(job: &mut SolveJob, boards: Boards, call: &Call) -> Result<Answers> {
    configure(job, call);
    let mut answers = job.run_in(boards, &call.context)?;
    answers.is_list |= answers.rows.len() > 1;
    Ok(answers)
}

fn run(session: &mut Session, call: &mut Call) -> Result<Response> {
    let table = call.path(DATABASE)?.map(|path| Table::open(path, &call.context)).transpose()?;
    let puzzle = call
        .puzzle_over(table.as_ref().map(|table| Puzzle::of(table.problem())).unwrap_or_default())?;
    // The user's database serves this call alone.
    let mut own_job =
        table.map(|table| SolveJob::new().database(&table, &puzzle.problem()?)).transpose()?;
    let job = own_job.as_mut().unwrap_or(&mut session.solve_job);
    let boards = call.boards(&puzzle)?;
    let picture =
        call.path(SVG)?.map(|path| SolutionFile::open(path, &mut call.outputs())).transpose()?;
    if let Some(console) = call.console {
        stream(job, boards, picture, call, console)?;
        return Ok(call.respond_with(JobResult::Printed));
    }
    let answers = gather(job, boards, call)?;
    if let Some(file) = picture {
        SolutionFile::admit(answers.rows.len())?;
        file.write(answer_svg(&answers.rows[0], &call.style), &call.context)?;
    }
    Ok(call.respond_with(JobResult::Answers(answers)))
}

fn stream(
    job: &mut SolveJob,
    boards: Boards,
    mut picture: Option<SolutionFile>,
    call: &Call,
    console: &dyn Console,
) -> Result<()> {
    configure(job, call);
    let (style, format) = (call.style, console.format());
    let (wants_best_moves, takes_any) = (call.is_on(BEST_MOVES), call.is_on(ANY));
    let mut writer =
        AnswerWriter::new(format, &style, call.has(FILE.name), call.is_on(ALL_SOLUTIONS))
            .with_best_moves(wants_best_moves);
    let admit = |boards| if call.has(SVG.name) { SolutionFile::admit(boards) } else { Ok(()) };
    let context = console.deferring_interrupts(&call.context);
    let mut show = |answers: Vec<Answer>| {
        console.resume_interrupts();
        for answer in &answers {
            match &answer.result {
                // Its row already shows it.
                Err(error) if format == Format::Text && console.is_watched() => {
                    console.raise(Status::of(error))
                }
                Err(error) => console.complain(error),
                Ok(Solved { solution: None, .. }) => console.raise(Status::No),
                Ok(Solved { solution: Some(solution), .. })
                    if !takes_any && is_unfinished(solution, wants_best_moves) =>
                {
                    console.raise(Status::Limit)
                }
                Ok(_) => {}
            }
        }
        writer.write(&answers).iter().try_for_each(|bytes| console.print(bytes))?;
        picture.take().map_or(Ok(()), |file| file.write(answer_svg(&answers[0], &style), &context))
    };
    match job.stream(boards, admit, &mut show, &context) {
        Ok(()) | Err(Error::Cancelled) => console.print(writer.closing().as_ref()),
        Err(failure) => Err(failure),
    }
}

/// Whether a time limit has left the solution without its proof, or without the best moves that were wanted.
pub(super) fn is_unfinished(solution: &Solution, wants_best_moves: bool) -> bool {
    solution.distance().is_none() || (wants_best_moves && solution.best_moves.is_none())
}

pub(crate) fn run_on_space(mut space: SpaceCall, call: &mut Call) -> Result<Response> {
    let given = space.states()?;
    let (lists_all, wants_best_moves) = (call.is_on(ALL_SOLUTIONS), call.is_on(BEST_MOVES));
    let detail = match (lists_all, wants_best_moves) {
        (true, _) => Detail::AllSolutions,
        (false, true) => Detail::BestMoves,
        (false, false) => Detail::OneSolution,
    };
    let admit = |path| {
        SolutionFile::admit(given.rows.len())
            .and_then(|()| SolutionFile::open(path, &mut call.outputs()))
    };
    let mut picture = call.path(SVG)?.map(admit).transpose()?;
    let is_list = call.has(FILE.name) || (call.console.is_none() && given.rows.len() > 1);
    let mut rows = AnswerRows::new(
        Answers {
            rows: Vec::new(),
            is_list,
            lists_all,
            wants_best_moves,
            is_handout: false,
            students: Arc::default(),
        },
        &space.jobs.puzzle,
        call.style,
        call,
    );
    let settings = SolveSettings { detail, wants_proof: !call.is_on(ANY) };
    space.jobs.solve(given, settings, &mut |answers| {
        picture
            .take()
            .map(|file| file.write(answer_svg(&answers[0], &call.style), &call.context))
            .transpose()?;
        for answer in &answers {
            match answer.result.as_ref().map(|solved| &solved.solution) {
                Err(error) => call.console.iter().for_each(|console| console.complain(error)),
                Ok(None) => call.raise(Status::No),
                Ok(Some(solution)) if settings.wants_proof && solution.distance().is_none() => {
                    call.raise(Status::Limit)
                }
                Ok(Some(_)) => {}
            }
        }
        rows.add(answers)
    })?;
    rows.finish(JobResult::DescribedAnswers)
}

/// Prints answers as they come if there is a console, and else gathers them.
pub(super) struct AnswerRows<'a, T> {
    form: Answers<T>,
    gathered: Gathered<Answer<T>>,
    writer: AnswerWriter,
    style: Style,
    call: &'a Call<'a>,
}

impl<'a, T: Finding> AnswerRows<'a, T> {
    /// `form` has no rows yet, and all will be of this puzzle.
    pub fn new(form: Answers<T>, puzzle: &Arc<Description>, style: Style, call: &'a Call) -> Self {
        let writer = form
            .writer(call.console.map_or(Format::Json, Console::format), &style)
            .of_puzzle(puzzle);
        AnswerRows { form, gathered: Gathered::new(&call.context), writer, style, call }
    }

    pub fn add(&mut self, answers: Vec<Answer<T>>) -> Result<()> {
        match self.call.console {
            Some(console) => {
                self.writer.write(&answers).iter().try_for_each(|bytes| console.print(bytes))
            }
            None => answers.into_iter().try_for_each(|answer| self.gathered.push(answer)),
        }
    }

    pub fn finish(self, kind: fn(Answers<T>) -> JobResult) -> Result<Response> {
        let result = match self.call.console {
            Some(console) => {
                console.print(self.writer.closing().as_ref()).map(|()| JobResult::Printed)?
            }
            None => kind(Answers { rows: self.gathered.rows, ..self.form }),
        };
        Ok(Response { result, style: self.style })
    }
}
