//! A first look at the next lines, each by itself.

use super::board::{Reading, token_value};
use super::labels::{after_goal_label, uncommented};
use super::lexer::{Tokens, is_rule};
use super::lines::Lines;
use super::normalized;
use crate::error::Result;
use crate::puzzle::{MAX_CELLS, Shape};

/// The most lines that one board can take: a tile or a bracket on each.
pub(super) const MAX_BOARD_LINES: usize = 3 * MAX_CELLS;
/// Enough tiles to see past a size line, the largest board, and into the next.
const WINDOW_TILES: usize = 2 * MAX_CELLS;
/// The same for boards of one-character tiles, which are all that is left after many slips.
const SHORT_WINDOW_TILES: usize = 2 * 16;
const FEW_SLIPS: usize = 8;
/// No board has words on more of its lines.
const WINDOW_PROSE: usize = 24;

/// A line that is not empty, as seen by itself.
pub(super) struct Sketch {
    pub number: u64,
    pub text: String,
    /// How many lines the look-ahead holds up to and including this one.
    pub end: usize,
    /// Whether an empty line or a comment comes before it.
    pub starts_block: bool,
    pub tiles: Vec<u32>,
    has_words: bool,
    pub tokens: usize,
    /// Whether it has something that could be a whole board, sound or not.
    pub is_long: bool,
}

pub(super) fn is_empty(line: &str) -> bool {
    uncommented(line)
        .chars()
        .all(|it| it.is_whitespace() || matches!(it, ',' | ';' | '"' | '\u{1a}'))
}

impl Sketch {
    /// `strays` counts the tokens that rule out one board of numbers, given those `seen` before.
    fn new(number: u64, line: &str, seen: &mut [bool], strays: &mut usize) -> Sketch {
        let text = normalized(line).into_owned();
        let tokens = Tokens::new(&text);
        let reading = tokens.as_ref().ok().and_then(|it| Reading::new(it).ok());
        let tiles = reading.map(|it| it.values().collect()).unwrap_or_default();
        let (has_words, count, is_long) = tokens.map_or((false, WINDOW_TILES, true), |it| {
            for value in it.all.iter().map(token_value).filter(|&it| it != Some(0)) {
                let slot = value.and_then(|it| seen.get_mut(it as usize));
                *strays += usize::from(slot.is_none_or(|it| std::mem::replace(it, true)));
            }
            let is_long = it.all.len() > 3 || it.all.iter().any(|it| it.text.chars().count() > 7);
            (it.has_words, it.all.len(), is_long)
        });
        Sketch {
            number,
            text,
            end: 0,
            starts_block: false,
            tiles,
            has_words,
            tokens: count,
            is_long,
        }
    }

    /// Whether it has anything but brackets and names.
    pub fn has_tiles(&self) -> bool {
        self.tokens > 0
    }

    pub fn is_brackets(&self) -> bool {
        self.text.chars().all(|it| it.is_whitespace() || "[](){},;".contains(it))
    }

    pub fn is_prose(&self) -> bool {
        let opens_list = self.text.contains(['[', '{']) || self.text.trim_end().ends_with('(');
        let opens_board = (opens_list && self.tokens != 1) || self.is_labelled_row();
        self.has_words && !self.is_long && !opens_board
    }

    fn is_labelled_row(&self) -> bool {
        self.text.contains([':', '=']) && self.tokens > 1
    }

    /// `A` or `B`, which could be hexadecimal tiles.
    pub fn is_lettering(&self) -> bool {
        self.tokens == 1 && !self.text.contains(|it: char| it.is_ascii_digit())
    }

    /// Whether it has a run of digits that is too long for one row.
    pub fn has_long_run(&self) -> bool {
        self.text.split(|it: char| !it.is_ascii_digit()).any(|it| it.len() > 8)
            && !self.text.contains('.')
    }

    /// `3`, `3 3` or `3x3`.
    pub fn as_size(&self) -> Option<Shape> {
        let text = uncommented(&self.text).trim().trim_matches([',', ';', '"']);
        text.replacen([' ', '\t', ';'], "x", usize::from(!text.contains(['x', 'X', ',', '×'])))
            .parse()
            .ok()
    }

    pub fn as_count(&self) -> Option<u64> {
        let text = uncommented(&self.text).trim().trim_matches([',', ';', '"']);
        let count = text.parse().ok().filter(|_| text.len() < 8 && !text.starts_with('0'))?;
        // Digits that are each there once are a board in want of --size.
        let mut digits: Vec<u8> = text.bytes().collect();
        digits.sort_unstable();
        (digits.len() < 6 || digits.windows(2).any(|it| it[0] + 1 != it[1])).then_some(count)
    }
}

/// The next lines that are not empty, as far as one board could reach.
pub(super) fn window(lines: &mut Lines) -> Result<Vec<Sketch>> {
    let (mut sketches, mut tiles, mut starts_block) = (Vec::<Sketch>::new(), 0, true);
    let (mut seen, mut strays, mut prose) = ([false; MAX_CELLS + 1], 0, 0);
    for skipped in 0..MAX_BOARD_LINES {
        let Some(line) = lines.peek(skipped)? else { break };
        if is_empty(&line.text) {
            starts_block = true;
        } else if !sketches.is_empty() && after_goal_label(&line.text).is_some() {
            break;
        } else if !is_rule(&line.text) {
            let sketch = Sketch::new(line.number, &line.text, &mut seen, &mut strays);
            tiles += sketch.tiles.len().max(sketch.tokens);
            prose += usize::from(sketch.has_words);
            let starts_block = std::mem::take(&mut starts_block);
            sketches.push(Sketch { end: skipped + 1, starts_block, ..sketch });
            if tiles > WINDOW_TILES
                || prose > WINDOW_PROSE
                || (strays > FEW_SLIPS && tiles > SHORT_WINDOW_TILES && sketches.len() > 2)
            {
                break;
            }
        }
    }
    Ok(sketches)
}
