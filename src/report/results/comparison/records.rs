//! The fields of JSON and CSV.

use super::intervals::{Intervals, ratio_interval};
use super::{Comparison, SearchSummary, has_branching_factors, labels};
use crate::domain::{CostUnit, Description};
use crate::jobs::compare::{
    BadAnswers, Coverage, Distribution, Interval, Ratios, StartResult, Summary, WrongAnswer,
};
use crate::jobs::described::ListedState;
use crate::keywords::keywords;
use crate::report::formats::fields::{
    Flatten, Number, OnRequest, Optional, Real, StateText, UnlessOmitted, fields,
};
use crate::report::formats::record::Value;
use crate::report::style::{CostModel, GoalAndCost, SizeAndGoal, TableRow};
use crate::report::{FieldValue, Record};
use crate::search::Outcome;

fields! {
    /// Searches from many starts.
    pub(crate) ComparisonFields(result: &Comparison) {
        scope: Flatten<Scope> = Scope::new(result),
        cost: Flatten<CostModel> = CostModel::new(result.problem()),
        /// Each search, in order.
        searches: Vec<SearchSummaryFields> = (labels(result).into_iter().enumerate())
            .map(|(place, label)| SearchSummaryFields::new(result, place, label))
            .collect(),
    }

    /// Which starts were run, and under what limit.
    Scope(result: &Comparison) with {
        let (starts, seed) = match result.setup.coverage {
            Coverage::Whole => (Starts::All, None),
            Coverage::Sample { seed, .. } => (Starts::Sample, Some(seed.into())),
            Coverage::Boards { .. } => (Starts::File, None),
        };
    } {
        puzzle: Flatten<SizeAndGoal> = SizeAndGoal::new(result.problem()),
        /// How many starts there were.
        states: u64 = result.states,
        /// Which they were: all, sample or file.
        starts: Starts = starts,
        /// The sample's seed.
        seed: Optional<u128> = seed,
        /// The share of the starts, if they were split.
        shard: Optional<String> = (result.setup.shard.count > 1).then(|| result.setup.shard.to_string()),
        /// The node limit, if one was given.
        max_nodes: Option<u128> = result.setup.max_nodes.map(u128::from),
        /// Whether percentiles are exact, and not only within 0.1%.
        exact_quantiles: bool = result.exact_quantiles,
    }

    /// How one search did from all starts.
    pub(crate) SearchSummaryFields(result: &Comparison, place: usize, label: String) with {
        let (search, unit) = (&result.searches[place], result.problem().cost_unit);
        let (spec, sampled) = (search.search.to_string(), Intervals::of(result, search));
        let start = |start: &Option<_>| Some(StartResultFields::new(start.as_ref()?, &spec, unit));
        let rivals = || result.wins.get(place).map(|wins| 0..wins.len());
        let BadAnswers { smallest_wrong, missing } = &search.bad_answers;
    } {
        /// The search, with all its conventions.
        search: &str = &spec,
        /// Its short name.
        label: String = label,
        summary: Flatten<SummaryFields> = SummaryFields::new(&search.overall, &search.ratios(), sampled, unit, false),
        /// For A*, the expansions that no tie rule can save. For mm and nbs, the least from both ends.
        unavoidable_expansions: Optional<u128> = search.unavoidable_expansions(),
        /// For each search, the starts from which this one expands fewer nodes.
        fewer_expansions: Optional<Vec<UnlessOmitted<u64>>> =
            rivals().map(|rivals| rivals.map(|rival| result.fewer_expansions(place, rival)).collect()),
        /// For each search, the starts from which this one finds a cheaper solution.
        shorter_solutions: Optional<Vec<u64>> = result.wins.get(place).map(|rivals| rivals.iter().map(|wins| wins.shorter_solutions).collect()),
        /// The start with the most expansions.
        worst: Option<StartResultFields> = start(&search.worst),
        /// The start with the fewest expansions a move.
        best: Option<StartResultFields> = start(&search.best),
        /// The start with the widest gap.
        widest_gap: Option<StartResultFields> = start(&search.widest_gap),
        /// The same figures for each true distance.
        by_distance: Vec<DistanceSummary> = by_distance(result, search, false).collect(),
        checks: Flatten<Checks> = Checks::new(result, place, &search.overall),
        /// For each search, this one's expansions over that one's, start by start.
        expansion_ratio: Optional<Vec<ExpansionRatio>> =
            result.paired.as_ref().and(rivals()).map(|rivals| rivals.map(|rival| ExpansionRatio::new(result, place, rival)).collect()),
        /// For your own solver, its wrong answer nearest the goal.
        smallest_wrong: Option<WrongStart> = smallest_wrong.as_ref().map(|wrong| WrongStart::new(wrong, unit)),
        /// For your own results, the first 20 starts that they lack.
        missing_starts: Vec<&str> = missing.values().map(String::as_str).collect(),
        times: OnRequest<Flatten<Times>> = result.setup.is_timed.then(|| Times::new(&search.overall, false)),
    }

    /// How a search's answers stand to what it promises.
    Checks(result: &Comparison, place: usize, summary: &Summary) {
        /// The ratio of cost to distance that it guarantees with this heuristic, if any.
        bound: Option<Number> = result.bound(place),
        /// The starts on which it did worse than that.
        over_bound: Option<u64> = result.over_bound(place),
        /// For your own solver, the starts whose answer is no solution.
        wrong: u64 = summary.wrong,
        /// For your own results, the starts that they lack.
        missing: u64 = summary.missing,
    }

    /// One search's expansions over another's.
    ExpansionRatio(result: &Comparison, place: usize, rival: usize) {
        /// Over the starts that both solved with at least one expansion.
        geometric_mean: Option<f64> = result.expansion_ratio(place, rival),
        /// Its 95% confidence interval, if a sample supports one.
        ci95: Option<Interval> = ratio_interval(result, place, rival).and_then(Result::ok),
    }

    /// A start whose answer is no solution.
    WrongStart(wrong: &WrongAnswer, unit: CostUnit) {
        board: &str = &wrong.board,
        distance: Option<Number> = wrong.is_proved.then(|| unit.real_of(wrong.distance)),
        /// What is wrong with the answer.
        reason: &str = &wrong.reason,
    }

    /// How long a search takes.
    Times(summary: &Summary, is_for_table: bool) with {
        let times = Some(&summary.nanoseconds).filter(|times| times.count() > 0 || is_for_table);
    } {
        /// With `timing`, the seconds for a start, from those that were really run.
        seconds_per_start: Option<SecondsMeasure> = times.map(SecondsMeasure::new),
        /// How many starts that is.
        timed_starts: u64 = summary.nanoseconds.count(),
        /// Their expansions over their seconds.
        expansions_per_second: Option<f64> = summary.expansions_per_second(),
    }

    /// How a time is distributed over the starts.
    SecondsMeasure(nanoseconds: &Distribution) with {
        let seconds = |nanoseconds: u128| nanoseconds as f64 / 1e9;
        let percentiles = PERCENTS.map(|percent| nanoseconds.percentile(percent).map(seconds));
    } {
        figures: Flatten<Figures<f64>> =
            Figures::new(seconds(nanoseconds.sum()), nanoseconds.mean().map(|mean| mean / 1e9), percentiles, None),
    }

    /// How one search did from the starts at one distance.
    DistanceSummary(result: &Comparison, bin: u64, layer: &Summary, factor: Option<f64>, is_for_table: bool) {
        /// Rounded up, where several distances share a summary.
        distance: u64 = bin * result.terms.bins.width,
        states: u64 = layer.states,
        /// The effective branching factor.
        branching_factor: Option<f64> = factor,
        summary: Flatten<SummaryFields> = SummaryFields::new(layer, &Ratios::of([(bin, layer)]), None, result.problem().cost_unit, is_for_table),
    }

    /// The outcomes and measures of a set of starts.
    pub(crate) SummaryFields(summary: &Summary, ratios: &Ratios, sampled: Option<Intervals>, unit: CostUnit, is_for_table: bool) with {
        let interval = |values| sampled.map(|intervals| intervals.mean(values));
        let measure = |values| Measure::new(values, interval(values));
        // A table's rows must all have the same columns, even for a counter that a search lacks.
        let counter = |values: Option<_>| values.map(measure).or(is_for_table.then(|| Measure::empty(sampled.is_some())));
        let given = |values| counter(summary.is_given(values).then_some(values));
    } {
        /// The starts that it solved.
        solved: u64 = summary.solved,
        /// The starts that it solved at the least cost.
        optimal: u64 = summary.optimal,
        /// The starts on which its open list ran empty.
        exhausted: u64 = summary.exhausted,
        /// The starts on which it reached the node limit.
        gave_up: u64 = summary.gave_up,
        /// The single slides of its solutions.
        length: CostMeasure = CostMeasure::new(&summary.length, CostUnit::WHOLE, interval(&summary.length)),
        /// The cost less the distance.
        gap: CostMeasure = CostMeasure::new(&summary.gap, unit, sampled.map(Intervals::gap)),
        /// Nodes whose children were generated. A counter is null if your own solver does not give it.
        expanded: UnlessOmitted<Measure> = given(&summary.expanded),
        /// Children generated, duplicates included.
        generated: UnlessOmitted<Measure> = given(&summary.generated),
        /// The most nodes that waited at one time.
        peak_frontier: UnlessOmitted<Measure> = given(&summary.peak_frontier),
        /// For a sample, the 95% confidence interval of the share that it solves.
        solved_share_ci95: OnRequest<Option<Interval>> = sampled.map(Intervals::solved),
        /// The same for the share that it solves at the least cost.
        optimal_share_ci95: OnRequest<Option<Interval>> = sampled.map(Intervals::optimal),
        /// The starts on which a local search ended away from the goal.
        stuck: u64 = summary.stuck,
        /// The starts whose distance was not proved.
        unproved: u64 = summary.unproved,
        /// Children put on the open list.
        queued: Option<Measure> = counter(summary.queued()),
        /// Repeated expansions of a state.
        reexpanded: Option<Measure> = counter(summary.reexpanded()),
        /// The cost over the distance.
        ratio: RatioMeasure = RatioMeasure::new(ratios),
        /// What its solutions cost.
        cost: CostMeasure = CostMeasure::new(&summary.cost, unit, sampled.map(|intervals| intervals.cost(&summary.cost))),
    }

    /// The figures of any measure. `percentiles` are those of [`PERCENTS`].
    Figures<T>(sum: T, mean: Option<f64>, percentiles: [Option<T>; 5], interval: Option<Option<Interval>>) with {
        let [min, median, p90, p99, max] = percentiles;
    } {
        /// The total, which is exact for a count.
        sum: T = sum,
        /// The mean. Over no starts, all figures but the sum are null.
        mean: Option<f64> = mean,
        min: Option<T> = min,
        median: Option<T> = median,
        /// The 90th percentile.
        p90: Option<T> = p90,
        /// The 99th percentile.
        p99: Option<T> = p99,
        max: Option<T> = max,
        /// The mean's 95% confidence interval, if a sample supports one.
        mean_ci95: OnRequest<Option<Interval>> = interval,
    }

    /// How a count of nodes is distributed over the starts.
    Measure(values: &Distribution, interval: Option<Option<Interval>>) {
        figures: Flatten<Figures<u128>> =
            Figures::new(values.sum(), values.mean(), PERCENTS.map(|percent| values.percentile(percent)), interval),
    }

    /// How a length or a cost is distributed over the starts.
    CostMeasure(values: &Distribution, unit: CostUnit, interval: Option<Option<Interval>>) with {
        let real = |cost: u128| Real(unit.real(cost as f64));
        let percentiles = PERCENTS.map(|percent| values.percentile(percent).map(real));
    } {
        figures: Flatten<Figures<Real>> =
            Figures::new(real(values.sum()), values.mean().map(|mean| unit.real(mean)), percentiles, interval),
    }

    /// How a ratio is distributed over the starts.
    pub(crate) RatioMeasure(ratios: &Ratios) {
        figures: Flatten<Figures<f64>> = Figures::new(ratios.sum(), ratios.mean(), ratios.percentiles(PERCENTS), None),
    }

    /// One search from one start.
    StartResultFields(start: &StartResult<ListedState>, spec: &str, unit: CostUnit) {
        index: Option<u128> = start.board.index.map(u128::from),
        board: StateText = start.board.text.clone(),
        distance: Option<Number> = start.is_proved.then(|| unit.real_of(start.distance)),
        search: &str = spec,
        outcome: Outcome = start.outcome,
        length: Option<u32> = start.length,
        gap: Option<Number> = start.gap().map(|gap| unit.real_of(gap)),
        expanded: UnlessOmitted<u128> = (!start.omits.expanded).then_some(start.expanded),
        generated: UnlessOmitted<u128> = (!start.omits.generated).then_some(start.generated),
        queued: Option<u128> = start.queued,
        reexpanded: Option<u128> = start.reexpanded.map(u128::from),
        ratio: Option<f64> = start.ratio(),
        peak_frontier: Option<u128> = start.peak_frontier,
        cost: Option<Number> = start.cost.map(|cost| unit.real_of(cost)),
    }
}

keywords! {
    Starts, "starts": All = "all", Sample = "sample", File = "file"
}

const PERCENTS: [u8; 5] = [0, 50, 90, 99, 100];

impl Measure {
    fn empty(has_interval: bool) -> Measure {
        let mut measure = Measure::new(&Distribution::default(), has_interval.then_some(None));
        measure.0.0.iter_mut().for_each(|(_, value)| *value = Value::Null);
        measure
    }
}

/// For each distance that has starts.
fn by_distance(
    result: &Comparison,
    search: &SearchSummary,
    is_for_table: bool,
) -> impl Iterator<Item = DistanceSummary> {
    let layers = (0u32..).zip(&search.by_distance).filter(|(_, layer)| layer.states > 0);
    layers.map(move |(distance, layer)| {
        let factor =
            has_branching_factors(result).then(|| search.branching_factor(distance)).flatten();
        DistanceSummary::new(result, distance.into(), layer, factor, is_for_table)
    })
}

/// The CSV header for the fields of [`start_row`].
pub(crate) fn start_header(puzzle: &Description, is_timed: bool) -> String {
    let mut names: Vec<_> =
        Flatten::<StartResultFields>::describe("", "").iter().map(|field| field.name).collect();
    names.extend((!puzzle.is_default).then_some("goal,cost_model"));
    names.extend(is_timed.then_some("seconds"));
    names.join(",") + "\n"
}

/// A row of `--per-state`.
pub(crate) fn start_row(
    start: &StartResult<ListedState>,
    spec: &str,
    puzzle: &Description,
    is_timed: bool,
) -> Record {
    let mut row = StartResultFields::new(start, spec, puzzle.cost_unit).0;
    if !puzzle.is_default {
        row = row.and(GoalAndCost::new(puzzle).0);
    }
    let seconds = start.time.map(|time| time.as_secs_f64());
    row.with::<OnRequest<Option<f64>>>("seconds", is_timed.then_some(seconds))
}

/// A row for each search, or for each search and distance.
pub(super) fn rows(result: &Comparison, is_by_distance: bool) -> Vec<TableRow> {
    let mut rows = Vec::new();
    for (place, (search, label)) in result.searches.iter().zip(labels(result)).enumerate() {
        let mut shared = Record::default()
            .with::<String>("search", search.search.to_string())
            .and(Scope::new(result).0);
        let own: Vec<_> = if is_by_distance {
            // Each distance has its own count of states.
            shared.0.retain(|(name, _)| name != "states");
            by_distance(result, search, true).map(|layer| layer.0).collect()
        } else {
            vec![
                SummaryFields::new(
                    &search.overall,
                    &search.ratios(),
                    Intervals::of(result, search),
                    result.problem().cost_unit,
                    true,
                )
                .0,
            ]
        };
        for Record(mut fields) in own {
            // The columns keep the places in which they were released.
            let later = fields.split_off(
                fields.iter().position(|(name, _)| name == "stuck").expect("it is declared"),
            );
            let mut later = Record(later).with::<&str>("label", &label);
            let last = later.0.len() - 1;
            later.0.swap(last - 1, last);
            let mut later = later.and(CostModel::new(result.problem()).0);
            if !is_by_distance {
                later = later.and(Checks::new(result, place, &search.overall).0);
                if result.setup.is_timed {
                    later = later.and(Times::new(&search.overall, true).0);
                }
            }
            rows.push(TableRow {
                before_time: shared.clone().and(Record(fields)).flattened(),
                after_time: later.flattened(),
            });
        }
    }
    rows
}
