//! A depth-first search that can be paused, and cut in two.
//!
//! A guess has two branches: "the cell has this digit", and "it does not". While a search is busy in
//! the first branch of its earliest guess, the whole of the second is still to come. *Splitting* gives
//! that second branch to a copy of the search. The original never takes the guess back.
//!
//! ```text
//!        a=1 ╱ ╲ a≠1                   the original     the copy
//!       b=2 ╱╲   ╲          split         b=2 ╱╲            ╲
//!      here    ╲                         here   ╲
//! ```
//!
//! The copy starts with all that the original has learned so far. The two share nothing from then on,
//! so they can run on different threads.

use super::{Found, Halt, Meter};

/// The part of a search tree that is still to be searched. Its solutions are of the type `S`.
pub(crate) trait Subtree<S>: Send {
    /// Passes each solution to `found`. If the meter's steps run out, the search is only paused, and
    /// another call goes on from there.
    fn search(&mut self, meter: &mut Meter, found: Found<'_, S>) -> Result<(), Halt>;

    /// Splits a paused search, and returns the copy. Returns `None` if no guess is in force, or if
    /// the search would do better to stay whole for now.
    fn split(&mut self) -> Option<Box<dyn Subtree<S>>>;
}
