//! Work that may take only so much memory and time. MiniJinja counts its steps, but one step can double a text, and
//! nothing can be hooked into that but the allocator.
//!
//! An allocator may not unwind, and to refuse would abort the program. So the work has a thread of its own, which is
//! put to sleep for good at the allocation that would overdraw its ration.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::{Cell, RefCell};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::time::Duration;
use std::{io, thread};

use mimalloc::MiMalloc;

/// Deeply nested values are walked and dropped by recursion.
const STACK: usize = 32_000_000;

#[derive(Clone, Copy)]
pub struct Ration {
    /// All that is ever allocated, whether or not it is freed again.
    pub bytes: usize,
    pub time: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overdrawn {
    Memory,
    Time,
}

thread_local! {
    /// What this thread may still allocate, if it has a ration.
    static LEFT: Cell<Option<usize>> = const { Cell::new(None) };
    /// Tells whoever waits for the work that it has overdrawn.
    static ALARM: RefCell<Option<SyncSender<Option<Overdrawn>>>> = const { RefCell::new(None) };
}

impl Ration {
    /// The work must share no lock with any other thread, since it may never let go of it.
    pub fn spend<T: Send + 'static>(
        self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> io::Result<Result<T, Overdrawn>> {
        let (tell, told) = mpsc::sync_channel(1);
        let worker = thread::Builder::new().stack_size(STACK).spawn(move || {
            ALARM.set(Some(tell.clone()));
            LEFT.set(Some(self.bytes));
            let made = work();
            LEFT.set(None);
            // Nobody listens any more if the time is up.
            let _ = tell.send(None);
            made
        })?;
        match told.recv_timeout(self.time) {
            Ok(Some(overdrawn)) => Ok(Err(overdrawn)),
            Err(RecvTimeoutError::Timeout) => Ok(Err(Overdrawn::Time)),
            _ => worker.join().map(Ok).map_err(|_| io::Error::other("it could not be worked out")),
        }
    }
}

#[inline(always)]
fn charge(bytes: usize) {
    let Some(left) = LEFT.get() else { return };
    LEFT.set(left.checked_sub(bytes));
    if bytes > left {
        if let Some(alarm) = ALARM.take() {
            let _ = alarm.send(Some(Overdrawn::Memory));
        }
        loop {
            thread::sleep(Duration::from_secs(86_400));
        }
    }
}

struct Rationed;

#[global_allocator]
static ALLOCATOR: Rationed = Rationed;

// SAFETY: each call goes to mimalloc unchanged, or never returns. `charge` does not unwind, and takes the
// ration away before it does anything that may allocate.
unsafe impl GlobalAlloc for Rationed {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        charge(layout.size());
        unsafe { MiMalloc.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        charge(layout.size());
        unsafe { MiMalloc.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        charge(size.saturating_sub(layout.size()));
        unsafe { MiMalloc.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { MiMalloc.dealloc(block, layout) }
    }
}
