//! How many threads a call may use, and lending those that have nothing to do.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

/// The number that was asked for, or else one for each core.
pub fn thread_count(wanted: Option<NonZeroUsize>) -> usize {
    if !cfg!(feature = "threads") {
        return 1;
    }
    let count = wanted.or_else(|| thread::available_parallelism().ok());
    count.map_or(1, usize::from)
}

/// The threads that a solver may use.
#[derive(Clone, Debug, Default)]
pub struct Threads {
    pub wanted: Option<NonZeroUsize>,
    /// If the solver is working for a stream, these are the stream's idle threads.
    pub of_stream: Option<Arc<IdleThreads>>,
}

impl Threads {
    /// The threads that could help with one search. Outside a stream, that is all but the caller.
    pub fn idle(&self) -> Arc<IdleThreads> {
        let own = || Arc::new(IdleThreads::beside_the_caller(thread_count(self.wanted)));
        self.of_stream.clone().unwrap_or_else(own)
    }
}

/// How many more threads could be at work. The number goes below zero if a resting thread comes
/// back to work while its place is still lent out.
#[derive(Debug, Default)]
pub struct IdleThreads(AtomicIsize);

impl IdleThreads {
    /// All of so many threads are idle, but for the caller's own.
    pub fn beside_the_caller(threads: usize) -> Self {
        // An absurd number is cut to one that leaves room for counting up.
        let others = isize::try_from(threads - 1).unwrap_or(isize::MAX / 2);
        Self(AtomicIsize::new(others))
    }

    /// Whether a borrowed place should be given back, as its owner is at work again.
    pub fn is_overdrawn(&self) -> bool {
        self.0.load(Relaxed) < 0
    }

    /// Takes the place of an idle thread, if there is one.
    pub fn borrow(&self) -> Option<Loan<'_>> {
        let take_one = |idle| if idle > 0 { Some(idle - 1) } else { None };
        self.0.try_update(Relaxed, Relaxed, take_one).ok()?;
        Some(Loan {
            idle: self,
            change: -1,
        })
    }

    /// Offers the caller's own place for a while.
    pub fn rest(&self) -> Loan<'_> {
        self.0.fetch_add(1, Relaxed);
        Loan {
            idle: self,
            change: 1,
        }
    }

    /// Offers the caller's own place for good.
    pub fn retire(&self) {
        std::mem::forget(self.rest());
    }
}

/// A change in the number of idle threads, which is undone when this is dropped.
pub struct Loan<'a> {
    idle: &'a IdleThreads,
    change: isize,
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.idle.0.fetch_sub(self.change, Relaxed);
    }
}
