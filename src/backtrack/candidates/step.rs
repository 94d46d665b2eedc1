//! The steps that an engine reports to an observer, and the reasons for them.

use crate::puzzle::{Cell, Digit, GroupId, Source};

/// Something that a backtracking engine did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Place(Cell, Digit, Reason),
    /// A candidate was removed, for a reason that the placements alone do not show.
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
    /// The cell has no candidate left.
    EmptyCell(Cell),
    /// The unit has no place left for the digit.
    NoPlace(GroupId, Digit),
    /// A primitive cannot be met. The cell is the primitive's first.
    Unmet(Cell, Cause),
}

/// What rules out a candidate, or a whole grid, when no peer does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// The candidate was guessed, and the search has finished with that guess.
    FailedGuess,
    /// The sum of a cage, or a sum that others imply.
    Sum,
    /// Any other stated rule.
    Stated(Source),
    /// The unit could not be filled.
    Unit(GroupId),
    /// The unit needs the digit in cells that are all peers of this one.
    Locked(GroupId),
    /// The candidate was tried, and led to a contradiction.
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
