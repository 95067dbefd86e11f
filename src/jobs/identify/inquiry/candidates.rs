//! The conventions that are tried, and how likely each is before any count is seen.

use crate::heuristic::Heuristic;
use crate::jobs::identify::Fault;
use crate::rank::unrank;
use crate::search::{
    Decimal, Evaluation, Family, GoalTest, Key, Prune, Search, Selection, TieBreak, TieLead,
    TieRule, presets,
};
use crate::tiles::Move;

/// A search that keeps no record of states runs until it has passed the count, and so do depth limits,
/// which multiply the conventions besides. Above this count, fewer of those are tried.
pub(super) const SMALL_COUNT: u128 = 10_000;
const MAX_DEPTH_LIMIT: u32 = 20;

/// The heuristics that courses use, likeliest first, each with its surprise.
const HEURISTICS: [(&str, u32); 6] = [
    ("manhattan", 0),
    ("misplaced", 2),
    ("manhattan-with-blank", 3),
    ("misplaced-with-blank", 4),
    ("linear-conflict", 5),
    ("linear-conflict-pairs", 6),
];
/// The orders that programs mostly list their moves in, and for a stack their reverses.
const USUAL_ORDERS: [&str; 9] =
    ["UDLR", "LRUD", "LURD", "URDL", "ULRD", "ULDR", "RDLU", "RLDU", "DURL"];

/// A spec, with the keys that it leaves free.
#[derive(Clone)]
pub(crate) struct Template {
    pub base: Search,
    pub fixed: Vec<Key>,
    /// What it says of a program that it fits, where another algorithm was meant.
    pub fault: Option<Fault>,
    /// Whether a best-first search is tried only with the usual orders, and tests its children only under the simple tie rules.
    pub is_brief: bool,
}

impl Template {
    pub fn new(base: Search, fixed: Vec<Key>, fault: Option<Fault>) -> Template {
        Template { base, fixed, fault, is_brief: false }
    }

    fn is_free(&self, key: Key) -> bool {
        self.base.algorithm.keys.contains(&key) && !self.fixed.contains(&key)
    }

    /// A batch for each heuristic, with every setting of the free keys that is worth trying for counts
    /// up to `largest`. Those that differ only in `test` come together, `child` first.
    pub(super) fn batches(&self, own: &[Heuristic], largest: u128) -> Vec<Vec<Search>> {
        let mut heuristics = vec![self.base.heuristic.clone()];
        if self.is_free(Key::Heuristic) {
            let usual = HEURISTICS
                .iter()
                .filter(|(built_in, _)| own.iter().all(|own| own.to_string() != *built_in));
            heuristics = own
                .iter()
                .cloned()
                .chain(usual.map(|(built_in, _)| Heuristic::built_in(built_in)))
                .collect();
        }
        let batch = |heuristic| {
            let mut searches = vec![Search { heuristic, ..self.base.clone() }];
            searches = self
                .vary(searches, Key::Order, &all_orders(), |search, order| search.order = order);
            searches = self.vary(searches, Key::Prune, &prunes(&self.base), |search, prune| {
                search.prune = prune
            });
            searches = self.vary(searches, Key::Ties, &tie_rules(&self.base), |search, ties| {
                search.ties = ties
            });
            let tests = [GoalTest::Child, GoalTest::Batch, GoalTest::Removal];
            searches = self.vary(searches, Key::Test, &tests, |search, test| search.test = test);
            searches.retain(|search| self.is_worth_trying(search, largest));
            searches
        };
        let mut batches: Vec<_> = heuristics.into_iter().map(batch).collect();
        let limited_presets = presets().into_iter().map(|preset| preset.search).filter(|search| {
            search.limit.is_some()
                && self.base.limit.is_none()
                && search.algorithm == self.base.algorithm
                && self.fixed.iter().all(|&key| search.value(key) == self.base.value(key))
        });
        batches[0].extend(limited_presets);
        batches
    }

    /// The same under each depth limit, if it is a depth-first search that sets none.
    pub(super) fn with_depth_limits(&self, largest: u128) -> Vec<Search> {
        let is_depth_first =
            matches!(self.base.algorithm.family, Family::Frontier(Selection::Newest));
        if !is_depth_first || !self.is_free(Key::Limit) || largest > SMALL_COUNT {
            return Vec::new();
        }
        let mut unlimited = self.batches(&[], largest).concat();
        unlimited.retain(|search| {
            search.limit.is_none() && (search.prune != Prune::None || !self.is_free(Key::Prune))
        });
        let with_limit = |limit| {
            unlimited.iter().map(move |search| Search { limit: Some(limit), ..search.clone() })
        };
        (1..=MAX_DEPTH_LIMIT).flat_map(with_limit).collect()
    }

    fn vary<T: Copy>(
        &self,
        searches: Vec<Search>,
        key: Key,
        values: &[T],
        set: fn(&mut Search, T),
    ) -> Vec<Search> {
        if !self.is_free(key) {
            return searches;
        }
        let mut varied = Vec::new();
        for search in searches {
            for &value in values {
                let mut search = search.clone();
                set(&mut search, value);
                varied.push(search);
            }
        }
        varied
    }

    /// Leaves out what is both rare and slow, unless the spec asks for it.
    fn is_worth_trying(&self, search: &Search, largest: u128) -> bool {
        let has_rare_test = search.test != GoalTest::Removal && search.ties.simple().is_none();
        if self.is_brief
            && self.is_free(Key::Ties)
            && (usual_place(&search.order).is_none() || has_rare_test)
        {
            return false;
        }
        let is_large_tree =
            largest > SMALL_COUNT && !search.prune.detects_duplicates() && self.is_free(Key::Prune);
        // Greedy search with no check at all ends early or circles.
        if is_large_tree
            && search.prune == Prune::None
            && search.algorithm.ranking() == Some(Evaluation::Estimate)
        {
            return false;
        }
        // So does depth-first search that looks no further back than the parent.
        let is_depth_first = matches!(search.algorithm.family, Family::Frontier(Selection::Newest));
        if is_large_tree && is_depth_first && search.prune != Prune::Path && search.limit.is_none()
        {
            return false;
        }
        if !self.is_free(Key::Ties) || search.ties.simple().is_some() {
            return true;
        }
        if search.test != GoalTest::Removal && self.is_free(Key::Test) {
            return search.ties.lead.is_none() && !is_large_tree;
        }
        !is_large_tree || (search.prune == Prune::Parent && search.ties.last == TieBreak::Java)
    }
}

/// The usual ones first.
fn all_orders() -> Vec<[Move; 4]> {
    let order = |rank| {
        let places = unrank(Move::ALL.len(), rank).expect("four moves have 24 orders");
        std::array::from_fn(|place| Move::ALL[usize::from(places[place])])
    };
    let mut orders: Vec<[Move; 4]> = (0..24).map(order).collect();
    orders.sort_by_key(|order| usual_place(order).unwrap_or(USUAL_ORDERS.len()));
    orders
}

fn usual_place(order: &[Move; 4]) -> Option<usize> {
    USUAL_ORDERS.iter().position(|usual| usual.chars().eq(order.map(Move::letter)))
}

/// Those that are not, by their definitions, the same as an earlier one.
fn prunes(search: &Search) -> Vec<Prune> {
    let is_distinct = |prune: &Prune| match prune {
        Prune::Replace => {
            matches!(search.algorithm.ranking(), Some(Evaluation::Cost | Evaluation::Expression))
        }
        Prune::ImproveUnchecked | Prune::ImproveClosed => {
            search.algorithm.ranking().is_some() && search.algorithm.is_informed()
        }
        _ => true,
    };
    search.algorithm.prunes().iter().copied().filter(is_distinct).collect()
}

/// Likewise. `cpp` is `heapq`, and `algs4` is `java`.
fn tie_rules(search: &Search) -> Vec<TieRule> {
    let has_g = search.algorithm.measure() != Evaluation::Estimate;
    let has_h = search.algorithm.is_informed() || !search.algorithm.keys.contains(&Key::Prune);
    let leads = [(None, true), (Some(TieLead::LowH), has_g && has_h), (Some(TieLead::LowG), has_h)];
    let mut rules = vec![TieRule::DEEP, TieRule { lead: None, last: TieBreak::Lifo }];
    for (lead, _) in leads.into_iter().filter(|&(_, is_distinct)| is_distinct) {
        rules.extend(
            [TieBreak::Fifo, TieBreak::Board, TieBreak::Heapq, TieBreak::Java, TieBreak::Libcxx]
                .map(|last| TieRule { lead, last }),
        );
    }
    rules
}

/// How rare such a program is, in bits. These are judgements, and only order the conventions that fit.
pub(super) fn surprise(search: &Search) -> u32 {
    let order = if usual_place(&search.order).is_some() { 0 } else { 2 };
    let name = search.heuristic.to_string();
    let heuristic = HEURISTICS
        .iter()
        .find(|(built_in, _)| *built_in == name)
        .map_or(0, |&(_, surprise)| surprise);
    let prune = match search.prune {
        prune if prune == search.algorithm.prune => 0,
        Prune::Seen | Prune::Improve | Prune::Closed | Prune::Late | Prune::ImproveUnchecked => 1,
        Prune::Parent | Prune::ClosedUnchecked | Prune::ImproveClosed | Prune::Replace => 2,
        Prune::None | Prune::Path => 4,
    };
    let ties = match (search.ties.lead, search.ties.canonical().last) {
        _ if !search.algorithm.keys.contains(&Key::Ties) => 0,
        (None, TieBreak::Lifo) => 3,
        (None, TieBreak::Libcxx) => 1,
        (None, _) | (Some(TieLead::LowG), TieBreak::Board) => 0,
        (Some(_), _) => 2,
    };
    let test = match search.test {
        test if test == search.algorithm.test => 0,
        GoalTest::Child if search.algorithm.ranking().is_none() => 1,
        _ => 4,
    };
    order + heuristic + prune + ties + test + if search.limit.is_some() { 5 } else { 0 }
}

/// The mistakes that a search makes by its very keys, if its algorithm is one that promises the shortest
/// solution.
pub(crate) fn faults_of(search: &Search) -> Vec<Fault> {
    let mut faults = Vec::new();
    let is_named =
        |name: &str| search.heuristic.parts().iter().any(|part| part.to_string() == name);
    if is_named("manhattan-with-blank") || is_named("misplaced-with-blank") {
        faults.push(Fault::CountsBlank);
    }
    if is_named("linear-conflict-pairs") {
        faults.push(Fault::CountsPairs);
    }
    if !search.algorithm.promises_shortest() {
        return faults;
    }
    // Nothing is known of a user's own heuristic, and a weight is a choice.
    if search.heuristic.is_built_in() && !search.heuristic.properties().is_admissible {
        faults.push(Fault::Overestimates);
    }
    let is_guided = search.algorithm.ranking().is_some() && search.has_estimates_in_keys();
    // Of a state's parents, a consistent heuristic never gives a deeper one a lower key.
    let is_first_path_shortest =
        search.ties.lead == Some(TieLead::LowG) && search.heuristic.properties().is_consistent;
    let keeps_first_path = search.prune == Prune::Seen && !is_first_path_shortest;
    if is_guided && keeps_first_path && search.weight == Decimal::ONE {
        faults.extend([Fault::KeepsFirstPath, Fault::NotOptimal]);
    }
    faults
}
