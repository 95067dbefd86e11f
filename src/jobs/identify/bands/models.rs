//! The searches that a program may be, each with all its ways to break ties.

use crate::heuristic::Heuristic;
use crate::jobs::identify::Fault;
use crate::jobs::identify::inquiry::faults_of;
use crate::search::{Decimal, GoalTest, Kind, Prune, Search};

/// The heuristics of correct programs, and of mistaken ones. The numbers say how rare each is, in bits. They are judgements.
const SOUND_HEURISTICS: [(&str, u32); 5] = [
    ("manhattan", 0),
    ("misplaced", 1),
    ("linear-conflict", 4),
    ("euclidean", 4),
    ("row-column", 7),
];
const MISTAKEN_HEURISTICS: [(&str, u32); 2] =
    [("manhattan-with-blank", 2), ("misplaced-with-blank", 4)];
/// The ways to deal with duplicates, in groups whose counts are alike. The first expands the fewest nodes.
const DUPLICATE_RULES: [(&[Prune], u32); 5] = [
    (&[Prune::Improve, Prune::Closed], 0),
    (&[Prune::ClosedUnchecked, Prune::ImproveUnchecked], 1),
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
    /// What a program may be that was meant as `asked`, in groups that differ only in their prune rules. There are none
    /// unless it is a best-first search of the textbook.
    pub(super) fn all(asked: Option<&Search>) -> Vec<Vec<Model>> {
        if asked.is_some_and(|asked| asked.limit.is_some() || asked.is_batched()) {
            return Vec::new();
        }
        let blame = |fault| asked.map(|_| fault);
        let with =
            |base: &Search, heuristics: &[(&str, u32)], fault: Option<Fault>, surprise: u32| {
                let group = |&(name, own): &(&str, u32)| {
                    Model::group(
                        Search { heuristic: Heuristic::built_in(name), ..base.clone() },
                        fault,
                        surprise + own,
                    )
                };
                heuristics.iter().map(group).collect::<Vec<_>>()
            };
        let usual = &SOUND_HEURISTICS[..2];
        let base = asked.map_or(Search::new(Kind::AStar), |asked| Search {
            test: GoalTest::Removal,
            ..asked.clone()
        });
        let mut groups = Vec::new();
        match base.kind {
            Some(Kind::Bfs | Kind::Ucs) => {
                return vec![Model::group(Search::new(Kind::Ucs), None, 0)];
            }
            Some(Kind::AStar | Kind::Greedy) => {
                groups.extend(with(&base, &SOUND_HEURISTICS, None, 0))
            }
            _ => return groups,
        }
        if groups.iter().all(|group| !group[0].search.heuristic.is_same_as(&base.heuristic)) {
            groups.insert(0, Model::group(base.clone(), None, 0));
        }
        if base.kind == Some(Kind::AStar) {
            groups.extend(with(&base, &MISTAKEN_HEURISTICS, None, 0));
            groups.push(Model::group(Search::new(Kind::Ucs), blame(Fault::IgnoresH), 2));
            groups.extend(with(&Search::new(Kind::Greedy), usual, blame(Fault::IgnoresG), 1));
        }
        if base.kind == Some(Kind::AStar) && base.weight == Decimal::ONE {
            let doubled: Search = "astar:weight=2".parse().expect("it is a constant");
            groups.extend(with(&doubled, usual, blame(Fault::Overestimates), 4));
            let first_path = |&(name, surprise): &(&str, u32)| {
                let search = Search { heuristic: Heuristic::built_in(name), ..base.clone() };
                vec![Model::new(search, &[Prune::Seen], None, surprise + 2)]
            };
            groups.extend(usual.iter().map(first_path));
        }
        groups
    }

    /// The first of each group, for a program that may have been meant as A*.
    pub fn one_of_each_kind(asked: &Search) -> impl Iterator<Item = Model> {
        let groups = Model::all(Some(asked).filter(|asked| asked.kind == Some(Kind::AStar)));
        groups.into_iter().filter_map(|group| group.into_iter().next())
    }

    fn group(search: Search, fault: Option<Fault>, surprise: u32) -> Vec<Model> {
        // Greedy search that keeps no record of states goes round in circles.
        let ends = |(prunes, _): &&(&[Prune], u32)| {
            search.kind != Some(Kind::Greedy) || prunes[0].detects_duplicates()
        };
        let model =
            |&(prunes, own): &(_, u32)| Model::new(search.clone(), prunes, fault, surprise + own);
        DUPLICATE_RULES.iter().filter(ends).map(model).collect()
    }

    fn new(search: Search, prunes: &'static [Prune], fault: Option<Fault>, surprise: u32) -> Model {
        let search = Search { prune: prunes[0], ..search };
        let mut faults = faults_of(&search);
        // Whether its solutions are too long is for its answers to show.
        faults.retain(|&fault| fault != Fault::NotOptimal);
        faults.extend(fault);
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

    /// Whether it expands a state again that it has reached by no shorter path.
    pub fn may_repeat_boards(&self) -> bool {
        self.search.prune == Prune::ClosedUnchecked || !self.search.prune.detects_duplicates()
    }

    /// Whether it is a mistake whose counts can stay within the bands of the textbook's search.
    pub fn is_near_miss(&self) -> bool {
        self.faults.iter().any(|fault| matches!(fault, Fault::CountsBlank | Fault::KeepsFirstPath))
    }

    /// The searches whose counts span its band.
    pub(super) fn probes(&self) -> Vec<Search> {
        let rules = if self.is_exact() { &EXTREME_TIES[..] } else { &MORE_TIES };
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
            probes.push(Search { test: GoalTest::Child, ..self.search.clone() });
        }
        probes
    }
}
