//! Work that must be done whether a job ends by itself or the tool is stopped by a signal.

use std::sync::Arc;

pub(super) type Action = dyn Fn() + Send + Sync;

/// Does its action when it is dropped, or when the tool gets a signal.
pub(super) struct Cleanup(Arc<Action>);

impl Cleanup {
    pub fn new(action: impl Fn() + Send + Sync + 'static) -> Cleanup {
        let action: Arc<Action> = Arc::new(action);
        #[cfg(feature = "cli")]
        super::signals::track_cleanup(&action);
        Cleanup(action)
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        #[cfg(feature = "cli")]
        super::signals::wait_if_ending();
        (self.0)();
    }
}
