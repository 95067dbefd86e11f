//! The lists of moves in a printout, whether on one line or a line each.

use super::tokens::{Kind, LineFilter, Token, tokens, wording};
use super::{LineRange, Printout};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// Only the last so many lines with moves are kept. That is more than 3x3 has boards.
const MAX_LINES: usize = 300_000;
/// The spellings of each direction.
const DIRECTIONS: [(char, &str, &str); 4] = [
    ('u', "up north upward upwards", "↑⬆上"),
    ('d', "down south downward downwards", "↓⬇下"),
    ('l', "left west", "←⬅左"),
    ('r', "right east", "→➡右"),
];
/// These may stand between two moves of a list.
const FILLERS: &str = "move moved moves step action direction slide tile blank then and to the";
/// A line with one of these says that it is about the solution, unless it has one of the others too.
const SOLUTION_WORDS: &str = "move moved moves step steps action actions path solution sequence direction directions slide swap tile tiles 路径 步 移动";
const OTHER_WORDS: &str =
    "possible available valid legal enter type press order trying current 当前";

/// What may be the moves of a solution.
#[derive(Clone, Debug)]
pub(crate) struct MoveList {
    moves: Vec<PrintedMove>,
    pub lines: LineRange,
    /// Whether its words or its numbering call it a solution, and no other list has the same words.
    pub is_labelled: bool,
}

/// It has a direction, or the number of a tile, or both. A number beside a direction may only count the moves.
#[derive(Clone, Copy, Debug)]
struct PrintedMove {
    number: Option<u32>,
    direction: Option<char>,
}

/// The moves of one line.
struct LineOfMoves {
    list: MoveList,
    /// Its other words.
    wording: String,
    /// Its place among the lines that are not empty.
    place: usize,
}

impl MoveList {
    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// Whether it names each direction once or twice, as in `U=Up, D=Down, L=Left, R=Right`.
    pub fn may_be_legend(&self) -> bool {
        let mut directions: Vec<_> = self.moves.iter().map(|step| step.direction).collect();
        directions.dedup();
        matches!(self.len(), 4 | 8)
            && directions.len() == 4
            && DIRECTIONS.iter().all(|&(letter, ..)| directions.contains(&Some(letter)))
    }

    fn has_directions(&self) -> bool {
        self.moves.iter().all(|step| step.direction.is_some())
    }

    /// As an answer may be written, the plainest way first.
    pub fn spellings(&self) -> Vec<String> {
        let spell = |word: fn(&PrintedMove) -> Option<String>| {
            self.moves.iter().map(word).collect::<Option<Vec<_>>>().map(|words| words.join(" "))
        };
        let directions = spell(|step| Some(step.direction?.into()));
        let with_numbers = match directions {
            Some(_) => spell(|step| Some(format!("{} {}", step.number?, step.direction?))),
            None => spell(|step| Some(step.number?.to_string())),
        };
        directions.into_iter().chain(with_numbers).collect()
    }

    fn joined<'a>(mut parts: impl Iterator<Item = &'a MoveList>) -> Option<MoveList> {
        let first = parts.next()?.clone();
        Some(parts.fold(first, |mut all, part| {
            all.moves.extend(&part.moves);
            MoveList { lines: all.lines.with(part.lines), ..all }
        }))
    }
}

impl Printout {
    /// In the order of their last lines. One line may be in several lists.
    pub fn move_lists(&self) -> Vec<MoveList> {
        let mut filter = LineFilter::new(|token: &Token| {
            token.is_among(SOLUTION_WORDS) || !directions(token, true).is_empty()
        });
        let lines = self.lines().enumerate().filter(|(_, (_, text))| filter.passes(text));
        let lines = lines.filter_map(|(place, (number, text))| {
            moves_in(&tokens(text), number).map(|(list, wording)| LineOfMoves {
                list,
                wording,
                place,
            })
        });
        let mut last_lines = VecDeque::new();
        for line in lines {
            last_lines.drain(..usize::from(last_lines.len() == MAX_LINES));
            last_lines.push_back(line);
        }
        let lines = last_lines.make_contiguous();
        let mut alike = FxHashMap::<&str, Vec<&MoveList>>::default();
        lines.iter().for_each(|line| alike.entry(&line.wording).or_default().push(&line.list));

        let mut lists = Vec::new();
        for lines in alike.values() {
            // Lines of one form with a move each are one list, whatever stands between them.
            if lines.iter().all(|line| line.len() == 1) {
                let joined = MoveList::joined(lines.iter().copied());
                // Several searches may each give the same one move.
                let is_repeated = lines.len() > 1
                    && lines.iter().all(|line| line.spellings() == lines[0].spellings());
                lists.extend(joined.into_iter().chain(
                    is_repeated.then(|| MoveList { is_labelled: false, ..lines[0].clone() }),
                ));
                continue;
            }
            let is_only = lines.len() == 1;
            lists.extend(lines.iter().map(|&line| MoveList {
                is_labelled: line.is_labelled && is_only,
                ..line.clone()
            }));
        }
        // A list may be wrapped, or be one of several that have a move a line.
        for block in lines
            .chunk_by(|last, next| last.place + 1 == next.place)
            .filter(|block| block.len() > 1)
        {
            let list = MoveList::joined(block.iter().map(|line| &line.list));
            lists.extend(list.map(|list| MoveList { is_labelled: false, ..list }));
        }
        for list in &mut lists {
            // Numbers may be anything, so they are moves only if they solve the board.
            list.is_labelled &= list.has_directions() && !list.may_be_legend();
        }
        lists.sort_by_key(|list| (list.lines.last, list.lines.first, list.is_labelled));
        lists
    }
}

/// The longest run of directions in a line, or else its last run of numbers, with the line's other words.
fn moves_in(tokens: &[Token], line: usize) -> Option<(MoveList, String)> {
    let has_label = tokens.iter().any(|token| token.is_among(SOLUTION_WORDS))
        && !tokens.iter().any(|token| token.is_among(OTHER_WORDS));
    let has_words =
        tokens.iter().any(|token| token.kind == Kind::Word && !directions(token, true).is_empty());
    let is_bare =
        tokens.iter().all(|token| token.kind != Kind::Word || !directions(token, true).is_empty());
    let mut runs = vec![Vec::new()];
    let mut others = Vec::new();
    let mut number = None;
    for token in tokens {
        let own = directions(token, has_label || is_bare);
        match token.kind {
            Kind::Number => number = token.text.parse().ok(),
            // Between words, an arrow only separates them.
            Kind::Sign if has_words => {}
            _ if !own.is_empty() => runs.last_mut()?.extend(own.into_iter().map(|direction| {
                PrintedMove { number: number.take(), direction: Some(direction) }
            })),
            Kind::Sign => {}
            Kind::Word => {
                others.push(token);
                runs.extend((!token.is_among(FILLERS)).then(Vec::new));
            }
        }
    }
    let mut moves = runs.into_iter().max_by_key(Vec::len)?;
    let is_labelled = has_label || (is_bare && !moves.is_empty());
    if moves.is_empty() && has_label {
        let tail = tokens
            .iter()
            .rev()
            .take_while(|token| token.kind != Kind::Word && !token.is_sign(":="));
        let tiles = tail.filter_map(|token| token.text.parse().ok());
        moves = tiles.map(|tile| PrintedMove { number: Some(tile), direction: None }).collect();
        moves.reverse();
        // One number is a tile only beside a word for sliding it.
        let is_slide = tokens.iter().any(|token| token.is_among("move moved slide tile swap"));
        moves.truncate(if moves.len() > 1 || is_slide { usize::MAX } else { 0 });
    }
    (!moves.is_empty())
        .then(|| (MoveList { moves, lines: LineRange::one(line), is_labelled }, wording(others)))
}

/// The letters of the moves that a token names. Unless `takes_small_letters`, letters must be capitals, since `d` or `r` may be
/// anything.
pub(super) fn directions(token: &Token, takes_small_letters: bool) -> Vec<char> {
    if let Some(&(letter, ..)) = DIRECTIONS.iter().find(|(_, words, _)| token.is_among(words)) {
        return vec![letter];
    }
    let letter = |sign: char| {
        let small = sign.to_ascii_lowercase();
        let is_spelled = |&&(letter, _, signs): &&(char, &str, &str)| {
            signs.contains(sign) || (small == letter && (takes_small_letters || small != sign))
        };
        DIRECTIONS.iter().find(is_spelled).map(|&(letter, ..)| letter)
    };
    let signs = token.text.chars().filter(|&sign| !"向移动".contains(sign));
    signs.map(letter).collect::<Option<_>>().unwrap_or_default()
}
