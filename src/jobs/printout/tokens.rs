//! A line as words, numbers and signs.

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Letters. `nodesExpanded` and `nodes_expanded` are two words each.
    Word,
    /// Digits, with any sign, commas between thousands, and decimals.
    Number,
    /// Any other character that can be seen.
    Sign,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// In bytes, from the start of the line.
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Whether it is one of these words in any letter case. They are separated by spaces. Chinese has no spaces between its
    /// words, so one of those may be a part of the token.
    pub fn is_among(&self, words: &str) -> bool {
        match self.kind {
            Kind::Word if self.text.is_ascii() => words
                .as_bytes()
                .split(|&byte| byte == b' ')
                .any(|word| word.eq_ignore_ascii_case(self.text.as_bytes())),
            Kind::Word => words.split(' ').any(|word| !word.is_ascii() && self.text.contains(word)),
            Kind::Number | Kind::Sign => false,
        }
    }

    pub fn is_sign(&self, signs: &str) -> bool {
        self.kind == Kind::Sign
            && self.text.starts_with(|own| signs.chars().any(|sign| sign == own))
    }
}

pub(super) fn tokens(line: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(first) = line[start..].chars().next() {
        let rest = &line[start..];
        let is_minus = first == '-'
            && rest[1..].starts_with(|next: char| next.is_ascii_digit())
            && !line[..start].ends_with(|last: char| last.is_alphanumeric() || last == '-');
        let (kind, length) = match first {
            _ if is_minus => (Kind::Number, 1 + number_length(&rest.as_bytes()[1..])),
            '0'..='9' => (Kind::Number, number_length(rest.as_bytes())),
            _ if first.is_alphabetic() => (Kind::Word, word_length(rest)),
            _ => (Kind::Sign, first.len_utf8()),
        };
        if !first.is_whitespace() && !first.is_control() {
            tokens.push(Token { kind, text: &rest[..length], start });
        }
        start += length;
    }
    tokens
}

fn number_length(text: &[u8]) -> usize {
    let digits = |from: usize| text[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut end = digits(0);
    let may_be_grouped = end <= 3;
    while may_be_grouped && text.get(end) == Some(&b',') && digits(end + 1) == 3 {
        end += 4;
    }
    if text.get(end) == Some(&b'.') && digits(end + 1) > 0 {
        end += 1 + digits(end + 1);
    }
    end
}

fn word_length(text: &str) -> usize {
    let pairs = text.chars().zip(text.char_indices().skip(1));
    let ends = |last: char, next: char| {
        !next.is_alphabetic() || (last.is_lowercase() && next.is_uppercase())
    };
    pairs
        .filter(|&(last, (_, next))| ends(last, next))
        .map(|(_, (at, _))| at)
        .next()
        .unwrap_or(text.len())
}

/// The words of some tokens in lower case, which is what two lines of one form have in common.
pub(super) fn wording<'a>(tokens: impl IntoIterator<Item = &'a Token<'a>>) -> String {
    let words = tokens.into_iter().filter(|token| token.kind == Kind::Word);
    words.map(|word| word.text.to_lowercase()).collect::<Vec<_>>().join(" ")
}

/// Tells the lines that have a wanted token, and remembers that by their letters. A trace has few forms of line, so most of it
/// is then passed over unread.
pub(super) struct LineFilter<F> {
    is_wanted: F,
    known: FxHashMap<Vec<u8>, bool>,
    letters: Vec<u8>,
}

impl<F: Fn(&Token) -> bool> LineFilter<F> {
    /// `is_wanted` must go by letters and by signs outside ASCII alone.
    pub fn new(is_wanted: F) -> Self {
        LineFilter { is_wanted, known: FxHashMap::default(), letters: Vec::new() }
    }

    pub fn passes(&mut self, line: &str) -> bool {
        const MAX_FORMS: usize = 10_000;
        self.letters.clear();
        self.letters.extend(
            line.bytes().map(|byte| {
                if byte.is_ascii_alphabetic() || !byte.is_ascii() { byte } else { b' ' }
            }),
        );
        self.letters.dedup_by(|next, last| *next == b' ' && *last == b' ');
        if let Some(&passes) = self.known.get(&self.letters) {
            return passes;
        }
        let passes = tokens(line).iter().any(&self.is_wanted);
        if self.known.len() < MAX_FORMS {
            self.known.insert(self.letters.clone(), passes);
        }
        passes
    }
}
