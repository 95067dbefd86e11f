//! What a command needs on a puzzle other than the classic board: the space that its flags name, and the states that it is given.

mod answers;
mod heuristics;

pub(crate) use answers::{Asked, answers_in};

use super::call::{BOARD, COST, GOAL, GOAL_FILE, Loaded, is_path, no_board};
use super::{Call, Flag, ValueKind};
use crate::error::{Error, Result, Setting, bad_input};
use crate::graph::Graph;
use crate::heuristic::Heuristic;
use crate::input::{Puzzle, StateRows};
use crate::jobs::of_space::SpaceJobs;
use crate::pancake::Pancakes;
use crate::search::Search;
use crate::space::{Space, State};
use crate::tiles::Cost;
use crate::variant::{Rules, Variant, Wrap};
use std::sync::Arc;

pub(crate) const OTHER_PUZZLES: &[Flag] = &[FIXED, WRAP, KIND, GRAPH, DIRECTED];

const FIXED: Flag =
    Flag::new("fixed", ValueKind::Text, "TILES", "Tiles that never move, such as 1,6")
        .excludes(&["db"]);
const WRAP: Flag = Flag::new(
    "wrap",
    ValueKind::Choice(Wrap::WORDS),
    "LINES",
    "Let a tile slide off one end of these, into a blank at the other",
)
.excludes(&["db"]);
const KIND: Flag =
    Flag::new("puzzle", ValueKind::Text, "pancake:N", "Stacks of N pancakes, in place of a board")
        .excludes(OF_BOARDS);
pub(crate) const GRAPH: Flag = Flag::path(
    "graph",
    "F.csv",
    "A graph in place of a board, as a table with the columns from, to and cost",
)
.needs("goal")
.excludes(OF_BOARDS);
const DIRECTED: Flag =
    Flag::switch("directed", "The edges of the graph lead one way only").needs(GRAPH.name);

const OF_BOARDS: &[&str] = &["size", "goal_file", "cost", "fixed", "wrap", "db"];
/// The flags that only the classic board has a use for.
const ONLY_CLASSIC: [&str; 9] = [
    "lines",
    "pairs",
    "shard",
    "h_targets",
    "expose",
    "marks",
    "feedback",
    "points",
    "answer_pattern",
];

/// Whether the call is about such a puzzle.
pub(crate) fn is_named(call: &Call) -> Result<bool> {
    let has_goal = (call.has(GOAL.name) || call.has(GOAL_FILE.name)) && !call.has("db");
    Ok(call.request.space.is_some()
        || call.has(KIND.name)
        || call.has(GRAPH.name)
        || !rules(call)?.are_classic()
        || (has_goal && call.size_and_goal(Puzzle::new())?.multiset_goal()?.is_some()))
}

fn rules(call: &Call) -> Result<Rules> {
    Ok(Rules {
        fixed: call.read(FIXED, Rules::parse_fixed)?.unwrap_or_default(),
        wrap: call.parsed(WRAP)?,
        cost: call.parsed(COST)?.unwrap_or_default(),
        notation: call.style.notation,
    })
}

pub(crate) struct SpaceCall {
    pub jobs: SpaceJobs,
    /// Those of the words, the file, the table or the request, until a job takes them.
    pub given: Option<StateRows>,
    loaded: Loaded,
}

impl SpaceCall {
    pub fn new(call: &Call) -> Result<SpaceCall> {
        if let Some(flag) = ONLY_CLASSIC.into_iter().find(|flag| call.has(flag)) {
            return Err(Error::input("")
                .naming(Setting::Other(flag))
                .then(" takes only the classic board, with whole prices"));
        }
        let (space, mut given) = space_of(call)?;
        if given.is_none() && call.has_boards() {
            given = Some(match &call.request.boards {
                Some(boards) => StateRows::from_given(boards, &*space)?,
                None => match call.text_of_boards()? {
                    Some(text) => StateRows::from_file(text, &*space, &call.context)?,
                    None => StateRows::from_words(&call.texts(BOARD).collect::<Vec<_>>(), &*space),
                },
            });
        }
        if let Some(given) = &given {
            if !call.has(GOAL.name) && !call.has(GOAL_FILE.name) {
                given.require_goal(&*space, |state| space.is_goal(state))?;
            }
            if !call.has(COST.name) {
                given.require_unit_cost()?;
            }
        }
        Ok(SpaceCall {
            jobs: SpaceJobs::new(space, call.time_limit(), &call.context),
            given,
            loaded: Loaded::default(),
        })
    }

    pub fn states(&mut self) -> Result<StateRows> {
        self.given.take().ok_or_else(no_board)
    }

    pub fn start(&mut self) -> Result<State> {
        self.states()?.only()
    }

    /// The heuristics that a spec can name beside the built-in ones.
    pub fn heuristics(&self, call: &Call) -> Result<Vec<Heuristic>> {
        Ok([call.declared_heuristics()?, Heuristic::all_of(&*self.jobs.space)].concat())
    }

    pub fn searches(&self, call: &Call) -> Result<Vec<Search>> {
        call.searches(&self.heuristics(call)?)?
            .into_iter()
            .map(|search| search.on_space(&*self.jobs.space))
            .collect()
    }

    pub fn one_search(&self, call: &Call) -> Result<Option<Search>> {
        call.one_search(&self.heuristics(call)?)?
            .map(|search| search.on_space(&*self.jobs.space))
            .transpose()
    }

    /// Ends the programs of the user's heuristics.
    pub fn finish(&self) -> Result<()> {
        self.loaded.finish()
    }
}

/// With the boards too, where those may decide its size.
fn space_of(call: &Call) -> Result<(Arc<dyn Space>, Option<StateRows>)> {
    let context = &call.context;
    if let Some(listed) = &call.request.space {
        if let Some(flag) =
            OF_BOARDS.iter().chain(&[GOAL.name, KIND.name, GRAPH.name]).find(|flag| call.has(flag))
        {
            return Err(bad_input!(
                "a space of your own has its moves, costs and goals, so it takes no "
            )
            .naming(Setting::Other(flag)));
        }
        return Ok((Arc::new(Graph::of_listed(listed, context)?), None));
    }
    match (call.text(KIND), call.values(GRAPH.name).next()) {
        (Some(_), Some(_)) => {
            return Err(KIND
                .error()
                .then(" cannot be given with ")
                .naming(Setting::Other(GRAPH.name)));
        }
        (Some(kind), None) => return Ok((Arc::new(Pancakes::new(kind, call.text(GOAL))?), None)),
        (None, Some(source)) => {
            let (text, is_directed) = (call.open_table(source, "the graph")?, call.is_on(DIRECTED));
            let mut flags = Vec::new();
            if is_path(source) {
                flags.push((GRAPH.name, Some(source.display().to_string())));
                flags.extend(is_directed.then_some((DIRECTED.name, None)));
            }
            return Ok((
                Arc::new(Graph::read(
                    text,
                    call.text(GOAL).unwrap_or_default(),
                    is_directed,
                    flags,
                    context,
                )?),
                None,
            ));
        }
        (None, None) => {}
    }
    let mut puzzle = call.size_and_goal(Puzzle::new().cost(&Cost::default()))?;
    puzzle.is_for_variant = !rules(call)?.has_classic_moves();
    if let Some((shape, goal)) = puzzle.multiset_goal()? {
        return Ok((Arc::new(Variant::new(shape, goal, rules(call)?)?), None));
    }
    let read = || StateRows::from_boards(call.boards(&puzzle)?, context);
    let (given, problem) = call.has_boards().then(read).transpose()?.unzip();
    let problem = problem.flatten().map_or_else(|| puzzle.problem(), Ok)?;
    Ok((Arc::new(Variant::of_goal(problem.target(), rules(call)?)?), given))
}
