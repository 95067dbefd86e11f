//! What the user's own solvers answer.

use super::SpaceCall;
use crate::commands::call::Program;
use crate::commands::{Call, SolverFunction};
use crate::context::Meter;
use crate::error::{Result, bad_input};
use crate::input::{StateRow, StateRows};
use crate::jobs::grade::{Assignment, Failure, STUDENT_COLUMNS};
use crate::jobs::of_space::{Reply, Submitted};
use crate::space::State;
use crate::text::excerpt;

/// Something that can be asked about states.
pub(crate) enum Asked<'a> {
    Function(&'a SolverFunction),
    /// It reads a state a line.
    Program(Box<Program>),
    EachState(&'a Assignment),
}

impl SpaceCall {
    /// A row for each student and state. A row without a state is no student's, so it comes once.
    pub fn ask(&self, asked: Asked, rows: Vec<StateRow>, call: &Call) -> Result<Vec<Submitted>> {
        let (space, context) = (&*self.jobs.space, &call.context);
        let (sound, bad): (Vec<_>, Vec<_>) = rows.into_iter().partition(|row| row.state.is_ok());
        let states: Vec<&State> = sound.iter().flat_map(|row| &row.state).collect();
        let texts = || states.iter().map(|state| space.write_state(state));
        let mut students = Vec::new();
        let answers: Vec<Vec<Result<String, Failure>>> = match asked {
            Asked::Function(function) => {
                let meter = Meter::new(states.len() as u64, context.stage("asking"));
                let ask = |state: &&State| {
                    meter.add(1).and_then(|()| function(&space.plain_form(state))).map(Ok)
                };
                vec![states.iter().map(ask).collect::<Result<_>>()?]
            }
            Asked::Program(mut program) => vec![program.solve_each(texts().collect())?],
            Asked::EachState(assignment) => {
                students.extend(assignment.handins.iter().map(|handin| &handin.student));
                let find =
                    |place: usize, output: &str| self.jobs.answer_in(output, states[place]).into();
                assignment.answers(
                    &texts().collect::<Vec<_>>(),
                    self.jobs.puzzle.layout,
                    &find,
                    context,
                )?
            }
        };
        let mut submitted: Vec<_> =
            bad.into_iter().map(|row| Submitted::of_row(row, None)).collect();
        for (student, answers) in answers.into_iter().enumerate() {
            submitted.extend(sound.iter().zip(&states).zip(answers).map(
                |((row, &state), said)| Submitted {
                    line: row.line,
                    student: students.get(student).map(|&name| name.clone()),
                    state: Ok(state.clone()),
                    fields: row.fields.clone(),
                    said: Some(said),
                },
            ));
        }
        Ok(submitted)
    }
}

/// The rows of a table of answers. Each names its student in `column`, or else perhaps in a usual one.
pub(crate) fn answers_in(
    StateRows { rows, provenance, .. }: StateRows,
    column: Option<&str>,
) -> Result<Vec<Submitted>> {
    Reply::require_columns(rows.iter().find_map(|row| row.fields.as_ref()), &provenance)?;
    let submitted = |row: StateRow| {
        let cell =
            |name: &str| row.fields.as_ref()?.get(name).ok()?.map(|cell| cell.trim().to_owned());
        let student = match column {
            Some(name) if row.fields.is_some() => Some(cell(name).ok_or_else(|| {
                bad_input!(
                    "line {} has no column '{}' to name its student",
                    row.line,
                    excerpt(name)
                )
            })?),
            _ => STUDENT_COLUMNS.into_iter().find_map(cell),
        };
        Ok(Submitted::of_row(row, student))
    };
    rows.into_iter().map(submitted).collect()
}
