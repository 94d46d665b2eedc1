//! What either approach may deduce before it searches: candidates, singles, and what the other
//! primitives strike out.
//!
//! A **naked single** is a cell with one candidate left. A **hidden single** is a digit with one
//! place left in a unit.

mod board;
mod filter;
mod sums;
#[cfg(test)]
mod tests;

pub use board::{Candidates, Mark, left_by_givens};
pub use filter::Filter;
pub use sums::{Sum, combinations, implied_sums};

use crate::puzzle::{Cell, Digit, GroupId, Source};

/// Something that a direct engine did, for an observer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Place(Cell, Digit, Reason),
    /// A candidate went for a reason that the placements alone do not show.
    Eliminate(Cell, Digit, Cause),
    DeadEnd(Contradiction),
    /// The guess in this cell is taken back, with everything that followed it.
    Undo(Cell),
    /// Local search clears this cell, which is in the way of its next move.
    Evict(Cell),
}

/// Why a digit was placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Guess,
    NakedSingle,
    HiddenSingle(GroupId),
    /// Local search put it there, and may clear it again.
    Move,
}

/// Why a grid cannot be finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contradiction {
    EmptyCell(Cell),
    NoPlace(GroupId, Digit),
    /// A primitive cannot be met. The cell is its first.
    Unmet(Cell, Cause),
}

/// What rules out a candidate, or a whole grid, when no peer does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    FailedGuess,
    /// That of a cage, or one that others imply.
    Sum,
    Stated(Source),
    /// The unit could not be filled.
    Unit(GroupId),
    /// The unit needs the digit in cells that are all peers of this one.
    Locked(GroupId),
    /// It was tried, and led to a contradiction.
    Probe,
}

impl From<Source> for Cause {
    fn from(source: Source) -> Self {
        if matches!(source, Source::Cage(_)) {
            Self::Sum
        } else {
            Self::Stated(source)
        }
    }
}
