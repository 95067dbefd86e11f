use super::console::{Status, print, progress, raise};
use super::input::Start;
use super::options::{Options, Searches, TimeLimit, parse_count};
use super::search::{start_line, true_distance};
use crate::analysis::{Counts, Match, identify};
use crate::error::Result;
use crate::error::grouped;
use crate::report::words::{heading, plural, unsolvable_reason};
use crate::report::{Format, Value, record, run};
use clap::{ArgGroup, Args};

/// Text shows this many conventions. The other formats give them all.
const SHOWN: usize = 12;

/// Find the conventions under which a search gives your node count
#[derive(Args)]
#[command(group = ArgGroup::new("counts").required(true).multiple(true))]
#[command(after_help = "Example:
  slidespace identify 618402735 --goal blank-first -s bfs --expanded 54094

Keys that -s sets are kept, as in -s astar:h=misplaced; all others are tried.")]
pub(super) struct Arguments {
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    searches: Searches,
    /// Your count of expanded nodes
    #[arg(long, value_name = "N", group = "counts", value_parser = parse_count::<u128>)]
    expanded: Option<u128>,
    /// Your count of generated nodes
    #[arg(long, value_name = "N", group = "counts", value_parser = parse_count::<u128>)]
    generated: Option<u128>,
    #[command(flatten)]
    limit: TimeLimit,
}

impl Arguments {
    pub fn run(self, options: &Options) -> Result<()> {
        self.searches.parse()?;
        let [board, goal] = &self.start.board_and_goal()?;
        if !board.can_reach(goal) {
            raise(Status::No);
            let reason = unsolvable_reason(board, goal);
            let row = record! { "board" => board, "goal" => goal, "outcome" => "unsolvable", "reason" => reason };
            return options.show_row(
                row,
                [
                    heading(goal, options.notation),
                    start_line([board, goal], None).trim_end().into(),
                ],
            );
        }
        let (mut solver, counts) =
            (self.limit.solver(), Counts { expanded: self.expanded, generated: self.generated });
        let distance = true_distance([board, goal], &mut solver)?;
        let mut found = Vec::new();
        for spec in self.searches.texts() {
            found.extend(identify(
                spec,
                [board, goal],
                counts,
                &mut solver,
                &progress("trying conventions"),
            )?);
        }
        if found.iter().any(|it| it.counting.is_some()) {
            found.retain(|it| it.counting.is_some());
        } else {
            raise(Status::No);
        }
        let describe = |it: &Match| {
            run::record(&it.search, &it.run, [board, goal], distance, options.notation).and(
                record! {
                    "matches" => it.counting.is_some(),
                    "preset" => it.preset,
                    "counting" => Value::from_iter(it.counting.iter().flatten().copied()),
                },
            )
        };
        match options.format {
            Format::Text => print(format!(
                "{}\n{}\n{}",
                heading(goal, options.notation),
                start_line([board, goal], distance),
                text(&found)
            )),
            format => print(format.table(found.iter().map(describe).collect())),
        }?;
        options.note_time();
        Ok(())
    }
}

fn text(found: &[Match]) -> String {
    let mut text = match found.first().and_then(|it| it.counting.as_ref()) {
        Some(_) => {
            format!("Your count is right under {}:\n", plural(found.len() as u64, "convention"))
        }
        None => "No convention gives your count. The nearest:\n".into(),
    };
    for Match { search, preset, run, counting } in found.iter().take(SHOWN) {
        let preset = preset.map(|it| format!("  (the preset {it})")).unwrap_or_default();
        let notes = counting
            .as_ref()
            .filter(|it| !it.is_empty())
            .map(|it| format!("; yours if {}", it.join(" and ")));
        let result = run
            .moves
            .as_ref()
            .map_or(run.outcome.to_string(), |it| plural(it.len() as u64, "move"));
        let [expanded, generated] = [run.expanded, run.generated].map(grouped);
        text += &format!(
            "  {search}{preset}\n    expanded {expanded}, generated {generated}, {result}{}\n",
            notes.unwrap_or_default()
        );
    }
    if found.len() > SHOWN {
        text += &format!(
            "and {} more, which --format csv lists. Giving both counts, or keys in -s, narrows them.\n",
            found.len() - SHOWN
        );
    }
    text
}
