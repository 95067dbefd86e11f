//! `grade`.

use super::reply::Claim;
use super::{Reply, SpaceJobs};
use crate::domain::Description;
use crate::error::{Error, Place, Result, Setting, bad_input, past_limit};
use crate::input::StateRow;
use crate::jobs::grade::{AnswerOrigin, Failure, Verdict};
use crate::jobs::identify::{Counter, Counts, Fault};
use crate::notation::Fields;
use crate::numbers::whole_part;
use crate::parallel;
use crate::search::Search;
use crate::solver::{Bounds, Detail, IfSolvable};
use crate::space::{Action, State, replay};
use std::sync::Arc;

/// An answer is sought in so many of the last lines of an output.
const MAX_TRIED_LINES: usize = 1000;

pub(crate) struct SpaceGrades {
    pub puzzle: Arc<Description>,
    pub rows: Vec<SpaceGrade>,
    /// The one whose counts the answers should have.
    pub search: Option<Search>,
    /// There is none for the answers of a function.
    pub origin: Option<AnswerOrigin>,
}

/// A row that is yet to be judged.
pub(crate) struct Submitted {
    pub line: u64,
    pub student: Option<String>,
    pub state: Result<State>,
    /// The row of a table.
    pub fields: Option<Fields>,
    /// What a program or a function said, unless the answer is in that row.
    pub said: Option<Result<String, Failure>>,
}

impl Submitted {
    pub fn of_row(
        StateRow { line, state, fields }: StateRow,
        student: Option<String>,
    ) -> Submitted {
        Submitted { line, student, state, fields, said: None }
    }
}

pub(crate) struct SpaceGrade {
    pub line: u64,
    pub student: Option<String>,
    pub board: Option<String>,
    /// What a program or a function said.
    pub answer: Option<String>,
    /// The row of a table.
    pub fields: Option<Fields>,
    pub result: Result<Judgement>,
    pub counts: Counts,
    /// Those of the search that was asked for, where the answer has any.
    pub expected: Option<Counts>,
}

impl SpaceGrade {
    pub fn is_right(&self) -> bool {
        self.result.as_ref().is_ok_and(|own| own.verdict == Verdict::Optimal)
            && self.counts_match() != Some(false)
    }

    pub fn counts_match(&self) -> Option<bool> {
        let expected = self.expected?;
        Some(
            Counter::OF_NODES.into_iter().all(|counter| {
                self.counts[counter].is_none_or(|own| Some(own) == expected[counter])
            }),
        )
    }
}

#[derive(Clone)]
pub(crate) struct Judgement {
    pub verdict: Verdict,
    pub fault: Option<Fault>,
    pub reason: Option<String>,
    pub is_solvable: bool,
    pub distance: Option<u64>,
    /// That of an answer which solves its state, or claims a cost that one could have.
    pub cost: Option<u64>,
    pub length: Option<u32>,
    pub first_wasted_move: Option<usize>,
    pub first_illegal_move: Option<usize>,
}

impl Judgement {
    fn failed(self, fault: Fault, reason: String) -> Judgement {
        Judgement { fault: Some(fault), reason: Some(reason), cost: None, ..self }
    }
}

impl SpaceJobs {
    /// Judges each row's reply about its state, and holds any counts against `search`.
    pub fn grade(&self, rows: Vec<Submitted>, search: Option<&Search>) -> Result<Vec<SpaceGrade>> {
        let search = search.map(|search| self.prepare(search)).transpose()?;
        self.batch_size(Detail::OneSolution)?;
        parallel::map(rows.into_iter(), 1, |Submitted { line, student, state, fields, said }| {
            self.context.check_cancel()?;
            let board = state.as_ref().ok().map(|state| self.space.write_state(state));
            let (mut counts, mut expected) = (Counts::default(), None);
            let mut judge = |state: State| {
                let (reply, bounds) = (
                    self.reply(&state, said.as_ref(), fields.as_ref())?,
                    self.solver.bounds(&state)?,
                );
                counts = reply.as_ref().map_or(counts, |reply| reply.counts);
                if let Some(own) = search.as_ref().filter(|_| bounds.is_ok() && !counts.is_empty())
                {
                    let run = own.run(&state, self.limits(own, None, self.context.quiet()))?.row;
                    let expected: &mut Counts = expected.insert(Counts::default());
                    for (counter, count) in
                        Counter::OF_NODES.into_iter().zip([run.expanded, run.generated, run.queued])
                    {
                        expected[counter] = Some(count);
                    }
                }
                self.judge(&state, reply.as_ref(), &bounds)
            };
            let result =
                state.and_then(|state| judge(state).map_err(|fault| fault.at(Place::line(line))));
            match result {
                Ok(_) | Err(Error::Input { .. } | Error::Limit { .. }) => Ok(SpaceGrade {
                    line,
                    student,
                    board,
                    answer: said.and_then(Result::ok),
                    fields,
                    result,
                    counts,
                    expected,
                }),
                Err(other) => Err(other),
            }
        })
    }

    /// From what was said, or else from the row.
    pub(super) fn reply(
        &self,
        state: &State,
        said: Option<&Result<String, Failure>>,
        fields: Option<&Fields>,
    ) -> Result<Result<Reply, Failure>> {
        match (said, fields) {
            (Some(Ok(line)), _) => Reply::of_line(line, &*self.space, state).map(Ok),
            (Some(Err(failure)), _) => Ok(Err(failure.clone())),
            (None, Some(fields)) => Reply::of_row(fields, self.puzzle.has_prices()).map(Ok),
            (None, None) => Err(bad_input!("the row has no answer")),
        }
    }

    /// The answer in all that a program has printed: the last line that solves the state, perhaps after a label, or else the last.
    pub fn answer_in<'a>(&self, output: &'a str, state: &State) -> &'a str {
        let lines = || output.lines().rev().map(str::trim).filter(|line| !line.is_empty());
        let readings = |line: &'a str| [Some(line), line.split_once(": ").map(|(_, rest)| rest)];
        let solves = |text: &&str| {
            let moves =
                Reply::of_line(text, &*self.space, state).ok().and_then(|reply| reply.moves);
            moves
                .map(|moves| replay(&*self.space, state, &moves))
                .is_some_and(|played| played.is_legal && self.space.is_goal(&played.end))
        };
        let last = lines().next().and_then(|line| readings(line).into_iter().flatten().next_back());
        lines()
            .take(MAX_TRIED_LINES)
            .flat_map(readings)
            .flatten()
            .find(solves)
            .or(last)
            .unwrap_or_default()
    }

    pub(super) fn judge(
        &self,
        state: &State,
        reply: Result<&Reply, &Failure>,
        bounds: &IfSolvable<Bounds>,
    ) -> Result<Judgement> {
        let unit = self.puzzle.cost_unit;
        let mut own = Judgement {
            verdict: Verdict::Wrong,
            fault: None,
            reason: None,
            is_solvable: bounds.is_ok(),
            distance: bounds.as_ref().ok().and_then(|bounds| bounds.distance()),
            cost: None,
            length: None,
            first_wasted_move: None,
            first_illegal_move: None,
        };
        let reply = match reply {
            Ok(Reply { outcome: Some(outcome), .. }) => {
                return Ok(own.failed(Fault::NoAnswer, format!("its search says {outcome}")));
            }
            Ok(reply) => reply,
            Err(failure) => return Ok(own.failed(failure.fault, failure.reason.clone())),
        };
        let has_number = reply.length.is_some() || reply.cost.is_some();
        let moves = reply.moves.as_deref().filter(|moves| !moves.is_empty() || !has_number);
        // An answer key leaves an unsolvable state's answer empty.
        let is_empty = !has_number && moves.is_none_or(str::is_empty);
        let &Bounds { lower, upper } = match bounds {
            Err(_) if reply.says_unsolvable || is_empty => {
                return Ok(Judgement { verdict: Verdict::Optimal, ..own });
            }
            Err(_) => {
                return Ok(own.failed(Fault::WrongSolvability, "no moves reach the goal".into()));
            }
            Ok(_) if reply.says_unsolvable => {
                return Ok(own.failed(Fault::WrongSolvability, "the board is solvable".into()));
            }
            Ok(bounds) => bounds,
        };
        let is_about = |Claim { number, rounding }, cost: u64| {
            (number - unit.real_of(cost)).abs() <= rounding + unit.real_of(unit.tolerance()) + 1e-9
        };
        let length_as_cost = reply
            .length
            .filter(|_| self.puzzle.is_unit())
            .map(|number| Claim { number, rounding: 0.0 });
        let cost = match (moves, reply.cost.or(length_as_cost)) {
            (Some(moves), _) => {
                let played = replay(&*self.space, state, moves);
                let length = played.actions.len();
                own.first_wasted_move =
                    self.first_wasted(state, &played.actions, played.is_legal)?;
                if !played.is_legal {
                    let illegal = Judgement {
                        verdict: Verdict::Illegal,
                        first_illegal_move: Some(length + 1),
                        ..own
                    };
                    return Ok(illegal
                        .failed(Fault::IllegalMove, format!("move {} is illegal", length + 1)));
                }
                if !self.space.is_goal(&played.end) {
                    return Ok(
                        own.failed(Fault::WrongAnswer, "the moves do not reach the goal".into())
                    );
                }
                if let Some(claimed) = reply.length.filter(|&claimed| claimed != length as f64) {
                    return Ok(own.failed(
                        miscount(claimed, length as f64),
                        format!("the length says {claimed}, but the moves are {length}"),
                    ));
                }
                if let Some(Claim { number, .. }) =
                    reply.cost.filter(|&claim| !is_about(claim, played.cost))
                {
                    return Ok(own.failed(
                        Fault::WrongAnswer,
                        format!(
                            "the cost says {number}, but the moves cost {}",
                            unit.shown(played.cost)
                        ),
                    ));
                }
                own.length = length.try_into().ok();
                own.distance = own.distance.or((played.cost == lower).then_some(lower));
                unit.settled(played.cost, length as u64, lower)
            }
            (None, Some(claim)) if is_about(claim, lower) => lower,
            (None, Some(Claim { number, .. })) => {
                let cost = number * unit.one as f64;
                let is_possible = cost > lower as f64
                    && cost < 1e18
                    && (!unit.is_whole()
                        || (cost - lower as f64) % f64::from(self.puzzle.gap_step) == 0.0);
                if !is_possible {
                    return Ok(own.failed(
                        miscount(number, unit.real_of(lower)),
                        format!("no solution costs {number}"),
                    ));
                }
                whole_part(cost.round())
            }
            (None, None) if has_number => {
                return Err(bad_input!(
                    "under these costs, a length cannot be judged: give the moves, or their cost as `cost`"
                ));
            }
            (None, None) => return Err(bad_input!("the row has no answer")),
        };
        own.length = own.length.or(cost.try_into().ok().filter(|_| self.puzzle.is_unit()));
        match own.distance {
            Some(distance) if cost == distance => Ok(Judgement {
                verdict: Verdict::Optimal,
                cost: Some(cost),
                first_wasted_move: None,
                ..own
            }),
            None if cost <= upper => {
                Err(past_limit!("the distance was not proved in time: raise ")
                    .naming(Setting::TimeLimit))
            }
            _ => Ok(Judgement {
                verdict: Verdict::Suboptimal,
                fault: Some(Fault::NotOptimal),
                cost: Some(cost),
                ..own
            }),
        }
    }

    /// From 1, the first move that is on no optimal solution, an illegal one included. It is known only from a table.
    fn first_wasted(
        &self,
        start: &State,
        actions: &[Action],
        is_legal: bool,
    ) -> Result<Option<usize>> {
        let Some(table) = self.solver.quick_table()? else { return Ok(None) };
        let mut state = start.clone();
        let is_best = |&&action: &&Action| {
            let (before, cost) = (table.distance(&state), self.space.action_cost(&state, action));
            self.space.apply(&mut state, action);
            before.zip(table.distance(&state)).is_some_and(|(before, after)| {
                self.puzzle.cost_unit.settled(after + cost, 1, before) == before
            })
        };
        let useful = actions.iter().take_while(is_best).count();
        Ok((useful < actions.len() || !is_legal).then_some(useful + 1))
    }
}

fn miscount(claimed: f64, truth: f64) -> Fault {
    if (claimed - truth).abs() == 1.0 { Fault::OffByOne } else { Fault::WrongAnswer }
}
