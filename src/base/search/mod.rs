//! What every search shares: a budget, the ways to stop, counters and an observer.
//!
//! An engine reports each solution to a callback and returns `Result<(), Halt>`. `Ok` alone means
//! that it has seen everything, so a spent budget can never read as "no solution" or "no other".

mod budget;
mod counters;
mod cpu_account;
mod cpu_clock;
mod dyn_observer;
mod meter;
mod observer;
mod stopwatch;
mod subtree;

pub use budget::{Budget, GaveUp, Progress};
pub(crate) use counters::as_seconds;
pub use counters::{Counters, Phases};
#[cfg(feature = "process")]
pub(crate) use cpu_account::CpuAccount;
pub(crate) use cpu_account::wall_limit;
pub(crate) use cpu_clock::{Scope, has_cpu_clock};
pub(crate) use dyn_observer::DynObserver;
pub(crate) use meter::Alarm;
pub use meter::Meter;
pub(crate) use observer::{Observer, Silent};
pub(crate) use stopwatch::Stopwatch;
pub(crate) use subtree::Subtree;

/// Why a search ended before it had seen everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The caller wants no more solutions.
    Enough,
    GaveUp(GaveUp),
}

impl From<GaveUp> for Halt {
    fn from(reason: GaveUp) -> Self {
        Self::GaveUp(reason)
    }
}

/// Takes each solution as it is found, and may end the search.
pub(crate) type Found<'a, T> = &'a mut dyn FnMut(&T) -> Result<(), Halt>;
