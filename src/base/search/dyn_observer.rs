//! One type that stands for every observer.
//!
//! An engine is compiled once for each type of observer that it is given. A watched search need
//! not be fast, so every real observer goes behind [`DynObserver`]. Each engine is then compiled
//! just twice: silent, and watched.

use super::observer::Observer;

/// Any observer, called through a pointer.
pub(crate) struct DynObserver<'a, Event>(&'a mut dyn Receiver<Event>);

impl<'a, Event> DynObserver<'a, Event> {
    pub fn new(observer: &'a mut impl Observer<Event>) -> Self {
        Self(observer)
    }
}

impl<Event> Observer<Event> for DynObserver<'_, Event> {
    fn see(&mut self, event: impl FnOnce() -> Event) {
        self.0.receive(event());
    }

    fn has_seen_enough(&self) -> bool {
        self.0.wants_to_stop()
    }

    fn is_watching(&self) -> bool {
        self.0.wants_details()
    }
}

/// [`Observer`] without its generic method, which a trait object cannot have.
trait Receiver<Event> {
    fn receive(&mut self, event: Event);
    fn wants_to_stop(&self) -> bool;
    fn wants_details(&self) -> bool;
}

impl<Event, O: Observer<Event>> Receiver<Event> for O {
    fn receive(&mut self, event: Event) {
        self.see(|| event);
    }

    fn wants_to_stop(&self) -> bool {
        self.has_seen_enough()
    }

    fn wants_details(&self) -> bool {
        self.is_watching()
    }
}
