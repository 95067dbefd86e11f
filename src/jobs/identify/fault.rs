//! The mistakes that a program can be found to make.

use crate::keywords::keywords;

keywords! {
    /// A mistake in a program. It prints as a word, such as `overestimates`.
    #[derive(PartialOrd, Ord)]
    #[non_exhaustive]
    pub Fault, "mistake":
        /// Its heuristic counts the blank as a tile.
        CountsBlank = "counts-blank",
        /// Its linear conflicts add 2 for each reversed pair.
        CountsPairs = "counts-pairs",
        /// Its heuristic, with its weight, can be above the true distance.
        Overestimates = "overestimates",
        /// Its A* keeps the first path to a queued state, even when it finds a shorter one.
        KeepsFirstPath = "keeps-first-path",
        /// It ranks nodes by h alone, where A* was meant.
        IgnoresG = "ignores-g",
        /// It ranks nodes by g alone, where A* was meant.
        IgnoresH = "ignores-h",
        /// It gives longer solutions than it should.
        NotOptimal = "not-optimal",
        /// Its letters name the tile's motion where they should name the blank's, or the other way round.
        OtherNotation = "other-notation",
        /// It lists its moves from the last to the first.
        Reversed = "reversed",
        /// It gives one move, or a length that is one, too many or too few.
        OffByOne = "off-by-one",
        /// It moves the blank off the board.
        IllegalMove = "illegal-move",
        /// It is wrong about whether a board can be solved.
        WrongSolvability = "wrong-solvability",
        /// Its answer is wrong in another way.
        WrongAnswer = "wrong-answer",
        /// Its answer is missing from its row, or is in no form that is known.
        Unreadable = "unreadable",
        /// It ends, or goes on to the next board, without an answer.
        NoAnswer = "no-answer",
        /// It neither answers nor ends.
        Stalls = "stalls",
        /// It solves its boards to another of the usual goals.
        OtherGoal = "other-goal",
        /// It goes over its limit on memory.
        OutOfMemory = "out-of-memory",
        /// It goes over its limit on output.
        TooMuchOutput = "too-much-output",
        /// It cannot be unpacked or compiled.
        DoesNotBuild = "does-not-build",
}

impl Fault {
    /// What it means, as a clause whose subject is the program.
    pub(crate) fn explanation(self) -> &'static str {
        match self {
            Fault::CountsBlank => "its heuristic counts the blank as a tile",
            Fault::CountsPairs => {
                "its linear conflicts add 2 for each reversed pair, and not for each tile that must leave its line"
            }
            Fault::Overestimates => "it can overestimate",
            Fault::KeepsFirstPath => {
                "it marks a state as seen when it is queued, and so ignores a shorter path that it finds later"
            }
            Fault::IgnoresG => "it ranks nodes by h alone, and leaves out the moves so far",
            Fault::IgnoresH => {
                "it ranks nodes by the moves so far alone, so its heuristic has no effect"
            }
            Fault::NotOptimal => "some solutions are longer than its search allows",
            Fault::OtherNotation => {
                "its letters are the wrong way round: the tile goes one way, and the blank the other"
            }
            Fault::Reversed => "it lists its moves from the last to the first",
            Fault::OffByOne => "it is off by one move",
            Fault::IllegalMove => "it moves the blank off the board, as if the rows had no ends",
            Fault::WrongSolvability => "it is wrong about which boards can be solved",
            Fault::WrongAnswer => "some answers are not solutions",
            Fault::Unreadable => "some answers are missing or cannot be read",
            Fault::NoAnswer => "it crashes or gives no answer on some boards",
            Fault::Stalls => "it stalls on some boards",
            Fault::OtherGoal => "it solves the boards to another goal",
            Fault::OutOfMemory => "it runs out of memory on some boards",
            Fault::TooMuchOutput => "it prints more than the limit on some boards",
            Fault::DoesNotBuild => "it does not build",
        }
    }

    /// Whether it is in the way that a program searches, and so may be there though all its answers are right.
    pub(crate) fn is_in_search(self) -> bool {
        use Fault::{CountsBlank, CountsPairs, IgnoresG, IgnoresH, KeepsFirstPath, Overestimates};
        matches!(
            self,
            CountsBlank | CountsPairs | Overestimates | KeepsFirstPath | IgnoresG | IgnoresH
        )
    }
}
