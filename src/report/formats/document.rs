//! Paragraphs and tables for people to read, on a terminal or as Markdown.

use super::record::markdown_text;

/// A table whose first row is its header.
pub(crate) struct Grid {
    pub rows: Vec<Vec<String>>,
    /// How many columns on the left hold words. The others hold numbers, and are aligned right.
    pub labels: usize,
    /// The size of the groups of columns, counted from the right, that a page keeps together when
    /// it splits the table.
    pub group: usize,
    /// On a page, the first cell of row n links to the `id` that is this with n after it.
    pub anchor: Option<&'static str>,
}

impl Grid {
    pub fn new<T: ToString>(labels: usize, header: impl IntoIterator<Item = T>) -> Grid {
        let header = header.into_iter().map(|name| name.to_string()).collect();
        Grid { rows: vec![header], labels, group: 1, anchor: None }
    }

    /// Adds a row, which must have as many cells as the header.
    pub fn row(&mut self, first: impl ToString, rest: impl IntoIterator<Item = String>) {
        self.rows.push([first.to_string()].into_iter().chain(rest).collect());
    }

    /// The table in aligned columns. A row with only empty cells is left out.
    pub fn text(&self) -> String {
        let width = |column: usize| {
            self.rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
        };
        let widths: Vec<_> = (0..self.rows[0].len()).map(width).collect();
        let pad = |(column, (cell, &width)): (usize, (&String, &usize))| {
            if column < self.labels { format!("{cell:width$}") } else { format!("{cell:>width$}") }
        };
        let line = |row: &Vec<String>| {
            let cells: Vec<_> = row.iter().zip(&widths).enumerate().map(pad).collect();
            cells.join("  ").trim_end().to_owned() + "\n"
        };
        self.rows.iter().map(line).filter(|line| line != "\n").collect()
    }

    fn markdown(&self) -> String {
        let line = |row: &Vec<String>| {
            let cells: Vec<_> = row.iter().map(|cell| markdown_text(cell.trim())).collect();
            format!("| {} |\n", cells.join(" | "))
        };
        let header = line(&self.rows[0]);
        let rule: String = (0..self.rows[0].len())
            .map(|column| if column < self.labels { "---|" } else { "--:|" })
            .collect();
        let body: String = self.rows[1..].iter().map(line).collect();
        format!("{header}|{rule}\n{body}")
    }
}

/// Plain text or Markdown, built from blocks that have an empty line between them.
pub(crate) struct Document {
    is_markdown: bool,
    blocks: Vec<String>,
}

impl Document {
    pub fn new(is_markdown: bool) -> Document {
        Document { is_markdown, blocks: Vec::new() }
    }

    /// Adds a block of lines, which Markdown shows as a list.
    pub fn lines(&mut self, lines: impl IntoIterator<Item = String>) {
        let line = |text: String| {
            if self.is_markdown {
                format!("- {}\n", markdown_text(text.trim()))
            } else {
                text + "\n"
            }
        };
        self.blocks.push(lines.into_iter().map(line).collect());
    }

    pub fn grid(&mut self, grid: &Grid) {
        self.blocks.push(if self.is_markdown { grid.markdown() } else { grid.text() });
    }

    /// Adds text whose alignment matters, which Markdown shows as a code block.
    pub fn picture(&mut self, text: String) {
        self.blocks.push(if self.is_markdown && !text.is_empty() {
            // A label may have backticks, and must not end the block.
            let longest = text.split(|sign| sign != '`').map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(longest.max(2) + 1);
            format!("{fence}text\n{text}{fence}\n")
        } else {
            text
        });
    }

    pub fn finish(mut self) -> String {
        self.blocks.retain(|block| !block.is_empty());
        self.blocks.join("\n")
    }
}
