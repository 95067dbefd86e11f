//! The states of a puzzle other than the classic board, from words or from a file.

use super::given::GivenBoard;
use super::{Boards, Column, InputText, Provenance, Records, Task, require_same_problem};
use crate::context::{Context, Reservation};
use crate::error::{Result, Setting, bad_input, past_limit};
use crate::notation::{Columns, Fields, Heading};
use crate::text::{excerpt, grouped};
use crate::tiles::{AnyCost, Problem, Tiles};
use serde_json::{Map, Value};
use std::borrow::Cow;
use std::sync::Arc;

const STATE: Column = &["board", "state", "node", "stack", "start", "city"];
const MAX_ROWS: usize = 50_000_000;
/// About what a row takes, with its cells.
const ROW_BYTES: usize = 300;

/// One state of the input, or why it is none.
pub(crate) struct StateRow {
    /// Its line in a file, or its number in a list.
    pub line: u64,
    pub state: Result<Tiles>,
    /// The whole row or object, if it came from one.
    pub fields: Option<Fields>,
}

pub(crate) struct StateRows {
    pub rows: Vec<StateRow>,
    pub provenance: Provenance,
    heading: Option<Arc<Heading>>,
}

/// How a puzzle's states are written.
pub(crate) trait StateReader {
    fn read_state(&self, text: &str) -> Result<Tiles>;

    /// How many lines of a file the state takes that begins with this one.
    fn lines_of_state(&self, _first: &str) -> usize {
        1
    }
}

impl StateRows {
    /// Words that together read as one state are one, and else each is its own.
    pub fn from_words(words: &[&str], reader: &dyn StateReader) -> StateRows {
        let states: Vec<_> = words.iter().map(|word| reader.read_state(word)).collect();
        let joined =
            [" ", "/"].iter().find_map(|between| reader.read_state(&words.join(between)).ok());
        match joined.filter(|_| states.iter().any(Result::is_err)) {
            Some(only) => StateRows::listed(vec![Ok(only)]),
            None => StateRows::listed(states),
        }
    }

    /// States that a caller holds, who can mend them, so that a bad one ends the job.
    pub fn from_given(given: &[GivenBoard], reader: &dyn StateReader) -> Result<StateRows> {
        let read = |board: &GivenBoard| match board {
            GivenBoard::Text(text) => reader.read_state(text),
            GivenBoard::Tiles { rows, tiles } => {
                let row =
                    |tiles: &[i64]| tiles.iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
                let width = (tiles.len() / rows.unwrap_or(1).max(1)).max(1);
                reader.read_state(&tiles.chunks(width).map(row).collect::<Vec<_>>().join("/"))
            }
        };
        let mut listed = StateRows::listed(given.iter().map(read).collect());
        match listed.rows.iter().position(|row| row.state.is_err()) {
            Some(place) => listed.rows.swap_remove(place).state.map(|_| listed),
            None => Ok(listed),
        }
    }

    pub fn listed(states: Vec<Result<Tiles>>) -> StateRows {
        let provenance = if states.len() == 1 { Provenance::OneBoard } else { Provenance::List };
        let row = |(line, state): (u64, Result<_>)| StateRow {
            line,
            state: state.map_err(|fault| provenance.locate(line, fault)),
            fields: None,
        };
        StateRows { rows: (1..).zip(states).map(row).collect(), provenance, heading: None }
    }

    /// A table with a column `board`, JSON lines with such a member, or a plain list.
    pub fn from_file(
        text: InputText,
        reader: &dyn StateReader,
        context: &Context,
    ) -> Result<StateRows> {
        let mut records = Records::new(text, &[STATE]);
        let heading = records.heading().map(Arc::new);
        let (place, locate) = (records.place_of(STATE), records.locator());
        let columns = place.map(|place| Arc::new(Columns::around(records.header.clone(), place)));
        let (mut rows, mut memory) = (Vec::new(), context.budget.empty_reservation());
        // The lines so far of a state that takes several, with the number of the first.
        let mut unfinished: Option<(u64, Vec<String>)> = None;
        records.for_each(|mut line, cells| {
            let read = |cells: &[Cow<str>]| -> Result<Option<(Result<Tiles>, Option<Fields>)>> {
                if let Some((place, columns)) = place.zip(columns.clone()) {
                    let fields = Fields {
                        columns,
                        values: cells.iter().map(|cell| cell.to_string()).collect(),
                    };
                    return Ok(Some((
                        reader.read_state(cells.get(place).map_or("", |cell| cell)),
                        Some(fields),
                    )));
                }
                if let Some((state, fields)) = of_object(&cells[0]) {
                    return Ok(Some((reader.read_state(&state), Some(fields))));
                }
                // Our own lists have a remark after each state.
                let (first, lines) = unfinished.get_or_insert((line, Vec::new()));
                lines.push(cells[0].split("  # ").next().unwrap_or_default().into());
                line = *first;
                let is_whole = lines.len() >= reader.lines_of_state(&lines[0]);
                Ok(unfinished
                    .take_if(|_| is_whole)
                    .map(|(_, lines)| (reader.read_state(&lines.join("\n")), None)))
            };
            let Some((state, fields)) =
                cells.and_then(read).unwrap_or_else(|fault| Some((Err(fault), None)))
            else {
                return Ok(());
            };
            rows.push(StateRow { line, state: state.map_err(|fault| locate(line, fault)), fields });
            StateRows::make_room(&rows, &mut memory, context)
        })?;
        rows.extend(unfinished.map(|(line, _)| StateRow {
            line,
            state: Err(locate(line, bad_input!("the board lacks rows"))),
            fields: None,
        }));
        if rows.is_empty() {
            return Err(bad_input!("there is no board in {}", records.path.display()));
        }
        Ok(StateRows { rows, provenance: Provenance::File(records.path), heading })
    }

    /// Classic boards, which must all have the problem of the first. It gives that too, if any board is sound.
    pub fn from_boards(
        mut boards: Boards,
        context: &Context,
    ) -> Result<(StateRows, Option<Problem>)> {
        let (mut rows, mut problem, mut memory) =
            (Vec::new(), None, context.budget.empty_reservation());
        while let Some(Task { line, instance, fields }) = boards.next_task()? {
            let state = instance.and_then(|instance| {
                let first = problem.get_or_insert_with(|| instance.problem.clone());
                require_same_problem(first, &instance.problem)
                    .map_err(|fault| boards.provenance.locate(line, fault))?;
                Ok(instance.board.tiles().into())
            });
            rows.push(StateRow { line, state, fields });
            StateRows::make_room(&rows, &mut memory, context)?;
        }
        Ok((StateRows { rows, provenance: boards.provenance, heading: boards.heading }, problem))
    }

    /// Refuses a file whose heading or column `goal` names a state that is no goal.
    pub fn require_goal(
        &self,
        reader: &dyn StateReader,
        is_goal: impl Fn(&Tiles) -> bool,
    ) -> Result<()> {
        let is_other = |goal: &str| reader.read_state(goal).is_ok_and(|state| !is_goal(&state));
        self.refuse_named(Setting::Goal, "goal", |heading| Some(&heading.goal), is_other)
    }

    /// Refuses a file whose heading or column `cost_model` names a cost other than `unit`.
    pub fn require_unit_cost(&self) -> Result<()> {
        let is_other = |cost: &str| cost.parse::<AnyCost>().is_ok_and(|cost| !cost.is_unit());
        self.refuse_named(Setting::Cost, "cost_model", |heading| heading.cost.as_ref(), is_other)
    }

    fn refuse_named(
        &self,
        setting: Setting,
        column: &str,
        in_heading: fn(&Heading) -> Option<&String>,
        is_other: impl Fn(&str) -> bool,
    ) -> Result<()> {
        let of_heading = self
            .heading
            .iter()
            .filter_map(|heading| Some((heading.line, in_heading(heading)?.as_str())));
        let of_rows = self
            .rows
            .iter()
            .filter_map(|row| Some((row.line, row.fields.as_ref()?.get(column).ok()??)));
        let Some((line, named)) = of_heading.chain(of_rows).find(|(_, named)| is_other(named))
        else {
            return Ok(());
        };
        let error = bad_input!("this puzzle does not take its {column} from a file: give ");
        Err(self.provenance.locate(line, error.naming(setting.with(excerpt(named)))))
    }

    fn make_room(rows: &[StateRow], memory: &mut Reservation, context: &Context) -> Result<()> {
        if rows.len() > MAX_ROWS {
            return Err(past_limit!("a file may have up to {} states", grouped(MAX_ROWS as u64)));
        }
        context.check_cancel_at(rows.len())?;
        memory.grow("holding every row", (ROW_BYTES * rows.len().next_multiple_of(1 << 12)) as u64)
    }

    /// The one state that there is.
    pub fn only(mut self) -> Result<Tiles> {
        match (self.rows.pop(), self.rows.pop()) {
            (Some(only), None) => only.state,
            (None, _) => Err(bad_input!("there is no board in {}", self.provenance)),
            (Some(_), Some(_)) => {
                Err(bad_input!("this command takes one board, and there are more"))
            }
        }
    }
}

/// The state and the members of a line that is a JSON object.
fn of_object(line: &str) -> Option<(String, Fields)> {
    let object: Map<String, Value> = serde_json::from_str(line).ok()?;
    let text = |value: Value| match value {
        Value::String(text) => text,
        Value::Null => String::new(),
        other => other.to_string(),
    };
    let (names, values): (Vec<_>, Vec<_>) =
        object.into_iter().map(|(name, value)| (name, text(value))).unzip();
    let place = STATE
        .iter()
        .find_map(|wanted| names.iter().position(|name| name.eq_ignore_ascii_case(wanted)))?;
    Some((
        values[place].clone(),
        Fields { columns: Arc::new(Columns::around(names, place)), values },
    ))
}
