//! A search written in full: `ALGORITHM[:key=value,...]`.

use super::presets;
use super::weight::Weight;
use crate::error::{Error, Result, bad_input, excerpt, unknown_name};
use crate::heuristic::{Heuristic, Name};
use crate::keywords::keywords;
use crate::puzzle::{Move, Shape, letters};
use std::fmt;
use std::str::FromStr;

keywords! {
    Algorithm, "search":
    Bfs = "bfs", Dfs = "dfs", Astar = "astar", Greedy = "greedy",
    Iddfs = "iddfs", Idastar = "idastar", Bibfs = "bibfs",
}
keywords! {
    Key, "key":
    Order = "order", Prune = "prune", Test = "test", Limit = "limit",
    Heuristic = "h", Weight = "weight", Ties = "ties",
}
keywords! {
    Prune, "prune rule":
    None = "none", Parent = "parent", Path = "path",
    Seen = "seen", Improve = "improve", Closed = "closed",
}
keywords! { GoalTest, "goal test": Removal = "removal", Child = "child", Batch = "batch" }
keywords! { Ties, "tie rule": Deep = "deep", Fifo = "fifo", Lifo = "lifo" }

impl Algorithm {
    pub fn keys(self) -> &'static [Key] {
        use Key::*;
        match self {
            Algorithm::Bfs | Algorithm::Dfs => &[Order, Prune, Test, Limit],
            Algorithm::Astar => &[Order, Prune, Test, Limit, Heuristic, Weight, Ties],
            Algorithm::Greedy => &[Order, Prune, Test, Limit, Heuristic, Ties],
            Algorithm::Iddfs => &[Order, Prune],
            Algorithm::Idastar => &[Order, Prune, Heuristic, Weight],
            Algorithm::Bibfs => &[Order],
        }
    }

    /// As it opens a sentence.
    pub fn full_name(self) -> &'static str {
        match self {
            Algorithm::Bfs => "Breadth-first search",
            Algorithm::Dfs => "Depth-first search",
            Algorithm::Astar => "A* search",
            Algorithm::Greedy => "Greedy best-first search",
            Algorithm::Iddfs => "Iterative-deepening depth-first search",
            Algorithm::Idastar => "Iterative-deepening A*",
            Algorithm::Bibfs => "Bidirectional breadth-first search",
        }
    }

    pub fn deepens(self) -> bool {
        matches!(self, Algorithm::Iddfs | Algorithm::Idastar)
    }

    pub fn is_informed(self) -> bool {
        self.keys().contains(&Key::Heuristic)
    }
}

impl Prune {
    /// Whether the search keeps a record of every state that it meets.
    pub fn detects_duplicates(self) -> bool {
        matches!(self, Prune::Seen | Prune::Improve | Prune::Closed)
    }
}

/// An algorithm with every convention that bears on its node counts.
///
/// It parses from a preset's name or from `ALGORITHM[:key=value,...]`, and prints in full. The
/// algorithms are `bfs`, `dfs`, `astar`, `greedy`, `iddfs`, `idastar` and `bibfs`, and the keys
/// `order`, `prune`, `test`, `limit`, `h`, `weight` and `ties`; docs/searches.md defines them.
///
/// ```
/// let search: slidespace::Search = "astar:ties=fifo".parse()?;
/// assert_eq!(
///     search.to_string(),
///     "astar:order=LURD,prune=improve,test=removal,h=manhattan,weight=1,ties=fifo"
/// );
/// # Ok::<(), slidespace::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    pub(crate) algorithm: Algorithm,
    pub(crate) order: [Move; 4],
    pub(crate) prune: Prune,
    pub(crate) test: GoalTest,
    pub(crate) limit: Option<u32>,
    pub(crate) heuristic: Heuristic,
    pub(crate) weight: Weight,
    pub(crate) ties: Ties,
}

impl Search {
    pub(crate) fn new(algorithm: Algorithm) -> Search {
        Search {
            algorithm,
            order: [Move::Left, Move::Up, Move::Right, Move::Down],
            prune: match algorithm {
                Algorithm::Bfs | Algorithm::Bibfs => Prune::Seen,
                Algorithm::Dfs | Algorithm::Greedy => Prune::Closed,
                Algorithm::Astar => Prune::Improve,
                Algorithm::Iddfs | Algorithm::Idastar => Prune::Parent,
            },
            test: if algorithm == Algorithm::Bibfs { GoalTest::Child } else { GoalTest::Removal },
            limit: None,
            heuristic: Heuristic::named(if algorithm.is_informed() {
                Name::Manhattan
            } else {
                Name::Zero
            }),
            weight: Weight::ONE,
            ties: Ties::Deep,
        }
    }

    /// The same search with another heuristic. Fails if the algorithm uses none.
    pub fn with_heuristic(self, heuristic: Heuristic) -> Result<Search> {
        self.require_key(Key::Heuristic)?;
        Ok(Search { heuristic, ..self })
    }

    fn require_key(&self, key: Key) -> Result<()> {
        let keys = self.algorithm.keys();
        if keys.contains(&key) {
            return Ok(());
        }
        let keys: Vec<_> = keys.iter().map(Key::to_string).collect();
        Err(bad_input!(
            "{key} does not apply to {}, which takes {}",
            self.algorithm,
            keys.join(", ")
        ))
    }

    fn set(&mut self, key: Key, value: &str) -> Result<()> {
        self.require_key(key)?;
        match key {
            Key::Order => self.order = parse_order(value)?,
            Key::Prune => self.prune = value.parse()?,
            Key::Test => self.test = value.parse()?,
            Key::Limit => {
                let wrong =
                    |_| bad_input!("limit must be a number of moves, not '{}'", excerpt(value));
                self.limit = Some(value.parse().map_err(wrong)?);
            }
            Key::Heuristic => self.heuristic = value.parse()?,
            Key::Weight => self.weight = value.parse()?,
            Key::Ties => self.ties = value.parse()?,
        }
        if self.algorithm.deepens() && self.prune.detects_duplicates() {
            return Err(bad_input!(
                "{} takes prune=none, parent or path, not {}",
                self.algorithm,
                self.prune
            ));
        }
        Ok(())
    }

    pub(crate) fn value(&self, key: Key) -> Option<String> {
        Some(match key {
            Key::Order => letters(&self.order),
            Key::Prune => self.prune.to_string(),
            Key::Test => self.test.to_string(),
            Key::Limit => self.limit?.to_string(),
            Key::Heuristic => self.heuristic.to_string(),
            Key::Weight => self.weight.to_string(),
            Key::Ties => self.ties.to_string(),
        })
    }

    /// Reads a spec or preset, and says which keys the text itself set.
    pub(crate) fn parse_with_keys(text: &str) -> Result<(Search, Vec<Key>)> {
        let (name, settings) = text.split_once(':').unwrap_or((text, ""));
        let name = name.trim().to_ascii_lowercase().replace("a*", "astar");
        let (mut search, mut keys) = match presets().find(|it| it.name == name) {
            Some(preset) => Search::parse_with_keys(preset.spec)?,
            None => {
                let algorithm = name.parse().map_err(|_| {
                    let names = Algorithm::WORDS.iter().copied().chain(presets().map(|it| it.name));
                    unknown_name("search", &name, &names.collect::<Vec<_>>())
                })?;
                (Search::new(algorithm), Vec::new())
            }
        };
        let inherited = keys.len();
        for setting in settings.split(',').filter(|it| !it.trim().is_empty()) {
            let Some((key, value)) = setting.split_once('=') else {
                return Err(bad_input!("'{}' is not key=value", excerpt(setting)));
            };
            let key = key.parse()?;
            if keys[inherited..].contains(&key) {
                return Err(bad_input!("{key} is given twice"));
            }
            search.set(key, value.trim())?;
            keys.push(key);
        }
        if search.algorithm == Algorithm::Dfs
            && search.limit.is_some()
            && !keys.contains(&Key::Prune)
        {
            search.prune = Prune::Parent;
        }
        Ok((search, keys))
    }

    /// The shortest spec that means this search.
    pub(crate) fn brief(&self) -> String {
        let mut usual = Search::new(self.algorithm);
        if self.algorithm == Algorithm::Dfs && self.limit.is_some() {
            usual.prune = Prune::Parent;
        }
        self.spec(|key| self.value(key) != usual.value(key))
    }

    fn spec(&self, wanted: impl Fn(Key) -> bool) -> String {
        let keys = self.algorithm.keys().iter().filter(|&&key| wanted(key));
        let settings: Vec<_> =
            keys.filter_map(|&key| Some(format!("{key}={}", self.value(key)?))).collect();
        let colon = if settings.is_empty() { "" } else { ":" };
        format!("{}{colon}{}", self.algorithm, settings.join(","))
    }

    /// Whether the search would make the same moves were the tiles relabelled.
    pub(crate) fn is_blind(&self) -> bool {
        let unguided = self.heuristic.name() == Some(Name::Zero) || self.weight.numerator == 0;
        unguided && self.algorithm != Algorithm::Bibfs
    }

    /// Whether its nodes are all the walks from the start, in an order that can be counted.
    pub(crate) fn counts_walks(&self) -> bool {
        matches!(self.algorithm, Algorithm::Bfs | Algorithm::Iddfs)
            && matches!(self.prune, Prune::None | Prune::Parent)
    }

    /// Whether it is an A* that expands every node with f below the optimum, whatever its ties.
    pub(crate) fn has_unavoidable_nodes(&self) -> bool {
        self.algorithm == Algorithm::Astar
            && self.heuristic.is_known_consistent()
            && (self.weight, self.limit) == (Weight::ONE, None)
            && self.prune != Prune::Seen
            && (self.test == GoalTest::Removal || self.is_zero_only_at_goal())
    }

    fn is_zero_only_at_goal(&self) -> bool {
        self.heuristic.name().is_some_and(|it| it != Name::Zero)
    }

    /// The node limit when none is given: lower where memory grows with every node.
    pub(crate) fn default_max_nodes(&self, shape: Shape) -> u64 {
        let tree = !self.prune.detects_duplicates();
        let keeps_one_path = self.algorithm.deepens()
            || (self.algorithm == Algorithm::Dfs && self.limit.is_some() && tree);
        if keeps_one_path || (!tree && shape.cells() <= 12) { 1_000_000_000 } else { 10_000_000 }
    }
}

fn parse_order(text: &str) -> Result<[Move; 4]> {
    let moves: Option<Vec<_>> = text.chars().take(5).map(Move::from_letter).collect();
    let order = moves.and_then(|it| <[Move; 4]>::try_from(it).ok());
    order.filter(|order| Move::ALL.iter().all(|it| order.contains(it))).ok_or_else(|| {
        bad_input!("order must have each of L, U, R and D once, not '{}'", excerpt(text))
    })
}

impl FromStr for Search {
    type Err = Error;

    fn from_str(text: &str) -> Result<Search> {
        Search::parse_with_keys(text).map(|(search, _)| search)
    }
}

impl fmt::Display for Search {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.spec(|_| true))
    }
}
