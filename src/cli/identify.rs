use super::console::{Status, print, progress, raise};
use super::input::Start;
use super::options::{Options, Searches, TimeLimit, parse_count};
use crate::analysis::{Counts, Match, identify, known_distance};
use crate::error::Result;
use crate::report::words::heading;
use crate::report::{Format, Value, record, run};
use clap::{ArgGroup, Args};
use std::time::Instant;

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
        let (mut solver, counts) =
            (self.limit.solver(), Counts { expanded: self.expanded, generated: self.generated });
        let distance = known_distance([board, goal], &mut solver)?;
        let deadline = Instant::now() + self.limit.time_limit;
        let mut found = Vec::new();
        for spec in self.searches.texts() {
            found.extend(identify(
                spec,
                [board, goal],
                counts,
                &mut solver,
                deadline,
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
                run::start_line([board, goal], distance),
                if board.can_reach(goal) { run::matches(&found) } else { String::new() }
            )),
            format => print(format.table(found.iter().map(describe).collect())),
        }?;
        options.note_time();
        Ok(())
    }
}
