//! Judges a program by all its answers and node counts together.

mod counts;
mod departures;
mod other_reading;
mod overestimate;
mod runs;
mod work;

pub(crate) use departures::Departure;
pub(crate) use other_reading::OtherReading;
pub(crate) use overestimate::Overestimate;
pub(super) use work::Work;

use crate::context::Stage;
use crate::error::{Error, Result};
use crate::input::Instance;
use crate::jobs::identify::{
    BandFit, Bands, Convention, Counting, Counts, Fault, RunMemo, Witness,
};
use crate::keywords::keywords;
use crate::search::{Key, Run, Search};
use crate::solver::{Solver, TimeLimit};
use crate::tiles::{Board, Problem};
use counts::Checked;
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;

/// In a larger class, so many different counts would keep nearly every convention in the running.
const SMALL_CLASS: usize = 20;

keywords! {
    /// What a program is worth, taken as a whole.
    #[non_exhaustive]
    pub Standing, "verdict":
        /// Nothing is wrong with its answers or its counts.
        Correct = "correct",
        /// It is a sound search, but not the one that was asked for, or not one that finds the shortest solution.
        OtherConvention = "other-convention",
        /// It makes a mistake.
        Faulty = "faulty",
        /// Its answers show no mistake, but no known search gives its counts.
        Unexplained = "unexplained",
        /// No fault was seen, but a row could not be read or proved, or a board of the class is missing.
        Incomplete = "incomplete",
}

/// What one student's rows say of their program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnosis {
    /// `None` if no column names the students, and all rows are one program's.
    pub student: Option<String>,
    /// The verdict.
    pub standing: Standing,
    /// Its mistakes.
    pub faults: Vec<Fault>,
    /// The search that gives all its counts, or the likeliest of those that do.
    pub search: Option<Search>,
    pub(crate) finding: CountsFinding,
    pub(crate) unjudged: Unjudged,
    /// Where the student's heuristic is too high.
    pub(crate) overestimate: Option<Overestimate>,
    pub(crate) other_reading: Option<OtherReading>,
    pub(crate) departures: Vec<Departure>,
}

/// What of a student's work could not be judged.
#[derive(Clone, Debug)]
pub(crate) struct Unjudged {
    pub unread_lines: Vec<u64>,
    pub unproved_lines: Vec<u64>,
    /// Most of the class answered these.
    pub missing_boards: Vec<Board>,
}

impl Unjudged {
    pub fn is_empty(&self) -> bool {
        self.unread_lines.is_empty()
            && self.unproved_lines.is_empty()
            && self.missing_boards.is_empty()
    }
}

/// What came of a program's counts.
#[derive(Clone, Debug)]
pub(crate) enum CountsFinding {
    NoCounts,
    /// They are those of the search that was asked for.
    AsAsked(Counting),
    Fit {
        convention: Box<Convention>,
        may_be_chance: bool,
        /// Whether other conventions give them too.
        has_alternatives: bool,
    },
    /// No known convention gives them, but they lie within the bands of a search.
    InBand {
        fit: Box<BandFit>,
        may_be_chance: bool,
    },
    /// A convention gives more than half of them.
    MostFit {
        convention: Box<Convention>,
        fitted: usize,
        /// Its place among the rows that have counts.
        first_missed: usize,
    },
    NoneFits,
    /// Conventions are known only for classic problems, and counts to another goal say nothing.
    NotSought,
    OutOfTime,
}

impl CountsFinding {
    /// The search that gives all the counts, unless that is a mistake which may fit by chance.
    pub fn search(&self) -> Option<&Search> {
        let (search, faults, may_be_chance) = self.fit()?;
        (faults.is_empty() || !may_be_chance).then_some(search)
    }

    /// The mistakes of the search that gives all the counts, even by chance.
    pub fn faults(&self) -> &[Fault] {
        self.fit().map_or(&[], |(_, faults, _)| faults)
    }

    fn fit(&self) -> Option<(&Search, &[Fault], bool)> {
        match self {
            CountsFinding::Fit { convention, may_be_chance, .. } => {
                Some((&convention.search, &convention.faults, *may_be_chance))
            }
            CountsFinding::InBand { fit, may_be_chance } => {
                Some((&fit.model.search, &fit.model.faults, *may_be_chance))
            }
            _ => None,
        }
    }
}

/// One row's counts, checked against the search that was asked for, or else the one that was found.
#[derive(Clone, Debug, Default)]
pub(crate) struct CountCheck {
    pub is_match: bool,
    pub expected: Counts,
    /// For each counter of nodes, what the search can give with any ties, if those are free and that was sought.
    pub possible: Option<Box<[Option<RangeInclusive<u128>>; 3]>>,
}

/// Diagnoses one program after another, and keeps what they have in common.
pub(crate) struct Diagnoser<'a> {
    asked: Option<&'a Search>,
    /// The keys that it sets.
    fixed_keys: Vec<Key>,
    solver: Solver,
    bands: Bands<'a>,
    /// One program alone would not repay it.
    memo: Option<RunMemo>,
    /// Whether rare conventions are left to the bands, and witnesses are sought only near the goal.
    is_brief: bool,
    /// By the boards and counts of a program, and whether those are vague.
    findings: FxHashMap<Vec<(Instance, Counts, bool)>, Checked>,
    /// For each program's conventions.
    time_limit: TimeLimit,
    stage: Stage<'a>,
    /// By spec. They are without their moves, which can be many.
    runs: FxHashMap<String, FxHashMap<Instance, Run>>,
    /// By spec and goal.
    witnesses: FxHashMap<(String, Board), Witness>,
    /// By the heuristic's name.
    overestimates: FxHashMap<(String, Problem), Option<Overestimate>>,
}

impl<'a> Diagnoser<'a> {
    /// `asked` is the search that the programs were meant to be.
    pub fn new(
        asked: Option<&'a Search>,
        programs: usize,
        time_limit: TimeLimit,
        stage: Stage<'a>,
    ) -> Self {
        let solver = Solver::in_context(stage.context.clone()).limited_to(time_limit);
        Diagnoser {
            asked,
            fixed_keys: asked.map(Search::given_keys).unwrap_or_default(),
            solver,
            bands: Bands::new(asked, stage),
            memo: (programs > 1).then(RunMemo::default),
            is_brief: programs > SMALL_CLASS,
            findings: FxHashMap::default(),
            time_limit,
            stage,
            runs: FxHashMap::default(),
            witnesses: FxHashMap::default(),
            overestimates: FxHashMap::default(),
        }
    }

    /// Gives a check for each row that has counts, too.
    pub fn diagnose(
        &mut self,
        student: Option<String>,
        rows: &[Work],
        unread_lines: Vec<u64>,
        missing_boards: Vec<Board>,
    ) -> Result<(Diagnosis, Vec<Option<CountCheck>>)> {
        let other_reading = OtherReading::of(rows, &mut self.solver)?;
        let has_other_goal =
            matches!(other_reading, Some(OtherReading::Goal { is_shown: true, .. }));
        let counted: Vec<_> = rows.iter().filter(|row| row.has_counts()).collect();
        let (finding, checks) = if has_other_goal {
            (CountsFinding::NotSought, Vec::new())
        } else {
            self.check_counts(&counted)?
        };
        let explained = |fault| {
            if has_other_goal && OtherReading::may_explain(fault) {
                Fault::OtherGoal
            } else {
                fault
            }
        };
        let mut faults: Vec<_> = rows.iter().filter_map(Work::fault).map(explained).collect();
        let unproved = rows.iter().filter(|row| matches!(row.result, Err(Error::Limit { .. })));
        let unproved_lines = unproved.map(|row| row.line).collect();
        let mut unjudged = Unjudged { unread_lines, unproved_lines, missing_boards };
        let is_longer = faults.contains(&Fault::NotOptimal);
        if is_longer && self.may_be_longer(&finding, rows, &mut unjudged.unproved_lines)? {
            faults.retain(|&fault| fault != Fault::NotOptimal);
        }
        let overestimate = self.overestimate(&finding, rows)?;
        faults.extend(overestimate.as_ref().map(|_| Fault::Overestimates));
        faults.extend(finding.search().map_or(&[][..], |_| finding.faults()));
        faults.sort_unstable();
        faults.dedup();

        let departures = self.departures(&finding);
        let is_explained = match finding {
            CountsFinding::NoCounts | CountsFinding::AsAsked(_) => true,
            CountsFinding::NotSought => self.asked.is_none(),
            _ => finding.search().is_some(),
        };
        let standing = match () {
            _ if !faults.is_empty() => Standing::Faulty,
            _ if !unjudged.is_empty() => Standing::Incomplete,
            _ if !is_explained => Standing::Unexplained,
            _ if !departures.is_empty() || (is_longer && self.asked.is_none()) => {
                Standing::OtherConvention
            }
            _ => Standing::Correct,
        };
        let search = match &finding {
            CountsFinding::AsAsked(_) => self.asked,
            CountsFinding::Fit { .. } => finding.search(),
            _ => None,
        };
        let search = search.cloned();
        let mut checks = checks.into_iter();
        let checks = rows.iter().map(|row| if row.has_counts() { checks.next() } else { None });
        let diagnosis = Diagnosis {
            student,
            standing,
            faults,
            search,
            finding,
            unjudged,
            overestimate,
            other_reading,
            departures,
        };
        Ok((diagnosis, checks.collect()))
    }

    /// Whether the program's longer solutions are all such as its search may give. It adds the lines on which
    /// that cannot be told to `unproved`.
    fn may_be_longer(
        &mut self,
        finding: &CountsFinding,
        rows: &[Work],
        unproved: &mut Vec<u64>,
    ) -> Result<bool> {
        let Some(search) = self.asked.or(finding.search()) else { return Ok(false) };
        let mut beyond = Vec::new();
        for row in rows.iter().filter(|row| row.fault() == Some(Fault::NotOptimal)) {
            match row.is_within_bound(search) {
                Some(true) => {}
                Some(false) => beyond.push(row),
                None => unproved.push(row.line),
            }
        }
        let Some(asked) = self.asked else { return Ok(beyond.is_empty()) };
        // The search that was asked for may itself break its bound, as A* does with `prune=seen`.
        let runs = self.kept_runs(asked, &beyond, None)?;
        let claimed = |row: &Work| row.result.as_ref().ok()?.cost;
        Ok(beyond.iter().zip(runs).all(|(row, run)| claimed(row) == run.cost.map(u64::from)))
    }

    /// A board on which the program's heuristic is too high. Counts that fit a student's own heuristic say nothing of whether
    /// that is sound, so it is checked.
    fn overestimate(
        &mut self,
        finding: &CountsFinding,
        rows: &[Work],
    ) -> Result<Option<Overestimate>> {
        let is_suspect = |search: &&Search| {
            search.algorithm.promises_shortest()
                && (!search.heuristic.is_built_in()
                    || (finding.search().is_some()
                        && finding.faults().contains(&Fault::CountsBlank)))
        };
        let Some((search, first)) =
            finding.search().or(self.asked).filter(is_suspect).zip(rows.first())
        else {
            return Ok(None);
        };
        let heuristic = &search.heuristic;
        let problem = &first.instance.problem;
        let key = (heuristic.to_string(), problem.clone());
        if !self.overestimates.contains_key(&key) {
            let alike =
                rows.iter().map(|row| row.instance).filter(|instance| instance.problem == *problem);
            let found = Overestimate::seek(
                heuristic,
                problem,
                alike.map(|instance| &instance.board),
                &mut self.solver,
            )?;
            self.overestimates.insert(key.clone(), found);
        }
        Ok(self.overestimates[&key].clone())
    }
}
