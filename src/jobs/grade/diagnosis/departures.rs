//! Holds the search that was found against the one that was asked for.

use super::{CountsFinding, Diagnoser};
use crate::jobs::identify::{BandFit, Fault, faults_of};
use crate::search::{Key, Kind, Search};

/// A program is free in each of these keys that the search which was asked for does not set.
const FREE_KEYS: [Key; 5] = [Key::Order, Key::Prune, Key::Test, Key::Ties, Key::Heuristic];

/// What a sound search does otherwise than was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Departure {
    Algorithm,
    Key(Key),
}

impl Diagnoser<'_> {
    /// The ways in which the search that was found is not the one that was asked for.
    pub(super) fn departures(&self, finding: &CountsFinding) -> Vec<Departure> {
        match finding {
            CountsFinding::Fit { convention, .. } => self.departures_of(&convention.search, None),
            CountsFinding::InBand { fit, .. } => self.departures_of(&fit.model.search, Some(fit)),
            _ => Vec::new(),
        }
    }

    /// If the search is known only by its `band`, its ties are none that can be asked for, and its order is unknown.
    pub(super) fn departures_of(&self, search: &Search, band: Option<&BandFit>) -> Vec<Departure> {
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
                let are_both_graph_searches =
                    fit.model.is_graph_search() && asked.prune.detects_duplicates();
                !are_both_graph_searches && !fit.model.prunes.contains(&asked.prune)
            }
            _ => search.value(key) != asked.value(key),
        };
        asked.algorithm.keys.iter().copied().filter(differs).map(Departure::Key).collect()
    }

    /// Whether a band is that of a sound search, which differs in nothing from the one that was asked for.
    pub(super) fn is_as_asked(&self, fit: &BandFit) -> bool {
        fit.model.faults.is_empty() && self.departures_of(&fit.model.search, Some(fit)).is_empty()
    }

    /// A mistake that was asked for is none of the student's.
    pub(super) fn excuse(&self, faults: &mut Vec<Fault>) {
        let asked_for = self.asked.map(faults_of).unwrap_or_default();
        faults.retain(|fault| !asked_for.contains(fault));
    }
}
