//! Watching a search without slowing the unwatched one.

/// Sees the events of a search. Engines take it as a type parameter.
pub(crate) trait Observer<Event> {
    /// The event comes as a closure, so that [`Silent`] does not even build it.
    fn see(&mut self, event: impl FnOnce() -> Event);
}

/// The observer that compiles away.
pub(crate) struct Silent;

impl<Event> Observer<Event> for Silent {
    #[inline(always)]
    fn see(&mut self, _: impl FnOnce() -> Event) {}
}
