//! What a student is told: what is wrong, the smallest board that shows it, and what to try.

use super::programs::ProgramRows;
use crate::domain::StateLayout;
use crate::heuristic::values::decimal;
use crate::jobs::grade::{
    CountsFinding, Credit, Departure, Graded, Mark, OtherReading, Overestimate, SEARCH_FAULT_SHARE,
    Standing, Verdict,
};
use crate::jobs::identify::{Counter, Fault, Witness};
use crate::jobs::printout::shortened;
use crate::notation::Notation;
use crate::report::board_svg;
use crate::report::formats::{Grid, html_document};
use crate::report::state_svg;
use crate::report::words::{listed, plural};
use crate::search::Key;
use crate::text::grouped;
use crate::tiles::Board;
use maud::html;

/// A page lists this many boards, the wrong ones first.
const SHOWN_BOARDS: usize = 50;

pub(super) struct Feedback {
    /// The verdict and what was found, in sentences.
    pub summary: Vec<String>,
    pub mistakes: Vec<Mistake>,
}

pub(super) struct Mistake {
    what: &'static str,
    /// The smallest board that is known to show it.
    example: Option<Example>,
    /// What the compiler said.
    complaint: Option<String>,
    remedy: &'static str,
}

struct Example {
    board: Board,
    distance: u32,
    /// What happens on it.
    text: String,
}

impl Feedback {
    pub fn new(program: &ProgramRows) -> Feedback {
        let faults = &program.diagnosis.faults;
        let has = |wanted: &[Fault]| faults.iter().any(|fault| wanted.contains(fault));
        // These two follow from others, which say more.
        let is_told = |&&fault: &&Fault| match fault {
            Fault::Overestimates => !has(&[Fault::CountsBlank, Fault::CountsPairs]),
            Fault::NotOptimal => !faults.iter().any(|fault| fault.is_in_search()),
            _ => true,
        };
        let mistake = |&fault: &Fault| {
            let (what, remedy) = advice(fault);
            let reason =
                program.rows.first().and_then(|row| row.result.as_ref().ok()?.reason.clone());
            match fault {
                Fault::DoesNotBuild => Mistake { what, example: None, complaint: reason, remedy },
                _ => Mistake { what, example: example(program, fault), complaint: None, remedy },
            }
        };
        Feedback {
            summary: summary(program),
            mistakes: faults.iter().filter(is_told).map(mistake).collect(),
        }
    }

    /// As plain text.
    pub fn text(&self) -> String {
        let mut text = self.summary.join(" ") + "\n";
        for Mistake { what, example, complaint, remedy } in &self.mistakes {
            text += &format!("\nWhat is wrong: {what}\n");
            text.extend(example.iter().map(|Example { board, text, .. }| {
                format!("It shows on the board {board}. {text}\n")
            }));
            text.extend(complaint.iter().map(|complaint| format!("{complaint}\n")));
            text += &format!("What to try: {remedy}\n");
        }
        text
    }
}

/// A page that names no other student.
pub(super) fn page(program: &ProgramRows, mark: &Mark) -> String {
    let Feedback { summary, mistakes } = Feedback::new(program);
    let title = match program.diagnosis.student {
        Some(_) => format!("Feedback for {}", program.label()),
        None => "Feedback on your program".into(),
    };
    let problem = program.rows.iter().find_map(|row| Some(&row.instance.as_ref()?.problem));
    let mut rows: Vec<_> = program.rows.iter().zip(&mark.credits).collect();
    if rows.len() > SHOWN_BOARDS {
        rows.sort_by_key(|&(_, &credit)| credit == Credit::Right);
    }
    let mut grid = Grid::new(2, ["board", "result", "shortest", "yours"]);
    for &(row, &credit) in rows.iter().take(SHOWN_BOARDS) {
        let grade = row.result.as_ref().ok();
        let [shortest, own] = [
            grade.and_then(|grade| grade.distance.map(u64::from)),
            grade.and_then(|grade| grade.cost),
        ]
        .map(|figure| figure.map_or("–".into(), grouped));
        grid.row(board_of(row), [result_in_words(row, credit).into(), shortest, own]);
    }
    html_document(
        &title,
        html! {
            header {
                div { h1 { (title) } p.lead { "Mark: " (mark.points) " of " (mark.out_of) @if mark.needs_review { ", until your teacher has looked at it" } } }
                @if let Some(problem) = problem { div.goal { (state_svg(StateLayout::Grid, &problem.target().drawn())) "The goal" } }
            }
            main {
                p { (summary.join(" ")) }
                @for Mistake { what, example, complaint, remedy } in &mistakes { section.mistake {
                    h2 { "What is wrong" }
                    p { (what) }
                    @if let Some(Example { board, text, .. }) = example {
                        h3 { "The smallest board that shows it" }
                        div.start { (board_svg(board)) p { strong { (board) } br; (text) } }
                    }
                    @if let Some(complaint) = complaint { pre { (complaint) } }
                    h3 { "What to try" }
                    p { (remedy) }
                } }
                @if let Some(output) = program.rows.iter().find_map(|row| row.unclear_output()) {
                    h2 { "What could not be read" }
                    p { "No answer could be made out in this output. Print the moves of your solution, or a line such as “Number of moves: 12”." }
                    pre { (output.replace(" ⏎ ", "\n")) }
                }
                h2 { "Your boards" }
                (grid.html())
                @if rows.len() > SHOWN_BOARDS { p.note { "And " (plural((rows.len() - SHOWN_BOARDS) as u64, "more board")) "." } }
            }
            footer { p.note { "A board is written row by row, with 0 for the blank. " (rule()) } }
        },
    )
}

pub(super) fn rule() -> String {
    format!(
        "Each board is worth the same, and a mistake in the search itself takes {}% from what the boards have earned.",
        100.0 * SEARCH_FAULT_SHARE
    )
}

pub(super) fn board_of(row: &Graded) -> String {
    row.instance
        .as_ref()
        .map_or_else(|| format!("line {}", row.line), |instance| instance.board.to_string())
}

pub(super) fn result_in_words(row: &Graded, credit: Credit) -> &'static str {
    let Ok(grade) = &row.result else {
        return if credit == Credit::LeftOut { "not counted" } else { "not read" };
    };
    match (credit, grade.verdict, grade.fault) {
        (Credit::Right, ..) => "right",
        (_, Verdict::Suboptimal, _) => "too long",
        (_, Verdict::Illegal, _) => "illegal move",
        (.., Some(Fault::Stalls)) => "too slow",
        (.., Some(Fault::OutOfMemory)) => "out of memory",
        (.., Some(Fault::NoAnswer | Fault::TooMuchOutput | Fault::DoesNotBuild)) => "no answer",
        _ => "wrong",
    }
}

fn summary(program: &ProgramRows) -> Vec<String> {
    let diagnosis = program.diagnosis;
    let mut sentences =
        Vec::from_iter(diagnosis.other_reading.as_ref().map(|reading| match reading {
            OtherReading::Goal { goal, .. } => {
                format!("Your answers would be right if the goal were {goal}.")
            }
            OtherReading::Notation(notation) => {
                format!("Your answers would be right if {}.", notation.meaning())
            }
        }));
    sentences.push(match diagnosis.standing {
        Standing::Correct => "Your program is correct on everything that was checked.".into(),
        Standing::Faulty if diagnosis.other_reading.is_some() => "That is not what the assignment asks for.".into(),
        Standing::Faulty => "Your program has something to put right.".into(),
        Standing::Incomplete => "No mistake was seen, but a part of your work is missing or could not be checked.".into(),
        Standing::Unexplained => {
            "No mistake was seen in your answers, but your node counts could not be matched to a correct search. Check what your program counts.".into()
        }
        Standing::OtherConvention if diagnosis.departures.is_empty() => "Your search works, but it does not always find the shortest solution.".into(),
        Standing::OtherConvention => {
            let ways: Vec<_> = diagnosis.departures.iter().map(|&departure| departure_in_words(departure).into()).collect();
            format!("Your search works, but it differs from the one that was asked for in {}.", listed(&ways, "and"))
        }
    });
    // A band that fits only if the counter is another one is too weak to tell a student.
    let is_guess = matches!(&diagnosis.finding, CountsFinding::InBand { fit, .. } if fit.counting.is_misnamed());
    if let Some(search) = program.search_in_words().filter(|_| !is_guess) {
        sentences.push(format!("Your node counts are those of {search}."));
    }
    if let [first, ..] = &diagnosis.unjudged.missing_boards[..] {
        sentences.push(format!(
            "You gave no answer for {}, such as {first}.",
            plural(diagnosis.unjudged.missing_boards.len() as u64, "board")
        ));
    }
    sentences
}

pub(super) fn departure_in_words(departure: Departure) -> &'static str {
    match departure {
        Departure::Algorithm => "its algorithm",
        Departure::Key(Key::Order) => "the order in which it tries moves",
        Departure::Key(Key::Prune) => "how it treats a board that it has met before",
        Departure::Key(Key::Test) => "when it tests for the goal",
        Departure::Key(Key::Ties) => "how it breaks ties",
        Departure::Key(Key::Heuristic) => "its heuristic",
        Departure::Key(Key::Limit) => "its depth limit",
        Departure::Key(Key::Weight) => "the weight of its heuristic",
        Departure::Key(_) => "one of its settings",
    }
}

fn example(program: &ProgramRows, fault: Fault) -> Option<Example> {
    let diagnosis = program.diagnosis;
    if let Some(Overestimate { board, value, distance }) = &diagnosis.overestimate
        && matches!(fault, Fault::CountsBlank | Fault::Overestimates)
    {
        let text = format!(
            "{} gives {} here, but the board is only {} from the goal.",
            if fault == Fault::CountsBlank {
                "A heuristic that counts the blank"
            } else {
                "Your heuristic"
            },
            decimal(*value),
            plural(*distance, "move")
        );
        return Some(Example { board: board.clone(), distance: *distance, text });
    }
    let shown_as = if fault.is_in_search() { Fault::NotOptimal } else { fault };
    let has_fault = |row: &&&Graded| {
        !row.run.as_ref().is_some_and(|run| run.is_skipped)
            && row.result.as_ref().is_ok_and(|grade| {
                grade.fault == Some(shown_as)
                    || (fault == Fault::OtherGoal && grade.fault.is_some())
            })
    };
    let of_rows = program
        .rows
        .iter()
        .filter(has_fault)
        .filter_map(|row| example_of(row, what_happened(row)?));
    let witness = match &diagnosis.finding {
        CountsFinding::Fit { convention, .. } if shown_as == Fault::NotOptimal => {
            convention.witness.as_ref()
        }
        _ => None,
    };
    let of_witness = witness.and_then(|witness| match witness {
        &Witness::Found { ref board, distance, length } => {
            let text = format!(
                "A search like yours takes {length} moves here, where {distance} are enough."
            );
            Some(Example { board: board.clone(), distance, text })
        }
        Witness::NoneWithin(_) => None,
    });
    let of_counts = || {
        program
            .rows
            .iter()
            .filter(|_| fault.is_in_search())
            .filter_map(|row| example_of(row, odd_count(row)?))
    };
    of_rows
        .chain(of_witness)
        .min_by_key(|example| example.distance)
        .or_else(|| of_counts().min_by_key(|example| example.distance))
}

fn example_of(row: &Graded, text: String) -> Option<Example> {
    let distance = row.result.as_ref().ok()?.distance.unwrap_or(u32::MAX);
    Some(Example { board: row.instance.as_ref()?.board.clone(), distance, text })
}

/// What is wrong with one answer, in a sentence.
pub(super) fn what_happened(row: &Graded) -> Option<String> {
    let (grade, instance) = row.result.as_ref().ok().zip(row.instance.as_ref())?;
    let size = |cost: u64| instance.problem.described(Notation::Blank).amount(&grouped(cost));
    Some(match (grade.verdict, grade.cost.zip(grade.distance), &grade.reason) {
        (Verdict::Optimal | Verdict::CountsOnly, ..) => return None,
        (Verdict::Suboptimal, Some((cost, distance)), _) => {
            let wasted = grade
                .first_wasted_move
                .map(|first| format!(" It leaves the shortest way at move {first}."));
            format!(
                "Your solution takes {}, and the shortest takes {}.{}",
                size(cost),
                size(distance.into()),
                wasted.unwrap_or_default()
            )
        }
        (.., None) => "There is a shorter solution than yours.".into(),
        _ if let Some(reading) = OtherReading::of_moves(grade, &instance.board) => match reading {
            OtherReading::Goal { goal, .. } => {
                format!("Your moves end at {goal}, which is not the goal.")
            }
            OtherReading::Notation(notation) => {
                format!("Your moves solve it only if {}.", notation.meaning())
            }
        },
        _ if grade.notation_error.is_some() => {
            let read = row
                .answer
                .as_deref()
                .and_then(|answer| answer.split(' ').next())
                .map(|moves| format!(", {},", shortened(moves)));
            let slip = if grade.fault == Some(Fault::Reversed) {
                "only if they are read backwards"
            } else {
                "but for one move too many or too few"
            };
            format!("Your moves{} solve it {slip}.", read.unwrap_or_default())
        }
        (_, Some((cost, distance)), _) if grade.length.is_none() => {
            format!(
                "Your program says {}, but the shortest solution takes {}.",
                size(cost),
                size(distance.into())
            )
        }
        (.., Some(reason)) => {
            let first = reason.lines().next()?;
            format!("{}{}.", first[..1].to_uppercase(), first[1..].trim_end_matches('.'))
        }
    })
}

fn odd_count(row: &Graded) -> Option<String> {
    let check = row.check.as_ref().filter(|check| !check.is_match)?;
    Counter::OF_NODES.into_iter().find_map(|counter| {
        let (own, right) = (row.counts[counter]?, super::right_count(row, check, counter)?);
        Some(format!(
            "Your program has {} nodes {} here, and the search that was asked for has {right}.",
            grouped(own),
            counter.name()
        ))
    })
}

/// What is wrong, and what to try.
fn advice(fault: Fault) -> (&'static str, &'static str) {
    match fault {
        Fault::CountsBlank => (
            "Your heuristic counts the blank as if it were a tile. It can then be higher than the true number of moves, and A* may miss the shortest solution.",
            "Skip the blank when you add up the tiles. On a board that is one move from the goal, your heuristic should give 1.",
        ),
        Fault::CountsPairs => (
            "Your linear conflicts add 2 for each pair of tiles in the wrong order. That is too much, since one tile that leaves its line can settle several pairs.",
            "In each row and column, add 2 for each tile that must leave so that the others are in order. Three tiles in reverse order add 4, and not 6.",
        ),
        Fault::Overestimates => (
            "Your estimate of the moves that are left can be higher than the true number, so A* may miss the shortest solution.",
            "Print your heuristic for each board along a shortest solution. It must never be above the moves that are left. Check too that you add it to g only once.",
        ),
        Fault::KeepsFirstPath => (
            "Your A* marks a board as seen as soon as it is put in the queue. If it later finds a shorter path to that board, it throws that path away.",
            "Keep the lowest g found for each board, and queue a board again when you reach it with a lower g. Or mark a board only when you take it out of the queue.",
        ),
        Fault::IgnoresG => (
            "Your search takes the board with the lowest heuristic h, and leaves out g, the number of moves so far. That is greedy search, and not A*.",
            "Order the queue by g + h. Check that each child's g is its parent's g plus 1, and that your comparison really uses the sum.",
        ),
        Fault::IgnoresH => (
            "Your search takes boards in the order of g, the number of moves so far, so your heuristic has no effect. It expands far more boards than A* does.",
            "Order the queue by g + h. Print h for a few boards, to check that it is not always the same.",
        ),
        Fault::NotOptimal => (
            "Some of your solutions are longer than they should be.",
            "Check that your heuristic is never too high, that the queue is ordered by g + h, and that a shorter path to a board replaces a longer one.",
        ),
        Fault::OtherNotation => (
            "Your moves are named the other way round. When a tile slides left, the blank goes right, and the assignment names the other one.",
            "Swap up with down, and left with right, where you print the moves.",
        ),
        Fault::Reversed => (
            "Your moves are listed from the last to the first.",
            "Following the parents from the goal gives the path backwards. Reverse it before you print it.",
        ),
        Fault::OffByOne => (
            "Your answer has one move too many or too few.",
            "A path of 5 boards has 4 moves. Check whether you count the start, and whether your loop over the parents takes in both the first move and the last.",
        ),
        Fault::IllegalMove => (
            "Your solution makes a move that is not possible, such as sliding the blank off the edge.",
            "Work out the blank's row and column before each move. In a flat list, the last cell of one row is beside the first of the next, but on the board it is not.",
        ),
        Fault::WrongSolvability => (
            "Your program is wrong about whether a board can be solved.",
            "Leave the blank out when you count inversions, and compare with the goal's count. If your search has a limit, do not take reaching it to mean that there is no solution.",
        ),
        Fault::WrongAnswer => (
            "Some of your answers are not solutions.",
            "Play your moves on the board by hand. Check that each child gets its own copy of the board, and that the length you print is that of the path you print.",
        ),
        Fault::Unreadable => (
            "Some of your answers are missing, or are in a form that could not be read.",
            "Give the moves as letters or words, such as RDRD, or give their number.",
        ),
        Fault::NoAnswer => (
            "Your program crashed, or ended without an answer.",
            "Run it on this board exactly as the assignment says, and read the error. Check the names of your files too.",
        ),
        Fault::Stalls => (
            "Your program did not finish in the time that it was given.",
            "Keep the boards that you have seen in a set or a dictionary, and not in a list. Use a heap for the queue. Check that every loop can end.",
        ),
        Fault::OtherGoal => (
            "Your program solves the boards, but to a different goal from the assignment's.",
            "Compare your goal with the one on this page, and change it in both the goal test and the heuristic.",
        ),
        Fault::OutOfMemory => (
            "Your program needed more memory than it was given.",
            "Do not queue a board that you have already expanded. Give each node a link to its parent, and not a copy of its whole path.",
        ),
        Fault::TooMuchOutput => (
            "Your program printed so much that it was stopped.",
            "Take out the printing inside your search, and check that your program ends when its input does.",
        ),
        Fault::DoesNotBuild => (
            "Your files could not be unpacked or compiled, so the program was never run.",
            "Put exactly the files that you handed in into an empty folder, and compile them there. Mend the first error, since the others often follow from it.",
        ),
    }
}
