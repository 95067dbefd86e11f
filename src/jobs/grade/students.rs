//! Sorts the rows of a table by student.

use super::{GradeJob, Graded};
use crate::error::{Result, bad_input};
use crate::notation::folded;
use crate::text::excerpt;
use crate::tiles::Board;
use rustc_hash::{FxHashMap, FxHashSet};
use std::hash::Hash;

/// The first of these that a table has names its students.
pub(crate) const STUDENT_COLUMNS: [&str; 4] = ["student", "student_name", "student_id", "author"];
/// Each of these tells students of one name apart.
pub(super) const ID_COLUMNS: [&str; 11] = [
    "student_id",
    "studentid",
    "student_number",
    "student_no",
    "student_no.",
    "sid",
    "sis_user_id",
    "user_id",
    "id_number",
    "username",
    "email",
];

/// The rows of one student.
pub(super) struct StudentRows {
    pub name: Option<String>,
    pub places: Vec<usize>,
}

impl StudentRows {
    pub fn rows<'a>(&self, all: &'a [Graded]) -> impl Iterator<Item = &'a Graded> {
        self.places.iter().map(|&place| &all[place])
    }
}

impl GradeJob {
    /// The student that a row names, in the column that was given or in a usual one.
    pub(super) fn student_in<'a>(&self, row: &'a Graded) -> Result<Option<&'a str>> {
        let Some(fields) = row.fields.as_ref().filter(|_| !row.is_from_solver) else {
            return Ok(None);
        };
        let Some(column) = &self.student_column else {
            return Ok(STUDENT_COLUMNS.iter().find_map(|column| cell(row, column)));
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

    /// In the order of their first rows. Letter case and spaces make no other student.
    pub(super) fn students(&self, rows: &[Graded]) -> Result<Vec<StudentRows>> {
        if rows.iter().any(|row| row.handin().is_some()) {
            return Ok(students_of_handins(rows));
        }
        let has_column = |column: &&str| rows.iter().any(|row| cell(row, column).is_some());
        let mut id_columns: Vec<_> = ID_COLUMNS.into_iter().filter(has_column).collect();
        let other_column = match names_are_students(rows, id_columns.first().copied()) {
            true => Some("name"),
            false => id_columns.first().copied(),
        };
        let name_in =
            |row| Ok(self.student_in(row)?.or_else(|| cell(row, other_column?)).map(str::trim));
        let names = rows.iter().map(name_in).collect::<Result<Vec<_>>>()?;
        id_columns.extend(ids_are_students(rows, &names).then_some("id"));
        // A column that the user chose may name teams, whose members have ids of their own.
        if self.student_column.is_some() {
            id_columns.clear();
        }

        let has_names = names.iter().any(Option::is_some);
        let mut students: Vec<StudentRows> = Vec::new();
        let mut by_name = FxHashMap::<_, Vec<Namesake>>::default();
        for (place, (row, name)) in rows.iter().zip(&names).enumerate() {
            // A bad board that a program was to be asked about is not of its making.
            let is_nobodys = row.is_from_solver || (has_names && name.is_none_or(str::is_empty));
            if row.instance.is_none() && is_nobodys {
                continue;
            }
            let ids: Vec<_> = id_columns.iter().map(|column| id_in(row, column)).collect();
            let namesakes = by_name.entry(name.map(folded)).or_default();
            let known = namesakes.iter_mut().find_map(|namesake| namesake.claim(&ids));
            if known.is_none() {
                namesakes.push(Namesake { number: students.len(), ids });
                students.push(StudentRows { name: name.map(str::to_owned), places: Vec::new() });
            }
            let number = known.unwrap_or(students.len() - 1);
            students[number].places.push(place);
        }
        for Namesake { number, ids } in
            by_name.into_values().filter(|namesakes| namesakes.len() > 1).flatten()
        {
            let ids: Vec<_> = ids.into_iter().flatten().collect();
            students[number]
                .name
                .iter_mut()
                .for_each(|name| *name += &format!(" ({})", ids.join(", ")));
        }
        Ok(students)
    }
}

/// The rows of one submission are together, and two submissions are two students however alike their names are.
fn students_of_handins(rows: &[Graded]) -> Vec<StudentRows> {
    let named: Vec<_> =
        rows.iter().enumerate().filter_map(|(place, row)| Some((place, row.handin()?))).collect();
    let own_rows = named.chunk_by(|left, right| std::ptr::eq(left.1, right.1));
    own_rows
        .map(|rows| StudentRows {
            name: Some(rows[0].1.student.clone()),
            places: rows.iter().map(|&(place, _)| place).collect(),
        })
        .collect()
}

/// One of the students who have one name.
struct Namesake {
    /// The place among all students.
    number: usize,
    /// One for each column of ids, once a row has given it.
    ids: Vec<Option<String>>,
}

impl Namesake {
    /// The student's number, unless the `ids` of a row say that it is another's.
    fn claim(&mut self, ids: &[Option<String>]) -> Option<usize> {
        if self
            .ids
            .iter()
            .zip(ids)
            .any(|(own, other)| own.is_some() && other.is_some() && own != other)
        {
            return None;
        }
        for (own, other) in self.ids.iter_mut().zip(ids).filter(|(own, _)| own.is_none()) {
            own.clone_from(other);
        }
        Some(self.number)
    }
}

fn cell<'a>(row: &'a Graded, column: &str) -> Option<&'a str> {
    row.fields.as_ref().filter(|_| !row.is_from_solver)?.get(column).ok()?
}

/// A spreadsheet may drop the zeros before a number, or add one after its point.
fn id_in(row: &Graded, column: &str) -> Option<String> {
    let id = folded(cell(row, column)?);
    let number = id.strip_suffix(".0").unwrap_or(&id).parse::<u128>();
    Some(number.map_or(id, |number| number.to_string())).filter(|id| !id.is_empty())
}

fn board_in(row: &Graded) -> Option<&Board> {
    Some(&row.instance.as_ref()?.board)
}

fn distinct<T: Hash + Eq>(items: impl IntoIterator<Item = T>) -> usize {
    items.into_iter().collect::<FxHashSet<_>>().len()
}

/// A column `name` may name the boards. It names the students if it has one name for each of their ids. Without
/// those, it does if a board comes again under another name or `id`, or if counts come under one name for several
/// boards.
fn names_are_students(rows: &[Graded], id_column: Option<&str>) -> bool {
    let named = || rows.iter().filter_map(|row| Some((folded(cell(row, "name")?), row)));
    if let Some(column) = id_column {
        let pairs = || named().filter_map(|(name, row)| Some((id_in(row, column)?, name)));
        return distinct(pairs()) > 0 && distinct(pairs()) == distinct(pairs().map(|(id, _)| id));
    }
    let answers =
        || named().filter_map(|(name, row)| Some((name, id_in(row, "id"), board_in(row)?)));
    let boards = distinct(answers().map(|(.., board)| board));
    let has_counts = rows.iter().any(|row| !row.counts.is_empty());
    boards < distinct(answers())
        || (has_counts && distinct(answers().map(|(name, ..)| name)) < boards)
}

/// A column `id` may number the rows or the boards. It is the students' if each id goes with one name,
/// and has about as many boards as a name has.
fn ids_are_students(rows: &[Graded], names: &[Option<&str>]) -> bool {
    let answers: Vec<_> = rows
        .iter()
        .zip(names)
        .filter_map(|(row, name)| Some((id_in(row, "id")?, folded((*name)?), board_in(row)?)))
        .collect();
    let ids = distinct(answers.iter().map(|(id, ..)| id));
    let names = distinct(answers.iter().map(|(_, name, _)| name));
    let boards_an_id =
        distinct(answers.iter().map(|(id, _, board)| (id, board))) as f64 / ids as f64;
    let boards_a_name =
        distinct(answers.iter().map(|(_, name, board)| (name, board))) as f64 / names as f64;
    distinct(answers.iter().map(|(id, name, _)| (id, name))) == ids
        && 3.0 * boards_an_id > 2.0 * boards_a_name
}
