//! Programs as students hand them in, which are run once for each board.

mod answer;
mod handin;
mod pattern;
mod stated;
mod template;
mod workplace;

pub(crate) use handin::Handin;
pub(crate) use template::Template;

use super::{Failure, HOPELESS_BOARDS};
use crate::context::{Context, Meter};
use crate::domain::StateLayout;
use crate::error::{Error, Result, Setting, bad_input};
use crate::input::{Boards, Instance, Task};
use crate::jobs::Gathered;
use crate::jobs::grade::grader::Grader;
use crate::jobs::grade::submission::Submission;
use crate::jobs::grade::{GradeJob, GradeSink, Graded};
use crate::jobs::identify::{Counts, Fault};
use crate::jobs::printout::{Printout, shortened};
use crate::parallel;
use answer::find_answer;
use encoding_rs::Encoding;
use pattern::AnswerPattern;
use std::path::{Component, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use workplace::{Finished, Workplace};

/// What Python and Java say when a program reads past the end of its input.
const INPUT_ERRORS: [&str; 2] = ["EOFError", "NoSuchElementException"];

/// How programs are built, given a board, and read.
#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    pub command: Template,
    pub input: Option<Template>,
    pub prepare: Option<Template>,
    /// How placeholders write the blank.
    pub blank: String,
    /// Where the answer is, if not on standard output.
    pub output_file: Option<PathBuf>,
    pub pattern: Option<AnswerPattern>,
    pub encoding: &'static Encoding,
    /// For one board.
    pub time: Duration,
    /// In bytes.
    pub memory: u64,
    /// The students. With none, the command runs in the current folder.
    pub handins: Vec<Arc<Handin>>,
}

/// What a row keeps of the run that gave it.
#[derive(Debug, Default)]
pub(crate) struct RunNote {
    pub handin: Option<Arc<Handin>>,
    /// Whether the program was not run, since it had failed on so many boards.
    pub is_skipped: bool,
    /// Where in the output the answer was found.
    pub read_from: Option<String>,
    /// Whether a count is under a word that programs use for any counter.
    pub has_vague_count: bool,
    /// The setting that may be missing, where there is no answer.
    pub advice: Option<Error>,
    /// The end of an output in which the answer is unclear.
    pub unclear_output: Option<String>,
}

/// What came of one run.
struct Reading {
    submission: Result<Submission>,
    counts: Counts,
    text: Option<String>,
    note: RunNote,
}

impl Assignment {
    /// With nothing to prepare, no input and no limit on memory.
    pub fn new(command: &str, time: Duration) -> Assignment {
        Assignment {
            command: Template::of_command(command),
            input: None,
            prepare: None,
            blank: "0".into(),
            output_file: None,
            pattern: None,
            encoding: encoding_rs::UTF_8,
            time,
            memory: u64::MAX,
            handins: Vec::new(),
        }
    }

    /// Runs each student's program on each state of any puzzle. `find` gives the answer in the output for the state at a place.
    pub fn answers(
        &self,
        states: &[String],
        layout: StateLayout,
        find: &(dyn Fn(usize, &str) -> String + Sync),
        context: &Context,
    ) -> Result<Vec<Vec<Result<String, Failure>>>> {
        self.check()?;
        let students = self.handins.len().max(1);
        let meter = Meter::new((students * states.len()) as u64, context.stage("running"));
        parallel::map(0..students, 1, |student| {
            let workplace = match Workplace::new(
                self,
                self.handins.get(student).map(|handin| &**handin),
                context,
            )? {
                Ok(workplace) => workplace,
                Err(reason) => {
                    return Ok(vec![
                        Err(Failure { fault: Fault::DoesNotBuild, reason });
                        states.len()
                    ]);
                }
            };
            let mut answers = Vec::new();
            while let Some(state) = states.get(answers.len()) {
                let Finished { stop_reason, output, errors } = workplace.run(state, layout)?;
                answers.push(match output.filter(|_| stop_reason.is_success()) {
                    Some(output) => Ok(find(answers.len(), output.text())),
                    None => Err(stop_reason.failure(&complaint(&errors))),
                });
                Failure::give_up_if_hopeless(&mut answers, states.len());
                meter.add(1)?;
            }
            Ok(answers)
        })
    }

    fn check(&self) -> Result<()> {
        let refuse =
            |flag, rule: &str| Err(Error::input("").naming(Setting::Other(flag)).then(rule));
        let Assignment { command, input, prepare, output_file, .. } = self;
        if input.as_ref().is_some_and(|input| !input.has_tiles() && !input.has_file())
            && !command.has_tiles()
        {
            return refuse(
                "input",
                " or the command must give the program its board, as {board} or {grid}",
            );
        }
        if prepare.as_ref().is_some_and(|prepare| prepare.has_tiles() || prepare.has_file()) {
            return refuse(
                "prepare",
                " runs before any board, so its only placeholder is {submission}",
            );
        }
        if self.handins.is_empty()
            && input.iter().chain(prepare).chain([command]).any(Template::has_submission)
        {
            return refuse(
                "submissions",
                " must be given, for {submission} to stand for a student's file",
            );
        }
        let is_inside = |path: &PathBuf| {
            path.file_name().is_some()
                && path
                    .components()
                    .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        };
        if !output_file.as_ref().is_none_or(is_inside) {
            return refuse(
                "output_file",
                " takes the name of a file within the program's folder, such as output.txt",
            );
        }
        Ok(())
    }
}

impl GradeJob {
    /// Runs each student's program on each board, with the students on all threads.
    pub(crate) fn stream_running(
        &self,
        mut boards: Boards,
        assignment: &Assignment,
        sink: &mut dyn GradeSink,
        context: &Context,
    ) -> Result<()> {
        assignment.check()?;
        let mut grader = Grader::new(self, sink, context);
        let mut tasks = Gathered::new(context);
        while let Some(Task { line, instance, fields }) = boards.next_task()? {
            match instance {
                Ok(instance) => tasks.push((line, instance, fields))?,
                // A bad board is not any student's, so it has one row.
                Err(fault) => grader.sink.add(Graded {
                    is_from_solver: true,
                    ..Graded::new(line, fields, Err(fault))
                })?,
            }
        }
        let instances: Vec<_> = tasks.rows.iter().map(|(_, instance, _)| instance).collect();
        let mut handins: Vec<_> = assignment.handins.iter().map(Some).collect();
        handins.resize(handins.len().max(1), None);
        let runs = (handins.len() * instances.len()) as u64;
        let _memory =
            context.budget.reserve("holding every row", runs * 2 * size_of::<Reading>() as u64)?;
        let meter = Meter::new(runs, context.stage("running"));
        let readings = parallel::map(handins.iter(), 1, |&handin| {
            self.run_program(
                assignment,
                handin.map(|handin| &**handin),
                &instances,
                &meter,
                context,
            )
        })?;

        for (handin, readings) in handins.into_iter().zip(readings) {
            for ((line, instance, fields), Reading { submission, counts, text, note }) in
                tasks.rows.iter().zip(readings)
            {
                let result = grader.grade(submission, instance)?;
                grader.sink.add(Graded {
                    instance: Some(instance.clone()),
                    answer: text,
                    is_from_solver: true,
                    counts,
                    run: Some(Box::new(RunNote { handin: handin.cloned(), ..note })),
                    ..Graded::new(*line, fields.clone(), result)
                })?;
            }
        }
        Ok(())
    }

    /// A reading for each board.
    fn run_program(
        &self,
        assignment: &Assignment,
        handin: Option<&Handin>,
        instances: &[&Instance],
        meter: &Meter,
        context: &Context,
    ) -> Result<Vec<Reading>> {
        let workplace = match Workplace::new(assignment, handin, context)? {
            Ok(workplace) => workplace,
            Err(reason) => {
                meter.add(instances.len() as u64)?;
                return Ok(instances
                    .iter()
                    .map(|_| Reading::failed(Fault::DoesNotBuild, reason.clone()))
                    .collect());
            }
        };
        let mut places: Vec<_> = (0..instances.len()).collect();
        places.sort_by_cached_key(|&place| difficulty(instances[place]));
        let mut readings: Vec<(usize, Reading)> = Vec::new();
        let mut hopeless = None;
        for place in places {
            let instance = instances[place];
            let reading = match hopeless {
                Some(fault) => Reading::skipped(fault),
                None => self.read_run(
                    workplace.run(&instance.board.to_string(), StateLayout::Grid)?,
                    assignment,
                    instance,
                    handin,
                ),
            };
            readings.push((place, reading));
            if readings.len() == HOPELESS_BOARDS {
                hopeless = readings
                    .iter()
                    .map(|(_, reading)| reading.failure())
                    .reduce(|last, next| last.and(next))
                    .flatten();
            }
            meter.add(1)?;
        }
        readings.sort_by_key(|&(place, _)| place);
        Ok(readings.into_iter().map(|(_, reading)| reading).collect())
    }

    fn read_run(
        &self,
        finished: Finished,
        assignment: &Assignment,
        instance: &Instance,
        handin: Option<&Handin>,
    ) -> Reading {
        let Finished { stop_reason, output, errors } = finished;
        let find = |printout: &Printout| {
            find_answer(printout, assignment.pattern.as_ref(), instance, self.notation)
        };
        let mut found = output.as_ref().map(find);
        if stop_reason.is_success()
            && assignment.output_file.is_none()
            && found.as_ref().is_some_and(Result::is_err)
            && let Some(mut answer) =
                find(&Printout::new(&errors)).ok().filter(|answer| answer.is_sure)
        {
            answer.sources.push("all on standard error".into());
            found = Some(Ok(answer));
        }
        let is_empty = output.as_ref().is_none_or(|output| output.lines().next().is_none());
        match (found, output) {
            (Some(Ok(mut answer)), _) if stop_reason.is_success() || answer.is_sure => {
                answer
                    .sources
                    .extend((!stop_reason.is_success()).then(|| format!("then it {stop_reason}")));
                let note = RunNote {
                    read_from: Some(answer.sources.join("; ")),
                    has_vague_count: answer.has_vague_count,
                    ..RunNote::default()
                };
                Reading {
                    text: Some(answer.line()),
                    submission: Ok(answer.submission),
                    counts: answer.counts,
                    note,
                }
            }
            (Some(Err(cause)), Some(output)) if stop_reason.is_success() && !is_empty => {
                Reading::unclear(&cause, &output, instance, handin)
            }
            (_, output) => {
                let suggest =
                    |cause: &str, flag| Some(Error::input(cause).naming(Setting::Other(flag)));
                let wants_input = INPUT_ERRORS.iter().any(|error| errors.contains(error));
                let (lack, advice) = match (&assignment.output_file, output) {
                    _ if wants_input => {
                        ("an answer".into(), suggest("it reads more than it is given by ", "input"))
                    }
                    (Some(name), None) => (format!("writing {}", name.display()), None),
                    (None, _) if is_empty && stop_reason.is_success() => (
                        "anything on standard output".into(),
                        suggest("if it answers in a file, name that with ", "output_file"),
                    ),
                    _ => ("an answer".into(), None),
                };
                let reason =
                    format!("the program {stop_reason} without {lack}{}", complaint(&errors));
                Reading {
                    note: RunNote { advice, ..RunNote::default() },
                    ..Reading::failed(stop_reason.fault(), reason)
                }
            }
        }
    }
}

impl Reading {
    fn failed(fault: Fault, reason: String) -> Reading {
        Reading {
            submission: Ok(Submission::NoAnswer { fault, reason }),
            counts: Counts::default(),
            text: None,
            note: RunNote::default(),
        }
    }

    fn skipped(fault: Fault) -> Reading {
        let reason = format!(
            "the program was not run, since it gave no answer on the {HOPELESS_BOARDS} easiest boards"
        );
        Reading {
            note: RunNote { is_skipped: true, ..RunNote::default() },
            ..Reading::failed(fault, reason)
        }
    }

    fn unclear(
        cause: &Error,
        output: &Printout,
        instance: &Instance,
        handin: Option<&Handin>,
    ) -> Reading {
        let ending = output.ending();
        let whose =
            handin.map(|handin| format!(" of {}", shortened(&handin.student))).unwrap_or_default();
        let error = bad_input!("the output{whose} for {} is unclear: ", instance.board)
            .quoting(cause)
            .then(". Say where the answer is with ")
            .naming(Setting::Other("answer_pattern"))
            .then(&format!(r", such as 'depth: (?P<length>\d+)'. The output is: {ending}"));
        let note = RunNote { unclear_output: Some(ending), ..RunNote::default() };
        Reading { submission: Err(error), counts: Counts::default(), text: None, note }
    }

    /// The fault of a run that gave no answer.
    fn failure(&self) -> Option<Fault> {
        match self.submission {
            Ok(Submission::NoAnswer { fault, .. }) => Some(fault),
            _ => None,
        }
    }
}

/// The line of standard error that says the most: Java's first, or anybody else's last.
fn complaint(errors: &str) -> String {
    let mut lines = errors.lines().map(str::trim).filter(|line| !line.is_empty());
    let line =
        lines.clone().find(|line| line.starts_with("Exception in thread")).or(lines.next_back());
    line.map(|line| format!(": {}", shortened(line))).unwrap_or_default()
}

/// Unsolvable boards come last, and the others by their Manhattan distance.
fn difficulty(instance: &Instance) -> (bool, usize) {
    let (board, homes) = (&instance.board, instance.problem.goal().cells_of_tiles());
    let steps = board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0);
    let steps = steps
        .map(|(cell, &tile)| board.shape().steps_between(cell, homes[usize::from(tile)].into()));
    (!instance.is_solvable(), steps.sum())
}
