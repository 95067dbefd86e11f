//! Cuts a board's text into rows of tokens, and drops the decoration.

use super::labels::{label_length, uncommented};
use crate::error::{Result, bad_input};
use crate::puzzle::MAX_CELLS;
use smallvec::SmallVec;

const MAX_NESTING: usize = 32;
/// Leaves room for a mark on each side of every tile.
const MAX_TOKENS: usize = 4 * MAX_CELLS;
const BLANK_WORDS: [&str; 13] =
    ["none", "null", "nil", "nan", "na", "o", "g", "blank", "empty", "space", "空", "空格", "□"];
const LATEX_COMMANDS: [&str; 3] = ["\\hline", "\\begin", "\\end"];
const INTEGER_SUFFIXES: [&str; 6] = ["u8", "u16", "u32", "usize", "i8", "i32"];

/// A run of characters that may be one tile, or a row of one-character tiles.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    /// Where it starts in its line, in characters.
    pub column: u32,
    /// Its row, were rows ended by line ends and slashes.
    line_row: u32,
    /// Its row, were rows ended by brackets.
    bracket_row: u32,
    /// The separators before it, in each of those two kinds of row.
    fields: [u16; 2],
    /// Whether a separator comes next.
    pub is_closed: bool,
}

#[derive(Default)]
pub(super) struct Tokens<'a> {
    pub all: SmallVec<[Token<'a>; 16]>,
    pub has_words: bool,
    /// The first word that was dropped, labels aside.
    pub word: Option<&'a str>,
    /// The first word after the last tile, outside the brackets that hold that.
    pub stray_word: Option<&'a str>,
    /// Whether the last tile's brackets, if it has any, have all closed.
    is_past_tiles: bool,
    by_brackets: bool,
}

pub(super) fn is_mark(character: char) -> bool {
    matches!(character, '_' | '*' | '.' | '-')
}

pub(super) fn is_blank_word(text: &str) -> bool {
    BLANK_WORDS.iter().any(|it| it.eq_ignore_ascii_case(text))
}

/// A name, as opposed to tiles that may have a slip among them.
fn is_word(text: &str) -> bool {
    let is_tile = |it: char| it.is_ascii_hexdigit() || is_mark(it) || matches!(it, 'x' | 'X');
    let opens_with_digit =
        text.trim_start_matches(is_mark).starts_with(|it: char| it.is_ascii_digit());
    // As `G13726458` is.
    let has_one_letter = text.len() > 3
        && text.strip_prefix(['g', 'G', 'o', 'O']).is_some_and(|rest| rest.parse::<u64>().is_ok());
    let is_wordy = text.chars().filter(|&it| !is_tile(it)).count() > 3;
    (is_wordy || !(opens_with_digit || has_one_letter))
        && !text.chars().all(is_tile)
        && !is_blank_word(text)
}

fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '|' | '\t' | '&' | '、' | '│' | '┃' | '║')
}

fn is_token_part(character: char) -> bool {
    character.is_alphanumeric() || is_mark(character) || matches!(character, '□' | '\u{fffd}')
}

/// The length of the LaTeX command that opens `text`, with its arguments that hold no tiles.
fn latex_length(text: &str) -> Option<usize> {
    let mut rest = LATEX_COMMANDS.iter().find_map(|command| text.strip_prefix(command))?;
    while let Some((argument, after)) = rest.strip_prefix('{').and_then(|rest| rest.split_once('}'))
        && !argument.contains(char::is_numeric)
    {
        rest = after;
    }
    Some(text.len() - rest.len())
}

/// A drawn line between rows, as opposed to a lone mark, which is a blank.
pub(super) fn is_rule(line: &str) -> bool {
    let line = line.trim();
    if latex_length(line) == Some(line.len()) {
        return true;
    }
    let is_stroke = |it: &char| is_mark(*it) || matches!(it, '=' | '+' | '~' | '`' | '─'..='╿');
    !line.chars().any(|it| it.is_alphanumeric() || "[](){}".contains(it))
        && line.chars().filter(is_stroke).count() > 1
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        let mut tokens = Tokens::default();
        let is_one_line = !text.trim().contains('\n');
        let mut next = Token {
            text: "",
            column: 0,
            line_row: 0,
            bracket_row: 0,
            fields: [0; 2],
            is_closed: false,
        };
        let mut depth = 0usize;
        for line in text.lines().filter(|it| !is_rule(it)) {
            let line = uncommented(line);
            let label = label_length(line);
            tokens.has_words |= line[..label].chars().any(char::is_alphabetic);
            next.column = line[..label].chars().count() as u32;
            let mut rest = &line[label..];
            while let Some(character) = rest.chars().next() {
                let mut length = character.len_utf8();
                match character {
                    _ if is_token_part(character) => {
                        length = token_length(rest);
                        let count = tokens.all.len();
                        tokens.add(Token { text: &rest[..length], ..next })?;
                        if tokens.all.len() > count {
                            tokens.stray_word = None;
                            tokens.is_past_tiles = depth == 0;
                        }
                    }
                    '\\' if let Some(command) = latex_length(rest) => length = command,
                    '/' | '\\' => {
                        length += usize::from(rest.starts_with("\\n"));
                        next.end_line_row();
                    }
                    ';' if is_one_line => next.end_line_row(),
                    '[' | '(' | '{' | '【' | ']' | ')' | '}' | '】' => {
                        let opens = matches!(character, '[' | '(' | '{' | '【');
                        depth = if opens { depth + 1 } else { depth.saturating_sub(1) };
                        tokens.is_past_tiles |= depth == 0 && !tokens.all.is_empty();
                        if depth > MAX_NESTING {
                            return Err(bad_input!(
                                "brackets nest past the limit of {MAX_NESTING}"
                            ));
                        }
                        (next.bracket_row, next.fields[1]) = (next.bracket_row + 1, 0);
                    }
                    _ if is_separator(character) => {
                        next.fields = next.fields.map(|it| it.saturating_add(1));
                        let row = (next.line_row, next.bracket_row);
                        let last =
                            tokens.all.last_mut().filter(|it| (it.line_row, it.bracket_row) == row);
                        last.into_iter().for_each(|it| it.is_closed = true);
                    }
                    _ => {}
                }
                next.column += rest[..length].chars().count() as u32;
                rest = &rest[length..];
            }
            next.end_line_row();
        }
        let rows = || tokens.all.chunk_by(|a, b| a.bracket_row == b.bracket_row);
        tokens.by_brackets = rows().filter(|row| row.len() > 1).count() > 1
            || (rows().count() > 1 && rows().any(|row| row.len() > 1) && is_one_line);
        Ok(tokens)
    }

    fn add(&mut self, token: Token<'a>) -> Result<()> {
        let text = token.text;
        if !text.bytes().all(|it| it.is_ascii_digit()) {
            if is_word(text) {
                self.has_words = true;
                self.word.get_or_insert(text);
                self.stray_word = self.stray_word.or(self.is_past_tiles.then_some(text));
                return Ok(());
            }
            if let Some(text) = text.strip_prefix("0x").filter(|it| it.contains('0')) {
                return self.add(Token { text, ..token });
            }
            let bare = INTEGER_SUFFIXES.iter().find_map(|suffix| text.strip_suffix(suffix));
            if let Some(text) = bare
                .map(|bare| bare.trim_end_matches('_'))
                .filter(|bare| bare.parse::<u8>().is_ok())
            {
                return self.add(Token { text, ..token });
            }
            // A data frame writes a board's digits as a decimal.
            let digits = text
                .strip_suffix(".0")
                .filter(|it| it.len() > 7 && it.bytes().all(|it| it.is_ascii_digit()));
            if let Some(text) = digits {
                return self.add(Token { text, ..token });
            }
            // A board has one blank, so a mark that repeats among tiles only separates them.
            let repeats = |mark: &char| text.matches(*mark).count() > 1;
            let joiner = ['-', '.', '_', '*'].into_iter().find(repeats);
            if let Some(joiner) = joiner.filter(|_| !text.chars().all(is_mark)) {
                let mut parts = text.split(joiner).filter(|it| !it.is_empty());
                return parts.try_for_each(|text| self.add(Token { text, ..token }));
            }
        }
        if self.all.len() == MAX_TOKENS {
            return Err(bad_input!("the board is past the limit of {MAX_CELLS} cells"));
        }
        self.all.push(token);
        Ok(())
    }

    pub fn row(&self, token: &Token) -> u32 {
        if self.by_brackets { token.bracket_row } else { token.line_row }
    }

    /// How many separators stand before the token in its row.
    pub fn field(&self, token: &Token) -> u16 {
        token.fields[usize::from(self.by_brackets)]
    }
}

impl Token<'_> {
    fn end_line_row(&mut self) {
        (self.line_row, self.fields[0]) = (self.line_row + 1, 0);
    }
}

/// A plus sign belongs to a token only in an exponent, as in `2.0e+00`.
fn token_length(text: &str) -> usize {
    let ends = |&(at, it): &(usize, char)| {
        let is_sign = it == '+' && text[..at].ends_with(['e', 'E']);
        !is_token_part(it) && !is_sign
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}
