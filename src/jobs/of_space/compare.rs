//! `compare`.

use super::{Judgement, SpaceJobs, Submitted};
use crate::context::Meter;
use crate::error::{Error, Result, Setting, bad_input, past_limit};
use crate::input::{StateRow, StateRows};
use crate::jobs::compare::{
    BadAnswers, Comparison, Coverage, LeftOut, Paired, Part, SearchSummary, Setup, Shard,
    SolverInfo, Start, StartResult, SummaryBuilder, Terms, Wins, require_search_count,
};
use crate::jobs::described::{DescribedComparison, ListedState};
use crate::jobs::identify::Counter;
use crate::jobs::sample::Pool;
use crate::limits::MAX_WHOLE_SPACE_STATES;
use crate::numbers::{narrow, scrambled};
use crate::parallel;
use crate::search::{IndexedGraph, Omissions, Outcome, Row, Search, SpaceSearch, is_exhaustible};
use crate::solver::Bounds;
use crate::space::{DistanceTable, State};
use crate::text::grouped;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use std::time::Duration;

/// Up to here every search's rows are kept, so that percentiles are exact and searches are held against each other.
const MAX_LISTED_STARTS: usize = 500_000;
/// Each bin of distances has a summary of its own.
const MAX_BINS: u64 = 1000;
/// Fewer starts than this do not repay putting a whole space into arrays.
const MIN_INDEXED_STARTS: usize = 30;
/// To estimate its time, a search is tried from up to one in so many starts, and for about this long.
const TRIAL_SHARE: usize = 2000;
const TRIAL: Duration = Duration::from_millis(300);

/// The starts of a comparison.
pub(crate) struct SpaceStarts {
    pub coverage: Coverage,
    /// Each has its place among them in place of a state.
    starts: Vec<Start<usize>>,
    /// Empty for a whole space, whose starts are those of the table.
    states: Vec<State>,
    table: Option<Arc<DistanceTable>>,
}

impl SpaceStarts {
    pub fn len(&self) -> usize {
        self.starts.len()
    }

    pub fn state(&self, place: usize) -> State {
        match &self.table {
            Some(table) if self.coverage == Coverage::Whole => table.entry(place).0,
            _ => self.states[place].clone(),
        }
    }

    pub fn is_streamed(&self) -> bool {
        self.coverage == Coverage::Whole && self.len() > MAX_LISTED_STARTS
    }
}

/// What a user's own solver has answered, in any order.
pub(crate) struct SpaceSolverAnswers {
    pub info: SolverInfo,
    pub rows: Vec<Submitted>,
}

type EachResult<'a> = &'a mut dyn FnMut(&StartResult<ListedState>) -> Result<()>;

pub(crate) struct CompareSettings {
    pub searches: Vec<Search>,
    pub max_nodes: Option<u64>,
    pub is_timed: bool,
}

impl SpaceJobs {
    pub fn whole_space(&self) -> Result<SpaceStarts> {
        let advise = |refusal: Error| {
            refusal
                .then(": use ")
                .naming(Setting::Sample.with("N"))
                .then(" or ")
                .naming(Setting::File.with("F"))
        };
        let too_many = || {
            advise(past_limit!(
                "a whole space may have up to {} states here",
                grouped(MAX_WHOLE_SPACE_STATES as u64)
            ))
        };
        let properties = self.space.properties();
        // Parity makes at most half of the ranks unsolvable.
        if !properties.may_be_sparse
            && properties.ranks.is_none_or(|ranks| ranks / 2 > MAX_WHOLE_SPACE_STATES as u64)
        {
            return Err(too_many());
        }
        let table = self.solver.table()?;
        table.require_solvable()?;
        if table.solvable.len() > MAX_WHOLE_SPACE_STATES {
            return Err(too_many());
        }
        let distances = table.solvable.iter().filter_map(|&rank| table.distance_at(rank.into()));
        let start = |(place, distance)| Start {
            board: place,
            distance,
            is_proved: true,
            position: place as u64,
        };
        let starts = self.context.collect(distances.enumerate().map(start))?;
        Ok(SpaceStarts {
            coverage: Coverage::Whole,
            starts,
            states: Vec::new(),
            table: Some(table),
        })
    }

    pub fn sampled_starts(&self, count: u64, seed: u64) -> Result<SpaceStarts> {
        if count == 0 {
            return Err(Error::input("").naming(Setting::Sample).then(" takes 1 or more"));
        }
        let rows = StateRows::listed(
            self.draw(&Pool::Solvable, count, seed)?.into_iter().map(Ok).collect(),
        );
        Ok(SpaceStarts {
            coverage: Coverage::Sample { count, seed },
            ..self.listed_starts(rows, &mut |_| {})?
        })
    }

    /// `on_left_out` hears of the rows that are bad or unsolvable.
    pub fn listed_starts(
        &self,
        StateRows { rows, provenance, .. }: StateRows,
        on_left_out: &mut dyn FnMut(LeftOut),
    ) -> Result<SpaceStarts> {
        let table = self.solver.quick_table()?.cloned();
        let measure = |StateRow { line, state, .. }| {
            self.context.check_cancel()?;
            let state = match state {
                Ok(state) => state,
                Err(fault) => return Ok(Err(LeftOut::Bad(fault))),
            };
            let unsolvable = || {
                provenance.locate(
                    line,
                    bad_input!("{} is unsolvable, and is left out", self.space.write_state(&state)),
                )
            };
            Ok(self
                .solver
                .bounds(&state)?
                .map_err(|_| LeftOut::Unsolvable(unsolvable()))
                .map(|bounds| (state.clone(), bounds)))
        };
        let (mut starts, mut states) = (Vec::new(), Vec::new());
        for measured in parallel::map(rows.into_iter(), 1, measure)? {
            let Some((state, bounds)) = measured.map_err(&mut *on_left_out).ok() else { continue };
            let place = states.len();
            starts.push(Start {
                board: place,
                distance: bounds.lower,
                is_proved: bounds.distance().is_some(),
                position: place as u64,
            });
            states.push(state);
        }
        if states.is_empty() {
            return Err(bad_input!("there is no board to search from in {provenance}"));
        }
        Ok(SpaceStarts {
            coverage: Coverage::Boards { count: states.len() as u64, checksum: 0 },
            starts,
            states,
            table,
        })
    }

    /// Gives `each` the result of every search from every start. `announce` hears how long a search of a large space
    /// should take, and may refuse it.
    pub fn compare(
        &self,
        starts: &SpaceStarts,
        CompareSettings { mut searches, max_nodes, is_timed }: CompareSettings,
        solvers: Vec<SpaceSolverAnswers>,
        announce: &dyn Fn(&Search, Duration) -> Result<()>,
        mut each: Option<EachResult>,
    ) -> Result<DescribedComparison> {
        let context = &self.context;
        require_search_count(searches.len() + solvers.len())?;
        let prepared: Vec<_> =
            searches.iter().map(|search| self.prepare(search)).collect::<Result<_>>()?;
        if starts.coverage == Coverage::Whole {
            self.request_all_values()?;
        }
        let held = if starts.is_streamed() { 1 } else { 2 * (searches.len() + solvers.len()) };
        let _memory = context.budget.reserve(
            "this comparison",
            (starts.len() * (64 + held * 2 * size_of::<Row>())) as u64,
        )?;
        let radius = starts.starts.iter().map(|start| start.distance).max().unwrap_or(0);
        let bins = self.puzzle.cost_unit.bins(radius, MAX_BINS);
        let listed = |&place: &usize| {
            let state = starts.state(place);
            ListedState {
                text: self.space.write_state(&state),
                index: starts.table.as_ref().and_then(|table| table.index_of(&state)),
            }
        };
        let (mut summaries, mut kept) = (Vec::new(), Vec::new());
        let mut add = |search: &Search, mut rows: Vec<Row>, bad_answers| -> Result<()> {
            let place = summaries.len();
            let mut builder =
                SummaryBuilder::new(place, !starts.is_streamed(), self.puzzle.is_unit())
                    .binned(bins);
            for (start, row) in starts.starts.iter().zip(&mut rows) {
                context.check_cancel_at(start.board)?;
                if row.outcome == Outcome::Solved && start.is_proved {
                    row.cost =
                        self.puzzle.cost_unit.settled(row.cost, row.length.into(), start.distance);
                }
                builder.add(start, row);
                if let Some(each) = &mut each {
                    each(&StartResult::new(start, place, row).with_board(listed(&start.board)))?;
                }
            }
            let part = Part { bad_answers, ..builder.finish(context)? };
            summaries.push(SearchSummary::new(search, vec![part], context)?.map_starts(listed));
            kept.extend((!starts.is_streamed()).then_some(rows));
            Ok(())
        };
        let meter = Meter::new((starts.len() * searches.len()) as u64, context.stage("comparing"));
        for own in &prepared {
            add(
                &own.search,
                self.rows_of_search(own, starts, max_nodes, is_timed, announce, &meter)?,
                BadAnswers::default(),
            )?;
        }
        let mut infos: Vec<SolverInfo> = Vec::new();
        for SpaceSolverAnswers { info, rows } in solvers {
            if infos.iter().any(|other| other.name == info.name) {
                return Err(bad_input!("two solvers have the name {}", info.name));
            }
            let (rows, bad_answers) = self.rows_of_solver(rows, starts, is_timed)?;
            searches.push(Search::of_solver(&info.name)?);
            add(&searches[searches.len() - 1], rows, bad_answers)?;
            infos.push(info);
        }
        let states =
            starts.table.as_ref().map(|table| table.solvable.len() as u64).or(self.puzzle.states);
        let problem = (*self.puzzle).clone();
        Ok(Comparison {
            states: starts.len() as u64,
            searches: summaries,
            exact_quantiles: !starts.is_streamed(),
            terms: Terms {
                has_prices: problem.has_prices(),
                states,
                bins,
                is_exhaustible: is_exhaustible(&*self.space),
            },
            setup: Setup {
                problem,
                searches,
                solvers: infos,
                is_timed,
                coverage: starts.coverage,
                max_nodes,
                shard: Shard::WHOLE,
            },
            wins: Wins::table(&kept, context)?,
            paired: (!starts.is_streamed()).then(|| Paired::new(&kept, context)).transpose()?,
        })
    }

    fn rows_of_search(
        &self,
        own: &SpaceSearch,
        starts: &SpaceStarts,
        max_nodes: Option<u64>,
        is_timed: bool,
        announce: &dyn Fn(&Search, Duration) -> Result<()>,
        meter: &Meter,
    ) -> Result<Vec<Row>> {
        let (context, is_whole) = (&self.context, starts.coverage == Coverage::Whole);
        let limits = self.limits(own, max_nodes, context.quiet());
        let table = starts.table.as_ref().filter(|_| {
            is_whole || (starts.len() >= MIN_INDEXED_STARTS && own.heuristic.is_built_in())
        });
        let graph =
            table.map(|table| IndexedGraph::new(own, table, context)).transpose()?.flatten();
        let rows_of = |places: &mut dyn ExactSizeIterator<Item = usize>, meter: &Meter| match table
            .zip(graph.as_ref())
        {
            Some((table, graph)) => {
                let rank = |place: usize| match is_whole {
                    true => table.solvable[place],
                    false => {
                        narrow(table.ranking.rank(&starts.states[place]).expect("it is solvable"))
                    }
                };
                graph.rows(&context.collect(places.map(rank))?, limits, is_timed, meter)
            }
            None => parallel::map(
                places.collect::<Vec<_>>().into_iter(),
                (starts.len() / 4096).clamp(1, 16),
                |place| {
                    meter.add(1)?;
                    own.row(&starts.state(place), limits, is_timed)
                },
            ),
        };
        let is_swept = graph.as_ref().is_some_and(|graph| graph.is_swept(is_timed));
        if is_whole && !is_swept && starts.len() > TRIAL_SHARE {
            let (began, quiet, mut tried) = (context.now(), Meter::new(1, context.quiet()), 0);
            // The trial doubles until it has taken long enough to judge by, or would be a large part of the whole.
            while context.since(began) < TRIAL && tried < starts.len() / TRIAL_SHARE {
                let draw = |number: usize| narrow(scrambled(number as u64) % starts.len() as u64);
                tried += rows_of(&mut (tried..2 * tried + 1).map(draw), &quiet)?.len();
            }
            announce(
                &own.search,
                context.since(began).mul_f64(starts.len() as f64 / tried as f64),
            )?;
        }
        rows_of(&mut (0..starts.len()), meter)
    }

    fn rows_of_solver(
        &self,
        answers: Vec<Submitted>,
        starts: &SpaceStarts,
        is_timed: bool,
    ) -> Result<(Vec<Row>, BadAnswers)> {
        let mut by_state = FxHashMap::default();
        for Submitted { line, state, fields, said, .. } in answers {
            let state = state?;
            if let Some((first, ..)) = by_state
                .insert(state.clone(), (line, said, fields))
                .filter(|(_, said, _)| said.is_none())
            {
                return Err(bad_input!(
                    "{} has a result on line {first} and on line {line}: give each solver a file of its own",
                    self.space.write_state(&state)
                ));
            }
        }
        let mut bad_answers = BadAnswers::default();
        let row_of = |start: &Start<usize>| {
            self.context.check_cancel()?;
            let state = starts.state(start.board);
            let Start { distance, is_proved, position, .. } = *start;
            let named =
                || Start { board: self.space.write_state(&state), distance, is_proved, position };
            let Some((_, said, fields)) = by_state.get(&state) else {
                bad_answers.add_missing(&named());
                return Ok(Row::without_figures(Outcome::Missing));
            };
            let reply = self.reply(&state, said.as_ref(), fields.as_ref())?;
            let mut row = match reply.as_ref().ok().and_then(|reply| reply.outcome) {
                Some(outcome) => Row { outcome, ..Row::default() },
                // Where the distance is not proved, any cost from its bound up stands.
                None => match self.judge(
                    &state,
                    reply.as_ref(),
                    &Ok(Bounds { lower: distance, upper: distance }),
                ) {
                    Ok(Judgement { cost: Some(cost), length, .. }) => {
                        let omits = Omissions { length: length.is_none(), ..Omissions::default() };
                        Row {
                            outcome: Outcome::Solved,
                            cost,
                            length: length.unwrap_or(0),
                            omits,
                            ..Row::default()
                        }
                    }
                    wrong => {
                        bad_answers.add_wrong(
                            &named(),
                            wrong.map_or_else(
                                |fault| fault.to_string(),
                                |wrong| wrong.reason.unwrap_or_default(),
                            ),
                        );
                        return Ok(Row::without_figures(Outcome::Wrong));
                    }
                },
            };
            let (counts, seconds) =
                reply.map(|reply| (reply.counts, reply.seconds)).unwrap_or_default();
            let [expanded, generated, queued] = Counter::OF_NODES.map(|counter| counts[counter]);
            row.omits = Omissions {
                expanded: expanded.is_none(),
                generated: generated.is_none(),
                queued: queued.is_none(),
                peak_frontier: true,
                ..row.omits
            };
            [row.expanded, row.generated, row.queued] =
                [expanded, generated, queued].map(Option::unwrap_or_default);
            let time = seconds
                .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
                .filter(|_| is_timed);
            Ok(time.map_or(row, |time| row.timed(time)))
        };
        let rows = starts.starts.iter().map(row_of).collect::<Result<_>>()?;
        Ok((rows, bad_answers))
    }
}
