//! Paragraphs and tables for people to read, on a terminal or as Markdown.

use super::record::markdown_text;

/// A table whose first row is its header.
pub(crate) struct Grid {
    pub rows: Vec<Vec<String>>,
    /// The columns on the left that hold words. The others hold figures.
    pub labels: usize,
    /// How many columns belong together, counted from the right.
    pub group: usize,
}

impl Grid {
    pub fn new<T: ToString>(labels: usize, header: impl IntoIterator<Item = T>) -> Grid {
        Grid { rows: vec![header.into_iter().map(|it| it.to_string()).collect()], labels, group: 1 }
    }

    pub fn row(&mut self, first: impl ToString, rest: impl IntoIterator<Item = String>) {
        self.rows.push([first.to_string()].into_iter().chain(rest).collect());
    }

    pub fn text(&self) -> String {
        let width = |column: usize| {
            self.rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
        };
        let widths: Vec<_> = (0..self.rows[0].len()).map(width).collect();
        let line = |row: &Vec<String>| {
            let cell = |(column, (cell, &width))| {
                if column < self.labels {
                    format!("{cell:width$}")
                } else {
                    format!("{cell:>width$}")
                }
            };
            row.iter()
                .zip(&widths)
                .enumerate()
                .map(cell)
                .collect::<Vec<_>>()
                .join("  ")
                .trim_end()
                .to_owned()
                + "\n"
        };
        self.rows.iter().map(line).filter(|it| it != "\n").collect()
    }

    fn markdown(&self) -> String {
        let line = |row: &Vec<String>| {
            format!(
                "| {} |\n",
                row.iter().map(|it| markdown_text(it.trim())).collect::<Vec<_>>().join(" | ")
            )
        };
        let rule: String = (0..self.rows[0].len())
            .map(|it| if it < self.labels { "---|" } else { "--:|" })
            .collect();
        format!(
            "{}|{rule}\n{}",
            line(&self.rows[0]),
            self.rows[1..].iter().map(line).collect::<String>()
        )
    }
}

/// Blocks with an empty line between them.
pub(crate) struct Document {
    is_markdown: bool,
    blocks: Vec<String>,
}

impl Document {
    pub fn new(is_markdown: bool) -> Document {
        Document { is_markdown, blocks: Vec::new() }
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = String>) {
        let line = |it: String| {
            if self.is_markdown { format!("- {}\n", markdown_text(it.trim())) } else { it + "\n" }
        };
        self.blocks.push(lines.into_iter().map(line).collect());
    }

    pub fn grid(&mut self, grid: &Grid) {
        self.blocks.push(if self.is_markdown { grid.markdown() } else { grid.text() });
    }

    /// Text whose alignment matters.
    pub fn picture(&mut self, text: String) {
        self.blocks.push(if self.is_markdown && !text.is_empty() {
            format!("```text\n{text}```\n")
        } else {
            text
        });
    }

    pub fn finish(mut self) -> String {
        self.blocks.retain(|it| !it.is_empty());
        self.blocks.join("\n")
    }
}
