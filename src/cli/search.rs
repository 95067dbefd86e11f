use super::console::{Status, print, progress, raise, warn};
use super::input::Start;
use super::options::{Options, Searches, TimeLimit, parse_count};
use super::outputs::{Content, Outputs, extension};
use crate::analysis::{known_distance, run_search, trace_search};
use crate::error::{Result, bad_input};
use crate::report::tree::Tree;
use crate::report::words::heading;
use crate::report::{Format, run, trace};
use crate::search::Outcome;
use crate::store::OutputFile;
use clap::{Args, value_parser};
use std::path::{Path, PathBuf};
use std::time::Instant;

/// Run searches from one board, and count their nodes
#[derive(Args)]
#[command(after_help = "Examples:
  slidespace search 283164705 --goal spiral -s astar:h=misplaced --trace
  slidespace search 283164705 --goal spiral -s dfs:limit=5 --tree tree.svg

Algorithms: bfs, dfs, astar, greedy, iddfs, idastar, bibfs
Keys: order=LURD, prune=none|parent|path|seen|improve|closed, test=removal|child|batch,
      limit=N, h=NAME, weight=W, ties=deep|fifo|lifo")]
pub(super) struct Arguments {
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    searches: Searches,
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
    limit: TimeLimit,
}

impl Arguments {
    pub fn run(self, options: &Options) -> Result<()> {
        let (searches, notation, format) =
            (self.searches.parse()?, options.notation, options.format);
        let [board, goal] = &self.start.board_and_goal()?;
        if self.trace && matches!(format, Format::Csv | Format::Markdown) {
            return Err(bad_input!("--trace takes --format text or json"));
        }
        if self.tree.is_some() && searches.len() > 1 {
            return Err(bad_input!("--tree draws one search: name it with -s"));
        }
        let mut outputs =
            Outputs::beside(self.start.file.iter().chain(&self.start.puzzle.goal_file));
        let mut picture =
            self.tree.as_deref().map(|path| open_picture(path, &mut outputs)).transpose()?;
        let mut solver = self.limit.solver();
        let distance = known_distance([board, goal], &mut solver)?;
        if format == Format::Text {
            print(format!(
                "{}\n{}",
                heading(goal, notation),
                run::start_line([board, goal], distance)
            ))?;
        }
        for (place, search) in searches.iter().enumerate() {
            let began = Instant::now();
            let run = run_search(
                search,
                [board, goal],
                self.max_nodes,
                &mut solver,
                None,
                &progress("searching"),
            )?;
            let (seconds, taken) = (options.seconds_since(began), began.elapsed().as_secs_f64());
            match run.outcome {
                Outcome::Unsolvable => raise(Status::No),
                Outcome::GaveUp => {
                    raise(Status::Limit);
                    warn(&format!("{} gave up; --max-nodes raises the limit", search.brief()));
                }
                _ => {}
            }
            if run.outcome == Outcome::Unsolvable && picture.is_some() {
                warn("there is no search for --tree to draw");
            }
            let is_traced = (self.trace || picture.is_some()) && run.outcome != Outcome::Unsolvable;
            let steps = is_traced
                .then(|| trace_search(search, [board, goal], self.max_nodes, self.max_steps.into()))
                .transpose()?;
            if let Some((steps, (file, is_dot))) = steps.as_ref().zip(picture.take()) {
                let tree = Tree::new(steps, search, run.moves.as_deref(), notation);
                file.commit_with(if is_dot { tree.dot() } else { tree.svg(board) })?;
            }
            let steps = steps.filter(|_| self.trace);
            if format == Format::Text {
                let steps = steps
                    .map(|it| format!("\n{}", trace::text(&it, search, notation)))
                    .unwrap_or_default();
                let time =
                    if options.timing { format!("  took {taken:.6} s\n") } else { String::new() };
                print(format!(
                    "\n{search}\n{steps}{}{time}",
                    run::text(&run, board, distance, notation)
                ))?;
            } else {
                let steps =
                    steps.map(|it| trace::record(&it, search, notation)).unwrap_or_default();
                let record = run::record(search, &run, [board, goal], distance, notation)
                    .and(steps)
                    .and(seconds);
                print(if place == 0 { format.table(vec![record]) } else { format.rows([record]) })?;
            }
        }
        Ok(())
    }
}

/// The file, and whether it is to hold DOT.
fn open_picture(path: &Path, outputs: &mut Outputs) -> Result<(OutputFile, bool)> {
    match extension(path, "dot").as_str() {
        kind @ ("svg" | "dot" | "gv") => Ok((outputs.open(path, Content::Text, 0)?, kind != "svg")),
        _ => {
            Err(bad_input!("--tree takes a file that ends in .svg or .dot, not {}", path.display()))
        }
    }
}
