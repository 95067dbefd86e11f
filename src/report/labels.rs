//! Short names for searches, and the series among them that differ in one key.

use crate::search::{Key, Search, presets};

/// A longer spec would crowd a column or a legend.
const MAX_LABEL: usize = 26;
/// Fewer searches make no curve.
const MIN_SERIES: usize = 3;

/// For a search on its own: its `name`, or else its preset's name or its shortest spec.
pub(super) fn label(search: &Search) -> String {
    if let Some(name) = &search.name {
        return name.to_string();
    }
    let brief = search.brief();
    let preset = presets().into_iter().find(|preset| preset.search.brief() == brief);
    preset.map_or(brief, |preset| preset.name.into())
}

/// The places of the searches that have this one's algorithm and name, its own among them.
fn kin_of(search: &Search, searches: &[Search]) -> Vec<usize> {
    let is_kin = |&other: &usize| {
        searches[other].algorithm == search.algorithm && searches[other].name == search.name
    };
    (0..searches.len()).filter(is_kin).collect()
}

/// A spec with only the keys in which the search's kin differ.
fn spec_among(search: &Search, searches: &[Search]) -> String {
    let kin = kin_of(search, searches);
    let differs = |key| kin.iter().any(|&other| searches[other].value(key) != search.value(key));
    // Algorithms must not seem to share a heuristic where they do not.
    let has_own_heuristic = search.is_unusual(Key::Heuristic)
        && searches.iter().any(|other| {
            other.algorithm.is_informed()
                && other.value(Key::Heuristic) != search.value(Key::Heuristic)
        });
    search.spec(|key| differs(key) || (key == Key::Heuristic && has_own_heuristic && kin.len() > 1))
}

/// A label for each search, all different. Those of one algorithm show only the keys in which they
/// differ if they are a series, or if that shortens a long label.
pub(crate) fn labels(searches: &[Search]) -> Vec<String> {
    let alone: Vec<_> = searches.iter().map(label).collect();
    let by_keys: Vec<_> = searches.iter().map(|search| spec_among(search, searches)).collect();
    let series = series(searches);
    let among_others = |place: usize| {
        let kin = kin_of(&searches[place], searches);
        let longest = |texts: &[String]| kin.iter().map(|&other| texts[other].len()).max();
        let is_shortened = longest(&alone) > longest(&by_keys).max(Some(MAX_LABEL));
        let has_series =
            series.iter().any(|series| series.places.iter().any(|other| kin.contains(other)));
        match (by_keys[place].split_once(':'), &searches[place].name) {
            (Some((_, keys)), Some(name)) => format!("{name}:{keys}"),
            (Some(_), None) if is_shortened || has_series => by_keys[place].clone(),
            _ => alone[place].clone(),
        }
    };
    let mut labels: Vec<String> = Vec::new();
    for place in 0..searches.len() {
        let mut label = among_others(place);
        while labels.contains(&label) {
            label = format!("{label} #{}", place + 1);
        }
        labels.push(label);
    }
    labels
}

/// Searches that are the same but for one key.
pub(super) struct Series {
    pub key: Key,
    /// Among the searches.
    pub places: Vec<usize>,
}

/// Each search is in at most one.
pub(super) fn series(searches: &[Search]) -> Vec<Series> {
    let mut found: Vec<Series> = Vec::new();
    for (first, search) in searches.iter().enumerate() {
        let is_free = |place: &usize| found.iter().all(|series| !series.places.contains(place));
        let along = |&key: &Key| {
            let rest = |search: &Search| search.spec(|other| other != key);
            let mut places: Vec<usize> = Vec::new();
            for place in (first..searches.len()).filter(is_free) {
                let value = searches[place].value(key);
                let is_new = places.iter().all(|&earlier| searches[earlier].value(key) != value);
                if is_new && value.is_some() && rest(&searches[place]) == rest(search) {
                    places.push(place);
                }
            }
            Series { key, places }
        };
        let longest =
            search.algorithm.keys.iter().map(along).max_by_key(|series| series.places.len());
        found.extend(longest.filter(|series| series.places.len() >= MIN_SERIES));
    }
    found
}
