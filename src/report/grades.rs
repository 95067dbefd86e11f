//! Graded answers, and their summary.

use super::words::plural;
use super::{Record, Value, record};
use crate::analysis::{Grade, Verdict};
use crate::error::{Error, Result, excerpt, grouped};
use crate::notation::Fields;
use crate::puzzle::Board;
use rustc_hash::FxHashSet;
use std::sync::LazyLock;

/// The fields that every graded row has.
static OWN_NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let result = Err(Error::input(String::new()));
    let empty = Graded { line: 0, boards: None, result, carried: Record::default() };
    empty.record().0.into_iter().map(|(name, _)| name.into()).collect()
});

pub(crate) struct Graded {
    pub line: u64,
    pub boards: Option<[Board; 2]>,
    pub result: Result<Grade>,
    /// The user's own columns.
    pub carried: Record,
}

impl Graded {
    /// The user's own columns of a row. A name that is taken gets a prefix.
    pub fn carried(fields: Option<&Fields>) -> Record {
        let Some(Fields { columns, values }) = fields else { return Record::default() };
        let mut taken = FxHashSet::default();
        let mut carried = Record::default();
        for (place, name) in
            columns.names.iter().enumerate().filter(|it| columns.is_users_own(it.0))
        {
            let mut name = match name.trim() {
                "" => format!("column_{}", place + 1),
                name => name.to_owned(),
            };
            if taken.contains(&name) || OWN_NAMES.contains(&name) {
                name = format!("your_{name}");
            }
            while !taken.insert(name.clone()) {
                name = format!("{name}_{}", place + 1);
            }
            carried.0.push((name.into(), Value::or_absent(values.get(place).cloned())));
        }
        carried
    }

    pub fn record(&self) -> Record {
        let grade = self.result.as_ref().ok();
        record! {
            "board" => Value::or_absent(self.boards.as_ref().map(|it| &it[0])),
            "goal" => Value::or_absent(self.boards.as_ref().map(|it| &it[1])),
            "verdict" => Value::or_absent(grade.map(|it| it.verdict.to_string())),
            "distance" => Value::or_absent(grade.map(|it| it.distance)),
            "gap" => Value::or_absent(grade.map(|it| it.gap)),
            "first_wasted_move" => Value::or_absent(grade.map(|it| it.first_wasted_move)),
            "first_illegal_move" => Value::or_absent(grade.map(|it| it.first_illegal_move)),
            "reason" => Value::or_absent(grade.and_then(|it| it.reason.as_deref())),
            "line" => self.line,
            "error" => Value::or_absent(self.result.as_ref().err().map(ToString::to_string)),
        }
        .and(self.carried.clone())
    }

    fn remarks(grade: &Grade) -> String {
        let remarks = [
            (!grade.is_solvable).then(|| "unsolvable".into()),
            grade.distance.map(|it| format!("distance {it}")),
            grade.gap.filter(|&it| it > 0).map(|it| format!("gap {}", grouped(it))),
            grade
                .first_wasted_move
                .filter(|&it| Some(it) != grade.first_illegal_move)
                .map(|it| format!("move {it} is the first wasted")),
            grade.reason.clone(),
        ];
        remarks.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    pub fn text(&self) -> String {
        let own = self.carried.0.iter().filter_map(|(name, value)| match value {
            Value::Text(text) if !text.is_empty() => {
                Some(format!("  {}={}", excerpt(name), excerpt(text)))
            }
            _ => None,
        });
        let own: String = own.collect();
        match (&self.result, &self.boards) {
            (Ok(grade), Some([board, _])) => format!(
                "{:>5}  {board}  {:10}  {}{own}\n",
                self.line,
                grade.verdict,
                Graded::remarks(grade)
            ),
            (result, _) => format!(
                "{:>5}  error: {}{own}\n",
                self.line,
                result.as_ref().err().map(ToString::to_string).unwrap_or_default()
            ),
        }
    }
}

#[derive(Default)]
pub(crate) struct Marks {
    verdicts: [u64; 4],
    errors: u64,
    /// The failing board nearest the goal: its distance, and what to say of it.
    nearest: Option<(u32, String)>,
}

impl Marks {
    pub fn add(&mut self, row: &Graded) {
        let (Ok(grade), Some([board, _])) = (&row.result, &row.boards) else {
            self.errors += 1;
            return;
        };
        self.verdicts[grade.verdict as usize] += 1;
        let distance = grade.distance.unwrap_or(u32::MAX);
        if grade.verdict != Verdict::Optimal
            && self.nearest.as_ref().is_none_or(|it| distance < it.0)
        {
            let text = format!(
                "The failing board nearest the goal is {board} (line {}): {}, {}.",
                row.line,
                grade.verdict,
                Graded::remarks(grade)
            );
            self.nearest = Some((distance, text));
        }
    }

    pub fn summary(&self) -> Vec<String> {
        let total = self.verdicts.iter().sum::<u64>() + self.errors;
        let counts = self
            .verdicts
            .iter()
            .zip(Verdict::WORDS)
            .chain((self.errors > 0).then_some((&self.errors, &"not graded")));
        let counts: Vec<_> =
            counts.map(|(&count, name)| format!("{} {name}", grouped(count))).collect();
        let totals =
            (total > 0).then(|| format!("{}: {}.", plural(total, "answer"), counts.join(", ")));
        totals.into_iter().chain(self.nearest.as_ref().map(|it| it.1.clone())).collect()
    }
}
