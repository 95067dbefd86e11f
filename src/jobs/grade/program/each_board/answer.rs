//! Chooses the answer among all that a program has printed about one board.
//!
//! Moves or boards that solve the board can be nothing else, so they come first. Anything else must be labelled, and be the only
//! thing of its kind. The distance is never consulted, so that no reading is chosen for being right.

use super::pattern::AnswerPattern;
use super::stated::{Stated, source};
use crate::error::{Result, bad_input};
use crate::input::Instance;
use crate::jobs::grade::notation_errors::NotationError;
use crate::jobs::grade::submission::{Reply, Submission};
use crate::jobs::identify::{Counter, Counts};
use crate::jobs::printout::{
    Figure, LineRange, MoveList, PrintedBoard, PrintedPath, Printout, paths_to, whole_path,
};
use crate::notation::{Notation, Written};
use crate::tiles::Goal;

/// A program may show the start and the goal without any search.
pub(super) const ECHOED_BOARDS: usize = 2;
const MOVES: &str = "the moves";
/// An output with one of these does not mean that the board is solved already.
const COMPLAINTS: [&str; 4] = ["error", "invalid", "exception", "usage"];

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
            let reader = Reader {
                printout,
                instance,
                notation,
                stated: Stated::new(printout, &instance.problem),
            };
            let mut answer = reader.answer()?;
            if pattern.is_none() && answer.counts.is_empty() {
                reader.stated.add_counts(&mut answer);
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
    stated: Stated,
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
        let mut lists = self.printout.move_lists();
        // The four directions in a row only explain the moves, unless they solve a board that needs some.
        lists.retain(|list| !list.may_be_legend() || !self.instance.is_at_goal());
        if let Some(solution) = self.solution(&boards, &lists)? {
            return Ok(self.with_moves(solution));
        }
        let stated = self.stated.cost(boards.len());
        if let Some(line) = self.printout.claim_of_no_solution() {
            // A length of 0 goes with that claim, and so does the depth at which a search ran out of boards.
            let is_solution = |figure: &&Figure| figure.value > 0 || self.instance.is_at_goal();
            return match stated
                .ok()
                .flatten()
                .filter(is_solution)
                .filter(|_| self.instance.is_solvable())
            {
                None => Ok(self.new_answer(Submission::Unsolvable, format!("line {line}"))),
                Some(figure) => Err(bad_input!(
                    "line {line} says that there is no solution, but it has {} as {}",
                    figure.value,
                    source(figure)
                )),
            };
        }
        let stated = stated?;
        // Beside a length that is far from theirs, moves or boards are a trace.
        let is_as_stated = |count: usize| {
            stated.is_none_or(|figure| {
                figure.value.abs_diff(count as u128) <= 1 || !self.instance.problem.cost().is_unit()
            })
        };
        let labelled: Vec<_> =
            lists.iter().filter(|list| list.is_labelled && is_as_stated(list.len())).collect();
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
            None if self.instance.is_at_goal() && !self.has_complaint() => {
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

    fn has_complaint(&self) -> bool {
        let text = self.printout.text().to_lowercase();
        COMPLAINTS.iter().any(|word| text.contains(word))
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
        let has_more = counts.is_empty() && !self.stated.is_empty();
        let is_empty =
            matches!(&submission, Submission::Moves { written, .. } if written.len() == 0);
        let is_sure = submission.is_meant_for(self.instance, self.notation)
            || matches!(submission, Submission::Unsolvable);
        (!has_more && !is_empty).then(|| Answer {
            counts,
            is_sure,
            ..self.new_answer(submission, format!("line {number}"))
        })
    }

    /// Moves that solve the board, or else that would in another notation or to another usual goal.
    fn solution(&self, boards: &[PrintedBoard], lists: &[MoveList]) -> Result<Option<Candidate>> {
        let Instance { board, .. } = self.instance;
        let of_paths = |goal: &Goal| {
            paths_to(goal, board, boards).into_iter().map(of_path).collect::<Vec<_>>()
        };
        let (mut solving, mut others): (Vec<_>, Vec<_>) =
            lists.iter().flat_map(|list| self.spelled(list)).partition(|candidate| {
                candidate
                    .written
                    .play(board, Some(self.instance.goal()), self.notation)
                    .reaches_goal
            });
        // A block of lines is one list only if no part of it is the solution.
        let spans: Vec<_> = solving.iter().map(|candidate| candidate.lines).collect();
        solving.retain(|Candidate { lines, .. }| {
            let later = &spans[spans.partition_point(|other| other.last < lines.first)..];
            !later
                .iter()
                .take_while(|other| other.last <= lines.last)
                .any(|&other| lines.surrounds(other))
        });
        let paths = of_paths(self.instance.goal());
        if let Some(path) = paths.last().filter(|_| solving.is_empty())
            && let Some(list) = self.contradicting(path, lists)?
        {
            return Ok(Some(list));
        }
        solving.splice(..0, paths);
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

    /// Where boards solve the puzzle and no list of moves does, a labelled list may still be what the program gives as its answer.
    /// Letters that name the tile's motion agree with the boards.
    fn contradicting(&self, path: &Candidate, lists: &[MoveList]) -> Result<Option<Candidate>> {
        let is_rival = |list: &&MoveList| {
            list.is_labelled
                && list.len() > 1
                && (list.lines.first == list.lines.last || list.len() == path.written.len())
        };
        let [list] = lists.iter().filter(is_rival).collect::<Vec<_>>()[..] else { return Ok(None) };
        let Some(moves) = self.spelled(list).into_iter().next() else { return Ok(None) };
        match NotationError::find(&moves.written, self.instance, self.notation) {
            Some(NotationError::Letters(_)) => Ok(None),
            Some(_) => Ok(Some(moves)),
            None => Err(bad_input!(
                "its boards on {} reach the goal, but its moves on {} do not",
                path.lines,
                moves.lines
            )),
        }
    }

    fn spelled(&self, list: &MoveList) -> Vec<Candidate> {
        let readings = list
            .spellings()
            .into_iter()
            .filter_map(|text| Written::parse(&text, &self.instance.board).ok());
        readings.map(|written| Candidate { written, lines: list.lines, form: MOVES }).collect()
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
        let claims = [self.stated.other_length(written.len()), self.stated.price()];
        let [claimed_length, claimed_cost] = claims.map(|figure| figure?.value.try_into().ok());
        // So few boards may be only the start and the goal, which a program can show before it fails.
        let is_sure = form == MOVES || written.len() >= ECHOED_BOARDS;
        let submission = Submission::Moves { written, claimed_length, claimed_cost };
        let mut answer =
            Answer { is_sure, ..self.new_answer(submission, format!("{form} on {lines}")) };
        answer.sources.extend(claims.into_iter().flatten().map(source));
        if let Some((_, text)) =
            self.printout.lines().find(|&(number, _)| lines == LineRange::one(number))
            && let Ok(reply) = Reply::parse(text, self.instance, self.notation)
        {
            answer.counts = reply.counts;
        }
        answer
    }
}

fn of_path(PrintedPath { tiles, lines, is_backwards }: PrintedPath) -> Candidate {
    let form = if is_backwards { "the boards, from the goal backwards," } else { "the boards" };
    Candidate { written: Written::of_tiles(tiles), lines, form }
}
