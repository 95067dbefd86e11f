//! Each job that a browser can ask for.

use super::{BrowserSession, Refusal, limits};
use crate::commands::compare::{self, BY_DISTANCE, show_comparison};
use crate::commands::of_space::{self, SpaceCall};
use crate::commands::sample::{self, DISTANCE};
use crate::commands::{Call, Command, EXPANDED, Flag, JobResult, ValueKind, search, solve, stats};
use crate::error::{Result, bad_input};
use crate::heuristic::built_in;
use crate::input::given::GivenBoard;
use crate::input::{Boards, Instance, Puzzle};
use crate::jobs::described::{DescribedComparison, DescribedSearches};
use crate::jobs::solve::Answers;
use crate::report::explorer::ComparisonFiles;
use crate::report::explorer::menus::{Menus, SearchForm};
use crate::report::explorer::play::{Guidance, HintFields, Position, PositionFields};
use crate::report::explorer::replay::Replay;
use crate::report::explorer::standing::StandingFields;
use crate::report::json_line;
use crate::search::{Key, Search};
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

pub(super) const JOBS: [BrowserJob; 13] = [
    // These give the tool's JSON.
    BrowserJob::new("solve", solve).like(solve::COMMAND),
    BrowserJob::new("sample", sample).like(sample::COMMAND),
    BrowserJob::new("search", search).like(search::COMMAND),
    BrowserJob::new("compare", compare).like(compare::COMMAND),
    BrowserJob::new("stats", stats).like(stats::COMMAND),
    BrowserJob::new("solvable", is_solvable).like(solve::COMMAND),
    // And these the records of `report::explorer`.
    BrowserJob::new("position", position).like(solve::COMMAND),
    BrowserJob::new("hint", hint).like(solve::COMMAND),
    BrowserJob {
        own_flags: &[search::PICKS],
        ..BrowserJob::new("watch", watch).like(search::COMMAND)
    },
    BrowserJob {
        own_flags: &[EXPANDED, DISTANCE],
        implies: &[("sample", "100")],
        ..BrowserJob::new("standing", place_start).like(compare::COMMAND)
    },
    BrowserJob::new("report", report).like(compare::COMMAND),
    BrowserJob::new("menus", |_, _| Ok(json_line(Menus::new().0))),
    BrowserJob { own_flags: &[KEY, VALUE], ..BrowserJob::new("form", form).like(search::COMMAND) },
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

fn sample(browser: &mut BrowserSession, call: &mut Call) -> JsonLines {
    limits::admit_rows(sample::count(call)?)?;
    if let Some(space) = other_space(call)? {
        return Ok(sample::run_on_space(space, call)?.render("json")?);
    }
    let response = sample::run(&mut browser.session, call)?;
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

fn is_solvable(_: &mut BrowserSession, call: &mut Call) -> JsonLines {
    let is_solvable = match other_space(call)? {
        Some(mut space) => space.start().and_then(|start| space.jobs.is_solvable(&start))?,
        None => instance(call, &call.puzzle()?)?.is_solvable(),
    };
    Ok(is_solvable.to_string())
}

/// The goal and the cost are those of the page, unless a classic board's text names its own.
fn position(_: &mut BrowserSession, call: &mut Call) -> JsonLines {
    let position = match other_space(call)? {
        Some(mut space) => Position::of_space(&space.start()?, &*space.jobs.space),
        None => Position::of_board(
            &instance(call, &call.puzzle()?.with_cost_as_default())?,
            call.style.notation,
        ),
    };
    Ok(json_line(PositionFields::new(&position).0))
}

fn hint(browser: &mut BrowserSession, call: &mut Call) -> JsonLines {
    let guidance = match other_space(call)? {
        Some(space) => browser.hints.on_variant(space)?,
        None => {
            let mut solved = solved(browser, call)?.rows.remove(0).result?;
            browser.hints.improve(&mut solved);
            Guidance::of_board(&solved, call.style.notation)
        }
    };
    Ok(json_line(HintFields::new(&guidance).0))
}

fn watch(browser: &mut BrowserSession, call: &mut Call) -> JsonLines {
    let searched = searched(browser, call)?;
    Ok(searched
        .runs
        .iter()
        .map(|run| json_line(Replay::new(&searched, run, &call.style).0))
        .collect())
}

/// Where a count of expansions stands among all starts, or else among a sample of them.
fn place_start(browser: &mut BrowserSession, call: &mut Call) -> JsonLines {
    let (expanded, distance) = (call.count(EXPANDED)?.unwrap_or(0), call.count(DISTANCE)?);
    Ok(json_line(StandingFields::new(browser.baselines.get(call)?, expanded, distance).0))
}

fn report(_: &mut BrowserSession, call: &mut Call) -> JsonLines {
    call.style.by_distance = call.is_on(BY_DISTANCE);
    Ok(json_line(ComparisonFiles::new(&comparison(call)?, &call.style).0))
}

/// A search's menus, after `key` has been set to `value`, or with an empty one to its default. The key `algorithm`
/// keeps those of the others that the new one takes.
fn form(_: &mut BrowserSession, call: &mut Call) -> JsonLines {
    let space = other_space(call)?;
    let own = space.as_ref().map(|space| space.heuristics(call)).transpose()?.unwrap_or_default();
    let with = |search: &Search, key: Key, value: &str| {
        let others = search.spec(|other| other != key && search.is_unusual(other));
        let separator = if others.contains(':') { ',' } else { ':' };
        Search::parse_with(
            &if value.is_empty() { others } else { format!("{others}{separator}{key}={value}") },
            &own,
        )
    };
    let (mut search, value) =
        (call.searches(&own)?.remove(0), call.text(VALUE).unwrap_or_default().trim());
    if call.text(KEY) == Some("algorithm") {
        // Its other keys are conventions of the old algorithm, or of its preset.
        let kept = [Key::Heuristic, Key::Order].into_iter().filter(|&key| search.is_unusual(key));
        let keep = |new: Search, key| {
            with(&new, key, &search.value(key).unwrap_or_default()).unwrap_or(new)
        };
        search = kept.fold(Search::parse_with(value, &own)?, keep);
    } else if let Some(key) = call.parsed::<Key>(KEY)? {
        if value.contains(',') && !matches!(key, Key::Heuristic | Key::Priority) {
            return Err(bad_input!("{key} takes no comma: write 1000 or 1.5").into());
        }
        search = with(&search, key, value)?;
    }
    let Some(space) = space.as_ref().map(|space| &*space.jobs.space) else {
        let heuristics: Vec<_> =
            built_in::ALL.iter().map(|heuristic| heuristic.name.into()).collect();
        return Ok(json_line(SearchForm::new(&search, &search, &heuristics).0));
    };
    let names = space.heuristics().iter().chain(&["zero", "perfect"]).map(|&name| name.into());
    let heuristics: Vec<_> =
        call.own_heuristics().into_iter().map(|own| own.name).chain(names).collect();
    Ok(json_line(SearchForm::new(&search, &search.clone().on_space(space)?, &heuristics).0))
}
