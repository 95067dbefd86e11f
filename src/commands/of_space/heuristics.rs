//! The values of the user's own heuristics.

use super::SpaceCall;
use crate::commands::call::{LEAST_PATIENCE, Program};
use crate::commands::{Call, OwnHeuristic, OwnSource};
use crate::error::{Result, bad_input};
use crate::heuristic::user::npy;
use crate::heuristic::values::{Billionths, billionths, parse_value, two_values};
use crate::heuristic::{AskValues, OwnValues};
use crate::input::{StateRow, StateRows};
use crate::parallel::locked;
use crate::platform::HAS_FILES;
use crate::space::{Space, State};
use crate::text::{excerpt, grouped};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex};

/// A function is asked about this many states at once.
const BATCH: usize = 4096;

type Known = FxHashMap<State, Billionths>;

impl SpaceCall {
    /// With `asks_about_all`, a program is run once on every state. Otherwise it is asked as the searches go.
    pub fn load(&mut self, own: &[OwnHeuristic], asks_about_all: bool, call: &Call) -> Result<()> {
        for OwnHeuristic { name, source } in own {
            let (space, label) = (self.jobs.space.clone(), name.clone());
            let known = match source {
                OwnSource::File(source) => self.read_values(source, call)?,
                OwnSource::Numbers(numbers) => self.listed_values(name, numbers)?,
                OwnSource::Function { .. } | OwnSource::Command(_) => Known::default(),
            };
            let ask: AskValues = match source {
                OwnSource::Function { function, .. } => {
                    let function = function.clone();
                    let goal = space
                        .goals()?
                        .first()
                        .map(|goal| space.plain_form(goal))
                        .unwrap_or_default();
                    Box::new(move |states| {
                        let mut numbers = vec![0.0; states.len()];
                        for (states, numbers) in states.chunks(BATCH).zip(numbers.chunks_mut(BATCH))
                        {
                            function(
                                &states
                                    .iter()
                                    .flat_map(|state| space.plain_form(state))
                                    .collect::<Vec<_>>(),
                                &goal,
                                numbers,
                            )?;
                        }
                        states
                            .iter()
                            .zip(numbers)
                            .map(|(state, number)| value_of(number, &label, state, &*space))
                            .collect()
                    })
                }
                OwnSource::Command(command) if HAS_FILES => {
                    let patience = call.time_limit().duration.max(LEAST_PATIENCE);
                    let program =
                        Arc::new(Mutex::new(Program::new(command, patience, &call.context)));
                    self.loaded.programs.extend((!asks_about_all).then(|| program.clone()));
                    let ask = if asks_about_all { Program::ask_once } else { Program::ask_about };
                    Box::new(move |states| {
                        ask(
                            &mut locked(&program),
                            &states
                                .iter()
                                .map(|state| space.write_state(state))
                                .collect::<Vec<_>>(),
                        )
                    })
                }
                _ => Box::new(move |states| {
                    Err(bad_input!(
                        "h={label} has no value for {}",
                        excerpt(&space.write_state(&states[0]))
                    ))
                }),
            };
            self.jobs.own.push(Arc::new(OwnValues::new(name, known, ask, &call.context)));
        }
        Ok(())
    }

    fn read_values(&self, source: &str, call: &Call) -> Result<Known> {
        if HAS_FILES && npy::is_array(source.as_ref()) {
            return Err(bad_input!(
                "{source} is an array, and the values of this puzzle are read from a table with the columns board and h"
            ));
        }
        let space = &*self.jobs.space;
        let StateRows { rows, provenance, .. } = StateRows::from_file(
            call.open_table(source.as_ref(), "the table of values")?,
            space,
            &call.context,
        )?;
        let (mut known, is_table) = (Known::default(), rows.iter().any(|row| row.fields.is_some()));
        for StateRow { line, state, fields } in rows {
            let Some(text) = fields.as_ref().map(|fields| fields.get("h")).transpose()?.flatten()
            else {
                return Err(state.err().filter(|_| is_table).unwrap_or_else(|| {
                    bad_input!("{provenance} needs a header with the columns board and h")
                }));
            };
            let (state, value) =
                (state?, parse_value(text).map_err(|fault| provenance.locate(line, fault))?);
            if let Some(other) = known.insert(state.clone(), value).filter(|&other| other != value)
            {
                return Err(provenance
                    .locate(line, two_values(&excerpt(&space.write_state(&state)), other, value)));
            }
        }
        Ok(known)
    }

    /// From a number for each row of an export.
    fn listed_values(&self, name: &str, numbers: &[f64]) -> Result<Known> {
        let table = self.jobs.solver.table()?;
        let [given, states] =
            [numbers.len(), table.solvable.len()].map(|count| grouped(count as u64));
        if given != states {
            return Err(bad_input!("h={name} has {given} values, and there are {states} states"));
        }
        let entry = |(index, &number)| {
            let (state, _) = table.entry(index);
            value_of(number, name, &state, &*self.jobs.space).map(|value| (state, value))
        };
        numbers.iter().enumerate().map(entry).collect()
    }
}

fn value_of(number: f64, name: &str, state: &State, space: &dyn Space) -> Result<Billionths> {
    billionths(number).ok_or_else(|| {
        bad_input!(
            "h={name} gives {number} for {}, which is not a number that a heuristic could give",
            excerpt(&space.write_state(state))
        )
    })
}
