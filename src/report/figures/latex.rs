//! States and trees in LaTeX's own `picture`.

use crate::domain::StateLayout;
use crate::report::formats::latex::{escaped, width};
use crate::text::excerpt;

/// The side of a tile. Lengths are in points, and type is `\footnotesize`, whose em this is.
const CELL: f64 = 13.0;
const EM: f64 = 8.5;
const PANCAKE_HEIGHT: f64 = 9.0;
/// What a picture may take of a handout's page.
const MAX_WIDTH: f64 = 450.0;
const MAX_HEIGHT: f64 = 490.0;

/// Its origin is its top left corner, and y runs down.
#[derive(Default)]
pub(crate) struct LatexPicture {
    pub width: f64,
    pub height: f64,
    commands: String,
}

impl LatexPicture {
    /// Puts something whose corner or centre is at a point.
    fn put(&mut self, x: f64, y: f64, thing: &str) {
        self.commands += &format!("\\put({x:.1},{:.1}){{{thing}}}%\n", -y);
    }

    /// A box with text in its middle.
    fn frame(&mut self, x: f64, y: f64, [width, height]: [f64; 2], text: &str) {
        self.put(
            x,
            y + height,
            &format!("\\framebox({width:.1},{height:.1}){{{}}}", escaped(text)),
        );
        (self.width, self.height) = (self.width.max(x + width), self.height.max(y + height));
    }

    /// `text` is LaTeX, and its middle is at the point.
    pub(super) fn label(&mut self, x: f64, y: f64, text: &str) {
        self.put(x, y, &format!("\\makebox(0,0){{{text}}}"));
        self.height = self.height.max(y + EM / 2.0);
    }

    /// Down, across and down again.
    pub(super) fn elbow(
        &mut self,
        [from_x, from_y]: [f64; 2],
        bend_y: f64,
        [x, y]: [f64; 2],
        is_thick: bool,
    ) {
        let thickness = if is_thick { 1.4 } else { 0.4 };
        let line = |way: &str, length: f64| {
            format!("\\linethickness{{{thickness}pt}}\\line({way}){{{:.1}}}", length.abs())
        };
        self.put(from_x, from_y, &line("0,-1", bend_y - from_y));
        self.put(from_x.min(x), bend_y, &line("1,0", x - from_x));
        self.put(x, bend_y, &line("0,-1", y - bend_y));
    }

    pub(super) fn add(&mut self, x: f64, y: f64, part: &LatexPicture) {
        self.put(x, y, &format!("\\begin{{picture}}(0,0)%\n{}\\end{{picture}}", part.commands));
        (self.width, self.height) =
            (self.width.max(x + part.width), self.height.max(y + part.height));
    }
}

pub(super) fn text_width(text: &str) -> f64 {
    EM * width(text)
}

pub(crate) fn state_picture(layout: StateLayout, state: &str) -> LatexPicture {
    let (mut picture, rows) = (LatexPicture::default(), layout.cells_of(state));
    for (row, column, text) in rows.iter().enumerate().flat_map(|(row, cells)| {
        cells.iter().enumerate().map(move |(column, &text)| (row as f64, column as f64, text))
    }) {
        match layout {
            StateLayout::Grid => picture.frame(
                CELL * column,
                CELL * row,
                [CELL; 2],
                if text == "0" { "" } else { text },
            ),
            StateLayout::Stack => {
                let span = CELL * (1.0 + 2.5 * text.parse().unwrap_or(0.0) / rows[0].len() as f64);
                picture.frame(
                    (3.5 * CELL - span) / 2.0,
                    PANCAKE_HEIGHT * column,
                    [span, PANCAKE_HEIGHT],
                    text,
                );
            }
            StateLayout::Name => {
                picture.frame(0.0, 0.0, [text_width(&excerpt(text)) + EM, CELL], &excerpt(text))
            }
        }
    }
    picture
}

/// At this scale, or smaller if the page needs that. It hangs from the top of its line, and needs the package graphicx.
pub(crate) fn fitted(
    LatexPicture { width, height, commands }: &LatexPicture,
    scale: f64,
) -> String {
    let scale = scale.min(MAX_WIDTH / width).min(MAX_HEIGHT / height);
    let picture = format!(
        "\\footnotesize\\begin{{picture}}({width:.1},{height:.1})(0,{:.1})%\n{commands}\\end{{picture}}",
        -height
    );
    format!(
        "\\raisebox{{\\dimexpr1.6ex-\\height}}[1.6ex][\\dimexpr\\height+1em]{{\\scalebox{{{scale:.3}}}{{{picture}}}}}"
    )
}
