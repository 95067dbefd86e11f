//! A command or an input with placeholders, such as `python3 {submission} {board:,}`.

use std::ffi::OsString;
use std::path::Path;

#[derive(Clone, Debug)]
pub(crate) struct Template(Vec<Part>);

#[derive(Clone, Debug)]
enum Part {
    Text(String),
    Placeholder(Placeholder),
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Placeholder {
    /// The tiles, with one text between those of a row and another between the rows.
    Tiles {
        in_row: String,
        between_rows: String,
    },
    File,
    Submission,
}

/// What the placeholders stand for in one run.
#[derive(Clone, Copy)]
pub(super) struct Values<'a> {
    /// Its rows. There is none while a program is prepared.
    pub board: Option<&'a [Vec<&'a str>]>,
    /// How the blank is written.
    pub blank: &'a str,
    pub file: &'a Path,
    pub submission: &'a Path,
}

impl Template {
    /// Any other braces are text, and so is the shell's `${board}`.
    pub fn of_command(text: &str) -> Template {
        let mut parts = Vec::new();
        let mut done = 0;
        for (open, _) in text.match_indices('{').filter(|&(open, _)| !text[..open].ends_with('$')) {
            let Some((inside, _)) = text[open + 1..].split_once('}').filter(|_| open >= done)
            else {
                continue;
            };
            if let Some(placeholder) = Placeholder::named(inside) {
                parts.extend([Part::Text(text[done..open].into()), Part::Placeholder(placeholder)]);
                done = open + inside.len() + 2;
            }
        }
        parts.push(Part::Text(text[done..].into()));
        Template(parts)
    }

    /// In text that is typed, `\n` is a new line.
    pub fn of_input(text: &str) -> Template {
        let unescape = |part| match part {
            Part::Text(text) => Part::Text(unescaped(&text)),
            placeholder => placeholder,
        };
        Template(Template::of_command(text).0.into_iter().map(unescape).collect())
    }

    fn placeholders(&self) -> impl Iterator<Item = &Placeholder> {
        self.0.iter().filter_map(|part| match part {
            Part::Placeholder(placeholder) => Some(placeholder),
            Part::Text(_) => None,
        })
    }

    pub fn has_placeholder(&self) -> bool {
        self.placeholders().next().is_some()
    }

    pub(super) fn has_tiles(&self) -> bool {
        self.placeholders().any(|placeholder| matches!(placeholder, Placeholder::Tiles { .. }))
    }

    pub(super) fn has_file(&self) -> bool {
        self.placeholders().any(|placeholder| *placeholder == Placeholder::File)
    }

    pub(super) fn has_submission(&self) -> bool {
        self.placeholders().any(|placeholder| *placeholder == Placeholder::Submission)
    }

    /// Whether its text has this name of a file or folder, perhaps as a part of a path or of a Java class.
    pub(super) fn mentions(&self, name: &str) -> bool {
        let has_name = |text: &str| {
            let is_in_name = |sign: char| sign.is_alphanumeric() || "_-".contains(sign);
            text.match_indices(name).any(|(at, _)| {
                !text[..at].ends_with(is_in_name)
                    && !text[at + name.len()..].starts_with(is_in_name)
            })
        };
        self.0.iter().any(|part| matches!(part, Part::Text(text) if has_name(text)))
    }

    /// The text, with a line end after it.
    pub(super) fn typed(&self, values: Values) -> String {
        let fill = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Placeholder(placeholder) => placeholder.value(values).to_string_lossy().into(),
        };
        let text: String = self.0.iter().map(fill).collect();
        if text.ends_with('\n') { text } else { text + "\n" }
    }

    /// The command, and the variables that it refers to. A value is never a part of the command itself, so the shell cannot run
    /// what a student has put in the name of a file.
    pub(super) fn for_shell(&self, values: Values) -> (String, Vec<(String, OsString)>) {
        let mut command = String::new();
        let mut variables = Vec::new();
        for part in &self.0 {
            match part {
                Part::Text(text) => command += text,
                Part::Placeholder(placeholder) => {
                    let (value, quote) = (placeholder.value(values), open_quote(&command));
                    let is_tiles = matches!(placeholder, Placeholder::Tiles { .. });
                    let text = value.to_string_lossy().into_owned();
                    // A shell that splits a value into words also takes a `*` in it for the names of files.
                    let is_split_here =
                        cfg!(unix) && is_tiles && quote.is_none() && text.contains(['*', '?', '[']);
                    let words = match is_split_here {
                        true => text.split_whitespace().map(OsString::from).collect(),
                        false => vec![value],
                    };
                    let mut references = Vec::new();
                    for word in words {
                        let name = format!("SLIDESPACE_VALUE_{}", variables.len());
                        references.push(reference(&name, quote, !is_tiles || is_split_here));
                        variables.push((name, word));
                    }
                    command += &references.join(" ");
                }
            }
        }
        (command, variables)
    }
}

impl Placeholder {
    fn named(text: &str) -> Option<Placeholder> {
        let tiles = |in_row: &str, between_rows: &str| {
            Some(Placeholder::Tiles {
                in_row: unescaped(in_row),
                between_rows: unescaped(between_rows),
            })
        };
        match text.split_once(':').map_or((text, None), |(name, separator)| (name, Some(separator)))
        {
            ("board", None) => tiles(" ", "/"),
            ("board", Some(separator)) => tiles(separator, separator),
            ("grid", separator) => tiles(separator.unwrap_or(" "), "\n"),
            ("file", None) => Some(Placeholder::File),
            ("submission", None) => Some(Placeholder::Submission),
            _ => None,
        }
    }

    fn value(&self, values: Values) -> OsString {
        match self {
            Placeholder::Tiles { in_row, between_rows } => {
                let name = |&tile| if tile == "0" { values.blank } else { tile };
                let rows = values.board.into_iter().flatten();
                let rows = rows.map(|row| row.iter().map(name).collect::<Vec<_>>().join(in_row));
                rows.collect::<Vec<_>>().join(between_rows).into()
            }
            Placeholder::File => values.file.into(),
            Placeholder::Submission => values.submission.into(),
        }
    }
}

fn unescaped(text: &str) -> String {
    let parts = text.split("\\\\").map(|part| part.replace("\\n", "\n").replace("\\t", "\t"));
    parts.collect::<Vec<_>>().join("\\")
}

/// The quote that is open at the end of a command.
fn open_quote(command: &str) -> Option<char> {
    let mut signs = command.chars();
    let mut quote = None;
    while let Some(sign) = signs.next() {
        match (quote, sign) {
            (None | Some('"'), '\\') if cfg!(unix) => drop(signs.next()),
            (None, '"') => quote = Some(sign),
            (None, '\'') if cfg!(unix) => quote = Some(sign),
            (Some(open), _) if open == sign => quote = None,
            _ => {}
        }
    }
    quote
}

/// How the shell is told to put in the value of a variable.
fn reference(name: &str, quote: Option<char>, is_one_word: bool) -> String {
    let bare = if cfg!(unix) { format!("${{{name}}}") } else { format!("%{name}%") };
    match quote {
        Some('\'') => format!("'\"{bare}\"'"),
        None if is_one_word => format!("\"{bare}\""),
        _ => bare,
    }
}
