//! A table on a page. Where it is too wide for the screen or the paper, it is shown in parts that
//! each repeat its first column, so that no column is hidden.

use super::Grid;
use maud::{Markup, html};
use std::ops::Range;

/// The widest parts that fit a laptop or a sheet of paper, a tablet, and a small phone. Widths count characters.
const PART_WIDTHS: [usize; 3] = [104, 72, 38];
/// The space on both sides of a cell's text, together.
const CELL_PADDING: usize = 2;
/// A longer word in a heading, such as a search's spec, is broken.
const MAX_WORD: usize = 12;
/// And so is a longer label of a row.
const MAX_LABEL: usize = 20;
/// A whole table's width is rounded up to a multiple of this. Each multiple has a CSS class.
const WIDTH_STEP: usize = 8;
/// The greatest width that has a CSS class, since no page is wider.
const MAX_WIDTH: usize = 160;

/// The styles that show the first form of a table that there is room for. The last form needs none.
pub(super) fn styles() -> String {
    let widths = (PART_WIDTHS[2].next_multiple_of(WIDTH_STEP)..=MAX_WIDTH).step_by(WIDTH_STEP);
    let style = |width| {
        format!(
            "@container (min-width: {width}ch) {{ .w{width} {{ display: flex; }} .table > .w{width} ~ .parts {{ display: none; }} }}\n"
        )
    };
    widths.map(style).collect()
}

impl Grid {
    /// The table as HTML. A wide one is written whole and in parts of several widths, and [`styles`] shows what fits.
    pub(crate) fn html(&self) -> Markup {
        let widths: Vec<_> =
            (0..self.rows[0].len()).map(|column| self.column_width(column)).collect();
        let total: usize = widths.iter().sum();
        let limits = [total]
            .into_iter()
            .filter(|&total| total <= MAX_WIDTH)
            .chain(PART_WIDTHS.into_iter().filter(|&limit| limit < total));
        let mut forms: Vec<_> = limits.map(|limit| (limit, self.parts(&widths, limit))).collect();
        // Of two forms with as many parts, the narrower serves for both.
        forms.reverse();
        forms.dedup_by_key(|(_, parts)| parts.len());
        html! {
            div.table { @for (place, (limit, parts)) in forms.into_iter().enumerate().rev() {
                div class={ "parts" @if place > 0 { " wider w" (limit.next_multiple_of(WIDTH_STEP)) } } {
                    @for part in parts { table { (self.cells(part)) } }
                }
            } }
        }
    }

    /// The narrowest that a column can be, given that its heading and its labels wrap, and its numbers do not.
    fn column_width(&self, column: usize) -> usize {
        let longest_word = self.rows[0][column].split(' ').map(|word| word.chars().count()).max();
        let most = if column < self.labels { MAX_LABEL } else { usize::MAX };
        let cells = self.rows[1..].iter().map(|row| row[column].chars().count().min(most));
        cells.chain(longest_word.map(|length| length.min(MAX_WORD))).max().unwrap_or(0)
            + CELL_PADDING
    }

    /// The columns of each part, besides the first. A group stays together if it fits.
    fn parts(&self, widths: &[usize], limit: usize) -> Vec<Range<usize>> {
        let fits =
            |columns: Range<usize>| widths[0] + widths[columns].iter().sum::<usize>() <= limit;
        let mut parts = Vec::from_iter(Some(1..widths.len().min(2)));
        for column in 2..widths.len() {
            let opens_group = (widths.len() - column).is_multiple_of(self.group);
            let end = column + if opens_group { self.group } else { 1 };
            match parts.last_mut() {
                Some(part) if fits(part.start..end) => part.end += 1,
                _ => parts.push(column..column + 1),
            }
        }
        parts
    }

    /// The head and body of a table with the first column and these `columns`.
    fn cells(&self, columns: Range<usize>) -> Markup {
        let columns = || [0].into_iter().chain(columns.clone());
        html! {
            thead { tr { @for column in columns() {
                th scope="col" .words[column < self.labels] { (self.rows[0][column]) }
            } } }
            tbody { @for (number, row) in self.rows.iter().enumerate().skip(1) { tr { @for column in columns() {
                @if let Some(anchor) = self.anchor.filter(|_| column == 0) {
                    th.words scope="row" { a href={ "#" (anchor) (number) } { (row[column]) } }
                } @else if column < self.labels {
                    th.words scope="row" { (row[column]) }
                } @else {
                    td { (row[column]) }
                }
            } } } }
        }
    }
}
