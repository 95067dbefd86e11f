use super::console::{Status, print, raise, warn};
use super::input::StartFlags;
use super::invocation::Invocation;
use super::options::{SearchSpecs, SweepFlag, TimeLimitFlag, parse_count};
use super::outputs::{Content, Outputs, extension};
use super::own::Loader;
use crate::error::{Result, bad_input};
use crate::jobs::{SearchJob, SearchRun, Searched};
use crate::platform::OutputFile;
use crate::puzzle::Board;
use crate::report::{Format, Style};
use crate::search::{Outcome, algorithms};
use clap::{Args, value_parser};
use std::path::{Path, PathBuf};

/// Run searches from one board, and count their nodes
#[derive(Args)]
#[command(after_help = after_help())]
pub(super) struct SearchFlags {
    #[command(flatten)]
    start: StartFlags,
    #[command(flatten)]
    searches: SearchSpecs,
    #[command(flatten)]
    sweep: SweepFlag,
    /// Give up rather than expand more nodes than this [default: 10 million or a billion]
    #[arg(long, value_name = "N", value_parser = parse_count::<u64>)]
    max_nodes: Option<u64>,
    /// Show each step, with OPEN and CLOSED
    #[arg(long)]
    trace: bool,
    /// Draw the tree of one search; - is DOT on standard output
    #[arg(long, value_name = "F.svg|F.dot")]
    tree: Option<PathBuf>,
    /// Steps after which the trace and the tree are cut
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u16).range(1..=5000))]
    max_steps: u16,
    #[command(flatten)]
    limit: TimeLimitFlag,
}

fn after_help() -> String {
    let names: Vec<_> = algorithms::ALL.iter().map(|algorithm| algorithm.name).collect();
    format!(
        "Examples:
  slidespace search 283164705 --goal spiral -s astar:h=misplaced --trace
  slidespace search 283164705 --goal spiral -s dfs:limit=5 --tree tree.svg

Algorithms: {}
Keys: order=LURD, prune=none|parent|path|seen|improve|closed, test=removal|child|batch,
      limit=N, h=NAME, weight=W, ties=deep|fifo|lifo, name=LABEL
      smastar: nodes=N; beam: width=K; hill: sideways=N; anneal: steps=N, temperature=T, seed=S;
      genetic: population=N, generations=N, genes=N, mutation=P, seed=S",
        names.join(", ")
    )
}

impl SearchFlags {
    pub fn run(self, invocation: &Invocation) -> Result<()> {
        let context = &invocation.context;
        let format = invocation.format;
        let own = &self.searches.own;
        let sweep = self.sweep.text.as_deref();
        let searches = self.searches.parse(sweep, &own.declared()?)?;
        let instance = self.start.instance(context)?;
        if self.trace && !matches!(format, Format::Text | Format::Json) {
            return Err(bad_input!("--trace takes --format text or json"));
        }
        if self.tree.is_some() && searches.len() > 1 {
            return Err(bad_input!("--tree draws one search: name it with -s"));
        }
        let mut outputs = Outputs::beside(
            self.start.file.iter().chain(&self.start.puzzle.goal_file).chain(&own.files()),
        );
        let mut tree =
            self.tree.as_deref().map(|path| TreeFile::open(path, &mut outputs)).transpose()?;

        let loader = Loader {
            problem: &instance.problem,
            puzzle: &self.start.puzzle,
            asks_about_all: false,
            time_limit: self.limit.time_limit,
            context,
        };
        let loaded = loader.load(&own.used_by(&searches)?)?;
        let searches = self.searches.parse(sweep, &loaded.heuristics)?;
        let mut job = SearchJob::new(&instance, &searches).time_limit(self.limit.time_limit);
        if let Some(max_nodes) = self.max_nodes {
            job = job.max_nodes(max_nodes);
        }
        if self.trace || tree.is_some() {
            job = job.trace(self.max_steps);
        }
        let style = Style { steps: self.trace, ..invocation.style };
        let show = |so_far: &Searched| {
            if let Some(latest) = so_far.runs.last() {
                note_outcome(latest);
                if let Some(tree) = tree.take() {
                    tree.write(latest, &instance.board, &style)?;
                }
            }
            print(so_far.render_latest(so_far.runs.len(), format, &style))
        };
        job.run_showing(show, context)?;
        print(format.footer())?;
        loaded.finish()
    }
}

fn note_outcome(SearchRun { search, run, .. }: &SearchRun) {
    match run.outcome {
        Outcome::Solved | Outcome::Exhausted | Outcome::Stuck => {}
        Outcome::Unsolvable => raise(Status::No),
        Outcome::GaveUp => {
            raise(Status::Limit);
            warn(&format!("{} gave up; --max-nodes raises the limit", search.brief()));
        }
    }
}

/// The file of `--tree`.
struct TreeFile {
    file: OutputFile,
    is_svg: bool,
}

impl TreeFile {
    fn open(path: &Path, outputs: &mut Outputs) -> Result<TreeFile> {
        let is_svg = match extension(path, "dot").as_str() {
            "svg" => true,
            "dot" | "gv" => false,
            _ => {
                let name = path.display();
                return Err(bad_input!(
                    "--tree takes a file that ends in .svg or .dot, not {name}"
                ));
            }
        };
        Ok(TreeFile { file: outputs.open(path, Content::Text, 0)?, is_svg })
    }

    fn write(self, run: &SearchRun, start: &Board, style: &Style) -> Result<()> {
        let Some(tree) = run.tree(style) else {
            warn("there is no search for --tree to draw");
            return Ok(());
        };
        self.file.commit_with(if self.is_svg { tree.svg(start) } else { tree.dot() })
    }
}
