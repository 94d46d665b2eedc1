//! Watching a search, at no cost to a search that nobody watches.
//!
//! An engine takes its observer as a type parameter, and tells it of each event. A tracer records
//! them. [`Silent`] does nothing, so the compiler removes every call to it.

use super::GaveUp;

/// Sees the events of a search. Engines take it as a type parameter.
pub(crate) trait Observer<Event> {
    /// The event comes as a closure, so that [`Silent`] does not even build it.
    fn see(&mut self, event: impl FnOnce() -> Event);

    /// Whether the observer wants the search to stop, as a tracer does when its trace is full.
    fn has_seen_enough(&self) -> bool;

    /// Whether anybody looks at the events. If not, an engine may skip the work of finding out what
    /// exactly each deduction removed.
    #[inline(always)]
    fn is_watching(&self) -> bool {
        !self.has_seen_enough()
    }

    /// Engines call this once a round, so that an observer can stop the search.
    #[inline(always)]
    fn check(&self) -> Result<(), GaveUp> {
        if self.has_seen_enough() {
            Err(GaveUp::Interrupted)
        } else {
            Ok(())
        }
    }
}

/// The observer that compiles away.
pub(crate) struct Silent;

impl<Event> Observer<Event> for Silent {
    #[inline(always)]
    fn see(&mut self, _: impl FnOnce() -> Event) {}

    #[inline(always)]
    fn is_watching(&self) -> bool {
        false
    }

    #[inline(always)]
    fn has_seen_enough(&self) -> bool {
        false
    }
}
