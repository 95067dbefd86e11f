//! The size, goal and cost as a user gives them. The first two may be left to the other or to a board.

use super::InputText;
use super::words::without_stray_word;
use crate::context::Context;
use crate::error::{Error, Place, Result, Setting, bad_input, unknown_name};
use crate::notation::{
    BoardReader, Lines, Notation, after_goal_label, has_wildcards, is_oblong_goal, multiset_goal,
    written_goal,
};
use crate::text::excerpt;
use crate::tiles::{Board, Cost, GOAL_NAMES, Goal, IN_ORDER, Problem, Shape, Tiles};
use std::path::PathBuf;

const MAX_GOAL_FILE_BYTES: usize = 1 << 20;

/// A size, a goal and a cost, as far as the user has named them. What is left open comes from each board,
/// or else is 3x3, `ordered` and `unit`.
///
/// ```
/// use slidespace::{Board, Problem, Puzzle};
///
/// let problem = Puzzle::new().size("2x3".parse()?).goal("spiral").problem()?;
/// assert_eq!(problem, Problem::new(&"1 2 3/0 5 4".parse::<Board>()?));
/// # Ok::<(), slidespace::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Puzzle {
    size: Option<Shape>,
    /// A goal's name, or a board.
    goal: Option<String>,
    /// The file that `goal` was read from, for messages.
    goal_file: Option<PathBuf>,
    cost: Option<Cost>,
    /// For boards whose text names no cost, where none is named above.
    usual_cost: Cost,
    /// What a file's heading names. The goal and the cost above win over these.
    pub(super) heading_goal: Option<String>,
    pub(super) heading_cost: Option<Cost>,
    pub(super) notation: Notation,
    /// Whether the boards are wanted for a variant, which fixes tiles or wraps edges.
    pub(crate) is_for_variant: bool,
}

impl Puzzle {
    /// With nothing named.
    pub fn new() -> Puzzle {
        Puzzle::default()
    }

    /// With all that the problem has.
    pub(crate) fn of(problem: &Problem) -> Puzzle {
        Puzzle::new().size(problem.shape()).goal(&problem.target().to_string()).cost(problem.cost())
    }

    /// Boards of another shape are refused, and flat lists of tiles take this one.
    pub fn size(self, size: Shape) -> Puzzle {
        Puzzle { size: Some(size), ..self }
    }

    /// `ordered`, `blank-first`, `spiral`, `in-order`, or any board, with `?` for any tile.
    pub fn goal(self, text: &str) -> Puzzle {
        Puzzle { goal: Some(text.into()), goal_file: None, ..self }
    }

    /// What moves cost. It wins over a file's column `cost_model`.
    pub fn cost(self, cost: &Cost) -> Puzzle {
        Puzzle { cost: Some(cost.clone()), ..self }
    }

    /// What the letters name, where a board is given by the moves that solve it.
    pub fn notation(self, notation: Notation) -> Puzzle {
        Puzzle { notation, ..self }
    }

    /// With the goal that a file holds. Any size must be named first.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] unless it holds exactly one goal, and [`Error::File`] if it cannot be read.
    pub fn goal_from(self, file: InputText, context: &Context) -> Result<Puzzle> {
        let goal_file = Some(file.name.clone());
        Ok(Puzzle { goal: Some(self.read_goal(file, context)?), goal_file, ..self })
    }

    /// The problem of a job that is given no board.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] if the goal is no name and no board, or if it or the cost does not fit the size.
    pub fn problem(&self) -> Result<Problem> {
        let text = self.goal_text();
        match self.shape_hint()? {
            Some(shape) => self.problem_for(shape),
            None if is_name(text) => self.problem_for(Shape::EIGHT_PUZZLE),
            None => self.priced(one_goal(text, None).map_err(|cause| self.goal_error(cause))?),
        }
    }

    pub(super) fn priced(&self, goal: Goal) -> Result<Problem> {
        Problem::with_goal(goal)
            .priced(self.cost.as_ref().or(self.heading_cost.as_ref()).unwrap_or(&self.usual_cost))
    }

    /// The same, but a cost that a board's text names wins over its own.
    pub(crate) fn with_cost_as_default(self) -> Puzzle {
        Puzzle { usual_cost: self.cost.clone().unwrap_or_default(), cost: None, ..self }
    }

    /// The same goal as `other` has.
    pub(crate) fn with_goal_of(self, other: &Puzzle) -> Puzzle {
        Puzzle { goal: other.goal.clone(), goal_file: other.goal_file.clone(), ..self }
    }

    /// The goal, if it repeats a tile or the blank.
    pub(crate) fn multiset_goal(&self) -> Result<Option<(Shape, Tiles)>> {
        let found = self.goal.as_deref().and_then(|text| self.as_multiset(text));
        match found.as_ref().zip(self.size) {
            Some(((shape, _), size)) if *shape != size => {
                Err(bad_input!("a {shape} board does not fit ").naming(Setting::Size.with(size)))
            }
            _ => Ok(found),
        }
    }

    fn as_multiset(&self, text: &str) -> Option<(Shape, Tiles)> {
        // Lines that are each a whole board are far likelier to be several goals than the rows of one.
        let is_board =
            |line| one_goal(line, None).is_ok_and(|goal| goal.example().tiles().len() >= 6);
        let is_list = || text.trim().lines().all(is_board);
        multiset_goal(text, self.size).filter(|_| one_goal(text, self.size).is_err() && !is_list())
    }

    /// Refuses boards that our own output says are for other moves, by its heading or its field `puzzle`.
    pub(super) fn require_same_moves(&self, named: Option<&str>) -> Result<()> {
        let Some(named) = named.map(str::trim) else { return Ok(()) };
        let error = match named {
            "variant" if !self.is_for_variant => {
                bad_input!("this board is for a variant: name its rules with ")
                    .naming(Setting::Other("wrap"))
                    .then(", ")
                    .naming(Setting::Other("fixed"))
                    .then(" or ")
                    .naming(Setting::Goal)
            }
            "graph" => bad_input!("this is a node of a graph: give the graph with ")
                .naming(Setting::Other("graph")),
            _ if named.starts_with("pancake:") => bad_input!("this is a stack of pancakes: give ")
                .naming(Setting::Other("puzzle").with(excerpt(named))),
            _ => return Ok(()),
        };
        Err(error)
    }

    pub(super) fn names_cost(&self) -> bool {
        self.cost.is_some()
    }

    pub(super) fn names_goal(&self) -> bool {
        self.goal.is_some()
    }

    fn goal_text(&self) -> &str {
        self.goal.as_deref().or(self.heading_goal.as_deref()).unwrap_or(GOAL_NAMES[0])
    }

    /// Whether the goal's text is one that still takes its shape from elsewhere.
    fn is_shapeless(&self, text: &str) -> bool {
        is_name(text) || (self.size.is_none() && is_oblong_goal(text))
    }

    /// The shape that flat lists of tiles take.
    pub(crate) fn shape_hint(&self) -> Result<Option<Shape>> {
        let text = self.goal_text();
        if self.is_shapeless(text) {
            return Ok(self.size);
        }
        let goal = one_goal(text, self.size).map_err(|cause| self.goal_error(cause))?;
        Ok(Some(self.problem_for(goal.example().shape())?.shape()))
    }

    /// The problem of a board with this shape, which the goal may still fail to have.
    pub(crate) fn problem_for(&self, shape: Shape) -> Result<Problem> {
        if let Some(size) = self.size
            && size != shape
        {
            return Err(
                bad_input!("a {shape} board does not fit ").naming(Setting::Size.with(size))
            );
        }
        let text = self.goal_text();
        let goal = match Goal::named(text, shape) {
            Some(named) => named,
            None => one_goal(text, Some(shape))
                .or_else(|cause| one_goal(text, None).map_err(|_| self.goal_error(cause)))?,
        };
        self.priced(goal)
    }

    fn goal_error(&self, cause: Error) -> Error {
        let text = self.goal_text();
        match &self.goal_file {
            Some(path) => cause.at(Place::file(path)),
            None if text.contains(char::is_numeric) || has_wildcards(text) => Error::input("")
                .naming(Setting::Goal.with(excerpt(text)))
                .then(": ")
                .quoting(&cause),
            None => unknown_name("goal", text, &[&GOAL_NAMES[..], &[IN_ORDER]].concat()),
        }
    }

    /// The name or board that a file holds.
    fn read_goal(&self, file: InputText, context: &Context) -> Result<String> {
        let path = &file.name;
        let mut lines = Lines::new(file.stream, path, file.encoding);
        let mut text = String::new();
        while let Some(line) = lines.take() {
            let is_first = text.trim().is_empty();
            let unlabelled = if is_first { after_goal_label(&line.text) } else { None };
            text.extend([unlabelled.unwrap_or(&line.text), "\n"]);
            if text.len() > MAX_GOAL_FILE_BYTES {
                let name = path.display();
                return Err(bad_input!("{name} is over the limit of 1 MiB for a goal's file"));
            }
        }
        if let Some(failure) = lines.take_failure() {
            return Err(failure);
        }
        if self.is_shapeless(&text) || self.as_multiset(&text).is_some() {
            return Ok(text.trim().into());
        }

        if has_wildcards(&text) {
            return Ok(one_goal(&text, self.size)
                .map_err(|cause| cause.at(Place::file(path)))?
                .to_string());
        }
        let mut reader = BoardReader::new(text.as_bytes(), self.size);
        let entries = reader.by_ref().take(2).collect::<Result<Vec<_>>>();
        for warning in reader.take_warnings() {
            context.warn(&warning.in_file_named(path));
        }
        let mut entries = entries.map_err(|cause| cause.at(Place::file(path)))?.into_iter();
        let Some(first) = entries.next() else {
            return Err(bad_input!("there is no goal in {}", path.display()));
        };
        let board = first.board.map_err(|cause| cause.at(Place::line_of(path, first.line)))?;
        if let Some(more) = entries.next() {
            let error = bad_input!("there is more here than one goal");
            return Err(error.at(Place::line_of(path, more.line)));
        }
        Ok(first.goal.unwrap_or(board).to_string())
    }
}

fn is_name(text: &str) -> bool {
    Goal::named(text, Shape::EIGHT_PUZZLE).is_some()
}

fn one_goal(text: &str, hint: Option<Shape>) -> Result<Goal> {
    written_goal(text, |text| one_board(text, hint))
}

/// Text of several lines may have what a file has, such as a size line.
fn one_board(text: &str, hint: Option<Shape>) -> Result<Board> {
    without_stray_word(text, hint).unwrap_or_else(|error| {
        let mut entries = BoardReader::new(text.as_bytes(), hint);
        match entries.next() {
            Some(only) if text.contains('\n') && entries.next().is_none() => only?.board,
            _ => Err(error),
        }
    })
}
