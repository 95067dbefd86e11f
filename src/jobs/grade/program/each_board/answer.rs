//! Chooses the answer among all that a program has printed about one board.
//!
//! Moves or boards that solve the board can be nothing else, so they come first. Anything else must be labelled, and be the only
//! thing of its kind. The distance is never consulted, so that no reading is chosen for being right.

use super::pattern::AnswerPattern;
use crate::error::{Result, bad_input};
use crate::input::Instance;
use crate::jobs::grade::notation_errors::NotationError;
use crate::jobs::grade::submission::{Reply, Submission};
use crate::jobs::identify::{Counter, Counts};
use crate::jobs::printout::{
    Figure, LineRange, Measure, MoveList, PrintedBoard, PrintedPath, Printout, paths_to, whole_path,
};
use crate::notation::{Notation, Written};
use crate::text::excerpt;
use crate::tiles::Goal;

/// A count that is printed this often, and never falls, shows the search's progress. Its last value is the total.
const PROGRESS_LINES: usize = 5;
/// A program may show the start and the goal without any search.
const ECHOED_BOARDS: usize = 2;

pub(super) struct Answer {
    pub submission: Submission,
    pub counts: Counts,
    pub has_vague_count: bool,
    /// The moves or the length, as a program could give them on one line.
    text: String,
    /// Where each part was found, in words.
    pub sources: Vec<String>,
    /// Whether it can be believed of a program that did not end well.
    pub is_sure: bool,
}

impl Answer {
    pub fn new(
        submission: Submission,
        source: String,
        instance: &Instance,
        notation: Notation,
    ) -> Answer {
        let text = match &submission {
            Submission::Moves { written, .. } => {
                written.text(&instance.board, instance.goal(), notation)
            }
            Submission::Cost(cost) => cost.to_string(),
            _ => "unsolvable".into(),
        };
        Answer {
            submission,
            counts: Counts::default(),
            has_vague_count: false,
            text,
            sources: vec![source],
            is_sure: true,
        }
    }

    /// With its counts.
    pub fn line(&self) -> String {
        let count =
            |counter: Counter| Some(format!(" {}={}", counter.name(), self.counts[counter]?));
        let counts: String = Counter::OF_NODES.into_iter().filter_map(count).collect();
        format!("{}{counts}", self.text).trim().into()
    }
}

/// The error says why the answer is unclear.
pub(super) fn find_answer(
    printout: &Printout,
    pattern: Option<&AnswerPattern>,
    instance: &Instance,
    notation: Notation,
) -> Result<Answer> {
    let mut answer = match pattern.filter(|pattern| pattern.has_answer()) {
        Some(pattern) => {
            match (pattern.answer(printout, instance, notation)?, printout.claim_of_no_solution()) {
                (Some(answer), _) => answer,
                (None, Some(line)) => {
                    Answer::new(Submission::Unsolvable, format!("line {line}"), instance, notation)
                }
                (None, None) => return Err(bad_input!("the pattern matches nothing")),
            }
        }
        None => {
            let reader = Reader { printout, instance, notation, figures: printout.figures() };
            let mut answer = reader.answer()?;
            if pattern.is_none() && answer.counts.is_empty() {
                reader.add_counts(&mut answer);
            }
            answer
        }
    };
    pattern.map_or(Ok(()), |pattern| pattern.add_counts(printout, &mut answer))?;
    Ok(answer)
}

struct Reader<'a> {
    printout: &'a Printout,
    instance: &'a Instance,
    notation: Notation,
    figures: Vec<Vec<Figure>>,
}

/// Moves that were found, as words or as boards.
struct Candidate {
    written: Written,
    lines: LineRange,
    /// Such as `the moves`.
    form: &'static str,
}

impl Reader<'_> {
    fn answer(&self) -> Result<Answer> {
        let Instance { board, .. } = self.instance;
        if let Some(answer) = self.only_line() {
            return Ok(answer);
        }
        let boards = self.printout.boards(board.shape());
        let lists = self.printout.move_lists();
        if let Some(solution) = self.solution(&boards, &lists)? {
            return Ok(self.with_moves(solution));
        }
        let no_solution = self.printout.claim_of_no_solution();
        let stated = self.stated_cost(&boards);
        let has_length =
            stated.as_ref().is_ok_and(|stated| stated.is_some_and(|figure| figure.value > 0));
        if let Some(line) = no_solution.filter(|_| !has_length || !self.instance.is_solvable()) {
            return Ok(self.new_answer(Submission::Unsolvable, format!("line {line}")));
        }
        let stated = stated?;
        // Beside a length that is far from theirs, moves or boards are a trace.
        let is_as_stated = |count: usize| {
            stated.is_none_or(|figure| {
                figure.value.abs_diff(count as u128) <= 1 || !self.instance.problem.cost().is_unit()
            })
        };
        let labelled: Vec<_> = lists
            .iter()
            .filter(|list| list.is_labelled && list.has_directions() && is_as_stated(list.len()))
            .collect();
        if let [list] = labelled[..]
            && let Some(candidate) = self.spelled(list).into_iter().next()
        {
            return Ok(Answer { is_sure: false, ..self.with_moves(candidate) });
        }
        if let Some(figure) = stated {
            let cost = figure.value.try_into().unwrap_or(u64::MAX);
            return Ok(Answer {
                is_sure: figure.vagueness == 0,
                ..self.new_answer(Submission::Cost(cost), source(figure))
            });
        }
        match whole_path(board, &boards) {
            Some(path) => {
                Ok(Answer { is_sure: false, ..self.with_moves(self.with_goal_added(path)) })
            }
            None if self.instance.is_at_goal() => {
                let answer = self.new_answer(
                    Submission::Cost(0),
                    "no moves, since the board is the goal".into(),
                );
                Ok(Answer { is_sure: false, ..answer })
            }
            None if boards.len() > ECHOED_BOARDS => Err(bad_input!(
                "its {} boards make no path, and it has no labelled moves or length",
                boards.len()
            )),
            None => Err(bad_input!("it has no path of boards, and no labelled moves or length")),
        }
    }

    fn new_answer(&self, submission: Submission, source: String) -> Answer {
        Answer::new(submission, source, self.instance, self.notation)
    }

    /// For a program that answers on one line, as it would among many boards.
    fn only_line(&self) -> Option<Answer> {
        let [(number, text)] = self.printout.lines().take(2).collect::<Vec<_>>()[..] else {
            return None;
        };
        let Reply { submission, counts } = Reply::parse(text, self.instance, self.notation).ok()?;
        // With counts in other words, or a board and no more, it is better read as any other output.
        let has_more = counts.is_empty() && !self.figures.is_empty();
        let is_empty =
            matches!(&submission, Submission::Moves { written, .. } if written.len() == 0);
        (!has_more && !is_empty)
            .then(|| Answer { counts, ..self.new_answer(submission, format!("line {number}")) })
    }

    /// Moves that solve the board, or else that would in another notation or to another usual goal.
    fn solution(&self, boards: &[PrintedBoard], lists: &[MoveList]) -> Result<Option<Candidate>> {
        let Instance { board, .. } = self.instance;
        let of_paths = |goal: &Goal| {
            paths_to(goal, board, boards).into_iter().map(of_path).collect::<Vec<_>>()
        };
        // One number is a length, unless the board is one move from the goal.
        let lists = lists.iter().filter(|list| list.has_directions() || list.len() > 1);
        let (mut solving, mut others): (Vec<_>, Vec<_>) =
            lists.flat_map(|list| self.spelled(list)).partition(|candidate| {
                candidate
                    .written
                    .play(board, Some(self.instance.goal()), self.notation)
                    .reaches_goal
            });
        solving.splice(..0, of_paths(self.instance.goal()));
        if solving.is_empty() {
            others.retain(|candidate| {
                candidate.written.len() > 1
                    && NotationError::of_whole(&candidate.written, self.instance, self.notation)
                        .is_some()
            });
            let to_other_goal = self
                .instance
                .problem
                .other_usual_goals()
                .flat_map(|(_, goal)| of_paths(&Goal::Exact(goal)));
            solving = to_other_goal
                .filter(|candidate| candidate.written.len() > ECHOED_BOARDS)
                .chain(others)
                .collect();
        }
        let Some(last) = solving.pop() else { return Ok(None) };
        match solving.iter().find(|other| other.written.len() != last.written.len()) {
            None => Ok(Some(last)),
            Some(other) => Err(bad_input!(
                "it has a solution of {} moves on {}, and one of {} on {}",
                other.written.len(),
                other.lines,
                last.written.len(),
                last.lines
            )),
        }
    }

    fn spelled(&self, list: &MoveList) -> Vec<Candidate> {
        let readings = list
            .spellings()
            .into_iter()
            .filter_map(|text| Written::parse(&text, &self.instance.board).ok());
        readings
            .map(|written| Candidate { written, lines: list.lines, form: "the moves" })
            .collect()
    }

    /// Some programs say that they have reached the goal, and do not show it.
    fn with_goal_added(&self, mut path: PrintedPath) -> Candidate {
        let Instance { board, problem } = self.instance;
        let solves = |&tile: &usize| {
            let written = Written::of_tiles([&path.tiles[..], &[tile]].concat());
            written.play(board, Some(problem.target()), self.notation).reaches_goal
        };
        let Some(last) = (1..board.shape().cells()).find(solves) else { return of_path(path) };
        path.tiles.push(last);
        Candidate { form: "the boards before the goal", ..of_path(path) }
    }

    /// Holds the moves against any length that the program states.
    fn with_moves(&self, Candidate { written, lines, form }: Candidate) -> Answer {
        let count = written.len() as u128;
        let stated: Vec<_> = self.settled(|measure| self.is_length(measure)).collect();
        // A vague label may count the boards of the path, or the steps of the search.
        let differs = |figure: &&Figure| {
            figure.vagueness == 0 || (figure.vagueness == 1 && figure.value != count + 1)
        };
        let claim = stated
            .iter()
            .copied()
            .find(differs)
            .filter(|_| stated.iter().all(|figure| figure.value != count));
        let cost = self
            .settled(|measure| measure == Measure::Cost && !self.is_length(measure))
            .find(|figure| figure.vagueness == 0);
        let [claimed_length, claimed_cost] =
            [claim, cost].map(|figure| figure?.value.try_into().ok());
        let mut answer = self.new_answer(
            Submission::Moves { written, claimed_length, claimed_cost },
            format!("{form} on {lines}"),
        );
        answer.sources.extend(claim.into_iter().chain(cost).map(source));
        // So few boards may be only the start and the goal, which a program can show before it fails.
        answer.is_sure = count >= ECHOED_BOARDS as u128;
        if let Some((_, text)) =
            self.printout.lines().find(|&(number, _)| lines == LineRange::one(number))
            && let Ok(reply) = Reply::parse(text, self.instance, self.notation)
        {
            answer.counts = reply.counts;
        }
        answer
    }

    fn is_length(&self, measure: Measure) -> bool {
        measure == Measure::Count(Counter::Length)
            || (measure == Measure::Cost && self.instance.problem.cost().is_unit())
    }

    /// The figures whose label has one value all through. The others are part of a trace.
    fn settled(&self, is_wanted: impl Fn(Measure) -> bool) -> impl Iterator<Item = &Figure> {
        let is_settled =
            |figures: &&Vec<Figure>| figures.iter().all(|figure| figure.value == figures[0].value);
        self.figures
            .iter()
            .filter(is_settled)
            .filter_map(|figures| figures.last())
            .filter(move |figure| is_wanted(figure.measure))
    }

    /// The figure with the plainest label for what the solution costs.
    fn stated_cost(&self, boards: &[PrintedBoard]) -> Result<Option<&Figure>> {
        let is_unit = self.instance.problem.cost().is_unit();
        let figures =
            self.settled(
                |measure| if is_unit { self.is_length(measure) } else { measure == Measure::Cost },
            );
        // Beside a trace, steps may be those of the search.
        let plainest = plainest(
            figures.filter(|figure| figure.vagueness < 2 || boards.len() <= ECHOED_BOARDS),
        );
        match plainest.iter().find(|figure| figure.value != plainest[0].value) {
            None => Ok(plainest.last().copied()),
            Some(other) => Err(bad_input!(
                "it has {} as {}, and {} as {}",
                plainest[0].value,
                source(plainest[0]),
                other.value,
                source(other)
            )),
        }
    }

    fn add_counts(&self, answer: &mut Answer) {
        let is_progress = |figures: &[Figure]| {
            figures.len() >= PROGRESS_LINES && figures.is_sorted_by_key(|figure| figure.value)
        };
        for counter in Counter::OF_NODES {
            let series =
                self.figures.iter().filter(|figures| figures[0].measure == Measure::Count(counter));
            let (progress, totals): (Vec<_>, Vec<_>) =
                series.partition(|figures| is_progress(figures));
            let figures = match plainest(totals.into_iter().flatten()) {
                totals if totals.is_empty() => {
                    plainest(progress.into_iter().filter_map(|figures| figures.last()))
                }
                totals => totals,
            };
            let Some(&last) = figures.last() else { continue };
            if figures.iter().all(|figure| figure.value == last.value) {
                answer.counts[counter] = Some(last.value);
                answer.has_vague_count |= last.vagueness > 0;
                answer.sources.push(source(last));
            } else {
                answer.sources.push(format!(
                    "no count of {} nodes, since there are {}",
                    counter.name(),
                    figures.len()
                ));
            }
        }
    }
}

fn of_path(PrintedPath { tiles, lines, is_backwards }: PrintedPath) -> Candidate {
    let form = if is_backwards { "the boards, from the goal backwards," } else { "the boards" };
    Candidate { written: Written::of_tiles(tiles), lines, form }
}

/// Those with the least vague labels.
fn plainest<'a>(figures: impl Iterator<Item = &'a Figure>) -> Vec<&'a Figure> {
    let mut figures: Vec<_> = figures.collect();
    let least = figures.iter().map(|figure| figure.vagueness).min();
    figures.retain(|figure| Some(figure.vagueness) == least);
    figures
}

fn source(figure: &Figure) -> String {
    format!("'{}' on {}", excerpt(&figure.label), LineRange::one(figure.line))
}
