//! Tables for LaTeX, which need no package, and fit the page of an article.

use super::Grid;
use crate::text::printable;
use unicode_normalization::UnicodeNormalization;

/// Widths are in ems of `\footnotesize`. This one fits the standard classes at 10, 11 and 12 points.
const PAGE_WIDTH: f64 = 38.0;
/// On both sides of a column together.
const PADDING: f64 = 1.0;
/// In a table that is too wide, a longer cell is wrapped. Two such columns fit a page.
const MAX_CELL_WIDTH: f64 = PAGE_WIDTH / 2.0 - PADDING;
/// And so is a heading that is wider than this and than its cells.
const MAX_HEADING_WIDTH: f64 = 6.0;
/// A `tabular` cannot go on over a page, so a new one starts after so many lines.
const PAGE_LINES: usize = 42;

pub(crate) fn comment(text: &str) -> String {
    format!("% {}\n", printable(&text.replace(['\n', '\r'], " ")))
}

impl Grid {
    /// Whether LaTeX has room for it as it is.
    pub(super) fn fits_page(&self) -> bool {
        (0..self.rows[0].len()).map(|column| self.widest(column, 0) + PADDING).sum::<f64>()
            <= PAGE_WIDTH
    }

    fn widest(&self, column: usize, first_row: usize) -> f64 {
        self.rows[first_row..].iter().map(|row| width(row[column].trim())).fold(0.0, f64::max)
    }

    /// A wide table is given in parts that each repeat its first column, and a long one in parts that each repeat its header.
    pub fn latex(&self) -> String {
        let fits = self.fits_page();
        let room = |column| match fits {
            true => self.widest(column, 0),
            false => self
                .widest(column, 1)
                .max(self.widest(column, 0).min(MAX_HEADING_WIDTH))
                .min(MAX_CELL_WIDTH),
        };
        let mut widths: Vec<_> = (0..self.rows[0].len()).map(room).collect();
        if let [first, second] = &mut widths[..] {
            *second = (PAGE_WIDTH - 2.0 * PADDING - *first).floor().max(*second);
        }
        let mut parts = vec![vec![0]];
        for column in 1..widths.len() {
            let last = parts.last_mut().expect("there is one");
            match last.iter().chain([&column]).map(|&column| widths[column] + PADDING).sum::<f64>()
                <= PAGE_WIDTH
            {
                true => last.push(column),
                false => parts.push(vec![0, column]),
            }
        }
        let is_numeric = |column: usize| {
            let is_number = |cell: &str| cell.is_empty() || cell.parse::<f64>().is_ok();
            column >= self.labels || self.rows[1..].iter().all(|row| is_number(&row[column]))
        };
        let mut text = String::from("\\begingroup\\footnotesize\\setlength{\\tabcolsep}{.5em}\n");
        for columns in parts {
            let alignments: String =
                columns.iter().map(|&column| if is_numeric(column) { 'r' } else { 'l' }).collect();
            let lines = |row: &Vec<String>| {
                lines_of(
                    &columns
                        .iter()
                        .map(|&column| wrapped(&row[column], widths[column]))
                        .collect::<Vec<_>>(),
                )
            };
            let header = lines(&self.rows[0]);
            let body: Vec<_> = self.rows[1..].iter().flat_map(lines).collect();
            for chunk in body.chunks(PAGE_LINES.saturating_sub(header.len()).max(1)) {
                let (header, chunk) = (header.concat(), chunk.concat());
                text += &format!(
                    "\\par\\smallskip\\noindent\n\\begin{{tabular}}{{{alignments}}}\n\\hline\n{header}\\hline\n{chunk}\\hline\n\\end{{tabular}}\n"
                );
            }
        }
        text + "\\par\\endgroup\n"
    }
}

/// The lines of a row, from those of each of its cells.
fn lines_of(cells: &[Vec<&str>]) -> Vec<String> {
    let line = |place: usize| {
        let parts: Vec<_> =
            cells.iter().map(|lines| escaped(lines.get(place).unwrap_or(&""))).collect();
        format!("{} \\\\\n", parts.join(" & "))
    };
    (0..cells.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
}

/// Lines that are no wider than `room`. Each ends between words where it can.
fn wrapped(text: &str, room: f64) -> Vec<&str> {
    let (mut lines, mut rest) = (Vec::new(), text.trim());
    loop {
        let mut used = 0.0;
        let overflows = |&(at, sign): &(usize, char)| {
            used += sign_width(sign);
            at > 0 && used > room + 1e-6
        };
        let Some((end, _)) = rest.char_indices().find(overflows) else { break };
        let end = rest[..end].rfind([' ', '/', '_', ',', ':', ';']).map_or(end, |at| at + 1);
        lines.push(rest[..end].trim_end());
        rest = rest[end..].trim_start();
    }
    lines.push(rest);
    lines
}

pub(crate) fn width(text: &str) -> f64 {
    text.chars().map(sign_width).sum()
}

/// No less than it is in Computer Modern.
fn sign_width(sign: char) -> f64 {
    match sign {
        'i' | 'j' | 'l' | ',' | '.' | ':' | ';' | '\'' => 0.31,
        ' ' | '-' | 'f' | 'r' | 's' | 't' | '(' | ')' | '[' | ']' => 0.4,
        '0'..='9' | '/' | 'a' | 'c' | 'e' | 'g' | 'o' | 'z' => 0.5,
        'm' | 'w' => 0.84,
        'a'..='z' | '_' => 0.56,
        'M' | 'W' => 1.03,
        ' '..='~' => 0.84,
        _ => match Spelling::of(sign) {
            Spelling::Exact(_) => 1.03,
            Spelling::StandIn(text) if text.starts_with("{[}") => width(&text),
            Spelling::StandIn(_) => 1.6,
        },
    }
}

/// How pdflatex, with no package, writes a sign outside ASCII.
enum Spelling {
    Exact(String),
    /// Its fonts lack the sign, so this is the nearest letter, or else the sign's number.
    StandIn(String),
}

impl Spelling {
    fn of(sign: char) -> Spelling {
        let exact = |text: &str| Spelling::Exact(text.into());
        let mut parts = std::iter::once(sign).nfd();
        let base = parts.next().unwrap_or(sign);
        let marks: Vec<_> = parts.collect();
        let mut text = match base {
            '±' => return exact("$\\pm$"),
            '×' => return exact("$\\times$"),
            '≤' => return exact("$\\le$"),
            '–' => return exact("{--}"),
            '—' => return exact("{---}"),
            '…' => return exact("\\ldots{}"),
            '’' => return exact("'"),
            'đ' | 'ð' => return Spelling::StandIn("d".into()),
            'Đ' | 'Ð' => return Spelling::StandIn("D".into()),
            'þ' => return Spelling::StandIn("th".into()),
            'Þ' => return Spelling::StandIn("Th".into()),
            _ if let Some(place) = "łŁøØæÆœŒßı".chars().position(|letter| letter == base) =>
            {
                format!("\\{}{{}}", ["l", "L", "o", "O", "ae", "AE", "oe", "OE", "ss", "i"][place])
            }
            'i' if marks.iter().any(|&mark| mark < '\u{316}') => "\\i".into(),
            'a'..='z' | 'A'..='Z' => base.into(),
            _ => return Spelling::StandIn(format!("{{[}}U+{:04X}]", u32::from(sign))),
        };
        let mut is_exact = true;
        for mark in marks {
            let accents = "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30b}\u{30c}\u{323}\u{326}\u{327}\u{331}";
            let command =
                accents.chars().zip("`'^~=u.\"rHvdccb".chars()).find(|&(known, _)| known == mark);
            // Its fonts cannot put one accent on another.
            match command.filter(|_| text.len() < 3 || mark > '\u{316}') {
                Some((_, command)) => text = format!("\\{command}{{{text}}}"),
                None => is_exact = false,
            }
        }
        if is_exact { Spelling::Exact(text) } else { Spelling::StandIn(text) }
    }
}

/// Escapes `text` so that LaTeX shows it as it is, on one line.
pub(crate) fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for (place, character) in printable(text).nfc().enumerate() {
        match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => safe.extend(['\\', character]),
            '\\' => safe.push_str("\\textbackslash{}"),
            '^' => safe.push_str("\\textasciicircum{}"),
            '~' => safe.push_str("\\textasciitilde{}"),
            '`' => safe.push_str("\\`{}"),
            '<' | '>' | '|' => safe.extend(['$', character, '$']),
            // The end of the row before would take these as its own.
            '[' | '*' if place == 0 => safe.extend(['{', character, '}']),
            // Two of these together would make a dash.
            '-' if safe.ends_with('-') => safe.push_str("{}-"),
            '\n' | '\t' => safe.push(' '),
            _ if character.is_ascii() => safe.push(character),
            _ => match Spelling::of(character) {
                Spelling::Exact(text) => safe += &text,
                // XeLaTeX and LuaLaTeX take any sign.
                Spelling::StandIn(text) => {
                    safe += &format!("{{\\ifdefined\\Umathchar {character}\\else {text}\\fi}}")
                }
            },
        }
    }
    safe
}
