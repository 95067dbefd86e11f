//! How long the solver may spend on one board.

use std::time::Duration;

/// The time for one board. A [`Duration`] converts to a limit that covers the building of any
/// database too. The default is 30 seconds, and does not, so that a first run fills the cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeLimit {
    pub(crate) duration: Duration,
    pub(crate) covers_building: bool,
}

impl TimeLimit {
    pub(crate) const DEFAULT: TimeLimit = TimeLimit::of_search(Duration::from_secs(30));

    /// For a limit that the user did not choose.
    pub(crate) const fn of_search(duration: Duration) -> TimeLimit {
        TimeLimit { duration, covers_building: false }
    }
}

impl Default for TimeLimit {
    fn default() -> TimeLimit {
        TimeLimit::DEFAULT
    }
}

impl From<Duration> for TimeLimit {
    fn from(duration: Duration) -> TimeLimit {
        TimeLimit { duration, covers_building: true }
    }
}
