use super::console::{Status, complain, note, progress, raise, warn};
use super::input::{Pairs, Source, Task, require_same_goal};
use super::options::{Options, Searches, TimeLimit, parse_count};
use super::outputs::{Claim, Content, Outputs};
use super::pages::{OpenPages, Pages};
use super::puzzle::Puzzle;
use crate::analysis::{Compare, Comparison, Share, StartResult, read_shard};
use crate::error::{Error, Result, bad_input};
use crate::puzzle::Board;
use crate::report::words::duration;
use crate::report::{Format, comparison};
use crate::search::Search;
use crate::store::OutputFile;
use clap::Args;
use std::path::{Path, PathBuf};

const MAX_FILE_BOARDS: usize = 10_000_000;
/// About the length of a row of `--per-state`.
const ROW_BYTES: u64 = 110;

/// Run searches from every state, and judge them against the exact distances
#[derive(Args)]
#[command(after_help = "Examples:
  slidespace compare
  slidespace compare -s astar -s astar:h=misplaced -s greedy --report report.html
  slidespace compare --size 3x4 -s astar --sample 1000 --seed 1")]
pub(super) struct Arguments {
    #[command(flatten)]
    plan: Plan,
    /// Write a CSV row for each start and search
    #[arg(long, value_name = "F.csv")]
    per_state: Option<PathBuf>,
    /// Run only share I of N, counted from 0, for `merge` to join
    #[arg(long, value_name = "I/N", requires = "output")]
    shard: Option<Share>,
    /// The shard's file. If it already holds this shard, nothing is run again
    #[arg(short, long, value_name = "F", requires = "shard")]
    output: Option<PathBuf>,
    #[command(flatten)]
    display: Display,
}

/// What to run, and from where.
#[derive(Args)]
pub(super) struct Plan {
    #[command(flatten)]
    pub puzzle: Puzzle,
    #[command(flatten)]
    pub searches: Searches,
    /// Run from a uniform sample of this many states
    #[arg(long, value_name = "N", value_parser = parse_count::<u64>, conflicts_with = "file")]
    pub sample: Option<u64>,
    /// The sample's seed
    #[arg(long, value_name = "S", default_value_t = 0, requires = "sample")]
    pub seed: u64,
    /// Run from the boards of a file; - is standard input
    #[arg(long, value_name = "F")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pairs: Pairs,
    /// Give up on a start rather than expand more nodes than this [default: 10 million or a billion]
    #[arg(long, value_name = "N", value_parser = parse_count::<u64>)]
    pub max_nodes: Option<u64>,
    #[command(flatten)]
    pub limit: TimeLimit,
}

/// How to show a comparison.
#[derive(Args)]
pub(super) struct Display {
    /// Add the table by true distance, with the effective branching factor
    #[arg(long)]
    by_distance: bool,
    #[command(flatten)]
    pub pages: Pages,
}

impl Plan {
    pub fn outputs(&self) -> Outputs {
        Outputs::beside(self.file.iter().chain(&self.puzzle.goal_file))
    }

    pub fn compare(&self) -> Result<Compare> {
        let searches = self.searches.parse()?;
        let compare = match (&self.file, self.sample) {
            (Some(path), _) => {
                let (goal, boards) = read_boards(path, &self.puzzle, self.pairs)?;
                Compare::new(&goal, &searches).boards(boards)
            }
            (None, Some(0)) => return Err(bad_input!("--sample takes 1 or more")),
            (None, Some(count)) => {
                Compare::new(&self.puzzle.goal()?, &searches).sample(count, self.seed)
            }
            (None, None) => Compare::new(&self.puzzle.goal()?, &searches),
        };
        compare.total()?;
        let compare = compare.judge(self.limit.solver());
        Ok(match self.max_nodes {
            Some(max_nodes) => compare.max_nodes(max_nodes),
            None => compare,
        })
    }
}

/// The file's goal, and its boards that can reach it.
fn read_boards(path: &Path, puzzle: &Puzzle, pairs: Pairs) -> Result<(Board, Vec<Board>)> {
    let (mut source, mut shared, mut boards) =
        (Source::from_file(path, puzzle, pairs.pairing(puzzle))?, None, Vec::new());
    while let Some(Task { line, boards: pair, .. }) = source.next().transpose()? {
        let alike = |[board, goal]: [Board; 2]| {
            let same = require_same_goal(shared.get_or_insert_with(|| goal.clone()), &goal);
            same.map(|()| [board, goal]).map_err(|it| source.origin.locate(line, it))
        };
        match pair.and_then(alike) {
            Err(error) => complain(&error),
            Ok([board, goal]) if !board.can_reach(&goal) => {
                raise(Status::No);
                warn(
                    &source
                        .origin
                        .locate(line, bad_input!("{board} is unsolvable, and is left out"))
                        .to_string(),
                );
            }
            Ok(_) if boards.len() == MAX_FILE_BOARDS => {
                return Err(Error::limit("compare takes up to ten million boards from a file"));
            }
            Ok([board, _]) => boards.push(board),
        }
    }
    let goal = shared.filter(|_| !boards.is_empty());
    Ok((
        goal.ok_or_else(|| bad_input!("there is no board to search from in {}", path.display()))?,
        boards,
    ))
}

impl Arguments {
    pub fn run(self, options: &Options) -> Result<()> {
        let mut compare = self.plan.compare()?;
        compare.share = self.shard.unwrap_or(Share::ALL);
        let mut outputs = self.plan.outputs();
        let pages = self.display.pages.open(&mut outputs, &comparison::FIGURES)?;
        let shard = self.output.as_deref().map(|path| outputs.claim(path)).transpose()?;
        if let Some(path) = shard.as_ref().and_then(Claim::file) {
            if self.per_state.is_none() && compare.is_saved_at(path) {
                note(&format!("{} already holds this shard", path.display()));
                return self.display.show(&read_shard(path)?, pages, options);
            }
            if compare.other_shard_at(path) {
                warn(&format!(
                    "{} holds another shard, which this run will replace",
                    path.display()
                ));
            }
        }
        let shard = shard.map(|claim| claim.open(Content::Binary, 0)).transpose()?;
        let searches = self.plan.searches.parse()?;
        let rows = (compare.total()? / u64::from(compare.share.count))
            .saturating_mul(searches.len() as u64);
        let open_rows = |path| outputs.open(path, Content::Rows, rows.saturating_mul(ROW_BYTES));
        let per_state = self.per_state.as_deref().map(open_rows).transpose()?;
        self.announce(&compare)?;
        let result = match per_state {
            Some(file) => run_into(&compare, &searches, file)?,
            None => compare.run(&progress("comparing"))?,
        };
        shard.map_or(Ok(()), |file| compare.save_shard(&result, file))?;
        self.display.show(&result, pages, options)
    }

    /// Says how long a large run will take, and refuses one that nobody asked for by name.
    fn announce(&self, compare: &Compare) -> Result<()> {
        let Some(time) = compare.estimate()? else { return Ok(()) };
        let threads = rayon::current_num_threads();
        let time = duration(time.as_secs_f64() / threads as f64);
        let estimate =
            format!("searching from each start takes an estimated {time} on {threads} threads");
        if self.plan.searches.specs.is_empty() && self.shard.is_none() {
            return Err(Error::limit(format!(
                "{estimate}. Name the searches with -s to run them all the same, or use --sample N"
            )));
        }
        note(&format!("{estimate}; --sample N is quicker"));
        Ok(())
    }
}

fn run_into(compare: &Compare, searches: &[Search], mut file: OutputFile) -> Result<Comparison> {
    let specs: Vec<_> = searches.iter().map(Search::to_string).collect();
    let mut records = Vec::new();
    file.put(comparison::START_HEADER.as_bytes())?;
    let write = |start: &StartResult| {
        records.push(comparison::start_record(start, &specs[start.search]));
        if records.len() == 1024 { file.put(&Format::Csv.rows(records.drain(..))) } else { Ok(()) }
    };
    let result = compare.run_with(write, &progress("comparing"))?;
    file.commit_with(Format::Csv.rows(records)).map(|()| result)
}

impl Display {
    pub fn show(&self, result: &Comparison, pages: OpenPages, options: &Options) -> Result<()> {
        pages.write(|| comparison::figures(result), |figures| comparison::page(result, figures))?;
        // The other formats have it among their own lines.
        if matches!(options.format, Format::Json | Format::Csv) {
            comparison::interval_caveat(result).into_iter().for_each(note);
        }
        options.show(
            || comparison::record(result),
            || comparison::rows(result, self.by_distance),
            |document| comparison::write(result, options.notation, self.by_distance, document),
        )
    }
}
