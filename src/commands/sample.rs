//! `sample`.

use super::call::{BEST_MOVES, SEED, parse_band};
use super::of_space::{OTHER_PUZZLES, SpaceCall};
use super::solve::{AnswerRows, is_unfinished};
use super::{
    Call, Command, Flag, JobResult, PUZZLE, Response, SEARCH, Session, Status, TIME_LIMIT,
    ValueKind,
};
use crate::error::Result;
use crate::jobs::described::DescribedSolved;
use crate::jobs::sample::{Pool, Sample};
use crate::jobs::solve::{Answer, Answers, Solved};
use crate::report::Style;
use crate::report::results::solution::AnswerWriter;
use crate::search::Outcome;
use crate::solver::Detail;
use crate::tiles::Problem;

pub(crate) const COMMAND: Command = Command {
    name: "sample",
    about: "Draw boards at random and without repeats, with their answers",
    examples: || {
        "Examples:
  slidespace sample -n 30 --seed 1 --distance 8..12 --format csv
  slidespace sample -n 5 --size 4x4 --distance 50..55 --best-moves
  slidespace sample -n 5 --size 5x5 --scramble 40
  slidespace sample --per-distance 3 --distance 10..20 -s astar:ties=heapq --format csv
  slidespace sample -n 10 --expose counts-blank --no-answers --format markdown"
            .into()
    },
    flag_groups: &[
        DRAW,
        PUZZLE,
        OTHER_PUZZLES,
        &[EXPOSE, KEY_SEARCH, UNSOLVABLE, NO_ANSWERS, BEST_MOVES],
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
const KEY_SEARCH: Flag = SEARCH.help("Put this search's node counts in the key");
const UNSOLVABLE: Flag = Flag::switch("unsolvable", "Only boards that cannot reach the goal")
    .excludes(&["distance", "per_distance", "scramble", "expose", "search"]);
const NO_ANSWERS: Flag = Flag::switch(
    "no_answers",
    "Leave out the answers, as is done anyway for plain shuffles above 16 cells",
)
.excludes(&["search", "best_moves"]);

/// How many boards are asked for, in all or at each distance.
pub(crate) fn count(call: &Call) -> Result<u64> {
    call.required_count(if call.has(PER_DISTANCE.name) { PER_DISTANCE } else { COUNT })
}

pub(crate) fn job(call: &Call, problem: &Problem) -> Result<Sample> {
    let mut sample = Sample::new(problem, count(call)?, call.required_count(DRAW_SEED)?)
        .answers(!call.is_on(NO_ANSWERS))
        .best_moves(call.is_on(BEST_MOVES))
        .time_limit(call.time_limit());
    let band = call.read(DISTANCE, parse_band)?;
    sample = match call.has(PER_DISTANCE.name) {
        true => sample.each_distance(band.unwrap_or(0..=u32::MAX)),
        false => band.into_iter().fold(sample, Sample::distance),
    };
    sample = call.count(SCRAMBLE)?.into_iter().fold(sample, Sample::scramble);
    sample = call.read(EXPOSE, |mistake| sample.clone().exposing(mistake))?.unwrap_or(sample);
    sample = call.one_search(&[])?.iter().fold(sample, Sample::search);
    Ok(if call.is_on(UNSOLVABLE) { sample.unsolvable() } else { sample })
}

pub(crate) fn gather(call: &Call) -> Result<Response> {
    let answers = job(call, &call.problem()?)?.run_in(&call.context)?;
    // Its answers have no times of their own.
    Ok(Response {
        result: JobResult::Answers(answers),
        style: Style { timing: false, ..call.style },
    })
}

fn run(_: &mut Session, call: &mut Call) -> Result<Response> {
    let Some(console) = call.console else { return gather(call) };
    let wants_best_moves = call.is_on(BEST_MOVES);
    let style = Style { timing: false, ..call.style };
    let mut writer = AnswerWriter::new(console.format(), &style, true, false)
        .for_handout(call.is_on(NO_ANSWERS))
        .with_best_moves(wants_best_moves);
    let mut show = |answers: Vec<Answer>| {
        for Solved { solution, run, .. } in answers.iter().flat_map(|answer| &answer.result) {
            let is_unproved =
                solution.as_ref().is_some_and(|solution| is_unfinished(solution, wants_best_moves));
            if is_unproved || run.as_ref().is_some_and(|run| run.outcome == Outcome::GaveUp) {
                console.raise(Status::Limit);
            }
        }
        writer.write(&answers).iter().try_for_each(|bytes| console.print(bytes))
    };
    job(call, &call.problem()?)?.stream(&mut show, &call.context)?;
    console.print(writer.closing().as_ref())?;
    call.note_time();
    Ok(call.respond_with(JobResult::Printed))
}

pub(crate) fn run_on_space(space: SpaceCall, call: &mut Call) -> Result<Response> {
    let band = call.read(DISTANCE, parse_band)?;
    let pool = match (band, call.count(SCRAMBLE)?) {
        _ if call.is_on(UNSOLVABLE) => Pool::Unsolvable,
        (band, _) if call.has(PER_DISTANCE.name) => {
            Pool::EachDistance(band.unwrap_or(0..=u32::MAX))
        }
        (Some(band), _) => Pool::Band(band),
        (None, Some(moves)) => Pool::Scrambled(moves),
        (None, None) => Pool::Solvable,
    };
    let search = space.one_search(call)?;
    let states = space.jobs.draw(&pool, count(call)?, call.required_count(DRAW_SEED)?)?;
    let (is_handout, wants_best_moves) = (call.is_on(NO_ANSWERS), call.is_on(BEST_MOVES));
    let detail = (!is_handout).then_some(if wants_best_moves {
        Detail::BestMoves
    } else {
        Detail::OneSolution
    });
    // Its answers have no times of their own.
    call.style.timing = false;
    let mut rows = AnswerRows::new(
        Answers { rows: Vec::new(), is_list: true, lists_all: false, wants_best_moves, is_handout },
        &space,
        call,
    );
    space.jobs.answer_sample(&states, detail, search.as_ref(), &mut |answers| {
        let is_unfinished = |DescribedSolved { solution, run, .. }: &_| {
            solution.as_ref().is_some_and(|solution| solution.distance().is_none())
                || run.as_ref().is_some_and(|run| run.counts.outcome == Outcome::GaveUp)
        };
        if answers.iter().flat_map(|answer| &answer.result).any(is_unfinished) {
            call.raise(Status::Limit);
        }
        rows.add(answers)
    })?;
    rows.finish()
}
