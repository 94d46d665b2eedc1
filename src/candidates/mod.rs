//! What either approach may deduce before it searches: candidates, singles and sums.
//!
//! A **naked single** is a cell with one candidate left. A **hidden single** is a digit with one
//! place left in a unit.

mod board;
mod digit_set;
mod sums;
#[cfg(test)]
mod tests;

pub use board::{Candidates, Mark, left_by_givens};
pub use digit_set::DigitSet;
pub use sums::{Sum, SumFilter, combinations, implied_sums};

use crate::puzzle::{Cell, Digit, GroupId};

/// Something that a direct engine did, for an observer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Place(Cell, Digit, Reason),
    /// A candidate went for a reason that the placements alone do not show.
    Eliminate(Cell, Digit),
    DeadEnd(Contradiction),
    /// The guess in this cell is taken back, with everything that followed it.
    Undo(Cell),
}

/// Why a digit was placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Guess,
    NakedSingle,
    HiddenSingle(GroupId),
}

/// Why a grid cannot be finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contradiction {
    EmptyCell(Cell),
    NoPlace(GroupId, Digit),
    /// The sum that starts at this cell cannot be made.
    ImpossibleSum(Cell),
}
