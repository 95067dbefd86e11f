//! `grade`.

mod handback;
mod on_space;
mod programs;

use super::call::{H_COMMAND, H_TARGETS, H_VALUES, Loaded, PAIRS, Program, REPORT, SAMPLE, SEED};
use super::of_space::OTHER_PUZZLES;
use super::{
    Call, Command, Console, Flag, JobResult, PUZZLE, Response, SEARCH, Session, Status, TIME_LIMIT,
    ValueKind,
};
use crate::error::{Error, Result, Setting, bad_input};
use crate::input::Boards;
use crate::jobs::Gathered;
use crate::jobs::grade::{AnswerOrigin, GradeJob, GradeSink, Graded, Grades, Standing, Verdict};
use crate::jobs::sample::{Sample, exposing_boards};
use crate::report::results::grades::GradeWriter;
use crate::report::{Format, Report};
use handback::HandbackFiles;
use programs::PROGRAM;

pub(crate) const COMMAND: Command = Command {
    name: "grade",
    about: "Check a solver's answers and node counts, from a table or by running it",
    examples: || {
        "Examples:
  slidespace grade --file answers.csv
  slidespace grade --file class.csv -s astar:ties=heapq --by-student --report class.html
  slidespace grade --command 'python3 solver.py' --sample 1000 --seed 1
  slidespace grade --command 'python3 menu.py' --input '2\\n{grid}' --sample 8 -s astar
  slidespace grade --submissions class --prepare 'javac *.java' --command 'java Solver {file}' \\
      --file boards.txt --expose -s astar --by-student --marks marks.csv --feedback pages

Node counts are the columns expanded, generated and queued, or are found in a program's output. They
are checked against -s, in which a program is free in all that it does not set, such as the ties.
With --command, --time-limit is also the program's time for one board."
            .into()
    },
    flag_groups: &[
        &[
            ANSWERS,
            SAMPLE.help("Ask the program about a uniform sample, not all states"),
            SEED,
            EXPOSE,
            SEARCH.help("The search that the node counts should be those of"),
            H_VALUES,
            H_COMMAND,
            H_TARGETS,
            STUDENT,
            BY_STUDENT,
            REPORT,
            PAIRS,
        ],
        programs::FLAGS,
        handback::FLAGS,
        PUZZLE,
        OTHER_PUZZLES,
        &[TIME_LIMIT],
    ],
    run,
    run_on_space: Some(on_space::run),
};

const ANSWERS: Flag = Flag::path(
    "file",
    "F.csv",
    "A table with the columns board, and moves or length. With --command, the boards to ask",
);
const EXPOSE: Flag = Flag::switch("expose", "Add boards on which the usual mistakes show");
const STUDENT: Flag = Flag::new(
    "student",
    ValueKind::Text,
    "COLUMN",
    "The column that names the student [default: student]",
)
.excludes(&["command"]);
const BY_STUDENT: Flag =
    Flag::switch("by_student", "Give a row for each student, not for each answer");

/// Rows are printed this many at a time, unless the next would keep them waiting.
const HELD_ROWS: usize = 256;
/// A program that is run once for each board is asked about every state only if there are no more than this.
const MAX_UNASKED_RUNS: u64 = 1000;

fn run(_: &mut Session, call: &mut Call) -> Result<Response> {
    call.style.by_student = call.is_on(BY_STUDENT);
    let context = &call.context;
    let (solver, command) = (call.request.solvers.first(), call.text(PROGRAM));
    require_one_source(call)?;
    if call.is_on(EXPOSE) && solver.is_none() && command.is_none() {
        return Err(EXPOSE
            .error()
            .then(" adds boards for a program, so it needs ")
            .naming(Setting::Other(PROGRAM.name)));
    }
    let assignment = programs::assignment(call)?;
    let mut boards = boards_to_ask(call, assignment.is_some())?;
    let (job, loaded) = job(call, &mut boards)?;
    let mut outputs = call.outputs();
    let handback = HandbackFiles::open(call, &mut outputs)?;
    let pages = call.pages(&[], &mut outputs)?;

    let grades = if let Some(solver) = solver {
        Some(Grades {
            origin: origin(call),
            ..job.ask_in(boards, |board| (solver.function)(board.tiles()), context)?
        })
    } else {
        let waits = call.console.is_none()
            || call.style.by_student
            || call.has(REPORT.name)
            || !handback.is_empty();
        let mut rows = GradeRows {
            job: &job,
            call,
            writer: GradeWriter::new(
                call.console.map_or(Format::Json, Console::format),
                &call.style,
            ),
            held: Gathered::new(context),
            delivery: if waits { Delivery::AtEnd } else { Delivery::Undecided },
        };
        let ended = match (&assignment, command) {
            (Some(assignment), _) => job.stream_running(boards, assignment, &mut rows, context),
            (None, Some(command)) => {
                let program = Program::new(command, call.time_limit().duration, context);
                job.stream_asking(
                    boards,
                    &mut program.contained(programs::memory(call)?),
                    &mut rows,
                    context,
                )
            }
            (None, None) => job.stream_table(boards, &mut rows, context),
        };
        // On a console, what was graded before a failure is still worth having.
        if call.console.is_none()
            && let Err(failure) = ended
        {
            return Err(failure);
        }
        let grades = rows.finish()?;
        ended.map(|()| grades)?
    };
    loaded.finish()?;
    if let Some(grades) = &grades {
        handback.write(grades, &mut outputs)?;
        pages.write(grades, &call.style)?;
    }
    Ok(match grades.filter(|_| call.console.is_none()) {
        Some(grades) => call.respond(grades),
        None => call.respond_with(JobResult::Printed),
    })
}

fn require_one_source(call: &Call) -> Result<()> {
    let (has_solver, has_table) =
        (!call.request.solvers.is_empty(), call.has_boards() && !call.has_listed_boards());
    if has_solver == call.has(PROGRAM.name) && (has_solver || !has_table) {
        let error = bad_input!("give one thing to grade: a solver, a program with ")
            .naming(Setting::Other(PROGRAM.name));
        return Err(error.then(", or a table of answers with ").naming(Setting::File));
    }
    Ok(())
}

fn too_many_runs() -> Error {
    bad_input!("a program that runs once for each board needs its boards: give ")
        .naming(Setting::File)
}

/// Those that were given or a sample, with any that expose mistakes. With none of those, it is the whole space.
fn boards_to_ask(call: &Call, is_run_for_each: bool) -> Result<Boards> {
    let mut boards = if call.has_boards() {
        call.boards(&call.puzzle()?)?
    } else {
        let problem = call.problem()?;
        match call.sample()? {
            Some((count, seed)) => Boards::from_list(
                Sample::new(&problem, count, seed).draw(call.context.quiet())?,
                &problem,
            ),
            None if call.is_on(EXPOSE) => {
                return Ok(Boards::from_list(
                    exposing_boards(&problem, call.context.stage("sampling"))?,
                    &problem,
                ));
            }
            None if is_run_for_each
                && problem.states().is_none_or(|states| states > MAX_UNASKED_RUNS) =>
            {
                return Err(too_many_runs()
                    .then(", ")
                    .naming(Setting::Sample)
                    .then(" or ")
                    .naming(Setting::Other(EXPOSE.name)));
            }
            None => Boards::whole_space(&problem)?,
        }
    };
    if call.is_on(EXPOSE)
        && let Some(problem) = boards.first_problem()?
    {
        boards.append(exposing_boards(&problem, call.context.stage("sampling"))?, &problem);
    }
    Ok(boards)
}

/// The students' own heuristics get their values for the problem of the first board.
fn job(call: &Call, boards: &mut Boards) -> Result<(GradeJob, Loaded)> {
    let mut search = call.one_search(&call.declared_heuristics()?)?;
    let used = call.heuristics_used_by(search.as_slice());
    let mut loaded = Loaded::default();
    if !used.is_empty()
        && let Some(problem) = boards.first_problem()?
    {
        loaded = call.load(&used, &problem, false)?;
        search = call.one_search(&loaded.heuristics)?;
    }
    let job = GradeJob::new().notation(call.style.notation).time_limit(call.time_limit());
    let job = search.iter().fold(job, GradeJob::search);
    Ok((call.text(STUDENT).into_iter().fold(job, GradeJob::student_column), loaded))
}

fn origin(call: &Call) -> AnswerOrigin {
    let given =
        |flag: Flag| Some((flag.name, Some(call.values(flag.name).next()?.display().to_string())));
    let seed = call.has(SAMPLE.name).then(|| (SEED.name, call.text(SEED).map(String::from)));
    let switches =
        [PAIRS, EXPOSE].into_iter().filter(|&flag| call.is_on(flag)).map(|flag| (flag.name, None));
    let valued =
        [ANSWERS].iter().chain(programs::FLAGS).chain(&[SAMPLE]).copied().filter_map(given);
    AnswerOrigin { flags: valued.chain(seed).chain(switches).collect() }
}

/// When rows are printed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Delivery {
    /// No row has shown yet whether a program gives counts.
    Undecided,
    AsTheyCome,
    /// They are diagnosed together.
    AtEnd,
}

/// Gathers the rows, and prints them if there is a console.
struct GradeRows<'a> {
    job: &'a GradeJob,
    call: &'a Call<'a>,
    writer: GradeWriter,
    held: Gathered<Graded>,
    delivery: Delivery,
}

impl GradeSink for GradeRows<'_> {
    fn add(&mut self, row: Graded) -> Result<()> {
        match (&row.result, self.call.console) {
            (Err(error), Some(console)) => console.complain(error),
            (Ok(grade), _) if !matches!(grade.verdict, Verdict::Optimal | Verdict::CountsOnly) => {
                self.call.raise(Status::No)
            }
            _ => {}
        }
        if self.job.calls_for_diagnosis(&row) {
            self.delivery = Delivery::AtEnd;
        } else if self.delivery == Delivery::Undecided && row.rules_out_counts() {
            self.delivery = Delivery::AsTheyCome;
        }
        self.held.push(row)?;
        if self.held.rows.len() >= HELD_ROWS { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        let Some(console) = self.call.console.filter(|_| self.delivery == Delivery::AsTheyCome)
        else {
            return Ok(());
        };
        let rows = self
            .writer
            .write(&self.held.rows, |warning| self.call.context.warn(&Error::input(warning)));
        self.held.rows.clear();
        console.print(&rows)
    }
}

impl GradeRows<'_> {
    /// Gives the rows that were diagnosed.
    fn finish(mut self) -> Result<Option<Grades>> {
        let call = self.call;
        let mut diagnosed = None;
        if self.delivery == Delivery::AtEnd {
            diagnosed = Some(self.job.diagnose(
                std::mem::take(&mut self.held.rows),
                origin(call),
                &call.context,
            )?);
        } else {
            self.delivery = Delivery::AsTheyCome;
            self.flush()?;
        }
        let Some(console) = call.console else { return Ok(diagnosed) };
        if let Some(grades) = &diagnosed {
            if grades.diagnoses.iter().any(|diagnosis| diagnosis.standing != Standing::Correct) {
                console.raise(Status::No);
            }
            console.print(&match call.style.by_student {
                true => grades.render(console.format(), &call.style).into_bytes(),
                false => self
                    .writer
                    .write_diagnosed(grades, |warning| call.context.warn(&Error::input(warning))),
            })?;
        }
        console.print(self.writer.closing().as_ref())?;
        if console.format() != Format::Text {
            self.writer
                .summary()
                .iter()
                .filter(|line| !line.is_empty())
                .for_each(|line| console.note(line));
        }
        call.note_time();
        Ok(diagnosed)
    }
}
