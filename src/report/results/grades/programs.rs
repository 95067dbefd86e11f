//! The verdict on each student's program, and its reasons in words.

use super::feedback::departure_in_words;
use super::score::Score;
use crate::heuristic::values::decimal;
use crate::jobs::grade::{
    CountsFinding, Diagnosis, Graded, Grades, OtherReading, Overestimate, Standing, Unjudged,
};
use crate::jobs::identify::{Convention, Fault};
use crate::jobs::printout::shortened;
use crate::report::formats::fields::{Flatten, fields};
use crate::report::results::identified::{explanation, name, witness_sentence};
use crate::report::words::{algorithm_in_words, listed, plural, search_in_words};
use crate::report::{Format, Style, into_text};
use crate::search::{Kind, Search};
use crate::text::grouped;

/// A program's diagnosis, with the rows that it rests on.
pub(crate) struct ProgramRows<'a> {
    pub diagnosis: &'a Diagnosis,
    pub rows: Vec<&'a Graded>,
    pub(super) score: Score,
    asked: Option<&'a Search>,
}

impl<'a> ProgramRows<'a> {
    pub fn all(grades: &'a Grades) -> Vec<ProgramRows<'a>> {
        let asked = grades.job.asked_search();
        let empty =
            |diagnosis| ProgramRows { diagnosis, rows: Vec::new(), score: Score::default(), asked };
        let mut programs: Vec<_> = grades.diagnoses.iter().map(empty).collect();
        for row in &grades.rows {
            if let Some(program) = row.program.and_then(|place| programs.get_mut(place)) {
                program.rows.push(row);
                program.score.add(row);
            }
        }
        programs
    }

    pub fn label(&self) -> String {
        match self.diagnosis.student.as_deref() {
            None => "The program".into(),
            Some("") => "(no name)".into(),
            Some(name) => name.into(),
        }
    }

    /// How many rows have counts that match, and how many have counts.
    pub fn matched_counts(&self) -> (u64, u64) {
        let checks = self.rows.iter().filter_map(|row| row.counts_match());
        (checks.clone().filter(|&is_match| is_match).count() as u64, checks.count() as u64)
    }

    /// The search that gives its counts, exactly or with some ties.
    pub fn search(&self) -> Option<&Search> {
        self.diagnosis.search.as_ref().or(self.diagnosis.finding.search())
    }

    /// That search in words. Greedy search has bands that are too wide to show its heuristic.
    pub fn search_in_words(&self) -> Option<String> {
        let search = self.search()?;
        Some(if self.heuristic().is_some() {
            search_in_words(search)
        } else {
            algorithm_in_words(search)
        })
    }

    fn heuristic(&self) -> Option<String> {
        let is_band = matches!(self.diagnosis.finding, CountsFinding::InBand { .. });
        let is_shown = |search: &&Search| {
            search.algorithm.is_informed() && !(is_band && search.kind == Some(Kind::Greedy))
        };
        self.search().filter(is_shown).map(|search| search.heuristic.to_string())
    }

    pub fn sentences(&self, style: &Style) -> Vec<String> {
        let mut sentences = Vec::from_iter(
            self.diagnosis.other_reading.as_ref().map(|reading| advice_on("Its answers", reading)),
        );
        if self.score.total() > 0 {
            sentences.push(format!(
                "{} of {} optimal.",
                grouped(self.score.optimal),
                plural(self.score.total(), "answer")
            ));
        }
        if let Some(asked) = self.asked
            && let (matched, counted) = self.matched_counts()
            && matched < counted
        {
            sentences.push(format!(
                "Its counts are not those of {} on {} of {}.",
                asked.label(),
                grouped(counted - matched),
                plural(counted, "board")
            ));
        }
        sentences.extend(self.counts_sentence());
        if self.diagnosis.standing == Standing::OtherConvention
            && !self.diagnosis.departures.is_empty()
        {
            let ways: Vec<_> = self
                .diagnosis
                .departures
                .iter()
                .map(|&departure| departure_in_words(departure).into())
                .collect();
            sentences.push(format!(
                "It differs from the search that was asked for in {}.",
                listed(&ways, "and")
            ));
        }
        sentences.extend(self.fault_sentences());
        sentences.extend(self.unjudged_sentences());
        sentences.extend(self.failed_run_sentence(style));
        sentences
    }

    /// What became of the first run that gave no answer.
    fn failed_run_sentence(&self, style: &Style) -> Option<String> {
        let (row, run) = self.rows.iter().find_map(|row| {
            Some((row, row.run.as_ref().filter(|run| row.answer.is_none() && !run.is_skipped)?))
        })?;
        let advice = run
            .advice
            .as_ref()
            .map(|advice| format!(" ({})", style.error_text(advice)))
            .unwrap_or_default();
        let reason = row
            .result
            .as_ref()
            .map_or_else(|error| Some(style.error_text(error)), |grade| grade.reason.clone())?;
        Some(format!("On line {}, {reason}{advice}", row.line))
    }

    fn unjudged_sentences(&self) -> impl Iterator<Item = String> {
        let Unjudged { unread_lines, unproved_lines, missing_boards } = &self.diagnosis.unjudged;
        let unread =
            first_and_more(unread_lines).map(|lines| format!("Line {lines} could not be read."));
        let unproved = first_and_more(unproved_lines).map(|lines| {
            format!("Line {lines} could not be judged, because the distance was not proved.")
        });
        let missing = first_and_more(missing_boards).map(|boards| {
            format!("It has no answer for {boards}, which most of the class answered.")
        });
        [unread, unproved, missing].into_iter().flatten()
    }

    fn counts_sentence(&self) -> Option<String> {
        let counting = |differences: &[&str]| match differences {
            [] => String::new(),
            _ => format!(", if {}", differences.join(" and ")),
        };
        Some(match &self.diagnosis.finding {
            CountsFinding::NoCounts => self.asked.map(|_| "It gave no counts.".into())?,
            CountsFinding::AsAsked(ways) => format!(
                "Its counts are those of the search that was asked for, {}{}.",
                search_in_words(self.asked?),
                counting(&ways.differences())
            ),
            CountsFinding::Fit { convention, may_be_chance, has_alternatives } => {
                let fit = format!(
                    "Its counts are those of {}. They fit{} {}{}",
                    search_in_words(&convention.search),
                    if *has_alternatives { ", among others," } else { "" },
                    name(convention),
                    counting(convention.counting.as_deref().unwrap_or_default())
                );
                match (may_be_chance, convention.faults.is_empty()) {
                    (false, _) => format!("{fit}.{}", self.remark_on_lengths(convention)),
                    (true, true) => format!("{fit}, though so few may do that by chance."),
                    (true, false) => format!(
                        "{fit}, which is a mistake, but so few may do that by chance: ask for more boards."
                    ),
                }
            }
            CountsFinding::InBand { fit, may_be_chance } => {
                let duplicates = if fit.model.may_repeat_boards() { ", expanding some boards more than once" } else { "" };
                let doubt = if *may_be_chance { ". That is a mistake, but these counts do not prove it: try more boards, and check what the program counts" } else { "" };
                format!(
                    "Its counts are within what {} gives under some rule for ties{duplicates}{}{doubt}.",
                    self.search_in_words().unwrap_or_else(|| search_in_words(&fit.model.search)),
                    counting(&fit.counting.differences())
                )
            }
            CountsFinding::MostFit { convention, fitted, first_missed } => {
                let first_missed_line = self.rows.iter().filter(|row| row.check.is_some()).nth(*first_missed)?.line;
                let mistake = match &convention.faults[..] {
                    [] => String::new(),
                    faults => format!(" That search has a mistake: {}.", explanation(faults)),
                };
                format!(
                    "The counts of {} of {} fit {}. The first that do not are on line {first_missed_line}.{mistake}",
                    grouped(*fitted as u64),
                    plural(self.matched_counts().1, "board"),
                    convention.search
                )
            }
            CountsFinding::NoneFits => {
                "No known search gives its counts with any ties, which does not by itself make them wrong."
                    .into()
            }
            CountsFinding::NotSought if self.diagnosis.other_reading.is_some() => return None,
            CountsFinding::NotSought => {
                "Conventions are identified only under unit costs, to a goal that is one board."
                    .into()
            }
            CountsFinding::OutOfTime => {
                "No convention for its counts was found within the limits of time and memory."
                    .into()
            }
        })
    }

    fn remark_on_lengths(&self, convention: &Convention) -> &'static str {
        let is_excused = self.diagnosis.standing == Standing::OtherConvention
            && !convention.search.algorithm.promises_shortest();
        if is_excused { " That search does not promise the shortest solution." } else { "" }
    }

    /// A fault of the convention comes with its witness, and one of an answer with the first row that has it.
    fn fault_sentences(&self) -> Vec<String> {
        let faults = &self.diagnosis.faults;
        if faults.is_empty() {
            return Vec::new();
        }
        let clause = |&fault| {
            let rows = self
                .rows
                .iter()
                .filter(|row| row.result.as_ref().is_ok_and(|grade| grade.fault == Some(fault)));
            match first_and_more(&rows.map(|row| row.line).collect::<Vec<_>>()) {
                None => fault.explanation().to_owned(),
                Some(lines) => format!("{} (line {lines})", fault.explanation()),
            }
        };
        let mut sentences = vec![format!(
            "The mistake: {}.",
            faults.iter().map(clause).collect::<Vec<_>>().join("; ")
        )];
        if let CountsFinding::Fit { convention, may_be_chance: false, .. } = &self.diagnosis.finding
        {
            sentences.extend(convention.witness.as_ref().map(witness_sentence));
        }
        if let Some(Overestimate { board, value, distance }) = &self.diagnosis.overestimate {
            let value = decimal(*value);
            sentences.push(format!(
                "Its heuristic gives {value} for {board}, whose distance is {distance}."
            ));
        }
        sentences
    }
}

fields! {
    /// The diagnosis of one program.
    pub(crate) StudentFields(program: &ProgramRows, style: &Style) with { let (matched, counted) = program.matched_counts(); } {
        /// The name, if the table has a column for it.
        student: Option<&str> = program.diagnosis.student.as_deref(),
        /// How many answers it gave.
        answers: u64 = program.score.total(),
        /// How many of those are optimal.
        optimal: u64 = program.score.optimal,
        /// How many rows have node counts.
        counted: u64 = counted,
        /// How many of those are as they should be.
        counts_matched: u64 = matched,
        diagnosis: Flatten<DiagnosisFields> = DiagnosisFields::new(program, style),
    }

    /// The fields that each row of a diagnosed program ends with.
    pub(super) DiagnosisFields(program: &ProgramRows, style: &Style) {
        /// Such as correct, other-convention, faulty or incomplete.
        student_verdict: Standing = program.diagnosis.standing,
        /// Its mistakes.
        faults: Vec<Fault> = program.diagnosis.faults.clone(),
        /// The search that gives its counts.
        convention: Option<String> = program.diagnosis.search.as_ref().map(Search::to_string),
        /// The verdict and its reasons, in sentences.
        diagnosis: String = program.sentences(style).join(" "),
        /// The heuristic that gives its counts, whatever its ties.
        heuristic: Option<String> = program.heuristic(),
    }
}

/// Says that some answers are right under another reading, and how to choose that.
pub(super) fn advice_on(answers: &str, reading: &OtherReading) -> String {
    match reading {
        OtherReading::Goal { name, goal, .. } => {
            format!("{answers} are right for the goal {goal}. If that is meant, use --goal {name}.")
        }
        OtherReading::Notation(notation) => format!(
            "{answers} are right if {}. If that is meant, use --notation {notation}.",
            notation.meaning()
        ),
    }
}

/// A reading under which most of a class is right is more likely the teacher's slip than theirs.
pub(super) fn shared_reading(programs: &[ProgramRows]) -> Option<String> {
    let readings = programs.iter().filter_map(|program| program.diagnosis.other_reading.as_ref());
    let count = |reading: &OtherReading| readings.clone().filter(|&other| other == reading).count();
    let reading = readings
        .clone()
        .find(|reading| programs.len() > 1 && 2 * count(reading) > programs.len())?;
    Some(advice_on(
        &format!("The answers of {}", plural(count(reading) as u64, "student")),
        reading,
    ))
}

/// Such as `3` or `3 and 2 more`.
fn first_and_more(items: &[impl std::fmt::Display]) -> Option<String> {
    Some(match items.split_first()? {
        (first, []) => first.to_string(),
        (first, others) => format!("{first} and {} more", grouped(others.len() as u64)),
    })
}

/// How many students have each verdict, unless there is only one program.
pub(super) fn verdict_counts(programs: &[ProgramRows]) -> Option<String> {
    programs.first()?.diagnosis.student.as_ref()?;
    let share = |standing: Standing| {
        let count =
            programs.iter().filter(|program| program.diagnosis.standing == standing).count();
        (count > 0).then(|| format!("{} {standing}", grouped(count as u64)))
    };
    let standings = [
        Standing::Correct,
        Standing::OtherConvention,
        Standing::Faulty,
        Standing::Unexplained,
        Standing::Incomplete,
    ];
    let shares: Vec<_> = standings.into_iter().filter_map(share).collect();
    Some(format!("{}: {}.", plural(programs.len() as u64, "student"), listed(&shares, "and")))
}

pub(super) fn text(programs: &[ProgramRows], style: &Style) -> String {
    let mut text = shared_reading(programs).map(|line| line + "\n\n").unwrap_or_default();
    for program in programs {
        text += &format!(
            "{}: {}\n",
            shortened(&program.label().replace(['\n', '\t'], " ")),
            program.diagnosis.standing
        );
        text.extend(
            program
                .sentences(style)
                .iter()
                .map(|sentence| format!("  {}\n", sentence.replace('\n', "\n    "))),
        );
    }
    text.extend(verdict_counts(programs).map(|line| format!("\n{line}\n")));
    text
}

pub(super) fn render(grades: &Grades, format: Format, style: &Style) -> String {
    let programs = ProgramRows::all(grades);
    match format {
        Format::Text => text(&programs, style),
        _ => {
            into_text(format.table(
                programs.iter().map(|program| StudentFields::new(program, style).0).collect(),
            ))
        }
    }
}
