//! Judges counts without knowing how a program breaks ties.
//!
//! A best-first search expands every node that it can reach below its highest key, and none above that. So whatever its
//! ties, its counts from a board lie in a band. The band's low end is the counts when that key is first taken, and its high
//! end is the most that any of a few rules for ties gives.

mod models;

pub(crate) use models::Model;

use super::inquiry::{Counter, Counting, Counts, MAX_COUNT, Ranges, require_in_time};
use crate::context::Stage;
use crate::error::Result;
use crate::input::Instance;
use crate::numbers::{narrow, whole_part};
use crate::parallel;
use crate::search::{
    Decimal, Kind, Limits, Outcome, Run, Runner, Search, Workload, Workspace, plan,
};
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;
use std::time::Duration;

/// A band is first sought with this many times the program's count, and with that many times more while it is open at the top.
const NODE_FACTOR: u64 = 4;
const LEAST_NODES: u64 = 2_000;
const LONG_RUN: u64 = 20_000;
const MAX_KEPT_BANDS: usize = 50_000;
/// The factors by which a band is widened where theory does not bound it. The less g counts, the more the ties decide.
const SLACK: f64 = 1.15;
const WEIGHTED_SLACK: f64 = 1.6;
const GREEDY_SLACK: f64 = 4.0;
/// From any start, one tie can send greedy search over this many boards.
const GREEDY_DETOUR: u128 = 5_000;
/// A count is near a band if it is within these factors below and above the band's expansions.
const NEAR_BELOW: u128 = 2;
const NEAR_ABOVE: u128 = 8;
/// In bits: how much better a mistake must fit than a correct search, to come first. So must one counter that stands for another.
const BENEFIT_OF_DOUBT: f64 = 6.0;

/// Mistakes that are this many bits less likely than another still have their conventions tried.
const RIVAL_BITS: f64 = 3.0;

/// A board, with what a program reported from it.
#[derive(Clone, Copy)]
pub(crate) struct Reported<'a> {
    pub instance: &'a Instance,
    pub counts: Counts,
    pub distance: Option<u32>,
    /// Whether a count is under a word such as `visited`, which programs use for any counter.
    pub is_vague: bool,
}

/// A search in whose bands a program's counts lie.
#[derive(Clone, Debug)]
pub(crate) struct BandFit {
    pub model: Model,
    pub counting: Counting,
    /// How unlikely the counts are under it, in bits.
    surprise: f64,
    place: ModelPlace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct ModelPlace {
    group: usize,
    member: usize,
}

/// What one model can give from one board.
#[derive(Clone)]
struct Band {
    ranges: Ranges,
    /// The lengths of the solutions that its probes found.
    lengths: Option<RangeInclusive<u128>>,
    /// The limit at which a probe gave up, so that the band is open at the top.
    cut_at: Option<u64>,
}

/// Finds bands, and keeps them for the next program.
pub(crate) struct Bands<'a> {
    asked: Option<&'a Search>,
    models: Vec<Vec<Model>>,
    known: FxHashMap<(ModelPlace, Instance), Band>,
    /// The time on the context's clock after which a search for a band fails with a limit.
    pub deadline: Duration,
    stage: Stage<'a>,
}

impl Reported<'_> {
    /// Whether its solution is known to be longer than the distance.
    pub fn is_longer(&self) -> bool {
        self.counts[Counter::Length]
            .zip(self.distance)
            .is_some_and(|(length, distance)| length > distance.into())
    }
}

impl BandFit {
    /// Whether it is worth a search for an exact convention, where `best` is the likeliest fit.
    pub fn rivals(&self, best: &BandFit) -> bool {
        self.model.faults.is_empty()
            || best.model.faults.is_empty()
            || self.surprise <= best.surprise + RIVAL_BITS
    }

    /// Whether it is the textbook's search, counted in a usual way. No mistake then comes before it.
    pub fn is_plain(&self) -> bool {
        self.model.is_exact()
            && self.model.faults.is_empty()
            && self.model.is_graph_search()
            && self.counting.is_usual()
    }
}

impl<'a> Bands<'a> {
    /// For programs that were meant to be `asked`.
    pub fn new(asked: Option<&'a Search>, stage: Stage<'a>) -> Self {
        Bands {
            asked,
            models: Model::all(asked),
            known: FxHashMap::default(),
            deadline: Duration::MAX,
            stage,
        }
    }

    /// The models that fit all the rows, likeliest first. The easiest row must be the first.
    pub fn fits(&mut self, rows: &[Reported]) -> Result<Vec<BandFit>> {
        let mut fits = Vec::new();
        let mut unsettled = Vec::new();
        for group in 0..self.models.len() {
            let first = ModelPlace { group, member: 0 };
            let fit = self.fit(first, rows)?;
            // The other members of a group expand at least as much as the first.
            let is_settled =
                fit.as_ref().is_some_and(|fit| fit.model.is_exact() && fit.counting.is_usual());
            unsettled.extend((!is_settled && !self.is_below(first, rows)).then_some(group));
            fits.extend(fit);
        }
        if !fits.iter().any(|fit| fit.is_plain() && fit.model.is_common()) {
            for group in unsettled {
                for member in 1..self.models[group].len() {
                    fits.extend(self.fit(ModelPlace { group, member }, rows)?);
                }
            }
        }
        let is_vague = rows.iter().any(|row| row.is_vague);
        let is_believed = |fit: &BandFit| {
            fit.model.faults.is_empty() && (is_vague || !fit.counting.is_misnamed())
        };
        let doubt =
            |fit: &BandFit| fit.surprise + if is_believed(fit) { 0.0 } else { BENEFIT_OF_DOUBT };
        let has_plain = fits.iter().any(BandFit::is_plain);
        let is_overruled = |fit: &BandFit| has_plain && !fit.model.faults.is_empty();
        fits.sort_by(|left, right| {
            is_overruled(left).cmp(&is_overruled(right)).then(doubt(left).total_cmp(&doubt(right)))
        });
        Ok(fits)
    }

    /// The first model of each group whose bands are near the counts. With `allows_miss`, it is those whose bands hold the
    /// counts of all rows but one.
    pub fn near(&mut self, rows: &[Reported], allows_miss: bool) -> Result<Vec<Model>> {
        let has_lengths = rows.iter().any(|row| row.counts[Counter::Length].is_some());
        let mut near = Vec::new();
        for group in 0..self.models.len() {
            let model = self.models[group][0].clone();
            // The first member of a group expands the fewest nodes, and the last the most.
            let [first, last] =
                [0, self.models[group].len() - 1].map(|member| ModelPlace { group, member });
            if (!has_lengths || self.admits(&model, rows))
                && (self.is_near(first, rows, allows_miss)?
                    || (!self.is_below(first, rows) && self.is_near(last, rows, allows_miss)?))
            {
                near.push(model);
            }
        }
        Ok(near)
    }

    fn is_near(&mut self, place: ModelPlace, rows: &[Reported], allows_miss: bool) -> Result<bool> {
        let is_exact = self.models[place.group][place.member].is_exact();
        let mut misses = 0;
        for &row in rows {
            let is_close = |band: &Band| match allows_miss {
                true => Counting::rightly_named().within(row.counts, &band.ranges).is_some(),
                false => {
                    band.ranges.usual(Counter::Expanded).zip(row.counts.most_nodes()).is_some_and(
                        |(range, count)| {
                            (range.start() / NEAR_BELOW..=range.end().saturating_mul(NEAR_ABOVE))
                                .contains(&count)
                        },
                    )
                }
            };
            misses += usize::from(
                (is_exact && row.is_longer()) || !is_close(&self.band(place, row, is_close)?),
            );
            if misses > usize::from(allows_miss) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the program's solutions are as long as a model needs.
    fn admits(&self, model: &Model, rows: &[Reported]) -> bool {
        let is_asked = self.asked.is_some_and(|asked| {
            asked.kind == model.search.kind && asked.weight == model.search.weight
        });
        let needs_longer = model.needs_longer_solution() && !(is_asked && model.faults.is_empty());
        !needs_longer || rows.iter().any(Reported::is_longer)
    }

    /// Whether a fit holds for more rows too.
    pub fn holds(&mut self, fit: &BandFit, rows: &[Reported]) -> Result<bool> {
        Ok(self.fit(fit.place, rows)?.is_some())
    }

    /// What the textbook's form of `search` could give for each of a row's counters, whatever its ties, if theory says.
    pub fn possible(
        &mut self,
        search: &Search,
        row: Reported,
    ) -> Result<Option<[Option<RangeInclusive<u128>>; 3]>> {
        let is_it = |group: &Vec<Model>| {
            let own = &group[0].search;
            group[0].is_exact()
                && own.heuristic.is_same_as(&search.heuristic)
                && group[0].prunes.contains(&search.prune)
        };
        let Some(group) = self.models.iter().position(is_it) else { return Ok(None) };
        let band = self.band(ModelPlace { group, member: 0 }, row, |_| true)?;
        let range = |counter| {
            row.counts[counter].and(band.ranges.usual(counter)).filter(|_| band.cut_at.is_none())
        };
        Ok(Some(Counter::OF_NODES.map(range)))
    }

    fn fit(&mut self, place: ModelPlace, rows: &[Reported]) -> Result<Option<BandFit>> {
        let model = self.models[place.group][place.member].clone();
        if (model.is_exact() && rows.iter().any(Reported::is_longer)) || !self.admits(&model, rows)
        {
            return Ok(None);
        }
        // With one counter standing for another, the bands of the rarer searches would take in nearly any counts.
        let mut counting =
            if model.is_common() { Counting::ANY } else { Counting::rightly_named() };
        let mut bands = Vec::new();
        for &row in rows {
            let mut band =
                self.band(place, row, |band| counting.within(row.counts, &band.ranges).is_some())?;
            // A search that has missed the solution which all the probes found goes on for longer than they did.
            if band
                .lengths
                .as_ref()
                .is_some_and(|lengths| row.counts[Counter::Length] > Some(*lengths.end()))
            {
                band.ranges = band.ranges.raised(|high| high.saturating_mul(NEAR_ABOVE));
            }
            let Some(narrowed) = counting.within(row.counts, &band.ranges) else { return Ok(None) };
            counting = narrowed;
            bands.push(band);
        }
        let Some(of_lengths) = surprise_of_lengths(&model, rows, &bands) else { return Ok(None) };
        let of_counts: f64 = rows
            .iter()
            .zip(&bands)
            .map(|(row, band)| counting.bits_within(row.counts, &band.ranges))
            .sum();
        let surprise = f64::from(model.surprise + counting.surprise()) + of_counts + of_lengths;
        Ok(Some(BandFit { model, counting, surprise, place }))
    }

    /// Whether a count is below a band that has been found.
    fn is_below(&self, place: ModelPlace, rows: &[Reported]) -> bool {
        rows.iter().any(|row| {
            let band = self.known.get(&(place, row.instance.clone()));
            let least = band.and_then(|band| band.ranges.usual(Counter::Expanded));
            least.is_some_and(|least| row.counts.most_nodes() < Some(*least.start()))
        })
    }

    /// A band that is open at the top is sought further for as long as `may_fit` says that it matters.
    fn band(
        &mut self,
        place: ModelPlace,
        row: Reported,
        may_fit: impl Fn(&Band) -> bool,
    ) -> Result<Band> {
        let key = (place, row.instance.clone());
        let most: u64 = narrow(MAX_COUNT);
        let count: u64 = narrow(row.counts.most_nodes().unwrap_or(0).min(MAX_COUNT));
        loop {
            let max_nodes = match self.known.get(&key) {
                None => (NODE_FACTOR * count).max(LEAST_NODES),
                Some(band) => match band.cut_at {
                    Some(cut) if cut < most && may_fit(band) => NODE_FACTOR * cut.max(count),
                    _ => return Ok(band.clone()),
                },
            };
            let band = self.probe(
                &self.models[place.group][place.member],
                row.instance,
                max_nodes.min(most),
            )?;
            if self.known.len() >= MAX_KEPT_BANDS {
                self.known.clear();
            }
            self.known.insert(key.clone(), band);
        }
    }

    fn probe(
        &self,
        model: &Model,
        Instance { board, problem }: &Instance,
        max_nodes: u64,
    ) -> Result<Band> {
        let Bands { deadline, stage, .. } = *self;
        let probes = model.probes();
        // Long runs repay working out the heuristic for every state.
        let workload = if max_nodes > LONG_RUN { Workload::Variants } else { Workload::OneStart };
        let runner = Runner::new(
            &model.search,
            &plan(&model.search, problem, workload)?,
            problem,
            stage.context,
        )?;
        let runs = parallel::map_with(probes.iter(), 1, Workspace::default, |workspace, probe| {
            let plan = plan(probe, problem, workload)?;
            let mut searcher = runner.searcher(probe, &plan);
            let mut run = |max_nodes| {
                searcher(
                    board,
                    &Limits { deadline: Some(deadline), ..Limits::new(max_nodes, stage.quiet()) },
                    workspace,
                )
            };
            let whole = run(max_nodes)?;
            let unavoidable = run(whole.below_highest_key())?;
            require_in_time(stage, deadline)?;
            Ok((unavoidable.into_run(), whole.into_run()))
        })?;
        let (lows, highs): (Vec<Run>, Vec<Run>) = runs.into_iter().unzip();
        let is_cut = highs.iter().any(|run| run.outcome == Outcome::GaveUp);
        let ranges = match model.search.kind {
            _ if is_cut => Ranges::between(&lows, &[], SLACK, model.is_exact()),
            Some(Kind::Greedy) => {
                Ranges::between(&highs, &highs, GREEDY_SLACK, false).raised(|_| GREEDY_DETOUR)
            }
            _ if model.search.weight == Decimal::ONE => {
                Ranges::between(&lows, &highs, SLACK, model.is_exact())
            }
            _ => Ranges::between(&lows, &highs, WEIGHTED_SLACK, false),
        };
        // With no heuristic, all the nodes that are waiting when the last key is first taken may come before the goal.
        let layer = lows[0].queued as f64 / highs[0].expanded.max(1) as f64;
        let ranges = if model.search.has_estimates_in_keys() {
            ranges
        } else {
            ranges.raised(|high| whole_part((high as f64 * layer.max(1.0)).ceil().min(1e30)))
        };
        let lengths = highs.iter().filter_map(|run| run.cost.map(u128::from));
        let lengths = lengths.clone().min().zip(lengths.max()).map(|(least, most)| least..=most);
        Ok(Band { ranges, lengths, cut_at: is_cut.then_some(max_nodes) })
    }
}

/// How unlikely the lengths of a program's solutions are under a model, unless they rule it out. Ties move a single length far,
/// so what counts is how far all of them are above their distances.
fn surprise_of_lengths(model: &Model, rows: &[Reported], bands: &[Band]) -> Option<f64> {
    /// The moves by which a program may be outside its probes on one board, or on every third if there are more.
    const SPARE_MOVES: f64 = 2.0;
    if model.is_exact() {
        return Some(0.0);
    }
    let [mut given, mut least, mut most, mut boards] = [0.0; 4];
    for (row, band) in rows.iter().zip(bands) {
        let (Some(length), Some(distance), Some(lengths)) =
            (row.counts[Counter::Length], row.distance, &band.lengths)
        else {
            continue;
        };
        let excess = |length: u128| length.saturating_sub(distance.into()) as f64;
        given += excess(length);
        least += excess(*lengths.start());
        most += excess(*lengths.end());
        boards += 1.0;
    }
    let factor = if model.search.kind == Some(Kind::Greedy) { GREEDY_SLACK } else { 2.0 };
    let spare = SPARE_MOVES * f64::max(boards / 3.0, 1.0);
    let (low, high) = (least / 2.0 - spare, most * factor + spare);
    (low..=high).contains(&given).then(|| ((high - low.max(0.0)) / 2.0).log2())
}
