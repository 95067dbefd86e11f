//! One call of a command: what the caller gave, and the puzzle, boards and files that follow from it.

mod console;
mod flags;
mod outputs;
mod own;
mod pages;
mod program;
mod response;
mod searches;
mod settings;
mod solvers;
mod values;

pub(crate) use console::{Console, Status};
pub(crate) use flags::{
    BEST_MOVES, BOARD, COST, FILE, GOAL, GOAL_FILE, H_COMMAND, H_TARGETS, H_VALUES, MAX_MEMORY,
    MAX_NODES, NOTATION, ONE_START, OUTPUT, PAIRS, PLOTS, PUZZLE, REPORT, RESULTS, SAMPLE, SEARCH,
    SEARCHES, SEED, SHOW_BOARDS, SIZE, SOLVERS, SVG, SWEEP, TIME_LIMIT,
};
pub use flags::{COMMON_FLAGS, Flag, ValueKind};
pub(crate) use outputs::{Claim, Content, Outputs, Route, make_output_folder};
pub use own::{HeuristicFunction, OwnHeuristic, OwnSource};
pub(crate) use own::{Loaded, of_function};
pub(crate) use pages::{SolutionFile, TreeFile};
pub(crate) use program::{LEAST_PATIENCE, Program};
pub use response::Response;
pub(crate) use response::{JobResult, require_traceable};
pub use settings::Settings;
pub(crate) use solvers::NamedResults;
pub(crate) use values::{parse_assignment, parse_band, parse_bytes, parse_seconds};

use super::solve::LINES;
use crate::context::Context;
use crate::error::{Error, Hint, Result, Setting, bad_input};
use crate::graph::ListedSpace;
use crate::input::given::GivenBoard;
use crate::input::{Boards, InputText, Puzzle};
use crate::platform::{HAS_FILES, open_stream};
use crate::report::words::time_taken;
use crate::report::{Report, Style};
use crate::tiles::Problem;
use flags::{ENCODING, TIMING};
use pages::OpenPages;
use std::ffi::OsStr;
use std::io::Cursor;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use values::parse_encoding;

/// Answers a state as a program that is graded does. It is given the tiles, or the name of a graph's node and a zero.
pub type SolverFunction = dyn Fn(&[u8]) -> Result<String> + Send + Sync;

/// A user's solver, as a function.
#[derive(Clone)]
pub struct OwnSolver {
    /// Its label in a comparison.
    pub name: String,
    /// It gives a line of text.
    pub function: Arc<SolverFunction>,
}

/// The arguments of one command.
pub struct Request {
    /// All that can be given as text.
    pub settings: Settings,
    /// `None` if it is given none.
    pub boards: Option<Vec<GivenBoard>>,
    /// The text of a table, in place of a file.
    pub table: Option<String>,
    /// For searches to name, or for `audit` to judge.
    pub heuristics: Vec<OwnHeuristic>,
    /// For `compare` to ask, or one for `grade`.
    pub solvers: Vec<OwnSolver>,
    /// The user's own puzzle.
    pub space: Option<ListedSpace>,
    /// How the caller's language names a setting, in the error of a row.
    pub word_hint: fn(&Hint) -> String,
}

impl Request {
    /// With no table, heuristic, solver or space.
    pub fn new(
        settings: Settings,
        boards: Option<Vec<GivenBoard>>,
        word_hint: fn(&Hint) -> String,
    ) -> Request {
        Request {
            settings,
            boards,
            table: None,
            heuristics: Vec::new(),
            solvers: Vec::new(),
            space: None,
            word_hint,
        }
    }
}

/// A request whose settings have been checked against a command's flags.
pub(crate) struct Call<'a> {
    pub request: &'a Request,
    pub console: Option<&'static dyn Console>,
    pub style: Style,
    pub context: Context,
    /// With the goal of the goal's file, which may be standard input and so is read once.
    goal_of_file: OnceLock<Puzzle>,
}

impl Deref for Call<'_> {
    type Target = Settings;

    fn deref(&self) -> &Settings {
        &self.request.settings
    }
}

impl<'a> Call<'a> {
    /// For a command that takes these flags, beside the common ones.
    pub fn new(
        request: &'a Request,
        flags: impl Iterator<Item = Flag> + Clone,
        console: Option<&'static dyn Console>,
        context: &Context,
    ) -> Result<Self> {
        let settings = &request.settings;
        settings.check(flags.chain(COMMON_FLAGS.iter().copied()))?;
        let sources = [
            request.boards.is_some() || settings.has(BOARD.name),
            request.table.is_some(),
            settings.has(FILE.name),
            settings.has(SAMPLE.name),
        ];
        if sources.into_iter().filter(|&is_given| is_given).count() > 1 {
            let error = bad_input!("give the boards in one way only: directly, with ")
                .naming(Setting::File);
            return Err(error.then(" or with ").naming(Setting::Sample));
        }
        let style = Style {
            notation: settings.parsed(NOTATION)?.unwrap_or_default(),
            boards: settings.is_on(SHOW_BOARDS),
            steps: false,
            timing: settings.is_on(TIMING),
            word_hint: request.word_hint,
            time_limit: settings.read(TIME_LIMIT, parse_seconds)?,
            ..Style::default()
        };
        let mut context = settings
            .read(MAX_MEMORY, parse_bytes)?
            .into_iter()
            .fold(context.clone(), Context::max_memory);
        // Only the tool has the process to itself.
        context.may_fork = console.is_none();
        Ok(Call { request, console, style, context, goal_of_file: OnceLock::new() })
    }

    /// The result, in the style that the settings chose.
    pub fn respond(&self, result: impl Report + Send + Sync + 'static) -> Response {
        self.respond_with(JobResult::Other(Box::new(result)))
    }

    pub fn respond_with(&self, result: JobResult) -> Response {
        let total_time = self.style.timing.then(|| self.context.now());
        Response { result, style: Style { total_time, ..self.style } }
    }

    pub fn raise(&self, status: Status) {
        self.console.inspect(|console| console.raise(status));
    }

    /// Tells of a bad row, which does not stop the reading.
    pub fn complain(&self, fault: &Error) {
        self.console.map_or_else(|| self.context.warn(fault), |console| console.complain(fault));
    }

    /// Tells of something that is no fault.
    pub fn note(&self, remark: &Error) {
        self.console
            .map_or_else(|| self.context.warn(remark), |console| console.note(&remark.to_string()));
    }

    /// Under `--timing`, gives the running time of a command whose output has no place for it.
    pub fn note_time(&self) {
        if let Some(console) = self.console.filter(|_| self.style.timing) {
            console.note(&time_taken(self.context.now()));
        }
    }
}

/// The puzzle and its boards.
impl Call<'_> {
    /// The puzzle that the settings name, and `defaults` where they name nothing.
    pub fn puzzle_over(&self, defaults: Puzzle) -> Result<Puzzle> {
        self.size_and_goal(self.parsed(COST)?.iter().fold(defaults, Puzzle::cost))
    }

    /// The same, but for the cost.
    pub fn size_and_goal(&self, defaults: Puzzle) -> Result<Puzzle> {
        let mut puzzle = defaults.notation(self.style.notation);
        puzzle = self.parsed(SIZE)?.into_iter().fold(puzzle, Puzzle::size);
        puzzle = self.text(GOAL).into_iter().fold(puzzle, Puzzle::goal);
        let Some(path) = self.path(GOAL_FILE)? else { return Ok(puzzle) };
        if path == "-"
            && [FILE.name, "values"].iter().any(|name| self.values(name).any(|other| other == "-"))
        {
            return Err(bad_input!("standard input cannot hold both the boards and ")
                .naming(Setting::Other(GOAL_FILE.name)));
        }
        if let Some(known) = self.goal_of_file.get() {
            return Ok(puzzle.with_goal_of(known));
        }
        let puzzle = puzzle.goal_from(self.open(path)?, &self.context)?;
        Ok(self.goal_of_file.get_or_init(|| puzzle).clone())
    }

    pub fn puzzle(&self) -> Result<Puzzle> {
        self.puzzle_over(Puzzle::new())
    }

    pub fn problem(&self) -> Result<Problem> {
        self.puzzle()?.problem()
    }

    /// Whether boards were given one by one, and not in a file or a table.
    pub fn has_listed_boards(&self) -> bool {
        self.request.boards.is_some() || self.has(BOARD.name)
    }

    pub fn has_boards(&self) -> bool {
        self.has_listed_boards() || self.request.table.is_some() || self.has(FILE.name)
    }

    /// Those of the file, the table or the request.
    pub fn boards(&self, puzzle: &Puzzle) -> Result<Boards> {
        let context = &self.context;
        if let Some(boards) = &self.request.boards {
            return Boards::from_given(boards, puzzle, context);
        }
        // A bad goal is named before a file that cannot be opened.
        puzzle.shape_hint()?;
        match self.text_of_boards()? {
            Some(text) => Boards::from_file(text, puzzle, context),
            None => Boards::from_words(&self.texts(BOARD).collect::<Vec<_>>(), puzzle, context),
        }
    }

    /// The file or the table, unless the boards are words.
    pub fn text_of_boards(&self) -> Result<Option<InputText>> {
        match (self.path(FILE)?, self.request.table.as_ref().filter(|_| HAS_FILES)) {
            (Some(path), _) => {
                Ok(Some(self.open(path)?.pairs(self.is_on(PAIRS)).line_by_line(self.is_on(LINES))))
            }
            (None, Some(table)) => {
                Ok(Some(InputText::new(Cursor::new(table.clone()), "the table")))
            }
            (None, None) if self.has(BOARD.name) => Ok(None),
            (None, None) => Err(no_board()),
        }
    }

    /// The count and the seed of a sample of starts, if there is to be one.
    pub fn sample(&self) -> Result<Option<(u64, u64)>> {
        Ok(self.count(SAMPLE)?.zip(self.count(SEED)?))
    }
}

/// Files.
impl Call<'_> {
    #[inline]
    pub fn path(&self, flag: Flag) -> Result<Option<&Path>> {
        match self.values(flag.name).next().filter(|_| HAS_FILES) {
            Some(path) if path.is_empty() || (path == "-" && self.console.is_none()) => {
                Err(flag.error().then(" takes the path of a file"))
            }
            path => Ok(path.map(Path::new)),
        }
    }

    pub fn required_path(&self, flag: Flag) -> Result<&Path> {
        self.path(flag)?.ok_or_else(|| flag.error().then(" must be given"))
    }

    pub fn open(&self, path: &Path) -> Result<InputText> {
        let text = match self.console {
            Some(console) => console.open_input(path)?,
            None => InputText::new(open_stream(path)?, path),
        };
        text.encoding(self.encoding()?.name())
    }

    /// A file, or where the value has several lines, the table that it is. Messages call that `name`.
    pub fn open_table(&self, value: &OsStr, name: &str) -> Result<InputText> {
        match is_path(value) {
            true => self.open(value.as_ref()),
            false => Ok(InputText::new(Cursor::new(value.as_encoded_bytes().to_vec()), name)),
        }
    }

    pub fn encoding(&self) -> Result<&'static encoding_rs::Encoding> {
        Ok(self.read(ENCODING, parse_encoding)?.unwrap_or(encoding_rs::UTF_8))
    }

    /// None of them may be a file that the command reads.
    pub fn outputs(&self) -> Outputs {
        let named = ["file", "goal_file", "db", "values", "graph", "students"]
            .into_iter()
            .flat_map(|name| self.values(name));
        let own = self.own_heuristics().into_iter().filter_map(|own| own.file());
        let results = self.texts(RESULTS).flat_map(parse_assignment).map(|(_, path)| path.into());
        Outputs::beside(named.map(PathBuf::from).chain(own).chain(results), self.console)
    }

    /// `pictures` are the names of those that the result will have.
    pub fn pages(&self, pictures: &[&'static str], outputs: &mut Outputs) -> Result<OpenPages> {
        OpenPages::new(self.path(REPORT)?, self.path(PLOTS)?.map(Path::to_owned), pictures, outputs)
    }
}

pub(crate) fn no_board() -> Error {
    bad_input!("there is no board: give one, or a file with ").naming(Setting::File)
}

/// False for a value that is itself the text of a table.
pub(crate) fn is_path(value: &OsStr) -> bool {
    HAS_FILES && !value.as_encoded_bytes().contains(&b'\n')
}
