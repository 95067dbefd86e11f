//! The students of a sample, and the files of its questions and of their key.

use crate::commands::{Call, Content, Flag};
use crate::error::{Result, bad_input, past_limit};
use crate::input::{Column, Records};
use crate::jobs::described::{DescribedSearch, DescribedSolved, Question};
use crate::platform::{HAS_FILES, OutputFile, extension};
use crate::report::results::handout::Handout;
use crate::search::{Search, Tracing};
use crate::text::{excerpt, grouped};
use rustc_hash::FxHashSet;
use std::sync::Arc;

pub(super) const FLAGS: &[Flag] = &[HANDOUT, KEY, STUDENTS];

const HANDOUT: Flag =
    Flag::path("handout", "F.html|F.tex", "Write the boards as questions to print");
const KEY: Flag =
    Flag::path("key", "F.html|F.tex", "Write their answers, with the worked tree of -s")
        .excludes(&["no_answers"]);
pub(super) const STUDENTS: Flag = Flag::path(
    "students",
    "F",
    "A list of names, of whom each gets --count boards, or else one, on a page of their own",
)
.excludes(&["per_distance"]);

const NAME: Column = &["student", "student name", "student_name", "name", "full name"];
const MAX_QUESTIONS: usize = 10_000;
/// A larger tree cannot be read on paper.
const WORKED_STEPS: u16 = 40;

/// The student of each board, if they each get so many.
pub(super) fn students(call: &Call, each: u64) -> Result<Arc<[String]>> {
    let Some(path) = call.path(STUDENTS)? else { return Ok(Arc::default()) };
    let mut records = Records::new(call.open(path)?, &[NAME]);
    let (place, locate) = (records.place_of(NAME).unwrap_or(0), records.locator());
    let (mut students, mut seen) = (Vec::new(), FxHashSet::default());
    records.for_each(|line, cells| {
        let name = cells
            .map_err(|fault| locate(line, fault))?
            .get(place)
            .map_or("", |name| name)
            .to_owned();
        if name.is_empty() || !seen.insert(name.to_lowercase()) {
            return Err(locate(
                line,
                bad_input!(
                    "each student needs a name of their own, and this is '{}'",
                    excerpt(&name)
                ),
            ));
        }
        require_few(students.len() as u64 + each)?;
        students.extend((0..each).map(|_| name.clone()));
        Ok(())
    })?;
    if seen.is_empty() {
        return Err(bad_input!("there is no student in {}", path.display()));
    }
    Ok(students.into())
}

fn require_few(questions: u64) -> Result<()> {
    if questions > MAX_QUESTIONS as u64 {
        return Err(past_limit!(
            "a handout may have up to {} questions",
            grouped(MAX_QUESTIONS as u64)
        ));
    }
    Ok(())
}

struct SheetFile {
    file: OutputFile,
    is_key: bool,
    is_latex: bool,
}

/// They are opened before the job, so that a bad path fails at once.
pub(super) struct HandoutFiles {
    files: Vec<SheetFile>,
    questions: Vec<Question>,
    students: Arc<[String]>,
}

impl HandoutFiles {
    pub fn open(call: &Call, students: &Arc<[String]>) -> Result<HandoutFiles> {
        let (mut files, mut outputs) = (Vec::new(), call.outputs());
        for (flag, is_key) in [(HANDOUT, false), (KEY, true)] {
            let Some(path) = call.path(flag)? else { continue };
            let is_latex = extension(path, "html") == "tex";
            files.push(SheetFile {
                file: outputs.open(
                    path,
                    if is_latex { Content::Text } else { Content::Html },
                    0,
                )?,
                is_key,
                is_latex,
            });
        }
        Ok(HandoutFiles { files, questions: Vec::new(), students: students.clone() })
    }

    /// Adds the next board, if any file wants it. `work` runs the sample's search from there, if it has one.
    pub fn add(
        &mut self,
        solved: &dyn Fn() -> DescribedSolved,
        work: &dyn Fn(&Tracing) -> Result<Option<DescribedSearch>>,
    ) -> Result<()> {
        if !HAS_FILES || self.files.is_empty() {
            return Ok(());
        }
        require_few(self.questions.len() as u64 + 1)?;
        let has_key = self.files.iter().any(|file| file.is_key);
        let worked = if has_key {
            work(&Tracing { max_steps: WORKED_STEPS, ..Tracing::default() })?
        } else {
            None
        };
        self.questions.push(Question {
            student: self.students.get(self.questions.len()).cloned(),
            solved: solved(),
            worked,
        });
        Ok(())
    }

    pub fn write(self, search: Option<&Search>) -> Result<()> {
        for SheetFile { file, is_key, is_latex } in self.files.into_iter().filter(|_| HAS_FILES) {
            let first = self
                .questions
                .first()
                .ok_or_else(|| bad_input!("there is no board to make a handout of"))?;
            let handout = Handout {
                puzzle: &first.solved.start.puzzle,
                questions: &self.questions,
                search,
                is_key,
            };
            file.commit_with(if is_latex { handout.latex() } else { handout.html() })?;
        }
        Ok(())
    }
}
