//! The answers of `solve` and `sample`, printed as they come.

use super::console::print;
use crate::error::Result;
use crate::notation::Notation;
use crate::puzzle::Board;
use crate::report::solution::{Answered, Layout};
use crate::report::{Format, words};
use rayon::prelude::*;

pub(super) struct Printer {
    format: Format,
    layout: Layout,
    /// The goal that text output last named.
    goal: Option<Board>,
    has_begun: bool,
}

impl Printer {
    pub fn new(format: Format, layout: Layout) -> Printer {
        Printer { format, layout, goal: None, has_begun: false }
    }

    pub fn print(&mut self, answers: &[Answered]) -> Result<()> {
        let (format, layout) = (self.format, self.layout);
        if let Some(first) =
            answers.first().filter(|_| !std::mem::replace(&mut self.has_begun, true))
        {
            print(format.header(&first.record(layout)))?;
        }
        let render = |answers: &[Answered]| match format {
            Format::Text => {
                answers.iter().map(|it| it.text(layout)).collect::<String>().into_bytes()
            }
            _ => format.rows(answers.iter().map(|it| it.record(layout))),
        };
        for run in answers.chunk_by(|a, b| format != Format::Text || a.goal() == b.goal()) {
            if let Some(goal) =
                run[0].goal().filter(|&it| format == Format::Text && self.goal.as_ref() != Some(it))
            {
                print(heading(self.goal.insert(goal.clone()), layout.notation, layout.is_brief))?;
            }
            // The solver's threads print while the others wait for them.
            print(if run.len() < 512 || rayon::current_thread_index().is_some() {
                render(run)
            } else {
                run.par_chunks(256).map(render).collect::<Vec<_>>().concat()
            })?;
        }
        Ok(())
    }
}

/// In a list it is a comment, so that the list can be read back as a file of boards.
fn heading(goal: &Board, notation: Notation, is_brief: bool) -> String {
    format!("{}{}\n", if is_brief { "# " } else { "" }, words::heading(goal, notation))
}
