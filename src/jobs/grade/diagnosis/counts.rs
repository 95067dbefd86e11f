//! Finds the search that gives a program's counts: exactly if its convention is known, and otherwise by its band.

use super::work::{Work, evidence_among};
use super::{CountCheck, CountsFinding, Departure, Diagnoser};
use crate::error::{Error, Result};
use crate::input::Instance;
use crate::jobs::identify::{
    BandFit, Convention, Counter, Counting, Counts, Explanation, Fault, Identifier, MAX_COUNT,
    Observation, Witness, faults_of,
};
use crate::jobs::search::runs_from;
use crate::numbers::narrow;
use crate::search::{Key, Kind, Outcome, Run, Search};
use crate::tiles::Problem;

/// How many of the conventions that fit those rows are checked on all.
const MAX_CHECKED: usize = 32;
/// Runs are made this many at a time, since each holds its solution.
const RUNS_AT_ONCE: usize = 1024;

/// Counts from fewer boards may lie in the bands of a mistake by chance.
const TELLING_BOARDS: usize = 3;
/// These have no bands, so where no search is asked for, they are tried beside any unusual band.
const WITHOUT_BANDS: [Kind; 4] = [Kind::Iddfs, Kind::IdaStar, Kind::Twin, Kind::Dfs];
/// A program is free in each of these keys that the search which was asked for does not set.
const FREE_KEYS: [Key; 5] = [Key::Order, Key::Prune, Key::Test, Key::Ties, Key::Heuristic];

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
        let key: Vec<(Instance, Counts)> =
            rows.iter().map(|row| (row.instance.clone(), row.reported().counts)).collect();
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
            Fit::new(asked, rows, &self.runs_as_asked(asked, rows)?, true);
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
        let mut seek = || {
            if let Some(checked) = self.explain_by_bands(rows, &evidence)? {
                return Ok(Some(checked));
            }
            let named = self.asked.map(|asked| asked.algorithm.name);
            for specs in named.as_ref().map(std::slice::from_ref).into_iter().chain([&[][..]]) {
                let explanation = self.identify(&evidence, |identifier, observations| {
                    identifier.explain(specs, observations)
                })?;
                if let Some(checked) = self.confirm(explanation, rows)? {
                    return Ok(Some(checked));
                }
            }
            Ok(None)
        };
        Ok(match unless_out_of_time(seek())? {
            None => unexplained(CountsFinding::OutOfTime),
            Some(checked) => checked.unwrap_or_else(|| unexplained(CountsFinding::NoneFits)),
        })
    }

    /// The bands choose the algorithms and heuristics whose conventions are tried. One of those that gives the counts exactly
    /// says more than a band, and may show a mistake that stays within the band of a correct search.
    fn explain_by_bands(&mut self, rows: &[&Work], evidence: &[&Work]) -> Result<Option<Checked>> {
        let mut fits =
            self.bands.fits(&evidence.iter().map(|row| row.reported()).collect::<Vec<_>>())?;
        let Some(first) = fits.first() else { return Ok(None) };
        let is_sound = first.model.faults.is_empty();
        let searches = self.searches_within(&fits);
        let explanation = self.identify(evidence, |identifier, observations| {
            identifier.explain_among(&searches, observations)
        });
        let exact = unless_out_of_time(
            explanation.and_then(|explanation| self.confirm(explanation, rows)),
        )?
        .flatten();
        let exact = exact.filter(|(finding, _)| match finding {
            CountsFinding::Fit { may_be_chance: true, .. } if is_sound => {
                finding.faults().is_empty() && self.departures(finding).is_empty()
            }
            _ => matches!(finding, CountsFinding::Fit { .. }),
        });
        if exact.is_some() {
            return Ok(exact);
        }

        if is_sound {
            fits.sort_by_key(|fit| {
                !fit.model.faults.is_empty()
                    || !self.departures_of(&fit.model.search, Some(fit)).is_empty()
            });
        }
        let all: Vec<_> = rows.iter().map(|row| row.reported()).collect();
        for fit in fits {
            if self.bands.holds(&fit, &all)? {
                let may_be_chance = !fit.model.faults.is_empty() && rows.len() < TELLING_BOARDS;
                let check = CountCheck { is_match: true, ..CountCheck::default() };
                return Ok(Some((
                    CountsFinding::InBand { fit: Box::new(fit), may_be_chance },
                    vec![check; rows.len()],
                )));
            }
        }
        Ok(None)
    }

    /// One search for each algorithm and heuristic, the sound ones first, with the fault that its algorithm stands for.
    fn searches_within(&self, fits: &[BandFit]) -> Vec<(Search, Option<Fault>)> {
        let mut searches: Vec<(Search, Option<Fault>)> = Vec::new();
        let is_plain = fits[0].is_plain();
        let mut fits: Vec<_> = fits
            .iter()
            .filter(|fit| !is_plain || fit.is_plain() || fit.model.is_near_miss())
            .collect();
        fits.sort_by_key(|fit| !fit.model.faults.is_empty());
        for BandFit { model, .. } in fits {
            let fault = model.stands_for;
            // Breadth-first search has the bands of uniform-cost search.
            let may_be_bfs = model.search.kind == Some(Kind::Ucs) && fault.is_none();
            for search in
                may_be_bfs.then(|| Search::new(Kind::Bfs)).into_iter().chain([model.search.clone()])
            {
                let kind = |search: &Search| {
                    search.spec(|key| [Key::Heuristic, Key::Weight].contains(&key))
                };
                if searches.iter().all(|(other, _)| kind(other) != kind(&search)) {
                    searches.push((search, fault));
                }
            }
        }
        searches.sort_by_key(|(search, _)| {
            self.asked.is_some_and(|asked| asked.algorithm != search.algorithm)
        });
        if self.asked.is_none() && !is_plain {
            searches.extend(WITHOUT_BANDS.map(|kind| (Search::new(kind), None)));
        }
        searches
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
            memo: Some(&mut self.memo),
            solver: &mut self.solver,
            deadline: self.bands.deadline,
            stage: self.stage,
        };
        explain(&mut identifier, &evidence.iter().map(|row| row.observation()).collect::<Vec<_>>())
    }

    /// Checks the conventions that fit the evidence on all rows. `None` if none gives more than half of those.
    fn confirm(&mut self, explanation: Explanation, rows: &[&Work]) -> Result<Option<Checked>> {
        let Explanation { mut conventions, may_be_chance } = explanation;
        let excused = self.asked.map(faults_of).unwrap_or_default();
        conventions
            .iter_mut()
            .for_each(|convention| convention.faults.retain(|fault| !excused.contains(fault)));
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
            let fit = Fit::new(search, rows, &self.runs(search, rows, Some(max_nodes))?, false);
            if fit.is_whole() && fits_evidence {
                convention.counting = Some(fit.counting.differences());
                if !convention.faults.is_empty() {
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

    /// The ways in which the search that was found is not the one that was asked for.
    pub(super) fn departures(&self, finding: &CountsFinding) -> Vec<Departure> {
        match finding {
            CountsFinding::Fit { convention, .. } => self.departures_of(&convention.search, None),
            CountsFinding::InBand { fit, .. } => self.departures_of(&fit.model.search, Some(fit)),
            _ => Vec::new(),
        }
    }

    /// If the search is known only by its `band`, its ties are none that can be asked for, and its order is unknown.
    fn departures_of(&self, search: &Search, band: Option<&BandFit>) -> Vec<Departure> {
        let Some(asked) = self.asked else { return Vec::new() };
        let is_blind = |search: &Search| matches!(search.kind, Some(Kind::Bfs | Kind::Ucs));
        if search.algorithm != asked.algorithm
            && !(band.is_some() && is_blind(search) && is_blind(asked))
        {
            return vec![Departure::Algorithm];
        }
        let differs = |&key: &Key| match (key, band) {
            _ if FREE_KEYS.contains(&key) && !self.fixed_keys.contains(&key) => false,
            (Key::Ties, None) => search.ties.canonical() != asked.ties.canonical(),
            (Key::Ties, Some(_)) => true,
            (Key::Order | Key::Test, Some(_)) => !asked.algorithm.keys.contains(&Key::Ties),
            (Key::Prune, Some(fit)) => {
                !fit.model.prunes.contains(&asked.prune)
                    && !(fit.model.is_graph_search() && asked.prune.detects_duplicates())
            }
            _ => search.value(key) != asked.value(key),
        };
        asked.algorithm.keys.iter().copied().filter(differs).map(Departure::Key).collect()
    }

    fn witness(&mut self, search: &Search, problem: &Problem) -> Result<Witness> {
        let key = (search.to_string(), problem.goal().clone());
        if let Some(witness) = self.witnesses.get(&key) {
            return Ok(witness.clone());
        }
        let witness = Witness::seek(search, problem, &mut self.solver, self.stage)?;
        self.witnesses.insert(key, witness.clone());
        Ok(witness)
    }

    pub(super) fn runs_as_asked(&mut self, asked: &Search, rows: &[&Work]) -> Result<Vec<Run>> {
        let key = |row: &Work| (row.instance.board.clone(), row.instance.problem.clone());
        let new: Vec<_> =
            rows.iter().copied().filter(|row| !self.asked_runs.contains_key(&key(row))).collect();
        let runs = self.runs(asked, &new, None)?;
        self.asked_runs.extend(new.iter().map(|row| key(row)).zip(runs));
        Ok(rows.iter().map(|row| self.asked_runs[&key(row)].clone()).collect())
    }

    fn runs(
        &mut self,
        search: &Search,
        rows: &[&Work],
        max_nodes: Option<u64>,
    ) -> Result<Vec<Run>> {
        let mut brief_runs = Vec::new();
        let alike = rows.chunk_by(|left, right| left.instance.problem == right.instance.problem);
        for rows in alike.flat_map(|rows| rows.chunks(RUNS_AT_ONCE)) {
            let problem = &rows[0].instance.problem;
            let boards: Vec<_> = rows.iter().map(|row| row.instance.board.clone()).collect();
            let max_nodes = max_nodes.unwrap_or_else(|| search.default_max_nodes(problem.shape()));
            let runs =
                runs_from(&boards, search, problem, max_nodes, &mut self.solver, self.stage)?;
            brief_runs.extend(runs.into_iter().map(|run| Run { moves: None, ..run }));
        }
        Ok(brief_runs)
    }
}

/// `None` at a limit of time or memory.
fn unless_out_of_time<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Limit { .. }) => Ok(None),
        other => other.map(Some),
    }
}
