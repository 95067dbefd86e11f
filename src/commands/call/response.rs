//! A job's result, with the style that its settings chose.

use crate::error::{Error, Result, Setting};
use crate::jobs::described::{DescribedAnswers, DescribedSearches};
use crate::jobs::solve::Answers;
use crate::report::{Format, Picture, Report, Style};

/// What a job gave, ready to be shown in any form.
pub struct Response {
    pub(crate) result: JobResult,
    pub(crate) style: Style,
}

/// The kinds whose rows can be shown one at a time are told apart.
pub(crate) enum JobResult {
    Answers(Answers),
    DescribedAnswers(DescribedAnswers),
    Searched(DescribedSearches),
    Other(Box<dyn Report + Send + Sync>),
    /// The console has had it already.
    Printed,
}

impl Response {
    pub(crate) fn report(&self) -> &dyn Report {
        match &self.result {
            JobResult::Answers(answers) => answers,
            JobResult::DescribedAnswers(answers) => answers,
            JobResult::Searched(searched) => searched,
            JobResult::Other(result) => &**result,
            JobResult::Printed => unreachable!("only the tool has a console"),
        }
    }

    /// What the tool prints in the format of this name.
    ///
    /// # Errors
    ///
    /// [`Input`](crate::Error::Input) if there is no such format, or it cannot hold the result.
    pub fn render(&self, format: &str) -> Result<String> {
        let format = format.parse()?;
        require_traceable(format, &self.style)?;
        Ok(self.report().render(format, &self.style))
    }

    /// The JSON of grades, with a line for each student.
    pub fn students(&self) -> String {
        self.report().render(Format::Json, &Style { by_student: true, ..self.style })
    }

    /// As [`Report::page`].
    pub fn page(&self) -> Option<String> {
        self.report().page(&self.style)
    }

    /// As [`Report::pictures`].
    pub fn pictures(&self) -> Vec<Picture> {
        self.report().pictures(&self.style)
    }

    /// Whether it is one board's answer, which takes no time and no thread to show.
    pub fn is_one_answer(&self) -> bool {
        match &self.result {
            JobResult::Answers(answers) => answers.rows.len() == 1,
            JobResult::DescribedAnswers(answers) => answers.rows.len() == 1,
            JobResult::Searched(_) | JobResult::Other(_) | JobResult::Printed => false,
        }
    }

    /// The answer or the search at this place, as a response of its own.
    pub fn row(&self, place: usize) -> Option<Response> {
        let result = match &self.result {
            JobResult::Answers(answers) => JobResult::Answers(answers.only(place)?),
            JobResult::DescribedAnswers(answers) => {
                JobResult::DescribedAnswers(answers.only(place)?)
            }
            JobResult::Searched(DescribedSearches { start, distance, runs }) => {
                JobResult::Searched(DescribedSearches {
                    start: start.clone(),
                    distance: *distance,
                    runs: vec![runs.get(place)?.clone()],
                })
            }
            JobResult::Other(_) | JobResult::Printed => return None,
        };
        Some(Response { result, style: self.style })
    }
}

pub(crate) fn require_traceable(format: Format, style: &Style) -> Result<()> {
    if style.steps && !matches!(format, Format::Text | Format::Json) {
        return Err(Error::input("")
            .naming(Setting::Other("trace"))
            .then(" can be shown only as text or json"));
    }
    Ok(())
}
