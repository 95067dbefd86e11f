use super::console::{Status, complain, raise, raise_for, warn};
use super::input::{Origin, Pairs, Source, Task};
use super::options::{Options, TimeLimit};
use super::outputs::{Content, Outputs};
use super::printer::Printer;
use super::puzzle::Puzzle;
use crate::error::{Error, Result, bad_input};
use crate::notation::Notation;
use crate::pattern::MAX_PATTERN_CELLS;
use crate::puzzle::{Board, Move};
use crate::report::Format;
use crate::report::drawing::solution_svg;
use crate::report::solution::{Answered, Layout};
use crate::solver::Solver;
use crate::store::OutputFile;
use crate::table::{QUICK_TABLE_CELLS, Table};
use clap::Args;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

/// Find the optimal moves for any board
#[derive(Args)]
#[command(after_help = "Examples:
  slidespace solve 283164705 --goal spiral --boards
  slidespace solve '[[4,1,2],[5,0,3]]' --all
  slidespace solve --file boards.csv --format json")]
pub(super) struct Arguments {
    /// Boards, written in almost any way
    #[arg(value_name = "BOARD", required_unless_present = "file", allow_negative_numbers = true)]
    words: Vec<String>,
    /// Read boards from a file; - is standard input
    #[arg(long, value_name = "F", conflicts_with = "words")]
    file: Option<PathBuf>,
    /// Take each line as one board, and answer it as it arrives
    #[arg(long, requires = "file")]
    lines: bool,
    #[command(flatten)]
    pairs: Pairs,
    #[command(flatten)]
    puzzle: Puzzle,
    /// List every optimal solution (needs a table)
    #[arg(long)]
    all: bool,
    /// Show the board after each move
    #[arg(long)]
    boards: bool,
    /// Draw one board's solution
    #[arg(long, value_name = "F.svg")]
    svg: Option<PathBuf>,
    /// Use this database; its goal becomes the default
    #[arg(long, value_name = "F")]
    db: Option<PathBuf>,
    /// Give any valid solution at once, if the optimum would take a search
    #[arg(long)]
    any: bool,
    #[command(flatten)]
    limit: TimeLimit,
}

impl Arguments {
    pub fn has_arguments_only(&self) -> bool {
        self.file.is_none()
    }

    pub fn run(mut self, options: &Options) -> Result<()> {
        let mut solver = self.limit.solver();
        solver.is_hasty = self.any;
        if let Some(path) = &self.db {
            let table = Table::open(path)?;
            self.puzzle.size.get_or_insert(table.goal().shape());
            if !self.puzzle.names_goal() {
                self.puzzle.goal = Some(table.goal().to_string());
            }
            solver.database = Some(Arc::new(table.for_goal(&self.puzzle.goal()?)?));
        }
        let source = match &self.file {
            Some(path) if self.lines => {
                Source::from_lines(path, &self.puzzle, self.pairs.pairing_if_asked())?
            }
            Some(path) => Source::from_file(path, &self.puzzle, self.pairs.pairing(&self.puzzle))?,
            None => Source::from_words(&self.words, &self.puzzle)?,
        };
        let mut outputs =
            Outputs::beside([&self.file, &self.db, &self.puzzle.goal_file].into_iter().flatten());
        let picture =
            self.svg.as_deref().map(|path| outputs.open(path, Content::Text, 0)).transpose()?;
        let is_brief = self.file.is_some() && !self.all && !self.boards;
        let layout = Layout {
            notation: options.notation,
            is_brief,
            all: self.all,
            boards: self.boards,
            timing: options.timing,
        };
        let mut answers = Answers {
            printer: Printer::new(options.format, layout),
            origin: source.origin.clone(),
            picture,
            arguments: &self,
            options,
        };
        for (place, Batch { tasks, failure }) in
            batches(source, self.lines || options.timing).enumerate()
        {
            if self.svg.is_some() && !tasks.is_empty() && place + tasks.len() > 1 {
                return Err(bad_input!("--svg draws one board, and there are more"));
            }
            answers.answer_batch(tasks, &mut solver)?;
            failure.map_or(Ok(()), Err)?;
        }
        Ok(())
    }
}

/// The tasks that were read, and what then stopped the reading.
struct Batch {
    tasks: Vec<Task>,
    failure: Option<Error>,
}

/// A file is read on a thread of its own, a little ahead of the solving.
fn batches(mut source: Source, one_at_a_time: bool) -> Box<dyn Iterator<Item = Batch>> {
    let is_file = matches!(source.origin, Origin::File(_));
    let mut batches = std::iter::from_fn(move || next_batch(&mut source, one_at_a_time));
    if !is_file || one_at_a_time || rayon::current_num_threads() == 1 {
        return Box::new(batches);
    }
    let (sender, receiver) = std::sync::mpsc::sync_channel(1);
    std::thread::spawn(move || batches.try_for_each(|batch| sender.send(batch)));
    Box::new(receiver.into_iter())
}

fn draw(answer: &Answered, notation: Notation, file: OutputFile) -> Result<()> {
    let Ok((boards, Some(solution))) = &answer.result else {
        warn("there is no solution for --svg to draw");
        return Ok(());
    };
    file.commit_with(solution_svg(
        boards.each_ref(),
        &solution.moves,
        solution.distance().is_some(),
        notation,
    ))
}

/// As many boards as make parallel work worth while, and few enough to keep output coming.
fn next_batch(source: &mut Source, one_at_a_time: bool) -> Option<Batch> {
    const QUICK_BATCH: usize = 4096;
    let mut tasks = Vec::new();
    let mut weight = 0;
    while weight < QUICK_BATCH {
        let task = match source.next() {
            Some(Ok(task)) => task,
            Some(Err(failure)) => return Some(Batch { tasks, failure: Some(failure) }),
            None => break,
        };
        weight += match task.boards.as_ref().map_or(0, |[board, _]| board.tiles().len()) {
            _ if one_at_a_time => QUICK_BATCH,
            cells if cells <= QUICK_TABLE_CELLS => 1,
            cells if cells <= MAX_PATTERN_CELLS => QUICK_BATCH / 256,
            _ => QUICK_BATCH / 8,
        };
        tasks.push(task);
    }
    (!tasks.is_empty()).then_some(Batch { tasks, failure: None })
}

/// Gives each task its row, as soon as its turn has come.
struct Answers<'a> {
    printer: Printer,
    origin: Origin,
    picture: Option<OutputFile>,
    arguments: &'a Arguments,
    options: &'a Options,
}

impl Answers<'_> {
    /// Boards that follow each other and share a goal are solved together.
    fn answer_batch(&mut self, tasks: Vec<Task>, solver: &mut Solver) -> Result<()> {
        let mut tasks = tasks.into_iter().peekable();
        while let Some(Task { line, boards, .. }) = tasks.next() {
            let [board, goal] = match boards {
                Ok(boards) => boards,
                Err(error) => {
                    self.give_error(line, error)?;
                    continue;
                }
            };
            let mut lines = vec![line];
            let mut boards = vec![board];
            let shares_goal = |task: &Task| task.boards.as_ref().is_ok_and(|[_, own]| *own == goal);
            while let Some(Task { line, boards: Ok([board, _]), .. }) = tasks.next_if(shares_goal) {
                lines.push(line);
                boards.push(board);
            }
            match self.answer_alike(&lines, &boards, &goal, solver) {
                // The database of --db does not serve this goal.
                Err(Error::Input { message }) => lines.into_iter().try_for_each(|line| {
                    self.give_error(line, self.origin.locate(line, Error::input(&message)))
                })?,
                answered => answered?,
            }
        }
        Ok(())
    }

    fn answer_alike(
        &mut self,
        lines: &[u64],
        boards: &[Board],
        goal: &Board,
        solver: &mut Solver,
    ) -> Result<()> {
        let mut lists = Vec::new();
        for board in boards.iter().filter(|_| self.arguments.all) {
            lists.push(all_solutions(board, goal, solver)?);
        }
        let mut lists = lists.into_iter();
        let mut unanswered = lines.iter().zip(boards);
        let began = Instant::now();
        solver.solve_each(boards, goal, &mut |solutions| {
            let seconds = began.elapsed().as_secs_f64();
            let answer = |(solution, (&line, board)): (_, (_, &Board))| Answered {
                line,
                result: Ok(([board.clone(), goal.clone()], solution)),
                all: lists.next().flatten(),
                seconds,
            };
            self.give(&solutions.into_iter().zip(&mut unanswered).map(answer).collect::<Vec<_>>())
        })
    }

    /// A lone argument's error is the command's own.
    fn give_error(&mut self, line: u64, error: Error) -> Result<()> {
        if self.origin == Origin::Argument {
            return Err(error);
        }
        self.give(&[Answered { line, result: Err(error), all: None, seconds: 0.0 }])
    }

    fn give(&mut self, answers: &[Answered]) -> Result<()> {
        for answer in answers {
            self.judge(answer);
        }
        self.printer.print(answers)?;
        self.picture.take().map_or(Ok(()), |file| draw(&answers[0], self.options.notation, file))
    }

    fn judge(&self, answer: &Answered) {
        let is_watched = || self.options.format == Format::Text && std::io::stdout().is_terminal();
        match &answer.result {
            // Its row already shows it to whoever is watching.
            Err(error) if is_watched() => raise_for(error),
            Err(error) => complain(error),
            Ok((_, None)) => raise(Status::No),
            Ok((_, Some(solution))) if solution.distance().is_none() && !self.arguments.any => {
                raise(Status::Limit)
            }
            Ok(_) => {}
        }
    }
}

fn all_solutions(
    board: &Board,
    goal: &Board,
    solver: &mut Solver,
) -> Result<Option<Vec<Vec<Move>>>> {
    if !board.can_reach(goal) {
        return Ok(None);
    }
    let all = solver.with_table(goal, |table| table.all_solutions(board))?;
    if all.is_none() {
        warn(&format!(
            "--all needs a table, and {} has none: only one solution is given",
            goal.shape()
        ));
    }
    Ok(all)
}
