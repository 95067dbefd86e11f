//! The output of one run of a program, and which of its lines answer which boards.
//!
//! A program may print lines that are no answers, and may leave a board out. Moves that solve a board can
//! be meant for no other, so they fix the place of the lines around them.

use crate::error::{Result, bad_input};
use crate::heuristic::user::Questions;
use crate::input::Instance;
use crate::jobs::grade::grader::Grader;
use crate::jobs::grade::program::StopReason;
use crate::jobs::grade::submission::Submission;
use crate::jobs::printout::Printout;
use crate::limits::MAX_ON_DEMAND_CELLS;
use crate::text::{excerpt, grouped};
use std::cmp::Ordering;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

/// How many lines that could be answers are looked through for a board's own. A program may print each
/// board of its path, so the look goes far until that has proved in vain.
const FAR_LINES: usize = 1000;
const NEAR_LINES: usize = 3;
/// How many boards in a row a program may leave out.
const MAX_LEFT_OUT: usize = 2;
/// This many right lengths in a row suggest which boards they are for.
const TELLING_LENGTHS: usize = 3;
/// How many lines that are no answers may be held, and how much memory all lines may take.
const MAX_HELD_STRAYS: usize = 100_000;
const MAX_HELD_BYTES: usize = 256 << 20;

/// The way out for a program that prints more than its answers.
pub(super) const ONE_BOARD_A_RUN: &str = "have it run once for each board, with --input '{board}'";

/// A user's solver, which can be started again.
pub(crate) trait GradedProgram {
    /// How messages call it.
    fn name(&self) -> &str;

    /// Stops any earlier run.
    fn start(&mut self, questions: Questions) -> Result<()>;

    /// False if its next line will take long enough for a person to notice.
    fn has_output_soon(&mut self) -> bool;

    /// Its next line, which may be no text.
    fn listen(&mut self) -> Result<Result<String>, StopReason>;

    /// Begins the time limit anew, since it may have answered. Other output buys it no time.
    fn renew_patience(&mut self);

    /// Lets it end after its last answer, and gives whatever else it has written.
    fn remaining_output(&mut self) -> Vec<String>;
}

/// The boards of a job that are sound, by their place among those.
pub(super) type InstanceList = Arc<dyn Fn(u64) -> Option<Instance> + Send + Sync>;

pub(super) struct OutputLine {
    /// From 1, in its run.
    pub number: u64,
    pub text: String,
    could_be_answer: bool,
}

/// What the next line is to the next board.
pub(super) enum LineRole {
    Answer,
    /// It is the first of this many lines that are no answers.
    Strays(usize),
    /// It answers a later board.
    TooLate,
}

pub(super) struct Transcript {
    instances_by_place: InstanceList,
    /// The boards that it was sent and has not answered.
    pub unanswered: Range<u64>,
    /// Those that have come and have not been taken.
    lines: VecDeque<OutputLine>,
    held_bytes: usize,
    held_answers: usize,
    heard: u64,
    pub stop_reason: Option<StopReason>,
    look_ahead: usize,
    /// Whether a line was taken as an answer for no other reason than its place.
    has_doubtful_answer: bool,
}

/// What it takes to wait for lines, and to weigh them.
pub(super) struct Participants<'a, 'b> {
    pub program: &'a mut dyn GradedProgram,
    pub grader: &'a mut Grader<'b>,
}

impl Transcript {
    pub fn start(
        program: &mut dyn GradedProgram,
        instances_by_place: &InstanceList,
        boards: Range<u64>,
    ) -> Result<Transcript> {
        let source = Arc::clone(instances_by_place);
        program
            .start(Box::new(boards.clone().map_while(move |place| Some(source(place)?.board))))?;
        let instances_by_place = Arc::clone(instances_by_place);
        Ok(Transcript {
            instances_by_place,
            unanswered: boards,
            lines: VecDeque::new(),
            held_bytes: 0,
            held_answers: 0,
            heard: 0,
            stop_reason: None,
            look_ahead: FAR_LINES,
            has_doubtful_answer: false,
        })
    }

    /// The line this many places after the next, once it has come.
    pub fn wait_for(
        &mut self,
        place: usize,
        participants: &mut Participants,
    ) -> Result<Option<&OutputLine>> {
        while self.lines.len() <= place && self.stop_reason.is_none() {
            if !participants.program.has_output_soon() {
                participants.grader.sink.flush()?;
            }
            match participants.program.listen() {
                Ok(line) => self.hold(line, participants),
                Err(stop_reason) => self.stop_reason = Some(stop_reason),
            }
        }
        Ok(self.lines.get(place))
    }

    fn hold(&mut self, line: Result<String>, participants: &mut Participants) {
        let instance = self.instance(0).expect("a line is awaited for some board");
        let could_be_answer = line.as_ref().is_ok_and(|text| {
            !text.trim().is_empty() && participants.grader.read(text, &instance).is_ok()
        });
        // A program that prints numbers for ever gets the time of its boards, and no more.
        if could_be_answer
            && (self.held_answers as u64) < self.unanswered.end - self.unanswered.start
        {
            participants.program.renew_patience();
        }
        let text = line.unwrap_or_else(|fault| format!("({fault})"));
        self.heard += 1;
        self.held_bytes += text.len();
        self.held_answers += usize::from(could_be_answer);
        self.lines.push_back(OutputLine { number: self.heard, text, could_be_answer });
    }

    pub fn take(&mut self) -> Option<OutputLine> {
        let line = self.lines.pop_front()?;
        self.held_bytes -= line.text.len();
        self.held_answers -= usize::from(line.could_be_answer);
        Some(line)
    }

    /// Waits for a line that could be an answer.
    pub fn has_any_answer(&mut self, participants: &mut Participants) -> Result<bool> {
        while self.held_answers == 0
            && !self.is_full()
            && self.wait_for(self.lines.len(), participants)?.is_some()
        {}
        Ok(self.held_answers > 0)
    }

    fn is_full(&self) -> bool {
        self.lines.len() - self.held_answers >= MAX_HELD_STRAYS
            || self.held_bytes + self.lines.len() * size_of::<OutputLine>() > MAX_HELD_BYTES
    }

    /// Whether the next line is a bare number, and the one after it has moves that solve the next board.
    pub fn is_number_before_moves(&mut self, participants: &mut Participants) -> Result<bool> {
        Ok(self.lines[0].text.trim().parse::<u64>().is_ok()
            && !self.solves(0, 0, participants)
            && self.wait_for(1, participants)?.is_some_and(|line| line.could_be_answer)
            && self.solves(1, 0, participants))
    }

    /// For a next line that has come, and is not the optimal answer to the next board.
    pub fn role_of_next(&mut self, participants: &mut Participants) -> Result<LineRole> {
        if self.solves(0, 0, participants)
            || (self.held_answers == 0 && self.has_line_for_each_board())
        {
            return Ok(LineRole::Answer);
        }
        if let Some(rows) = self.rows_of_grid(participants)? {
            return Ok(LineRole::Strays(rows));
        }
        let could_be_answer = self.lines[0].could_be_answer;
        // A list of moves is a wrong answer for an unsolvable board, whatever follows it.
        let may_be_empty = self
            .instance(0)
            .is_some_and(|next| next.is_at_goal() || (!next.is_solvable() && !could_be_answer));
        let mut candidates = Vec::new();
        for place in 1.. {
            if place >= self.lines.len() && self.is_full() {
                break;
            }
            let Some(line) = self.wait_for(place, participants)? else { break };
            if may_be_empty && line.text.trim().is_empty() {
                return Ok(LineRole::Strays(place));
            }
            if !line.could_be_answer {
                continue;
            }
            let is_own = self.solves(place, 0, participants);
            // The same board may be in the list twice.
            if (could_be_answer || !is_own) && self.solves(place, place, participants) {
                return Ok(LineRole::Answer);
            }
            if is_own {
                self.look_ahead = FAR_LINES;
                return Ok(LineRole::Strays(place));
            }
            candidates.push(place);
            if self.solves_later_board(place, participants) {
                break;
            }
            if candidates.len() == self.look_ahead {
                self.look_ahead = NEAR_LINES;
                break;
            }
        }
        match candidates.first() {
            _ if could_be_answer => self.role_of_possible_answer(participants),
            Some(1)
                if self.is_right(1, 1, participants)? && !self.is_right(1, 0, participants)? =>
            {
                Ok(LineRole::Answer)
            }
            _ if self.has_line_for_each_board() => Ok(LineRole::Answer),
            Some(&place) => Ok(LineRole::Strays(place)),
            None if self.stop_reason.is_some() => Ok(LineRole::Strays(self.lines.len())),
            None => Err(bad_input!(
                "{} wrote {} lines with no answer among them, from '{}' on: write all else to standard error, or {ONE_BOARD_A_RUN}",
                participants.program.name(),
                grouped(self.lines.len() as u64),
                excerpt(&self.lines[0].text)
            )),
        }
    }

    /// How many lines from the next on are the rows of a board, if they are.
    fn rows_of_grid(&mut self, participants: &mut Participants) -> Result<Option<usize>> {
        let shape = self.instance(0).expect("a line is awaited for some board").board.shape();
        let numbers = self.lines[0]
            .text
            .split(|sign: char| !sign.is_ascii_digit())
            .filter(|digits| !digits.is_empty());
        let may_be_row = (shape.columns() - 1..=shape.columns()).contains(&numbers.count());
        if !may_be_row || self.wait_for(shape.rows() - 1, participants)?.is_none() {
            return Ok(None);
        }
        let text: String =
            self.lines.iter().take(shape.rows()).map(|line| format!("{}\n", line.text)).collect();
        let boards = Printout::new(&text).boards(shape);
        Ok(boards
            .iter()
            .any(|printed| printed.lines.first < printed.lines.last)
            .then_some(shape.rows()))
    }

    fn role_of_possible_answer(&mut self, participants: &mut Participants) -> Result<LineRole> {
        if self.solves_later_board(0, participants) {
            return Ok(LineRole::TooLate);
        }
        if self.has_doubtful_answer || self.is_right(0, 0, participants)? {
            return Ok(LineRole::Answer);
        }
        // Lengths that are a little too long often fit the neighbouring boards by chance. So a shift is believed
        // only while the program has been right, and only if its answers are too many or too few.
        let count = self.compare_answers_with_boards(participants)?;
        if count.is_ne() {
            if self.are_lengths_shifted(1, 0, participants)? {
                return Ok(LineRole::Strays(1));
            }
            if self.are_lengths_shifted(0, 1, participants)? {
                return Ok(LineRole::TooLate);
            }
            self.require_known_pairing(count, participants)?;
        }
        self.has_doubtful_answer = true;
        Ok(LineRole::Answer)
    }

    /// Whether the lines from `line` on have the lengths of the boards from `board` on, and not those of their own.
    fn are_lengths_shifted(
        &self,
        line: usize,
        board: usize,
        participants: &mut Participants,
    ) -> Result<bool> {
        let mut are_in_step = true;
        for step in 0..TELLING_LENGTHS {
            if !self.is_right(line + step, board + step, participants)? {
                return Ok(false);
            }
            are_in_step &= self.is_right(step + 1, step + 1, participants)?;
        }
        Ok(!are_in_step)
    }

    /// Waits for the end, or for more answers than there are boards.
    fn compare_answers_with_boards(&mut self, participants: &mut Participants) -> Result<Ordering> {
        let boards = self.unanswered.end - self.unanswered.start;
        while self.held_answers as u64 <= boards
            && !self.is_full()
            && self.wait_for(self.lines.len(), participants)?.is_some()
        {}
        if self.has_line_for_each_board() {
            return Ok(Ordering::Equal);
        }
        Ok((self.held_answers as u64).cmp(&boards))
    }

    /// Where lengths are too many or too few, any one of them may be a stray or be left out, and all after it would be
    /// misjudged. A crash explains too few, and among equal lengths it does not matter which is the stray.
    fn require_known_pairing(&self, count: Ordering, participants: &Participants) -> Result<()> {
        let mut lengths = Vec::new();
        for line in 0..self.lines.len() {
            match self.submission(line, 0, participants) {
                Some((Submission::Cost(length), _)) => lengths.push(length),
                Some((Submission::Unsolvable, _)) | None => {}
                // Moves show their own board.
                Some(_) => return Ok(()),
            }
        }
        let (amount, is_unclear) = match count {
            Ordering::Less => ("fewer", lengths.len() > 1 && self.has_ended_well()),
            _ => ("more", lengths.windows(2).any(|pair| pair[0] != pair[1])),
        };
        if is_unclear && self.instance(1).is_some() {
            return Err(bad_input!(
                "{} wrote {amount} lengths than it was given boards, so from line {} on they cannot be paired: write one line for each board, such as gave-up, and all else to standard error",
                participants.program.name(),
                self.lines[0].number
            ));
        }
        Ok(())
    }

    fn has_ended_well(&self) -> bool {
        matches!(self.stop_reason, Some(StopReason::Ended(None)))
    }

    /// Whether it has ended well, with as many lines left as boards.
    fn has_line_for_each_board(&self) -> bool {
        self.has_ended_well()
            && self.lines.len() as u64 == self.unanswered.end - self.unanswered.start
    }

    /// The board this many places after the next.
    fn instance(&self, place: usize) -> Option<Instance> {
        (self.instances_by_place)(self.unanswered.clone().nth(place)?)
    }

    fn submission(
        &self,
        line: usize,
        board: usize,
        participants: &Participants,
    ) -> Option<(Submission, Instance)> {
        let line = self.lines.get(line).filter(|line| line.could_be_answer)?;
        let instance = self.instance(board)?;
        Some((participants.grader.read(&line.text, &instance).ok()?.submission, instance))
    }

    fn solves(&self, line: usize, board: usize, participants: &Participants) -> bool {
        self.submission(line, board, participants).is_some_and(|(submission, instance)| {
            submission.is_meant_for(&instance, participants.grader.job.notation)
        })
    }

    /// Too many lines solve the goal itself for that to show anything.
    fn solves_later_board(&self, line: usize, participants: &Participants) -> bool {
        let needs_moves =
            |&board: &usize| self.instance(board).is_some_and(|later| !later.is_at_goal());
        (1..=MAX_LEFT_OUT).filter(needs_moves).any(|board| self.solves(line, board, participants))
    }

    /// Whether a line has a board's length, where a table gives that at once, or rightly calls it unsolvable.
    fn is_right(&self, line: usize, board: usize, participants: &mut Participants) -> Result<bool> {
        Ok(match self.submission(line, board, participants) {
            Some((Submission::Unsolvable, instance)) => !instance.is_solvable(),
            Some((Submission::Cost(length), Instance { board, problem }))
                if board.shape().cells() <= MAX_ON_DEMAND_CELLS =>
            {
                participants.grader.solver.known_distance(&board, &problem)?.map(u64::from)
                    == Some(length)
            }
            _ => false,
        })
    }
}
