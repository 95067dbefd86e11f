//! Finds the search that gives a program's counts: exactly if its convention is known, and otherwise by its band.

use super::work::{Work, evidence_among};
use super::{CountCheck, CountsFinding, Diagnoser};
use crate::error::{Error, Result};
use crate::heuristic::Heuristic;
use crate::jobs::identify::{
    BandFit, Convention, Counter, Counting, Counts, Explanation, Fault, Identifier, MAX_COUNT,
    Model, Observation, Reported, Template, faults_of,
};
use crate::numbers::narrow;
use crate::search::{Key, Kind, Outcome, Prune, Run, Search};
use rustc_hash::FxHashSet;

/// How many of the conventions that fit those rows are checked on all.
const MAX_CHECKED: usize = 32;
/// Counts from fewer boards may lie in the bands of a mistake by chance.
const TELLING_BOARDS: usize = 3;

/// A finding, with a check for each row.
pub(super) type Checked = (CountsFinding, Vec<CountCheck>);

/// How well one search gives the counts of some rows.
struct Fit {
    counting: Counting,
    checks: Vec<CountCheck>,
}

impl Fit {
    fn new(search: &Search, rows: &[&Work], runs: &[Run], is_strict: bool) -> Fit {
        let pairs: Vec<_> = rows.iter().zip(runs).map(|(row, run)| (row.counts, run)).collect();
        let counting = Counting::fitting_most(&pairs, search, is_strict);
        let check = |&(counts, run): &(Counts, &Run)| {
            let mut expected = Counts::default();
            if run.outcome != Outcome::GaveUp {
                let figures = counting.figures(run, search);
                for counter in Counter::OF_NODES {
                    expected[counter] = counts[counter].and(figures[counter]);
                }
            }
            CountCheck { is_match: expected == counts, expected, possible: None }
        };
        Fit { counting, checks: pairs.iter().map(check).collect() }
    }

    fn fitted(&self) -> usize {
        self.checks.iter().filter(|check| check.is_match).count()
    }

    fn is_whole(&self) -> bool {
        self.fitted() == self.checks.len()
    }
}

impl Diagnoser<'_> {
    /// Students who have copied, or have followed one handout, cost one diagnosis.
    pub(super) fn check_counts(&mut self, rows: &[&Work]) -> Result<Checked> {
        let key: Vec<_> = rows
            .iter()
            .map(|row| (row.instance.clone(), row.reported().counts, row.has_vague_count))
            .collect();
        if let Some(checked) = self.findings.get(&key) {
            return Ok(checked.clone());
        }
        let checked = self.check_new_counts(rows)?;
        self.findings.insert(key, checked.clone());
        Ok(checked)
    }

    fn check_new_counts(&mut self, rows: &[&Work]) -> Result<Checked> {
        if rows.is_empty() {
            return Ok((CountsFinding::NoCounts, Vec::new()));
        }
        self.bands.deadline = self.stage.now().saturating_add(self.time_limit.duration);
        let Some(asked) = self.asked else { return self.explain(rows) };
        let Fit { counting, mut checks } =
            Fit::new(asked, rows, &self.kept_runs(asked, rows, None)?, true);
        if checks.iter().all(|check| check.is_match) {
            return Ok((CountsFinding::AsAsked(counting), checks));
        }
        let (finding, _) = self.explain(rows)?;
        let is_as_asked = finding.search().is_some()
            && finding.faults().is_empty()
            && self.departures(&finding).is_empty();
        for (check, row) in checks.iter_mut().zip(rows).filter(|(check, _)| !check.is_match) {
            check.is_match = is_as_asked;
            if is_as_asked
                || self.fixed_keys.contains(&Key::Ties)
                || !row.instance.problem.is_classic()
            {
                continue;
            }
            check.possible = unless_out_of_time(self.bands.possible(asked, row.reported()))?
                .flatten()
                .map(Box::new);
            let is_possible = |ranges: &[Option<std::ops::RangeInclusive<u128>>; 3]| {
                Counter::OF_NODES.into_iter().zip(ranges).all(|(counter, range)| {
                    row.counts[counter].is_none_or(|count| {
                        range.as_ref().is_some_and(|range| range.contains(&count))
                    })
                })
            };
            check.is_match = check.possible.as_deref().is_some_and(is_possible);
        }
        Ok((finding, checks))
    }

    fn explain(&mut self, rows: &[&Work]) -> Result<Checked> {
        if rows.iter().any(|row| !row.instance.problem.is_classic()) {
            return Ok((CountsFinding::NotSought, Vec::new()));
        }
        let evidence = evidence_among(rows);
        let unexplained = |finding| (finding, vec![CountCheck::default(); rows.len()]);
        if evidence.is_empty() {
            return Ok(unexplained(CountsFinding::NoneFits));
        }
        Ok(match unless_out_of_time(self.seek(rows, &evidence))? {
            None => unexplained(CountsFinding::OutOfTime),
            Some(checked) => checked.unwrap_or_else(|| unexplained(CountsFinding::NoneFits)),
        })
    }

    /// The bands choose the algorithms and heuristics whose conventions are tried. One of those that gives the counts exactly
    /// says more than a band, and may show a mistake that stays within the band of a correct search.
    fn seek(&mut self, rows: &[&Work], evidence: &[&Work]) -> Result<Option<Checked>> {
        if let Some(asked) = self.asked.filter(|asked| !Model::covers(asked)) {
            let explanation = self.identify(evidence, |identifier, observations| {
                identifier.explain(&[asked.algorithm.name], observations)
            })?;
            if let Some(checked) = self.confirm(explanation, rows)? {
                return Ok(Some(checked));
            }
        }
        let reported: Vec<_> = evidence.iter().map(|row| row.reported()).collect();
        let fits = self.bands.fits(&reported)?;
        if let Some(best) = fits.first() {
            let mut exact = unless_out_of_time(self.exact_within(&fits, rows, evidence))?.flatten();
            if exact.is_none() && !self.is_brief {
                exact = unless_out_of_time(self.exact_nearby(&reported, rows, evidence))?.flatten();
            }
            if let Some(checked) = exact.filter(|(finding, _)| self.says_more_than(finding, best)) {
                return Ok(Some(checked));
            }
        }
        if let Some(checked) = self.first_that_holds(fits, rows)? {
            return Ok(Some(checked));
        }
        if let Some(checked) = self.exact_nearby(&reported, rows, evidence)? {
            return Ok(Some(checked));
        }
        // One count may be mistyped.
        let near = self.bands.near(&reported, true)?;
        self.exact_among(&self.templates_of(near.iter()), true, rows, evidence)
    }

    /// A convention at the edge of its band, or one that has no band.
    fn exact_nearby(
        &mut self,
        reported: &[Reported],
        rows: &[&Work],
        evidence: &[&Work],
    ) -> Result<Option<Checked>> {
        let near = self.bands.near(reported, false)?;
        let templates = [self.templates_of(near.iter()), without_bands(reported)].concat();
        self.exact_among(&templates, false, rows, evidence)
    }

    /// A convention of one of the searches whose bands fit. There must be such a search.
    fn exact_within(
        &mut self,
        fits: &[BandFit],
        rows: &[&Work],
        evidence: &[&Work],
    ) -> Result<Option<Checked>> {
        let best = &fits[0];
        let mut templates =
            self.templates_of(fits.iter().filter(|fit| fit.rivals(best)).map(|fit| &fit.model));
        // This mistake is common, and has few conventions, so it is tried even where its bands are a poor fit.
        if evidence.iter().any(|row| row.reported().is_longer()) {
            let keeping_first_path = |name| {
                let base = Search {
                    heuristic: Heuristic::built_in(name),
                    prune: Prune::Seen,
                    ..Search::new(Kind::AStar)
                };
                Template::new(base, vec![Key::Heuristic, Key::Prune], None)
            };
            templates.extend(["manhattan", "misplaced"].map(keeping_first_path));
        }
        if self.is_brief && self.asked.is_none() && !best.is_plain() {
            templates.extend(without_bands(
                &evidence.iter().map(|row| row.reported()).collect::<Vec<_>>(),
            ));
        }
        let found = self.exact_among(&templates, false, rows, evidence)?;
        // Before anybody is blamed, the rare conventions of the sound searches are tried too.
        if self.is_brief && found.as_ref().is_some_and(|(finding, _)| !finding.faults().is_empty())
        {
            let sound = fits
                .iter()
                .filter(|fit| fit.model.faults.is_empty() && !fit.counting.is_misnamed());
            let whole = self
                .templates_of(sound.map(|fit| &fit.model))
                .into_iter()
                .map(|template| Template { is_brief: false, ..template });
            let excuse = self.exact_among(&whole.collect::<Vec<_>>(), false, rows, evidence)?;
            return Ok(excuse
                .filter(|(finding, _)| finding.search().is_some() && finding.faults().is_empty())
                .or(found));
        }
        Ok(found)
    }

    fn exact_among(
        &mut self,
        templates: &[Template],
        allows_miss: bool,
        rows: &[&Work],
        evidence: &[&Work],
    ) -> Result<Option<Checked>> {
        let explanation = self.identify(evidence, |identifier, observations| {
            identifier.explain_among(templates, observations, allows_miss)
        })?;
        self.confirm(explanation, rows)
    }

    /// A convention that may fit by chance does not overrule a sound band.
    fn says_more_than(&self, finding: &CountsFinding, band: &BandFit) -> bool {
        match finding {
            CountsFinding::Fit { convention, may_be_chance: true, .. }
                if band.model.faults.is_empty() =>
            {
                convention.faults.is_empty()
                    && self.departures(finding).is_empty()
                    && convention.search.heuristic.to_string()
                        == band.model.search.heuristic.to_string()
            }
            CountsFinding::Fit { may_be_chance, .. } => {
                !may_be_chance || finding.faults().is_empty()
            }
            _ => false,
        }
    }

    /// Of the fits to the evidence, the likeliest that holds for all rows. If that is sound, any that is as asked comes first.
    fn first_that_holds(
        &mut self,
        mut fits: Vec<BandFit>,
        rows: &[&Work],
    ) -> Result<Option<Checked>> {
        if fits.first().is_some_and(|best| best.model.faults.is_empty()) {
            fits.sort_by_key(|fit| !self.is_as_asked(fit));
        }
        let all: Vec<_> = rows.iter().map(|row| row.reported()).collect();
        // Under a word such as `explored`, a sound search may give the same counts by counting something else.
        let is_ambiguous = all.iter().any(|row| row.is_vague)
            && !all.iter().any(Reported::is_longer)
            && fits.iter().any(|fit| fit.model.faults.is_empty() && fit.counting.is_misnamed());
        for mut fit in fits {
            if self.bands.holds(&fit, &all)? {
                self.excuse(&mut fit.model.faults);
                let may_be_chance =
                    !fit.model.faults.is_empty() && (rows.len() < TELLING_BOARDS || is_ambiguous);
                let check = CountCheck { is_match: true, ..CountCheck::default() };
                return Ok(Some((
                    CountsFinding::InBand { fit: Box::new(fit), may_be_chance },
                    vec![check; rows.len()],
                )));
            }
        }
        Ok(None)
    }

    /// One for each algorithm and heuristic. The sound ones come first, and before all, the algorithm that was asked for.
    fn templates_of<'m>(&self, models: impl Iterator<Item = &'m Model>) -> Vec<Template> {
        let mut templates = Vec::new();
        for model in models {
            // The bands of greedy search do not show its heuristic, so where there is time, all are tried.
            if model.search.kind == Some(Kind::Greedy) && !self.is_brief {
                templates.push(Template::new(
                    Search::new(Kind::Greedy),
                    Vec::new(),
                    model.stands_for,
                ));
                continue;
            }
            // Breadth-first search has the bands of uniform-cost search.
            let may_be_bfs = model.search.kind == Some(Kind::Ucs) && model.stands_for.is_none();
            let bfs = may_be_bfs.then(|| Search::new(Kind::Bfs));
            for search in bfs.into_iter().chain([model.search.clone()]).chain(model.near_miss()) {
                let base = Search { prune: search.algorithm.prune, ..search };
                templates.push(Template {
                    is_brief: self.is_brief,
                    ..Template::new(base, vec![Key::Heuristic], model.stands_for)
                });
            }
        }
        let mut seen = FxHashSet::default();
        templates.retain(|template| seen.insert(template.base.brief()));
        let is_other =
            |base: &Search| self.asked.is_some_and(|asked| asked.algorithm != base.algorithm);
        templates.sort_by_key(|Template { base, fault, .. }| {
            (fault.is_some() || !faults_of(base).is_empty(), is_other(base))
        });
        // No band shows the ties, so those that were asked for must be tried with every order.
        if let Some(asked) =
            self.asked.filter(|_| self.is_brief && self.fixed_keys.contains(&Key::Ties))
        {
            let as_asked = |Template { base, fault, .. }: &Template| {
                Template::new(
                    Search { ties: asked.ties, ..base.clone() },
                    vec![Key::Heuristic, Key::Ties],
                    *fault,
                )
            };
            let first: Vec<_> = templates
                .iter()
                .filter(|template| {
                    !is_other(&template.base) && faults_of(&template.base).is_empty()
                })
                .map(as_asked)
                .collect();
            templates.splice(..0, first);
        }
        templates
    }

    fn identify(
        &mut self,
        evidence: &[&Work],
        explain: impl FnOnce(&mut Identifier, &[Observation]) -> Result<Explanation>,
    ) -> Result<Explanation> {
        let informed = self.asked.filter(|asked| asked.algorithm.is_informed());
        let mut identifier = Identifier {
            problem: &evidence[0].instance.problem,
            own: &[],
            meant: informed.map(|asked| &asked.heuristic),
            memo: self.memo.as_mut(),
            solver: &mut self.solver,
            deadline: self.bands.deadline,
            stage: self.stage,
        };
        explain(&mut identifier, &evidence.iter().map(|row| row.observation()).collect::<Vec<_>>())
    }

    /// Checks the conventions that fit the evidence on all rows. `None` if none gives more than half of those.
    fn confirm(&mut self, explanation: Explanation, rows: &[&Work]) -> Result<Option<Checked>> {
        let Explanation { mut conventions, may_be_chance } = explanation;
        conventions.iter_mut().for_each(|convention| self.excuse(&mut convention.faults));
        // However likely a mistake is, nobody is blamed whom a correct convention explains.
        conventions.sort_by_cached_key(|convention| {
            (
                !convention.faults.is_empty(),
                !self.departures_of(&convention.search, None).is_empty(),
            )
        });
        let most_nodes = rows.iter().filter_map(|row| row.counts.most_nodes()).max().unwrap_or(0);
        let max_nodes = narrow(most_nodes.min(MAX_COUNT) * 2 + 16);
        let has_alternatives = conventions.len() > 1;
        let mut best: Option<(Convention, Fit)> = None;
        for mut convention in conventions.into_iter().take(MAX_CHECKED) {
            let fits_evidence = convention.counting.is_some();
            if !fits_evidence && convention.fitted < 2 {
                continue;
            }
            let search = &convention.search;
            let fit =
                Fit::new(search, rows, &self.kept_runs(search, rows, Some(max_nodes))?, false);
            if fit.is_whole() && fits_evidence {
                convention.counting = Some(fit.counting.differences());
                // Uniform-cost search is optimal, so no board shows a longer solution.
                if convention.faults.iter().any(|&fault| fault != Fault::IgnoresH) {
                    convention
                        .add_witness(self.witness(&convention.search, &rows[0].instance.problem)?);
                }
                let finding = CountsFinding::Fit {
                    convention: Box::new(convention),
                    may_be_chance,
                    has_alternatives,
                };
                return Ok(Some((finding, fit.checks)));
            }
            if !fit.is_whole() && best.as_ref().is_none_or(|(_, best)| fit.fitted() > best.fitted())
            {
                best = Some((convention, fit));
            }
            if self.stage.now() > self.bands.deadline {
                break;
            }
        }
        Ok(best.filter(|(_, fit)| 2 * fit.fitted() > rows.len()).map(|(convention, fit)| {
            let first_missed =
                fit.checks.iter().position(|check| !check.is_match).expect("it is not whole");
            (
                CountsFinding::MostFit {
                    convention: Box::new(convention),
                    fitted: fit.fitted(),
                    first_missed,
                },
                fit.checks,
            )
        }))
    }
}

/// The usual algorithms that have no bands, and that could give solutions of these lengths.
fn without_bands(rows: &[Reported]) -> Vec<Template> {
    let has_longer = rows.iter().any(Reported::is_longer);
    let is_optimal = !has_longer
        && rows.iter().filter(|row| row.counts[Counter::Length].is_some()).count()
            >= TELLING_BOARDS;
    let kinds = [
        (Kind::Iddfs, !has_longer),
        (Kind::IdaStar, true),
        (Kind::Twin, !has_longer),
        (Kind::Dfs, !is_optimal),
    ];
    kinds
        .into_iter()
        .filter(|&(_, may_fit)| may_fit)
        .map(|(kind, _)| Template::new(Search::new(kind), Vec::new(), None))
        .collect()
}

/// `None` at a limit of time or memory.
fn unless_out_of_time<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Limit { .. }) => Ok(None),
        other => other.map(Some),
    }
}
