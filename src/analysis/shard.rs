//! Shares of a comparison, their files, and merging them. docs/file-format.md gives the fields.

use super::referee::Start;
use super::summary::Part;
use super::{Compare, Comparison, Coverage, Distribution, SearchSummary, StartResult, Summary};
use crate::error::{Error, Result, bad_input, excerpt};
use crate::puzzle::Board;
use crate::search::{Outcome, Row, Search};
use crate::store::{Blocks, Contents, Header, OutputFile};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::str::FromStr;

pub(crate) const MAX_SHARDS: u32 = 1_000_000;

/// One of `count` interleaved shares of the starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    pub index: u32,
    pub count: u32,
}

impl Share {
    pub const ALL: Share = Share { index: 0, count: 1 };

    /// Its start within a block of `count`. Each block is rotated by its own amount, since a
    /// fixed stride would give a shard the same order of the last tiles every time.
    fn position_in(self, block: u64) -> u64 {
        let (turn, count) =
            (block.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32, u64::from(self.count));
        block * count + (u64::from(self.index) + turn) % count
    }

    pub fn positions(self, total: u64) -> impl Iterator<Item = u64> {
        let blocks = 0..total.div_ceil(self.count.into());
        blocks.map(move |it| self.position_in(it)).filter(move |&it| it < total)
    }

    #[inline]
    pub fn owns(self, position: u64) -> bool {
        self.count == 1 || self.position_in(position / u64::from(self.count)) == position
    }
}

impl std::fmt::Display for Share {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Share {
    type Err = Error;

    fn from_str(text: &str) -> Result<Share> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, count)| index.trim().parse().ok().zip(count.trim().parse().ok()));
        match numbers {
            Some((index, count)) if index < count && count <= MAX_SHARDS => {
                Ok(Share { index, count })
            }
            _ => Err(bad_input!(
                "'{}' is not a shard: write I/N, with I from 0 to N - 1 and N up to {MAX_SHARDS}",
                excerpt(text)
            )),
        }
    }
}

/// What shards of one run have in common.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Plan {
    shards: u32,
    starts: Coverage,
    searches: Vec<String>,
    max_nodes: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct Payload {
    plan: Plan,
    shard: u32,
    results: Vec<StoredPart>,
    wins: Vec<Vec<[u64; 2]>>,
}

#[derive(Serialize, Deserialize)]
struct StoredPart {
    by_distance: Vec<StoredSummary>,
    extremes: Vec<StoredStart>,
}

#[derive(Serialize, Deserialize)]
struct StoredSummary {
    counts: [u64; 5],
    measures: [StoredMeasure; 5],
    below_optimum: u128,
}

#[derive(Serialize, Deserialize)]
struct StoredMeasure {
    sum: u128,
    range: Option<(u128, u128)>,
    bins: Vec<(u128, u64)>,
}

#[derive(Serialize, Deserialize)]
struct StoredStart {
    position: u64,
    tiles: Vec<u8>,
    distance: u32,
    gap: Option<u32>,
    gave_up: bool,
    expanded: u128,
    generated: u128,
}

impl StoredPart {
    fn new(search: &SearchSummary) -> StoredPart {
        let measure = |it: &Distribution| StoredMeasure {
            sum: it.sum,
            range: it.extremes,
            bins: it.bins.clone(),
        };
        let summary = |it: &Summary| StoredSummary {
            counts: it.counts(),
            measures: it.measures().map(measure),
            below_optimum: it.below_optimum,
        };
        let start = |it: &StartResult| StoredStart {
            position: it.position,
            tiles: it.board.tiles().to_vec(),
            distance: it.distance,
            gap: it.gap(),
            gave_up: it.outcome == Outcome::GaveUp,
            expanded: it.expanded,
            generated: it.generated,
        };
        let extremes = [&search.worst, &search.best, &search.widest_gap].into_iter().flatten();
        StoredPart {
            by_distance: search.by_distance.iter().map(summary).collect(),
            extremes: extremes.map(start).collect(),
        }
    }

    fn into_part(self, search: usize, goal: &Board) -> Option<Part> {
        let measure =
            |it: StoredMeasure| Distribution { sum: it.sum, extremes: it.range, bins: it.bins };
        let summary = |it: StoredSummary| {
            let is_sound =
                |measure: &StoredMeasure| measure.range.is_none_or(|(min, max)| min <= max);
            let is_sound = it.measures.iter().all(is_sound);
            is_sound
                .then(|| Summary::from_parts(it.counts, it.measures.map(measure), it.below_optimum))
        };
        let start =
            |StoredStart { position, tiles, distance, gap, gave_up, expanded, generated }| {
                let unsolved = if gave_up { Outcome::GaveUp } else { Outcome::Exhausted };
                let (outcome, length) = (
                    gap.map_or(unsolved, |_| Outcome::Solved),
                    distance.checked_add(gap.unwrap_or(0))?,
                );
                let start =
                    Start { board: Board::new(goal.shape(), &tiles).ok()?, distance, position };
                Some(StartResult::new(
                    &start,
                    search,
                    &Row { outcome, length, expanded, generated, ..Row::default() },
                ))
            };
        Some(Part {
            by_distance: self.by_distance.into_iter().map(summary).collect::<Option<_>>()?,
            extremes: self.extremes.into_iter().map(start).collect::<Option<_>>()?,
        })
    }
}

impl Compare {
    fn plan(&self) -> Plan {
        let searches = self.searches.iter().map(Search::to_string).collect();
        Plan {
            shards: self.share.count,
            starts: self.coverage,
            searches,
            max_nodes: self.max_nodes,
        }
    }

    pub(crate) fn save_shard(&self, result: &Comparison, file: OutputFile) -> Result<()> {
        let results = result.searches.iter().map(StoredPart::new).collect();
        let payload = Payload {
            plan: self.plan(),
            shard: self.share.index,
            results,
            wins: result.wins.clone(),
        };
        let bytes = serde_json::to_vec(&payload).expect("plain data can be written");
        Blocks::save(&Header { goal: self.goal.clone(), contents: Contents::Shard }, &bytes, file)
    }

    /// Whether `path` holds a whole shard that is not this one.
    pub(crate) fn other_shard_at(&self, path: &Path) -> bool {
        !self.is_saved_at(path) && ShardFile::open(path).is_ok()
    }

    /// Whether `path` holds this very shard, whole.
    pub(crate) fn is_saved_at(&self, path: &Path) -> bool {
        ShardFile::open(path).is_ok_and(|it| {
            (&it.goal, it.share(), &it.payload.plan) == (&self.goal, self.share, &self.plan())
        })
    }
}

struct ShardFile {
    pub goal: Board,
    payload: Payload,
}

impl ShardFile {
    pub fn open(path: &Path) -> Result<ShardFile> {
        let (header, blocks) = Blocks::open(path)?;
        if header.contents != Contents::Shard {
            return Err(blocks.damaged(format!("this is {}, not a shard", header.contents.name())));
        }
        let payload: Payload = serde_json::from_slice(blocks.payload()?)
            .map_err(|cause| blocks.damaged(format!("the shard is damaged: {cause}")))?;
        let (plan, searches) = (&payload.plan, payload.results.len());
        let is_square = payload.wins.is_empty()
            || (payload.wins.len() == searches
                && payload.wins.iter().all(|it| it.len() == searches));
        if payload.shard >= plan.shards
            || plan.shards > MAX_SHARDS
            || searches == 0
            || searches != plan.searches.len()
            || !is_square
        {
            return Err(blocks.damaged("the shard is damaged: its parts do not fit together"));
        }
        Ok(ShardFile { goal: header.goal, payload })
    }

    pub fn share(&self) -> Share {
        Share { index: self.payload.shard, count: self.payload.plan.shards }
    }

    /// The first thing that shows the two to be of different runs.
    fn difference(&self, other: &ShardFile) -> Option<String> {
        let facts = |it: &ShardFile| {
            let plan = &it.payload.plan;
            [
                ("goal", it.goal.to_string()),
                ("searches", plan.searches.join(" ")),
                ("number of shards", plan.shards.to_string()),
                ("starts", format!("{:?}", plan.starts)),
                ("node limit", plan.max_nodes.map_or("the default".into(), |it| it.to_string())),
            ]
        };
        let mut pairs = facts(self).into_iter().zip(facts(other));
        pairs
            .find(|(own, other)| own != other)
            .map(|((what, own), (_, other))| format!("its {what}: {own}, not {other}"))
    }
}

/// What one run would have given. The files may come in any order.
pub(crate) fn merge_shards(paths: &[PathBuf]) -> Result<Comparison> {
    let (result, owners) = join(paths)?;
    require_all(&owners).map(|()| result)
}

/// The result over the starts of one shard.
pub(crate) fn read_shard(path: &Path) -> Result<Comparison> {
    Ok(join(&[path.to_owned()])?.0)
}

/// The files' joint result, and the file that gave each shard.
fn join(paths: &[PathBuf]) -> Result<(Comparison, Vec<Option<&PathBuf>>)> {
    let first_path = paths.first().ok_or_else(|| bad_input!("there are no shards to merge"))?;
    let first = ShardFile::open(first_path)?;
    let plan = &first.payload.plan;
    let searches: Vec<Search> = plan.searches.iter().map(|it| it.parse()).collect::<Result<_>>()?;
    let mut owners: Vec<Option<&PathBuf>> = vec![None; plan.shards as usize];
    let mut parts: Vec<Vec<Part>> = searches.iter().map(|_| Vec::new()).collect();
    let mut wins = vec![vec![[0; 2]; searches.len()]; first.payload.wins.len()];
    for path in paths {
        let (shard, name) = (ShardFile::open(path)?, path.display());
        if let Some(difference) = shard.difference(&first) {
            return Err(bad_input!(
                "{name} does not match {}, in {difference}",
                first_path.display()
            ));
        }
        if let Some(other) = owners[shard.payload.shard as usize].replace(path) {
            return Err(bad_input!(
                "shard {} is given twice: {} and {name}",
                shard.payload.shard,
                other.display()
            ));
        }
        let added = shard.payload.wins.iter().flatten().flatten();
        wins.iter_mut()
            .flatten()
            .flatten()
            .zip(added)
            .for_each(|(sum, count): (&mut u64, _)| *sum += count);
        for (place, (parts, stored)) in parts.iter_mut().zip(shard.payload.results).enumerate() {
            let part = stored.into_part(place, &first.goal);
            parts.push(part.ok_or_else(|| {
                Error::damaged(path, "the shard is damaged: a figure is impossible")
            })?);
            // Memory must not grow with the number of shards.
            if parts.len() == 32 {
                *parts = vec![Part::merged(std::mem::take(parts))?];
            }
        }
    }
    let mut compare = Compare::new(&first.goal, &searches);
    compare.share = if paths.len() == 1 { first.share() } else { Share::ALL };
    (compare.coverage, compare.max_nodes) = (plan.starts, plan.max_nodes);
    let summaries =
        searches.iter().zip(parts).map(|(search, parts)| SearchSummary::new(search, parts));
    Ok((compare.comparison(summaries.collect::<Result<_>>()?, wins), owners))
}

fn require_all(owners: &[Option<&PathBuf>]) -> Result<()> {
    const NAMED: usize = 20;
    let missing: Vec<usize> = (0..owners.len()).filter(|&it| owners[it].is_none()).collect();
    let named: Vec<String> =
        missing.iter().take(NAMED).map(|it| format!("{it}/{}", owners.len())).collect();
    match missing.len() {
        0 => Ok(()),
        1 => Err(bad_input!("shard {} is missing", named[0])),
        count @ ..=NAMED => Err(bad_input!("{count} shards are missing: {}", named.join(", "))),
        count => Err(bad_input!("{count} shards are missing: {}, ...", named.join(", "))),
    }
}
