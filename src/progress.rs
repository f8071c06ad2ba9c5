//! How far a long job has come, and the means to stop it, shared between threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// Clones share one state: the job reports to it, and a progress bar reads it.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<State>);

#[derive(Debug, Default)]
struct State {
    done: AtomicUsize,
    total: AtomicUsize,
    cancelled: AtomicBool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Cancelled. Nothing was changed.")]
pub struct Cancelled;

impl Progress {
    /// Records the job's position, and tells it whether to go on.
    pub fn report(&self, done: usize, total: usize) -> Result<(), Cancelled> {
        self.0.done.store(done, Relaxed);
        self.0.total.store(total, Relaxed);
        self.check()
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        if self.0.cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// From 0 to 1.
    pub fn fraction(&self) -> f32 {
        (self.0.done.load(Relaxed) as f32 / self.0.total.load(Relaxed).max(1) as f32).min(1.0)
    }
}
