//! A search written in full: `ALGORITHM[:key=value,...]`.

mod bound;
mod builder;
mod decimal;
mod expression;
mod parameters;
mod presets;
mod properties;
mod series;
mod ties;

pub(crate) use bound::SuboptimalityBound;
pub use builder::Parameter;
pub(crate) use decimal::Decimal;
pub(crate) use expression::{Expression, Variables};
pub use presets::{Preset, presets};
pub(crate) use properties::Tie;
pub(crate) use series::in_series;
pub use ties::{TieBreak, TieLead};
pub(crate) use ties::{TieRule, Ties};

use super::algorithms::{self, Definition};
use super::{ALGORITHMS, Algorithm, Kind};
use crate::error::{Error, Result, bad_input, unknown_among};
use crate::heuristic::{Heuristic, InformedProblem, require_distinct_names};
use crate::keywords::keywords;
use crate::text::{excerpt, is_unprintable};
use crate::tiles::{Move, letters};
use parameters::{
    MAX_BREEDING, MAX_COUNT, Parameters, parse_chance, parse_decrement, parse_weight, parse_whole,
};
use presets::preset_texts;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

const MAX_NAME_CHARACTERS: usize = 60;

keywords! {
    pub(crate) Key, "key":
    Order = "order", Prune = "prune", Test = "test", Limit = "limit",
    Heuristic = "h", Weight = "weight", Ties = "ties",
    Nodes = "nodes", Width = "width", Sideways = "sideways",
    Steps = "steps", Temperature = "temperature",
    Population = "population", Generations = "generations", Genes = "genes", Mutation = "mutation",
    Priority = "f", Batch = "batch", Decrement = "decrement",
    Seed = "seed", Name = "name",
}
keywords! {
    /// Which children a search refuses to queue, and which nodes it drops.
    pub Prune, "prune rule":
    None = "none", Parent = "parent", Path = "path",
    Seen = "seen", Improve = "improve", Closed = "closed",
    Late = "late", ClosedUnchecked = "closed-unchecked", ImproveUnchecked = "improve-unchecked",
    ImproveClosed = "improve-closed", Replace = "replace",
}
keywords! {
    /// When a node is tested for the goal.
    pub GoalTest, "goal test": Removal = "removal", Child = "child", Batch = "batch"
}

impl Prune {
    /// Whether the search keeps a record of every state that it meets.
    pub(crate) fn detects_duplicates(self) -> bool {
        !matches!(self, Prune::None | Prune::Parent | Prune::Path)
    }

    /// Whether it asks if a state is reached at a lower g than before.
    pub(crate) fn compares_costs(self) -> bool {
        matches!(
            self,
            Prune::Improve | Prune::ImproveUnchecked | Prune::ImproveClosed | Prune::Replace
        )
    }

    /// Whether that record is of the states expanded alone, and not of each state's lowest g.
    pub(crate) fn marks_on_expansion(self) -> bool {
        matches!(self, Prune::Closed | Prune::Late | Prune::ClosedUnchecked)
    }
}

/// An algorithm with every convention that bears on its node counts.
///
/// It is built from a [`Kind`], or parses from a preset's name or from `ALGORITHM[:key=value,...]`, and prints in full. The
/// algorithms, such as `bfs`, `astar` and `idastar`, and their keys are defined in docs/searches.md.
///
/// ```
/// use slidespace::search::{Kind, Search, TieBreak};
///
/// let search = Search::new(Kind::AStar).ties(None, TieBreak::Fifo)?;
/// assert_eq!(search.to_string(), "astar:ties=fifo".parse::<Search>()?.to_string());
/// assert_eq!(
///     search.to_string(),
///     "astar:order=LURD,prune=improve,test=removal,h=manhattan,weight=1,ties=fifo"
/// );
/// # Ok::<(), slidespace::Error>(())
/// ```
#[derive(Clone)]
pub struct Search {
    pub(crate) algorithm: &'static Definition,
    /// One of these two says what runs it.
    pub(crate) kind: Option<Kind>,
    pub(crate) custom: Option<Arc<dyn Algorithm<InformedProblem>>>,
    pub(crate) order: [Move; 4],
    /// False on a puzzle whose moves are no directions. Its spec then has no `order`.
    pub(crate) has_order: bool,
    pub(crate) prune: Prune,
    pub(crate) test: GoalTest,
    pub(crate) limit: Option<u32>,
    pub(crate) heuristic: Heuristic,
    pub(crate) weight: Decimal,
    /// The priority of a search that goes by an expression.
    pub(crate) expression: Option<Expression>,
    pub(crate) ties: TieRule,
    pub(crate) parameters: Parameters,
    /// Its label in tables and figures, if it was given one.
    pub(crate) name: Option<Arc<str>>,
    /// The text that it was read from, unless it has been changed since.
    pub(crate) written: Option<Arc<str>>,
}

impl Search {
    /// A built-in algorithm with all its defaults.
    pub fn new(kind: Kind) -> Search {
        Search { kind: Some(kind), ..Search::with_defaults(&ALGORITHMS[kind as usize]) }
    }

    /// An algorithm of your own, for [`Compare`](crate::Compare) or [`SearchJob`](crate::SearchJob). Its heuristic
    /// is Manhattan distance, unless [`Search::with_heuristic`] gives it another.
    pub fn custom(algorithm: impl Algorithm<InformedProblem> + 'static) -> Search {
        let named = Search::only_named(&algorithm.name());
        Search { custom: Some(Arc::new(algorithm)), ..named }
    }

    /// What a summary shows for an algorithm that is not at hand.
    pub(crate) fn only_named(name: &str) -> Search {
        Search { name: Some(name.into()), ..Search::with_defaults(&algorithms::CUSTOM) }
    }

    /// What stands for a user's solver among the searches of a comparison.
    pub(crate) fn of_solver(name: &str) -> Result<Search> {
        Search::with_defaults(&algorithms::SOLVER).named(name)
    }

    pub(crate) fn is_solver(&self) -> bool {
        *self.algorithm == algorithms::SOLVER
    }

    fn with_defaults(algorithm: &'static Definition) -> Search {
        let heuristic = if algorithm.is_informed() { "manhattan" } else { "zero" };
        Search {
            algorithm,
            kind: None,
            custom: None,
            order: [Move::Left, Move::Up, Move::Right, Move::Down],
            has_order: true,
            prune: algorithm.prune,
            test: algorithm.test,
            limit: None,
            heuristic: Heuristic::built_in(heuristic),
            weight: Decimal::ONE,
            expression: algorithm
                .expression
                .map(|text| text.parse().expect("a test runs every algorithm")),
            ties: TieRule::DEEP,
            parameters: Parameters::DEFAULT,
            name: None,
            written: None,
        }
    }

    /// The prune rule that it has when its spec names none.
    pub(super) fn default_prune(&self) -> Prune {
        self.limit.and(self.algorithm.prune_under_limit).unwrap_or(self.algorithm.prune)
    }

    /// A copy that holds none of its heuristic's tables, for a result that may be kept for long.
    pub(crate) fn unprepared(&self) -> Search {
        Search { heuristic: self.heuristic.unprepared(), ..self.clone() }
    }

    /// The same search with another heuristic.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] if the algorithm uses none.
    pub fn with_heuristic(self, heuristic: Heuristic) -> Result<Search> {
        self.require_key(Key::Heuristic)?;
        Ok(Search { heuristic, written: None, ..self })
    }

    fn require_key(&self, key: Key) -> Result<()> {
        let keys = self.algorithm.keys;
        if key == Key::Name || keys.contains(&key) {
            return Ok(());
        }
        let keys: Vec<_> = keys.iter().map(Key::to_string).collect();
        Err(bad_input!(
            "{key} does not apply to {}, which takes {}",
            self.algorithm,
            keys.join(", ")
        ))
    }

    pub(super) fn set(&mut self, key: Key, value: &str, own: &[Heuristic]) -> Result<()> {
        self.require_key(key)?;
        let parameters = &mut self.parameters;
        match key {
            Key::Order => self.order = parse_order(value)?,
            Key::Prune => self.prune = value.parse()?,
            Key::Test => self.test = value.parse()?,
            Key::Limit => {
                let wrong =
                    |_| bad_input!("limit must be a number of moves, not '{}'", excerpt(value));
                self.limit = Some(value.parse().map_err(wrong)?);
            }
            Key::Heuristic => self.heuristic = Heuristic::parse_with(value, own)?,
            Key::Weight => self.weight = parse_weight(self.algorithm, value)?,
            Key::Priority => self.expression = Some(value.parse()?),
            Key::Batch => parameters.batch = parse_whole(key, value, 1..=MAX_COUNT)?,
            Key::Decrement => parameters.decrement = parse_decrement(value)?,
            Key::Ties => self.ties = value.parse()?,
            Key::Nodes => parameters.nodes = parse_whole(key, value, 1..=MAX_COUNT)?,
            Key::Width => parameters.width = parse_whole(key, value, 1..=MAX_COUNT)?,
            Key::Sideways => parameters.sideways = parse_whole(key, value, 0..=MAX_COUNT)?,
            Key::Steps => parameters.steps = parse_whole(key, value, 0..=MAX_COUNT)?,
            Key::Temperature => parameters.temperature = Decimal::parse(key, value)?,
            Key::Population => parameters.population = parse_whole(key, value, 2..=MAX_BREEDING)?,
            Key::Generations => parameters.generations = parse_whole(key, value, 1..=MAX_COUNT)?,
            Key::Genes => parameters.genes = parse_whole(key, value, 1..=MAX_BREEDING)?,
            Key::Mutation => parameters.mutation = parse_chance(key, value)?,
            Key::Seed => parameters.seed = parse_whole(key, value, 0..=u64::MAX)?,
            Key::Name => self.name = Some(parse_name(value)?),
        }
        let prunes = self.algorithm.prunes();
        if !prunes.contains(&self.prune) {
            let mut words: Vec<_> = prunes.iter().map(Prune::to_string).collect();
            let last = words.pop().unwrap_or_default();
            return Err(bad_input!(
                "{} takes prune={} or {last}, not {}",
                self.algorithm,
                words.join(", "),
                self.prune
            ));
        }
        Ok(())
    }

    pub(crate) fn value(&self, key: Key) -> Option<String> {
        Some(match key {
            Key::Order => self.has_order.then(|| letters(&self.order))?,
            Key::Prune => self.prune.to_string(),
            Key::Test => self.test.to_string(),
            Key::Limit => self.limit?.to_string(),
            Key::Heuristic => self.heuristic.to_string(),
            Key::Weight => self.weight.to_string(),
            Key::Priority => self.expression.as_ref()?.to_string(),
            // The spec of a plain A* does not mention it.
            Key::Batch => self.is_batched().then(|| self.parameters.batch.to_string())?,
            Key::Decrement => self.parameters.decrement.to_string(),
            Key::Ties => self.ties.to_string(),
            Key::Nodes => self.parameters.nodes.to_string(),
            Key::Width => self.parameters.width.to_string(),
            Key::Sideways => self.parameters.sideways.to_string(),
            Key::Steps => self.parameters.steps.to_string(),
            Key::Temperature => self.parameters.temperature.to_string(),
            Key::Population => self.parameters.population.to_string(),
            Key::Generations => self.parameters.generations.to_string(),
            Key::Genes => self.parameters.genes.to_string(),
            Key::Mutation => self.parameters.mutation.to_string(),
            Key::Seed => self.parameters.seed.to_string(),
            Key::Name => self.name.as_deref()?.into(),
        })
    }

    /// Reads a spec in which `h=` may name any of your `own` heuristics, alone or within `max`.
    ///
    /// ```
    /// use slidespace::{Heuristic, Search};
    ///
    /// let own = [Heuristic::custom("mine", |board, goal| u32::from(board != goal))];
    /// let search = Search::parse_with("greedy:h=max(mine,manhattan)", &own)?;
    /// assert!(search.to_string().contains("h=max(mine,manhattan)"));
    /// # Ok::<(), slidespace::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Input`] if the spec is bad, or if one of `own` has a name that is taken, or that is
    /// not a word of up to 40 letters, digits, `-`, `_` and `.`.
    pub fn parse_with(text: &str, own: &[Heuristic]) -> Result<Search> {
        Search::parse_with_keys(text, own).map(|(search, _)| search)
    }

    /// As [`Search::parse_with`], and says which keys the text or its preset set.
    pub(crate) fn parse_with_keys(text: &str, own: &[Heuristic]) -> Result<(Search, Vec<Key>)> {
        require_distinct_names(own)?;
        let (name, settings) = text.split_once(':').unwrap_or((text, ""));
        let name = name.trim().to_ascii_lowercase().replace("a*", "astar");
        let preset = preset_texts().find(|preset| preset.name == name);
        let algorithm = algorithms::named(&name);
        let (mut search, mut keys) = match (preset, algorithm) {
            (Some(preset), _) => Search::parse_with_keys(preset.spec, &[])?,
            (None, Some(algorithm)) => (Search::new(algorithm), Vec::new()),
            (None, None) => {
                let names: Vec<_> = ALGORITHMS.iter().map(|algorithm| algorithm.name).collect();
                let presets: Vec<_> = preset_texts().map(|preset| preset.name).collect();
                return Err(unknown_among("search", &name, &names, &presets)
                    .then(", and the names that `presets` lists"));
            }
        };
        let inherited = keys.len();
        for setting in items(settings) {
            let Some((key, value)) = setting.split_once('=') else {
                return Err(bad_input!("'{}' is not key=value", excerpt(setting)));
            };
            let key = key.parse()?;
            if keys[inherited..].contains(&key) {
                return Err(bad_input!("{key} is given twice"));
            }
            search.set(key, value.trim(), own)?;
            keys.push(key);
        }
        if !keys.contains(&Key::Prune) {
            search.prune = search.default_prune();
        }
        search.written =
            Some(text.trim()).filter(|text| !text.contains(char::is_control)).map(Arc::from);
        Ok((search, keys))
    }

    /// Its name if it was given one, or else its spec as that was written.
    pub fn label(&self) -> String {
        self.name.as_deref().map_or_else(|| self.as_written(), String::from)
    }

    /// The spec as the user wrote it, or else the shortest.
    pub(crate) fn as_written(&self) -> String {
        self.written.as_deref().map_or_else(|| self.brief(), String::from)
    }

    /// The keys that the user has set, whether or not to their defaults.
    pub(crate) fn given_keys(&self) -> Vec<Key> {
        let own: Vec<_> = self
            .heuristic
            .parts()
            .iter()
            .filter(|part| part.to_string().parse::<Heuristic>().is_err())
            .cloned()
            .collect();
        Search::parse_with_keys(&self.as_written(), &own).map(|(_, keys)| keys).unwrap_or_default()
    }

    /// The shortest spec that means this search.
    pub(crate) fn brief(&self) -> String {
        self.spec(|key| self.is_unusual(key))
    }

    /// Whether the key is not at its default.
    pub(crate) fn is_unusual(&self, key: Key) -> bool {
        let usual = Search { prune: self.default_prune(), ..Search::with_defaults(self.algorithm) };
        self.value(key) != usual.value(key)
    }

    /// Its algorithm, with those of its keys that are `wanted`.
    pub(crate) fn spec(&self, wanted: impl Fn(Key) -> bool) -> String {
        if let Some(name) = self.name.as_deref().filter(|_| self.is_solver() && wanted(Key::Name)) {
            return name.into();
        }
        let keys = self.algorithm.keys.iter().chain(&[Key::Name]).filter(|&&key| wanted(key));
        let settings: Vec<_> =
            keys.filter_map(|&key| Some(format!("{key}={}", self.value(key)?))).collect();
        let colon = if settings.is_empty() { "" } else { ":" };
        format!("{}{colon}{}", self.algorithm, settings.join(","))
    }
}

/// The items of a list that commas separate, but for those within brackets. Empty ones are skipped.
pub(super) fn items(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0u32;
    let is_separator = move |sign: char| {
        depth = depth.saturating_add((sign == '(').into()).saturating_sub((sign == ')').into());
        sign == ',' && depth == 0
    };
    list.split(is_separator).filter(|item| !item.trim().is_empty())
}

fn parse_name(text: &str) -> Result<Arc<str>> {
    let is_plain = !text.chars().any(|sign| sign.is_control() || is_unprintable(sign));
    if !is_plain || !(1..=MAX_NAME_CHARACTERS).contains(&text.chars().count()) {
        return Err(bad_input!(
            "name takes 1 to {MAX_NAME_CHARACTERS} printable characters, not '{}'",
            excerpt(text)
        ));
    }
    // An open bracket would take in the keys after it.
    if items(&format!("{text},end")).count() == 1 {
        return Err(bad_input!("the name '{}' has a bracket that is not closed", excerpt(text)));
    }
    Ok(text.into())
}

fn parse_order(text: &str) -> Result<[Move; 4]> {
    let moves: Option<Vec<_>> = text.chars().take(5).map(Move::from_letter).collect();
    match moves.as_deref().map(<[Move; 4]>::try_from) {
        Some(Ok(order)) if Move::ALL.iter().all(|direction| order.contains(direction)) => Ok(order),
        _ => Err(bad_input!("order must have each of L, U, R and D once, not '{}'", excerpt(text))),
    }
}

impl FromStr for Search {
    type Err = Error;

    fn from_str(text: &str) -> Result<Search> {
        Search::parse_with(text, &[])
    }
}

impl fmt::Display for Search {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.spec(|_| true))
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Search({self})")
    }
}
