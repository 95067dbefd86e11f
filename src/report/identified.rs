//! The conventions that explain a node count.

use super::searched::{later_fields, opening, run_record};
use super::words::plural;
use super::{Format, Report, Style, Value, into_text, record};
use crate::analysis::Convention;
use crate::jobs::Identified;
use crate::text::grouped;

/// Text shows this many of the conventions that match.
const SHOWN: usize = 12;

impl Report for Identified {
    fn render(&self, format: Format, style: &Style) -> String {
        let Identified { instance, distance, conventions } = self;
        if format == Format::Text {
            let list = if instance.is_solvable() { list(self) } else { String::new() };
            return format!("{}\n{list}", opening(instance, *distance, style));
        }
        let row = |Convention { search, preset, run, counting }: &Convention| {
            run_record(search, run, instance, *distance, style)
                .and(record! {
                    "matches" => counting.is_some(),
                    "preset" => *preset,
                    "counting" => Value::from_iter(counting.iter().flatten().copied()),
                })
                .and(later_fields(run, *distance))
        };
        into_text(format.table(conventions.iter().map(row).collect()))
    }
}

fn list(found: &Identified) -> String {
    let count = found.conventions.len();
    let mut text = if found.is_explained() {
        format!("Your count is right under {}:\n", plural(count as u64, "convention"))
    } else {
        "No convention gives your count. The nearest:\n".into()
    };
    text.extend(found.conventions.iter().take(SHOWN).map(entry));
    if count > SHOWN {
        text += &format!(
            "and {} more, which --format csv lists. Giving both counts, or keys in -s, narrows them.\n",
            count - SHOWN
        );
    }
    text
}

fn entry(Convention { search, preset, run, counting }: &Convention) -> String {
    let preset = preset.map(|name| format!("  (the preset {name})")).unwrap_or_default();
    let condition = match counting {
        Some(differences) if !differences.is_empty() => {
            format!("; yours if {}", differences.join(" and "))
        }
        _ => String::new(),
    };
    let result = match &run.moves {
        Some(moves) => plural(moves.len() as u64, "move"),
        None => run.outcome.to_string(),
    };
    format!(
        "  {search}{preset}\n    expanded {}, generated {}, {result}{condition}\n",
        grouped(run.expanded),
        grouped(run.generated)
    )
}
