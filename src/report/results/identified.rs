//! The conventions that explain node counts.

use super::searched::{LaterRunCounts, RunCounts, opening};
use crate::input::Instance;
use crate::jobs::identify::{Convention, Counter, Fault, Identified, Witness};
use crate::report::formats::fields::{Flatten, fields};
use crate::report::words::{heading, listed, plural};
use crate::report::{Format, Report, Style, into_text};
use crate::search::{Key, TieBreak};
use crate::text::grouped;
use crate::tiles::Board;

/// Text shows this many groups of conventions, and this many values of a key that is not settled.
const SHOWN_GROUPS: usize = 4;
const SHOWN_VALUES: usize = 6;

impl Report for Identified {
    fn render(&self, format: Format, style: &Style) -> String {
        if format != Format::Text {
            let rows = self
                .conventions
                .iter()
                .map(|convention| ConventionFields::new(self, convention, style).0);
            return into_text(format.table(rows.collect()));
        }
        let opening = match self.table_boards {
            Some(boards) => format!(
                "{}\nCounts from {}\n",
                heading(&self.instance.problem, style.notation),
                plural(boards as u64, "board")
            ),
            None => opening(
                &self.instance.described(self.instance.problem.described(style.notation).into()),
                self.distance.map(u64::from),
            ),
        };
        let body = match (self.instance.is_solvable(), self.is_explained()) {
            (false, _) => String::new(),
            (true, true) => self.matches(),
            (true, false) => self.nearest(),
        };
        format!("{opening}\n{body}")
    }
}

fields! {
    /// A way to run a search that gives the user's counts, or comes near.
    pub(crate) ConventionFields(found: &Identified, convention: &Convention, style: &Style) with {
        let Convention { search, run, counting, observation, .. } = convention;
        let instance = Instance { board: observation.board.clone(), problem: found.instance.problem.clone() };
        let start = instance.described(instance.problem.described(style.notation).into());
        let (described, distance) = (run.described(&instance, style.notation), observation.distance.map(u64::from));
    } {
        counts: Flatten<RunCounts> = RunCounts::new(search, &described, &start, distance),
        /// Whether it gives the counts.
        matches: bool = counting.is_some(),
        /// The published code that does the same.
        preset: Option<&str> = convention.preset,
        /// How the user's way of counting differs from ours.
        counting: Vec<&str> = counting.clone().unwrap_or_default(),
        later_counts: Flatten<LaterRunCounts> = LaterRunCounts::new(&described, distance),
        /// Nodes that were taken from the open list and thrown away.
        dropped: u128 = run.dropped.into(),
        /// Its mistakes. A correct program has none.
        faults: Vec<Fault> = convention.faults.clone(),
        /// A board on which its solution is too long.
        longer_from: Option<&Board> = match &convention.witness {
            Some(Witness::Found { board, .. }) => Some(board),
            Some(Witness::NoneWithin(_)) | None => None,
        },
        /// From 1. The counts cannot tell the conventions of one group apart.
        group: usize = convention.group,
        /// How many boards it was seen to fit.
        boards_fitted: usize = convention.fitted,
        /// Whether so few counts could fit by chance.
        may_be_chance: bool = found.may_be_chance,
        /// Boards whose counts would tell more.
        telling_boards: Vec<&Board> = found.telling_boards.iter().collect(),
    }
}

impl Identified {
    fn matches(&self) -> String {
        let groups: Vec<_> =
            self.conventions.chunk_by(|left, right| left.group == right.group).collect();
        let count = plural(self.conventions.len() as u64, "convention");
        let is_sound = |group: &&[Convention]| group[0].faults.is_empty();
        let mut text =
            match (self.may_be_chance, groups.iter().any(is_sound), groups.iter().all(is_sound)) {
                (false, _, true) => {
                    format!("Your counts are those of a correct program. They fit {count}:\n")
                }
                (false, false, _) => format!(
                    "Your counts are those of a program with a mistake. They fit {count}:\n"
                ),
                (true, false, _) => format!(
                    "Only programs with a mistake are known to give your counts, under {count}:\n"
                ),
                (_, true, _) => format!(
                    "A correct program can give your counts. They fit {count}, likeliest first:\n"
                ),
            };
        // The likeliest mistake is shown, however many correct conventions come before it.
        let first_mistake = groups.iter().position(|group| !is_sound(group));
        let late_mistake = first_mistake.filter(|&place| place >= SHOWN_GROUPS);
        let shown: Vec<_> = (0..groups.len().min(SHOWN_GROUPS)).chain(late_mistake).collect();
        text.extend(shown.iter().map(|&place| self.group_entry(groups[place])));
        if let hidden @ 1.. = (groups.len() - shown.len()) as u64 {
            text += &format!("and {}, which --format csv lists.\n", plural(hidden, "more group"));
        }
        if self.may_be_chance {
            text += "\nSo few counts may fit by chance.\n";
        }
        if !self.telling_boards.is_empty() {
            let boards: Vec<_> = self.telling_boards.iter().map(ToString::to_string).collect();
            let purpose = if self.conventions.len() > 1 { "tell these apart" } else { "be sure" };
            let gap = if self.may_be_chance { "" } else { "\n" };
            text += &format!(
                "{gap}To {purpose}, run your program on {}, and give all counts with --file.\n",
                boards.join(" and ")
            );
        }
        text
    }

    fn group_entry(&self, group: &[Convention]) -> String {
        let first = &group[0];
        let mut lines = vec![format!("  {}", name(first))];
        let open = open_keys(group);
        if !open.is_empty() {
            lines.push(format!("    or with {}", open.join("; ")));
        }
        if self.table_boards.is_none() {
            lines.push(format!("    {}", figures(first)));
        }
        if let Some(differences) =
            first.counting.as_ref().filter(|differences| !differences.is_empty())
        {
            lines.push(format!("    yours if {}", differences.join(" and ")));
        }
        if !first.faults.is_empty() {
            lines.push(format!("    This is a mistake: {}.", explanation(&first.faults)));
        }
        lines.extend(
            first.witness.as_ref().map(|witness| format!("    {}", witness_sentence(witness))),
        );
        lines.join("\n") + "\n"
    }

    fn nearest(&self) -> String {
        let mut text = String::from(
            "No known convention gives your counts, which does not by itself make them wrong. The nearest:\n",
        );
        for convention in &self.conventions {
            text += &format!("  {}\n", name(convention));
            if let Some(boards) = self.table_boards {
                let observation = &convention.observation;
                let given = Counter::ALL.into_iter().filter_map(|counter| {
                    Some(format!("{} {}", counter.name(), grouped(observation.counts[counter]?)))
                });
                text += &format!(
                    "    fits {} of {boards}, but not line {}, which has {}. There it has\n",
                    convention.fitted,
                    observation.line,
                    given.collect::<Vec<_>>().join(", ")
                );
            }
            text += &format!("    {}\n", figures(convention));
            if !convention.faults.is_empty() {
                text +=
                    &format!("    That would be a mistake: {}.\n", explanation(&convention.faults));
            }
        }
        text
    }
}

/// The faults as one clause.
pub(super) fn explanation(faults: &[Fault]) -> String {
    let clauses: Vec<_> = faults.iter().map(|fault| fault.explanation()).collect();
    clauses.join("; ")
}

pub(super) fn witness_sentence(witness: &Witness) -> String {
    match witness {
        Witness::Found { board, distance, length } => {
            format!(
                "The board nearest the goal that shows it is {board}: it takes {length} moves, where {distance} are enough."
            )
        }
        Witness::NoneWithin(distance) => format!(
            "Its solutions are still the shortest from every board up to {distance} moves from the goal."
        ),
    }
}

pub(super) fn name(Convention { search, preset, .. }: &Convention) -> String {
    let twin_heap = match search.ties.last {
        TieBreak::Heapq => Some("ties=cpp is the same".to_owned()),
        TieBreak::Java => Some("ties=algs4 is the same".to_owned()),
        _ => None,
    };
    let remarks: Vec<_> = preset
        .map(|name| format!("as in the preset {name}"))
        .into_iter()
        .chain(twin_heap)
        .collect();
    if remarks.is_empty() {
        search.to_string()
    } else {
        format!("{search}  ({})", remarks.join("; "))
    }
}

/// For each key in which a group's conventions differ, its other values.
fn open_keys(group: &[Convention]) -> Vec<String> {
    let first = &group[0].search;
    let others = |&key: &Key| {
        let mut values = vec![first.value(key)];
        for value in group.iter().map(|convention| convention.search.value(key)) {
            if !values.contains(&value) {
                values.push(value);
            }
        }
        let values: Vec<_> = values
            .into_iter()
            .skip(1)
            .map(|value| value.unwrap_or_else(|| "none".into()))
            .collect();
        match values.len() {
            0 => None,
            23 if key == Key::Order => Some("any order".into()),
            1..=SHOWN_VALUES => Some(format!("{key}={}", listed(&values, "or"))),
            count => Some(format!("{key}={} or {} others", values[..2].join(", "), count - 2)),
        }
    };
    first.algorithm.keys.iter().filter_map(others).collect()
}

fn figures(Convention { run, .. }: &Convention) -> String {
    let result = match &run.moves {
        Some(moves) => plural(moves.len() as u64, "move"),
        None => run.outcome.to_string(),
    };
    format!(
        "expanded {}, generated {}, queued {}, {result}",
        grouped(run.expanded),
        grouped(run.generated),
        grouped(run.queued)
    )
}
