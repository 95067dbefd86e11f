//! The boards of a printout, whether each is a grid or a list on one line.

use super::tokens::{Kind, Token, tokens, wording};
use super::{LineRange, Printout};
use crate::tiles::{Board, Shape, tile_fault};
use std::collections::VecDeque;

const BLANK_WORDS: [&str; 8] = ["x", "b", "e", "none", "null", "nan", "blank", "empty"];
const BLANK_SIGNS: &str = "_*#?@□■▢█·•";
/// These are the blank only between spaces, since they also draw rules and end sentences.
const LONE_BLANK_SIGNS: &str = "-.";
/// A list on one line begins and ends at one of these, or at a word.
const BRACKETS: &str = "[](){}<>→.";

#[derive(Clone, Debug)]
pub(crate) struct PrintedBoard {
    pub board: Board,
    pub lines: LineRange,
}

/// What may be one tile.
#[derive(Clone, Copy)]
struct Cell {
    /// `None` for a sign or word, which may be the blank or only a border.
    number: Option<u8>,
    /// Where its text ends in the line.
    end: usize,
    /// Whether a board on one line may begin here.
    follows_bracket: bool,
}

/// A line that may be a row of a grid. It lacks one tile if the blank is drawn as spaces.
struct Row {
    line: usize,
    cells: Vec<Cell>,
}

impl Printout {
    /// In the order of the text.
    pub fn boards(&self, shape: Shape) -> Vec<PrintedBoard> {
        // A line with a number too few is taken for a row only where no more than an echo of the input is found otherwise.
        let boards = self.find_boards(shape, false);
        if boards.len() > 2 {
            boards
        } else {
            std::cmp::max_by_key(self.find_boards(shape, true), boards, Vec::len)
        }
    }

    /// For each of these boards of the text, the words of its first line, or else those of the last line with words since the
    /// board before it.
    pub(super) fn captions(&self, boards: &[PrintedBoard]) -> Vec<String> {
        let mut lines = self.lines().peekable();
        let caption = |printed: &PrintedBoard| {
            let mut caption = String::new();
            while let Some((number, line)) =
                lines.next_if(|&(number, _)| number <= printed.lines.last)
            {
                let tokens = tokens(line);
                let words = wording(tokens.iter().filter(|token| !is_blank_word(token)));
                if number <= printed.lines.first && !words.is_empty() {
                    caption = words;
                }
            }
            caption
        };
        boards.iter().map(caption).collect()
    }

    fn find_boards(&self, shape: Shape, has_unseen_blank: bool) -> Vec<PrintedBoard> {
        let mut boards = Vec::new();
        let mut rows = VecDeque::<Row>::new();
        for (line, text) in self.lines().filter(|(_, text)| text.contains(char::is_alphanumeric)) {
            // A line with too few digits for a row needs no closer look.
            if text.bytes().filter(u8::is_ascii_digit).count() + 1 < shape.columns() {
                rows.clear();
                continue;
            }
            let tokens = tokens(text);
            let has_words =
                tokens.iter().any(|token| token.kind == Kind::Word && !is_blank_word(token));
            let runs = runs_of_cells(&tokens, shape, has_words);
            let whole = runs.iter().flat_map(|run| boards_in(run, shape));
            boards.extend(whole.map(|board| PrintedBoard { board, lines: LineRange::one(line) }));

            let may_lack_blank = has_unseen_blank && !has_words;
            let Some(cells) = runs.iter().rev().find_map(|run| as_row(run, shape, may_lack_blank))
            else {
                rows.clear();
                continue;
            };
            if rows.len() == shape.rows() {
                rows.pop_front();
            }
            rows.push_back(Row { line, cells });
            if let Some(board) = grid(rows.make_contiguous(), shape) {
                boards.push(PrintedBoard {
                    board,
                    lines: LineRange { first: rows[0].line, last: line },
                });
                rows.clear();
            }
        }
        boards
    }
}

/// The stretches of a line that have only tiles and signs. Where the line `has_words`, a few digits are a number and no row.
fn runs_of_cells(tokens: &[Token], shape: Shape, has_words: bool) -> Vec<Vec<Cell>> {
    let mut runs = vec![Vec::new()];
    let mut follows_bracket = true;
    for (place, token) in tokens.iter().enumerate() {
        let run: &mut Vec<Cell> = runs.last_mut().expect("there is always one");
        let mut add = |number, end, is_apart: bool| {
            let follows_bracket = std::mem::take(&mut follows_bracket) || is_apart;
            run.push(Cell { number, end, follows_bracket });
        };
        let touches_last = place > 0 && tokens[place - 1].end() == token.start;
        let next = tokens.get(place + 1).filter(|next| next.start == token.end());
        let is_lone = !touches_last && next.is_none_or(|next| next.is_sign("|,]"));
        // Two quotes with nothing to see between them are an empty text in a list.
        let closes_empty_text = token.is_sign("'\"")
            && place > 1
            && tokens[place - 1].text == token.text
            && tokens[place - 2].is_sign("[(,");
        match token.kind {
            Kind::Number => match (tile(token.text, shape), run_of_digits(token.text, shape)) {
                (Some(tile), _) => add(Some(tile), token.end(), false),
                (None, Some(digits)) if digits.len() == shape.cells() => {
                    (0..).zip(digits).for_each(|(at, tile)| add(Some(tile), token.end(), at == 0));
                    follows_bracket = true;
                }
                (None, Some(digits))
                    if !has_words
                        || digits.len() > shape.columns()
                        || touches_last
                        || next.is_some() =>
                {
                    (token.start + 1..)
                        .zip(digits)
                        .for_each(|(end, tile)| add(Some(tile), end, false))
                }
                (None, _) => runs.push(Vec::new()),
            },
            Kind::Sign
                if token.is_sign(BLANK_SIGNS)
                    && touches_last
                    && tokens[place - 1].text == token.text => {}
            _ if is_blank_word(token)
                || token.is_sign(BLANK_SIGNS)
                || (token.is_sign(LONE_BLANK_SIGNS) && is_lone)
                || closes_empty_text =>
            {
                add(None, token.end(), false)
            }
            Kind::Sign if !token.is_sign(":=") => follows_bracket |= token.is_sign(BRACKETS),
            Kind::Sign | Kind::Word => runs.push(Vec::new()),
        }
    }
    runs.retain(|run| !run.is_empty());
    runs
}

fn is_blank_word(token: &Token) -> bool {
    token.kind == Kind::Word && BLANK_WORDS.iter().any(|word| word.eq_ignore_ascii_case(token.text))
}

/// Some programs have -1 for the blank, or the number after the last tile.
fn tile(text: &str, shape: Shape) -> Option<u8> {
    let text = text.strip_suffix(".0").unwrap_or(text);
    match text.parse::<usize>() {
        _ if text == "-1" => Some(0),
        _ if shape.cells() <= 10 && text.len() > 1 => None,
        Ok(number) if number <= shape.cells() => (number % shape.cells()).try_into().ok(),
        _ => None,
    }
}

/// The tiles of a text such as `123456780`, on a board whose tiles are single digits.
fn run_of_digits(text: &str, shape: Shape) -> Option<Vec<u8>> {
    let digits = (0..text.len()).map(|at| &text[at..=at]).filter(|&sign| sign != ",");
    digits.map(|digit| tile(digit, shape).filter(|_| shape.cells() <= 10)).collect()
}

fn numbers_of(run: &[Cell]) -> Vec<Cell> {
    run.iter().copied().filter(|cell| cell.number.is_some()).collect()
}

fn board_of(tiles: &[u8], shape: Shape) -> Option<Board> {
    let is_board =
        tiles.len() == shape.cells() && tile_fault(tiles.iter().map(|&tile| tile.into())).is_none();
    is_board.then(|| Board::trusted(shape, tiles))
}

fn tiles_of(cells: &[Cell]) -> Vec<u8> {
    cells.iter().map(|cell| cell.number.unwrap_or(0)).collect()
}

/// The boards that stand whole in one run.
fn boards_in(run: &[Cell], shape: Shape) -> Vec<Board> {
    let among = |cells: &[Cell]| {
        let is_edge =
            |place: usize| place == 0 || cells.get(place).is_none_or(|cell| cell.follows_bracket);
        let mut boards = Vec::new();
        let mut first = 0;
        while let Some(window) = cells.get(first..first + shape.cells()) {
            let is_apart = is_edge(first) && is_edge(first + shape.cells());
            let board = is_apart.then(|| board_of(&tiles_of(window), shape)).flatten();
            first += if board.is_some() { shape.cells() } else { 1 };
            boards.extend(board);
        }
        boards
    };
    match among(run) {
        boards if boards.is_empty() && run.len() > shape.cells() => among(&numbers_of(run)),
        boards => boards,
    }
}

fn as_row(run: &[Cell], shape: Shape, may_lack_blank: bool) -> Option<Vec<Cell>> {
    let numbers = numbers_of(run);
    match shape.columns().checked_sub(numbers.len())? {
        1 if run.len() == shape.columns() => Some(run.to_vec()),
        1 if may_lack_blank => Some(numbers),
        0 => Some(numbers),
        _ => None,
    }
}

/// The rows of a grid are evenly spaced, so that the end of one grid and the start of the next are not taken for one.
fn grid(rows: &[Row], shape: Shape) -> Option<Board> {
    let is_even = |three: &[Row]| three[1].line - three[0].line == three[2].line - three[1].line;
    if rows.len() < shape.rows() || !rows.windows(3).all(is_even) {
        return None;
    }
    let full = rows.iter().rfind(|row| row.cells.len() == shape.columns())?;
    let mut tiles = Vec::new();
    for Row { cells, .. } in rows {
        let mut own = tiles_of(cells);
        if own.len() < shape.columns() {
            // The blank is in the column without which the others line up best with a full row.
            let misalignment = |&blank: &usize| -> usize {
                let others = full.cells[..blank].iter().chain(&full.cells[blank + 1..]);
                others.zip(cells).map(|(above, cell)| above.end.abs_diff(cell.end)).sum()
            };
            own.insert((0..shape.columns()).min_by_key(misalignment)?, 0);
        }
        tiles.extend(own);
    }
    board_of(&tiles, shape)
}
