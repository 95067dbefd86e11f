//! The files of marks and of feedback.

use super::programs::SUBMISSIONS;
use crate::commands::call::{Content, Outputs, REPORT, make_output_folder};
use crate::commands::{Call, Flag};
use crate::error::{Result, Setting};
use crate::jobs::grade::Grades;
use crate::platform::{OutputFile, extension, is_within};
use crate::report::results::grades::Handback;
use std::path::Path;

pub(super) const FLAGS: &[Flag] = &[MARKS, FEEDBACK, POINTS];
const MARKS: Flag = Flag::path(
    "marks",
    "F",
    "Write a mark for each student, as CSV, or if F ends in .json, for Gradescope",
);
const FEEDBACK: Flag = Flag::path(
    "feedback",
    "DIR",
    "Write a page for each student, with what is wrong and what to try",
);
const POINTS: Flag = Flag::count("points", "The full mark").or("100");

/// They are opened before the job, so that a bad path fails at once.
pub(super) struct HandbackFiles<'a> {
    /// With whether it is for Gradescope.
    marks: Option<(OutputFile, bool)>,
    feedback: Option<&'a Path>,
    points: u32,
}

impl<'a> HandbackFiles<'a> {
    pub fn open(call: &'a Call, outputs: &mut Outputs) -> Result<Self> {
        for flag in [MARKS, FEEDBACK, REPORT] {
            if call
                .path(flag)?
                .zip(call.path(SUBMISSIONS)?)
                .is_some_and(|(path, folder)| path != "-" && is_within(path, folder))
            {
                let refusal = flag
                    .error()
                    .then(" would be taken for a student's work: put it outside the folder of ");
                return Err(refusal.naming(Setting::Other(SUBMISSIONS.name)));
            }
        }
        let open = |path: &Path| {
            let is_json = extension(path, "csv") == "json";
            Ok((
                outputs.open(path, if is_json { Content::Text } else { Content::Rows }, 0)?,
                is_json,
            ))
        };
        let marks: Result<_> = call.path(MARKS)?.map(open).transpose();
        let feedback = call.path(FEEDBACK)?;
        feedback.map(make_output_folder).transpose()?;
        Ok(HandbackFiles { marks: marks?, feedback, points: call.required_count(POINTS)? })
    }

    pub fn is_empty(&self) -> bool {
        self.marks.is_none() && self.feedback.is_none()
    }

    pub fn write(self, grades: &Grades, outputs: &mut Outputs) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        let handback = Handback::new(grades, self.points.into());
        if let Some((file, is_json)) = self.marks {
            file.commit_with(if is_json { handback.gradescope() } else { handback.csv() })?;
        }
        let Some(folder) = self.feedback else { return Ok(()) };
        handback.pages().try_for_each(|(name, page)| {
            outputs.open(&folder.join(name), Content::Html, 0)?.commit_with(page)
        })
    }
}
