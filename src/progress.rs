//! How far a long job has come, and the means to stop it, shared between threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::Relaxed};

/// Clones share one state: the job reports to it, and a progress bar reads it.
#[derive(Clone, Debug)]
pub struct Progress {
    state: Arc<State>,
    /// The stretch of the whole job that reports to this one cover.
    start: f32,
    length: f32,
}

impl Default for Progress {
    fn default() -> Self {
        Self { state: Arc::default(), start: 0.0, length: 1.0 }
    }
}

#[derive(Debug, Default)]
struct State {
    /// The bits of an `f32`.
    fraction: AtomicU32,
    cancelled: AtomicBool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Cancelled. Nothing was changed.")]
pub struct Cancelled;

/// The progress of pieces of work that several threads finish in any order.
pub struct Tally<'a> {
    progress: &'a Progress,
    done: AtomicUsize,
    total: usize,
}

impl Tally<'_> {
    pub fn count_one(&self) -> Result<(), Cancelled> {
        self.progress.report(self.done.fetch_add(1, Relaxed), self.total)
    }
}

impl Progress {
    pub fn tally(&self, total: usize) -> Tally<'_> {
        Tally { progress: self, done: AtomicUsize::new(0), total }
    }

    /// Records the job's position, and tells it whether to go on.
    pub fn report(&self, done: usize, total: usize) -> Result<(), Cancelled> {
        let share = (done as f32 / total.max(1) as f32).min(1.0);
        self.state.fraction.store((self.start + share * self.length).to_bits(), Relaxed);
        self.check()
    }

    /// For the stage at `index` among `count` of equal length, which then reports as if it were the whole job.
    pub fn stage(&self, index: usize, count: usize) -> Self {
        let length = self.length / count as f32;
        Self { state: self.state.clone(), start: self.start + index as f32 * length, length }
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        if self.state.cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    pub fn cancel(&self) {
        self.state.cancelled.store(true, Relaxed);
    }

    /// From 0 to 1.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.state.fraction.load(Relaxed))
    }
}
