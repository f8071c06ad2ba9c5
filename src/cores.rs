//! Two pieces of work on two cores.

/// Not on the pool of threads, where a frame would have to wait for a book that is being printed.
pub fn side_by_side<A, B: Send>(here: impl FnOnce() -> A, there: impl FnOnce() -> B + Send) -> (A, B) {
    std::thread::scope(|scope| {
        let other = scope.spawn(there);
        (here(), other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
