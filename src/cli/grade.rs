use super::console::{Status, complain, note, print, progress, raise, warn};
use super::input::{Pairs, Source, Task};
use super::options::{Options, TimeLimit, parse_count};
use super::program::Program;
use super::puzzle::Puzzle;
use crate::analysis::{Answer, Grade, Sample, Verdict, grade};
use crate::error::{Error, Result, bad_input};
use crate::notation::Notation;
use crate::progress::SILENT;
use crate::puzzle::Board;
use crate::rank::Indexer;
use crate::report::grades::{Graded, Marks};
use crate::report::words::heading;
use crate::report::{Format, Record, Value, record};
use crate::solver::Solver;
use crate::table::QUICK_TABLE_CELLS;
use clap::Args;
use std::borrow::Cow;
use std::path::{Path, PathBuf};

/// Judge a solver's answers, from a table or by running it
#[derive(Args)]
#[command(after_help = "Examples:
  slidespace grade --file answers.csv
  slidespace grade --command 'python3 solver.py' --sample 1000 --seed 1

With --command, --time-limit is also how long the program may go without reading or answering.")]
pub(super) struct Arguments {
    /// A table with the columns board, and moves or length. With --command, the boards to ask
    #[arg(long, value_name = "F.csv", required_unless_present = "command")]
    file: Option<PathBuf>,
    /// A program that reads a board a line, and writes its moves, its length or "unsolvable"
    #[arg(long, value_name = "CMD")]
    command: Option<String>,
    /// Ask the program about a uniform sample, not all states
    #[arg(long, value_name = "N", value_parser = parse_count::<u64>, conflicts_with = "file")]
    sample: Option<u64>,
    /// The sample's seed
    #[arg(long, value_name = "S", default_value_t = 0, requires = "sample")]
    seed: u64,
    #[command(flatten)]
    pairs: Pairs,
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    limit: TimeLimit,
}

impl Arguments {
    pub fn run(self, options: &Options) -> Result<()> {
        let mut grader = Grader {
            options,
            solver: self.limit.solver(),
            marks: Marks::default(),
            waiting: Vec::new(),
            goal: None,
            columns: None,
        };
        let ended = match (&self.command, &self.file) {
            (Some(command), _) => self.grade_program(command, &mut grader),
            (None, path) => {
                let path = path.as_deref().unwrap_or(Path::new("-"));
                Source::from_file(path, &self.puzzle, self.pairs.pairing_if_asked())
                    .and_then(|source| grade_file(source, &mut grader))
            }
        };
        // What was graded before a failure is still worth having.
        grader.finish().and(ended)
    }

    fn grade_program(&self, command: &str, grader: &mut Grader) -> Result<()> {
        if let Some(path) = &self.file {
            let mut tasks = Vec::new();
            let mut source =
                Source::from_file(path, &self.puzzle, self.pairs.pairing(&self.puzzle))?;
            let read = source.try_for_each(|task| task.map(|task| tasks.push(task)));
            if tasks.is_empty() {
                return read;
            }
            let boards: Vec<_> =
                tasks.iter().filter_map(|it| Some(it.boards.as_ref().ok()?[0].clone())).collect();
            let program = Program::start(command, boards.into_iter(), self.limit.time_limit)?;
            return grader.ask(program, tasks.len() as u64, tasks.into_iter()).and(read);
        }
        let goal = self.puzzle.goal()?;
        match self.sample {
            Some(count) => self.ask_about(
                command,
                count,
                Sample::new(&goal, count, self.seed).draw(SILENT)?.into_iter(),
                &goal,
                grader,
            ),
            None if goal.tiles().len() > QUICK_TABLE_CELLS => Err(Error::limit(format!(
                "{} has too many states to ask about them all: use --sample N",
                goal.shape()
            ))),
            None => {
                let indexer = Indexer::new(&goal);
                let boards = (0..indexer.states()).map(move |it| indexer.board(it));
                self.ask_about(command, indexer.states(), boards, &goal, grader)
            }
        }
    }

    fn ask_about(
        &self,
        command: &str,
        count: u64,
        boards: impl Iterator<Item = Board> + Clone + Send + 'static,
        goal: &Board,
        grader: &mut Grader,
    ) -> Result<()> {
        let program = Program::start(command, boards.clone(), self.limit.time_limit)?;
        let task = |(line, board)| Task { line, boards: Ok([board, goal.clone()]), fields: None };
        grader.ask(program, count, (1..).zip(boards).map(task))
    }
}

fn grade_file(source: Source, grader: &mut Grader) -> Result<()> {
    let origin = source.origin.clone();
    let mut has_answers = false;
    for task in source {
        let Task { line, boards, fields } = task?;
        let field = |name| fields.as_ref().map_or(Ok(None), |fields| fields.get(name));
        let (moves, length) = (field("moves")?, field("length")?);
        has_answers |= moves.or(length).is_some();
        let (boards, result) = match boards {
            Ok(_) if !has_answers => {
                let name = origin.name();
                return Err(bad_input!(
                    "{name} needs a header with the columns board, and moves or length"
                ));
            }
            Ok(boards) => {
                let result = grader.judge(Answer::parse(moves, length, &boards), &boards)?;
                (Some(boards), result.map_err(|it| origin.locate(line, it)))
            }
            Err(error) => (None, Err(error)),
        };
        grader.add(Graded { line, boards, result, carried: Graded::carried(fields.as_ref()) })?;
    }
    Ok(())
}

struct Grader<'a> {
    options: &'a Options,
    solver: Solver,
    marks: Marks,
    waiting: Vec<Graded>,
    /// The goal that text output last named.
    goal: Option<Board>,
    /// The user's own columns, once a table's header has named them.
    columns: Option<Vec<Cow<'static, str>>>,
}

impl Grader<'_> {
    fn ask(
        &mut self,
        mut program: Program,
        count: u64,
        tasks: impl Iterator<Item = Task>,
    ) -> Result<()> {
        let progress = progress("grading");
        for (done, Task { line, boards, fields }) in tasks.enumerate() {
            let (boards, text, result) = match boards {
                Ok(boards) => {
                    if !program.is_about_to_answer() {
                        self.flush()?;
                    }
                    let text = program.answer(&boards[0])?;
                    let is_length = self.options.notation != Notation::Number
                        && text.trim().parse::<u64>().is_ok();
                    let answer = Answer::parse(
                        (!is_length).then_some(&text),
                        is_length.then_some(&text),
                        &boards,
                    );
                    let result =
                        self.judge(answer, &boards)?.map_err(|it| program.locate(&boards[0], it));
                    (Some(boards), Some(text), result)
                }
                Err(error) => (None, None, Err(error)),
            };
            let carried = record! { "program_answer" => Value::or_absent(text) }
                .and(Graded::carried(fields.as_ref()));
            self.add(Graded { line, boards, result, carried })?;
            progress(done as f64 / count as f64);
        }
        self.flush()?;
        program.finish()
    }

    /// The outer error stops the command, and the inner one costs only its row.
    fn judge(&mut self, answer: Result<Answer>, boards: &[Board; 2]) -> Result<Result<Grade>> {
        // Rows that are done must not wait for a search.
        if boards[0].tiles().len() > QUICK_TABLE_CELLS {
            self.flush()?;
        }
        match answer.and_then(|it| grade(&it, boards, self.options.notation, &mut self.solver)) {
            Err(error @ (Error::File { .. } | Error::Damaged { .. })) => Err(error),
            result => Ok(result),
        }
    }

    fn add(&mut self, row: Graded) -> Result<()> {
        match &row.result {
            Err(error) => complain(error),
            Ok(grade) if grade.verdict != Verdict::Optimal => raise(Status::No),
            Ok(_) => {}
        }
        self.marks.add(&row);
        self.waiting.push(row);
        if self.waiting.len() == 256 { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        let (format, rows) = (self.options.format, std::mem::take(&mut self.waiting));
        if rows.is_empty() {
            return Ok(());
        }
        match format {
            Format::Text => {}
            Format::Json => return print(format.rows(rows.iter().map(Graded::record))),
            Format::Csv | Format::Markdown => return self.print_table(rows),
        }
        let mut text = String::new();
        for row in rows {
            if let Some([_, goal]) =
                row.boards.as_ref().filter(|it| self.goal.as_ref() != Some(&it[1]))
            {
                text += &(heading(self.goal.insert(goal.clone()), self.options.notation) + "\n");
            }
            text += &row.text();
        }
        print(text)
    }

    /// JSON objects may each have other members, but a table has those of its first rows.
    fn print_table(&mut self, mut rows: Vec<Graded>) -> Result<()> {
        let is_first = self.columns.is_none();
        let columns = self
            .columns
            .get_or_insert_with(|| Record::names_among(rows.iter().map(|row| &row.carried)));
        for row in &mut rows {
            for name in row.carried.arrange(columns) {
                warn(&format!(
                    "line {}: the table has no column for '{name}', which --format json keeps",
                    row.line
                ));
            }
        }
        let records = rows.iter().map(Graded::record).collect();
        let format = self.options.format;
        print(if is_first { format.table(records) } else { format.rows(records) })
    }

    fn finish(mut self) -> Result<()> {
        self.flush()?;
        let summary = self.marks.summary();
        match self.options.format {
            Format::Text if !summary.is_empty() => print(format!("\n{}\n", summary.join("\n")))?,
            _ => summary.iter().for_each(|it| note(it)),
        }
        self.options.note_time();
        Ok(())
    }
}
