//! Each job that a browser can ask for.

use super::{BrowserSession, Refusal, limits};
use crate::commands::compare::{self, BY_DISTANCE, show_comparison};
use crate::commands::of_space::{self, SpaceCall};
use crate::commands::sample::{self, DISTANCE};
use crate::commands::{
    COST, Call, Command, EXPANDED, Flag, GOAL, JobResult, SEARCH, SIZE, TIME_LIMIT, ValueKind,
    search, solve, stats,
};
use crate::error::{Result, bad_input};
use crate::input::given::GivenBoard;
use crate::input::{Boards, Instance, Puzzle};
use crate::jobs::described::{DescribedComparison, DescribedSearches};
use crate::jobs::solve::Answers;
use crate::report::explorer::ComparisonFiles;
use crate::report::explorer::menus::{Menus, SearchForm};
use crate::report::explorer::play::{HintFields, PositionFields};
use crate::report::explorer::replay::Replays;
use crate::report::explorer::standing::StandingFields;
use crate::report::json_line;
use crate::search::Key;
use std::cell::Cell;
use std::time::Duration;

type JsonLines = Result<String, Refusal>;

pub(super) struct BrowserJob {
    pub name: &'static str,
    /// The tool's command that does the same work, if any does.
    pub command: Option<&'static str>,
    /// That command's flags. The job takes those that are portable.
    flag_groups: &'static [&'static [Flag]],
    pub own_flags: &'static [Flag],
    /// The settings that the command needs for what the job does unasked.
    pub implies: &'static [(&'static str, &'static str)],
    pub run: fn(&mut BrowserSession, &mut Call) -> JsonLines,
}

impl BrowserJob {
    const fn new(
        name: &'static str,
        run: fn(&mut BrowserSession, &mut Call) -> JsonLines,
    ) -> BrowserJob {
        BrowserJob { name, command: None, flag_groups: &[], own_flags: &[], implies: &[], run }
    }

    const fn like(self, command: Command) -> BrowserJob {
        BrowserJob { command: Some(command.name), flag_groups: command.flag_groups, ..self }
    }

    pub fn flags(&self) -> impl Iterator<Item = Flag> + Clone + use<> {
        self.flag_groups.iter().copied().flatten().copied().filter(Flag::is_portable)
    }
}

const KEY: Flag = Flag::new("key", ValueKind::Text, "", "The key of a search to set");
const VALUE: Flag = Flag::new("value", ValueKind::Text, "", "Its new value");

pub(super) const JOBS: [BrowserJob; 12] = [
    // These give the tool's JSON.
    BrowserJob::new("solve", solve).like(solve::COMMAND),
    BrowserJob::new("sample", sample).like(sample::COMMAND),
    BrowserJob::new("search", search).like(search::COMMAND),
    BrowserJob::new("compare", compare).like(compare::COMMAND),
    BrowserJob::new("stats", stats).like(stats::COMMAND),
    // And these the records of `report::explorer`.
    BrowserJob { own_flags: &[SIZE, GOAL, COST], ..BrowserJob::new("position", position) },
    BrowserJob::new("hint", hint).like(solve::COMMAND),
    BrowserJob::new("watch", watch).like(search::COMMAND),
    BrowserJob {
        own_flags: &[EXPANDED, DISTANCE],
        implies: &[("sample", "100")],
        ..BrowserJob::new("standing", place_start).like(compare::COMMAND)
    },
    BrowserJob::new("report", report).like(compare::COMMAND),
    BrowserJob::new("menus", |_, _| Ok(json_line(Menus::new().0))),
    BrowserJob { own_flags: &[SEARCH, KEY, VALUE], ..BrowserJob::new("form", form) },
];

fn instance(call: &Call, puzzle: &Puzzle) -> Result<Instance> {
    let is_blank =
        |given: &GivenBoard| matches!(given, GivenBoard::Text(text) if text.trim().is_empty());
    if call.request.boards.iter().flatten().all(is_blank) {
        return Err(bad_input!("there is no board: give one such as 8 6 7/2 5 4/3 0 1"));
    }
    call.boards(puzzle)?.only()
}

fn solved(browser: &mut BrowserSession, call: &Call) -> Result<Answers> {
    let Instance { board, problem } = instance(call, &call.puzzle()?)?;
    solve::gather(&mut browser.session.solve_job, Boards::from_list(vec![board], &problem), call)
}

/// The space of a puzzle other than the classic board, if the call is about one.
fn other_space(call: &Call) -> Result<Option<SpaceCall>> {
    if of_space::is_named(call)? {
        return SpaceCall::new(call).map(Some);
    }
    match call.own_heuristics().first() {
        Some(own) => {
            Err(bad_input!("h={} is a table, which only the other puzzles take here", own.name))
        }
        None => Ok(None),
    }
}

fn solve(browser: &mut BrowserSession, call: &mut Call) -> JsonLines {
    if let Some(space) = other_space(call)? {
        return Ok(solve::run_on_space(space, call)?.render("json")?);
    }
    Ok(call.respond(solved(browser, call)?).render("json")?)
}

fn sample(_: &mut BrowserSession, call: &mut Call) -> JsonLines {
    limits::admit_rows(sample::count(call)?)?;
    if let Some(space) = other_space(call)? {
        return Ok(sample::run_on_space(space, call)?.render("json")?);
    }
    let response = sample::gather(call)?;
    if let JobResult::Answers(answers) = &response.result {
        limits::admit_rows(answers.rows.len() as u64)?;
    }
    Ok(response.render("json")?)
}

fn searched(browser: &mut BrowserSession, call: &mut Call) -> Result<DescribedSearches> {
    if let Some(space) = other_space(call)? {
        let JobResult::Searched(searched) = search::run_on_space(space, call)?.result else {
            unreachable!("there is no console")
        };
        return Ok(searched);
    }
    let searches = call.searches(&[])?;
    let instance = instance(call, &call.puzzle()?)?;
    search::job(call, &instance, &searches)?
        .run_by(&mut browser.session.solve_job.solver, |_| Ok(()), &call.context)
        .map(|searched| searched.described(0, call.style.notation))
}

fn search(browser: &mut BrowserSession, call: &mut Call) -> JsonLines {
    let searched = searched(browser, call)?;
    Ok(call.respond(searched).render("json")?)
}

fn comparison(call: &Call) -> Result<DescribedComparison, Refusal> {
    if let Some(space) = other_space(call)? {
        let is_too_long = Cell::new(false);
        let admit = |_: &_, time: Duration| {
            limits::admit_time(time.as_secs_f64()).inspect_err(|_| is_too_long.set(true))
        };
        let result = compare::on_space::comparison(space, call, &admit);
        return result.map_err(|error| {
            if is_too_long.get() { Refusal::TooLarge(error) } else { error.into() }
        });
    }
    let compare = compare::job(call)?;
    limits::admit_comparison(&compare, call.time_limit().duration, &call.context)?;
    Ok(compare.run_in(&call.context)?.described(call.style.notation))
}

fn compare(_: &mut BrowserSession, call: &mut Call) -> JsonLines {
    Ok(show_comparison(comparison(call)?, call).render("json")?)
}

fn stats(_: &mut BrowserSession, call: &mut Call) -> JsonLines {
    if let Some(space) = other_space(call)? {
        return Ok(stats::run_on_space(space, call)?.render("json")?);
    }
    Ok(call.respond(stats::job(call)?.run_in(&call.context)?).render("json")?)
}

/// The goal and the cost are those of the page, unless the board's text names its own.
fn position(_: &mut BrowserSession, call: &mut Call) -> JsonLines {
    let instance = instance(call, &call.puzzle()?.with_cost_as_default())?;
    Ok(json_line(PositionFields::new(&instance, call.style.notation).0))
}

fn hint(browser: &mut BrowserSession, call: &mut Call) -> JsonLines {
    let mut solved = solved(browser, call)?.rows.remove(0).result?;
    browser.hints.improve(&mut solved);
    Ok(json_line(HintFields::new(&solved, call.style.notation).0))
}

fn watch(browser: &mut BrowserSession, call: &mut Call) -> JsonLines {
    Ok(json_line(Replays::new(&searched(browser, call)?, &call.style).0))
}

/// Where a count of expansions stands among all starts, or else among a sample of them.
fn place_start(browser: &mut BrowserSession, call: &mut Call) -> JsonLines {
    let expanded = call.count(EXPANDED)?.unwrap_or(0);
    let result = browser.baselines.get(&call.problem()?, &call.searches(&[])?.remove(0), call)?;
    Ok(json_line(StandingFields::new(result, expanded, call.count(DISTANCE)?).0))
}

fn report(_: &mut BrowserSession, call: &mut Call) -> JsonLines {
    call.style.by_distance = call.is_on(BY_DISTANCE);
    Ok(json_line(ComparisonFiles::new(&comparison(call)?, call.text(TIME_LIMIT), &call.style).0))
}

/// A search's menus, after `key` has been set to `value`, or with an empty one to its default.
fn form(_: &mut BrowserSession, call: &mut Call) -> JsonLines {
    let mut search = call.searches(&[])?.remove(0);
    if let Some(key) = call.parsed::<Key>(KEY)? {
        let others = search.spec(|other| other != key && search.is_unusual(other));
        let separator = if others.contains(':') { ',' } else { ':' };
        search = match call.text(VALUE).unwrap_or_default().trim() {
            "" => others.parse()?,
            value if value.contains(',') && !matches!(key, Key::Heuristic | Key::Priority) => {
                return Err(bad_input!("{key} takes no comma: write 1000 or 1.5").into());
            }
            value => format!("{others}{separator}{key}={value}").parse()?,
        };
    }
    Ok(json_line(SearchForm::new(&search).0))
}
