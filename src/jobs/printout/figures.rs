//! The numbers of a printout whose words call them a length or a count of nodes.

use super::moves::directions;
use super::tokens::{Kind, LineFilter, Token, tokens, wording};
use super::{Printout, denies_solution};
use crate::jobs::identify::{Counter, parse_count};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

/// Each word for a count, and how vague it is.
const COUNT_WORDS: [(Counter, u8, &str); 6] = [
    (Counter::Expanded, 0, "expanded expansions 扩展 拓展"),
    (Counter::Expanded, 1, "explored closed popped dequeued"),
    (Counter::Expanded, 2, "visited examined searched checked processed evaluated 访问"),
    (Counter::Generated, 0, "generated 生成"),
    (Counter::Generated, 1, "created"),
    (Counter::Queued, 0, "queued enqueued pushed inserted"),
];
/// Each word that may name a length or a cost.
const LENGTH_WORDS: &str = "moves move actions steps step depth length cost 步 深度 长度 代价";
/// A number with one of these is no final figure.
const NO_FIGURE: &str = "max maximum largest peak average mean limit bound threshold time seconds sec ms memory ram per current far enter 最大 当前 时间";
/// And one with these is no length.
const NO_LENGTH: &str = "heuristic estimate estimated manhattan misplaced hamming queue frontier fringe open list stack h f g tried considered attempted possible available valid legal";
const OF_SOLUTION: &str = "solution path goal 解 路径";
/// What a number may count, where its words follow it.
const NOUNS: &str = "moves move steps step actions nodes node states state boards expansions 步 个";
/// The words of a number go no further than these.
const SEPARATORS: &str = ",;|:.!?";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    /// Nodes, or with [`Counter::Length`] moves.
    Count(Counter),
    Cost,
}

#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub measure: Measure,
    pub value: u128,
    /// 0 if its words can mean nothing else. A length of 1 may count boards in place of moves, and one of 2 may count expansions.
    pub vagueness: u8,
    /// Whether it has a word such as `solution` or `path`.
    pub names_solution: bool,
    /// Its words, in lower case.
    pub label: String,
    pub line: usize,
}

/// The figures that have one label.
pub(crate) struct Series {
    pub last: Figure,
    pub count: usize,
    /// Whether all have the same value.
    pub is_settled: bool,
    pub never_falls: bool,
}

impl Series {
    fn add(&mut self, figure: Figure) {
        self.count += 1;
        self.is_settled &= figure.value == self.last.value;
        self.never_falls &= figure.value >= self.last.value;
        self.last = figure;
    }
}

impl Printout {
    /// In the order of their last lines.
    pub fn figures(&self) -> Vec<Series> {
        let mut by_label = FxHashMap::<String, Series>::default();
        // A line that ends in a colon may label a number on the next.
        let mut heading = Vec::new();
        // And the cells of a line without numbers may label those below them.
        let mut columns = Vec::new();
        let mut filter = LineFilter::new(|token: &Token| {
            token.is_among(LENGTH_WORDS)
                || COUNT_WORDS.iter().any(|(.., words)| token.is_among(words))
        });
        for (line, text) in self.lines().filter(|(_, text)| text.contains(char::is_alphanumeric)) {
            let has_label = filter.passes(text);
            if !has_label && heading.is_empty() && columns.is_empty() {
                continue;
            }
            let mut tokens = tokens(text);
            if let [Token { kind: Kind::Number, .. }] = tokens[..] {
                tokens.splice(..0, heading);
            }
            let numbers = (0..tokens.len()).filter(|&place| tokens[place].kind == Kind::Number);
            let mut figures: Vec<_> =
                numbers.clone().filter_map(|place| figure_at(&tokens, place, line)).collect();
            if numbers.count() == 0 {
                columns = cells(text).filter(|_| has_label).collect();
                columns.truncate(if columns.len() > 1 { usize::MAX } else { 0 });
            } else if figures.is_empty()
                && !columns.is_empty()
                && cells(text).count() == columns.len()
            {
                figures.extend(
                    columns
                        .iter()
                        .zip(cells(text))
                        .filter_map(|(column, cell)| figure_under(column, cell, line)),
                );
            }
            // The depth at which nothing was found is no length.
            let is_denial = !figures.is_empty() && denies_solution(text);
            for figure in figures
                .into_iter()
                .filter(|figure| !is_denial || figure.measure != Measure::Count(Counter::Length))
            {
                match by_label.entry(figure.label.clone()) {
                    Entry::Occupied(mut series) => series.get_mut().add(figure),
                    Entry::Vacant(place) => {
                        place.insert(Series {
                            last: figure,
                            count: 1,
                            is_settled: true,
                            never_falls: true,
                        });
                    }
                }
            }
            let is_heading = has_label
                && tokens.last().is_some_and(|last| last.is_sign(":="))
                && tokens.iter().all(|token| token.kind != Kind::Number);
            heading = if is_heading { tokens } else { Vec::new() };
        }
        let mut series: Vec<_> = by_label.into_values().collect();
        series.sort_by_key(|Series { last, .. }| (last.line, last.label.clone()));
        series
    }
}

/// The cells of a line of a table, between bars, tabs or wide gaps.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split(['|', '\t'])
        .flat_map(|part| part.split("  "))
        .map(str::trim)
        .filter(|cell| !cell.is_empty())
}

fn figure_under(column: &str, cell: &str, line: usize) -> Option<Figure> {
    let labelled = format!("{column}: {cell}");
    let tokens = tokens(&labelled);
    let last = tokens.len() - 1;
    (tokens[last].kind == Kind::Number && tokens[last].text == cell)
        .then(|| figure_at(&tokens, last, line))?
}

fn figure_at(tokens: &[Token], place: usize, line: usize) -> Option<Figure> {
    let (before, number, after) = (&tokens[..place], tokens[place], &tokens[place + 1..]);
    let last = before.last();
    let is_in_name = last.is_some_and(|last| {
        last.kind == Kind::Word && last.text.is_ascii() && last.end() == number.start
    });
    // The first of several numbers, or the number of a move, begins a list.
    let opens_list = match after {
        [next, ..] if next.kind == Kind::Number => true,
        [sign, next, rest @ ..] if sign.is_sign(",") && next.kind == Kind::Number => {
            rest.first().is_none_or(|third| third.kind != Kind::Word)
        }
        [sign, next, ..] => sign.is_sign(".)") && !directions(next, false).is_empty(),
        _ => false,
    };
    // This is the Chinese for `Step 3`.
    let is_ordinal = last.is_some_and(|last| last.text.ends_with('第'));
    if is_in_name
        || is_ordinal
        || opens_list
        || last.is_some_and(|last| last.is_sign("[({"))
            && !after.first().is_some_and(|next| next.is_among(NOUNS))
    {
        return None;
    }

    // A digit in a name such as `h2` does not end the words before a number.
    let is_own_number = |at: usize| {
        before[at].kind == Kind::Number
            && (at == 0
                || before[at - 1].end() < before[at].start
                || before[at - 1].kind != Kind::Word)
    };
    let before = &before[(0..place).rfind(|&at| is_own_number(at)).map_or(0, |at| at + 1)..];
    let is_assigned = last.is_some_and(|last| last.is_sign(":=\"'"));
    let label =
        &before[..before.iter().rposition(|token| token.kind == Kind::Word).map_or(0, |at| at + 1)];
    let clause =
        |separators| label.rsplit(|token| token.is_sign(separators)).next().unwrap_or_default();
    let near = clause(SEPARATORS);
    let has_noun = after
        .iter()
        .take(2)
        .take_while(|next| next.kind == Kind::Word)
        .any(|next| next.is_among(NOUNS));
    let following = after
        .iter()
        .take_while(|next| next.kind == Kind::Word && !next.is_among("and in with to at"))
        .take(3);
    let is_apart = before.last().is_some_and(|last| last.is_sign(",;|.!?"));
    let with_noun: Vec<_> = near.iter().filter(|_| !is_apart).chain(following).copied().collect();

    // The words before a colon come first, and otherwise those of the noun. A comma may be inside a label.
    let readings: [(&[Token], bool); 4] = [
        (near, is_assigned),
        (&with_noun, has_noun),
        (near, !is_apart && !has_noun),
        (clause(";|:.!?"), is_assigned && near.len() == 1),
    ];
    let (words, (measure, vagueness)) = readings
        .into_iter()
        .filter(|&(_, applies)| applies)
        .find_map(|(words, _)| Some((words, meaning(words, is_assigned, has_noun)?)))?;
    let value = parse_count("", number.text).ok()?;
    Some(Figure {
        measure,
        value,
        vagueness,
        names_solution: words.iter().any(|word| word.is_among(OF_SOLUTION)),
        label: wording(words),
        line,
    })
}

/// What these words call a number, and how vaguely.
fn meaning(words: &[Token], is_assigned: bool, has_noun: bool) -> Option<(Measure, u8)> {
    let place = |list: &str| words.iter().rposition(|word| word.is_among(list));
    let has = |list: &str| place(list).is_some();
    if has(NO_FIGURE) {
        return None;
    }
    let of_solution = has(OF_SOLUTION);
    let length = Measure::Count(Counter::Length);
    // `Move 3` and `Step 3` number a line.
    let is_total = has_noun || has("count total number num");
    let lengths = [
        (place("moves actions 步数").or(place("move").filter(|_| is_total)), length, 0),
        (place("depth 深度"), length, u8::from(!of_solution)),
        (place("length 长度"), length, 1),
        (
            place("cost 代价").filter(|_| !has("search")),
            Measure::Cost,
            if of_solution { 0 } else { 2 },
        ),
        (
            place("steps 步").or(place("step").filter(|_| is_total)),
            length,
            if of_solution || has_noun { 1 } else { 2 },
        ),
    ];
    let lengths =
        lengths.into_iter().filter_map(|(at, measure, vagueness)| Some((at?, measure, vagueness)));
    let nearest_length = lengths.max_by_key(|&(at, ..)| at);
    let count = COUNT_WORDS.iter().find_map(|&(counter, vagueness, list)| {
        Some((place(list)?, Measure::Count(counter), vagueness))
    });
    match (count, nearest_length) {
        (Some((at, measure, vagueness)), length)
            if is_assigned || length.is_none_or(|(later, ..)| later < at) =>
        {
            Some((measure, vagueness))
        }
        (_, Some((at, measure, vagueness))) => {
            // The name of a search may stand before its result, as in `Manhattan distance took 9 moves`.
            let is_other =
                place(NO_LENGTH).is_some_and(|other| other.abs_diff(at) <= 2 && !has_noun);
            (!is_other).then_some((measure, vagueness))
        }
        (_, None) => None,
    }
}
