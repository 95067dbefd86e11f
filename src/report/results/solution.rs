//! The answers of `solve` and `sample`.

use crate::domain::{Description, StateLayout};
use crate::error::Error;
use crate::jobs::described::{
    DescribedRun, DescribedSolution, DescribedSolved, DescribedStart, Path, PathStep,
};
use crate::jobs::solve::{Answer, Answers, Solved};
use crate::notation::Notation;
use crate::numbers::narrow;
use crate::parallel;
use crate::report::figures::drawing::solution_svg;
use crate::report::formats::fields::{
    Flatten, Number, OnRequest, Optional, StateText, UnlessError, fields,
};
use crate::report::words::{plural, states_in_rows, write_plural};
use crate::report::{Format, Picture, Record, Report, Style, into_text};
use crate::search::Outcome;
use crate::text::excerpt;
use std::sync::Arc;
use std::time::Duration;

/// Fewer rows than this are written sooner than a thread is woken.
const PARALLEL_ROWS: usize = 512;

/// What was found for one start, of the sliding tiles or of another puzzle.
pub(crate) trait Finding: Sync {
    fn puzzle(&self, notation: Notation) -> Arc<Description>;
    fn has_puzzle_of(&self, other: &Self) -> bool;
    fn described(&self, puzzle: &Arc<Description>, notation: Notation) -> DescribedSolved;

    /// Writes the line of a list without making any string, and says so, if it is a plain optimal solution.
    fn write_plain_line(&self, _notation: Notation, _text: &mut String) -> bool {
        false
    }
}

impl Finding for Solved {
    fn puzzle(&self, notation: Notation) -> Arc<Description> {
        self.instance.problem.described(notation).into()
    }

    fn has_puzzle_of(&self, other: &Solved) -> bool {
        self.instance.problem == other.instance.problem
    }

    fn described(&self, puzzle: &Arc<Description>, notation: Notation) -> DescribedSolved {
        self.described(puzzle.clone(), notation)
    }

    fn write_plain_line(&self, notation: Notation, text: &mut String) -> bool {
        let Solved { instance, solution: Some(solution), run: None, .. } = self else {
            return false;
        };
        if !instance.problem.cost().is_unit()
            || solution.distance().is_none_or(|distance| distance == 0)
        {
            return false;
        }
        instance.board.write_into(text);
        *text += "  # ";
        write_plural(solution.cost, "move", text);
        *text += ", optimal: ";
        notation.write_into(&instance.board, &solution.moves, text);
        text.push('\n');
        true
    }
}

impl Finding for DescribedSolved {
    fn puzzle(&self, _: Notation) -> Arc<Description> {
        self.start.puzzle.clone()
    }

    fn has_puzzle_of(&self, other: &Self) -> bool {
        self.start.puzzle == other.start.puzzle
    }

    fn described(&self, _: &Arc<Description>, _: Notation) -> DescribedSolved {
        self.clone()
    }
}

impl<T> Answers<T> {
    pub(crate) fn writer(&self, format: Format, style: &Style) -> AnswerWriter {
        let writer = AnswerWriter::new(format, style, self.is_list, self.lists_all)
            .for_handout(self.is_handout);
        AnswerWriter {
            students: self.students.clone(),
            ..writer.with_best_moves(self.wants_best_moves)
        }
    }
}

impl<T: Finding> Report for Answers<T> {
    fn render(&self, format: Format, style: &Style) -> String {
        let mut writer = self.writer(format, style);
        if let Some(first) = self.rows.iter().find_map(|row| row.result.as_ref().ok()) {
            writer = writer.of_puzzle(&first.puzzle(style.notation));
        }
        into_text(writer.write(&self.rows).concat()) + &writer.closing()
    }

    fn pictures(&self, style: &Style) -> Vec<Picture> {
        let drawings = self.rows.iter().filter_map(|answer| answer_svg(answer, style));
        drawings.map(|svg| Picture { name: "solution", svg }).collect()
    }
}

/// Its solution state by state, if it has one.
pub(crate) fn answer_svg(answer: &Answer<impl Finding>, style: &Style) -> Option<String> {
    let finding = answer.result.as_ref().ok()?;
    let DescribedSolved { start, solution, .. } =
        finding.described(&finding.puzzle(style.notation), style.notation);
    let solution = solution?;
    let remark = if solution.distance().is_some() { "optimal" } else { "not proved optimal" };
    Some(solution_svg(&start, &solution.path, remark))
}

/// An [`Answer`] that is ready to be written.
pub(crate) struct AnswerRow<'a> {
    line: u64,
    time: Duration,
    result: Result<DescribedSolved, &'a Error>,
}

/// Writes answers as they come, with each header or heading where it is due.
pub(crate) struct AnswerWriter {
    format: Format,
    style: Style,
    /// One line a board.
    is_brief: bool,
    lists_all: bool,
    /// Only the boards are shown.
    is_handout: bool,
    /// Even a brief line has the best next moves.
    wants_best_moves: bool,
    /// That of the last sound answer.
    puzzle: Option<Arc<Description>>,
    has_header: bool,
    /// For LaTeX, which is written at the end.
    held: Vec<Record>,
    /// By line from 1, whose question each board of a sample is.
    students: Arc<[String]>,
}

impl AnswerWriter {
    /// `is_list` for the boards of a file or a sample, and `lists_all` if every optimal solution
    /// was asked for.
    pub fn new(format: Format, style: &Style, is_list: bool, lists_all: bool) -> AnswerWriter {
        let is_brief = is_list && !lists_all && !style.boards;
        AnswerWriter {
            format,
            style: *style,
            is_brief,
            lists_all,
            is_handout: false,
            wants_best_moves: false,
            puzzle: None,
            has_header: false,
            held: Vec::new(),
            students: Arc::default(),
        }
    }

    /// For boards without answers, of which people are then shown nothing else. JSON and CSV keep their fields.
    pub fn for_handout(self, has_no_answers: bool) -> AnswerWriter {
        AnswerWriter {
            is_handout: has_no_answers && !matches!(self.format, Format::Json | Format::Csv),
            ..self
        }
    }

    pub fn with_best_moves(self, wants_best_moves: bool) -> AnswerWriter {
        AnswerWriter { wants_best_moves, ..self }
    }

    /// The output for the next answers, in pieces.
    pub fn write<T: Finding>(&mut self, answers: &[Answer<T>]) -> Vec<Vec<u8>> {
        let mut pieces = Vec::new();
        let are_alike = |left: &Answer<T>, right: &Answer<T>| match (&left.result, &right.result) {
            (Ok(left), Ok(right)) => left.has_puzzle_of(right),
            (left, right) => left.is_err() && right.is_err(),
        };
        for alike in answers.chunk_by(are_alike) {
            let puzzle =
                alike[0].result.as_ref().ok().map(|first| first.puzzle(self.style.notation));
            if let Some(puzzle) = puzzle.filter(|puzzle| self.puzzle.as_ref() != Some(puzzle)) {
                // In a list it is a comment, so that the list can be read back as a file of boards.
                let opening = if self.is_brief { "# " } else { "" };
                pieces.extend(
                    (self.format == Format::Text)
                        .then(|| format!("{opening}{}\n", puzzle.heading()).into()),
                );
                self.puzzle = Some(puzzle);
            }
            if self.format == Format::Latex {
                let records: Vec<_> =
                    alike.iter().map(|answer| self.record(&self.row(answer))).collect();
                self.held.extend(records);
                continue;
            }
            if self.format != Format::Text && !std::mem::replace(&mut self.has_header, true) {
                pieces.push(self.format.header(&self.record(&self.row(&alike[0]))));
            }
            pieces.push(self.rows(alike));
        }
        pieces
    }

    /// For answers that are all of this puzzle, so that the row of an error has its columns even if it is the first.
    pub fn of_puzzle(self, puzzle: &Arc<Description>) -> AnswerWriter {
        AnswerWriter { puzzle: (self.format != Format::Text).then(|| puzzle.clone()), ..self }
    }

    /// What follows the last answer.
    pub fn closing(self) -> String {
        into_text(self.format.table(self.held))
    }

    fn student(&self, row: &AnswerRow) -> Option<&str> {
        self.students.get(narrow::<usize>(row.line).checked_sub(1)?).map(String::as_str)
    }

    fn row<'a>(&self, Answer { line, result, time }: &'a Answer<impl Finding>) -> AnswerRow<'a> {
        let puzzle = || self.puzzle.as_ref().expect("a sound answer has set it");
        let result =
            result.as_ref().map(|finding| finding.described(puzzle(), self.style.notation));
        AnswerRow { line: *line, time: *time, result }
    }

    fn rows<T: Finding>(&self, answers: &[Answer<T>]) -> Vec<u8> {
        let is_plain = self.students.is_empty()
            && self.is_brief
            && !self.wants_best_moves
            && !self.style.timing;
        let write = |answers: &[Answer<T>]| match self.format {
            Format::Text => {
                let mut text = String::new();
                for answer in answers {
                    let mut written = |finding: &T| {
                        is_plain && finding.write_plain_line(self.style.notation, &mut text)
                    };
                    if !answer.result.as_ref().is_ok_and(&mut written) {
                        text += &self.text(&self.row(answer));
                    }
                }
                text.into_bytes()
            }
            format => format.rows(answers.iter().map(|answer| self.record(&self.row(answer)))),
        };
        // The solver's threads write while the others wait for them, so they must work alone.
        if answers.len() < PARALLEL_ROWS || rayon::current_thread_index().is_some() {
            return write(answers);
        }
        parallel::each(answers.chunks(PARALLEL_ROWS / 2), write).concat()
    }

    /// Every answer has every column, so that a table's rows line up.
    fn record(&self, row: &AnswerRow) -> Record {
        let mut record = SolutionFields::new(self, row).0;
        if self.is_handout {
            let has_cost = row.result.as_ref().is_ok_and(|solved| !solved.start.puzzle.is_unit());
            record.0.retain(|(name, _)| {
                ["board", "goal", "student"].contains(&&**name)
                    || (has_cost && name == "cost_model")
            });
        }
        record
    }

    fn text(&self, row: &AnswerRow) -> String {
        let solved @ DescribedSolved { start, solution, run } = match &row.result {
            Ok(solved) => solved,
            Err(error) => {
                let opening = if self.is_brief { "# " } else { "\n" };
                return format!("{opening}error: {}\n", self.style.error_text(error));
            }
        };
        let (board, counts) = (&start.board, run.as_ref().map(|run| run_words(run, &start.puzzle)));
        let student = self.student(row).map(|name| format!("for {}", excerpt(name)));
        let counts = counts
            .into_iter()
            .chain(student)
            .reduce(|counts, student| format!("{counts}; {student}"));
        if solution.is_none() && (self.is_handout || start.unsolvable.is_none()) {
            return format!(
                "{board}{}\n",
                counts.map(|counts| format!("  # {counts}")).unwrap_or_default()
            );
        }
        let seconds = row.time.as_secs_f64();
        let time = if self.style.timing { format!(" ({seconds:.6} s)") } else { String::new() };
        if !self.is_brief {
            return format!("\n{board}{time}\n  {}\n{}", verdict(solved), self.details(solved));
        }
        let best = solution.as_ref().and_then(best_next_move).filter(|_| self.wants_best_moves);
        let remarks: Vec<_> = [verdict(solved)].into_iter().chain(best).chain(counts).collect();
        format!("{board}  # {}{time}\n", remarks.join("; "))
    }

    /// The lines below a solution, where there is room for them.
    fn details(&self, DescribedSolved { start, solution, .. }: &DescribedSolved) -> String {
        let Some(solution) = solution else { return String::new() };
        let mut text = String::new();
        if let Some(best) = best_next_move(solution) {
            text += &format!("  {best}\n");
            text.extend(
                solution.count.map(|count| format!("  {}\n", plural(count, "optimal solution"))),
            );
        }
        for moves in solution.all.iter().flatten().filter(|moves| !moves.is_empty()) {
            text += &format!("    {moves}\n");
        }
        if self.style.boards {
            text += &format!("\n{}", states_text(start, &solution.path));
        }
        text
    }
}

fn best_next_move(solution: &DescribedSolution) -> Option<String> {
    let best = solution.best_moves.as_ref().filter(|best| !best.is_empty())?;
    Some(format!("best next move: {}", best.join(" or ")))
}

pub(super) fn verdict(DescribedSolved { start, solution, .. }: &DescribedSolved) -> String {
    let Some(solution @ DescribedSolution { path, lower_bound, .. }) = solution else {
        return format!("unsolvable: {}", start.unsolvable.as_deref().unwrap_or_default());
    };
    let least = start.puzzle.cost_unit.shown(*lower_bound);
    let proof = match solution.distance() {
        Some(_) => "optimal".into(),
        None if start.puzzle.has_prices() => {
            format!("not proved optimal (none costs less than {least})")
        }
        None => format!("not proved optimal (at least {least} are needed)"),
    };
    let colon = if path.length == 0 { "" } else { ": " };
    format!(
        "{}, {proof}{colon}{}",
        start.puzzle.path_cost(path.length, path.cost),
        path.moves.text()
    )
}

fields! {
    /// What was found for one board.
    pub(crate) SolutionFields(writer: &AnswerWriter, row: &AnswerRow) with {
        let (solved, error) = (row.result.as_ref().ok(), row.result.as_ref().err());
        let start = solved.map(|solved| &solved.start);
        let solution = solved.and_then(|solved| solved.solution.as_ref());
        let reason = start.and_then(|start| start.unsolvable.as_deref());
        let real = |cost| start.map_or(0.0, |start| start.puzzle.cost_unit.real_of(cost));
        let distance = solution.and_then(DescribedSolution::distance).map(real);
        let path = solution.map(|solution| &solution.path);
        let run = solved.and_then(|solved| Some(SampleRun::new(solved.run.as_ref()?, &solved.start.puzzle)));
        let puzzle = writer.puzzle.as_deref();
    } {
        /// The start.
        board: UnlessError<StateText> = start.map(|start| start.board.clone()),
        /// The goal.
        goal: UnlessError<&str> = start.map(|start| &*start.puzzle.goal),
        /// Whether any moves lead to the goal.
        solvable: UnlessError<bool> = start.map(|_| reason.is_none()),
        /// The least cost. It is null for an unsolvable board, and absent if it is not proved.
        distance: Optional<Option<Number>> = reason.map(|_| None).or(distance.map(Some)),
        /// The solution, in the notation that was asked for.
        moves: Optional<Option<String>> = reason.map(|_| None).or(path.map(|path| Some(path.moves.text()))),
        /// Whether it is proved to cost the least.
        optimal: Optional<bool> = solution.map(|_| distance.is_some()),
        /// Every move that starts an optimal solution.
        best_moves: Optional<Vec<String>> = solution.and_then(|solution| solution.best_moves.clone()),
        /// How many optimal solutions there are.
        solutions: Optional<u128> = solution.and_then(|solution| solution.count).map(u128::from),
        /// The single slides of the solution.
        length: Optional<usize> = path.map(|path| path.length),
        /// If the distance is not proved: no solution costs less than this.
        lower_bound: Optional<Number> = solution.filter(|_| distance.is_none()).map(|solution| real(solution.lower_bound)),
        /// Why the board is unsolvable.
        reason: Optional<&str> = reason,
        /// For a bad row of a file, its line.
        line: Optional<u64> = error.map(|_| row.line),
        /// What is wrong with that row.
        error: Optional<String> = error.map(|error| writer.style.error_text(error)),
        run: OnRequest<Flatten<SampleRun>> = run,
        /// With `all`, every optimal solution.
        all_solutions: OnRequest<Optional<Vec<String>>> = writer.lists_all.then(|| solution?.all.clone()),
        /// With `boards`, each board on the way.
        boards: OnRequest<Optional<Vec<StateText>>> =
            writer.style.boards.then(|| start.zip(path).map(|(start, path)| path.states(&start.board))),
        /// With `timing`, how long the answer took.
        seconds: OnRequest<f64> = writer.style.timing.then_some(row.time.as_secs_f64()),
        /// What the solution costs.
        cost: Optional<Number> = path.map(|path| real(path.cost)),
        /// What a move costs.
        cost_model: UnlessError<&str> = start.map(|start| &*start.puzzle.cost_model),
        /// The kind of puzzle, unless its states are classic boards.
        puzzle: OnRequest<&str> = puzzle.and_then(|puzzle| puzzle.puzzle.as_deref()),
        /// In a graph, the nodes from the start to the goal.
        path: OnRequest<Option<Vec<String>>> = start.and_then(|start| states_along(start, path)),
        /// In a sample with `students`, whose question it is.
        student: OnRequest<&str> = writer.student(row),
    }

    /// A sample's search. If that gave up, its counts are those of its limit, and so are left out.
    SampleRun(run: &DescribedRun, puzzle: &Description) with {
        let counts = Some(&run.counts).filter(|counts| counts.outcome != Outcome::GaveUp);
    } {
        /// In a sample with `search`, the nodes that it expanded.
        expanded: Option<u128> = counts.map(|counts| counts.expanded),
        /// The nodes that it generated.
        generated: Option<u128> = counts.map(|counts| counts.generated),
        /// The nodes that it queued.
        queued: Option<u128> = counts.map(|counts| counts.queued),
        /// The single slides of its solution.
        search_length: Option<usize> = run.path.as_ref().map(|path| path.length),
        /// What those cost, unless each costs 1.
        search_cost: OnRequest<Option<Number>> =
            (!puzzle.is_unit()).then(|| run.cost().map(|cost| puzzle.cost_unit.real_of(cost))),
    }
}

/// Where states are the user's own names, which may hold any separator, those along a path that there may be.
pub(super) fn states_along(
    start: &DescribedStart,
    path: Option<&Path>,
) -> Option<Option<Vec<String>>> {
    (start.puzzle.layout == StateLayout::Name).then(|| Some(path?.states(&start.board)))
}

pub(super) fn run_words(
    DescribedRun { counts, path }: &DescribedRun,
    puzzle: &Description,
) -> String {
    let nodes = format!(
        "expanded {}, generated {}, queued {}",
        counts.expanded, counts.generated, counts.queued
    );
    match path {
        _ if counts.outcome == Outcome::GaveUp => "the search gave up".into(),
        Some(path) => format!("{nodes}, finding {}", puzzle.path_cost(path.length, path.cost)),
        None => format!("{nodes}, {}", counts.outcome),
    }
}

/// The states of a path side by side, each under its move.
pub(super) fn states_text(start: &DescribedStart, path: &Path) -> String {
    let numbered = (1..)
        .zip(path.moves.steps())
        .map(|(number, step)| PathStep { name: format!("{number}: {}", step.name), ..step });
    let first = PathStep { name: "start".into(), state: start.board.clone() };
    states_in_rows(start.puzzle.layout, [first].into_iter().chain(numbered))
}
