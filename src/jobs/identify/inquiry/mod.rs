//! Finds the conventions under which a search gives a program's node counts.

mod candidates;
mod counts;
mod groups;
mod inference;
mod memo;
mod probes;
mod ranking;
mod shortlist;
mod trial;
mod ways;

pub(crate) use candidates::{Template, faults_of};
pub(crate) use counts::{Counter, Counts, Observation, parse_count};
pub(crate) use memo::RunMemo;
pub(crate) use probes::Witness;
pub(crate) use trial::MAX_COUNT;
pub(super) use trial::require_in_time;
pub(crate) use ways::Counting;
pub(super) use ways::Ranges;

use super::Fault;
use crate::context::Stage;
use crate::error::{Result, bad_input};
use crate::heuristic::Heuristic;
use crate::input::Instance;
use crate::jobs::search::run_search;
use crate::numbers::narrow;
use crate::search::{Kind, Outcome, Run, Search, Shortcut, Workload, plan, presets};
use crate::solver::Solver;
use crate::tiles::{Board, Problem};
use candidates::{SMALL_COUNT, surprise};
use memo::Batch;
use ranking::{convention, likeliest_first};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;
use trial::Tried;

/// How many conventions are given when none matches.
const NEAREST: usize = 5;
/// What is tried where no search is named. Those that are quick to rule out come first.
const USUAL_ALGORITHMS: [&str; 8] =
    ["bfs", "iddfs", "dfs", "idastar", "ucs", "astar", "greedy", "twin"];
/// With this much evidence, what fits one algorithm and heuristic will fit no other.
const CONCLUSIVE_BITS: f64 = 22.0;
/// A match is not put down to chance if the evidence beats the number of conventions by this many bits,
/// some of which go for the ways of counting.
const MARGIN_BITS: f64 = 5.0;

/// A search that gives the counts, or comes near them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Convention {
    /// The search.
    pub search: Search,
    /// The preset that it is, if any.
    pub preset: Option<&'static str>,
    /// Its run from the board. Of many boards, that is the first that it misses, or else the easiest.
    pub run: Run,
    /// How the program's counting must differ from ours, which is empty if it is the same. `None`
    /// if the counts do not match.
    pub counting: Option<Vec<&'static str>>,
    /// The mistakes that it makes, which are none for a correct program.
    pub faults: Vec<Fault>,
    /// From 1. The conventions of a group differ only in keys that the counts do not settle.
    pub group: usize,
    pub(crate) ways: Counting,
    /// The board that `run` is from.
    pub(crate) observation: Observation,
    /// How many boards it was seen to fit.
    pub(crate) fitted: usize,
    pub(crate) witness: Option<Witness>,
}

impl Convention {
    pub(crate) fn add_witness(&mut self, witness: Witness) {
        let is_found = matches!(witness, Witness::Found { .. });
        if is_found
            && self.search.algorithm.promises_shortest()
            && !self.faults.contains(&Fault::NotOptimal)
        {
            self.faults.push(Fault::NotOptimal);
        }
        self.witness = Some(witness);
    }
}

/// What the counts say.
pub(crate) struct Explanation {
    /// Those that fit every board, likeliest first, or else the nearest.
    pub conventions: Vec<Convention>,
    pub may_be_chance: bool,
}

/// The means to explain counts.
pub(crate) struct Identifier<'a> {
    pub problem: &'a Problem,
    /// The user's heuristics, which a spec may name, and which are tried first where it names none.
    pub own: &'a [Heuristic],
    /// A heuristic that the program was meant to have, which is tried before those.
    pub meant: Option<&'a Heuristic>,
    /// Where runs are kept for the next program, if there is one.
    pub memo: Option<&'a mut RunMemo>,
    /// Gives the table, for searches that are counted rather than run.
    pub solver: &'a mut Solver,
    /// The time on the context's clock by which all conventions must have been tried.
    pub deadline: Duration,
    pub stage: Stage<'a>,
}

/// The counts of one program, with the easiest board first.
struct Evidence {
    observations: Vec<Observation>,
    /// The greatest count on the easiest board, which nearly all conventions go no further than.
    first_count: u128,
    largest_count: u128,
    bits: f64,
}

impl Evidence {
    fn new(observations: &[Observation]) -> Evidence {
        let mut observations = observations.to_vec();
        observations
            .sort_by_key(|observation| observation.counts.most_nodes().unwrap_or(u128::MAX));
        let mut seen = FxHashSet::default();
        observations
            .retain(|observation| seen.insert((observation.board.clone(), observation.counts)));
        let nodes = |observation: &Observation| observation.counts.most_nodes().unwrap_or(0);
        Evidence {
            first_count: nodes(&observations[0]),
            largest_count: observations.iter().map(nodes).max().unwrap_or(0),
            bits: observations.iter().map(|observation| observation.counts.bits()).sum(),
            observations,
        }
    }

    fn is_conclusive(&self) -> bool {
        self.bits >= CONCLUSIVE_BITS
    }

    /// Whether there is enough to find the right convention though it misses one board.
    fn may_have_mistyped_count(&self) -> bool {
        self.is_conclusive() && self.observations.len() > 2
    }

    /// Whether a long search gave the shortest solution, as depth-first and greedy ones do not.
    fn has_long_optimal_search(&self) -> bool {
        self.observations.iter().any(|Observation { counts, distance, .. }| {
            counts.most_expansions() > Some(SMALL_COUNT)
                && distance.is_some()
                && counts[Counter::Length] == distance.map(u128::from)
        })
    }

    /// Whether it has no counts of nodes, and only lengths that every optimal search gives.
    fn says_only_optimal(&self) -> bool {
        self.observations.iter().all(|Observation { counts, distance, .. }| {
            counts.most_nodes().is_none() && counts[Counter::Length] == distance.map(u128::from)
        })
    }
}

/// A convention that was tried, with the fault of its template.
struct Candidate {
    tried: Tried,
    fault: Option<Fault>,
}

impl Candidate {
    fn fits(&self) -> bool {
        self.tried.misses.is_empty()
    }
}

/// The conventions that were tried.
#[derive(Default)]
struct Trials {
    candidates: Vec<Candidate>,
    /// With those that kept runs ruled out.
    count: usize,
}

impl Trials {
    fn add(
        &mut self,
        batch: &Batch,
        tried: impl ExactSizeIterator<Item = Tried>,
        fault: Option<Fault>,
    ) {
        self.count += if batch.keeps_runs() { batch.searches.len() } else { tried.len() };
        self.candidates.extend(tried.map(|tried| Candidate { tried, fault }));
    }

    fn has_fit(&self) -> bool {
        self.candidates.iter().any(Candidate::fits)
    }

    fn may_fit_by_chance(&self, evidence: &Evidence) -> bool {
        evidence.bits < (self.count.max(1) as f64).log2() + MARGIN_BITS
    }

    fn explanation(mut self, evidence: &Evidence) -> Explanation {
        let may_be_chance = self.may_fit_by_chance(evidence);
        self.candidates.retain(Candidate::fits);
        Explanation { conventions: likeliest_first(self.candidates, evidence), may_be_chance }
    }
}

impl Identifier<'_> {
    /// Keys that a spec sets stay as they are. With no spec, the usual algorithms are tried. There must be
    /// an observation, and each board must be able to reach the goal.
    pub fn explain(&mut self, specs: &[&str], observations: &[Observation]) -> Result<Explanation> {
        let evidence = Evidence::new(observations);
        let templates = self.templates(specs, &evidence)?;
        let mut trials = self.try_templates(&templates, &evidence, 0)?;
        if evidence.is_conclusive() && !trials.has_fit() && !specs.is_empty() {
            let more = self.try_templates(&self.mistaken_for(&templates)?, &evidence, 0)?;
            trials.candidates.extend(more.candidates);
            trials.count += more.count;
        }
        if trials.has_fit() {
            return Ok(trials.explanation(&evidence));
        }
        let may_be_chance = trials.may_fit_by_chance(&evidence);
        if evidence.may_have_mistyped_count() {
            trials = self.try_templates(&templates, &evidence, 1)?;
        }
        Ok(Explanation {
            conventions: self.nearest(trials.candidates, &templates, &evidence)?,
            may_be_chance,
        })
    }

    /// Tries only these templates. It gives the conventions that fit, or with `allows_miss`, those that fit all boards but one.
    pub fn explain_among(
        &mut self,
        templates: &[Template],
        observations: &[Observation],
        allows_miss: bool,
    ) -> Result<Explanation> {
        let evidence = Evidence::new(observations);
        if !allows_miss || !evidence.may_have_mistyped_count() {
            return Ok(self.try_templates(templates, &evidence, 0)?.explanation(&evidence));
        }
        let mut candidates = self.try_templates(templates, &evidence, 1)?.candidates;
        candidates.retain(|candidate| candidate.tried.misses.len() == 1);
        Ok(Explanation {
            conventions: self.nearest(candidates, &[], &evidence)?,
            may_be_chance: false,
        })
    }

    /// Seeks a board on which the likeliest mistake shows.
    pub fn add_witness(&mut self, conventions: &mut [Convention]) -> Result<()> {
        let is_mistake = |convention: &&mut Convention| {
            convention.counting.is_some() && !convention.faults.is_empty()
        };
        if let Some(mistake) = conventions.iter_mut().find(is_mistake) {
            let witness =
                Witness::seek(&mistake.search, self.problem, false, self.solver, self.stage)?;
            mistake.add_witness(witness);
        }
        Ok(())
    }

    /// The boards whose counts would say the most about which of these conventions is the one.
    pub fn boards_to_try(&mut self, explanation: &Explanation) -> Result<Vec<Board>> {
        match explanation.conventions.first() {
            Some(first) if first.counting.is_some() => self.telling_boards(
                &explanation.conventions,
                first.observation.counts,
                explanation.may_be_chance,
            ),
            _ => Ok(Vec::new()),
        }
    }

    fn templates(&mut self, specs: &[&str], evidence: &Evidence) -> Result<Vec<Template>> {
        let mut templates = Vec::new();
        for spec in if specs.is_empty() { &USUAL_ALGORITHMS[..] } else { specs } {
            let (base, mut fixed) = Search::parse_with_keys(spec, self.own)?;
            if evidence.says_only_optimal() {
                fixed = base.algorithm.keys.to_vec();
            }
            if specs.is_empty()
                && !base.algorithm.promises_shortest()
                && evidence.has_long_optimal_search()
            {
                continue;
            }
            let template = Template::new(base, fixed, None);
            if evidence.largest_count <= MAX_COUNT
                || self.batches(&template, evidence).iter().any(|batch| !batch.searches.is_empty())
            {
                templates.push(template);
            } else if !specs.is_empty() {
                let algorithm = template.base.algorithm;
                return Err(bad_input!(
                    "identify takes counts of up to ten million for {algorithm}"
                ));
            }
        }
        Ok(templates)
    }

    /// What a program that was meant to be A* may be in truth.
    fn mistaken_for(&self, templates: &[Template]) -> Result<Vec<Template>> {
        if templates.iter().all(|template| template.base.kind != Some(Kind::AStar)) {
            return Ok(Vec::new());
        }
        let template = |(spec, fault): (&str, Fault)| {
            Ok(Template::new(spec.parse()?, Vec::new(), Some(fault)))
        };
        let mistakes = [
            ("greedy", Fault::IgnoresG),
            ("ucs", Fault::IgnoresH),
            ("astar:weight=2", Fault::Overestimates),
        ];
        mistakes.into_iter().map(template).collect()
    }

    /// Above [`MAX_COUNT`], only the searches that are counted are left.
    fn batches(&mut self, template: &Template, evidence: &Evidence) -> Vec<Arc<Batch>> {
        let first: Vec<_> = self.meant.into_iter().chain(self.own).cloned().collect();
        let make = || template.batches(&first, evidence.first_count);
        if evidence.largest_count <= MAX_COUNT {
            return self.remembered(template, evidence, false, make);
        }
        let is_counted = |search: &Search| {
            plan(search, self.problem, Workload::Variants)
                .is_ok_and(|plan| plan.shortcut == Some(Shortcut::Counted))
        };
        make()
            .into_iter()
            .map(|batch| Batch::for_one_use(batch.into_iter().filter(is_counted).collect()))
            .collect()
    }

    fn remembered(
        &mut self,
        template: &Template,
        evidence: &Evidence,
        has_depth_limits: bool,
        make: impl FnOnce() -> Vec<Vec<Search>>,
    ) -> Vec<Arc<Batch>> {
        match &mut self.memo {
            Some(memo) => {
                memo.batches(template, self.problem, evidence.first_count, has_depth_limits, make)
            }
            None => make().into_iter().map(Batch::for_one_use).collect(),
        }
    }

    fn try_templates(
        &mut self,
        templates: &[Template],
        evidence: &Evidence,
        allowed_misses: usize,
    ) -> Result<Trials> {
        let observations = &evidence.observations;
        let is_answer = |tried: &Tried| {
            tried.fitted + tried.misses.len() == observations.len()
                && tried.misses.len() <= allowed_misses
        };
        let mut trials = Trials::default();
        for template in templates {
            for batch in self.batches(template, evidence) {
                let tried = self.try_all(&batch, observations, allowed_misses)?;
                let is_settled = evidence.is_conclusive() && tried.iter().any(is_answer);
                trials.add(&batch, tried.into_iter(), template.fault);
                if is_settled {
                    return Ok(trials);
                }
            }
        }
        for template in templates {
            let is_exact = |Candidate { tried, .. }: &Candidate| {
                tried.search.algorithm == template.base.algorithm
                    && is_answer(tried)
                    && tried.counting.differences().is_empty()
            };
            if trials.candidates.iter().any(is_exact) {
                continue;
            }
            for batch in self.remembered(template, evidence, true, || {
                vec![template.with_depth_limits(evidence.first_count)]
            }) {
                // A limit that is not reached explains nothing.
                let is_reached = |tried: &Tried| {
                    observations.len() > 1 || tried.search.limit == Some(tried.run.max_depth)
                };
                let mut limited = self.try_all(&batch, observations, allowed_misses)?;
                limited.retain(|tried| is_answer(tried) && is_reached(tried));
                trials.add(&batch, limited.into_iter(), None);
            }
        }
        Ok(trials)
    }

    fn nearest(
        &mut self,
        mut candidates: Vec<Candidate>,
        templates: &[Template],
        evidence: &Evidence,
    ) -> Result<Vec<Convention>> {
        let observations = &evidence.observations;
        candidates.retain(|Candidate { tried, .. }| {
            tried.run.outcome != Outcome::GaveUp || tried.fitted > 1
        });
        if let Some(Template { base, .. }) = templates.first().filter(|_| candidates.is_empty()) {
            // Every convention takes more nodes, so the usual one stands for them.
            let instance =
                Instance { board: observations[0].board.clone(), problem: self.problem.clone() };
            let run = run_search(
                base,
                &instance,
                Some(narrow(MAX_COUNT)),
                Some(self.deadline),
                self.solver,
                self.stage,
            )?;
            require_in_time(self.stage, self.deadline)?;
            let tried = Tried {
                search: base.clone(),
                run,
                counting: Counting::ANY,
                fitted: 0,
                misses: vec![0],
                was_longer: false,
            };
            candidates.push(Candidate { tried, fault: None });
        }
        candidates.sort_by_cached_key(|Candidate { tried, .. }| {
            // The bits of floats that are not negative sort as the floats do.
            let miss =
                observations[tried.misses[0]].counts.miss(&tried.run, &tried.search).to_bits();
            (Reverse(tried.fitted), miss, surprise(&tried.search) + tried.counting.surprise())
        });
        let presets = presets();
        let nearest = (1..).zip(candidates).take(NEAREST);
        Ok(nearest
            .map(|(group, candidate)| Convention {
                group,
                ..convention(candidate, &presets, evidence)
            })
            .collect())
    }
}
