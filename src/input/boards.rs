//! The boards that a job is about, each with its problem.

use super::words::entries_of;
use super::{InputText, Puzzle};
use crate::context::Context;
use crate::error::{Error, Place, Result, Setting, bad_input, past_limit};
use crate::limits::MAX_WHOLE_SPACE_CELLS;
use crate::notation::{BoardReader, Entry, Fields, Heading, Pairing, ReaderOptions, SolvingMoves};
use crate::rank::Indexer;
use crate::tiles::{Board, Cost, Goal, Problem};
use std::collections::VecDeque;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

/// A start, and the problem that it is to be solved under. They have the same shape.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Instance {
    /// The start.
    pub board: Board,
    /// Its goal and cost.
    pub problem: Problem,
}

impl Instance {
    /// # Errors
    ///
    /// [`Error::Input`] if their shapes differ.
    pub fn new(board: Board, problem: Problem) -> Result<Instance> {
        board.require_shape_of(problem.goal())?;
        Ok(Instance { board, problem })
    }

    /// Whether any moves lead from the board to the goal.
    pub fn is_solvable(&self) -> bool {
        self.problem.is_solvable_from(&self.board)
    }

    pub(crate) fn goal(&self) -> &Goal {
        self.problem.target()
    }

    pub(crate) fn is_at_goal(&self) -> bool {
        self.problem.is_goal(&self.board)
    }
}

/// One board of the input, or why it is none.
pub(crate) struct Task {
    /// Its line in a file, or its number in a list.
    pub line: u64,
    pub instance: Result<Instance>,
    /// The whole row or object, if it came from one.
    pub fields: Option<Fields>,
}

/// Where boards come from, for messages.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Provenance {
    /// The text of one board, whose faults need no place.
    OneBoard,
    List,
    File(PathBuf),
}

impl Provenance {
    /// Gives the error of one board its place.
    pub fn locate(&self, line: u64, error: Error) -> Error {
        match self {
            Provenance::OneBoard => error,
            Provenance::List => error.at(Place::board(line)),
            Provenance::File(path) => error.at(Place::line_of(path, line)),
        }
    }
}

impl fmt::Display for Provenance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Provenance::OneBoard | Provenance::List => f.write_str("the arguments"),
            Provenance::File(path) => path.display().fmt(f),
        }
    }
}

/// Boards that need no reading, and so can be gone through more than once.
#[derive(Clone)]
pub(crate) enum KnownBoards {
    Listed(Arc<Vec<Board>>),
    WholeSpace(Indexer),
}

impl KnownBoards {
    pub fn count(&self) -> u64 {
        match self {
            KnownBoards::Listed(boards) => boards.len() as u64,
            KnownBoards::WholeSpace(indexer) => indexer.states(),
        }
    }

    pub fn get(&self, place: u64) -> Option<Board> {
        match self {
            KnownBoards::Listed(boards) => boards.get(usize::try_from(place).ok()?).cloned(),
            KnownBoards::WholeSpace(indexer) => {
                (place < indexer.states()).then(|| indexer.board(place))
            }
        }
    }
}

enum BoardSource {
    Known {
        boards: KnownBoards,
        problem: Problem,
    },
    Words(std::vec::IntoIter<Entry>),
    /// The context hears what the reader ignores.
    File {
        reader: Box<BoardReader<'static>>,
        context: Context,
    },
}

/// The boards that a job is about. A file is read only as the job goes on, in bounded memory.
///
/// A bad board costs only its own row of the result.
pub struct Boards {
    supply: BoardSource,
    puzzle: Puzzle,
    pub(crate) provenance: Provenance,
    /// The problem that `puzzle` last gave.
    last_problem: Option<Problem>,
    /// The one that `puzzle` follows.
    pub(super) heading: Option<Arc<Heading>>,
    /// Tasks that have been read, and not yet given.
    ahead: VecDeque<Task>,
    taken: u64,
    /// Boards that follow those of the supply, and the line of the last board that was given.
    added: VecDeque<Instance>,
    last_line: u64,
    /// Whether a bad board ends the job.
    is_strict: bool,
}

impl Boards {
    fn new(supply: BoardSource, puzzle: Puzzle, provenance: Provenance) -> Boards {
        Boards {
            supply,
            puzzle,
            provenance,
            last_problem: None,
            heading: None,
            ahead: VecDeque::new(),
            taken: 0,
            added: VecDeque::new(),
            last_line: 0,
            is_strict: false,
        }
    }

    fn of_known(boards: KnownBoards, problem: &Problem) -> Boards {
        Boards::new(
            BoardSource::Known { boards, problem: problem.clone() },
            Puzzle::new(),
            Provenance::List,
        )
    }

    /// These boards, all under one problem.
    pub fn from_list(boards: Vec<Board>, problem: &Problem) -> Boards {
        Boards::of_known(KnownBoards::Listed(Arc::new(boards)), problem)
    }

    /// Every board that can reach the goal, in index order.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`] past 12 cells.
    pub fn whole_space(problem: &Problem) -> Result<Boards> {
        let shape = problem.shape();
        if shape.cells() > MAX_WHOLE_SPACE_CELLS {
            let error = past_limit!("{shape} has too many states to ask about them all: use ");
            return Err(error.naming(Setting::Sample.with("N")));
        }
        Ok(Boards::of_known(KnownBoards::WholeSpace(Indexer::of(problem)), problem))
    }

    /// Words that together read as one board are one, and else each holds its own boards.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] if the puzzle's goal is no name and no board, or does not fit its size.
    pub fn from_words(words: &[&str], puzzle: &Puzzle, context: &Context) -> Result<Boards> {
        let entries = entries_of(words, puzzle.shape_hint()?, context);
        let provenance = if entries.len() > 1 { Provenance::List } else { Provenance::OneBoard };
        Ok(Boards::new(BoardSource::Words(entries.into_iter()), puzzle.clone(), provenance))
    }

    /// Boards that a caller holds, who can mend them, so that a bad one ends the job.
    pub(crate) fn from_given(
        given: &[crate::input::given::GivenBoard],
        puzzle: &Puzzle,
        context: &Context,
    ) -> Result<Boards> {
        use super::given::GivenBoard;
        let hint = puzzle.shape_hint()?;
        let mut entries = Vec::new();
        for board in given {
            context.check_cancel()?;
            match board {
                GivenBoard::Text(text) => entries.extend(entries_of(&[text], hint, context)),
                GivenBoard::Tiles { .. } => entries.push(Entry::new(1, board.board(hint))),
            }
        }
        (1..).zip(&mut entries).for_each(|(line, entry)| entry.line = line);
        let provenance = if entries.len() == 1 { Provenance::OneBoard } else { Provenance::List };
        let boards =
            Boards::new(BoardSource::Words(entries.into_iter()), puzzle.clone(), provenance);
        Ok(Boards { is_strict: true, ..boards })
    }

    /// The boards of a file. The context's listener is warned of whatever is skipped or mended.
    ///
    /// # Errors
    ///
    /// As [`Boards::from_words`].
    pub fn from_file(file: InputText, puzzle: &Puzzle, context: &Context) -> Result<Boards> {
        let InputText { stream, name, encoding, has_pairs, is_line_by_line } = file;
        let pairing = if has_pairs {
            Pairing::On
        } else if puzzle.names_goal() || is_line_by_line {
            Pairing::Off
        } else {
            Pairing::Suggested
        };
        let options =
            ReaderOptions { hint: puzzle.shape_hint()?, encoding, pairing, is_line_by_line };
        let reader = Box::new(BoardReader::with_options(stream, &name, options));
        let supply = BoardSource::File { reader, context: context.clone() };
        Ok(Boards::new(supply, puzzle.clone(), Provenance::File(name)))
    }

    /// The one board that there is.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] if there is none, or more than one, or it is bad, and [`Error::File`] if
    /// the file cannot be read.
    pub fn only(mut self) -> Result<Instance> {
        match (self.next_task()?, self.next_task()?) {
            (Some(only), None) => only.instance,
            (None, _) => Err(self.none_found()),
            (Some(_), Some(_)) => {
                let error = bad_input!("this command takes one board, and there are more: ");
                let error = error.then("give a goal with ").naming(Setting::Goal);
                Err(error.then(", or as a file's second board with ").naming(Setting::Pairs))
            }
        }
    }

    /// Says that the file is a table of answers or values, whose boards are hardly pairs.
    pub(crate) fn expect_table(&mut self) {
        if let BoardSource::File { reader, .. } = &mut self.supply {
            reader.stop_suggesting_pairs();
        }
    }

    pub(crate) fn known(&self) -> Option<(KnownBoards, Problem)> {
        match &self.supply {
            BoardSource::Known { boards, problem } if self.added.is_empty() => {
                Some((boards.clone(), problem.clone()))
            }
            _ => None,
        }
    }

    fn none_found(&self) -> Error {
        bad_input!("there is no board in {}", self.provenance)
    }

    /// That of the first sound board, which is still to be taken afterwards.
    pub(crate) fn first_problem(&mut self) -> Result<Option<Problem>> {
        while let Some(task) = self.read_task()? {
            let problem = task.instance.as_ref().ok().map(|instance| instance.problem.clone());
            self.ahead.push_back(task);
            if problem.is_some() {
                return Ok(problem);
            }
        }
        Ok(None)
    }

    /// An error ends the job: the file failed, or holds no board at all.
    pub(crate) fn next_task(&mut self) -> Result<Option<Task>> {
        let task =
            self.ahead.pop_front().map_or_else(|| self.read_task(), |task| Ok(Some(task)))?;
        let line = self.last_line + 1;
        let task = task
            .or_else(|| Some(Task { line, instance: Ok(self.added.pop_front()?), fields: None }));
        self.last_line = task.as_ref().map_or(self.last_line, |task| task.line);
        Ok(task)
    }

    /// Adds boards after its last, which are numbered as if they were on the next lines.
    pub(crate) fn append(&mut self, boards: Vec<Board>, problem: &Problem) {
        self.added
            .extend(boards.into_iter().map(|board| Instance { board, problem: problem.clone() }));
    }

    fn read_task(&mut self) -> Result<Option<Task>> {
        self.taken += 1;
        let entry = match &mut self.supply {
            BoardSource::Known { boards, problem } => {
                let Some(board) = boards.get(self.taken - 1) else { return Ok(None) };
                let instance = Instance::new(board, problem.clone());
                let instance = instance.map_err(|fault| self.provenance.locate(self.taken, fault));
                return Ok(Some(Task { line: self.taken, instance, fields: None }));
            }
            BoardSource::Words(entries) => entries.next(),
            BoardSource::File { reader, context } => {
                context.check_cancel()?;
                let entry = reader.next_or_refuse();
                if let Provenance::File(path) = &self.provenance {
                    for warning in reader.take_warnings() {
                        context.warn(&warning.in_file_named(path));
                    }
                }
                entry?
            }
        };
        let Some(mut entry) = entry else {
            return if self.taken == 1 { Err(self.none_found()) } else { Ok(None) };
        };
        let goal = entry.take_goal();
        let Entry { line, board, solution, fields, heading, .. } = entry;
        let line_of = |heading: &Option<Arc<Heading>>| heading.as_ref().map(|heading| heading.line);
        if line_of(&heading) != line_of(&self.heading) {
            self.follow(heading).map_err(|fault| self.provenance.locate(line, fault))?;
        }
        let named = fields.as_ref().and_then(|fields| fields.get("puzzle").ok()?);
        self.puzzle
            .require_same_moves(named)
            .map_err(|fault| self.provenance.locate(line, fault))?;
        let instance = match solution {
            Some(moves) => self.solved_by(&moves),
            None => board.and_then(|board| self.with_problem(board, goal)),
        };
        let instance = instance.and_then(|instance| self.with_own_cost(instance, fields.as_ref()));
        let instance = instance.map_err(|fault| self.provenance.locate(line, fault));
        let instance = if self.is_strict { Ok(instance?) } else { instance };
        Ok(Some(Task { line, instance, fields }))
    }

    /// Takes the goal and the cost from a heading, where the user has named none.
    fn follow(&mut self, followed: Option<Arc<Heading>>) -> Result<()> {
        let heading = followed.as_deref();
        self.puzzle.require_same_moves(heading.and_then(|heading| heading.puzzle.as_deref()))?;
        self.puzzle.heading_goal = heading.map(|heading| heading.goal.clone());
        self.puzzle.heading_cost = heading
            .filter(|_| !self.puzzle.names_cost())
            .map(|heading| heading.cost.as_deref().map_or(Ok(Cost::default()), str::parse))
            .transpose()?;
        self.heading = followed;
        self.last_problem = None;
        Ok(())
    }

    fn with_problem(&mut self, board: Board, own_goal: Option<Goal>) -> Result<Instance> {
        let problem = match (own_goal, &self.last_problem) {
            (Some(goal), _) => self.puzzle.priced(goal)?,
            (None, Some(last)) if last.shape() == board.shape() => last.clone(),
            (None, _) => self.last_problem.insert(self.puzzle.problem_for(board.shape())?).clone(),
        };
        Instance::new(board, problem)
    }

    fn solved_by(&self, moves: &SolvingMoves) -> Result<Instance> {
        let problem = match &moves.goal {
            Some(goal) => self.puzzle.clone().goal(goal).problem()?,
            None => self.puzzle.problem()?,
        };
        if !problem.has_one_goal() {
            return Err(bad_input!(
                "moves stand for a board only if the goal is one board, and {} is not",
                problem.target()
            ));
        }
        Instance::new(moves.board(problem.goal(), self.puzzle.notation)?, problem)
    }

    /// A row may name its cost as our own output does, unless the puzzle has one. A column `cost` may
    /// hold that too, where it does not hold what a solution costs.
    fn with_own_cost(&self, instance: Instance, fields: Option<&Fields>) -> Result<Instance> {
        let Some(fields) = fields.filter(|_| !self.puzzle.names_cost()) else {
            return Ok(instance);
        };
        let cost = match fields.get("cost_model")?.filter(|text| !text.trim().is_empty()) {
            Some(text) => Some(text.parse()?),
            None => fields.get("cost").ok().flatten().and_then(|text| text.parse::<Cost>().ok()),
        };
        let Some(cost) = cost else { return Ok(instance) };
        Ok(Instance { problem: instance.problem.priced(&cost)?, ..instance })
    }
}

impl fmt::Debug for Boards {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Boards({})", self.provenance)
    }
}

/// Keeps a file to the problem of its first board.
pub(crate) fn require_same_problem(first: &Problem, own: &Problem) -> Result<()> {
    if first.shape() != own.shape() {
        let error =
            bad_input!("this board is {} and the first is {}: ", own.shape(), first.shape());
        return Err(error.naming(Setting::Size).then(" chooses"));
    }
    if first.target() != own.target() {
        return Err(bad_input!("its goal, {}, is not that of the first board", own.target()));
    }
    if first.cost() != own.cost() {
        return Err(bad_input!("its cost, {}, is not that of the first board", own.cost()));
    }
    Ok(())
}
