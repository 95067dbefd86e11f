//! The searches that a program may be, each with all its ways to break ties.

use crate::heuristic::Heuristic;
use crate::jobs::identify::Fault;
use crate::jobs::identify::inquiry::faults_of;
use crate::search::{Decimal, GoalTest, Kind, Prune, Search};
use rustc_hash::FxHashMap;

/// The heuristics of correct programs, and of mistaken ones. The numbers say how rare each is, in bits. They are judgements.
const SOUND_HEURISTICS: [(&str, u32); 4] =
    [("manhattan", 0), ("misplaced", 1), ("linear-conflict", RARE), ("euclidean", RARE)];
const MISTAKEN_HEURISTICS: [(&str, u32); 2] =
    [("manhattan-with-blank", 2), ("misplaced-with-blank", 4)];
const RARE: u32 = 4;
/// The ways to deal with duplicates, in groups whose counts are alike. The first expands the fewest nodes.
const DUPLICATE_RULES: [(&[Prune], u32); 6] = [
    (&[Prune::Improve, Prune::Closed], 0),
    (&[Prune::ClosedUnchecked, Prune::ImproveUnchecked], 1),
    (&[Prune::Seen], 1),
    (&[Prune::Late], 2),
    (&[Prune::Parent, Prune::Path], 2),
    (&[Prune::None], 5),
];
/// Of equal keys, these take the deepest node first and the shallowest. With a consistent heuristic, no rule expands more than the second.
const EXTREME_TIES: [&str; 2] = ["deep", "g"];
/// With any other, ties decide more, and so more rules are tried.
const MORE_TIES: [&str; 6] = ["deep", "g", "fifo", "lifo", "board", "heapq"];

/// A search, but for its ties and its order of moves.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    /// With the first of its prune rules.
    pub search: Search,
    pub prunes: &'static [Prune],
    /// The mistakes that it makes, as the search that was asked for.
    pub faults: Vec<Fault>,
    /// The one among those that is in its algorithm or its weight.
    pub stands_for: Option<Fault>,
    pub(super) surprise: u32,
}

impl Model {
    /// Whether there is a model for it.
    pub fn covers(search: &Search) -> bool {
        matches!(search.kind, Some(Kind::AStar | Kind::Greedy | Kind::Ucs | Kind::Bfs))
            && search.limit.is_none()
            && !search.is_batched()
    }

    /// What a program may be that was meant as `asked`, in groups that differ only in their prune rules.
    pub(super) fn all(asked: Option<&Search>) -> Vec<Vec<Model>> {
        let asked = asked.filter(|asked| Model::covers(asked));
        let kind = asked.and_then(|asked| asked.kind);
        let blame = |fault| (kind == Some(Kind::AStar)).then_some(fault);
        // The searches with one heuristic share its table.
        let known: FxHashMap<_, _> = SOUND_HEURISTICS
            .iter()
            .chain(&MISTAKEN_HEURISTICS)
            .map(|&(name, _)| (name, Heuristic::built_in(name)))
            .collect();
        let with =
            |base: &Search, heuristics: &[(&str, u32)], fault: Option<Fault>, surprise: u32| {
                let group = |&(name, own): &(&str, u32)| {
                    Model::group(
                        Search { heuristic: known[name].clone(), ..base.clone() },
                        fault,
                        surprise + own,
                    )
                };
                heuristics.iter().map(group).collect::<Vec<_>>()
            };
        let usual = &SOUND_HEURISTICS[..2];
        let weight =
            asked.filter(|_| kind == Some(Kind::AStar)).map_or(Decimal::ONE, |asked| asked.weight);
        let astar = Search { weight, ..Search::new(Kind::AStar) };
        let mut groups = with(&astar, &SOUND_HEURISTICS, None, 0);
        groups.extend(with(&astar, &MISTAKEN_HEURISTICS, None, 0));
        groups.push(Model::group(Search::new(Kind::Ucs), blame(Fault::IgnoresH), 2));
        groups.extend(with(&Search::new(Kind::Greedy), usual, blame(Fault::IgnoresG), 1));
        if weight == Decimal::ONE {
            let doubled = Search { weight: Decimal { numerator: 2, denominator: 1 }, ..astar };
            groups.extend(with(&doubled, usual, blame(Fault::Overestimates), 4));
        }
        if let Some((asked, kind)) = asked.filter(|asked| asked.algorithm.is_informed()).zip(kind) {
            let own = Search {
                heuristic: asked.heuristic.clone(),
                weight: asked.weight,
                ..Search::new(kind)
            };
            if groups.iter().all(|group| group[0].search.brief() != own.brief()) {
                groups.insert(0, Model::group(own, None, 0));
            }
        }
        groups
    }

    /// The first of each group, for a program that may have been meant as A*.
    pub fn one_of_each_kind(asked: &Search) -> impl Iterator<Item = Model> {
        let groups = Model::all(Some(asked).filter(|asked| asked.kind == Some(Kind::AStar)));
        groups.into_iter().filter_map(|group| group.into_iter().next())
    }

    fn group(search: Search, fault: Option<Fault>, surprise: u32) -> Vec<Model> {
        let is_possible = |(prunes, _): &&(&[Prune], u32)| match search.kind {
            // Without a record of states it goes round in circles.
            Some(Kind::Greedy) => prunes[0].detects_duplicates(),
            // Its first path to a state is its shortest.
            Some(Kind::Ucs) => prunes[0] != Prune::Seen,
            // A rare heuristic with that mistake would explain too much.
            _ => prunes[0] != Prune::Seen || surprise < RARE,
        };
        let model =
            |&(prunes, own): &(_, u32)| Model::new(search.clone(), prunes, fault, surprise + own);
        DUPLICATE_RULES.iter().filter(is_possible).map(model).collect()
    }

    fn new(search: Search, prunes: &'static [Prune], fault: Option<Fault>, surprise: u32) -> Model {
        let search = Search { prune: prunes[0], ..search };
        let mut faults = faults_of(&search);
        // Whether its solutions are too long is for its answers to show.
        faults.retain(|&fault| fault != Fault::NotOptimal);
        faults.extend(fault);
        // Beside another mistake, a band does not show this one.
        if faults.len() > 1 {
            faults.retain(|&fault| fault != Fault::KeepsFirstPath);
        }
        Model { search, prunes, faults, stands_for: fault, surprise }
    }

    /// Whether it finds the shortest solution, and its expansions are bounded by theory and not only by trial.
    pub fn is_exact(&self) -> bool {
        self.search.has_unavoidable_nodes()
    }

    /// Whether it expands each state at most once, as the textbook's graph search does.
    pub fn is_graph_search(&self) -> bool {
        self.prunes == DUPLICATE_RULES[0].0
    }

    /// Whether it is the textbook's A* with one of the textbook's two heuristics, or with the one that was asked for.
    pub(super) fn is_common(&self) -> bool {
        self.is_exact() && self.faults.is_empty() && self.is_graph_search() && self.surprise <= 1
    }

    /// Whether it expands a state again that it has reached by no shorter path.
    pub fn may_repeat_boards(&self) -> bool {
        self.search.prune == Prune::ClosedUnchecked || !self.search.prune.detects_duplicates()
    }

    /// Whether its bands are wide, or those of a sound search, so that only a longer solution speaks for it.
    pub(super) fn needs_longer_solution(&self) -> bool {
        let is_first_path_alone = self.faults == [Fault::KeepsFirstPath];
        self.search.kind == Some(Kind::Greedy)
            || self.search.weight != Decimal::ONE
            || is_first_path_alone
    }

    /// The same search with linear conflicts that count pairs, which seldom leaves its bands and so has none of its own.
    pub fn near_miss(&self) -> Option<Search> {
        let has_conflicts = self.search.heuristic.to_string() == "linear-conflict";
        has_conflicts.then(|| Search {
            heuristic: Heuristic::built_in("linear-conflict-pairs"),
            ..self.search.clone()
        })
    }

    /// The searches whose counts span its band.
    pub(super) fn probes(&self) -> Vec<Search> {
        let rules = match self.search.has_estimates_in_keys() {
            // All the nodes of one key have the same g.
            false => &["fifo"][..],
            true if self.is_exact() && self.is_graph_search() => &EXTREME_TIES[1..],
            true if self.is_exact() => &EXTREME_TIES,
            true => &MORE_TIES,
        };
        let mut probes = Vec::new();
        for &prune in self.prunes {
            let with_ties = |rule: &&str| Search {
                prune,
                ties: rule.parse().expect("it is a constant"),
                ..self.search.clone()
            };
            probes.extend(rules.iter().map(with_ties));
        }
        // Without a heuristic, a test of each child saves a whole layer.
        if !self.search.has_estimates_in_keys() {
            probes.push(Search { test: GoalTest::Child, ..probes[0].clone() });
        }
        probes
    }
}
