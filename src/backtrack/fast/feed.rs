//! How the batch kernel gets its puzzles, and where it leaves their results.

use crate::base::search::Halt;
use crate::puzzle::ClassicCells;

/// A feed's name for one of its puzzles. The kernel only hands it back.
#[derive(Clone, Copy, Default)]
pub struct Ticket {
    pub chunk: u32,
    pub position: u32,
}

/// Supplies puzzles to the batch kernel and takes their results. Puzzles finish in any order.
///
/// The kernel takes it as a trait object. Otherwise the kernel would be compiled again for each
/// kind of feed, even in the crates that use this one.
pub trait Feed {
    /// Returns the next puzzle, if one is at hand. It may be called again after `None`.
    fn next(&mut self) -> Option<(Ticket, &ClassicCells)>;

    /// Takes a solution. An error ends that puzzle's search.
    fn found(&mut self, ticket: Ticket, solution: &ClassicCells) -> Result<(), Halt>;

    /// Is called once for each puzzle, with `Ok` if all of its solutions were found.
    fn finish(&mut self, ticket: Ticket, end: Result<(), Halt>);
}
