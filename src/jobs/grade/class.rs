//! Has each student's program diagnosed.

use super::diagnosis::{Diagnoser, Work};
use super::doubts::{mixed_programs, unread_columns};
use super::students::StudentRows;
use super::{AnswerOrigin, GradeJob, Graded, Grades};
use crate::context::{Context, Meter};
use crate::error::{Result, bad_input};
use crate::input::Instance;
use crate::tiles::Board;
use rustc_hash::{FxHashMap, FxHashSet};

impl GradeJob {
    /// Whether a row has anything that only a diagnosis can judge.
    pub(crate) fn calls_for_diagnosis(&self, row: &Graded) -> bool {
        self.search.is_some()
            || row.run.is_some()
            || !row.counts.is_empty()
            || matches!(self.student_in(row), Ok(Some(_)))
    }

    pub(crate) fn asked_search(&self) -> Option<&crate::search::Search> {
        self.search.as_ref()
    }

    /// The flags that set it up, beside the common ones.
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
        let mixed = students.iter().find_map(|student| mixed_programs(student.rows(&rows)));
        let unread = rows.iter().find(|row| row.instance.is_some()).and_then(unread_columns);
        unread.iter().chain(&mixed).for_each(|doubt| context.warn(doubt));
        let missing = missing_boards(&students, &rows);
        let meter = Meter::new(students.len() as u64, context.stage("diagnosing"));
        let mut diagnoser =
            Diagnoser::new(self.search.as_ref(), students.len(), self.time_limit, context.quiet());
        let mut diagnoses = Vec::new();
        for (student, missing_boards) in students.into_iter().zip(missing) {
            let unread_rows = student.rows(&rows).filter(|row| {
                row.instance.is_none() || row.has_bad_counts || row.unclear_output().is_some()
            });
            let unread_lines = unread_rows.map(|row| row.line).collect();
            let work: Vec<_> = student.rows(&rows).filter_map(Graded::work).collect();
            let (diagnosis, checks) =
                diagnoser.diagnose(student.name, &work, unread_lines, missing_boards)?;
            let mut checks = checks.into_iter();
            for place in student.places {
                let row = &mut rows[place];
                row.check = row.instance.as_ref().and_then(|_| checks.next()?);
                row.program = Some(diagnoses.len());
            }
            diagnoses.push(diagnosis);
            meter.add(1)?;
        }
        if self.search.is_some() && !rows.is_empty() && rows.iter().all(|row| row.counts.is_empty())
        {
            context.warn(&bad_input!("no row has a count of expanded, generated or queued nodes to compare with the search"));
        }
        Ok(Grades { rows, diagnoses, job: self.clone(), origin })
    }
}

impl Graded {
    /// `None` if its board is bad.
    pub(super) fn work(&self) -> Option<Work<'_>> {
        let Graded { line, instance, result, counts, .. } = self;
        Some(Work {
            line: *line,
            instance: instance.as_ref()?,
            result,
            counts: *counts,
            is_unclear: self.unclear_output().is_some(),
            has_vague_count: self.run.as_ref().is_some_and(|run| run.has_vague_count),
        })
    }
}

/// For each student, the boards that they left out and more than half of the class answered.
fn missing_boards(students: &[StudentRows], rows: &[Graded]) -> Vec<Vec<Board>> {
    if students.len() < 2 {
        return vec![Vec::new(); students.len()];
    }
    let answered: Vec<FxHashSet<_>> = students
        .iter()
        .map(|student| student.rows(rows).flat_map(|row| &row.instance).collect())
        .collect();
    let mut counts = FxHashMap::<&Instance, usize>::default();
    for &instance in answered.iter().flatten() {
        *counts.entry(instance).or_default() += 1;
    }
    let is_common = |instance: &&Instance| {
        counts.remove(*instance).is_some_and(|count| 2 * count > students.len())
    };
    let common: Vec<_> = rows.iter().flat_map(|row| &row.instance).filter(is_common).collect();
    let left_out = |own: &FxHashSet<&Instance>| {
        common
            .iter()
            .filter(|&instance| !own.contains(instance))
            .map(|instance| instance.board.clone())
            .collect()
    };
    answered.iter().map(left_out).collect()
}
