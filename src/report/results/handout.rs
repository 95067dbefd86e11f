//! A sample's boards as sheets of questions, and their key, in HTML and in LaTeX.

use super::solution::{run_words, verdict};
use crate::domain::Description;
use crate::jobs::described::Question;
use crate::report::figures::Tree;
use crate::report::figures::latex::{fitted, state_picture};
use crate::report::formats::html_document;
use crate::report::formats::latex::escaped;
use crate::report::keys::conventions_in_words;
use crate::report::state_svg;
use crate::search::{Key, Search, Tie};
use maud::{PreEscaped, html};

pub(crate) struct Handout<'a> {
    pub puzzle: &'a Description,
    pub questions: &'a [Question],
    /// The search that is to be worked by hand.
    pub search: Option<&'a Search>,
    /// Whether it has the answers.
    pub is_key: bool,
}

impl Handout<'_> {
    /// The questions of each student, who has a page of their own.
    fn sheets(&self) -> impl Iterator<Item = &[Question]> {
        self.questions.chunk_by(|left, right| left.student == right.student)
    }

    fn title(&self, student: Option<&str>) -> String {
        let kind = if self.is_key { "Key" } else { "Questions" };
        format!("{kind}{}", student.map(|name| format!(" for {name}")).unwrap_or_default())
    }

    /// What is asked, and the conventions that decide the answer.
    fn task(&self) -> String {
        let Description { layout, notation, .. } = self.puzzle;
        let noun = layout.noun();
        let rules = if self.puzzle.is_classic { "" } else { &self.puzzle.rules };
        let Some(search) = self.search else {
            let best = if self.puzzle.is_unit() { "shortest" } else { "cheapest" };
            return format!(
                "Find a {best} way from each {noun} to the goal, if there is one. In your answer, {notation}. {rules}"
            );
        };
        let ties = match search.tie() {
            Tie::None => "",
            _ if self.is_key => {
                " The tree shows one way to break the ties, and any other is right too."
            }
            _ => " Break ties in any way.",
        };
        let conventions =
            conventions_in_words(search, |key| key != Key::Ties || search.tie() == Tie::None);
        format!(
            "Search from each {noun} to the goal by this algorithm: {}. Draw the tree, and number the nodes in the order in which they are taken. {conventions}{ties} {rules}",
            search.algorithm.full_name
        )
    }

    fn answer(&self, Question { solved, .. }: &Question) -> Option<String> {
        let counts =
            solved.run.as_ref().map(|run| format!(". The search: {}", run_words(run, self.puzzle)));
        let has_answer = solved.solution.is_some() || solved.start.unsolvable.is_some();
        (self.is_key && has_answer)
            .then(|| format!("{}{}.", verdict(solved), counts.unwrap_or_default()))
    }

    fn tree<'a>(&self, question: &'a Question) -> Option<Tree<'a>> {
        Tree::new(&question.solved.start, question.worked.as_ref().filter(|_| self.is_key)?)
    }

    pub fn html(&self) -> String {
        let layout = self.puzzle.layout;
        let body = html! { main { @for sheet in self.sheets() { section.sheet {
            header {
                div { h1 { (self.title(sheet[0].student.as_deref())) } p { (self.task()) } }
                div.goal { (state_svg(layout, &self.puzzle.drawn_goal)) "The goal" }
            }
            div.questions { @for (number, question) in (1..).zip(sheet) { div.question {
                h2 { (number) "." }
                @match self.tree(question) {
                    Some(tree) => div.tree { (PreEscaped(tree.svg())) },
                    None => (state_svg(layout, &question.solved.start.board)),
                }
                @if let Some(answer) = self.answer(question) { p { (answer) } }
            } } }
        } } } };
        html_document(&self.title(None), body)
    }

    /// A whole document.
    pub fn latex(&self) -> String {
        let scale = if self.is_key { 1.0 } else { 1.6 };
        let picture = |state| fitted(&state_picture(self.puzzle.layout, state), scale);
        let mut text = String::from(
            "\\documentclass{article}\n\\usepackage{graphicx}\n\\usepackage[textwidth=480pt,textheight=680pt]{geometry}\n\\pagestyle{empty}\n\\begin{document}\n\\raggedright\\setlength{\\parskip}{1em}\n",
        );
        for sheet in self.sheets() {
            let (title, task) = (
                breakable(&self.title(sheet[0].student.as_deref())),
                breakable(self.task().trim()),
            );
            text += &format!(
                "{{\\Large\\bfseries {title}\\par}}\n{task}\n\nThe goal:\\quad {}\n\n",
                picture(&self.puzzle.drawn_goal)
            );
            for (number, question) in (1..).zip(sheet) {
                let figure = self.tree(question).map_or_else(
                    || picture(&question.solved.start.board),
                    |tree| fitted(&tree.picture(), 1.0),
                );
                text += &format!("\\mbox{{\\makebox[2em][l]{{\\textbf{{{number}.}}}}{figure}}}");
                text += &self.answer(question).map_or("\\hspace{2.5em}\n".into(), |answer| {
                    format!("\\\\*[.5em]\n{}\n\n", breakable(&answer))
                });
            }
            text += "\\clearpage\n";
        }
        text + "\\end{document}\n"
    }
}

/// For a paragraph. A long word, such as a solution, may be broken anywhere.
fn breakable(text: &str) -> String {
    const MAX_WORD: usize = 15;
    let word = |word: &str| match word.chars().count() > MAX_WORD
        || !word.is_ascii() && word.len() > MAX_WORD
    {
        true => word
            .chars()
            .map(|sign| escaped(&sign.to_string()))
            .collect::<Vec<_>>()
            .join("\\hspace{0pt}"),
        false => escaped(word),
    };
    text.split(' ').map(word).collect::<Vec<_>>().join(" ")
}
