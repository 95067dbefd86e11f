//! Sorts graded rows by student, and has each student's program diagnosed.

use super::doubts::{mixed_programs, unread_columns};
use super::{AnswerOrigin, GradeJob, Graded, Grades};
use crate::analysis::{Examiner, Work};
use crate::context::{Context, Meter};
use crate::error::{Result, bad_input};
use crate::notation::normalized;
use crate::text::excerpt;
use rustc_hash::{FxHashMap, FxHashSet};

/// The first of these that a table has names its students.
pub(super) const STUDENT_COLUMNS: [&str; 4] = ["student", "student_name", "student_id", "author"];

impl GradeJob {
    /// The student that a row names, in the column that was given or in a usual one.
    pub(super) fn student_in<'a>(&self, row: &'a Graded) -> Result<Option<&'a str>> {
        let Some(fields) = row.fields.as_ref().filter(|_| !row.is_from_solver) else {
            return Ok(None);
        };
        let Some(column) = &self.student_column else {
            return Ok(STUDENT_COLUMNS.iter().find_map(|column| fields.get(column).ok()?));
        };
        if fields.columns.find_only(column.trim())?.is_none() && row.instance.is_some() {
            return Err(bad_input!(
                "line {} has no column '{}' to name its student",
                row.line,
                excerpt(column)
            ));
        }
        fields.get(column.trim())
    }

    /// Whether a row has anything that only a diagnosis can judge.
    #[cfg(feature = "report")]
    pub(crate) fn calls_for_diagnosis(&self, row: &Graded) -> bool {
        self.search.is_some()
            || !row.counts.is_empty()
            || matches!(self.student_in(row), Ok(Some(_)))
    }

    #[cfg(feature = "report")]
    pub(crate) fn asked_search(&self) -> Option<&crate::search::Search> {
        self.search.as_ref()
    }

    /// The flags that set it up, beside the common ones.
    #[cfg(feature = "report")]
    pub(crate) fn flags(&self) -> impl Iterator<Item = (&'static str, Option<String>)> {
        let search = self.search.iter().map(|search| ("search", Some(search.to_string())));
        search.chain(self.student_column.iter().map(|column| ("student", Some(column.clone()))))
    }

    pub(crate) fn diagnose(
        &self,
        mut rows: Vec<Graded>,
        origin: AnswerOrigin,
        context: &Context,
    ) -> Result<Grades> {
        let students = self.students(&rows)?;
        let rows_of =
            |student: &StudentRows| student.places.clone().into_iter().map(|place| &rows[place]);
        let mixed = students.iter().find_map(|student| mixed_programs(rows_of(student)));
        let unread = rows.iter().find(|row| row.instance.is_some()).and_then(unread_columns);
        unread.iter().chain(&mixed).for_each(|doubt| context.warn(doubt));
        let meter = Meter::new(students.len() as u64, context.stage("diagnosing"));
        let mut examiner = Examiner::new(self.search.as_ref(), self.time_limit, context.quiet());
        let mut diagnoses = Vec::new();
        for StudentRows { name, places } in students {
            let work = |&place: &usize| {
                let Graded { line, instance, result, counts, .. } = &rows[place];
                Work {
                    line: *line,
                    instance: instance.as_ref().expect("it has a board"),
                    result,
                    counts: *counts,
                }
            };
            let (diagnosis, checks) =
                examiner.diagnose(name, &places.iter().map(work).collect::<Vec<_>>())?;
            for (place, check) in places.into_iter().zip(checks) {
                rows[place].check = check;
                rows[place].program = Some(diagnoses.len());
            }
            diagnoses.push(diagnosis);
            meter.add(1)?;
        }
        if self.search.is_some() && !rows.is_empty() && rows.iter().all(|row| row.counts.is_empty())
        {
            context.warn(&bad_input!("no row has a count of expanded, generated or queued nodes to hold against the search"));
        }
        Ok(Grades { rows, diagnoses, job: self.clone(), origin })
    }

    /// Names that differ only in letter case or in the space around them are one student's.
    fn students(&self, rows: &[Graded]) -> Result<Vec<StudentRows>> {
        let are_named = names_are_students(rows);
        let mut students: Vec<StudentRows> = Vec::new();
        let mut numbers = FxHashMap::default();
        for (place, row) in rows.iter().enumerate().filter(|(_, row)| row.instance.is_some()) {
            let name = self.student_in(row)?.or(name_in(row).filter(|_| are_named)).map(str::trim);
            let number = *numbers
                .entry(name.map(|name| normalized(name).to_lowercase()))
                .or_insert(students.len());
            if number == students.len() {
                students.push(StudentRows { name: name.map(str::to_owned), places: Vec::new() });
            }
            students[number].places.push(place);
        }
        Ok(students)
    }
}

/// The rows of one student that have a sound board.
struct StudentRows {
    name: Option<String>,
    places: Vec<usize>,
}

fn name_in(row: &Graded) -> Option<&str> {
    row.fields.as_ref().filter(|_| !row.is_from_solver)?.get("name").ok()?
}

/// A column `name` may name the boards. It does not if it pairs off with them other than one to one.
fn names_are_students(rows: &[Graded]) -> bool {
    let pairs: FxHashSet<_> = rows
        .iter()
        .filter_map(|row| Some((name_in(row)?, &row.instance.as_ref()?.board)))
        .collect();
    let names: FxHashSet<_> = pairs.iter().map(|(name, _)| name).collect();
    let boards: FxHashSet<_> = pairs.iter().map(|(_, board)| board).collect();
    rows.iter().any(|row| !row.counts.is_empty()) && names.len().min(boards.len()) < pairs.len()
}
