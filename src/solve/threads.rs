//! How many threads a call may use, and lending those that have nothing to do.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

/// One for each core, unless a number was asked for.
pub fn thread_count(wanted: Option<NonZeroUsize>) -> usize {
    if cfg!(feature = "threads") {
        wanted
            .or_else(|| thread::available_parallelism().ok())
            .map_or(1, usize::from)
    } else {
        1
    }
}

/// How many more threads could be at work. It is below zero while one is back whose place was lent.
#[derive(Debug, Default)]
pub struct IdleThreads(AtomicIsize);

impl IdleThreads {
    /// For a caller that is the only one of so many at work.
    pub fn all_but_one(threads: usize) -> Self {
        Self(AtomicIsize::new(
            isize::try_from(threads - 1).unwrap_or(isize::MAX / 2),
        ))
    }

    /// Takes the place of an idle thread, if there is one.
    pub fn borrow(&self) -> Option<Loan<'_>> {
        let taken = self
            .0
            .try_update(Relaxed, Relaxed, |idle| (idle > 0).then(|| idle - 1));
        taken.ok().map(|_| Loan {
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

    /// Offers it for good.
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
