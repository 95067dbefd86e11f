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
use crate::solver::{Solution, Solver};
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
        let mut picture =
            self.svg.as_deref().map(|path| outputs.open(path, Content::Text, 0)).transpose()?;
        let is_brief = self.file.is_some() && !self.all && !self.boards;
        let layout = Layout {
            notation: options.notation,
            is_brief,
            all: self.all,
            boards: self.boards,
            timing: options.timing,
        };
        let mut printer = Printer::new(options.format, layout);
        let origin = source.origin.clone();
        for (place, tasks) in batches(source, self.lines || options.timing).enumerate() {
            let tasks = tasks?;
            if self.svg.is_some() && place + tasks.len() > 1 {
                return Err(bad_input!("--svg draws one board, and there are more"));
            }
            let mut answers = answer(tasks, &mut solver, self.all, &origin)?;
            if origin == Origin::Argument && answers[0].result.is_err() {
                return answers.remove(0).result.map(drop);
            }
            answers.iter().for_each(|it| judge(it, self.any, options.format));
            printer.print(&answers)?;
            picture.take().map_or(Ok(()), |file| draw(&answers[0], options.notation, file))?;
        }
        Ok(())
    }
}

/// A file is read on a thread of its own, a little ahead of the solving.
fn batches(mut source: Source, one_at_a_time: bool) -> Box<dyn Iterator<Item = Result<Vec<Task>>>> {
    let is_file = matches!(source.origin, Origin::File(_));
    let next = move || {
        Some(next_batch(&mut source, one_at_a_time))
            .filter(|it| !it.as_ref().is_ok_and(Vec::is_empty))
    };
    let mut batches = std::iter::from_fn(next);
    if !is_file || one_at_a_time || rayon::current_num_threads() == 1 {
        return Box::new(batches);
    }
    let (sender, receiver) = std::sync::mpsc::sync_channel(1);
    std::thread::spawn(move || batches.try_for_each(|it| sender.send(it)));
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
fn next_batch(source: &mut Source, one_at_a_time: bool) -> Result<Vec<Task>> {
    const QUICK_BATCH: usize = 4096;
    let (mut tasks, mut weight) = (Vec::new(), 0);
    while weight < QUICK_BATCH
        && let Some(task) = source.next().transpose()?
    {
        weight += match task.boards.as_ref().map_or(0, |[board, _]| board.tiles().len()) {
            _ if one_at_a_time => QUICK_BATCH,
            cells if cells <= QUICK_TABLE_CELLS => 1,
            cells if cells <= MAX_PATTERN_CELLS => QUICK_BATCH / 256,
            _ => QUICK_BATCH / 8,
        };
        tasks.push(task);
    }
    Ok(tasks)
}

fn judge(answer: &Answered, takes_any: bool, format: Format) {
    match &answer.result {
        // Its row already shows it to whoever is watching.
        Err(error) if format == Format::Text && std::io::stdout().is_terminal() => raise_for(error),
        Err(error) => complain(error),
        Ok((_, None)) => raise(Status::No),
        Ok((_, Some(solution))) if solution.distance().is_none() && !takes_any => {
            raise(Status::Limit)
        }
        Ok(_) => {}
    }
}

/// Solves each run of tasks that share a goal as one batch.
fn answer(
    tasks: Vec<Task>,
    solver: &mut Solver,
    wants_all: bool,
    origin: &Origin,
) -> Result<Vec<Answered>> {
    let began = Instant::now();
    let pairs: Vec<&[Board; 2]> = tasks.iter().filter_map(|it| it.boards.as_ref().ok()).collect();
    let mut solutions: Vec<Result<Option<Solution>>> = Vec::with_capacity(pairs.len());
    for run in pairs.chunk_by(|a, b| a[1] == b[1]) {
        let boards: Vec<Board> = run.iter().map(|it| it[0].clone()).collect();
        match solver.solve_all(&boards, &run[0][1]) {
            Ok(solved) => solutions.extend(solved.into_iter().map(Ok)),
            Err(Error::Input { message }) => {
                solutions.extend(run.iter().map(|_| Err(Error::input(&message))))
            }
            Err(error) => return Err(error),
        }
    }
    let (mut solutions, seconds) = (solutions.into_iter(), began.elapsed().as_secs_f64());
    let mut answers = Vec::with_capacity(tasks.len());
    for Task { line, boards, .. } in tasks {
        let mut solution =
            || solutions.next().expect("each board has one").map_err(|it| origin.locate(line, it));
        let result = boards.and_then(|boards| Ok((boards, solution()?)));
        let all = match &result {
            Ok((boards, Some(_))) if wants_all => all_solutions(boards, solver)?,
            _ => None,
        };
        answers.push(Answered { line, result, all, seconds });
    }
    Ok(answers)
}

fn all_solutions(
    [board, goal]: &[Board; 2],
    solver: &mut Solver,
) -> Result<Option<Vec<Vec<Move>>>> {
    let all = solver.with_table(goal, |table| table.all_solutions(board))?;
    if all.is_none() {
        warn(&format!(
            "--all needs a table, and {} has none: only one solution is given",
            goal.shape()
        ));
    }
    Ok(all)
}
