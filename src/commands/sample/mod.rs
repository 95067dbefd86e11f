//! `sample`.

mod handouts;

use super::call::{BEST_MOVES, SEED, parse_band};
use super::of_space::{OTHER_PUZZLES, SpaceCall};
use super::solve::{AnswerRows, is_unfinished};
use super::{
    Call, Command, Flag, JobResult, PUZZLE, Response, SEARCH, Session, Status, TIME_LIMIT,
    ValueKind,
};
use crate::error::{Result, Setting};
use crate::jobs::described::{DescribedAnswers, DescribedSolved};
use crate::jobs::sample::{Demands, MAX_EXPANSIONS, Pool, Sample};
use crate::jobs::search::SearchJob;
use crate::jobs::solve::{Answer, Answers, Solved};
use crate::report::Style;
use crate::search::Outcome;
use crate::solver::Detail;
use crate::tiles::Problem;
use handouts::{HandoutFiles, STUDENTS};
use std::sync::Arc;

pub(crate) const COMMAND: Command = Command {
    name: "sample",
    about: "Draw boards at random and without repeats, with their answers",
    examples: || {
        "Examples:
  slidespace sample -n 30 --seed 1 --distance 8..12 --format csv
  slidespace sample -n 5 --size 4x4 --distance 50..55 --best-moves
  slidespace sample -n 5 --size 5x5 --scramble 40
  slidespace sample --per-distance 3 --distance 10..20 -s astar:ties=heapq --format csv
  slidespace sample -n 10 --expose counts-blank --no-answers --format markdown
  slidespace sample --students names.txt -s astar --expansions 5..8 --handout exam.tex --key key.tex"
            .into()
    },
    flag_groups: &[
        DRAW,
        PUZZLE,
        OTHER_PUZZLES,
        &[EXPOSE, EXPANSIONS, UNIQUE, KEY_SEARCH, UNSOLVABLE, NO_ANSWERS, BEST_MOVES],
        handouts::FLAGS,
    ],
    run,
    run_on_space: Some(run_on_space),
};

/// The flags that say which boards are drawn.
pub const DRAW: &[Flag] = &[COUNT, DRAW_SEED, DISTANCE, PER_DISTANCE, SCRAMBLE, TIME_LIMIT];
const COUNT: Flag = Flag::count("count", "How many boards").letter('n').or("10");
const DRAW_SEED: Flag =
    Flag { needs: None, ..SEED.help("The same seed always gives the same boards") };
pub(crate) const DISTANCE: Flag = Flag::new(
    "distance",
    ValueKind::Band,
    "D|A..B",
    "Only boards at this distance, or in this range, both ends included",
);
const PER_DISTANCE: Flag =
    Flag::count("per_distance", "This many boards at each distance, in place of --count")
        .excludes(&["count", "scramble"]);
const SCRAMBLE: Flag = Flag::count(
    "scramble",
    "Make each board by this many random moves from the goal, none undoing the last",
)
.excludes(&["distance"]);
const EXPOSE: Flag = Flag::new(
    "expose",
    ValueKind::Text,
    "MISTAKE",
    "Only boards on which a mistake shows: counts-blank, counts-pairs, keeps-first-path, ignores-g, or any search",
);
const EXPANSIONS: Flag = Flag::new(
    "expansions",
    ValueKind::Band,
    "N|A..B",
    "Only boards on which -s expands so many nodes, whatever its ties",
)
.needs("search")
.excludes(&["expose"]);
const UNIQUE: Flag = Flag::switch("unique", "Only boards that have one optimal solution")
    .excludes(&["expose", "unsolvable"]);
const KEY_SEARCH: Flag = SEARCH.help("Put this search's node counts in the key");
const UNSOLVABLE: Flag = Flag::switch("unsolvable", "Only boards that cannot reach the goal")
    .excludes(&["distance", "per_distance", "scramble", "expose", "search"]);
const NO_ANSWERS: Flag = Flag::switch(
    "no_answers",
    "Leave out the answers, as is done anyway for plain shuffles above 16 cells",
)
.excludes(&["best_moves"]);

/// What is asked for, on any puzzle.
struct Order {
    /// In all, or at each distance.
    count: u64,
    seed: u64,
    pool: Pool,
    demands: Demands,
    /// Without rows, as yet.
    form: DescribedAnswers,
}

/// How many boards are asked for, in all or at each distance.
pub(crate) fn count(call: &Call) -> Result<u64> {
    match call.has(STUDENTS.name) && !call.has(COUNT.name) {
        true => Ok(1),
        false => {
            call.required_count(if call.has(PER_DISTANCE.name) { PER_DISTANCE } else { COUNT })
        }
    }
}

impl Order {
    fn new(call: &Call) -> Result<Order> {
        let expansions = call.read(EXPANSIONS, parse_band)?;
        if expansions.as_ref().is_some_and(|band| *band.end() > MAX_EXPANSIONS) {
            return Err(EXPANSIONS.error().then(&format!(" takes up to {MAX_EXPANSIONS}")));
        }
        let is_handout = call.is_on(NO_ANSWERS);
        if is_handout && call.has(KEY_SEARCH.name) && expansions.is_none() && !call.has("handout") {
            return Err(NO_ANSWERS
                .error()
                .then(" cannot be given with ")
                .naming(Setting::Searches));
        }
        let pool = match (call.read(DISTANCE, parse_band)?, call.count(SCRAMBLE)?) {
            _ if call.is_on(UNSOLVABLE) => Pool::Unsolvable,
            (band, _) if call.has(PER_DISTANCE.name) => {
                Pool::EachDistance(band.unwrap_or(0..=u32::MAX))
            }
            (Some(band), _) => Pool::Band(band),
            (None, Some(moves)) => Pool::Scrambled(moves),
            (None, None) => Pool::Solvable,
        };
        let students = handouts::students(call, count(call)?)?;
        Ok(Order {
            count: if call.has(STUDENTS.name) { students.len() as u64 } else { count(call)? },
            seed: call.required_count(DRAW_SEED)?,
            pool,
            demands: Demands { expansions, is_unique: call.is_on(UNIQUE) },
            form: Answers {
                rows: Vec::new(),
                is_list: true,
                lists_all: false,
                wants_best_moves: call.is_on(BEST_MOVES),
                is_handout,
                students,
            },
        })
    }

    fn job(&self, call: &Call, problem: &Problem) -> Result<Sample> {
        let mut sample = Sample::new(problem, self.count, self.seed)
            .answers(!self.form.is_handout)
            .best_moves(self.form.wants_best_moves)
            .time_limit(call.time_limit());
        (sample.pool, sample.demands) = (self.pool.clone(), self.demands.clone());
        sample = call.read(EXPOSE, |mistake| sample.clone().exposing(mistake))?.unwrap_or(sample);
        Ok(call.one_search(&[])?.iter().fold(sample, Sample::search))
    }
}

pub(crate) fn job(call: &Call, problem: &Problem) -> Result<Sample> {
    Order::new(call)?.job(call, problem)
}

pub(crate) fn run(_: &mut Session, call: &mut Call) -> Result<Response> {
    let (order, problem, search) = (Order::new(call)?, call.problem()?, call.one_search(&[])?);
    let Call { style, context, .. } = &*call;
    let (mut files, puzzle) = (
        HandoutFiles::open(call, &order.form.students)?,
        Arc::new(problem.described(style.notation)),
    );
    let mut rows = AnswerRows::new(order.form.emptied(), &puzzle, untimed(call), call);
    let mut add = |answers: Vec<Answer>| {
        for solved @ Solved { instance, solution, run, .. } in
            answers.iter().flat_map(|answer| &answer.result)
        {
            let is_unproved = solution
                .as_ref()
                .is_some_and(|solution| is_unfinished(solution, order.form.wants_best_moves));
            if is_unproved || run.as_ref().is_some_and(|run| run.outcome == Outcome::GaveUp) {
                call.raise(Status::Limit);
            }
            files.add(&|| solved.described(puzzle.clone(), style.notation), &|tracing| {
                let mut job = SearchJob::new(instance, search.as_slice());
                job.tracing = Some(tracing.clone());
                Ok(job.run_in(context)?.described(0, style.notation).runs.pop())
            })?;
        }
        rows.add(answers)
    };
    order.job(call, &problem)?.stream(&mut add, context)?;
    files.write(search.as_ref())?;
    call.note_time();
    rows.finish(JobResult::Answers)
}

pub(crate) fn run_on_space(space: SpaceCall, call: &mut Call) -> Result<Response> {
    let (Order { count, seed, pool, demands, form }, search, jobs) =
        (Order::new(call)?, space.one_search(call)?, &space.jobs);
    let mut files = HandoutFiles::open(call, &form.students)?;
    let states = match demands.is_empty() {
        true => jobs.draw(&pool, count, seed)?,
        false => jobs.draw_questions(&pool, count, seed, &demands, search.as_ref())?,
    };
    let detail = (!form.is_handout).then_some(if form.wants_best_moves {
        Detail::BestMoves
    } else {
        Detail::OneSolution
    });
    let (mut rows, mut unanswered) =
        (AnswerRows::new(form, &jobs.puzzle, untimed(call), call), states.iter());
    jobs.answer_sample(&states, detail, search.as_ref(), &mut |answers| {
        for (solved @ DescribedSolved { solution, run, .. }, state) in
            answers.iter().flat_map(|answer| &answer.result).zip(&mut unanswered)
        {
            let is_unproved =
                solution.as_ref().is_some_and(|solution| solution.distance().is_none());
            if is_unproved || run.as_ref().is_some_and(|run| run.counts.outcome == Outcome::GaveUp)
            {
                call.raise(Status::Limit);
            }
            files.add(&|| solved.clone(), &|tracing| {
                Ok(jobs
                    .search(state, search.as_slice(), None, Some(tracing), &mut |_| Ok(()))?
                    .runs
                    .pop())
            })?;
        }
        rows.add(answers)
    })?;
    files.write(search.as_ref())?;
    call.note_time();
    rows.finish(JobResult::DescribedAnswers)
}

/// Its answers have no times of their own.
fn untimed(call: &Call) -> Style {
    Style { timing: false, ..call.style }
}
