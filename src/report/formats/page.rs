//! The parts that all HTML reports share. A page has no script and fetches nothing.

use super::{Grid, table};
use crate::domain::{Description, StateLayout};
use crate::report::figures::plot::colour;
use crate::report::state_svg;
use crate::text::printable;
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// A plot, which can be shown on a page or saved as a file of its own.
pub(crate) struct Figure {
    /// The stem of its file's name, and its `id` on a page.
    pub name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) caption: String,
    pub svg: Markup,
    /// The plotted values, as a table.
    pub(crate) numbers: Grid,
}

/// The contents of an HTML report.
pub(crate) struct Page<'a> {
    pub title: String,
    /// The line under the title.
    pub lead: String,
    pub puzzle: &'a Description,
    /// Caveats about the results, shown above the findings.
    pub notices: Vec<String>,
    pub findings: Vec<String>,
    pub body: Markup,
    /// How the results were obtained.
    pub method: Markup,
    /// The command that reproduces the results, without `--report`. A search or a space that was written in a program has none.
    pub command: Option<String>,
}

impl Page<'_> {
    pub fn render(&self) -> String {
        html_document(
            &self.title,
            html! {
                header {
                    div { h1 { (self.title) } p.lead { (self.lead) @if !self.puzzle.is_unit() { ", under the cost " (self.puzzle.cost_model) } } }
                    div.goal { (state_svg(self.puzzle.layout, &self.puzzle.drawn_goal)) "The goal" }
                }
                main {
                    @for notice in &self.notices { p.notice { (notice) } }
                    h2 { "Findings" }
                    ul { @for finding in &self.findings { li { (finding) } } }
                    (self.body)
                }
                footer {
                    h2 { "Method" }
                    (self.method)
                    p {
                        (self.puzzle.rules) " Made by slidespace "
                        (env!("CARGO_PKG_VERSION")) @if self.command.is_some() { " with:" } @else { ", from a program." }
                    }
                    @if let Some(command) = &self.command {
                        (command_line(&format!("{command} --report report.html")))
                    }
                }
            },
        )
    }
}

/// A whole file, with the styles of all pages.
pub(crate) fn html_document(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { (title) }
                style {
                    (PreEscaped(include_str!("style.css")))
                    (PreEscaped(table::styles()))
                }
            }
            body { (body) }
        }
    };
    printable(&page.into_string()) + "\n"
}

/// The section of plots, each with its caption and its table of numbers.
pub(crate) fn gallery(figures: &[Figure]) -> Markup {
    html! {
        h2 { "Plots" }
        div.figures { @for figure in figures {
            figure id=(figure.name) {
                h3 { (figure.title) }
                (figure.svg)
                figcaption {
                    (figure.caption)
                    details { summary { "The numbers" } (figure.numbers.html()) }
                }
            }
        } }
    }
}

/// A command that wraps only between its flags, each of which stays with its value.
fn command_line(command: &str) -> Markup {
    let mut quote = None;
    let mut is_escaped = false;
    // Where each unbreakable piece starts: at every `-` that follows a space outside shell quotes.
    let mut starts = vec![0];
    for (at, character) in command.char_indices() {
        if is_escaped {
            is_escaped = false;
            continue;
        }
        match (quote, character) {
            (None | Some('"'), '\\') => is_escaped = true,
            (None, '\'' | '"') => quote = Some(character),
            (Some(open), _) if open == character => quote = None,
            (None, ' ') if command[at + 1..].starts_with('-') => starts.push(at + 1),
            _ => {}
        }
    }
    let ends = starts[1..].iter().map(|start| start - 1).chain([command.len()]);
    html! { code.command { @for (&start, end) in starts.iter().zip(ends) {
        @if start > 0 { " " }
        span { (command[start..end]) }
    } } }
}

/// A board with what is notable about it, and any command that shows it. The explorer links to its `data-board`.
pub(crate) fn card(
    layout: StateLayout,
    board: &str,
    title: &str,
    text: &str,
    command: Option<&str>,
) -> Markup {
    html! {
        div.start data-board=(board) {
            (state_svg(layout, board))
            p { strong { (title) } br; (text) }
            @if let Some(command) = command { (command_line(command)) }
        }
    }
}

/// A dot in the colour that the plots give this series.
pub(crate) fn dot(series: usize) -> Markup {
    html! { span.dot style={ "background:" (colour(series)) } {} }
}
