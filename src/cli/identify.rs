use super::console::{Status, raise};
use super::input::StartFlags;
use super::invocation::Invocation;
use super::options::{SearchSpecs, TimeLimitFlag, parse_count};
use super::own::Loader;
use crate::error::Result;
use crate::jobs::IdentifyJob;
use clap::{ArgGroup, Args};

/// Find the conventions under which a search gives your node count
#[derive(Args)]
#[command(group = ArgGroup::new("counts").required(true).multiple(true))]
#[command(after_help = "Example:
  slidespace identify 618402735 --goal blank-first -s bfs --expanded 54094

Keys that -s sets are kept, as in -s astar:h=misplaced; all others are tried.")]
pub(super) struct IdentifyFlags {
    #[command(flatten)]
    start: StartFlags,
    #[command(flatten)]
    searches: SearchSpecs,
    /// Your count of expanded nodes
    #[arg(long, value_name = "N", group = "counts", value_parser = parse_count::<u128>)]
    expanded: Option<u128>,
    /// Your count of generated nodes
    #[arg(long, value_name = "N", group = "counts", value_parser = parse_count::<u128>)]
    generated: Option<u128>,
    #[command(flatten)]
    limit: TimeLimitFlag,
}

impl IdentifyFlags {
    pub fn run(self, invocation: &Invocation) -> Result<()> {
        let context = &invocation.context;
        // A bad spec is named with its flag, and before the board is read.
        let declared = self.searches.own.declared()?;
        self.searches.parse(None, &declared)?;
        let instance = self.start.instance(context)?;
        let loader = Loader {
            problem: &instance.problem,
            puzzle: &self.start.puzzle,
            asks_about_all: false,
            time_limit: self.limit.time_limit,
            context,
        };
        let own = loader.load(&declared)?;
        let mut job = IdentifyJob::new(&instance, &self.searches.texts())
            .heuristics(&own.heuristics)
            .time_limit(self.limit.time_limit);
        if let Some(count) = self.expanded {
            job = job.expanded(count);
        }
        if let Some(count) = self.generated {
            job = job.generated(count);
        }
        let found = job.run_in(context)?;
        own.finish()?;
        if !found.is_explained() {
            raise(Status::No);
        }
        invocation.show(&found)?;
        invocation.note_time();
        Ok(())
    }
}
